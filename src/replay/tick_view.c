/* A tick view's memory. */
#include "replay/tick_view.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

sc_result tick_view_init(tick_view_t *tick_view, const level_t *level, const sc_game_def *game_def,
                         sc_error *error) {
    *tick_view = (tick_view_t){.level = level};
    const sc_result result = sc_game_state_init(&tick_view->game, game_def, error);
    if (result != SC_OK) {
        return result;
    }
    tick_view->effects = calloc(1, effects_state_size(game_def));
    if (!tick_view->effects) {
        tick_view_release(tick_view);
        return SC_NO_MEMORY(error);
    }
    return SC_OK;
}

void tick_view_release(tick_view_t *tick_view) {
    sc_game_state_release(&tick_view->game);
    free(tick_view->effects);
    *tick_view = (tick_view_t){0};
}

void tick_view_copy(tick_view_t *to, const tick_view_t *from) {
    sc_game_state_copy(&to->game, &from->game);
    memcpy(to->effects, from->effects, effects_state_size(from->game.def));
    to->command = from->command;
    to->piloted = from->piloted;
    to->placed = from->placed;
    to->place = from->place;
}
