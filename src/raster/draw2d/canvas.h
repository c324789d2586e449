/* Painting shapes with smooth edges, in units of the caller's choice. */
#ifndef RASTER_DRAW2D_CANVAS_H
#define RASTER_DRAW2D_CANVAS_H

#include "raster/draw2d/blend.h"
#include "raster/draw2d/sdf.h"

/* Copy one and change its fields to move, magnify or fade what is drawn. */
typedef struct canvas {
    image_t pixels;
    vec2_t origin; /* the pixel at which (0, 0) lies */
    float scale;   /* pixels to a unit */
    float opacity;
    bool crisp; /* no edge is smoothed, so no new colour is made */
} canvas_t;

canvas_t canvas_on(const image_t *pixels, float scale);

/* The whole image, in units. */
rect_t canvas_bounds(const canvas_t *canvas);

/* The same, with its (0, 0) at `origin` and its units `zoom` times as large. */
canvas_t canvas_zoomed(const canvas_t *canvas, vec2_t origin, float zoom);

/* The same, but nothing lands outside `window`. */
canvas_t canvas_clipped(const canvas_t *canvas, rect_t window);

/* The nearest rectangle whose sides lie between pixels, and so are sharp. */
rect_t canvas_snap(const canvas_t *canvas, rect_t bounds);

void canvas_fill(const canvas_t *canvas, sdf_shape_t shape, rgba_t colour);

/* Shades from the top of the shape to its bottom. */
void canvas_shade(const canvas_t *canvas, sdf_shape_t shape, rgba_t top, rgba_t bottom);

/* Dashes, and the gaps between them, are about `dash` long. */
void canvas_dash(const canvas_t *canvas, sdf_shape_t line, float dash, rgba_t colour);

/* Fills what lies below a curve, down to the y of `floor`. The curve gives a y for every x. */
typedef float curve_fn(const void *context, float x);
void canvas_fill_below(const canvas_t *canvas, curve_fn *curve, const void *context, float floor,
                       rgba_t colour);

#endif
