/* Grows a nav graph while a level loads, with every door open. Work is counted, never timed, so the
 * graph is the same on every machine. */
#ifndef SC_GAME_NAV_NAV_BUILD_H
#define SC_GAME_NAV_NAV_BUILD_H

#include "game/nav/nav_graph.h"

typedef struct sc_nav_builder {
    sc_nav_graph *graph;
    sc_mover_context walker;
    const sc_query_world *doors; /* the world with only its doors on; NULL if there are none */
    const sc_query_world *decks; /* likewise */
    int64_t work_left;           /* in strides of a walk test, or what costs as much */
    bool frozen;                 /* the graph is in use, so it is searched but never grown */
    bool out_of_memory;
} sc_nav_builder;

/* Starts the graph at a place, if a guard can stand there. */
void sc_nav_build_seed(sc_nav_builder *builder, sc_vec3 place);

/* Finds all of one node's links, adding the nodes that they lead to. False once work has run out.
 */
bool sc_nav_build_node(sc_nav_builder *builder, int32_t index);

/* Spreads outward from all that is there, until the graph has this many nodes or work runs out. */
void sc_nav_build_spread(sc_nav_builder *builder, int32_t max_nodes);

#endif
