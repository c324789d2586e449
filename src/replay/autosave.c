/* One thread to a save, on its own copy of the run. */
#include "replay/autosave.h"

#include <string.h>
#include <time.h>

#include "base/error.h"
#include "replay/edit.h"

bool autosave_is_behind(const autosave_t *saver, const replay_t *play) {
    return replay_is_edited(play) && replay_revision(play) != saver->revision;
}

static void *save_copy(void *context) {
    autosave_t *saver = context;
    saver->result = archive_save(saver->copy, &saver->copy_name, &saver->error);
    struct timespec spent;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &spent);
    saver->seconds = (double)spent.tv_sec + (double)spent.tv_nsec / 1e9;
    atomic_store(&saver->done, true);
    return NULL;
}

sc_result autosave_start(autosave_t *saver, const replay_t *play, sc_error *error) {
    if (!*saver->name.text) {
        saver->name = archive_new_name();
    }
    saver->copy_name = saver->name;
    saver->revision = replay_revision(play);
    atomic_store(&saver->done, false);
    const sc_result result = replay_copy_for_saving(play, &saver->copy, error);
    const int cause = result == SC_OK ? pthread_create(&saver->thread, NULL, save_copy, saver) : 0;
    if (cause != 0) {
        replay_destroy(saver->copy);
        saver->copy = NULL;
        return SC_FAIL(error, SC_IO_FAILED, "cannot start a thread: %s", strerror(cause));
    }
    return result;
}

bool autosave_is_busy(autosave_t *saver) {
    return saver->copy && !atomic_load(&saver->done);
}

sc_result autosave_finish(autosave_t *saver, sc_error *error) {
    if (!saver->copy) {
        return SC_OK;
    }
    pthread_join(saver->thread, NULL);
    replay_destroy(saver->copy);
    saver->copy = NULL;
    if (saver->result != SC_OK && error) {
        *error = saver->error;
    }
    return saver->result;
}
