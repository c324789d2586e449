/* A* over a nav graph. The answer depends on the query alone, never on earlier searches. */
#ifndef SC_GAME_NAV_ASTAR_H
#define SC_GAME_NAV_ASTAR_H

#include "game/nav/nav_build.h"

/* Scratch memory. Zeroed, it is empty. */
typedef struct sc_astar {
    sc_array visits, heap, path; /* each has an item for every node */
    int32_t heap_count;
    uint32_t stamp; /* marks the visits that belong to this search */
} sc_astar;

/* Makes room to search a graph of this many nodes. */
bool sc_astar_reserve(sc_astar *astar, int32_t node_count);
void sc_astar_release(sc_astar *astar);

typedef struct sc_path_query {
    const sc_nav_graph *graph;
    const sc_mover_context *walker; /* its world says which doors are open */
    int32_t from;
    int32_t to; /* may be SC_NO_NODE, to get as near to the goal as it can */
    sc_vec3 goal;
    int32_t max_nodes;
    sc_nav_builder *builder; /* at load, grows the graph ahead of the search; NULL in a tick */
} sc_path_query;

typedef enum sc_path_end {
    SC_PATH_FOUND,
    SC_PATH_CUT_SHORT, /* it ran out of nodes to look at, or of work */
    SC_PATH_NONE       /* it has been everywhere that it can go */
} sc_path_end;

/* To the goal, or else to the nearest node that was seen. Valid until the next search. */
typedef struct sc_path {
    sc_path_end end;
    const int32_t *nodes; /* the first is the query's `from` */
    int32_t count;
} sc_path;

sc_path sc_find_path(sc_astar *astar, const sc_path_query *query);
float sc_path_length(const sc_nav_graph *graph, const sc_path *path);

#endif
