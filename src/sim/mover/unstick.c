/* Gets out of the level: when it is placed in it, or when a door closes on it.
 * Where there is no way out it stays put, rather than be squeezed through a floor. */
#include "base/trig.h"
#include "sim/mover/move.h"

enum {
    PASSES = 4,
    RELAXATIONS = 32,
    ESCAPE_HEADINGS = 8,
    ESCAPE_RINGS = 24
};

static const float WORTH_TELLING = 0.002f; /* metres; anything less is only the skin */
static const float LEAST_FLOOR_Y = 0.5f;   /* of a normal that it is pushed straight up from */
static const float THICKEST_SOLID = 8;     /* metres; a larger closed shape is taken for a room */

typedef struct overlap {
    sc_contact contact;
    float depth; /* short of resting a skin away; 0 if it is clear */
} overlap;

static overlap overlap_at(const sc_move *move, sc_vec3 foot) {
    const sc_capsule capsule = move_capsule(move, foot, SC_CLEARANCE / 2);
    sc_touch touch;
    if (!sc_overlap_capsule(move->space, move->nearby, &capsule, &touch)) {
        return (overlap){0};
    }
    return (overlap){sc_move_contact(move, &touch), move->mover->radius + SC_SKIN - touch.distance};
}

static sc_vec3 middle_of(const sc_move *move, sc_vec3 foot) {
    return vec_raise(foot, move->mover->height / 2);
}

/* Triangles collide from both sides, but their winding still hints at which side is the inside. */
static bool is_from_behind(const sc_move *move, uint32_t triangle, sc_vec3 normal) {
    return vec_dot(sc_world_triangles(move->space->world)[triangle].normal, normal) < 0;
}

/* A way out may leave a solid, but not enter one. */
static bool can_reach(const sc_move *move, sc_vec3 foot) {
    sc_vec3 from = middle_of(move, move->mover->foot);
    const sc_vec3 to = middle_of(move, foot);
    sc_hit hit;
    for (int32_t i = 0; i < PASSES; i++) {
        if (!move_ray(move, from, to, &hit)) {
            return true;
        }
        if (!is_from_behind(move, hit.triangle, hit.normal)) {
            return false;
        }
        from = vec_along(hit.point, vec_unit(vec_sub(to, from)), SC_SKIN);
    }
    return false;
}

/* Whether the axis itself is inside a wall, where the nearest face would push it farther in. */
static bool is_buried(const sc_move *move, sc_vec3 foot, const sc_contact *contact) {
    if (contact->kind != SC_CONTACT_WALL ||
        !is_from_behind(move, contact->triangle, contact->normal)) {
        return false;
    }
    const sc_vec3 middle = middle_of(move, foot);
    sc_hit far_side;
    return move_ray(move, middle, vec_along(middle, contact->normal, THICKEST_SOLID), &far_side) &&
           far_side.solid == move_solid(move, contact->triangle) &&
           is_from_behind(move, far_side.triangle, far_side.normal);
}

/* The same overlap, seen from outside the wall. */
static overlap from_outside(const sc_move *move, overlap inside) {
    inside.contact.normal = vec_scale(inside.contact.normal, -1);
    inside.depth = 2 * (move->mover->radius + SC_SKIN) - inside.depth;
    return inside;
}

/* Each pass adds the deepest surface to those that it must clear together, as in a corner. */
static sc_vec3 push_out(const sc_move *move, overlap deepest, float *depth_left) {
    sc_vec3 normals[PASSES];
    float needed[PASSES];
    sc_vec3 push = {0, 0, 0};
    for (int32_t count = 0; count < PASSES && deepest.depth > 0;) {
        normals[count] = deepest.contact.normal;
        needed[count++] = deepest.depth + vec_dot(push, deepest.contact.normal);
        for (int32_t i = 0; i < RELAXATIONS * count; i++) {
            const sc_vec3 normal = normals[i % count];
            const float lacking = maxf(needed[i % count] - vec_dot(push, normal), 0);
            const bool is_floor = normal.y >= maxf(move->ground_cosine, LEAST_FLOOR_Y);
            push =
                is_floor ? vec_raise(push, lacking / normal.y) : vec_along(push, normal, lacking);
        }
        deepest = overlap_at(move, vec_add(move->mover->foot, push));
    }
    *depth_left = deepest.depth;
    return vec_add(move->mover->foot, push);
}

bool sc_move_find_room(const sc_move *move, sc_vec3 *place, sc_contact *deepest) {
    const overlap first = overlap_at(move, move->mover->foot);
    float depth_left = 0;
    *place = push_out(move, first, &depth_left);
    *deepest = first.contact;
    return depth_left == 0;
}

/* Looks for a clear place in wider and wider rings: sideways, and straight up. */
static bool find_escape(const sc_move *move, sc_vec3 *place) {
    const sc_vec3 start = vec_raise(move->mover->foot, SC_SKIN);
    for (int32_t ring = 1; ring <= ESCAPE_RINGS; ring++) {
        const float distance = (float)ring * move->mover->radius / 4;
        for (int32_t i = 0; i <= ESCAPE_HEADINGS; i++) {
            const sc_vec3 way = i < ESCAPE_HEADINGS
                                    ? sc_yaw_direction(360.0f * (float)i / ESCAPE_HEADINGS)
                                    : vec3(0, 1, 0);
            *place = vec_along(start, way, distance);
            if (overlap_at(move, *place).depth == 0 && can_reach(move, *place)) {
                return true;
            }
        }
    }
    return false;
}

static bool find_way_out(const sc_move *move, const overlap *deepest, sc_vec3 *place) {
    float depth_left = 0;
    if (deepest->depth > SC_SAME_LEVEL && is_buried(move, move->mover->foot, &deepest->contact)) {
        *place = push_out(move, from_outside(move, *deepest), &depth_left);
        if (depth_left == 0 && can_reach(move, *place)) {
            return true;
        }
    }
    const sc_vec3 pushed = push_out(move, *deepest, &depth_left);
    if (depth_left < minf(deepest->depth / 2, SC_SAME_LEVEL) && can_reach(move, pushed)) {
        *place = pushed;
        return true;
    }
    return deepest->depth > WORTH_TELLING && find_escape(move, place);
}

void sc_move_unstick(sc_move *move) {
    sc_mover *mover = move->mover;
    const overlap deepest = overlap_at(move, mover->foot);
    sc_vec3 place;
    if (deepest.depth == 0 || !find_way_out(move, &deepest, &place)) {
        return;
    }
    const sc_vec3 push = vec_sub(place, mover->foot);
    mover->foot = place;
    mover->ground_point = vec_add(mover->ground_point, push);
    if (deepest.depth > WORTH_TELLING) {
        mover->touched_deadly |=
            (sc_world_surface(move->space->world, deepest.contact.triangle) & SC_DEADLY) != 0;
        sc_log_reason_about(move->log, move_solid(move, deepest.contact.triangle),
                            (sc_reason){.code = SC_PUSHED_OUT,
                                        .value = vec_length(push),
                                        .at = deepest.contact.point});
    }
}
