/* A level's floors, sampled on a grid: where a capsule can stand, and step to. */
#ifndef LEVEL_AUTO_SPAWN_FLOOR_GRID_H
#define LEVEL_AUTO_SPAWN_FLOOR_GRID_H

#include "level/level.h"
#include "level/parser.h"

enum {
    CELL_SIDES = 4,
    NO_CELL = -1
};

typedef struct floor_cell {
    sc_vec3 foot;
    int32_t neighbours[CELL_SIDES]; /* toward +x, +z, -x and -z, or NO_CELL */
    bool covered;                   /* by a roof or another storey */
} floor_cell_t;

typedef struct floor_grid {
    floor_cell_t *cells;
    int32_t count;
    float spacing;
} floor_grid_t;

/* In the scratch arena. */
floor_grid_t sample_floors(parser_t *parser, const level_t *level);

/* Whether a body can go straight from one foot to the other, with ground under it all the way. */
bool is_clear_walk(const level_t *level, sc_vec3 from, sc_vec3 to);

#endif
