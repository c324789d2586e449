/* A job's life, on a thread of its own. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "export/job_internal.h"
#include "export/stamp.h"
#include "platform/file.h"
#include "replay/record.h"

enum {
    NANOSECONDS = 1000000000
};

static void stop(export_job_t *job) {
    job->stopping = true;
    pthread_cond_broadcast(&job->frame_done);
}

void job_note(export_job_t *job, sc_result result, const sc_error *error) {
    if (result != SC_OK) {
        pthread_mutex_lock(&job->lock);
        job->failure = job->failure.code == SC_OK ? *error : job->failure;
        stop(job);
        pthread_mutex_unlock(&job->lock);
    }
}

bool job_reach(export_job_t *job, int32_t tick) {
    while (replay_tick(job->replay) < tick && !job->stopping) {
        replay_step(job->replay);
    }
    return !job->stopping;
}

static sc_result stream(const uint8_t *bytes, size_t size, sc_error *error) {
    while (size > 0) {
        const ssize_t written = write(STDOUT_FILENO, bytes, size);
        if (written < 0) {
            return SC_FAIL(error, SC_IO_FAILED, "cannot write to standard output: %s",
                           errno_text(errno));
        }
        bytes += written;
        size -= (size_t)written;
    }
    return SC_OK;
}

static sc_result count_bytes(export_job_t *job, sc_result result, size_t size) {
    pthread_mutex_lock(&job->lock);
    job->report.bytes += result == SC_OK ? size : 0;
    pthread_mutex_unlock(&job->lock);
    return result;
}

sc_result job_deliver(export_job_t *job, const char *name, png_file_t *file, sc_error *error) {
    sc_result result;
    if (job->plan.output == OUTPUT_STREAM) {
        result = stream(file->bytes, file->size, error);
    } else if (job->plan.output == OUTPUT_PNG) {
        result = stamp_write_png(job->plan.request.output, file, error);
        job->report.main_file = result == SC_OK ? "" : NULL;
    } else {
        result = folder_write(job, name, file->bytes, file->size, error);
    }
    return count_bytes(job, result, file->size);
}

sc_result job_compose(export_job_t *job, const char *name, write_fn *compose, sc_error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) {
        return SC_NO_MEMORY(error);
    }
    compose(job, out);
    const bool lost = ferror(out);
    sc_result result = fclose(out) != 0 || lost ? SC_NO_MEMORY(error) : SC_OK;
    if (result == SC_OK && !job->stopping) {
        result = count_bytes(job, folder_write(job, name, text, size, error), size);
    }
    free(text);
    return result;
}

/* One picture cannot fill a disk for long: a write that fails is cleared away. */
static sc_result prepare_folder(export_job_t *job, sc_error *error) {
    uint64_t estimate = 0;
    const bool is_one_picture = job->plan.request.sheet || job->plan.frames == 1;
    sc_result result = is_one_picture ? SC_OK : estimate_bytes(job, &estimate, error);
    if (result == SC_OK && !job->stopping) {
        result = folder_claim(job, estimate, error);
    }
    pthread_mutex_lock(&job->lock);
    job->estimate = job->has_folder ? estimate : 0;
    pthread_mutex_unlock(&job->lock);
    return result;
}

static sc_result produce(export_job_t *job, sc_error *error) {
    const bool sheet = job->plan.request.sheet;
    sc_result result = render_assets_create(replay_level(job->replay), &job->assets, error);
    if (result == SC_OK && sheet) {
        result = sheet_begin(job, error);
    }
    if (result != SC_OK) {
        return result;
    }
    if (!job->plan.request.picture.clean || (sheet && !job->plan.request.picture.transparent)) {
        job->report.font_warning = render_assets_load_fonts(job->assets);
    }
    if (plan_is_clip(&job->plan)) {
        return clip_write(job, error);
    }
    if (job->plan.output == OUTPUT_FOLDER) {
        result = prepare_folder(job, error);
    } else if (job->plan.output == OUTPUT_PNG) {
        result = stamp_check_path(job->plan.request.output, error);
    }
    if (result != SC_OK) {
        return result;
    }
    workers_draw_frames(job);
    job->report.first_desync = replay_first_desync(job->replay);
    if (job->stopping) {
        return SC_OK;
    }
    if (sheet) {
        return sheet_write(job, error);
    }
    return job->plan.output == OUTPUT_FOLDER ? html_player_write(job, error) : SC_OK;
}

static void *job_main(void *context) {
    export_job_t *job = context;
    sc_error error;
    job_note(job, produce(job, &error), &error);
    folder_release(job);
    pthread_mutex_lock(&job->lock);
    job->ended = true;
    pthread_cond_broadcast(&job->all_done);
    pthread_mutex_unlock(&job->lock);
    return NULL;
}

/* With their signals blocked, a closed pipe and a file too large come back as errors. */
static sc_result start_job_thread(export_job_t *job, sc_error *error) {
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    const int trouble = pthread_create(&job->thread, NULL, job_main, job);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return trouble
               ? SC_FAIL(error, SC_OUT_OF_MEMORY, "cannot start a thread: %s", errno_text(trouble))
               : SC_OK;
}

static void destroy(export_job_t *job) {
    image_release(&job->sheet);
    free(job->motions);
    render_assets_destroy(job->assets);
    replay_destroy(job->replay);
    free(job);
}

sc_result job_start(const replay_t *replay, const job_request_t *request, export_job_t **started,
                    sc_error *error) {
    export_job_t *job = malloc(sizeof *job);
    if (!job) {
        return SC_NO_MEMORY(error);
    }
    *job = (export_job_t){.asked = *request,
                          .report.first_desync = NO_TICK,
                          .language = language_in_use(),
                          .run_lock = PTHREAD_MUTEX_INITIALIZER,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .frame_done = PTHREAD_COND_INITIALIZER,
                          .all_done = PTHREAD_COND_INITIALIZER};
    sc_result result = plan_make(request, replay, &job->plan, error);
    if (result == SC_OK) {
        result = replay_copy(replay, &job->replay, error);
    }
    if (result == SC_OK) {
        result = start_job_thread(job, error);
    }
    if (result != SC_OK) {
        destroy(job);
        job = NULL;
    }
    *started = job;
    return result;
}

job_progress_t job_wait(export_job_t *job, int32_t milliseconds) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    const int64_t nanoseconds = until.tv_nsec + (int64_t)milliseconds * (NANOSECONDS / 1000);
    until = (struct timespec){until.tv_sec + nanoseconds / NANOSECONDS, nanoseconds % NANOSECONDS};

    pthread_mutex_lock(&job->lock);
    for (int late = milliseconds <= 0; !late && !job->ended;) {
        late = pthread_cond_timedwait(&job->all_done, &job->lock, &until);
    }
    const job_progress_t progress = {job->report.frames, job->plan.frames, job->report.bytes,
                                     job->estimate, job->ended};
    pthread_mutex_unlock(&job->lock);
    return progress;
}

void job_cancel(export_job_t *job) {
    pthread_mutex_lock(&job->lock);
    stop(job);
    pthread_mutex_unlock(&job->lock);
}

sc_result job_finish(export_job_t *job, job_report_t *report, sc_error *error) {
    pthread_join(job->thread, NULL);
    const sc_result result = job->failure.code;
    *report = job->report;
    memcpy(report->output, job->plan.request.output, sizeof report->output);
    report->cancelled = result == SC_OK && job->stopping && !report->main_file;
    if (result != SC_OK && error) {
        *error = job->failure;
    }
    destroy(job);
    return result;
}
