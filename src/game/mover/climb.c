/* Ladders: taking hold of one from below, the air or its top; climbing; and getting off. */
#include "base/timestep.h"
#include "base/trig.h"
#include "game/mover/mover_internal.h"

enum {
    REGRAB_TICKS = 12 /* after letting go, in which it takes no hold */
};

static const float REACH = 0.15f;       /* metres from the capsule to a ladder that it can hold */
static const float GRAB_DEGREES = 50;   /* off square, up to which the stick takes hold */
static const float CLIMB_COSINE = 0.5f; /* beyond this the stick moves it sideways */
static const float IN_FRONT = 0.5f;     /* the cosine between a face and the way to the capsule */
static const float SAME_FACE = 0.6f;    /* and between the faces held in two ticks running */
static const float MAX_LADDER_LEAN = -0.5f; /* the least y of a face's normal */
static const float OVER_AN_EDGE = 0.1f;     /* how far the ground's normal tips along the stick */

/* ---- Finding one ----------------------------------------------------------------------------- */

typedef struct ladder {
    float distance;  /* from the capsule's axis; infinite if there is no ladder */
    sc_vec3 outward; /* level, and toward the capsule */
    sc_vec3 point;
    uint32_t triangle;
    float bottom, top; /* of the part that is in reach */
} ladder_t;

typedef struct ladder_search {
    const sc_move *move;
    sc_capsule reach;
    ladder_t nearest;
} ladder_search_t;

static bool consider(void *context, uint32_t index, const sc_triangle *face) {
    ladder_search_t *search = context;
    const sc_move *move = search->move;
    sc_sweep_hit hit;
    if (!(sc_query_surface(move->query_world, index) & SC_LADDER) ||
        !sc_overlap_triangle(&search->reach, face, &hit)) {
        return true;
    }
    const sc_vec3 away = vec_normalize(vec_xz(hit.normal));
    const sc_vec3 normal = vec_scale(face->normal, vec_dot(face->normal, away) < 0 ? -1.0f : 1.0f);
    const sc_vec3 outward = vec_normalize(vec_xz(normal));
    if (normal.y >= move->ground_cosine || normal.y < MAX_LADDER_LEAN ||
        vec_dot(outward, away) < IN_FRONT ||
        (move->mover->climbing &&
         vec_dot(outward, sc_yaw_direction(move->mover->ladder_yaw)) > -SAME_FACE)) {
        return true;
    }
    ladder_t *nearest = &search->nearest;
    const float bottom = minf(nearest->bottom, minf(face->a.y, minf(face->b.y, face->c.y)));
    const float top = maxf(nearest->top, maxf(face->a.y, maxf(face->b.y, face->c.y)));
    if (hit.distance < nearest->distance ||
        (hit.distance == nearest->distance && index < nearest->triangle)) {
        *nearest = (ladder_t){hit.distance, outward, hit.point, .triangle = index};
    }
    nearest->bottom = bottom;
    nearest->top = top;
    return true;
}

/* It reaches a step below the foot, to keep hold while it gets onto a ledge above the last rung. */
static bool find_ladder(const sc_move *move, ladder_t *ladder) {
    ladder_search_t search = {move,
                              move_capsule(move, move->mover->foot, REACH),
                              {INFINITY, .bottom = INFINITY, .top = -INFINITY}};
    const float below = move->mover->radius + move->params->step_height;
    search.reach.bottom.y -= below;
    search.reach.length += below;
    sc_aabb box = aabb_around(search.reach.bottom, search.reach.radius);
    box.high.y += search.reach.length;
    sc_visit_box(move->query_world, box, consider, &search);
    *ladder = search.nearest;
    return ladder->distance < INFINITY;
}

/* ---- Taking hold and letting go -------------------------------------------------------------- */

static void log_climb(const sc_move *move, uint32_t triangle, sc_reason reason) {
    reason.at = move->mover->foot;
    sc_log_reason_about(move->log, move_solid(move, triangle), reason);
}

static void hold(sc_mover *mover, const ladder_t *ladder) {
    mover->ladder_yaw = sc_direction_yaw(vec_scale(ladder->outward, -1));
    mover->ground_triangle = ladder->triangle;
    mover->ground_point = mover->foot;
    mover->air = (sc_air_state){.cause = SC_WALKED_OFF, .start = mover->foot};
}

static void take_hold(sc_move *move, const ladder_t *ladder, bool from_the_top) {
    sc_mover *mover = move->mover;
    sc_move_leave_ground(move, SC_JUMPED);
    sc_move_regain_footing(mover);
    mover->climbing = true;
    mover->velocity = vec3(0, 0, 0);
    move->events = (sc_move_events){0}; /* the ladder was no obstacle */
    hold(mover, ladder);
    log_climb(
        move, ladder->triangle,
        (sc_reason){SC_CLIMB_STARTED, .value = move->params->climb_speed, .more = {from_the_top}});
}

void sc_move_let_go(sc_move *move, sc_climb_end how) {
    sc_mover *mover = move->mover;
    mover->climbing = false;
    mover->regrab_ticks = how == SC_CLIMB_LET_GO ? REGRAB_TICKS : 0;
    mover->coyote_left = mover->grounded ? 0 : to_ticks(move->params->coyote);
    log_climb(move, mover->ground_triangle, (sc_reason){SC_CLIMB_ENDED, .value = (float)how});
}

static bool is_going_over_an_edge(const sc_mover *mover, sc_vec3 heading) {
    for (uint32_t i = 0; i < mover->contact_count; i++) {
        if (mover->contacts[i].kind == SC_CONTACT_GROUND) {
            return vec_dot(mover->contacts[i].normal, heading) > OVER_AN_EDGE;
        }
    }
    return mover->air.cause == SC_WALKED_OFF && mover->air_ticks == 1;
}

static void try_to_climb_up(sc_move *move, const ladder_t *ladder, float degrees) {
    const sc_mover *mover = move->mover;
    const float speed = move->params->climb_speed;
    if (degrees > GRAB_DEGREES) {
        log_climb(move, ladder->triangle,
                  (sc_reason){SC_CLIMB_NOT_FACING, .value = degrees, .limit = GRAB_DEGREES});
    } else if (speed == 0) {
        log_climb(move, ladder->triangle, (sc_reason){.code = SC_CLIMB_OFF});
    } else if (mover->velocity.y > speed) {
        log_climb(move, ladder->triangle,
                  (sc_reason){SC_CLIMB_TOO_FAST, .value = mover->velocity.y, .limit = speed});
    } else {
        take_hold(move, ladder, false);
    }
}

/* This tick's contacts say whether there is any point in looking. */
void sc_move_reach_for_ladder(sc_move *move) {
    sc_mover *mover = move->mover;
    if (mover->regrab_ticks > 0) {
        mover->regrab_ticks--;
        return;
    }
    if (move->input->stick.x == 0 && move->input->stick.z == 0) {
        return;
    }
    const sc_vec3 heading = vec_normalize(move->input->stick);
    const bool at_wall = mover->touching & ~(1U << SC_CONTACT_GROUND);
    const bool at_edge = is_going_over_an_edge(mover, heading);
    ladder_t ladder;
    if (!(at_wall || at_edge) || move->input->weightless || sc_mover_is_dashing(mover) ||
        !find_ladder(move, &ladder)) {
        return;
    }
    const float away = vec_dot(heading, ladder.outward);
    const float across = vec_length(vec_cross(heading, ladder.outward));
    const float degrees = to_degrees(sc_atan2(across, fabsf(away)));
    const float step = mover->grounded ? move->params->step_height : 0;
    if (away < 0 && at_wall && ladder.top > mover->foot.y + step + SC_SAME_LEVEL) {
        try_to_climb_up(move, &ladder, degrees);
    } else if (away > 0 && at_edge && degrees <= GRAB_DEGREES && move->params->climb_speed > 0 &&
               ladder.bottom < mover->ground_point.y - snap_reach(move->params) &&
               ladder.top < mover->ground_point.y + move->params->step_height) {
        take_hold(move, &ladder, true);
    }
}

/* ---- Climbing -------------------------------------------------------------------------------- */

static bool step_off(sc_move *move, const sc_obstacle *obstacle, sc_climb_end how) {
    const sc_contact *contact = &obstacle->contact;
    const sc_ledge footing = sc_move_find_footing(move, contact, contact->point.y);
    if (footing.result != SC_STEPPED) {
        return false;
    }
    sc_move_let_go(move, how);
    sc_move_settle(move, contact, &footing);
    return true;
}

/* Ground at the ladder's top is what it is climbing down from; any lower is where it gets off. */
static void slide_on_ladder(sc_move *move, const ladder_t *ladder, sc_vec3 wish) {
    sc_planes planes = {0};
    for (int32_t i = 0; i < SC_MAX_PLANES; i++) {
        sc_obstacle obstacle;
        float fraction = 0;
        if (!sc_move_sweep(move, planes_slide(&planes, wish), INFINITY, &obstacle, &fraction)) {
            return;
        }
        const sc_contact *contact = &obstacle.contact;
        const bool is_rim = contact->point.y > ladder->top - SC_SAME_LEVEL;
        if (contact->kind == SC_CONTACT_GROUND && wish.y < 0 && !is_rim &&
            step_off(move, &obstacle, SC_CLIMB_AT_BOTTOM)) {
            return;
        }
        wish = vec_scale(wish, 1 - fraction);
        planes_add(&planes, contact->normal);
        if (wish.y < 0 && contact->normal.y > 0 && !obstacle.is_body) {
            const sc_vec3 round = planes_slide(&planes, vec_add_y(ladder->outward, -1));
            wish = vec_scale(vec_normalize(round), vec_length(wish));
        } else if (contact->kind == SC_CONTACT_CEILING) {
            log_climb(move, contact->triangle, (sc_reason){.code = SC_CLIMB_BLOCKED});
        }
        if (!obstacle.is_body) {
            sc_move_add_contact(move, contact);
        }
    }
}

/* Pressing in takes it round the top edge, and so onto the ledge. */
static void press_in(sc_move *move, const ladder_t *ladder, bool rising) {
    const sc_vec3 by = vec_scale(ladder->outward, -move->params->climb_speed * SC_DT);
    sc_obstacle obstacle;
    float fraction = 0;
    if (sc_move_sweep(move, by, INFINITY, &obstacle, &fraction) && !obstacle.is_body &&
        !(rising && obstacle.contact.kind == SC_CONTACT_GROUND &&
          step_off(move, &obstacle, SC_CLIMB_AT_TOP))) {
        sc_move_add_contact(move, &obstacle.contact);
    }
}

/* Level with the top it glides over the ledge without touching, so it feels for it. */
static void feel_for_ledge(sc_move *move) {
    const sc_vec3 foot = move->mover->foot;
    sc_obstacle below;
    float fraction = 0;
    if (!sc_move_sweep(move, vec3(0, -SC_SAME_LEVEL, 0), INFINITY, &below, &fraction) ||
        below.is_body || below.contact.kind != SC_CONTACT_GROUND ||
        !step_off(move, &below, SC_CLIMB_AT_TOP)) {
        move->mover->foot = foot;
    }
}

/* The highest that the foot may go: the ladder's top, or a ledge within a step of that. */
static float highest_foot(sc_move *move, const ladder_t *ladder) {
    const sc_vec3 foot = move->mover->foot;
    float highest = ladder->top;
    if (foot.y + move->params->climb_speed * SC_DT > highest) {
        sc_obstacle wall;
        float fraction = 0;
        const sc_vec3 by = vec_scale(ladder->outward, -2 * move->mover->radius);
        const bool met = sc_move_sweep(move, by, INFINITY, &wall, &fraction) && !wall.is_body;
        move->mover->foot = foot;
        if (met) {
            const sc_ledge ledge = sc_move_test_step(move, &wall.contact, ladder->top);
            highest = ledge.result == SC_STEPPED ? maxf(ledge.point.y, highest) : highest;
        }
    }
    return highest + SC_SKIN;
}

static sc_vec3 climbing_wish(const sc_move *move) {
    const sc_vec3 stick = move->input->stick;
    return vec_scale(stick, move->params->climb_speed / maxf(vec_xz_length(stick), 1));
}

static sc_vec3 climbing_velocity(const sc_move *move, const ladder_t *ladder) {
    const sc_vec3 wish = climbing_wish(move);
    const float speed = vec_length(wish);
    const float away = vec_dot(wish, ladder->outward);
    return fabsf(away) >= CLIMB_COSINE * speed ? vec3(0, away > 0 ? -speed : speed, 0)
                                               : vec_mul_add(wish, ladder->outward, -away);
}

bool sc_move_climb(sc_move *move) {
    sc_mover *mover = move->mover;
    ladder_t ladder;
    if (!find_ladder(move, &ladder) || move->params->climb_speed == 0) {
        mover->velocity.y = minf(mover->velocity.y, 0);
        sc_move_let_go(move, SC_CLIMB_OUT_OF_REACH);
        return false;
    }
    const sc_vec3 start = mover->foot;
    const sc_vec3 velocity = climbing_velocity(move, &ladder);
    sc_vec3 by = vec_scale(velocity, SC_DT);
    if (by.y > 0) {
        by.y = clampf(highest_foot(move, &ladder) - start.y, 0, by.y);
    }
    slide_on_ladder(move, &ladder, vec_mul_add(by, move->external_velocity, SC_DT));
    const float risen = mover->foot.y - start.y;
    const bool is_leaving_the_rim = velocity.y < 0 && (mover->touching & 1U << SC_CONTACT_GROUND);
    if (mover->climbing && !is_leaving_the_rim) {
        press_in(move, &ladder, velocity.y > 0);
    }
    const bool at_top = velocity.y > 0 && by.y < SC_CLEARANCE;
    if (mover->climbing && at_top) {
        feel_for_ledge(move);
    }
    if (!mover->climbing) {
        mover->velocity = climbing_wish(move);
        return true;
    }
    mover->velocity = vec_add_y(vec_xz(velocity), risen * SC_TICK_RATE);
    hold(mover, &ladder);
    if (at_top && vec_distance(start, mover->foot) < SC_CLEARANCE) {
        log_climb(move, ladder.triangle, (sc_reason){SC_CLIMB_BLOCKED, .value = 1});
    }
    return true;
}
