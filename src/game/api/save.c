/* Rollback and recording. Saved bytes are a header, then the slots in use. */
#include <string.h>

#include "base/hash.h"
#include "game/api/api.h"

typedef struct save_header {
    uint64_t seal; /* so that another game's bytes, or damaged ones, are refused */
    uint64_t size; /* of all of it */
    uint64_t definition_count, definition_digest;
    sc_record_cursor cursor;
    sc_params params;
} save_header_t;

static uint64_t seal_of(const sc_game *game, const void *bytes, size_t size) {
    const sc_baked_level *level = game->state.level;
    const sc_world *world = level->desc->world;
    const sc_point origin = sc_world_origin(world);
    const double layout[] = {origin.x,
                             origin.y,
                             origin.z,
                             SC_SIMULATION_VERSION,
                             game->part,
                             sc_world_solid_count(world),
                             level->capacity.heroes,
                             level->desc->guard_count,
                             (double)sc_game_state_size(game)};
    return sc_hash(sc_hash(0, layout, sizeof layout), (const char *)bytes + sizeof(uint64_t),
                   size - sizeof(uint64_t));
}

static uint64_t digest_after(const sc_game *game, size_t count) {
    return count > 0 ? ((const sc_definition *)game->store->definitions.items)[count - 1].digest
                     : 0;
}

size_t sc_game_state_size(const sc_game *game) {
    return game != NULL
               ? sizeof(save_header_t) + sc_game_state_max_size(game->state.level, game->part)
               : 0;
}

sc_result sc_game_save(const sc_game *game, void *state, size_t size, size_t *used,
                       sc_error *error) {
    if (!sc_check_not_null(game, "the game", error) ||
        !sc_check_not_null(state, "the state", error)) {
        return SC_BAD_ARGUMENT;
    }
    if (size < sc_game_state_size(game)) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "the state takes %zu bytes, and %zu were given",
                       sc_game_state_size(game), size);
    }
    save_header_t header;
    memset(&header, 0, sizeof header);
    memcpy(&header.params, &game->state.params, sizeof header.params);
    header.size =
        sizeof header + sc_game_state_pack(&game->state, game->part, (char *)state + sizeof header);
    header.definition_count = game->store->definitions.count;
    header.definition_digest = digest_after(game, game->store->definitions.count);
    header.cursor = sc_record_position(game);
    memcpy(state, &header, sizeof header);
    header.seal = seal_of(game, state, (size_t)header.size);
    memcpy(state, &header.seal, sizeof header.seal);
    if (used != NULL) {
        *used = (size_t)header.size;
    }
    return SC_OK;
}

sc_result sc_game_restore(sc_game *game, const void *state, size_t size, sc_error *error) {
    if (!sc_check_not_null(game, "the game", error) ||
        !sc_check_not_null(state, "the state", error)) {
        return SC_BAD_ARGUMENT;
    }
    save_header_t header = {.size = 0};
    if (size >= sizeof header) {
        memcpy(&header, state, sizeof header);
    }
    if (header.size < sizeof header || header.size > size ||
        header.seal != seal_of(game, state, (size_t)header.size)) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "these bytes are damaged or cut short, or were saved with another world, "
                       "other guards or other options");
    }
    if (header.definition_count > game->store->definitions.count ||
        header.definition_digest != digest_after(game, (size_t)header.definition_count)) {
        return SC_FAIL(
            error, SC_BAD_ARGUMENT,
            "these bytes were saved by a game that had spawned other guards or added other solids");
    }
    sc_game_state_unpack(&game->state, game->part, (const char *)state + sizeof header);
    game->state.params = header.params;
    game->is_untouched = false;
    sc_log_clear(&game->state.log);
    sc_game_refresh(game);
    sc_record_rewind(game, &header.cursor);
    return SC_OK;
}

sc_result sc_game_restore_state(sc_game *game, const void *state, size_t size, sc_error *error) {
    const sc_params params = game->state.params;
    sc_result result = sc_game_restore(game, state, size, error);
    const bool differs =
        sc_hash(0, &params, sizeof params) != sc_hash(0, &game->state.params, sizeof params);
    for (uint32_t i = 0; i < SC_PARAM_COUNT && result == SC_OK && differs; i++) {
        const sc_operation op = {0, SC_OP_SET, SC_HERO, .setting = {i, sc_params_get(&params, i)}};
        if (op.setting.value != sc_params_get(&game->state.params, i)) {
            result = sc_game_apply(game, &op, error);
        }
    }
    return result;
}

sc_result sc_game_record(sc_game *game, sc_writer *write, void *user, sc_error *error) {
    if (!sc_check_not_null(game, "the game", error)) {
        return SC_BAD_ARGUMENT;
    }
    if (write == NULL) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "the writer is NULL");
    }
    if (game->recorder != NULL) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "it is being recorded already; end that recording first");
    }
    const sc_array *definitions = &game->store->definitions;
    return sc_record_start(game, definitions->items, definitions->count, write, user, error);
}

sc_result sc_game_end_recording(sc_game *game, sc_error *error) {
    if (!sc_check_not_null(game, "the game", error)) {
        return SC_BAD_ARGUMENT;
    }
    return game->recorder != NULL ? sc_record_end(game, error)
                                  : SC_FAIL(error, SC_BAD_ARGUMENT, "it is not being recorded");
}
