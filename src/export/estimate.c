/* How much a job's frames will weigh, from drawing a few of them. */
#include <stdlib.h>

#include "base/scalar.h"
#include "export/job_internal.h"

enum {
    FRAMES_PER_SAMPLE = 100,
    MAX_SAMPLES = 8,
    MAX_SAMPLED_PIXELS = MAX_SAMPLES * 1920 * 1080,
    MAX_SAMPLED_TICKS = 10000 /* of the range, which are simulated twice */
};

static sc_result add_sample(export_job_t *job, renderer_t *renderer, const image_t *frame,
                            uint64_t *bytes, sc_error *error) {
    png_file_t file = {0};
    sc_result result =
        renderer_draw(renderer, replay_current(job->replay), replay_current_b(job->replay),
                      &job->plan.request.picture, frame, error);
    if (result == SC_OK) {
        result = png_encode(frame, job->plan.options, &file, error);
    }
    *bytes += file.size;
    free(file.bytes);
    return result;
}

int32_t estimate_sample_count(const job_plan_t *plan) {
    const int32_t affordable = MAX_SAMPLED_PIXELS / (plan->request.width * plan->request.height);
    return clampi(mini(plan->frames / FRAMES_PER_SAMPLE, affordable), 1, MAX_SAMPLES);
}

sc_result estimate_bytes(export_job_t *job, uint64_t *estimate, sc_error *error) {
    const job_plan_t *plan = &job->plan;
    const int32_t samples = estimate_sample_count(plan);
    const int32_t sampled = mini(plan->frames, MAX_SAMPLED_TICKS / plan->request.every);
    renderer_t *renderer = NULL;
    image_t frame = {0};
    sc_result result = renderer_create(job->assets, plan->request.threads, &renderer, error);
    if (result == SC_OK) {
        result = image_init(&frame, plan->request.width, plan->request.height, error);
    }
    uint64_t bytes = 0;
    for (int32_t i = 0;
         result == SC_OK && i < samples && job_reach(job, plan_tick(plan, i * sampled / samples));
         i++) {
        result = add_sample(job, renderer, &frame, &bytes, error);
    }
    if (replay_tick(job->replay) > plan->request.first) {
        replay_seek(job->replay, 0);
    }
    *estimate = bytes * (uint64_t)plan->frames / (uint64_t)samples;
    image_release(&frame);
    renderer_destroy(renderer);
    return result;
}
