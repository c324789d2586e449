/* Solids in play: switched and moved, with whoever is on them or in their way. */
#ifndef SC_GAME_SOLIDS_H
#define SC_GAME_SOLIDS_H

#include "game/game.h"

sc_solids_scratch *sc_solids_scratch_create(const sc_baked_level *level);
void sc_solids_scratch_destroy(sc_solids_scratch *scratch);

/* Puts the level's movable solids where they are drawn. The flags must have their values. */
void sc_solids_start(sc_game *game);

/* The solid must be there. */
void sc_solids_switch(sc_game *game, int32_t solid, bool on);

/* Has whoever is inside a solid that has just come on get out of it. */
void sc_solids_announce(sc_game *game, int32_t solid);

/* Takes each body to where it is due, one after another, carrying and pushing as it goes. */
void sc_solids_tick(sc_game *game);

/* Says why a solid that a hero has come up against is not moving, or is not there. */
void sc_solids_explain(sc_game *game, uint32_t slot);

#endif
