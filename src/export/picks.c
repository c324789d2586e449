/* Which ticks a sheet shows when it is not told: the run is played once to find them. */
#include <stdlib.h>

#include "export/job_internal.h"
#include "export/select_frames.h"

typedef struct tick_span {
    int32_t start, length;
} tick_span_t;

typedef struct motion_spans {
    tick_span_t longest[SC_MOTIONS]; /* of a gait, only once it has faded in, and up to a cycle */
} motion_spans_t;

static motion_spans_t find_motion_spans(export_job_t *job) {
    const job_request_t *request = &job->plan.request;
    motion_spans_t found = {.longest = {{0}}};
    tick_span_t latest[SC_MOTIONS] = {{0}};
    for (int32_t tick = request->first; tick <= request->last && job_reach(job, tick); tick++) {
        const sc_anim *anim = &replay_current(job->replay)->game.state->anim;
        tick_span_t *now = &latest[anim->state];
        const bool gait = sc_is_gait(anim->state);
        if (gait && anim->weight < 1) {
            continue;
        }
        *now = now->start + now->length == tick ? *now : (tick_span_t){tick, 0};
        now->length++;
        const bool repeating = gait && (float)now->length * anim->rate > SC_TICK_RATE;
        if (!repeating && now->length > found.longest[anim->state].length) {
            found.longest[anim->state] = *now;
        }
    }
    return found;
}

/* Deals the frames out in turn. Standing still gets only one, unless there is nothing else. */
static bool allot_frames(const motion_spans_t *found, int32_t shares[SC_MOTIONS]) {
    int32_t others = 0;
    for (int32_t motion = SC_MOTION_IDLE + 1; motion < SC_MOTIONS; motion++) {
        others += found->longest[motion].length;
    }
    int32_t dealt = 0;
    for (int32_t turn = 0; turn < SHEET_FRAMES * SC_MOTIONS && dealt < SHEET_FRAMES; turn++) {
        const int32_t motion = turn % SC_MOTIONS;
        const bool enough =
            motion == SC_MOTION_IDLE && shares[motion] > 0 && others >= SHEET_FRAMES;
        if (!enough && shares[motion] < found->longest[motion].length) {
            shares[motion]++;
            dealt++;
        }
    }
    return dealt == SHEET_FRAMES;
}

static void pick_cycles(export_job_t *job) {
    const motion_spans_t found = find_motion_spans(job);
    int32_t shares[SC_MOTIONS] = {0};
    if (!allot_frames(&found, shares)) {
        return;
    }
    sheet_pick_t *next = job->plan.picks;
    for (int32_t motion = 0; motion < SC_MOTIONS; motion++) {
        const tick_span_t cycle = found.longest[motion];
        for (int32_t i = 0; i < shares[motion]; i++) {
            *next++ = plan_slice(cycle.start, cycle.length, i, shares[motion]);
        }
    }
}

static void pick_highlights(export_job_t *job) {
    const job_request_t *request = &job->plan.request;
    frame_candidates_t candidates = {.request = request};
    for (int32_t tick = request->first; tick <= request->last; tick++) {
        if (!job_reach(job, tick)) {
            return;
        }
        highlights_note(&candidates, replay_current(job->replay));
    }
    highlights_choose(&candidates, job->plan.picks);
}

static int compare_ticks(const void *left, const void *right) {
    return ((const sheet_pick_t *)left)->tick - ((const sheet_pick_t *)right)->tick;
}

void select_frames(export_job_t *job) {
    job_plan_t *plan = &job->plan;
    if (plan->request.every || plan->frames < SHEET_FRAMES) {
        return;
    }
    if (plan->request.picture.transparent) {
        pick_cycles(job);
    } else {
        pick_highlights(job);
    }
    replay_seek(job->replay, 0);
    qsort(plan->picks, SHEET_FRAMES, sizeof *plan->picks, compare_ticks);
}
