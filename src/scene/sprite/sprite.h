/* The sprite view: the hero's pose on a cartoon runner, seen from the side. */
#ifndef SCENE_SPRITE_SPRITE_H
#define SCENE_SPRITE_SPRITE_H

#include "raster/draw2d/vec2.h"
#include "raster/image.h"
#include "replay/tick_view.h"

/* Sets every pixel. `flat` keeps to a few colours. */
void sprite_draw_scene(const tick_view_t *tick_view, bool flat, const image_t *pixels);

/* Only the runner, facing right, over what the image holds. */
void sprite_draw_alone(const tick_view_t *tick_view, const image_t *pixels);

/* The pixel on which a runner drawn alone stands. */
vec2_t sprite_pivot(int32_t width, int32_t height);

#endif
