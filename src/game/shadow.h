/* Where a hero is hard to see: out of the light of every torch, with no lantern lit. */
#ifndef SC_GAME_SHADOW_H
#define SC_GAME_SHADOW_H

#include "game/game_state.h"

/* Whether a torch within torch.reach of a body's axis has a clear line to its head or chest. */
bool sc_is_torchlit(const sc_game_state *game, const sc_character_capsule *body);

bool sc_game_state_in_shadow(const sc_game_state *game, uint32_t hero);

#endif
