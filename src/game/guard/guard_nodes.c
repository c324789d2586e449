/* The built-in conditions and actions of a guard's behaviour tree. */
#include "game/guard/guard_nodes.h"

#include "base/timestep.h"
#include "base/trig.h"
#include "game/guard/guard_internal.h"

/* ---- Conditions ------------------------------------------------------------------------------ */

/* What a tree can ask, each with the numbers that settled the answer. */

/* Time seen is a sum of sixtieths, which rounding must not carry over a threshold a tick early. */
static const float TIME_SLACK = 1e-4f;

static sc_node_report unseen(void) {
    return bt_result(false, SC_BT_REASON_UNSEEN, 0, 0);
}

static sc_node_report can_attack(const sc_guard_tick_ctx *ctx) {
    const sc_guard *guard = ctx->guard;
    const sc_guard_params *params = ctx->params;
    if (guard->swing_ticks > 0 && guard->swing_ticks < to_ticks(params->swing_time)) {
        return bt_result(true, SC_BT_REASON_MID_SWING, to_seconds(guard->swing_ticks),
                         params->swing_time);
    }
    if (!guard->perception.sees) {
        return unseen();
    }
    /* Where it can get no nearer, it swings from as far as its club would reach. */
    const bool at_full_stretch =
        guard->progress.blocked && sc_line_to_target(ctx).solid == SC_NO_SOLID;
    const float range = maxf(params->attack_range, at_full_stretch ? params->hit_range : 0);
    return bt_result(guard->perception.distance <= range, SC_BT_REASON_DISTANCE,
                     guard->perception.distance, range);
}

static sc_node_report sees(const sc_guard_tick_ctx *ctx) {
    const sc_perception *perception = &ctx->guard->perception;
    return perception->sees ? bt_result(true, SC_BT_REASON_SEEN_TIME, perception->seen_time, 0)
                            : unseen();
}

static sc_node_report spotted(const sc_guard_tick_ctx *ctx) {
    const sc_perception *perception = &ctx->guard->perception;
    const sc_guard_params *params = ctx->params;
    if (!perception->sees) {
        return unseen();
    }
    if (is_hunting(ctx->guard->mode)) {
        return bt_result(true, SC_BT_REASON_STILL_SEEN, perception->distance,
                         sc_sight_range(params, ctx->target->lit, ctx->target->in_shadow));
    }
    return bt_result(perception->seen_time > params->spot_time + TIME_SLACK, SC_BT_REASON_SEEN_TIME,
                     perception->seen_time, params->spot_time);
}

/* It holds from one footstep to the next, so that a steady run is a steady answer. */
static sc_node_report hears(const sc_guard_tick_ctx *ctx) {
    return bt_result(ctx->guard->perception.echo_ticks > 0, SC_BT_REASON_NONE, 0, 0);
}

static sc_node_report remembers(const sc_guard_tick_ctx *ctx) {
    const sc_guard *guard = ctx->guard;
    if (!guard->perception.remembers) {
        return bt_result(false, SC_BT_REASON_NO_MEMORY, 0, 0);
    }
    if (guard->look_ticks > 0 && guard->perception.place_age > 0) {
        return bt_result(true, SC_BT_REASON_LOOKING, to_seconds(guard->look_ticks),
                         ctx->params->look_time);
    }
    return bt_result(true, SC_BT_REASON_MEMORY, to_seconds(guard->perception.place_age),
                     to_seconds(sc_memory_span(ctx)));
}

static sc_node_report off_route(const sc_guard_tick_ctx *ctx) {
    const sc_guard *guard = ctx->guard;
    if (guard->crumb_count > 0) {
        return bt_result(true, SC_BT_REASON_CRUMBS, (float)guard->crumb_count, 0);
    }
    const float gap = guard->detouring ? 0 : route_gap(ctx);
    return bt_result(gap > ctx->params->off_route, SC_BT_REASON_OFF_ROUTE, gap,
                     ctx->params->off_route);
}

const sc_builtin SC_CONDITIONS[] = {
    {"can_attack", .ask = can_attack},
    {"spotted", .ask = spotted},
    {"remembers", .ask = remembers},
    {"off_route", .ask = off_route},
    {"sees", .ask = sees},
    {"hears", .ask = hears},
    {0},
};

/* ---- Where to flee --------------------------------------------------------------------------- */

enum {
    FLEE_EVERY = 20 /* ticks between choices */
};

/* Metres. */
static const float FLEE_DISTANCE = 4;
static const float MIN_GAIN = 0.5f; /* for which it turns aside, or runs at all */

/* Somewhere farther from a threat, in a straight line; where it stands, if it is cornered. It keeps
 * its choice for a while, unless it is to choose afresh. */
static sc_vec3 sc_choose_flee_point(const sc_guard_tick_ctx *ctx, sc_vec3 threat, bool afresh) {
    static const float TURNS[] = {0, 45, -45, 90, -90};
    sc_guard *guard = ctx->guard;
    if (afresh || every_n_ticks(ctx, FLEE_EVERY)) {
        const sc_mover_context context = walk_test_context(ctx);
        const sc_vec3 foot = guard->mover.foot;
        const float away = sc_direction_yaw(vec_sub(foot, threat));
        sc_vec3 best = foot;
        for (size_t i = 0; i < COUNT_OF(TURNS); i++) {
            const sc_vec3 aim = vec_mul_add(foot, sc_yaw_direction(away + TURNS[i]), FLEE_DISTANCE);
            const sc_vec3 end =
                sc_walk_test_clearance(foot, aim, SC_KEEP_LINE, INFINITY, &context).end;
            if (vec_distance(end, threat) > vec_distance(best, threat) + MIN_GAIN) {
                best = end;
            }
        }
        sc_set_goal(guard, best, true);
    }
    return guard->path.goal;
}

/* ---- Actions --------------------------------------------------------------------------------- */

/* What a tree can do. An action only states an intent; the body carries it out afterwards. */

static const sc_node_report NO_MEMORY = {SC_FAILED, SC_BT_REASON_NO_MEMORY, 0, 0};

static const float FACING = 3; /* degrees off a yaw that count as having turned to it */

static sc_node_report progress(bool done, sc_bt_reason reason, float value, float limit) {
    return (sc_node_report){done ? SC_SUCCEEDED : SC_RUNNING, reason, value, limit};
}

static float gap_to(const sc_guard_tick_ctx *ctx, sc_vec3 goal) {
    return walking_gap(ctx->guard->mover.foot, goal);
}

/* The speed is filled in once it has moved. */
static sc_node_report heading_for(const sc_guard_tick_ctx *ctx, sc_vec3 goal) {
    return progress(false, SC_BT_REASON_GOAL, gap_to(ctx, goal), 0);
}

static void face_yaw(sc_guard_tick_ctx *ctx, float yaw) {
    ctx->intent.faces = true;
    ctx->intent.yaw = yaw;
}

static void face(sc_guard_tick_ctx *ctx, sc_vec3 place) {
    const sc_vec3 offset = vec_sub(place, ctx->guard->mover.foot);
    if (vec_xz_length(offset) > 0) {
        face_yaw(ctx, sc_direction_yaw(offset));
    }
}

/* It keeps its eyes on a hero that it sees, whichever way round its feet must go. */
static sc_move_status go_to_place(sc_guard_tick_ctx *ctx, float speed) {
    sc_guard *guard = ctx->guard;
    sc_perception *perception = &guard->perception;
    const sc_move_status status = sc_walk_to(ctx, perception->place, speed);
    if (status == SC_BLOCKED || perception->sees) {
        face(ctx, perception->place);
    }
    const bool is_closing = status == SC_MOVING && speed > 0 && guard->progress.on_path;
    if (is_closing && perception->place_age + 1 >= sc_memory_span(ctx) &&
        perception->place_age > 0) {
        perception->extra_ticks++;
    }
    return status;
}

static void strike(sc_guard_tick_ctx *ctx) {
    const sc_guard_params *params = ctx->params;
    const sc_target *target = ctx->target;
    sc_reason reason = {.code = SC_SWING_TOO_FAR,
                        .value = ctx->guard->perception.distance,
                        .limit = target->absent ? 0 : params->hit_range,
                        .at = target->body.foot};
    int32_t wall = SC_NO_SOLID;
    if (!target->absent && reason.value <= reason.limit) {
        const sc_line line = sc_line_to_target(ctx);
        wall = line.solid;
        reason.at = wall == SC_NO_SOLID ? reason.at : line.end;
        reason.code = wall == SC_NO_SOLID ? SC_SWING_HIT : SC_SWING_BLOCKED;
    }
    if (reason.code == SC_SWING_HIT) {
        ctx->hit = true;
        reason.more[0] = params->damage;
        log_event(ctx, SC_EVENT_HIT, params->damage);
    }
    sc_log_reason_about(ctx->context->log, wall, reason);
}

static sc_node_report attack(sc_guard_tick_ctx *ctx, bool fresh) {
    sc_guard *guard = ctx->guard;
    const int32_t length = maxi(to_ticks(ctx->params->swing_time), 1);
    ctx->intent = (sc_intent){.mode = SC_GUARD_ATTACK, .swinging = true};
    guard->swing_ticks = fresh ? 1 : guard->swing_ticks + 1;
    if (guard->perception.remembers) {
        face(ctx, guard->perception.place);
    }
    if (guard->swing_ticks == mini(to_ticks(ctx->params->hit_time) + 1, length)) {
        strike(ctx);
    }
    return progress(guard->swing_ticks >= length, SC_BT_REASON_MID_SWING,
                    to_seconds(guard->swing_ticks), to_seconds(length));
}

static sc_node_report chase(sc_guard_tick_ctx *ctx, bool fresh) {
    (void)fresh;
    if (!ctx->guard->perception.remembers) {
        return NO_MEMORY;
    }
    ctx->intent = (sc_intent){.mode = SC_GUARD_CHASE};
    if (go_to_place(ctx, ctx->params->chase_speed) == SC_BLOCKED) {
        sc_explain_obstacle(ctx, SC_RESPONSE_WAIT);
    }
    return heading_for(ctx, ctx->guard->perception.place);
}

/* To one side, to the other, and back to the middle. */
static sc_node_report look_round(sc_guard_tick_ctx *ctx, sc_guard_mode mode, bool fresh) {
    sc_guard *guard = ctx->guard;
    const int32_t length = maxi(to_ticks(ctx->params->look_time), 1);
    if (fresh) {
        guard->look_yaw = guard->mover.yaw;
    }
    guard->look_ticks = fresh ? 1 : guard->look_ticks + 1;
    const float phase = 360 * (float)guard->look_ticks / (float)length;
    ctx->intent = (sc_intent){.mode = mode, .looking = true};
    face_yaw(ctx, guard->look_yaw + ctx->params->look_angle * sc_sin_degrees(phase));
    return progress(guard->look_ticks >= length, SC_BT_REASON_LOOKING,
                    to_seconds(guard->look_ticks), to_seconds(length));
}

static bool walk_has_ended(const sc_guard_tick_ctx *ctx) {
    const sc_perception *perception = &ctx->guard->perception;
    const float gap = gap_to(ctx, perception->place);
    sc_reason reason = {.code = SC_GUARD_ARRIVED,
                        .value = gap,
                        .limit = ctx->params->arrive,
                        .at = perception->place};
    if (gap > ctx->params->arrive) {
        if (perception->place_age < sc_memory_span(ctx)) {
            return false;
        }
        reason.code = SC_GUARD_GAVE_UP;
        reason.value = to_seconds(perception->place_age);
        reason.limit = to_seconds(sc_memory_span(ctx));
        reason.more[0] = gap;
    }
    log_reason(ctx, reason);
    return true;
}

/* At a dead end it waits out its memory, as the way may yet open; at the hero it turns to see. */
static bool walks_on(sc_guard_tick_ctx *ctx) {
    ctx->intent = (sc_intent){.mode = SC_GUARD_SUSPECT};
    if (go_to_place(ctx, ctx->params->suspect_speed) == SC_MOVING) {
        return true;
    }
    const sc_reason *obstacle = &ctx->obstacle;
    const bool at_hero = obstacle->code == SC_GUARD_GOAL_TAKEN && obstacle->more[1] < 0;
    const bool waits =
        obstacle->code == SC_GUARD_DEAD_END || at_hero || ctx->guard->perception.sees;
    sc_explain_obstacle(ctx, waits ? SC_RESPONSE_WAIT : SC_RESPONSE_LOOK_ROUND);
    return waits;
}

static sc_node_report suspect(sc_guard_tick_ctx *ctx, bool fresh) {
    sc_guard *guard = ctx->guard;
    if (!guard->perception.remembers) {
        return NO_MEMORY;
    }
    const bool was_looking = !fresh && guard->look_ticks > 0 && guard->perception.place_age > 0;
    if (!was_looking && !walk_has_ended(ctx) && walks_on(ctx)) {
        return heading_for(ctx, guard->perception.place);
    }
    const sc_node_report report = look_round(ctx, SC_GUARD_SUSPECT, !was_looking);
    if (report.status == SC_SUCCEEDED) {
        sc_forget(&guard->perception);
        log_reason(ctx, (sc_reason){.code = SC_GUARD_FORGOT,
                                    .value = report.value,
                                    .at = guard->perception.place});
    }
    return report;
}

static sc_node_report retrace(sc_guard_tick_ctx *ctx, bool fresh) {
    sc_guard *guard = ctx->guard;
    const sc_guard_params *params = ctx->params;
    const sc_vec3 crumb = guard->crumbs[guard->crumb_count - 1];
    if (fresh) {
        sc_set_goal(guard, crumb, gap_to(ctx, crumb) < 2 * params->crumb_spacing);
    }
    const sc_move_status status = sc_walk_to(ctx, crumb, params->return_speed);
    if (status == SC_BLOCKED) {
        sc_explain_obstacle(ctx, SC_RESPONSE_GO_ON);
        guard->crumb_count--;
        sc_set_goal(guard, crumb, false);
    }
    return heading_for(ctx, crumb);
}

/* With only a post there is no next point, so it stays as near as it can get. */
static void skip_route_point(sc_guard_tick_ctx *ctx, sc_vec3 goal) {
    sc_guard *guard = ctx->guard;
    const sc_patrol *patrol = &ctx->patrol;
    const bool has_next = patrol->path.count > 1;
    sc_explain_obstacle(ctx, has_next ? SC_RESPONSE_GO_ON : SC_RESPONSE_WAIT);
    if (has_next) {
        guard->pause_ticks = 0;
        guard->patrol_next = sc_patrol_after(patrol, guard->patrol_next);
        sc_set_goal(guard, goal, false);
    }
}

static sc_node_report go_back(sc_guard_tick_ctx *ctx, bool fresh) {
    sc_guard *guard = ctx->guard;
    const sc_patrol *patrol = &ctx->patrol;
    ctx->intent = (sc_intent){.mode = SC_GUARD_RETURN, .homing = true};
    if (guard->crumb_count > 0 &&
        sc_is_taking_turns(guard)) { /* a crowd carries it off its trail */
        guard->crumb_count = 0;
        fresh = true;
    }
    while (guard->crumb_count > 0 &&
           gap_to(ctx, guard->crumbs[guard->crumb_count - 1]) <= ctx->params->reach) {
        guard->crumb_count--;
        fresh = true;
    }
    if (guard->crumb_count > 0) {
        return retrace(ctx, fresh);
    }
    const sc_vec3 goal = sc_patrol_nearest(patrol, guard->patrol_next, guard->mover.foot);
    if (gap_to(ctx, goal) <= minf(ctx->params->reach, ctx->params->off_route)) {
        return progress(true, SC_BT_REASON_GOAL, gap_to(ctx, goal), 0);
    }
    if (fresh) {
        sc_set_goal(guard, goal, false);
    }
    if (sc_walk_to(ctx, goal, ctx->params->return_speed) == SC_BLOCKED) {
        skip_route_point(ctx, goal);
    }
    return heading_for(ctx, goal);
}

/* The corners between two patrol points were worked out with every door open. */
static bool skip_shut_corners(const sc_guard_tick_ctx *ctx) {
    const sc_patrol *patrol = &ctx->patrol;
    uint32_t *next = &ctx->guard->patrol_next;
    if (sc_patrol_given(patrol, *next) != SC_CORNER ||
        !sc_finds_way_shut(ctx, patrol->points[*next])) {
        return false;
    }
    while (patrol->given[*next] == SC_CORNER) {
        ++*next;
    }
    return true;
}

/* Stands at the patrol point that it has reached, and returns false once it may go on. */
static bool pauses(sc_guard_tick_ctx *ctx, const sc_patrol_stop *stop, uint32_t point) {
    sc_guard *guard = ctx->guard;
    const bool is_turning =
        stop->faces && fabsf(sc_wrap_degrees(stop->yaw - guard->mover.yaw)) > FACING;
    if (guard->pause_ticks >= to_ticks(stop->wait) && !is_turning) {
        return false;
    }
    if (stop->faces) {
        face_yaw(ctx, stop->yaw);
    }
    guard->pause_ticks++;
    log_reason(ctx, (sc_reason){SC_GUARD_PAUSES, .value = to_seconds(guard->pause_ticks),
                                .limit = stop->wait, .more = {(float)point + 1},
                                .at = guard->mover.foot});
    return true;
}

static sc_node_report follow_patrol(sc_guard_tick_ctx *ctx, bool fresh) {
    sc_guard *guard = ctx->guard;
    const sc_patrol *patrol = &ctx->patrol;
    const uint32_t point = sc_patrol_given(patrol, guard->patrol_next);
    const float reach = point == SC_CORNER ? sc_corner_reach(guard) : ctx->params->reach;
    const bool arrived = gap_to(ctx, sc_patrol_point(patrol, guard->patrol_next)) <= reach;
    const bool on_route = arrived || route_gap(ctx) <= ctx->params->off_route;
    ctx->intent = (sc_intent){.mode = SC_GUARD_PATROL, .homing = true};
    if (on_route) {
        guard->crumb_count = 0;
    }
    const sc_patrol_stop *stop = sc_stop_at(ctx->baked->desc, point);
    if (arrived && stop != NULL && pauses(ctx, stop, point)) {
        return progress(false, SC_BT_REASON_TIMER, to_seconds(guard->pause_ticks), stop->wait);
    }
    if (arrived) {
        guard->right_of_way.seniority = point != SC_CORNER ? 0 : guard->right_of_way.seniority;
        guard->pause_ticks = 0;
        guard->patrol_next = sc_patrol_after(patrol, guard->patrol_next);
    }
    const bool is_shut = skip_shut_corners(ctx);
    const sc_vec3 goal = sc_patrol_point(patrol, guard->patrol_next);
    if (arrived && guard->patrol_next == patrol->count) {
        face_yaw(ctx, stop != NULL && stop->faces ? stop->yaw : guard->post_yaw);
        return heading_for(ctx, goal);
    }
    if (fresh || arrived || is_shut) {
        sc_set_goal(guard, goal, on_route && !is_shut);
    }
    const sc_move_status status = sc_walk_to(ctx, goal, ctx->params->patrol_speed);
    ctx->intent.detouring = guard->path.kind > SC_FOLLOW_STRAIGHT || guard->swerve != 0 ||
                            guard->queueing || (guard->detouring && !arrived) || is_shut;
    if (status == SC_BLOCKED) {
        skip_route_point(ctx, goal);
    }
    return heading_for(ctx, goal);
}

static sc_node_report stand(sc_guard_tick_ctx *ctx, bool fresh) {
    (void)fresh;
    ctx->intent = (sc_intent){.mode = SC_GUARD_PATROL};
    return progress(false, SC_BT_REASON_NONE, 0, 0);
}

static sc_node_report look(sc_guard_tick_ctx *ctx, bool fresh) {
    return look_round(ctx, SC_GUARD_PATROL, fresh);
}

static sc_node_report watch(sc_guard_tick_ctx *ctx, bool fresh) {
    const sc_perception *perception = &ctx->guard->perception;
    (void)fresh;
    if (!perception->remembers) {
        return NO_MEMORY;
    }
    ctx->intent = (sc_intent){.mode = SC_GUARD_SUSPECT};
    face(ctx, perception->place);
    return progress(false, SC_BT_REASON_NONE, 0, 0);
}

/* Cornered, it turns to face the hero. */
static sc_node_report flee(sc_guard_tick_ctx *ctx, bool fresh) {
    const sc_guard *guard = ctx->guard;
    if (!guard->perception.remembers) {
        return NO_MEMORY;
    }
    ctx->intent = (sc_intent){.mode = SC_GUARD_FLEE};
    const sc_vec3 refuge = sc_choose_flee_point(ctx, guard->perception.place, fresh);
    const bool cornered = gap_to(ctx, refuge) <= ctx->params->reach;
    if (!cornered && sc_walk_to(ctx, refuge, ctx->params->chase_speed) == SC_BLOCKED) {
        sc_explain_obstacle(ctx, SC_RESPONSE_WAIT);
    }
    if (cornered || ctx->intent.blocked) {
        face(ctx, guard->perception.place);
    }
    return heading_for(ctx, refuge);
}

/* It takes no time, so whatever follows it in a sequence acts in the same tick. */
static sc_node_report shout(sc_guard_tick_ctx *ctx, bool fresh) {
    (void)fresh;
    if (!ctx->guard->perception.remembers) {
        return bt_result(true, SC_BT_REASON_NO_MEMORY, 0, 0);
    }
    sc_shout(ctx);
    if (!ctx->acted) {
        ctx->intent = (sc_intent){.mode = sc_mode_while_standing(ctx->guard)};
    }
    return bt_result(true, SC_BT_REASON_NONE, 0, 0);
}

const sc_builtin SC_ACTIONS[] = {
    {"attack", .act = attack},
    {"chase", .act = chase},
    {"suspect", .act = suspect},
    {"return", .act = go_back},
    {"patrol", .act = follow_patrol},
    {"stand", .act = stand},
    {"look", .act = look},
    {"watch", .act = watch},
    {"flee", .act = flee},
    {"shout", .act = shout},
    {0},
};
