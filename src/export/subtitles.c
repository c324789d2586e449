#include "export/subtitles.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "export/job_internal.h"
#include "scene/hud/widgets.h"
#include "scene/renderer_internal.h"
#include "view/explain.h"
#include "view/reason_filter.h"

/* In the strip's own units. */
#define STRIP_HEIGHT 44.0f
#define LINE_PITCH 18.0f
#define MARGIN 10.0f

enum {
    /* What comes this soon, such as the fall after a jump, leaves its cause on show. */
    SEQUEL_TICKS = 45,
    SHOWN_TICKS = 5 * SC_TICK_RATE,
    NOTICE_TICKS = SC_TICK_RATE, /* before the eye has found a new subtitle */
    READING_TICKS_A_BYTE = 3,
    STRIPS_A_FRAME = 8,
    MIN_STRIP_PIXELS = 20
};

static sc_result add(subtitles_t *subtitles, const subtitle_t *next, sc_error *error) {
    const subtitle_t *lines = subtitles->lines.items;
    const size_t count = subtitles->lines.count;
    if (count > 0 && next->tick < lines[count - 1].tick + SEQUEL_TICKS) {
        return SC_OK;
    }
    return sc_array_append(&subtitles->lines, next, 1, sizeof *next) ? SC_OK : SC_NO_MEMORY(error);
}

/* A press fails only once the buffer forgets it, but its subtitle starts at the press. */
static subtitle_t subtitle_of(const tick_view_t *tick_view, sc_reason reason, const char *side) {
    int32_t tick = tick_view_tick(tick_view);
    if (reason_refuses_press(&reason)) {
        tick -= (int32_t)reason.more[0];
        reason.more[0] = 0;
    }
    return (subtitle_t){tick,
                        short_string_of("%s%s", side, explain_reason(tick_view, &reason).text)};
}

static sc_result note_tick(subtitles_t *subtitles, reason_filter_t *filter,
                           const tick_view_t *tick_view, const char *side, sc_error *error) {
    const sc_log *log = &tick_view->game->log;
    sc_result result = SC_OK;
    for (uint32_t i = 0; i < log->reason_count && result == SC_OK; i++) {
        const sc_reason *reason = &log->reasons[i];
        if (reason_filter_passes(filter, tick_view, reason) &&
            reason_severity(reason->code) == SEVERITY_DECISIVE) {
            const subtitle_t next = subtitle_of(tick_view, *reason, side);
            result = add(subtitles, &next, error);
        }
    }
    return result;
}

sc_result subtitles_find(export_job_t *job, subtitles_t *subtitles, sc_error *error) {
    const job_request_t *request = &job->plan.request;
    reason_filter_t *of_a = reason_filter_create(replay_current(job->replay));
    reason_filter_t *of_b = reason_filter_create(replay_current(job->replay));
    const language_t before = use_font_language(job->assets);
    sc_result result = of_a && of_b ? SC_OK : SC_NO_MEMORY(error);
    for (int32_t tick = request->first;
         result == SC_OK && tick <= request->last && job_reach(job, tick); tick++) {
        const tick_view_t *b = replay_current_b(job->replay);
        result = note_tick(subtitles, of_a, replay_current(job->replay), b ? "A · " : "", error);
        if (result == SC_OK && b) {
            result = note_tick(subtitles, of_b, b, "B · ", error);
        }
    }
    language_use_on_thread(before);
    replay_seek(job->replay, 0);
    free(of_a);
    free(of_b);
    return result;
}

static const subtitle_t *shown_at(const subtitles_t *subtitles, int32_t tick) {
    const subtitle_t *lines = subtitles->lines.items;
    size_t due = subtitles->lines.count;
    while (due > 0 && lines[due - 1].tick > tick) {
        due--;
    }
    return due > 0 && tick < lines[due - 1].tick + SHOWN_TICKS ? &lines[due - 1] : NULL;
}

/* 0 where there is nothing to say, or no room to say it. */
static int32_t strip_height(const subtitles_t *subtitles, const image_t *frame) {
    const int32_t height = mini(frame->height, frame->width * 9 / 16) / STRIPS_A_FRAME;
    return subtitles->lines.count == 0 || height < MIN_STRIP_PIXELS ? 0 : height;
}

int32_t subtitles_ticks_to_read(const subtitles_t *subtitles, int32_t tick, const image_t *frame) {
    const subtitle_t *line = shown_at(subtitles, tick);
    if (!line || strip_height(subtitles, frame) == 0) {
        return 0;
    }
    const int32_t needed = NOTICE_TICKS + READING_TICKS_A_BYTE * (int32_t)strlen(line->text.text);
    return maxi(line->tick + mini(needed, SHOWN_TICKS) - tick, 0);
}

/* The bytes of the first line. It ends with a sentence if one ends on it, or else with a word. */
static int break_line(const hud_t *hud, hud_text_style_t style, float width, const char *text) {
    int word = (int)strlen(text);
    int sentence = 0;
    if (hud_text_width(hud, style, text) <= width) {
        return word;
    }
    for (const char *space = strchr(text + 1, ' '); space; space = strchr(space + 1, ' ')) {
        const int length = (int)(space - text);
        if (hud_text_width(hud, style, short_string_of("%.*s", length, text).text) > width) {
            break;
        }
        word = length;
        sentence = space[-1] == '.' ? length : sentence;
    }
    return sentence ? sentence : word;
}

static void draw_text(const hud_t *hud, const char *text) {
    const rect_t bounds = canvas_bounds(&hud->canvas);
    const float width = rect_width(bounds) - 2 * MARGIN;
    hud_text_style_t style = {15, HUD_TEXT, .align = ALIGN_MIDDLE};
    const int length = break_line(hud, style, width, text);
    const vec2_t first = vec2_shift(rect_centre(bounds), 0, text[length] ? -LINE_PITCH / 2 : 0);
    style.max_width = width;
    hud_text(hud, first, style, short_string_of("%.*s", length, text).text);
    if (text[length]) {
        const char *rest = text + length + 1;
        hud_text(hud, vec2_shift(first, 0, LINE_PITCH), hud_squeezed(hud, style, rest), rest);
    }
}

image_t subtitles_draw(const subtitles_t *subtitles, const renderer_t *renderer, int32_t tick,
                       const image_t *frame) {
    const int32_t height = strip_height(subtitles, frame);
    if (height == 0) {
        return *frame;
    }
    const image_t strip = image_part(frame, 0, frame->height - height, frame->width, height);
    for (int32_t y = 0; y < height; y++) {
        blend_span(image_row(&strip, y), strip.width, rgb(HUD_PANEL));
    }
    const subtitle_t *line = shown_at(subtitles, tick);
    if (line) {
        const hud_t hud = {canvas_on(&strip, (float)height / STRIP_HEIGHT),
                           .glyphs = renderer->glyphs};
        draw_text(&hud, line->text.text);
    }
    return image_part(frame, 0, 0, frame->width, frame->height - height);
}
