/* Short notes on what has just happened. */
#include <string.h>

#include "scene/hud/panels.h"
#include "view/explain.h"

#define TOAST_PITCH 34.0f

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

static void draw_toast(const hud_t *over, vec2_t at, hud_text_style_t style, const toast_t *news,
                       const char *text) {
    const hud_t toast = hud_popping(over, at, news->age, TOAST_TICKS);
    style.colour = toast_colour(news->event.kind);
    hud_chip(&toast, xy(0, 0), style, text);
}

void draw_toasts(const hud_t *over, vec2_t at, alignment_t align, float widest, uint32_t most) {
    const effects_state_t *glow = over->now->glow;
    const hud_text_style_t style = {16, .bold = true, .align = align, .widest = widest};
    short_string_t above = {""};
    uint32_t shown = 0;
    for (uint32_t i = glow->notice_count; i-- > 0 && shown < most;) {
        const toast_t *news = &glow->notices[i];
        const short_string_t text = toast_text(&news->event);
        if (news->age < TOAST_TICKS && *text.text && strcmp(text.text, above.text) != 0) {
            draw_toast(over, vec2_shift(at, 0, 14 + TOAST_PITCH * (float)shown++), style, news,
                       text.text);
            above = text;
        }
    }
}
