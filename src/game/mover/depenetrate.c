/* Depenetration. Gets out of the level: when it is placed in it, or when a door closes on it. It
 * crosses another solid only when there is no other way, and never a floor. */
#include "base/trig.h"
#include "collision/body.h"
#include "game/mover/mover_internal.h"

enum {
    PASSES = 4,
    RELAXATIONS = 32,
    ESCAPE_HEADINGS = 16
};

static const float MIN_LOGGED_PUSH = 0.002f; /* metres; anything less is only the skin */
static const float MIN_FLOOR_Y = 0.5f;       /* of a normal that it is pushed straight up from */
static const float MAX_SOLID_THICKNESS = 8;  /* metres; a larger closed shape is taken for a room */

static const float MIN_ROOM_WIDTH = 4; /* metres; a start in a narrower closed solid is a mistake */
static const float RING_GROWTH = 0.125f; /* of a ring's radius, to the next */

typedef struct overlap {
    sc_contact contact;
    float depth; /* short of resting a skin away; 0 if it is clear */
} overlap_t;

static overlap_t overlap_at(const sc_move *move, sc_vec3 foot) {
    const sc_capsule capsule = move_capsule(move, foot, SC_CLEARANCE / 2);
    sc_sweep_hit sweep_hit;
    if (!sc_overlap_capsule(move->query_world, move->cache, &capsule, &sweep_hit)) {
        return (overlap_t){0};
    }
    return (overlap_t){sc_move_contact(move, &sweep_hit),
                       move->mover->radius + SC_SKIN - sweep_hit.distance};
}

static sc_vec3 middle_of(const sc_move *move, sc_vec3 foot) {
    return vec_add_y(foot, move->mover->height / 2);
}

/* Triangles collide from both sides, but their winding still hints at which side is the inside. */
static bool is_from_behind(const sc_move *move, uint32_t triangle, sc_vec3 normal) {
    return vec_dot(sc_query_triangle(move->query_world, triangle).normal, normal) < 0;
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
        from = vec_mul_add(hit.point, vec_normalize(vec_sub(to, from)), SC_SKIN);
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
    return move_ray(move, middle, vec_mul_add(middle, contact->normal, MAX_SOLID_THICKNESS),
                    &far_side) &&
           far_side.solid == move_solid(move, contact->triangle) &&
           is_from_behind(move, far_side.triangle, far_side.normal);
}

/* The same overlap, seen from outside the wall. */
static overlap_t from_outside(const sc_move *move, overlap_t inside) {
    inside.contact.normal = vec_scale(inside.contact.normal, -1);
    inside.depth = 2 * (move->mover->radius + SC_SKIN) - inside.depth;
    return inside;
}

/* Each pass adds the deepest surface to those that it must clear together, as in a corner. */
static sc_vec3 push_out(const sc_move *move, sc_vec3 foot, overlap_t deepest, float *depth_left) {
    sc_vec3 normals[PASSES];
    float needed[PASSES];
    sc_vec3 push = {0, 0, 0};
    for (int32_t count = 0; count < PASSES && deepest.depth > 0;) {
        normals[count] = deepest.contact.normal;
        needed[count++] = deepest.depth + vec_dot(push, deepest.contact.normal);
        for (int32_t i = 0; i < RELAXATIONS * count; i++) {
            const sc_vec3 normal = normals[i % count];
            const float lacking = maxf(needed[i % count] - vec_dot(push, normal), 0);
            const bool is_floor = normal.y >= maxf(move->ground_cosine, MIN_FLOOR_Y);
            push =
                is_floor ? vec_add_y(push, lacking / normal.y) : vec_mul_add(push, normal, lacking);
        }
        deepest = overlap_at(move, vec_add(foot, push));
    }
    *depth_left = deepest.depth;
    return vec_add(foot, push);
}

bool sc_move_find_room(const sc_move *move, sc_vec3 *place, sc_contact *deepest) {
    const overlap_t first = overlap_at(move, move->mover->foot);
    float depth_left = 0;
    *place = push_out(move, move->mover->foot, first, &depth_left);
    *deepest = first.contact;
    return depth_left == 0;
}

/* The solid that a point is inside, or SC_NO_SOLID. */
static int32_t solid_around(const sc_move *move, sc_vec3 point) {
    sc_hit top;
    const bool inside = move_ray(move, point, vec_add_y(point, SC_MAX_WORLD_WIDTH), &top) &&
                        is_from_behind(move, top.triangle, top.normal) &&
                        sc_is_inside(move->query_world, top.solid, point);
    return inside ? top.solid : SC_NO_SOLID;
}

/* Where two solids are flush, a ray that leaves one does not notice that it enters the other. */
static bool enters_a_solid(const sc_move *move, sc_vec3 foot) {
    const int32_t solid = solid_around(move, middle_of(move, foot));
    return solid != SC_NO_SOLID &&
           !sc_is_inside(move->query_world, solid, mover_middle(move->mover));
}

typedef struct escape {
    int32_t solid; /* that it must end up outside, or SC_NO_SOLID */
    float reach;
    bool may_cross; /* other solids on the way, though never downward */
} escape_t;

static bool is_way_out(const sc_move *move, sc_vec3 foot, const escape_t *rules) {
    const bool crosses = rules->may_cross && foot.y >= move->mover->foot.y - SC_SKIN;
    return (crosses || can_reach(move, foot)) && !enters_a_solid(move, foot) &&
           (rules->solid == SC_NO_SOLID ||
            !sc_is_inside(move->query_world, rules->solid, middle_of(move, foot)));
}

/* Pushes out from places in wider and wider rings, sideways and straight up, and keeps the nearest
 * that comes clear. */
static bool search_rings(const sc_move *move, const escape_t *rules, sc_vec3 *place) {
    const sc_vec3 start = move->mover->foot;
    const float min_step = move->mover->radius / 2;
    float nearest = INFINITY;
    float ring = min_step;
    while (ring < minf(nearest, rules->reach)) {
        for (int32_t i = 0; i <= ESCAPE_HEADINGS; i++) {
            const sc_vec3 way = i < ESCAPE_HEADINGS
                                    ? sc_yaw_direction(360.0f * (float)i / ESCAPE_HEADINGS)
                                    : vec3(0, 1, 0);
            const sc_vec3 from = vec_mul_add(start, way, ring);
            float depth_left = 0;
            const sc_vec3 foot = push_out(move, from, overlap_at(move, from), &depth_left);
            if (depth_left == 0 && vec_distance(foot, start) < nearest &&
                is_way_out(move, foot, rules)) {
                nearest = vec_distance(foot, start);
                *place = foot;
            }
        }
        ring += maxf(min_step, ring * RING_GROWTH);
    }
    return nearest < INFINITY;
}

static bool find_escape(const sc_move *move, escape_t rules, sc_vec3 *place) {
    const escape_t direct = {rules.solid, rules.reach, false};
    return search_rings(move, &direct, place) ||
           (rules.may_cross && search_rings(move, &rules, place));
}

/* The wall that its axis is inside, which need not be what reaches deepest into it. */
static bool find_burying_wall(const sc_move *move, const overlap_t *deepest, overlap_t *wall) {
    *wall = *deepest;
    sc_hit hit;
    if (deepest->contact.kind != SC_CONTACT_WALL &&
        sc_find_nearest(move->query_world, mover_middle(move->mover), move->mover->radius, &hit)) {
        *wall =
            (overlap_t){{hit.point, hit.normal, sc_move_classify(move, hit.normal), hit.triangle},
                        move->mover->radius * (1 - hit.fraction) + SC_SKIN};
    }
    return wall->depth > SC_SAME_LEVEL && is_buried(move, move->mover->foot, &wall->contact);
}

static bool find_way_out(const sc_move *move, const overlap_t *deepest, sc_vec3 *place) {
    const sc_vec3 foot = move->mover->foot;
    float depth_left = 0;
    overlap_t wall;
    if (deepest->depth > SC_SAME_LEVEL && find_burying_wall(move, deepest, &wall)) {
        const escape_t rules = {move_solid(move, wall.contact.triangle), MAX_SOLID_THICKNESS,
                                false};
        *place = push_out(move, foot, from_outside(move, wall), &depth_left);
        if ((depth_left == 0 && is_way_out(move, *place, &rules)) ||
            find_escape(move, rules, place)) {
            return true;
        }
    }
    const sc_vec3 pushed = push_out(move, foot, *deepest, &depth_left);
    if (depth_left < minf(deepest->depth / 2, SC_SAME_LEVEL) && can_reach(move, pushed)) {
        *place = pushed;
        return true;
    }
    const escape_t rules = {SC_NO_SOLID, MAX_SOLID_THICKNESS, deepest->depth > SC_SAME_LEVEL};
    return deepest->depth > MIN_LOGGED_PUSH && find_escape(move, rules, place);
}

static float shift_to(sc_mover *mover, sc_vec3 place) {
    const sc_vec3 push = vec_sub(place, mover->foot);
    mover->foot = place;
    mover->ground_point = vec_add(mover->ground_point, push);
    return vec_length(push);
}

static void report_push(const sc_move *move, uint32_t triangle, sc_vec3 at, float distance) {
    move->mover->touched_deadly |= (sc_query_surface(move->query_world, triangle) & SC_DEADLY) != 0;
    sc_log_reason_about(move->log, move_solid(move, triangle),
                        (sc_reason){.code = SC_PUSHED_OUT, .value = distance, .at = at});
}

void sc_move_depenetrate(sc_move *move) {
    const overlap_t deepest = overlap_at(move, move->mover->foot);
    sc_vec3 place;
    if (deepest.depth == 0 || !find_way_out(move, &deepest, &place)) {
        return;
    }
    const float distance = shift_to(move->mover, place);
    if (deepest.depth > MIN_LOGGED_PUSH) {
        report_push(move, deepest.contact.triangle, deepest.contact.point, distance);
    }
}

static void leave_solid(sc_move *move, int32_t solid) {
    const sc_aabb bounds = sc_query_solid_bounds(move->query_world, solid);
    const float reach = vec_distance(bounds.low, bounds.high) + MAX_SOLID_THICKNESS;
    const sc_vec3 inside = mover_middle(move->mover);
    sc_vec3 place;
    sc_hit face;
    if (find_escape(move, (escape_t){solid, reach, true}, &place) &&
        sc_cast_ray_at(move->query_world, solid, inside, middle_of(move, place), &face)) {
        report_push(move, face.triangle, face.point, shift_to(move->mover, place));
    }
}

static bool can_move(const sc_query_world *query_world, int32_t solid) {
    for (uint32_t i = 0; i < query_world->body_count; i++) {
        if (query_world->bodies[i].solid == solid) {
            return true;
        }
    }
    return false;
}

/* A level may be built inside one closed shape, so only a narrow one among others is left, or one
 * that can move. */
void sc_move_leave_solid_at_start(sc_move *move) {
    const sc_world *world = move->query_world->world;
    if (sc_world_solid_count(world) < 2) {
        return;
    }
    const int32_t solid = solid_around(move, mover_middle(move->mover));
    if (solid != SC_NO_SOLID) {
        const sc_aabb bounds = sc_query_solid_bounds(move->query_world, solid);
        if (minf(bounds.high.x - bounds.low.x, bounds.high.z - bounds.low.z) < MIN_ROOM_WIDTH ||
            can_move(move->query_world, solid)) {
            leave_solid(move, solid);
        }
    }
}

void sc_mover_notice_solid(sc_mover *mover, int32_t solid, const sc_query_world *query_world) {
    const sc_vec3 middle = mover_middle(mover);
    if (aabb_overlaps(sc_query_solid_bounds(query_world, solid), aabb_around(middle, 0)) &&
        sc_is_inside(query_world, solid, middle)) {
        mover->enclosed_by = (uint32_t)solid + 1;
    }
}

void sc_move_leave_enclosing_solid(sc_move *move) {
    const int32_t solid = (int32_t)move->mover->enclosed_by - 1;
    move->mover->enclosed_by = 0;
    if (sc_is_inside(move->query_world, solid, mover_middle(move->mover))) {
        leave_solid(move, solid);
    }
}
