/* A camera and a picture's size, as the numbers that take a point to a pixel and back. */
#ifndef RASTER_PIPELINE_VIEWPORT_H
#define RASTER_PIPELINE_VIEWPORT_H

#include <float.h>

#include "base/vec.h"
#include "raster/camera.h"

enum {
    TILE_SIDE = 64,
    MAX_BORDER = 4,
    MAX_LANES = 16, /* in the widest vector of any build of the kernel */

    /* Corners snap to 1/64 pixel, and are clipped only when this far from the picture's centre.
     * Together these keep an edge's values across a tile within 32 bits. */
    SUBPIXEL_BITS = 6,
    SUBPIXELS = 1 << SUBPIXEL_BITS,
    GUARD_PIXELS = 7200
};

/* Joined with any box, it gives that box. */
static const sc_aabb EMPTY_BOUNDS = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

/* The pixels round the picture in which triangles still matter. */
static const float VIEWPORT_MARGIN = MAX_BORDER + 1;

typedef struct viewport {
    camera_t camera;
    int32_t width, height;
    /* A tile's depths are found in a border as wide as the outline too, which learns from it of the
     * tile's neighbours. */
    int32_t border;
    int32_t tiles_across, tiles_down;
    float centre_x, centre_y;
    float zoom; /* pixels to the metre: at 1 m, unless orthographic */
} viewport_t;

viewport_t viewport_of(const camera_t *camera, int32_t width, int32_t height);

/* False only if nothing in the box can be in the picture or its border. */
bool viewport_may_see(const viewport_t *viewport, sc_aabb box);

/* Depth is reversed: it grows toward the camera, and is linear across a triangle's image. This
 * turns a distance into a depth, and equally a depth into a distance. */
static inline float viewport_flip_depth(const viewport_t *viewport, float depth) {
    return viewport->camera.orthographic ? -depth : 1 / depth;
}

/* A point in the camera's axes, with x and y in pixels: at 1 m, unless orthographic. */
static inline sc_vec3 viewport_local(const viewport_t *viewport, sc_vec3 point) {
    const sc_vec3 offset = vec_sub(point, viewport->camera.eye);
    return vec3(vec_dot(offset, viewport->camera.right) * viewport->zoom,
                vec_dot(offset, viewport->camera.up) * -viewport->zoom,
                vec_dot(offset, viewport->camera.forward));
}

#endif
