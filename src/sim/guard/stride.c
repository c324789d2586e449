/* Carries out an intent: turns, and walks as far as the crowd and the ground allow. */
#include "base/tick.h"
#include "base/trig.h"
#include "sim/guard/turn.h"

static const float LEAST_SPEED = 0.01f; /* metres a second: slower has no direction */

sc_mover_context sc_body_context(const sc_guard_context *context) {
    return (sc_mover_context){
        .params = &context->garrison->duties[context->index].squad->body,
        .space = context->space,
        .nearby = context->scratch->nearby[context->index],
    };
}

static sc_vec3 wished_velocity(const sc_turn *turn) {
    sc_guard *guard = turn->guard;
    const sc_intent *intent = &turn->intent;
    if (intent->speed <= 0) {
        guard->pace = 0;
        return vec3(0, 0, 0);
    }
    const sc_vec3 offset = vec_flat(vec_sub(intent->toward, guard->mover.foot));
    guard->pace = sc_ease(guard->pace, intent->speed, turn->duty->squad->body.ground_rate);
    return vec_scale(vec_unit(offset), minf(guard->pace, vec_length(offset) / SC_DT));
}

static void turn_body(const sc_turn *turn, sc_vec3 wish) {
    sc_mover *mover = &turn->guard->mover;
    const sc_intent *intent = &turn->intent;
    if (intent->faces || vec_flat_length(wish) > LEAST_SPEED) {
        const float yaw = intent->faces ? intent->yaw : sc_direction_yaw(wish);
        mover->yaw = sc_ease_degrees(mover->yaw, yaw, turn->params->turn_rate);
    }
}

/* A move that would cost it its footing is tried to either side, and then not made at all. */
static void move_with_care(sc_mover *mover, sc_drive drive, const sc_mover_context *context) {
    const sc_mover before = *mover;
    sc_mover_tick(mover, &drive, context);
    if (sc_has_footing(mover, context) || !sc_has_footing(&before, context)) {
        return;
    }
    const sc_vec3 others[] = {veer(drive.wish, 1), veer(drive.wish, -1), vec3(0, 0, 0)};
    drive.carry = vec3(0, 0, 0);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        *mover = before;
        drive.wish = others[i];
        sc_mover_tick(mover, &drive, context);
        if (sc_has_footing(mover, context)) {
            return;
        }
    }
}

void sc_stride(sc_turn *turn) {
    sc_guard *guard = turn->guard;
    const sc_mover_context context = sc_body_context(turn->context);
    const sc_crowd crowd = sc_mind_crowd(turn, wished_velocity(turn));
    sc_drive drive = {
        .wish = crowd.wish,
        .keep_yaw = true,
        .bodies = crowd.bodies,
        .body_count = crowd.count,
    };
    if (guard->push_ticks > 0) {
        guard->push_ticks--;
        drive.carry = guard->push;
    }
    turn_body(turn, drive.wish);
    move_with_care(&guard->mover, drive, &context);
}
