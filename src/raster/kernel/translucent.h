/* The translucent pass: blends translucent triangles over the shaded samples. */
#ifndef RASTER_KERNEL_TRANSLUCENT_H
#define RASTER_KERNEL_TRANSLUCENT_H

#include "raster/kernel/coverage.h"

INLINE void blend_pixels(tile_t *tile, const raster_blended_triangle_t *translucent,
                         const coverage_scan_t *scan, const scan_step_t *step, int32_t first_sample,
                         vvec3_t weights) {
    const rgba_t *tints = translucent->colours;
    const vvec3_t colour = interpolate(weights, v_splat_colour(tints[0]), v_splat_colour(tints[1]),
                                       v_splat_colour(tints[2]));
    const vfloat_t alpha = v_saturate(
        v_dot3(weights, v_splat3(vec3(tints[0].a, tints[1].a, tints[2].a))) * (1.0f / 255));
    const vuint_t packed = pack_colour(translucent->additive ? v_scale3(colour, alpha) : colour);
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        const int32_t at = first_sample + sample_at(0, 0, s);
        vmask_t shown = scan_covers(scan, step, s);
        if (!translucent->on_top) {
            shown &= scan_depth(scan, step, s) > v_load(&tile->depth[at]);
        }
        const vuint_t under = v_load_uint(&tile->albedo[at]);
        const vuint_t over =
            translucent->additive ? add_packed(under, packed) : blend_packed(under, packed, alpha);
        v_store_masked(shown, &tile->albedo[at], over);
    }
}

static void blend_triangle(tile_t *tile, const screen_triangle_t *triangle) {
    coverage_scan_t scan;
    if (!scan_begin(&scan, tile, triangle)) {
        return;
    }
    const raster_blended_triangle_t translucent = *triangle->translucent;
    const barycentrics_t corners = barycentrics_of(tile, translucent.corners);
    for (int32_t column = scan.first_column; column <= scan.last_column; column += LANES) {
        scan_step_t step = scan_start(&scan, column);
        for (int32_t row = scan.first_row; row <= scan.last_row; row++, scan_down(&scan, &step)) {
            if (scan_touches(&scan, &step)) {
                blend_pixels(tile, &translucent, &scan, &step, sample_at(column, row, 0),
                             barycentrics_at(&corners, column, row));
            }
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
