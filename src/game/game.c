/* A game's memory, and how its actors and bodies start. */
#include "game/game.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/trig.h"
#include "game/solids.h"
#include "game/triggers.h"

static bool allocate_scratch(sc_game *game) {
    const sc_baked_level *level = game->state.level;
    const size_t guards = (size_t)level->guard_capacity + 1;
    game->guard_scratch = sc_guard_scratch_create(level->guard_defs, level->guard_capacity);
    game->guard_capsules = calloc(guards, sizeof *game->guard_capsules);
    game->neighbours = calloc(guards, sizeof *game->neighbours);
    game->obstacles = calloc(guards + SC_MAX_HEROES, sizeof *game->obstacles);
    game->solids_scratch = sc_solids_scratch_create(level);
    bool made = game->solids_scratch && game->guard_scratch && game->guard_capsules &&
                game->neighbours && game->obstacles;
    for (uint32_t i = 0; i < level->capacity.heroes; i++) {
        game->caches[i] = sc_query_cache_create();
        made = made && game->caches[i] != NULL;
    }
    return made;
}

sc_result sc_game_open(const sc_baked_level *level, sc_state_part part, sc_game **game,
                       sc_error *error) {
    sc_game *made = calloc(1, sizeof *made);
    if (made == NULL || sc_game_state_init(&made->state, level, error) != SC_OK ||
        !allocate_scratch(made)) {
        sc_game_close(made);
        return SC_NO_MEMORY(error);
    }
    made->part = part;
    sc_game_restart(made, &level->params);
    *game = made;
    return SC_OK;
}

void sc_game_close(sc_game *game) {
    if (game == NULL) {
        return;
    }
    for (size_t i = 0; i < SC_MAX_HEROES; i++) {
        sc_query_cache_destroy(game->caches[i]);
    }
    sc_guard_scratch_destroy(game->guard_scratch);
    sc_solids_scratch_destroy(game->solids_scratch);
    free(game->guard_capsules);
    free(game->neighbours);
    free(game->obstacles);
    sc_game_state_release(&game->state);
    free(game);
}

void sc_game_refresh(sc_game *game) {
    game->query_world = sc_game_state_query_world(&game->state);
}

void sc_game_restart(sc_game *game, const sc_params *params) {
    sc_game_state *state = &game->state;
    const sc_level_desc *desc = state->level->desc;
    state->params = *params;
    sc_game_state_clear(state);
    sc_game_refresh(game);
    for (uint32_t i = 0; i < desc->flag_count; i++) {
        state->flags[i] = desc->flags[i].start;
    }
    sc_solids_start(game);
    if (state->level->capacity.heroes > 0) {
        sc_game_start_hero(game, 0, desc->start, desc->start_yaw);
    }
    for (uint32_t i = 0; i < desc->guard_count; i++) {
        sc_game_start_guard(game, i, i, desc->guards[i].post, desc->guards[i].yaw);
    }
    game->is_untouched = true;
}

/* Slots that come into use may hold what a restored state has since undone. */
static void use_slots(void *items, size_t size, uint32_t used, uint32_t slot) {
    if (slot >= used) {
        memset((char *)items + used * size, 0, (slot + 1 - used) * size);
    }
}

void sc_game_start_body(sc_game *game, uint32_t slot, uint32_t shape, int32_t solid, sc_vec3 home) {
    sc_game_state *state = &game->state;
    uint32_t *count = &state->header->body_count;
    use_slots(state->bodies, sizeof *state->bodies, *count, slot);
    use_slots(state->body_states, sizeof *state->body_states, *count, slot);
    *count = slot < *count ? *count : slot + 1;
    const sc_slot filled = {state->body_states[slot].slot.generation, .present = true};
    state->body_states[slot] = (sc_body_state){.home = home, .slot = filled};
    state->bodies[slot] = (sc_body){.shape = shape, .solid = solid, .on = 1};
    sc_body_pose(&state->bodies[slot], sc_baked_shape(state->level, shape), home, 0);
    sc_game_state_note_body(state, slot);
    sc_game_refresh(game);
}

void sc_game_start_hero(sc_game *game, uint32_t slot, sc_vec3 at, float yaw) {
    sc_game_state *state = &game->state;
    uint32_t *count = &state->header->hero_count;
    use_slots(state->heroes, sizeof *state->heroes, *count, slot);
    use_slots(state->cameras, sizeof *state->cameras, *count, slot);
    use_slots(state->hero_anims, sizeof *state->hero_anims, *count, slot);
    *count = slot < *count ? *count : slot + 1;
    state->heroes[slot] = (sc_hero){.vitals = sc_vitals_full(&state->params.vitals),
                                    .slot = {state->heroes[slot].slot.generation, .present = true},
                                    .aim = {.yaw = sc_wrap_degrees(yaw)},
                                    .start = at,
                                    .start_yaw = yaw};
    state->log.actor = sc_hero_actor(slot);
    sc_game_place_hero(game, slot, at, yaw);
    state->cameras[slot] = (sc_camera){.arm = 0};
    sc_game_cut_camera(game, slot);
    sc_anim_start(&state->hero_anims[slot], &state->params.anim);
    state->log.actor = SC_HERO;
}

void sc_game_start_guard(sc_game *game, uint32_t slot, uint32_t kind, sc_vec3 post, float yaw) {
    sc_game_state *state = &game->state;
    const sc_guard_slot *slots = state->level->guard_slots;
    uint32_t *count = &state->header->guard_count;
    use_slots(state->guards, sizeof *state->guards, *count, slot);
    use_slots(state->guard_anims, sizeof *state->guard_anims, *count, slot);
    const uint32_t first = slot < *count ? slot : *count;
    memset(state->tree_memory + slots[first].memory, 0,
           slots[slot + 1].memory - slots[first].memory);
    memset(state->reports + slots[slot].first_report, 0,
           (slots[slot + 1].first_report - slots[slot].first_report) * sizeof *state->reports);
    *count = slot < *count ? *count : slot + 1;

    sc_guard *guard = &state->guards[slot];
    *guard = (sc_guard){.slot = {guard->slot.generation, .present = true},
                        .kind = kind,
                        .post = post,
                        .post_yaw = yaw};
    const sc_mover_context context = sc_game_mover_context(game, (int32_t)slot);
    sc_guard_start(guard, &context);
    if (state->header->hero_count > 0) {
        sc_guard_measure(guard, state->heroes[0].mover.foot);
    }
    const sc_params own = sc_game_state_guard_params(state, slot);
    sc_anim_start(&state->guard_anims[slot], &own.anim);
}

sc_mover_context sc_game_mover_context(sc_game *game, int32_t actor) {
    sc_game_state *state = &game->state;
    if (actor >= 0) {
        const uint32_t kind = state->guards[actor].kind;
        return (sc_mover_context){.params = sc_guard_defs_body(state->level->guard_defs, kind),
                                  .query_world = &game->query_world};
    }
    return (sc_mover_context){&state->params.mover, &game->query_world,
                              game->caches[sc_hero_slot(actor)], &state->log};
}

void sc_game_place_hero(sc_game *game, uint32_t slot, sc_vec3 foot, float yaw) {
    sc_game_state *state = &game->state;
    const sc_mover_context context = sc_game_mover_context(game, sc_hero_actor(slot));
    sc_hero_place(&state->heroes[slot], foot, yaw, &context);
    sc_triggers_forget(game, slot);
}

void sc_game_hurt_hero(sc_game *game, uint32_t slot, double damage) {
    sc_vitals_hurt(&game->state.heroes[slot].vitals, damage, &game->state.params.vitals);
}

bool sc_game_add_noise(sc_game *game, sc_noise noise) {
    sc_game_state *state = &game->state;
    if (state->header->noise_count == state->level->capacity.noises) {
        return false;
    }
    state->noises[state->header->noise_count++] = noise;
    return true;
}
