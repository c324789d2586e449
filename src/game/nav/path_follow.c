/* Path planning and following: straight if that works, else a path with its corners cut. */
#include "base/timestep.h"
#include "game/guard/guard_internal.h"
#include "game/nav/doors.h"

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
static const float PATH_PROGRESS = 0.2f;
static const float DOOR_NOTICE = 3; /* ahead, at which it sees that its way is shut */
static const float BESIDE = 0.15f;  /* between two capsules */

static const float SLOW_PROGRESS = 0.15f; /* seconds of walking, for one too slow for PROGRESS */
static const float ROUNDABOUT = 1.1f;     /* the grid alone makes a path up to 8% longer */

/* Of its distance: the first steps toward a far goal hardly depend on just where it is. */
static const float FAR_GOAL_MOVED = 0.2f;

void sc_set_goal(sc_guard *guard, sc_vec3 goal, bool known_clear) {
    guard->path = (sc_path_follower){
        .kind = known_clear ? SC_FOLLOW_STRAIGHT : SC_FOLLOW_UNPLANNED,
        .goal = goal,
        .progress_point = guard->mover.foot,
    };
    guard->stalls = 0;
    guard->progress = (sc_progress){.blocked = guard->progress.blocked};
}

static bool may_plan(const sc_guard_tick_ctx *ctx) {
    const uint32_t period = (ctx->context->guard_count + PLANS_PER_TICK - 1) / PLANS_PER_TICK;
    return ctx->guard->plan_wait == 0 && every_n_ticks(ctx, period);
}

/* A short cut may be as narrow as the segments that it replaces, and no more. */
static bool try_cut(const sc_guard_tick_ctx *ctx, uint32_t later) {
    const sc_mover_context context = walk_test_context(ctx);
    const sc_vec3 foot = ctx->guard->mover.foot;
    sc_path_follower *path = &ctx->guard->path;
    if (later >= path->count || vec_distance(foot, path->points[later]) > CUT_DISTANCE) {
        return false;
    }
    float narrow = 0;
    for (uint32_t i = path->next; i <= later; i++) {
        narrow += (path->narrow >> i) & 1U ? SC_COLUMN_WIDTH : 0;
    }
    const sc_walk_result test =
        sc_walk_test_clearance(foot, path->points[later], SC_KEEP_LINE, narrow, &context);
    if (walk_test_arrived(&test)) {
        path->next = later;
        path->narrow |= (uint32_t)(test.narrow > 0) << later;
    }
    return path->next == later;
}

static void cut_corner(const sc_guard_tick_ctx *ctx) {
    uint32_t cut = MAX_CUT_POINTS;
    while (cut > 0 && !try_cut(ctx, ctx->guard->path.next + cut)) {
        cut /= 2;
    }
}

static void add_point(sc_path_follower *path, sc_vec3 point) {
    path->points[path->count++] = point;
}

/* Returns the path's length. Off the graph, the best that it knows is to slide straight on. */
static float search_path(const sc_guard_tick_ctx *ctx, sc_vec3 ahead) {
    const sc_mover_context context = walk_test_context(ctx);
    const sc_nav_graph *graph = &ctx->baked->agent_type->graph;
    const sc_vec3 foot = ctx->guard->mover.foot;
    sc_path_follower *path = &ctx->guard->path;
    const sc_path_query query = {
        .graph = graph,
        .walker = &context,
        .from = sc_nav_graph_entry(graph, foot, &context),
        .to = sc_nav_graph_exit(graph, path->goal, &context),
        .goal = path->goal,
        .max_nodes = SEARCH_NODES,
    };
    sc_path found = {.end = SC_PATH_NONE};
    if (query.from != SC_NO_NODE) {
        found = sc_find_path(&ctx->context->scratch->astar, &query);
    }
    for (int32_t i = 0; i < mini(found.count, SC_MAX_WAYPOINTS); i++) {
        add_point(path, nav_node(graph, found.nodes[i])->at);
        if (i > 0 && sc_nav_graph_is_narrow(graph, found.nodes[i - 1], found.nodes[i])) {
            path->narrow |= 1U << i;
        }
    }
    if (found.end == SC_PATH_FOUND) {
        path->kind = found.count <= SC_MAX_WAYPOINTS ? SC_FOLLOW_DETOUR : SC_FOLLOW_PARTIAL;
        return sc_path_length(graph, &found) + vec_distance(foot, path->points[0]) +
               vec_distance(nav_node(graph, query.to)->at, path->goal);
    }
    if (found.count <= 1) {
        path->count = 0;
        add_point(path, sc_walk_test_clearance(foot, ahead, SC_MAY_SLIDE, INFINITY, &context).end);
    }
    const sc_vec3 end =
        found.count > 1 ? nav_node(graph, found.nodes[found.count - 1])->at : path->points[0];
    const float left = vec_distance(end, path->goal);
    path->kind = vec_distance(foot, end) > SC_COLUMN_WIDTH ? SC_FOLLOW_PARTIAL : SC_FOLLOW_DEAD_END;
    ctx->guard->plan_wait = RETRY_TICKS;
    if (found.end == SC_PATH_NONE || query.to == SC_NO_NODE) {
        log_reason(ctx, (sc_reason){.code = SC_GUARD_NO_PATH, .value = left, .at = end});
    }
    return 0;
}

/* After a stall it no longer trusts the straight way, and keeps to the graph for a while. */
static void plan(const sc_guard_tick_ctx *ctx, sc_vec3 goal, bool stalled) {
    sc_guard *guard = ctx->guard;
    const sc_mover_context context = walk_test_context(ctx);
    const sc_vec3 foot = guard->mover.foot;
    const float distance = vec_distance(foot, goal);
    const bool is_far = distance > MAX_WALK_TEST_LENGTH;
    const sc_vec3 ahead = is_far ? vec_lerp(foot, goal, MAX_WALK_TEST_LENGTH / distance) : goal;
    const bool is_straight =
        !is_far &&
        sc_walk_test_clearance(foot, goal, SC_KEEP_LINE, INFINITY, &context).gap < SC_NEAR_ENOUGH;

    guard->path =
        (sc_path_follower){.kind = SC_FOLLOW_STRAIGHT, .goal = goal, .progress_point = foot};
    guard->plan_wait = REPLAN_TICKS;
    if (is_straight && !stalled) {
        return;
    }
    const float length = search_path(ctx, ahead);
    const bool is_barred =
        is_far ? length == 0 || length > distance * ROUNDABOUT + SC_COLUMN_WIDTH : !is_straight;
    guard->progress.on_path |= is_barred;
    if (length > 0 && is_barred) {
        log_reason(
            ctx,
            (sc_reason){.code = SC_GUARD_DETOUR, .value = length, .limit = distance, .at = goal});
    }
    if (!stalled) {
        cut_corner(ctx);
    }
}

static bool has_stalled(sc_guard *guard) {
    sc_path_follower *path = &guard->path;
    path->stuck_distance += guard->queueing ? 0 : guard->speed * SC_DT;
    if (vec_distance(guard->mover.foot, path->progress_point) > MIN_PROGRESS) {
        path->progress_point = guard->mover.foot;
        path->stuck_distance = 0;
    }
    return path->stuck_distance > MAX_STUCK_DISTANCE;
}

static bool is_spent(const sc_path_follower *path) {
    switch (path->kind) {
    case SC_FOLLOW_STRAIGHT:
    case SC_FOLLOW_DETOUR:
        return false;
    case SC_FOLLOW_PARTIAL:
        return path->next + (path->count == SC_MAX_WAYPOINTS ? MAX_CUT_POINTS : 0) >= path->count;
    case SC_FOLLOW_UNPLANNED:
    case SC_FOLLOW_DEAD_END:
        break;
    }
    return true;
}

bool sc_finds_way_shut(const sc_guard_tick_ctx *ctx, sc_vec3 toward) {
    const sc_mover_context context = walk_test_context(ctx);
    const sc_vec3 foot = ctx->guard->mover.foot;
    if (context.query_world->body_count == 0) {
        return false;
    }
    const sc_vec3 ahead =
        vec_lerp(foot, toward, DOOR_NOTICE / maxf(vec_distance(foot, toward), DOOR_NOTICE));
    return sc_is_shut_off(foot, ahead, &context) ||
           sc_crosses_lost_floor(&ctx->baked->agent_type->graph, foot, ahead, &context);
}

static bool is_out_of_date(const sc_guard_tick_ctx *ctx) {
    const sc_path_follower *path = &ctx->guard->path;
    return is_spent(path) ||
           sc_finds_way_shut(ctx, path->next < path->count ? path->points[path->next] : path->goal);
}

static void keep_up_to_date(const sc_guard_tick_ctx *ctx, sc_vec3 goal) {
    sc_guard *guard = ctx->guard;
    const float slack = maxf(GOAL_MOVED, FAR_GOAL_MOVED * vec_distance(guard->mover.foot, goal));
    const bool moved = vec_distance(goal, guard->path.goal) > slack;
    const bool stalled = has_stalled(guard);
    if (may_plan(ctx) && (moved || stalled || is_out_of_date(ctx))) {
        guard->stalls = (uint8_t)(moved ? 0 : mini(guard->stalls + stalled, MAX_STALLS));
        if (moved) {
            guard->progress.on_path = false;
            guard->progress.rest_ticks = mini(guard->progress.rest_ticks, 0);
        }
        plan(ctx, goal, stalled);
    } else if (guard->path.next < guard->path.count && every_n_ticks(ctx, CUT_EVERY)) {
        cut_corner(ctx);
    }
}

static bool stands_on(const sc_guard_tick_ctx *ctx, const sc_character_capsule *body,
                      sc_vec3 goal) {
    const sc_mover *own = &ctx->guard->mover;
    const float width = own->radius + body->radius;
    return walking_gap(body->foot, goal) < width - ctx->params->reach &&
           walking_gap(body->foot, own->foot) < width + BESIDE;
}

/* Whether it is beside someone who leaves it no room to reach the goal. */
static bool is_taken(const sc_guard_tick_ctx *ctx, sc_vec3 goal, int32_t *by) {
    const sc_guard_context *context = ctx->context;
    for (uint32_t i = 0; i < context->target_count; i++) {
        if (!context->targets[i].absent && stands_on(ctx, &context->targets[i].body, goal)) {
            *by = SC_HERO - (int32_t)i;
            return true;
        }
    }
    for (uint32_t i = 0; i < context->guard_count; i++) {
        if (i != context->index && context->neighbours[i].present &&
            !context->neighbours[i].walking && !context->neighbours[i].right_of_way.waits &&
            stands_on(ctx, &context->guards[i], goal)) {
            *by = (int32_t)i;
            return true;
        }
    }
    return false;
}

static bool is_stuck(const sc_guard_tick_ctx *ctx) {
    sc_guard *guard = ctx->guard;
    sc_progress *progress = &guard->progress;
    const bool out_of_patience =
        guard->stalls == MAX_STALLS || progress->idle_ticks >= to_ticks(ctx->params->patience);
    if (progress->stuck ? --progress->rest_ticks < -TRY_TICKS : out_of_patience) {
        progress->stuck = true;
        progress->rest_ticks = REST_TICKS;
    }
    return progress->stuck;
}

static bool find_obstacle(sc_guard_tick_ctx *ctx, sc_vec3 goal, bool at_dead_end) {
    sc_guard *guard = ctx->guard;
    const float left = vec_distance(guard->mover.foot, goal);
    int32_t occupant = SC_HERO;
    if (is_taken(ctx, goal, &occupant)) {
        ctx->obstacle = (sc_reason){SC_GUARD_GOAL_TAKEN, .value = left,
                                    .more = {0, (float)occupant}, .at = goal};
    } else if (at_dead_end) {
        ctx->obstacle = (sc_reason){SC_GUARD_DEAD_END, .value = left, .at = goal};
    } else if (is_stuck(ctx)) {
        ctx->obstacle =
            (sc_reason){SC_GUARD_NO_PROGRESS, .value = to_seconds(guard->progress.idle_ticks),
                        .more = {0, left}, .at = goal};
        return true;
    } else {
        return false;
    }
    guard->progress = (sc_progress){.on_path = guard->progress.on_path};
    return true;
}

sc_move_status sc_walk_to(sc_guard_tick_ctx *ctx, sc_vec3 goal, float speed) {
    const sc_guard *guard = ctx->guard;
    sc_path_follower *path = &ctx->guard->path;
    keep_up_to_date(ctx, goal);
    while (path->next < path->count &&
           vec_xz_distance(guard->mover.foot, path->points[path->next]) < sc_corner_reach(guard)) {
        path->next++;
    }
    const bool has_point = path->next < path->count;
    const bool goes_on = has_point || path->kind < SC_FOLLOW_PARTIAL;
    const bool blocked =
        speed > 0 && find_obstacle(ctx, goal, path->kind == SC_FOLLOW_DEAD_END && !goes_on);
    const bool rests = blocked && !(guard->progress.stuck && guard->progress.rest_ticks <= 0);
    ctx->intent.toward = has_point ? path->points[path->next] : goal;
    ctx->intent.speed = goes_on && !rests ? speed : 0;
    ctx->intent.walk_tested = has_point || (path->kind != SC_FOLLOW_UNPLANNED &&
                                            vec_distance(goal, path->goal) < SC_AT_POINT);
    ctx->intent.travelling = true;
    ctx->intent.blocked = blocked;
    return blocked ? SC_BLOCKED : SC_MOVING;
}

void sc_explain_obstacle(const sc_guard_tick_ctx *ctx, sc_response response) {
    sc_reason reason = ctx->obstacle;
    const bool falls = !ctx->guard->mover.grounded && ctx->guard->mover.velocity.y < 0;
    reason.more[0] = (float)(response == SC_RESPONSE_WAIT && falls ? SC_RESPONSE_FALL : response);
    log_reason(ctx, reason);
}

/* Only progress toward what it aims at counts, so going round and round someone is none. */
void sc_note_progress(const sc_guard_tick_ctx *ctx, sc_vec3 from) {
    sc_guard *guard = ctx->guard;
    sc_progress *progress = &guard->progress;
    const sc_intent *intent = &ctx->intent;
    const float needed = minf(PATH_PROGRESS, intent->speed * SLOW_PROGRESS);
    const float left = vec_xz_distance(guard->mover.foot, intent->toward);
    progress->idle_ticks += intent->speed > 0 || progress->stuck;
    if (intent->speed > 0) {
        progress->gain =
            maxf(progress->gain + vec_xz_distance(from, intent->toward) - left, -PATH_PROGRESS);
    }
    if (intent->speed > 0 && (progress->gain >= needed || left < SC_AT_POINT)) {
        guard->stalls = progress->stuck ? 0 : guard->stalls;
        *progress = (sc_progress){.on_path = progress->on_path};
    }
}
