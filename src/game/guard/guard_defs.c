/* Bakes all that never changes about a level's guards. */
#include "game/guard/guard_defs.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

/* Shared among the agent types. Work is in the nav builder's units. */
enum {
    ROUTE_WORK = 40000000,
    SPREAD_WORK = 1500000,
    SPREAD_NODES = 250000
};

static const sc_node DEFAULT_TREE[] = {
    {.kind = SC_NODE_SELECTOR, .child_count = 5}, {.kind = SC_NODE_SEQUENCE, .child_count = 2},
    {.kind = SC_NODE_IF, .text = "can_attack"},   {.kind = SC_NODE_DO, .text = "attack"},
    {.kind = SC_NODE_SEQUENCE, .child_count = 2}, {.kind = SC_NODE_IF, .text = "spotted"},
    {.kind = SC_NODE_DO, .text = "chase"},        {.kind = SC_NODE_SEQUENCE, .child_count = 2},
    {.kind = SC_NODE_IF, .text = "remembers"},    {.kind = SC_NODE_DO, .text = "suspect"},
    {.kind = SC_NODE_SEQUENCE, .child_count = 2}, {.kind = SC_NODE_IF, .text = "off_route"},
    {.kind = SC_NODE_DO, .text = "return"},       {.kind = SC_NODE_DO, .text = "patrol"},
};

sc_params sc_guard_params_for(const sc_guard_desc *desc, const sc_params *params) {
    sc_params own = *params;
    sc_params_apply(&own, desc->settings, desc->setting_count);
    return own;
}

static bool belongs_to(const sc_nav_agent_type *agent_type, const sc_guard_params *build,
                       const sc_guard_desc *desc) {
    const sc_mover_params *body = &agent_type->body;
    return body->radius == build->radius && body->height == build->height &&
           body->step_height == build->step_height && body->slope_limit == build->slope_limit &&
           agent_type->door_count == desc->door_count &&
           (desc->door_count == 0 ||
            memcmp(agent_type->doors, desc->doors, desc->door_count * sizeof *desc->doors) == 0);
}

static const sc_nav_agent_type *agent_type_for(sc_guard_defs *guard_defs, const sc_guard_desc *desc,
                                               const sc_params *params) {
    const sc_guard_params build = sc_guard_params_for(desc, params).guard;
    for (uint32_t i = 0; i < guard_defs->agent_type_count; i++) {
        if (belongs_to(&guard_defs->agent_types[i], &build, desc)) {
            return &guard_defs->agent_types[i];
        }
    }
    /* From the defaults, so that the hero's sliders leave guards alone. A guard changes direction
     * at once, which keeps it on the very line that a walk test has proved. */
    sc_mover_params body = sc_params_default().mover;
    body.radius = build.radius;
    body.height = build.height;
    body.step_height = build.step_height;
    body.slope_limit = build.slope_limit;
    body.instant = true;
    sc_nav_agent_type *agent_type = &guard_defs->agent_types[guard_defs->agent_type_count++];
    *agent_type =
        (sc_nav_agent_type){.body = body, .doors = desc->doors, .door_count = desc->door_count};
    return agent_type;
}

static void solve_patrols(sc_guard_defs *guard_defs, const sc_nav_agent_type *agent_type,
                          sc_nav_builder *builder) {
    sc_astar astar = {0};
    builder->work_left = ROUTE_WORK / guard_defs->agent_type_count;
    for (uint32_t i = 0; i < guard_defs->count; i++) {
        sc_guard_baked *baked = &guard_defs->baked[i];
        if (baked->agent_type == agent_type) {
            sc_patrol_solve(&baked->patrol, baked->desc, builder, &astar);
        }
    }
    sc_astar_release(&astar);
    builder->work_left = SPREAD_WORK / guard_defs->agent_type_count;
    sc_nav_build_spread(builder, agent_type->graph.count +
                                     SPREAD_NODES / (int32_t)guard_defs->agent_type_count);
}

static bool build_nav_graph(sc_guard_defs *guard_defs, sc_nav_agent_type *agent_type,
                            const sc_world *world) {
    const size_t words = sc_world_solid_count(world) / 32 + 1;
    uint32_t *doors = calloc(2 * words, sizeof *doors);
    sc_query_cache *cache = sc_query_cache_create();
    bool done = doors != NULL && cache != NULL;
    if (done) {
        uint32_t *others = doors + words;
        memset(others, 0xff, words * sizeof *others);
        for (uint32_t i = 0; i < agent_type->door_count; i++) {
            const uint32_t door = agent_type->doors[i];
            doors[door / 32] |= 1U << (door % 32);
            others[door / 32] = ~doors[door / 32];
        }
        const bool has_doors = agent_type->door_count > 0;
        const sc_query_world doors_open = {world, has_doors ? doors : NULL};
        const sc_query_world doors_alone = {world, others};
        sc_nav_builder builder = {
            .graph = &agent_type->graph,
            .walker = {.params = &agent_type->body, .query_world = &doors_open, .cache = cache},
            .doors = has_doors ? &doors_alone : NULL,
        };
        solve_patrols(guard_defs, agent_type, &builder);
        done = !builder.out_of_memory;
    }
    sc_query_cache_destroy(cache);
    free(doors);
    return done;
}

static bool bake_guards(sc_guard_defs *guard_defs, const sc_world *world,
                        const sc_guard_desc *descs, const sc_params *params) {
    const sc_bt_def def = {.nodes = DEFAULT_TREE, .node_count = COUNT_OF(DEFAULT_TREE)};
    guard_defs->agent_types = calloc(guard_defs->count + 1, sizeof(sc_nav_agent_type));
    if (guard_defs->agent_types == NULL ||
        sc_bt_create(&def, &guard_defs->default_tree, NULL, NULL) != SC_OK) {
        return false;
    }
    for (uint32_t i = 0; i < guard_defs->count; i++) {
        guard_defs->baked[i] = (sc_guard_baked){
            .desc = &descs[i],
            .tree = descs[i].tree != NULL ? descs[i].tree : guard_defs->default_tree,
            .agent_type = agent_type_for(guard_defs, &descs[i], params),
        };
    }
    for (uint32_t i = 0; i < guard_defs->agent_type_count; i++) {
        if (!build_nav_graph(guard_defs, &guard_defs->agent_types[i], world)) {
            return false;
        }
    }
    return true;
}

static sc_result check_descs(const sc_world *world, const sc_guard_desc *descs, uint32_t count,
                             sc_error *error) {
    if (count > SC_MAX_GUARDS) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "%u guards are too many; the limit is %d", count,
                       SC_MAX_GUARDS);
    }
    for (uint32_t guard = 0; guard < count; guard++) {
        for (uint32_t i = 0; i < descs[guard].door_count; i++) {
            if (descs[guard].doors[i] >= sc_world_solid_count(world)) {
                return SC_FAIL(error, SC_OUT_OF_RANGE,
                               "door %u is not one of the world's %u solids", descs[guard].doors[i],
                               sc_world_solid_count(world));
            }
        }
    }
    return SC_OK;
}

sc_result sc_guard_defs_create(const sc_world *world, const sc_guard_desc *descs, uint32_t count,
                               const sc_params *params, sc_guard_defs **guard_defs,
                               sc_error *error) {
    const sc_result checked = check_descs(world, descs, count, error);
    if (checked != SC_OK) {
        return checked;
    }
    sc_guard_defs *made = calloc(1, sizeof *made + count * sizeof(sc_guard_baked));
    if (made == NULL) {
        return SC_NO_MEMORY(error);
    }
    made->count = count;
    if (!bake_guards(made, world, descs, params)) {
        sc_guard_defs_destroy(made);
        return SC_NO_MEMORY(error);
    }
    *guard_defs = made;
    return SC_OK;
}

void sc_guard_defs_destroy(sc_guard_defs *guard_defs) {
    if (guard_defs == NULL) {
        return;
    }
    for (uint32_t i = 0; i < guard_defs->count; i++) {
        sc_patrol_release(&guard_defs->baked[i].patrol);
    }
    for (uint32_t i = 0; i < guard_defs->agent_type_count; i++) {
        sc_nav_graph_release(&guard_defs->agent_types[i].graph);
    }
    free(guard_defs->agent_types);
    sc_bt_destroy(guard_defs->default_tree);
    free(guard_defs);
}

const sc_patrol_path *sc_guard_defs_patrol(const sc_guard_defs *guard_defs, uint32_t guard) {
    return &guard_defs->baked[guard].patrol.path;
}

const sc_bt *sc_guard_defs_tree(const sc_guard_defs *guard_defs, uint32_t guard) {
    return guard_defs->baked[guard].tree;
}

sc_guard_scratch *sc_guard_scratch_create(const sc_guard_defs *guard_defs) {
    sc_guard_scratch *scratch =
        calloc(1, sizeof *scratch + guard_defs->count * sizeof(sc_query_cache *));
    if (scratch == NULL) {
        return NULL;
    }
    scratch->walk_test_cache = sc_query_cache_create();
    bool made = scratch->walk_test_cache != NULL;
    for (; scratch->count < guard_defs->count; scratch->count++) {
        const sc_nav_graph *graph = &guard_defs->baked[scratch->count].agent_type->graph;
        scratch->caches[scratch->count] = sc_query_cache_create();
        made = made && scratch->caches[scratch->count] != NULL &&
               sc_astar_reserve(&scratch->astar, graph->count);
    }
    if (!made) {
        sc_guard_scratch_destroy(scratch);
        return NULL;
    }
    return scratch;
}

void sc_guard_scratch_destroy(sc_guard_scratch *scratch) {
    if (scratch == NULL) {
        return;
    }
    for (uint32_t i = 0; i < scratch->count; i++) {
        sc_query_cache_destroy(scratch->caches[i]);
    }
    sc_query_cache_destroy(scratch->walk_test_cache);
    sc_astar_release(&scratch->astar);
    free(scratch);
}
