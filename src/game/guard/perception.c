/* Perception: sight, hearing and the one place that a guard remembers. */
#include "base/timestep.h"
#include "game/guard/guard_internal.h"

static const float MIN_NOISE_HEIGHT = 0.2f; /* metres: a line to the very floor would graze it */

static sc_viewer viewer_of(const sc_guard_tick_ctx *ctx) {
    return sc_viewer_of(&ctx->guard->mover, ctx->params, ctx->context->query_world);
}

sc_line sc_line_to_target(const sc_guard_tick_ctx *ctx) {
    return sc_line_to_body(ctx->context->query_world, viewer_of(ctx).eye, &ctx->target->body);
}

static void remember(const sc_guard_tick_ctx *ctx, sc_vec3 place, bool by_sight) {
    sc_perception *perception = &ctx->guard->perception;
    perception->place = place;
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

void sc_guard_measure(sc_guard *guard, sc_vec3 hero) {
    guard->perception.distance = vec_distance(hero, guard->mover.foot);
    guard->perception.angle = sc_angle_off(guard->mover.foot, guard->mover.yaw, hero);
}

static float range_for(const sc_guard_tick_ctx *ctx, const sc_target *target) {
    return target->absent ? 0 : sc_sight_range(ctx->params, target->lit, target->in_shadow);
}

/* One that it sees comes before one that is merely there; it keeps to a hero that it is still
 * seeing, and otherwise takes the nearest. */
static sc_sight choose_target(sc_guard_tick_ctx *ctx) {
    const sc_guard_context *context = ctx->context;
    sc_perception *perception = &ctx->guard->perception;
    const sc_viewer viewer = viewer_of(ctx);
    const uint32_t last = perception->sees ? perception->target : UINT32_MAX;
    sc_sight best = {.distance = INFINITY};
    int32_t best_rank = -1;
    for (uint32_t i = 0; i < context->target_count; i++) {
        const sc_target *target = &context->targets[i];
        const sc_sight sight = sc_test_sight(&viewer, &target->body, range_for(ctx, target));
        const bool sees = sc_sight_sees(sight.code);
        const int32_t rank = !target->absent + sees + (sees && i == last);
        if (rank > best_rank || (rank == best_rank && rank > 0 && sight.distance < best.distance)) {
            best = sight;
            best_rank = rank;
            perception->target = i;
        }
    }
    ctx->target = &context->targets[perception->target];
    context->log->other = SC_HERO - (int32_t)perception->target;
    return best;
}

/* Says so if it is only the shadow that hides the hero. */
static void explain_shadow(const sc_guard_tick_ctx *ctx, float range) {
    const sc_viewer viewer = viewer_of(ctx);
    const sc_sight in_light = sc_test_sight(&viewer, &ctx->target->body, ctx->params->range);
    if (sc_sight_sees(in_light.code)) {
        log_reason(ctx, (sc_reason){SC_HIDDEN_BY_SHADOW, .value = in_light.distance, .limit = range,
                                    .more = {ctx->params->range}, .at = ctx->target->body.foot});
    }
}

static void look_for_heroes(sc_guard_tick_ctx *ctx) {
    const sc_guard_params *params = ctx->params;
    sc_perception *perception = &ctx->guard->perception;
    const sc_sight sight = choose_target(ctx);
    const float range = range_for(ctx, ctx->target);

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
    if (sight.code == SC_SIGHT_TOO_FAR && ctx->target->in_shadow &&
        sight.distance < params->range) {
        explain_shadow(ctx, range);
    }
}

static bool hears_noise(const sc_guard_tick_ctx *ctx, const sc_noise *noise, float distance) {
    const float muffle = ctx->context->params->noise.muffle;
    const sc_character_capsule source = {noise->at,
                                         .height = maxf(noise->height, MIN_NOISE_HEIGHT)};
    sc_line line = {SC_NO_SOLID, noise->at};
    if (muffle != 1 && distance < noise->radius * maxf(muffle, 1)) {
        line = sc_line_to_body(ctx->context->query_world, viewer_of(ctx).eye, &source);
    }
    sc_reason reason = {.code = SC_NOISE_TOO_FAR,
                        .value = distance,
                        .limit = line.solid == SC_NO_SOLID ? noise->radius : noise->radius * muffle,
                        .more = {0, (float)noise->kind},
                        .at = noise->at};
    if (distance < reason.limit) {
        reason.code = SC_NOISE_HEARD;
        log_event(ctx, SC_EVENT_HEARD, distance);
    } else if (distance < noise->radius) {
        reason.code = SC_NOISE_MUFFLED;
        reason.more[0] = noise->radius;
        reason.at = line.end;
    }
    sc_log_reason_about(ctx->context->log, line.solid, reason);
    return reason.code == SC_NOISE_HEARD;
}

/* Gives the nearest noise that it hears, or NULL. */
static const sc_noise *listen(const sc_guard_tick_ctx *ctx) {
    const sc_guard_context *context = ctx->context;
    sc_perception *perception = &ctx->guard->perception;
    const int32_t target = context->log->other;
    const sc_noise *nearest = NULL;
    float shortest = INFINITY;
    for (const sc_noise *noise = context->noises; noise < context->noises + context->noise_count;
         noise++) {
        const float distance = vec_distance(noise->at, ctx->guard->mover.foot);
        context->log->other = noise->maker;
        if (hears_noise(ctx, noise, distance) && distance < shortest) {
            nearest = noise;
            shortest = distance;
        }
    }
    context->log->other = target;
    perception->heard = nearest != NULL;
    perception->echo_ticks = perception->heard ? maxi(to_ticks(context->params->noise.interval), 1)
                                               : maxi(perception->echo_ticks - 1, 0);
    return nearest;
}

/* A place that it has had before is news only at first hand, or two guards would keep each other
 * searching for ever. */
static bool is_news(const sc_perception *teller, const sc_perception *hearer) {
    return teller->sees || teller->heard || vec_distance(teller->place, hearer->place) > 0;
}

void sc_shout(const sc_guard_tick_ctx *ctx) {
    const sc_guard_context *context = ctx->context;
    const sc_perception *own = &ctx->guard->perception;
    const float radius = ctx->params->shout_radius;
    sc_reason unheard = {SC_SHOUT_TOO_FAR, .value = INFINITY, .limit = radius};
    log_event(ctx, SC_EVENT_SHOUT, radius);
    for (uint32_t i = 0; i < context->guard_count; i++) {
        sc_guard *other = &context->moved[i];
        const float distance = vec_distance(other->mover.foot, ctx->guard->mover.foot);
        if (i == context->index || !other->slot.present) {
            continue;
        }
        if (distance <= radius && is_news(own, &other->perception)) {
            other->perception.told_place = own->place;
            other->perception.told_by = context->index + 1;
        } else if (distance > radius && distance < unheard.value) {
            unheard.value = distance;
            unheard.more[0] = (float)i;
            unheard.at = other->mover.foot;
        }
    }
    if (isfinite(unheard.value)) {
        log_reason(ctx, unheard);
    }
}

/* A shout carries farther than a guard walks in the time that it remembers a sound, so it is given
 * the time to get there as well. */
static void heed_shout(const sc_guard_tick_ctx *ctx) {
    sc_perception *perception = &ctx->guard->perception;
    const float distance = vec_distance(perception->told_place, ctx->guard->mover.foot);
    const float speed = ctx->params->suspect_speed;
    remember(ctx, perception->told_place, false);
    perception->extra_ticks = speed > 0 ? to_ticks(minf(distance / speed, SC_MAX_WAIT)) : 0;
    log_reason(ctx,
               (sc_reason){SC_SHOUT_HEARD, .value = distance,
                           .more = {(float)(perception->told_by - 1)}, .at = perception->place});
}

void sc_perceive(sc_guard_tick_ctx *ctx) {
    sc_guard *guard = ctx->guard;
    const sc_query_world *query_world = ctx->context->query_world;
    age_memory(ctx);
    look_for_heroes(ctx);
    const sc_noise *noise = listen(ctx);
    if (guard->perception.sees) {
        remember(ctx, sc_ground_under(query_world, ctx->target->body.foot), true);
    } else if (guard->just_hit || noise != NULL) {
        const sc_vec3 source = guard->just_hit ? guard->hit_from : noise->at;
        remember(ctx, sc_ground_under(query_world, source), false);
    } else if (guard->perception.told_by > 0 &&
               guard->perception.told_by <= ctx->context->guard_count) {
        heed_shout(ctx);
    }
    guard->perception.told_by = 0;
    guard->just_hit = false;
}
