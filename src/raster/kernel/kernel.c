/* The life of a tile. The steps are headers so that this one file, built once for each instruction
 * set (see build.mk), holds all the code that depends on it. */
#include "raster/kernel/depth.h"
#include "raster/kernel/outline.h"
#include "raster/kernel/png_filter.h"
#include "raster/kernel/project.h"
#include "raster/kernel/resolve.h"
#include "raster/kernel/shade.h"
#include "raster/kernel/translucent.h"

#ifndef KERNEL
#define KERNEL raster_kernel_baseline
#endif

static void shade_tile(tile_t *tile) {
    shade(tile);
    outline_pass(tile);
    translucent_pass(tile);
}

static void place_tile(tile_t *tile, const render_pass_t *pass, uint32_t index) {
    tile->pass = pass;
    tile->index = index;
    const viewport_t *viewport = &pass->viewport;
    const int32_t x = (int32_t)index % viewport->tiles_across * TILE_SIDE;
    const int32_t y = (int32_t)index / viewport->tiles_across * TILE_SIDE;
    tile->left = x - TILE_FIRST;
    tile->top = y - TILE_FIRST;
    tile->right = TILE_FIRST + mini(viewport->width - x, TILE_SIDE) - 1;
    tile->bottom = TILE_FIRST + mini(viewport->height - y, TILE_SIDE) - 1;
}

static void draw_tile_distances(const render_pass_t *pass, uint32_t index) {
    tile_t tile;
    place_tile(&tile, pass, index);
    draw_distances(&tile);
}

static void draw_tile(const render_pass_t *pass, uint32_t index) {
    tile_t tile;
    place_tile(&tile, pass, index);
    const bool some_fade = depth_pass(&tile, false);
    tile_pixels_t pixels;
    if (pass->depths != NULL) {
        resolve_depths(&tile, &pixels);
        write_pixels(&tile, &pixels, pass->depths, (size_t)pass->viewport.width);
        return;
    }
    shade_tile(&tile);
    resolve(&tile, &pixels);

    /* In the cutaway's window the tile is drawn again without what fades, and the two are mixed. */
    tile_pixels_t opening;
    if (some_fade && measure_opening(&tile, &opening)) {
        depth_pass(&tile, true);
        shade_tile(&tile);
        resolve_through(&tile, &opening, &pixels);
    }
    write_pixels(&tile, &pixels, pass->target->pixels, (size_t)pass->target->stride);
}

const raster_kernel_t KERNEL = {project,           draw_tile,      draw_tile_distances,
                                measure_occlusion, blur_occlusion, filter_png_row};
