/* Measures the level for the sake of an explanation. Nothing here changes the mover. */
#include "sim/mover/move.h"

enum {
    HALVINGS = 12
};

/* All in metres. */
static const float TALLEST_WALL = 100;
static const float LONGEST_RUN_UP = 50;
static const float DEEPEST_DROP = 10;
static const float WALL_DEPTH = 0.03f; /* either side of a face, within which a wall counts as it */
static const float FIRST_PACE = 0.1f;

/* A line to search along for the place where something ends. */
typedef struct trail {
    const sc_move *move;
    sc_vec3 start, way;
    sc_vec3 feeler; /* a ray from this far before each point to this far after it */
} trail;

static bool is_solid_at(const trail *t, float distance) {
    const sc_vec3 point = vec_along(t->start, t->way, distance);
    sc_hit hit;
    return move_ray(t->move, vec_sub(point, t->feeler), vec_add(point, t->feeler), &hit);
}

/* The distance at which the feeler's answer stops being `was`: by lengthening paces, then halves.
 */
static float find_change(const trail *t, bool was, float farthest) {
    float same = 0;
    float changed = minf(FIRST_PACE, farthest);
    while (is_solid_at(t, changed) == was) {
        if (changed >= farthest) {
            return farthest;
        }
        same = changed;
        changed = minf(changed + maxf(FIRST_PACE, changed / 4), farthest);
    }
    for (int32_t i = 0; i < HALVINGS; i++) {
        const float middle = (same + changed) / 2;
        *(is_solid_at(t, middle) == was ? &same : &changed) = middle;
    }
    return changed;
}

sc_vec3 sc_survey_lip(const sc_move *move, const sc_contact *contact) {
    const sc_vec3 inward = contact_inward(contact);
    const sc_vec3 face = move_face(move, contact->triangle);
    const bool leans = sc_move_classify(move, face) == SC_CONTACT_WALL;
    const float facing = vec_dot(face, inward);
    const float lean = leans && fabsf(facing) > 0.5f ? -face.y / facing : 0;
    const trail up = {move, contact->point, vec_raise(vec_scale(inward, lean), 1),
                      vec_scale(inward, WALL_DEPTH)};
    return vec_along(up.start, up.way, find_change(&up, true, TALLEST_WALL));
}

float sc_survey_take_off(const sc_move *move, sc_vec3 lip) {
    const sc_vec3 start = move->mover->arc.start;
    const float span = minf(vec_flat_distance(lip, start), LONGEST_RUN_UP);
    const sc_vec3 heading = vec_unit(vec_flat(vec_sub(move->mover->foot, start)));
    const sc_vec3 ground = move->mover->ground_point;
    const float level = ground.y + rise_along(move->mover->ground_normal, vec_sub(start, ground));
    const float rise = rise_along(move->mover->ground_normal, heading);
    trail along = {move,
                   {start.x, level, start.z},
                   vec_raise(heading, rise),
                   {0, -snap_reach(move->params) - SC_SAME_LEVEL, 0}};
    if (is_solid_at(&along, 0)) {
        return find_change(&along, true, span);
    }
    along.way = vec_scale(along.way, -1);
    return -find_change(&along, false, vec_flat_distance(start, ground) + FIRST_PACE);
}

float sc_survey_drop(const sc_move *move) {
    const sc_vec3 foot = move->mover->foot;
    sc_hit hit;
    if (!move_ray(move, foot, vec_raise(foot, -DEEPEST_DROP), &hit)) {
        return -1;
    }
    return maxf(move->mover->ground_point.y - hit.point.y, 0);
}
