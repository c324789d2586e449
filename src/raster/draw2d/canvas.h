/* Painting shapes with smooth edges, in units of the caller's choice. */
#ifndef RASTER_DRAW2D_CANVAS_H
#define RASTER_DRAW2D_CANVAS_H

#include "raster/draw2d/blend.h"
#include "raster/draw2d/sdf.h"

/* Copy one and change its fields to move, magnify or fade what is drawn. */
typedef struct canvas {
    image pixels;
    point origin; /* the pixel at which (0, 0) lies */
    float scale;  /* pixels to a unit */
    float opacity;
    bool crisp; /* no edge is smoothed, so no new colour is made */
} canvas;

canvas canvas_on(const image *pixels, float scale);

/* The whole image, in units. */
rect canvas_bounds(const canvas *on);

/* The same, with its (0, 0) at `origin` and its units `zoom` times as large. */
canvas canvas_zoomed(const canvas *on, point origin, float zoom);

/* The same, but nothing lands outside `window`. */
canvas canvas_clipped(const canvas *on, rect window);

/* The nearest rectangle whose sides lie between pixels, and so are sharp. */
rect canvas_snap(const canvas *on, rect bounds);

void canvas_fill(const canvas *on, shape figure, rgba colour);

/* Shades from the top of the shape to its bottom. */
void canvas_shade(const canvas *on, shape figure, rgba top, rgba bottom);

/* Dashes, and the gaps between them, are about `dash` long. */
void canvas_dash(const canvas *on, shape line, float dash, rgba colour);

/* Fills what lies below a curve, down to the y of `floor`. The curve gives a y for every x. */
typedef float skyline(const void *context, float x);
void canvas_fill_below(const canvas *on, skyline *curve, const void *context, float floor,
                       rgba colour);

#endif
