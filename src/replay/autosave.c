/* One thread to a save, on its own copy of the run. */
#include "replay/autosave.h"

#include <string.h>
#include <time.h>

#include "base/error.h"
#include "platform/file.h"
#include "replay/edit.h"

bool autosave_is_behind(const autosave_t *autosave, const replay_t *replay) {
    return replay_is_edited(replay) && replay_revision(replay) != autosave->revision;
}

static void *save_copy(void *context) {
    autosave_t *autosave = context;
    autosave->result = archive_save(autosave->copy, &autosave->copy_name, &autosave->error);
    struct timespec spent;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &spent);
    autosave->seconds = (double)spent.tv_sec + (double)spent.tv_nsec / 1e9;
    atomic_store(&autosave->done, true);
    return NULL;
}

sc_result autosave_start(autosave_t *autosave, const replay_t *replay, sc_error *error) {
    if (!*autosave->name.text) {
        autosave->name = archive_new_name();
    }
    autosave->copy_name = autosave->name;
    autosave->revision = replay_revision(replay);
    atomic_store(&autosave->done, false);
    const sc_result result = replay_copy_for_saving(replay, &autosave->copy, error);
    const int cause =
        result == SC_OK ? pthread_create(&autosave->thread, NULL, save_copy, autosave) : 0;
    if (cause != 0) {
        replay_destroy(autosave->copy);
        autosave->copy = NULL;
        return SC_FAIL(error, SC_IO_FAILED, "cannot start a thread: %s", errno_text(cause));
    }
    return result;
}

bool autosave_is_busy(autosave_t *autosave) {
    return autosave->copy && !atomic_load(&autosave->done);
}

sc_result autosave_finish(autosave_t *autosave, sc_error *error) {
    if (!autosave->copy) {
        return SC_OK;
    }
    pthread_join(autosave->thread, NULL);
    replay_destroy(autosave->copy);
    autosave->copy = NULL;
    if (autosave->result != SC_OK && error) {
        *error = autosave->error;
    }
    return autosave->result;
}
