/* Small Quake maps for tests, written a piece at a time. Sizes are in units, with z up. */
#ifndef TESTS_SUPPORT_MAP_TEXT_H
#define TESTS_SUPPORT_MAP_TEXT_H

#include "level/level.h"

/* Starts a map, and its worldspawn, with a floor 2048 across whose top is at z = 0. */
void map_begin(void);

/* Ends the entity before. Keys are written "angle=-1;origin=0 0 24". */
void map_entity(const char *classname, const char *keys);

/* Adds a brush to the entity. The first is "x y z X Y Z", and the second what follows the points
 * of each face, or a texture alone for the Standard form. */
void map_box(const char *corners, const char *texture);

/* Ends the map with a start at the origin, facing +x. It lasts until the next map_begin. */
const char *map_end(void);

/* The same, loaded as "a.map". */
level_t *map_level(void);

#endif
