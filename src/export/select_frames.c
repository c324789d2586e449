/* Chooses the ticks that a sheet shows when --every does not, by playing the run once. */
#include "export/select_frames.h"

#include <stdlib.h>

#include "base/scalar.h"
#include "base/trig.h"
#include "export/job_internal.h"
#include "scene/scene3d.h"
#include "view/explain.h"

/* ---- Looks ----------------------------------------------------------------------------------- */

#define SAME_LOOK 0.02f  /* nearer than this, two frames are alike */
#define CLOSE_LOOK 2.0f  /* a frame this near to another is worth half */
#define SPRITE_PACE 0.2f /* only the scenery shows how far the sprite view's runner has gone */

static bool is_in_the_picture(const job_request_t *request, const tick_view_t *tick_view,
                              sc_vec3 point) {
    const view_options_t view_options = {.view = request->picture.view};
    const camera_t camera =
        scene3d_camera(tick_view, view_options, request->width, request->height);
    const screen_point_t spot = camera_project(&camera, request->width, request->height, point);
    return view_options.view != LEVEL_VIEW_SPRITE && spot.distance > camera.near && spot.x >= 0 &&
           spot.x <= (float)request->width && spot.y >= 0 && spot.y <= (float)request->height;
}

static sc_vec3 facing_of(float yaw) {
    return vec3(sc_sin_degrees(yaw), 0, sc_cos_degrees(yaw));
}

static void add_other(look_t *look, sc_vec3 place, float yaw) {
    look->others = vec_add(look->others, place);
    look->others_facing = vec_add(look->others_facing, facing_of(yaw));
}

static int32_t latest_toast(const tick_view_t *tick_view) {
    const effects_state_t *effects = tick_view->effects;
    for (uint32_t i = effects->toast_count; i-- > 0;) {
        if (has_toast(tick_view, &effects->toasts[i].event)) {
            return (int32_t)effects->toasts[i].event.kind;
        }
    }
    return -1;
}

static look_t look_of(const job_request_t *request, const tick_view_t *tick_view,
                      const tick_view_t *b) {
    const sc_game_state *game = tick_view->game;
    const sc_mover *hero = &tick_view_hero(tick_view)->mover;
    look_t look = {.hero = hero->foot,
                   .facing = facing_of(hero->yaw),
                   .motion = (int32_t)tick_view_anim(tick_view)->state,
                   .mode = (int32_t)tick_view_hero(tick_view)->mode,
                   .health = (int32_t)tick_view_hero(tick_view)->vitals.health,
                   .toast = request->picture.clean ? -1 : latest_toast(tick_view)};
    if (b) {
        look.gap = vec_sub(tick_view_hero(b)->mover.foot, hero->foot);
    }
    if (request->picture.view == LEVEL_VIEW_SPRITE) {
        const bool strides = tick_view_anim(tick_view)->state != SC_MOTION_IDLE &&
                             sc_is_gait(tick_view_anim(tick_view)->state);
        look.hero = vec3(SPRITE_PACE * hero->foot.x, hero->foot.y, SPRITE_PACE * hero->foot.z);
        look.stride = strides ? sc_sin_degrees(360 * tick_view_hero_cycle(tick_view).phase) : 0;
    } else if (request->picture.view == LEVEL_VIEW_FOLLOW) {
        look.eye = vec_sub(tick_view_camera(tick_view)->position, hero->foot);
    }
    for (int32_t i = BEFORE_GUARDS; tick_view_next_actor(tick_view, &i);) {
        const sc_guard *guard = &game->guards[i];
        if (is_in_the_picture(request, tick_view, scene3d_overhead(tick_view, i))) {
            add_other(&look, guard->mover.foot, guard->mover.yaw);
            look.guard_modes |= 1U << guard->mode;
        }
    }
    for (uint32_t i = 0; i < game->header->hero_count; i++) {
        const sc_mover *other = &game->heroes[i].mover;
        if (other != hero && game->heroes[i].slot.present &&
            is_in_the_picture(request, tick_view, other->foot)) {
            add_other(&look, other->foot, other->yaw);
        }
    }
    for (uint32_t i = 0; i < game->header->body_count; i++) {
        const sc_body *body = &game->bodies[i];
        const sc_vec3 middle = vec_scale(vec_add(body->bounds.low, body->bounds.high), 0.5f);
        if (body->on && is_in_the_picture(request, tick_view, middle)) {
            add_other(&look, body->position, body->yaw);
        }
    }
    return look;
}

static float look_distance(const look_t *a, const look_t *b) {
    const int32_t differences = (a->guard_modes != b->guard_modes) + (a->motion != b->motion) +
                                (a->mode != b->mode) + (a->health != b->health) +
                                (a->toast != b->toast);
    return vec_distance(a->hero, b->hero) + vec_distance(a->facing, b->facing) +
           vec_distance(a->eye, b->eye) + vec_distance(a->gap, b->gap) +
           vec_distance(a->others, b->others) + vec_distance(a->others_facing, b->others_facing) +
           fabsf(a->stride - b->stride) + (float)differences;
}

/* ---- Highlights ------------------------------------------------------------------------------ */

#define CROWDED_TICKS 30.0f           /* a highlight this near to another is worth half */
#define SAME_MOMENT_STALENESS 1000.0f /* taken only when nothing else is left */
#define OUT_OF_SIGHT 0.1f /* what is left of the worth of a guard who is not in the picture */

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

static int32_t situation_of(const tick_view_t *tick_view) {
    const sc_game_state *game = tick_view->game;
    const int32_t guard = sc_game_state_most_alert(game);
    const int32_t alarm = guard == SC_NO_GUARD ? 0 : (int32_t)game->guards[guard].mode;
    const sc_hero *hero = tick_view_hero(tick_view);
    return 2 * (alarm * SC_HERO_MODES + (int32_t)hero->mode) + (hero->mover.slope > 0);
}

static highlight_t highlight_at(const frame_candidates_t *candidates, const tick_view_t *tick_view,
                                int32_t index, int32_t actor, int32_t delay) {
    const bool shown =
        actor == tick_view_hero_actor(tick_view) || actor == SC_NO_ACTOR ||
        is_in_the_picture(candidates->request, tick_view, scene3d_overhead(tick_view, actor));
    return (highlight_t){mini(tick_view_tick(tick_view) + delay, candidates->request->last), index,
                         actor, situation_of(tick_view),
                         .score = TOPICS[index].score * (shown ? 1 : OUT_OF_SIGHT)};
}

/* Of two in a slice the first stays, unless the second can be seen better. */
static void offer(frame_candidates_t *candidates, highlight_t found) {
    highlight_t *kept = &candidates->by_slice[slice_of(candidates, found.tick)][found.topic];
    *kept = found.score > kept->score ? found : *kept;
}

static void note_event(frame_candidates_t *candidates, const tick_view_t *tick_view,
                       int32_t index) {
    const sc_log *log = &tick_view->game->log;
    for (uint32_t i = 0; i < log->event_count; i++) {
        if ((int32_t)log->events[i].kind == TOPICS[index].code) {
            offer(candidates, highlight_at(candidates, tick_view, index, log->events[i].actor,
                                           TOPICS[index].delay));
        }
    }
}

static void note_mode(frame_candidates_t *candidates, const tick_view_t *tick_view, int32_t index) {
    for (int32_t i = BEFORE_GUARDS; tick_view_next_actor(tick_view, &i);) {
        const mode_change_t *change = &tick_view->effects->changes[i];
        if (change->age == 0 && (int32_t)change->to == TOPICS[index].code) {
            offer(candidates, highlight_at(candidates, tick_view, index, i, TOPICS[index].delay));
        }
    }
}

/* One that ends before its delay is up is too slight to show. */
static void note_reason(frame_candidates_t *candidates, const tick_view_t *tick_view,
                        int32_t index) {
    const sc_log *log = &tick_view->game->log;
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
static void note_routine(frame_candidates_t *candidates, const tick_view_t *tick_view,
                         const look_t *look) {
    for (int32_t i = 0; i < SHEET_FRAMES; i++) {
        const sheet_pick_t middle =
            plan_slice(candidates->request->first, span_of(candidates), i, SHEET_FRAMES);
        if (middle.tick == tick_view_tick(tick_view)) {
            candidates->by_slice[i][ROUTINE] =
                highlight_at(candidates, tick_view, ROUTINE, tick_view_hero_actor(tick_view), 0);
            candidates->by_slice[i][ROUTINE].look = *look;
        }
    }
}

/* Where all the action is in a small part of the range, the middles of the slices miss it. */
static void note_change(frame_candidates_t *candidates, const tick_view_t *tick_view,
                        const look_t *look) {
    highlight_t *changes = candidates->changes;
    candidates->change_step = maxf(candidates->change_step, SAME_LOOK);
    if (candidates->change_count > 0 && look_distance(&changes[candidates->change_count - 1].look,
                                                      look) < candidates->change_step) {
        return;
    }
    if (candidates->change_count == MAX_CHANGES) {
        candidates->change_count /= 2;
        candidates->change_step *= 2;
        for (ptrdiff_t i = 0; i < candidates->change_count; i++) {
            changes[i] = changes[2 * i];
        }
    }
    changes[candidates->change_count] =
        highlight_at(candidates, tick_view, ROUTINE, tick_view_hero_actor(tick_view), 0);
    changes[candidates->change_count++].look = *look;
}

/* A highlight is offered before its tick has come. */
static void note_look(frame_candidates_t *candidates, int32_t tick, const look_t *look) {
    highlight_t *slice = candidates->by_slice[slice_of(candidates, tick)];
    for (size_t i = 0; i < COUNT_OF(TOPICS); i++) {
        if (slice[i].tick == tick) {
            slice[i].look = *look;
        }
    }
}

void highlights_note(frame_candidates_t *candidates, const tick_view_t *tick_view,
                     const tick_view_t *b) {
    const bool following = candidates->request->picture.view == LEVEL_VIEW_FOLLOW;
    const look_t look = look_of(candidates->request, tick_view, b);
    note_routine(candidates, tick_view, &look);
    note_change(candidates, tick_view, &look);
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
    note_look(candidates, tick_view_tick(tick_view), &look);
}

/* Two highlights of one moment, such as a noise heard and the suspicion that it raises. */
static bool is_same_moment(const highlight_t *a, const highlight_t *b) {
    return abs(a->tick - b->tick) < SC_TICK_RATE &&
           vec_distance(a->look.hero, b->look.hero) < CLOSE_LOOK &&
           a->look.motion == b->look.motion && a->look.guard_modes == b->look.guard_modes &&
           a->look.health == b->look.health;
}

/* What a frame would add to those taken: less for each that is like it, and for one that is near in
 * time or looks. A routine frame is worth as much as the gap that it fills, up to two slices. */
static float gain_of(const frame_candidates_t *candidates, const highlight_t *next,
                     const highlight_t *taken, int32_t count) {
    const bool routine = next->topic == ROUTINE;
    float gap = (float)span_of(candidates) / PARTS_COVERED;
    float staleness = 1;
    float unlike = INFINITY;
    for (int32_t i = 0; i < count; i++) {
        gap = minf(gap, (float)abs(taken[i].tick - next->tick));
        unlike = minf(unlike, look_distance(&taken[i].look, &next->look));
        staleness += is_same_moment(&taken[i], next) ? SAME_MOMENT_STALENESS : 0;
        if (routine ? taken[i].situation == next->situation : taken[i].topic == next->topic) {
            staleness += routine || taken[i].actor == next->actor ? 3 : 0.5f;
        }
    }
    const float room = routine ? minf(gap * SHEET_FRAMES / (float)span_of(candidates), 2) : 1;
    const float novelty =
        unlike < SAME_LOOK ? 0 : 1 / (1 + CLOSE_LOOK * CLOSE_LOOK / (unlike * unlike));
    return next->score * novelty * room * gap * gap / (gap * gap + CROWDED_TICKS * CROWDED_TICKS) /
           staleness;
}

/* The best of a run of slices; its score is 0 if all are like those taken. */
static highlight_t best_of(const frame_candidates_t *candidates, int32_t first, int32_t end,
                           const highlight_t *taken, int32_t count) {
    highlight_t best = {0};
    float max = 0;
    const int32_t topical = (end - first) * HIGHLIGHT_TOPICS;
    for (int32_t i = 0; i < topical + candidates->change_count; i++) {
        const highlight_t *next =
            i < topical ? &candidates->by_slice[first + i / HIGHLIGHT_TOPICS][i % HIGHLIGHT_TOPICS]
                        : &candidates->changes[i - topical];
        const int32_t slice = slice_of(candidates, next->tick);
        const bool is_there = i < topical || (slice >= first && slice < end);
        const float gain = is_there ? gain_of(candidates, next, taken, count) : 0;
        if (gain > max) {
            max = gain;
            best = *next;
        }
    }
    return best;
}

int32_t highlights_choose(const frame_candidates_t *candidates, sheet_pick_t picks[SHEET_FRAMES]) {
    const int32_t slices = SHEET_FRAMES / PARTS_COVERED;
    highlight_t taken[SHEET_FRAMES] = {{0}};
    int32_t count = 0;
    for (int32_t turn = 0; count < SHEET_FRAMES && turn < PARTS_COVERED + SHEET_FRAMES; turn++) {
        taken[count] = turn < PARTS_COVERED
                           ? best_of(candidates, turn * slices, (turn + 1) * slices, taken, count)
                           : best_of(candidates, 0, SHEET_FRAMES, taken, count);
        picks[count].tick = taken[count].tick;
        count += taken[count].score > 0;
    }
    return count;
}

/* ---- A sheet's ticks ------------------------------------------------------------------------- */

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
        const sc_anim *anim = tick_view_anim(replay_current(job->replay));
        tick_span_t *now = &latest[anim->state];
        const bool gait = sc_is_gait(anim->state);
        if (gait && anim->weight < 1) {
            continue;
        }
        *now = now->start + now->length == tick ? *now : (tick_span_t){tick, 0};
        now->length++;
        const float rate = tick_view_hero_cycle(replay_current(job->replay)).rate;
        const bool repeating = gait && (float)now->length * rate > SC_TICK_RATE;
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
        highlights_note(&candidates, replay_current(job->replay), replay_current_b(job->replay));
    }
    const int32_t count = highlights_choose(&candidates, job->plan.picks);
    pthread_mutex_lock(&job->lock);
    plan_shorten_sheet(&job->plan, count);
    pthread_mutex_unlock(&job->lock);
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
    qsort(plan->picks, (size_t)plan->frames, sizeof *plan->picks, compare_ticks);
}
