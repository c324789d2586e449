/* Solves each leg of a patrol: straight if it can be, or else a string-pulled path. */
#include "game/guard/patrol.h"

enum {
    SMALL_SEARCH_NODES = 20000, /* nodes */
    MAX_SPLITS = 12
};

/* Metres. */
static const float MAX_SAG = 0.25f;
static const float SEED_SPACING = 8;

typedef struct patrol_solver {
    sc_patrol *patrol;
    sc_nav_builder *builder;
    sc_astar *astar;
} patrol_solver_t;

static sc_vec3 last_point(const sc_patrol *patrol) {
    return patrol->points[patrol->count - 1];
}

static void add_corner(const patrol_solver_t *solver, sc_vec3 point) {
    sc_patrol *patrol = solver->patrol;
    if (!sc_array_append(&patrol->point_array, &point, 1, sizeof point) ||
        !sc_array_append(&patrol->given_array, &(uint32_t){SC_CORNER}, 1, sizeof(uint32_t))) {
        solver->builder->out_of_memory = true;
    }
    patrol->points = patrol->point_array.items;
    patrol->given = patrol->given_array.items;
    patrol->count = patrol->given_array.count;
}

static void append(const patrol_solver_t *solver, sc_vec3 point) {
    const sc_patrol *patrol = solver->patrol;
    if (patrol->count == 0 || vec_distance(last_point(patrol), point) >= SC_KEEP_LINE) {
        add_corner(solver, point);
    }
}

/* A stop gets a point of its own, even where it shares a place with the post or the point before.
 */
static void mark_last_as_given(const patrol_solver_t *solver, const sc_guard_desc *desc,
                               uint32_t point) {
    const sc_patrol *patrol = solver->patrol;
    const uint32_t earlier = patrol->given[patrol->count - 1];
    const bool is_shared = patrol->count == 1 || (earlier != SC_CORNER && earlier != point);
    if (is_shared && (sc_stop_at(desc, point) != NULL || sc_stop_at(desc, earlier) != NULL)) {
        add_corner(solver, last_point(patrol));
    }
    ((uint32_t *)patrol->given_array.items)[patrol->count - 1] = point;
}

static sc_walk_result walk_on(const patrol_solver_t *solver, sc_vec3 to, float max_narrow) {
    sc_nav_builder *builder = solver->builder;
    const sc_walk_result test = sc_walk_test_clearance(last_point(solver->patrol), to, SC_KEEP_LINE,
                                                       max_narrow, &builder->walker);
    builder->work_left -= test.strides;
    return test;
}

/* A straight walk gets more points where it goes over a rise or through a dip. */
static void append_over_ground(const patrol_solver_t *solver, sc_vec3 to, int32_t splits_left) {
    const sc_walk_result test = walk_on(solver, to, INFINITY);
    if (test.sag > MAX_SAG && splits_left > 0) {
        append_over_ground(solver, test.bend, splits_left - 1);
        append_over_ground(solver, to, splits_left - 1);
    } else {
        append(solver, to);
    }
}

/* A short cut may be as narrow as the links that it replaces, and no more. */
static bool can_cut(const patrol_solver_t *solver, const sc_path *path, int32_t first,
                    int32_t last) {
    if (last >= path->count) {
        return false;
    }
    const sc_nav_graph *graph = solver->builder->graph;
    float narrow = 0;
    for (int32_t step = maxi(first, 1); step <= last; step++) {
        narrow += sc_nav_graph_is_narrow(graph, path->nodes[step - 1], path->nodes[step])
                      ? SC_COLUMN_WIDTH
                      : 0;
    }
    const sc_walk_result test = walk_on(solver, nav_node(graph, path->nodes[last])->at, narrow);
    return walk_test_arrived(&test);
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
    const sc_walk_result test = walk_on(solver, goal, INFINITY);
    if (test.gap < SC_NEAR_ENOUGH) {
        append_over_ground(solver, test.end, MAX_SPLITS);
    }
    return test.gap < SC_NEAR_ENOUGH;
}

static sc_path search_between(const patrol_solver_t *solver, int32_t from, int32_t to, sc_vec3 goal,
                              int32_t max_nodes) {
    sc_nav_builder *builder = solver->builder;
    const sc_path_query query = {builder->graph, &builder->walker, from,   to,
                                 goal,           max_nodes,        builder};
    return sc_find_path(solver->astar, &query);
}

/* A goal that is walled in is found out from inside, which saves searching all that is outside. */
static sc_path find_path(const patrol_solver_t *solver, sc_vec3 start, sc_vec3 goal) {
    sc_nav_builder *builder = solver->builder;
    sc_nav_build_seed(builder, start);
    sc_nav_build_seed(builder, goal);
    const int32_t from = sc_nav_graph_entry(builder->graph, start, &builder->walker);
    const int32_t to = sc_nav_graph_exit(builder->graph, goal, &builder->walker);
    builder->out_of_memory |=
        !sc_astar_reserve(solver->astar, (int32_t)builder->graph->buckets.count);
    if (from == SC_NO_NODE || builder->out_of_memory) {
        return (sc_path){.end = SC_PATH_NONE};
    }
    const bool hopeless =
        to == SC_NO_NODE ||
        search_between(solver, to, from, start, SMALL_SEARCH_NODES).end == SC_PATH_NONE;
    return search_between(solver, from, to, goal, hopeless ? SMALL_SEARCH_NODES : SC_MAX_NODES);
}

/* Goes to the goal, or as near as it can. */
static bool solve_leg(const patrol_solver_t *solver, sc_vec3 goal) {
    if (solver->builder->work_left <= 0) {
        return false;
    }
    if (go_straight(solver, goal)) {
        return true;
    }
    const sc_path path = find_path(solver, last_point(solver->patrol), goal);
    const bool found = path.end == SC_PATH_FOUND;
    for (int32_t step = 0; step < path.count; step++) {
        step = farthest_step(solver, &path, step);
        if (found && step == path.count - 1 && go_straight(solver, goal)) {
            return true;
        }
        append_over_ground(solver, nav_node(solver->builder->graph, path.nodes[step])->at,
                           MAX_SPLITS);
    }
    if (found) {
        const sc_mover_context *walker = &solver->builder->walker;
        append(solver, sc_walk_test(last_point(solver->patrol), goal, SC_MAY_SLIDE, walker).end);
    }
    return found;
}

/* Between two points, the way back is the way there. */
static bool close_loop(const patrol_solver_t *solver, uint32_t patrol_count) {
    const sc_patrol *patrol = solver->patrol;
    if (patrol_count != 2) {
        return solve_leg(solver, patrol->points[patrol->loop_start]);
    }
    for (uint32_t i = patrol->count - 1; i > patrol->loop_start; i--) {
        append(solver, patrol->points[i - 1]);
    }
    return true;
}

static void seed_along(const sc_patrol *patrol, sc_nav_builder *builder) {
    sc_nav_build_seed(builder, patrol->points[0]);
    for (uint32_t i = 1; i < patrol->count; i++) {
        const sc_vec3 from = patrol->points[i - 1];
        const int32_t seeds = 1 + (int32_t)(vec_distance(from, patrol->points[i]) / SEED_SPACING);
        for (int32_t seed = 1; seed <= seeds; seed++) {
            sc_nav_build_seed(builder,
                              vec_lerp(from, patrol->points[i], (float)seed / (float)seeds));
        }
    }
}

void sc_patrol_solve(sc_patrol *patrol, sc_vec3 post, const sc_guard_desc *desc,
                     sc_nav_builder *builder, sc_astar *astar) {
    const patrol_solver_t solver = {patrol, builder, astar};
    const sc_query_world *query_world = builder->walker.query_world;
    sc_mover at_post;
    sc_mover_place(&at_post, sc_ground_under(query_world, post), 0, &builder->walker);
    append(&solver, at_post.foot);

    int32_t unreachable = -1;
    for (uint32_t i = 0; i < desc->patrol_count && !builder->out_of_memory; i++) {
        if (!solve_leg(&solver, sc_ground_under(query_world, desc->patrol[i])) && unreachable < 0) {
            unreachable = (int32_t)i;
        }
        mark_last_as_given(&solver, desc, i);
        if (i == 0) {
            patrol->loop_start = patrol->count - 1;
        }
    }
    if (!builder->out_of_memory) {
        if (!close_loop(&solver, desc->patrol_count) && unreachable < 0) {
            unreachable = 0;
        }
        mark_last_as_given(&solver, desc, 0);
        const uint32_t corners = patrol->count - 1 - patrol->loop_start;
        patrol->path = (sc_patrol_path){&patrol->points[patrol->loop_start],
                                        corners > 0 ? corners : 1, unreachable};
        seed_along(patrol, builder);
    }
}

void sc_patrol_solve_leg(sc_patrol *patrol, sc_vec3 from, sc_vec3 to, sc_nav_builder *builder,
                         sc_astar *astar) {
    const patrol_solver_t solver = {patrol, builder, astar};
    append(&solver, from);
    if (!builder->out_of_memory) {
        solve_leg(&solver, to);
    }
}

void sc_patrol_release(sc_patrol *patrol) {
    sc_array_release(&patrol->point_array);
    sc_array_release(&patrol->given_array);
}

uint32_t sc_patrol_given(const sc_patrol *patrol, uint32_t next) {
    return patrol->given[next < patrol->count ? next : patrol->count - 1];
}

sc_vec3 sc_patrol_point(const sc_patrol *patrol, uint32_t next) {
    return next < patrol->count ? patrol->points[next] : last_point(patrol);
}

uint32_t sc_patrol_after(const sc_patrol *patrol, uint32_t next) {
    return next + 1 < patrol->count ? next + 1 : patrol->loop_start + 1;
}

sc_vec3 sc_patrol_nearest(const sc_patrol *patrol, uint32_t next, sc_vec3 to) {
    const sc_vec3 from = patrol->points[next - 1];
    const sc_vec3 along = vec_sub(sc_patrol_point(patrol, next), from);
    const float squared = vec_dot(vec_xz(along), along);
    const float fraction = squared > 0 ? vec_dot(vec_xz(along), vec_sub(to, from)) / squared : 0;
    return vec_mul_add(from, along, clampf(fraction, 0, 1));
}
