/* Walking, jumping, flying, fighting and hiding, each as a player would with a stick. */
#include "replay/autopilot/route_actions.h"
#include "game/mover/gravity.h"

#include "base/timestep.h"
#include "base/trig.h"
#include "collision/cast.h"
#include "game/nav/ground_probe.h"

static const float PASSING_REACH = 0.25f;     /* metres from a point that it only passes */
static const float STOPPING_REACH = 0.02f;    /* and from one that it stops at */
static const float PROGRESS = 0.05f;          /* metres that count as getting nearer */
static const float STICK_SLACK = 0.02f;       /* radians off course before it steers again */
static const float STICK_ROUNDING = 1e-5f;    /* by which two lengths of the stick are the same */
static const float FLIGHT_CLEARANCE = 0.5f;   /* metres above the point flown to */
static const float STRIKING_FRACTION = 0.85f; /* of the sword's reach */
static const float COVER_RADIUS = 1.15f;      /* metres from the middle of what it hides behind */
static const float COVER_STRIDE = 35;         /* degrees round it at a time, so as not to scrape */

/* ---- Steering -------------------------------------------------------------------------------- */

static void keep_stick(step_context_t *context) {
    context->command.move_x = context->tick_view->commands[0].move_x;
    context->command.move_z = context->tick_view->commands[0].move_z;
}

/* A steady hand: a straight walk is one line of a recording, not one for each tick. */
static void push_stick(step_context_t *context, sc_vec3 way, float length) {
    const sc_vec3 stick = vec_scale(vec_normalize(vec_xz(way)), length);
    const sc_vec3 held =
        vec3(context->tick_view->commands[0].move_x, 0, context->tick_view->commands[0].move_z);
    const bool is_steady = fabsf(vec_length(held) - length) < STICK_ROUNDING &&
                           vec_distance(stick, held) < STICK_SLACK * length;
    context->command.move_x = is_steady ? held.x : stick.x;
    context->command.move_z = is_steady ? held.z : stick.z;
}

static void note_distance(step_progress_t *progress, float distance) {
    if (isinf(progress->nearest)) { /* a new corner, which is no progress in itself */
        progress->nearest = distance;
        progress->stalled++;
    } else if (progress->ticks == 0 || distance < progress->nearest - PROGRESS) {
        progress->nearest = distance;
        progress->stalled = 0;
    } else {
        progress->stalled++;
    }
}

/* Each of these two returns whether it is there. */
static bool pass_through(step_context_t *context, sc_vec3 point) {
    const sc_vec3 way = vec_sub(point, context->hero->mover.foot);
    const float stride = vec_xz_length(context->hero->velocity) * SC_DT;
    push_stick(context, way, context->step->pace);
    note_distance(context->progress, vec_xz_length(way));
    if (context->hero->mode == SC_MODE_CLIMB && context->hero->velocity.y != 0) {
        context->progress->stalled = 0;
    }
    return vec_xz_length(way) < maxf(PASSING_REACH, stride);
}

/* Where the hero would come to rest. The stick moves that place with no lag at all. */
static sc_vec3 coasting_place(const step_context_t *context) {
    const sc_params *params = &context->tick_view->game->params;
    const sc_mover *mover = &context->hero->mover;
    const float fraction = params->mover.instant ? 1 : sc_ease_fraction(params->mover.ground_rate);
    const float coasting = fraction > 0 ? SC_DT * (1 - fraction) / fraction : 0;
    return vec_mul_add(mover->foot, mover->velocity, coasting);
}

static bool stop_at(step_context_t *context, sc_vec3 point) {
    const sc_params *params = &context->tick_view->game->params;
    const sc_vec3 way = vec_sub(point, coasting_place(context));
    const float distance = vec_xz_length(way);
    if (distance < STOPPING_REACH) {
        return true;
    }
    const float stride = sc_stat_speed(&params->vitals, context->hero->zone) * SC_DT;
    push_stick(context, way, minf(context->step->pace, distance / maxf(stride, distance)));
    note_distance(context->progress, distance);
    return false;
}

static bool walk(step_context_t *context) {
    const level_step_t *step = context->step;
    if (!step->has_to) {
        return true;
    }
    const bool stays = step->wait_ticks > 0 || step->has_until;
    if (stays && context->hero->mover.grounded) {
        context->progress->arrived = stop_at(context, step->to);
    } else if (!context->progress->arrived) {
        context->progress->arrived = pass_through(context, step->to);
    }
    return context->progress->arrived;
}

/* ---- Finding its way ------------------------------------------------------------------------- */

enum {
    REPLAN_TICKS = SC_TICK_RATE /* without getting nearer, as when a door has shut or may open */
};

static bool is_at_goal(const step_context_t *context, sc_vec3 place) {
    const sc_query_world query_world = sc_game_state_query_world(context->tick_view->game);
    return vec_xz_distance(place, context->step->to) < PASSING_REACH &&
           fabsf(sc_ground_under(&query_world, context->step->to).y - place.y) < SC_SAME_FLOOR;
}

/* It searches from the ground, and once the hero has had a tick to crouch or stand. */
static bool needs_path(const step_context_t *context) {
    const step_progress_t *progress = context->progress;
    if (!context->hero->mover.grounded || progress->ticks == 0 || progress->arrived) {
        return false;
    }
    return !progress->has_path || progress->path.next == MAX_ROUTE_CORNERS ||
           progress->stalled % REPLAN_TICKS == REPLAN_TICKS - 1;
}

/* It takes its coasting place round each corner, so that it never swings wide over a drop. */
static bool go(step_context_t *context) {
    step_progress_t *progress = context->progress;
    route_path_t *path = &progress->path;
    if (needs_path(context)) {
        *path = route_path_find(context->tick_view->game, context->step->to);
        progress->has_path = true;
        progress->nearest = INFINITY;
    }
    const sc_vec3 coasting = coasting_place(context);
    const float reach =
        sc_stat_speed(&context->tick_view->game->params.vitals, context->hero->zone) * SC_DT;
    for (; path->next < path->count; path->next++) {
        const sc_vec3 corner = path->corners[path->next];
        if (path->next + 1 == path->count && is_at_goal(context, corner)) {
            return walk(context);
        }
        if (vec_xz_distance(coasting, corner) > maxf(reach, STOPPING_REACH)) {
            push_stick(context, vec_sub(corner, coasting), context->step->pace);
            note_distance(progress, vec_xz_distance(coasting, corner));
            return false;
        }
        progress->nearest = INFINITY;
    }
    if (is_at_goal(context, context->hero->mover.foot)) {
        return walk(context);
    }
    progress->stalled++;
    return false;
}

/* ---- Buttons --------------------------------------------------------------------------------- */

/* A key that is still down from the last press must come up first. */
static void press_once(step_context_t *context, bool *key, bool was_down) {
    if (!context->progress->pressed && !was_down) {
        *key = context->progress->pressed = true;
    }
}

static void press_button(step_context_t *context) {
    const uint32_t button = context->step->button;
    bool down = false;
    press_once(context, &down, sc_button_is_down(&context->tick_view->commands[0], button));
    sc_button_set(&context->command, button, down);
}

static bool press(step_context_t *context) {
    if (context->progress->pressed) {
        return true;
    }
    if (walk(context)) {
        press_button(context);
    }
    return false;
}

static bool dash(step_context_t *context) {
    const bool was_pressed = context->progress->pressed;
    press_button(context);
    return walk(context) && was_pressed;
}

/* ---- Jumping and flying ---------------------------------------------------------------------- */

static bool lands_within(const step_context_t *context, int32_t ticks) {
    const sc_mover *mover = &context->hero->mover;
    if (mover->grounded || mover->velocity.y > 0) {
        return false;
    }
    const sc_mover_params *params = &context->tick_view->game->params.mover;
    const sc_query_world query_world = sc_game_state_query_world(context->tick_view->game);
    const float time = to_seconds(ticks + 1);
    const sc_vec3 from = vec_add_y(mover->foot, params->radius);
    const sc_vec3 to = vec_add_y(vec_mul_add(from, mover->velocity, time),
                                 -sc_jump_arc_of(params).gravity * params->fall_gravity * time *
                                     (time + SC_DT) / 2);
    sc_hit hit;
    return sc_cast_sphere(&query_world, from, to, params->radius, &hit) && hit.normal.y > 0;
}

static bool is_time_to_jump(const step_context_t *context) {
    const level_step_t *step = context->step;
    const sc_mover *mover = &context->hero->mover;
    switch (step->timing) {
    case LEVEL_JUMP_LATE:
        return !mover->grounded && mover->air_ticks >= step->by_ticks;
    case LEVEL_JUMP_EARLY:
        return lands_within(context, step->by_ticks);
    case LEVEL_JUMP_AIR:
        return !mover->grounded && mover->velocity.y <= 0;
    default:
        return mover->grounded;
    }
}

/* Whether the next step has to start before this jump has landed. */
static bool takes_over_in_the_air(const step_context_t *context) {
    const level_step_t *next = context->next;
    if (next->kind == LEVEL_STEP_JUMP && next->timing == LEVEL_JUMP_EARLY) {
        return lands_within(context, next->by_ticks);
    }
    const bool is_at_apex = next->kind == LEVEL_STEP_DASH ||
                            (next->kind == LEVEL_STEP_JUMP && next->timing == LEVEL_JUMP_AIR);
    return is_at_apex && context->hero->mover.velocity.y <= 0;
}

static bool jump(step_context_t *context) {
    step_progress_t *progress = context->progress;
    const bool arrived = walk(context);
    if (!context->step->has_to) {
        keep_stick(context);
        progress->stalled++;
    }
    if (!progress->pressed) {
        if (is_time_to_jump(context)) {
            press_once(context, &context->command.jump, context->tick_view->commands[0].jump);
        }
        return false;
    }
    context->command.jump = ++progress->held < context->step->hold_ticks;
    const sc_log *log = &context->tick_view->game->log;
    progress->took_off |= sc_log_has(log, SC_EVENT_JUMP) || sc_log_has(log, SC_EVENT_AIR_JUMP);

    if (progress->took_off && takes_over_in_the_air(context)) {
        return true;
    }
    return arrived && context->hero->mover.grounded && context->hero->mover.buffer_left == 0;
}

static void aim_flight(step_context_t *context) {
    const sc_vec3 way =
        vec_sub(vec_add_y(context->step->to, FLIGHT_CLEARANCE), context->hero->mover.foot);
    context->command.steer_yaw = true;
    context->command.yaw = sc_direction_yaw(way);
    context->command.pitch = to_degrees(sc_atan2(way.y, vec_xz_length(way)));
}

static bool fly(step_context_t *context) {
    step_progress_t *progress = context->progress;
    const bool flying = context->hero->mode == SC_MODE_FLY;
    const bool grounded = context->hero->mover.grounded;
    const bool arrived = context->step->has_to && walk(context);
    if (context->step->has_to && !arrived) {
        aim_flight(context);
    }
    if (!progress->pressed) {
        press_once(context, &context->command.jump, context->tick_view->commands[0].jump);
        return false;
    }
    progress->flown += flying ? 1 : 0;
    const bool is_over =
        progress->flown > 0 && (!flying || progress->flown >= context->step->fly_ticks);
    context->command.jump = context->tick_view->commands[0].jump && !is_over && !arrived;
    return grounded;
}

/* ---- Guards ---------------------------------------------------------------------------------- */

static const sc_guard *guard_of(const step_context_t *context) {
    return &context->tick_view->game->guards[context->step->guard];
}

static bool close_in(step_context_t *context) {
    const sc_vec3 target = guard_of(context)->mover.foot;
    const sc_mover *mover = &context->hero->mover;
    const sc_hero_params *params = &context->tick_view->game->params.hero;
    const float off = sc_wrap_degrees(sc_direction_yaw(vec_sub(target, mover->foot)) - mover->yaw);
    pass_through(context, target);
    return vec_distance(target, mover->foot) < params->attack_reach * STRIKING_FRACTION &&
           fabsf(off) < params->attack_half_angle * STRIKING_FRACTION;
}

static bool attack(step_context_t *context) {
    const bool swinging = context->hero->swing_ticks > 0;
    if (context->progress->pressed) {
        return !swinging;
    }
    if ((context->step->guard == SC_NO_GUARD ? walk(context) : close_in(context)) && !swinging) {
        press_once(context, &context->command.attack, context->tick_view->commands[0].attack);
    }
    return false;
}

/* Circles to the far side of the cover, until the guard has given up. */
static bool hide(step_context_t *context) {
    const sc_guard *guard = guard_of(context);
    const sc_vec3 cover = context->step->to;
    const float here = sc_direction_yaw(vec_sub(context->hero->mover.foot, cover));
    const float to_go = sc_wrap_degrees(sc_direction_yaw(vec_sub(cover, guard->mover.foot)) - here);
    const float next = here + clampf(to_go, -COVER_STRIDE, COVER_STRIDE);
    stop_at(context, vec_mul_add(cover, sc_yaw_direction(next), COVER_RADIUS));
    context->progress->stalled = 0;
    return guard->mode < SC_GUARD_SUSPECT && fabsf(to_go) < COVER_STRIDE &&
           vec_xz_distance(context->hero->mover.foot, cover) < COVER_RADIUS + PASSING_REACH;
}

/* ---- The rest, and the table ----------------------------------------------------------------- */

static bool light(step_context_t *context) {
    if (context->progress->pressed) {
        return true;
    }
    const bool arrived = walk(context);
    const bool is_so = context->hero->lit == context->step->light_on;
    if (arrived && !is_so) {
        press_once(context, &context->command.light, context->tick_view->commands[0].light);
    }
    return arrived && is_so;
}

static bool aim(step_context_t *context) {
    *context->aim = (sc_command){0};
    step_aim(context->step, context->aim);
    context->command = *context->aim;
    return walk(context);
}

void step_aim(const level_step_t *step, sc_command *command) {
    if (step->has_yaw) {
        command->steer_yaw = true;
        command->yaw = step->yaw;
    }
    if (step->has_pitch) {
        command->pitch = step->pitch;
    }
}

bool step_act(step_context_t *context) {
    static bool (*const ACTS[])(step_context_t *) = {
        [LEVEL_STEP_TO] = walk,       [LEVEL_STEP_JUMP] = jump,   [LEVEL_STEP_FLY] = fly,
        [LEVEL_STEP_ATTACK] = attack, [LEVEL_STEP_LIGHT] = light, [LEVEL_STEP_AIM] = aim,
        [LEVEL_STEP_UNTIL] = walk,    [LEVEL_STEP_HIDE] = hide,   [LEVEL_STEP_WAIT] = walk,
        [LEVEL_STEP_GO] = go,         [LEVEL_STEP_PRESS] = press, [LEVEL_STEP_DASH] = dash,
    };
    return ACTS[context->step->kind](context);
}
