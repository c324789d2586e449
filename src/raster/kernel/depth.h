/* Finds the nearest opaque surface at each sample. */
#ifndef RASTER_KERNEL_DEPTH_H
#define RASTER_KERNEL_DEPTH_H

#include "raster/kernel/coverage.h"

static void clear(tile_t *area) {
    const viewport_t *port = &area->job->port;
    const raster_scene_t *frame = area->job->frame;
    const vfloat_t far = splat(viewport_flip_depth(port, port->view.far));
    for (int32_t row = 0; row <= area->height + 1; row++) {
        const vfloat_t down = splat(((float)(area->top + row) + 0.5f) / (float)port->height);
        const vuint_t paint = pack_colour(blend(spread_colour(frame->backdrop_top),
                                                spread_colour(frame->backdrop_bottom), down)) |
                              (uint32_t)BACKDROP_MATERIAL << 24;
        for (int32_t at = sample_at(0, row, 0); at < sample_at(0, row, SAMPLES); at += LANES) {
            store(&area->nearness[at], far);
            store_words(&area->paint[at], paint);
            store_words(&area->facing[at], splat_word(0));
        }
    }
}

INLINE vuint_t normal_byte(vfloat_t part) {
    return (vuint_t)floor_to_ints(part * (float)NORMAL_STEPS + 0.5f) & 0xffU;
}

INLINE vuint_t smooth_facing(const sc_vec3 normals[3], bool reversed, vvec3_t share) {
    const vvec3_t sum =
        share_out(share, spread(normals[0]), spread(normals[1]), spread(normals[2]));
    const vvec3_t normal = scaled(unit(sum), splat(reversed ? -1 : 1));
    return normal_byte(normal.x) | normal_byte(normal.y) << 8 | normal_byte(normal.z) << 16;
}

/* Takes the samples that the shard wins at a vector of pixels, and says whether there are any.
 * `limit` is the nearness beyond which it is left out. */
INLINE bool win_samples(tile_t *area, const coverage_scan_t *walk, const scan_step_t *step,
                        int32_t first, const float *limit, vmask_t won[SAMPLES]) {
    vmask_t some = {0};
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        float *sample = &area->nearness[first + sample_at(0, 0, s)];
        const vfloat_t nearness = scan_nearness(walk, step, s);
        const vfloat_t before = load(sample);
        won[s] = scan_covers(walk, step, s) & (nearness > before);
        if (limit != NULL) {
            won[s] &= nearness < *limit;
        }
        store(sample, pick(won[s], nearness, before));
        some |= won[s];
    }
    return any(some);
}

INLINE void mark_samples(uint32_t *first, const vmask_t won[SAMPLES], vuint_t value) {
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        store_where(won[s], &first[sample_at(0, 0, s)], value);
    }
}

INLINE void cover_shard(tile_t *area, const screen_triangle_t *piece, bool smooth,
                        const float *limit) {
    coverage_scan_t walk;
    if (!scan_begin(&walk, area, piece)) {
        return;
    }
    const raster_triangle_t *whole = smooth ? &area->job->frame->triangles[piece->index] : NULL;
    const barycentrics_t corners =
        smooth ? shares_of(area, whole->face.corners) : (barycentrics_t){0};
    const vuint_t paint = splat_word(piece->paint);
    vuint_t facing = splat_word(piece->facing);
    for (int32_t column = walk.first_column; column <= walk.last_column; column += LANES) {
        scan_step_t step = scan_start(&walk, column);
        for (int32_t row = walk.first_row; row <= walk.last_row; row++, scan_down(&walk, &step)) {
            const int32_t at = sample_at(column, row, 0);
            vmask_t won[SAMPLES];
            if (!scan_touches(&walk, &step) || !win_samples(area, &walk, &step, at, limit, won)) {
                continue;
            }
            if (smooth) {
                facing = smooth_facing(whole->normals, piece->reversed,
                                       shares_at(&corners, column, row)) |
                         (piece->facing & (FACING_MOVES | FACING_INKLESS));
            }
            mark_samples(&area->paint[at], won, paint);
            mark_samples(&area->facing[at], won, facing);
        }
    }
}

/* When `opened`, shards that fade are left out where they are nearer than the window's centre.
 * Returns whether there are any such shards. */
static bool cover(tile_t *area, bool opened) {
    const render_pass_t *job = area->job;
    const float limit = opened ? viewport_flip_depth(&job->port, job->opening.distance) : 0;
    bool some_fade = false;
    clear(area);
    for (uint32_t i = 0; i < job->opaque_batch_count; i++) {
        for (tile_bin_t list = shards_in(area, i); list.next < list.end; list.next++) {
            const screen_triangle_t *piece = &list.shards[*list.next];
            some_fade |= piece->fades;
            if (piece->smooth) {
                cover_shard(area, piece, true, NULL);
            } else if (opened && piece->fades) {
                cover_shard(area, piece, false, &limit);
            } else {
                cover_shard(area, piece, false, NULL);
            }
        }
    }
    return some_fade;
}

#endif
