/* Landing, snapping to the ground, and leaving it. */
#include "base/timestep.h"
#include "base/trig.h"
#include "game/mover/mover_internal.h"

enum {
    MAX_SLIDES = 3
};

static const float MIN_BEARING_Y = 0.001f;  /* of the normal: its side rests on nothing */
static const float RESTING_SLACK = 0.0001f; /* metres beyond the skin that still count as resting */

void sc_move_stand(sc_move *move, sc_contact contact, const sc_ledge *footing) {
    sc_mover *mover = move->mover;
    const sc_vec3 was = mover->ground_normal;
    if (!mover->grounded || was.x != footing->normal.x || was.z != footing->normal.z) {
        mover->slope = sc_slope_degrees(footing->normal);
    }
    mover->grounded = true;
    mover->ground_point = footing->point;
    mover->ground_normal = footing->normal;
    mover->ground_triangle = footing->triangle;
    mover->ground_zone = sc_query_surface(move->query_world, footing->triangle) & SC_ZONE_MASK;
    contact.kind = SC_CONTACT_GROUND;
    sc_move_add_contact(move, &contact);
}

void sc_move_regain_footing(sc_mover *mover) {
    mover->velocity.y = 0;
    mover->air = (sc_air_state){0};
    mover->fell_short = false;
    mover->wedged = false;
    mover->air_ticks = 0;
    mover->coyote_left = 0;
    mover->jump_phase = SC_BALLISTIC;
    mover->air_jumps = 0;
    mover->dash_spent = false;
}

void sc_move_settle(sc_move *move, const sc_contact *contact, const sc_ledge *footing) {
    sc_move_stand(move, *contact, footing);
    sc_move_regain_footing(move->mover);
    move->external_velocity.y = 0;
    move->landed = true;
}

void sc_move_land(sc_move *move, const sc_contact *contact, const sc_ledge *footing) {
    sc_move_report_landing(move, contact);
    sc_move_settle(move, contact, footing);
}

void sc_move_leave_ground(sc_move *move, sc_air_cause cause) {
    sc_mover *mover = move->mover;
    mover->grounded = false;
    mover->slope = 0;
    mover->fell_short = false;
    mover->air = (sc_air_state){.cause = cause, .start = mover->foot};
    mover->coyote_left = cause == SC_WALKED_OFF ? to_ticks(move->params->coyote) : 0;
    if (cause == SC_WALKED_OFF) {
        sc_move_report_leaving(move);
    }
}

static bool supports_capsule(const sc_snap_query *snap, const sc_contact *contact,
                             const sc_ledge *footing) {
    return footing->result == SC_STEPPED && contact->normal.y > MIN_BEARING_Y &&
           footing->point.y >= snap->lowest &&
           (contact->kind == SC_CONTACT_GROUND || footing->point.y <= snap->highest);
}

/* Most substeps end on the face that they began on, and then there is nothing to search for, unless
 * another surface may lie flush with that one. */
static bool stays_on_its_face(sc_move *move, sc_ledge *footing) {
    const sc_capsule capsule = move_capsule(move, move->mover->foot, 0);
    sc_sweep_hit sweep_hit;
    if (!move->one_surface || !sc_measure_to_face(move->query_world, &capsule,
                                                  move->mover->ground_triangle, &sweep_hit)) {
        return false;
    }
    const float gap = sweep_hit.distance - capsule.radius;
    if (gap < SC_CLEARANCE || gap > SC_SKIN + RESTING_SLACK ||
        sweep_hit.normal.y < move->ground_cosine) {
        return false;
    }
    *footing =
        (sc_ledge){SC_STEPPED, sweep_hit.point, sweep_hit.normal, sweep_hit.triangle, .base = 0};
    sc_move_stand(move, sc_move_contact(move, &sweep_hit), footing);
    return true;
}

/* A wall or a bank beside it may be met before the ground is, so it slides down past those. */
sc_snap_result sc_move_snap_to_ground(sc_move *move, const sc_snap_query *snap, sc_ledge *footing,
                                      sc_obstacle *first) {
    if (stays_on_its_face(move, footing)) {
        return SC_SNAP_TO_FACE;
    }
    sc_mover *mover = move->mover;
    const sc_vec3 start = mover->foot;
    float left = snap->lifted + snap->reach + SC_SKIN;
    float straight_drop = left;
    sc_planes passed;
    passed.count = 0;
    while (passed.count < MAX_SLIDES) {
        sc_obstacle below;
        float fraction = 0;
        const sc_vec3 by = planes_slide(&passed, vec3(0, -left, 0));
        if (!sc_move_sweep(move, by, snap->likely, &below, &fraction) ||
            vec_xz_distance(mover->foot, start) > snap->drift) {
            break;
        }
        if (!below.is_body) {
            *footing = sc_move_find_footing(move, &below.contact, snap->highest);
            if (supports_capsule(snap, &below.contact, footing)) {
                sc_move_stand(move, below.contact, footing);
                return below.contact.kind == SC_CONTACT_GROUND ? SC_SNAP_TO_FACE : SC_SNAP_TO_EDGE;
            }
        }
        if (passed.count == 0) {
            *first = below;
        }
        straight_drop = passed.count == 0 ? left * fraction : straight_drop;
        left *= 1 - fraction;
        planes_add(&passed, below.contact.normal);
    }
    mover->foot = vec_add_y(start, -minf(snap->lifted, straight_drop));
    return passed.count == 0 ? SC_SNAP_NOTHING_BELOW : SC_SNAP_NO_FOOTHOLD;
}
