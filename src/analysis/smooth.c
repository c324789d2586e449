/* String pulling with the real controller. From each point it walks straight to a later one, and
 * then follows the rest of the old route, steering back onto it. A shortcut is kept only if that
 * still meets the target, so every route that comes out has been played. */
#include "analysis/smooth.h"

#include "analysis/action.h"
#include "base/timestep.h"
#include "base/trig.h"

enum {
    LONGEST_SHORTCUT = 1500, /* ticks of the old route */
    SHORTEST_SHORTCUT = 18,
    ANCHOR_STEP = 12,     /* ticks to the next point, from one with no shortcut */
    REAIM_TICKS = 15,     /* between corrections of a straight walk */
    CORRECTION_TICKS = 8, /* for which one is held, after a shortcut */
    START_UP_TICKS = 6,   /* that starting from rest loses */
    SLACK_TICKS = 4,      /* by which a shortcut may be the slower */
    RUN_ON_TICKS = 20,    /* past the old route's end */
    MAX_FAILURES = 3      /* of shortcuts from one point, once they have rejoined */
};

static const float ON_COURSE = 0.08f; /* metres to one side */
static const float REJOINED = 0.25f;  /* metres */
static const float LOST = 1.5f;       /* metres */
static const float STALLED = 0.25f;   /* metres a second */
static const float MIN_STEP = 0.01f;  /* metres in a tick, for the hero to be catching up */
static const float LOOK_AHEAD = 0.1f, AIR_LOOK_AHEAD = 0.3f; /* seconds */
static const float CORRECTION = 1.5f; /* of the stick, for each metre that it is off */

/* What becomes of the time that a shortcut saves, which a lift or a patrol may not allow. */
typedef enum timing {
    TIME_SAVED,
    TIME_ADDED_TO_NEXT_WAIT,
    TIME_SPENT_FIRST,
    TIMINGS
} timing_t;

typedef enum trial_status {
    TRIAL_GOES_ON,
    TRIAL_MET,
    TRIAL_FAILED
} trial_status_t;

typedef struct smoother {
    route_t *route;
    simulator_t *simulator; /* marked at the anchor */
    const target_t *target;
    const sc_condition *without;
    uint32_t anchor; /* ticks of the route that are settled */
    route_t trial;   /* from the anchor on */
    uint64_t ticks;
} smoother_t;

static const sc_mover *mover_of(const smoother_t *smoother) {
    return &smoother->simulator->game->state.heroes[0].mover;
}

static trial_status_t play(smoother_t *smoother, const sc_command *command) {
    sc_game *game = smoother->simulator->game;
    sc_game_tick(game, command, 1);
    smoother->ticks++;
    route_add(&smoother->trial, command, &game->state);
    if (smoother->trial.ticks.failed || condition_holds(smoother->without, &game->state)) {
        return TRIAL_FAILED;
    }
    return target_is_met(smoother->target, &game->state) ? TRIAL_MET : TRIAL_GOES_ON;
}

static void begin_trial(smoother_t *smoother) {
    simulator_rewind(smoother->simulator);
    route_cut(&smoother->trial, 0);
}

/* ---- A shortcut ------------------------------------------------------------------------------ */

static trial_status_t walk_to(smoother_t *smoother, sc_vec3 goal, uint32_t span) {
    const sc_mover *mover = mover_of(smoother);
    sc_command command = {.move_x = 0};
    trial_status_t status = TRIAL_GOES_ON;
    for (uint32_t tick = 0; status == TRIAL_GOES_ON && tick < span + SLACK_TICKS; tick++) {
        const sc_vec3 stick = vec3(command.move_x, 0, command.move_z);
        const sc_vec3 left = vec_sub(goal, mover->foot);
        const float speed = vec_xz_length(mover->velocity);
        if (tick > 0 && vec_dot(left, stick) <= speed * SC_DT / 2) {
            return vec_length(left) < REJOINED && mover->grounded ? status : TRIAL_FAILED;
        }
        if (tick > REAIM_TICKS && speed < STALLED) {
            break;
        }
        if (tick % REAIM_TICKS == 0 &&
            (tick == 0 || vec_length(vec_cross(vec_xz(left), stick)) > ON_COURSE)) {
            /* Its present velocity carries it on a little, whichever way it turns. */
            const sc_vec3 drift = vec_scale(mover->velocity, LOOK_AHEAD);
            const bool has_room = vec_xz_length(left) > 2 * vec_xz_length(drift);
            command = command_toward(sc_direction_yaw(has_room ? vec_sub(left, drift) : left), 1);
        }
        status = play(smoother, &command);
    }
    return status == TRIAL_MET ? status : TRIAL_FAILED;
}

static bool is_idle(const sc_command *command) {
    return command->move_x == 0 && command->move_z == 0 && sc_command_buttons(command) == 0;
}

/* What to add to the stick, to get back to where the old route was before its next tick. */
static sc_vec3 correction_for(const smoother_t *smoother, const route_tick_t *was,
                              const sc_command *next) {
    const sc_mover *mover = mover_of(smoother);
    const sc_vec3 along = vec_normalize(vec3(next->move_x, 0, next->move_z));
    const float ahead = mover->grounded ? LOOK_AHEAD : AIR_LOOK_AHEAD;
    sc_vec3 off = vec_xz(vec_mul_add(vec_sub(was->foot, mover->foot),
                                     vec_sub(was->velocity, mover->velocity), ahead));
    off = vec_mul_add(off, along, -vec_dot(off, along));
    const float metres = vec_length(off);
    return metres > ON_COURSE ? vec_scale(off, minf(CORRECTION, 1 / metres)) : vec3(0, 0, 0);
}

static sc_command corrected(sc_command command, sc_vec3 correction) {
    if (vec_length(correction) > 0 && !is_idle(&command) && !command.steer_yaw) {
        const sc_vec3 bent = vec_add(vec3(command.move_x, 0, command.move_z), correction);
        const sc_command steered =
            command_toward(sc_direction_yaw(bent), minf(vec_length(bent), 1));
        command.move_x = steered.move_x;
        command.move_z = steered.move_z;
    }
    return command;
}

/* Whether the old route's next tick must wait, since the hero has not come as far, or as late. */
static bool lags(const smoother_t *smoother, uint32_t next, timing_t timing) {
    const route_tick_t *tick = route_at(smoother->route, next);
    const sc_vec3 stick = vec3(tick->command.move_x, 0, tick->command.move_z);
    if (is_idle(&tick->command)) {
        return timing == TIME_ADDED_TO_NEXT_WAIT && tick->grounded &&
               smoother->anchor + smoother->trial.ticks.count <= next;
    }
    const sc_mover *mover = mover_of(smoother);
    const float step = vec_dot(mover->velocity, stick) * SC_DT;
    return sc_command_buttons(&tick->command) == 0 && tick->grounded && mover->grounded &&
           step > MIN_STEP && vec_dot(vec_sub(tick->foot, mover->foot), stick) > step / 2;
}

static trial_status_t follow(smoother_t *smoother, uint32_t next, timing_t timing) {
    const route_t *route = smoother->route;
    const uint32_t end = route->ticks.count;
    trial_status_t status = TRIAL_GOES_ON;
    sc_vec3 correction = {0, 0, 0};
    for (uint32_t i = 0; status == TRIAL_GOES_ON && next < end + RUN_ON_TICKS &&
                         smoother->anchor + smoother->trial.ticks.count < end + SLACK_TICKS;
         i++) {
        const route_tick_t *tick = route_at(route, next < end ? next : end - 1);
        const route_tick_t *was = route_at(route, next < end ? next - 1 : end - 1);
        const sc_hero *hero = smoother->simulator->game->state.heroes;
        if (was->grounded && hero->mode == SC_MODE_GROUND &&
            vec_distance(was->foot, hero->mover.foot) > LOST) {
            break;
        }
        if (i % CORRECTION_TICKS == 0) {
            correction = correction_for(smoother, was, &tick->command);
        }
        const sc_command command = corrected(tick->command, correction);
        status = play(smoother, &command);
        next += next >= end || !lags(smoother, next, timing);
    }
    return status;
}

static bool keep_trial(smoother_t *smoother) {
    route_t *route = smoother->route;
    const sc_array *trial = &smoother->trial.ticks;
    if (!sc_array_reserve(&route->ticks, trial->count, sizeof(route_tick_t))) {
        route->ticks.failed = false;
        return false;
    }
    route_cut(route, smoother->anchor);
    route->abilities |= smoother->trial.abilities;
    return sc_array_append(&route->ticks, trial->items, trial->count, sizeof(route_tick_t));
}

static bool is_timed(const sc_game_state *game) {
    return game->header->body_count > 0 || sc_game_state_most_alert(game) != SC_NO_GUARD;
}

/* To where the old route is after `to` ticks. Gives the ticks that this took, or 0. */
static uint32_t try_shortcut(smoother_t *smoother, uint32_t to, uint32_t *failures) {
    const sc_vec3 goal = route_at(smoother->route, to - 1)->foot;
    const uint32_t span = to - smoother->anchor;
    const timing_t timings = is_timed(&smoother->simulator->game->state) ? TIMINGS : 1;
    uint32_t walked = 0;
    for (timing_t timing = 0; timing < timings; timing++) {
        trial_status_t status = TRIAL_GOES_ON;
        begin_trial(smoother);
        const uint32_t spent = timing == TIME_SPENT_FIRST ? walked + START_UP_TICKS : span;
        for (uint32_t i = spent; i < span && status == TRIAL_GOES_ON; i++) {
            status = play(smoother, &(sc_command){.move_x = 0});
        }
        status = status == TRIAL_GOES_ON ? walk_to(smoother, goal, span) : status;
        if (status == TRIAL_FAILED) {
            break;
        }
        walked = smoother->trial.ticks.count;
        status = status == TRIAL_GOES_ON ? follow(smoother, to, timing) : status;
        if (status == TRIAL_MET && keep_trial(smoother)) {
            return walked;
        }
    }
    *failures += walked > 0;
    return 0;
}

/* ---- Along the route ------------------------------------------------------------------------- */

static uint32_t count_alike(const route_t *route, uint32_t first) {
    uint32_t end = first + 1;
    while (end < route->ticks.count &&
           sc_command_same(&route_at(route, first)->command, &route_at(route, end)->command)) {
        end++;
    }
    return end - first;
}

static bool has_trigger(const route_t *route, uint32_t first, uint32_t end) {
    while (first < end && !route_at(route, first)->triggered) {
        first++;
    }
    return first < end;
}

/* Only the first shortcut that rejoins may leave out a trigger, since most are needed. */
static uint32_t pull_string(smoother_t *smoother) {
    const route_t *route = smoother->route;
    const uint32_t anchor = smoother->anchor;
    const uint32_t alike = count_alike(route, anchor);
    uint32_t failures = 0;
    simulator_rewind(smoother->simulator);
    uint32_t span = mover_of(smoother)->grounded ? route->ticks.count - anchor : 0;
    for (span = span < LONGEST_SHORTCUT ? span : LONGEST_SHORTCUT;
         span >= SHORTEST_SHORTCUT && span > alike && failures < MAX_FAILURES;
         span = span * 3 / 4) {
        uint32_t to = anchor + span;
        const bool is_end = to == route->ticks.count; /* which a walk may meet, though a jump did */
        while (!is_end && to > anchor + span * 3 / 4 && !route_at(route, to - 1)->grounded) {
            to--;
        }
        if ((is_end || route_at(route, to - 1)->grounded) &&
            (failures == 0 || !has_trigger(route, anchor, to))) {
            const uint32_t walked = try_shortcut(smoother, to, &failures);
            if (walked > 0) {
                return walked;
            }
        }
    }
    return alike > ANCHOR_STEP ? alike : ANCHOR_STEP;
}

/* Moves the anchor on, and ends the route there if it meets the target on the way. */
static void advance(smoother_t *smoother, uint32_t ticks) {
    route_t *route = smoother->route;
    begin_trial(smoother);
    for (uint32_t i = 0; i < ticks && smoother->anchor < route->ticks.count; i++) {
        if (play(smoother, &route_at(route, smoother->anchor++)->command) == TRIAL_MET) {
            route_cut(route, smoother->anchor);
        }
    }
    simulator_mark(smoother->simulator);
}

void smooth_route(route_t *route, simulator_t *simulator, const target_t *target,
                  const sc_condition *without, uint64_t budget) {
    smoother_t smoother = {route, simulator, target, without, .anchor = 0};
    while (smoother.anchor < route->ticks.count) {
        advance(&smoother, smoother.ticks < budget ? pull_string(&smoother) : route->ticks.count);
    }
    route_release(&smoother.trial);
}
