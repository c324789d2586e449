/* Warnings about where a character spawns. */
#ifndef LEVEL_SPAWN_CHECK_H
#define LEVEL_SPAWN_CHECK_H

#include "level/loader.h"

#define PAST_SURFACE 0.01f /* metres, from which a ray no longer meets it */

typedef struct capsule_size {
    float radius, height;
} capsule_size_t;

/* The box, ramp, stairs or grid wall that a point is inside, or SC_NO_SOLID. */
int32_t solid_around(const level_t *level, sc_vec3 point);

/* Warns of a start in mid-air, deep in a solid, or in the pit. */
void check_spawn(const loader_t *loader, source_pos_t at, const char *who, sc_vec3 foot,
                 capsule_size_t body);

#endif
