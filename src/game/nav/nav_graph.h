/* The navigation graph: a grid of columns, with a node on each floor that a guard can reach. A node
 * lies wherever in its column the capsule fits, so doorways need not line up with the grid. */
#ifndef SC_GAME_NAV_NAV_GRAPH_H
#define SC_GAME_NAV_NAV_GRAPH_H

#include "base/array.h"
#include "game/nav/foothold.h"
#include "game/nav/walk_test.h"

#define SC_COLUMN_WIDTH 0.5f

enum {
    SC_NO_NODE = -1,
    SC_HEADINGS = 8,
    SC_MAX_NODES = 1 << 22 /* a grid of 1024 by 1024 metres */
};

typedef struct sc_column {
    int16_t x, z;
} sc_column;

typedef struct sc_nav_node {
    sc_vec3 at;
    sc_column column;
    int32_t links[SC_HEADINGS]; /* each can be walked both ways */
    int32_t door;               /* the solid that bars it when on, or SC_NO_SOLID */
    int32_t next_in_bucket;
    float level;      /* of its foothold, once that is tested */
    uint8_t foothold; /* an sc_foothold_kind */
    uint8_t tried;    /* a bit for each heading that has been tested */
    uint8_t narrow;   /* and for each link that brushes a wall or skirts a drop */
    bool on_deck;     /* its floor may move away */
} sc_nav_node;

/* Zeroed, it is empty. It grows only while a level loads. */
typedef struct sc_nav_graph {
    sc_array nodes;
    sc_array buckets; /* a power of two of them, and no fewer than the nodes */
} sc_nav_graph;

static inline sc_nav_node *nav_node(const sc_nav_graph *graph, int32_t index) {
    return (sc_nav_node *)graph->nodes.items + index;
}

static inline int32_t nav_node_count(const sc_nav_graph *graph) {
    return (int32_t)graph->nodes.count;
}

void sc_nav_graph_release(sc_nav_graph *graph);

sc_column sc_column_of(sc_vec3 at);
sc_column sc_column_beside(sc_column column, int32_t heading);
sc_vec3 sc_column_centre(sc_column column, float y);

static inline int32_t opposite_heading(int32_t heading) {
    return (heading + SC_HEADINGS / 2) % SC_HEADINGS;
}

/* The column's node that is nearest to a height and within reach of it, or SC_NO_NODE. */
int32_t sc_nav_graph_find(const sc_nav_graph *graph, sc_column column, float y, float reach);

/* Whether the link between two nodes is narrow. */
bool sc_nav_graph_is_narrow(const sc_nav_graph *graph, int32_t from, int32_t to);

/* Gives SC_NO_NODE when out of memory. It may move the nodes. */
int32_t sc_nav_graph_add(sc_nav_graph *graph, sc_vec3 at);

/* The nearest node that can be walked to from a place. A guard that has been pushed where no walk
 * test would go gets the nearest of any, which is still its best hope. */
int32_t sc_nav_graph_entry(const sc_nav_graph *graph, sc_vec3 place,
                           const sc_mover_context *context);

/* The nearest node from which a goal can be walked to. */
int32_t sc_nav_graph_exit(const sc_nav_graph *graph, sc_vec3 goal, const sc_mover_context *context);

#endif
