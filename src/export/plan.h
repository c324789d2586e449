/* A request with everything settled: which ticks, how large, and where each goes. */
#ifndef EXPORT_PLAN_H
#define EXPORT_PLAN_H

#include "export/request.h"
#include "raster/draw2d/png.h"

#define PAGE_FILE "index.html"
#define SHEET_FILE "sheet.png"
#define ATLAS_FILE "sheet.json"
#define PREVIOUS_FOLDER "previous"

enum {
    SHEET_FRAMES = 12,        /* unless --every is given */
    MAX_GIF_BYTES = 10000000, /* what GitHub lets one attach */
    MIN_GIF_CENTISECONDS = 2  /* browsers show a shorter frame for 10 */
};

/* A tick, and how many ticks it stands for. */
typedef struct sheet_pick {
    int32_t tick, length;
} sheet_pick_t;

/* In pixels. A sprite sheet has no heading or labels. */
typedef struct sheet_layout {
    int32_t columns;
    int32_t gap, heading, label;
    int32_t width, height;
} sheet_layout_t;

typedef struct job_plan {
    job_request_t request; /* `every` is still 0 on a sheet that picks its own ticks */
    int32_t frames;
    int32_t frames_at_once; /* the threads are shared out among them */
    output_kind_t output;
    png_options_t options;
    sheet_layout_t sheet;
    sheet_pick_t picks[SHEET_FRAMES]; /* used when `every` is 0 */
} job_plan_t;

sc_result plan_make(const job_request_t *request, const replay_t *replay, job_plan_t *plan,
                    sc_error *error);

bool plan_is_clip(const job_plan_t *plan);

/* For a sheet that has found fewer ticks worth showing than it has cells. */
void plan_shorten_sheet(job_plan_t *plan, int32_t frames);

int32_t plan_tick(const job_plan_t *plan, int32_t frame);

/* The middle of one of the `count` equal slices of a stretch of ticks. */
sheet_pick_t plan_slice(int32_t start, int32_t length, int32_t slice, int32_t count);

/* The top left corner of a frame on the sheet. */
typedef struct sheet_cell {
    int32_t x, y;
} sheet_cell_t;

sheet_cell_t plan_cell(const job_plan_t *plan, int32_t frame);

/* How pictures of this kind are compressed. */
png_options_t plan_png_options(const picture_options_t *picture);

/* "000123.png" */
typedef struct frame_name {
    char text[16];
} frame_name_t;

frame_name_t frame_name_of(int32_t tick);

/* NO_TICK for a name that is no frame's. */
int32_t frame_tick_of(const char *name);

/* Whether a file of this name is among those that it makes. */
bool plan_writes(const job_plan_t *plan, const char *name);

/* A file in the plan's folder. */
typedef struct plan_path {
    char text[PATH_MAX + sizeof PREVIOUS_FOLDER + sizeof(frame_name_t)];
} plan_path_t;

plan_path_t plan_path_of(const job_plan_t *plan, const char *name);

#endif
