/* A behaviour tree folded into few rows, each reading "condition → action". */
#ifndef VIEW_BT_ROWS_H
#define VIEW_BT_ROWS_H

#include "game/bt/behaviour_tree.h"
#include "view/text.h"

enum {
    BT_MAX_ROWS = 64,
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

/* A test or an action, and how it came out. With no label there is none. */
typedef struct check {
    sc_node_status status;
    short_string_t label;  /* "can attack" */
    short_string_t detail; /* "2.41 m > 1.15"; may be empty */
    bool is_near_miss;
} check_t;

/* What settled a node, unless that says nothing: "1 = 1", "0.00 m to go". */
short_string_t bt_telling_detail(const sc_node_report *report);

/* The left of a row and its right. An action that is tried whatever happens has "always" on its
 * left, if it starts a branch. */
check_t bt_row_step(const bt_rows_t *rows, int32_t row);
check_t bt_row_action(const bt_rows_t *rows, int32_t row);

/* Whether its left is a leaf that is still running, as a wait is. */
bool bt_row_waits(const bt_rows_t *rows, int32_t row);

#endif
