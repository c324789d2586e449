/* The air move: slides along what it meets until something supports it. */
#include "game/mover/mover_internal.h"

static const float HELD_UP = 0.01f; /* the fraction of its falling speed left to a wedged capsule */

typedef struct clip_planes {
    sc_planes all;
    sc_planes flattened; /* steep faces and walls again, made upright so that none can be climbed */
    sc_planes edges;     /* of ground that it skims over on the way up */
    bool roofed;
} clip_planes_t;

static sc_vec3 deflect(const clip_planes_t *planes, sc_vec3 velocity) {
    sc_vec3 allowed = planes_slide(&planes->flattened, vec_xz(velocity));
    allowed.y = planes->roofed ? minf(velocity.y, 0) : velocity.y;
    return planes_slide(&planes->all, allowed);
}

static void add_surface(clip_planes_t *planes, const sc_contact *contact) {
    planes_add(&planes->all, contact->normal);
    if (contact->normal.y >= 0) {
        planes_add(&planes->flattened, vec_normalize(vec_xz(contact->normal)));
    }
    planes->roofed |= contact->kind == SC_CONTACT_CEILING;
}

static bool try_to_land(sc_move *move, const sc_contact *contact, float max_above) {
    const sc_ledge footing = sc_move_find_footing(move, contact, contact->point.y);
    if (footing.result != SC_STEPPED || footing.point.y > contact->point.y + max_above) {
        return false;
    }
    sc_move_land(move, contact, &footing);
    return true;
}

static bool is_on_steep_stairs(const sc_move *move, const sc_contact *contact) {
    return sc_move_judge_nose(move, contact, contact->point.y).result != SC_STEPPED;
}

/* Brushing an edge on the way up does not end a jump. */
static bool is_landing(const sc_move *move, const sc_contact *contact, float upward_speed) {
    return upward_speed <= 0 || is_on_face(move, contact);
}

static bool is_held_up(const clip_planes_t *planes) {
    return planes->all.count > 1 && planes_slide(&planes->all, vec3(0, -1, 0)).y >= -HELD_UP;
}

/* In a gap narrower than itself it rests on a ledge's edge, whichever way that pushes. */
static bool land_on_an_edge(sc_move *move) {
    for (uint32_t i = 0; i < move->mover->contact_count; i++) {
        const sc_contact contact = move->mover->contacts[i];
        if (contact.normal.y > 0 && try_to_land(move, &contact, SC_SAME_LEVEL)) {
            return true;
        }
    }
    return false;
}

float sc_air_move(sc_move *move, float time) {
    const sc_vec3 velocity = move->mover->velocity;
    const sc_vec3 external_velocity = move->external_velocity;
    const sc_vec3 wish = vec_add(velocity, external_velocity);
    clip_planes_t planes;
    planes.all.count = planes.flattened.count = planes.edges.count = 0;
    planes.roofed = false;
    for (int32_t i = 0; i < SC_MAX_PLANES; i++) {
        const sc_vec3 by = planes_climb(&planes.edges, vec_scale(deflect(&planes, wish), time));
        sc_obstacle obstacle;
        float fraction = 0;
        if (!sc_move_sweep(move, by, INFINITY, &obstacle, &fraction)) {
            break;
        }
        time *= 1 - fraction;
        sc_contact *contact = &obstacle.contact;
        if (contact->kind == SC_CONTACT_GROUND && is_on_steep_stairs(move, contact)) {
            contact->kind = SC_CONTACT_STEEP;
        }
        if (contact->kind != SC_CONTACT_GROUND) {
            add_surface(&planes, contact);
            sc_move_collide(move, &obstacle, deflect(&planes, velocity),
                            deflect(&planes, external_velocity));
            move->mover->wedged = wish.y < 0 && is_held_up(&planes);
            if (move->mover->wedged && land_on_an_edge(move)) {
                return time;
            }
        } else if (is_landing(move, contact, wish.y) && try_to_land(move, contact, INFINITY)) {
            return time;
        } else {
            planes_add(&planes.edges, contact->normal);
            sc_move_add_contact(move, contact);
        }
    }
    return 0;
}
