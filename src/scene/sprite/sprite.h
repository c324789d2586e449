/* The sprite view: the hero's pose on a cartoon runner, seen from the side. */
#ifndef SCENE_SPRITE_SPRITE_H
#define SCENE_SPRITE_SPRITE_H

#include "raster/draw2d/vec2.h"
#include "raster/image.h"
#include "replay/tick_view.h"
#include "scene/models/draw_list.h"

/* What it takes to draw the hero's own model in place of the runner. */
typedef struct sprite_tools {
    rasterizer_t *raster;
    draw_list_t *draw_list;
    const struct authored_art *authored;
} sprite_tools_t;

/* Sets every pixel. `flat` keeps to a few colours. */
sc_result sprite_draw_scene(const sprite_tools_t *tools, const tick_view_t *tick_view, bool flat,
                            const image_t *pixels, sc_error *error);

/* Only the runner, facing right, over what the image holds. */
sc_result sprite_draw_alone(const sprite_tools_t *tools, const tick_view_t *tick_view,
                            const image_t *pixels, sc_error *error);

/* The pixel on which a runner drawn alone stands. */
vec2_t sprite_pivot(int32_t width, int32_t height);

#endif
