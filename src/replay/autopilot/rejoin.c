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

void autopilot_skip_tick(autopilot_t *autopilot, bool placed) {
    autopilot->ticks_off += placed ? NUDGE_TICKS + 1 : 1;
}

/* Moves a foot to the safe floor within reach of it, if there is one. */
static bool find_floor(const sc_game_state *game, float depth, sc_vec3 *foot) {
    const sc_query_world query_world = sc_game_state_query_world(game);
    const sc_mover_params *params = &game->params.mover;
    sc_hit hit;
    if (!sc_cast_ray(&query_world, vec_add_y(*foot, maxf(params->step_height, PROBE_SPACING)),
                     vec_add_y(*foot, -depth), &hit)) {
        return false;
    }
    *foot = hit.point;
    return sc_slope_degrees(hit.normal) <= params->slope_limit &&
           hit.point.y > game->def->spawns.pit &&
           !(sc_world_surface(query_world.world, hit.triangle) & SC_DEADLY);
}

static bool can_walk_to(const sc_game_state *game, sc_vec3 goal) {
    const sc_query_world query_world = sc_game_state_query_world(game);
    const sc_mover_params *params = &game->params.mover;
    const float chest = maxf(params->height - params->radius, params->radius + PROBE_SPACING);
    sc_vec3 foot = game->state->hero.mover.foot;
    if (!find_floor(game, MAX_DROP, &foot)) {
        return false;
    }
    const sc_vec3 way = vec_normalize(vec_xz(vec_sub(goal, foot)));
    for (int32_t left = (int32_t)(vec_xz_distance(goal, foot) / PROBE_SPACING); left > 0; left--) {
        sc_vec3 next = vec_mul_add(foot, way, PROBE_SPACING);
        sc_hit hit;
        if (!find_floor(game, SAME_FLOOR, &next) ||
            sc_cast_sphere(&query_world, vec_add_y(foot, chest), vec_add_y(next, chest),
                           params->radius, &hit)) {
            return false;
        }
        foot = next;
    }
    return fabsf(foot.y - goal.y) < SAME_FLOOR;
}

bool autopilot_rejoin(autopilot_t *autopilot, const tick_view_t *tick_view) {
    const bool strayed = autopilot->ticks_off > NUDGE_TICKS;
    autopilot->ticks_off = 0;
    if (!strayed) {
        return true;
    }
    const level_t *level = tick_view->level;
    const uint32_t left_at = autopilot->step;
    float nearest = MAX_WALK_DISTANCE;
    *autopilot = (autopilot_t){0};
    for (uint32_t i = 0; i < level->route_count; i++) {
        const uint32_t index = (left_at + i) % level->route_count;
        const level_step_t *step = &level->route[index];
        const float distance = vec_distance(step->to, tick_view->game.state->hero.mover.foot);
        if (step->kind == LEVEL_STEP_TO && distance < nearest &&
            can_walk_to(&tick_view->game, step->to)) {
            nearest = distance;
            autopilot->step = index;
        }
    }
    return nearest < MAX_WALK_DISTANCE;
}
