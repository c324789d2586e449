/* A solid that can move: a shape with its own BVH, at a position and a yaw. An upright capsule is
 * the same after such a move, so a query is taken into the shape's frame and nothing is rebuilt. */
#ifndef SC_COLLISION_BODY_H
#define SC_COLLISION_BODY_H

#include "base/pod.h"
#include "collision/box_tree.h"

/* A body's triangle is known by a flag, the body's index and its own index in the shape. */
enum {
    SC_SHAPE_TRIANGLE_BITS = 18,
    SC_MAX_SHAPE_TRIANGLES = 1 << SC_SHAPE_TRIANGLE_BITS,
    SC_MAX_BODIES = 8192
};
#define SC_BODY_TRIANGLE (UINT32_C(1) << 31)
#define SC_BOUNDS_SLACK 0.002f /* metres: more than turning a corner rounds by */

SC_POD_BEGIN
struct sc_body {
    sc_aabb bounds;
    sc_vec3 position;
    float yaw, sine, cosine;
    uint32_t shape;
    int32_t solid;
    uint32_t on; /* 0 or 1 */
};
SC_POD_END

static inline uint32_t body_triangle(uint32_t body, uint32_t triangle) {
    return SC_BODY_TRIANGLE | body << SC_SHAPE_TRIANGLE_BITS | triangle;
}

/* The body that a triangle belongs to, or NULL if it is the world's own. */
const sc_body *sc_query_body_of(const sc_query_world *query_world, uint32_t triangle);

static inline sc_vec3 body_turn(const sc_body *body, sc_vec3 v) {
    return vec3(v.x * body->cosine + v.z * body->sine, v.y, v.z * body->cosine - v.x * body->sine);
}

static inline sc_vec3 body_turn_back(const sc_body *body, sc_vec3 v) {
    return vec3(v.x * body->cosine - v.z * body->sine, v.y, v.z * body->cosine + v.x * body->sine);
}

static inline sc_vec3 body_to_world(const sc_body *body, sc_vec3 local) {
    return vec_add(body->position, body_turn(body, local));
}

static inline sc_vec3 body_to_local(const sc_body *body, sc_vec3 point) {
    return body_turn_back(body, vec_sub(point, body->position));
}

/* Sets its position and yaw, and all that follows from them. */
void sc_body_pose(sc_body *body, const sc_world *shape, sc_vec3 position, float yaw);

/* Sets its bounds, from its position, sine and cosine. */
static inline void body_fit_bounds(sc_body *body, const sc_world *shape) {
    sc_vec3 middle = shape->middle;
    sc_vec3 reach = shape->half_size;
    if (body->yaw != 0) {
        const float along = fabsf(body->cosine);
        const float across = fabsf(body->sine);
        middle = body_turn(body, middle);
        reach =
            vec3(reach.x * along + reach.z * across, reach.y, reach.z * along + reach.x * across);
    }
    middle = vec_add(body->position, middle);
    reach = vec_add(reach, vec3(SC_BOUNDS_SLACK, SC_BOUNDS_SLACK, SC_BOUNDS_SLACK));
    body->bounds = (sc_aabb){vec_sub(middle, reach), vec_add(middle, reach)};
}

/* How far from its axis a shape may reach as it turns. */
static inline float shape_reach(const sc_world *shape) {
    return vec_xz_length(vec_max(shape->bounds.high, vec_scale(shape->bounds.low, -1)));
}

/* The next body that is on, of a search that was started on the query world's `body_tree`. */
static inline bool next_body(const sc_query_world *query_world, sc_box_search *search,
                             uint32_t *body) {
    while (box_search_next(search, body)) {
        if (*body < query_world->body_count && query_world->bodies[*body].on &&
            aabb_overlaps(query_world->bodies[*body].bounds, search->box)) {
            return true;
        }
    }
    return false;
}

#endif
