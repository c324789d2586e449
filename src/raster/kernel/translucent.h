/* Lays translucent triangles over the shaded samples. */
#ifndef RASTER_KERNEL_TRANSLUCENT_H
#define RASTER_KERNEL_TRANSLUCENT_H

#include "raster/kernel/coverage.h"

INLINE void veil_pixels(tile *area, const raster_veil *veil, const scan *walk,
                        const scan_step *step, int32_t first_sample, triples share) {
    const rgba *tints = veil->colours;
    const triples colour =
        share_out(share, spread_colour(tints[0]), spread_colour(tints[1]), spread_colour(tints[2]));
    const floats alpha =
        saturate(dot(share, spread(vec3(tints[0].a, tints[1].a, tints[2].a))) * (1.0f / 255));
    const words packed = pack_colour(veil->additive ? scaled(colour, alpha) : colour);
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        const int32_t at = first_sample + sample_at(0, 0, s);
        mask shown = scan_covers(walk, step, s);
        if (!veil->on_top) {
            shown &= scan_nearness(walk, step, s) > load(&area->nearness[at]);
        }
        const words under = load_words(&area->paint[at]);
        const words over =
            veil->additive ? add_packed(under, packed) : blend_packed(under, packed, alpha);
        store_where(shown, &area->paint[at], over);
    }
}

static void veil_shard(tile *area, const shard *piece) {
    scan walk;
    if (!scan_begin(&walk, area, piece)) {
        return;
    }
    const raster_veil veil = area->job->frame->veils[piece->index];
    const shares corners = shares_of(area, veil.corners);
    for (int32_t column = walk.first_column; column <= walk.last_column; column += LANES) {
        scan_step step = scan_start(&walk, column);
        for (int32_t row = walk.first_row; row <= walk.last_row; row++, scan_down(&walk, &step)) {
            if (scan_touches(&walk, &step)) {
                veil_pixels(area, &veil, &walk, &step, sample_at(column, row, 0),
                            shares_at(&corners, column, row));
            }
        }
    }
}

static void lay_veils(tile *area) {
    shard_list list = shards_in(area, area->job->opaque_batch_count);
    for (; list.next < list.end; list.next++) {
        veil_shard(area, &list.shards[*list.next]);
    }
}

#endif
