/* A guard's behaviour tree, with the running branch lit. */
#include "base/name_lookup.h"
#include "scene/hud/bt_rows.h"
#include "scene/hud/panels.h"
#include "view/explain.h"
#include "view/language.h"

#define FULL_WIDTH 318.0f
#define BRIEF_WIDTH 214.0f
#define HEADER_HEIGHT 36.0f
#define ROW_HEIGHT 24.0f
#define GAP 5.0f
#define INDENT 15.0f
#define ACTION_WIDTH 70.0f
#define ACTION_HEIGHT 19.0f
#define ARRIVED 0.05f /* metres from a goal */

enum {
    MAX_INDENT = 5,
    IDLE_CONNECTOR = 0x55527a
};

typedef struct bt_panel {
    const hud_t *over;
    bt_rows_t lines;
    rect_t column;
    uint32_t lit; /* the colour of the guard's mode */
} bt_panel_t;

static const sc_node *node_of(const bt_panel_t *list, int32_t node) {
    return sc_bt_node_at(list->lines.tree, (uint32_t)node);
}

static sc_node_status status_of(const bt_panel_t *list, int32_t node) {
    return node == NO_NODE ? SC_SKIPPED : list->lines.reports[node].status;
}

/* Where a row's mark goes. A lone row needs no indent. */
static vec2_t start_of(const bt_panel_t *list, int32_t row) {
    const int32_t depth = list->lines.count > 1 ? list->lines.rows[row].depth : 0;
    return xy(list->column.left + INDENT * (float)mini(depth, MAX_INDENT),
              list->column.top + ROW_HEIGHT * ((float)row + 0.5f));
}

/* The elbows up from the marks to their parents': those of the running branch, or all the others.
 */
static void draw_connectors(const bt_panel_t *list, bool running) {
    const bt_row_t *rows = list->lines.rows;
    for (int32_t i = 0; i < list->lines.count; i++) {
        const vec2_t mark = start_of(list, i);
        if (rows[i].branch == NO_NODE || mark.x == list->column.left ||
            running != (status_of(list, rows[i].branch) == SC_RUNNING)) {
            continue;
        }
        int32_t above = i - 1;
        while (above >= 0 && rows[above].depth >= rows[i].depth) {
            above--;
        }
        const vec2_t elbow = vec2_shift(mark, -INDENT, 0);
        const rgba_t colour = rgb(running ? HUD_GOLD : IDLE_CONNECTOR);
        hud_rule(list->over, vec2_shift(elbow, 0, 8 - ROW_HEIGHT * (float)(i - above)), elbow,
                 colour);
        hud_rule(list->over, elbow, vec2_shift(mark, -7, 0), colour);
    }
}

/* An action that is named for a mode has that mode's colour, so the panel is also the key. */
static void draw_action(const bt_panel_t *list, int32_t action, rect_t box) {
    const hud_t *over = list->over;
    const sc_node *node = node_of(list, action);
    const int32_t mode = sc_find_name(node->text, SC_GUARD_MODE_NAMES, SC_GUARD_MODES);
    const sdf_shape_t pill = sdf_box(canvas_snap(&over->on, box), ACTION_HEIGHT);
    hud_text_style_t style = {12, mode < 0 ? HUD_SOFT : PALETTE_GUARD_MODES[mode],
                              .align = ALIGN_MIDDLE, .widest = ACTION_WIDTH - 8};
    if (status_of(list, action) >= SC_SUCCEEDED) {
        canvas_fill(&over->on, sdf_blurred(sdf_grown(pill, 2), 10), hud_colour(list->lit, 0.55f));
        canvas_fill(&over->on, pill, rgb(list->lit));
        style.colour = PALETTE_INK;
        style.bold = true;
    } else {
        canvas_fill(&over->on, pill, hud_colour(style.colour, 0.1f));
        canvas_fill(&over->on, sdf_stroked(pill, 1), hud_colour(style.colour, 0.3f));
        style.colour = colour_between(style.colour, HUD_FAINT, 0.55f);
    }
    hud_text(over, rect_centre(box), style, node_label(node).text);
}

/* Gives where its words end. */
static float draw_step(const bt_panel_t *list, const bt_row_t *row, vec2_t start, float right) {
    const int32_t tested = row->node + row->negation;
    short_string_t label = node_label(node_of(list, tested));
    if (row->negation) {
        label = short_string_of(tr("not %s"), label.text);
    }
    /* A label such as "hero.light == 1" gains nothing from "1 = 1". */
    const sc_node_report *report = &list->lines.reports[tested];
    const bool plain = report->test == SC_BT_REASON_NUMBERS && report->value == report->limit;
    const short_string_t detail = node_detail(report);
    return hud_result_line(list->over, start, right, status_of(list, row->node), label.text,
                           plain ? "" : detail.text);
}

static void draw_row(const bt_panel_t *list, int32_t index) {
    const hud_t *over = list->over;
    const bt_row_t *row = &list->lines.rows[index];
    const vec2_t start = start_of(list, index);
    const rect_t box = rect_at(list->column.right - ACTION_WIDTH, start.y - ACTION_HEIGHT / 2,
                               ACTION_WIDTH, ACTION_HEIGHT);
    const bool acting = status_of(list, row->action) >= SC_SUCCEEDED;
    const bool waiting =
        status_of(list, row->node) == SC_RUNNING && node_of(list, row->node)->child_count == 0;
    if (acting || waiting) {
        const rect_t band = {start.x - 9, box.top - 2, box.right + 2, box.bottom + 2};
        canvas_fill(&over->on, sdf_box(band, ROW_HEIGHT),
                    hud_colour(acting ? list->lit : HUD_GOLD, 0.2f));
    }
    if (row->branch == NO_NODE && index > 0) {
        /* A later step hangs from the one above. */
        hud_rule(over, vec2_shift(start, 0, 7 - ROW_HEIGHT), vec2_shift(start, 0, -7),
                 rgb(status_of(list, row->node) >= SC_SUCCEEDED ? HUD_GOLD : IDLE_CONNECTOR));
    }
    float end = start.x - 14;
    const float right = row->action != NO_NODE ? box.left - 8 : box.right;
    if (row->node != NO_NODE) {
        end = draw_step(list, row, start, right);
    } else if (row->branch != NO_NODE || row->depth == 0) {
        const bool reached = status_of(list, row->action) != SC_SKIPPED;
        end = hud_result_line(over, start, right, reached ? SC_SUCCEEDED : SC_SKIPPED, tr("always"),
                              "");
    }
    if (row->action != NO_NODE) {
        if (box.left - end > 24) {
            hud_arrow(over, xy(end + 7, start.y), xy(box.left - 4, start.y), 1.2f,
                      rgb(acting ? list->lit : IDLE_CONNECTOR));
        }
        draw_action(list, row->action, box);
    }
}

short_string_t guard_progress(const sc_guard *guard, const sc_node_report *running) {
    const bool idle = !running || (running->test == SC_BT_REASON_GOAL && running->value < ARRIVED);
    return idle ? short_string_of("%s", guard_doing(guard)) : node_detail(running);
}

static short_string_t progress_of(const bt_panel_t *list) {
    const sc_guard *guard = &list->over->now->frame.state->guards[list->over->guard].guard;
    for (int32_t i = 0; i < list->lines.count; i++) {
        const int32_t action = list->lines.rows[i].action;
        if (status_of(list, action) == SC_RUNNING) {
            return guard_progress(guard, &list->lines.reports[action]);
        }
    }
    return guard_progress(guard, NULL);
}

static void draw_header(const bt_panel_t *list, rect_t panel) {
    const hud_t *over = list->over;
    const vec2_t left = {panel.left + PANEL_PADDING, panel.top + HEADER_HEIGHT / 2};
    const float width = rect_width(panel) - 2 * PANEL_PADDING;
    const hud_text_style_t note = {12, list->lit, .align = ALIGN_RIGHT, .widest = width / 2};
    const float taken = hud_text(over, vec2_shift(left, width, 0), note, progress_of(list).text);
    canvas_fill(&over->on, sdf_disc(vec2_shift(left, 5, 0), 5), rgb(list->lit));
    hud_text(over, vec2_shift(left, 16, 0),
             (hud_text_style_t){16, HUD_TEXT, .bold = true, .widest = width - taken - 24},
             over->now->frame.stage->cast.names[over->guard]);
}

static void draw_divider(const hud_t *over, rect_t panel, float y) {
    hud_rule(over, xy(panel.left + 2, y), xy(panel.right - 2, y), hud_colour(HUD_TEXT, 0.13f));
}

rect_t draw_bt_panel(const hud_t *over, vec2_t top_right, float tallest, bool brief) {
    const sc_game_state *frame = &over->now->frame;
    const uint32_t guard = (uint32_t)over->guard;
    const float sight_height = brief ? 0 : SIGHT_HEIGHT + 2 * GAP;
    const float room = (tallest - HEADER_HEIGHT - sight_height - 2 * GAP) / ROW_HEIGHT;
    bt_panel_t list = {over,
                       bt_rows_of(sc_guard_defs_tree(frame->stage->garrison, guard),
                                  sc_game_state_reports(frame, guard), (int32_t)room),
                       .lit = PALETTE_GUARD_MODES[frame->state->guards[guard].guard.mode]};

    const float rows_top = top_right.y + HEADER_HEIGHT;
    const float rows_end =
        rows_top + (list.lines.count > 0 ? ROW_HEIGHT * (float)list.lines.count + 2 * GAP : 0);
    const rect_t panel = {top_right.x - (brief ? BRIEF_WIDTH : FULL_WIDTH), top_right.y,
                          top_right.x, rows_end + sight_height};
    list.column = (rect_t){panel.left + PANEL_PADDING + 5, rows_top + GAP,
                           panel.right - PANEL_PADDING + 2, rows_end};
    hud_panel(over, panel);
    draw_header(&list, panel);
    if (list.lines.count > 0) {
        draw_divider(over, panel, rows_top);
    }
    draw_connectors(&list, false);
    draw_connectors(&list, true);
    for (int32_t i = 0; i < list.lines.count; i++) {
        draw_row(&list, i);
    }
    if (!brief) {
        draw_divider(over, panel, rows_end);
        draw_sight(over, xy(list.column.left, rows_end + GAP), panel.right - PANEL_PADDING);
    }
    return panel;
}
