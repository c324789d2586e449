/* Folding a tree, in one walk from its root, and wording the rows. */
#include "view/bt_rows.h"

#include <string.h>

#include "base/scalar.h"
#include "view/explain.h"
#include "view/language.h"

#define ARRIVED 0.05f /* metres from a goal */

typedef struct bt_folder {
    bt_rows_t made;
    int32_t max;
    bool visited_only;
    bool overflowed;
    int32_t next; /* node */
} bt_folder_t;

static const sc_node *node_at(const bt_folder_t *fold, int32_t index) {
    return sc_bt_node_at(fold->made.tree, (uint32_t)index);
}

static void add_row(bt_folder_t *fold, bt_row_t row) {
    bt_rows_t *made = &fold->made;
    const int32_t first = row.node != NO_NODE ? row.node : row.action;
    if (fold->visited_only && made->reports[first].status == SC_SKIPPED) {
        return;
    }
    if (made->count == fold->max) {
        memmove(made->rows, made->rows + 1, (size_t)--made->count * sizeof row);
        fold->overflowed = true;
    }
    made->rows[made->count++] = row;
}

/* Takes the next node if it is an action. */
static int32_t take_action(bt_folder_t *fold) {
    return node_at(fold, fold->next)->kind == SC_NODE_DO ? fold->next++ : NO_NODE;
}

static void fold_children(bt_folder_t *fold, const sc_node *parent, int32_t branch, int32_t depth);

/* Folds the next node. With `leads` it may take the next one too, as the action that it leads to.
 * Gives how many it took. */
static uint32_t fold_node(bt_folder_t *fold, int32_t branch, int32_t depth, bool leads) {
    bt_row_t row = {NO_NODE, take_action(fold), branch, depth, false};
    if (row.action != NO_NODE) {
        add_row(fold, row);
        return 1;
    }
    row.node = fold->next++;
    const sc_node *node = node_at(fold, row.node);
    if (node->kind == SC_NODE_COOLDOWN) {
        row.action = take_action(fold);
    } else if (node->kind == SC_NODE_NOT && node_at(fold, fold->next)->kind == SC_NODE_IF) {
        row.negation = true;
        fold->next++;
    }
    const bool is_step = node->child_count == 0 || row.negation;
    if (is_step && leads) {
        row.action = take_action(fold);
    }
    add_row(fold, row);
    if (!is_step && row.action == NO_NODE) {
        fold_children(fold, node, NO_NODE, depth + 1);
    }
    return is_step && row.action != NO_NODE ? 2 : 1;
}

/* `branch` is the parent if it has no row of its own, and otherwise NO_NODE. */
static void fold_children(bt_folder_t *fold, const sc_node *parent, int32_t branch, int32_t depth) {
    for (uint32_t done = 0; done < parent->child_count;) {
        const sc_node *child = node_at(fold, fold->next);
        if (parent->kind == SC_NODE_SELECTOR && child->kind == SC_NODE_SEQUENCE) {
            fold_children(fold, child, fold->next++, depth);
            done++;
            continue;
        }
        const int32_t step = done == 0 ? branch : NO_NODE;
        const bool leads = parent->kind == SC_NODE_SEQUENCE && done + 1 < parent->child_count;
        done += fold_node(fold, branch == NO_NODE ? fold->next : step, depth, leads);
    }
}

static bt_folder_t fold_tree(const sc_bt *tree, const sc_node_report *reports, int32_t max,
                             bool visited_only) {
    bt_folder_t fold = {
        {tree, reports, .count = 0}, clampi(max, 1, BT_MAX_ROWS), .visited_only = visited_only};
    fold_node(&fold, NO_NODE, 0, false);
    return fold;
}

bt_rows_t bt_rows_of(const sc_bt *tree, const sc_node_report *reports, int32_t max) {
    const bt_folder_t whole = fold_tree(tree, reports, max, false);
    return whole.overflowed ? fold_tree(tree, reports, max, true).made : whole.made;
}

short_string_t bt_telling_detail(const sc_node_report *report) {
    const bool is_plain = report->reason == SC_BT_REASON_NUMBERS && report->value == report->limit;
    const bool has_arrived = report->reason == SC_BT_REASON_GOAL && report->value < ARRIVED;
    return is_plain || has_arrived ? (short_string_t){""} : node_detail(report);
}

static check_t check_of(const bt_rows_t *rows, int32_t node) {
    const sc_node_report *report = &rows->reports[node];
    const bool is_measured =
        report->reason == SC_BT_REASON_SEEN_TIME || report->reason == SC_BT_REASON_DISTANCE;
    return (check_t){report->status, node_label(sc_bt_node_at(rows->tree, (uint32_t)node)),
                     bt_telling_detail(report), report->status == SC_FAILED && is_measured};
}

check_t bt_row_step(const bt_rows_t *rows, int32_t row) {
    const bt_row_t *own = &rows->rows[row];
    if (own->node == NO_NODE) {
        const bool is_reached = rows->reports[own->action].status != SC_SKIPPED;
        const bool starts = own->branch != NO_NODE || own->depth == 0;
        return (check_t){is_reached ? SC_SUCCEEDED : SC_SKIPPED,
                         .label = short_string_of("%s", starts ? tr("always") : "")};
    }
    check_t step = check_of(rows, own->node + own->negation);
    if (own->action != NO_NODE && rows->reports[own->action].status == SC_RUNNING &&
        rows->reports[own->action].reason == rows->reports[own->node].reason) {
        step.detail.text[0] = '\0'; /* the action has the later figure */
    }
    if (own->negation) {
        step.status = rows->reports[own->node].status;
        step.label = short_string_of(tr("not %s"), step.label.text);
    }
    return step;
}

check_t bt_row_action(const bt_rows_t *rows, int32_t row) {
    const int32_t action = rows->rows[row].action;
    return action == NO_NODE ? (check_t){.status = SC_SKIPPED} : check_of(rows, action);
}

bool bt_row_waits(const bt_rows_t *rows, int32_t row) {
    const int32_t node = rows->rows[row].node;
    return node != NO_NODE && rows->reports[node].status == SC_RUNNING &&
           sc_bt_node_at(rows->tree, (uint32_t)node)->child_count == 0;
}
