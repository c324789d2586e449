/* Builds a scene for a test, one solid to a call, with faces wound outward:
 *
 *     arena scene = {0};
 *     arena_floor(&scene);
 *     arena_box(&scene, vec3(2, 0, -1), vec3(3, 1, 1));
 *     const sc_space *space = arena_finish(&scene);
 *     ...
 *     arena_release(&scene); */
#ifndef TESTS_SUPPORT_ARENA_H
#define TESTS_SUPPORT_ARENA_H

#include "collision/world.h"

typedef enum arena_side {
    TOWARD_PLUS_X,
    TOWARD_MINUS_X,
    TOWARD_PLUS_Z,
    TOWARD_MINUS_Z
} arena_side;

typedef struct arena {
    uint32_t surface; /* given to the solids added from now on */
    sc_point at;      /* and so is this offset */
    sc_solid *solids;
    uint32_t solid_count;
    sc_vec3 *corners;
    size_t corner_count, corner_room;
    sc_world *world;
    sc_query_world space;
} arena;

/* Each gives the new solid's index. */
int32_t arena_floor(arena *scene); /* 200 m square, with its top at y = 0 */
int32_t arena_box(arena *scene, sc_vec3 low, sc_vec3 high);
int32_t arena_ramp(arena *scene, sc_vec3 low, sc_vec3 high, arena_side up);
int32_t arena_stairs(arena *scene, sc_vec3 low, sc_vec3 high, arena_side up, int32_t steps);
int32_t arena_quad(arena *scene, sc_vec3 a, sc_vec3 b, sc_vec3 c, sc_vec3 d);
int32_t arena_triangle(arena *scene, sc_vec3 a, sc_vec3 b, sc_vec3 c);

/* A square of `cells` by `cells` round the origin, two triangles to a cell. */
int32_t arena_terrain(arena *scene, int32_t cells, float cell_size,
                      float (*height)(float x, float z));

const sc_query_world *arena_finish(arena *scene);
void arena_release(arena *scene);

#endif
