/* One tick. Start reading at sc_game_tick, at the end. */
#include "game/game.h"

#include "game/format/recorder.h"
#include "game/melee.h"
#include "game/separation.h"
#include "game/shadow.h"
#include "game/solids.h"
#include "game/triggers.h"

static void begin_tick(sc_game *game) {
    sc_game_state *state = &game->state;
    game->is_untouched = false;
    sc_log_clear(&state->log);
    state->header->tick = state->header->tick % INT32_MAX + 1; /* a game may run for over a year */
    for (uint32_t i = 0; i < state->header->hero_count; i++) {
        game->hero_capsules[i] = sc_mover_capsule(&state->heroes[i].mover);
    }
    sc_solids_tick(game);
    for (uint32_t i = 0; i < state->header->guard_count; i++) {
        game->guard_capsules[i] = sc_mover_capsule(&state->guards[i].mover);
        game->neighbours[i] = sc_guard_as_neighbour(&state->guards[i]);
    }
}

/* ---- Heroes ---------------------------------------------------------------------------------- */

static uint32_t list_obstacles(sc_game *game, const sc_hero *self) {
    const sc_game_state *state = &game->state;
    uint32_t count = 0;
    for (uint32_t i = 0; i < state->header->guard_count; i++) {
        if (state->guards[i].slot.present) {
            game->obstacles[count++] = sc_mover_capsule(&state->guards[i].mover);
        }
    }
    for (const sc_hero *hero = state->heroes; hero < state->heroes + state->header->hero_count;
         hero++) {
        if (hero != self && hero->slot.present && !sc_hero_is_absent(hero)) {
            game->obstacles[count++] = sc_mover_capsule(&hero->mover);
        }
    }
    return count;
}

/* It is the hero that makes room, when it lands or is put on someone. */
static void separate_hero(sc_game *game, uint32_t slot) {
    sc_hero *hero = &game->state.heroes[slot];
    if (!sc_hero_is_absent(hero)) {
        const sc_mover_context context = sc_game_mover_context(game, sc_hero_actor(slot));
        sc_separate(&hero->mover, game->obstacles, list_obstacles(game, hero), &context);
    }
}

static void separate_placed_hero(sc_game *game, uint32_t slot) {
    if (game->state.heroes[slot].placed) {
        separate_hero(game, slot);
    }
}

static void update_vitals(sc_game_state *state, sc_hero *hero) {
    const sc_vitals_params *params = &state->params.vitals;
    const sc_vitals_input input = {hero->zone, .flying = hero->mode == SC_MODE_FLY,
                                   .resting = hero->mode == SC_MODE_GROUND};
    const bool was_alive = hero->vitals.health > 0;
    sc_vitals_tick(&hero->vitals, input, params);
    if (was_alive && hero->vitals.health <= 0) {
        sc_log_reason(&state->log, (sc_reason){SC_ZONE_KILLED, .value = (float)hero->zone,
                                               .more = {params->zones[hero->zone].health},
                                               .at = hero->mover.foot});
    }
}

static void move_hero(sc_game *game, uint32_t slot, const sc_command *command) {
    sc_game_state *state = &game->state;
    sc_hero *hero = &state->heroes[slot];
    const sc_hero_context context = {.params = &state->params,
                                     .mover = sc_game_mover_context(game, sc_hero_actor(slot)),
                                     .obstacles = game->obstacles,
                                     .obstacle_count = list_obstacles(game, hero)};
    sc_hero_tick(hero, command, &context);
    separate_hero(game, slot);
    update_vitals(state, hero);
}

/* ---- Guards ---------------------------------------------------------------------------------- */

/* What the guards can see and hear in this tick. */
typedef struct stimuli {
    sc_target targets[SC_MAX_HEROES];
    sc_noise noises[2 * SC_MAX_HEROES + SC_MAX_NOISES];
    uint32_t target_count, noise_count;
} stimuli_t;

/* One that no hero makes with its own feet. */
static void add_stimulus(stimuli_t *stimuli, sc_noise noise, sc_log *log) {
    stimuli->noises[stimuli->noise_count++] = noise;
    sc_log_event(log, (sc_event){SC_EVENT_NOISE, .value = noise.radius, .at = noise.at});
}

static void gather_stimuli(sc_game_state *state, stimuli_t *stimuli) {
    stimuli->target_count = state->header->hero_count;
    stimuli->noise_count = 0;
    for (uint32_t i = 0; i < state->header->hero_count; i++) {
        const sc_hero *hero = &state->heroes[i];
        const bool absent = !hero->slot.present || sc_hero_is_absent(hero);
        stimuli->targets[i] =
            (sc_target){sc_mover_capsule(&hero->mover), hero->lit, .absent = absent,
                        .in_shadow = state->header->guard_count > 0 && !absent &&
                                     sc_game_state_in_shadow(state, i)};
        if (!absent && hero->noise > 0) {
            stimuli->noises[stimuli->noise_count++] =
                (sc_noise){hero->mover.foot, hero->noise, hero->mover.height, hero->noise_kind,
                           sc_hero_actor(i)};
        }
        if (hero->slot.present && hero->stone.noise > 0) {
            add_stimulus(stimuli,
                         (sc_noise){hero->stone.at, hero->stone.noise, .kind = SC_NOISE_OF_STONE,
                                    .maker = SC_NO_ACTOR},
                         &state->log);
        }
    }
    for (uint32_t i = 0; i < state->header->noise_count; i++) {
        add_stimulus(stimuli, state->noises[i], &state->log);
    }
    state->header->noise_count = 0;
}

static bool tick_guard(sc_game *game, uint32_t slot, const stimuli_t *stimuli, sc_damage *damage) {
    sc_game_state *state = &game->state;
    const sc_baked_level *level = state->level;
    const sc_params own = sc_game_state_guard_params(state, slot);
    const sc_guard_context context = {
        .guard_defs = level->guard_defs,
        .index = slot,
        .params = &own,
        .query_world = &game->query_world,
        .targets = stimuli->targets,
        .target_count = stimuli->target_count,
        .noises = stimuli->noises,
        .noise_count = stimuli->noise_count,
        .guards = game->guard_capsules,
        .neighbours = game->neighbours,
        .moved = state->guards,
        .guard_count = state->header->guard_count,
        .eval = {state, (int32_t)slot, .in_play = true},
        .memory = state->tree_memory + level->guard_slots[slot].memory,
        .reports = state->reports + level->guard_slots[slot].first_report,
        .scratch = game->guard_scratch,
        .log = &state->log,
        .on_leaf_result = game->recorder != NULL ? sc_record_leaf_result : NULL,
        .user = game};
    state->log.actor = (int32_t)slot;
    return sc_guard_tick(&state->guards[slot], &context, damage);
}

static void tick_guards(sc_game *game) {
    sc_game_state *state = &game->state;
    stimuli_t stimuli;
    state->log.actor = SC_HERO;
    gather_stimuli(state, &stimuli);
    for (uint32_t i = 0; i < state->header->guard_count; i++) {
        sc_damage damage;
        if (state->guards[i].slot.present && tick_guard(game, i, &stimuli, &damage)) {
            const uint32_t victim = state->guards[i].perception.target;
            sc_game_hurt_hero(game, victim, (double)damage.amount);
            sc_add_push(&state->heroes[victim].forced, damage.push, damage.push_ticks);
        }
    }
    state->log.other = SC_NO_ACTOR;
}

void sc_game_tick_guards(sc_game *game, const sc_target *hero, const sc_noise *noise,
                         sc_damage *damages) {
    stimuli_t stimuli;
    stimuli.targets[0] = *hero;
    stimuli.target_count = 1;
    stimuli.noises[0] = *noise;
    stimuli.noise_count = noise->radius > 0;
    begin_tick(game);
    for (uint32_t i = 0; i < game->state.header->guard_count; i++) {
        if (!tick_guard(game, i, &stimuli, &damages[i])) {
            damages[i] = (sc_damage){.push_ticks = 0};
        }
    }
}

/* ---- Presentation ---------------------------------------------------------------------------- */

static void update_camera(sc_game *game, uint32_t slot, bool cut) {
    sc_game_state *state = &game->state;
    const sc_hero *hero = &state->heroes[slot];
    const sc_mover *mover = &hero->mover;
    const sc_camera_target target = {mover->foot, mover->body_y, mover->yaw, mover->radius,
                                     mover->height};
    const sc_camera_context context = {&state->params.camera, &game->query_world, &state->log};
    state->cameras[slot].aim = hero->aim;
    (cut ? sc_camera_cut : sc_camera_follow)(&state->cameras[slot], &target, &context);
}

void sc_game_cut_camera(sc_game *game, uint32_t slot) {
    if (game->part == SC_WHOLE_STATE) {
        update_camera(game, slot, true);
    }
}

static void present_hero(sc_game *game, uint32_t slot) {
    sc_game_state *state = &game->state;
    const sc_hero *hero = &state->heroes[slot];
    const sc_anim_input input = {hero->mover.velocity, hero->mover.grounded, sc_hero_action(hero),
                                 state->params.hero.attack_time, hero->mover.crouched};
    sc_anim_tick(&state->hero_anims[slot], &input, &state->params.anim, &state->log);
    update_camera(game, slot, hero->placed);
}

static void present_guard(sc_game_state *state, uint32_t slot) {
    const sc_guard *guard = &state->guards[slot];
    const sc_params own = sc_game_state_guard_params(state, slot);
    const sc_anim_input input = {guard->mover.velocity, guard->mover.grounded,
                                 sc_guard_action(guard), .action_time = own.guard.swing_time};
    sc_anim_tick(&state->guard_anims[slot], &input, &own.anim, NULL);
}

/* ---- The tick -------------------------------------------------------------------------------- */

static void for_each_hero(sc_game *game, void (*step)(sc_game *game, uint32_t slot)) {
    for (uint32_t i = 0; i < game->state.header->hero_count; i++) {
        game->state.log.actor = sc_hero_actor(i);
        if (game->state.heroes[i].slot.present) {
            step(game, i);
        }
    }
    game->state.log.actor = SC_HERO;
}

static void move_heroes(sc_game *game, const sc_command *commands, uint32_t count) {
    static const sc_command NONE = {.move_x = 0};
    for (uint32_t i = 0; i < game->state.header->hero_count; i++) {
        game->state.log.actor = sc_hero_actor(i);
        if (game->state.heroes[i].slot.present) {
            move_hero(game, i, i < count ? &commands[i] : &NONE);
        }
    }
}

static void present(sc_game *game) {
    for_each_hero(game, present_hero);
    for (uint32_t i = 0; i < game->state.header->guard_count; i++) {
        if (game->state.guards[i].slot.present) {
            present_guard(&game->state, i);
        }
    }
}

void sc_game_tick(sc_game *game, const sc_command *commands, uint32_t count) {
    begin_tick(game);
    move_heroes(game, commands, count);
    for_each_hero(game, sc_melee_tick);
    for_each_hero(game, sc_stone_tick);
    tick_guards(game);
    sc_triggers_tick(game);
    for_each_hero(game, separate_placed_hero);
    if (game->state.level->movable_count > 0) {
        for_each_hero(game, sc_solids_explain);
    }
    if (game->part == SC_WHOLE_STATE) {
        present(game);
    }
}
