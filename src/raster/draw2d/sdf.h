/* Flat shapes, each known by its distance from any point. */
#ifndef RASTER_DRAW2D_SDF_H
#define RASTER_DRAW2D_SDF_H

#include "raster/draw2d/vec2.h"

typedef enum shape_kind {
    SHAPE_BOX,     /* from corner `a` to corner `b` */
    SHAPE_LINE,    /* from `a` to `b`, with no width until it is grown */
    SHAPE_OVAL,    /* centred on `a`, with radii `b` along and across the unit vector `c` */
    SHAPE_TRIANGLE /* `a`, `b` and `c`, in either order */
} shape_kind;

typedef struct shape {
    shape_kind kind;
    point a, b, c;
    float grown;  /* how far the edge is pushed out, which rounds the corners */
    float taper;  /* of a line: how much more it is grown at `b` than at `a` */
    float stroke; /* if not 0, the shape is only a band this wide inside its edge */
    float blur;   /* the width over which its edge fades */
} shape;

shape shape_box(rect bounds, float corner_radius);
shape shape_disc(point centre, float radius);
shape shape_oval(point centre, point radii, point axis);
shape shape_triangle(point a, point b, point c);

/* Both have round ends. */
shape shape_line(point from, point to, float width);
shape shape_limb(point from, float from_radius, point to, float to_radius);

static inline shape shape_grown(shape figure, float margin) {
    figure.grown += margin;
    return figure;
}

static inline shape shape_stroked(shape figure, float width) {
    figure.stroke = width;
    return figure;
}

static inline shape shape_blurred(shape figure, float width) {
    figure.blur = width;
    return figure;
}

/* Scaled about (0, 0), then moved by `offset`. */
shape shape_placed(shape figure, float scale, point offset);

/* Holds all of it but the blur. */
rect shape_bounds(const shape *figure);

/* From the edge: negative inside. It is exact near the edge. */
float shape_distance(const shape *figure, point at);

/* There is certainly no edge within a `share` of that distance, less the `slack`. */
typedef struct certainty {
    float share, slack;
} certainty;

certainty shape_certainty(const shape *figure);

#endif
