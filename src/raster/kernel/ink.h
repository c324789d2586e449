/* Draws outlines. Nearness is linear across a plane, however many triangles make it up, so it
 * bends from one pixel to the next only at a crease or a silhouette. */
#ifndef RASTER_KERNEL_INK_H
#define RASTER_KERNEL_INK_H

#include "raster/kernel/tile.h"

/* Changes of slope at which ink starts and is full: about 30 and 45 degrees, seen square on. */
static const float FAINTEST_BEND = 0.55f;
static const float FULL_BEND = 1;

/* A change of slope at a sample, as a fraction. */
typedef struct bend {
    floats change, scale;
} bend;

/* `diagonal` is the step in nearness from pixel to pixel on a slope of 45 degrees. */
INLINE bend bend_at(const float *sample, int32_t stride, floats diagonal) {
    const floats before = load(sample) - load(sample - stride);
    const floats after = load(sample + stride) - load(sample);
    return (bend){magnitude(after - before),
                  diagonal + lesser(magnitude(before), magnitude(after))};
}

INLINE void ink_sample(tile *area, int32_t at, rgba colour) {
    const viewport *port = &area->job->port;
    const float *sample = &area->nearness[at];
    const floats diagonal = (port->view.orthographic ? splat(1) : load(sample)) * (1 / port->zoom);
    const bend across = bend_at(sample, 1, diagonal);
    const bend down = bend_at(sample, sample_at(0, 1, 0), diagonal);
    const mask bent =
        (across.change > across.scale * FAINTEST_BEND) | (down.change > down.scale * FAINTEST_BEND);
    if (!any(bent)) {
        return;
    }
    const floats sharpest = greater(across.change / across.scale, down.change / down.scale);
    const words paint = load_words(&area->paint[at]);
    const floats amount = saturate((sharpest - FAINTEST_BEND) * (1 / (FULL_BEND - FAINTEST_BEND))) *
                          byte_of(paint, 3) * ((float)colour.a / (255 * 255));
    store_words(&area->paint[at],
                blend_packed(paint, splat_word(paint_word(colour, 0)), only(bent, amount)));
}

static void ink(tile *area) {
    const rgba colour = area->job->frame->ink;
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
