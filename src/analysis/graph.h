/* What a search has found. A cell is a small box in which the hero can stand; a site is a cell with
 * the phases of what moves near it; a node is a site with the facts, and holds one saved state. */
#ifndef ANALYSIS_GRAPH_H
#define ANALYSIS_GRAPH_H

#include "analysis/action.h"
#include "analysis/cell_key.h"
#include "base/arena.h"

#define NO_INDEX UINT32_MAX

/* Cells that plain walks join form a region, kept by union-find. */
typedef struct cell {
    sc_vec3 foot;
    int32_t tick; /* the earliest */
    uint32_t region, region_size;
    uint32_t node_count;
    uint32_t best, best_count; /* the first node with the most progress, and how many have it */
    uint32_t fall;             /* the easiest from here, or NO_INDEX */
    uint32_t exits;            /* the newest that nothing which moves had a part in, or NO_INDEX */
    bool is_explored;
} cell_t;

typedef struct site {
    uint32_t cell;
    uint32_t newest, node_count;
    uint32_t exits; /* the newest of the others, or NO_INDEX */
    bool is_explored;
} site_t;

/* An action that has led out of a region, and so is worth trying again from the same place. */
typedef struct region_exit {
    action_t action;
    uint32_t cell; /* that it led to; NO_INDEX for one that is swept, or if it changed a fact */
    uint32_t older;
} region_exit_t;

/* The first ticks of an action, played from a node. */
typedef struct leg {
    uint32_t from; /* NO_INDEX for the start itself */
    int32_t ticks;
    action_t action;
} leg_t;

typedef struct node {
    uint32_t *state;
    const int32_t *facts;
    leg_t leg; /* that led here */
    sc_vec3 foot;
    uint32_t state_room;  /* words */
    uint32_t site, older; /* the node before it in that site */
    uint32_t progress;
    int32_t tick, cost; /* the cost is the ticks, and more for what is tiresome to watch */
    int32_t reserve;
    int32_t rank;         /* in the queue */
    uint32_t exits_known; /* how many the graph had at its last visit */
    uint16_t visits;
    uint8_t generation; /* how many have had its key before it */
    bool is_queued;
    bool opened_cell, opened_site; /* it was the first there to be visited */
    bool was_put_off;
    bool is_passed_over; /* another stands in for it */
    bool is_on_border;   /* a wall or a drop is near */
    bool is_finished;    /* its route has passed the goal */
    bool has_respawned;  /* after a fall, so that later falls need not be seen through */
    bool reaches_goal;   /* in one action */
} node_t;

/* An action leads from one node to another, with no death on the way. */
typedef struct link {
    uint32_t from, to;
} link_t;

typedef struct fall {
    leg_t leg;
    sc_vec3 at;      /* where it left the ground */
    sc_vec3 outward; /* summed over falls that were as easy */
    uint64_t cell;   /* the key of the last that it had footing in */
} fall_t;

/* A walk, a jump or a flight. The lower kind is the easier. */
static inline action_kind_t fall_kind(const fall_t *fall) {
    return fall->leg.action.kind == ACTION_WAIT ? ACTION_WALK
                                                : (action_kind_t)fall->leg.action.kind;
}

typedef struct graph {
    sc_array cells, sites, nodes, exits, links, falls;
    uint32_t fact_count;

    /* A hash table from each key to its cell, site or node. */
    uint64_t *keys;
    uint32_t *indices;
    size_t key_count, key_room;

    sc_arena arena;
    size_t arena_bytes;
} graph_t;

static inline cell_t *graph_cell(const graph_t *graph, uint32_t index) {
    return (cell_t *)graph->cells.items + index;
}

static inline site_t *graph_site(const graph_t *graph, uint32_t index) {
    return (site_t *)graph->sites.items + index;
}

static inline node_t *graph_node(const graph_t *graph, uint32_t index) {
    return (node_t *)graph->nodes.items + index;
}

static inline uint32_t graph_cell_of(const graph_t *graph, uint32_t node) {
    return graph_site(graph, graph_node(graph, node)->site)->cell;
}

void graph_release(graph_t *graph);
size_t graph_size(const graph_t *graph);

/* The cell, site or unfinished node with this key; NO_INDEX if there is none. */
uint32_t graph_find(const graph_t *graph, uint64_t key);

/* A state that the search has come to. */
typedef struct arrival {
    cell_key_t key;
    leg_t leg;
    sc_vec3 foot;
    int32_t tick, cost;
    bool is_finished;
} arrival_t;

/* The node that stands for a state, or NO_INDEX if it deserves one of its own. A site keeps its
 * first few sets of facts. After that a set is kept only if, for one of its values, it has more
 * progress than any other with that value; so flags add to the nodes, and do not multiply them. */
uint32_t graph_match(const graph_t *graph, const arrival_t *arrival, const int32_t *facts,
                     bool *is_exact);

/* Whether a state should take the place of the node that has its key: if that has had no visit, for
 * being quicker; and otherwise, as a new node, for having more in reserve. */
bool graph_is_better(const graph_t *graph, const arrival_t *arrival, uint32_t node);

/* The test of graph_match, for a node that has waited while others came; NO_INDEX if it is still
 * needed. */
uint32_t graph_stand_in(const graph_t *graph, uint32_t node);

/* Gives the node, which has no state yet; or NO_INDEX if memory ran out. */
uint32_t graph_add(graph_t *graph, const arrival_t *arrival, const int32_t *facts);

/* Makes an arrival the way to a node. False if memory ran out. */
bool graph_set_state(graph_t *graph, uint32_t node, const arrival_t *arrival, const uint32_t *state,
                     uint32_t words);

/* The cell that stands for a cell's region. */
uint32_t graph_region(const graph_t *graph, uint32_t cell);
void graph_join(graph_t *graph, uint32_t cell, uint32_t other);

#endif
