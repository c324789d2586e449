/* Sight, hearing and the one place that a guard remembers. */
#include "base/timestep.h"
#include "game/guard/guard_internal.h"

static sc_viewer viewer_of(const sc_guard_tick_ctx *turn) {
    return sc_viewer_of(&turn->guard->mover, turn->params, turn->context->space);
}

int32_t sc_solid_in_the_way(const sc_guard_tick_ctx *turn) {
    const sc_guard_context *context = turn->context;
    return sc_line_to_body(context->space, viewer_of(turn).eye, &context->quarry.body).solid;
}

static void remember_hero(const sc_guard_tick_ctx *turn, bool by_sight) {
    sc_perception *senses = &turn->guard->senses;
    senses->place = sc_ground_under(turn->context->space, turn->context->quarry.body.foot);
    senses->place_age = 0;
    senses->extra_ticks = 0;
    senses->remembers = true;
    senses->by_sight = by_sight;
}

void sc_forget(sc_perception *senses) {
    senses->remembers = false;
    senses->place_age = 0;
    senses->extra_ticks = 0;
}

int32_t sc_memory_span(const sc_guard_tick_ctx *turn) {
    const sc_guard_params *params = turn->params;
    const sc_perception *senses = &turn->guard->senses;
    return to_ticks(senses->by_sight ? params->sight_memory : params->sound_memory) +
           senses->extra_ticks;
}

/* Under a tree that never looks round, a place fades in the time that doing so would take. */
static void age_memory(const sc_guard_tick_ctx *turn) {
    sc_perception *senses = &turn->guard->senses;
    senses->place_age += senses->remembers;
    if (turn->guard->look_ticks == 0 &&
        senses->place_age > sc_memory_span(turn) + to_ticks(turn->params->look_time)) {
        sc_forget(senses);
    }
}

void sc_measure_target(sc_guard *guard, sc_vec3 hero) {
    guard->senses.distance = vec_distance(hero, guard->mover.foot);
    guard->senses.angle = sc_angle_off(guard->mover.foot, guard->mover.yaw, hero);
}

static void look(const sc_guard_tick_ctx *turn) {
    const sc_guard_params *params = turn->params;
    const sc_target *quarry = &turn->context->quarry;
    sc_perception *senses = &turn->guard->senses;
    const float range = quarry->absent ? 0 : sc_sight_range(params, quarry->lit);
    const sc_viewer viewer = viewer_of(turn);
    const sc_sight sight = sc_test_sight(&viewer, &quarry->body, range);

    senses->distance = sight.distance;
    senses->angle = sight.angle;
    senses->sees = sc_sight_sees(sight.code);
    const float change = senses->sees ? SC_DT : -SC_DT * params->seen_drain;
    senses->seen_time = clampf(senses->seen_time + change, 0, params->seen_max);

    const bool steep = sight.code == SC_SIGHT_TOO_STEEP;
    const sc_reason reason = {
        .code = sight.code,
        .value = sight.distance,
        .limit = range,
        .more = {steep ? sight.pitch : sight.angle, steep ? params->half_pitch : params->half_angle,
                 senses->seen_time},
        .at = sight.line.end,
    };
    sc_log_reason_about(turn->context->log, sight.line.solid, reason);
}

static void listen(const sc_guard_tick_ctx *turn) {
    const sc_target *quarry = &turn->context->quarry;
    const sc_noise_params *noise = &turn->context->params->noise;
    sc_perception *senses = &turn->guard->senses;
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
                        .more = {0, (float)quarry->noise_kind},
                        .at = quarry->body.foot};
    if (senses->distance < radius) {
        reason.code = SC_NOISE_HEARD;
        senses->heard = true;
        senses->echo_ticks = maxi(to_ticks(noise->interval), 1);
        log_event(turn, SC_EVENT_HEARD, senses->distance);
    } else if (senses->distance < quarry->noise) {
        reason.code = SC_NOISE_MUFFLED;
        reason.more[0] = quarry->noise;
    }
    sc_log_reason_about(turn->context->log, wall, reason);
}

void sc_perceive(sc_guard_tick_ctx *turn) {
    sc_guard *guard = turn->guard;
    age_memory(turn);
    look(turn);
    listen(turn);
    if (guard->senses.sees || guard->senses.heard || guard->reeling) {
        remember_hero(turn, guard->senses.sees);
    }
    guard->reeling = false;
}
