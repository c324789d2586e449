/* Perception: sight, hearing and the one place that a guard remembers. */
#include "base/timestep.h"
#include "game/guard/guard_internal.h"

static sc_viewer viewer_of(const sc_guard_tick_ctx *ctx) {
    return sc_viewer_of(&ctx->guard->mover, ctx->params, ctx->context->query_world);
}

int32_t sc_solid_in_the_way(const sc_guard_tick_ctx *ctx) {
    const sc_guard_context *context = ctx->context;
    return sc_line_to_body(context->query_world, viewer_of(ctx).eye, &context->target.body).solid;
}

static void remember_hero(const sc_guard_tick_ctx *ctx, bool by_sight) {
    sc_perception *perception = &ctx->guard->perception;
    perception->place = sc_ground_under(ctx->context->query_world, ctx->context->target.body.foot);
    perception->place_age = 0;
    perception->extra_ticks = 0;
    perception->remembers = true;
    perception->by_sight = by_sight;
}

void sc_forget(sc_perception *perception) {
    perception->remembers = false;
    perception->place_age = 0;
    perception->extra_ticks = 0;
}

int32_t sc_memory_span(const sc_guard_tick_ctx *ctx) {
    const sc_guard_params *params = ctx->params;
    const sc_perception *perception = &ctx->guard->perception;
    return to_ticks(perception->by_sight ? params->sight_memory : params->sound_memory) +
           perception->extra_ticks;
}

/* Under a tree that never looks round, a place fades in the time that doing so would take. */
static void age_memory(const sc_guard_tick_ctx *ctx) {
    sc_perception *perception = &ctx->guard->perception;
    perception->place_age += perception->remembers;
    if (ctx->guard->look_ticks == 0 &&
        perception->place_age > sc_memory_span(ctx) + to_ticks(ctx->params->look_time)) {
        sc_forget(perception);
    }
}

void sc_measure_target(sc_guard *guard, sc_vec3 hero) {
    guard->perception.distance = vec_distance(hero, guard->mover.foot);
    guard->perception.angle = sc_angle_off(guard->mover.foot, guard->mover.yaw, hero);
}

static void look(const sc_guard_tick_ctx *ctx) {
    const sc_guard_params *params = ctx->params;
    const sc_target *target = &ctx->context->target;
    sc_perception *perception = &ctx->guard->perception;
    const float range = target->absent ? 0 : sc_sight_range(params, target->lit);
    const sc_viewer viewer = viewer_of(ctx);
    const sc_sight sight = sc_test_sight(&viewer, &target->body, range);

    perception->distance = sight.distance;
    perception->angle = sight.angle;
    perception->sees = sc_sight_sees(sight.code);
    const float change = perception->sees ? SC_DT : -SC_DT * params->seen_drain;
    perception->seen_time = clampf(perception->seen_time + change, 0, params->seen_max);

    const bool steep = sight.code == SC_SIGHT_TOO_STEEP;
    const sc_reason reason = {
        .code = sight.code,
        .value = sight.distance,
        .limit = range,
        .more = {steep ? sight.pitch : sight.angle, steep ? params->half_pitch : params->half_angle,
                 perception->seen_time},
        .at = sight.line.end,
    };
    sc_log_reason_about(ctx->context->log, sight.line.solid, reason);
}

static void listen(const sc_guard_tick_ctx *ctx) {
    const sc_target *target = &ctx->context->target;
    const sc_noise_params *noise = &ctx->context->params->noise;
    sc_perception *perception = &ctx->guard->perception;
    perception->heard = false;
    perception->echo_ticks = maxi(perception->echo_ticks - 1, 0);
    if (target->absent || target->noise <= 0) {
        return;
    }
    const bool in_earshot = perception->distance < target->noise * maxf(noise->muffle, 1);
    const int32_t wall = in_earshot && noise->muffle != 1 ? sc_solid_in_the_way(ctx) : SC_NO_SOLID;
    const float radius = wall == SC_NO_SOLID ? target->noise : target->noise * noise->muffle;

    sc_reason reason = {.code = SC_NOISE_TOO_FAR,
                        .value = perception->distance,
                        .limit = radius,
                        .more = {0, (float)target->noise_kind},
                        .at = target->body.foot};
    if (perception->distance < radius) {
        reason.code = SC_NOISE_HEARD;
        perception->heard = true;
        perception->echo_ticks = maxi(to_ticks(noise->interval), 1);
        log_event(ctx, SC_EVENT_HEARD, perception->distance);
    } else if (perception->distance < target->noise) {
        reason.code = SC_NOISE_MUFFLED;
        reason.more[0] = target->noise;
    }
    sc_log_reason_about(ctx->context->log, wall, reason);
}

void sc_perceive(sc_guard_tick_ctx *ctx) {
    sc_guard *guard = ctx->guard;
    age_memory(ctx);
    look(ctx);
    listen(ctx);
    if (guard->perception.sees || guard->perception.heard || guard->just_hit) {
        remember_hero(ctx, guard->perception.sees);
    }
    guard->just_hit = false;
}
