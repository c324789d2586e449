/* Solids in play: switched, and moved. */
#ifndef SC_GAME_SOLIDS_H
#define SC_GAME_SOLIDS_H

#include "game/game.h"

/* The solid must be there. */
void sc_solids_switch(sc_game *game, int32_t solid, bool on);

/* Has whoever is inside a solid that has just come on get out of it. */
void sc_solids_announce(sc_game *game, int32_t solid);

/* Takes each body to where it is due. */
void sc_solids_tick(sc_game *game);

#endif
