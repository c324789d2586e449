/* A grid: rows of tiles, from a level's own `map` or from a Moving AI file. */
#ifndef LEVEL_GRID_TILES_H
#define LEVEL_GRID_TILES_H

#include "level/loader.h"

enum {
    MOST_TILES_A_SIDE = 1024
};

/* Who stands on a tile. */
typedef struct tile_mark {
    sc_point place;
    float yaw; /* along the longest open way */
    mark at;
} tile_mark;

typedef struct tiles {
    char *letters; /* row after row, in the level file's legend, in lower case, with no spaces */
    int32_t columns, rows;
    sc_point at;
    double cell, height;
    bool has_hero;
    tile_mark hero;
    pile *guards;  /* of tile_mark */
    pile *torches; /* of sc_point */
} tiles;

const tiles *read_tiles(draft *load, const doc_node *node);

/* Fills in the letters, columns and rows. */
void read_moving_ai(reader *in, source text, tiles *grid);

/* Outside the grid there are holes. */
char tile_at(const tiles *grid, int32_t column, int32_t row);
bool is_wall(char tile);

/* A point given in tiles across and metres above the floor. */
sc_point tiles_point(const tiles *grid, double column, double height, double row);

/* Only the faces that can be seen, with like neighbours merged. */
void tiles_add_faces(reader *in, const tiles *grid, pile *facets);

#endif
