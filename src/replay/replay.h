/* A level being played: forward, backward, and beside a second run, B, with other parameters.
 * See also edit.h, timeline.h, compare.h, expect.h, record.h and tuning.h.
 *
 * A run belongs to one thread; give another thread a run_copy. */
#ifndef REPLAY_REPLAY_H
#define REPLAY_REPLAY_H

#include "game/condition.h"
#include "replay/tick_view.h"

typedef struct run run;

enum {
    NO_TICK = -1
};

typedef enum run_side {
    RUN_A,
    RUN_B,
    RUN_SIDES
} run_side;

typedef struct setting_list {
    const sc_setting *items;
    size_t count;
} setting_list;

typedef struct run_setup {
    setting_list settings; /* over the level's own `set` */
    setting_list versus;   /* what B changes; none for no B */
    bool forward_only;     /* keeps no history: the timeline is empty, and going back is slow */
} run_setup;

/* Starts at tick 0. It takes over the level, even on failure, and frees it with its last copy.
 * Nothing in the setup need outlive the call. */
sc_result run_create(level *place, const run_setup *setup, run **made, sc_error *error);
void run_destroy(run *play);

/* A forward-only run with the same input and the same B, at tick 0. Nothing that is then done to
 * the original, even destroying it, affects the copy. */
sc_result run_copy(const run *play, run **copy, sc_error *error);

/* The same with the expectations that were added, and without B. */
sc_result run_copy_for_saving(const run *play, run **copy, sc_error *error);

/* The present tick. Moving the run changes it in place. Anything in edit.h or run_set_versus may
 * replace its level and stage, so ask again afterwards. run_other is B's, or NULL with no B. */
const moment *run_now(const run *play);
const moment *run_other(const run *play);

const level *run_level(const run *play);
int32_t run_tick(const run *play);

/* The last tick of this branch: the file's `ticks` until live play cuts or extends it. */
int32_t run_end(const run *play);

/* ---- Moving at once. Ticks are clamped to those that a run can have. ------------------------- */

/* One tick on, with what was played there before, or the file's input, or the autopilot. */
void run_step(run *play);
void run_seek(run *play, int32_t tick);

/* ---- Moving in slices, so that a key can interrupt ------------------------------------------- */

/* Each sets a goal for run_work. The second stops at the next tick at which A meets the condition,
 * or else at `limit`. */
void run_head_for(run *play, int32_t tick);
void run_head_until(run *play, const sc_condition *condition, int32_t limit);

/* Simulates about `budget` ticks: toward the goal, then to fill in the timeline up to run_end.
 * Returns whether work is left. */
bool run_work(run *play, int32_t budget);

/* Whether it is still on the way to a goal. Meanwhile run_now is some earlier tick. */
bool run_is_seeking(const run *play);
int32_t run_goal(const run *play);

/* Gives up the goal, and stays at the tick that it has reached. */
void run_stop(run *play);

/* Whether A meets a condition at the present tick. */
bool run_meets(const run *play, const sc_condition *condition);

/* How many ticks it has simulated in all: the price of its seeking. */
uint64_t run_ticks_simulated(const run *play);

/* The bytes held by snapshots, the timeline, the input and all that can be undone. */
size_t run_history_size(const run *play);

#endif
