/* The panels and labels laid over a picture. Lengths are in units of one pixel at 1280 x 720. */
#ifndef SCENE_HUD_HUD_H
#define SCENE_HUD_HUD_H

#include "level/level.h"
#include "raster/camera.h"
#include "raster/draw2d/text.h"
#include "view/overlays.h"

typedef struct hud {
    canvas_t canvas;
    glyph_cache_t *glyphs;
    const tick_view_t *tick_view;
    const tick_view_t *other; /* the other run of a comparison, or NULL */
    bool is_b;                /* whether `tick_view` is run B */
    level_view_t view;
    camera_t camera;          /* what a 3D view was drawn through */
    overlay_input_t overlays; /* the tree of its watched guard is shown */
    bool captioned;
} hud_t;

/* The pixels to a unit in one pane of a picture: small pictures get larger text. */
float hud_scale(const image_t *picture, const image_t *pane);

/* Leaves the room that it took in `layout`. */
typedef struct hud_layout hud_layout_t;
void hud_draw(const hud_t *hud, hud_layout_t *layout);

/* The level's title in the language in use. */
const char *hud_title(const level_t *level);

#endif
