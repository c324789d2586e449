/* Makes the occlusion map, and reads it. Every lane of a vector takes the same taps, so they are
 * plain loads. */
#ifndef RASTER_KERNEL_OCCLUSION_H
#define RASTER_KERNEL_OCCLUSION_H

#include "raster/kernel/coverage.h"
#include "raster/kernel/surface.h"

static const float OCCLUDER_RADII = 2; /* what is farther off than this hides nothing */
static const float MAX_OCCLUDER_METRES = 2.5f;
static const float MIN_OCCLUDER_SINE = 0.2f; /* of its height: a facet is not a corner */
static const float FULL_OCCLUDER_SINE = 0.55f;
static const float OCCLUSION_GAIN = 10;
static const float SAME_SURFACE_RADII = 0.25f; /* texels nearer in depth than this are mixed */

/* ---- Distances ------------------------------------------------------------------------------ */

typedef struct tile_texels {
    _Alignas(64) float depths[TILE_SIDE / 2][TILE_SIDE / 2];
} tile_texels_t;

/* A texel's centre is the corner that its four pixels share. */
INLINE void draw_occluder(const tile_t *tile, const screen_triangle_t *triangle,
                          tile_texels_t *into) {
    const int32_t left = tile->left + TILE_FIRST;
    const int32_t top = tile->top + TILE_FIRST;
    const int32_t first_x = maxi(triangle->left - left, 0) / 2 / LANES * LANES;
    const int32_t last_x = mini(triangle->right - left, tile->right - TILE_FIRST) / 2;
    const int32_t first_y = maxi(triangle->top - top, 0) / 2;
    const int32_t last_y = mini(triangle->bottom - top, tile->bottom - TILE_FIRST) / 2;
    const edge_function_t edges[3] = {edge_of(tile, triangle, 0, 1), edge_of(tile, triangle, 1, 2),
                                      edge_of(tile, triangle, 2, 0)};
    if (misses_tile(edges[0]) || misses_tile(edges[1]) || misses_tile(edges[2])) {
        return;
    }
    const float slope = triangle->depth_dy;
    const float corner = depth_at_tile(tile, triangle);
    for (int32_t x = first_x; x <= last_x; x += LANES) {
        const vint_t columns = v_iota(x) * 2 + TILE_FIRST + 1;
        const vfloat_t first = v_to_float(columns) * triangle->depth_dx + corner;
        vint_t sides[3];
        const int32_t row = 2 * first_y + TILE_FIRST + 1;
        UNROLLED
        for (int32_t i = 0; i < 3; i++) {
            sides[i] =
                columns * (edges[i].dx * EIGHTHS) + (edges[i].at + edges[i].dy * EIGHTHS * row);
        }
        vfloat_t rows = v_splat((float)row);
        for (int32_t y = first_y; y <= last_y; y++, rows += 2) {
            float *texels = &into->depths[y][x];
            const vfloat_t depth = v_max(first + rows * slope, v_load(texels));
            v_store_where(~(sides[0] | sides[1] | sides[2]), texels, (vuint_t)depth);
            UNROLLED
            for (int32_t i = 0; i < 3; i++) {
                sides[i] += edges[i].dy * EIGHTHS * 2;
            }
        }
    }
}

static void draw_distances(const tile_t *tile) {
    const render_pass_t *pass = tile->pass;
    const occlusion_map_t *map = pass->occlusion;
    const vfloat_t far = v_splat(viewport_flip_depth(&pass->viewport, pass->viewport.camera.far));
    tile_texels_t texels;
    for (int32_t y = 0; y < TILE_SIDE / 2; y++) {
        for (int32_t x = 0; x < TILE_SIDE / 2; x += LANES) {
            v_store(&texels.depths[y][x], far);
        }
    }
    for (uint32_t i = 0; i < pass->opaque_batch_count; i++) {
        tile_bin_t bin = tile_bin_of(tile, i);
        FOR_EACH_TRIANGLE(triangle, &bin) {
            if (!triangle->has_holes) {
                draw_occluder(tile, triangle, &texels);
            }
        }
    }
    for (int32_t y = 0; 2 * y + TILE_FIRST <= tile->bottom; y++) {
        float *row = texels.depths[y];
        for (int32_t x = 0; x < TILE_SIDE / 2; x += LANES) {
            v_store(&row[x], flip_depth(&pass->viewport, v_load(&row[x])));
        }
        const int32_t first =
            ((tile->top + TILE_FIRST) / 2 + y) * map->stride + (tile->left + TILE_FIRST) / 2;
        memcpy(map->distances + first, row,
               (size_t)(tile->right - TILE_FIRST + 2) / 2 * sizeof *row);
    }
}

/* ---- Occlusion ------------------------------------------------------------------------------ */

/* The metres that a length in the picture spans, once it is divided by the zoom. */
INLINE vfloat_t spread_at(const viewport_t *viewport, vfloat_t distance) {
    return viewport->camera.orthographic ? v_splat(1) : distance;
}

/* Toward whichever neighbour is nearer in depth, so that a silhouette does not tilt it. */
INLINE vfloat_t slope_at(const float *distance, int32_t stride) {
    const vfloat_t before = v_load(distance) - v_load(distance - stride);
    const vfloat_t after = v_load(distance + stride) - v_load(distance);
    return v_select(v_abs(before) < v_abs(after), before, after);
}

/* Each tap counts by how steeply it rises from the texel's own plane, and by how near it is. Space
 * is sheared so that the line of sight is the third axis, which keeps planes flat. */
INLINE vfloat_t occlusion_at(const viewport_t *viewport, const occlusion_map_t *map,
                             const float *texel, const occlusion_tap_t *taps) {
    const vfloat_t distance = v_load(texel);
    const vfloat_t spread = spread_at(viewport, distance);
    const vvec3_t normal =
        v_normalize3((vvec3_t){slope_at(texel, 1) * viewport->zoom,
                               slope_at(texel, map->stride) * viewport->zoom, spread * -2});
    const vfloat_t reach =
        v_min(spread * (map->radius * OCCLUDER_RADII), v_splat(MAX_OCCLUDER_METRES));
    const vfloat_t per_reach = 1 / (reach * reach);
    vfloat_t sum = v_splat(0);
    for (const occlusion_tap_t *tap = taps; tap < taps + OCCLUSION_TAPS; tap++) {
        const vfloat_t there = v_load(texel + tap->offset);
        const vfloat_t aside = spread_at(viewport, there);
        const vvec3_t way = {aside * tap->x, aside * tap->y, there - distance};
        const vfloat_t squared = v_dot3(way, way);
        const vfloat_t rise = v_max(v_dot3(way, normal), v_splat(0));
        const vfloat_t steepness = rise * rise / squared - MIN_OCCLUDER_SINE * MIN_OCCLUDER_SINE;
        sum +=
            v_min(v_max(steepness, v_splat(0)), v_splat(FULL_OCCLUDER_SINE * FULL_OCCLUDER_SINE)) *
            v_max(1 - squared * per_reach, v_splat(0));
    }
    return sum * (OCCLUSION_GAIN / OCCLUSION_TAPS);
}

static void measure_occlusion(const render_pass_t *pass, uint32_t band) {
    const viewport_t viewport = pass->viewport;
    const occlusion_map_t *map = pass->occlusion;
    const int32_t top = (int32_t)band * OCCLUSION_BAND_ROWS;
    const float backdrop = viewport.camera.far * 0.999f;
    for (int32_t y = top; y < mini(top + OCCLUSION_BAND_ROWS, map->height); y++) {
        for (int32_t at = y * map->stride; at < y * map->stride + map->width; at += LANES) {
            const vmask_t solid = v_load(&map->distances[at]) < backdrop;
            v_store(&map->noisy[at],
                    v_any(solid) ? v_and(solid, occlusion_at(&viewport, map, &map->distances[at],
                                                             map->taps[y % OCCLUSION_PATTERNS]))
                                 : v_splat(0));
        }
    }
}

/* Each pattern gets the same weight, so that no stripes are left. */
INLINE vfloat_t blurred_at(const viewport_t *viewport, const occlusion_map_t *map, int32_t at) {
    static const struct {
        int32_t x, y;
    } NEIGHBOURS[] = {{0, -2}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {0, 2}};
    const vfloat_t distance = v_load(&map->distances[at]);
    const vfloat_t tolerance = spread_at(viewport, distance) * (map->radius * SAME_SURFACE_RADII);
    vfloat_t sum = v_load(&map->noisy[at]) * 2;
    vfloat_t weights = v_splat(2);
    for (size_t i = 0; i < COUNT_OF(NEIGHBOURS); i++) {
        const int32_t there = at + NEIGHBOURS[i].y * map->stride + NEIGHBOURS[i].x;
        const vmask_t alike = v_abs(v_load(&map->distances[there]) - distance) < tolerance;
        sum += v_and(alike, v_load(&map->noisy[there]));
        weights += v_and(alike, v_splat(1));
    }
    return sum / (weights + sum * 0.7f); /* deep corners level off */
}

static void blur_occlusion(const render_pass_t *pass, uint32_t band) {
    const viewport_t viewport = pass->viewport;
    const occlusion_map_t *map = pass->occlusion;
    const int32_t top = (int32_t)band * OCCLUSION_BAND_ROWS;
    for (int32_t y = top; y < mini(top + OCCLUSION_BAND_ROWS, map->height); y++) {
        for (int32_t at = y * map->stride; at < y * map->stride + map->width; at += LANES) {
            v_store_uint(&map->texels[at], ((vuint_t)v_load(&map->distances[at]) & ~0xffU) |
                                               v_to_byte(blurred_at(&viewport, map, at) * 255));
        }
    }
}

/* ---- Reading the map ------------------------------------------------------------------------ */

INLINE vmask_t is_alike(vuint_t texel, const surface_sample_t *sample, vfloat_t tolerance) {
    return v_abs((vfloat_t)texel - sample->distance) < tolerance;
}

/* At a silhouette, a fragment takes the first neighbour of its texel that is on its surface. */
static vuint_t read_neighbours(const occlusion_map_t *map, const surface_sample_t *sample,
                               vint_t own, vfloat_t tolerance, vmask_t wanted) {
    const int32_t steps[] = {-1, 1, -map->stride, map->stride};
    vuint_t found = {0};
    for (size_t i = 0; i < COUNT_OF(steps) && v_any(wanted); i++) {
        const vuint_t texel = v_gather(map->texels + steps[i], own);
        const vmask_t alike = wanted & is_alike(texel, sample, tolerance);
        found |= texel & (vuint_t)alike;
        wanted &= ~alike;
    }
    return found;
}

INLINE vint_t texel_places(const occlusion_map_t *map, const fragments_t *from) {
    const vfloat_t x = v_clamp(from->x * 0.5f, 0, (float)(map->width - 1));
    const vfloat_t y = v_clamp(from->y * 0.5f, 0, (float)(map->height - 1));
    return place_in_rows(v_to_int(x), v_to_int(y), map->stride);
}

/* A block of pixels has two texels across and at most two down, so they need no gather. */
INLINE vuint_t texels_of_block(const occlusion_map_t *map, const fragments_t *from) {
    const int32_t x = mini((int32_t)from->x[0] / 2, map->width - 1);
    const int32_t y = mini((int32_t)from->y[0] / 2, map->height - 1);
    const uint32_t *upper = &map->texels[y * map->stride + x];
    const uint32_t *lower = upper + map->stride;
    const vmask_t is_left = columns_of((block_t){0}) < 2;
    return v_select_uint(rows_of((block_t){0}) < 2,
                         v_select_uint(is_left, v_splat_uint(upper[0]), v_splat_uint(upper[1])),
                         v_select_uint(is_left, v_splat_uint(lower[0]), v_splat_uint(lower[1])));
}

/* It dims lamps as well as the sky, or a torchlit corner would have none. */
static void add_occlusion(const render_pass_t *pass, fragment_strip_t *strip) {
    const viewport_t viewport = pass->viewport;
    const occlusion_map_t *map = pass->occlusion;
    const float strength = pass->scene->lighting.occlusion / 255;
    vuint_t texels[STRIP_VECTORS];
    for (int32_t i = 0; i < strip->count; i++) {
        texels[i] = strip->is_in_blocks
                        ? texels_of_block(map, &strip->sources[i])
                        : v_gather(map->texels, texel_places(map, &strip->sources[i]));
    }
    for (int32_t i = 0; i < strip->count; i++) {
        surface_sample_t *sample = &strip->surfaces[i];
        const vfloat_t tolerance =
            spread_at(&viewport, sample->distance) * (map->radius * SAME_SURFACE_RADII);
        const vmask_t alike = is_alike(texels[i], sample, tolerance);
        vuint_t found = texels[i] & (vuint_t)alike;
        if (v_any(sample->lit & ~alike)) {
            found |= read_neighbours(map, sample, texel_places(map, &strip->sources[i]), tolerance,
                                     sample->lit & ~alike);
        }
        const vvec3_t emission = {sample->emission, sample->emission, sample->emission};
        sample->light = v_lerp3(sample->light, emission, byte_of(found, 0) * strength);
    }
}

#endif
