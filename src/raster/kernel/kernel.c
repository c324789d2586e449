/* The life of a tile. The steps are headers so that this one file, built once for each instruction
 * set (see build.mk), holds all the code that depends on it. */
#include "raster/kernel/depth.h"
#include "raster/kernel/outline.h"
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
    tile->left = (int32_t)index % pass->viewport.tiles_across * TILE_WIDTH - 1;
    tile->top = (int32_t)index / pass->viewport.tiles_across * TILE_HEIGHT - 1;
    tile->width = mini(pass->viewport.width - tile->left - 1, TILE_WIDTH);
    tile->height = mini(pass->viewport.height - tile->top - 1, TILE_HEIGHT);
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
    if (pass->depths != NULL) {
        write_depths(&tile);
        return;
    }
    tile_pixels_t pixels;
    shade_tile(&tile);
    resolve(&tile, &pixels);

    /* In the cutaway's window the tile is drawn again without what fades, and the two are mixed. */
    tile_opening_t opening;
    if (some_fade && measure_opening(&tile, &opening)) {
        depth_pass(&tile, true);
        shade_tile(&tile);
        resolve_through(&tile, &opening, &pixels);
    }
    write_pixels(&tile, &pixels);
}

const raster_kernel_t KERNEL = {project, draw_tile, draw_tile_distances, measure_occlusion,
                                blur_occlusion};
