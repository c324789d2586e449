/* The places in a world that a guard can walk to, for picking posts and goals at random. */
#ifndef TESTS_SUPPORT_REACHABLE_POINTS_H
#define TESTS_SUPPORT_REACHABLE_POINTS_H

#include "collision/world.h"

typedef struct reachable_points {
    sc_vec3 *places;
    uint32_t count;
} reachable_points_t;

/* Those within a distance of where it starts, with room to stand. Free `places` afterwards. */
reachable_points_t reachable_points_find(const sc_world *world, sc_vec3 start, float within);
sc_vec3 reachable_points_pick(const reachable_points_t *points, uint64_t *seed);

#endif
