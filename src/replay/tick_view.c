/* A moment's memory. */
#include "replay/tick_view.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

sc_result tick_view_init(tick_view_t *now, const level_t *place, const sc_game_def *stage,
                         sc_error *error) {
    *now = (tick_view_t){.level = place};
    const sc_result result = sc_game_state_init(&now->frame, stage, error);
    if (result != SC_OK) {
        return result;
    }
    now->glow = calloc(1, effects_state_size(stage));
    if (!now->glow) {
        tick_view_release(now);
        return SC_NO_MEMORY(error);
    }
    return SC_OK;
}

void tick_view_release(tick_view_t *now) {
    sc_game_state_release(&now->frame);
    free(now->glow);
    *now = (tick_view_t){0};
}

void tick_view_copy(tick_view_t *to, const tick_view_t *from) {
    sc_game_state_copy(&to->frame, &from->frame);
    memcpy(to->glow, from->glow, effects_state_size(from->frame.stage));
    to->command = from->command;
    to->piloted = from->piloted;
    to->placed = from->placed;
    to->place = from->place;
}
