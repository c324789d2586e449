/* The depth pass: finds the nearest opaque surface at each sample. A smooth or textured triangle
 * at first leaves only a mark, and is sampled later where that is still there. */
#ifndef RASTER_KERNEL_DEPTH_H
#define RASTER_KERNEL_DEPTH_H

#include "raster/kernel/texture.h"

static void clear(tile_t *tile) {
    const viewport_t *viewport = &tile->pass->viewport;
    const raster_scene_t *scene = tile->pass->scene;
    const vfloat_t far = v_splat(viewport_flip_depth(viewport, viewport->camera.far));
    vuint_t backdrop[TILE_ROWS / BLOCK_ROWS];
    for (block_t block = {0, 0}; block.row < TILE_ROWS; block.row += BLOCK_ROWS) {
        const vfloat_t down =
            (v_to_float(rows_of(block) + tile->top) + 0.5f) / (float)viewport->height;
        backdrop[block.row / BLOCK_ROWS] =
            pack_colour(v_lerp3(v_splat_colour(scene->backdrop_top),
                                v_splat_colour(scene->backdrop_bottom), down)) |
            (uint32_t)BACKDROP_MATERIAL << 24;
    }
    for (int32_t column = 0; column < TILE_COLUMNS; column += BLOCK_COLUMNS) {
        for (block_t block = {column, 0}; block.row < TILE_ROWS; block.row += BLOCK_ROWS) {
            UNROLLED
            for (int32_t s = 0; s < SAMPLES; s++) {
                v_store(&tile->depth[sample_at(block, s)], far);
                v_store_uint(&tile->albedo[sample_at(block, s)], backdrop[block.row / BLOCK_ROWS]);
                v_store_uint(&tile->packed_normal[sample_at(block, s)], v_splat_uint(0));
            }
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

/* Makes `won` negative at the samples of a block that a triangle wins, and says whether there are
 * any. `limit` is the depth beyond which it is left out. */
INLINE bool test_samples(const tile_t *tile, const coverage_scan_t *scan, const scan_step_t *step,
                         const float *limit, vint_t won[SAMPLES]) {
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        won[s] = scan_covers(scan, step, s) & scan_is_nearer(tile, scan, step, s);
        if (limit != NULL) {
            won[s] &= scan_depth(scan, step, s) < *limit;
        }
    }
    return v_any(won[0] | won[1] | won[2] | won[3]);
}

INLINE void write_words(uint32_t *words, block_t block, const vint_t won[SAMPLES], vuint_t word) {
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        v_store_where(won[s], &words[sample_at(block, s)], word);
    }
}

INLINE void write_nearest(tile_t *tile, const coverage_scan_t *scan, const scan_step_t *step,
                          const vint_t won[SAMPLES]) {
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        v_store_where(won[s], &tile->depth[sample_at(step->block, s)],
                      (vuint_t)scan_depth(scan, step, s));
    }
}

INLINE void draw_flat(tile_t *tile, const screen_triangle_t *triangle, const float *limit) {
    coverage_scan_t scan;
    if (!scan_begin(&scan, tile, triangle)) {
        return;
    }
    const vuint_t albedo = v_splat_uint(triangle->albedo);
    const vuint_t packed_normal = v_splat_uint(triangle->packed_normal);
    FOR_EACH_STEP(step, &scan) {
        vint_t won[SAMPLES];
        if (test_samples(tile, &scan, &step, limit, won)) {
            write_nearest(tile, &scan, &step, won);
            write_words(tile->albedo, step.block, won, albedo);
            write_words(tile->packed_normal, step.block, won, packed_normal);
        }
    }
}

/* ---- Smooth and textured triangles ---------------------------------------------------------- */

typedef struct detail_setup {
    const screen_triangle_t *triangle;
    barycentrics_t corners;
    uv_planes_t planes;
} detail_setup_t;

INLINE void set_up_detail(const tile_t *tile, const screen_triangle_t *triangle,
                          detail_setup_t *setup) {
    setup->triangle = triangle;
    setup->corners = barycentrics_of(tile, triangle->whole->face.corners);
    setup->planes = uv_planes_of(&setup->corners, triangle->whole->uvs);
}

/* Writes the triangle's surface to the samples that it won, and takes its holes out of those. */
INLINE void write_detail(tile_t *tile, const detail_setup_t *setup, block_t block,
                         vint_t won[SAMPLES]) {
    const screen_triangle_t *triangle = setup->triangle;
    const raster_triangle_t *whole = triangle->whole;
    const vvec3_t weights = barycentrics_at(&setup->corners, block);
    vuint_t albedo = v_splat_uint(triangle->albedo);
    vuint_t normal = v_splat_uint(triangle->packed_normal);
    if (is_smooth(whole)) {
        /* A character's smooth triangles are too small and many to be told apart by their planes.
         */
        const uint32_t kept = triangle->packed_normal & NORMAL_DYNAMIC
                                  ? NORMAL_DYNAMIC | NORMAL_NO_OUTLINE
                                  : 0xff000000U;
        normal = smooth_normal(whole->normals, triangle->reversed, weights) | (normal & kept);
    }
    if (whole->texturing != NULL) {
        const textured_pixels_t pixels = texture_pixels(whole, &setup->planes, weights, block);
        const vuint_t glow =
            (vuint_t)v_to_int(v_saturate(pixels.glow) * (float)NORMAL_SPARE + 0.5f);
        const vuint_t glowing =
            (normal & ~((uint32_t)NORMAL_SPARE << 24)) | NORMAL_GLOWS | glow << 24;
        albedo = (albedo & 0xff000000U) | pack_colour(pixels.colour);
        normal = v_select_uint(glow != 0, glowing, normal);
        for (int32_t s = 0; s < SAMPLES && whole->texturing->alpha != RASTER_OPAQUE; s++) {
            won[s] &= pixels.alpha >= alpha_needed(whole->texturing, s);
        }
    }
    write_words(tile->albedo, block, won, albedo);
    write_words(tile->packed_normal, block, won, normal);
}

/* Its texture decides what it covers, so it cannot wait. */
__attribute__((noinline)) static void
draw_with_holes(tile_t *tile, const screen_triangle_t *triangle, float limit) {
    coverage_scan_t scan;
    if (!scan_begin(&scan, tile, triangle)) {
        return;
    }
    detail_setup_t setup;
    set_up_detail(tile, triangle, &setup);
    FOR_EACH_STEP(step, &scan) {
        vint_t won[SAMPLES];
        if (test_samples(tile, &scan, &step, &limit, won)) {
            write_detail(tile, &setup, step.block, won);
            write_nearest(tile, &scan, &step, won);
        }
    }
}

enum {
    MAX_MARKED_BLOCKS = 4 * TILE_BANDS * TILE_ROWS,
    /* A mark stands in place of a packed normal, whose lowest byte is never this. */
    MARK_BYTE = 0x80
};

typedef struct marked_block {
    const screen_triangle_t *triangle;
    uint32_t mark;
    uint16_t column, row;
} marked_block_t;

typedef struct marked_blocks {
    marked_block_t blocks[MAX_MARKED_BLOCKS];
    uint32_t count;
} marked_blocks_t;

__attribute__((noinline)) static void draw_marked(tile_t *tile, marked_blocks_t *marked) {
    detail_setup_t setup = {0};
    for (const marked_block_t *next = marked->blocks; next < marked->blocks + marked->count;
         next++) {
        const block_t block = {next->column, next->row};
        vint_t won[SAMPLES];
        UNROLLED
        for (int32_t s = 0; s < SAMPLES; s++) {
            won[s] = v_load_uint(&tile->packed_normal[sample_at(block, s)]) == next->mark;
        }
        if (v_any(won[0] | won[1] | won[2] | won[3])) {
            if (setup.triangle != next->triangle) {
                set_up_detail(tile, next->triangle, &setup);
            }
            write_detail(tile, &setup, block, won);
        }
    }
    marked->count = 0;
}

__attribute__((noinline)) static void mark(tile_t *tile, const screen_triangle_t *triangle,
                                           float limit, marked_blocks_t *marked) {
    coverage_scan_t scan;
    if (!scan_begin(&scan, tile, triangle)) {
        return;
    }
    if (marked->count > MAX_MARKED_BLOCKS - TILE_BANDS * TILE_ROWS / BLOCK_ROWS) {
        draw_marked(tile, marked);
    }
    const uint32_t own = marked->count << 8 | MARK_BYTE;
    FOR_EACH_STEP(step, &scan) {
        vint_t won[SAMPLES];
        if (test_samples(tile, &scan, &step, &limit, won)) {
            write_nearest(tile, &scan, &step, won);
            write_words(tile->packed_normal, step.block, won, v_splat_uint(own));
            marked->blocks[marked->count++] = (marked_block_t){
                triangle, own, (uint16_t)step.block.column, (uint16_t)step.block.row};
        }
    }
}

/* ---- The pass ------------------------------------------------------------------------------- */

/* When `opened`, triangles that fade are left out where they are nearer than the window's centre.
 * Returns whether there are any such triangles. */
static bool depth_pass(tile_t *tile, bool opened) {
    const render_pass_t *pass = tile->pass;
    const float window = opened ? viewport_flip_depth(&pass->viewport, pass->window.distance) : 0;
    bool some_fade = false;
    marked_blocks_t marked;
    marked.count = 0;
    clear(tile);
    for (uint32_t i = 0; i < pass->opaque_batch_count; i++) {
        for (tile_bin_t list = tile_bin_of(tile, i); list.next < list.end; list.next++) {
            const screen_triangle_t *triangle = &list.screen_triangles[*list.next];
            const float limit = opened && triangle->fades ? window : INFINITY;
            some_fade |= triangle->fades;
            if (has_holes(triangle)) {
                draw_with_holes(tile, triangle, limit);
            } else if (triangle->whole != NULL) {
                mark(tile, triangle, limit, &marked);
            } else if (opened && triangle->fades) {
                draw_flat(tile, triangle, &limit);
            } else {
                draw_flat(tile, triangle, NULL);
            }
        }
    }
    draw_marked(tile, &marked);
    return some_fade;
}

#endif
