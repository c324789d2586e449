#include "analysis/audit_recording.h"

#include "base/error.h"
#include "game/format/recorder.h"
#include "level/level_write.h"

static void add_operation(sc_array *inputs, sc_operation operation) {
    sc_array_add(inputs, &operation, sizeof operation);
}

static void list_settings(sc_array *inputs, const level_t *level, const sc_params *params) {
    const sc_params own = level_params(level);
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        const sc_setting setting = {i, sc_params_get(params, i)};
        if (setting.value != sc_params_get(&own, i)) {
            add_operation(inputs, (sc_operation){0, SC_OP_SET, SC_HERO, .setting = setting});
        }
    }
}

/* Plays the run once more, for its hashes. */
static sc_result list_inputs(sc_game *game, const audit_run_t *run, sc_array *inputs,
                             sc_array *hashes, sc_error *error) {
    sc_result result = SC_OK;
    for (uint32_t i = 0; !run->has_guards && result == SC_OK && i < game->state.header->guard_count;
         i++) {
        const sc_operation removal = {0, SC_OP_REMOVE_ACTOR, .actor = (int16_t)i};
        add_operation(inputs, removal);
        result = sc_game_apply(game, &removal, error);
    }
    const uint32_t last = run->route.ticks.count;
    for (uint32_t tick = 0; tick <= last; tick++) {
        const route_tick_t *now = tick > 0 ? route_at(&run->route, tick - 1) : NULL;
        if (now && (tick == 1 || !sc_command_same(&now->command, &now[-1].command))) {
            add_operation(inputs, (sc_operation){(int32_t)tick, SC_OP_COMMAND, SC_HERO,
                                                 .command = now->command});
        }
        if (now) {
            sc_game_tick(game, &now->command, 1);
        }
        if (tick % SC_HASH_TICKS == 0 || tick == last) {
            const level_hash_t hash = {(int32_t)tick, sc_game_state_hash(&game->state)};
            sc_array_add(hashes, &hash, sizeof hash);
        }
    }
    /* Or the last command would be held for as long as it is played. */
    add_operation(inputs, (sc_operation){(int32_t)last + 1, SC_OP_COMMAND, .actor = SC_HERO});
    return result == SC_OK && (inputs->failed || hashes->failed) ? SC_NO_MEMORY(error) : result;
}

sc_result audit_write_recording(FILE *stream, const level_t *level, const sc_game_state *game,
                                const audit_run_t *run, const level_text_t *caption,
                                sc_error *error) {
    sc_array inputs = {0};
    sc_array hashes = {0};
    sc_game *played = NULL;
    sc_result result = sc_game_open(game->level, SC_WHOLE_STATE, &played, error);
    if (result == SC_OK) {
        sc_game_restart(played, &game->params);
        list_settings(&inputs, level, &game->params);
        result = list_inputs(played, run, &inputs, &hashes, error);
    }
    if (result == SC_OK) {
        const int32_t last = (int32_t)run->route.ticks.count;
        const level_expectation_t expectations[] = {
            {LEVEL_EVENTUALLY, .text = run->claim, .first = last, .last = last},
            {LEVEL_NEVER, .text = run->without, .last = last}};
        const level_scenario_t scenario = {.ticks = last + 1,
                                           .inputs = inputs.items,
                                           .input_count = inputs.count,
                                           .expectations = expectations,
                                           .expectation_count = run->without ? 2 : 1,
                                           .hashes = hashes.items,
                                           .hash_count = hashes.count,
                                           .simulation = SC_SIMULATION_VERSION};
        result = level_write_captioned(stream, level, caption, &scenario, error);
    }
    sc_game_close(played);
    sc_array_release(&inputs);
    sc_array_release(&hashes);
    return result;
}
