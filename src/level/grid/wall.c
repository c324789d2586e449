#include "level/grid/wall.h"

#include "level/grid/tiles.h"

static const double ON_IT = 0.005; /* metres */

/* In tiles, from a place along a row or column to one of its tiles. */
static double gap_to(double place, int32_t tile) {
    return fmax(fabs(place - (tile + 0.5)) - 0.5, 0);
}

bool grid_find_wall(const level_t *level, sc_vec3 point, grid_cell_t *cell) {
    const tile_grid_t *grid = level->store->tiles;
    const sc_point corner = tiles_point(grid, 0, 0, 0);
    const sc_point place = sc_world_point(level->desc.world, point);
    const double across = (place.x - corner.x) / grid->cell;
    const double down = (place.z - corner.z) / grid->cell;
    if (place.y < corner.y - ON_IT || place.y > corner.y + grid->height + ON_IT) {
        return false;
    }
    double nearest = ON_IT / grid->cell;
    bool found = false;
    for (int32_t i = 0; i < 9; i++) {
        const grid_cell_t near = {(int32_t)floor(down) + i / 3 - 1,
                                  (int32_t)floor(across) + i % 3 - 1};
        const double gap = gap_to(across, near.column) + gap_to(down, near.row);
        if (gap < nearest && is_wall(tile_at(grid, near.column, near.row))) {
            nearest = gap;
            *cell = near;
            found = true;
        }
    }
    return found;
}
