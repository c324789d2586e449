/* Automatic spawn points, for a level that names none. */
#ifndef LEVEL_AUTO_SPAWN_AUTO_SPAWN_H
#define LEVEL_AUTO_SPAWN_AUTO_SPAWN_H

#include "level/level.h"

enum {
    LEVEL_MAX_TRAIL = 16
};

/* In the file's own coordinates, rounded to be read by people. */
typedef struct level_auto_spawns {
    sc_point hero;
    float hero_yaw;
    bool has_patrol;
    sc_point patrol[2];              /* on the hero's floor, and well off if there is room */
    sc_point trail[LEVEL_MAX_TRAIL]; /* straight legs from the hero toward the patrol */
    uint32_t trail_count;
} level_auto_spawns_t;

/* Puts the hero on the largest floor, with room and something to see, and fails if there is no
 * floor at all. It reads only the level's world, solids and settings. */
sc_result level_find_spawns(const level_t *level, level_auto_spawns_t *spawns, sc_error *error);

/* The same round the level's own hero. */
sc_result level_find_patrol(const level_t *level, level_auto_spawns_t *spawns, sc_error *error);

#endif
