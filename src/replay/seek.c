/* Moves A and B together to any tick, at once or in slices. */
#include "replay/replay_internal.h"

void replay_invalidate_from(replay_t *play, int32_t tick) {
    for (int i = 0; i < REPLAY_SIDES && play->lanes[i]; i++) {
        track_invalidate_from(play->lanes[i], tick);
    }
}

/* The tick that both sides have reached. */
static int32_t slower_tick(const replay_t *play) {
    const tick_view_t *other = replay_current_b(play);
    return other ? mini(replay_tick(play), tick_view_tick(other)) : replay_tick(play);
}

static bool is_at(const replay_t *play, int32_t tick) {
    const tick_view_t *other = replay_current_b(play);
    return replay_tick(play) == tick && (!other || tick_view_tick(other) == tick);
}

/* Each of these three returns what is left of the budget. */
static int32_t approach(replay_t *play, int32_t tick, int32_t budget) {
    int32_t spent = 0;
    for (int i = 0; i < REPLAY_SIDES && play->lanes[i]; i++) {
        track_t *side = play->lanes[i];
        spent = maxi(spent, track_seek(side, &side->head, tick, budget));
    }
    play->tape.end = maxi(play->tape.end, replay_tick(play));
    return budget - spent;
}

static int32_t seek_toward_target(replay_t *play, int32_t budget) {
    while (play->until.count > 0 && budget > 0 && replay_tick(play) < play->goal) {
        budget = approach(play, replay_tick(play) + 1, budget);
        if (replay_meets(play, &play->until)) {
            replay_seek_begin(play, replay_tick(play));
        }
    }
    return approach(play, play->goal, budget);
}

static int32_t fill_timeline(track_t *side, int32_t end, int32_t budget) {
    const bool is_known = !side->past || history_timeline(side->past).count > end;
    return is_known ? budget : budget - track_seek(side, &side->scout, end, budget);
}

void replay_seek_begin(replay_t *play, int32_t tick) {
    play->goal = clampi(tick, 0, LEVEL_MAX_TICKS);
    play->until.count = 0;
}

void replay_seek_until(replay_t *play, const sc_condition *condition, int32_t limit) {
    replay_seek_finish(play);
    replay_seek_begin(play, maxi(limit, replay_tick(play)));
    play->until = *condition;
}

bool replay_seek_step(replay_t *play, int32_t budget) {
    budget = seek_toward_target(play, budget);
    for (int i = 0; i < REPLAY_SIDES && play->lanes[i]; i++) {
        budget = fill_timeline(play->lanes[i], play->tape.end, budget);
    }
    return replay_measure_diff(play, budget) <= 0;
}

void replay_seek_finish(replay_t *play) {
    seek_toward_target(play, INT32_MAX);
    play->until.count = 0;
}

void replay_seek(replay_t *play, int32_t tick) {
    replay_seek_begin(play, tick);
    replay_seek_finish(play);
}

void replay_step(replay_t *play) {
    replay_seek_finish(play);
    replay_seek(play, replay_tick(play) + 1);
}

void replay_seek_cancel(replay_t *play) {
    replay_seek(play, slower_tick(play));
}

bool replay_is_seeking(const replay_t *play) {
    return !is_at(play, play->goal);
}

int32_t replay_seek_target(const replay_t *play) {
    return play->goal;
}
