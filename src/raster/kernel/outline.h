/* Draws outlines. Nearness is linear across a plane, however many triangles make it up, so it
 * bends from one pixel to the next only at a crease or a silhouette. It bends toward the lens in a
 * hollow and just outside a silhouette. Most ink goes there, so small shapes keep their colour. */
#ifndef RASTER_KERNEL_OUTLINE_H
#define RASTER_KERNEL_OUTLINE_H

#include "raster/kernel/tile.h"

/* Changes of slope at which ink starts and is full: about 30 and 45 degrees, seen square on. */
static const float FAINTEST_BEND = 0.55f;
static const float FULL_BEND = 1;

static const float RIDGE_INK = 0.4f; /* the mesh's share on a ridge; other triangles take none */

/* A change of slope at a sample, as a fraction. */
typedef struct depth_bend {
    vfloat_t change, scale;
} depth_bend_t;

/* `diagonal` is the step in nearness from pixel to pixel on a slope of 45 degrees. */
INLINE depth_bend_t bend_at(const float *sample, int32_t stride, vfloat_t diagonal) {
    const vfloat_t before = load(sample) - load(sample - stride);
    const vfloat_t after = load(sample + stride) - load(sample);
    return (depth_bend_t){after - before, diagonal + lesser(magnitude(before), magnitude(after))};
}

INLINE vmask_t is_sharp(depth_bend_t here) {
    return magnitude(here.change) > here.scale * FAINTEST_BEND;
}

INLINE vfloat_t ink_for(depth_bend_t here, const uint32_t *facing, int32_t stride) {
    const vuint_t neighbours = load_words(facing - stride) | load_words(facing + stride);
    const vfloat_t on_ridge = only((load_words(facing) & FACING_MOVES) == 0, splat(RIDGE_INK));
    const vfloat_t sharpness = magnitude(here.change) / here.scale - FAINTEST_BEND;
    return only(is_sharp(here) & ((neighbours & FACING_INKLESS) == 0),
                saturate(sharpness * (1 / (FULL_BEND - FAINTEST_BEND))) *
                    pick(here.change > 0, splat(1), on_ridge));
}

INLINE void ink_sample(tile_t *area, int32_t at, rgba_t colour) {
    const viewport_t *port = &area->job->port;
    const float *sample = &area->nearness[at];
    const vfloat_t diagonal =
        (port->view.orthographic ? splat(1) : load(sample)) * (1 / port->zoom);
    const int32_t row_stride = sample_at(0, 1, 0);
    const depth_bend_t across = bend_at(sample, 1, diagonal);
    const depth_bend_t down = bend_at(sample, row_stride, diagonal);
    if (!any(is_sharp(across) | is_sharp(down))) {
        return;
    }
    const vuint_t paint = load_words(&area->paint[at]);
    const vfloat_t amount = greater(ink_for(across, &area->facing[at], 1),
                                    ink_for(down, &area->facing[at], row_stride)) *
                            byte_of(paint, 3) * ((float)colour.a / (255 * 255));
    store_words(&area->paint[at], blend_packed(paint, splat_word(paint_word(colour, 0)), amount));
}

static void ink(tile_t *area) {
    const rgba_t colour = area->job->frame->ink;
    for (int32_t row = 1; row <= area->height && colour.a > 0; row++) {
        for (int32_t column = 0; column <= area->width; column += LANES) {
            UNROLLED
            for (int32_t s = 0; s < SAMPLES; s++) {
                ink_sample(area, sample_at(column, row, s), colour);
            }
        }
    }
}

#endif
