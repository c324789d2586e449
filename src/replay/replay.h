/* A replay is a level being played: forward, backward, and beside a second run, B, with other
 * parameters. See also edit.h, timeline.h, compare.h, expect.h, record.h and param_export.h.
 *
 * A run belongs to one thread; give another thread a replay_copy. */
#ifndef REPLAY_REPLAY_H
#define REPLAY_REPLAY_H

#include "game/condition.h"
#include "replay/tick_view.h"

typedef struct replay replay_t;

enum {
    NO_TICK = -1
};

typedef enum replay_side {
    REPLAY_A,
    REPLAY_B,
    REPLAY_SIDES
} replay_side_t;

typedef struct setting_list {
    const sc_setting *items;
    size_t count;
} setting_list_t;

typedef struct replay_setup {
    setting_list_t settings; /* over the level's own `set` */
    setting_list_t versus;   /* what B changes; none for no B */
    bool forward_only;       /* keeps no history: the timeline is empty, and going back is slow */
} replay_setup_t;

/* Starts at tick 0. It takes over the level, even on failure, and frees it with its last copy.
 * Nothing in the setup need outlive the call. */
sc_result replay_create(level_t *level, const replay_setup_t *setup, replay_t **made,
                        sc_error *error);
void replay_destroy(replay_t *replay);

/* A forward-only run with the same input, expectations and B, at tick 0. Nothing that is then done
 * to the original, even destroying it, affects the copy. */
sc_result replay_copy(const replay_t *replay, replay_t **copy, sc_error *error);

/* The same without B, and with these settings from the start, as if it had been made with them. */
sc_result replay_copy_with(const replay_t *replay, setting_list_t settings, replay_t **copy,
                           sc_error *error);

/* The same with no settings. */
sc_result replay_copy_for_saving(const replay_t *replay, replay_t **copy, sc_error *error);

/* The present tick. Moving the run changes it in place. Anything in edit.h or replay_set_versus may
 * replace its level and baked level, so ask again afterwards. replay_current_b is B's, or NULL
 * with no B. */
const tick_view_t *replay_current(const replay_t *replay);
const tick_view_t *replay_current_b(const replay_t *replay);

/* Which hero the views of both runs follow. It changes nothing that is played or saved. */
void replay_follow(replay_t *replay, uint32_t slot);

const level_t *replay_level(const replay_t *replay);
int32_t replay_tick(const replay_t *replay);

/* The last tick of this branch: the file's `ticks` until live play cuts or extends it. */
int32_t replay_end(const replay_t *replay);

/* ---- Moving at once. Ticks are clamped to those that a run can have. ------------------------- */

/* One tick on, with what was played there before, or the file's input, or the autopilot. */
void replay_step(replay_t *replay);
void replay_seek(replay_t *replay, int32_t tick);

/* ---- Moving in slices, so that a key can interrupt ------------------------------------------- */

/* Each sets a goal for replay_seek_step. The second stops at the next tick at which A meets the
 * condition, or else at `limit`. */
void replay_seek_begin(replay_t *replay, int32_t tick);
void replay_seek_until(replay_t *replay, const sc_condition *condition, int32_t limit);

/* Simulates about `budget` ticks: toward the goal, then to fill in the timeline up to replay_end.
 * Returns whether work is left. */
bool replay_seek_step(replay_t *replay, int32_t budget);

/* Whether it is still on the way to a goal. Meanwhile replay_current is some earlier tick. */
bool replay_is_seeking(const replay_t *replay);
int32_t replay_seek_target(const replay_t *replay);

/* Gives up the goal, and stays at the tick that it has reached. */
void replay_seek_cancel(replay_t *replay);

/* Whether A meets a condition at the present tick. */
bool replay_meets(const replay_t *replay, const sc_condition *condition);

/* How many ticks it has simulated in all: the price of its seeking. */
uint64_t replay_ticks_simulated(const replay_t *replay);

/* The bytes held by snapshots, the timeline, the input and all that can be undone. */
size_t replay_history_size(const replay_t *replay);

#endif
