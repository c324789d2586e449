#include "analysis/action.h"

#include "base/timestep.h"
#include "base/trig.h"
#include "game/triggers.h"

enum {
    MAX_WALK_TICKS = 600,
    MAX_AIR_TICKS = 1800,
    MAX_CHARGE_TICKS = 600,
    MAX_RUN_UP_TICKS = 48,
    MAX_APPROACH_TICKS = 90, /* of a walk to a trigger */
    STALL_TICKS = 4,         /* without moving, after which a walk is over */
    STUCK_TICKS = 60,        /* and anything but a wait */
    AFLOAT_TICKS = 45,       /* of holding jump and getting no further, as at the top of water */
    TURN_ROUND_TICKS = 30    /* that a walk may take to get under way */
};

static const float STILL = 0.002f;       /* metres in a tick */
static const float OVERHEAD = 0.05f;     /* metres aside, within which a place has no bearing */
static const float SWING_EARLY = 0.8f;   /* metres out of reach, at which a swing may start */
static const float SLOWEST_WALK = 0.25f; /* of its speed, as along a wall, before it is given up */

/* ---- Triggers -------------------------------------------------------------------------------- */

static sc_vec3 chest_of(const sc_mover *mover) {
    return vec_add_y(mover->foot, mover->height / 2);
}

static sc_vec3 nearest_of(const sc_trigger_desc *trigger, sc_vec3 to) {
    return trigger->shape == SC_TRIGGER_BOX
               ? vec_min(vec_max(to, trigger->box.low), trigger->box.high)
               : trigger->at;
}

float trigger_gap(const sc_game_state *game, uint32_t trigger) {
    const sc_trigger_desc *desc = &game->level->triggers[trigger].desc;
    const sc_mover *mover = &game->heroes[0].mover;
    if (desc->shape == SC_TRIGGER_LANTERN) {
        return maxf(sc_hero_distance_to(game->heroes, desc->at) - game->params.hero.lantern_reach,
                    0);
    }
    const sc_vec3 nearest = nearest_of(desc, chest_of(mover));
    const float height =
        clampf(nearest.y - mover->foot.y, mover->radius, mover->height - mover->radius);
    const float radius = desc->shape == SC_TRIGGER_SPHERE ? desc->radius : 0;
    return maxf(vec_distance(vec_add_y(mover->foot, height), nearest) - mover->radius - radius, 0);
}

/* ---- Choosing -------------------------------------------------------------------------------- */

static bool has_ladder(const sc_world *world) {
    for (uint32_t i = 0; i < sc_world_triangle_count(world); i++) {
        if (sc_world_surface(world, i) & SC_LADDER) {
            return true;
        }
    }
    return false;
}

static bool can_fly(const sc_params *params) {
    return params->vitals.battery_max > 0;
}

ability_set_t abilities_allowed(const sc_baked_level *level, const sc_params *params) {
    const sc_mover_params *mover = &params->mover;
    const bool jumps = mover->jump_speed > 0 || mover->jump_height > 0;
    const bool crouches = mover->crouch_height < mover->height;
    const bool climbs = mover->climb_speed > 0 && has_ladder(level->desc->world);
    bool allowed[ABILITIES] = {
        [ABILITY_JUMP] = jumps,
        [ABILITY_LATE_JUMP] = jumps && to_ticks(mover->coyote) > 0,
        [ABILITY_AIR_JUMP] = jumps && mover->air_jumps > 0,
        [ABILITY_DASH] = mover->dash_speed > 0,
        [ABILITY_CROUCH] = crouches,
        [ABILITY_CLIMB] = climbs,
        [ABILITY_FLIGHT] = can_fly(params),
    };
    for (uint32_t i = 0; i < level->desc->trigger_count; i++) {
        allowed[ABILITY_USE] |= level->desc->triggers[i].use;
        allowed[ABILITY_ATTACK] |= level->desc->triggers[i].attack;
    }
    return ability_set_of(allowed);
}

action_t action_of(action_kind_t kind, int32_t heading) {
    return (action_t){.first = {(int16_t)heading, .pace = kind == ACTION_WAIT ? 0 : FULL_PACE},
                      .trigger = NO_TRIGGER,
                      .kind = (uint8_t)kind,
                      .air_jump_delay = NOT_USED,
                      .dash_delay = NOT_USED};
}

uint8_t latest_edge_jump(const sc_params *params) {
    return (uint8_t)mini(to_ticks(params->mover.coyote), UINT8_MAX);
}

/* These move the generator on. The first is from `low` to `high` inclusive. */
static int32_t pick(sc_rng *rng, int32_t low, int32_t high) {
    *rng = rng_within(*rng, 0);
    return low + (int32_t)(rng->seed % (uint64_t)(high - low + 1));
}

static bool chance(sc_rng *rng, int32_t per_cent) {
    return pick(rng, 1, 100) <= per_cent;
}

static uint8_t random_buttons(sc_rng *rng, ability_set_t abilities) {
    static const struct {
        ability_t ability;
        uint8_t button;
    } BUTTONS[] = {{ABILITY_CROUCH, SC_BUTTON(crouch)},
                   {ABILITY_ATTACK, SC_BUTTON(attack)},
                   {ABILITY_THROW, SC_BUTTON(throw_stone)},
                   {ABILITY_LIGHT, SC_BUTTON(light)}};
    uint8_t buttons = 0;
    for (size_t i = 0; i < COUNT_OF(BUTTONS); i++) {
        if ((abilities & ABILITY_BIT(BUTTONS[i].ability)) && chance(rng, 12)) {
            buttons |= BUTTONS[i].button;
        }
    }
    return buttons;
}

/* Half are plain; the others brake, or bend round a corner. */
static void randomise_jump(action_t *action, sc_rng *rng, ability_set_t abilities,
                           const sc_params *params) {
    const int32_t coyote = latest_edge_jump(params);
    action->run_up = chance(rng, 40) ? 0 : pick(rng, 1, MAX_RUN_UP_TICKS / 2);
    action->late = (uint8_t)(chance(rng, 50) ? coyote : pick(rng, 0, coyote));
    action->hold = (uint16_t)(params->mover.jump_cut < 1 && chance(rng, 20) ? pick(rng, 1, 15) : 0);
    if (chance(rng, 50)) {
        action->turn = (uint16_t)pick(rng, 1, 36);
        action->second.heading = (int16_t)(action->first.heading + pick(rng, -180, 180));
        action->second.pace = chance(rng, 30) ? 0 : FULL_PACE;
    }
    if ((abilities & ABILITY_BIT(ABILITY_AIR_JUMP)) && chance(rng, 75)) {
        action->air_jump_delay = (uint8_t)(chance(rng, 30) ? 0 : pick(rng, 0, 36));
    }
}

static void randomise_flight(action_t *action, sc_rng *rng, const sc_params *params) {
    const sc_vitals_params *vitals = &params->vitals;
    const float seconds = minf(vitals->battery_max / maxf(vitals->drain, 1e-3f), 8);
    const int32_t longest = maxi(to_ticks(seconds), 1);
    action->hold = (uint16_t)pick(rng, 1, chance(rng, 75) ? (longest + 5) / 6 : longest);
    action->first.pitch = (int8_t)pick(rng, -10, 89);
    action->second = (steering_t){(int16_t)pick(rng, -179, 180), (int8_t)pick(rng, -45, 30),
                                  chance(rng, 50) ? 0 : FULL_PACE};
    const int32_t turn = pick(rng, 1, 2 * action->hold);
    action->turn = (uint16_t)(to_ticks(params->hero.fly_hold) + turn);
}

action_t action_random(sc_rng rng, action_kind_t kind, ability_set_t abilities,
                       const sc_params *params) {
    action_t action = action_of(kind, pick(&rng, -179, 180));
    if (kind == ACTION_FLIGHT) {
        randomise_flight(&action, &rng, params);
        return action;
    }
    if (kind != ACTION_EDGE_JUMP && chance(&rng, 30)) {
        action.first.pace = (uint8_t)pick(&rng, 2, 9) * 10;
    }
    if (kind != ACTION_WALK) {
        randomise_jump(&action, &rng, abilities, params);
    }
    if ((abilities & ABILITY_BIT(ABILITY_DASH)) && chance(&rng, 40)) {
        action.dash_delay = (uint8_t)(chance(&rng, 50) ? 0 : pick(&rng, 0, 30));
    }
    action.buttons = random_buttons(&rng, abilities);
    return action;
}

action_t action_vary(const action_t *action, sc_rng rng) {
    action_t varied = *action;
    varied.first.heading = (int16_t)(action->first.heading + pick(&rng, -8, 8));
    varied.run_up = maxi(action->run_up + pick(&rng, -4, 6), 0);
    varied.turn = (uint16_t)(action->turn > 0 ? maxi(action->turn + pick(&rng, -3, 3), 1) : 0);
    return varied;
}

/* ---- Playing --------------------------------------------------------------------------------- */

bool hero_has_footing(const sc_game_state *game) {
    const sc_hero *hero = game->heroes;
    const sc_mover *mover = &hero->mover;
    return (mover->grounded || mover->climbing || mover->wedged) && !sc_hero_is_absent(hero) &&
           hero->pit_ticks == 0 && !sc_mover_is_dashing(mover);
}

sc_command command_toward(float heading, float pace) {
    const sc_vec3 stick = vec_scale(sc_yaw_direction(heading), pace * 1000);
    return (sc_command){.move_x = floorf(stick.x + 0.5f) / 1000,
                        .move_z = floorf(stick.z + 0.5f) / 1000};
}

action_run_t action_start(const action_t *action, sc_game *game) {
    const sc_game_state *state = &game->state;
    return (action_run_t){
        .action = *action,
        .game = game,
        .command = command_toward(action->first.heading, (float)action->first.pace / FULL_PACE),
        .start = state->heroes[0].mover.foot,
        .highest = state->heroes[0].mover.foot.y,
        .fired = action->trigger == NO_TRIGGER ? 0 : state->triggers[action->trigger].fired};
}

static steering_t steer_to_trigger(const action_run_t *run) {
    const sc_game_state *state = &run->game->state;
    const sc_trigger_desc *trigger = &state->level->triggers[run->action.trigger].desc;
    const sc_vec3 chest = chest_of(&state->heroes[0].mover);
    sc_vec3 way = vec_sub(nearest_of(trigger, chest), chest);
    way = vec_xz_length(way) < OVERHEAD ? vec_sub(trigger->at, chest) : way;
    const float pitch = to_degrees(sc_atan2(way.y, vec_xz_length(way)));
    return (steering_t){(int16_t)sc_direction_yaw(way), (int8_t)pitch,
                        vec_xz_length(way) < OVERHEAD ? 0 : FULL_PACE};
}

static void steer(action_run_t *run) {
    const action_t *action = &run->action;
    const bool is_aimed = action->trigger != NO_TRIGGER;
    const bool has_turned =
        action->turn > 0 && run->jump_tick > 0 && run->ticks - run->jump_tick >= action->turn;
    steering_t steering = has_turned ? action->second : action->first;
    if (is_aimed && !run->has_worked_trigger) {
        steering = steer_to_trigger(run);
    } else if (is_aimed || (action->kind == ACTION_FLIGHT && run->jump_tick == 0)) {
        steering.pace = 0;
    } else if (!has_turned && action->kind != ACTION_FLIGHT) {
        run->command = (sc_command){.move_x = run->command.move_x, .move_z = run->command.move_z};
        return;
    }
    const bool flies = action->kind == ACTION_FLIGHT;
    const bool hovers = flies && run->held_ticks > 0; /* so as to take off where it stands */
    run->command = command_toward(steering.heading, hovers ? 0 : (float)steering.pace / FULL_PACE);
    if (hovers) {
        run->command.steer_yaw = true;
        run->command.yaw = sc_wrap_degrees(steering.heading);
        run->command.pitch = steering.pitch;
    }
}

static bool is_ready_to_jump(const action_run_t *run) {
    const sc_game_state *state = &run->game->state;
    const sc_vitals_params *vitals = &state->params.vitals;
    if (run->action.kind != ACTION_FLIGHT) {
        return run->ticks > run->action.run_up;
    }
    const float needed = minf(to_seconds(run->action.hold) * vitals->drain, vitals->battery_max);
    return state->heroes[0].vitals.battery >= (double)needed || vitals->charge == 0 ||
           run->ticks > MAX_CHARGE_TICKS;
}

static int32_t ticks_to_hold(const action_run_t *run) {
    const sc_params *params = &run->game->state.params;
    const int32_t until_flight = to_ticks(params->hero.fly_hold);
    if (run->action.kind == ACTION_FLIGHT) {
        return run->has_worked_trigger ? 0 : until_flight + run->action.hold;
    }
    const int32_t wanted = run->action.hold > 0 ? run->action.hold : MAX_AIR_TICKS;
    return can_fly(params) ? mini(wanted, until_flight) : wanted;
}

static bool has_air_jump_left(const action_run_t *run) {
    const sc_game_state *state = &run->game->state;
    return run->action.air_jump_delay != NOT_USED &&
           (float)state->heroes[0].mover.air_jumps < (float)state->params.mover.air_jumps;
}

static bool is_air_jump_due(const action_run_t *run) {
    if (run->action.air_jump_delay == AT_START_HEIGHT) {
        return run->fall_ticks > 0 && run->game->state.heroes[0].mover.foot.y < run->start.y;
    }
    return run->fall_ticks > run->action.air_jump_delay;
}

static void work_jump_button(action_run_t *run) {
    const bool is_down = run->game->state.heroes[0].held & SC_BUTTON(jump);
    const bool wants_press = run->jump_tick == 0 ? is_ready_to_jump(run)
                                                 : has_air_jump_left(run) && is_air_jump_due(run);
    if (wants_press && !is_down) {
        run->jump_tick = run->jump_tick > 0 ? run->jump_tick : run->ticks;
        run->held_ticks = 1;
        run->fall_ticks = 0;
    } else if (run->held_ticks > 0) {
        const bool lets_go =
            wants_press ||
            (run->afloat_ticks > AFLOAT_TICKS && run->action.kind != ACTION_FLIGHT) ||
            run->held_ticks >= ticks_to_hold(run);
        run->held_ticks = lets_go ? 0 : run->held_ticks + 1;
    }
}

static bool wants_dash(const action_run_t *run) {
    if (run->action.dash_delay == NOT_USED || run->has_dashed) {
        return false;
    }
    return run->action.kind == ACTION_WALK || (run->jump_tick > 0 && !has_air_jump_left(run) &&
                                               run->fall_ticks > run->action.dash_delay);
}

static void work_trigger(action_run_t *run) {
    const sc_game_state *state = &run->game->state;
    const uint32_t index = (uint32_t)run->action.trigger;
    const sc_trigger_desc *trigger = &state->level->triggers[index].desc;
    const sc_hero *hero = state->heroes;
    run->command.use = trigger->use && !run->has_used && (state->triggers[index].inside & 1U) &&
                       !(hero->held & SC_BUTTON(use));
    run->has_used |= run->command.use;
    run->command.attack = trigger->attack && hero->swing_ticks == 0 &&
                          !(hero->held & SC_BUTTON(attack)) &&
                          trigger_gap(state, index) < state->params.hero.attack_reach + SWING_EARLY;
}

static void choose_command(action_run_t *run) {
    const action_t *action = &run->action;
    sc_command *command = &run->command;
    if (run->was_placed || sc_hero_is_absent(run->game->state.heroes)) {
        *command = (sc_command){.move_x = 0};
        return;
    }
    if (action->kind != ACTION_WAIT && action->kind != ACTION_WALK) {
        work_jump_button(run);
    }
    steer(run);
    const uint32_t tapped = run->ticks == 1 ? action->buttons : 0;
    command->jump = run->held_ticks > 0;
    command->crouch = action->buttons & SC_BUTTON(crouch);
    command->attack = tapped & SC_BUTTON(attack);
    command->light = tapped & SC_BUTTON(light);
    command->throw_stone = tapped & SC_BUTTON(throw_stone);
    command->dash = wants_dash(run);
    run->has_dashed |= command->dash;
    if (action->trigger != NO_TRIGGER && !run->has_worked_trigger) {
        work_trigger(run);
    }
}

float action_headway(const action_run_t *run) {
    const sc_mover *mover = &run->game->state.heroes[0].mover;
    const sc_vec3 along = vec_normalize(vec3(run->command.move_x, 0, run->command.move_z));
    const sc_vec3 moved = vec_sub(mover->foot, run->start);
    return vec_dot(moved, along) + (mover->climbing ? fabsf(moved.y) : 0);
}

static bool walk_is_over(const action_run_t *run) {
    const sc_game_state *state = &run->game->state;
    const sc_hero *hero = state->heroes;
    if (hero->swing_ticks > 0 && !run->has_worked_trigger) {
        return false;
    }
    if (run->action.trigger != NO_TRIGGER) {
        return run->has_worked_trigger || run->has_used || run->still_ticks >= STALL_TICKS ||
               run->ticks >= MAX_APPROACH_TICKS;
    }
    const sc_vec3 stick = vec3(run->command.move_x, 0, run->command.move_z);
    const float slowest = SLOWEST_WALK * state->params.vitals.speed * vec_length(stick);
    return action_headway(run) >= run->action.stride || run->still_ticks >= STALL_TICKS ||
           to_seconds(run->ticks - TURN_ROUND_TICKS) * slowest > run->action.stride ||
           run->ticks >= MAX_WALK_TICKS;
}

static bool is_over(const action_run_t *run) {
    const action_t *action = &run->action;
    if (!hero_has_footing(&run->game->state)) {
        return run->still_ticks >= STUCK_TICKS || run->ticks >= action->run_up + MAX_AIR_TICKS;
    }
    if (run->was_placed) {
        return true;
    }
    if (action->kind == ACTION_WAIT) {
        return run->ticks >= action->run_up;
    }
    return action->kind == ACTION_WALK ? walk_is_over(run)
                                       : run->jump_tick > 0 && run->ticks > run->jump_tick + 1;
}

bool action_step(action_run_t *run) {
    const sc_hero *hero = run->game->state.heroes;
    const sc_vec3 before = hero->mover.foot;
    run->ticks++;
    choose_command(run);
    sc_game_tick(run->game, &run->command, 1);

    const sc_vec3 moved = vec_sub(hero->mover.foot, before);
    const bool is_held_up = sc_hero_is_absent(hero) || hero->pit_ticks > 0;
    const bool is_still = vec_dot(moved, moved) < STILL * STILL && !is_held_up;
    run->still_ticks = is_still ? run->still_ticks + 1 : 0;
    run->fall_ticks =
        !hero->mover.grounded && hero->mover.velocity.y <= 0 ? run->fall_ticks + 1 : 0;
    const bool gets_further = hero->mover.foot.y > run->highest || vec_xz_length(moved) > STILL;
    run->afloat_ticks = gets_further || hero->mover.grounded ? 0 : run->afloat_ticks + 1;
    run->highest = maxf(run->highest, hero->mover.foot.y);
    run->was_placed |= hero->placed;
    run->has_worked_trigger = run->action.trigger != NO_TRIGGER &&
                              run->game->state.triggers[run->action.trigger].fired != run->fired;
    return !is_over(run);
}

int32_t action_time_edge_jump(action_t *action, sc_game *game) {
    action_t walk = action_of(ACTION_WALK, action->first.heading);
    walk.stride = INFINITY;
    walk.trigger = action->trigger;
    walk.buttons = action->buttons;
    action_run_t run = action_start(&walk, game);
    bool goes_on = true;
    while (goes_on && run.ticks < MAX_RUN_UP_TICKS && game->state.heroes[0].mover.grounded) {
        goes_on = action_step(&run);
    }
    if (run.ticks > 0 && !game->state.heroes[0].mover.grounded) {
        action->kind = ACTION_JUMP;
        action->run_up = run.ticks - 1 + action->late;
    }
    return run.ticks;
}
