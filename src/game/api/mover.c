/* The mover alone: the hero's controller, with no level acting on it. */
#include "game/api/system.h"

static sc_result starting_params(const sc_mover_def *def, sc_params *params, sc_error *error) {
    *params = sc_params_default();
    params->vitals.battery_max = 0;
    if (def->value_count > 0 && !sc_check_not_null(def->values, "`values`", error)) {
        return SC_BAD_ARGUMENT;
    }
    for (uint32_t i = 0; i < def->value_count; i++) {
        sc_setting setting;
        const sc_result read = sc_value_setting(def->values[i], &setting, error);
        if (read != SC_OK) {
            return read;
        }
        sc_params_apply(params, &setting, 1);
    }
    return SC_OK;
}

sc_result sc_mover_create(const sc_world *world, const sc_mover_def *def, sc_system **mover,
                          sc_error *error) {
    if (!sc_check_not_null(world, "the world", error) ||
        !sc_check_not_null(def, "the definition", error) ||
        !sc_check_not_null(mover, "the place for the mover", error) ||
        !sc_check_position(def->at, def->yaw, "the mover's place or yaw", error) ||
        !sc_check_reserved(def->reserved, COUNT_OF(def->reserved), "the definition", error)) {
        return SC_BAD_ARGUMENT;
    }
    sc_params params;
    sc_result result = starting_params(def, &params, error);
    if (result == SC_OK) {
        const sc_spawns spawns = {world, sc_world_local(world, def->at), .start_yaw = def->yaw};
        result = sc_system_create(SC_SYSTEM_MOVER, &spawns, &params, mover, error);
    }
    if (result == SC_OK) {
        (*mover)->recorder.starting_params = params;
    }
    return result;
}

sc_result sc_mover_step(sc_system *mover, const sc_command *command, sc_figure *figure,
                        sc_error *error) {
    if (!sc_check_kind(mover, SC_SYSTEM_MOVER, error) || !sc_check_command(command, error) ||
        !sc_check_not_null(figure, "the place for the figure", error)) {
        return SC_BAD_ARGUMENT;
    }
    sc_tick_begin(mover->scratch, &mover->game);
    sc_tick_hero(mover->scratch, &mover->game, command);
    sc_record_command(&mover->recorder, mover->game.state->tick, command);

    const sc_hero *hero = &mover->game.state->hero;
    *figure = sc_figure_of(&hero->mover, mover->game_def->spawns.world);
    figure->velocity = hero->velocity;
    figure->noise = hero->noise;
    figure->zone = hero->zone;
    figure->action = sc_hero_action(hero);
    figure->placed = mover->placed;
    mover->placed = false;
    return SC_OK;
}

sc_result sc_mover_put(sc_system *mover, sc_point at, sc_error *error) {
    if (!sc_check_kind(mover, SC_SYSTEM_MOVER, error) ||
        !sc_check_position(at, 0, "the place", error)) {
        return SC_BAD_ARGUMENT;
    }
    sc_place_hero(mover->scratch, &mover->game, sc_world_local(mover->game_def->spawns.world, at));
    sc_record_place(&mover->recorder, mover->game.state->tick + 1, at);
    mover->placed = true;
    return SC_OK;
}

sc_result sc_mover_push(sc_system *mover, sc_vec3 velocity, uint32_t ticks, sc_error *error) {
    if (!sc_check_kind(mover, SC_SYSTEM_MOVER, error) || !sc_check_velocity(velocity, error)) {
        return SC_BAD_ARGUMENT;
    }
    sc_record_end(&mover->recorder, mover->game.state->tick, "the mover was pushed");
    mover->game.state->hero.knockback = velocity;
    mover->game.state->hero.knockback_ticks = ticks < INT32_MAX ? (int32_t)ticks : INT32_MAX;
    return SC_OK;
}

sc_result sc_mover_record(sc_system *mover, sc_writer *write, void *user, sc_error *error) {
    if (!sc_check_kind(mover, SC_SYSTEM_MOVER, error)) {
        return SC_BAD_ARGUMENT;
    }
    if (!write) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "the writer is NULL");
    }
    if (mover->recorder.too_late) {
        return SC_FAIL(
            error, SC_BAD_ARGUMENT,
            "a recording starts with the mover; ask for it once, before anything but sc_set");
    }
    sc_record_start(&mover->recorder, &mover->game, write, user);
    return mover->recorder.failed ? SC_FAIL(error, SC_IO_FAILED, "the writer failed") : SC_OK;
}

sc_result sc_mover_end_recording(sc_system *mover, sc_error *error) {
    if (!sc_check_kind(mover, SC_SYSTEM_MOVER, error)) {
        return SC_BAD_ARGUMENT;
    }
    sc_recorder *recorder = &mover->recorder;
    if (!recorder->started) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "this mover is not being recorded");
    }
    sc_record_end(recorder, mover->game.state->tick, NULL);
    if (recorder->failed) {
        return SC_FAIL(error, SC_IO_FAILED, "the writer failed, so the file is not whole");
    }
    return recorder->cut_by
               ? SC_FAIL(error, SC_CUT_SHORT, "the file ends where %s, which cannot be replayed",
                         recorder->cut_by)
               : SC_OK;
}
