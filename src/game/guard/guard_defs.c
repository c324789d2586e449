/* Works out, once, all that never changes about a level's guards. */
#include "game/guard/guard_defs.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

/* Shared among the squads. Work is in a survey's units. */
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

sc_params sc_guard_params_for(const sc_guard_desc *plan, const sc_params *params) {
    sc_params own = *params;
    sc_params_apply(&own, plan->settings, plan->setting_count);
    return own;
}

static bool belongs_to(const sc_nav_agent_type *squad, const sc_guard_params *build,
                       const sc_guard_desc *plan) {
    const sc_mover_params *body = &squad->body;
    return body->radius == build->radius && body->height == build->height &&
           body->step_height == build->step_height && body->slope_limit == build->slope_limit &&
           squad->door_count == plan->door_count &&
           (plan->door_count == 0 ||
            memcmp(squad->doors, plan->doors, plan->door_count * sizeof *plan->doors) == 0);
}

static const sc_nav_agent_type *agent_type_for(sc_guard_defs *garrison, const sc_guard_desc *plan,
                                               const sc_params *params) {
    const sc_guard_params build = sc_guard_params_for(plan, params).guard;
    for (uint32_t i = 0; i < garrison->squad_count; i++) {
        if (belongs_to(&garrison->squads[i], &build, plan)) {
            return &garrison->squads[i];
        }
    }
    /* From the defaults, so that the hero's sliders leave guards alone. A guard changes direction
     * at once, which keeps it on the very line that a trial walk has proved. */
    sc_mover_params body = sc_params_default().mover;
    body.radius = build.radius;
    body.height = build.height;
    body.step_height = build.step_height;
    body.slope_limit = build.slope_limit;
    body.instant = true;
    sc_nav_agent_type *squad = &garrison->squads[garrison->squad_count++];
    *squad =
        (sc_nav_agent_type){.body = body, .doors = plan->doors, .door_count = plan->door_count};
    return squad;
}

static void solve_patrols(sc_guard_defs *garrison, const sc_nav_agent_type *squad,
                          sc_nav_builder *survey) {
    sc_astar finder = {0};
    survey->work_left = ROUTE_WORK / garrison->squad_count;
    for (uint32_t i = 0; i < garrison->count; i++) {
        sc_guard_baked *duty = &garrison->duties[i];
        if (duty->squad == squad) {
            sc_patrol_solve(&duty->beat, duty->plan, survey, &finder);
        }
    }
    sc_astar_release(&finder);
    survey->work_left = SPREAD_WORK / garrison->squad_count;
    sc_nav_build_spread(survey, squad->graph.count + SPREAD_NODES / (int32_t)garrison->squad_count);
}

static bool build_nav_graph(sc_guard_defs *garrison, sc_nav_agent_type *squad,
                            const sc_world *world) {
    const size_t words = sc_world_solid_count(world) / 32 + 1;
    uint32_t *doors = calloc(2 * words, sizeof *doors);
    sc_query_cache *nearby = sc_query_cache_create();
    bool done = doors != NULL && nearby != NULL;
    if (done) {
        uint32_t *others = doors + words;
        memset(others, 0xff, words * sizeof *others);
        for (uint32_t i = 0; i < squad->door_count; i++) {
            const uint32_t door = squad->doors[i];
            doors[door / 32] |= 1U << (door % 32);
            others[door / 32] = ~doors[door / 32];
        }
        const bool has_doors = squad->door_count > 0;
        const sc_query_world doors_open = {world, has_doors ? doors : NULL};
        const sc_query_world doors_alone = {world, others};
        sc_nav_builder survey = {
            .graph = &squad->graph,
            .walker = {.params = &squad->body, .space = &doors_open, .nearby = nearby},
            .doors = has_doors ? &doors_alone : NULL,
        };
        solve_patrols(garrison, squad, &survey);
        done = !survey.out_of_memory;
    }
    sc_query_cache_destroy(nearby);
    free(doors);
    return done;
}

static bool bake_guards(sc_guard_defs *garrison, const sc_world *world, const sc_guard_desc *plans,
                        const sc_params *params) {
    const sc_bt_def def = {.nodes = DEFAULT_TREE, .node_count = COUNT_OF(DEFAULT_TREE)};
    garrison->squads = calloc(garrison->count + 1, sizeof(sc_nav_agent_type));
    if (garrison->squads == NULL ||
        sc_bt_create(&def, &garrison->default_tree, NULL, NULL) != SC_OK) {
        return false;
    }
    for (uint32_t i = 0; i < garrison->count; i++) {
        garrison->duties[i] = (sc_guard_baked){
            .plan = &plans[i],
            .tree = plans[i].tree != NULL ? plans[i].tree : garrison->default_tree,
            .squad = agent_type_for(garrison, &plans[i], params),
        };
    }
    for (uint32_t i = 0; i < garrison->squad_count; i++) {
        if (!build_nav_graph(garrison, &garrison->squads[i], world)) {
            return false;
        }
    }
    return true;
}

static sc_result check_descs(const sc_world *world, const sc_guard_desc *plans, uint32_t count,
                             sc_error *error) {
    if (count > SC_MAX_GUARDS) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "%u guards are too many; the limit is %d", count,
                       SC_MAX_GUARDS);
    }
    for (uint32_t guard = 0; guard < count; guard++) {
        for (uint32_t i = 0; i < plans[guard].door_count; i++) {
            if (plans[guard].doors[i] >= sc_world_solid_count(world)) {
                return SC_FAIL(error, SC_OUT_OF_RANGE,
                               "door %u is not one of the world's %u solids", plans[guard].doors[i],
                               sc_world_solid_count(world));
            }
        }
    }
    return SC_OK;
}

sc_result sc_guard_defs_create(const sc_world *world, const sc_guard_desc *plans, uint32_t count,
                               const sc_params *params, sc_guard_defs **garrison, sc_error *error) {
    const sc_result checked = check_descs(world, plans, count, error);
    if (checked != SC_OK) {
        return checked;
    }
    sc_guard_defs *made = calloc(1, sizeof *made + count * sizeof(sc_guard_baked));
    if (made == NULL) {
        return SC_NO_MEMORY(error);
    }
    made->count = count;
    if (!bake_guards(made, world, plans, params)) {
        sc_guard_defs_destroy(made);
        return SC_NO_MEMORY(error);
    }
    *garrison = made;
    return SC_OK;
}

void sc_guard_defs_destroy(sc_guard_defs *garrison) {
    if (garrison == NULL) {
        return;
    }
    for (uint32_t i = 0; i < garrison->count; i++) {
        sc_patrol_release(&garrison->duties[i].beat);
    }
    for (uint32_t i = 0; i < garrison->squad_count; i++) {
        sc_nav_graph_release(&garrison->squads[i].graph);
    }
    free(garrison->squads);
    sc_bt_destroy(garrison->default_tree);
    free(garrison);
}

const sc_patrol_path *sc_guard_defs_patrol(const sc_guard_defs *garrison, uint32_t guard) {
    return &garrison->duties[guard].beat.route;
}

const sc_bt *sc_guard_defs_tree(const sc_guard_defs *garrison, uint32_t guard) {
    return garrison->duties[guard].tree;
}

sc_guard_scratch *sc_guard_scratch_create(const sc_guard_defs *garrison) {
    sc_guard_scratch *scratch =
        calloc(1, sizeof *scratch + garrison->count * sizeof(sc_query_cache *));
    if (scratch == NULL) {
        return NULL;
    }
    scratch->for_trials = sc_query_cache_create();
    bool made = scratch->for_trials != NULL;
    for (; scratch->count < garrison->count; scratch->count++) {
        const sc_nav_graph *graph = &garrison->duties[scratch->count].squad->graph;
        scratch->nearby[scratch->count] = sc_query_cache_create();
        made = made && scratch->nearby[scratch->count] != NULL &&
               sc_astar_reserve(&scratch->finder, graph->count);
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
        sc_query_cache_destroy(scratch->nearby[i]);
    }
    sc_query_cache_destroy(scratch->for_trials);
    sc_astar_release(&scratch->finder);
    free(scratch);
}
