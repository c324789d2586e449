/* The shortest line from each of four triangles to an upright segment: a capsule's axis. */
#ifndef SC_COLLISION_DISTANCE_H
#define SC_COLLISION_DISTANCE_H

#include "collision/simd4.h"

/* Corners are measured from the bottom of the axis. */
typedef struct sc_packet {
    sc_lanes3 corners[3];
    sc_lanes3 normal;
} sc_packet;

typedef struct sc_gaps {
    sc_lanes distance; /* negative where the axis pierces the triangle, by its shorter end */
    sc_lanes3 normal;  /* from the triangle toward the axis */
    sc_lanes height;   /* of the line's end, up the axis */
    sc_mask on_face;   /* rather than on an edge */
} sc_gaps;

/* Each lane has its own axis, moved by `shift`. */
void sc_measure_gaps(const sc_packet *packet, const sc_lanes3 *shift, float length, sc_gaps *gaps);

#endif
