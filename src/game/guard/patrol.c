/* Solves each leg of a patrol: straight if it can be, or else a path pulled taut. */
#include "game/guard/patrol.h"

#include <stdlib.h>

enum {
    SMALL_SEARCH_NODES = 20000, /* nodes */
    MAX_SPLITS = 12
};

/* Metres. */
static const float MAX_SAG = 0.25f;
static const float SEED_SPACING = 8;

typedef struct patrol_solver {
    sc_patrol *beat;
    sc_nav_builder *survey;
    sc_astar *finder;
} patrol_solver_t;

static sc_vec3 last_point(const sc_patrol *beat) {
    return beat->points[beat->count - 1];
}

static void append(const patrol_solver_t *solver, sc_vec3 point) {
    sc_patrol *beat = solver->beat;
    if (beat->count > 0 && vec_distance(last_point(beat), point) < SC_KEEP_LINE) {
        return;
    }
    if (beat->count == beat->capacity) {
        const uint32_t capacity = 2 * beat->capacity + 16;
        sc_vec3 *points = realloc(beat->points, capacity * sizeof *points);
        beat->points = points != NULL ? points : beat->points;
        bool *given = realloc(beat->given, capacity * sizeof *given);
        beat->given = given != NULL ? given : beat->given;
        if (points == NULL || given == NULL) {
            solver->survey->out_of_memory = true;
            return;
        }
        beat->capacity = capacity;
    }
    beat->given[beat->count] = false;
    beat->points[beat->count++] = point;
}

static sc_walk_result walk_on(const patrol_solver_t *solver, sc_vec3 to, float most_cramped) {
    sc_nav_builder *survey = solver->survey;
    const sc_walk_result trial = sc_walk_test_clearance(last_point(solver->beat), to, SC_KEEP_LINE,
                                                        most_cramped, &survey->walker);
    survey->work_left -= trial.strides;
    return trial;
}

/* A straight walk gets more points where it goes over a rise or through a dip. */
static void append_over_ground(const patrol_solver_t *solver, sc_vec3 to, int32_t splits_left) {
    const sc_walk_result trial = walk_on(solver, to, INFINITY);
    if (trial.sag > MAX_SAG && splits_left > 0) {
        append_over_ground(solver, trial.bend, splits_left - 1);
        append_over_ground(solver, to, splits_left - 1);
    } else {
        append(solver, to);
    }
}

/* A short cut may be as cramped as the links that it replaces, and no more. */
static bool can_cut(const patrol_solver_t *solver, const sc_path *path, int32_t first,
                    int32_t last) {
    if (last >= path->count) {
        return false;
    }
    const sc_nav_graph *graph = solver->survey->graph;
    float cramped = 0;
    for (int32_t step = maxi(first, 1); step <= last; step++) {
        cramped += sc_nav_graph_is_narrow(graph, path->nodes[step - 1], path->nodes[step])
                       ? SC_COLUMN_WIDTH
                       : 0;
    }
    const sc_walk_result trial = walk_on(solver, graph->nodes[path->nodes[last]].at, cramped);
    return walk_test_arrived(&trial);
}

/* A far step of the path that can be walked to in a straight line: by doubling, then halving. */
static int32_t farthest_step(const patrol_solver_t *solver, const sc_path *path, int32_t first) {
    int32_t step = first;
    int32_t leap = 1;
    for (; can_cut(solver, path, first, step + leap); leap *= 2) {
        step += leap;
    }
    for (leap /= 2; leap > 0; leap /= 2) {
        step += can_cut(solver, path, first, step + leap) ? leap : 0;
    }
    return step;
}

/* Appends the straight way to a goal, if there is one. */
static bool go_straight(const patrol_solver_t *solver, sc_vec3 goal) {
    const sc_walk_result trial = walk_on(solver, goal, INFINITY);
    if (trial.gap < SC_NEAR_ENOUGH) {
        append_over_ground(solver, trial.end, MAX_SPLITS);
    }
    return trial.gap < SC_NEAR_ENOUGH;
}

static sc_path search_between(const patrol_solver_t *solver, int32_t from, int32_t to, sc_vec3 goal,
                              int32_t most_nodes) {
    sc_nav_builder *survey = solver->survey;
    const sc_path_query query = {survey->graph, survey->walker.space, from,  to,
                                 goal,          most_nodes,           survey};
    return sc_find_path(solver->finder, &query);
}

/* A goal that is walled in is found out from inside, which saves searching all that is outside. */
static sc_path find_path(const patrol_solver_t *solver, sc_vec3 start, sc_vec3 goal) {
    sc_nav_builder *survey = solver->survey;
    sc_nav_build_seed(survey, start);
    sc_nav_build_seed(survey, goal);
    const int32_t from = sc_nav_graph_entry(survey->graph, start, &survey->walker);
    const int32_t to = sc_nav_graph_exit(survey->graph, goal, &survey->walker);
    survey->out_of_memory |= !sc_astar_reserve(solver->finder, survey->graph->capacity);
    if (from == SC_NO_NODE || survey->out_of_memory) {
        return (sc_path){.end = SC_PATH_NONE};
    }
    const bool hopeless =
        to == SC_NO_NODE ||
        search_between(solver, to, from, start, SMALL_SEARCH_NODES).end == SC_PATH_NONE;
    return search_between(solver, from, to, goal, hopeless ? SMALL_SEARCH_NODES : SC_MAX_NODES);
}

/* Goes to the goal, or as near as it can. */
static bool solve_leg(const patrol_solver_t *solver, sc_vec3 goal) {
    if (solver->survey->work_left <= 0) {
        return false;
    }
    if (go_straight(solver, goal)) {
        return true;
    }
    const sc_path path = find_path(solver, last_point(solver->beat), goal);
    const bool found = path.end == SC_PATH_FOUND;
    for (int32_t step = 0; step < path.count; step++) {
        step = farthest_step(solver, &path, step);
        if (found && step == path.count - 1 && go_straight(solver, goal)) {
            return true;
        }
        append_over_ground(solver, solver->survey->graph->nodes[path.nodes[step]].at, MAX_SPLITS);
    }
    if (found) {
        const sc_mover_context *walker = &solver->survey->walker;
        append(solver, sc_walk_test(last_point(solver->beat), goal, SC_MAY_SLIDE, walker).end);
    }
    return found;
}

/* Between two points, the way back is the way there. */
static bool close_loop(const patrol_solver_t *solver, uint32_t patrol_count) {
    const sc_patrol *beat = solver->beat;
    if (patrol_count != 2) {
        return solve_leg(solver, beat->points[beat->loop_start]);
    }
    for (uint32_t i = beat->count - 1; i > beat->loop_start; i--) {
        append(solver, beat->points[i - 1]);
    }
    return true;
}

static void seed_along(const sc_patrol *beat, sc_nav_builder *survey) {
    sc_nav_build_seed(survey, beat->points[0]);
    for (uint32_t i = 1; i < beat->count; i++) {
        const sc_vec3 from = beat->points[i - 1];
        const int32_t seeds = 1 + (int32_t)(vec_distance(from, beat->points[i]) / SEED_SPACING);
        for (int32_t seed = 1; seed <= seeds; seed++) {
            sc_nav_build_seed(survey, vec_lerp(from, beat->points[i], (float)seed / (float)seeds));
        }
    }
}

void sc_patrol_solve(sc_patrol *beat, const sc_guard_desc *plan, sc_nav_builder *survey,
                     sc_astar *finder) {
    const patrol_solver_t solver = {beat, survey, finder};
    const sc_query_world *space = survey->walker.space;
    sc_mover at_post;
    sc_mover_place(&at_post, sc_ground_under(space, plan->post), 0, &survey->walker);
    append(&solver, at_post.foot);

    int32_t unreachable = -1;
    for (uint32_t i = 0; i < plan->patrol_count && !survey->out_of_memory; i++) {
        if (!solve_leg(&solver, sc_ground_under(space, plan->patrol[i])) && unreachable < 0) {
            unreachable = (int32_t)i;
        }
        beat->given[beat->count - 1] = true;
        if (i == 0) {
            beat->loop_start = beat->count - 1;
        }
    }
    if (!survey->out_of_memory) {
        if (!close_loop(&solver, plan->patrol_count) && unreachable < 0) {
            unreachable = 0;
        }
        beat->given[beat->count - 1] = true;
        const uint32_t corners = beat->count - 1 - beat->loop_start;
        beat->route = (sc_patrol_path){&beat->points[beat->loop_start], corners > 0 ? corners : 1,
                                       unreachable};
        seed_along(beat, survey);
    }
}

void sc_patrol_release(sc_patrol *beat) {
    free(beat->points);
    free(beat->given);
}

float sc_patrol_reach(const sc_patrol *beat, uint32_t next, float reach) {
    return next >= beat->count || beat->given[next] ? reach : SC_AT_POINT;
}

sc_vec3 sc_patrol_point(const sc_patrol *beat, uint32_t next) {
    return next < beat->count ? beat->points[next] : last_point(beat);
}

uint32_t sc_patrol_after(const sc_patrol *beat, uint32_t next) {
    return next + 1 < beat->count ? next + 1 : beat->loop_start + 1;
}

sc_vec3 sc_patrol_nearest(const sc_patrol *beat, uint32_t next, sc_vec3 to) {
    const sc_vec3 from = beat->points[next - 1];
    const sc_vec3 along = vec_sub(sc_patrol_point(beat, next), from);
    const float squared = vec_dot(vec_xz(along), along);
    const float share = squared > 0 ? vec_dot(vec_xz(along), vec_sub(to, from)) / squared : 0;
    return vec_mul_add(from, along, clampf(share, 0, 1));
}
