/* The hero's melee attack, which knocks back and stuns the guards in front of it. */
#ifndef SC_GAME_MELEE_H
#define SC_GAME_MELEE_H

#include "game/game.h"

/* Does nothing but on the tick, half-way through a swing, at which it lands. */
void sc_melee_tick(sc_game *game, uint32_t slot);

/* Whether this is the tick of a swing in which the blow falls. */
bool sc_melee_strikes(const sc_game_state *state, const sc_hero *hero);

/* Where a blow starts; and whether it reaches a point in front, with no wall between. */
sc_vec3 sc_melee_origin(const sc_mover *hero);
bool sc_melee_reaches(const sc_game_state *state, const sc_mover *hero, sc_vec3 point);

#endif
