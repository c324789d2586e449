/* Decides whether something in the way is a step, by feeling for its top with rays. Heights are
 * those of the surfaces, so the answer does not depend on speed, heading or the capsule's curve. */
#include "sim/mover/move.h"

/* How far in from the contact it feels, in metres: just past a sharp edge, then over a bevel. */
static const float INSETS[] = {0.002f, 0.02f, 0.05f, 0.1f, 0.2f, 0.3f};

/* A tread shallower than this is only a setback in a wall, or stepped walls could be run up. */
static const float LEAST_TREAD = 0.08f; /* metres */
static const float SAME_FACING = 0.97f; /* the cosine between the faces below and above it */

static sc_ledge ledge_hit(sc_reason_code verdict, const sc_hit *hit, float base) {
    return (sc_ledge){verdict, hit->point, hit->normal, hit->triangle, base, 0};
}

static sc_ledge ledge_at(const sc_contact *contact, sc_vec3 normal, float base) {
    return (sc_ledge){SC_STEPPED, contact->point, normal, contact->triangle, base, 0};
}

/* The height to feel down from: a step up, but under any roof. */
static float highest_top(const sc_move *move, float base) {
    const float limit = base + move->params->step_height + 2 * SC_SKIN;
    const sc_vec3 head = vec_raise(move->mover->foot, move->mover->height);
    sc_hit roof;
    if (limit > head.y && move_ray(move, head, vec3(head.x, limit, head.z), &roof)) {
        return roof.point.y - SC_SKIN;
    }
    return limit;
}

/* The rays may slip past the upright edge of a thin wall, which does not make it a low one. */
static bool is_a_top(const sc_move *move, const sc_contact *contact, float limit) {
    const sc_triangle *t = &sc_world_triangles(move->space->world)[contact->triangle];
    return sc_move_classify(move, contact->normal) < SC_CONTACT_WALL ||
           maxf(t->a.y, maxf(t->b.y, t->c.y)) <= limit;
}

/* How far past a contact there is open air at a height; `blocker` is what ends it. */
static float open_depth(const sc_move *move, const sc_contact *contact, float height,
                        sc_hit *blocker) {
    const sc_vec3 inward = contact_inward(contact);
    const sc_vec3 above = {contact->point.x, height, contact->point.z};
    const float lead_in = move->mover->radius * vec_flat_length(contact->normal);
    const float deepest = INSETS[COUNT_OF(INSETS) - 1] + SC_SKIN;
    move_ray(move, vec_along(above, inward, -lead_in), vec_along(above, inward, deepest), blocker);
    return blocker->fraction * (lead_in + deepest) - lead_in;
}

sc_ledge sc_move_find_ledge(const sc_move *move, const sc_contact *contact, float base) {
    sc_ledge ledge = {SC_STEP_TOO_HIGH,  contact->point, contact->normal,
                      contact->triangle, base,           0};
    const float limit = highest_top(move, base);
    if (contact->point.y > limit) {
        return ledge;
    }

    const sc_vec3 inward = contact_inward(contact);
    sc_hit hit;
    const float open = open_depth(move, contact, limit, &hit);
    if (open < LEAST_TREAD && vec_dot(hit.normal, inward) < -SAME_FACING) {
        return ledge_hit(SC_STEP_TOO_HIGH, &hit, base);
    }
    for (size_t i = 0; i < COUNT_OF(INSETS) && INSETS[i] < open; i++) {
        const sc_vec3 over = vec_along(contact->point, inward, INSETS[i]);
        if (!move_ray(move, vec3(over.x, limit, over.z), vec_raise(over, -SC_SAME_LEVEL), &hit)) {
            /* A rail or a ridge, which falls away on its far side. */
            const sc_ledge rail = {SC_STEPPED, ledge.point, {0, 1, 0}, ledge.triangle, base, 0};
            return is_a_top(move, contact, limit) ? rail : ledge;
        }
        const sc_contact_class top = sc_move_classify(move, hit.normal);
        if (top == SC_CONTACT_GROUND) {
            return ledge_hit(SC_STEPPED, &hit, base);
        }
        if (top == SC_CONTACT_STEEP && ledge.verdict != SC_STEP_TOO_STEEP) {
            ledge = ledge_hit(SC_STEP_TOO_STEEP, &hit, base);
        }
    }
    return ledge;
}

sc_ledge sc_move_judge_step(const sc_move *move, const sc_contact *contact, float base) {
    sc_ledge ledge = sc_move_find_ledge(move, contact, base);
    sc_hit roof;
    if (ledge.verdict == SC_STEPPED &&
        move_ray(move, vec_raise(ledge.point, SC_SAME_LEVEL),
                 vec_raise(ledge.point, move->mover->height + SC_SKIN), &roof)) {
        ledge.verdict = SC_STEP_NO_HEADROOM;
        ledge.room = roof.point.y - ledge.point.y;
    }
    return ledge;
}

/* Whether a steep face comes down to ground soon enough to be a step's bevel, and not a slope. */
static bool has_a_toe(const sc_move *move, const sc_contact *contact, float top) {
    const float lowest = top - snap_reach(move->params) - SC_SKIN;
    for (size_t i = 0; i < COUNT_OF(INSETS); i++) {
        const sc_vec3 from = vec_along(contact->point, contact_inward(contact), -INSETS[i]);
        sc_hit hit;
        if (move_ray(move, vec_raise(from, SC_SKIN), vec3(from.x, lowest, from.z), &hit) &&
            hit.normal.y >= move->ground_cosine) {
            return true;
        }
    }
    return false;
}

sc_ledge sc_move_find_footing(const sc_move *move, const sc_contact *contact, float base) {
    const sc_vec3 face = move_face(move, contact->triangle);
    if (face.y >= move->ground_cosine) {
        return ledge_at(contact, face, base);
    }
    sc_ledge ledge = sc_move_find_ledge(move, contact, minf(base, contact->point.y));
    if (contact->kind == SC_CONTACT_GROUND) {
        return ledge.verdict == SC_STEPPED ? ledge : ledge_at(contact, contact->normal, base);
    }
    const bool below_the_edge =
        is_on_face(move, contact) || ledge.point.y > contact->point.y + SC_SAME_LEVEL;
    if (ledge.verdict == SC_STEPPED && below_the_edge && !has_a_toe(move, contact, ledge.point.y)) {
        ledge.verdict = SC_STEP_TOO_STEEP;
    }
    return ledge;
}
