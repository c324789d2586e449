/* What to render and where to, as asked for on the command line or in the terminal. */
#ifndef EXPORT_REQUEST_H
#define EXPORT_REQUEST_H

#include <limits.h>

#include "replay/replay.h"
#include "scene/renderer.h"
#include "view/options.h"

typedef enum output_kind {
    OUTPUT_FOLDER,
    OUTPUT_STREAM, /* "-": PNGs, to standard output */
    OUTPUT_PNG,
    OUTPUT_GIF,
    OUTPUT_MP4
} output_kind_t;

/* What -o means by this path. */
output_kind_t output_kind_of(const char *path);

/* A zero or an empty text is settled by the job. */
typedef struct job_request {
    char output[PATH_MAX];
    picture_options_t picture;
    int32_t first, last; /* ticks, inclusive */
    int32_t every;
    int32_t width, height; /* of one frame, on a sheet too */
    int32_t threads;
    bool sheet;
} job_request_t;

typedef enum job_option {
    JOB_OUTPUT,
    JOB_VIEW,
    JOB_SIZE,
    JOB_EVERY,
    JOB_CLEAN,
    JOB_SHEET,
    JOB_THREADS,
    JOB_OPTIONS
} job_option_t;

extern const option_spec_t JOB_OPTION_SPECS[JOB_OPTIONS];

/* The whole run, in its level's own view. */
job_request_t job_request_for(const replay_t *replay);

/* `value` is ignored for a switch. */
sc_result job_request_set(job_request_t *request, job_option_t option, const char *value,
                          sc_error *error);

/* Sets the options in a typed line, which may also have --ticks and --guard. Words are split and
 * quoted as in a shell, but no command is run. It refuses `-o -`. */
sc_result job_request_parse(job_request_t *request, const char *line, const replay_t *replay,
                            sc_error *error);

#endif
