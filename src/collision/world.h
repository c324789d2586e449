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

/* As sc_world_create, but with this origin; or with NULL, the usual one. */
sc_result sc_world_create_about(const sc_solid *solids, uint32_t count, const sc_point *origin,
                                sc_world **world, sc_error *error);

/* sc_world_destroy, in the form that sc_arena_defer takes. */
void sc_world_release(void *world);

/* Three for each triangle, for the caller to free. NULL if memory ran out. */
sc_vec3 *sc_world_copy_corners(const sc_world *world);

uint32_t sc_world_triangle_count(const sc_world *world);
const sc_triangle *sc_world_triangles(const sc_world *world);
uint32_t sc_world_solid_count(const sc_world *world);
int32_t sc_world_solid_of(const sc_world *world, uint32_t triangle);
uint8_t sc_world_surface(const sc_world *world, uint32_t triangle);
const uint8_t *sc_world_surfaces(const sc_world *world);
sc_aabb sc_world_bounds(const sc_world *world);

sc_vec3 sc_world_local(const sc_world *world, sc_point point);
sc_point sc_world_point(const sc_world *world, sc_vec3 local);

typedef struct sc_body sc_body;
typedef struct sc_box_tree sc_box_tree;

/* The world as one game finds it: some solids switched off, and bodies that move. */
typedef struct sc_query_world {
    const sc_world *world;
    const uint32_t *solids_off; /* a bit for each solid; NULL if all are on */
    const sc_body *bodies;
    uint32_t body_count;
    const sc_world *const *shapes; /* of the bodies */
    const sc_box_tree *body_tree;
} sc_query_world;

static inline bool solid_is_on(const sc_query_world *query_world, uint32_t solid) {
    return !query_world->solids_off || !bit_is_set(query_world->solids_off, solid);
}

/* For the triangle of any hit, which may be a body's. It is where it is now. */
bool sc_query_has(const sc_query_world *query_world, uint32_t triangle);
sc_triangle sc_query_triangle(const sc_query_world *query_world, uint32_t triangle);
int32_t sc_query_solid(const sc_query_world *query_world, uint32_t triangle);
uint8_t sc_query_surface(const sc_query_world *query_world, uint32_t triangle);
sc_aabb sc_query_solid_bounds(const sc_query_world *query_world, int32_t solid);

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
