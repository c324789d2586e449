/* Logs what a move met, with the measurements that explain it. Nothing here changes where it goes.
 * An event marks the start of a contact; its reason repeats while it lasts. */
#include "base/timestep.h"
#include "base/trig.h"
#include "collision/body.h"
#include "game/mover/mover_internal.h"

/* ---- Measurements ---------------------------------------------------------------------------- */

enum {
    MAX_TRIANGLES = 256 /* that one measurement follows */
};

/* All in metres. */
static const float MAX_DROP = 10;
static const float WALL_DEPTH = 0.03f; /* either side of a face, within which a wall counts as it */
static const float CRACK = 0.002f;     /* between two triangles, that does not end a surface */

static const float SHEER = 0.05f; /* the most y in the normal of an upright face */

typedef struct sc_lip {
    sc_vec3 point;
    uint32_t triangle;
} sc_lip;

/* A line along a surface, to be followed to where that ends. */
typedef struct surface_trace {
    sc_vec3 start, way;
    sc_vec3 probe;       /* the surface is within this much of the line, to either side */
    bool ends_at_ground; /* as a wall does, even where its top slopes up from the lip */
    float known;         /* how far it goes on the triangle that it starts on, if that is known */
} surface_trace_t;

/* How far along the trace a triangle reaches, as seen down the probe. */
static float far_side(const surface_trace_t *trace, const sc_triangle *triangle) {
    const sc_vec3 corners[] = {triangle->a, triangle->b, triangle->c, triangle->a};
    const float winding = vec_dot(triangle->normal, trace->probe) < 0 ? -1.0f : 1.0f;
    float nearest = INFINITY;
    for (int32_t i = 0; i < 3; i++) {
        const sc_vec3 outward =
            vec_scale(vec_cross(vec_sub(corners[i + 1], corners[i]), trace->probe), winding);
        const float leaving = vec_dot(outward, trace->way);
        if (leaving > 0) {
            nearest = minf(nearest, vec_dot(outward, vec_sub(corners[i], trace->start)) / leaving);
        }
    }
    return nearest < INFINITY ? nearest : 0;
}

/* How far the surface goes, triangle after triangle; 0 if it is not there at the start. `last`
 * becomes the triangle that it ends on. */
static float follow(const sc_move *move, const surface_trace_t *trace, float farthest,
                    uint32_t *last) {
    float reached = trace->known;
    for (int32_t i = 0; i < MAX_TRIANGLES && reached < farthest; i++) {
        const sc_vec3 next = vec_mul_add(trace->start, trace->way, reached + CRACK);
        sc_hit hit;
        if (!move_ray(move, vec_sub(next, trace->probe), vec_add(next, trace->probe), &hit) ||
            (trace->ends_at_ground && hit.normal.y >= move->ground_cosine)) {
            break;
        }
        const sc_triangle face = sc_query_triangle(move->query_world, hit.triangle);
        reached = maxf(far_side(trace, &face), reached + CRACK);
        *last = hit.triangle;
    }
    return minf(reached, farthest);
}

/* Up (1) or down (-1) the face that was touched, from just inside it, since a contact may be on a
 * wall's very end. */
static surface_trace_t trace_wall(const sc_move *move, const sc_contact *contact, sc_vec3 face,
                                  float up) {
    const sc_triangle posed = sc_query_triangle(move->query_world, contact->triangle);
    const sc_triangle *t = &posed;
    const sc_vec3 middle = sc_triangle_middle(t);
    const sc_vec3 inside =
        vec_mul_add(contact->point, vec_normalize(vec_xz(vec_sub(middle, contact->point))), CRACK);
    const sc_vec3 outward = vec_normalize(vec_xz(face));
    const float lean = -face.y / vec_xz_length(face);
    surface_trace_t trace = {inside, vec_scale(vec_add_y(vec_scale(outward, lean), 1), up),
                             vec_scale(outward, WALL_DEPTH), .ends_at_ground = true};
    trace.known = maxf(far_side(&trace, t), 0);
    return trace;
}

/* The top of the wall that a contact is with, which may belong to a solid stacked on that one. */
static sc_lip sc_measure_lip(const sc_move *move, const sc_contact *contact) {
    const sc_vec3 face = move_face(move, contact->triangle);
    const surface_trace_t up =
        sc_move_classify(move, face) == SC_CONTACT_WALL
            ? trace_wall(move, contact, face, 1)
            : (surface_trace_t){contact->point,
                                {0, 1, 0},
                                vec_scale(contact_inward(contact), WALL_DEPTH),
                                .ends_at_ground = true};
    uint32_t triangle = contact->triangle;
    const float height = follow(move, &up, SC_MAX_WORLD_WIDTH, &triangle);
    const sc_vec3 end = vec_mul_add(up.start, up.way, height);
    /* The last face may lean otherwise than the first. */
    const sc_triangle posed = sc_query_triangle(move->query_world, triangle);
    const sc_triangle *last = &posed;
    const float facing = vec_dot(last->normal, up.probe);
    const bool leans = height > CRACK && facing != 0;
    const float aside = leans ? vec_dot(last->normal, vec_sub(last->a, end)) / facing : 0;
    return (sc_lip){vec_mul_add(end, up.probe, aside), triangle};
}

/* How steeply the edge that a lip is on goes up from there; 0 if it does not. */
static float edge_slope(const sc_move *move, const sc_lip *lip) {
    const sc_triangle posed = sc_query_triangle(move->query_world, lip->triangle);
    const sc_triangle *t = &posed;
    const sc_vec3 corners[] = {t->a, t->b, t->c, t->a};
    float steepest = 0;
    for (int32_t i = 0; i < 3; i++) {
        const sc_vec3 way = vec_normalize(vec_sub(corners[i + 1], corners[i]));
        const bool rises = maxf(corners[i].y, corners[i + 1].y) > lip->point.y + CRACK;
        if (rises && vec_length(vec_cross(vec_sub(lip->point, corners[i]), way)) < 2 * CRACK) {
            steepest = maxf(steepest, to_degrees(sc_atan2(fabsf(way.y), vec_xz_length(way))));
        }
    }
    return steepest;
}

/* How far short of the ground's edge a jump toward `lip` took off; negative if past the edge. */
static float sc_measure_take_off(const sc_move *move, sc_vec3 lip) {
    const sc_mover *mover = move->mover;
    const sc_vec3 from_ground = vec_xz(vec_sub(mover->air.start, mover->ground_point));
    const sc_vec3 heading = vec_normalize(vec_xz(vec_sub(lip, mover->air.start)));
    const surface_trace_t ahead = {
        vec_add(mover->ground_point,
                vec_add_y(from_ground, rise_along(mover->ground_normal, from_ground))),
        vec_add_y(heading, rise_along(mover->ground_normal, heading)),
        {0, -snap_reach(move->params) - SC_SAME_LEVEL, 0},
        .ends_at_ground = false};
    uint32_t last = 0;
    const float ground_left = follow(move, &ahead, vec_xz_distance(lip, mover->air.start), &last);
    /* Past the edge, the edge is what it last stood on. */
    return ground_left > 0 ? ground_left : -vec_length(from_ground);
}

/* What is under the foot, if that is near. */
static bool sc_measure_below(const sc_move *move, sc_hit *hit) {
    const sc_vec3 foot = move->mover->foot;
    return move_ray(move, foot, vec_add_y(foot, -MAX_DROP), hit);
}

/* As opposed to on an edge, whichever way the face is wound or leans. */
static bool touches_face(const sc_move *move, const sc_contact *contact) {
    return fabsf(vec_dot(contact->normal, move_face(move, contact->triangle))) > SC_SAME_NORMAL;
}

static bool sweep_at_height(const sc_move *move, sc_vec3 foot, float height, sc_vec3 by,
                            sc_sweep_hit *hit) {
    sc_capsule capsule = move_capsule(move, foot, 0);
    capsule.length = height - 2 * capsule.radius;
    const sc_sweep sweep = {vec_normalize(by), vec_length(by), .first_leg = INFINITY};
    sc_sweep_info info;
    return sc_sweep_capsule(move->query_world, move->cache, &capsule, &sweep, hit, &info);
}

/* The height above the foot of a roof or a beam that a shorter capsule would go under; or 0. */
static float measure_headroom(const sc_move *move, const sc_contact *contact) {
    const sc_mover *mover = move->mover;
    const sc_vec3 face = move_face(move, contact->triangle);
    if (contact->kind == SC_CONTACT_CEILING ||
        (contact->normal.y < -SHEER && !touches_face(move, contact))) {
        return move->events.refusal.happened
                   ? 0
                   : mover->height - mover->radius * (1 + contact->normal.y);
    }
    const float most = contact->point.y - mover->foot.y;
    if (face.y > SHEER || most < 2 * mover->radius) {
        return 0;
    }
    const surface_trace_t down = trace_wall(move, contact, face, -1);
    uint32_t last = 0;
    const float room = contact->point.y - follow(move, &down, mover->height, &last) - mover->foot.y;
    const float shorter = room - 2 * SC_SAME_LEVEL;
    const sc_vec3 under = vec_scale(contact_inward(contact), mover->radius);
    sc_sweep_hit hit;
    const bool fits =
        shorter >= 2 * mover->radius &&
        !sweep_at_height(move, vec_add_y(mover->foot, SC_SAME_LEVEL), shorter,
                         vec_add_y(under, rise_along(mover->ground_normal, under)), &hit);
    return fits ? room : 0;
}

/* The width between two walls that it touches; or 0 if they meet, as in a corner. */
static float measure_gap(const sc_move *move, const sc_contact *one, const sc_contact *other) {
    sc_vec3 across = vec_xz(vec_sub(other->point, one->point));
    if (touches_face(move, other) && !touches_face(move, one)) {
        across = vec_scale(other->normal, vec_dot(across, other->normal));
    } else if (touches_face(move, one) && !touches_face(move, other)) {
        return measure_gap(move, other, one);
    }
    const sc_vec3 middle = vec_mul_add(one->point, across, 0.5f);
    const sc_vec3 square = vec_normalize(vec3(across.z, 0, -across.x));
    const sc_vec3 through =
        vec_scale(square, vec_dot(square, vec_add(one->normal, other->normal)) < 0 ? 1.0f : -1.0f);
    sc_hit hit;
    const bool is_closed = move_ray(move, vec_mul_add(middle, through, -WALL_DEPTH),
                                    vec_mul_add(middle, through, 2 * move->mover->radius), &hit);
    return is_closed || vec_length(across) < WALL_DEPTH ? 0 : vec_length(across);
}

/* ---- Events and reasons ---------------------------------------------------------------------- */

enum {
    DEBOUNCE_TICKS = 6 /* a contact that resumes within this time is the same one */
};

static const float SAME_WALL = 0.8f; /* the cosine between two normals */
static const float JOLT = 1;         /* m/s lost to a second wall, for that to be a bump too */
static const float NEAR_MISS = 1; /* metres from a jump's apex up to a lip that it was meant for */
static const float LIP_INSET = 0.05f; /* metres */
static const float INTO_GAP = 0.5f;   /* metres below the take-off */
static const float MAX_MISS = 4; /* metres; a ledge any farther was not what the jump was for */
static const float ABOUT_TO_HIT = 0.1f; /* metres; the hit itself will then be reported */

static void log_move_event(const sc_move *move, sc_event_kind kind, float value, sc_vec3 at) {
    sc_log_event(move->log, (sc_event){.kind = kind, .value = value, .at = at});
}

static void log_move_reason(const sc_move *move, const sc_contact *about, sc_reason reason) {
    reason.at = about->point;
    sc_log_reason_about(move->log, move_solid(move, about->triangle), reason);
}

static void report_drop(const sc_move *move) {
    const sc_mover *mover = move->mover;
    const sc_mover_params *params = move->params;
    sc_reason reason = {.code = SC_LEFT_GROUND,
                        .value = -1,
                        .limit = params->snap ? snap_reach(params) : 0,
                        .at = mover->foot};
    sc_hit below;
    if (sc_measure_below(move, &below)) {
        reason.value = maxf(mover->ground_point.y - below.point.y, 0);
        reason.more[0] = sc_slope_degrees(below.normal);
        reason.more[1] = params->slope_limit;
    }
    sc_log_reason(move->log, reason);
}

void sc_move_report_leaving(const sc_move *move) {
    const bool lifted_off = move->external_velocity.y > 0;
    log_move_event(move, SC_EVENT_LEAVE, vec_xz_length(move->mover->velocity), move->mover->foot);
    if (move->log && !lifted_off) {
        report_drop(move);
    }
}

void sc_move_report_landing(const sc_move *move, const sc_contact *contact) {
    const sc_mover *mover = move->mover;
    const float speed = maxf(-(mover->velocity.y + move->external_velocity.y), 0);
    log_move_event(move, SC_EVENT_LAND, speed, mover->foot);
    log_move_reason(move, contact,
                    (sc_reason){.code = SC_LANDED,
                                .value = speed,
                                .more = {(float)(mover->air_ticks + 1), mover->air.apex,
                                         vec_xz_distance(mover->foot, mover->air.start)}});
    sc_move_report_early_press(move);
}

/* Whether there is ground on top of a lip. */
static bool can_stand_on(const sc_move *move, sc_vec3 lip, const sc_contact *contact) {
    const sc_vec3 top = vec_mul_add(lip, contact_inward(contact), LIP_INSET);
    sc_hit hit;
    return move_ray(move, vec_add_y(top, 2 * LIP_INSET), vec_add_y(top, -2 * LIP_INSET), &hit) &&
           hit.normal.y >= move->ground_cosine;
}

/* Says so if a jump has come down before the side of a ledge that it might have been meant for. */
static void report_short_jump(const sc_move *move, const sc_contact *contact, float gap) {
    const sc_mover *mover = move->mover;
    const sc_lip top = sc_measure_lip(move, contact);
    const sc_vec3 lip = top.point;
    if (lip.y < mover->foot.y || lip.y > mover->air.start.y + mover->air.apex + NEAR_MISS ||
        !can_stand_on(move, lip, contact)) {
        return;
    }
    log_move_event(move, SC_EVENT_JUMP_SHORT, lip.y - mover->foot.y, lip);
    sc_log_reason_about(move->log, move_solid(move, gap > 0 ? top.triangle : contact->triangle),
                        (sc_reason){.code = gap > 0 ? SC_JUMP_INTO_GAP : SC_JUMP_SHORT,
                                    .value = lip.y - mover->foot.y,
                                    .limit = gap,
                                    .at = lip,
                                    .more = {sc_measure_take_off(move, lip), mover->air.apex,
                                             vec_xz_distance(mover->foot, mover->air.start)}});
}

/* A jump that drops into a gap may never meet the far side, so that is looked for on the way down.
 */
static void report_gap(const sc_move *move, const sc_move_start *before) {
    const sc_mover *mover = move->mover;
    const float sunk = mover->air.start.y - INTO_GAP;
    if (mover->air.cause != SC_JUMPED || mover->fell_short || move->input->weightless ||
        before->foot.y < sunk || mover->foot.y >= sunk) {
        return;
    }
    const sc_vec3 heading = vec_normalize(vec_xz(vec_sub(mover->foot, mover->air.start)));
    const sc_vec3 front = vec_mul_add(mover->foot, heading, move->mover->radius);
    sc_hit hit;
    if (move_ray(move, front, vec_mul_add(front, heading, MAX_MISS), &hit) &&
        sc_move_classify(move, hit.normal) == SC_CONTACT_WALL &&
        hit.fraction * MAX_MISS > ABOUT_TO_HIT) {
        const sc_contact side = {hit.point, hit.normal, SC_CONTACT_WALL, hit.triangle};
        report_short_jump(move, &side, hit.fraction * MAX_MISS);
    }
}

static bool was_touching(const sc_move_start *before, sc_vec3 normal) {
    for (uint32_t i = 0; i < before->contact_count; i++) {
        if (vec_dot(before->normals[i], normal) > SAME_WALL) {
            return true;
        }
    }
    return false;
}

static bool is_new(const sc_impact *impact, const sc_move_start *before, int32_t debounce) {
    /* A body that draws away is caught up with over and over. */
    const bool is_body = (impact->contact.triangle & SC_BODY_TRIANGLE) != 0;
    return debounce == 0 ||
           (impact->speed_lost > JOLT && !is_body && !was_touching(before, impact->contact.normal));
}

static void report_wall(const sc_move *move, const sc_move_start *before) {
    const sc_impact *wall = &move->events.wall;
    const sc_mover *mover = move->mover;
    if (is_new(wall, before, before->bump_debounce_ticks)) {
        log_move_event(move, SC_EVENT_BUMP, wall->speed_lost, wall->contact.point);
    }
    if (mover->fell_short && !before->fell_short) {
        report_short_jump(move, &wall->contact, 0);
    }
    log_move_reason(
        move, &wall->contact,
        (sc_reason){.code = SC_WALL,
                    .value = wall->speed_lost,
                    .more = {vec_xz_length(vec_add(mover->velocity, move->external_velocity))}});
}

static void report_ceiling(const sc_move *move, const sc_move_start *before) {
    const sc_impact *ceiling = &move->events.ceiling;
    if (!(before->touching & 1U << SC_CONTACT_CEILING)) {
        log_move_event(move, SC_EVENT_BUMP, ceiling->speed_lost, ceiling->contact.point);
    }
    log_move_reason(move, &ceiling->contact,
                    (sc_reason){.code = SC_CEILING, .value = ceiling->speed_lost});
}

static void report_slope(const sc_move *move) {
    const sc_contact *contact = &move->events.slope.contact;
    log_move_reason(move, contact,
                    (sc_reason){.code = SC_SLIDING,
                                .value = sc_slope_degrees(move_face(move, contact->triangle)),
                                .limit = move->params->slope_limit,
                                .more = {move->mover->grounded, move->mover->wedged}});
}

/* Treads shallower than the capsule's curve let it touch the second riser first. */
static float stairs_below(const sc_move *move, const sc_contact *contact, const sc_lip *lip) {
    const float base = move->events.refused.base;
    const sc_vec3 front = vec_mul_add(contact->point, contact_inward(contact), -SC_SKIN);
    sc_hit hit;
    if (!move_ray(move, front, vec3(front.x, base + SC_SAME_LEVEL, front.z), &hit) ||
        hit.normal.y < move->ground_cosine || hit.point.y >= lip->point.y) {
        return 0;
    }
    const sc_ledge tread = {SC_STEPPED, hit.point, hit.normal, hit.triangle, .base = base};
    return sc_move_steep_stairs(move, contact, &tread);
}

static sc_reason about(const sc_move *move, sc_reason_code code, uint32_t triangle, sc_vec3 at) {
    return (sc_reason){.code = code, .solid = move_solid(move, triangle), .at = at};
}

static sc_reason too_steep(const sc_move *move, const sc_lip *top, float slope, bool is_flight) {
    sc_reason reason = about(move, SC_STEP_TOO_STEEP, top->triangle, top->point);
    reason.value = slope;
    reason.limit = is_flight ? move->params->stair_limit : move->params->slope_limit;
    reason.more[0] = top->point.y - move->events.refused.base;
    reason.more[1] = is_flight;
    return reason;
}

/* No top was found within a step: it is higher, or there is only a steep edge or face. */
static sc_reason explain_missing_top(const sc_move *move) {
    const sc_ledge *ledge = &move->events.refused;
    const sc_contact riser = {ledge->point, ledge->normal, SC_CONTACT_WALL, ledge->triangle};
    const sc_lip lip = sc_measure_lip(move, &riser);
    const float height = lip.point.y - ledge->base;
    if (height <= move->params->step_height) {
        const float edge = edge_slope(move, &lip);
        const float face = sc_slope_degrees(move_face(move, lip.triangle));
        return too_steep(move, &lip, edge > move->params->slope_limit ? edge : face, false);
    }
    const float stairs = stairs_below(move, &riser, &lip);
    if (stairs > 0) {
        return too_steep(move, &(sc_lip){riser.point, riser.triangle}, stairs, true);
    }
    sc_reason reason = about(move, SC_STEP_TOO_HIGH, lip.triangle, lip.point);
    reason.value = height;
    reason.limit = move->params->step_height;
    reason.more[0] = fabsf(ledge->base - move->mover->foot.y) > SC_SAME_LEVEL;
    return reason;
}

static sc_reason explain_refusal(const sc_move *move) {
    const sc_ledge *ledge = &move->events.refused;
    const sc_lip top = {ledge->point, ledge->triangle};
    if (ledge->result == SC_STEP_TOO_HIGH) {
        return explain_missing_top(move);
    }
    if (ledge->result == SC_STEP_TOO_STEEP) {
        const bool is_flight = ledge->stair_slope > 0;
        return too_steep(move, &top,
                         is_flight ? ledge->stair_slope : sc_slope_degrees(ledge->normal),
                         is_flight);
    }
    const float height = top.point.y - ledge->base;
    sc_reason reason = about(move, SC_STEP_NO_HEADROOM, ledge->roof_triangle, ledge->roof);
    reason.value = maxf(ledge->roof.y - top.point.y, 0);
    reason.limit = move->mover->height;
    reason.more[0] = height < SC_SAME_LEVEL ? 0 : height;
    return reason;
}

/* Where the capsule would fit but for its skin, the skin is what it needs more. */
static sc_reason count_skin(sc_reason reason) {
    const bool is_about_room =
        reason.code == SC_GAP_TOO_NARROW || reason.code == SC_STEP_NO_HEADROOM;
    if (is_about_room && reason.value > reason.limit - SC_SKIN) {
        reason.limit += 2 * SC_SKIN;
    }
    return reason;
}

static void report_refusal(const sc_move *move, const sc_move_start *before) {
    const sc_reason reason = count_skin(explain_refusal(move));
    if (reason.code == SC_STEP_TOO_STEEP && reason.value <= reason.limit) {
        return; /* It only grazed a corner, which the reason about the wall covers. */
    }
    const bool is_door = reason.code == SC_STEP_TOO_HIGH && reason.value > move->mover->height &&
                         (move->events.refused.triangle & SC_BODY_TRIANGLE) != 0;
    if (!is_door && is_new(&move->events.wall, before, before->refusal_debounce_ticks)) {
        const float height = reason.code == SC_STEP_TOO_HIGH ? reason.value : reason.more[0];
        log_move_event(move, SC_EVENT_STEP_REFUSED, height, move->events.refusal.contact.point);
    }
    sc_log_reason_about(move->log, reason.solid, reason);
}

/* Whether the wall that it has met stops it only because it is too tall or too wide. */
static bool explain_no_room(const sc_move *move, sc_reason *reason) {
    const sc_mover *mover = move->mover;
    const sc_contact *wall = &move->events.wall.contact;
    *reason = about(move, SC_STEP_NO_HEADROOM, wall->triangle, wall->point);
    reason->value = measure_headroom(move, wall);
    reason->limit = mover->height;
    for (uint32_t i = 0; reason->value == 0 && i < mover->contact_count; i++) {
        const sc_contact *other = &mover->contacts[i];
        if (wall->kind == SC_CONTACT_WALL && other->kind == SC_CONTACT_WALL &&
            vec_dot(wall->normal, other->normal) < SC_SAME_NORMAL) {
            reason->code = SC_GAP_TOO_NARROW;
            reason->value = measure_gap(move, wall, other);
            reason->limit = 2 * mover->radius;
        }
    }
    /* At speed, a tick's two contacts may be from different places. */
    return reason->value > 0 && reason->value <= reason->limit + 2 * SC_SKIN;
}

static void report_obstacle(const sc_move *move, const sc_move_start *before) {
    const sc_impact *wall = &move->events.wall;
    sc_reason reason;
    if (wall->happened && (move->mover->grounded || wall->contact.kind == SC_CONTACT_CEILING) &&
        explain_no_room(move, &reason)) {
        if (is_new(wall, before, before->bump_debounce_ticks)) {
            log_move_event(move, SC_EVENT_STEP_REFUSED, 0, reason.at);
        }
        sc_log_reason_about(move->log, reason.solid, count_skin(reason));
    } else if (move->events.refusal.happened) {
        report_refusal(move, before);
    }
}

void sc_move_report_cannot_stand(const sc_move *move, float height) {
    const sc_mover *mover = move->mover;
    const sc_vec3 up = {0, height - mover->height + SC_SKIN, 0};
    sc_sweep_hit hit;
    if (move->log && sweep_at_height(move, mover->foot, mover->height, up, &hit)) {
        const sc_contact roof = sc_move_contact(move, &hit);
        log_move_reason(move, &roof,
                        (sc_reason){.code = SC_CANNOT_STAND,
                                    .value = mover->height + hit.distance,
                                    .limit = height});
    }
}

void sc_move_report_cannot_widen(const sc_move *move, const sc_contact *in_the_way) {
    log_move_reason(move, in_the_way,
                    (sc_reason){.code = SC_CANNOT_WIDEN,
                                .value = move->mover->radius,
                                .limit = move->params->radius});
}

static void report_step(const sc_move *move) {
    const sc_ledge *ledge = &move->events.climbed;
    const float height = ledge->point.y - ledge->base;
    log_move_event(move, SC_EVENT_STEP, height, ledge->point);
    sc_log_reason_about(move->log, move_solid(move, ledge->triangle),
                        (sc_reason){.code = SC_STEPPED,
                                    .value = height,
                                    .limit = move->params->step_height,
                                    .at = ledge->point});
}

static void report_events(const sc_move *move, const sc_move_start *before) {
    const sc_move_events *events = &move->events;
    report_gap(move, before);
    if (events->stepped) {
        report_step(move);
    }
    report_obstacle(move, before);
    if (events->wall.happened) {
        report_wall(move, before);
    }
    if (events->ceiling.happened) {
        report_ceiling(move, before);
    }
    if (events->slope.happened) {
        report_slope(move);
    }
    if (events->body.happened) {
        sc_log_reason(move->log, (sc_reason){.code = SC_BODY_IN_WAY,
                                             .value = events->body.speed_lost,
                                             .at = events->body.contact.point});
    }
    if (events->snapped > 0 && move->params->snap) {
        sc_log_reason(move->log, (sc_reason){.code = SC_SNAPPED,
                                             .value = events->snapped,
                                             .limit = snap_reach(move->params),
                                             .at = move->mover->foot});
    }
}

static uint8_t next_debounce(uint8_t debounce, const sc_impact *impact) {
    return (uint8_t)(impact->happened ? DEBOUNCE_TICKS : maxi(debounce - 1, 0));
}

void sc_move_report(sc_move *move, const sc_move_start *before) {
    sc_mover *mover = move->mover;
    mover->bump_debounce_ticks = next_debounce(mover->bump_debounce_ticks, &move->events.wall);
    mover->refusal_debounce_ticks =
        next_debounce(mover->refusal_debounce_ticks, &move->events.refusal);
    if (move->log) {
        report_events(move, before);
    }
}
