/* Builds a scene for a test, one solid to a call, with faces wound outward:
 *
 *     scene_builder_t scene = {0};
 *     scene_floor(&scene);
 *     scene_box(&scene, vec3(2, 0, -1), vec3(3, 1, 1));
 *     const sc_query_world *query_world = scene_finish(&scene);
 *     ...
 *     scene_release(&scene); */
#ifndef TESTS_SUPPORT_SCENE_BUILDER_H
#define TESTS_SUPPORT_SCENE_BUILDER_H

#include "collision/world.h"

typedef enum ramp_side {
    TOWARD_PLUS_X,
    TOWARD_MINUS_X,
    TOWARD_PLUS_Z,
    TOWARD_MINUS_Z
} ramp_side_t;

typedef struct scene_builder {
    uint32_t surface; /* given to the solids added from now on */
    sc_point at;      /* and so is this offset */
    sc_solid *solids;
    uint32_t solid_count;
    sc_vec3 *corners;
    size_t corner_count, corner_room;
    sc_world *world;
    sc_query_world query_world;
} scene_builder_t;

/* Each gives the new solid's index. */
int32_t scene_floor(scene_builder_t *scene); /* 200 m square, with its top at y = 0 */
int32_t scene_box(scene_builder_t *scene, sc_vec3 low, sc_vec3 high);
int32_t scene_ramp(scene_builder_t *scene, sc_vec3 low, sc_vec3 high, ramp_side_t up);
int32_t scene_stairs(scene_builder_t *scene, sc_vec3 low, sc_vec3 high, ramp_side_t up,
                     int32_t steps);
int32_t scene_quad(scene_builder_t *scene, sc_vec3 a, sc_vec3 b, sc_vec3 c, sc_vec3 d);
int32_t scene_triangle(scene_builder_t *scene, sc_vec3 a, sc_vec3 b, sc_vec3 c);

/* A square of `cells` by `cells` round the origin, two triangles to a cell. */
int32_t scene_terrain(scene_builder_t *scene, int32_t cells, float cell_size,
                      float (*height)(float x, float z));

const sc_query_world *scene_finish(scene_builder_t *scene);
void scene_release(scene_builder_t *scene);

#endif
