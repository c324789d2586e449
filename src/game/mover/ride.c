#include "game/mover/ride.h"

#include "base/timestep.h"
#include "base/trig.h"
#include "game/mover/mover_internal.h"

enum {
    MAX_LIMITS = 8
};

/* How much faster than a solid a wedge may squeeze it out. A sharper one has it pinned. */
static const float MAX_SQUEEZE = 20;

static const float MIN_SHIFT = 1e-7f;   /* metres */
static const float LIMIT_SLACK = 1e-5f; /* metres */
static const float MIN_VOLUME = 1e-4f;  /* between normals that are not in one plane */

static sc_capsule capsule_at(const sc_mover *mover, sc_vec3 foot, float padding) {
    return (sc_capsule){vec_add_y(foot, mover->radius), mover->height - 2 * mover->radius,
                        mover->radius + padding};
}

/* The drawn body goes along at once: it eases only over steps. */
static void shift(sc_mover *mover, sc_vec3 by) {
    mover->foot = vec_add(mover->foot, by);
    mover->body_y += by.y;
    if (sc_mover_is_supported(mover)) {
        mover->ground_point = vec_add(mover->ground_point, by);
    }
}

/* ---- Being carried --------------------------------------------------------------------------- */

/* Gives the surfaces that it slid along. */
static sc_planes slide(sc_mover *mover, sc_vec3 wish, const sc_mover_context *context) {
    sc_planes planes = {0};
    for (int32_t i = 0; i < SC_MAX_PLANES; i++) {
        const sc_vec3 by = planes_slide(&planes, wish);
        const float distance = vec_length(by);
        if (distance < MIN_SHIFT) {
            break;
        }
        const sc_capsule capsule = capsule_at(mover, mover->foot, SC_CLEARANCE);
        const sc_sweep sweep = {vec_scale(by, 1 / distance), distance, .first_leg = INFINITY};
        sc_sweep_hit hit;
        sc_sweep_info info;
        if (!sc_sweep_capsule(context->query_world, context->cache, &capsule, &sweep, &hit,
                              &info)) {
            shift(mover, by);
            break;
        }
        const float closing = maxf(-vec_dot(hit.normal, sweep.direction), 1e-6f);
        const float free = maxf(hit.distance - (SC_SKIN - SC_CLEARANCE) / closing, 0);
        shift(mover, vec_scale(sweep.direction, free));
        wish = vec_scale(wish, 1 - free / distance);
        planes_add(&planes, hit.normal);
    }
    return planes;
}

/* As a difference, so that a deck that does not turn moves its rider by just what it moved. */
static sc_vec3 deck_shift(const sc_body *from, const sc_body *to, sc_vec3 point) {
    const sc_vec3 local = body_to_local(from, point);
    return vec_add(vec_sub(to->position, from->position),
                   vec_sub(body_turn(to, local), body_turn(from, local)));
}

void sc_mover_carry(sc_mover *mover, const sc_body *from, const sc_body *to,
                    const sc_mover_context *context) {
    const sc_vec3 by = deck_shift(from, to, mover->foot);
    mover->deck_velocity = vec_mul_add(mover->deck_velocity, by, SC_TICK_RATE);
    slide(mover, by, context);
    if (to->yaw != from->yaw) {
        const sc_vec3 to_ground = body_turn_back(from, vec_sub(mover->ground_point, mover->foot));
        mover->ground_point = vec_add(mover->foot, body_turn(to, to_ground));
        mover->ground_normal = body_turn(to, body_turn_back(from, mover->ground_normal));
        const float turn = sc_wrap_degrees(to->yaw - from->yaw);
        mover->yaw = sc_wrap_degrees(mover->yaw + turn);
        mover->ladder_yaw = mover->climbing ? sc_wrap_degrees(mover->ladder_yaw + turn) : 0;
    }
}

/* Gravity works on the vertical part, so that becomes the mover's own. */
void sc_mover_drift(sc_mover *mover, const sc_mover_context *context) {
    const sc_vec3 velocity = mover->deck_velocity;
    const sc_planes met = slide(mover, vec_scale(vec_xz(velocity), SC_DT), context);
    mover->velocity.y += velocity.y;
    mover->deck_velocity = vec_xz(planes_slide(&met, vec_xz(velocity)));
}

/* ---- Being pushed ---------------------------------------------------------------------------- */

/* A push must go at least `least` along `normal`. */
typedef struct limit {
    sc_vec3 normal;
    float least;
} limit_t;

typedef struct push_search {
    limit_t limits[MAX_LIMITS];
    int32_t count;
    sc_vec3 best;
    float best_length;
} push_search_t;

static void try_push(push_search_t *search, sc_vec3 push) {
    bool is_better = vec_length(push) < search->best_length;
    for (int32_t i = 0; i < search->count && is_better; i++) {
        is_better =
            vec_dot(push, search->limits[i].normal) >= search->limits[i].least - LIMIT_SLACK;
    }
    if (is_better) {
        search->best = push;
        search->best_length = vec_length(push);
    }
}

static void try_corner(push_search_t *search, limit_t a, limit_t b, limit_t c) {
    const sc_vec3 across = vec_cross(b.normal, c.normal);
    const float volume = vec_dot(a.normal, across);
    if (fabsf(volume) > MIN_VOLUME) {
        sc_vec3 sum = vec_scale(across, a.least);
        sum = vec_mul_add(sum, vec_cross(c.normal, a.normal), b.least);
        sum = vec_mul_add(sum, vec_cross(a.normal, b.normal), c.least);
        try_push(search, vec_scale(sum, 1 / volume));
    }
}

/* The shortest push within all the limits. The last one broke the push before, so the new one lies
 * on it: on it alone, on its crease with another, or in its corner with two. */
static bool add_limit(push_search_t *search, limit_t limit, float farthest) {
    const int32_t earlier = search->count;
    search->limits[search->count++] = limit;
    search->best_length = farthest;
    try_push(search, vec_scale(limit.normal, limit.least));
    for (int32_t i = 0; i < earlier; i++) {
        const limit_t other = search->limits[i];
        try_corner(search, limit, other,
                   (limit_t){vec_normalize(vec_cross(limit.normal, other.normal)), 0});
        for (int32_t j = 0; j < i; j++) {
            try_corner(search, limit, other, search->limits[j]);
        }
    }
    return search->best_length < farthest;
}

static bool find_overlap(const sc_mover *mover, uint32_t body, const sc_query_world *query_world,
                         sc_sweep_hit *hit) {
    const sc_capsule capsule = capsule_at(mover, mover->foot, SC_CLEARANCE / 2);
    return sc_overlap_body(query_world, body, &capsule, hit);
}

bool sc_mover_overlaps(const sc_mover *mover, uint32_t body, const sc_query_world *query_world) {
    sc_sweep_hit hit;
    return find_overlap(mover, body, query_world, &hit);
}

/* It ends clear and within a radius of where it was, so it cannot have crossed anything. */
bool sc_mover_give_way(sc_mover *mover, uint32_t body, float step, const sc_mover_context *context,
                       int32_t *against) {
    const sc_query_world *query_world = context->query_world;
    sc_sweep_hit hit;
    if (!find_overlap(mover, body, query_world, &hit)) {
        return true;
    }
    const uint32_t pusher = hit.triangle;
    const float farthest = minf(MAX_SQUEEZE * (step + SC_SKIN), mover->radius);
    push_search_t search = {.count = 0};
    *against = SC_NO_SOLID;
    while (search.count < MAX_LIMITS) {
        const float depth = mover->radius + SC_SKIN / 2 - hit.distance;
        const limit_t limit = {hit.normal, depth + vec_dot(search.best, hit.normal)};
        if (!add_limit(&search, limit, farthest)) {
            break;
        }
        const sc_capsule capsule =
            capsule_at(mover, vec_add(mover->foot, search.best), SC_CLEARANCE / 2);
        if (!sc_overlap_capsule(query_world, context->cache, &capsule, &hit)) {
            shift(mover, search.best);
            mover->pushed_by = pusher;
            return true;
        }
        if (sc_query_body_of(query_world, hit.triangle) != &query_world->bodies[body]) {
            *against = sc_query_solid(query_world, hit.triangle);
        }
    }
    return false;
}
