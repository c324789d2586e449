/* Capsule sweeps by conservative advancement (Newton's method). The distance to a triangle is
 * convex along any straight move, so each step falls short of the hit: nothing is passed through,
 * however thin it is. */
#include "collision/capsule.h"

#include "collision/body.h"
#include "collision/bvh.h"
#include "collision/distance.h"

enum {
    MAX_NEWTON_STEPS = 24,
    LEG_GROWTH = 3
};

static const float TOUCHING = 1e-5f;    /* metres from a surface that count as on it */
static const float GRAZE = 3e-5f;       /* metres deeper that a move along a surface may round to */
static const float MIN_CLOSING = 1e-9f; /* keeps a divisor from zero */
static const float SEARCH_SLACK = 0.01f;
static const float UNDER_SLACK = 1e-4f; /* metres: more than rounding */

typedef struct capsule_query {
    const sc_query_world *query_world;
    const sc_query_cache *cache;
    sc_capsule capsule;
    sc_vec3 direction;
    float distance; /* 0 asks for an overlap */
    sc_vec3 ground;
    sc_sweep_hit best;
    sc_floatw nearest;                        /* to the axis, at the start */
    uint8_t in_any_surface, in_every_surface; /* bits */
} capsule_query_t;

/* A triangle for each lane, as measured from some way along the sweep. */
typedef struct packet_test {
    const uint32_t *indices;
    sc_trianglew packet;
    sc_floatw swept;
    sc_distancew distances;
} packet_test_t;

static sc_trianglew load_packet(const capsule_query_t *q, const sc_triangle *all,
                                const uint32_t indices[SC_LANES]) {
#define GATHER(member, lane) all[indices[lane]].member
#define LOAD(member) vec3w_from((const sc_vec3[]){SC_EACH_LANE(GATHER, member)})
    const sc_vec3w bottom = vec3w_splat(q->capsule.bottom);
    return (sc_trianglew){
        {vec3w_sub(LOAD(a), bottom), vec3w_sub(LOAD(b), bottom), vec3w_sub(LOAD(c), bottom)},
        LOAD(normal)};
#undef LOAD
#undef GATHER
}

/* Keeps whichever of the lanes in `found` has the least score, if it beats the best so far. */
static void keep_best(capsule_query_t *q, const packet_test_t *p, sc_maskw found,
                      sc_floatw scores) {
    for (uint32_t left = mask_bits(found); left;) {
        const int32_t lane = pop_bit(&left);
        const float score = SC_LANE(scores, lane);
        const uint32_t index = p->indices[lane];
        if (score < q->best.distance || (score == q->best.distance && index < q->best.triangle)) {
            const sc_vec3 normal = vec3w_get(&p->distances.normal, lane);
            const sc_vec3 bottom = vec_mul_add(q->capsule.bottom, q->direction, score);
            const sc_vec3 on_axis = vec_add_y(bottom, SC_LANE(p->distances.height, lane));
            const sc_vec3 point =
                vec_mul_add(on_axis, normal,
                            -clampf(SC_LANE(p->distances.distance, lane), 0, q->capsule.radius));
            q->best = (sc_sweep_hit){score, point, normal, index};
        }
    }
}

static void measure(const capsule_query_t *q, packet_test_t *p, sc_floatw swept) {
    const sc_vec3w shift = vec3w_scale(vec3w_splat(q->direction), swept);
    p->swept = swept;
    sc_segment_triangle_distances(&p->packet, &shift, q->capsule.length, &p->distances);
}

static void advance_conservatively(capsule_query_t *q, packet_test_t *p) {
    const sc_floatw zero = floatw_splat(0);
    const float radius = q->capsule.radius;
    const sc_distancew *distances = &p->distances;
    const sc_floatw closest_allowed = floatw_min(floatw_splat(radius), distances->distance - GRAZE);
    sc_maskw open = maskw_all();
    for (int32_t step = 1;; step++) {
        const sc_floatw closing = -vec3w_dot(distances->normal, vec3w_splat(q->direction));
        const sc_floatw at_the_end = distances->distance - closing * (q->distance - p->swept);
        open &= (closing > 0) & (at_the_end < closest_allowed);
        if (!mask_bits(open)) {
            return;
        }
        const sc_floatw pace =
            floatw_select(open, 1 / floatw_max(closing, floatw_splat(MIN_CLOSING)), zero);
        const sc_floatw room = floatw_max(distances->distance - radius, zero);
        const sc_floatw ahead = room * pace;
        const sc_floatw swept = p->swept + ahead;

        /* On a face the step is exact, and a short one cannot take it far enough past an edge to
         * matter. */
        const sc_floatw aside_squared = ahead * ahead * (1 - closing * closing);
        const sc_maskw sure =
            (room <= TOUCHING) | (distances->on_face & (aside_squared <= 2 * radius * TOUCHING));
        const sc_maskw touching = step < MAX_NEWTON_STEPS ? open & sure : open;
        keep_best(q, p, touching, swept);
        open &= ~touching & (swept <= q->best.distance);
        if (!mask_bits(open)) {
            return;
        }
        measure(q, p, swept);
    }
}

static void test_packet(capsule_query_t *q, const sc_triangle *all,
                        const uint32_t indices[SC_LANES]) {
    packet_test_t p;
    p.indices = indices;
    p.packet = load_packet(q, all, indices);
    measure(q, &p, floatw_splat(0));
    q->nearest = floatw_min(q->nearest, p.distances.distance);
    if (q->distance == 0) {
        keep_best(q, &p, p.distances.distance <= q->capsule.radius, p.distances.distance);
    } else {
        advance_conservatively(q, &p);
    }
}

/* False if the whole sweep stays off the triangle's plane. */
static inline bool may_touch(const capsule_query_t *q, const sc_triangle *t) {
    const float start = vec_dot(t->normal, vec_sub(q->capsule.bottom, t->a));
    const float by_move = vec_dot(t->normal, q->direction) * q->distance;
    const float by_axis = t->normal.y * q->capsule.length;
    const float middle = start + (by_move + by_axis) / 2;
    return fabsf(middle) - (fabsf(by_move) + fabsf(by_axis)) / 2 <= q->capsule.radius;
}

/* Whether a triangle is wholly below the lowest that the sweep comes, with the ground's normal for
 * up. That rules out the faces round a hilltop, whose own planes cut the capsule. */
static inline bool is_under(const capsule_query_t *q, const sc_triangle *t, float lowest) {
    const float a = vec_dot(q->ground, vec_sub(t->a, q->capsule.bottom));
    const float b = vec_dot(q->ground, vec_sub(t->b, q->capsule.bottom));
    const float c = vec_dot(q->ground, vec_sub(t->c, q->capsule.bottom));
    return maxf(maxf(a, b), c) < lowest;
}

static inline sc_aabb swept_axis(const capsule_query_t *q) {
    const sc_vec3 start = q->capsule.bottom;
    const sc_vec3 end = vec_mul_add(start, q->direction, q->distance);
    return (sc_aabb){vec_min(start, end), vec_add_y(vec_max(start, end), q->capsule.length)};
}

typedef struct near_query {
    sc_aabb box;
    float reach;
} near_query_t;

static inline uint32_t test_near(const void *query, const sc_bvh_node *node) {
    const near_query_t *near = query;
    return bvh_node_near(node, near->box, near->reach);
}

/* Notes the triangles' surfaces, keeps those that quick tests do not rule out, and counts them. */
static inline uint32_t cull(capsule_query_t *q, uint32_t *indices, uint32_t count) {
    const float lowest = minf(vec_dot(q->ground, q->direction) * q->distance, 0) +
                         minf(q->ground.y * q->capsule.length, 0) - q->capsule.radius - UNDER_SLACK;
    const sc_world *world = q->query_world->world;
    uint32_t any = q->in_any_surface;
    uint32_t every = q->in_every_surface;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = indices[i];
        const sc_triangle *triangle = &world->triangles[index];
        any |= world->surfaces[index];
        every &= world->surfaces[index];
        indices[kept] = index;
        kept += (uint32_t)may_touch(q, triangle) & (uint32_t)!is_under(q, triangle, lowest);
    }
    q->in_any_surface = (uint8_t)any;
    q->in_every_surface = (uint8_t)every;
    return kept;
}

/* Tests, a packet at a time, the triangles whose bounds come within a radius of the swept axis's.
 */
static void search_bvh(capsule_query_t *q) {
    const near_query_t near = {swept_axis(q), q->capsule.radius + SC_PASSING};
    sc_bvh_search search;
    bvh_search_start(&search, q->query_world, q->cache,
                     aabb_grow(near.box, q->capsule.radius + SEARCH_SLACK), test_near, &near);
    do {
        uint32_t *indices = search.found;
        const uint32_t count = cull(
            q, indices, bvh_search_next(&search, SC_BVH_BATCH - SC_BVH_WIDTH, test_near, &near));
        for (uint32_t spare = 0; spare + 1 < SC_LANES && count > 0; spare++) {
            indices[count + spare] = indices[0];
        }
        for (uint32_t i = 0; i < count; i += SC_LANES) {
            test_packet(q, q->query_world->world->triangles, indices + i);
        }
    } while (search.pending_count > 0);
}

/* The same query in the body's own frame. Ties go to the world, and then to the first body. */
static void search_body(capsule_query_t *q, uint32_t index) {
    const sc_body *body = &q->query_world->bodies[index];
    const sc_query_world shape = {.world = q->query_world->shapes[body->shape]};
    capsule_query_t local = *q;
    local.query_world = &shape;
    local.cache = NULL;
    local.capsule.bottom = body_to_local(body, q->capsule.bottom);
    local.direction = body_turn_back(body, q->direction);
    local.ground = body_turn_back(body, q->ground);
    local.best.distance = INFINITY;
    search_bvh(&local);
    q->nearest = local.nearest;
    q->in_any_surface = local.in_any_surface;
    q->in_every_surface = local.in_every_surface;
    const bool wins_tie = local.best.distance == q->best.distance &&
                          local.best.distance < INFINITY &&
                          body_triangle(index, 0) < q->best.triangle;
    if (local.best.distance < q->best.distance || wins_tie) {
        q->best = (sc_sweep_hit){local.best.distance, body_to_world(body, local.best.point),
                                 body_turn(body, local.best.normal),
                                 body_triangle(index, local.best.triangle)};
    }
}

static bool run_query(capsule_query_t *q) {
    q->best.distance = INFINITY;
    q->nearest = floatw_splat(q->capsule.radius);
    q->in_any_surface = 0;
    q->in_every_surface = UINT8_MAX;
    search_bvh(q);
    if (q->query_world->body_count > 0) {
        const sc_aabb reach = aabb_grow(swept_axis(q), q->capsule.radius + SC_PASSING);
        sc_box_search search;
        box_search_start(&search, q->query_world->body_tree, reach);
        for (uint32_t i = 0; next_body(q->query_world, &search, &i);) {
            search_body(q, i);
        }
    }
    return q->best.distance < INFINITY;
}

bool sc_sweep_capsule(const sc_query_world *query_world, const sc_query_cache *cache,
                      const sc_capsule *capsule, const sc_sweep *sweep, sc_sweep_hit *sweep_hit,
                      sc_sweep_info *info) {
    capsule_query_t q;
    q.query_world = query_world;
    q.cache = cache;
    q.capsule.length = capsule->length;
    q.capsule.radius = capsule->radius;
    q.direction = vec3(sweep->direction.x, sweep->direction.y, sweep->direction.z);
    q.ground = sweep->ground;
    q.best.triangle = 0;
    /* The bounds of a long slanting leg would hold much that the capsule never comes near. */
    const float longest_leg = maxf(2 * capsule->radius, sweep->distance / 16);
    float leg = minf(sweep->first_leg, longest_leg);
    float done = 0;
    *info = (sc_sweep_info){0};
    while (done < sweep->distance) {
        const float next = minf(done + leg, sweep->distance);
        q.capsule.bottom = vec_mul_add(capsule->bottom, sweep->direction, done);
        q.distance = next - done;
        const bool found = run_query(&q);
        *info = (sc_sweep_info){capsule->radius - floatw_min_lane(q.nearest),
                                q.in_any_surface != q.in_every_surface};
        if (found) {
            *sweep_hit = q.best;
            sweep_hit->distance += done;
            return true;
        }
        done = next;
        leg = minf(leg * LEG_GROWTH, longest_leg);
    }
    return false;
}

bool sc_overlap_capsule(const sc_query_world *query_world, const sc_query_cache *cache,
                        const sc_capsule *capsule, sc_sweep_hit *sweep_hit) {
    capsule_query_t q = {query_world, cache, *capsule, .distance = 0};
    const bool found = run_query(&q);
    *sweep_hit = q.best;
    return found;
}

bool sc_overlap_body(const sc_query_world *query_world, uint32_t body, const sc_capsule *capsule,
                     sc_sweep_hit *sweep_hit) {
    capsule_query_t q = {query_world, NULL, *capsule, .best.distance = INFINITY};
    search_body(&q, body);
    *sweep_hit = q.best;
    return q.best.distance < INFINITY;
}

bool sc_overlap_triangle(const sc_capsule *capsule, const sc_triangle *triangle,
                         sc_sweep_hit *sweep_hit) {
    static const uint32_t ONLY[SC_LANES] = {0};
    capsule_query_t q = {.capsule = *capsule, .best.distance = INFINITY};
    test_packet(&q, triangle, ONLY);
    *sweep_hit = q.best;
    return q.best.distance < INFINITY;
}

bool sc_measure_to_face(const sc_query_world *query_world, const sc_capsule *capsule,
                        uint32_t triangle, sc_sweep_hit *sweep_hit) {
    const bool is_fixed = triangle < query_world->world->triangle_count;
    sc_triangle posed;
    if (!is_fixed) {
        posed = sc_query_triangle(query_world, triangle);
    }
    const sc_triangle *t = is_fixed ? &query_world->world->triangles[triangle] : &posed;
    const sc_vec3 a = vec_sub(t->a, capsule->bottom);
    const sc_vec3 b = vec_sub(t->b, capsule->bottom);
    const sc_vec3 c = vec_sub(t->c, capsule->bottom);
    const sc_vec3 upward = t->normal.y < 0 ? vec_scale(t->normal, -1) : t->normal;
    const float distance = -vec_dot(upward, a);
    *sweep_hit =
        (sc_sweep_hit){distance, vec_mul_add(capsule->bottom, upward, -distance), upward, triangle};
    return vec_dot(vec_cross(a, b), t->normal) > 0 && vec_dot(vec_cross(b, c), t->normal) > 0 &&
           vec_dot(vec_cross(c, a), t->normal) > 0 && sc_query_has(query_world, triangle);
}
