/* Which ticks a sheet shows when it is not told: the run is played once to find them. */
#include <stdlib.h>

#include "base/scalar.h"
#include "scene/job/inside.h"

enum {
    MOST_HIGHLIGHTS = 9, /* the rest stay evenly spread */
    CROWDED_TICKS = 12   /* a highlight this near to another adds nothing */
};

/* The most telling first, each with the ticks that it takes to show. */
static const struct {
    sc_event_kind kind;
    int32_t delay;
} HIGHLIGHTS[] = {
    {SC_EVENT_SPOTTED, 8},      {SC_EVENT_HIT, 2},   {SC_EVENT_COYOTE, 8},
    {SC_EVENT_FLY, 20},         {SC_EVENT_STUN, 8},  {SC_EVENT_JUMP_MISSED, 2},
    {SC_EVENT_BUFFERED, 12},    {SC_EVENT_STEP, 2},  {SC_EVENT_TELEPORT, 12},
    {SC_EVENT_DEATH, 30},       {SC_EVENT_LOST, 8},  {SC_EVENT_JUMP, 20},
    {SC_EVENT_STEP_REFUSED, 2}, {SC_EVENT_HEARD, 8}, {SC_EVENT_PICKUP, 8},
};

typedef struct stretch {
    int32_t start, length;
} stretch;

typedef struct survey {
    int32_t first_of[SC_EVENT_KINDS]; /* or 0 */
    stretch longest[SC_MOTIONS];      /* of a gait, only once it has faded in, and up to a cycle */
} survey;

static survey survey_range(job *work) {
    const job_request *request = &work->plan.request;
    survey found = {.first_of = {0}};
    stretch latest[SC_MOTIONS] = {{0}};
    for (int32_t tick = request->first; tick <= request->last && job_reach(work, tick); tick++) {
        const sc_frame *frame = &run_now(work->play)->frame;
        for (uint32_t i = 0; i < frame->log.event_count; i++) {
            int32_t *first = &found.first_of[frame->log.events[i].kind];
            *first = *first ? *first : tick;
        }
        const sc_anim *anim = &frame->state->anim;
        stretch *now = &latest[anim->state];
        const bool gait = sc_is_gait(anim->state);
        if (gait && anim->weight < 1) {
            continue;
        }
        *now = now->start + now->length == tick ? *now : (stretch){tick, 0};
        now->length++;
        const bool repeating = gait && (float)now->length * anim->rate > SC_TICK_RATE;
        if (!repeating && now->length > found.longest[anim->state].length) {
            found.longest[anim->state] = *now;
        }
    }
    run_seek(work->play, 0);
    return found;
}

/* Moves the nearest pick that has not moved yet. Returns whether it did. */
static bool snap(sheet_pick *picks, bool *moved, int32_t tick) {
    int32_t nearest = -1;
    for (int32_t i = 0; i < SHEET_FRAMES; i++) {
        const int32_t apart = abs(picks[i].tick - tick);
        if (moved[i] && apart < CROWDED_TICKS) {
            return false;
        }
        if (!moved[i] && (nearest < 0 || apart < abs(picks[nearest].tick - tick))) {
            nearest = i;
        }
    }
    if (nearest >= 0) {
        picks[nearest].tick = tick;
        moved[nearest] = true;
    }
    return nearest >= 0;
}

static void pick_highlights(job_plan *plan, const survey *found) {
    bool moved[SHEET_FRAMES] = {false};
    for (size_t i = 0, count = 0; i < COUNT_OF(HIGHLIGHTS) && count < MOST_HIGHLIGHTS; i++) {
        const int32_t tick = found->first_of[HIGHLIGHTS[i].kind];
        count +=
            tick && snap(plan->picks, moved, mini(tick + HIGHLIGHTS[i].delay, plan->request.last));
    }
}

/* Deals the frames out in turn. Standing still gets only one, unless there is nothing else. */
static bool share_out(const survey *found, int32_t shares[SC_MOTIONS]) {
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

static void pick_cycles(job_plan *plan, const survey *found) {
    int32_t shares[SC_MOTIONS] = {0};
    if (!share_out(found, shares)) {
        return;
    }
    sheet_pick *next = plan->picks;
    for (int32_t motion = 0; motion < SC_MOTIONS; motion++) {
        const stretch cycle = found->longest[motion];
        for (int32_t i = 0; i < shares[motion]; i++) {
            *next++ = plan_slice(cycle.start, cycle.length, i, shares[motion]);
        }
    }
}

static int by_tick(const void *left, const void *right) {
    return ((const sheet_pick *)left)->tick - ((const sheet_pick *)right)->tick;
}

void picks_choose(job *work) {
    job_plan *plan = &work->plan;
    if (plan->request.every || plan->frames < SHEET_FRAMES) {
        return;
    }
    const survey found = survey_range(work);
    if (plan->request.picture.transparent) {
        pick_cycles(plan, &found);
    } else {
        pick_highlights(plan, &found);
    }
    qsort(plan->picks, SHEET_FRAMES, sizeof *plan->picks, by_tick);
}
