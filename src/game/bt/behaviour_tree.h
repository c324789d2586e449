/* A behaviour tree as data, evaluated from its root on every tick. */
#ifndef SC_GAME_BT_BEHAVIOUR_TREE_H
#define SC_GAME_BT_BEHAVIOUR_TREE_H

#include "base/pod.h"
#include "game/condition.h"

typedef struct sc_bt sc_bt;

typedef struct sc_bt_def {
    const sc_node *nodes;
    uint32_t node_count;
    const sc_leaf *leaves; /* a game's own conditions and actions */
    uint32_t leaf_count;
    sc_field_scope scope; /* what its field conditions may name, beside `self` */
} sc_bt_def;

/* Copies what it needs. On failure `bad_node`, which may be NULL, gets the index of the node. */
sc_result sc_bt_create(const sc_bt_def *def, sc_bt **tree, uint32_t *bad_node, sc_error *error);
void sc_bt_destroy(sc_bt *tree);

/* The nodes, each parent before its children. */
uint32_t sc_bt_size(const sc_bt *tree);
const sc_node *sc_bt_node_at(const sc_bt *tree, uint32_t node);
uint32_t sc_bt_depth(const sc_bt *tree, uint32_t node);

bool sc_bt_reads_presentation(const sc_bt *tree);

SC_POD_BEGIN
typedef struct sc_bt_node_state {
    int32_t count;   /* ticks waited, ticks left to cool, or the node that a sequence has got to */
    uint32_t status; /* the sc_node_status that it had when last ticked */
} sc_bt_node_state;

/* What one of a game's own leaves last answered. A recording gives these in the leaf's place. */
typedef struct sc_leaf_result {
    sc_node_status status;
    sc_guard_mode mode;
    sc_vec3 go_to;
    float speed, value, limit;
} sc_leaf_result;
SC_POD_END

/* A tree's memory is a state for each node, a result for each of a game's own leaves, and then what
 * those remember. Its size is a multiple of 8. */
size_t sc_bt_memory_size(const sc_bt *tree);
uint32_t sc_bt_own_leaf_count(const sc_bt *tree);

/* NULL unless the node is one of a game's own leaves. */
sc_leaf_result *sc_bt_leaf_result(const sc_bt *tree, uint32_t node, void *memory);

/* What settled a node's status. Each comment gives the report's `value` and `limit`. */
typedef enum sc_bt_reason {
    SC_BT_REASON_NONE,
    SC_BT_REASON_UNSEEN,    /* it does not see the hero; the tick's sight reason says why */
    SC_BT_REASON_DISTANCE,  /* to the hero, and the attack's range */
    SC_BT_REASON_MID_SWING, /* seconds into the swing, and its length */
    SC_BT_REASON_SEEN_TIME, /* seconds seen, and those needed */
    /* it was chasing or attacking, and sees the hero: distance, and range */
    SC_BT_REASON_STILL_SEEN,
    SC_BT_REASON_NO_MEMORY, /* it remembers no place */
    SC_BT_REASON_MEMORY,    /* seconds since the last sight or sound, and those allowed */
    SC_BT_REASON_LOOKING,   /* seconds spent looking round, and those it takes */
    SC_BT_REASON_CRUMBS,    /* breadcrumbs left */
    SC_BT_REASON_OFF_ROUTE, /* distance from the route, and that allowed */
    SC_BT_REASON_GOAL,      /* an action's distance from where it is going, and the speed it made */
    SC_BT_REASON_TIMER,     /* seconds into a wait or a cooldown, and its length */
    SC_BT_REASON_NUMBERS    /* the two sides of a field condition, or a game's own numbers */
} sc_bt_reason;

/* What one node did in one tick. */
typedef struct sc_node_report {
    sc_node_status status;
    sc_bt_reason reason;
    float value, limit;
} sc_node_report;

#endif
