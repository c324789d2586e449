/* Triggers and respawning: deadly ground, death, the pit, teleport pads and the lantern. */
#ifndef SC_GAME_TRIGGERS_H
#define SC_GAME_TRIGGERS_H

#include "game/game_state.h"

/* Returns true if it put the hero somewhere else. */
bool sc_triggers_tick(sc_game_state *game, const sc_mover_context *context);

#endif
