/* Short notes on what has just happened. */
#include <string.h>

#include "scene/hud/panels.h"
#include "view/explain.h"

#define TOAST_PITCH 34.0f
#define REASON_PITCH 18.0f
#define REASON_WIDTH 340.0f

enum {
    TOAST_TICKS = 100,
    MAX_REASON_LINES = 5
};

static uint32_t toast_colour(sc_event_kind kind) {
    switch (kind) {
    case SC_EVENT_JUMP_MISSED:
    case SC_EVENT_JUMP_SHORT:
    case SC_EVENT_STEP_REFUSED:
    case SC_EVENT_DEATH:
    case SC_EVENT_FELL:
    case SC_EVENT_HIT:
    case SC_EVENT_SPOTTED:
        return HUD_ALARM;
    case SC_EVENT_FLY:
        return PALETTE_SKY;
    case SC_EVENT_TELEPORT:
        return PALETTE_TELEPORT;
    case SC_EVENT_STEP:
        return PALETTE_GREEN;
    default:
        return HUD_GOLD;
    }
}

/* A sheet's cells have no room for one. */
static bool shows_reason(const hud_t *hud, const toast_t *toast) {
    return toast->has_reason && hud->captioned;
}

static int32_t life_of(const hud_t *hud, const toast_t *toast) {
    return shows_reason(hud, toast) ? TOAST_KEEP_TICKS : TOAST_TICKS;
}

/* Breaks at spaces. The last line takes all that is left. Returns how many there are. */
static int32_t wrap(const hud_t *hud, hud_text_style_t style, const char *text,
                    short_string_t lines[MAX_REASON_LINES]) {
    const hud_text_style_t unbounded = {.size = style.size};
    int32_t count = 0;
    while (*text) {
        const int length = (int)(strchrnul(text + 1, ' ') - text);
        const short_string_t longer =
            short_string_of("%s%.*s", count ? lines[count - 1].text : "", length, text);
        if (count == 0 || (count < MAX_REASON_LINES &&
                           hud_text_width(hud, unbounded, longer.text) > style.max_width)) {
            lines[count++] =
                short_string_of("%.*s", length - (*text == ' '), text + (*text == ' '));
        } else {
            lines[count - 1] = longer;
        }
        text += length;
    }
    return count;
}

/* So that a clip explains itself. Returns the height that it takes. */
static float draw_reason(const hud_t *hud, sc_reason reason, alignment_t align, float max_width) {
    if (reason_refuses_press(&reason)) {
        reason.more[0] = 0; /* the age of the press, which would add a sentence */
    }
    const short_string_t text = explain_reason(hud->tick_view, &reason);
    const hud_text_style_t style = {14, HUD_TEXT,
                                    .max_width = minf(max_width, REASON_WIDTH) - 2 * PANEL_PADDING};
    short_string_t lines[MAX_REASON_LINES];
    const int32_t count = wrap(hud, style, text.text, lines);
    float width = 0;
    for (int32_t i = 0; i < count; i++) {
        width = maxf(width, hud_text_width(hud, style, lines[i].text) + 2 * PANEL_PADDING);
    }
    const rect_t panel = rect_at(align == ALIGN_MIDDLE ? -width / 2 : 0, TOAST_PITCH / 2, width,
                                 REASON_PITCH * (float)count + 12);
    hud_panel(hud, panel);
    for (int32_t i = 0; i < count; i++) {
        hud_text(hud, xy(panel.left + PANEL_PADDING, panel.top + 15 + REASON_PITCH * (float)i),
                 style, lines[i].text);
    }
    return rect_height(panel) + 4;
}

/* Returns the height that it takes. */
static float draw_toast(const hud_t *hud, vec2_t at, hud_text_style_t style, const toast_t *toast,
                        const char *text) {
    const hud_t popped = hud_popping(hud, at, toast->age, life_of(hud, toast));
    style.colour = toast_colour(toast->event.kind);
    hud_chip(&popped, xy(0, 0), style, text);
    return TOAST_PITCH + (shows_reason(hud, toast)
                              ? draw_reason(&popped, toast->reason, style.align, style.max_width)
                              : 0);
}

void draw_toasts(const hud_t *hud, vec2_t at, alignment_t align, float max_width, uint32_t max) {
    const effects_state_t *effects = hud->tick_view->effects;
    const hud_text_style_t style = {16, .bold = true, .align = align, .max_width = max_width};
    short_string_t above = {""};
    uint32_t shown = 0;
    at.y += 14;
    for (uint32_t i = effects->toast_count; i-- > 0;) {
        const toast_t *toast = &effects->toasts[i];
        const short_string_t text = toast_text(&toast->event);
        const bool has_room = shown < max || (shown == max && shows_reason(hud, toast));
        if (has_room && toast->age < life_of(hud, toast) && *text.text &&
            strcmp(text.text, above.text) != 0) {
            at.y += draw_toast(hud, at, style, toast, text.text);
            shown++;
            above = text;
        }
    }
}
