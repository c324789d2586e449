/* A run as one file that replays it bit for bit. */
#ifndef RUN_RECORD_H
#define RUN_RECORD_H

#include "run/run.h"

/* Writes ticks 0 to run_end, replacing any file at the path. The level's own expectations were
 * written for its own input: those that live play does not meet are left out, and counted in
 * `left_out`, which may be NULL. */
sc_result run_save(const run *play, const char *path, uint32_t *left_out, sc_error *error);

/* Whether the run should match the level's recorded hashes: it has some, and nothing is changed. */
bool run_has_hashes(const run *play);

/* The first tick simulated so far whose hash is not the recorded one, or NO_TICK. */
int32_t run_departure(const run *play);

/* Where the last run played is kept, under $XDG_STATE_HOME/sconce; the caller frees it. NULL if
 * there is no home directory. The file may not exist. */
char *last_run_path(void);

/* Saves it there, making the folder if need be. */
sc_result run_save_last(const run *play, sc_error *error);

#endif
