/* Finds and follows the way to a goal: straight if that works, else a path with its corners cut. */
#include "base/timestep.h"
#include "game/guard/guard_internal.h"

enum {
    PLANS_PER_TICK = 3, /* guards take turns beyond this, so that no tick is long */
    SEARCH_NODES = 4000,
    REPLAN_TICKS = 15,
    RETRY_TICKS = 40,   /* after a search that did not get there */
    CUT_EVERY = 12,     /* ticks between tries at cutting a corner */
    MAX_CUT_POINTS = 8, /* points */
    MAX_STALLS = 3,
    REST_TICKS = 60, /* once stuck, it rests and tries again by turns */
    TRY_TICKS = 20
};

/* Metres. */
static const float MAX_WALK_TEST_LENGTH = 12;
static const float CUT_DISTANCE = 6;
static const float GOAL_MOVED = 0.5f;
static const float MIN_PROGRESS = 0.1f;
static const float MAX_STUCK_DISTANCE = 0.4f;
static const float PROGRESS = 0.2f;
static const float BESIDE = 0.15f; /* between two capsules */

static const float SLOW_PROGRESS = 0.15f; /* seconds of walking, for one too slow for PROGRESS */
static const float ROUNDABOUT = 1.1f;     /* the lattice alone makes a path up to 8% longer */

/* Of its distance: the first steps toward a far goal hardly depend on just where it is. */
static const float FAR_GOAL_MOVED = 0.2f;

void sc_set_goal(sc_guard *guard, sc_vec3 goal, bool known_clear) {
    guard->way = (sc_path_follower){
        .kind = known_clear ? SC_FOLLOW_STRAIGHT : SC_FOLLOW_UNPLANNED,
        .goal = goal,
        .mark = guard->mover.foot,
    };
    guard->stalls = 0;
    guard->progress = (sc_progress){.blocked = guard->progress.blocked};
}

static bool may_plan(const sc_guard_tick_ctx *turn) {
    const uint32_t period = (turn->context->garrison->count + PLANS_PER_TICK - 1) / PLANS_PER_TICK;
    return turn->guard->plan_wait == 0 && every_n_ticks(turn, period);
}

/* A short cut may be as cramped as the stretches that it replaces, and no more. */
static bool try_cut(const sc_guard_tick_ctx *turn, uint32_t later) {
    const sc_mover_context context = walk_test_context(turn);
    const sc_vec3 foot = turn->guard->mover.foot;
    sc_path_follower *way = &turn->guard->way;
    if (later >= way->count || vec_distance(foot, way->points[later]) > CUT_DISTANCE) {
        return false;
    }
    float cramped = 0;
    for (uint32_t i = way->next; i <= later; i++) {
        cramped += (way->cramped >> i) & 1U ? SC_COLUMN_WIDTH : 0;
    }
    const sc_walk_result trial =
        sc_walk_test_clearance(foot, way->points[later], SC_KEEP_LINE, cramped, &context);
    if (walk_test_arrived(&trial)) {
        way->next = later;
        way->cramped |= (uint32_t)(trial.cramped > 0) << later;
    }
    return way->next == later;
}

static void cut_corner(const sc_guard_tick_ctx *turn) {
    uint32_t cut = MAX_CUT_POINTS;
    while (cut > 0 && !try_cut(turn, turn->guard->way.next + cut)) {
        cut /= 2;
    }
}

static void add_point(sc_path_follower *way, sc_vec3 point) {
    way->points[way->count++] = point;
}

/* Returns the path's length. Off the graph, the best that it knows is to slide straight on. */
static float search_path(const sc_guard_tick_ctx *turn, sc_vec3 ahead) {
    const sc_mover_context context = walk_test_context(turn);
    const sc_nav_graph *graph = &turn->duty->squad->graph;
    const sc_vec3 foot = turn->guard->mover.foot;
    sc_path_follower *way = &turn->guard->way;
    const sc_path_query query = {
        .graph = graph,
        .space = context.space,
        .from = sc_nav_graph_entry(graph, foot, &context),
        .to = sc_nav_graph_exit(graph, way->goal, &context),
        .goal = way->goal,
        .most_nodes = SEARCH_NODES,
    };
    sc_path path = {.end = SC_PATH_NONE};
    if (query.from != SC_NO_NODE) {
        path = sc_find_path(&turn->context->scratch->finder, &query);
    }
    for (int32_t i = 0; i < mini(path.count, SC_MAX_WAYPOINTS); i++) {
        add_point(way, graph->nodes[path.nodes[i]].at);
        if (i > 0 && sc_nav_graph_is_narrow(graph, path.nodes[i - 1], path.nodes[i])) {
            way->cramped |= 1U << i;
        }
    }
    if (path.end == SC_PATH_FOUND) {
        way->kind = path.count <= SC_MAX_WAYPOINTS ? SC_FOLLOW_DETOUR : SC_FOLLOW_PARTIAL;
        return sc_path_length(graph, &path) + vec_distance(foot, way->points[0]) +
               vec_distance(graph->nodes[query.to].at, way->goal);
    }
    if (path.count <= 1) {
        way->count = 0;
        add_point(way, sc_walk_test_clearance(foot, ahead, SC_MAY_SLIDE, INFINITY, &context).end);
    }
    const sc_vec3 end =
        path.count > 1 ? graph->nodes[path.nodes[path.count - 1]].at : way->points[0];
    const float left = vec_distance(end, way->goal);
    way->kind = vec_distance(foot, end) > SC_COLUMN_WIDTH ? SC_FOLLOW_PARTIAL : SC_FOLLOW_DEAD_END;
    turn->guard->plan_wait = RETRY_TICKS;
    if (path.end == SC_PATH_NONE || query.to == SC_NO_NODE) {
        log_reason(turn, (sc_reason){.code = SC_GUARD_NO_PATH, .value = left, .at = end});
    }
    return 0;
}

/* After a stall it no longer trusts the straight way, and keeps to the graph for a while. */
static void plan(const sc_guard_tick_ctx *turn, sc_vec3 goal, bool stalled) {
    sc_guard *guard = turn->guard;
    const sc_mover_context context = walk_test_context(turn);
    const sc_vec3 foot = guard->mover.foot;
    const float distance = vec_distance(foot, goal);
    const bool is_far = distance > MAX_WALK_TEST_LENGTH;
    const sc_vec3 ahead = is_far ? vec_lerp(foot, goal, MAX_WALK_TEST_LENGTH / distance) : goal;
    const bool is_straight =
        !is_far &&
        sc_walk_test_clearance(foot, goal, SC_KEEP_LINE, INFINITY, &context).gap < SC_NEAR_ENOUGH;

    guard->way = (sc_path_follower){.kind = SC_FOLLOW_STRAIGHT, .goal = goal, .mark = foot};
    guard->plan_wait = REPLAN_TICKS;
    if (is_straight && !stalled) {
        return;
    }
    const float length = search_path(turn, ahead);
    const bool is_barred =
        is_far ? length == 0 || length > distance * ROUNDABOUT + SC_COLUMN_WIDTH : !is_straight;
    guard->progress.on_path |= is_barred;
    if (length > 0 && is_barred) {
        log_reason(
            turn,
            (sc_reason){.code = SC_GUARD_DETOUR, .value = length, .limit = distance, .at = goal});
    }
    if (!stalled) {
        cut_corner(turn);
    }
}

static bool has_stalled(sc_guard *guard) {
    sc_path_follower *way = &guard->way;
    way->strain += guard->queueing ? 0 : guard->pace * SC_DT;
    if (vec_distance(guard->mover.foot, way->mark) > MIN_PROGRESS) {
        way->mark = guard->mover.foot;
        way->strain = 0;
    }
    return way->strain > MAX_STUCK_DISTANCE;
}

static bool is_spent(const sc_path_follower *way) {
    switch (way->kind) {
    case SC_FOLLOW_STRAIGHT:
    case SC_FOLLOW_DETOUR:
        return false;
    case SC_FOLLOW_PARTIAL:
        return way->next + (way->count == SC_MAX_WAYPOINTS ? MAX_CUT_POINTS : 0) >= way->count;
    case SC_FOLLOW_UNPLANNED:
    case SC_FOLLOW_DEAD_END:
        break;
    }
    return true;
}

static void keep_up_to_date(const sc_guard_tick_ctx *turn, sc_vec3 goal) {
    sc_guard *guard = turn->guard;
    const float slack = maxf(GOAL_MOVED, FAR_GOAL_MOVED * vec_distance(guard->mover.foot, goal));
    const bool moved = vec_distance(goal, guard->way.goal) > slack;
    const bool stalled = has_stalled(guard);
    if ((moved || stalled || is_spent(&guard->way)) && may_plan(turn)) {
        guard->stalls = (uint8_t)(moved ? 0 : mini(guard->stalls + stalled, MAX_STALLS));
        if (moved) {
            guard->progress.on_path = false;
            guard->progress.rest_ticks = mini(guard->progress.rest_ticks, 0);
        }
        plan(turn, goal, stalled);
    } else if (guard->way.next < guard->way.count && every_n_ticks(turn, CUT_EVERY)) {
        cut_corner(turn);
    }
}

static bool stands_on(const sc_guard_tick_ctx *turn, const sc_character_capsule *body,
                      sc_vec3 goal) {
    const sc_mover *own = &turn->guard->mover;
    const float width = own->radius + body->radius;
    return walking_gap(body->foot, goal) < width - turn->params->reach &&
           walking_gap(body->foot, own->foot) < width + BESIDE;
}

/* Whether it is beside someone who leaves it no room to reach the goal. */
static bool is_taken(const sc_guard_tick_ctx *turn, sc_vec3 goal, int32_t *by) {
    const sc_guard_context *context = turn->context;
    *by = SC_HERO;
    if (!context->quarry.absent && stands_on(turn, &context->quarry.body, goal)) {
        return true;
    }
    for (uint32_t i = 0; i < context->guard_count; i++) {
        if (i != context->index && !context->fellows[i].walking &&
            stands_on(turn, &context->guards[i], goal)) {
            *by = (int32_t)i;
            return true;
        }
    }
    return false;
}

static bool is_stuck(const sc_guard_tick_ctx *turn) {
    sc_guard *guard = turn->guard;
    sc_progress *progress = &guard->progress;
    const bool out_of_patience =
        guard->stalls == MAX_STALLS || progress->idle_ticks >= to_ticks(turn->params->patience);
    if (progress->stuck ? --progress->rest_ticks < -TRY_TICKS : out_of_patience) {
        progress->stuck = true;
        progress->rest_ticks = REST_TICKS;
    }
    return progress->stuck;
}

static bool find_obstacle(sc_guard_tick_ctx *turn, sc_vec3 goal, bool at_dead_end) {
    sc_guard *guard = turn->guard;
    const float left = vec_distance(guard->mover.foot, goal);
    int32_t occupant = SC_HERO;
    if (is_taken(turn, goal, &occupant)) {
        turn->obstacle = (sc_reason){SC_GUARD_GOAL_TAKEN, .value = left,
                                     .more = {0, (float)occupant}, .at = goal};
    } else if (at_dead_end) {
        turn->obstacle = (sc_reason){SC_GUARD_DEAD_END, .value = left, .at = goal};
    } else if (is_stuck(turn)) {
        turn->obstacle =
            (sc_reason){SC_GUARD_NO_PROGRESS, .value = to_seconds(guard->progress.idle_ticks),
                        .more = {0, left}, .at = goal};
        return true;
    } else {
        return false;
    }
    guard->progress = (sc_progress){.on_path = guard->progress.on_path};
    return true;
}

sc_move_status sc_walk_to(sc_guard_tick_ctx *turn, sc_vec3 goal, float speed) {
    const sc_guard *guard = turn->guard;
    sc_path_follower *way = &turn->guard->way;
    keep_up_to_date(turn, goal);
    while (way->next < way->count &&
           vec_xz_distance(guard->mover.foot, way->points[way->next]) < SC_AT_POINT) {
        way->next++;
    }
    const bool has_point = way->next < way->count;
    const bool goes_on = has_point || way->kind < SC_FOLLOW_PARTIAL;
    const bool blocked =
        speed > 0 && find_obstacle(turn, goal, way->kind == SC_FOLLOW_DEAD_END && !goes_on);
    const bool rests = blocked && !(guard->progress.stuck && guard->progress.rest_ticks <= 0);
    turn->intent.toward = has_point ? way->points[way->next] : goal;
    turn->intent.speed = goes_on && !rests ? speed : 0;
    turn->intent.tried = has_point || (way->kind != SC_FOLLOW_UNPLANNED &&
                                       vec_distance(goal, way->goal) < SC_AT_POINT);
    turn->intent.travelling = true;
    turn->intent.blocked = blocked;
    return blocked ? SC_BLOCKED : SC_MOVING;
}

void sc_explain_obstacle(const sc_guard_tick_ctx *turn, sc_response response) {
    sc_reason reason = turn->obstacle;
    reason.more[0] = (float)response;
    log_reason(turn, reason);
}

/* Only headway toward what it aims at counts, so going round and round someone is none. */
void sc_note_progress(const sc_guard_tick_ctx *turn, sc_vec3 from) {
    sc_guard *guard = turn->guard;
    sc_progress *progress = &guard->progress;
    const sc_intent *intent = &turn->intent;
    const float needed = minf(PROGRESS, intent->speed * SLOW_PROGRESS);
    const float left = vec_xz_distance(guard->mover.foot, intent->toward);
    progress->idle_ticks += intent->speed > 0 || progress->stuck;
    if (intent->speed > 0) {
        progress->gain =
            maxf(progress->gain + vec_xz_distance(from, intent->toward) - left, -PROGRESS);
    }
    if (intent->speed > 0 && (progress->gain >= needed || left < SC_AT_POINT)) {
        guard->stalls = progress->stuck ? 0 : guard->stalls;
        *progress = (sc_progress){.on_path = progress->on_path};
    }
}
