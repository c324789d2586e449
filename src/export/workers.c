/* The threads that draw. Each takes a whole frame from the moment to the file, so drawing and
 * encoding overlap, and memory depends on the number of threads and not of frames. */
#include <stdlib.h>

#include "base/error.h"
#include "base/scalar.h"
#include "export/job_internal.h"

typedef struct worker {
    export_job_t *work;
    int32_t threads; /* that share each of its frames, */
    pthread_t thread;
    renderer_t *own;
    image_t frame;
    tick_view_t moments[REPLAY_SIDES];
    int32_t sides;
} worker_t;

static const tick_view_t *side_of(const replay_t *play, int32_t side) {
    return side == REPLAY_A ? replay_current(play) : replay_current_b(play);
}

static sc_result worker_init(worker_t *self, sc_error *error) {
    export_job_t *work = self->work;
    const job_request_t *request = &work->plan.request;
    sc_result result = renderer_create(work->shared, self->threads, &self->own, error);
    if (result == SC_OK && !request->sheet) {
        result = image_init(&self->frame, request->width, request->height, error);
    }
    pthread_mutex_lock(&work->run_lock);
    while (result == SC_OK && self->sides < REPLAY_SIDES && side_of(work->play, self->sides)) {
        const tick_view_t *model = side_of(work->play, self->sides);
        result =
            tick_view_init(&self->moments[self->sides], model->level, model->frame.stage, error);
        self->sides += result == SC_OK;
    }
    pthread_mutex_unlock(&work->run_lock);
    return result;
}

/* Copies the next frame's moments and gives its number, or -1 if there is no more to do. */
static int32_t take_frame(worker_t *self) {
    export_job_t *work = self->work;
    int32_t frame = -1;
    pthread_mutex_lock(&work->run_lock);
    if (work->taken < work->plan.frames && job_reach(work, plan_tick(&work->plan, work->taken))) {
        frame = work->taken++;
        for (int32_t side = 0; side < self->sides; side++) {
            tick_view_copy(&self->moments[side], side_of(work->play, side));
        }
    }
    pthread_mutex_unlock(&work->run_lock);
    return frame;
}

/* A stream takes its frames in order. Returns false if the job stops first. */
static bool await_turn(export_job_t *work, int32_t frame) {
    pthread_mutex_lock(&work->lock);
    while (work->report.frames < frame && !work->stopping) {
        pthread_cond_wait(&work->frame_done, &work->lock);
    }
    const bool due = work->report.frames == frame;
    pthread_mutex_unlock(&work->lock);
    return due;
}

static sc_result count_done(export_job_t *work, sc_result result) {
    pthread_mutex_lock(&work->lock);
    work->report.frames += result == SC_OK;
    pthread_cond_broadcast(&work->frame_done);
    pthread_mutex_unlock(&work->lock);
    return result;
}

static sc_result make_frame(worker_t *self, int32_t frame, sc_error *error) {
    export_job_t *work = self->work;
    const job_plan_t *plan = &work->plan;
    const tick_view_t *a = &self->moments[REPLAY_A];
    const tick_view_t *b = self->sides > REPLAY_B ? &self->moments[REPLAY_B] : NULL;
    if (plan->request.sheet) {
        return count_done(work, sheet_draw_cell(work, self->own, frame, a, b, error));
    }
    png_file_t file = {0};
    sc_result result = renderer_draw(self->own, a, b, &plan->request.picture, &self->frame, error);
    if (result == SC_OK) {
        result = png_encode(&self->frame, plan->recipe, &file, error);
    }
    if (result == SC_OK && (!plan->streamed || await_turn(work, frame))) {
        const frame_name_t name = frame_name_of(tick_view_tick(a));
        result = count_done(work, job_deliver(work, name.text, file.bytes, file.size, error));
    }
    free(file.bytes);
    return result;
}

static void *worker_main(void *context) {
    worker_t *self = context;
    sc_error error;
    sc_result result = worker_init(self, &error);
    for (int32_t frame; result == SC_OK && (frame = take_frame(self)) >= 0;) {
        result = make_frame(self, frame, &error);
    }
    job_note(self->work, result, &error);

    while (self->sides > 0) {
        tick_view_release(&self->moments[--self->sides]);
    }
    image_release(&self->frame);
    renderer_destroy(self->own);
    return NULL;
}

void workers_draw_frames(export_job_t *work) {
    const int32_t wanted = maxi(work->plan.frames_at_once, 1);
    worker_t *hands = calloc((size_t)wanted, sizeof *hands);
    if (!hands) {
        sc_error error;
        job_note(work, SC_NO_MEMORY(&error), &error);
        return;
    }
    for (int32_t i = 0; i < wanted; i++) {
        hands[i] = (worker_t){work, .threads = work->plan.request.threads / wanted};
    }

    /* This thread is the first hand. If no more can be started, it does with fewer. */
    int32_t count = 1;
    while (count < wanted &&
           !pthread_create(&hands[count].thread, NULL, worker_main, &hands[count])) {
        count++;
    }
    worker_main(&hands[0]);
    for (int32_t i = 1; i < count; i++) {
        pthread_join(hands[i].thread, NULL);
    }
    free(hands);
}
