/* Short notes on what has just happened. */
#include <string.h>

#include "scene/hud/panels.h"
#include "view/explain.h"

#define TOAST_PITCH 36.0f
#define TOAST_REACH 400.0f

enum {
    TOAST_TICKS = 100
};

static uint32_t toast_colour(sc_event_kind kind) {
    switch (kind) {
    case SC_EVENT_JUMP_MISSED:
    case SC_EVENT_JUMP_SHORT:
    case SC_EVENT_STEP_REFUSED:
    case SC_EVENT_DEATH:
    case SC_EVENT_FELL:
    case SC_EVENT_CRUSH:
    case SC_EVENT_SHOUT:
    case SC_EVENT_HIT:
    case SC_EVENT_SPOTTED:
        return HUD_ALARM;
    case SC_EVENT_FLY:
    case SC_EVENT_AIR_JUMP:
    case SC_EVENT_DASH:
    case SC_EVENT_CHECKPOINT:
        return PALETTE_SKY;
    case SC_EVENT_TELEPORT:
        return PALETTE_TELEPORT;
    case SC_EVENT_STEP:
    case SC_EVENT_GOAL:
        return PALETTE_GREEN;
    default:
        return HUD_GOLD;
    }
}

static void draw_toast(const hud_t *hud, hud_layout_t *layout, vec2_t at, hud_text_style_t style,
                       const toast_t *toast, const char *text) {
    const hud_t measuring = hud_measuring(hud);
    const rect_t chip = hud_chip(&measuring, at, style, text);
    const rect_t wanted =
        rect_around(rect_centre(chip), rect_width(chip) * POP_ZOOM, rect_height(chip) * POP_ZOOM);
    rect_t placed = wanted;
    if (layout_place_label(layout, &placed, TOAST_REACH)) {
        const hud_t popped = hud_popping(hud, rect_centre(placed), toast->age, TOAST_TICKS);
        style.colour = toast_colour(toast->event.kind);
        style.align = ALIGN_MIDDLE;
        hud_chip(&popped, xy(0, 0), style, text);
    }
}

void draw_toasts(const hud_t *hud, hud_layout_t *layout, vec2_t at, alignment_t align,
                 float max_width, uint32_t max) {
    const effects_state_t *effects = hud->tick_view->effects;
    const hud_text_style_t style = {16, .bold = true, .align = align, .max_width = max_width};
    short_string_t above = {""};
    uint32_t shown = 0;
    for (uint32_t i = effects->toast_count; i-- > 0 && shown < max;) {
        const toast_t *toast = &effects->toasts[i];
        const short_string_t text = toast_text(hud->tick_view, &toast->event);
        if (toast->age < TOAST_TICKS && *text.text && strcmp(text.text, above.text) != 0) {
            draw_toast(hud, layout, vec2_shift(at, 0, 14 + TOAST_PITCH * (float)shown++), style,
                       toast, text.text);
            above = text;
        }
    }
}
