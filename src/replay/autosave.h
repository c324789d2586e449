/* Saves a run to the archive as it changes. A save plays it all through again, so that is done on
 * another thread. */
#ifndef REPLAY_AUTOSAVE_H
#define REPLAY_AUTOSAVE_H

#include <pthread.h>
#include <stdatomic.h>

#include "replay/archive.h"

/* Start from zeroes, and end with autosave_finish. */
typedef struct autosave {
    archive_name_t name; /* of the run's file; empty it to leave that as it is and begin another */
    uint64_t revision;   /* of the run, as last saved */
    double seconds;      /* that the last finished save took */

    /* The save under way. */
    replay_t *copy; /* or NULL */
    archive_name_t copy_name;
    pthread_t thread;
    atomic_bool done;
    sc_result result;
    sc_error error;
} autosave_t;

/* Whether the run has edits that no save has begun on. */
bool autosave_is_behind(const autosave_t *autosave, const replay_t *replay);

/* Any save before it must have been finished. */
sc_result autosave_start(autosave_t *autosave, const replay_t *replay, sc_error *error);

/* Whether autosave_finish would have to wait. */
bool autosave_is_busy(autosave_t *autosave);

/* Gives the result of the save under way, or SC_OK if there is none. */
sc_result autosave_finish(autosave_t *autosave, sc_error *error);

#endif
