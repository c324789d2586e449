/* Many frames in one picture: a labelled contact sheet, or a sprite sheet with its JSON. */
#include <stdlib.h>

#include "base/error.h"
#include "export/job_internal.h"
#include "scene/hud/sheet_labels.h"
#include "scene/renderer_internal.h"
#include "scene/sprite/sprite.h"

#define SHEET_COLOUR 0x0d0c16

sc_result sheet_begin(export_job_t *job, sc_error *error) {
    select_frames(job);
    job->motions = calloc((size_t)job->plan.frames, sizeof *job->motions);
    if (!job->motions) {
        return SC_NO_MEMORY(error);
    }
    image_t *sheet = &job->sheet;
    const sc_result result =
        image_init(sheet, job->plan.sheet.width, job->plan.sheet.height, error);
    if (result == SC_OK && !job->plan.request.picture.transparent) {
        blend_span(sheet->pixels, sheet->width * sheet->height, rgb(SHEET_COLOUR));
    }
    return result;
}

sc_result sheet_draw_cell(export_job_t *job, renderer_t *renderer, int32_t frame,
                          const tick_view_t *a, const tick_view_t *b, sc_error *error) {
    const job_request_t *request = &job->plan.request;
    const sheet_layout_t *layout = &job->plan.sheet;
    const sheet_cell_t at = plan_cell(&job->plan, frame);
    job->motions[frame] = tick_view_anim(a)->state;
    if (!request->picture.transparent) {
        const language_t before = use_font_language(job->assets);
        const image_t label =
            image_part(&job->sheet, at.x, at.y + request->height, request->width, layout->label);
        sheet_draw_label(renderer->glyphs, a, request->picture.view, &label);
        if (frame == 0) {
            const image_t heading = image_part(&job->sheet, layout->gap, layout->gap,
                                               layout->width - 2 * layout->gap, layout->heading);
            sheet_draw_heading(renderer->glyphs, a, b, &heading);
        }
        language_use_on_thread(before);
    }
    const image_t pixels = image_part(&job->sheet, at.x, at.y, request->width, request->height);
    return renderer_draw(renderer, a, b, &request->picture, &pixels, error);
}

/* One entry of TexturePacker's JSON hash. The duration is in milliseconds, as Aseprite adds it. */
static void put_sprite(FILE *out, const job_plan_t *plan, int32_t frame) {
    const sheet_cell_t at = plan_cell(plan, frame);
    const int32_t width = plan->request.width;
    const int32_t height = plan->request.height;
    const int32_t ticks = plan->request.every ? plan->request.every : plan->picks[frame].length;
    const vec2_t pivot = sprite_pivot(width, height);
    fprintf(out,
            "    \"%s\": {\n"
            "      \"frame\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d},\n"
            "      \"rotated\": false,\n"
            "      \"trimmed\": false,\n"
            "      \"spriteSourceSize\": {\"x\": 0, \"y\": 0, \"w\": %d, \"h\": %d},\n"
            "      \"sourceSize\": {\"w\": %d, \"h\": %d},\n"
            "      \"pivot\": {\"x\": %.4f, \"y\": %.4f},\n"
            "      \"duration\": %d\n"
            "    }%s\n",
            frame_name_of(plan_tick(plan, frame)).text, at.x, at.y, width, height, width, height,
            width, height, (double)pivot.x / width, (double)pivot.y / height,
            (int32_t)(ticks * 1000.0 / SC_TICK_RATE + 0.5), frame + 1 < plan->frames ? "," : "");
}

/* The frames of each motion, by its name, as TexturePacker lists them for PixiJS. */
static void put_animations(FILE *out, const export_job_t *job) {
    const char *before = "";
    for (sc_motion motion = 0; motion < (sc_motion)SC_MOTIONS; motion++) {
        int32_t count = 0;
        for (int32_t frame = 0; frame < job->plan.frames; frame++) {
            if (job->motions[frame] != motion) {
                continue;
            }
            if (count++ == 0) {
                fprintf(out, "%s\n    \"%s\": [", before, SC_MOTION_NAMES[motion]);
                before = "],";
            }
            fprintf(out, "%s\"%s\"", count > 1 ? ", " : "",
                    frame_name_of(plan_tick(&job->plan, frame)).text);
        }
    }
    fputs("]\n", out);
}

static void put_atlas(export_job_t *job, FILE *out) {
    const job_plan_t *plan = &job->plan;
    fputs("{\n  \"frames\": {\n", out);
    for (int32_t frame = 0; frame < plan->frames; frame++) {
        put_sprite(out, plan, frame);
    }
    fputs("  },\n  \"animations\": {", out);
    put_animations(out, job);
    fprintf(out,
            "  },\n"
            "  \"meta\": {\n"
            "    \"app\": \"sconce\",\n"
            "    \"version\": \"" SC_VERSION "\",\n"
            "    \"image\": \"" SHEET_FILE "\",\n"
            "    \"format\": \"RGBA8888\",\n"
            "    \"size\": {\"w\": %d, \"h\": %d},\n"
            "    \"scale\": \"1\"\n"
            "  }\n"
            "}\n",
            plan->sheet.width, plan->sheet.height);
}

sc_result sheet_write(export_job_t *job, sc_error *error) {
    png_file_t file = {0};
    sc_result result = png_encode(&job->sheet, job->plan.options, &file, error);
    if (result == SC_OK) {
        result = job_deliver(job, SHEET_FILE, &file, error);
    }
    free(file.bytes);
    if (result != SC_OK || job->plan.output != OUTPUT_FOLDER) {
        return result;
    }
    job->report.main_file = SHEET_FILE;
    return job->plan.request.picture.transparent ? job_compose(job, ATLAS_FILE, put_atlas, error)
                                                 : SC_OK;
}
