/* A job, as its own threads see it. */
#ifndef EXPORT_JOB_INTERNAL_H
#define EXPORT_JOB_INTERNAL_H

#include <pthread.h>
#include <stdatomic.h>

#include "export/job.h"
#include "export/plan.h"
#include "replay/fingerprint.h"
#include "view/language.h"

typedef struct clip clip_t;
typedef struct html_player html_player_t;

struct export_job {
    job_request_t asked;
    job_plan_t plan;
    render_assets_t *assets;
    clip_t *clip;
    image_t sheet;
    sc_motion *motions; /* the hero's, in each frame of a sheet */
    html_player_t *player;
    job_report_t report;
    language_t language;
    fingerprints_t prints;
    bool has_folder;
    int folder; /* its descriptor, which holds the job's locks */
    pthread_t thread;
    atomic_bool stopping; /* it was cancelled, or has failed */

    /* One run goes forward through the range, and each thread in turn takes a tick view from it. */
    pthread_mutex_t run_lock;
    replay_t *replay;
    int32_t taken; /* frames */

    pthread_mutex_t lock; /* over the rest, and the report's counts */
    pthread_cond_t frame_done, all_done;
    sc_error failure; /* the first */
    uint64_t estimate;
    bool ended;
};

/* Stops the job, unless `result` is SC_OK. */
void job_note(export_job_t *job, sc_result result, const sc_error *error);

/* Steps the job's run to a tick, unless it is stopped first. Returns whether it arrived. */
bool job_reach(export_job_t *job, int32_t tick);

/* To the output, which if it is a folder gets a file of this name. */
sc_result job_deliver(export_job_t *job, const char *name, png_file_t *file, sc_error *error);

/* Puts in the folder a text that `compose` writes, unless the job stops meanwhile. */
typedef void write_fn(export_job_t *job, FILE *out);
sc_result job_compose(export_job_t *job, const char *name, write_fn *compose, sc_error *error);

/* Makes the folder ready for about `estimate` bytes, moving another run's files out of the way; or
 * refuses, and changes nothing. Call folder_release either way. */
sc_result folder_claim(export_job_t *job, uint64_t estimate, sc_error *error);
sc_result folder_write(const export_job_t *job, const char *name, const void *bytes, size_t size,
                       sc_error *error);
void folder_release(export_job_t *job);

/* How many frames are drawn to weigh the job before it starts. */
int32_t estimate_sample_count(const job_plan_t *plan);

/* Each returns when its part of the job is done. */
sc_result estimate_bytes(export_job_t *job, uint64_t *estimate, sc_error *error);
void select_frames(export_job_t *job);
void workers_draw_frames(export_job_t *job);
sc_result sheet_begin(export_job_t *job, sc_error *error);
sc_result sheet_draw_cell(export_job_t *job, renderer_t *renderer, int32_t frame,
                          const tick_view_t *a, const tick_view_t *b, sc_error *error);
sc_result sheet_write(export_job_t *job, sc_error *error);
sc_result html_player_write(export_job_t *job, sc_error *error);
sc_result clip_write(export_job_t *job, sc_error *error);

/* The picture, over its subtitle if it has one. */
sc_result clip_draw_frame(const export_job_t *job, renderer_t *renderer, const tick_view_t *a,
                          const tick_view_t *b, const image_t *frame, sc_error *error);

/* In order, and from one thread at a time. */
sc_result clip_add_frame(export_job_t *job, int32_t frame, const image_t *picture, sc_error *error);

#endif
