/* Moves A and B together to any tick, at once or in slices. */
#include "replay/replay_internal.h"

void replay_invalidate_from(replay_t *replay, int32_t tick) {
    for (int i = 0; i < REPLAY_SIDES && replay->tracks[i]; i++) {
        track_invalidate_from(replay->tracks[i], tick);
    }
}

/* The tick that both sides have reached. */
static int32_t slower_tick(const replay_t *replay) {
    const tick_view_t *other = replay_current_b(replay);
    return other ? mini(replay_tick(replay), tick_view_tick(other)) : replay_tick(replay);
}

static bool is_at(const replay_t *replay, int32_t tick) {
    const tick_view_t *other = replay_current_b(replay);
    return replay_tick(replay) == tick && (!other || tick_view_tick(other) == tick);
}

/* Each of these three returns what is left of the budget. */
static int32_t approach(replay_t *replay, int32_t tick, int32_t budget) {
    int32_t spent = 0;
    for (int i = 0; i < REPLAY_SIDES && replay->tracks[i]; i++) {
        track_t *track = replay->tracks[i];
        spent = maxi(spent, track_seek(track, &track->head, tick, budget));
    }
    replay->input_log.end = maxi(replay->input_log.end, replay_tick(replay));
    return budget - spent;
}

static int32_t seek_toward_target(replay_t *replay, int32_t budget) {
    while (replay->until.count > 0 && budget > 0 && replay_tick(replay) < replay->seek_target) {
        budget = approach(replay, replay_tick(replay) + 1, budget);
        if (replay_meets(replay, &replay->until)) {
            replay_seek_begin(replay, replay_tick(replay));
        }
    }
    return approach(replay, replay->seek_target, budget);
}

static int32_t fill_timeline(track_t *track, int32_t end, int32_t budget) {
    const bool is_known = !track->history || history_timeline(track->history).count > end;
    return is_known ? budget : budget - track_seek(track, &track->lookup, end, budget);
}

void replay_seek_begin(replay_t *replay, int32_t tick) {
    replay->seek_target = clampi(tick, 0, LEVEL_MAX_TICKS);
    replay->until.count = 0;
}

void replay_seek_until(replay_t *replay, const sc_condition *condition, int32_t limit) {
    replay_seek_finish(replay);
    replay_seek_begin(replay, maxi(limit, replay_tick(replay)));
    replay->until = *condition;
}

bool replay_seek_step(replay_t *replay, int32_t budget) {
    budget = seek_toward_target(replay, budget);
    for (int i = 0; i < REPLAY_SIDES && replay->tracks[i]; i++) {
        budget = fill_timeline(replay->tracks[i], replay->input_log.end, budget);
    }
    return replay_measure_diff(replay, budget) <= 0;
}

void replay_seek_finish(replay_t *replay) {
    seek_toward_target(replay, INT32_MAX);
    replay->until.count = 0;
}

void replay_seek(replay_t *replay, int32_t tick) {
    replay_seek_begin(replay, tick);
    replay_seek_finish(replay);
}

void replay_step(replay_t *replay) {
    replay_seek_finish(replay);
    replay_seek(replay, replay_tick(replay) + 1);
}

void replay_seek_cancel(replay_t *replay) {
    replay_seek(replay, slower_tick(replay));
}

bool replay_is_seeking(const replay_t *replay) {
    return !is_at(replay, replay->seek_target);
}

int32_t replay_seek_target(const replay_t *replay) {
    return replay->seek_target;
}
