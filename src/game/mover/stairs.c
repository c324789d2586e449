/* Measures how steeply a flight of ledges rises, from nose to nose, in an upright slice through the
 * level. A slice finds open treads and bevelled ones as well as square ones. */
#include "base/trig.h"
#include "game/mover/mover_internal.h"

enum {
    MAX_NOSES = 4 /* beyond the first, over which the slope is taken */
};

/* Metres. */
static const float MAX_TREAD = 0.6f; /* anything deeper is a landing */
static const float MIN_RISE = 0.005f;
static const float INSET = 0.002f;

static const float STAIR_SLOPE_SLACK =
    0.01f;                         /* degrees, so that a flight at the limit is climbed */
static const float SQUARE = 0.01f; /* the cosine under which two directions are square */

/* The search for the highest nose in a rectangle of the slice. */
typedef struct nose_search {
    const sc_move *move;
    sc_vec3 origin, inward;
    float near, far, low, high; /* from the origin */
    sc_vec3 nose;
    bool found;
} nose_search_t;

static float run_to(sc_vec3 from, sc_vec3 to, sc_vec3 inward) {
    return vec_dot(vec_sub(to, from), inward);
}

/* Where the slice first meets a triangle. */
static bool slice_triangle(const nose_search_t *search, const sc_triangle *triangle,
                           sc_vec3 *first) {
    const sc_vec3 corners[] = {triangle->a, triangle->b, triangle->c, triangle->a};
    const sc_vec3 across = {search->inward.z, 0, -search->inward.x};
    bool met = false;
    for (int32_t i = 0; i < 3; i++) {
        const float from = run_to(search->origin, corners[i], across);
        const float to = run_to(search->origin, corners[i + 1], across);
        if ((from < 0) != (to < 0)) {
            const sc_vec3 point = vec_lerp(corners[i], corners[i + 1], from / (from - to));
            *first = !met || run_to(*first, point, search->inward) < 0 ? point : *first;
            met = true;
        }
    }
    return met;
}

/* As opposed to a seam: no riser goes on above it, and no tread in front of it. */
static bool is_nose(const sc_move *move, sc_vec3 point, sc_vec3 inward) {
    const sc_vec3 above = vec_add_y(point, MIN_RISE);
    const sc_vec3 front = vec_mul_add(point, inward, -INSET);
    sc_hit hit;
    if (move_ray(move, vec_mul_add(above, inward, -SC_SAME_LEVEL),
                 vec_mul_add(above, inward, INSET), &hit)) {
        return false;
    }
    return !move_ray(move, vec_add_y(front, MIN_RISE), vec_add_y(front, -MIN_RISE), &hit) ||
           hit.normal.y < move->ground_cosine;
}

static bool consider_tread(void *context, uint32_t index, const sc_triangle *triangle) {
    nose_search_t *search = context;
    sc_vec3 point = {0, 0, 0};
    if (move_face(search->move, index).y < search->move->ground_cosine ||
        !slice_triangle(search, triangle, &point)) {
        return true;
    }
    const float run = run_to(search->origin, point, search->inward);
    const float rise = point.y - search->origin.y;
    const float gain = point.y - search->nose.y;
    const bool better = !search->found || gain > MIN_RISE ||
                        (gain > -MIN_RISE && run_to(search->nose, point, search->inward) < 0);
    if (better && run >= search->near && run <= search->far && rise >= search->low &&
        rise <= search->high && is_nose(search->move, point, search->inward)) {
        search->nose = point;
        search->found = true;
    }
    return true;
}

static bool find_nose(nose_search_t search, sc_vec3 *nose) {
    const sc_vec3 low =
        vec_add_y(vec_mul_add(search.origin, search.inward, search.near), search.low);
    const sc_vec3 high =
        vec_add_y(vec_mul_add(search.origin, search.inward, search.far), search.high);
    sc_visit_box(search.move->query_world,
                 aabb_union(aabb_around(low, INSET), aabb_around(high, INSET)), consider_tread,
                 &search);
    *nose = search.found ? search.nose : *nose;
    return search.found;
}

/* Each of these moves a point to another nose, if there is one. */

static bool to_own_nose(const sc_move *move, sc_vec3 inward, sc_vec3 *point) {
    return find_nose((nose_search_t){move, *point, inward, -move->mover->radius, INSET,
                                     .low = -MIN_RISE, .high = MIN_RISE},
                     point);
}

static bool to_next_nose(const sc_move *move, sc_vec3 inward, sc_vec3 *nose) {
    return find_nose((nose_search_t){move, *nose, inward, INSET, MAX_TREAD, .low = MIN_RISE,
                                     .high = move->params->step_height + 2 * SC_SKIN},
                     nose);
}

static bool to_previous_nose(const sc_move *move, sc_vec3 inward, sc_vec3 *nose) {
    return find_nose((nose_search_t){move, *nose, inward, -MAX_TREAD, -INSET,
                                     .low = -move->params->step_height - 2 * SC_SKIN,
                                     .high = -MIN_RISE},
                     nose);
}

static float slope_between(sc_vec3 low, sc_vec3 high) {
    return to_degrees(sc_atan2(high.y - low.y, vec_xz_distance(low, high)));
}

static bool is_over_limit(const sc_move *move, float slope) {
    return slope > move->params->stair_limit + STAIR_SLOPE_SLACK;
}

/* One short tread does not make a flight steep: every nose in sight must be over the limit. */
static float slope_along(const sc_move *move, const sc_ledge *ledge, sc_vec3 inward) {
    sc_vec3 first = ledge->point;
    to_own_nose(move, inward, &first);
    sc_vec3 last = first;
    int32_t count = 0;
    for (; count < MAX_NOSES && to_next_nose(move, inward, &last); count++) {
        if (!is_over_limit(move, slope_between(first, last))) {
            return 0;
        }
    }
    if (count == 0 || last.y <= ledge->base + move->params->step_height + 2 * SC_SKIN) {
        return 0;
    }
    if (count == 1) {
        to_previous_nose(move, inward, &first);
    }
    const float slope = slope_between(first, last);
    return is_over_limit(move, slope) ? slope : 0;
}

/* One ray clears an ordinary flight: it rises at the limit, and meets nothing. */
static float slope_if_over_limit(const sc_move *move, const sc_ledge *ledge, sc_vec3 inward) {
    const float limit = move->params->stair_limit;
    const sc_vec3 way = vec_add_y(vec_scale(inward, sc_cos_degrees(limit)), sc_sin_degrees(limit));
    const sc_vec3 from = vec_add_y(ledge->point, SC_SKIN);
    const float length = minf((move->params->step_height + SC_SAME_LEVEL) / maxf(way.y, SQUARE),
                              move->params->step_height + MAX_TREAD);
    sc_hit hit;
    return move_ray(move, from, vec_mul_add(from, way, length), &hit)
               ? slope_along(move, ledge, inward)
               : 0;
}

/* As opposed to at a corner, from where a slice would cross the flight aslant. */
static bool is_square_on(const sc_move *move, const sc_contact *contact, sc_vec3 inward) {
    const sc_triangle posed = sc_query_triangle(move->query_world, contact->triangle);
    const sc_triangle *t = &posed;
    const sc_vec3 edges[] = {vec_sub(t->b, t->a), vec_sub(t->c, t->b), vec_sub(t->a, t->c)};
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        if (fabsf(vec_dot(edges[i], inward)) < SQUARE * vec_xz_length(edges[i])) {
            return true;
        }
    }
    return false;
}

float sc_move_steep_stairs(const sc_move *move, const sc_contact *contact, const sc_ledge *ledge) {
    static const float TURNS[] = {-75, -50, -25, 25, 50, 75}; /* degrees */
    const sc_vec3 inward = contact_inward(contact);
    float steepest = slope_if_over_limit(move, ledge, inward);
    if (!is_square_on(move, contact, inward)) {
        for (size_t i = 0; i < COUNT_OF(TURNS); i++) {
            const sc_vec3 turned = sc_yaw_direction(sc_direction_yaw(inward) + TURNS[i]);
            steepest = maxf(steepest, slope_if_over_limit(move, ledge, turned));
        }
    }
    return steepest;
}

bool sc_move_has_next_step(const sc_move *move, const sc_contact *contact, const sc_ledge *ledge) {
    sc_vec3 nose = ledge->point;
    return to_next_nose(move, contact_inward(contact), &nose);
}
