#include "view/explain_bt.h"

#include <string.h>

#include "view/language.h"
#include "view/template.h"

/* `brief` fits beside a node in a panel. Where it ends in two numbers, their sign goes between. */
typedef struct bt_reason_row {
    const char *brief, *against, *full;
} bt_reason_row_t;

static const bt_reason_row_t BT_REASONS[] = {
    [SC_BT_REASON_NONE] = {"", NULL, NULL},
    [SC_BT_REASON_UNSEEN] = {TR_LATER("not seen"), NULL, TR_LATER("the hero is not in sight")},
    [SC_BT_REASON_DISTANCE] =
        {"{value m}", "{limit fixed}",
         TR_LATER("the hero is {value m} away, and a swing starts within {limit m}")},
    [SC_BT_REASON_MID_SWING] = {TR_LATER("swing {value s}"), NULL,
                                TR_LATER("{value s} into a swing of {limit s}")},
    [SC_BT_REASON_SEEN_TIME] =
        {"{value s}", "{limit fixed}",
         TR_LATER("the hero has been seen for {value s}, and it takes over {limit s}")},
    [SC_BT_REASON_STILL_SEEN] = {TR_LATER("seen at {value m}"), NULL,
                                 TR_LATER("the hero is in sight, {value m} away")},
    [SC_BT_REASON_NO_MEMORY] = {TR_LATER("nothing"), NULL, TR_LATER("it remembers no place")},
    [SC_BT_REASON_MEMORY] = {"{value s}", "{limit fixed}",
                             TR_LATER(
                                 "the trail is {value s} old, and it follows one for {limit s}")},
    [SC_BT_REASON_LOOKING] = {TR_LATER("looks {value s}"), NULL,
                              TR_LATER("it has looked round for {value s} of {limit s}")},
    [SC_BT_REASON_CRUMBS] = {TR_LATER("crumbs: {value whole}"), NULL,
                             TR_LATER("breadcrumbs left: {value whole}")},
    [SC_BT_REASON_OFF_ROUTE] = {"{value m}", "{limit fixed}",
                                TR_LATER("it is {value m} off its route, and may stray {limit m}")},
    [SC_BT_REASON_GOAL] = {TR_LATER("{value m} to go"), NULL,
                           TR_LATER("{value m} to go, at {limit m/s}")},
    [SC_BT_REASON_TIMER] = {"{value s}", "{limit fixed}",
                            TR_LATER("{value s} of {limit s} have passed")},
    [SC_BT_REASON_NUMBERS] = {"{value number}", "{limit number}",
                              TR_LATER("it compared {value number} with {limit number}")},
};

static short_string_t fill(const char *sentence, const sc_node_report *report) {
    return template_fill(sentence, NULL,
                         &(sc_reason){.value = report->value, .limit = report->limit});
}

short_string_t node_detail(const sc_node_report *report) {
    const bt_reason_row_t *row =
        &BT_REASONS[report->status == SC_SKIPPED ? SC_BT_REASON_NONE : report->reason];
    short_string_t detail = fill(row->brief, report);
    if (row->against) {
        const char *unequal = report->value < report->limit ? "<" : ">";
        short_string_add(&detail, " %s %s", report->value == report->limit ? "=" : unequal,
                         fill(row->against, report).text);
    }
    return detail;
}

short_string_t node_label(const sc_node *node) {
    static const char *const KINDS[] = {[SC_NODE_SELECTOR] = TR_LATER("selector"),
                                        [SC_NODE_SEQUENCE] = TR_LATER("sequence"),
                                        [SC_NODE_NOT] = TR_LATER("not"),
                                        [SC_NODE_WAIT] = TR_LATER("wait {value number} s"),
                                        [SC_NODE_COOLDOWN] = TR_LATER("cooldown {value number} s")};
    if (KINDS[node->kind]) {
        return template_fill(KINDS[node->kind], NULL, &(sc_reason){.value = node->seconds});
    }
    short_string_t label = short_string_of("%s", node->text);
    if (strchr(label.text, '.') || strpbrk(label.text, "=<>")) {
        return label; /* a field condition reads as it was typed */
    }
    for (char *gap = strchr(label.text, '_'); gap; gap = strchr(gap, '_')) {
        *gap = ' ';
    }
    return short_string_of("%s", tr(label.text));
}

typedef struct bt_trace {
    const sc_bt *tree;
    const sc_node_report *reports;
} bt_trace_t;

/* The node after the last of this one's descendants. */
static uint32_t end_of(const sc_bt *tree, uint32_t node) {
    uint32_t end = node + 1;
    while (end < sc_bt_size(tree) && sc_bt_depth(tree, end) > sc_bt_depth(tree, node)) {
        end++;
    }
    return end;
}

static short_string_t with_cause(short_string_t sentence, const sc_node_report *report) {
    if (BT_REASONS[report->reason].full) {
        short_string_add(&sentence, ": %s", fill(BT_REASONS[report->reason].full, report).text);
    }
    short_string_add(&sentence, ".");
    return sentence;
}

/* A branch is known by its last action, and failed at the last node of it that was reached. */
static short_string_t explain_failure(bt_trace_t trace, uint32_t branch) {
    uint32_t action = branch;
    uint32_t culprit = branch;
    const uint32_t end = end_of(trace.tree, branch);
    for (uint32_t node = branch; node < end; node++) {
        action = sc_bt_node_at(trace.tree, node)->kind == SC_NODE_DO ? node : action;
        culprit = trace.reports[node].status != SC_SKIPPED ? node : culprit;
    }
    const short_string_t name = node_label(sc_bt_node_at(trace.tree, action));
    const short_string_t cause = node_label(sc_bt_node_at(trace.tree, culprit));
    const bool negated = trace.reports[culprit].status == SC_SUCCEEDED;
    return with_cause(short_string_of(negated ? tr("No \"%s\", since \"%s\" holds")
                                              : tr("No \"%s\", since \"%s\" fails"),
                                      name.text, cause.text),
                      &trace.reports[culprit]);
}

void explain_bt(const tick_view_t *tick_view, uint32_t guard, explain_fn *emit, void *context) {
    const bt_trace_t trace = {sc_game_state_tree(tick_view->game, guard),
                              sc_game_state_reports(tick_view->game, guard)};
    for (uint32_t node = 0; node < sc_bt_size(trace.tree);) {
        const sc_node *here = sc_bt_node_at(trace.tree, node);
        const sc_node_report *report = &trace.reports[node];
        if (report->status == SC_FAILED && here->kind != SC_NODE_SELECTOR) {
            emit(context, SEVERITY_ROUTINE, explain_failure(trace, node).text);
            node = end_of(trace.tree, node);
            continue;
        }
        const bool acts = here->kind == SC_NODE_DO || here->kind == SC_NODE_WAIT;
        if (acts && report->status != SC_SKIPPED) {
            const short_string_t runs = short_string_of(
                tr("%s runs \"%s\""), actor_name(tick_view, (int32_t)guard), node_label(here).text);
            emit(context, SEVERITY_ROUTINE, with_cause(runs, report).text);
        }
        node++;
    }
}
