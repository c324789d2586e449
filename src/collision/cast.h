/* Ray casts and sphere casts. Ties go to the lowest triangle index. */
#ifndef SC_COLLISION_CAST_H
#define SC_COLLISION_CAST_H

#include "collision/world.h"

typedef struct sc_hit {
    float fraction; /* of the way from start to end */
    sc_vec3 point;  /* on the triangle */
    sc_vec3 normal; /* from the triangle toward the caster */
    uint32_t triangle;
    int32_t solid;
} sc_hit;

/* Each returns whether it hit. On a miss `fraction` is 1 and `solid` is SC_NO_SOLID. */
bool sc_cast_ray(const sc_query_world *query_world, sc_vec3 from, sc_vec3 to, sc_hit *hit);

/* The same answer, sooner where `cache` covers the ray. */
bool sc_cast_ray_near(const sc_query_world *query_world, const sc_query_cache *cache, sc_vec3 from,
                      sc_vec3 to, sc_hit *hit);

/* Against one solid alone. */
bool sc_cast_ray_at(const sc_query_world *query_world, int32_t solid, sc_vec3 from, sc_vec3 to,
                    sc_hit *hit);

/* Whether the backs of one solid's faces are above a point and on every side. */
bool sc_is_inside(const sc_query_world *query_world, int32_t solid, sc_vec3 point);

/* A sphere that starts on or in a triangle is stopped at once if it moves toward it, and is free to
 * move along it or away. */
bool sc_cast_sphere(const sc_query_world *query_world, sc_vec3 from, sc_vec3 to, float radius,
                    sc_hit *hit);

/* The nearest point within `reach` of a point; `fraction` is its distance over the reach. */
bool sc_find_nearest(const sc_query_world *query_world, sc_vec3 from, float reach, sc_hit *hit);

#endif
