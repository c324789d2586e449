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

static void shade_tile(tile_t *area) {
    shade(area);
    outline_pass(area);
    translucent_pass(area);
}

static void draw_tile(const render_pass_t *job, uint32_t index) {
    tile_t area;
    area.job = job;
    area.index = index;
    area.left = (int32_t)index % job->port.tiles_across * TILE_WIDTH - 1;
    area.top = (int32_t)index / job->port.tiles_across * TILE_HEIGHT - 1;
    area.width = mini(job->port.width - area.left - 1, TILE_WIDTH);
    area.height = mini(job->port.height - area.top - 1, TILE_HEIGHT);

    const bool some_fade = depth_pass(&area, false);
    if (job->depths != NULL) {
        write_depths(&area);
        return;
    }
    tile_pixels_t pixels;
    shade_tile(&area);
    resolve(&area, &pixels);

    /* In the cutaway's window the tile is drawn again without what fades, and the two are mixed. */
    tile_opening_t opening;
    if (some_fade && measure_opening(&area, &opening)) {
        depth_pass(&area, true);
        shade_tile(&area);
        resolve_through(&area, &opening, &pixels);
    }
    write_pixels(&area, &pixels);
}

const raster_kernel_t KERNEL = {project, draw_tile};
