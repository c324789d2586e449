/* The step-up test: decides whether something in the way is a step, by probing for its top with
 * rays. Heights are those of the surfaces, so the answer does not depend on speed, heading or the
 * capsule's curve. */
#include "game/mover/mover_internal.h"

/* How far in from the contact it probes, in metres: just past a sharp edge, then over a bevel. */
static const float INSETS[] = {0.002f, 0.02f, 0.05f, 0.1f, 0.2f, 0.3f};

/* A tread shallower than this, with no step above it, is only a setback in a wall. */
static const float MIN_TREAD = 0.08f;   /* metres */
static const float SAME_FACING = 0.97f; /* the cosine between the faces below and above it */

/* The y of a normal above which a capsule rests on a nose, however steep the flight. */
static const float OVER_THE_EDGE = 0.9f;

static sc_ledge ledge_hit(sc_reason_code result, const sc_hit *hit, float base) {
    return (sc_ledge){result, hit->point, hit->normal, hit->triangle, .base = base};
}

static sc_ledge ledge_at(const sc_contact *contact, sc_vec3 normal, float base) {
    return (sc_ledge){SC_STEPPED, contact->point, normal, contact->triangle, .base = base};
}

/* The height to probe down from: a step up, but under any roof. */
static float highest_top(const sc_move *move, float base) {
    const float limit = base + move->params->step_height + 2 * SC_SKIN;
    const sc_vec3 head = vec_add_y(move->mover->foot, move->mover->height);
    sc_hit roof;
    if (limit > head.y && move_ray(move, head, vec3(head.x, limit, head.z), &roof)) {
        return roof.point.y - SC_SKIN;
    }
    return limit;
}

/* The rays may slip past the upright edge of a thin wall, which does not make it a low one. */
static bool is_a_top(const sc_move *move, const sc_contact *contact, float limit) {
    const sc_triangle posed = sc_query_triangle(move->query_world, contact->triangle);
    const sc_triangle *t = &posed;
    return sc_move_classify(move, contact->normal) < SC_CONTACT_WALL ||
           maxf(t->a.y, maxf(t->b.y, t->c.y)) <= limit;
}

/* How far past a contact there is open air at a height; `blocker` is what ends it. */
static float open_depth(const sc_move *move, const sc_contact *contact, float height,
                        sc_hit *blocker) {
    const sc_vec3 inward = contact_inward(contact);
    const sc_vec3 above = {contact->point.x, height, contact->point.z};
    const float lead_in = move->mover->radius * vec_xz_length(contact->normal);
    const float deepest = INSETS[COUNT_OF(INSETS) - 1] + SC_SKIN;
    move_ray(move, vec_mul_add(above, inward, -lead_in), vec_mul_add(above, inward, deepest),
             blocker);
    return blocker->fraction * (lead_in + deepest) - lead_in;
}

/* Feels down from `limit`, at places up to `open` past the contact. */
static sc_ledge find_top(const sc_move *move, const sc_contact *contact, sc_ledge ledge,
                         float limit, float open) {
    const sc_vec3 inward = contact_inward(contact);
    for (size_t i = 0; i < COUNT_OF(INSETS) && INSETS[i] < open; i++) {
        const sc_vec3 over = vec_mul_add(contact->point, inward, INSETS[i]);
        sc_hit hit;
        if (!move_ray(move, vec3(over.x, limit, over.z), vec_add_y(over, -SC_SAME_LEVEL), &hit)) {
            /* A rail or a ridge, which falls away on its far side. */
            const sc_ledge rail = {
                SC_STEPPED, ledge.point, {0, 1, 0}, ledge.triangle, .base = ledge.base};
            return is_a_top(move, contact, limit) ? rail : ledge;
        }
        const sc_contact_class top = sc_move_classify(move, hit.normal);
        if (top == SC_CONTACT_GROUND) {
            return ledge_hit(SC_STEPPED, &hit, ledge.base);
        }
        if (top == SC_CONTACT_STEEP && ledge.result != SC_STEP_TOO_STEEP) {
            ledge = ledge_hit(SC_STEP_TOO_STEEP, &hit, ledge.base);
        }
    }
    return ledge;
}

static sc_ledge limit_stairs(const sc_move *move, const sc_contact *contact, sc_ledge ledge) {
    const sc_mover *mover = move->mover;
    const bool stands_on_it =
        mover->grounded && fabsf(ledge.point.y - mover->ground_point.y) < SC_CLEARANCE;
    if (ledge.result == SC_STEPPED && !stands_on_it) {
        ledge.stair_slope = sc_move_steep_stairs(move, contact, &ledge);
        ledge.result = ledge.stair_slope > 0 ? SC_STEP_TOO_STEEP : SC_STEPPED;
    }
    return ledge;
}

/* Looks for a walkable top at or just beyond a contact, up to a step above `base`. */
static sc_ledge find_ledge(const sc_move *move, const sc_contact *contact, float base) {
    const sc_ledge wall = {SC_STEP_TOO_HIGH, contact->point, contact->normal, contact->triangle,
                           .base = base};
    const float limit = highest_top(move, base);
    if (contact->point.y > limit) {
        return wall;
    }
    sc_hit blocker;
    const float open = open_depth(move, contact, limit, &blocker);
    const sc_ledge ledge = limit_stairs(move, contact, find_top(move, contact, wall, limit, open));
    const bool is_setback =
        open < MIN_TREAD && ledge.stair_slope == 0 &&
        vec_dot(blocker.normal, contact_inward(contact)) < -SAME_FACING &&
        !(ledge.result == SC_STEPPED && sc_move_has_next_step(move, contact, &ledge));
    return is_setback ? ledge_hit(SC_STEP_TOO_HIGH, &blocker, base) : ledge;
}

sc_ledge sc_move_test_step(const sc_move *move, const sc_contact *contact, float base) {
    sc_ledge ledge = find_ledge(move, contact, base);
    sc_hit roof;
    if (ledge.result == SC_STEPPED &&
        move_ray(move, vec_add_y(ledge.point, SC_SAME_LEVEL),
                 vec_add_y(ledge.point, move->mover->height + SC_SKIN), &roof)) {
        ledge.result = SC_STEP_NO_HEADROOM;
        ledge.roof = roof.point;
        ledge.roof_triangle = roof.triangle;
    }
    return ledge;
}

/* Whether a steep face comes down to ground soon enough to be a step's bevel, and not a slope. */
static bool has_a_toe(const sc_move *move, const sc_contact *contact, float top) {
    const float lowest = top - snap_reach(move->params) - SC_SKIN;
    for (size_t i = 0; i < COUNT_OF(INSETS); i++) {
        const sc_vec3 from = vec_mul_add(contact->point, contact_inward(contact), -INSETS[i]);
        sc_hit hit;
        if (move_ray(move, vec_add_y(from, SC_SKIN), vec3(from.x, lowest, from.z), &hit) &&
            hit.normal.y >= move->ground_cosine) {
            return true;
        }
    }
    return false;
}

sc_ledge sc_move_judge_nose(const sc_move *move, const sc_contact *contact, float base) {
    const sc_vec3 face = move_face(move, contact->triangle);
    const sc_ledge nose =
        ledge_at(contact, face.y >= move->ground_cosine ? face : contact->normal, base);
    const bool may_slip = contact->normal.y < OVER_THE_EDGE && !is_on_face(move, contact);
    return may_slip ? limit_stairs(move, contact, nose) : nose;
}

sc_ledge sc_move_find_footing(const sc_move *move, const sc_contact *contact, float base) {
    const sc_vec3 face = move_face(move, contact->triangle);
    const float level = minf(base, contact->point.y);
    if (face.y >= move->ground_cosine) {
        return sc_move_judge_nose(move, contact, level);
    }
    sc_ledge ledge = find_ledge(move, contact, level);
    if (contact->kind == SC_CONTACT_GROUND) {
        const bool has_top = ledge.result == SC_STEPPED;
        return has_top ? ledge : sc_move_judge_nose(move, contact, level);
    }
    const bool below_the_edge =
        is_on_face(move, contact) || ledge.point.y > contact->point.y + SC_SAME_LEVEL;
    if (ledge.result == SC_STEPPED && below_the_edge && !has_a_toe(move, contact, ledge.point.y)) {
        ledge.result = SC_STEP_TOO_STEEP;
    }
    return ledge;
}
