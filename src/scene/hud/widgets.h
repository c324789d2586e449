/* The look that every panel shares. */
#ifndef SCENE_HUD_WIDGETS_H
#define SCENE_HUD_WIDGETS_H

#include "scene/hud/hud.h"
#include "scene/palette.h"

enum {
    HUD_PANEL = 0x151327,
    HUD_TEXT = PALETTE_WHITE,
    HUD_SOFT = 0xb4b0cc,
    HUD_FAINT = 0x7d7a9c,
    HUD_GOLD = 0xffd27a,
    HUD_RUN_A = PALETTE_SKY,
    HUD_RUN_B = PALETTE_ORANGE
};

#define PANEL_PADDING 12.0f

typedef enum alignment {
    ALIGN_LEFT,
    ALIGN_MIDDLE,
    ALIGN_RIGHT
} alignment;

typedef struct lettering {
    float size;
    uint32_t colour; /* 0xRRGGBB */
    bool bold;
    alignment align;
    float widest; /* longer text ends in an ellipsis; 0 for no limit */
} lettering;

static inline rgba tint(uint32_t colour, float opacity) {
    return rgba_faded(rgb(colour), opacity);
}

/* `at` is half way up the capitals. Both give the text's width. */
float hud_text(const hud *over, point at, lettering style, const char *text);
float hud_text_width(const hud *over, lettering style, const char *text);

/* Smoked glass to write on. */
void hud_panel(const hud *over, rect bounds);

/* Text in a pill, which is aligned to `at` as the text would be. */
rect hud_chip(const hud *over, point at, lettering style, rgba fill, const char *text);

void hud_meter(const hud *over, rect bounds, float fraction, uint32_t colour);
void hud_arrow(const hud *over, point from, point to, float width, rgba colour);

/* A copy that pops up about `at`, its new (0, 0), and fades out at the end of its life in ticks. */
hud hud_popping(const hud *over, point at, int32_t age, int32_t life);

#endif
