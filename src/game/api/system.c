/* The calls that every kind of system takes. */
#include "game/api/system.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

static sc_result make_parts(sc_system *system, const sc_spawns *spawns, const sc_params *params,
                            sc_error *error) {
    if (!spawns->world) {
        system->game_def = calloc(1, sizeof *system->game_def);
        if (!system->game_def) {
            return SC_NO_MEMORY(error);
        }
        system->game_def->state_size = sizeof(sc_state);
        return sc_game_state_init(&system->game, system->game_def, error);
    }
    sc_result result = sc_game_def_create(spawns, params, &system->game_def, error);
    if (result == SC_OK) {
        result = sc_game_state_init(&system->game, system->game_def, error);
    }
    return result == SC_OK ? sc_scratch_create(system->game_def, &system->scratch, error) : result;
}

sc_result sc_system_create(sc_system_kind kind, const sc_spawns *spawns, const sc_params *params,
                           sc_system **system, sc_error *error) {
    sc_system *made = calloc(1, sizeof *made);
    const sc_result result = made ? make_parts(made, spawns, params, error) : SC_NO_MEMORY(error);
    if (result != SC_OK) {
        sc_destroy(made);
        return result;
    }
    made->kind = kind;
    made->game.params = *params;
    if (made->scratch) {
        sc_tick_start(made->scratch, &made->game, params);
    }
    sc_log_clear(&made->game.log);
    *system = made;
    return SC_OK;
}

void sc_destroy(sc_system *system) {
    if (system) {
        sc_scratch_destroy(system->scratch);
        sc_game_state_release(&system->game);
        sc_game_def_destroy(system->game_def);
        sc_roster_destroy(system->roster);
        free(system);
    }
}

sc_result sc_set(sc_system *system, const char *name, double value, sc_error *error) {
    sc_setting setting;
    if (!sc_check_not_null(system, "the system", error)) {
        return SC_BAD_ARGUMENT;
    }
    const sc_result read = sc_value_setting((sc_value){name, value}, &setting, error);
    if (read != SC_OK) {
        return read;
    }
    if (SC_PARAMS[setting.param].fixed && system->kind == SC_SYSTEM_GUARDS) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "%s shapes the walk graph; give it in the guard's `values`", name);
    }
    sc_params_apply(&system->game.params, &setting, 1);
    sc_record_setting(&system->recorder, system->game.state->tick + 1, setting);
    return SC_OK;
}

sc_result sc_get(const sc_system *system, const char *name, double *value, sc_error *error) {
    uint32_t param = 0;
    if (!sc_check_not_null(system, "the system", error) ||
        !sc_check_not_null(name, "the name", error) ||
        !sc_check_not_null(value, "the place for the value", error)) {
        return SC_BAD_ARGUMENT;
    }
    const sc_result found = sc_param_find(name, &param, error);
    if (found == SC_OK) {
        *value = (double)sc_params_get(&system->game.params, param);
    }
    return found;
}

sc_result sc_switch_solid(sc_system *system, uint32_t solid, bool on, sc_error *error) {
    if (!sc_check_not_null(system, "the system", error)) {
        return SC_BAD_ARGUMENT;
    }
    const sc_world *world = system->game_def->spawns.world;
    const uint32_t count = world ? sc_world_solid_count(world) : 0;
    if (solid >= count) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "there is no solid %u; this system has %u", solid,
                       count);
    }
    sc_record_end(&system->recorder, system->game.state->tick, "a solid was switched");
    sc_game_state_switch_solid(&system->game, solid, on);
    return SC_OK;
}

/* A saved state ends with a checksum, so that another system's bytes, or damaged ones, are
 * refused. */
static uint64_t checksum_of(const sc_system *system, const void *state) {
    return sc_hash((uint64_t)SC_SIMULATION_VERSION << 8 | system->kind, state,
                   system->game_def->state_size);
}

size_t sc_state_size(const sc_system *system) {
    return system ? system->game_def->state_size + sizeof(uint64_t) : 0;
}

uint64_t sc_state_hash(const sc_system *system) {
    return system ? sc_game_state_hash(&system->game) : 0;
}

static bool holds_state(const sc_system *system, const void *state, size_t size, sc_error *error) {
    if (size < sc_state_size(system)) {
        sc_set_error(error, SC_BAD_ARGUMENT, "the state takes %zu bytes, and %zu were given",
                     sc_state_size(system), size);
        return false;
    }
    return sc_check_not_null(system, "the system", error) &&
           sc_check_not_null(state, "the state", error);
}

sc_result sc_save(const sc_system *system, void *state, size_t size, sc_error *error) {
    if (!holds_state(system, state, size, error)) {
        return SC_BAD_ARGUMENT;
    }
    const uint64_t checksum = checksum_of(system, system->game.state);
    memcpy(state, system->game.state, system->game_def->state_size);
    memcpy((char *)state + system->game_def->state_size, &checksum, sizeof checksum);
    return SC_OK;
}

sc_result sc_restore(sc_system *system, const void *state, size_t size, sc_error *error) {
    if (!holds_state(system, state, size, error)) {
        return SC_BAD_ARGUMENT;
    }
    const uint64_t checksum = checksum_of(system, state);
    if (memcmp((const char *)state + system->game_def->state_size, &checksum, sizeof checksum) !=
        0) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "these bytes were not saved by a system like this one");
    }
    sc_record_end(&system->recorder, system->game.state->tick, "a state was restored");
    memcpy(system->game.state, state, system->game_def->state_size);
    sc_log_clear(&system->game.log);
    system->placed = false;
    return SC_OK;
}

const sc_event *sc_events(const sc_system *system, uint32_t *count) {
    if (count) {
        *count = system ? system->game.log.event_count : 0;
    }
    return system ? system->game.log.events : NULL;
}

const sc_reason *sc_reasons(const sc_system *system, uint32_t *count) {
    if (count) {
        *count = system ? system->game.log.reason_count : 0;
    }
    return system ? system->game.log.reasons : NULL;
}

const char *sc_event_name(sc_event_kind kind) {
    return (uint32_t)kind < SC_EVENT_KINDS ? SC_EVENT_NAMES[kind] : NULL;
}
