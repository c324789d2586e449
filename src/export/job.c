/* A job's life, on a thread that directs it. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "export/job_internal.h"
#include "replay/record.h"

enum {
    NANOSECONDS = 1000000000
};

static void stop(export_job_t *work) {
    work->stopping = true;
    pthread_cond_broadcast(&work->frame_done);
}

void job_note(export_job_t *work, sc_result result, const sc_error *error) {
    if (result != SC_OK) {
        pthread_mutex_lock(&work->lock);
        work->failure = work->failure.code == SC_OK ? *error : work->failure;
        stop(work);
        pthread_mutex_unlock(&work->lock);
    }
}

bool job_reach(export_job_t *work, int32_t tick) {
    while (replay_tick(work->play) < tick && !work->stopping) {
        replay_step(work->play);
    }
    return !work->stopping;
}

static sc_result stream(const char *bytes, size_t size, sc_error *error) {
    while (size > 0) {
        const ssize_t written = write(STDOUT_FILENO, bytes, size);
        if (written < 0) {
            return SC_FAIL(error, SC_IO_FAILED, "cannot write to standard output: %s",
                           strerror(errno));
        }
        bytes += written;
        size -= (size_t)written;
    }
    return SC_OK;
}

sc_result job_deliver(export_job_t *work, const char *name, const void *bytes, size_t size,
                      sc_error *error) {
    const sc_result result = work->plan.streamed ? stream(bytes, size, error)
                                                 : folder_write(work, name, bytes, size, error);
    pthread_mutex_lock(&work->lock);
    work->report.bytes += result == SC_OK ? size : 0;
    pthread_mutex_unlock(&work->lock);
    return result;
}

sc_result job_compose(export_job_t *work, const char *name, write_fn *compose, sc_error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) {
        return SC_NO_MEMORY(error);
    }
    compose(work, out);
    const bool lost = ferror(out);
    sc_result result = fclose(out) != 0 || lost ? SC_NO_MEMORY(error) : SC_OK;
    if (result == SC_OK && !work->stopping) {
        result = job_deliver(work, name, text, size, error);
    }
    free(text);
    return result;
}

/* One picture cannot fill a disk for long: a write that fails is cleared away. */
static sc_result prepare_folder(export_job_t *work, sc_error *error) {
    uint64_t estimate = 0;
    const bool is_one_picture = work->plan.request.sheet || work->plan.frames == 1;
    sc_result result = is_one_picture ? SC_OK : estimate_bytes(work, &estimate, error);
    if (result == SC_OK && !work->stopping) {
        result = folder_claim(work, estimate, error);
    }
    pthread_mutex_lock(&work->lock);
    work->estimate = work->has_folder ? estimate : 0;
    pthread_mutex_unlock(&work->lock);
    return result;
}

static sc_result produce(export_job_t *work, sc_error *error) {
    const bool sheet = work->plan.request.sheet;
    sc_result result = render_assets_create(replay_level(work->play), &work->shared, error);
    if (result == SC_OK && sheet) {
        result = sheet_begin(work, error);
    }
    if (result != SC_OK) {
        return result;
    }
    if (!work->plan.request.picture.clean || (sheet && !work->plan.request.picture.transparent)) {
        work->report.font_warning = render_assets_load_fonts(work->shared);
    }
    result = work->plan.streamed ? SC_OK : prepare_folder(work, error);
    if (result != SC_OK) {
        return result;
    }
    workers_draw_frames(work);
    work->report.departure = replay_first_desync(work->play);
    if (work->stopping) {
        return SC_OK;
    }
    if (sheet) {
        return sheet_write(work, error);
    }
    return work->plan.streamed ? SC_OK : html_player_write(work, error);
}

static void *job_main(void *context) {
    export_job_t *work = context;
    sc_error error;
    job_note(work, produce(work, &error), &error);
    folder_release(work);
    pthread_mutex_lock(&work->lock);
    work->ended = true;
    pthread_cond_broadcast(&work->all_done);
    pthread_mutex_unlock(&work->lock);
    return NULL;
}

/* With their signals blocked, a closed pipe and a file too large come back as errors. */
static sc_result start_job_thread(export_job_t *work, sc_error *error) {
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    const int trouble = pthread_create(&work->director, NULL, job_main, work);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return trouble
               ? SC_FAIL(error, SC_OUT_OF_MEMORY, "cannot start a thread: %s", strerror(trouble))
               : SC_OK;
}

static void destroy(export_job_t *work) {
    image_release(&work->sheet);
    free(work->motions);
    render_assets_destroy(work->shared);
    replay_destroy(work->play);
    free(work);
}

sc_result job_start(const replay_t *play, const job_request_t *request, export_job_t **started,
                    sc_error *error) {
    export_job_t *work = malloc(sizeof *work);
    if (!work) {
        return SC_NO_MEMORY(error);
    }
    *work = (export_job_t){.report.departure = NO_TICK,
                           .language = language_in_use(),
                           .run_lock = PTHREAD_MUTEX_INITIALIZER,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .frame_done = PTHREAD_COND_INITIALIZER,
                           .all_done = PTHREAD_COND_INITIALIZER};
    sc_result result = plan_make(request, play, &work->plan, error);
    if (result == SC_OK) {
        result = replay_copy(play, &work->play, error);
    }
    if (result == SC_OK) {
        result = start_job_thread(work, error);
    }
    if (result != SC_OK) {
        destroy(work);
        work = NULL;
    }
    *started = work;
    return result;
}

job_progress_t job_wait(export_job_t *work, int32_t milliseconds) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    const int64_t nanoseconds = until.tv_nsec + (int64_t)milliseconds * (NANOSECONDS / 1000);
    until = (struct timespec){until.tv_sec + nanoseconds / NANOSECONDS, nanoseconds % NANOSECONDS};

    pthread_mutex_lock(&work->lock);
    for (int late = milliseconds <= 0; !late && !work->ended;) {
        late = pthread_cond_timedwait(&work->all_done, &work->lock, &until);
    }
    const job_progress_t progress = {work->report.frames, work->plan.frames, work->report.bytes,
                                     work->estimate, work->ended};
    pthread_mutex_unlock(&work->lock);
    return progress;
}

void job_cancel(export_job_t *work) {
    pthread_mutex_lock(&work->lock);
    stop(work);
    pthread_mutex_unlock(&work->lock);
}

sc_result job_finish(export_job_t *work, job_report_t *report, sc_error *error) {
    pthread_join(work->director, NULL);
    const sc_result result = work->failure.code;
    *report = work->report;
    memcpy(report->folder, work->plan.request.folder, sizeof report->folder);
    report->cancelled = result == SC_OK && work->stopping && !report->main_file;
    if (result != SC_OK && error) {
        *error = work->failure;
    }
    destroy(work);
    return result;
}
