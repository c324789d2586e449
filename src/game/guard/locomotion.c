/* Carries out an intent: turns, and walks as far as the crowd and the ground allow. */
#include "base/timestep.h"
#include "base/trig.h"
#include "game/guard/guard_internal.h"

static const float MIN_SPEED = 0.01f; /* metres a second: slower has no direction */
static const float UNHINDERED = 0.9f; /* of the move that it wished for */
static const float STRETCH = 0.08f;   /* metres */

sc_mover_context sc_body_context(const sc_guard_context *context) {
    return (sc_mover_context){
        .params = &context->garrison->duties[context->index].squad->body,
        .space = context->space,
        .nearby = context->scratch->nearby[context->index],
    };
}

static sc_vec3 wished_velocity(const sc_guard_tick_ctx *turn) {
    sc_guard *guard = turn->guard;
    const sc_intent *intent = &turn->intent;
    if (intent->speed <= 0) {
        guard->pace = 0;
        return vec3(0, 0, 0);
    }
    const sc_vec3 offset = vec_xz(vec_sub(intent->toward, guard->mover.foot));
    guard->pace = sc_ease(guard->pace, intent->speed, turn->duty->squad->body.ground_rate);
    return vec_scale(vec_normalize(offset), minf(guard->pace, vec_length(offset) / SC_DT));
}

static void turn_body(const sc_guard_tick_ctx *turn, sc_vec3 wish) {
    sc_mover *mover = &turn->guard->mover;
    const sc_intent *intent = &turn->intent;
    if (intent->faces || vec_xz_length(wish) > MIN_SPEED) {
        const float yaw = intent->faces ? intent->yaw : sc_direction_yaw(wish);
        mover->yaw = sc_ease_degrees(mover->yaw, yaw, turn->params->turn_rate);
    }
}

typedef enum support {
    NO_SUPPORT,
    OVERHANGING,
    FIRM
} support_t;

static support_t support_of(const sc_mover *mover, const sc_mover_context *context) {
    if (sc_has_footing(mover, context)) {
        return FIRM;
    }
    return mover->grounded && !mover->touched_deadly ? OVERHANGING : NO_SUPPORT;
}

/* A move that would weaken its hold is tried to either side, and then not made at all: not even
 * a shove from another body sends it over an edge. */
void sc_move_with_care(sc_mover *mover, sc_mover_input drive, const sc_mover_context *context) {
    const sc_mover before = *mover;
    const sc_vec3 wishes[] = {drive.wish, veer(drive.wish, 1), veer(drive.wish, -1)};
    for (size_t i = 0; i < COUNT_OF(wishes); i++) {
        *mover = before;
        drive.wish = wishes[i];
        sc_mover_tick(mover, &drive, context);
        const support_t now = support_of(mover, context);
        if (now == FIRM || now >= support_of(&before, context)) {
            return;
        }
        drive.carry = vec3(0, 0, 0);
    }
    *mover = before;
    sc_mover_tick(mover, &(sc_mover_input){.keep_yaw = true}, context);
}

static float fraction_covered(sc_vec3 from, sc_vec3 to, sc_vec3 wish) {
    return vec_dot(vec_sub(to, from), wish) / (vec_dot(wish, wish) * SC_DT);
}

/* A trial takes longer strides than the guard, on a line a little to one side, so a ledge at the
 * very limit may pass the one and stop the other. The guard then stretches to match. */
static void stretch(sc_mover *mover, const sc_mover *before, const sc_mover_input *drive,
                    sc_mover_context context) {
    sc_mover_params body = *context.params;
    body.step_height += STRETCH;
    context.params = &body;
    sc_mover stretched = *before;
    sc_mover_tick(&stretched, drive, &context);
    if (support_of(&stretched, &context) != NO_SUPPORT &&
        fraction_covered(before->foot, stretched.foot, drive->wish) >
            fraction_covered(before->foot, mover->foot, drive->wish)) {
        *mover = stretched;
    }
}

void sc_guard_move(sc_guard_tick_ctx *turn) {
    sc_guard *guard = turn->guard;
    const sc_mover_context context = sc_body_context(turn->context);
    const sc_avoidance crowd = sc_avoid_neighbours(turn, wished_velocity(turn));
    sc_mover_input drive = {
        .wish = crowd.wish,
        .keep_yaw = true,
        .bodies = crowd.bodies,
        .body_count = crowd.count,
    };
    const bool pushed = guard->push_ticks > 0;
    if (pushed) {
        guard->push_ticks--;
        drive.carry = guard->push;
    }
    turn_body(turn, drive.wish);
    const sc_mover before = guard->mover;
    sc_move_with_care(&guard->mover, drive, &context);
    if (turn->intent.tried && !pushed && !guard->queueing &&
        vec_xz_length(drive.wish) > MIN_SPEED &&
        fraction_covered(before.foot, guard->mover.foot, drive.wish) < UNHINDERED) {
        stretch(&guard->mover, &before, &drive, context);
    }
}
