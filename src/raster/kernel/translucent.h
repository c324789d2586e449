/* The translucent pass: blends translucent triangles over the shaded samples. */
#ifndef RASTER_KERNEL_TRANSLUCENT_H
#define RASTER_KERNEL_TRANSLUCENT_H

#include "raster/kernel/coverage.h"

/* `colour` is packed, with alpha. */
INLINE void blend_pixels(tile_t *tile, block_t block, const vint_t shown[SAMPLES], vuint_t colour,
                         bool additive) {
    const vhalves_t alpha = byte_weight((vhalves_t)(colour >> 24 | (colour >> 8 & 0xff0000U)));
    const spread_colour_t over = spread_colour(colour);
    const vuint_t added = join_colour(blend_spread((spread_colour_t){0}, over, alpha));
    if (!v_all(shown[0] & shown[1] & shown[2] & shown[3])) {
        expand_block(tile, block);
    }
    const int32_t samples = OF_BLOCK(tile->is_expanded, block) ? SAMPLES : 1;
    for (int32_t s = 0; s < samples; s++) {
        uint32_t *sample = &tile->albedo[sample_at(block, s)];
        const vuint_t under = v_load_uint(sample);
        v_store_where(shown[s], sample,
                      additive ? add_packed(under, added)
                               : join_colour(blend_spread(spread_colour(under), over, alpha)));
    }
}

static void blend_triangle(tile_t *tile, const screen_triangle_t *triangle) {
    coverage_scan_t scan;
    if (!scan_begin(&scan, tile, triangle, 0)) {
        return;
    }
    const raster_blended_triangle_t translucent = *triangle->translucent;
    const rgba_t *colours = translucent.colours;
    const bool is_plain = is_one_colour(colours);
    const barycentrics_t corners =
        is_plain ? (barycentrics_t){0} : barycentrics_of(tile, translucent.corners);
    FOR_EACH_STEP(step, &scan) {
        vint_t shown[SAMPLES];
        UNROLLED
        for (int32_t s = 0; s < SAMPLES; s++) {
            shown[s] = scan_covers(&scan, &step, s) &
                       (scan_is_nearer(&tile->depth[sample_at(step.block, 0)], &scan, &step, s) |
                        -(int32_t)translucent.on_top);
        }
        if (v_any(shown[0] | shown[1] | shown[2] | shown[3])) {
            const vuint_t colour =
                is_plain ? v_splat_uint(pack_albedo(colours[0], colours[0].a))
                         : interpolate_colours(barycentrics_at(&corners, step.block).of_corners,
                                               colours);
            blend_pixels(tile, step.block, shown, colour, translucent.additive);
        }
    }
}

static void translucent_pass(tile_t *tile) {
    tile_bin_t bin = tile_bin_of(tile, tile->pass->opaque_batch_count);
    FOR_EACH_TRIANGLE(triangle, &bin) {
        blend_triangle(tile, triangle);
    }
}

#endif
