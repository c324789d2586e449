/* A range of ticks as one file: a looping GIF, or an MP4. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/scalar.h"
#include "export/ffmpeg.h"
#include "export/job_internal.h"
#include "export/stamp.h"
#include "export/subtitles.h"
#include "platform/file.h"
#include "raster/draw2d/gif.h"
#include "replay/record.h"

/* A GIF starts at the best quality that could fit if it packed this well. */
#define HOPEFUL_BYTES_A_PIXEL 0.12
#define RETRY_MARGIN 1.05

enum {
    PALETTE_SAMPLES = 24, /* frames, or more where a toast could come and go between two */
    MAX_PALETTE_SAMPLES = 96,
    SAMPLE_TICKS = 90,
    SAMPLE_WIDTH = 480,
    SAMPLE_HEIGHT = 270,
    GIF_TAIL_BYTES = 64 /* for the stamp */
};

typedef struct gif_quality {
    int32_t width, height, every;
    int32_t tolerance;
    double packing; /* bytes a pixel, relative to the first row's */
} gif_quality_t;

/* From the best. Text is legible down to 480 wide, and motion smooth down to every 4th tick. */
static const gif_quality_t QUALITIES[] = {
    {800, 450, 2, 4, 1},     {800, 450, 3, 4, 1},    {640, 360, 3, 4, 1},   {640, 360, 4, 5, 0.9},
    {560, 315, 4, 5, 0.9},   {480, 270, 4, 6, 0.85}, {480, 270, 4, 9, 0.7}, {480, 270, 6, 10, 0.65},
    {384, 216, 6, 10, 0.65}, {320, 180, 6, 12, 0.6},
};

struct clip {
    file_writer_t file;
    ffmpeg_t ffmpeg;
    gif_writer_t gif;
    quantizer_t quantizer;
    subtitles_t subtitles;
    job_request_t asked; /* with a zero for what is left to QUALITIES */
    size_t quality;
};

/* Frames that are not yet taken are never drawn. */
static void cut_short(export_job_t *job) {
    pthread_mutex_lock(&job->run_lock);
    job->taken = job->plan.frames;
    pthread_mutex_unlock(&job->run_lock);
}

/* ---- Fitting a GIF --------------------------------------------------------------------------- */

static job_request_t request_at(const clip_t *clip, size_t quality) {
    job_request_t request = clip->asked;
    request.every = request.every ? request.every : QUALITIES[quality].every;
    request.width = request.width ? request.width : QUALITIES[quality].width;
    request.height = request.height ? request.height : QUALITIES[quality].height;
    return request;
}

/* In proportion to the file's size. */
static double weight_at(const clip_t *clip, size_t quality) {
    const job_request_t request = request_at(clip, quality);
    const int32_t frames = (request.last - request.first) / request.every + 1;
    return (double)request.width * request.height * frames * QUALITIES[quality].packing;
}

/* With both its size and its rate given, a GIF is as large as it comes. */
static bool can_shrink(const clip_t *clip) {
    return clip->quality + 1 < COUNT_OF(QUALITIES) && !(clip->asked.width && clip->asked.every);
}

static void shrink_to_fit(clip_t *clip, double bytes_a_weight) {
    while (can_shrink(clip) && weight_at(clip, clip->quality) * bytes_a_weight > MAX_GIF_BYTES) {
        clip->quality++;
    }
}

static bool must_shrink(const clip_t *clip) {
    return can_shrink(clip) && ftello(clip->file.stream) > MAX_GIF_BYTES - GIF_TAIL_BYTES;
}

/* ---- Drawing a GIF --------------------------------------------------------------------------- */

/* One palette serves the whole clip, so that no colour shifts from frame to frame. */
static sc_result choose_palette(export_job_t *job, sc_error *error) {
    const job_request_t *request = &job->plan.request;
    const int32_t span = request->last - request->first;
    const int32_t count =
        mini(clampi(span / SAMPLE_TICKS, PALETTE_SAMPLES, MAX_PALETTE_SAMPLES), job->plan.frames);
    const int32_t width = mini(request->width, SAMPLE_WIDTH);
    const int32_t height = mini(request->height, SAMPLE_HEIGHT);
    renderer_t *renderer = NULL;
    image_t samples = {calloc((size_t)count * (size_t)(width * height), sizeof(rgba_t)), width,
                       count * height, width};
    sc_result result = samples.pixels
                           ? renderer_create(job->assets, request->threads, &renderer, error)
                           : SC_NO_MEMORY(error);
    for (int32_t i = 0; result == SC_OK && i < count; i++) {
        const image_t sample = image_part(&samples, 0, i * height, width, height);
        if (job_reach(job, request->first + (int32_t)((int64_t)span * i / maxi(count - 1, 1)))) {
            result = clip_draw_frame(job, renderer, replay_current(job->replay),
                                     replay_current_b(job->replay), &sample, error);
        }
    }
    if (result == SC_OK) {
        result = quantizer_init(&job->clip->quantizer, &samples, GIF_COLOURS, error);
    }
    free(samples.pixels);
    renderer_destroy(renderer);
    return result;
}

static sc_result plan_again(export_job_t *job, sc_error *error) {
    const job_request_t request = request_at(job->clip, job->clip->quality);
    pthread_mutex_lock(&job->lock);
    const sc_result result = plan_make(&request, job->replay, &job->plan, error);
    job->taken = job->report.frames = 0;
    pthread_mutex_unlock(&job->lock);
    return result;
}

static sc_result draw_gif_once(export_job_t *job, sc_error *error) {
    clip_t *clip = job->clip;
    const job_request_t *request = &job->plan.request;
    sc_result result = file_begin(request->output, FILE_MAKE_FOLDERS, &clip->file, error);
    if (result == SC_OK && clip->quantizer.count == 0) {
        result = choose_palette(job, error);
    }
    if (result == SC_OK) {
        result = gif_begin(&clip->gif, clip->file.stream, request->width, request->height,
                           &clip->quantizer, error);
    }
    if (result == SC_OK) {
        replay_seek(job->replay, 0);
        workers_draw_frames(job);
    }
    const sc_result ended = gif_end(&clip->gif, result == SC_OK ? error : NULL);
    return result == SC_OK ? ended : result;
}

/* A try ends as soon as it is too large, and how far it got tells which quality to try next. */
static sc_result draw_gif(export_job_t *job, sc_error *error) {
    clip_t *clip = job->clip;
    shrink_to_fit(clip, HOPEFUL_BYTES_A_PIXEL);
    for (;;) {
        sc_result result = plan_again(job, error);
        if (result == SC_OK) {
            result = draw_gif_once(job, error);
        }
        if (result != SC_OK || job->stopping || !must_shrink(clip)) {
            return result;
        }
        const double whole =
            (double)ftello(clip->file.stream) * job->plan.frames / job->report.frames;
        shrink_to_fit(clip, RETRY_MARGIN * whole / weight_at(clip, clip->quality));
        file_abandon(&clip->file);
    }
}

/* Since the start of the clip. Rounding these, and not each delay, keeps it at real speed; where
 * frames would be too short, the plan has left some out. */
static int32_t centiseconds_at(const job_plan_t *plan, int32_t frame) {
    const int64_t ticks = (int64_t)frame * plan->request.every;
    return (int32_t)((ticks * 100 + SC_TICK_RATE / 2) / SC_TICK_RATE);
}

/* The last frame stays until its subtitle has been read, since the loop takes it away. */
static int32_t delay_of(const export_job_t *job, int32_t frame, const image_t *picture) {
    const job_plan_t *plan = &job->plan;
    const int32_t tick = plan->request.first + frame * plan->request.every;
    const int32_t held = frame + 1 == plan->frames
                             ? subtitles_ticks_to_read(&job->clip->subtitles, tick, picture)
                             : 0;
    return maxi(centiseconds_at(plan, frame + 1) - centiseconds_at(plan, frame),
                held * 100 / SC_TICK_RATE);
}

/* ---- Either kind ----------------------------------------------------------------------------- */

static sc_result draw_mp4(export_job_t *job, sc_error *error) {
    clip_t *clip = job->clip;
    sc_result result = file_begin(job->plan.request.output, FILE_MAKE_FOLDERS, &clip->file, error);
    if (result == SC_OK) {
        result = ffmpeg_begin(&clip->ffmpeg, &job->plan.request, clip->file.temporary, error);
    }
    if (result == SC_OK) {
        workers_draw_frames(job);
    }
    const sc_result ended = ffmpeg_end(&clip->ffmpeg, result != SC_OK || job->stopping, error);
    return result == SC_OK ? ended : result;
}

sc_result clip_draw_frame(const export_job_t *job, renderer_t *renderer, const tick_view_t *a,
                          const tick_view_t *b, const image_t *frame, sc_error *error) {
    const image_t picture =
        subtitles_draw(&job->clip->subtitles, renderer, tick_view_tick(a), frame);
    return renderer_draw(renderer, a, b, &job->plan.request.picture, &picture, error);
}

sc_result clip_add_frame(export_job_t *job, int32_t frame, const image_t *picture,
                         sc_error *error) {
    clip_t *clip = job->clip;
    if (job->plan.output == OUTPUT_MP4) {
        if (!ffmpeg_add(&clip->ffmpeg, picture)) {
            cut_short(job);
        }
        return SC_OK;
    }
    const int32_t delay = delay_of(job, frame, picture);
    const sc_result result =
        gif_add(&clip->gif, picture, clampi(delay, MIN_GIF_CENTISECONDS, UINT16_MAX),
                QUALITIES[clip->quality].tolerance, error);
    if (must_shrink(clip)) {
        cut_short(job);
    }
    return result == SC_OK && ferror(clip->file.stream)
               ? SC_FAIL(error, SC_IO_FAILED, "%.300s: cannot write: %s", clip->file.path,
                         errno_text(errno))
               : result;
}

static sc_result commit(export_job_t *job, sc_error *error) {
    uint64_t size = 0;
    const sc_result result = stamp_commit_clip(&job->clip->file, &size, error);
    if (result == SC_OK) {
        const job_request_t *request = &job->plan.request;
        pthread_mutex_lock(&job->lock);
        job->report.bytes = size;
        job->report.main_file = "";
        job->report.clip = (clip_report_t){request->width, request->height,
                                           job->plan.output == OUTPUT_GIF && size > MAX_GIF_BYTES};
        pthread_mutex_unlock(&job->lock);
    }
    return result;
}

sc_result clip_write(export_job_t *job, sc_error *error) {
    clip_t clip = {.asked = job->asked};
    job->clip = &clip;
    sc_result result = stamp_check_path(job->plan.request.output, error);
    if (result == SC_OK && !job->plan.request.picture.clean) {
        result = subtitles_find(job, &clip.subtitles, error);
    }
    if (result == SC_OK) {
        result = (job->plan.output == OUTPUT_GIF ? draw_gif : draw_mp4)(job, error);
    }
    if (result == SC_OK && !job->stopping) {
        result = commit(job, error);
    }
    job->report.first_desync = replay_first_desync(job->replay);
    file_abandon(&clip.file);
    quantizer_release(&clip.quantizer);
    sc_array_release(&clip.subtitles.lines);
    job->clip = NULL;
    return result;
}
