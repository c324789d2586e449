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

/* Nobody chose a bare map's tuning: it comes with the kind of map. */
static param_differences_t list_changes(const hud_t *hud) {
    const level_t *level = hud->tick_view->level;
    sc_params defaults = sc_params_default();
    if (level->bare) {
        sc_params_apply(&defaults, level->desc.settings, level->desc.setting_count);
    }
    return list_differences(&hud->tick_view->game->params, &defaults,
                            hud->other ? &hud->other->game->params : NULL);
}

static short_string_t clock_text(const tick_view_t *tick_view) {
    const int32_t tick = tick_view_tick(tick_view);
    return short_string_of(tr("tick %d · %.2f s"), tick, (double)tick / SC_TICK_RATE);
}

rect_t draw_caption(const hud_t *hud, rect_t room, bool brief) {
    const vec2_t top_left = {room.left, room.top};
    (void)brief;
    const char *title = hud_title(hud->tick_view->level);
    const short_string_t when = clock_text(hud->tick_view);
    const float inside = rect_width(room) - 2 * PANEL_PADDING;
    const hud_text_style_t heading = hud_squeezed(
        hud, (hud_text_style_t){18, HUD_GOLD, .bold = true, .max_width = inside}, title);
    const hud_text_style_t clock = {13, HUD_SOFT, .max_width = inside};

    /* The least width keeps the panel still while the digits grow. */
    const float width = maxf(maxf(hud_text_width(hud, heading, title), minf(inside, 132)),
                             hud_text_width(hud, clock, when.text));
    const rect_t panel = rect_at(top_left.x, top_left.y, width + 2 * PANEL_PADDING, CAPTION_HEIGHT);
    hud_panel(hud, panel);
    hud_text(hud, vec2_shift(top_left, PANEL_PADDING, 20), heading, title);
    hud_text(hud, vec2_shift(top_left, PANEL_PADDING, 42), clock, when.text);
    return panel;
}

rect_t draw_changes(const hud_t *hud, rect_t room, bool brief) {
    const vec2_t top_left = {room.left, room.top};
    (void)brief;
    const param_differences_t changed = list_changes(hud);
    rect_t taken = rect_at(top_left.x, top_left.y, 0, CHIP_PITCH * (float)changed.count);
    for (uint32_t i = 0; i < changed.count; i++) {
        const vec2_t left = vec2_shift(top_left, 0, 10 + CHIP_PITCH * (float)i);
        taken = rect_union(
            taken,
            hud_chip(hud, left, (hud_text_style_t){12.5f, HUD_GOLD, .max_width = rect_width(room)},
                     changed.lines[i].text));
    }
    return taken;
}

rect_t draw_versus_label(const hud_t *hud, rect_t room, bool brief) {
    const vec2_t top_left = {room.left, room.top};
    (void)brief;
    const float indent = 46;
    const float pitch = 21;
    const uint32_t colour = hud->is_b ? HUD_RUN_B : HUD_RUN_A;
    param_differences_t values =
        list_differences(&hud->tick_view->game->params, &hud->other->game->params, NULL);
    if (values.count == 0) {
        values.lines[values.count++] = short_string_of("%s", tr("the same values"));
    }

    float width = 0;
    hud_text_style_t style = {16, colour, .bold = true};
    for (uint32_t i = 0; i < values.count; i++) {
        width = maxf(width, hud_text_width(hud, style, values.lines[i].text));
    }
    /* The value is at the end of the line, so shrink it rather than cut it. */
    const float shrink = minf((rect_width(room) - indent - PANEL_PADDING) / maxf(width, 1), 1);
    style.size *= shrink;
    const rect_t panel = rect_at(top_left.x, top_left.y, indent + width * shrink + PANEL_PADDING,
                                 pitch * (float)(values.count + 1));
    hud_panel(hud, panel);

    const vec2_t medal = vec2_shift(top_left, 23, pitch);
    canvas_fill(&hud->canvas, sdf_disc(medal, 14), rgb(colour));
    hud_text(hud, medal, (hud_text_style_t){17, PALETTE_INK, .bold = true, .align = ALIGN_MIDDLE},
             hud->is_b ? "B" : "A");
    for (uint32_t i = 0; i < values.count; i++) {
        hud_text(hud, vec2_shift(top_left, indent, pitch * (float)(i + 1)), style,
                 values.lines[i].text);
    }
    return panel;
}

void sheet_draw_heading(glyph_cache_t *glyphs, const tick_view_t *a, const tick_view_t *b,
                        const image_t *strip) {
    const hud_t hud = {canvas_on(strip, (float)strip->height / 64), .glyphs = glyphs,
                       .tick_view = a, .other = b};
    const float right = canvas_bounds(&hud.canvas).right;
    vec2_t pen = {2, 28};
    pen.x += 22 + hud_text(&hud, pen,
                           (hud_text_style_t){30, HUD_GOLD, .bold = true, .max_width = right - 2},
                           hud_title(a->level));
    const param_differences_t changed = list_changes(&hud);
    for (uint32_t i = 0; i < changed.count && pen.x < right - 100; i++) {
        const hud_text_style_t style = {16, HUD_GOLD, .max_width = right - pen.x};
        pen.x = 10 + hud_chip(&hud, pen, style, changed.lines[i].text).right;
    }
}

/* The latest of what has just happened, leaving out the routine unless there is nothing else. */
static const toast_t *latest_event(const tick_view_t *tick_view) {
    const effects_state_t *effects = tick_view->effects;
    for (uint32_t i = effects->toast_count; i-- > 0;) {
        const sc_event *event = &effects->toasts[i].event;
        if (has_toast(tick_view, event) || event->kind == SC_EVENT_SPOTTED ||
            event->kind == SC_EVENT_LOST) {
            return &effects->toasts[i];
        }
    }
    return effects->toast_count > 0 ? &effects->toasts[effects->toast_count - 1] : NULL;
}

/* The sentence for the first of these reasons that the hero has, or an empty one. */
static short_string_t explain_first(const tick_view_t *tick_view, const sc_reason_code *codes,
                                    size_t count) {
    for (size_t i = 0; i < count; i++) {
        const sc_reason *reason =
            sc_log_find(&tick_view->game->log, codes[i], tick_view_hero_actor(tick_view));
        if (reason) {
            return explain_reason(tick_view, reason);
        }
    }
    return (short_string_t){""};
}

/* Without the figures after its colon, which the minimap gives. */
static short_string_t camera_caption(const tick_view_t *tick_view) {
    static const sc_reason_code CAMERA[] = {SC_CAMERA_PULLED_IN, SC_CAMERA_RETURNING};
    short_string_t story = explain_first(tick_view, CAMERA, COUNT_OF(CAMERA));
    char *colon = strrchr(story.text, ':');
    if (colon) {
        *colon = '\0';
    }
    return story;
}

/* What the picture shows but no event tells of, or else the latest event, or else what the camera
 * does. */
static short_string_t find_caption(const tick_view_t *tick_view, level_view_t view) {
    static const sc_reason_code UNTOLD[] = {SC_CEILING, SC_SLIDING, SC_FLY_EMPTY, SC_FLY_CONTACT};
    const short_string_t untold = explain_first(tick_view, UNTOLD, COUNT_OF(UNTOLD));
    const toast_t *toast = latest_event(tick_view);
    if (*untold.text) {
        return untold;
    }
    if (toast) {
        return short_string_of("%d: %s", tick_view_tick(tick_view) - toast->age,
                               explain_event(tick_view, &toast->event).text);
    }
    return view == LEVEL_VIEW_FOLLOW ? camera_caption(tick_view) : (short_string_t){""};
}

void sheet_draw_label(glyph_cache_t *glyphs, const tick_view_t *tick_view, level_view_t view,
                      const image_t *strip) {
    const hud_t hud = {canvas_on(strip, (float)strip->height / 32), .glyphs = glyphs};
    const float right = canvas_bounds(&hud.canvas).right - 2;
    const float room = right - 20 -
                       hud_text(&hud, xy(2, 17),
                                (hud_text_style_t){16, HUD_TEXT, .bold = true, .max_width = right},
                                clock_text(tick_view).text);
    if (room > 80) {
        const hud_text_style_t style = {14, HUD_SOFT, .align = ALIGN_RIGHT, .max_width = room};
        const short_string_t story = find_caption(tick_view, view);
        hud_text(&hud, xy(right, 17), hud_squeezed(&hud, style, story.text), story.text);
    }
}
