/* The internals of a behaviour tree: its nodes with their names looked up, and what each keeps in
 * the state. */
#ifndef SC_GAME_BT_BT_INTERNAL_H
#define SC_GAME_BT_BT_INTERNAL_H

#include "game/guard/guard_nodes.h"

typedef struct sc_bt_node {
    sc_node node;
    char *text; /* the copy that the node points to */
    uint32_t depth;
    uint32_t end; /* the first node after its descendants */
    bool acts;    /* it or a descendant does more than ask */
    /* A leaf has one of these three. */
    const sc_builtin *builtin;
    sc_leaf own;
    sc_condition *comparison;
    size_t own_memory; /* bytes into the tree's memory */
} sc_bt_node;

/* A tree's memory is one of these for each node, then that of a game's own leaves. */
SC_POD_BEGIN
typedef struct sc_bt_node_state {
    int32_t count;   /* ticks waited, ticks left to cool, or the node that a sequence has got to */
    uint32_t status; /* the sc_node_status that it had when last ticked */
} sc_bt_node_state;
SC_POD_END

struct sc_bt {
    size_t memory_size;
    uint32_t count;
    sc_bt_node nodes[];
};

#endif
