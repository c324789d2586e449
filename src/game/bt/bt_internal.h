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
    sc_leaf own; /* if it has a name */
    sc_condition *comparison;
    uint32_t own_index; /* among the tree's own leaves */
    size_t own_memory;  /* bytes into the tree's memory */
} sc_bt_node;

struct sc_bt {
    size_t memory_size;
    uint32_t count, own_count;
    sc_bt_node nodes[];
};

#endif
