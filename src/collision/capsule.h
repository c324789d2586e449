/* Sweeps and overlaps of an upright capsule against the world. Ties go to the lowest triangle
 * index. */
#ifndef SC_COLLISION_CAPSULE_H
#define SC_COLLISION_CAPSULE_H

#include "collision/world.h"

/* All that is within `radius` of an axis which rises `length` from `bottom`. */
typedef struct sc_capsule {
    sc_vec3 bottom;
    float length, radius;
} sc_capsule;

typedef struct sc_sweep_hit {
    float distance; /* swept before touching; for an overlap, from the axis to the triangle */
    sc_vec3 point;  /* on the triangle */
    sc_vec3 normal; /* from the triangle toward the capsule */
    uint32_t triangle;
} sc_sweep_hit;

typedef struct sc_sweep {
    sc_vec3 direction; /* of length 1 */
    float distance;
    float first_leg; /* it looks this far, then farther and farther: short, if a hit is likely */
    sc_vec3 ground;  /* a hint, for speed: the unit normal of what it moves along; or zero */
} sc_sweep;

#define SC_PASSING 0.001f /* metres */

/* What a sweep learns on the way, whether or not it is stopped. */
typedef struct sc_sweep_info {
    float sunk;          /* how deep in any triangle it started */
    bool mixed_surfaces; /* among the triangles that may be within SC_PASSING of it */
} sc_sweep_info;

/* The first triangle in its way. One that it starts in stops it only from going deeper. `cache` may
 * be NULL. */
bool sc_sweep_capsule(const sc_query_world *query_world, const sc_query_cache *cache,
                      const sc_capsule *capsule, const sc_sweep *sweep, sc_sweep_hit *sweep_hit,
                      sc_sweep_info *info);

/* The triangle that reaches deepest into it. */
bool sc_overlap_capsule(const sc_query_world *query_world, const sc_query_cache *cache,
                        const sc_capsule *capsule, sc_sweep_hit *sweep_hit);

/* The same for one body alone, whether or not it is on. */
bool sc_overlap_body(const sc_query_world *query_world, uint32_t body, const sc_capsule *capsule,
                     sc_sweep_hit *sweep_hit);

bool sc_overlap_triangle(const sc_capsule *capsule, const sc_triangle *triangle,
                         sc_sweep_hit *sweep_hit);

/* From the bottom of its axis to one triangle's face. False if it is not over that face. */
bool sc_measure_to_face(const sc_query_world *query_world, const sc_capsule *capsule,
                        uint32_t triangle, sc_sweep_hit *sweep_hit);

#endif
