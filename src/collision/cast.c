/* Rays, and spheres as capsules of no length. */
#include "collision/cast.h"

#include "base/dvec3.h"
#include "collision/body.h"
#include "collision/bvh.h"
#include "collision/capsule.h"

static const float PADDING = 0.002f;   /* metres round each box: more than any rounding */
static const float SHORT_RAY = 0.5f;   /* metres */
static const float THINNEST = 0.0001f; /* a sphere of a smaller radius is cast as a ray */

typedef struct bvh_ray {
    sc_point from, move;
    float first;                  /* the fraction at which it meets the nearest triangle so far */
    uint32_t found;               /* which that is, or UINT32_MAX */
    sc_vec3w from_high, from_low; /* the start, moved so as to pad the boxes */
    sc_vec3w inverse;             /* of each part of the move */
} bvh_ray_t;

static float inverse_of(float part) {
    return fabsf(part) > 1e-15f ? 1 / part : 1e15f;
}

static void set_slabs(bvh_ray_t *r, sc_vec3 from, sc_vec3 move) {
    const sc_aabb start = aabb_around(from, PADDING);
    r->from_high = vec3w_splat(start.high);
    r->from_low = vec3w_splat(start.low);
    r->inverse = vec3w_splat(vec3(inverse_of(move.x), inverse_of(move.y), inverse_of(move.z)));
}

static inline void clip_to_slab(sc_floatw a, sc_floatw b, sc_floatw *enter, sc_floatw *leave) {
    *enter = floatw_max(*enter, floatw_min(a, b));
    *leave = floatw_min(*leave, floatw_max(a, b));
}

/* A bit for each child that the ray enters before it meets what it has found. */
static inline uint32_t children_crossed(const void *ray, const sc_bvh_node *node) {
    const bvh_ray_t *r = ray;
    uint32_t crossed = 0;
    for (int32_t i = 0; i < SC_BVH_VECTORS; i++) {
        const sc_vec3w low = vec3w_sub(node->low[i], r->from_high);
        const sc_vec3w high = vec3w_sub(node->high[i], r->from_low);
        sc_floatw enter = floatw_splat(0);
        sc_floatw leave = floatw_splat(r->first);
        clip_to_slab(low.x * r->inverse.x, high.x * r->inverse.x, &enter, &leave);
        clip_to_slab(low.y * r->inverse.y, high.y * r->inverse.y, &enter, &leave);
        clip_to_slab(low.z * r->inverse.z, high.z * r->inverse.z, &enter, &leave);
        crossed |= mask_bits((enter <= leave) & (node->low[i].x <= node->high[i].x))
                   << i * SC_LANES;
    }
    return crossed;
}

/* Where a ray's own bounds are nearly as tight as it is, they are the quicker test. */
static bool fills_its_bounds(sc_vec3 move) {
    return (move.x == 0) + (move.y == 0) + (move.z == 0) >= 2 ||
           vec_dot(move, move) <= SHORT_RAY * SHORT_RAY;
}

static bool have_mixed_signs(double u, double v, double w) {
    return ((u < 0) | (v < 0) | (w < 0)) & ((u > 0) | (v > 0) | (w > 0));
}

/* The same sides as `crossing` finds, with only the terms that a vertical ray leaves. */
static bool passes_beside(const bvh_ray_t *r, const sc_triangle *t) {
    const double ax = (double)t->a.x - r->from.x;
    const double az = (double)t->a.z - r->from.z;
    const double bx = (double)t->b.x - r->from.x;
    const double bz = (double)t->b.z - r->from.z;
    const double cx = (double)t->c.x - r->from.x;
    const double cz = (double)t->c.z - r->from.z;
    return have_mixed_signs(bz * cx - bx * cz, cz * ax - cx * az, az * bx - ax * bz);
}

/* The fraction at which it meets a triangle, or infinity. Two triangles work out the same number
 * for the edge that they share, so no ray slips between them. */
static float crossing(const bvh_ray_t *r, const sc_triangle *triangle) {
    const sc_point a = dvec3_sub(dvec3_of(triangle->a), r->from);
    const sc_point b = dvec3_sub(dvec3_of(triangle->b), r->from);
    const sc_point c = dvec3_sub(dvec3_of(triangle->c), r->from);
    const sc_point across_bc = dvec3_cross(b, c);
    const double u = dvec3_dot(r->move, across_bc);
    const double v = dvec3_dot(r->move, dvec3_cross(c, a));
    const double w = dvec3_dot(r->move, dvec3_cross(a, b));
    if (have_mixed_signs(u, v, w) || u + v + w == 0) {
        return INFINITY;
    }
    const double fraction = dvec3_dot(a, across_bc) / (u + v + w);
    return fraction >= 0 && fraction <= 1 ? (float)fabs(fraction) : INFINITY;
}

static bool miss(sc_vec3 end, sc_hit *hit) {
    *hit = (sc_hit){.fraction = 1, .point = end, .solid = SC_NO_SOLID};
    return false;
}

static bool report(const sc_query_world *query_world, const sc_sweep_hit *sweep_hit, float fraction,
                   sc_hit *hit) {
    *hit = (sc_hit){fraction, sweep_hit->point, sweep_hit->normal, sweep_hit->triangle,
                    sc_query_solid(query_world, sweep_hit->triangle)};
    return true;
}

/* `only` is the one solid that counts, or SC_NO_SOLID if all do. */
static void meet_triangles(bvh_ray_t *r, const sc_world *world, int32_t only,
                           const uint32_t *indices, uint32_t count) {
    const bool is_vertical = r->move.x == 0 && r->move.z == 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = indices[i];
        if ((only != SC_NO_SOLID && world->solids[index] != only) ||
            (is_vertical && passes_beside(r, &world->triangles[index]))) {
            continue;
        }
        const float fraction = crossing(r, &world->triangles[index]);
        if (fraction < r->first || (fraction == r->first && index < r->found)) {
            r->first = fraction;
            r->found = index;
        }
    }
}

static bool cast_through_bvh(const sc_query_world *query_world, const sc_query_cache *cache,
                             int32_t only, sc_vec3 from, sc_vec3 to, sc_hit *hit) {
    const sc_world *world = query_world->world;
    const sc_vec3 move = vec_sub(to, from);
    const sc_aabb bounds = aabb_grow((sc_aabb){vec_min(from, to), vec_max(from, to)}, PADDING);
    bvh_ray_t r;
    r.from = dvec3_of(from);
    r.move = dvec3_sub(dvec3_of(to), r.from);
    r.first = 1;
    r.found = UINT32_MAX;
    sc_bvh_search search;
    if (fills_its_bounds(move)) {
        bvh_search_start(&search, query_world, cache, bounds, bvh_test_box, &bounds);
        do {
            meet_triangles(&r, world, only, search.found,
                           bvh_search_next(&search, SC_BVH_BATCH, bvh_test_box, &bounds));
        } while (search.pending_count > 0);
    } else {
        set_slabs(&r, from, move);
        bvh_search_start(&search, query_world, cache, bounds, children_crossed, &r);
        do {
            meet_triangles(&r, world, only, search.found,
                           bvh_search_next(&search, 1, children_crossed, &r));
        } while (search.pending_count > 0);
    }
    if (r.found == UINT32_MAX) {
        return miss(to, hit);
    }
    const sc_vec3 normal = world->triangles[r.found].normal;
    const float facing = vec_dot(normal, move) > 0 ? -1.0f : 1.0f;
    const sc_sweep_hit sweep_hit = {0, vec_lerp(from, to, r.first), vec_scale(normal, facing),
                                    r.found};
    return report(query_world, &sweep_hit, r.first, hit);
}

static bool cast_ray(const sc_query_world *query_world, const sc_query_cache *cache, int32_t only,
                     sc_vec3 from, sc_vec3 to, sc_hit *hit) {
    bool met = cast_through_bvh(query_world, cache, only, from, to, hit);
    if (query_world->body_count == 0) {
        return met;
    }
    sc_box_search search;
    box_search_start(&search, query_world->body_tree,
                     (sc_aabb){vec_min(from, to), vec_max(from, to)});
    for (uint32_t i = 0; next_body(query_world, &search, &i);) {
        const sc_body *body = &query_world->bodies[i];
        sc_hit local;
        if ((only == SC_NO_SOLID || only == body->solid) &&
            cast_through_bvh(&(sc_query_world){.world = query_world->shapes[body->shape]}, NULL,
                             SC_NO_SOLID, body_to_local(body, from), body_to_local(body, to),
                             &local) &&
            (!met || local.fraction < hit->fraction ||
             (local.fraction == hit->fraction && body_triangle(i, 0) < hit->triangle))) {
            *hit = (sc_hit){local.fraction, vec_lerp(from, to, local.fraction),
                            body_turn(body, local.normal), body_triangle(i, local.triangle),
                            body->solid};
            met = true;
        }
    }
    return met;
}

bool sc_cast_ray_near(const sc_query_world *query_world, const sc_query_cache *cache, sc_vec3 from,
                      sc_vec3 to, sc_hit *hit) {
    return cast_ray(query_world, cache, SC_NO_SOLID, from, to, hit);
}

bool sc_cast_ray(const sc_query_world *query_world, sc_vec3 from, sc_vec3 to, sc_hit *hit) {
    return cast_ray(query_world, NULL, SC_NO_SOLID, from, to, hit);
}

bool sc_cast_ray_at(const sc_query_world *query_world, int32_t solid, sc_vec3 from, sc_vec3 to,
                    sc_hit *hit) {
    return cast_ray(query_world, NULL, solid, from, to, hit);
}

/* Not downward, since a wall that stands on a floor often has no bottom. */
bool sc_is_inside(const sc_query_world *query_world, int32_t solid, sc_vec3 point) {
    static const sc_vec3 WAYS[] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        sc_hit hit;
        if (!cast_ray(query_world, NULL, solid, point,
                      vec_mul_add(point, WAYS[i], SC_MAX_WORLD_WIDTH), &hit) ||
            vec_dot(sc_query_triangle(query_world, hit.triangle).normal, WAYS[i]) <= 0) {
            return false;
        }
    }
    return true;
}

bool sc_cast_sphere(const sc_query_world *query_world, sc_vec3 from, sc_vec3 to, float radius,
                    sc_hit *hit) {
    if (radius < THINNEST) {
        return sc_cast_ray(query_world, from, to, hit);
    }
    const sc_capsule sphere = {from, 0, radius};
    const float length = vec_distance(from, to);
    const sc_sweep sweep = {vec_normalize(vec_sub(to, from)), length, .first_leg = length};
    sc_sweep_hit sweep_hit;
    sc_sweep_info info;
    if (!sc_sweep_capsule(query_world, NULL, &sphere, &sweep, &sweep_hit, &info)) {
        return miss(to, hit);
    }
    return report(query_world, &sweep_hit, minf(sweep_hit.distance / length, 1), hit);
}

bool sc_find_nearest(const sc_query_world *query_world, sc_vec3 from, float reach, sc_hit *hit) {
    const sc_capsule sphere = {from, 0, reach};
    sc_sweep_hit sweep_hit;
    if (reach <= 0 || !sc_overlap_capsule(query_world, NULL, &sphere, &sweep_hit)) {
        return miss(from, hit);
    }
    return report(query_world, &sweep_hit, sweep_hit.distance / reach, hit);
}
