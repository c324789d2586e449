/* The look that every panel shares. */
#ifndef SCENE_HUD_WIDGETS_H
#define SCENE_HUD_WIDGETS_H

#include "scene/hud/hud.h"
#include "view/bt_rows.h"
#include "view/palette.h"

enum {
    HUD_PANEL = 0x151327,
    HUD_TEXT = PALETTE_WHITE,
    HUD_SOFT = 0xb4b0cc,
    HUD_FAINT = 0x8a87aa,
    HUD_GOLD = 0xffd27a,
    HUD_ALARM = 0xff8a80,
    HUD_PAPER = 0xfffdf6,
    HUD_RUN_A = PALETTE_SKY,
    HUD_RUN_B = PALETTE_GHOST
};

#define PANEL_PADDING 12.0f

typedef enum alignment {
    ALIGN_LEFT,
    ALIGN_MIDDLE,
    ALIGN_RIGHT
} alignment_t;

typedef struct hud_text_style {
    float size;
    uint32_t colour; /* 0xRRGGBB */
    bool bold;
    alignment_t align;
    float max_width; /* longer text ends in an ellipsis; 0 for no limit */
} hud_text_style_t;

static inline rgba_t hud_colour(uint32_t colour, float opacity) {
    return rgba_faded(rgb(colour), opacity);
}

static inline uint32_t colour_between(uint32_t from, uint32_t to, float fraction) {
    const rgba_t mixed = rgba_mix(rgb(from), rgb(to), fraction);
    return (uint32_t)mixed.r << 16 | (uint32_t)mixed.g << 8 | mixed.b;
}

/* `at` is half way up the capitals. Both give the text's width. */
float hud_text(const hud_t *hud, vec2_t at, hud_text_style_t style, const char *text);
float hud_text_width(const hud_t *hud, hud_text_style_t style, const char *text);

/* The style, made somewhat smaller if the text would otherwise be cut. */
hud_text_style_t hud_squeezed(const hud_t *hud, hud_text_style_t style, const char *text);

/* Smoked glass to write on. */
void hud_panel(const hud_t *hud, rect_t bounds);

/* Text in a dark pill, which is aligned to `at` as the text would be. */
rect_t hud_chip(const hud_t *hud, vec2_t at, hud_text_style_t style, const char *text);

/* Shapes of one colour, with one outline round them all. */
void hud_sticker(const hud_t *hud, const sdf_shape_t *parts, size_t count, uint32_t colour);

/* A sharp thin line, level or upright. */
void hud_rule(const hud_t *hud, vec2_t from, vec2_t to, rgba_t colour);

/* A test's mark and label, and its detail up to `right` if that fits. Gives where the words end. */
float hud_result_line(const hud_t *hud, vec2_t mark, float right, const check_t *check);

void hud_meter(const hud_t *hud, rect_t bounds, float fraction, uint32_t colour);
void hud_arrow(const hud_t *hud, vec2_t from, vec2_t to, float width, rgba_t colour);

/* A copy that draws nothing, for measuring. */
hud_t hud_measuring(const hud_t *hud);

/* A copy that draws at `to` what would have been at `from`, to the nearest pixel. */
hud_t hud_moved(const hud_t *hud, rect_t from, rect_t to);

#define POP_ZOOM 1.14f

/* A copy that pops up about `at`, its new (0, 0), and fades out at the end of its life in ticks. */
hud_t hud_popping(const hud_t *hud, vec2_t at, int32_t age, int32_t life);

#endif
