/* A run as one file that replays it bit for bit. */
#ifndef REPLAY_RECORD_H
#define REPLAY_RECORD_H

#include "level/scenario.h"
#include "replay/replay.h"

/* The last tick that a recording has: replay_end, or the next if a parameter changes there. */
int32_t replay_saved_end(const replay_t *replay);

/* What level/level_write.h takes. It lasts while the run is unchanged. */
typedef struct recording {
    level_scenario_t scenario;
    uint32_t left_out; /* of the level's own expectations */

    /* The scenario's arrays, which it owns. */
    sc_operation *inputs;
    level_expectation_t *expectations;
    level_hash_t *hashes;
} recording_t;

/* Records ticks 0 to `end`. The level's own expectations were written for all of its own input:
 * those that live play, or a run cut short, does not meet or reach are left out. Release the
 * recording even on failure. */
sc_result replay_record(const replay_t *replay, int32_t end, recording_t *recording,
                        sc_error *error);
void recording_release(recording_t *recording);

/* Writes the recording up to replay_saved_end, with the flags of platform/file.h. `left_out` may be
 * NULL. */
sc_result replay_save(const replay_t *replay, const char *path, unsigned flags, uint32_t *left_out,
                      sc_error *error);

/* An expectation added by hand that a recording cannot hold. */
typedef struct dropped_expectation {
    level_quantifier_t quantifier;
    const char *text;
    int32_t first;
    bool is_past_end; /* a branch has cut the run short of it */
    sc_error error;   /* otherwise, why it cannot be read */
} dropped_expectation_t;

/* Goes through those that would be dropped on a level with these guards. Start `next` at 0. */
bool replay_next_dropped(const replay_t *replay, const sc_field_scope *scope, size_t *next,
                         dropped_expectation_t *dropped);

/* Whether the run should match the level's recorded hashes: it has some, and nothing is changed. */
bool replay_has_hashes(const replay_t *replay);

/* The first tick simulated so far whose hash is not the recorded one, or NO_TICK. */
int32_t replay_first_desync(const replay_t *replay);

#endif
