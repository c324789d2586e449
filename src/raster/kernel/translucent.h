/* The translucent pass: blends translucent triangles over the shaded samples. */
#ifndef RASTER_KERNEL_TRANSLUCENT_H
#define RASTER_KERNEL_TRANSLUCENT_H

#include "raster/kernel/coverage.h"

INLINE void blend_pixels(tile_t *tile, const raster_blended_triangle_t *translucent, block_t block,
                         const vint_t shown[SAMPLES], vvec3_t weights) {
    const rgba_t *tints = translucent->colours;
    const vvec3_t colour = interpolate(weights, v_splat_colour(tints[0]), v_splat_colour(tints[1]),
                                       v_splat_colour(tints[2]));
    const vfloat_t alpha = v_saturate(
        v_dot3(weights, v_splat3(vec3(tints[0].a, tints[1].a, tints[2].a))) * (1.0f / 255));
    const vuint_t packed = pack_colour(translucent->additive ? v_scale3(colour, alpha) : colour);
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        uint32_t *sample = &tile->albedo[sample_at(block, s)];
        const vuint_t under = v_load_uint(sample);
        v_store_where(shown[s], sample,
                      translucent->additive ? add_packed(under, packed)
                                            : blend_packed(under, packed, alpha));
    }
}

static void blend_triangle(tile_t *tile, const screen_triangle_t *triangle) {
    coverage_scan_t scan;
    if (!scan_begin(&scan, tile, triangle)) {
        return;
    }
    const raster_blended_triangle_t translucent = *triangle->translucent;
    const barycentrics_t corners = barycentrics_of(tile, translucent.corners);
    FOR_EACH_STEP(step, &scan) {
        vint_t shown[SAMPLES];
        UNROLLED
        for (int32_t s = 0; s < SAMPLES; s++) {
            shown[s] = scan_covers(&scan, &step, s) &
                       (scan_is_nearer(tile, &scan, &step, s) | -(int32_t)translucent.on_top);
        }
        if (v_any(shown[0] | shown[1] | shown[2] | shown[3])) {
            blend_pixels(tile, &translucent, step.block, shown,
                         barycentrics_at(&corners, step.block));
        }
    }
}

static void translucent_pass(tile_t *tile) {
    tile_bin_t list = tile_bin_of(tile, tile->pass->opaque_batch_count);
    for (; list.next < list.end; list.next++) {
        blend_triangle(tile, &list.screen_triangles[*list.next]);
    }
}

#endif
