/* Which of a grid's walls a point is on. The whole grid is one solid, so its index cannot say. */
#ifndef LEVEL_GRID_WALL_H
#define LEVEL_GRID_WALL_H

#include "level/level.h"

typedef struct grid_cell {
    int32_t row, column; /* from 0 */
} grid_cell_t;

/* The level must have a grid. False if the point is on none of its walls. */
bool grid_find_wall(const level_t *level, sc_vec3 point, grid_cell_t *cell);

#endif
