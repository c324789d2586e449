/* A grid: rows of tiles, from a level's own `map` or from a Moving AI file. */
#ifndef LEVEL_GRID_TILES_H
#define LEVEL_GRID_TILES_H

#include "level/loader.h"

enum {
    MAX_TILES_A_SIDE = 1024
};

#define TILE_MIN_SIZE 0.01 /* metres, of a cell or a wall */

/* Who stands on a tile. */
typedef struct tile_spawn {
    sc_point place;
    float yaw; /* along the longest open way */
    source_pos_t at;
} tile_spawn_t;

typedef struct tile_grid {
    char *letters; /* row after row, in the level file's legend, in lower case, with no spaces */
    int32_t columns, rows;
    sc_point at;
    double cell, height;
    bool has_hero;
    tile_spawn_t hero;
    sc_array *guards;  /* of tile_spawn_t */
    sc_array *torches; /* of sc_point */
} tile_grid_t;

/* One of the usual sizes, with no tiles yet. */
tile_grid_t *tiles_create(parser_t *parser);
const tile_grid_t *read_tiles(loader_t *loader, const doc_node_t *node);

/* Fills in the letters, columns and rows. */
void read_moving_ai(parser_t *parser, text_cursor_t cursor, tile_grid_t *grid);

/* Outside the grid there are holes. */
char tile_at(const tile_grid_t *grid, int32_t column, int32_t row);
bool is_wall(char tile);

/* A point given in tiles across and metres above the floor. */
sc_point tiles_point(const tile_grid_t *grid, double column, double height, double row);

/* A copy in which each @ and g has become the floor that it stands on, and each t a wall. Its
 * letters end in a zero. */
tile_grid_t tiles_bare(parser_t *parser, const tile_grid_t *grid);

/* Of a bare grid: only the faces that can be seen, with like neighbours merged. */
void tiles_add_faces(parser_t *parser, const tile_grid_t *grid, sc_array *triangles);

#endif
