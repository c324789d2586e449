/* Local avoidance keeps a guard out of the others. Of any two, one gives way: it swerves in good
 * time, or is stopped and pushed aside. Nobody is in the way of the first in that order, so nothing
 * jams. */
#include "base/timestep.h"
#include "collision/cast.h"
#include "game/guard/guard_internal.h"

/* After this long a calm guard squeezes past whoever is in its way, and an alert one stops milling
 * about and waits its turn. */
enum {
    CALM_PATIENCE_TICKS = 60,
    ALERT_PATIENCE_TICKS = 120
};

/* Metres. */
static const float LOOK_AHEAD = 3.5f;
static const float PASSING_MARGIN = 0.1f; /* that it tries to leave in passing */
static const float NEIGHBOUR_TOUCHING = 0.02f;

/* Seconds. */
static const float TIME_HORIZON = 1.2f;
static const float SHORT_NOTICE = 0.35f;

static const float MAX_SWERVE = 1.5f;
static const float SWERVE_RATE = 10;

typedef struct avoidance_scan {
    const sc_guard_tick_ctx *ctx;
    sc_avoidance avoidance;
    float soonest; /* seconds until it would pass through someone */
    float swerve;  /* that would avoid that */
    bool touches;
} avoidance_scan_t;

static bool is_calm(sc_guard_mode mode) {
    return mode < SC_GUARD_SUSPECT;
}

/* The more alert go first. Among the calm, one that stands is walked round. */
static int32_t rank_of(const sc_neighbour *neighbour) {
    return is_calm(neighbour->mode) ? !neighbour->walking
                                    : mini((int32_t)neighbour->mode, SC_GUARD_CHASE);
}

static bool gives_way(const sc_guard_tick_ctx *ctx, uint32_t other) {
    const sc_guard_context *context = ctx->context;
    const uint32_t self = context->index;
    const sc_neighbour *own = &context->neighbours[self];
    const int32_t lead = rank_of(&context->neighbours[other]) - rank_of(own);
    if (lead != 0) {
        return lead > 0;
    }
    if (is_calm(own->mode)) {
        return own->walking && other < self;
    }
    const sc_vec3 hero = ctx->target->body.foot;
    const float own_distance = vec_distance(context->guards[self].foot, hero);
    const float other_distance = vec_distance(context->guards[other].foot, hero);
    return other_distance < own_distance || (other_distance == own_distance && other < self);
}

/* It keeps to the side that it is already passing on, or has begun to swerve to. */
static void predict_collision(avoidance_scan_t *scan, const sc_character_capsule *body,
                              sc_vec3 velocity) {
    const sc_guard *guard = scan->ctx->guard;
    const float width = scan->ctx->baked->agent_type->body.radius + body->radius + PASSING_MARGIN;
    const sc_vec3 offset = vec_xz(vec_sub(body->foot, guard->mover.foot));
    const sc_vec3 wish = scan->avoidance.wish;
    const sc_vec3 closing = vec_xz(vec_sub(wish, velocity));
    const float approach = vec_dot(offset, closing);
    const float to_go = vec_xz_distance(guard->mover.foot, scan->ctx->intent.toward);
    if (approach <= 0 || vec_dot(offset, wish) <= 0 || vec_length(offset) > to_go + width) {
        return;
    }
    const float time = approach / vec_dot(closing, closing);
    const sc_vec3 miss = vec_mul_add(offset, closing, -time);
    if (time < scan->soonest && vec_length(miss) < width) {
        const float aside = vec_dot(miss, sideways(vec_normalize(wish)));
        const float side = aside - guard->swerve * width > 0 ? -1 : 1;
        const float needed = (width - vec_length(miss)) / maxf(time, SHORT_NOTICE);
        scan->soonest = time;
        scan->swerve = side * minf(2 * needed / vec_length(wish), MAX_SWERVE);
    }
}

static void meet_guards(avoidance_scan_t *scan) {
    const sc_guard_context *context = scan->ctx->context;
    const sc_guard *guard = scan->ctx->guard;
    const sc_mover_params *own = &scan->ctx->baked->agent_type->body;
    const bool minds = guard->held_ticks < CALM_PATIENCE_TICKS || !is_calm(guard->mode);
    for (uint32_t i = 0; i < context->guard_count; i++) {
        const sc_character_capsule *other = &context->guards[i];
        const sc_vec3 offset = vec_sub(guard->mover.foot, other->foot);
        if (vec_dot(offset, offset) > LOOK_AHEAD * LOOK_AHEAD || offset.y > other->height ||
            -offset.y > own->height || !context->neighbours[i].present ||
            !gives_way(scan->ctx, i)) {
            continue;
        }
        const float gap = vec_xz_length(offset) - own->radius - other->radius;
        scan->touches |= gap < NEIGHBOUR_TOUCHING;
        if (minds) {
            predict_collision(scan, other, context->neighbours[i].velocity);
        }
        if (minds && gap < NEIGHBOUR_TOUCHING + guard->speed * SC_DT &&
            scan->avoidance.count < SC_MAX_NEIGHBOURS) {
            scan->avoidance.capsules[scan->avoidance.count++] = *other;
        }
    }
}

static sc_vec3 swerved(sc_vec3 wish, float swerve) {
    return vec_scale(vec_mul_add(wish, sideways(wish), swerve), 1 / sqrtf(1 + swerve * swerve));
}

static bool has_room_to_swerve(const avoidance_scan_t *scan) {
    const sc_mover_params *body = &scan->ctx->baked->agent_type->body;
    const sc_vec3 waist = vec_add_y(scan->ctx->guard->mover.foot, body->height / 2);
    const sc_vec3 heading = vec_normalize(swerved(scan->avoidance.wish, scan->swerve));
    sc_hit hit;
    return !sc_cast_sphere(scan->ctx->context->query_world, waist,
                           vec_mul_add(waist, heading, body->radius), body->radius, &hit);
}

sc_avoidance sc_avoid_neighbours(const sc_guard_tick_ctx *ctx, sc_vec3 wish) {
    sc_guard *guard = ctx->guard;
    avoidance_scan_t scan = {.ctx = ctx, .avoidance.wish = wish, .soonest = TIME_HORIZON};
    for (uint32_t i = 0; i < ctx->context->target_count; i++) {
        const sc_target *hero = &ctx->context->targets[i];
        if (hero->absent) {
            continue;
        }
        scan.avoidance.capsules[scan.avoidance.count++] = hero->body;
        if (is_calm(guard->mode) &&
            fabsf(hero->body.foot.y - guard->mover.foot.y) < SC_SAME_FLOOR) {
            predict_collision(&scan, &hero->body, vec3(0, 0, 0));
        }
    }
    meet_guards(&scan);

    const bool alert = !is_calm(guard->mode);
    const bool held = scan.touches || (alert && scan.soonest < TIME_HORIZON);
    guard->held_ticks = held ? mini(guard->held_ticks + 1, ALERT_PATIENCE_TICKS) : 0;
    const bool waits =
        alert && guard->held_ticks == ALERT_PATIENCE_TICKS && scan.soonest < SHORT_NOTICE;
    const bool swerves =
        scan.swerve != 0 && guard->held_ticks < ALERT_PATIENCE_TICKS && has_room_to_swerve(&scan);
    guard->queueing = scan.touches || waits;
    guard->swerve = sc_ease(guard->swerve, swerves ? scan.swerve : 0, SWERVE_RATE);
    scan.avoidance.wish = waits ? vec3(0, 0, 0) : swerved(wish, guard->swerve);
    return scan.avoidance;
}
