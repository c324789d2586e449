/* A behaviour tree folded into few rows, each reading "condition → action". */
#ifndef SCENE_HUD_BT_ROWS_H
#define SCENE_HUD_BT_ROWS_H

#include "game/bt/behaviour_tree.h"

enum {
    BT_MAX_ROWS = 24,
    NO_NODE = -1
};

/* A sequence under a selector has no row: its steps stand in its place, one below the other. */
typedef struct bt_row {
    int32_t node;   /* named on the left, or NO_NODE */
    int32_t action; /* named on the right, or NO_NODE */
    int32_t branch; /* the node that hangs from its parent here; NO_NODE for a later step */
    int32_t depth;
    bool negation; /* `node` is a `not`, and the node after it is the leaf that it denies */
} bt_row_t;

typedef struct bt_rows {
    const sc_bt *tree;
    const sc_node_report *reports;
    bt_row_t rows[BT_MAX_ROWS];
    int32_t count;
} bt_rows_t;

/* If it takes over `max` rows, those that were skipped are left out, and then the earliest. */
bt_rows_t bt_rows_of(const sc_bt *tree, const sc_node_report *reports, int32_t max);

#endif
