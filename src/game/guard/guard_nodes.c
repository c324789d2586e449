/* What a tree can do. An action only states an intent; the body carries it out afterwards. */
#include "game/guard/guard_nodes.h"
#include "base/timestep.h"
#include "base/trig.h"

static const sc_node_report NO_MEMORY = {SC_FAILED, SC_BT_REASON_NO_MEMORY, 0, 0};

static sc_node_report progress(bool done, sc_bt_reason test, float value, float limit) {
    return (sc_node_report){done ? SC_SUCCEEDED : SC_RUNNING, test, value, limit};
}

static float gap_to(const sc_guard_tick_ctx *turn, sc_vec3 goal) {
    return walking_gap(turn->guard->mover.foot, goal);
}

/* The speed is filled in once it has moved. */
static sc_node_report heading_for(const sc_guard_tick_ctx *turn, sc_vec3 goal) {
    return progress(false, SC_BT_REASON_GOAL, gap_to(turn, goal), 0);
}

static void face_yaw(sc_guard_tick_ctx *turn, float yaw) {
    turn->intent.faces = true;
    turn->intent.yaw = yaw;
}

static void face(sc_guard_tick_ctx *turn, sc_vec3 place) {
    const sc_vec3 offset = vec_sub(place, turn->guard->mover.foot);
    if (vec_xz_length(offset) > 0) {
        face_yaw(turn, sc_direction_yaw(offset));
    }
}

/* It keeps its eyes on a hero that it sees, whichever way round its feet must go. */
static sc_move_status go_to_place(sc_guard_tick_ctx *turn, float speed) {
    sc_guard *guard = turn->guard;
    sc_perception *senses = &guard->senses;
    const sc_move_status going = sc_walk_to(turn, senses->place, speed);
    if (going == SC_BLOCKED || senses->sees) {
        face(turn, senses->place);
    }
    const bool is_closing = going == SC_MOVING && speed > 0 && guard->progress.on_path;
    if (is_closing && senses->place_age + 1 >= sc_memory_span(turn) && senses->place_age > 0) {
        senses->extra_ticks++;
    }
    return going;
}

static void strike(sc_guard_tick_ctx *turn) {
    const sc_guard_params *params = turn->params;
    const sc_target *quarry = &turn->context->quarry;
    sc_reason reason = {.code = SC_SWING_TOO_FAR,
                        .value = turn->guard->senses.distance,
                        .limit = quarry->absent ? 0 : params->hit_range,
                        .at = quarry->body.foot};
    int32_t wall = SC_NO_SOLID;
    if (!quarry->absent && reason.value <= reason.limit) {
        wall = sc_solid_in_the_way(turn);
        reason.code = wall == SC_NO_SOLID ? SC_SWING_HIT : SC_SWING_BLOCKED;
    }
    if (reason.code == SC_SWING_HIT) {
        turn->hit = true;
        reason.more[0] = params->damage;
        log_event(turn, SC_EVENT_HIT, params->damage);
    }
    sc_log_reason_about(turn->context->log, wall, reason);
}

static sc_node_report attack(sc_guard_tick_ctx *turn, bool fresh) {
    sc_guard *guard = turn->guard;
    const int32_t length = maxi(to_ticks(turn->params->swing_time), 1);
    turn->intent = (sc_intent){.mode = SC_GUARD_ATTACK, .swinging = true};
    guard->swing_ticks = fresh ? 1 : guard->swing_ticks + 1;
    if (guard->senses.remembers) {
        face(turn, guard->senses.place);
    }
    if (guard->swing_ticks == mini(to_ticks(turn->params->hit_time) + 1, length)) {
        strike(turn);
    }
    return progress(guard->swing_ticks >= length, SC_BT_REASON_MID_SWING,
                    to_seconds(guard->swing_ticks), to_seconds(length));
}

static sc_node_report chase(sc_guard_tick_ctx *turn, bool fresh) {
    (void)fresh;
    if (!turn->guard->senses.remembers) {
        return NO_MEMORY;
    }
    turn->intent = (sc_intent){.mode = SC_GUARD_CHASE};
    if (go_to_place(turn, turn->params->chase_speed) == SC_BLOCKED) {
        sc_explain_obstacle(turn, SC_RESPONSE_WAIT);
    }
    return heading_for(turn, turn->guard->senses.place);
}

/* To one side, to the other, and back to the middle. */
static sc_node_report look_round(sc_guard_tick_ctx *turn, sc_guard_mode mode, bool fresh) {
    sc_guard *guard = turn->guard;
    const int32_t length = maxi(to_ticks(turn->params->look_time), 1);
    if (fresh) {
        guard->look_yaw = guard->mover.yaw;
    }
    guard->look_ticks = fresh ? 1 : guard->look_ticks + 1;
    const float phase = 360 * (float)guard->look_ticks / (float)length;
    turn->intent = (sc_intent){.mode = mode, .looking = true};
    face_yaw(turn, guard->look_yaw + turn->params->look_angle * sc_sin_degrees(phase));
    return progress(guard->look_ticks >= length, SC_BT_REASON_LOOKING,
                    to_seconds(guard->look_ticks), to_seconds(length));
}

static bool walk_has_ended(const sc_guard_tick_ctx *turn) {
    const sc_perception *senses = &turn->guard->senses;
    const float gap = gap_to(turn, senses->place);
    sc_reason reason = {
        .code = SC_GUARD_ARRIVED, .value = gap, .limit = turn->params->arrive, .at = senses->place};
    if (gap > turn->params->arrive) {
        if (senses->place_age < sc_memory_span(turn)) {
            return false;
        }
        reason.code = SC_GUARD_GAVE_UP;
        reason.value = to_seconds(senses->place_age);
        reason.limit = to_seconds(sc_memory_span(turn));
        reason.more[0] = gap;
    }
    log_reason(turn, reason);
    return true;
}

/* At a dead end it waits out its memory, as the way may yet open; at the hero it turns to see. */
static bool walks_on(sc_guard_tick_ctx *turn) {
    turn->intent = (sc_intent){.mode = SC_GUARD_SUSPECT};
    if (go_to_place(turn, turn->params->suspect_speed) == SC_MOVING) {
        return true;
    }
    const sc_reason *obstacle = &turn->obstacle;
    const bool at_hero = obstacle->code == SC_GUARD_GOAL_TAKEN && obstacle->more[1] == SC_HERO;
    const bool waits = obstacle->code == SC_GUARD_DEAD_END || at_hero || turn->guard->senses.sees;
    sc_explain_obstacle(turn, waits ? SC_RESPONSE_WAIT : SC_RESPONSE_LOOK_ROUND);
    return waits;
}

static sc_node_report suspect(sc_guard_tick_ctx *turn, bool fresh) {
    sc_guard *guard = turn->guard;
    if (!guard->senses.remembers) {
        return NO_MEMORY;
    }
    const bool was_looking = !fresh && guard->look_ticks > 0 && guard->senses.place_age > 0;
    if (!was_looking && !walk_has_ended(turn) && walks_on(turn)) {
        return heading_for(turn, guard->senses.place);
    }
    const sc_node_report report = look_round(turn, SC_GUARD_SUSPECT, !was_looking);
    if (report.status == SC_SUCCEEDED) {
        sc_forget(&guard->senses);
        log_reason(
            turn,
            (sc_reason){.code = SC_GUARD_FORGOT, .value = report.value, .at = guard->senses.place});
    }
    return report;
}

static sc_node_report retrace(sc_guard_tick_ctx *turn, bool fresh) {
    sc_guard *guard = turn->guard;
    const sc_guard_params *params = turn->params;
    const sc_vec3 crumb = guard->crumbs[guard->crumb_count - 1];
    if (fresh) {
        sc_set_goal(guard, crumb, gap_to(turn, crumb) < 2 * params->crumb_spacing);
    }
    const sc_move_status going = sc_walk_to(turn, crumb, params->return_speed);
    if (going == SC_BLOCKED) {
        sc_explain_obstacle(turn, SC_RESPONSE_GO_ON);
        guard->crumb_count--;
        sc_set_goal(guard, crumb, false);
    }
    return heading_for(turn, crumb);
}

/* With only a post there is no next point, so it stays as near as it can get. */
static void skip_route_point(sc_guard_tick_ctx *turn, sc_vec3 goal) {
    sc_guard *guard = turn->guard;
    const sc_patrol *beat = &turn->duty->beat;
    const bool has_next = beat->route.count > 1;
    sc_explain_obstacle(turn, has_next ? SC_RESPONSE_GO_ON : SC_RESPONSE_WAIT);
    if (has_next) {
        guard->route_next = sc_patrol_after(beat, guard->route_next);
        sc_set_goal(guard, goal, false);
    }
}

static sc_node_report go_back(sc_guard_tick_ctx *turn, bool fresh) {
    sc_guard *guard = turn->guard;
    const sc_patrol *beat = &turn->duty->beat;
    turn->intent = (sc_intent){.mode = SC_GUARD_RETURN, .homing = true};
    while (guard->crumb_count > 0 &&
           gap_to(turn, guard->crumbs[guard->crumb_count - 1]) <= turn->params->reach) {
        guard->crumb_count--;
        fresh = true;
    }
    if (guard->crumb_count > 0) {
        return retrace(turn, fresh);
    }
    const sc_vec3 goal = sc_patrol_nearest(beat, guard->route_next, guard->mover.foot);
    if (gap_to(turn, goal) <= minf(turn->params->reach, turn->params->off_route)) {
        return progress(true, SC_BT_REASON_GOAL, gap_to(turn, goal), 0);
    }
    if (fresh) {
        sc_set_goal(guard, goal, false);
    }
    if (sc_walk_to(turn, goal, turn->params->return_speed) == SC_BLOCKED) {
        skip_route_point(turn, goal);
    }
    return heading_for(turn, goal);
}

static sc_node_report follow_patrol(sc_guard_tick_ctx *turn, bool fresh) {
    sc_guard *guard = turn->guard;
    const sc_patrol *beat = &turn->duty->beat;
    const bool arrived = gap_to(turn, sc_patrol_point(beat, guard->route_next)) <=
                         sc_patrol_reach(beat, guard->route_next, turn->params->reach);
    const bool on_route = arrived || route_gap(turn) <= turn->params->off_route;
    turn->intent = (sc_intent){.mode = SC_GUARD_PATROL, .homing = true};
    if (on_route) {
        guard->crumb_count = 0;
    }
    if (arrived) {
        guard->route_next = sc_patrol_after(beat, guard->route_next);
    }
    const sc_vec3 goal = sc_patrol_point(beat, guard->route_next);
    if (arrived && guard->route_next == beat->count) {
        face_yaw(turn, turn->duty->plan->yaw);
        return heading_for(turn, goal);
    }
    if (fresh || arrived) {
        sc_set_goal(guard, goal, on_route);
    }
    const sc_move_status going = sc_walk_to(turn, goal, turn->params->patrol_speed);
    turn->intent.detouring = guard->way.kind > SC_FOLLOW_STRAIGHT || guard->swerve != 0 ||
                             guard->queueing || (guard->detouring && !arrived);
    if (going == SC_BLOCKED) {
        skip_route_point(turn, goal);
    }
    return heading_for(turn, goal);
}

static sc_node_report stand(sc_guard_tick_ctx *turn, bool fresh) {
    (void)fresh;
    turn->intent = (sc_intent){.mode = SC_GUARD_PATROL};
    return progress(false, SC_BT_REASON_NONE, 0, 0);
}

static sc_node_report look(sc_guard_tick_ctx *turn, bool fresh) {
    return look_round(turn, SC_GUARD_PATROL, fresh);
}

static sc_node_report watch(sc_guard_tick_ctx *turn, bool fresh) {
    const sc_perception *senses = &turn->guard->senses;
    (void)fresh;
    if (!senses->remembers) {
        return NO_MEMORY;
    }
    turn->intent = (sc_intent){.mode = SC_GUARD_SUSPECT};
    face(turn, senses->place);
    return progress(false, SC_BT_REASON_NONE, 0, 0);
}

/* Cornered, it turns to face the hero. */
static sc_node_report flee(sc_guard_tick_ctx *turn, bool fresh) {
    const sc_guard *guard = turn->guard;
    if (!guard->senses.remembers) {
        return NO_MEMORY;
    }
    turn->intent = (sc_intent){.mode = SC_GUARD_FLEE};
    const sc_vec3 refuge = sc_choose_flee_point(turn, guard->senses.place, fresh);
    const bool cornered = gap_to(turn, refuge) <= turn->params->reach;
    if (!cornered && sc_walk_to(turn, refuge, turn->params->chase_speed) == SC_BLOCKED) {
        sc_explain_obstacle(turn, SC_RESPONSE_WAIT);
    }
    if (cornered || turn->intent.blocked) {
        face(turn, guard->senses.place);
    }
    return heading_for(turn, refuge);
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
    {0},
};
