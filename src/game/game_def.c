#include "game/game_def.h"

#include <stdlib.h>

#include "base/error.h"
#include "game/game_state.h"

/* The state block: sc_state, the guards, each one's tree memory, then a bit for each solid. */
static void lay_out_state(sc_game_def *game_def) {
    const sc_spawns *spawns = &game_def->spawns;
    size_t size = sizeof(sc_state) + spawns->guard_count * sizeof(sc_guard_actor);
    size = (size + 7) / 8 * 8;
    for (uint32_t i = 0; i < spawns->guard_count; i++) {
        const sc_bt *tree = sc_guard_defs_tree(game_def->guard_defs, i);
        game_def->slots[i] = (sc_guard_slot){size, game_def->report_count};
        size += sc_bt_memory_size(tree);
        game_def->report_count += sc_bt_size(tree);
    }
    game_def->solids_off = size;
    game_def->state_size =
        size + (sc_world_solid_count(spawns->world) + 31) / 32 * sizeof(uint32_t);
}

sc_result sc_game_def_create(const sc_spawns *spawns, const sc_params *params,
                             sc_game_def **game_def, sc_error *error) {
    *game_def = NULL;
    sc_game_def *made = calloc(1, sizeof *made);
    if (!made) {
        return SC_NO_MEMORY(error);
    }
    made->spawns = *spawns;
    made->slots = calloc(spawns->guard_count + 1, sizeof *made->slots);
    made->names = calloc(spawns->guard_count + 1, sizeof *made->names);
    const sc_result result =
        made->slots && made->names
            ? sc_guard_defs_create(spawns->world, spawns->guards, spawns->guard_count, params,
                                   &made->guard_defs, error)
            : SC_NO_MEMORY(error);
    if (result != SC_OK) {
        sc_game_def_destroy(made);
        return result;
    }
    for (uint32_t i = 0; i < spawns->guard_count; i++) {
        made->names[i] = spawns->guards[i].name;
    }
    made->actor_names = (sc_actor_names){made->names, spawns->guard_count, false};
    lay_out_state(made);
    *game_def = made;
    return SC_OK;
}

void sc_game_def_destroy(sc_game_def *game_def) {
    if (game_def) {
        sc_guard_defs_destroy(game_def->guard_defs);
        free(game_def->slots);
        free(game_def->names);
        free(game_def);
    }
}
