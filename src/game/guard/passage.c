/* A guard on patrol waits at the mouth of a narrow passage while another comes through it the other
 * way. Giving way sorts out those that still meet inside, but only a few at a time. */
#include "base/trig.h"
#include "game/guard/guard_internal.h"
#include "game/nav/open_area.h"

enum {
    PASSAGE_CHECK_TICKS = 8,
    MAX_PASSAGE_EXITS = 3 /* of the SC_HEADINGS; the foot of an open wall has 5 */
};

/* Metres along its route. */
static const float TO_THE_MOUTH = 1.5f;
static const float PASSAGE_LOOK_AHEAD = 16;

static bool is_in_passage(const sc_guard_tick_ctx *ctx, sc_vec3 place) {
    const sc_mover_context walker = walk_test_context(ctx);
    if (sc_find_open_area(sc_column_of(place), place.y, &walker).found) {
        return false;
    }
    int32_t exits = 0;
    for (int32_t i = 0; i < SC_HEADINGS && exits <= MAX_PASSAGE_EXITS; i++) {
        const sc_vec3 heading = sc_yaw_direction(360.0f * (float)i / SC_HEADINGS);
        const sc_vec3 to = vec_mul_add(place, heading, 2 * walker.params->radius);
        exits += sc_walk_test(place, to, SC_KEEP_LINE, &walker).gap < SC_NEAR_ENOUGH;
    }
    return exits <= MAX_PASSAGE_EXITS;
}

static bool walks_on_stretch(const sc_guard_context *context, uint32_t other, sc_vec3 from,
                             sc_vec3 to) {
    const sc_neighbour *neighbour = &context->neighbours[other];
    const sc_character_capsule *body = &context->guards[other];
    const sc_vec3 way = vec_xz(vec_sub(to, from));
    const float along = vec_dot(way, vec_sub(body->foot, from));
    if (other == context->index || !neighbour->present || !neighbour->right_of_way.walks ||
        along <= 0) {
        return false;
    }
    const sc_vec3 nearest = vec_lerp(from, to, minf(along / vec_dot(way, way), 1));
    return walking_gap(body->foot, nearest) < 2 * body->radius;
}

/* The level's next patrol point, past any corners. */
static uint32_t end_of_leg(const sc_guard_tick_ctx *ctx) {
    uint32_t end = ctx->guard->patrol_next;
    while (sc_patrol_given(&ctx->patrol, end) == SC_CORNER) {
        end++;
    }
    return end;
}

static sc_vec3 place_ahead(const sc_guard_tick_ctx *ctx, uint32_t end, float distance) {
    sc_vec3 from = ctx->guard->mover.foot;
    for (uint32_t next = ctx->guard->patrol_next; next <= end; next++) {
        const sc_vec3 to = sc_patrol_point(&ctx->patrol, next);
        if (vec_distance(from, to) > distance) {
            return vec_lerp(from, to, distance / vec_distance(from, to));
        }
        distance -= vec_distance(from, to);
        from = to;
    }
    return from;
}

/* One in a passage on its leg that is coming back; or going in, if the leg ends in there. */
static int32_t find_oncoming(const sc_guard_tick_ctx *ctx, uint32_t end) {
    const sc_guard_context *context = ctx->context;
    sc_vec3 from = ctx->guard->mover.foot;
    float along = 0;
    for (uint32_t next = ctx->guard->patrol_next; next <= end && along < PASSAGE_LOOK_AHEAD;
         next++) {
        const sc_vec3 to = sc_patrol_point(&ctx->patrol, next);
        for (uint32_t i = 0; i < context->guard_count; i++) {
            const sc_vec3 foot = context->guards[i].foot;
            const sc_vec3 heading =
                vec_xz(vec_sub(context->neighbours[i].right_of_way.toward, foot));
            if (walks_on_stretch(context, i, from, to) && is_in_passage(ctx, foot) &&
                (vec_dot(heading, vec_sub(to, from)) < 0 ||
                 is_in_passage(ctx, sc_patrol_point(&ctx->patrol, end)))) {
                return (int32_t)i;
            }
        }
        along += vec_distance(from, to);
        from = to;
    }
    return SC_NO_GUARD;
}

static int32_t find_guard_to_wait_for(const sc_guard_tick_ctx *ctx) {
    const uint32_t end = end_of_leg(ctx);
    const int32_t oncoming = find_oncoming(ctx, end);
    const bool is_at_mouth = oncoming != SC_NO_GUARD &&
                             is_in_passage(ctx, place_ahead(ctx, end, TO_THE_MOUTH)) &&
                             !is_in_passage(ctx, ctx->guard->mover.foot);
    return is_at_mouth ? oncoming : SC_NO_GUARD;
}

void sc_wait_at_passage(sc_guard_tick_ctx *ctx) {
    sc_right_of_way *right = &ctx->guard->right_of_way;
    if (ctx->intent.mode != SC_GUARD_PATROL || !ctx->intent.homing || ctx->intent.speed <= 0) {
        right->waits = false;
    } else if (every_n_ticks(ctx, PASSAGE_CHECK_TICKS)) {
        const int32_t oncoming = find_guard_to_wait_for(ctx);
        if (oncoming != SC_NO_GUARD && !right->waits) {
            log_reason(ctx, (sc_reason){SC_GUARD_GIVES_WAY, .more = {(float)oncoming},
                                        .at = ctx->guard->mover.foot});
        }
        right->waits = oncoming != SC_NO_GUARD;
    }
    ctx->intent.speed = right->waits ? 0 : ctx->intent.speed;
}
