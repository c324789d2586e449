/* A guard's behaviour tree with the running node lit, and what its eyes measured. */
#include "game/guard/sight.h"
#include "tui/panels/panels.h"
#include "tui/theme.h"
#include "view/explain.h"
#include "view/language.h"

enum {
    SIGHT_ROWS = 2,
    INDENT = 2,
    MAX_INDENT = 6,
    ACTION_COLUMN = 16 /* where the second node of a folded row starts, if the first is short */
};

/* Ever shorter ways to show every leaf. */
typedef enum bt_fold {
    FOLD_NOTHING,
    FOLD_SEQUENCES, /* a sequence's row goes to its first leaf, and the rest hang under that */
    FOLD_PAIRS      /* and its last two leaves share a row */
} bt_fold_t;

typedef struct bt_layout {
    const sc_bt *tree;
    const sc_node_report *reports;
    bt_fold_t folding;
    rgba_t colour; /* of the guard's mode */
    const pane_t *out;
    int32_t y;
    int32_t running_row;
} bt_layout_t;

static const sc_node *node_at(const bt_layout_t *layout, uint32_t node) {
    return sc_bt_node_at(layout->tree, node);
}

/* `bars` has a bit for each level above at which a branch is still to come. */
static int32_t draw_connectors(const bt_layout_t *layout, int32_t depth, uint32_t bars) {
    depth = mini(depth, MAX_INDENT);
    for (int32_t step = 1; step <= depth; step++) {
        const bool goes_on = (bars >> step) & 1U;
        const uint32_t elbow = goes_on ? U'├' : U'└';
        const uint32_t stem = goes_on ? U'│' : ' ';
        pane_put(layout->out, (step - 1) * INDENT, layout->y, step == depth ? elbow : stem,
                 style_plain(THEME_RULE));
    }
    return depth * INDENT;
}

static int32_t draw_label(bt_layout_t *layout, int32_t x, uint32_t node) {
    static const char *const MARKS[] = {"·", "✗", "✓", "▶"};
    const rgba_t marks[] = {THEME_FAINT, THEME_BAD, THEME_GOOD, layout->colour};
    const sc_node_status status = layout->reports[node].status;
    const short_string_t label = node_label(node_at(layout, node));
    if (status == SC_RUNNING && node_at(layout, node)->child_count == 0) {
        layout->running_row = layout->y;
        return pane_text(layout->out, x, layout->y, short_string_of("▶ %s ", label.text).text,
                         style_lit(layout->colour));
    }
    pane_text(layout->out, x, layout->y, MARKS[status], style_bold(marks[status]));
    return pane_text(layout->out, x + 2, layout->y, label.text,
                     style_plain(status == SC_SKIPPED ? THEME_FAINT : THEME_TEXT));
}

static void draw_detail(const bt_layout_t *layout, int32_t x, uint32_t node) {
    const short_string_t detail = node_detail(&layout->reports[node]);
    if (x + 1 + cells_wide(detail.text) <= layout->out->width) {
        pane_text_before(layout->out,
                         layout->out->width -
                             (x + 1 + cells_wide(detail.text) < layout->out->width),
                         layout->y, detail.text, style_plain(THEME_QUIET));
    }
}

static bool is_leaf(const bt_layout_t *layout, uint32_t node) {
    return node_at(layout, node)->child_count == 0;
}

/* With its mark, and a space after it. */
static int32_t label_width(const bt_layout_t *layout, uint32_t node) {
    return cells_wide(node_label(node_at(layout, node)).text) + 3;
}

static bool can_pair(const bt_layout_t *layout, uint32_t first, int32_t second_x) {
    return is_leaf(layout, first) && is_leaf(layout, first + 1) &&
           second_x + label_width(layout, first + 1) <= layout->out->width;
}

/* Draws a row for a node, with the next beside it if both are leaves and `pairs`. Returns how many
 * nodes the row holds. */
static uint32_t draw_row(bt_layout_t *layout, uint32_t node, int32_t x, bool pairs) {
    const int32_t start = maxi(x + label_width(layout, node), ACTION_COLUMN);
    x = draw_label(layout, x, node);
    pairs = pairs && can_pair(layout, node, start);
    const bool is_wide = layout->out->width > 2 * ACTION_COLUMN + 8;
    /* A near miss says more than the name of the action that it held back. */
    const sc_node_report *report = &layout->reports[node];
    const bool nearly = report->status == SC_FAILED && (report->reason == SC_BT_REASON_SEEN_TIME ||
                                                        report->reason == SC_BT_REASON_DISTANCE);
    if (pairs && (is_wide || !nearly)) {
        x = draw_label(layout, start, node + 1);
    }
    if (!pairs || is_wide || nearly) {
        draw_detail(layout, x, node);
    }
    layout->y++;
    return pairs ? 2 : 1;
}

/* Draws a node and all under it, and returns the node that comes next. */
static uint32_t draw_node(bt_layout_t *layout, uint32_t node, int32_t depth, uint32_t bars) {
    uint32_t children = node_at(layout, node)->child_count;
    const bool in_order =
        layout->folding != FOLD_NOTHING && node_at(layout, node)->kind == SC_NODE_SEQUENCE;
    const bool folds = in_order && children > 0 && is_leaf(layout, node + 1);
    const bool pairs = in_order && layout->folding == FOLD_PAIRS;
    uint32_t next = node + folds;
    next += draw_row(layout, next, draw_connectors(layout, depth, bars),
                     pairs && folds && children == 2);
    children -= next - node - 1;

    const uint32_t bit = 1U << mini(depth + 1, MAX_INDENT);
    const int32_t indent = mini(depth + 1, MAX_INDENT) * INDENT;
    for (; children > 0; children--) {
        if (pairs && children == 2 &&
            can_pair(layout, next, maxi(indent + label_width(layout, next), ACTION_COLUMN))) {
            return next +
                   draw_row(layout, next, draw_connectors(layout, depth + 1, bars & ~bit), true);
        }
        next = draw_node(layout, next, depth + 1, children > 1 ? bars | bit : bars & ~bit);
    }
    return next;
}

/* The fullest layout that fits in these rows, or else the shortest. Its `y` is its height. */
static bt_layout_t choose_layout(const session_t *s, uint32_t guard, int32_t width, int32_t rows) {
    const sc_game_state *game = replay_current(s->replay)->game;
    const pane_t nowhere = {.width = width};
    bt_layout_t layout = {.tree = sc_game_state_tree(game, guard),
                          .reports = sc_game_state_reports(game, guard),
                          .colour = rgb(PALETTE_GUARD_MODES[game->guards[guard].mode]),
                          .out = &nowhere};
    for (bt_fold_t folding = FOLD_NOTHING;
         folding <= FOLD_PAIRS && (layout.y == 0 || layout.y > rows); folding++) {
        layout.folding = folding;
        layout.y = 0;
        draw_node(&layout, 0, 0, 0);
    }
    layout.out = NULL;
    return layout;
}

/* Enough for any guard if there is room, so that the panel keeps its size as they take turns. */
int32_t bt_panel_rows(const session_t *s, int32_t width, int32_t max) {
    const tick_view_t *tick_view = replay_current(s->replay);
    const sc_bt *last = NULL;
    int32_t rows = 0;
    for (int32_t guard = BEFORE_GUARDS; tick_view_next_actor(tick_view, &guard);) {
        const sc_bt *tree = sc_game_state_tree(tick_view->game, (uint32_t)guard);
        if (tree != last) {
            rows = maxi(rows, choose_layout(s, (uint32_t)guard, width, max - SIGHT_ROWS).y);
        }
        last = tree;
    }
    if (last && rows + SIGHT_ROWS > max) {
        rows = choose_layout(s, (uint32_t)session_guard(s, tick_view), width, max - SIGHT_ROWS).y;
    }
    return rows + SIGHT_ROWS;
}

panel_heading_t bt_panel_heading(const session_t *s) {
    const tick_view_t *tick_view = replay_current(s->replay);
    const int32_t guard = session_guard(s, tick_view);
    if (guard == SC_NO_GUARD) {
        return (panel_heading_t){0};
    }
    const sc_guard *watched = &tick_view->game->guards[guard];
    return (panel_heading_t){short_string_of("%s · %s",
                                             sc_actor_name(tick_view->game->level, guard),
                                             guard_state_name(watched)),
                             rgb(PALETTE_GUARD_MODES[watched->mode])};
}

static int32_t draw_check(const pane_t *pane, int32_t x, int32_t y, sc_node_status status,
                          short_string_t text) {
    static const char *const MARKS[] = {"·", "✗", "✓"};
    const rgba_t colours[] = {THEME_FAINT, THEME_BAD, THEME_GOOD};
    pane_text(pane, x, y, MARKS[status], style_bold(colours[status]));
    return pane_text(pane, x + 2, y, text.text,
                     style_plain(status == SC_SKIPPED ? THEME_FAINT : THEME_QUIET));
}

static const char *relation(float value, float limit) {
    return value < limit ? "<" : ">";
}

static const char *pitch_arrow(const sc_reason *sight) {
    if (sight->code != SC_SIGHT_TOO_STEEP) {
        return "";
    }
    return sight->more[0] > 0 ? "↑" : "↓";
}

/* Sight tests distance, angle, pitch and the line in turn, and its reason says which one failed. */
static void draw_sight(const sc_reason *sight, const pane_t *pane, int32_t y) {
    const sc_reason_code code = sight->code;
    const bool near = code != SC_SIGHT_TOO_FAR;
    const bool ahead = near && code != SC_SIGHT_WIDE && code != SC_SIGHT_TOO_STEEP;
    const float off = fabsf(sight->more[0]);
    const sc_node_status angle = ahead ? SC_SUCCEEDED : SC_FAILED;
    const sc_node_status line = code == SC_SIGHT_BLOCKED ? SC_FAILED : SC_SUCCEEDED;
    int32_t x =
        draw_check(pane, 0, y, near ? SC_SUCCEEDED : SC_FAILED,
                   short_string_of("%.2f m %s %.3g", (double)sight->value,
                                   relation(sight->value, sight->limit), (double)sight->limit));
    draw_check(pane, maxi(x + 1, ACTION_COLUMN), y, near ? angle : SC_SKIPPED,
               short_string_of("%s%.*f° %s %.0f°", pitch_arrow(sight),
                               fabsf(off - sight->more[1]) < 1, (double)off,
                               relation(off, sight->more[1]), (double)sight->more[1]));
    const char *verdict = code == SC_SIGHT_CLEAR ? tr("line clear") : tr("line blocked");
    x = draw_check(pane, 0, y + 1, ahead ? line : SC_SKIPPED,
                   short_string_of("%s", ahead ? verdict : tr("line")));
    pane_text(pane, maxi(x + 1, ACTION_COLUMN) + 2, y + 1,
              short_string_of(tr("seen %.2f s"), (double)sight->more[2]).text,
              style_plain(THEME_QUIET));
}

void bt_panel_draw(session_t *s, const pane_t *pane) {
    const tick_view_t *tick_view = replay_current(s->replay);
    const int32_t guard = session_guard(s, tick_view);
    if (guard == SC_NO_GUARD) {
        pane_paragraph(pane, 0, 0, tr("This level has no guards."), style_plain(THEME_FAINT));
        return;
    }
    const int32_t rows = maxi(pane->height - SIGHT_ROWS, 1);
    const pane_t nodes = pane_part(pane, (cell_rect_t){0, 0, pane->width, rows});
    bt_layout_t layout = choose_layout(s, (uint32_t)guard, pane->width, rows);
    const int32_t height = layout.y;
    layout.out = &nodes;
    layout.y = -clampi(layout.running_row - rows / 2, 0, maxi(height - rows, 0));
    draw_node(&layout, 0, 0, 0);
    const sc_reason *sight = sc_sight_reason(&tick_view->game->log, guard);
    if (sight) {
        draw_sight(sight, pane, mini(height + 1, rows));
    }
}
