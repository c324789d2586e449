/* The depth pass: finds the nearest opaque surface at each sample. */
#ifndef RASTER_KERNEL_DEPTH_H
#define RASTER_KERNEL_DEPTH_H

#include "raster/kernel/texture.h"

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

/* Finds the samples that a triangle wins at a vector of pixels, and says whether there are any.
 * `limit` is the depth beyond which it is left out. */
INLINE bool test_samples(const tile_t *tile, const coverage_scan_t *scan, const scan_step_t *step,
                         int32_t first, const float *limit, vmask_t won[SAMPLES]) {
    vmask_t some = {0};
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        const vfloat_t depth = scan_depth(scan, step, s);
        won[s] =
            scan_covers(scan, step, s) & (depth > v_load(&tile->depth[first + sample_at(0, 0, s)]));
        if (limit != NULL) {
            won[s] &= depth < *limit;
        }
        some |= won[s];
    }
    return v_any(some);
}

/* What a triangle leaves in the samples that it wins. */
typedef struct sample_words {
    vuint_t albedo, packed_normal;
} sample_words_t;

INLINE void write_samples(tile_t *tile, const coverage_scan_t *scan, const scan_step_t *step,
                          int32_t first, const vmask_t won[SAMPLES], sample_words_t words) {
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        const int32_t at = first + sample_at(0, 0, s);
        v_store(&tile->depth[at],
                v_select(won[s], scan_depth(scan, step, s), v_load(&tile->depth[at])));
        v_store_masked(won[s], &tile->albedo[at], words.albedo);
        v_store_masked(won[s], &tile->packed_normal[at], words.packed_normal);
    }
}

INLINE void apply_texture(const raster_texturing_t *texturing, const textured_pixels_t *pixels,
                          vmask_t won[SAMPLES], sample_words_t *words) {
    const vuint_t glow = (vuint_t)v_to_int(v_saturate(pixels->glow) * (float)NORMAL_SPARE + 0.5f);
    const vuint_t glowing =
        (words->packed_normal & ~((uint32_t)NORMAL_SPARE << 24)) | NORMAL_GLOWS | glow << 24;
    words->albedo = (words->albedo & 0xff000000U) | pack_colour(pixels->colour);
    words->packed_normal = v_select_uint(glow != 0, glowing, words->packed_normal);
    for (int32_t s = 0; s < SAMPLES && texturing->alpha != RASTER_OPAQUE; s++) {
        won[s] &= pixels->alpha >= alpha_needed(texturing, s);
    }
}

/* `whole` is NULL for a flat triangle of one colour. */
INLINE void depth_test_triangle(tile_t *tile, const screen_triangle_t *triangle,
                                const raster_triangle_t *whole, bool textured, const float *limit) {
    coverage_scan_t scan;
    if (!scan_begin(&scan, tile, triangle)) {
        return;
    }
    const bool smooth = whole != NULL && is_smooth(whole);
    const barycentrics_t corners =
        whole != NULL ? barycentrics_of(tile, whole->face.corners) : (barycentrics_t){0};
    const uv_planes_t planes = textured ? uv_planes_of(&corners, whole->uvs) : (uv_planes_t){0};
    /* A character's smooth triangles are too small and many to be told apart by their planes. */
    const uint32_t flags = triangle->packed_normal & (triangle->packed_normal & NORMAL_DYNAMIC
                                                          ? NORMAL_DYNAMIC | NORMAL_NO_OUTLINE
                                                          : 0xff000000U);
    const sample_words_t flat = {v_splat_uint(triangle->albedo),
                                 v_splat_uint(triangle->packed_normal)};
    for (int32_t column = scan.first_column; column <= scan.last_column; column += LANES) {
        scan_step_t step = scan_start(&scan, column);
        for (int32_t row = scan.first_row; row <= scan.last_row; row++, scan_down(&scan, &step)) {
            const int32_t at = sample_at(column, row, 0);
            vmask_t won[SAMPLES];
            if (!scan_touches(&scan, &step) || !test_samples(tile, &scan, &step, at, limit, won)) {
                continue;
            }
            sample_words_t words = flat;
            const vvec3_t weights =
                whole != NULL ? barycentrics_at(&corners, column, row) : (vvec3_t){0};
            if (smooth) {
                words.packed_normal =
                    smooth_normal(whole->normals, triangle->reversed, weights) | flags;
            }
            if (textured) {
                const textured_pixels_t pixels =
                    texture_pixels(whole, &planes, weights, column, row);
                apply_texture(whole->texturing, &pixels, won, &words);
            }
            write_samples(tile, &scan, &step, at, won, words);
        }
    }
}

/* It is kept apart so that plain triangles do not pay for its registers. */
__attribute__((noinline)) static void
depth_test_detailed(tile_t *tile, const screen_triangle_t *triangle, float limit) {
    if (triangle->whole->texturing != NULL) {
        depth_test_triangle(tile, triangle, triangle->whole, true, &limit);
    } else {
        depth_test_triangle(tile, triangle, triangle->whole, false, &limit);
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
            if (triangle->whole != NULL) {
                depth_test_detailed(tile, triangle, opened && triangle->fades ? limit : INFINITY);
            } else if (opened && triangle->fades) {
                depth_test_triangle(tile, triangle, NULL, false, &limit);
            } else {
                depth_test_triangle(tile, triangle, NULL, false, NULL);
            }
        }
    }
    return some_fade;
}

#endif
