/* A walk test, in long strides. What they get over only just is tried again in short ones, there
 * and back. */
#include "game/nav/walk_test.h"

#include "base/timestep.h"
#include "game/mover/clip_velocity.h"

enum {
    SETTLING_TICKS = 10
};

/* Fractions of the capsule's radius. */
static const float LONG_STRIDE = 0.49f;
static const float SHORT_STRIDE = 0.08f;

static const float MIN_STRIDE_SHARE = 0.2f; /* of a stride */

typedef struct walk_request {
    sc_vec3 from, to;
    float leeway;
    bool minds_room;
    float max_narrow;
    float stride;
} walk_request_t;

static void note_height(sc_walk_result *test, sc_vec3 foot, float line_y) {
    const float sag = fabsf(foot.y - line_y);
    if (sag > test->sag) {
        test->sag = sag;
        test->bend = foot;
    }
}

/* On uneven ground a node may be a little above where the capsule comes to rest. */
static sc_mover stand_at(sc_vec3 place, const sc_mover_context *context) {
    sc_mover mover;
    sc_mover_place(&mover, place, 0, context);
    for (int32_t tick = 0; tick < SETTLING_TICKS && !mover.grounded; tick++) {
        sc_mover_tick(&mover, &(sc_mover_input){0}, context);
    }
    return mover;
}

/* How far the ground rose in a stride, beyond what its slope accounts for. */
static float step_between(const sc_mover *before, const sc_mover *after) {
    const sc_vec3 moved = vec_sub(after->ground_point, before->ground_point);
    const float early = rise_along(before->ground_normal, moved);
    const float late = rise_along(after->ground_normal, moved);
    return moved.y - clampf(moved.y, minf(minf(early, late), 0), maxf(maxf(early, late), 0));
}

/* A capsule can snap down, or wriggle up, more than a step; but it could not do so in reverse. */
static bool is_safe(const sc_mover *mover, float step, sc_vec3 heading,
                    const sc_mover_context *context) {
    return fabsf(step) <= context->params->step_height + SC_WALK_SLACK &&
           sc_has_footing(mover, context) && sc_has_margin(mover->foot, heading, context);
}

/* `level` is the height of the ground a stride ago, and is brought up to date. */
static bool keeps_room(sc_vec3 foot, sc_vec3 heading, float *level,
                       const sc_mover_context *context) {
    const float last_level = *level;
    *level = sc_level_at(foot, context);
    return !(fabsf(*level - last_level) > sc_easy_rise(context->params)) &&
           sc_has_room(foot, *level, heading, context);
}

static sc_walk_result simulate_walk(const walk_request_t *request,
                                    const sc_mover_context *context) {
    const float length = vec_xz_distance(request->from, request->to);
    const sc_vec3 line = vec_normalize(vec_xz(vec_sub(request->to, request->from)));
    sc_walk_result test = {.end = request->from, .bend = request->from};
    sc_mover mover = stand_at(request->from, context);
    float level = request->minds_room ? sc_level_at(mover.foot, context) : NAN;

    for (float left = length; left > SC_WALK_SLACK;) {
        const float stride = minf(left, context->params->radius * request->stride);
        const sc_vec3 heading = vec_normalize(vec_xz(vec_sub(request->to, mover.foot)));
        const sc_mover_input input = {.wish = vec_scale(heading, stride / SC_DT), .keep_yaw = true};
        const sc_mover before = mover;
        sc_mover_tick(&mover, &input, context);
        test.strides++;

        const float step = step_between(&before, &mover);
        const float stray = fabsf(vec_cross(line, vec_sub(mover.foot, request->from)).y);
        if (stray > request->leeway || !is_safe(&mover, step, heading, context)) {
            break;
        }
        if (request->minds_room && !keeps_room(mover.foot, heading, &level, context)) {
            test.narrow += stride;
            test.scrambled |= fabsf(step) > context->params->step_height / 2;
            if (test.narrow > request->max_narrow) {
                break;
            }
        }
        const float now_left = vec_xz_distance(mover.foot, request->to);
        test.end = mover.foot;
        note_height(&test, mover.foot, lerpf(request->to.y, request->from.y, now_left / length));
        if (left - now_left < stride * MIN_STRIDE_SHARE) {
            break;
        }
        left = now_left;
    }
    test.gap = walking_gap(test.end, request->to);
    return test;
}

/* With a body a shade larger, so that a guard on nearly the same line is sure to fit. */
static sc_walk_result run_walk(const walk_request_t *request, const sc_mover_context *context) {
    sc_mover_params body = *context->params;
    body.radius += SC_WALK_SLACK;
    body.height += SC_SPARE_HEADROOM;
    return simulate_walk(request,
                         &(sc_mover_context){&body, context->query_world, context->cache, NULL});
}

sc_walk_result sc_walk_test(sc_vec3 from, sc_vec3 to, float leeway,
                            const sc_mover_context *context) {
    return run_walk(&(walk_request_t){from, to, leeway, .stride = LONG_STRIDE}, context);
}

sc_walk_result sc_walk_test_clearance(sc_vec3 from, sc_vec3 to, float leeway, float max_narrow,
                                      const sc_mover_context *context) {
    const sc_walk_result rough =
        run_walk(&(walk_request_t){from, to, leeway, true, max_narrow, LONG_STRIDE}, context);
    if (!rough.scrambled || rough.narrow > max_narrow) {
        return rough;
    }
    sc_walk_result fine =
        run_walk(&(walk_request_t){from, rough.end, leeway, .stride = SHORT_STRIDE}, context);
    const sc_walk_result back =
        run_walk(&(walk_request_t){fine.end, from, leeway, .stride = SHORT_STRIDE}, context);
    fine.end = back.gap < SC_NEAR_ENOUGH ? fine.end : from;
    fine.gap = walking_gap(fine.end, to);
    fine.narrow = rough.narrow;
    fine.strides += rough.strides + back.strides;
    return fine;
}
