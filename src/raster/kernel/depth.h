/* Finds the nearest opaque surface at each sample. */
#ifndef RASTER_KERNEL_DEPTH_H
#define RASTER_KERNEL_DEPTH_H

#include "raster/kernel/coverage.h"

static void clear(tile_t *area) {
    const viewport_t *port = &area->job->port;
    const raster_scene_t *frame = area->job->frame;
    const vfloat_t far = v_splat(viewport_flip_depth(port, port->view.far));
    for (int32_t row = 0; row <= area->height + 1; row++) {
        const vfloat_t down = v_splat(((float)(area->top + row) + 0.5f) / (float)port->height);
        const vuint_t paint = pack_colour(v_lerp3(v_splat_colour(frame->backdrop_top),
                                                  v_splat_colour(frame->backdrop_bottom), down)) |
                              (uint32_t)BACKDROP_MATERIAL << 24;
        for (int32_t at = sample_at(0, row, 0); at < sample_at(0, row, SAMPLES); at += LANES) {
            v_store(&area->nearness[at], far);
            v_store_uint(&area->paint[at], paint);
            v_store_uint(&area->facing[at], v_splat_uint(0));
        }
    }
}

INLINE vuint_t normal_byte(vfloat_t part) {
    return (vuint_t)v_floor_to_int(part * (float)NORMAL_STEPS + 0.5f) & 0xffU;
}

INLINE vuint_t smooth_normal(const sc_vec3 normals[3], bool reversed, vvec3_t share) {
    const vvec3_t sum =
        interpolate(share, v_splat3(normals[0]), v_splat3(normals[1]), v_splat3(normals[2]));
    const vvec3_t normal = v_scale3(v_normalize3(sum), v_splat(reversed ? -1 : 1));
    return normal_byte(normal.x) | normal_byte(normal.y) << 8 | normal_byte(normal.z) << 16;
}

/* Takes the samples that the shard wins at a vector of pixels, and says whether there are any.
 * `limit` is the nearness beyond which it is left out. */
INLINE bool depth_test_samples(tile_t *area, const coverage_scan_t *walk, const scan_step_t *step,
                               int32_t first, const float *limit, vmask_t won[SAMPLES]) {
    vmask_t some = {0};
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        float *sample = &area->nearness[first + sample_at(0, 0, s)];
        const vfloat_t nearness = scan_depth(walk, step, s);
        const vfloat_t before = v_load(sample);
        won[s] = scan_covers(walk, step, s) & (nearness > before);
        if (limit != NULL) {
            won[s] &= nearness < *limit;
        }
        v_store(sample, v_select(won[s], nearness, before));
        some |= won[s];
    }
    return v_any(some);
}

INLINE void mark_samples(uint32_t *first, const vmask_t won[SAMPLES], vuint_t value) {
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        v_store_masked(won[s], &first[sample_at(0, 0, s)], value);
    }
}

INLINE void depth_test_triangle(tile_t *area, const screen_triangle_t *piece, bool smooth,
                                const float *limit) {
    coverage_scan_t walk;
    if (!scan_begin(&walk, area, piece)) {
        return;
    }
    const raster_triangle_t *whole = smooth ? &area->job->frame->triangles[piece->index] : NULL;
    const barycentrics_t corners =
        smooth ? barycentrics_of(area, whole->face.corners) : (barycentrics_t){0};
    const vuint_t paint = v_splat_uint(piece->paint);
    vuint_t facing = v_splat_uint(piece->facing);
    for (int32_t column = walk.first_column; column <= walk.last_column; column += LANES) {
        scan_step_t step = scan_start(&walk, column);
        for (int32_t row = walk.first_row; row <= walk.last_row; row++, scan_down(&walk, &step)) {
            const int32_t at = sample_at(column, row, 0);
            vmask_t won[SAMPLES];
            if (!scan_touches(&walk, &step) ||
                !depth_test_samples(area, &walk, &step, at, limit, won)) {
                continue;
            }
            if (smooth) {
                facing = smooth_normal(whole->normals, piece->reversed,
                                       barycentrics_at(&corners, column, row)) |
                         (piece->facing & (NORMAL_DYNAMIC | NORMAL_NO_OUTLINE));
            }
            mark_samples(&area->paint[at], won, paint);
            mark_samples(&area->facing[at], won, facing);
        }
    }
}

/* When `opened`, shards that fade are left out where they are nearer than the window's centre.
 * Returns whether there are any such shards. */
static bool depth_pass(tile_t *area, bool opened) {
    const render_pass_t *job = area->job;
    const float limit = opened ? viewport_flip_depth(&job->port, job->opening.distance) : 0;
    bool some_fade = false;
    clear(area);
    for (uint32_t i = 0; i < job->opaque_batch_count; i++) {
        for (tile_bin_t list = tile_bin_of(area, i); list.next < list.end; list.next++) {
            const screen_triangle_t *piece = &list.shards[*list.next];
            some_fade |= piece->fades;
            if (piece->smooth) {
                depth_test_triangle(area, piece, true, NULL);
            } else if (opened && piece->fades) {
                depth_test_triangle(area, piece, false, &limit);
            } else {
                depth_test_triangle(area, piece, false, NULL);
            }
        }
    }
    return some_fade;
}

#endif
