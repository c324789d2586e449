/* The internals of a replay, for the files of this folder alone. */
#ifndef REPLAY_REPLAY_INTERNAL_H
#define REPLAY_REPLAY_INTERNAL_H

#include "base/error.h"
#include "replay/track.h"
#include "replay/undo.h"

/* An expectation added by hand. It stays text, as a reload may change the guards that it names. */
typedef struct user_expectation {
    level_quantifier_t quantifier;
    char *text;
    int32_t first, last;
} user_expectation_t;

struct replay {
    input_log_t input_log;
    track_t *tracks[REPLAY_SIDES]; /* B's may be NULL */
    bool forward_only;
    bool overridden; /* it was started with settings of its own */

    uint32_t follows;
    int32_t seek_target;
    sc_condition until; /* ends the way to the goal early, if it has any clauses */

    uint64_t edit_count; /* of changes to the input log, and of expectations taken back */
    undo_stack_t undo;
    sc_array expectations; /* of user_expectation_t */
};

static inline const user_expectation_t *user_expectation(const replay_t *replay, size_t index) {
    return (const user_expectation_t *)replay->expectations.items + index;
}

/* Replaces the tracks with new ones, at tick 0, for the input log as it is now. On failure they
 * stay. */
sc_result replay_build_tracks(replay_t *replay, level_instance_t *instance, setting_list_t versus,
                              sc_error *error);

/* The input log has changed from this tick on. */
void replay_invalidate_from(replay_t *replay, int32_t tick);

/* Measures the difference between A and B over at most `budget` more ticks. Returns what is
 * left. */
int32_t replay_measure_diff(replay_t *replay, int32_t budget);

/* Works until it is at its goal. */
void replay_seek_finish(replay_t *replay);

#endif
