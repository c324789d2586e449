/* Moves A and B together to any tick, at once or in slices. */
#include "replay/replay_internal.h"

void run_forget(replay_t *play, int32_t tick) {
    for (int i = 0; i < RUN_SIDES && play->lanes[i]; i++) {
        lane_forget(play->lanes[i], tick);
    }
}

/* The tick that both sides have reached. */
static int32_t slower_tick(const replay_t *play) {
    const tick_view_t *other = run_other(play);
    return other ? mini(run_tick(play), moment_tick(other)) : run_tick(play);
}

static bool is_at(const replay_t *play, int32_t tick) {
    const tick_view_t *other = run_other(play);
    return run_tick(play) == tick && (!other || moment_tick(other) == tick);
}

/* Each of these three returns what is left of the budget. */
static int32_t approach(replay_t *play, int32_t tick, int32_t budget) {
    int32_t spent = 0;
    for (int i = 0; i < RUN_SIDES && play->lanes[i]; i++) {
        track_t *side = play->lanes[i];
        spent = maxi(spent, lane_approach(side, &side->head, tick, budget));
    }
    play->tape.end = maxi(play->tape.end, run_tick(play));
    return budget - spent;
}

static int32_t pursue_goal(replay_t *play, int32_t budget) {
    while (play->until.count > 0 && budget > 0 && run_tick(play) < play->goal) {
        budget = approach(play, run_tick(play) + 1, budget);
        if (run_meets(play, &play->until)) {
            run_head_for(play, run_tick(play));
        }
    }
    return approach(play, play->goal, budget);
}

static int32_t survey(track_t *side, int32_t end, int32_t budget) {
    const bool is_known = !side->past || history_timeline(side->past).count > end;
    return is_known ? budget : budget - lane_approach(side, &side->scout, end, budget);
}

void run_head_for(replay_t *play, int32_t tick) {
    play->goal = clampi(tick, 0, LEVEL_MOST_TICKS);
    play->until.count = 0;
}

void run_head_until(replay_t *play, const sc_condition *condition, int32_t limit) {
    run_arrive(play);
    run_head_for(play, maxi(limit, run_tick(play)));
    play->until = *condition;
}

bool run_work(replay_t *play, int32_t budget) {
    budget = pursue_goal(play, budget);
    for (int i = 0; i < RUN_SIDES && play->lanes[i]; i++) {
        budget = survey(play->lanes[i], play->tape.end, budget);
    }
    return run_measure_gap(play, budget) <= 0;
}

void run_arrive(replay_t *play) {
    pursue_goal(play, INT32_MAX);
    play->until.count = 0;
}

void run_seek(replay_t *play, int32_t tick) {
    run_head_for(play, tick);
    run_arrive(play);
}

void run_step(replay_t *play) {
    run_arrive(play);
    run_seek(play, run_tick(play) + 1);
}

void run_stop(replay_t *play) {
    run_seek(play, slower_tick(play));
}

bool run_is_seeking(const replay_t *play) {
    return !is_at(play, play->goal);
}

int32_t run_goal(const replay_t *play) {
    return play->goal;
}
