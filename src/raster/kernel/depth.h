/* The depth pass: finds the nearest opaque surface at each sample. A smooth or textured triangle
 * at first leaves only a mark, and is sampled later where that is still there. */
#ifndef RASTER_KERNEL_DEPTH_H
#define RASTER_KERNEL_DEPTH_H

#include "raster/kernel/texture.h"

/* Few blocks show the backdrop in the end, so it is drawn only in the spare band before the first,
 * and copied from there when it is needed. */
static void clear(tile_t *tile) {
    const viewport_t *viewport = &tile->pass->viewport;
    const raster_scene_t *scene = tile->pass->scene;
    const vfloat_t far = v_splat(viewport_flip_depth(viewport, viewport->camera.far));
    for (block_t block = {0, 0}; block.row < TILE_ROWS; block.row += BLOCK_ROWS) {
        const vfloat_t down =
            (v_to_float(rows_of(block) + tile->top) + 0.5f) / (float)viewport->height;
        v_store_uint(&tile->albedo[(size_t)block.row * BLOCK_COLUMNS],
                     pack_colour(v_lerp3(v_splat_colour(scene->backdrop_top),
                                         v_splat_colour(scene->backdrop_bottom), down)) |
                         (uint32_t)BACKDROP_MATERIAL << 24);
    }
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        v_store(&tile->depth[(size_t)s * BAND_PIXELS], far);
    }
    memset(tile->owners, BACKDROP_OWNER, sizeof tile->owners);
    memset(tile->is_expanded, false, sizeof tile->is_expanded);
}

INLINE void draw_backdrop(tile_t *tile, block_t block) {
    if (OF_BLOCK(tile->owners, block) != BACKDROP_OWNER) {
        return;
    }
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        v_store(&tile->depth[sample_at(block, s)], v_load(tile->depth));
    }
    v_store_uint(&tile->albedo[sample_at(block, 0)],
                 v_load_uint(&tile->albedo[(size_t)block.row * BLOCK_COLUMNS]));
    v_store_uint(&tile->packed_normal[sample_at(block, 0)], v_splat_uint(0));
}

/* In every block that no triangle has touched. Most bands have none. */
static void fill_with_backdrop(tile_t *tile) {
    const int32_t first = tile->pass->viewport.border > 0 ? 0 : TILE_FIRST;
    for (block_t block = {first, 0}; block.column < TILE_COLUMNS - first;
         block.column += BLOCK_COLUMNS) {
        const uint32_t *owners = &OF_BLOCK(tile->owners, ((block_t){block.column, first}));
        const int32_t count = (TILE_ROWS - 2 * first) / BLOCK_ROWS;
        vmask_t bare = v_load_uint(owners + count - LANES) == BACKDROP_OWNER;
        for (int32_t i = 0; i + LANES < count; i += LANES) {
            bare |= v_load_uint(owners + i) == BACKDROP_OWNER;
        }
        for (block.row = first; block.row < TILE_ROWS - first && v_any(bare);
             block.row += BLOCK_ROWS) {
            draw_backdrop(tile, block);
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
    const bool is_drawn = OF_BLOCK(tile->owners, step->block) != BACKDROP_OWNER;
    const float *before = &tile->depth[sample_at(step->block, 0) & -(size_t)is_drawn];
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        won[s] = scan_is_nearer(before, scan, step, s);
        if (limit != NULL) {
            won[s] &= scan_depth(scan, step, s) < *limit;
        }
    }
    if (!scan_covers_all(scan, step)) {
        UNROLLED
        for (int32_t s = 0; s < SAMPLES; s++) {
            won[s] &= scan_covers(scan, step, s);
        }
    }
    return v_any(won[0] | won[1] | won[2] | won[3]);
}

INLINE void write_words(uint32_t *words, const vint_t won[SAMPLES], vuint_t word) {
    UNROLLED
    for (size_t s = 0; s < SAMPLES; s++) {
        v_store_where(won[s], words + s * BAND_PIXELS, word);
    }
}

/* Writes the depths. True if the triangle now owns the block; if not, the block is expanded. */
INLINE bool take_samples(tile_t *tile, const coverage_scan_t *scan, const scan_step_t *step,
                         const vint_t won[SAMPLES], uint32_t owner) {
    const block_t block = step->block;
    if (v_all(won[0] & won[1] & won[2] & won[3])) {
        UNROLLED
        for (int32_t s = 0; s < SAMPLES; s++) {
            v_store(&tile->depth[sample_at(block, s)], scan_depth(scan, step, s));
        }
        OF_BLOCK(tile->owners, block) = owner;
        OF_BLOCK(tile->is_expanded, block) = false;
        return true;
    }
    draw_backdrop(tile, block);
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        v_store_where(won[s], &tile->depth[sample_at(block, s)],
                      (vuint_t)scan_depth(scan, step, s));
    }
    OF_BLOCK(tile->owners, block) = NO_OWNER;
    expand_block(tile, block);
    return false;
}

INLINE void write_surface(tile_t *tile, size_t at, const vint_t won[SAMPLES], bool is_owned,
                          vuint_t albedo, vuint_t packed_normal) {
    if (is_owned) {
        v_store_uint(&tile->albedo[at], albedo);
        v_store_uint(&tile->packed_normal[at], packed_normal);
    } else {
        write_words(&tile->albedo[at], won, albedo);
        write_words(&tile->packed_normal[at], won, packed_normal);
    }
}

INLINE void draw_flat(tile_t *tile, const screen_triangle_t *triangle, uint32_t owner,
                      const float *limit) {
    coverage_scan_t scan;
    if (!scan_begin(&scan, tile, triangle, tile->pass->viewport.border)) {
        return;
    }
    const vuint_t albedo = v_splat_uint(triangle->albedo);
    const vuint_t packed_normal = v_splat_uint(triangle->packed_normal);
    FOR_EACH_STEP(step, &scan) {
        vint_t won[SAMPLES];
        if (test_samples(tile, &scan, &step, limit, won)) {
            write_surface(tile, sample_at(step.block, 0), won,
                          take_samples(tile, &scan, &step, won, owner), albedo, packed_normal);
        }
    }
}

/* ---- Smooth and textured triangles ---------------------------------------------------------- */

/* Some blocks of one triangle, and its surface in them. */
typedef struct detail_batch {
    const screen_triangle_t *triangle;
    barycentrics_t corners;
    block_t blocks[MAX_BATCH];
    vuint_t packed_normals[MAX_BATCH];
    texture_batch_t surface; /* its count and its weights serve a triangle with no texture too */
} detail_batch_t;

INLINE void begin_details(const tile_t *tile, const screen_triangle_t *triangle,
                          detail_batch_t *batch) {
    batch->triangle = triangle;
    batch->corners = barycentrics_of(tile, triangle->whole->face.corners);
    batch->surface.count = 0;
}

INLINE void find_normals(detail_batch_t *batch) {
    const screen_triangle_t *triangle = batch->triangle;
    const uint32_t flat = triangle->packed_normal;
    /* A character's smooth triangles are too small and many to be told apart by their planes. */
    const uint32_t kept =
        flat & (flat & NORMAL_DYNAMIC ? NORMAL_DYNAMIC | NORMAL_NO_OUTLINE : TOP_BYTE);
    const bool smooth = is_smooth(triangle->whole);
    for (int32_t i = 0; i < batch->surface.count; i++) {
        batch->packed_normals[i] = smooth
                                       ? smooth_normal(triangle->whole->normals, triangle->reversed,
                                                       batch->surface.weights[i].of_corners) |
                                             kept
                                       : v_splat_uint(flat);
    }
}

INLINE vuint_t with_glow(vuint_t packed_normal, vfloat_t fraction) {
    const vuint_t glow = (vuint_t)v_to_int(v_saturate(fraction) * (float)NORMAL_SPARE + 0.5f);
    return v_select_uint(
        glow != 0, (packed_normal & ~((uint32_t)NORMAL_SPARE << 24)) | NORMAL_GLOWS | glow << 24,
        packed_normal);
}

static void find_details(detail_batch_t *batch) {
    const raster_triangle_t *whole = batch->triangle->whole;
    const barycentrics_t corners = batch->corners;
    texture_batch_t *surface = &batch->surface;
    for (int32_t i = 0; i < surface->count; i++) {
        surface->weights[i] = barycentrics_at(&corners, batch->blocks[i]);
    }
    find_normals(batch);
    if (whole->texturing == NULL) {
        for (int32_t i = 0; i < surface->count; i++) {
            surface->colours[i] = v_splat_uint(batch->triangle->albedo);
        }
        return;
    }
    texture_blocks(whole, &corners, surface);
    for (int32_t i = 0; i < surface->count && glows(whole->texturing); i++) {
        batch->packed_normals[i] = with_glow(batch->packed_normals[i], surface->glows[i]);
    }
}

/* Its texture decides what it covers, so it cannot wait. */
__attribute__((noinline)) static void
draw_with_holes(tile_t *tile, const screen_triangle_t *triangle, uint32_t owner, float limit) {
    coverage_scan_t scan;
    if (!scan_begin(&scan, tile, triangle, tile->pass->viewport.border)) {
        return;
    }
    detail_batch_t batch;
    begin_details(tile, triangle, &batch);
    batch.surface.count = 1;
    FOR_EACH_STEP(step, &scan) {
        vint_t won[SAMPLES];
        if (!test_samples(tile, &scan, &step, &limit, won)) {
            continue;
        }
        batch.blocks[0] = step.block;
        find_details(&batch);
        for (int32_t s = 0; s < SAMPLES; s++) {
            won[s] &=
                byte_of(batch.surface.colours[0], 3) >= alpha_needed(triangle->whole->texturing, s);
        }
        write_surface(tile, sample_at(step.block, 0), won,
                      take_samples(tile, &scan, &step, won, owner),
                      (batch.surface.colours[0] & ~TOP_BYTE) | (triangle->albedo & TOP_BYTE),
                      batch.packed_normals[0]);
    }
}

enum {
    MAX_MARKED_BLOCKS = 4 * TILE_BANDS * TILE_ROWS,
    /* A mark stands in place of a packed normal, whose lowest byte is never this. */
    MARK_BYTE = 0x80
};

INLINE uint32_t mark_of(uint32_t owner) {
    return owner << 8 | MARK_BYTE;
}

typedef struct marked_block {
    const screen_triangle_t *triangle;
    uint32_t owner;
    block_t block;
} marked_block_t;

typedef struct marked_blocks {
    marked_block_t blocks[MAX_MARKED_BLOCKS];
    uint32_t count;
} marked_blocks_t;

/* Whether any of an expanded block's samples still have a mark. */
INLINE bool find_mark(const tile_t *tile, size_t at, uint32_t owner, vint_t won[SAMPLES]) {
    UNROLLED
    for (size_t s = 0; s < SAMPLES; s++) {
        won[s] = v_load_uint(&tile->packed_normal[at + s * BAND_PIXELS]) == mark_of(owner);
    }
    return v_any(won[0] | won[1] | won[2] | won[3]);
}

/* Draws those of a run of marked blocks that show the first one's triangle, and returns the next.
 */
INLINE const marked_block_t *draw_marked_run(tile_t *tile, const marked_block_t *next,
                                             const marked_block_t *end, detail_batch_t *batch) {
    const screen_triangle_t *triangle = next->triangle;
    const uint32_t owner = next->owner;
    vint_t won[MAX_BATCH][SAMPLES];
    size_t places[MAX_BATCH];
    bool is_owned[MAX_BATCH];
    int32_t count = 0;
    for (; next < end && next->triangle == triangle && count < MAX_BATCH; next++) {
        const block_t block = next->block;
        batch->blocks[count] = block;
        places[count] = sample_at(block, 0);
        is_owned[count] = !OF_BLOCK(tile->is_expanded, block);
        count += is_owned[count] ? OF_BLOCK(tile->owners, block) == owner
                                 : find_mark(tile, places[count], owner, won[count]);
    }
    if (count == 0) {
        return next;
    }
    if (batch->triangle != triangle) {
        begin_details(tile, triangle, batch);
    }
    batch->surface.count = count;
    find_details(batch);
    const vuint_t material = v_splat_uint(triangle->albedo & TOP_BYTE);
    for (int32_t i = 0; i < count; i++) {
        write_surface(tile, places[i], won[i], is_owned[i],
                      (batch->surface.colours[i] & ~TOP_BYTE) | material, batch->packed_normals[i]);
    }
    return next;
}

__attribute__((noinline)) static void draw_marked(tile_t *tile, marked_blocks_t *marked) {
    detail_batch_t batch;
    batch.triangle = NULL;
    const marked_block_t *end = marked->blocks + marked->count;
    for (const marked_block_t *next = marked->blocks; next < end;) {
        next = draw_marked_run(tile, next, end, &batch);
    }
    marked->count = 0;
}

__attribute__((noinline)) static void mark(tile_t *tile, const screen_triangle_t *triangle,
                                           uint32_t owner, const float *limit,
                                           marked_blocks_t *marked) {
    coverage_scan_t scan;
    if (!scan_begin(&scan, tile, triangle, tile->pass->viewport.border)) {
        return;
    }
    if (marked->count > MAX_MARKED_BLOCKS - TILE_BANDS * BAND_BLOCKS) {
        draw_marked(tile, marked);
    }
    __builtin_prefetch(triangle->whole);
    uint32_t count = marked->count;
    const uint32_t own = mark_of(owner);
    FOR_EACH_STEP(step, &scan) {
        vint_t won[SAMPLES];
        if (!test_samples(tile, &scan, &step, limit, won)) {
            continue;
        }
        if (take_samples(tile, &scan, &step, won, owner)) {
            v_store_uint(&tile->packed_normal[sample_at(step.block, 0)], v_splat_uint(own));
        } else {
            write_words(&tile->packed_normal[sample_at(step.block, 0)], won, v_splat_uint(own));
        }
        marked->blocks[count++] = (marked_block_t){triangle, owner, step.block};
    }
    marked->count = count;
}

/* ---- The pass ------------------------------------------------------------------------------- */

/* When `opened`, triangles that fade are left out where they are nearer than the window's centre.
 * Returns whether there are any such triangles. */
static bool depth_pass(tile_t *tile, bool opened) {
    const render_pass_t *pass = tile->pass;
    const float window = opened ? viewport_flip_depth(&pass->viewport, pass->window.distance) : 0;
    bool some_fade = false;
    uint32_t owner = FIRST_OWNER;
    marked_blocks_t marked;
    marked.count = 0;
    clear(tile);
    for (uint32_t i = 0; i < pass->opaque_batch_count; i++) {
        tile_bin_t bin = tile_bin_of(tile, i);
        FOR_EACH_TRIANGLE(triangle, &bin) {
            const float limit = opened && triangle->fades ? window : INFINITY;
            some_fade |= triangle->fades;
            if (triangle->has_holes) {
                draw_with_holes(tile, triangle, owner++, limit);
            } else if (triangle->whole != NULL) {
                mark(tile, triangle, owner++, opened && triangle->fades ? &limit : NULL, &marked);
            } else if (opened && triangle->fades) {
                draw_flat(tile, triangle, owner++, &limit);
            } else {
                draw_flat(tile, triangle, owner++, NULL);
            }
        }
    }
    draw_marked(tile, &marked);
    fill_with_backdrop(tile);
    return some_fade;
}

#endif
