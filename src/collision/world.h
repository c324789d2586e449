/* The triangle world. Everything in it is in floats, relative to its origin. */
#ifndef SC_COLLISION_WORLD_H
#define SC_COLLISION_WORLD_H

#include "base/vec.h"

enum {
    SC_MAX_TRIANGLES = 2000000,
    SC_MAX_WORLD_WIDTH = 4000,
    SC_MAX_WORLD_DISTANCE = 100000
};

/* Triangles keep the order in which they were given, solid after solid. One with no area keeps its
 * index, has a zero normal, and is never found by a query. */
typedef struct sc_triangle {
    sc_vec3 a, b, c;
    sc_vec3 normal;
} sc_triangle;

static inline sc_vec3 sc_triangle_middle(const sc_triangle *face) {
    return vec_scale(vec_add(face->a, vec_add(face->b, face->c)), 1.0f / 3);
}

uint32_t sc_world_triangle_count(const sc_world *world);
const sc_triangle *sc_world_triangles(const sc_world *world);
uint32_t sc_world_solid_count(const sc_world *world);
int32_t sc_world_solid_of(const sc_world *world, uint32_t triangle);
uint8_t sc_world_surface(const sc_world *world, uint32_t triangle);
sc_aabb sc_world_bounds(const sc_world *world);
sc_aabb sc_world_solid_bounds(const sc_world *world, int32_t solid);

sc_vec3 sc_world_local(const sc_world *world, sc_point point);
sc_point sc_world_point(const sc_world *world, sc_vec3 local);

/* The world as one run finds it: some solids may be switched off, for doors. */
typedef struct sc_query_world {
    const sc_world *world;
    const uint32_t *solids_off; /* a bit for each solid; NULL if all are on */
} sc_query_world;

static inline bool space_has_solid(const sc_query_world *query_world, uint32_t solid) {
    return !query_world->solids_off ||
           !((query_world->solids_off[solid / 32] >> (solid % 32)) & 1U);
}

/* The solids that are switched off and whose bounds hold a point: bit `solid % 32` for each. */
uint32_t sc_absent_solids(const sc_query_world *query_world, sc_vec3 point);

/* Calls `visit` for each triangle whose bounds touch the box, until it returns false. */
typedef bool sc_triangle_fn(void *context, uint32_t index, const sc_triangle *triangle);
void sc_visit_box(const sc_query_world *query_world, sc_aabb box, sc_triangle_fn *visit,
                  void *context);

/* A cache that shortens queries round one place in one world. It never changes an answer: a query
 * that it does not cover starts from the root. */
typedef struct sc_query_cache sc_query_cache;
sc_query_cache *sc_query_cache_create(void);
void sc_query_cache_destroy(sc_query_cache *cache);

/* Makes it cover a box and some way round, unless it does already. */
void sc_query_cache_cover(sc_query_cache *cache, const sc_world *world, sc_aabb box);

#endif
