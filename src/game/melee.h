/* The hero's melee attack, which knocks back and stuns the guards in front of it. */
#ifndef SC_GAME_MELEE_H
#define SC_GAME_MELEE_H

#include "game/game.h"

/* Does nothing but on the tick, half-way through a swing, at which it lands. */
void sc_melee_tick(sc_game *game, uint32_t slot);

#endif
