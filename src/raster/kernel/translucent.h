/* Lays translucent triangles over the shaded samples. */
#ifndef RASTER_KERNEL_TRANSLUCENT_H
#define RASTER_KERNEL_TRANSLUCENT_H

#include "raster/kernel/coverage.h"

INLINE void veil_pixels(tile_t *area, const raster_blended_triangle_t *veil,
                        const coverage_scan_t *walk, const scan_step_t *step, int32_t first_sample,
                        vvec3_t share) {
    const rgba_t *tints = veil->colours;
    const vvec3_t colour =
        share_out(share, spread_colour(tints[0]), spread_colour(tints[1]), spread_colour(tints[2]));
    const vfloat_t alpha =
        saturate(dot(share, spread(vec3(tints[0].a, tints[1].a, tints[2].a))) * (1.0f / 255));
    const vuint_t packed = pack_colour(veil->additive ? scaled(colour, alpha) : colour);
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        const int32_t at = first_sample + sample_at(0, 0, s);
        vmask_t shown = scan_covers(walk, step, s);
        if (!veil->on_top) {
            shown &= scan_nearness(walk, step, s) > load(&area->nearness[at]);
        }
        const vuint_t under = load_words(&area->paint[at]);
        const vuint_t over =
            veil->additive ? add_packed(under, packed) : blend_packed(under, packed, alpha);
        store_where(shown, &area->paint[at], over);
    }
}

static void veil_shard(tile_t *area, const screen_triangle_t *piece) {
    coverage_scan_t walk;
    if (!scan_begin(&walk, area, piece)) {
        return;
    }
    const raster_blended_triangle_t veil = area->job->frame->veils[piece->index];
    const barycentrics_t corners = shares_of(area, veil.corners);
    for (int32_t column = walk.first_column; column <= walk.last_column; column += LANES) {
        scan_step_t step = scan_start(&walk, column);
        for (int32_t row = walk.first_row; row <= walk.last_row; row++, scan_down(&walk, &step)) {
            if (scan_touches(&walk, &step)) {
                veil_pixels(area, &veil, &walk, &step, sample_at(column, row, 0),
                            shares_at(&corners, column, row));
            }
        }
    }
}

static void lay_veils(tile_t *area) {
    tile_bin_t list = shards_in(area, area->job->opaque_batch_count);
    for (; list.next < list.end; list.next++) {
        veil_shard(area, &list.shards[*list.next]);
    }
}

#endif
