/* Chooses the ticks that a sheet shows. */
#include "export/select_frames.h"

#include <stdlib.h>

#include "base/scalar.h"
#include "export/job_internal.h"
#include "scene/scene3d.h"

/* ---- Highlights ------------------------------------------------------------------------------ */

#define CROWDED_TICKS 30.0f /* a highlight this near to another is worth half */
#define OUT_OF_SIGHT 0.1f   /* what is left of the worth of a guard who is not in the picture */

enum {
    ROUTINE,          /* the topic of the middle of a slice, where nothing need happen */
    PARTS_COVERED = 4 /* the range has this many, and each gets a frame */
};

typedef enum topic_trigger {
    ON_NOTHING,
    ON_EVENT,
    ON_MODE,         /* that a guard changes to */
    ON_REASON,       /* shown while it lasts */
    ON_CAMERA_REASON /* the same, in the follow view only */
} topic_trigger_t;

typedef struct topic {
    topic_trigger_t on;
    int32_t code;
    int32_t delay; /* the ticks that it takes to show */
    float score;
} topic_t;

/* clang-format off */
static const topic_t TOPICS[] = {
    [ROUTINE] = {ON_NOTHING, 0, 0, 1},
    {ON_EVENT,         SC_EVENT_SPOTTED,      16, 10},
    {ON_EVENT,         SC_EVENT_HIT,          2,  10},
    {ON_EVENT,         SC_EVENT_COYOTE,       8,  9},
    {ON_EVENT,         SC_EVENT_FLY,          20, 9},
    {ON_EVENT,         SC_EVENT_STUN,         8,  9},
    {ON_EVENT,         SC_EVENT_JUMP_MISSED,  2,  8},
    {ON_EVENT,         SC_EVENT_JUMP_SHORT,   2,  8},
    {ON_EVENT,         SC_EVENT_BUFFERED,     12, 8},
    {ON_EVENT,         SC_EVENT_DEATH,        30, 8},
    {ON_EVENT,         SC_EVENT_TELEPORT,     12, 7},
    {ON_EVENT,         SC_EVENT_LOST,         8,  6},
    {ON_EVENT,         SC_EVENT_STEP,         2,  5},
    {ON_EVENT,         SC_EVENT_PICKUP,       8,  5},
    {ON_EVENT,         SC_EVENT_STEP_REFUSED, 2,  4},
    {ON_EVENT,         SC_EVENT_RESPAWN,      8,  3},
    {ON_EVENT,         SC_EVENT_HEARD,        20, 2},
    {ON_EVENT,         SC_EVENT_JUMP,         20, 2},
    {ON_MODE,          SC_GUARD_FLEE,         20, 9},
    {ON_MODE,          SC_GUARD_SUSPECT,      8,  4},
    {ON_MODE,          SC_GUARD_RETURN,       30, 4},
    {ON_MODE,          SC_GUARD_PATROL,       8,  2},
    {ON_REASON,        SC_CEILING,            0,  8},
    {ON_REASON,        SC_SLIDING,            8,  7},
    {ON_REASON,        SC_FLY_EMPTY,          0,  5},
    {ON_REASON,        SC_FLY_CONTACT,        0,  4},
    {ON_REASON,        SC_SIGHT_BLOCKED,      20, 3},
    {ON_CAMERA_REASON, SC_CAMERA_RAISED,      20, 8},
    {ON_CAMERA_REASON, SC_CAMERA_BEHIND,      20, 8},
    {ON_CAMERA_REASON, SC_CAMERA_PULLED_IN,   25, 7},
    {ON_CAMERA_REASON, SC_CAMERA_RETURNING,   30, 4},
};
/* clang-format on */

_Static_assert(COUNT_OF(TOPICS) <= HIGHLIGHT_TOPICS, "a shortlist has room for every topic");

static int32_t span_of(const frame_candidates_t *candidates) {
    return candidates->request->last - candidates->request->first + 1;
}

static int32_t slice_of(const frame_candidates_t *candidates, int32_t tick) {
    return (tick - candidates->request->first) * SHEET_FRAMES / span_of(candidates);
}

static int32_t situation_of(const sc_game_state *game) {
    const int32_t guard = sc_game_state_most_alert(game);
    const int32_t alarm = guard == SC_NO_GUARD ? 0 : (int32_t)game->state->guards[guard].guard.mode;
    const sc_hero *hero = &game->state->hero;
    return 2 * (alarm * SC_HERO_MODES + (int32_t)hero->mode) + (hero->mover.slope > 0);
}

static bool is_in_the_picture(const job_request_t *request, const tick_view_t *tick_view,
                              int32_t guard) {
    const view_options_t view_options = {.view = request->picture.view};
    const camera_t camera =
        scene3d_camera(tick_view, view_options, request->width, request->height);
    const screen_point_t spot = camera_project(&camera, request->width, request->height,
                                               scene3d_overhead(tick_view, guard));
    return view_options.view != LEVEL_VIEW_SPRITE && spot.distance > camera.near && spot.x >= 0 &&
           spot.x <= (float)request->width && spot.y >= 0 && spot.y <= (float)request->height;
}

static highlight_t highlight_at(const frame_candidates_t *candidates, const tick_view_t *tick_view,
                                int32_t index, int32_t actor, int32_t delay) {
    const bool shown = actor == SC_HERO || is_in_the_picture(candidates->request, tick_view, actor);
    return (highlight_t){mini(tick_view_tick(tick_view) + delay, candidates->request->last), index,
                         actor, situation_of(&tick_view->game),
                         TOPICS[index].score * (shown ? 1 : OUT_OF_SIGHT)};
}

/* Of two in a slice the first stays, unless the second can be seen better. */
static void offer(frame_candidates_t *candidates, highlight_t found) {
    highlight_t *kept = &candidates->candidates[slice_of(candidates, found.tick)][found.topic];
    *kept = found.score > kept->score ? found : *kept;
}

static void note_event(frame_candidates_t *candidates, const tick_view_t *tick_view,
                       int32_t index) {
    const sc_log *log = &tick_view->game.log;
    for (uint32_t i = 0; i < log->event_count; i++) {
        if ((int32_t)log->events[i].kind == TOPICS[index].code) {
            offer(candidates, highlight_at(candidates, tick_view, index, log->events[i].actor,
                                           TOPICS[index].delay));
        }
    }
}

static void note_mode(frame_candidates_t *candidates, const tick_view_t *tick_view, int32_t index) {
    for (int32_t i = 0; i < (int32_t)tick_view->level->spawns.guard_count; i++) {
        const mode_change_t *change = &tick_view->effects->changes[i];
        if (change->age == 0 && (int32_t)change->to == TOPICS[index].code) {
            offer(candidates, highlight_at(candidates, tick_view, index, i, TOPICS[index].delay));
        }
    }
}

/* One that ends before its delay is up is too slight to show. */
static void note_reason(frame_candidates_t *candidates, const tick_view_t *tick_view,
                        int32_t index) {
    const sc_log *log = &tick_view->game.log;
    uint32_t i = 0;
    while (i < log->reason_count && (int32_t)log->reasons[i].code != TOPICS[index].code) {
        i++;
    }
    if (i == log->reason_count) {
        candidates->lasted[index] = 0;
    } else if (candidates->lasted[index]++ == TOPICS[index].delay) {
        offer(candidates, highlight_at(candidates, tick_view, index, log->reasons[i].actor, 0));
    }
}

/* In a short range, a slice's middle may round into the slice before, so these are not offered. */
static void note_routine(frame_candidates_t *candidates, const tick_view_t *tick_view) {
    for (int32_t i = 0; i < SHEET_FRAMES; i++) {
        const sheet_pick_t middle =
            plan_slice(candidates->request->first, span_of(candidates), i, SHEET_FRAMES);
        if (middle.tick == tick_view_tick(tick_view)) {
            candidates->candidates[i][ROUTINE] =
                highlight_at(candidates, tick_view, ROUTINE, SC_HERO, 0);
        }
    }
}

void highlights_note(frame_candidates_t *candidates, const tick_view_t *tick_view) {
    const bool following = candidates->request->picture.view == LEVEL_VIEW_FOLLOW;
    note_routine(candidates, tick_view);
    for (int32_t i = 0; i < (int32_t)COUNT_OF(TOPICS); i++) {
        const topic_trigger_t on = TOPICS[i].on;
        if (on == ON_EVENT) {
            note_event(candidates, tick_view, i);
        } else if (on == ON_MODE) {
            note_mode(candidates, tick_view, i);
        } else if (on == ON_REASON || (on == ON_CAMERA_REASON && following)) {
            note_reason(candidates, tick_view, i);
        }
    }
}

/* What a frame would add to those taken: less for each that is like it, and for one that is near.
 * A routine frame is worth as much as the gap that it fills, up to two slices. */
static float gain_of(const frame_candidates_t *candidates, const highlight_t *next,
                     const highlight_t *taken, int32_t count) {
    const bool routine = next->topic == ROUTINE;
    float gap = (float)span_of(candidates) / PARTS_COVERED;
    float staleness = 1;
    for (int32_t i = 0; i < count; i++) {
        gap = minf(gap, (float)abs(taken[i].tick - next->tick));
        if (routine ? taken[i].situation == next->situation : taken[i].topic == next->topic) {
            staleness += routine || taken[i].actor == next->actor ? 3 : 0.5f;
        }
    }
    const float room = routine ? minf(gap * SHEET_FRAMES / (float)span_of(candidates), 2) : 1;
    return next->score * room * gap * gap / (gap * gap + CROWDED_TICKS * CROWDED_TICKS) / staleness;
}

/* The best of a run of slices. */
static highlight_t best_of(const frame_candidates_t *candidates, int32_t first, int32_t end,
                           const highlight_t *taken, int32_t count) {
    highlight_t best = {.tick = candidates->request->first};
    float max = 0;
    for (int32_t slice = first; slice < end; slice++) {
        for (size_t i = 0; i < COUNT_OF(TOPICS); i++) {
            const float gain = gain_of(candidates, &candidates->candidates[slice][i], taken, count);
            if (gain > max) {
                max = gain;
                best = candidates->candidates[slice][i];
            }
        }
    }
    return best;
}

void highlights_choose(const frame_candidates_t *candidates, sheet_pick_t picks[SHEET_FRAMES]) {
    const int32_t slices = SHEET_FRAMES / PARTS_COVERED;
    highlight_t taken[SHEET_FRAMES] = {{0}};
    for (int32_t i = 0; i < SHEET_FRAMES; i++) {
        taken[i] = i < PARTS_COVERED ? best_of(candidates, i * slices, (i + 1) * slices, taken, i)
                                     : best_of(candidates, 0, SHEET_FRAMES, taken, i);
        picks[i].tick = taken[i].tick;
    }
}

/* ---- A sheet's ticks ------------------------------------------------------------------------- */

/* Which ticks a sheet shows when it is not told: the run is played once to find them. */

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
