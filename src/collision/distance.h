/* Segment-triangle distance: the shortest line from each lane's triangle to an upright segment: a
 * capsule's axis. */
#ifndef SC_COLLISION_DISTANCE_H
#define SC_COLLISION_DISTANCE_H

#include "collision/simd.h"

/* Corners are measured from the bottom of the axis. */
typedef struct sc_trianglew {
    sc_vec3w corners[3];
    sc_vec3w normal;
} sc_trianglew;

typedef struct sc_distancew {
    sc_floatw distance; /* negative where the axis pierces the triangle, by its shorter end */
    sc_vec3w normal;    /* from the triangle toward the axis */
    sc_floatw height;   /* of the line's end, up the axis */
    sc_maskw on_face;   /* rather than on an edge */
} sc_distancew;

/* Each lane has its own axis, moved by `shift`. */
void sc_segment_triangle_distances(const sc_trianglew *packet, const sc_vec3w *shift, float length,
                                   sc_distancew *distances);

#endif
