#include "game/tick.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/trig.h"
#include "game/melee.h"
#include "game/triggers.h"

struct sc_scratch {
    sc_query_cache *cache; /* the hero's */
    sc_guard_scratch *guards;
    sc_query_world query_world;
    sc_character_capsule capsules[SC_MAX_GUARDS]; /* as the tick began */
    sc_neighbour neighbours[SC_MAX_GUARDS];
};

sc_result sc_scratch_create(const sc_game_def *game_def, sc_scratch **scratch, sc_error *error) {
    *scratch = calloc(1, sizeof **scratch);
    if (*scratch) {
        (*scratch)->cache = sc_query_cache_create();
        (*scratch)->guards = sc_guard_scratch_create(game_def->guard_defs);
        if ((*scratch)->cache && (*scratch)->guards) {
            return SC_OK;
        }
    }
    sc_scratch_destroy(*scratch);
    *scratch = NULL;
    return SC_NO_MEMORY(error);
}

void sc_scratch_destroy(sc_scratch *scratch) {
    if (scratch) {
        sc_query_cache_destroy(scratch->cache);
        sc_guard_scratch_destroy(scratch->guards);
        free(scratch);
    }
}

/* ---- The hero -------------------------------------------------------------------------------- */

static sc_mover_context mover_context(sc_scratch *scratch, sc_game_state *game) {
    scratch->query_world = sc_game_state_query_world(game);
    return (sc_mover_context){&game->params.mover, &scratch->query_world, scratch->cache,
                              &game->log};
}

void sc_tick_hero(sc_scratch *scratch, sc_game_state *game, const sc_command *command) {
    sc_state *state = game->state;
    if (!sc_hero_is_absent(&state->hero)) {
        sc_camera_aim(&state->camera, command, state->hero.mover.yaw, &game->params.camera);
    }
    const sc_hero_context context = {.params = &game->params,
                                     .mover = mover_context(scratch, game),
                                     .vitals = &state->vitals,
                                     .aim = sc_camera_aim_direction(&state->camera),
                                     .guards = scratch->capsules,
                                     .guard_count = game->def->spawns.guard_count};
    sc_hero_tick(&state->hero, command, &context);

    const sc_hero *hero = &state->hero;
    const sc_vitals_input input = {hero->zone, .flying = hero->mode == SC_MODE_FLY,
                                   .resting = hero->mode == SC_MODE_GROUND};
    const bool was_alive = state->vitals.health > 0;
    sc_vitals_tick(&state->vitals, input, &game->params.vitals);
    if (was_alive && state->vitals.health <= 0) {
        sc_log_reason(&game->log,
                      (sc_reason){SC_ZONE_KILLED, .value = (float)hero->zone,
                                  .more = {game->params.vitals.zones[hero->zone].health},
                                  .at = hero->mover.foot});
    }
}

static void animate_hero(sc_game_state *game) {
    const sc_hero *hero = &game->state->hero;
    const sc_anim_input input = {vec_xz_length(hero->mover.velocity), hero->mover.grounded,
                                 sc_hero_action(hero), game->params.hero.attack_time};
    sc_anim_tick(&game->state->anim, &input, &game->params.anim, &game->log);
}

void sc_update_camera(sc_game_state *game, bool cut) {
    const sc_mover *hero = &game->state->hero.mover;
    const sc_query_world query_world = sc_game_state_query_world(game);
    const sc_camera_target target = {hero->foot, hero->body_y, hero->yaw, hero->radius,
                                     hero->height};
    const sc_camera_context context = {&game->params.camera, &query_world, &game->log};
    if (cut) {
        sc_camera_cut(&game->state->camera, &target, &context);
    } else {
        sc_camera_follow(&game->state->camera, &target, &context);
    }
}

/* ---- The guards ------------------------------------------------------------------------------ */

static sc_params params_of_guard(const sc_game_state *game, uint32_t index) {
    return sc_guard_params_for(&game->def->spawns.guards[index], &game->params);
}

static void note_guards(sc_scratch *scratch, const sc_game_state *game) {
    for (uint32_t i = 0; i < game->def->spawns.guard_count; i++) {
        const sc_mover *mover = &game->state->guards[i].guard.mover;
        scratch->capsules[i] = (sc_character_capsule){mover->foot, mover->radius, mover->height};
        scratch->neighbours[i] = sc_guard_as_neighbour(&game->state->guards[i].guard);
    }
}

static sc_guard_context guard_context(sc_scratch *scratch, sc_game_state *game, uint32_t index,
                                      const sc_params *own) {
    const sc_game_def *game_def = game->def;
    const sc_hero *hero = &game->state->hero;
    const sc_character_capsule body = {hero->mover.foot, hero->mover.radius, hero->mover.height};
    scratch->query_world = sc_game_state_query_world(game);
    return (sc_guard_context){
        .guard_defs = game_def->guard_defs,
        .index = index,
        .params = own,
        .query_world = &scratch->query_world,
        .target = {body, hero->noise, hero->noise_kind, hero->lit, sc_hero_is_absent(hero)},
        .guards = scratch->capsules,
        .neighbours = scratch->neighbours,
        .guard_count = game_def->spawns.guard_count,
        .eval = {game, (int32_t)index},
        .memory = (char *)game->state + game_def->slots[index].memory,
        .reports = game->reports + game_def->slots[index].first_report,
        .scratch = scratch->guards,
        .log = &game->log};
}

static void start_guards(sc_scratch *scratch, sc_game_state *game) {
    note_guards(scratch, game);
    for (uint32_t i = 0; i < game->def->spawns.guard_count; i++) {
        const sc_params own = params_of_guard(game, i);
        const sc_guard_context context = guard_context(scratch, game, i, &own);
        game->log.actor = (int32_t)i;
        sc_guard_start(&game->state->guards[i].guard, &context);
        sc_anim_start(&game->state->guards[i].anim, &own.anim);
    }
    game->log.actor = SC_HERO;
}

bool sc_tick_guard(sc_scratch *scratch, sc_game_state *game, uint32_t index, sc_damage *damage) {
    sc_guard_actor *actor = &game->state->guards[index];
    const sc_params own = params_of_guard(game, index);
    const sc_guard_context context = guard_context(scratch, game, index, &own);
    game->log.actor = (int32_t)index;
    const bool hit = sc_guard_tick(&actor->guard, &context, damage);
    game->log.actor = SC_HERO;

    const sc_mover *mover = &actor->guard.mover;
    const sc_anim_input input = {vec_xz_length(mover->velocity), mover->grounded,
                                 actor->guard.swing_ticks > 0 ? SC_MOTION_SMASH : SC_MOTION_IDLE,
                                 own.guard.swing_time};
    sc_anim_tick(&actor->anim, &input, &own.anim, NULL);
    return hit;
}

static void tick_guards(sc_scratch *scratch, sc_game_state *game) {
    sc_state *state = game->state;
    for (uint32_t i = 0; i < game->def->spawns.guard_count; i++) {
        sc_damage damage;
        if (sc_tick_guard(scratch, game, i, &damage)) {
            sc_vitals_hurt(&state->vitals, (double)damage.amount);
            state->hero.knockback = damage.push;
            state->hero.knockback_ticks = damage.push_ticks;
        }
    }
}

/* ---- The tick -------------------------------------------------------------------------------- */

void sc_place_hero(sc_scratch *scratch, sc_game_state *game, sc_vec3 foot) {
    sc_state *state = game->state;
    if (state->vitals.health <= 0) {
        state->vitals = sc_vitals_full(&game->params.vitals);
    }
    const sc_mover_context context = mover_context(scratch, game);
    sc_hero_place(&state->hero, foot, state->hero.mover.yaw, &context);
    sc_update_camera(game, true);
}

void sc_tick_start(sc_scratch *scratch, sc_game_state *game, const sc_params *params) {
    const sc_game_def *game_def = game->def;
    game->params = *params;
    memset(game->state, 0, game_def->state_size);
    memset(game->reports, 0, game_def->report_count * sizeof *game->reports);
    sc_log_clear(&game->log);

    game->state->hero.mover.yaw = game_def->spawns.start_yaw;
    game->state->camera.yaw = sc_wrap_degrees(game_def->spawns.start_yaw);
    sc_place_hero(scratch, game, game_def->spawns.start);
    sc_anim_start(&game->state->anim, &game->params.anim);
    start_guards(scratch, game);
}

void sc_tick_begin(sc_scratch *scratch, sc_game_state *game) {
    sc_log_clear(&game->log);
    game->state->tick = game->state->tick % INT32_MAX + 1; /* a game may run for over a year */
    note_guards(scratch, game);
}

void sc_tick(sc_scratch *scratch, sc_game_state *game, const sc_command *command) {
    const sc_mover_context mover = mover_context(scratch, game);
    sc_tick_begin(scratch, game);
    sc_tick_hero(scratch, game, command);
    sc_melee_tick(game);
    tick_guards(scratch, game);
    const bool moved_away = sc_triggers_tick(game, &mover);
    if (moved_away && !command->steer_yaw) {
        game->state->camera.yaw = game->state->hero.mover.yaw;
    }
    animate_hero(game);
    sc_update_camera(game, moved_away);
}
