/* The depth pass: finds the nearest opaque surface at each sample. */
#ifndef RASTER_KERNEL_DEPTH_H
#define RASTER_KERNEL_DEPTH_H

#include "raster/kernel/coverage.h"

static void clear(tile_t *tile) {
    const viewport_t *viewport = &tile->pass->viewport;
    const raster_scene_t *scene = tile->pass->scene;
    const vfloat_t far = v_splat(viewport_flip_depth(viewport, viewport->camera.far));
    for (int32_t row = 0; row <= tile->height + 1; row++) {
        const vfloat_t down = v_splat(((float)(tile->top + row) + 0.5f) / (float)viewport->height);
        const vuint_t albedo = pack_colour(v_lerp3(v_splat_colour(scene->backdrop_top),
                                                   v_splat_colour(scene->backdrop_bottom), down)) |
                               (uint32_t)BACKDROP_MATERIAL << 24;
        for (int32_t at = sample_at(0, row, 0); at < sample_at(0, row, SAMPLES); at += LANES) {
            v_store(&tile->depth[at], far);
            v_store_uint(&tile->albedo[at], albedo);
            v_store_uint(&tile->packed_normal[at], v_splat_uint(0));
        }
    }
}

INLINE vuint_t normal_byte(vfloat_t part) {
    return (vuint_t)v_floor_to_int(part * (float)NORMAL_STEPS + 0.5f) & 0xffU;
}

INLINE vuint_t smooth_normal(const sc_vec3 normals[3], bool reversed, vvec3_t weights) {
    const vvec3_t sum =
        interpolate(weights, v_splat3(normals[0]), v_splat3(normals[1]), v_splat3(normals[2]));
    const vvec3_t normal = v_scale3(v_normalize3(sum), v_splat(reversed ? -1 : 1));
    return normal_byte(normal.x) | normal_byte(normal.y) << 8 | normal_byte(normal.z) << 16;
}

/* Depth-tests a triangle's samples at a vector of pixels, and says whether any pass. `limit` is the
 * depth beyond which it is left out. */
INLINE bool depth_test_samples(tile_t *tile, const coverage_scan_t *scan, const scan_step_t *step,
                               int32_t first, const float *limit, vmask_t won[SAMPLES]) {
    vmask_t some = {0};
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        float *sample = &tile->depth[first + sample_at(0, 0, s)];
        const vfloat_t depth = scan_depth(scan, step, s);
        const vfloat_t before = v_load(sample);
        won[s] = scan_covers(scan, step, s) & (depth > before);
        if (limit != NULL) {
            won[s] &= depth < *limit;
        }
        v_store(sample, v_select(won[s], depth, before));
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

INLINE void depth_test_triangle(tile_t *tile, const screen_triangle_t *triangle, bool smooth,
                                const float *limit) {
    coverage_scan_t scan;
    if (!scan_begin(&scan, tile, triangle)) {
        return;
    }
    const raster_triangle_t *whole = smooth ? &tile->pass->scene->triangles[triangle->index] : NULL;
    const barycentrics_t corners =
        smooth ? barycentrics_of(tile, whole->face.corners) : (barycentrics_t){0};
    const vuint_t albedo = v_splat_uint(triangle->albedo);
    vuint_t packed_normal = v_splat_uint(triangle->packed_normal);
    for (int32_t column = scan.first_column; column <= scan.last_column; column += LANES) {
        scan_step_t step = scan_start(&scan, column);
        for (int32_t row = scan.first_row; row <= scan.last_row; row++, scan_down(&scan, &step)) {
            const int32_t at = sample_at(column, row, 0);
            vmask_t won[SAMPLES];
            if (!scan_touches(&scan, &step) ||
                !depth_test_samples(tile, &scan, &step, at, limit, won)) {
                continue;
            }
            if (smooth) {
                packed_normal = smooth_normal(whole->normals, triangle->reversed,
                                              barycentrics_at(&corners, column, row)) |
                                (triangle->packed_normal & (NORMAL_DYNAMIC | NORMAL_NO_OUTLINE));
            }
            mark_samples(&tile->albedo[at], won, albedo);
            mark_samples(&tile->packed_normal[at], won, packed_normal);
        }
    }
}

/* When `opened`, triangles that fade are left out where they are nearer than the window's centre.
 * Returns whether there are any such triangles. */
static bool depth_pass(tile_t *tile, bool opened) {
    const render_pass_t *pass = tile->pass;
    const float limit = opened ? viewport_flip_depth(&pass->viewport, pass->window.distance) : 0;
    bool some_fade = false;
    clear(tile);
    for (uint32_t i = 0; i < pass->opaque_batch_count; i++) {
        for (tile_bin_t list = tile_bin_of(tile, i); list.next < list.end; list.next++) {
            const screen_triangle_t *triangle = &list.screen_triangles[*list.next];
            some_fade |= triangle->fades;
            if (triangle->smooth) {
                depth_test_triangle(tile, triangle, true, NULL);
            } else if (opened && triangle->fades) {
                depth_test_triangle(tile, triangle, false, &limit);
            } else {
                depth_test_triangle(tile, triangle, false, NULL);
            }
        }
    }
    return some_fade;
}

#endif
