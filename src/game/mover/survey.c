/* Measures the level for the sake of an explanation. Nothing here changes the mover. */
#include "base/trig.h"
#include "game/mover/mover_internal.h"

enum {
    MAX_TRIANGLES = 256 /* that one measurement follows */
};

/* All in metres. */
static const float MAX_DROP = 10;
static const float WALL_DEPTH = 0.03f; /* either side of a face, within which a wall counts as it */
static const float CRACK = 0.002f;     /* between two triangles, that does not end a surface */

/* A line along a surface, to be followed to where that ends. */
typedef struct surface_trace {
    sc_vec3 start, way;
    sc_vec3 probe;       /* the surface is within this much of the line, to either side */
    bool ends_at_ground; /* as a wall does, even where its top slopes up from the lip */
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
    const sc_triangle *triangles = sc_world_triangles(move->query_world->world);
    float reached = 0;
    for (int32_t i = 0; i < MAX_TRIANGLES && reached < farthest; i++) {
        const sc_vec3 next = vec_mul_add(trace->start, trace->way, reached + CRACK);
        sc_hit hit;
        if (!move_ray(move, vec_sub(next, trace->probe), vec_add(next, trace->probe), &hit) ||
            (trace->ends_at_ground && hit.normal.y >= move->ground_cosine)) {
            break;
        }
        reached = maxf(far_side(trace, &triangles[hit.triangle]), reached + CRACK);
        *last = hit.triangle;
    }
    return minf(reached, farthest);
}

/* Up the face that was touched, from just inside it, since a contact may be on a wall's very end.
 */
static surface_trace_t trace_up_wall(const sc_move *move, const sc_contact *contact, sc_vec3 face) {
    const sc_triangle *t = &sc_world_triangles(move->query_world->world)[contact->triangle];
    const sc_vec3 middle = sc_triangle_middle(t);
    const sc_vec3 inside =
        vec_mul_add(contact->point, vec_normalize(vec_xz(vec_sub(middle, contact->point))), CRACK);
    const sc_vec3 outward = vec_normalize(vec_xz(face));
    const float lean = -face.y / vec_xz_length(face);
    return (surface_trace_t){inside, vec_add_y(vec_scale(outward, lean), 1),
                             vec_scale(outward, WALL_DEPTH), true};
}

sc_lip sc_measure_lip(const sc_move *move, const sc_contact *contact) {
    const sc_vec3 face = move_face(move, contact->triangle);
    const surface_trace_t up =
        sc_move_classify(move, face) == SC_CONTACT_WALL
            ? trace_up_wall(move, contact, face)
            : (surface_trace_t){
                  contact->point, {0, 1, 0}, vec_scale(contact_inward(contact), WALL_DEPTH), true};
    uint32_t triangle = contact->triangle;
    const float height = follow(move, &up, SC_MAX_WORLD_WIDTH, &triangle);
    const sc_vec3 end = vec_mul_add(up.start, up.way, height);
    /* The last face may lean otherwise than the first. */
    const sc_triangle *last = &sc_world_triangles(move->query_world->world)[triangle];
    const float facing = vec_dot(last->normal, up.probe);
    const bool leans = height > CRACK && facing != 0;
    const float aside = leans ? vec_dot(last->normal, vec_sub(last->a, end)) / facing : 0;
    return (sc_lip){vec_mul_add(end, up.probe, aside), triangle};
}

float sc_nav_build_edge_slope(const sc_move *move, const sc_lip *lip) {
    const sc_triangle *t = &sc_world_triangles(move->query_world->world)[lip->triangle];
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

float sc_measure_take_off(const sc_move *move, sc_vec3 lip) {
    const sc_mover *mover = move->mover;
    const sc_vec3 from_ground = vec_xz(vec_sub(mover->air.start, mover->ground_point));
    const sc_vec3 heading = vec_normalize(vec_xz(vec_sub(lip, mover->air.start)));
    const surface_trace_t ahead = {
        vec_add(mover->ground_point,
                vec_add_y(from_ground, rise_along(mover->ground_normal, from_ground))),
        vec_add_y(heading, rise_along(mover->ground_normal, heading)),
        {0, -snap_reach(move->params) - SC_SAME_LEVEL, 0},
        false};
    uint32_t last = 0;
    const float ground_left = follow(move, &ahead, vec_xz_distance(lip, mover->air.start), &last);
    /* Past the edge, the edge is what it last stood on. */
    return ground_left > 0 ? ground_left : -vec_length(from_ground);
}

bool sc_measure_below(const sc_move *move, sc_hit *hit) {
    const sc_vec3 foot = move->mover->foot;
    return move_ray(move, foot, vec_add_y(foot, -MAX_DROP), hit);
}
