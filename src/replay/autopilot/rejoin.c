/* Finds the way back to the route after someone else has driven. */
#include "base/trig.h"
#include "collision/cast.h"
#include "replay/autopilot/autopilot.h"

enum {
    NUDGE_TICKS = 3 /* a takeover this short leaves the step as it was */
};

static const float MAX_WALK_DISTANCE = 40; /* metres */
static const float PROBE_SPACING = 0.25f;  /* metres between looks at the floor */
static const float SAME_FLOOR = 0.5f;      /* metres above or below */
static const float MAX_DROP = 3;           /* metres down to the floor, from a jump */

void autopilot_skip_tick(autopilot_t *self, bool placed) {
    self->ticks_off += placed ? NUDGE_TICKS + 1 : 1;
}

/* Moves a foot to the safe floor within reach of it, if there is one. */
static bool find_floor(const sc_game_state *frame, float depth, sc_vec3 *foot) {
    const sc_query_world space = sc_game_state_query_world(frame);
    const sc_mover_params *params = &frame->params.mover;
    sc_hit hit;
    if (!sc_cast_ray(&space, vec_add_y(*foot, maxf(params->step_height, PROBE_SPACING)),
                     vec_add_y(*foot, -depth), &hit)) {
        return false;
    }
    *foot = hit.point;
    return sc_slope_degrees(hit.normal) <= params->slope_limit &&
           hit.point.y > frame->stage->layout.pit &&
           !(sc_world_surface(space.world, hit.triangle) & SC_DEADLY);
}

static bool can_walk_to(const sc_game_state *frame, sc_vec3 goal) {
    const sc_query_world space = sc_game_state_query_world(frame);
    const sc_mover_params *params = &frame->params.mover;
    const float chest = maxf(params->height - params->radius, params->radius + PROBE_SPACING);
    sc_vec3 foot = frame->state->hero.mover.foot;
    if (!find_floor(frame, MAX_DROP, &foot)) {
        return false;
    }
    const sc_vec3 way = vec_normalize(vec_xz(vec_sub(goal, foot)));
    for (int32_t left = (int32_t)(vec_xz_distance(goal, foot) / PROBE_SPACING); left > 0; left--) {
        sc_vec3 next = vec_mul_add(foot, way, PROBE_SPACING);
        sc_hit hit;
        if (!find_floor(frame, SAME_FLOOR, &next) ||
            sc_cast_sphere(&space, vec_add_y(foot, chest), vec_add_y(next, chest), params->radius,
                           &hit)) {
            return false;
        }
        foot = next;
    }
    return fabsf(foot.y - goal.y) < SAME_FLOOR;
}

bool autopilot_rejoin(autopilot_t *self, const tick_view_t *now) {
    const bool strayed = self->ticks_off > NUDGE_TICKS;
    self->ticks_off = 0;
    if (!strayed) {
        return true;
    }
    const level_t *place = now->level;
    const uint32_t left_at = self->step;
    float nearest = MAX_WALK_DISTANCE;
    *self = (autopilot_t){0};
    for (uint32_t i = 0; i < place->route_count; i++) {
        const uint32_t index = (left_at + i) % place->route_count;
        const level_step_t *step = &place->route[index];
        const float distance = vec_distance(step->to, now->frame.state->hero.mover.foot);
        if (step->kind == LEVEL_STEP_TO && distance < nearest &&
            can_walk_to(&now->frame, step->to)) {
            nearest = distance;
            self->step = index;
        }
    }
    return nearest < MAX_WALK_DISTANCE;
}
