/* The worker threads that draw. Each takes a whole frame from the tick to the file, so drawing and
 * encoding overlap, and memory depends on the number of threads and not of frames. */
#include <stdlib.h>

#include "base/error.h"
#include "base/scalar.h"
#include "export/job_internal.h"

typedef struct worker {
    export_job_t *job;
    int32_t threads; /* that share each of its frames */
    pthread_t thread;
    renderer_t *renderer;
    image_t frame;
    tick_view_t tick_views[REPLAY_SIDES];
    int32_t sides;
} worker_t;

static const tick_view_t *side_of(const replay_t *replay, int32_t side) {
    return side == REPLAY_A ? replay_current(replay) : replay_current_b(replay);
}

static sc_result worker_init(worker_t *worker, sc_error *error) {
    export_job_t *job = worker->job;
    const job_request_t *request = &job->plan.request;
    sc_result result = renderer_create(job->assets, worker->threads, &worker->renderer, error);
    if (result == SC_OK && !request->sheet) {
        result = image_init(&worker->frame, request->width, request->height, error);
    }
    pthread_mutex_lock(&job->run_lock);
    while (result == SC_OK && worker->sides < REPLAY_SIDES && side_of(job->replay, worker->sides)) {
        const tick_view_t *model = side_of(job->replay, worker->sides);
        result = tick_view_init(&worker->tick_views[worker->sides], model->level,
                                model->game->level, error);
        worker->sides += result == SC_OK;
    }
    pthread_mutex_unlock(&job->run_lock);
    return result;
}

/* Copies the next frame's tick views and gives its number, or -1 if there is no more to do. */
static int32_t take_frame(worker_t *worker) {
    export_job_t *job = worker->job;
    int32_t frame = -1;
    pthread_mutex_lock(&job->run_lock);
    if (job->taken < job->plan.frames && job_reach(job, plan_tick(&job->plan, job->taken))) {
        frame = job->taken++;
        for (int32_t side = 0; side < worker->sides; side++) {
            tick_view_copy(&worker->tick_views[side], side_of(job->replay, side));
        }
    }
    pthread_mutex_unlock(&job->run_lock);
    return frame;
}

/* A stream or a clip takes its frames in order. Returns false if the job stops first. */
static bool await_turn(export_job_t *job, int32_t frame) {
    pthread_mutex_lock(&job->lock);
    while (job->report.frames < frame && !job->stopping) {
        pthread_cond_wait(&job->frame_done, &job->lock);
    }
    const bool due = job->report.frames == frame;
    pthread_mutex_unlock(&job->lock);
    return due;
}

static sc_result count_done(export_job_t *job, sc_result result) {
    pthread_mutex_lock(&job->lock);
    job->report.frames += result == SC_OK;
    pthread_cond_broadcast(&job->frame_done);
    pthread_mutex_unlock(&job->lock);
    return result;
}

static sc_result make_frame(worker_t *worker, int32_t frame, sc_error *error) {
    export_job_t *job = worker->job;
    const job_plan_t *plan = &job->plan;
    const tick_view_t *a = &worker->tick_views[REPLAY_A];
    const tick_view_t *b = worker->sides > REPLAY_B ? &worker->tick_views[REPLAY_B] : NULL;
    if (plan->request.sheet) {
        return count_done(job, sheet_draw_cell(job, worker->renderer, frame, a, b, error));
    }
    if (plan_is_clip(plan)) {
        const sc_result drawn = clip_draw_frame(job, worker->renderer, a, b, &worker->frame, error);
        return drawn == SC_OK && await_turn(job, frame)
                   ? count_done(job, clip_add_frame(job, frame, &worker->frame, error))
                   : drawn;
    }
    png_file_t file = {0};
    sc_result result =
        renderer_draw(worker->renderer, a, b, &plan->request.picture, &worker->frame, error);
    if (result == SC_OK) {
        result = png_encode(&worker->frame, plan->options, &file, error);
    }
    if (result == SC_OK && (plan->output != OUTPUT_STREAM || await_turn(job, frame))) {
        const frame_name_t name = frame_name_of(tick_view_tick(a));
        result = count_done(job, job_deliver(job, name.text, &file, error));
    }
    free(file.bytes);
    return result;
}

static void *worker_main(void *context) {
    worker_t *worker = context;
    sc_error error;
    sc_result result = worker_init(worker, &error);
    for (int32_t frame; result == SC_OK && (frame = take_frame(worker)) >= 0;) {
        result = make_frame(worker, frame, &error);
    }
    job_note(worker->job, result, &error);

    while (worker->sides > 0) {
        tick_view_release(&worker->tick_views[--worker->sides]);
    }
    image_release(&worker->frame);
    renderer_destroy(worker->renderer);
    return NULL;
}

void workers_draw_frames(export_job_t *job) {
    const int32_t wanted = maxi(job->plan.frames_at_once, 1);
    worker_t *workers = calloc((size_t)wanted, sizeof *workers);
    if (!workers) {
        sc_error error;
        job_note(job, SC_NO_MEMORY(&error), &error);
        return;
    }
    for (int32_t i = 0; i < wanted; i++) {
        workers[i] = (worker_t){job, .threads = job->plan.request.threads / wanted};
    }

    /* This thread is the first worker. If no more can be started, it does with fewer. */
    int32_t count = 1;
    while (count < wanted &&
           !pthread_create(&workers[count].thread, NULL, worker_main, &workers[count])) {
        count++;
    }
    worker_main(&workers[0]);
    for (int32_t i = 1; i < count; i++) {
        pthread_join(workers[i].thread, NULL);
    }
    free(workers);
}
