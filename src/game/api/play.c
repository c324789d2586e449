/* Stepping a game and changing it. Each change becomes an operation. */
#include "game/api/api.h"

sc_result sc_game_step(sc_game *game, const sc_command *commands, uint32_t count, sc_error *error) {
    if (!sc_check_not_null(game, "the game", error) ||
        (count > 0 && !sc_check_not_null(commands, "`commands`", error))) {
        return SC_BAD_ARGUMENT;
    }
    if (count > game->state.level->capacity.heroes) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "there are %u commands, and room for %u heroes",
                       count, game->state.level->capacity.heroes);
    }
    sc_command normal[SC_MAX_HEROES];
    for (uint32_t i = 0; i < count; i++) {
        if (!sc_check_command(&commands[i], error)) {
            return SC_BAD_ARGUMENT;
        }
        normal[i] = sc_command_normalize(&commands[i]);
    }
    sc_record_commands(game, normal, count);
    sc_game_tick(game, normal, count);
    sc_record_step(game);
    return SC_OK;
}

/* ---- Parameters and flags -------------------------------------------------------------------- */

sc_result sc_game_set(sc_game *game, const char *name, double value, sc_error *error) {
    sc_operation op = {.kind = SC_OP_SET, .actor = SC_HERO};
    if (!sc_check_not_null(game, "the game", error)) {
        return SC_BAD_ARGUMENT;
    }
    const sc_result read = sc_value_setting((sc_value){name, value}, &op.setting, error);
    if (read == SC_OK && SC_PARAMS[op.setting.param].fixed &&
        game->state.level->guard_capacity > 0) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "%s shapes the walk graph; give it in the guard's `values`", name);
    }
    return read == SC_OK ? sc_game_apply(game, &op, error) : read;
}

sc_result sc_game_get(const sc_game *game, const char *name, double *value, sc_error *error) {
    return sc_check_not_null(game, "the game", error)
               ? sc_get_param(&game->state.params, name, value, error)
               : SC_BAD_ARGUMENT;
}

sc_result sc_game_set_flag(sc_game *game, const char *name, int32_t value, sc_error *error) {
    if (!sc_check_not_null(game, "the game", error) ||
        !sc_check_not_null(name, "the name", error)) {
        return SC_BAD_ARGUMENT;
    }
    sc_operation op = {0, SC_OP_FLAG, SC_HERO, .count = value};
    const sc_result found = sc_flag_find(name, &game->state.level->scope, &op.index, error);
    return found == SC_OK ? sc_game_apply(game, &op, error) : found;
}

/* ---- Actors ---------------------------------------------------------------------------------- */

static sc_result apply_to_actor(sc_game *game, int32_t id, sc_operation op, sc_error *error) {
    int32_t actor = 0;
    const sc_result found = sc_actor_of_id(game, id, &actor, error);
    op.actor = (int16_t)actor;
    return found == SC_OK ? sc_game_apply(game, &op, error) : found;
}

static sc_result add_actor(sc_game *game, const sc_operation *op, int32_t *id, sc_error *error) {
    const sc_result result = sc_game_apply(game, op, error);
    if (result == SC_OK && id != NULL) {
        *id = sc_actor_id(game, op->actor);
    }
    return result;
}

sc_result sc_game_add_hero(sc_game *game, sc_point at, float yaw, int32_t *actor, sc_error *error) {
    if (!sc_check_not_null(game, "the game", error)) {
        return SC_BAD_ARGUMENT;
    }
    const uint32_t room = game->state.level->capacity.heroes;
    for (uint32_t slot = 0; slot < room; slot++) {
        const sc_operation op = {0, SC_OP_ADD_HERO, (int16_t)sc_hero_actor(slot), .at = at,
                                 .amount = yaw};
        if (sc_game_state_mover(&game->state, op.actor) == NULL) {
            return add_actor(game, &op, actor, error);
        }
    }
    return SC_FAIL(error, SC_OUT_OF_RANGE, "the game has room for %u heroes, and is full", room);
}

sc_result sc_game_spawn_guard(sc_game *game, const sc_guard_def *def, int32_t *actor,
                              sc_error *error) {
    if (!sc_check_not_null(game, "the game", error) ||
        !sc_check_not_null(def, "the definition", error)) {
        return SC_BAD_ARGUMENT;
    }
    const sc_baked_level *level = game->state.level;
    uint32_t slot = level->desc->guard_count;
    while (slot < level->guard_capacity &&
           sc_game_state_mover(&game->state, (int32_t)slot) != NULL) {
        slot++;
    }
    if (slot == level->guard_capacity) {
        return SC_FAIL(error, SC_OUT_OF_RANGE,
                       "the game has room for %u spawned guards, and is full",
                       level->capacity.spawned_guards);
    }
    uint32_t kind = 0;
    const sc_result result = sc_store_guard_kind(game, def, &kind, error);
    const sc_operation op = {0,
                             SC_OP_SPAWN_GUARD,
                             (int16_t)slot,
                             .at = def->post,
                             .amount = def->yaw,
                             .index = (int32_t)kind};
    return result == SC_OK ? add_actor(game, &op, actor, error) : result;
}

sc_result sc_game_remove_actor(sc_game *game, int32_t actor, sc_error *error) {
    return apply_to_actor(game, actor, (sc_operation){.kind = SC_OP_REMOVE_ACTOR}, error);
}

sc_result sc_game_place(sc_game *game, int32_t actor, sc_point at, sc_error *error) {
    return apply_to_actor(game, actor, (sc_operation){.kind = SC_OP_PLACE, .at = at}, error);
}

static sc_result apply_for_ticks(sc_game *game, int32_t actor, sc_operation_kind kind,
                                 sc_vec3 velocity, uint32_t ticks, sc_error *error) {
    const sc_operation op = {.kind = (uint16_t)kind, .vector = velocity, .count = (int32_t)ticks};
    if (ticks > INT32_MAX) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "%u ticks are too many; the limit is %d", ticks,
                       INT32_MAX);
    }
    return apply_to_actor(game, actor, op, error);
}

sc_result sc_game_push(sc_game *game, int32_t actor, sc_vec3 velocity, uint32_t ticks,
                       sc_error *error) {
    return apply_for_ticks(game, actor, SC_OP_PUSH, velocity, ticks, error);
}

sc_result sc_game_stun(sc_game *game, int32_t guard, uint32_t ticks, sc_vec3 push,
                       sc_error *error) {
    return apply_for_ticks(game, guard, SC_OP_STUN, push, ticks, error);
}

sc_result sc_game_add_impulse(sc_game *game, int32_t actor, sc_vec3 velocity, sc_error *error) {
    return apply_to_actor(game, actor, (sc_operation){.kind = SC_OP_IMPULSE, .vector = velocity},
                          error);
}

sc_result sc_game_set_velocity(sc_game *game, int32_t actor, sc_vec3 velocity, sc_error *error) {
    return apply_to_actor(game, actor, (sc_operation){.kind = SC_OP_VELOCITY, .vector = velocity},
                          error);
}

sc_result sc_game_hurt(sc_game *game, int32_t hero, float damage, sc_error *error) {
    return apply_to_actor(game, hero, (sc_operation){.kind = SC_OP_HURT, .amount = damage}, error);
}

sc_result sc_game_make_noise(sc_game *game, sc_point at, float radius, sc_error *error) {
    return apply_to_actor(game, SC_HERO,
                          (sc_operation){.kind = SC_OP_NOISE, .at = at, .amount = radius}, error);
}

/* ---- Solids ---------------------------------------------------------------------------------- */

static sc_result apply_to_solid(sc_game *game, int32_t id, sc_operation op, sc_error *error) {
    const sc_result found = sc_solid_of_id(game, id, &op.index, error);
    op.actor = SC_HERO;
    return found == SC_OK ? sc_game_apply(game, &op, error) : found;
}

sc_result sc_game_add_solid(sc_game *game, const sc_solid *def, int32_t *solid, sc_error *error) {
    if (!sc_check_not_null(game, "the game", error) ||
        !sc_check_not_null(def, "the solid", error) ||
        !sc_check_position(def->at, 0, "the solid's `at`", error)) {
        return SC_BAD_ARGUMENT;
    }
    const sc_baked_level *level = game->state.level;
    const int32_t end = (int32_t)(level->desc->solid_count + level->capacity.added_solids);
    sc_operation op = {0, SC_OP_ADD_SOLID, SC_HERO, .at = def->at,
                       .index = (int32_t)level->desc->solid_count};
    while (op.index < end && sc_game_state_has_solid(&game->state, op.index)) {
        op.index++;
    }
    if (op.index == end) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "the game has room for %u added solids, and is full",
                       level->capacity.added_solids);
    }
    uint32_t shape = 0;
    sc_result result = sc_store_shape(game, def, &shape, error);
    op.count = (int32_t)shape;
    result = result == SC_OK ? sc_game_apply(game, &op, error) : result;
    if (result == SC_OK) {
        *sc_solid_tag(game, op.index) = def->tag;
    }
    if (result == SC_OK && solid != NULL) {
        *solid = sc_solid_id(game, op.index);
    }
    return result;
}

sc_result sc_game_remove_solid(sc_game *game, int32_t solid, sc_error *error) {
    return apply_to_solid(game, solid, (sc_operation){.kind = SC_OP_REMOVE_SOLID}, error);
}

sc_result sc_game_switch_solid(sc_game *game, int32_t solid, bool on, sc_error *error) {
    return apply_to_solid(game, solid, (sc_operation){.kind = SC_OP_SWITCH_SOLID, .count = on},
                          error);
}

sc_result sc_game_move_solid(sc_game *game, int32_t solid, sc_vec3 offset, float yaw,
                             sc_error *error) {
    return apply_to_solid(game, solid,
                          (sc_operation){.kind = SC_OP_MOVE_SOLID, .vector = offset, .amount = yaw},
                          error);
}

sc_result sc_game_tag_solid(sc_game *game, int32_t solid, uint64_t tag, sc_error *error) {
    int32_t index = 0;
    const sc_result found = sc_solid_of_id(game, solid, &index, error);
    if (found == SC_OK) {
        *sc_solid_tag(game, index) = tag;
    }
    return found;
}
