/* Paths among solids that move. A nav graph is built with every door out of the way and every deck
 * where it is drawn; a search then looks at where they are now. */
#ifndef SC_GAME_NAV_DOORS_H
#define SC_GAME_NAV_DOORS_H

#include "game/level_desc.h"
#include "game/nav/nav_graph.h"

/* Sets a bit in `doors` for each movable solid that stands in the way on a floor, and in `decks`
 * for each of the rest. Both must start clear. */
void sc_sort_movable_solids(const sc_level_desc *level, const sc_mover_params *body,
                            uint32_t *doors, uint32_t *decks);

/* Whether a solid that can move is now in the way of a straight walk, above a step's height. */
bool sc_is_shut_off(sc_vec3 from, sc_vec3 to, const sc_mover_context *context);

bool sc_has_lost_floor(const sc_nav_node *node, const sc_mover_context *context);

/* Whether a straight walk passes over a node that has. */
bool sc_crosses_lost_floor(const sc_nav_graph *graph, sc_vec3 from, sc_vec3 to,
                           const sc_mover_context *context);

#endif
