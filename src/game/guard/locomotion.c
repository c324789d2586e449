/* Locomotion carries out an intent: turns, and walks as far as its neighbours and the ground
 * allow. */
#include "base/timestep.h"
#include "base/trig.h"
#include "game/guard/guard_internal.h"

static const float MIN_SPEED = 0.01f;   /* metres a second: slower has no direction */
static const float UNHINDERED = 0.9f;   /* of the move that it wished for */
static const float STOPPED = 0.4f;      /* likewise */
static const float STRETCH = 0.08f;     /* metres */
static const float LEDGE_RISE = 0.002f; /* metres that count as getting onto a ledge */

sc_mover_context sc_body_context(const sc_guard_tick_ctx *ctx) {
    return (sc_mover_context){
        .params = &ctx->baked->agent_type->body,
        .query_world = ctx->context->query_world,
        .cache = ctx->context->scratch->caches[ctx->context->index],
    };
}

static sc_vec3 wished_velocity(const sc_guard_tick_ctx *ctx) {
    sc_guard *guard = ctx->guard;
    const sc_intent *intent = &ctx->intent;
    if (intent->speed <= 0) {
        guard->speed = 0;
        return vec3(0, 0, 0);
    }
    const sc_vec3 offset = vec_xz(vec_sub(intent->toward, guard->mover.foot));
    guard->speed = sc_ease(guard->speed, intent->speed, ctx->baked->agent_type->body.ground_rate);
    return vec_scale(vec_normalize(offset), minf(guard->speed, vec_length(offset) / SC_DT));
}

static void turn_body(const sc_guard_tick_ctx *ctx, sc_vec3 wish) {
    sc_mover *mover = &ctx->guard->mover;
    const sc_intent *intent = &ctx->intent;
    if (intent->faces || vec_xz_length(wish) > MIN_SPEED) {
        const float yaw = intent->faces ? intent->yaw : sc_direction_yaw(wish);
        mover->yaw = sc_ease_degrees(mover->yaw, yaw, ctx->params->turn_rate);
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

/* A move that would weaken its support is tried to either side, and then not made at all: not even
 * a shove from another body sends it over an edge. */
void sc_move_with_care(sc_mover *mover, sc_mover_input input, const sc_mover_context *context) {
    const sc_mover before = *mover;
    const sc_vec3 wishes[] = {input.wish, veer(input.wish, 1), veer(input.wish, -1)};
    for (size_t i = 0; i < COUNT_OF(wishes); i++) {
        *mover = before;
        input.wish = wishes[i];
        sc_mover_tick(mover, &input, context);
        const support_t now = support_of(mover, context);
        if (now == FIRM || now >= support_of(&before, context)) {
            return;
        }
        input.external_velocity = vec3(0, 0, 0);
    }
    *mover = before;
    sc_mover_tick(mover, &(sc_mover_input){.keep_yaw = true}, context);
}

static float fraction_covered(sc_vec3 from, sc_vec3 to, sc_vec3 wish) {
    return vec_dot(vec_sub(to, from), wish) / (vec_dot(wish, wish) * SC_DT);
}

/* A walk test takes longer strides than the guard, on a line a little to one side, so a ledge at
 * the very limit may pass the one and stop the other. The guard then stretches to match. */
static void stretch(sc_mover *mover, const sc_mover *before, const sc_mover_input *input,
                    sc_mover_context context) {
    sc_mover_params body = *context.params;
    body.step_height += STRETCH;
    context.params = &body;
    sc_mover stretched = *before;
    sc_mover_tick(&stretched, input, &context);
    const support_t needed = stretched.foot.y > before->foot.y + LEDGE_RISE ? OVERHANGING : FIRM;
    if (support_of(&stretched, &context) >= needed &&
        fraction_covered(before->foot, stretched.foot, input->wish) >
            fraction_covered(before->foot, mover->foot, input->wish)) {
        *mover = stretched;
    }
}

void sc_guard_move(sc_guard_tick_ctx *ctx) {
    sc_guard *guard = ctx->guard;
    const sc_mover_context context = sc_body_context(ctx);
    const sc_avoidance avoidance = sc_avoid_neighbours(ctx, wished_velocity(ctx));
    sc_mover_input input = {
        .wish = sc_keep_following_gap(ctx, avoidance.wish),
        .keep_yaw = true,
        .capsules = avoidance.capsules,
        .capsule_count = avoidance.count,
    };
    const bool pushed = sc_is_forced(&guard->forced);
    input.external_velocity = sc_forced_velocity(&guard->forced);
    turn_body(ctx, avoidance.wish);
    const sc_mover before = guard->mover;
    sc_move_with_care(&guard->mover, input, &context);
    sc_forced_motion_tick(&guard->forced, &guard->mover, context.params);
    const bool hangs_back = vec_distance(input.wish, avoidance.wish) > 0;
    const bool tried = vec_xz_length(avoidance.wish) > MIN_SPEED;
    const float covered =
        tried ? fraction_covered(before.foot, guard->mover.foot, avoidance.wish) : 1;
    sc_note_blocking(ctx, tried, covered < STOPPED);
    if (ctx->intent.walk_tested && !pushed && !guard->queueing && !hangs_back &&
        covered < UNHINDERED) {
        stretch(&guard->mover, &before, &input, context);
    }
}
