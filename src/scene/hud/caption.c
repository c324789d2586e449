/* What a picture is of: the level, the tick, and the values in force. */
#include <string.h>

#include "scene/hud/panels.h"
#include "scene/hud/sheet_labels.h"
#include "view/explain.h"
#include "view/language.h"
#include "view/text.h"

#define CAPTION_HEIGHT 58.0f
#define CHIP_PITCH 25.0f

enum {
    MAX_LISTED = 5
};

/* The first few parameters whose values differ from those of `base`. */
typedef struct param_differences {
    short_string_t lines[MAX_LISTED];
    uint32_t count;
} param_differences_t;

/* It leaves out any that also differ in `except`, which may be NULL. */
static param_differences_t list_differences(const sc_params *params, const sc_params *base,
                                            const sc_params *except) {
    param_differences_t list = {.count = 0};
    uint32_t found = 0;
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        const sc_setting own = {i, sc_params_get(params, i)};
        if (own.value == sc_params_get(base, i) ||
            (except && own.value != sc_params_get(except, i))) {
            continue;
        }
        if (++found > MAX_LISTED) {
            list.lines[MAX_LISTED - 1] = short_string_of(tr("and %u more"), found - MAX_LISTED + 1);
        } else {
            list.lines[list.count++] =
                short_string_of("%s = %s", SC_PARAMS[i].name, sc_setting_text(own).text);
        }
    }
    return list;
}

static param_differences_t list_changes(const hud_t *over) {
    const sc_params defaults = sc_params_default();
    return list_differences(&over->now->frame.params, &defaults,
                            over->rival ? &over->rival->frame.params : NULL);
}

static short_string_t clock_text(const tick_view_t *now) {
    const int32_t tick = tick_view_tick(now);
    return short_string_of(tr("tick %d · %.2f s"), tick, (double)tick / SC_TICK_RATE);
}

rect_t draw_caption(const hud_t *over, vec2_t top_left, float widest) {
    const char *title = hud_title(over->now->level);
    const short_string_t when = clock_text(over->now);
    const float room = widest - 2 * PANEL_PADDING;
    const hud_text_style_t heading =
        hud_squeezed(over, (hud_text_style_t){18, HUD_GOLD, .bold = true, .widest = room}, title);
    const hud_text_style_t clock = {13, HUD_SOFT, .widest = room};

    /* The least width keeps the panel still while the digits grow. */
    const float width = maxf(maxf(hud_text_width(over, heading, title), minf(room, 132)),
                             hud_text_width(over, clock, when.text));
    const rect_t panel = rect_at(top_left.x, top_left.y, width + 2 * PANEL_PADDING, CAPTION_HEIGHT);
    hud_panel(over, panel);
    hud_text(over, vec2_shift(top_left, PANEL_PADDING, 20), heading, title);
    hud_text(over, vec2_shift(top_left, PANEL_PADDING, 42), clock, when.text);
    return panel;
}

rect_t draw_changes(const hud_t *over, vec2_t top_left, float widest) {
    const param_differences_t changed = list_changes(over);
    rect_t taken = rect_at(top_left.x, top_left.y, 0, CHIP_PITCH * (float)changed.count);
    for (uint32_t i = 0; i < changed.count; i++) {
        const vec2_t left = vec2_shift(top_left, 0, 10 + CHIP_PITCH * (float)i);
        taken = rect_union(taken, hud_chip(over, left,
                                           (hud_text_style_t){12.5f, HUD_GOLD, .widest = widest},
                                           changed.lines[i].text));
    }
    return taken;
}

rect_t draw_versus_label(const hud_t *over, vec2_t top_left, float widest) {
    const float indent = 46;
    const float pitch = 21;
    const uint32_t colour = over->is_b ? HUD_RUN_B : HUD_RUN_A;
    param_differences_t values =
        list_differences(&over->now->frame.params, &over->rival->frame.params, NULL);
    if (values.count == 0) {
        values.lines[values.count++] = short_string_of("%s", tr("the same values"));
    }

    float width = 0;
    hud_text_style_t style = {16, colour, .bold = true};
    for (uint32_t i = 0; i < values.count; i++) {
        width = maxf(width, hud_text_width(over, style, values.lines[i].text));
    }
    /* The value is at the end of the line, so shrink it rather than cut it. */
    const float shrink = minf((widest - indent - PANEL_PADDING) / maxf(width, 1), 1);
    style.size *= shrink;
    const rect_t panel = rect_at(top_left.x, top_left.y, indent + width * shrink + PANEL_PADDING,
                                 pitch * (float)(values.count + 1));
    hud_panel(over, panel);

    const vec2_t medal = vec2_shift(top_left, 23, pitch);
    canvas_fill(&over->on, sdf_disc(medal, 14), rgb(colour));
    hud_text(over, medal, (hud_text_style_t){17, PALETTE_INK, .bold = true, .align = ALIGN_MIDDLE},
             over->is_b ? "B" : "A");
    for (uint32_t i = 0; i < values.count; i++) {
        hud_text(over, vec2_shift(top_left, indent, pitch * (float)(i + 1)), style,
                 values.lines[i].text);
    }
    return panel;
}

void sheet_draw_heading(glyph_cache_t *type, const tick_view_t *a, const tick_view_t *b,
                        const image_t *strip) {
    const hud_t over = {canvas_on(strip, (float)strip->height / 64), .type = type, .now = a,
                        .rival = b};
    const float right = canvas_bounds(&over.on).right;
    vec2_t pen = {2, 28};
    pen.x += 22 + hud_text(&over, pen,
                           (hud_text_style_t){30, HUD_GOLD, .bold = true, .widest = right - 2},
                           hud_title(a->level));
    const param_differences_t changed = list_changes(&over);
    for (uint32_t i = 0; i < changed.count && pen.x < right - 100; i++) {
        const hud_text_style_t style = {16, HUD_GOLD, .widest = right - pen.x};
        pen.x = 10 + hud_chip(&over, pen, style, changed.lines[i].text).right;
    }
}

/* The latest of what has just happened, leaving out the routine unless there is nothing else. */
static const toast_t *latest_event(const effects_state_t *glow) {
    for (uint32_t i = glow->notice_count; i-- > 0;) {
        const sc_event *event = &glow->notices[i].event;
        if (*toast_text(event).text || event->kind == SC_EVENT_SPOTTED ||
            event->kind == SC_EVENT_LOST) {
            return &glow->notices[i];
        }
    }
    return glow->notice_count > 0 ? &glow->notices[glow->notice_count - 1] : NULL;
}

/* The sentence for the first of these reasons that the hero has, or an empty one. */
static short_string_t explain_first(const tick_view_t *now, const sc_reason_code *codes,
                                    size_t count) {
    for (size_t i = 0; i < count; i++) {
        const sc_reason *reason = sc_log_find(&now->frame.log, codes[i], SC_HERO);
        if (reason) {
            return explain_reason(now, reason);
        }
    }
    return (short_string_t){""};
}

/* Without the figures after its colon, which the minimap gives. */
static short_string_t camera_caption(const tick_view_t *now) {
    static const sc_reason_code CAMERA[] = {SC_CAMERA_PULLED_IN, SC_CAMERA_RETURNING};
    short_string_t story = explain_first(now, CAMERA, COUNT_OF(CAMERA));
    char *colon = strrchr(story.text, ':');
    if (colon) {
        *colon = '\0';
    }
    return story;
}

/* What the picture shows but no event tells of, or else the news, or else what the camera does. */
static short_string_t find_caption(const tick_view_t *now, level_view_t view) {
    static const sc_reason_code UNTOLD[] = {SC_CEILING, SC_SLIDING, SC_FLY_EMPTY, SC_FLY_CONTACT};
    const short_string_t untold = explain_first(now, UNTOLD, COUNT_OF(UNTOLD));
    const toast_t *news = latest_event(now->glow);
    if (*untold.text) {
        return untold;
    }
    if (news) {
        return short_string_of("%d: %s", tick_view_tick(now) - news->age,
                               explain_event(now, &news->event).text);
    }
    return view == LEVEL_VIEW_FOLLOW ? camera_caption(now) : (short_string_t){""};
}

void sheet_draw_label(glyph_cache_t *type, const tick_view_t *now, level_view_t view,
                      const image_t *strip) {
    const hud_t over = {canvas_on(strip, (float)strip->height / 32), .type = type};
    const float right = canvas_bounds(&over.on).right - 2;
    const float room =
        right - 20 -
        hud_text(&over, xy(2, 17), (hud_text_style_t){16, HUD_TEXT, .bold = true, .widest = right},
                 clock_text(now).text);
    if (room > 80) {
        const hud_text_style_t style = {14, HUD_SOFT, .align = ALIGN_RIGHT, .widest = room};
        const short_string_t story = find_caption(now, view);
        hud_text(&over, xy(right, 17), hud_squeezed(&over, style, story.text), story.text);
    }
}
