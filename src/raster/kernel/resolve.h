/* Turns a tile's samples into pixels, or into a shadow map's depths. */
#ifndef RASTER_KERNEL_RESOLVE_H
#define RASTER_KERNEL_RESOLVE_H

#include "raster/kernel/project.h"
#include "raster/kernel/tile.h"

static const float WINDOW_RIM = 0.4f;          /* the part of its radius over which it fades */
static const float WINDOW_DEPTH_METRES = 0.5f; /* and the same toward its centre, in depth */

/* A word for each pixel, in bands as the samples are. */
typedef struct tile_pixels {
    _Alignas(64) uint32_t words[TILE_BANDS][TILE_ROWS][BLOCK_COLUMNS];
} tile_pixels_t;

INLINE uint32_t *pixels_at(tile_pixels_t *pixels, block_t block) {
    return pixels->words[block.column / BLOCK_COLUMNS][block.row];
}

/* Copies what is in the picture to rows that are `stride` words apart. */
static void write_pixels(const tile_t *tile, tile_pixels_t *from, void *picture, size_t stride) {
    const size_t count = (size_t)(tile->right + 1 - TILE_FIRST);
    for (int32_t row = TILE_FIRST; row <= tile->bottom; row++) {
        char *to = (char *)picture +
                   ((size_t)(tile->top + row) * stride + (size_t)(tile->left + TILE_FIRST)) *
                       sizeof(uint32_t);
        uint32_t spare[TILE_SIDE];
        char *words = count == TILE_SIDE ? to : (char *)spare;
#pragma GCC unroll 16
        for (int32_t column = 0; column < TILE_SIDE; column += BLOCK_COLUMNS) {
            memcpy(words + (size_t)column * sizeof(uint32_t),
                   pixels_at(from, (block_t){TILE_FIRST + column, row}), sizeof from->words[0][0]);
        }
        if (count < TILE_SIDE) {
            memcpy(to, spare, count * sizeof *spare);
        }
    }
}

INLINE vuint_t average_colour(const tile_t *tile, block_t block) {
    if (!OF_BLOCK(tile->is_expanded, block)) {
        return v_load_uint(&tile->albedo[sample_at(block, 0)]);
    }
    vuint_t outer = v_splat_uint(0x020002);
    vuint_t green = v_splat_uint(0x000200);
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        const vuint_t colour = v_load_uint(&tile->albedo[sample_at(block, s)]);
        outer += colour & RED_AND_BLUE;
        green += colour & GREEN;
    }
    return (outer >> 2 & RED_AND_BLUE) | (green >> 2 & GREEN);
}

static void resolve(const tile_t *tile, tile_pixels_t *into) {
    FOR_EACH_BLOCK(block, tile) {
        v_store_uint(pixels_at(into, block), average_colour(tile, block) | TOP_BYTE);
    }
}

/* The distance of a pixel's nearest sample. */
INLINE vfloat_t nearest_distance(const tile_t *tile, block_t block) {
    vfloat_t found = v_load(&tile->depth[sample_at(block, 0)]);
    UNROLLED
    for (int32_t s = 1; s < SAMPLES; s++) {
        found = v_max(found, v_load(&tile->depth[sample_at(block, s)]));
    }
    return flip_depth(&tile->pass->viewport, found);
}

/* How far the cutaway's window is open at each pixel, as floats. False if it is shut all over. */
static bool measure_opening(const tile_t *tile, tile_pixels_t *into) {
    const cutaway_window_t *opening = &tile->pass->window;
    const float strength = minf(tile->pass->scene->cutaway.strength, 1);
    const float sharpness = tile->pass->scene->cutaway.crisp ? opening->radius : 1 / WINDOW_RIM;
    vmask_t open = {0};
    FOR_EACH_BLOCK(block, tile) {
        const vfloat_t x = v_to_float(columns_of(block) + tile->left) + (0.5f - opening->x);
        const vfloat_t y = v_to_float(rows_of(block) + tile->top) + (0.5f - opening->y);
        const vfloat_t inward = 1 - v_sqrt(x * x + y * y) * (1 / opening->radius);
        const vfloat_t before = opening->distance - nearest_distance(tile, block);
        const vfloat_t amount = v_smoothstep(inward * sharpness) *
                                v_smoothstep(before * (1 / WINDOW_DEPTH_METRES)) * strength;
        v_store_uint(pixels_at(into, block), (vuint_t)amount);
        open |= (amount > 0) & in_picture(tile, block);
    }
    return v_any(open);
}

static void resolve_through(const tile_t *tile, tile_pixels_t *opening, tile_pixels_t *into) {
    FOR_EACH_BLOCK(block, tile) {
        uint32_t *pixels = pixels_at(into, block);
        const vfloat_t amount = (vfloat_t)v_load_uint(pixels_at(opening, block));
        v_store_uint(pixels,
                     blend_packed(v_load_uint(pixels), average_colour(tile, block), amount) |
                         TOP_BYTE);
    }
}

INLINE vuint_t shadow_texels(const tile_t *tile, block_t block) {
    const viewport_t *viewport = &tile->pass->viewport;
    vfloat_t steps[SAMPLES];
    vfloat_t near = v_splat(SHADOW_FAR);
    vfloat_t far = v_splat(0);
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        const vfloat_t distance = flip_depth(viewport, v_load(&tile->depth[sample_at(block, s)]));
        steps[s] = v_clamp(distance * (SHADOW_FAR / viewport->camera.far) + 0.5f, 0, SHADOW_FAR);
        near = v_min(near, steps[s]);
        far = v_max(far, steps[s]);
    }
    vint_t count = {0};
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        count -= steps[s] - near > far - steps[s];
    }
    return (vuint_t)v_to_int(near) | (vuint_t)((v_to_int(far) & ~SHADOW_COUNT_MASK) | count) << 16;
}

static void resolve_depths(const tile_t *tile, tile_pixels_t *into) {
    FOR_EACH_BLOCK(block, tile) {
        v_store_uint(pixels_at(into, block), shadow_texels(tile, block));
    }
}

#endif
