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

/* The distance of a pixel's nearest sample, or of its farthest. */
INLINE vfloat_t extreme_distance(const tile_t *tile, int32_t column, int32_t row, bool nearest) {
    vfloat_t found = v_load(&tile->depth[sample_at(column, row, 0)]);
    UNROLLED
    for (int32_t s = 1; s < SAMPLES; s++) {
        const vfloat_t depth = v_load(&tile->depth[sample_at(column, row, s)]);
        found = nearest ? v_max(found, depth) : v_min(found, depth);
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
            const vfloat_t before = opening->distance - extreme_distance(tile, column, row, true);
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

/* A texel takes its farthest sample, which is the least likely to shade its own surface. */
static void write_depths(const tile_t *tile) {
    const viewport_t *viewport = &tile->pass->viewport;
    for (int32_t row = 1; row <= tile->height; row++) {
        uint32_t depths[TILE_COLUMNS] = {0};
        for (int32_t column = 0; column <= tile->width; column += LANES) {
            const vfloat_t steps =
                extreme_distance(tile, column, row, false) * (SHADOW_FAR / viewport->camera.far);
            v_store_uint(&depths[column], (vuint_t)v_to_int(v_clamp(steps + 0.5f, 0, SHADOW_FAR)));
        }
        const int32_t first = (tile->top + row) * viewport->width + tile->left;
        for (int32_t column = 1; column <= tile->width; column++) {
            tile->pass->depths[first + column] = (uint16_t)depths[column];
        }
    }
}

#endif
