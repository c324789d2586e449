/* A closed room with a lumpy floor, full of seeded boxes, ramps, stairs and stray triangles. */
#ifndef TESTS_SUPPORT_JUNK_H
#define TESTS_SUPPORT_JUNK_H

#include "support/scene_builder.h"

#define JUNK_HALF_ROOM 9.0f
#define JUNK_ROOF 12.0f
#define JUNK_START vec3(0, 6.5f, 0)

sc_vec3 random_vector(uint64_t *seed, sc_vec3 low, sc_vec3 high);

/* Its walls have no thickness, so that anything which tunnels gets out. */
void junk_build_room(scene_builder_t *scene, uint64_t seed);

#endif
