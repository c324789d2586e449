/* Parts a character from those that it has landed or been put on. */
#ifndef SC_GAME_SEPARATION_H
#define SC_GAME_SEPARATION_H

#include "game/mover/mover.h"

/* Moves it sideways at once, by the shortest way that the level leaves open and that keeps it on
 * the ground. Where there is none, it gets as clear as it can. */
void sc_separate(sc_mover *mover, const sc_character_capsule *others, uint32_t count,
                 const sc_mover_context *context);

#endif
