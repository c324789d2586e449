/* Segment-triangle distance: the shortest line from each of four triangles to an upright segment: a
 * capsule's axis. */
#ifndef SC_COLLISION_DISTANCE_H
#define SC_COLLISION_DISTANCE_H

#include "collision/simd4.h"

/* Corners are measured from the bottom of the axis. */
typedef struct sc_triangle4 {
    sc_vec3x4 corners[3];
    sc_vec3x4 normal;
} sc_triangle4;

typedef struct sc_distance4 {
    sc_float4 distance; /* negative where the axis pierces the triangle, by its shorter end */
    sc_vec3x4 normal;   /* from the triangle toward the axis */
    sc_float4 height;   /* of the line's end, up the axis */
    sc_mask4 on_face;   /* rather than on an edge */
} sc_distance4;

/* Each lane has its own axis, moved by `shift`. */
void sc_segment_triangle_distances(const sc_triangle4 *packet, const sc_vec3x4 *shift, float length,
                                   sc_distance4 *distances);

#endif
