/* The ground move, in substeps of up to a radius: along the ground, up any step, then a snap
 * down. */
#include "base/timestep.h"
#include "game/mover/mover_internal.h"

enum {
    MAX_SUBSTEPS = 256, /* in a tick; beyond that they lengthen */
    MAX_DUCKS = 6       /* in a substep */
};

static const float MIN_UPRIGHT_Y = -0.05f; /* a lower normal is an overhang's */
static const float MIN_LIFT = 0.0005f;     /* metres */

static const float HEAD_ON = 0.5f; /* the cosine between a heading and the way up a slope */

typedef enum substep_result {
    GROUND_KEPT,
    GROUND_LOST,
    STEP_FAILED,
    WOULD_SLIP_BACK
} substep_result_t;

typedef struct substep {
    sc_vec3 velocity, external_velocity; /* as they were before anything was met */
    sc_planes walls;                     /* flattened, so that none can be climbed */
    sc_planes slopes;
    sc_vec3 ground_point, ground_normal; /* the last that it met */
    float lowest;                        /* that the foot may go */
    int32_t ducks;
    bool may_step, stepped;
    sc_ledge climbed;
} substep_t;

/* Where the ground would be under a point, if it went on rising as it does. Once the capsule has
 * sunk below that plane it is over an edge, and the ground plainly does not go on. */
static float base_under(const sc_move *move, const substep_t *s, sc_vec3 point) {
    const float radius = move->mover->radius;
    const sc_vec3 to_centre = vec_sub(vec_add_y(move->mover->foot, radius), s->ground_point);
    const bool goes_on = vec_dot(to_centre, s->ground_normal) > radius - SC_SAME_LEVEL;
    const float rise = rise_along(s->ground_normal, vec_sub(point, s->ground_point));
    return s->ground_point.y + (goes_on ? maxf(rise, 0) : 0);
}

static void meet_ground(sc_move *move, substep_t *s, const sc_contact *contact) {
    const sc_vec3 face = move_face(move, contact->triangle);
    planes_add(&s->slopes, contact->normal);
    s->ground_point = contact->point;
    s->ground_normal = face.y >= move->ground_cosine ? face : vec3(0, 1, 0);
    sc_move_add_contact(move, contact);
}

static void note_step(substep_t *s, const sc_ledge *ledge) {
    if (!s->stepped || ledge->point.y - ledge->base > s->climbed.point.y - s->climbed.base) {
        s->climbed = *ledge;
    }
    s->stepped = true;
}

static bool refuse_step(sc_move *move, const sc_contact *contact, const sc_ledge *ledge) {
    if (!sc_move_is_slope(move, contact)) {
        move->events.refusal = (sc_impact){true, *contact, 0};
        move->events.refused = *ledge;
    }
    return false;
}

/* Lifts the foot level with the ledge, or less if a roof has made it duck. The ground snap then
 * brings it down onto the edge. */
static bool step_up(sc_move *move, substep_t *s, const sc_contact *contact) {
    sc_ledge ledge = sc_move_test_step(move, contact, base_under(move, s, contact->point));
    if (ledge.result != SC_STEPPED) {
        return refuse_step(move, contact, &ledge);
    }
    const float to_top = maxf(ledge.point.y, contact->point.y) + SC_SKIN - move->mover->foot.y;
    const float lift = to_top / (float)(1 + s->ducks);
    if (lift < MIN_LIFT) {
        return false;
    }
    sc_obstacle roof;
    float fraction = 0;
    if (sc_move_sweep(move, vec3(0, lift, 0), lift, &roof, &fraction) &&
        lift * fraction < MIN_LIFT) {
        ledge.result = SC_STEP_NO_HEADROOM;
        ledge.roof = roof.contact.point;
        ledge.roof_triangle = roof.contact.triangle;
        return refuse_step(move, contact, &ledge);
    }
    note_step(s, &ledge);
    s->slopes.count = 0;
    s->ground_point = ledge.point;
    s->ground_normal = ledge.normal;
    planes_add(&s->slopes, ledge.normal);
    return true;
}

/* The upright plane through the crease that a surface makes with the ground. Merely flattening a
 * bank or an overhang would be wrong wherever the ground slopes. */
static sc_vec3 barred_heading(const substep_t *s, sc_vec3 normal, sc_vec3 run) {
    sc_vec3 slope = s->slopes.normals[0];
    for (int32_t i = 1; i < s->slopes.count; i++) {
        if (rise_along(s->slopes.normals[i], run) > rise_along(slope, run)) {
            slope = s->slopes.normals[i];
        }
    }
    return vec_normalize(vec_xz(vec_mul_add(normal, slope, -normal.y / slope.y)));
}

/* With the snap off, the ground is kept only as far as one tick of gravity would follow it. */
static inline float unaided_drop(const sc_move *move) {
    return sc_jump_arc_of(move->params).gravity * SC_DT * SC_DT + SC_SKIN;
}

static inline float longest_drop(const sc_move *move) {
    const bool snaps = move->params->snap || move->landed;
    return maxf(snaps ? snap_reach(move->params) : 0, unaided_drop(move));
}

/* Coming off a step it has room under it, and may pass a low roof by dropping early. */
static bool duck(sc_move *move, float lowest) {
    const sc_vec3 start = move->mover->foot;
    sc_obstacle below;
    float fraction = 0;
    if (sc_move_sweep(move, vec3(0, lowest - start.y, 0), INFINITY, &below, &fraction) &&
        start.y - move->mover->foot.y > MIN_LIFT) {
        return true;
    }
    move->mover->foot = start;
    return false;
}

static bool get_past(sc_move *move, substep_t *s, sc_obstacle *obstacle) {
    sc_contact *contact = &obstacle->contact;
    if (contact->kind == SC_CONTACT_GROUND) {
        const sc_ledge nose = sc_move_judge_nose(move, contact, s->ground_point.y);
        if (nose.result != SC_STEPPED) {
            contact->kind = SC_CONTACT_STEEP;
            return refuse_step(move, contact, &nose);
        }
        meet_ground(move, s, contact);
        return true;
    }
    if (contact->kind == SC_CONTACT_CEILING) {
        const bool ducked = s->ducks < MAX_DUCKS && duck(move, s->lowest);
        s->ducks += ducked;
        return ducked;
    }
    return s->may_step && !obstacle->is_body && contact->normal.y > MIN_UPRIGHT_Y &&
           step_up(move, s, contact);
}

static void go_along(sc_move *move, substep_t *s, float time) {
    const sc_vec3 wish = vec_xz(vec_add(s->velocity, s->external_velocity));
    for (int32_t i = 0; i < SC_MAX_PLANES + 2 * s->ducks; i++) {
        const sc_vec3 run = vec_scale(planes_slide(&s->walls, wish), time);
        const sc_vec3 by =
            planes_climb(&s->slopes, vec_add_y(run, s->lowest - move->mover->foot.y));
        sc_obstacle obstacle;
        float fraction = 0;
        if (!sc_move_sweep(move, by, INFINITY, &obstacle, &fraction)) {
            return;
        }
        time *= 1 - fraction;
        if (!get_past(move, s, &obstacle)) {
            planes_add(&s->walls, barred_heading(s, obstacle.contact.normal, run));
            sc_move_collide(move, &obstacle, planes_slide(&s->walls, s->velocity),
                            planes_slide(&s->walls, s->external_velocity));
        }
    }
}

static sc_snap_query plan_snap(const sc_move *move, const substep_t *s, sc_vec3 start) {
    const sc_mover *mover = move->mover;
    const sc_vec3 moved = vec_sub(mover->foot, start);
    const float reach = maxf(snap_reach(move->params), unaided_drop(move));
    return (sc_snap_query){
        .lifted = maxf(moved.y, 0),
        .reach = maxf(longest_drop(move) + minf(moved.y, 0), 0),
        .likely = maxf(moved.y - rise_along(mover->ground_normal, moved), 0) + 4 * SC_SKIN,
        .drift = vec_xz_length(moved) + SC_SAME_LEVEL,
        .highest = s->ground_point.y + maxf(move->params->step_height + SC_SKIN, SC_SAME_LEVEL),
        .lowest = mover->ground_point.y - reach - SC_SKIN,
    };
}

static void note_snap(sc_move *move, float foot_drop, float ground_drop) {
    if (foot_drop > unaided_drop(move)) {
        move->events.snapped = maxf(move->events.snapped, maxf(foot_drop, ground_drop));
    }
}

static bool slid_back(sc_vec3 start, sc_vec3 reached, sc_vec3 settled) {
    return vec_xz_distance(settled, reached) > vec_xz_distance(start, reached) / 2 + SC_SKIN;
}

/* Whether a slope faces it at its own level, as opposed to lying at the bottom of a drop. */
static bool runs_into(const sc_move *move, const substep_t *s, const sc_obstacle *slope,
                      float level) {
    const sc_contact *contact = &slope->contact;
    const sc_vec3 heading = vec_normalize(vec_xz(vec_add(s->velocity, s->external_velocity)));
    const float foot = contact->point.y - move->mover->radius * (1 - contact->normal.y);
    return !slope->is_body && foot > level - SC_SAME_LEVEL &&
           vec_dot(contact_inward(contact), heading) > HEAD_ON;
}

/* Member by member, since most of it is room for planes that it never meets. */
static void begin_substep(substep_t *s, const sc_move *move, bool may_step) {
    const sc_mover *mover = move->mover;
    s->velocity = mover->velocity;
    s->external_velocity = move->external_velocity;
    s->walls.count = s->slopes.count = 0;
    planes_add(&s->slopes, mover->ground_normal);
    s->ground_point = mover->ground_point;
    s->ground_normal = mover->ground_normal;
    s->lowest = mover->foot.y - longest_drop(move);
    s->ducks = 0;
    s->may_step = may_step;
    s->stepped = false;
}

static substep_result_t take_substep(sc_move *move, float time, bool may_step) {
    sc_mover *mover = move->mover;
    const sc_vec3 start = mover->foot;
    const float start_level = mover->ground_point.y;
    substep_t s;
    begin_substep(&s, move, may_step);
    go_along(move, &s, time);

    const sc_vec3 reached = mover->foot;
    const sc_snap_query snap = plan_snap(move, &s, start);
    sc_ledge footing;
    sc_obstacle below;
    const sc_snap_result snapped = sc_move_snap_to_ground(move, &snap, &footing, &below);
    if (snapped == SC_SNAP_NO_FOOTHOLD && !s.stepped && runs_into(move, &s, &below, start.y)) {
        sc_move_collide(move, &below, vec3(0, 0, 0), vec3(0, 0, 0));
        return WOULD_SLIP_BACK;
    }
    if (snapped == SC_SNAP_NOTHING_BELOW || snapped == SC_SNAP_NO_FOOTHOLD) {
        return s.stepped && snapped == SC_SNAP_NO_FOOTHOLD ? STEP_FAILED : GROUND_LOST;
    }
    if (snapped == SC_SNAP_TO_EDGE && !s.stepped) {
        footing.base = base_under(move, &s, footing.point);
        note_step(&s, &footing);
    }
    if (s.stepped && minf(s.climbed.point.y, footing.point.y) > s.climbed.base + SC_SAME_LEVEL) {
        move->events.stepped = true;
        move->events.climbed = s.climbed;
    } else if (s.stepped && may_step && slid_back(start, reached, mover->foot)) {
        return STEP_FAILED;
    }
    note_snap(move, start.y - mover->foot.y, start_level - footing.point.y);
    return GROUND_KEPT;
}

static bool went_backward(const sc_mover *before, sc_vec3 external_velocity, sc_vec3 foot) {
    const sc_vec3 wish = vec_xz(vec_add(before->velocity, external_velocity));
    const float gain = vec_dot(vec_sub(foot, before->foot), wish);
    return gain < 0 && gain < -MIN_LIFT * vec_length(wish);
}

/* Stops where the substep began, still touching what it met. */
static bool stay(sc_move *move, const sc_mover *before) {
    sc_mover *mover = move->mover;
    mover->foot = before->foot;
    mover->ground_point = before->ground_point;
    mover->ground_normal = before->ground_normal;
    mover->ground_triangle = before->ground_triangle;
    mover->slope = before->slope;
    mover->velocity = vec3(0, 0, 0);
    move->external_velocity = vec3(0, 0, 0);
    move->events.stepped = false;
    move->events.snapped = 0;
    return take_substep(move, 0, false) == GROUND_KEPT;
}

/* A step that ends on nothing to stand on is taken back, and its ledge is then a wall. So is a
 * substep that slides down to behind its start, or is about to, or it would climb and slip for
 * ever. */
static bool run_substep(sc_move *move, float time) {
    const sc_mover mover = *move->mover;
    const sc_vec3 external_velocity = move->external_velocity;
    substep_result_t result = take_substep(move, time, true);
    if (result == STEP_FAILED) {
        *move->mover = mover;
        move->external_velocity = external_velocity;
        result = take_substep(move, time, false);
    }
    if (result == WOULD_SLIP_BACK ||
        (result == GROUND_KEPT && went_backward(&mover, external_velocity, move->mover->foot))) {
        return stay(move, &mover);
    }
    return result == GROUND_KEPT;
}

float sc_ground_move(sc_move *move, float time) {
    while (time > 0 && move->mover->grounded) {
        const float speed = vec_xz_length(vec_add(move->mover->velocity, move->external_velocity));
        const float radius = move->mover->radius;
        const float span =
            speed * time > radius ? maxf(radius / speed, SC_DT / MAX_SUBSTEPS) : time;
        if (!run_substep(move, minf(span, time))) {
            sc_move_leave_ground(move, SC_WALKED_OFF);
        }
        time -= span;
    }
    return time;
}
