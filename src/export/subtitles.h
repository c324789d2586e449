/* A clip has no page to give its reasons, so a strip under the picture says what `why` would. */
#ifndef EXPORT_SUBTITLES_H
#define EXPORT_SUBTITLES_H

#include "base/array.h"
#include "export/job.h"

typedef struct subtitle {
    int32_t tick;
    short_string_t text;
} subtitle_t;

typedef struct subtitles {
    sc_array lines; /* of subtitle_t, in order; release them */
} subtitles_t;

/* Plays the job's range, and goes back to the start. */
sc_result subtitles_find(export_job_t *job, subtitles_t *subtitles, sc_error *error);

/* How much longer the subtitle on that tick's frame must stay to be read; 0 if it has none. */
int32_t subtitles_ticks_to_read(const subtitles_t *subtitles, int32_t tick, const image_t *frame);

/* Fills the bottom of a frame, if there are any and there is room. Gives the rest of it. */
image_t subtitles_draw(const subtitles_t *subtitles, const renderer_t *renderer, int32_t tick,
                       const image_t *frame);

#endif
