/* Lays translucent triangles over the shaded samples. */
#ifndef RASTER_KERNEL_TRANSLUCENT_H
#define RASTER_KERNEL_TRANSLUCENT_H

#include "raster/kernel/coverage.h"

INLINE void blend_pixels(tile_t *area, const raster_blended_triangle_t *veil,
                         const coverage_scan_t *walk, const scan_step_t *step, int32_t first_sample,
                         vvec3_t share) {
    const rgba_t *tints = veil->colours;
    const vvec3_t colour = interpolate(share, v_splat_colour(tints[0]), v_splat_colour(tints[1]),
                                       v_splat_colour(tints[2]));
    const vfloat_t alpha = v_saturate(
        v_dot3(share, v_splat3(vec3(tints[0].a, tints[1].a, tints[2].a))) * (1.0f / 255));
    const vuint_t packed = pack_colour(veil->additive ? v_scale3(colour, alpha) : colour);
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        const int32_t at = first_sample + sample_at(0, 0, s);
        vmask_t shown = scan_covers(walk, step, s);
        if (!veil->on_top) {
            shown &= scan_depth(walk, step, s) > v_load(&area->nearness[at]);
        }
        const vuint_t under = v_load_uint(&area->paint[at]);
        const vuint_t over =
            veil->additive ? add_packed(under, packed) : blend_packed(under, packed, alpha);
        v_store_masked(shown, &area->paint[at], over);
    }
}

static void blend_triangle(tile_t *area, const screen_triangle_t *piece) {
    coverage_scan_t walk;
    if (!scan_begin(&walk, area, piece)) {
        return;
    }
    const raster_blended_triangle_t veil = area->job->frame->veils[piece->index];
    const barycentrics_t corners = barycentrics_of(area, veil.corners);
    for (int32_t column = walk.first_column; column <= walk.last_column; column += LANES) {
        scan_step_t step = scan_start(&walk, column);
        for (int32_t row = walk.first_row; row <= walk.last_row; row++, scan_down(&walk, &step)) {
            if (scan_touches(&walk, &step)) {
                blend_pixels(area, &veil, &walk, &step, sample_at(column, row, 0),
                             barycentrics_at(&corners, column, row));
            }
        }
    }
}

static void translucent_pass(tile_t *area) {
    tile_bin_t list = tile_bin_of(area, area->job->opaque_batch_count);
    for (; list.next < list.end; list.next++) {
        blend_triangle(area, &list.shards[*list.next]);
    }
}

#endif
