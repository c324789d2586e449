/* Rendering a range of ticks to files, in the background. */
#ifndef EXPORT_JOB_H
#define EXPORT_JOB_H

#include <stdio.h>

#include "export/request.h"
#include "view/text.h"

typedef struct export_job export_job_t;

/* Returns at once. It works on a copy of the run, with its B, so the run can go on or be destroyed.
 * Its threads take no signals. It fails, with nothing changed, if a file that no render wrote is in
 * its way, or if the frames will not fit on the disk. */
sc_result job_start(const replay_t *replay, const job_request_t *request, export_job_t **started,
                    sc_error *error);

typedef struct job_progress {
    int32_t done, total; /* frames */
    uint64_t bytes;      /* written */
    uint64_t estimate;   /* of all the bytes; 0 until it is known, or if none is made */
    bool ended;
} job_progress_t;

/* Waits up to this long for it to end; 0 only looks. */
job_progress_t job_wait(export_job_t *job, int32_t milliseconds);

/* It ends soon after. The frames already written stay, and are whole. */
void job_cancel(export_job_t *job);

/* All zero unless a clip was written. */
typedef struct clip_report {
    int32_t width, height;
    bool is_too_large; /* for GitHub */
} clip_report_t;

typedef struct job_report {
    char output[PATH_MAX];
    const char *main_file; /* to open in a folder; "" if the output is a file; NULL if streamed */
    clip_report_t clip;
    int32_t frames;
    int32_t earlier_frames; /* that the folder held already, and that its page also plays */
    uint64_t bytes;         /* written */
    int32_t moved, deleted; /* another run's pictures, to previous/; and those that were there */
    bool cancelled;
    int32_t first_desync;     /* from the level's recorded hashes, or NO_TICK */
    const char *font_warning; /* or NULL */
} job_report_t;

/* Waits for it to end, and frees it. The report is filled even if it failed. */
sc_result job_finish(export_job_t *job, job_report_t *report, sc_error *error);

/* "3.8 MiB" */
short_string_t job_size_text(uint64_t bytes);

/* What was moved to previous/, if anything was. job_report_write starts with this. */
void job_report_moves(FILE *out, const job_report_t *report);

/* A line with the path and the size, and over SSH another with the command that fetches it. */
void job_report_write(FILE *out, const job_report_t *report);

#endif
