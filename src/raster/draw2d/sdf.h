/* 2D shapes as signed distance functions (SDFs). */
#ifndef RASTER_DRAW2D_SDF_H
#define RASTER_DRAW2D_SDF_H

#include "base/scalar.h"
#include "raster/draw2d/vec2.h"

typedef enum sdf_kind {
    SDF_BOX,     /* from corner `a` to corner `b` */
    SDF_LINE,    /* from `a` to `b`, with no width until it is grown */
    SDF_OVAL,    /* centred on `a`, with radii `b` along and across the unit vector `c` */
    SDF_TRIANGLE /* `a`, `b` and `c`, in either order */
} sdf_kind_t;

typedef struct sdf_shape {
    sdf_kind_t kind;
    vec2_t a, b, c;
    float grown;  /* how far the edge is pushed out, which rounds the corners */
    float taper;  /* of a line: how much more it is grown at `b` than at `a` */
    float stroke; /* if not 0, the shape is only a band this wide inside its edge */
    float blur;   /* the width over which its edge fades */
} sdf_shape_t;

sdf_shape_t sdf_box(rect_t bounds, float corner_radius);
sdf_shape_t sdf_disc(vec2_t centre, float radius);
sdf_shape_t sdf_oval(vec2_t centre, vec2_t radii, vec2_t axis);
sdf_shape_t sdf_triangle(vec2_t a, vec2_t b, vec2_t c);

/* Both have round ends. */
sdf_shape_t sdf_line(vec2_t from, vec2_t to, float width);
sdf_shape_t sdf_limb(vec2_t from, float from_radius, vec2_t to, float to_radius);

static inline sdf_shape_t sdf_grown(sdf_shape_t shape, float margin) {
    shape.grown += margin;
    return shape;
}

static inline sdf_shape_t sdf_stroked(sdf_shape_t shape, float width) {
    shape.stroke = width;
    return shape;
}

static inline sdf_shape_t sdf_blurred(sdf_shape_t shape, float width) {
    shape.blur = width;
    return shape;
}

/* Scaled about (0, 0), then moved by `offset`. */
sdf_shape_t sdf_placed(sdf_shape_t shape, float scale, vec2_t offset);

/* Holds all of it but the blur. */
rect_t sdf_bounds(const sdf_shape_t *shape);

/* From the edge: negative inside. It is exact near the edge. */
float sdf_distance(const sdf_shape_t *shape, vec2_t at);

/* How far to the right of a point the distance is sure to stay the same, or else to stay on the
 * same side of the edge and over `margin` from it. */
static inline float sdf_level_length(const sdf_shape_t *shape, vec2_t at, float margin) {
    if (shape->kind != SDF_BOX) {
        return 0;
    }
    const float depth = minf(at.y - shape->a.y, shape->b.y - at.y);
    const float inward = minf(at.x - shape->a.x, shape->b.x - at.x);
    if (minf(depth, inward) + shape->grown > shape->stroke + margin && maxf(depth, inward) >= 0) {
        return shape->a.x + shape->b.x - 2 * at.x; /* to its mirror image */
    }
    return at.x >= shape->a.x + maxf(depth, 0) ? shape->b.x - maxf(depth, 0) - at.x : 0;
}

/* There is certainly no edge within a `share` of that distance, less the `slack`. */
typedef struct sdf_bound {
    float share, slack;
} sdf_bound_t;

sdf_bound_t sdf_distance_bound(const sdf_shape_t *shape);

#endif
