/* Carries out an intent: turns, and walks as far as the crowd and the ground allow. */
#include "base/tick.h"
#include "base/trig.h"
#include "sim/guard/turn.h"

enum {
    MOST_BODIES = 12
};

static const float ELBOW_ROOM = 0.2f; /* metres beyond touching, within which a body counts */
static const float SHOVE_RATE = 10;   /* of an overlap, a second */
static const float HEAD_ON = 0.95f;   /* a cosine */

typedef struct crowd {
    sc_body bodies[MOST_BODIES];
    uint32_t count;
    sc_vec3 shove;
} crowd;

sc_mover_context sc_body_context(const sc_guard_context *context) {
    return (sc_mover_context){
        .params = &context->garrison->duties[context->index].squad->body,
        .space = context->space,
        .nearby = context->scratch->nearby[context->index],
    };
}

/* An alert guard gives way to the more alert, then to those nearer the hero. Nobody is in the way
 * of the first in that order, so a crowd cannot jam. Calm guards pass through each other. */
static bool gives_way(const sc_guard_context *context, uint32_t other) {
    const uint32_t self = context->index;
    const int32_t own_rank = mini((int32_t)context->modes[self], SC_GUARD_CHASE);
    const int32_t other_rank = mini((int32_t)context->modes[other], SC_GUARD_CHASE);
    if (own_rank != other_rank) {
        return own_rank < other_rank;
    }
    const sc_vec3 hero = context->quarry.body.foot;
    const float own_distance = vec_distance(context->guards[self].foot, hero);
    const float other_distance = vec_distance(context->guards[other].foot, hero);
    return other_distance < own_distance || (other_distance == own_distance && other < self);
}

static void meet_guards(const sc_turn *turn, crowd *crowd) {
    const sc_guard_context *context = turn->context;
    const sc_mover_params *own = &turn->duty->squad->body;
    for (uint32_t i = 0; i < context->guard_count && crowd->count < MOST_BODIES; i++) {
        const sc_body *other = &context->guards[i];
        const sc_vec3 offset = vec_sub(turn->guard->mover.foot, other->foot);
        const float overlap = own->radius + other->radius - vec_flat_length(offset);
        if (overlap < -ELBOW_ROOM || offset.y > other->height || -offset.y > own->height ||
            !gives_way(context, i)) {
            continue;
        }
        crowd->bodies[crowd->count++] = *other;
        if (overlap > 0) {
            /* Guards on the very same spot each leave it in a direction of their own. */
            const sc_vec3 away = vec_flat_length(offset) > 0
                                     ? vec_unit(vec_flat(offset))
                                     : sc_yaw_direction(137.5f * (float)context->index);
            crowd->shove = vec_along(crowd->shove, away, overlap * SHOVE_RATE);
        }
    }
}

static crowd find_crowd(const sc_turn *turn) {
    const sc_guard_context *context = turn->context;
    crowd crowd = {.count = 0};
    if (!context->quarry.absent) {
        crowd.bodies[crowd.count++] = context->quarry.body;
    }
    if (context->modes != NULL && context->modes[context->index] >= SC_GUARD_SUSPECT) {
        meet_guards(turn, &crowd);
    }
    return crowd;
}

/* The mover slides round a body met at an angle, but would lean for ever on one met head-on. */
static sc_vec3 sidestep(const sc_turn *turn, const crowd *crowd, sc_vec3 heading) {
    const sc_vec3 foot = turn->guard->mover.foot;
    for (uint32_t i = 0; i < crowd->count; i++) {
        const sc_body *body = &crowd->bodies[i];
        const sc_vec3 offset = vec_sub(body->foot, foot);
        const float touching = turn->duty->squad->body.radius + body->radius + SC_KEEP_LINE;
        if (vec_length(offset) < touching && vec_dot(vec_unit(offset), heading) > HEAD_ON &&
            vec_flat_distance(body->foot, turn->intent.toward) > touching) {
            return veer(heading, vec_cross(heading, offset).y > 0 ? -1 : 1);
        }
    }
    return heading;
}

static sc_vec3 wished_velocity(const sc_turn *turn, const crowd *crowd) {
    sc_guard *guard = turn->guard;
    const sc_intent *intent = &turn->intent;
    if (intent->speed <= 0) {
        guard->pace = 0;
        return vec3(0, 0, 0);
    }
    const sc_vec3 offset = vec_flat(vec_sub(intent->toward, guard->mover.foot));
    guard->pace = sc_ease(guard->pace, intent->speed, turn->duty->squad->body.ground_rate);
    return vec_scale(sidestep(turn, crowd, vec_unit(offset)),
                     minf(guard->pace, vec_length(offset) / SC_DT));
}

static void turn_body(const sc_turn *turn) {
    sc_mover *mover = &turn->guard->mover;
    const sc_intent *intent = &turn->intent;
    const sc_vec3 offset = vec_sub(intent->toward, mover->foot);
    if (intent->faces || (intent->speed > 0 && vec_flat_length(offset) > 0)) {
        const float yaw = intent->faces ? intent->yaw : sc_direction_yaw(offset);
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
    const crowd crowd = find_crowd(turn);
    sc_drive drive = {
        .wish = wished_velocity(turn, &crowd),
        .carry = crowd.shove,
        .keep_yaw = true,
        .bodies = crowd.bodies,
        .body_count = crowd.count,
    };
    if (guard->push_ticks > 0) {
        guard->push_ticks--;
        drive.carry = vec_add(drive.carry, guard->push);
    }
    turn_body(turn);
    move_with_care(&guard->mover, drive, &context);
}
