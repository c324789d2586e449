/* Bakes all that never changes about a level's guards. */
#include "game/guard/guard_defs.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "game/nav/doors.h"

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

/* ---- Nav graphs ------------------------------------------------------------------------------ */

static sc_nav_agent_type *agent_type_at(const sc_guard_defs *guard_defs, uint32_t index) {
    return ((sc_nav_agent_type **)guard_defs->agent_types.items)[index];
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

/* A new one has an empty graph. NULL if memory ran out. */
static sc_nav_agent_type *agent_type_for(sc_guard_defs *guard_defs, const sc_guard_desc *desc) {
    const sc_guard_params build = sc_guard_params_for(desc, &guard_defs->params).guard;
    for (uint32_t i = 0; i < guard_defs->agent_types.count; i++) {
        if (belongs_to(agent_type_at(guard_defs, i), &build, desc)) {
            return agent_type_at(guard_defs, i);
        }
    }
    sc_nav_agent_type *agent_type = malloc(sizeof *agent_type);
    if (agent_type == NULL ||
        !sc_array_append(&guard_defs->agent_types, &agent_type, 1, sizeof(sc_nav_agent_type *))) {
        free(agent_type);
        return NULL;
    }
    /* From the defaults, so that the hero's sliders leave guards alone. A guard changes direction
     * at once, which keeps it on the very line that a walk test has proved. */
    sc_mover_params body = sc_params_default().mover;
    body.radius = build.radius;
    body.height = build.height;
    body.step_height = build.step_height;
    body.slope_limit = build.slope_limit;
    body.instant = true;
    *agent_type =
        (sc_nav_agent_type){.body = body, .doors = desc->doors, .door_count = desc->door_count};
    return agent_type;
}

typedef void build_fn(const sc_guard_defs *guard_defs, const sc_nav_agent_type *agent_type,
                      sc_nav_builder *builder, sc_astar *astar);

static bool has_any(const uint32_t *bits, size_t words) {
    while (words > 0 && bits[words - 1] == 0) {
        words--;
    }
    return words > 0;
}

/* Gives `build` a builder for the agent type's graph, in the world with its doors open. */
static bool with_builder(const sc_guard_defs *guard_defs, sc_nav_agent_type *agent_type,
                         build_fn *build) {
    const sc_world *world = guard_defs->level->world;
    const size_t words = sc_world_solid_count(world) / 32 + 1;
    uint32_t *doors = calloc(3 * words, sizeof *doors);
    sc_query_cache *cache = sc_query_cache_create();
    bool done = doors != NULL && cache != NULL;
    if (done) {
        uint32_t *others = doors + words;
        uint32_t *decks = others + words;
        sc_sort_movable_solids(guard_defs->level, &agent_type->body, doors, decks);
        memset(others, 0xff, words * sizeof *others);
        for (uint32_t i = 0; i < agent_type->door_count; i++) {
            bit_set(doors, agent_type->doors[i], true);
            bit_set(others, agent_type->doors[i], false);
        }
        const sc_query_world doors_open = {world,
                                           .solids_off = has_any(doors, words) ? doors : NULL};
        const sc_query_world doors_alone = {world, .solids_off = others};
        const sc_query_world decks_alone = {world, .solids_off = decks};
        sc_nav_builder builder = {
            .graph = &agent_type->graph,
            .walker = {.params = &agent_type->body, .query_world = &doors_open, .cache = cache},
            .doors = agent_type->door_count > 0 ? &doors_alone : NULL,
            .decks = has_any(decks, words) ? &decks_alone : NULL,
        };
        for (size_t i = 0; i < words; i++) {
            decks[i] = ~decks[i];
        }
        sc_astar astar = {0};
        build(guard_defs, agent_type, &builder, &astar);
        sc_astar_release(&astar);
        done = !builder.out_of_memory;
    }
    sc_query_cache_destroy(cache);
    free(doors);
    return done;
}

/* Along the patrols of the level's guards, and then outward. */
static void build_for_level(const sc_guard_defs *guard_defs, const sc_nav_agent_type *agent_type,
                            sc_nav_builder *builder, sc_astar *astar) {
    const uint32_t shares = guard_defs->agent_types.count;
    builder->work_left = ROUTE_WORK / shares;
    for (uint32_t i = 0; i < guard_defs->kinds.count; i++) {
        sc_guard_baked *baked = sc_guard_defs_baked(guard_defs, i);
        if (baked->agent_type == agent_type) {
            sc_patrol_solve(&baked->patrol, baked->desc->post, baked->desc, builder, astar);
        }
    }
    builder->work_left = SPREAD_WORK / shares;
    sc_nav_build_spread(builder,
                        nav_node_count(&agent_type->graph) + SPREAD_NODES / (int32_t)shares);
}

/* From places that the level gives, so that it is the same whichever guard first needed it. */
static void build_for_spawns(const sc_guard_defs *guard_defs, const sc_nav_agent_type *agent_type,
                             sc_nav_builder *builder, sc_astar *astar) {
    const sc_level_desc *level = guard_defs->level;
    (void)agent_type;
    (void)astar;
    builder->work_left = SPREAD_WORK;
    sc_nav_build_seed(builder, level->start);
    for (uint32_t i = 0; i < level->guard_count; i++) {
        sc_nav_build_seed(builder, level->guards[i].post);
    }
    for (uint32_t i = 0; i < level->teleport_count; i++) {
        sc_nav_build_seed(builder, level->teleports[i].to);
    }
    sc_nav_build_spread(builder, SPREAD_NODES);
}

/* A spawned guard's patrol starts at its first point, since its post is not the kind's. */
static void solve_last_patrol(const sc_guard_defs *guard_defs, const sc_nav_agent_type *agent_type,
                              sc_nav_builder *builder, sc_astar *astar) {
    sc_guard_baked *baked = sc_guard_defs_baked(guard_defs, guard_defs->kinds.count - 1);
    (void)agent_type;
    builder->frozen = true;
    builder->work_left = SPREAD_WORK;
    if (baked->desc->patrol_count > 0) {
        sc_patrol_solve(&baked->patrol, baked->desc->patrol[0], baked->desc, builder, astar);
    }
}

/* ---- Kinds ----------------------------------------------------------------------------------- */

static sc_result compile(const sc_guard_desc *desc, const sc_world *world,
                         const sc_field_scope *scope, sc_bt **tree, sc_error *error) {
    for (uint32_t i = 0; i < desc->door_count; i++) {
        if (desc->doors[i] >= sc_world_solid_count(world)) {
            return SC_FAIL(error, SC_OUT_OF_RANGE, "door %u is not one of the world's %u solids",
                           desc->doors[i], sc_world_solid_count(world));
        }
    }
    const sc_bt_def usual = {.nodes = DEFAULT_TREE, .node_count = COUNT_OF(DEFAULT_TREE)};
    const sc_bt_def own = {desc->nodes, desc->node_count, desc->leaves, desc->leaf_count, *scope};
    uint32_t bad_node = 0;
    const sc_result result =
        sc_bt_create(desc->node_count > 0 ? &own : &usual, tree, &bad_node, error);
    return result == SC_OK || error == NULL
               ? result
               : SC_FAIL(error, result, "node %u: %s", bad_node, error->message);
}

sc_result sc_guard_desc_check(const sc_guard_desc *desc, const sc_world *world,
                              const sc_field_scope *scope, sc_error *error) {
    sc_bt *tree = NULL;
    const sc_result result = compile(desc, world, scope, &tree, error);
    sc_bt_destroy(tree);
    return result;
}

static void drop_last_kind(sc_guard_defs *guard_defs) {
    sc_guard_baked *baked = sc_guard_defs_baked(guard_defs, --guard_defs->kinds.count);
    sc_patrol_release(&baked->patrol);
    sc_bt_destroy(baked->tree);
}

static void drop_last_agent_type(sc_guard_defs *guard_defs) {
    sc_nav_agent_type *agent_type = agent_type_at(guard_defs, --guard_defs->agent_types.count);
    sc_nav_graph_release(&agent_type->graph);
    free(agent_type);
}

static sc_result add_kind(sc_guard_defs *guard_defs, const sc_guard_desc *desc, sc_error *error) {
    sc_guard_baked baked = {.desc = desc};
    const sc_result result =
        compile(desc, guard_defs->level->world, &guard_defs->scope, &baked.tree, error);
    if (result != SC_OK) {
        return result;
    }
    if (sc_array_reserve(&guard_defs->kinds, 1, sizeof baked)) {
        baked.agent_type = agent_type_for(guard_defs, desc);
    }
    if (baked.agent_type == NULL) {
        sc_bt_destroy(baked.tree);
        return SC_NO_MEMORY(error);
    }
    sc_array_add(&guard_defs->kinds, &baked, sizeof baked);
    return SC_OK;
}

sc_result sc_guard_defs_add(sc_guard_defs *guard_defs, const sc_guard_desc *desc, sc_error *error) {
    const uint32_t known_types = guard_defs->agent_types.count;
    const sc_result result = add_kind(guard_defs, desc, error);
    if (result != SC_OK) {
        return result;
    }
    sc_nav_agent_type *agent_type =
        sc_guard_defs_baked(guard_defs, guard_defs->kinds.count - 1)->agent_type;
    const bool is_new = guard_defs->agent_types.count > known_types;
    if ((!is_new || with_builder(guard_defs, agent_type, build_for_spawns)) &&
        with_builder(guard_defs, agent_type, solve_last_patrol)) {
        return SC_OK;
    }
    drop_last_kind(guard_defs);
    if (is_new) {
        drop_last_agent_type(guard_defs);
    }
    return SC_NO_MEMORY(error);
}

sc_result sc_guard_defs_create(const sc_level_desc *level, const sc_field_scope *scope,
                               const sc_params *params, sc_guard_defs **guard_defs,
                               sc_error *error) {
    sc_guard_defs *made = malloc(sizeof *made);
    if (made == NULL) {
        return SC_NO_MEMORY(error);
    }
    *made = (sc_guard_defs){.level = level, .scope = *scope, .params = *params};
    made->scope.guard_count = level->guard_count;
    sc_result result = SC_OK;
    for (uint32_t i = 0; i < level->guard_count && result == SC_OK; i++) {
        result = add_kind(made, &level->guards[i], error);
    }
    for (uint32_t i = 0; i < made->agent_types.count && result == SC_OK; i++) {
        result = with_builder(made, agent_type_at(made, i), build_for_level) ? SC_OK
                                                                             : SC_NO_MEMORY(error);
    }
    if (result != SC_OK) {
        sc_guard_defs_destroy(made);
        return result;
    }
    *guard_defs = made;
    return SC_OK;
}

void sc_guard_defs_destroy(sc_guard_defs *guard_defs) {
    if (guard_defs == NULL) {
        return;
    }
    while (guard_defs->kinds.count > 0) {
        drop_last_kind(guard_defs);
    }
    while (guard_defs->agent_types.count > 0) {
        drop_last_agent_type(guard_defs);
    }
    sc_array_release(&guard_defs->kinds);
    sc_array_release(&guard_defs->agent_types);
    free(guard_defs);
}

uint32_t sc_guard_defs_count(const sc_guard_defs *guard_defs) {
    return guard_defs->kinds.count;
}

const sc_guard_desc *sc_guard_defs_desc(const sc_guard_defs *guard_defs, uint32_t kind) {
    return sc_guard_defs_baked(guard_defs, kind)->desc;
}

const sc_bt *sc_guard_defs_tree(const sc_guard_defs *guard_defs, uint32_t kind) {
    return sc_guard_defs_baked(guard_defs, kind)->tree;
}

const sc_mover_params *sc_guard_defs_body(const sc_guard_defs *guard_defs, uint32_t kind) {
    return &sc_guard_defs_baked(guard_defs, kind)->agent_type->body;
}

sc_patrol sc_guard_patrol(const sc_guard_baked *baked, const sc_guard *guard) {
    static const uint32_t GIVEN = 0;
    return baked->desc->patrol_count > 0
               ? baked->patrol
               : (sc_patrol){&guard->home, &GIVEN, .count = 1, .path = {&guard->home, 1, -1}};
}

sc_patrol_path sc_guard_defs_patrol(const sc_guard_defs *guard_defs, const sc_guard *guard) {
    return sc_guard_patrol(sc_guard_defs_baked(guard_defs, guard->kind), guard).path;
}

bool sc_guard_defs_fit(const sc_guard_defs *guard_defs, const sc_guard *guard) {
    return guard->kind < guard_defs->kinds.count && guard->patrol_next >= 1 &&
           guard->patrol_next <=
               sc_guard_patrol(sc_guard_defs_baked(guard_defs, guard->kind), guard).count;
}

/* ---- Scratch memory -------------------------------------------------------------------------- */

bool sc_guard_scratch_fit(sc_guard_scratch *scratch, const sc_guard_defs *guard_defs) {
    bool fits = true;
    for (uint32_t i = 0; i < guard_defs->agent_types.count && fits; i++) {
        fits =
            sc_astar_reserve(&scratch->astar, nav_node_count(&agent_type_at(guard_defs, i)->graph));
    }
    return fits;
}

sc_guard_scratch *sc_guard_scratch_create(const sc_guard_defs *guard_defs, uint32_t guard_count) {
    sc_guard_scratch *scratch = calloc(1, sizeof *scratch + guard_count * sizeof(sc_query_cache *));
    if (scratch == NULL) {
        return NULL;
    }
    scratch->walk_test_cache = sc_query_cache_create();
    bool made = scratch->walk_test_cache != NULL && sc_guard_scratch_fit(scratch, guard_defs);
    for (; scratch->count < guard_count; scratch->count++) {
        scratch->caches[scratch->count] = sc_query_cache_create();
        made = made && scratch->caches[scratch->count] != NULL;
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
