/* The places in a world that a guard can walk to, for picking posts and goals at random. */
#ifndef TESTS_SUPPORT_HAUNTS_H
#define TESTS_SUPPORT_HAUNTS_H

#include "collision/world.h"

typedef struct haunts {
    sc_vec3 *places;
    uint32_t count;
} haunts;

/* Those within a distance of where it starts, with room to stand. Free `places` afterwards. */
haunts haunts_find(const sc_world *world, sc_vec3 start, float within);
sc_vec3 haunts_pick(const haunts *all, uint64_t *seed);

#endif
