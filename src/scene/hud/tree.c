/* A guard's behaviour tree with the running branch lit, and what its eyes have measured. */
#include "scene/hud/panels.h"
#include "words/explain.h"
#include "words/language.h"

#define FULL_WIDTH 292.0f
#define BRIEF_WIDTH 208.0f
#define HEADER_HEIGHT 38.0f
#define ROW_HEIGHT 21.0f
#define INDENT 14.0f

enum {
    MOST_ROWS = 40,
    DEEPEST_INDENT = 6,
    SIGHT_ROWS = 3
};

static const uint32_t STATUS_COLOURS[] = {
    [SC_SKIPPED] = HUD_FAINT,
    [SC_FAILED] = 0xff7a7a,
    [SC_SUCCEEDED] = PALETTE_GREEN,
    [SC_RUNNING] = HUD_GOLD,
};

/* The nodes that get a row. */
typedef struct outline {
    const sc_tree *tree;
    const sc_node_report *reports;
    uint32_t nodes[MOST_ROWS];
    uint32_t count;
} outline;

/* Ever shorter ways to show a tree. */
typedef enum extent {
    EVERY_NODE,
    VISITED_NODES,
    CHOSEN_LEAVES
} extent;

static bool is_shown(const outline *rows, uint32_t node, extent shown) {
    const sc_node_status status = rows->reports[node].status;
    if (shown == CHOSEN_LEAVES) {
        return status >= SC_SUCCEEDED && sc_tree_node(rows->tree, node)->child_count == 0;
    }
    return shown == EVERY_NODE || status != SC_SKIPPED;
}

/* Keeps the last that fit, among which is the one that runs. Returns whether that is all. */
static bool list_rows(outline *rows, extent shown, uint32_t most) {
    const uint32_t size = sc_tree_size(rows->tree);
    uint32_t first = size;
    for (uint32_t room = most; first > 0 && room > 0;) {
        room -= is_shown(rows, --first, shown);
    }
    rows->count = 0;
    for (uint32_t node = first; node < size; node++) {
        if (is_shown(rows, node, shown)) {
            rows->nodes[rows->count++] = node;
        }
    }
    return first == 0;
}

static void draw_mark(const hud *over, point at, sc_node_status status, uint32_t colour) {
    const canvas on = canvas_zoomed(&over->on, at, 1);
    if (status == SC_FAILED) {
        canvas_fill(&on, shape_line(xy(-3, -3), xy(3, 3), 2), rgb(colour));
        canvas_fill(&on, shape_line(xy(-3, 3), xy(3, -3), 2), rgb(colour));
    } else if (status == SC_SUCCEEDED) {
        canvas_fill(&on, shape_line(xy(-4, 0.5f), xy(-1.3f, 3.3f), 2), rgb(colour));
        canvas_fill(&on, shape_line(xy(-1.3f, 3.3f), xy(4, -3.3f), 2), rgb(colour));
    } else if (status == SC_RUNNING) {
        canvas_fill(&on, shape_grown(shape_triangle(xy(-2.5f, -3.5f), xy(-2.5f, 3.5f), xy(3.5f, 0)), 1),
                    rgb(colour));
    } else {
        canvas_fill(&on, shape_stroked(shape_disc(xy(0, 0), 3.2f), 1.3f), rgb(colour));
    }
}

/* A mark and a label on the left, and a detail on the right. `lit` is its pill's colour, or 0. */
static void draw_row(const hud *over, rect row, sc_node_status status, uint32_t lit,
                     const char *label, const char *detail) {
    const float y = rect_centre(row).y;
    lettering name = {13, status == SC_SKIPPED ? HUD_FAINT : HUD_TEXT, .bold = lit != 0};
    lettering note = {11.5f, HUD_SOFT, .align = ALIGN_RIGHT};
    if (lit) {
        const rect pill = {row.left - 9, row.top + 0.5f, row.right + 5, row.bottom - 0.5f};
        canvas_fill(&over->on, shape_blurred(shape_box(rect_grow(pill, 1), 8), 8), tint(lit, 0.5f));
        canvas_fill(&over->on, shape_box(canvas_snap(&over->on, pill), 7), rgb(lit));
        name.colour = note.colour = PALETTE_INK;
    }
    draw_mark(over, xy(row.left, y), status, lit ? PALETTE_INK : STATUS_COLOURS[status]);
    name.widest = rect_width(row) - 11;
    note.widest = name.widest - hud_text(over, xy(row.left + 11, y), name, label) - 8;
    if (note.widest >= hud_text_width(over, (lettering){.size = note.size}, detail)) {
        hud_text(over, xy(row.right, y), note, detail);
    }
}

static float indent_of(const outline *rows, uint32_t row) {
    return INDENT * (float)mini((int32_t)sc_tree_depth(rows->tree, rows->nodes[row]), DEEPEST_INDENT);
}

/* The elbow from a row's mark up to its parent's. */
static void draw_twig(const hud *over, const outline *rows, uint32_t row, point mark, rgba colour) {
    const float indent = indent_of(rows, row);
    uint32_t above = row;
    while (above > 0 && indent_of(rows, above - 1) >= indent) {
        above--;
    }
    const float hair = maxf(1.2f, 1 / over->on.scale);
    const float rise = ROW_HEIGHT * (float)(row - above + 1) - 8;
    const rect stem = rect_at(mark.x - INDENT - hair / 2, mark.y - rise, hair, rise);
    const rect arm = rect_at(stem.left, mark.y - hair / 2, INDENT - 6, hair);
    canvas_fill(&over->on, shape_box(canvas_snap(&over->on, stem), 0), colour);
    canvas_fill(&over->on, shape_box(canvas_snap(&over->on, arm), 0), colour);
}

/* Either the twigs of the running branch, or all the others. */
static void draw_twigs(const hud *over, const outline *rows, point top_left, bool running) {
    for (uint32_t i = 0; i < rows->count; i++) {
        const float indent = indent_of(rows, i);
        if (indent > 0 && running == (rows->reports[rows->nodes[i]].status == SC_RUNNING)) {
            draw_twig(over, rows, i, point_shift(top_left, indent, ROW_HEIGHT * ((float)i + 0.5f)),
                      rgb(running ? HUD_GOLD : 0x4c4968));
        }
    }
}

static void draw_nodes(const hud *over, const outline *rows, rect column, uint32_t lit, bool nested) {
    if (nested) {
        draw_twigs(over, rows, xy(column.left, column.top), false);
        draw_twigs(over, rows, xy(column.left, column.top), true);
    }
    for (uint32_t i = 0; i < rows->count; i++) {
        const sc_node *node = sc_tree_node(rows->tree, rows->nodes[i]);
        const sc_node_report *report = &rows->reports[rows->nodes[i]];
        const bool acting = report->status == SC_RUNNING && node->child_count == 0;
        const float top = column.top + ROW_HEIGHT * (float)i;
        const rect row = {column.left + (nested ? indent_of(rows, i) : 0), top, column.right,
                          top + ROW_HEIGHT};
        draw_row(over, row, report->status, acting ? lit : 0, node_label(node).text,
                 node_detail(report).text);
    }
}

static const sc_reason *find_sight(const hud *over) {
    const sc_reason *found = NULL;
    for (sc_reason_code code = SC_SIGHT_CLEAR; code <= SC_SIGHT_X_RAY && !found; code++) {
        found = sc_log_find(&over->now->frame.log, code, over->guard);
    }
    return found;
}

/* The three tests of sight in the order that they are made. Those after a failure were not. */
static void draw_sight(const hud *over, const sc_reason *sight, rect column) {
    const char *line = sight->code == SC_SIGHT_CLEAR   ? tr("clear")
                       : sight->code == SC_SIGHT_X_RAY ? tr("through a wall")
                                                       : "";
    const struct {
        const char *label;
        phrase detail;
        sc_reason_code failure;
    } tests[SIGHT_ROWS] = {
        {tr("in range"), phrase_of(tr("%.2f m of %.1f"), (double)sight->value, (double)sight->limit),
         SC_SIGHT_TOO_FAR},
        {tr("in view"), phrase_of(tr("%.0f° of %.0f°"), (double)sight->more[0], (double)sight->more[1]),
         SC_SIGHT_WIDE},
        {tr("line of sight"), phrase_of("%s", sight->code == SC_SIGHT_BLOCKED ? tr("blocked") : line),
         SC_SIGHT_BLOCKED},
    };
    sc_node_status reached = SC_SUCCEEDED;
    for (size_t i = 0; i < SIGHT_ROWS; i++) {
        const bool failed = sight->code == tests[i].failure;
        const rect row = rect_at(column.left, column.top + ROW_HEIGHT * (float)i, rect_width(column),
                                 ROW_HEIGHT);
        draw_row(over, row, failed ? SC_FAILED : reached, 0, tests[i].label, tests[i].detail.text);
        reached = failed ? SC_SKIPPED : reached;
    }
}

static void draw_rule(const hud *over, rect panel, float y) {
    const rect rule = {panel.left + 1, y, panel.right - 1, y + maxf(1, 1 / over->on.scale)};
    canvas_fill(&over->on, shape_box(canvas_snap(&over->on, rule), 0), tint(HUD_TEXT, 0.13f));
}

static void draw_header(const hud *over, rect panel, sc_guard_mode mode) {
    const float y = panel.top + HEADER_HEIGHT / 2;
    const rect chip = hud_chip(over, xy(panel.right - PANEL_PADDING + 3, y),
                               (lettering){12, PALETTE_INK, .bold = true, .align = ALIGN_RIGHT},
                               rgb(PALETTE_GUARD_MODES[mode]), tr(SC_GUARD_MODE_NAMES[mode]));
    const float left = panel.left + PANEL_PADDING;
    hud_text(over, xy(left, y), (lettering){16, HUD_TEXT, .bold = true, .widest = chip.left - left - 6},
             over->now->frame.stage->cast.names[over->guard]);
    draw_rule(over, panel, panel.top + HEADER_HEIGHT - 1);
}

rect draw_tree(const hud *over, point top_right, float tallest, bool brief) {
    const sc_frame *frame = &over->now->frame;
    const uint32_t guard = (uint32_t)over->guard;
    const sc_guard_mode mode = frame->state->guards[guard].guard.mode;
    const float gap = 6;
    const float sight_height = brief ? 0 : SIGHT_ROWS * ROW_HEIGHT + 2 * gap;
    const float room = (tallest - HEADER_HEIGHT - sight_height - 2 * gap) / ROW_HEIGHT;
    const uint32_t most = (uint32_t)clampf(room, 1, brief ? 3 : MOST_ROWS);

    outline rows = {.tree = sc_garrison_tree(frame->stage->garrison, guard),
                    .reports = sc_frame_reports(frame, guard)};
    if (!list_rows(&rows, brief ? CHOSEN_LEAVES : EVERY_NODE, most) && !brief) {
        list_rows(&rows, VISITED_NODES, most);
    }

    const float width = brief ? BRIEF_WIDTH : FULL_WIDTH;
    const sc_reason *sight = brief ? NULL : find_sight(over);
    const float nodes_end = top_right.y + HEADER_HEIGHT + ROW_HEIGHT * (float)rows.count + 2 * gap;
    const rect panel = {top_right.x - width, top_right.y, top_right.x,
                        nodes_end + (sight ? sight_height : 0)};
    hud_panel(over, panel);
    draw_header(over, panel, mode);

    rect column = {panel.left + PANEL_PADDING + 5, panel.top + HEADER_HEIGHT + gap,
                   panel.right - PANEL_PADDING, panel.bottom};
    draw_nodes(over, &rows, column, PALETTE_GUARD_MODES[mode], !brief);
    if (sight) {
        draw_rule(over, panel, nodes_end);
        column.top = nodes_end + gap;
        draw_sight(over, sight, column);
    }
    return panel;
}
