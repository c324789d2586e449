#include "game/format/recorder.h"

#include <stdlib.h>

#include "game/format/snapshot.h"

enum {
    REMEMBERED_ITEMS = 1 << 16 /* how far back a rewind can reach without a whole state */
};

struct sc_recorder {
    sc_yaml_out out;
    sc_record_cursor cursor;
    bool out_of_memory, too_long;
    uint32_t digests[REMEMBERED_ITEMS];
};

static bool is_recording(const sc_game *game) {
    return game->recorder != NULL && !game->recorder->too_long;
}

static int32_t file_tick(const sc_game *game) {
    return game->state.header->tick - game->recorder->cursor.first_tick;
}

/* The writer gets whole items, so a file that a crash cuts off still opens. */
static void end_item(sc_recorder *recorder) {
    sc_put_flush(&recorder->out);
    recorder->cursor.item++;
    recorder->cursor.digest = (uint32_t)recorder->out.digest;
    recorder->digests[recorder->cursor.item % REMEMBERED_ITEMS] = recorder->cursor.digest;
}

static void write_operation(sc_game *game, sc_operation op, int32_t tick) {
    sc_recorder *recorder = game->recorder;
    const sc_command *held = &recorder->cursor.held[op.actor < 0 ? sc_hero_slot(op.actor) : 0];
    op.tick = tick;
    sc_write_operation(&recorder->out, &op, held, &game->state.level->scope);
    end_item(recorder);
}

static void write_changed_params(sc_game *game, int32_t tick) {
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        const sc_setting setting = {i, sc_params_get(&game->state.params, i)};
        if (setting.value != sc_params_get(&game->state.level->params, i)) {
            write_operation(game, (sc_operation){0, SC_OP_SET, SC_HERO, .setting = setting}, tick);
        }
    }
}

/* Makes the present the file's tick 0. */
static void write_state(sc_game *game) {
    sc_recorder *recorder = game->recorder;
    sc_array bytes = {0};
    sc_operation op = {.kind = SC_OP_STATE, .actor = SC_HERO};
    recorder->cursor =
        (sc_record_cursor){.item = recorder->cursor.item, .first_tick = game->state.header->tick};
    op.state.needs = sc_snapshot_save(game, &bytes);
    op.state.bytes = bytes.items;
    op.state.size = bytes.count;
    recorder->out_of_memory |= bytes.failed;
    write_changed_params(game, 0);
    write_operation(game, op, 0);
    sc_array_release(&bytes);
}

sc_result sc_record_start(sc_game *game, const sc_definition *definitions, size_t count,
                          sc_writer *write, void *user, sc_error *error) {
    sc_recorder *recorder = calloc(1, sizeof *recorder);
    if (recorder == NULL) {
        return SC_NO_MEMORY(error);
    }
    game->recorder = recorder;
    recorder->out.write = write;
    recorder->out.user = user;
    sc_write_level(&recorder->out, game->state.level->desc, NULL);
    sc_put(&recorder->out, "simulation: %d" SC_RECORDING_START, SC_SIMULATION_VERSION);
    end_item(recorder);
    for (size_t i = 0; i < count; i++) {
        sc_record_definition(game, &definitions[i]);
    }
    if (game->is_untouched) {
        write_changed_params(game, 1);
    } else {
        write_state(game);
    }
    return recorder->out.failed || recorder->out_of_memory ? sc_record_end(game, error) : SC_OK;
}

static void write_hash(sc_game *game) {
    sc_write_hash(&game->recorder->out, file_tick(game), sc_game_state_hash(&game->state));
    end_item(game->recorder);
}

sc_result sc_record_end(sc_game *game, sc_error *error) {
    sc_recorder *recorder = game->recorder;
    if (is_recording(game) && recorder->cursor.just_stepped &&
        file_tick(game) % SC_HASH_TICKS != 0) {
        write_hash(game);
    }
    sc_put(&recorder->out, "ticks: %d\n", recorder->too_long ? SC_MAX_TICKS : file_tick(game));
    sc_put_flush(&recorder->out);
    sc_result result = SC_OK;
    if (recorder->out.failed) {
        result = SC_FAIL(error, SC_IO_FAILED, "the writer failed, so the file is not whole");
    } else if (recorder->out_of_memory) {
        result = SC_NO_MEMORY(error);
    } else if (recorder->too_long) {
        result =
            SC_FAIL(error, SC_CUT_SHORT, "the file ends at its limit of %d ticks", SC_MAX_TICKS);
    }
    sc_record_abandon(game);
    return result;
}

void sc_record_abandon(sc_game *game) {
    free(game->recorder);
    game->recorder = NULL;
}

void sc_record_definition(sc_game *game, const sc_definition *definition) {
    if (is_recording(game)) {
        sc_write_definition(&game->recorder->out, definition->kind, &definition->bytes);
        end_item(game->recorder);
    }
}

void sc_record_operation(sc_game *game, const sc_operation *op) {
    if (is_recording(game)) {
        game->recorder->cursor.just_stepped = 0;
        write_operation(game, *op, file_tick(game) + 1);
    }
}

void sc_record_commands(sc_game *game, const sc_command *commands, uint32_t count) {
    for (uint32_t i = 0; is_recording(game) && i < game->state.header->hero_count; i++) {
        const sc_command command = i < count ? commands[i] : (sc_command){0};
        if (!sc_command_same(&command, &game->recorder->cursor.held[i])) {
            sc_record_operation(game, &(sc_operation){0, SC_OP_COMMAND, (int16_t)sc_hero_actor(i),
                                                      .command = command});
            game->recorder->cursor.held[i] = command;
        }
    }
}

/* It comes in mid-step, when the tick has already been counted. */
void sc_record_leaf_result(void *user, uint32_t guard, uint32_t node,
                           const sc_leaf_result *result) {
    sc_game *game = user;
    const sc_point go_to =
        result->speed > 0 ? sc_world_point(game->query_world.world, result->go_to) : (sc_point){0};
    const sc_operation op = {0, SC_OP_LEAF, (int16_t)guard,
                             .leaf = {go_to, (int32_t)node, (int32_t)result->status,
                                      (int32_t)result->mode, result->speed, result->value,
                                      result->limit}};
    if (is_recording(game)) {
        write_operation(game, op, file_tick(game));
    }
}

void sc_record_step(sc_game *game) {
    if (!is_recording(game)) {
        return;
    }
    if (file_tick(game) % SC_HASH_TICKS == 0) {
        write_hash(game);
    }
    game->recorder->cursor.just_stepped = 1;
    game->recorder->too_long = file_tick(game) == SC_MAX_TICKS;
}

sc_record_cursor sc_record_position(const sc_game *game) {
    return is_recording(game) ? game->recorder->cursor : (sc_record_cursor){.item = 0};
}

void sc_record_rewind(sc_game *game, const sc_record_cursor *saved) {
    if (!is_recording(game)) {
        return;
    }
    sc_recorder *recorder = game->recorder;
    const uint32_t written = recorder->cursor.item;
    const bool is_own = saved->item > 0 && saved->item <= written &&
                        written - saved->item < REMEMBERED_ITEMS &&
                        recorder->digests[saved->item % REMEMBERED_ITEMS] == saved->digest;
    recorder->cursor = *saved;
    recorder->cursor.item = written;
    if (!is_own || saved->item < written) {
        sc_put(&recorder->out, "  - {rewind: %u}\n", is_own ? saved->item : 0);
        end_item(recorder);
    }
    if (!is_own) {
        write_state(game);
    }
}
