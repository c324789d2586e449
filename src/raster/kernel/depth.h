/* Finds the nearest opaque surface at each sample. */
#ifndef RASTER_KERNEL_DEPTH_H
#define RASTER_KERNEL_DEPTH_H

#include "raster/kernel/coverage.h"

static void clear(tile *area) {
    const viewport *port = &area->job->port;
    const raster_frame *frame = area->job->frame;
    const floats far = splat(viewport_flip_depth(port, port->view.far));
    for (int32_t row = 0; row <= area->height + 1; row++) {
        const floats down = splat(((float)(area->top + row) + 0.5f) / (float)port->height);
        const words paint = pack_colour(blend(spread_colour(frame->backdrop_top),
                                              spread_colour(frame->backdrop_bottom), down)) |
                            (uint32_t)BACKDROP_MATERIAL << 24;
        for (int32_t at = sample_at(0, row, 0); at < sample_at(0, row, SAMPLES); at += LANES) {
            store(&area->nearness[at], far);
            store_words(&area->paint[at], paint);
            store_words(&area->facing[at], splat_word(0));
        }
    }
}

INLINE words normal_byte(floats part) {
    return (words)floor_to_ints(part * (float)NORMAL_STEPS + 0.5f) & 0xffU;
}

INLINE words smooth_facing(const sc_vec3 normals[3], bool reversed, triples share) {
    const triples sum =
        share_out(share, spread(normals[0]), spread(normals[1]), spread(normals[2]));
    const triples normal = scaled(unit(sum), splat(reversed ? -1 : 1));
    return normal_byte(normal.x) | normal_byte(normal.y) << 8 | normal_byte(normal.z) << 16;
}

/* Takes the samples that the shard wins at a vector of pixels, and says whether there are any.
 * `limit` is the nearness beyond which it is left out. */
INLINE bool win_samples(tile *area, const scan *walk, const scan_step *step, int32_t first,
                        const float *limit, mask won[SAMPLES]) {
    mask some = {0};
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        float *sample = &area->nearness[first + sample_at(0, 0, s)];
        const floats nearness = scan_nearness(walk, step, s);
        const floats before = load(sample);
        won[s] = scan_covers(walk, step, s) & (nearness > before);
        if (limit != NULL) {
            won[s] &= nearness < *limit;
        }
        store(sample, pick(won[s], nearness, before));
        some |= won[s];
    }
    return any(some);
}

INLINE void mark_samples(uint32_t *first, const mask won[SAMPLES], words value) {
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        store_where(won[s], &first[sample_at(0, 0, s)], value);
    }
}

INLINE void cover_shard(tile *area, const shard *piece, bool smooth, const float *limit) {
    scan walk;
    if (!scan_begin(&walk, area, piece)) {
        return;
    }
    const raster_triangle *whole = smooth ? &area->job->frame->triangles[piece->index] : NULL;
    const shares corners = smooth ? shares_of(area, whole->face.corners) : (shares){0};
    const words paint = splat_word(piece->paint);
    words facing = splat_word(piece->facing);
    for (int32_t column = walk.first_column; column <= walk.last_column; column += LANES) {
        scan_step step = scan_start(&walk, column);
        for (int32_t row = walk.first_row; row <= walk.last_row; row++, scan_down(&walk, &step)) {
            const int32_t at = sample_at(column, row, 0);
            mask won[SAMPLES];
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
static bool cover(tile *area, bool opened) {
    const pass *job = area->job;
    const float limit = opened ? viewport_flip_depth(&job->port, job->opening.distance) : 0;
    bool some_fade = false;
    clear(area);
    for (uint32_t i = 0; i < job->opaque_batch_count; i++) {
        for (shard_list list = shards_in(area, i); list.next < list.end; list.next++) {
            const shard *piece = &list.shards[*list.next];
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
