#include "game/game_def.h"

#include <stdlib.h>

#include "base/error.h"
#include "game/game_state.h"

/* The state block: sc_state, the guards, each one's tree memory, then a bit for each solid. */
static void lay_out_state(sc_game_def *stage) {
    const sc_spawns *layout = &stage->layout;
    size_t size = sizeof(sc_state) + layout->guard_count * sizeof(sc_guard_actor);
    size = (size + 7) / 8 * 8;
    for (uint32_t i = 0; i < layout->guard_count; i++) {
        const sc_bt *tree = sc_guard_defs_tree(stage->garrison, i);
        stage->slots[i] = (sc_guard_slot){size, stage->report_count};
        size += sc_bt_memory_size(tree);
        stage->report_count += sc_bt_size(tree);
    }
    stage->solids_off = size;
    stage->state_size = size + (sc_world_solid_count(layout->world) + 31) / 32 * sizeof(uint32_t);
}

sc_result sc_game_def_create(const sc_spawns *layout, const sc_params *params, sc_game_def **stage,
                             sc_error *error) {
    *stage = NULL;
    sc_game_def *made = calloc(1, sizeof *made);
    if (!made) {
        return SC_NO_MEMORY(error);
    }
    made->layout = *layout;
    made->slots = calloc(layout->guard_count + 1, sizeof *made->slots);
    made->names = calloc(layout->guard_count + 1, sizeof *made->names);
    const sc_result result =
        made->slots && made->names
            ? sc_guard_defs_create(layout->world, layout->guards, layout->guard_count, params,
                                   &made->garrison, error)
            : SC_NO_MEMORY(error);
    if (result != SC_OK) {
        sc_game_def_destroy(made);
        return result;
    }
    for (uint32_t i = 0; i < layout->guard_count; i++) {
        made->names[i] = layout->guards[i].name;
    }
    made->cast = (sc_actor_names){made->names, layout->guard_count, false};
    lay_out_state(made);
    *stage = made;
    return SC_OK;
}

void sc_game_def_destroy(sc_game_def *stage) {
    if (stage) {
        sc_guard_defs_destroy(stage->garrison);
        free(stage->slots);
        free(stage->names);
        free(stage);
    }
}
