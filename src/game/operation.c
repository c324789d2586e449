#include "game/operation.h"

#include "base/error.h"
#include "base/timestep.h"
#include "game/format/recorder.h"
#include "game/format/snapshot.h"
#include "game/solids.h"
#include "game/triggers.h"

static const float BLOW_DISTANCE = 1; /* metres from which a push is taken to have come */

static sc_vec3 local(const sc_game *game, sc_point point) {
    return sc_world_local(game->query_world.world, point);
}

/* ---- Actors ---------------------------------------------------------------------------------- */

static sc_hero *hero_of(const sc_game *game, const sc_operation *op) {
    return &game->state.heroes[sc_hero_slot(op->actor)];
}

static sc_forced_motion *forced_motion_of(const sc_game *game, const sc_operation *op) {
    return op->actor >= 0 ? &game->state.guards[op->actor].forced : &hero_of(game, op)->forced;
}

/* A hero that is put somewhere is brought back to life. */
static sc_result place_actor(sc_game *game, const sc_operation *op, sc_error *error) {
    (void)error;
    if (op->actor >= 0) {
        const sc_mover_context context = sc_game_mover_context(game, op->actor);
        sc_guard_place(&game->state.guards[op->actor], local(game, op->at), &context);
        return SC_OK;
    }
    sc_hero *hero = hero_of(game, op);
    if (hero->vitals.health <= 0) {
        hero->vitals = sc_vitals_full(&game->state.params.vitals);
    }
    sc_game_place_hero(game, sc_hero_slot(op->actor), local(game, op->at), hero->mover.yaw);
    sc_game_cut_camera(game, sc_hero_slot(op->actor));
    return SC_OK;
}

static sc_result push(sc_game *game, const sc_operation *op, sc_error *error) {
    (void)error;
    sc_add_push(forced_motion_of(game, op), op->vector, op->count);
    return SC_OK;
}

static sc_result change_velocity(sc_game *game, const sc_operation *op, sc_error *error) {
    const sc_mover_context context = sc_game_mover_context(game, op->actor);
    sc_mover *mover = sc_game_state_mover(&game->state, op->actor);
    (void)error;
    (op->kind == SC_OP_IMPULSE ? sc_add_impulse : sc_set_velocity)(forced_motion_of(game, op),
                                                                   mover, op->vector, &context);
    return SC_OK;
}

static sc_result hurt_hero(sc_game *game, const sc_operation *op, sc_error *error) {
    (void)error;
    sc_game_hurt_hero(game, sc_hero_slot(op->actor), (double)op->amount);
    return SC_OK;
}

static sc_result stun(sc_game *game, const sc_operation *op, sc_error *error) {
    sc_guard *guard = &game->state.guards[op->actor];
    const sc_vec3 from =
        vec_mul_add(guard->mover.foot, vec_normalize(vec_xz(op->vector)), -BLOW_DISTANCE);
    (void)error;
    sc_guard_stun(guard, op->count, from);
    sc_add_push(&guard->forced, op->vector, to_ticks(game->state.params.guard.knockback_time));
    return SC_OK;
}

static sc_result add_noise(sc_game *game, const sc_operation *op, sc_error *error) {
    const sc_noise noise = {local(game, op->at), op->amount, .kind = SC_NOISE_OF_THING,
                            .maker = SC_NO_ACTOR};
    return sc_game_add_noise(game, noise)
               ? SC_OK
               : SC_FAIL(error, SC_OUT_OF_RANGE, "there is room for %d noises in one tick",
                         SC_MAX_NOISES);
}

static sc_result add_hero(sc_game *game, const sc_operation *op, sc_error *error) {
    (void)error;
    sc_game_start_hero(game, sc_hero_slot(op->actor), local(game, op->at), op->amount);
    return SC_OK;
}

static sc_result spawn_guard(sc_game *game, const sc_operation *op, sc_error *error) {
    const sc_baked_level *level = game->state.level;
    if ((uint32_t)op->index >= sc_guard_defs_count(level->guard_defs)) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "there is no kind of guard %d", op->index);
    }
    const size_t needed =
        sc_bt_memory_size(sc_guard_defs_tree(level->guard_defs, (uint32_t)op->index));
    const size_t room =
        level->guard_slots[op->actor + 1].memory - level->guard_slots[op->actor].memory;
    if (needed > room) {
        return SC_FAIL(error, SC_OUT_OF_RANGE,
                       "the guard's tree needs %zu bytes, and there are %zu; raise `tree_bytes`",
                       needed, room);
    }
    sc_game_start_guard(game, (uint32_t)op->actor, (uint32_t)op->index, local(game, op->at),
                        op->amount);
    return SC_OK;
}

static sc_result remove_actor(sc_game *game, const sc_operation *op, sc_error *error) {
    if (op->actor == SC_HERO) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "the first hero cannot be removed");
    }
    if (op->actor < 0) {
        sc_triggers_forget(game, sc_hero_slot(op->actor));
    }
    sc_slot_empty(op->actor >= 0 ? &game->state.guards[op->actor].slot : &hero_of(game, op)->slot);
    return SC_OK;
}

static sc_result hold_leaf_result(sc_game *game, const sc_operation *op, sc_error *error) {
    sc_game_state *state = &game->state;
    sc_leaf_result *held =
        sc_bt_leaf_result(sc_game_state_tree(state, (uint32_t)op->actor), (uint32_t)op->leaf.node,
                          state->tree_memory + state->level->guard_slots[op->actor].memory);
    if (held == NULL) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "node %d is not one of a game's own", op->leaf.node);
    }
    *held = (sc_leaf_result){(sc_node_status)op->leaf.status,
                             (sc_guard_mode)op->leaf.mode,
                             op->leaf.speed > 0 ? local(game, op->leaf.go_to) : vec3(0, 0, 0),
                             op->leaf.speed,
                             op->leaf.value,
                             op->leaf.limit};
    return SC_OK;
}

/* ---- Solids ---------------------------------------------------------------------------------- */

static sc_result check_solid(const sc_game *game, int32_t solid, sc_error *error) {
    return sc_game_state_has_solid(&game->state, solid)
               ? SC_OK
               : SC_FAIL(error, SC_OUT_OF_RANGE, "there is no solid %d", solid);
}

static sc_result add_solid(sc_game *game, const sc_operation *op, sc_error *error) {
    const sc_baked_level *level = game->state.level;
    const uint32_t spare = (uint32_t)op->index - sc_world_solid_count(level->desc->world);
    const uint32_t shape = level->movable_count + (uint32_t)op->count;
    if (spare >= level->capacity.added_solids || sc_game_state_has_solid(&game->state, op->index)) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "solid %d is not free to be added", op->index);
    }
    if (shape >= level->shapes.count) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "there is no shape %d", op->count);
    }
    sc_game_start_body(game, level->movable_count + spare, shape, op->index, local(game, op->at));
    sc_solids_announce(game, op->index);
    return SC_OK;
}

static sc_result remove_solid(sc_game *game, const sc_operation *op, sc_error *error) {
    const sc_result result = check_solid(game, op->index, error);
    const int32_t body = sc_game_state_body(&game->state, op->index);
    if (result != SC_OK) {
        return result;
    }
    sc_solids_switch(game, op->index, false);
    if (body >= 0) {
        sc_slot_empty(&game->state.body_states[body].slot);
    } else {
        bit_set(game->state.solids_removed, (uint32_t)op->index, true);
    }
    return SC_OK;
}

/* NULL unless it is one of the level's own movable solids. */
static const sc_track *track_of(const sc_game *game, int32_t solid) {
    const uint32_t body = (uint32_t)sc_game_state_body(&game->state, solid);
    return body < game->state.level->movable_count ? &game->state.level->tracks[body] : NULL;
}

static sc_result switch_solid(sc_game *game, const sc_operation *op, sc_error *error) {
    const sc_result result = check_solid(game, op->index, error);
    const sc_track *track = track_of(game, op->index);
    if (result == SC_OK && track != NULL && track->present_while != NULL) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "solid %d comes and goes by its `while`; set a flag instead", op->index);
    }
    if (result == SC_OK) {
        sc_solids_switch(game, op->index, op->count != 0);
    }
    return result;
}

static sc_result pose_solid(sc_game *game, const sc_operation *op, sc_error *error) {
    const sc_result result = check_solid(game, op->index, error);
    const int32_t body = sc_game_state_body(&game->state, op->index);
    if (result != SC_OK) {
        return result;
    }
    if (body < 0) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "solid %d cannot move; make it `movable`",
                       op->index);
    }
    if (track_of(game, op->index) != NULL && sc_track_moves(track_of(game, op->index))) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "the level moves solid %d; give it `movable` in place of `move` or `spin`",
                       op->index);
    }
    game->state.body_states[body].goal_offset = op->vector;
    game->state.body_states[body].goal_yaw = op->amount;
    return SC_OK;
}

/* ---- The table ------------------------------------------------------------------------------- */

#define ARGUMENT(name, type, member, low, high)                                                    \
    { name, SC_ARGUMENT_##type, offsetof(sc_operation, member), low, high }
#define AT ARGUMENT("at", POINT, at, -1e6, 1e6)
#define YAW ARGUMENT("yaw", NUMBER, amount, -1e9, 1e9)
#define VELOCITY ARGUMENT("velocity", VECTOR, vector, -1000, 1000)
#define TICKS ARGUMENT("ticks", WHOLE, count, 0, INT32_MAX)
#define SOLID ARGUMENT("solid", WHOLE, index, 0, INT32_MAX)

const sc_operation_row SC_OPERATIONS[SC_TABLE_OPERATIONS] = {
    [SC_OP_PLACE] = {"place", SC_OF_ACTOR, place_actor, {AT}},
    [SC_OP_PUSH] = {"push", SC_OF_ACTOR, push, {VELOCITY, TICKS}},
    [SC_OP_IMPULSE] = {"impulse", SC_OF_ACTOR, change_velocity, {VELOCITY}},
    [SC_OP_VELOCITY] = {"velocity", SC_OF_ACTOR, change_velocity, {VELOCITY}},
    [SC_OP_HURT] = {"hurt", SC_OF_HERO, hurt_hero, {ARGUMENT("damage", NUMBER, amount, -1e9, 1e9)}},
    [SC_OP_STUN] = {"stun", SC_OF_GUARD, stun, {TICKS, VELOCITY}},
    [SC_OP_NOISE] = {"noise",
                     SC_OF_NOBODY,
                     add_noise,
                     {AT, ARGUMENT("radius", NUMBER, amount, 0, 1e4)}},
    [SC_OP_ADD_HERO] = {"add_hero", SC_OF_NEW_HERO, add_hero, {AT, YAW}},
    [SC_OP_SPAWN_GUARD] = {"spawn_guard",
                           SC_OF_NEW_GUARD,
                           spawn_guard,
                           {ARGUMENT("kind", WHOLE, index, 0, INT32_MAX), AT, YAW}},
    [SC_OP_REMOVE_ACTOR] = {"remove", SC_OF_ACTOR, remove_actor, {{0}}},
    [SC_OP_ADD_SOLID] = {"add_solid",
                         SC_OF_NOBODY,
                         add_solid,
                         {SOLID, ARGUMENT("shape", WHOLE, count, 0, INT32_MAX), AT}},
    [SC_OP_REMOVE_SOLID] = {"remove_solid", SC_OF_NOBODY, remove_solid, {SOLID}},
    [SC_OP_SWITCH_SOLID] = {"switch_solid",
                            SC_OF_NOBODY,
                            switch_solid,
                            {SOLID, ARGUMENT("to", SWITCH, count, 0, 1)}},
    [SC_OP_MOVE_SOLID] = {"move_solid",
                          SC_OF_NOBODY,
                          pose_solid,
                          {SOLID, ARGUMENT("offset", VECTOR, vector, -1e4, 1e4), YAW}},
    [SC_OP_LEAF] = {"leaf",
                    SC_OF_GUARD,
                    hold_leaf_result,
                    {ARGUMENT("node", WHOLE, leaf.node, 0, INT32_MAX),
                     ARGUMENT("status", WHOLE, leaf.status, SC_SKIPPED, SC_RUNNING),
                     ARGUMENT("mode", WHOLE, leaf.mode, 0, SC_GUARD_MODES - 1),
                     ARGUMENT("go_to", POINT, leaf.go_to, -1e6, 1e6),
                     ARGUMENT("speed", NUMBER, leaf.speed, 0, 1000),
                     ARGUMENT("value", NUMBER, leaf.value, -1e39, 1e39),
                     ARGUMENT("limit", NUMBER, leaf.limit, -1e39, 1e39)}},
};

/* ---- Applying one ---------------------------------------------------------------------------- */

static sc_result check_argument(const sc_operation *op, const sc_argument *argument,
                                sc_error *error) {
    const void *value = (const char *)op + argument->offset;
    const bool is_triple =
        argument->type == SC_ARGUMENT_POINT || argument->type == SC_ARGUMENT_VECTOR;
    for (size_t i = 0; i < (is_triple ? 3 : 1); i++) {
        double number = 0;
        if (argument->type == SC_ARGUMENT_POINT) {
            number = ((const double *)value)[i];
        } else if (argument->type >= SC_ARGUMENT_WHOLE) {
            number = *(const int32_t *)value;
        } else {
            number = (double)((const float *)value)[i];
        }
        if (!(number >= argument->low && number <= argument->high)) {
            return SC_FAIL(error, isfinite(number) ? SC_OUT_OF_RANGE : SC_BAD_ARGUMENT,
                           "`%s` takes finite numbers from %s to %s", argument->name,
                           sc_format_double(argument->low).text,
                           sc_format_double(argument->high).text);
        }
    }
    return SC_OK;
}

static sc_result check_subject(const sc_game *game, const sc_operation *op, sc_error *error) {
    const sc_baked_level *level = game->state.level;
    const sc_operation_row *row = &SC_OPERATIONS[op->kind];
    const bool is_guard = op->actor >= 0;
    const bool is_there = sc_game_state_mover(&game->state, op->actor) != NULL;
    const bool is_spare = is_guard ? (uint32_t)op->actor >= level->desc->guard_count &&
                                         (uint32_t)op->actor < level->guard_capacity
                                   : sc_hero_slot(op->actor) < level->capacity.heroes;
    if (row->subject == SC_OF_NOBODY) {
        return SC_OK;
    }
    if (row->subject != SC_OF_ACTOR &&
        is_guard != (row->subject == SC_OF_GUARD || row->subject == SC_OF_NEW_GUARD)) {
        return is_guard
                   ? SC_FAIL(error, SC_BAD_ARGUMENT, "`%s` is for a hero, not a guard", row->name)
                   : SC_FAIL(error, SC_BAD_ARGUMENT, "`%s` is for a guard, not a hero", row->name);
    }
    if (row->subject >= SC_OF_NEW_HERO) {
        return !is_there && is_spare
                   ? SC_OK
                   : SC_FAIL(error, SC_OUT_OF_RANGE, "`%s` needs an actor that is not there yet",
                             row->name);
    }
    return is_there
               ? SC_OK
               : SC_FAIL(error, SC_OUT_OF_RANGE, "`%s` needs an actor that is there", row->name);
}

static sc_result apply_row(sc_game *game, const sc_operation *op, sc_error *error) {
    const sc_operation_row *row = &SC_OPERATIONS[op->kind];
    sc_result result = check_subject(game, op, error);
    for (const sc_argument *argument = row->arguments; argument->name && result == SC_OK;
         argument++) {
        result = check_argument(op, argument, error);
    }
    game->state.log.actor = op->actor;
    result = result == SC_OK ? row->apply(game, op, error) : result;
    game->state.log.actor = SC_HERO;
    return result;
}

static sc_result assign_flag(sc_game *game, const sc_operation *op, sc_error *error) {
    if ((uint32_t)op->index >= game->state.level->desc->flag_count) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "there is no flag %d", op->index);
    }
    game->state.flags[op->index] = op->count;
    return SC_OK;
}

sc_result sc_game_apply(sc_game *game, const sc_operation *op, sc_error *error) {
    sc_result result = SC_OK;
    if (op->kind < SC_TABLE_OPERATIONS) {
        result = apply_row(game, op, error);
    } else if (op->kind == SC_OP_SET) {
        sc_params_apply(&game->state.params, &op->setting, 1);
    } else if (op->kind == SC_OP_FLAG) {
        result = assign_flag(game, op, error);
    } else if (op->kind == SC_OP_STATE) {
        result = sc_snapshot_load(game, op->state.bytes, op->state.size, error);
    }
    if (result == SC_OK) {
        game->is_untouched &= op->kind == SC_OP_SET;
        sc_record_operation(game, op);
    }
    return result;
}

static void widen(uint32_t *room, int64_t needed) {
    *room = needed > *room ? (uint32_t)needed : *room;
}

void sc_operation_needs(const sc_operation *op, const sc_level_desc *desc, sc_capacity *capacity) {
    if (op->kind == SC_OP_STATE) {
        widen(&capacity->heroes, op->state.needs.heroes);
        widen(&capacity->spawned_guards, op->state.needs.spawned_guards);
        widen(&capacity->added_solids, op->state.needs.added_solids);
    } else if (op->kind == SC_OP_ADD_SOLID) {
        widen(&capacity->added_solids, (int64_t)op->index + 1 - desc->solid_count);
    } else if (op->actor < 0) {
        widen(&capacity->heroes, sc_hero_slot(op->actor) + 1);
    } else {
        widen(&capacity->spawned_guards, (int64_t)op->actor + 1 - desc->guard_count);
    }
}
