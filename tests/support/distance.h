/* Distances worked out slowly, in doubles, by code that shares nothing with the library's. */
#ifndef TESTS_SUPPORT_DISTANCE_H
#define TESTS_SUPPORT_DISTANCE_H

#include "collision/world.h"

double distance_to_triangle(sc_vec3 point, const sc_triangle *triangle);

/* From a segment to the nearest of the triangles, or `max` if that is less. */
double distance_to_triangles(const sc_triangle *triangles, uint32_t count, sc_vec3 from, sc_vec3 to,
                             float max);
double distance_to_world(const sc_world *world, sc_vec3 from, sc_vec3 to, float max);

#endif
