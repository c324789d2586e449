/* The defaults of a render, and the layout of a sheet. */
#include "export/plan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/scalar.h"
#include "platform/thread_pool.h"

enum {
    FRAME_WIDTH = 1280,
    FRAME_HEIGHT = 720,
    MAX_GIF_RATE = 100 / MIN_GIF_CENTISECONDS,

    SPRITE_SIDE = 256,
    SPRITE_GAP = 2, /* so that a game's filtering does not bleed one sprite into the next */
    MIN_CELL_HEIGHT = 36,

    /* Pixels in the making at once, which is what takes the memory. -j raises the limit. */
    DEFAULT_PIXELS_AT_ONCE = 8 * FRAME_WIDTH * FRAME_HEIGHT,
    MAX_PIXELS_AT_ONCE = 64 << 20
};

frame_name_t frame_name_of(int32_t tick) {
    frame_name_t name;
    snprintf(name.text, sizeof name.text, "%06d.png", tick);
    return name;
}

int32_t frame_tick_of(const char *name) {
    const long tick = strtol(name, NULL, 10);
    const bool is_frame =
        tick >= 0 && tick <= SC_MAX_TICKS && strcmp(name, frame_name_of((int32_t)tick).text) == 0;
    return is_frame ? (int32_t)tick : NO_TICK;
}

bool plan_writes(const job_plan_t *plan, const char *name) {
    const job_request_t *request = &plan->request;
    if (request->sheet) {
        return strcmp(name, SHEET_FILE) == 0 ||
               (request->picture.transparent && strcmp(name, ATLAS_FILE) == 0);
    }
    const int32_t tick = frame_tick_of(name);
    return strcmp(name, PAGE_FILE) == 0 || (tick >= request->first && tick <= request->last &&
                                            (tick - request->first) % request->every == 0);
}

plan_path_t plan_path_of(const job_plan_t *plan, const char *name) {
    plan_path_t path;
    snprintf(path.text, sizeof path.text, "%s/%s", plan->request.output, name);
    return path;
}

/* A GIF cannot show 60 frames a second, so it leaves out one tick in six. */
static bool is_thinned(const job_plan_t *plan) {
    return plan->output == OUTPUT_GIF && plan->request.every == 1;
}

int32_t plan_tick(const job_plan_t *plan, int32_t frame) {
    const job_request_t *request = &plan->request;
    if (is_thinned(plan)) {
        return request->first + (int32_t)((int64_t)frame * SC_TICK_RATE / MAX_GIF_RATE);
    }
    return request->every ? request->first + frame * request->every : plan->picks[frame].tick;
}

sheet_pick_t plan_slice(int32_t start, int32_t length, int32_t slice, int32_t count) {
    return (sheet_pick_t){start + (2 * slice + 1) * length / (2 * count),
                          (slice + 1) * length / count - slice * length / count};
}

sheet_cell_t plan_cell(const job_plan_t *plan, int32_t frame) {
    const sheet_layout_t *sheet = &plan->sheet;
    const int32_t across = plan->request.width + sheet->gap;
    const int32_t down = plan->request.height + sheet->label + sheet->gap;
    return (sheet_cell_t){sheet->gap + frame % sheet->columns * across,
                          sheet->gap + sheet->heading + frame / sheet->columns * down};
}

/* Flat colours repeat as they are; lit stone packs best as differences, which hardly repeat. */
png_options_t plan_png_options(const picture_options_t *picture) {
    const bool is_flat = picture->view == LEVEL_VIEW_SPRITE;
    return (png_options_t){!is_flat, .effort = is_flat ? 1 : 0, .alpha = picture->transparent};
}

/* Frames that would not belong in one sequence get different folders. */
static void name_folder(job_request_t *request, const replay_t *replay) {
    const level_t *level = replay_level(replay);
    const bool own_view = request->picture.view == level->view;
    snprintf(request->output, sizeof request->output, "out/frames/%.200s%s%s%s%s", level->name,
             own_view ? "" : "-", own_view ? "" : LEVEL_VIEW_NAMES[request->picture.view],
             replay_current_b(replay) ? "-versus" : "", request->picture.clean ? "-clean" : "");
}

/* Lays out the cells about as a square. Returns whether they fit in one picture. */
static bool lay_out(job_plan_t *plan) {
    const job_request_t *request = &plan->request;
    sheet_layout_t sheet = {.columns = 1, .gap = SPRITE_GAP};
    if (!request->picture.transparent) {
        sheet.label = clampi(request->width / 20, 20, 128);
        sheet.gap = sheet.label / 3;
        sheet.heading = 2 * sheet.label;
    }
    const int64_t across = request->width + sheet.gap;
    const int64_t down = request->height + sheet.label + sheet.gap;
    while (sheet.columns < plan->frames &&
           sheet.columns * across * sheet.columns < plan->frames * down) {
        sheet.columns++;
    }
    const int64_t rows = (plan->frames + sheet.columns - 1) / sheet.columns;
    const int64_t width = sheet.gap + sheet.columns * across;
    const int64_t height = sheet.gap + sheet.heading + rows * down;
    if (width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE) {
        return false;
    }
    sheet.width = (int32_t)width;
    sheet.height = (int32_t)height;
    plan->sheet = sheet;
    return true;
}

void plan_shorten_sheet(job_plan_t *plan, int32_t frames) {
    plan->frames = frames;
    plan->frames_at_once = mini(plan->frames_at_once, frames);
    lay_out(plan);
}

/* Cells of no given size shrink until they fit. */
static sc_result plan_sheet(job_plan_t *plan, bool compared, sc_error *error) {
    job_request_t *request = &plan->request;
    picture_options_t *picture = &request->picture;
    picture->thumbnail = true;
    picture->transparent = picture->view == LEVEL_VIEW_SPRITE && picture->clean;
    const bool sized = request->width != 0;
    if (!sized && picture->transparent) {
        request->width = compared ? 2 * SPRITE_SIDE : SPRITE_SIDE;
        request->height = SPRITE_SIDE;
    } else if (!sized) {
        request->width = compared ? FRAME_WIDTH * 3 / 4 : FRAME_WIDTH / 2;
        request->height = FRAME_HEIGHT / 2;
    }
    while (!lay_out(plan)) {
        if (sized || request->height < MIN_CELL_HEIGHT) {
            return SC_FAIL(error, SC_OUT_OF_RANGE,
                           "%d frames of %dx%d do not fit on a sheet of %dx%d; raise --every, or "
                           "narrow --ticks or --size",
                           plan->frames, request->width, request->height, IMAGE_MAX_SIDE,
                           IMAGE_MAX_SIDE);
        }
        request->width = request->width * 3 / 4;
        request->height = request->height * 3 / 4;
    }
    return SC_OK;
}

/* Two frames at once let one be drawn while the other is compressed. */
static void plan_threads(job_plan_t *plan) {
    job_request_t *request = &plan->request;
    const int32_t pixels = request->width * request->height;
    const int32_t max = maxi(MAX_PIXELS_AT_ONCE / pixels, 1);
    plan->frames_at_once =
        request->threads ? max : mini(maxi(DEFAULT_PIXELS_AT_ONCE / pixels, 2), max);
    request->threads = request->threads ? request->threads : (int32_t)thread_pool_cores();
    plan->frames_at_once = mini(plan->frames_at_once, mini(request->threads, plan->frames));
}

bool plan_is_clip(const job_plan_t *plan) {
    return plan->output == OUTPUT_GIF || plan->output == OUTPUT_MP4;
}

sc_result plan_make(const job_request_t *request, const replay_t *replay, job_plan_t *plan,
                    sc_error *error) {
    *plan = (job_plan_t){*request, .output = output_kind_of(request->output)};
    job_request_t *settled = &plan->request;
    const int32_t span = settled->last - settled->first;
    if (settled->first < 0 || span < 0 || settled->last > SC_MAX_TICKS) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "there are no ticks from %d to %d", settled->first,
                       settled->last);
    }
    if (plan_is_clip(plan) && settled->sheet) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "a sheet is not a clip; leave out --sheet, or give -o a folder");
    }
    if (!*settled->output) {
        name_folder(settled, replay);
    }
    if (!settled->sheet) {
        settled->every = maxi(settled->every, 1);
        settled->width = settled->width ? settled->width : FRAME_WIDTH;
        settled->height = settled->height ? settled->height : FRAME_HEIGHT;
    }
    plan->frames = settled->every ? span / settled->every + 1 : mini(span + 1, SHEET_FRAMES);
    if (is_thinned(plan)) {
        plan->frames = (int32_t)((int64_t)span * MAX_GIF_RATE / SC_TICK_RATE) + 1;
    }
    if (plan->output == OUTPUT_PNG && !settled->sheet && plan->frames > 1) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "a .png holds one picture, not %d; add --sheet, or one tick such as --ticks "
                       "%d, or give -o a folder or a .gif",
                       plan->frames, settled->last);
    }
    const sc_result result =
        settled->sheet ? plan_sheet(plan, replay_current_b(replay), error) : SC_OK;
    for (int32_t i = 0; !settled->every && i < plan->frames; i++) {
        plan->picks[i] = plan_slice(settled->first, span + 1, i, plan->frames);
    }
    plan_threads(plan);
    plan->options = plan_png_options(&settled->picture);
    return result;
}
