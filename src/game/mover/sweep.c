/* The swept move: goes in a straight line until a triangle or another character is in the way, and
 * records what was met. */
#include "game/mover/mover_internal.h"

static const float MIN_STEEP_Y = 0.08f; /* of a contact's normal */
static const float MIN_WALL_Y = -0.3f;
static const float NO_MOVE = 1e-5f; /* metres */

sc_contact_class sc_move_classify(const sc_move *move, sc_vec3 normal) {
    if (normal.y >= move->ground_cosine) {
        return SC_CONTACT_GROUND;
    }
    if (normal.y > MIN_STEEP_Y) {
        return SC_CONTACT_STEEP;
    }
    return normal.y > MIN_WALL_Y ? SC_CONTACT_WALL : SC_CONTACT_CEILING;
}

sc_contact sc_move_contact(const sc_move *move, const sc_sweep_hit *sweep_hit) {
    return (sc_contact){sweep_hit->point, sweep_hit->normal,
                        sc_move_classify(move, sweep_hit->normal), sweep_hit->triangle};
}

bool sc_move_is_slope(const sc_move *move, const sc_contact *contact) {
    return contact->kind == SC_CONTACT_STEEP &&
           sc_move_classify(move, move_face(move, contact->triangle)) == SC_CONTACT_STEEP;
}

float sc_character_spacing(const sc_character_capsule *own, const sc_character_capsule *other) {
    const float own_bottom = own->foot.y + own->radius;
    const float own_length = own->height - 2 * own->radius;
    const float bottom = other->foot.y + other->radius;
    const float top = maxf(other->foot.y + other->height - other->radius, bottom);
    const float apart = maxf(maxf(bottom - own_bottom - own_length, own_bottom - top), 0);
    const float radii = own->radius + other->radius;
    return sqrtf(maxf(radii * radii - apart * apart, 0));
}

float sc_character_meeting(const sc_character_capsule *own, const sc_character_capsule *other,
                           sc_vec3 by) {
    const sc_vec3 offset = vec_xz(vec_sub(own->foot, other->foot));
    const float closing = -vec_dot(offset, by);
    if (closing <= NO_MOVE * vec_length(offset)) {
        return INFINITY;
    }
    const float spacing = sc_character_spacing(own, other);
    const float run_squared = by.x * by.x + by.z * by.z;
    const float outside = vec_dot(offset, offset) - spacing * spacing;
    const float discriminant = closing * closing - run_squared * outside;
    return spacing == 0 || discriminant <= 0 ? INFINITY
                                             : maxf(outside / (closing + sqrtf(discriminant)), 0);
}

/* Shortens `fraction` to where a move meets a body. Bodies only ever push sideways. */
static bool meet_body(const sc_move *move, const sc_character_capsule *body, sc_vec3 by,
                      sc_obstacle *obstacle, float *fraction) {
    const sc_character_capsule own = sc_mover_capsule(move->mover);
    const sc_vec3 offset = vec_xz(vec_sub(own.foot, body->foot));
    const float met = sc_character_meeting(&own, body, by);
    if (met >= *fraction) {
        return false;
    }
    const sc_vec3 normal = vec_normalize(vec_mul_add(offset, vec_xz(by), met));
    const sc_vec3 point =
        vec_add_y(vec_mul_add(body->foot, normal, body->radius), body->height / 2);
    *obstacle = (sc_obstacle){{point, normal, SC_CONTACT_WALL, 0}, true};
    *fraction = met;
    return true;
}

sc_vec3 sc_move_separation(const sc_move *move) {
    const sc_character_capsule own = sc_mover_capsule(move->mover);
    sc_vec3 shove = {0, 0, 0};
    for (uint32_t i = 0; i < move->input->capsule_count; i++) {
        const sc_character_capsule *body = &move->input->capsules[i];
        const sc_vec3 offset = vec_xz(vec_sub(move->mover->foot, body->foot));
        const float distance = vec_length(offset);
        const float overlap = sc_character_spacing(&own, body) - distance;
        if (overlap > SC_SKIN) {
            const sc_vec3 away = distance > NO_MOVE ? vec_normalize(offset) : vec3(1, 0, 0);
            shove = vec_mul_add(shove, away, minf(overlap, move->mover->radius / 2));
        }
    }
    return shove;
}

bool sc_move_sweep(sc_move *move, sc_vec3 by, float likely, sc_obstacle *obstacle,
                   float *fraction) {
    const float distance = vec_length(by);
    *fraction = 1;
    if (distance < NO_MOVE) {
        return false;
    }
    const sc_capsule capsule = move_capsule(move, move->mover->foot, SC_CLEARANCE);
    const sc_sweep sweep = {vec_scale(by, 1 / distance), distance, likely,
                            move->mover->ground_normal};
    sc_sweep_hit sweep_hit;
    sc_sweep_info info;
    bool stopped =
        sc_sweep_capsule(move->query_world, move->cache, &capsule, &sweep, &sweep_hit, &info);
    move->is_clear = info.sunk < SC_CLEARANCE / 2;
    move->one_surface = !info.mixed_surfaces;
    if (stopped) {
        const float closing = maxf(-vec_dot(sweep_hit.normal, sweep.direction), 1e-6f);
        const float free = sweep_hit.distance - (SC_SKIN - SC_CLEARANCE) / closing;
        *obstacle = (sc_obstacle){sc_move_contact(move, &sweep_hit), false};
        *fraction = free < NO_MOVE ? 0 : free / distance;
    }
    for (uint32_t i = 0; i < move->input->capsule_count; i++) {
        stopped |= meet_body(move, &move->input->capsules[i], by, obstacle, fraction);
    }
    move->mover->foot = vec_mul_add(move->mover->foot, by, *fraction);
    return stopped;
}

void sc_move_add_contact(sc_move *move, const sc_contact *contact) {
    sc_mover *mover = move->mover;
    mover->touching |= 1U << contact->kind;
    mover->touched_deadly |=
        (sc_query_surface(move->query_world, contact->triangle) & SC_DEADLY) != 0;

    /* A later contact replaces one like it, and the ground is listed once. */
    uint32_t slot = 0;
    for (; slot < mover->contact_count && slot < SC_MAX_CONTACTS - 1; slot++) {
        const sc_contact *old = &mover->contacts[slot];
        if (old->kind == contact->kind &&
            (old->kind == SC_CONTACT_GROUND ||
             vec_dot(old->normal, contact->normal) > SC_SAME_NORMAL)) {
            break;
        }
    }
    mover->contacts[slot] = *contact;
    mover->contact_count += slot == mover->contact_count;
}

static sc_impact *impact_for(sc_move *move, const sc_obstacle *obstacle) {
    if (obstacle->is_body) {
        return &move->events.body;
    }
    if (obstacle->contact.kind == SC_CONTACT_CEILING && !move->mover->grounded) {
        return &move->events.ceiling;
    }
    return sc_move_is_slope(move, &obstacle->contact) ? &move->events.slope : &move->events.wall;
}

void sc_move_collide(sc_move *move, const sc_obstacle *obstacle, sc_vec3 velocity,
                     sc_vec3 external_velocity) {
    const sc_vec3 had = vec_add(move->mover->velocity, move->external_velocity);
    const sc_vec3 lost = vec_sub(had, vec_add(velocity, external_velocity));
    move->mover->velocity = velocity;
    move->external_velocity = external_velocity;

    sc_impact *impact = impact_for(move, obstacle);
    const float speed_lost =
        impact == &move->events.ceiling ? maxf(minf(lost.y, had.y), 0) : vec_length(lost);
    if (!impact->happened || speed_lost > impact->speed_lost) {
        *impact = (sc_impact){true, obstacle->contact, speed_lost};
    }
    if (!obstacle->is_body) {
        sc_move_add_contact(move, &obstacle->contact);
    }
}
