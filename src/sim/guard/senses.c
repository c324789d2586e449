/* Sight, hearing and the one place that a guard remembers. */
#include "base/tick.h"
#include "base/trig.h"
#include "collide/cast.h"
#include "sim/guard/turn.h"

float sc_sight_range(const sc_guard_params *params, bool hero_lit) {
    return hero_lit ? params->range * params->lit_range : params->range;
}

static sc_hit look_at_hero(const sc_turn *turn) {
    const float height = turn->params->eye_height;
    sc_hit hit;
    sc_cast_ray(turn->context->space, vec_raise(turn->guard->mover.foot, height),
                vec_raise(turn->context->quarry.body.foot, height), &hit);
    return hit;
}

int32_t sc_solid_in_the_way(const sc_turn *turn) {
    return look_at_hero(turn).solid;
}

static void remember_hero(const sc_turn *turn, bool by_sight) {
    sc_senses *senses = &turn->guard->senses;
    senses->place = sc_ground_under(turn->context->space, turn->context->quarry.body.foot);
    senses->place_age = 0;
    senses->remembers = true;
    senses->by_sight = by_sight;
}

void sc_forget(sc_senses *senses) {
    senses->remembers = false;
    senses->place_age = 0;
}

int32_t sc_memory_span(const sc_turn *turn) {
    const sc_guard_params *params = turn->params;
    return to_ticks(turn->guard->senses.by_sight ? params->sight_memory : params->sound_memory);
}

/* Under a tree that never looks round, a place fades in the time that doing so would take. */
static void age_memory(const sc_turn *turn) {
    sc_senses *senses = &turn->guard->senses;
    senses->place_age += senses->remembers;
    if (turn->guard->look_ticks == 0 &&
        senses->place_age > sc_memory_span(turn) + to_ticks(turn->params->look_time)) {
        sc_forget(senses);
    }
}

void sc_take_bearing(sc_guard *guard, sc_vec3 hero) {
    const sc_vec3 offset = vec_sub(hero, guard->mover.foot);
    const bool overhead = offset.x == 0 && offset.z == 0;
    guard->senses.distance = vec_length(offset);
    guard->senses.angle =
        overhead ? 0 : fabsf(sc_wrap_degrees(sc_direction_yaw(offset) - guard->mover.yaw));
}

static void look(const sc_turn *turn) {
    const sc_guard_params *params = turn->params;
    const sc_quarry *quarry = &turn->context->quarry;
    sc_senses *senses = &turn->guard->senses;
    const float range = quarry->absent ? 0 : sc_sight_range(params, quarry->lit);

    sc_reason_code code = SC_SIGHT_CLEAR;
    sc_hit hit = {.solid = SC_NO_SOLID};
    if (senses->distance >= range) {
        code = SC_SIGHT_TOO_FAR;
    } else if (senses->angle > params->half_angle) {
        code = SC_SIGHT_WIDE;
    } else {
        hit = look_at_hero(turn);
        if (hit.solid != SC_NO_SOLID) {
            code = params->occlusion ? SC_SIGHT_BLOCKED : SC_SIGHT_X_RAY;
        }
    }
    senses->sees = code == SC_SIGHT_CLEAR || code == SC_SIGHT_X_RAY;
    const float change = senses->sees ? SC_DT : -SC_DT * params->seen_drain;
    senses->seen_time = clampf(senses->seen_time + change, 0, params->seen_max);

    const sc_reason reason = {
        .code = code,
        .value = senses->distance,
        .limit = range,
        .more = {senses->angle, params->half_angle, senses->seen_time},
        .at = hit.solid == SC_NO_SOLID ? quarry->body.foot : hit.point,
    };
    sc_log_reason_about(turn->context->log, hit.solid, reason);
}

static void listen(const sc_turn *turn) {
    const sc_quarry *quarry = &turn->context->quarry;
    const sc_noise_params *noise = &turn->context->params->noise;
    sc_senses *senses = &turn->guard->senses;
    senses->heard = false;
    senses->echo_ticks = maxi(senses->echo_ticks - 1, 0);
    if (quarry->absent || quarry->noise <= 0) {
        return;
    }
    const bool in_earshot = senses->distance < quarry->noise * maxf(noise->muffle, 1);
    const int32_t wall = in_earshot && noise->muffle != 1 ? sc_solid_in_the_way(turn) : SC_NO_SOLID;
    const float radius = wall == SC_NO_SOLID ? quarry->noise : quarry->noise * noise->muffle;

    sc_reason reason = {.code = SC_NOISE_TOO_FAR,
                        .value = senses->distance,
                        .limit = radius,
                        .at = quarry->body.foot};
    if (senses->distance < radius) {
        reason.code = SC_NOISE_HEARD;
        senses->heard = true;
        senses->echo_ticks = maxi(to_ticks(noise->interval), 1);
        announce(turn, SC_EVENT_HEARD, senses->distance);
    } else if (senses->distance < quarry->noise) {
        reason.code = SC_NOISE_MUFFLED;
        reason.more[0] = quarry->noise;
    }
    sc_log_reason_about(turn->context->log, wall, reason);
}

void sc_sense(sc_turn *turn) {
    sc_guard *guard = turn->guard;
    sc_take_bearing(guard, turn->context->quarry.body.foot);
    age_memory(turn);
    look(turn);
    listen(turn);
    if (guard->senses.sees || guard->senses.heard || guard->reeling) {
        remember_hero(turn, guard->senses.sees);
    }
    guard->reeling = false;
}

sc_fan sc_guard_fan(const sc_guard *guard, const sc_params *params, bool hero_lit,
                    const sc_space *space) {
    const float range = sc_sight_range(&params->guard, hero_lit);
    const float half_angle = params->guard.half_angle;
    sc_fan fan = {.eye = vec_raise(guard->mover.foot, params->guard.eye_height)};
    for (int32_t i = 0; i < SC_FAN_RAYS; i++) {
        const float bearing = lerpf(half_angle, -half_angle, (float)i / (SC_FAN_RAYS - 1));
        const sc_vec3 end = vec_along(fan.eye, sc_yaw_direction(guard->mover.yaw + bearing), range);
        sc_hit hit;
        const bool cut = params->guard.occlusion && sc_cast_ray(space, fan.eye, end, &hit);
        fan.ends[i] = cut ? vec_lerp(fan.eye, end, hit.fraction) : end;
    }
    return fan;
}
