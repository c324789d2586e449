/* Local avoidance. Of two guards that would meet, one swerves in good time; and whoever is within a
 * step is solid. Where there is no room to swerve, guard/give_way.c takes over. */
#include "base/timestep.h"
#include "collision/cast.h"
#include "game/guard/guard_internal.h"

/* After this long an alert guard stops milling about, and waits its turn. */
enum {
    PATIENCE_TICKS = 120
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

/* The more alert go first. Among the calm, one that stands is walked round. */
static int32_t rank_of(const sc_neighbour *neighbour) {
    return is_calm(neighbour->mode) ? !neighbour->walking
                                    : mini((int32_t)neighbour->mode, SC_GUARD_CHASE);
}

static bool swerves_for(const sc_guard_tick_ctx *ctx, uint32_t other) {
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
    for (uint32_t i = 0; i < context->guard_count; i++) {
        const sc_character_capsule *other = &context->guards[i];
        const sc_vec3 offset = vec_sub(guard->mover.foot, other->foot);
        if (vec_dot(offset, offset) > LOOK_AHEAD * LOOK_AHEAD || offset.y > other->height ||
            -offset.y > own->height || !context->neighbours[i].present ||
            !swerves_for(scan->ctx, i)) {
            continue;
        }
        scan->touches |= vec_xz_length(offset) - own->radius - other->radius < NEIGHBOUR_TOUCHING;
        predict_collision(scan, other, context->neighbours[i].velocity);
    }
}

/* A full list keeps the nearest. */
static void add_capsule(sc_avoidance *avoidance, sc_vec3 foot, sc_character_capsule capsule) {
    if (avoidance->count < SC_MAX_NEIGHBOURS) {
        avoidance->capsules[avoidance->count++] = capsule;
        return;
    }
    for (uint32_t i = 0; i < SC_MAX_NEIGHBOURS; i++) {
        const sc_character_capsule listed = avoidance->capsules[i];
        if (vec_distance(capsule.foot, foot) < vec_distance(listed.foot, foot)) {
            avoidance->capsules[i] = capsule;
            capsule = listed;
        }
    }
}

static void list_guards_in_reach(avoidance_scan_t *scan) {
    const sc_guard_context *context = scan->ctx->context;
    const sc_guard *guard = scan->ctx->guard;
    const float speed = guard->speed + vec_xz_length(sc_forced_velocity(&guard->forced));
    const float reach = guard->mover.radius + NEIGHBOUR_TOUCHING + speed * SC_DT;
    for (uint32_t i = 0; i < context->guard_count; i++) {
        const sc_mover *other = &context->moved[i].mover;
        const sc_vec3 offset = vec_xz(vec_sub(other->foot, guard->mover.foot));
        const float width = reach + other->radius;
        if (vec_dot(offset, offset) < width * width && i != context->index &&
            context->neighbours[i].present) {
            add_capsule(&scan->avoidance, guard->mover.foot, sc_mover_capsule(other));
        }
    }
}

/* It is for a hero to make room, so one that overlaps the guard counts as only touching it. */
static sc_character_capsule capsule_of_hero(const sc_target *hero, const sc_mover *guard) {
    sc_character_capsule capsule = hero->body;
    capsule.radius =
        minf(capsule.radius, vec_xz_distance(capsule.foot, guard->foot) - guard->radius);
    return capsule;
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
        scan.avoidance.capsules[scan.avoidance.count++] = capsule_of_hero(hero, &guard->mover);
        if (is_calm(guard->mode) &&
            fabsf(hero->body.foot.y - guard->mover.foot.y) < SC_SAME_FLOOR) {
            predict_collision(&scan, &hero->body, vec3(0, 0, 0));
        }
    }
    const uint32_t hero_count = scan.avoidance.count;
    list_guards_in_reach(&scan);
    /* Sliding round another guard is not leaving the route. */
    guard->detouring |= scan.avoidance.count > hero_count && guard->mode == SC_GUARD_PATROL &&
                        ctx->intent.travelling;
    if (guard->right_of_way.depth > 0) {
        guard->swerve = 0;
        return scan.avoidance;
    }
    meet_guards(&scan);

    const bool alert = !is_calm(guard->mode);
    const bool held = scan.touches || (alert && scan.soonest < TIME_HORIZON);
    guard->held_ticks = held ? mini(guard->held_ticks + 1, PATIENCE_TICKS) : 0;
    const bool waits = alert && guard->held_ticks == PATIENCE_TICKS && scan.soonest < SHORT_NOTICE;
    const bool swerves =
        scan.swerve != 0 && guard->held_ticks < PATIENCE_TICKS && has_room_to_swerve(&scan);
    guard->queueing = scan.touches || waits;
    guard->swerve = sc_ease(guard->swerve, swerves ? scan.swerve : 0, SWERVE_RATE);
    scan.avoidance.wish = waits ? vec3(0, 0, 0) : swerved(wish, guard->swerve);
    return scan.avoidance;
}
