/* Turns a tile's samples into pixels, or into a shadow map's depths. */
#ifndef RASTER_KERNEL_RESOLVE_H
#define RASTER_KERNEL_RESOLVE_H

#include "raster/kernel/project.h"
#include "raster/kernel/tile.h"

static const float WINDOW_RIM = 0.4f;          /* the part of its radius over which it fades */
static const float WINDOW_DEPTH_METRES = 0.5f; /* and the same toward its centre, in depth */

#define OPAQUE 0xff000000U

typedef struct tile_pixels {
    uint32_t colours[TILE_ROWS][TILE_COLUMNS];
} tile_pixels_t;

INLINE vuint_t average_colour(const tile_t *tile, int32_t column, int32_t row) {
    vuint_t outer = v_splat_uint(0x020002);
    vuint_t green = v_splat_uint(0x000200);
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        const vuint_t colour = v_load_uint(&tile->albedo[sample_at(column, row, s)]);
        outer += colour & RED_AND_BLUE;
        green += colour & GREEN;
    }
    return (outer >> 2 & RED_AND_BLUE) | (green >> 2 & GREEN);
}

static void resolve(const tile_t *tile, tile_pixels_t *into) {
    for (int32_t row = 1; row <= tile->height; row++) {
        for (int32_t column = 0; column <= tile->width; column += LANES) {
            v_store_uint(&into->colours[row][column], average_colour(tile, column, row) | OPAQUE);
        }
    }
}

/* The distance of a pixel's nearest sample. */
INLINE vfloat_t nearest_distance(const tile_t *tile, int32_t column, int32_t row) {
    vfloat_t found = v_load(&tile->depth[sample_at(column, row, 0)]);
    UNROLLED
    for (int32_t s = 1; s < SAMPLES; s++) {
        found = v_max(found, v_load(&tile->depth[sample_at(column, row, s)]));
    }
    return flip_depth(&tile->pass->viewport, found);
}

/* How far the cutaway's window is open at each pixel of a tile. */
typedef struct tile_opening {
    float amounts[TILE_ROWS][TILE_COLUMNS];
} tile_opening_t;

/* False if it is shut all over. */
static bool measure_opening(const tile_t *tile, tile_opening_t *into) {
    const cutaway_window_t *opening = &tile->pass->window;
    const float strength = minf(tile->pass->scene->cutaway.strength, 1);
    const float sharpness = tile->pass->scene->cutaway.crisp ? opening->radius : 1 / WINDOW_RIM;
    vmask_t open = {0};
    for (int32_t row = 1; row <= tile->height; row++) {
        for (int32_t column = 0; column <= tile->width; column += LANES) {
            const vfloat_t x = v_to_float(v_iota(tile->left + column)) + (0.5f - opening->x);
            const float y = (float)(tile->top + row) + (0.5f - opening->y);
            const vfloat_t inward = 1 - v_sqrt(x * x + y * y) * (1 / opening->radius);
            const vfloat_t before = opening->distance - nearest_distance(tile, column, row);
            const vfloat_t amount = v_smoothstep(inward * sharpness) *
                                    v_smoothstep(before * (1 / WINDOW_DEPTH_METRES)) * strength;
            v_store(&into->amounts[row][column], amount);
            open |= (amount > 0) & in_picture(tile, column);
        }
    }
    return v_any(open);
}

static void resolve_through(const tile_t *tile, const tile_opening_t *opening,
                            tile_pixels_t *into) {
    for (int32_t row = 1; row <= tile->height; row++) {
        for (int32_t column = 0; column <= tile->width; column += LANES) {
            uint32_t *pixels = &into->colours[row][column];
            v_store_uint(pixels,
                         blend_packed(v_load_uint(pixels), average_colour(tile, column, row),
                                      v_load(&opening->amounts[row][column])) |
                             OPAQUE);
        }
    }
}

static void write_pixels(const tile_t *tile, const tile_pixels_t *from) {
    for (int32_t row = 1; row <= tile->height; row++) {
        memcpy(image_row(tile->pass->target, tile->top + row) + tile->left + 1,
               &from->colours[row][1], (size_t)tile->width * sizeof(rgba_t));
    }
}

INLINE vuint_t shadow_texels(const tile_t *tile, int32_t column, int32_t row) {
    const viewport_t *viewport = &tile->pass->viewport;
    vfloat_t steps[SAMPLES];
    vfloat_t near = v_splat(SHADOW_FAR);
    vfloat_t far = v_splat(0);
    UNROLLED
    for (int32_t s = 0; s < SAMPLES; s++) {
        const vfloat_t distance =
            flip_depth(viewport, v_load(&tile->depth[sample_at(column, row, s)]));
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

static void write_depths(const tile_t *tile) {
    for (int32_t row = 1; row <= tile->height; row++) {
        uint32_t depths[TILE_COLUMNS];
        for (int32_t column = 0; column <= tile->width; column += LANES) {
            v_store_uint(&depths[column], shadow_texels(tile, column, row));
        }
        const int32_t first = (tile->top + row) * tile->pass->viewport.width + tile->left + 1;
        memcpy(&tile->pass->depths[first], &depths[1], (size_t)tile->width * sizeof *depths);
    }
}

#endif
