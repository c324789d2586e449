/* A trial walk, in the longest strides that the mover takes whole. */
#include "sim/guard/walk/trial.h"

#include "base/tick.h"
#include "sim/mover/planes.h"

static const float STRIDE = 0.49f;       /* of the capsule's radius */
static const float LEAST_HEADWAY = 0.2f; /* of a stride */
static const float THERE = 0.005f;       /* metres */
static const float ROUNDING = 0.005f;    /* metres */
static const float UNMEASURED = -1;

static void note_height(sc_trial *trial, sc_vec3 foot, float line_y) {
    const float sag = fabsf(foot.y - line_y);
    if (sag > trial->sag) {
        trial->sag = sag;
        trial->bend = foot;
    }
}

/* The snap takes a capsule down more than it can climb, and a guard must be able to come back. */
static bool has_dropped(const sc_mover *before, const sc_mover *after, float step_height) {
    const sc_vec3 moved = vec_sub(after->ground_point, before->ground_point);
    const float slope = minf(
        minf(rise_along(before->ground_normal, moved), rise_along(after->ground_normal, moved)), 0);
    return slope - moved.y > step_height + ROUNDING;
}

sc_trial sc_try_stroll(sc_vec3 from, sc_vec3 to, float leeway, float most_cramped,
                       const sc_mover_context *context) {
    const float length = vec_flat_distance(from, to);
    const sc_vec3 line = vec_unit(vec_flat(vec_sub(to, from)));
    sc_trial trial = {.end = from, .bend = from};
    float level = NAN;
    sc_mover mover;
    sc_mover_place(&mover, from, 0, context);

    for (float left = length; left > THERE;) {
        const float stride = minf(left, context->params->radius * STRIDE);
        const sc_vec3 heading = vec_unit(vec_flat(vec_sub(to, mover.foot)));
        const sc_drive drive = {.wish = vec_scale(heading, stride / SC_DT), .keep_yaw = true};
        const sc_mover before = mover;
        sc_mover_tick(&mover, &drive, context);
        trial.strides++;

        const float now_left = vec_flat_distance(mover.foot, to);
        const float stray = fabsf(vec_cross(line, vec_sub(mover.foot, from)).y);
        if (stray > leeway || has_dropped(&before, &mover, context->params->step_height) ||
            !sc_has_footing(&mover, context) || !sc_has_margin(mover.foot, heading, context)) {
            break;
        }
        if (most_cramped != UNMEASURED && !sc_has_room(mover.foot, heading, &level, context)) {
            trial.cramped += stride;
            if (trial.cramped > most_cramped) {
                break;
            }
        }
        trial.end = mover.foot;
        note_height(&trial, mover.foot, lerpf(to.y, from.y, now_left / length));
        if (left - now_left < stride * LEAST_HEADWAY) {
            break;
        }
        left = now_left;
    }
    trial.gap = walking_gap(trial.end, to);
    return trial;
}

sc_trial sc_try_walk(sc_vec3 from, sc_vec3 to, float leeway, const sc_mover_context *context) {
    return sc_try_stroll(from, to, leeway, UNMEASURED, context);
}
