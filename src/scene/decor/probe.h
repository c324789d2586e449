/* Queries of a level's shape, for its decoration. */
#ifndef SCENE_DECOR_PROBE_H
#define SCENE_DECOR_PROBE_H

#include "collision/cast.h"

/* The first thing met in a direction. */
bool probe_toward(const sc_query_world *world, sc_vec3 from, sc_vec3 direction, float reach,
                  sc_hit *hit);
bool probe_down(const sc_query_world *world, sc_vec3 from, float reach, sc_hit *hit);

/* The winding number: of the faces above a point, those that look up less those that look down. It
 * is above 0 inside a solid, 0 in the open, and below 0 in a room that was modelled from within. */
int32_t winding_number(const sc_query_world *world, sc_vec3 point);

/* The top of something built: a level rectangle along the axes. */
typedef struct top_face {
    sc_aabb box; /* of no height */
    uint32_t triangle;
} top_face_t;

/* True for the first of the two triangles that make one. */
bool probe_top_face(const sc_world *world, uint32_t triangle, top_face_t *found);

#endif
