/* Follows the route's steps, and rejoins the route after a takeover. */
#include "replay/autopilot/autopilot.h"

#include "base/timestep.h"
#include "base/trig.h"
#include "collision/cast.h"
#include "replay/autopilot/route_actions.h"

enum {
    PATIENCE_TICKS = 4 * SC_TICK_RATE /* without getting nearer, before a step is given up */
};

static void begin_step(autopilot_t *autopilot, uint32_t step) {
    autopilot->step = step;
    autopilot->progress = (step_progress_t){0};
}

/* An `until` takes the place of the step's own end. */
static bool has_succeeded(const step_context_t *context, bool job_done) {
    if (context->step->has_until) {
        return tick_view_meets(context->tick_view, &context->step->until);
    }
    return job_done || context->hero->mode == SC_MODE_TELEPORT;
}

/* A `timeout` or an `until` takes the place of its patience. */
static bool gives_up(const step_context_t *context, sc_reason *why) {
    const level_step_t *step = context->step;
    const step_progress_t *progress = context->progress;
    const bool is_timed = step->timeout_ticks > 0;
    if (is_timed ? progress->ticks < step->timeout_ticks
                 : step->has_until || progress->stalled < PATIENCE_TICKS) {
        return false;
    }
    const sc_vec3 foot = context->hero->mover.foot;
    const bool is_going = step->has_to && step->kind != LEVEL_STEP_HIDE && !step->has_until;
    *why = (sc_reason){
        SC_ROUTE_GAVE_UP, .value = to_seconds(is_timed ? step->timeout_ticks : PATIENCE_TICKS),
        .more = {(float)step->line, is_going ? vec_distance(foot, step->to) : -1, is_timed},
        .at = foot};
    return true;
}

/* Returns false, with no command, once the step and its wait are over. */
static bool run_step(autopilot_t *autopilot, const tick_view_t *tick_view, sc_command *command,
                     sc_reason *gave_up) {
    const level_t *level = tick_view->level;
    step_progress_t *progress = &autopilot->progress;
    step_context_t context = {
        .step = &level->route[autopilot->step],
        .next = &level->route[(autopilot->step + 1) % level->route_count],
        .tick_view = tick_view,
        .hero = &tick_view->game->heroes[0],
        .progress = progress,
        .aim = &autopilot->aim,
        .command = autopilot->aim,
    };
    if (!progress->done) {
        const bool job_done = step_act(&context);
        progress->done = has_succeeded(&context, job_done) || gives_up(&context, gave_up);
        progress->ticks++;
    }
    *command = progress->done ? autopilot->aim : context.command;
    step_aim(context.step, command);
    command->crouch = context.step->crouches;
    if (!progress->done || context.hero->mode == SC_MODE_TELEPORT) {
        return true;
    }
    return progress->waited++ < context.step->wait_ticks;
}

sc_command autopilot_steer(autopilot_t *autopilot, const tick_view_t *tick_view,
                           sc_reason *gave_up) {
    const level_t *level = tick_view->level;
    if (sc_log_has(&tick_view->game->log, SC_EVENT_RESPAWN)) {
        const level_step_t *step = &level->route[autopilot->step];
        const bool was_meant = step->has_until && tick_view_meets(tick_view, &step->until);
        if (!was_meant) {
            const bool at_checkpoint =
                vec_distance(tick_view->game->heroes[0].start, level->desc.start) > 0;
            *autopilot = (autopilot_t){0};
            autopilot_skip_tick(autopilot, at_checkpoint);
            autopilot_rejoin(autopilot, tick_view);
        }
    }

    /* A step that is over takes no time, but a route of only such steps must not spin. */
    sc_command command;
    for (uint32_t i = 0;
         !run_step(autopilot, tick_view, &command, gave_up) && i < level->route_count; i++) {
        begin_step(autopilot, (autopilot->step + 1) % level->route_count);
    }
    return command;
}

/* ---- Rejoining the route --------------------------------------------------------------------- */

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
           hit.point.y > game->level->desc->pit &&
           !(sc_query_surface(&query_world, hit.triangle) & SC_DEADLY);
}

static bool can_walk_to(const sc_game_state *game, sc_vec3 goal) {
    const sc_query_world query_world = sc_game_state_query_world(game);
    const sc_mover_params *params = &game->params.mover;
    const float chest = maxf(params->height - params->radius, params->radius + PROBE_SPACING);
    sc_vec3 foot = game->heroes[0].mover.foot;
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
        const float distance = vec_distance(step->to, tick_view->game->heroes[0].mover.foot);
        if ((step->kind == LEVEL_STEP_TO || step->kind == LEVEL_STEP_GO) && distance < nearest &&
            can_walk_to(tick_view->game, step->to)) {
            nearest = distance;
            autopilot->step = index;
        }
    }
    return nearest < MAX_WALK_DISTANCE;
}
