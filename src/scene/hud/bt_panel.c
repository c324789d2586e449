/* A guard's behaviour tree with the running branch lit, and the tests of its sight. */
#include "base/name_lookup.h"
#include "scene/hud/panels.h"

#define FULL_WIDTH 318.0f
#define BRIEF_WIDTH 214.0f
#define HEADER_HEIGHT 36.0f
#define ROW_HEIGHT 24.0f
#define GAP 5.0f
#define INDENT 15.0f
#define ACTION_WIDTH 70.0f
#define ACTION_HEIGHT 19.0f
#define SIGHT_HEIGHT 60.0f

enum {
    MAX_INDENT = 5,
    IDLE_CONNECTOR = 0x55527a
};

typedef struct bt_panel {
    const hud_t *hud;
    bt_rows_t lines;
    rect_t column;
    uint32_t lit; /* the colour of the guard's mode */
} bt_panel_t;

static const sc_node *node_of(const bt_panel_t *bt_panel, int32_t node) {
    return sc_bt_node_at(bt_panel->lines.tree, (uint32_t)node);
}

static sc_node_status status_of(const bt_panel_t *bt_panel, int32_t node) {
    return node == NO_NODE ? SC_SKIPPED : bt_panel->lines.reports[node].status;
}

/* Where a row's mark goes. A lone row needs no indent. */
static vec2_t start_of(const bt_panel_t *bt_panel, int32_t row) {
    const int32_t depth = bt_panel->lines.count > 1 ? bt_panel->lines.rows[row].depth : 0;
    return xy(bt_panel->column.left + INDENT * (float)mini(depth, MAX_INDENT),
              bt_panel->column.top + ROW_HEIGHT * ((float)row + 0.5f));
}

/* The elbows up from the marks to their parents': those of the running branch, or all the others.
 */
static void draw_connectors(const bt_panel_t *bt_panel, bool running) {
    const bt_row_t *rows = bt_panel->lines.rows;
    for (int32_t i = 0; i < bt_panel->lines.count; i++) {
        const vec2_t mark = start_of(bt_panel, i);
        if (rows[i].branch == NO_NODE || mark.x == bt_panel->column.left ||
            running != (status_of(bt_panel, rows[i].branch) == SC_RUNNING)) {
            continue;
        }
        int32_t above = i - 1;
        while (above >= 0 && rows[above].depth >= rows[i].depth) {
            above--;
        }
        const vec2_t elbow = vec2_shift(mark, -INDENT, 0);
        const rgba_t colour = rgb(running ? HUD_GOLD : IDLE_CONNECTOR);
        hud_rule(bt_panel->hud, vec2_shift(elbow, 0, 8 - ROW_HEIGHT * (float)(i - above)), elbow,
                 colour);
        hud_rule(bt_panel->hud, elbow, vec2_shift(mark, -7, 0), colour);
    }
}

/* An action that is named for a mode has that mode's colour, so the panel is also the key. */
static void draw_action(const bt_panel_t *bt_panel, int32_t row, rect_t box) {
    const hud_t *hud = bt_panel->hud;
    const check_t action = bt_row_action(&bt_panel->lines, row);
    const char *label = action.label.text;
    const int32_t mode = sc_find_name(node_of(bt_panel, bt_panel->lines.rows[row].action)->text,
                                      SC_GUARD_MODE_NAMES, SC_GUARD_MODES);
    const sdf_shape_t pill = sdf_box(canvas_snap(&hud->canvas, box), ACTION_HEIGHT);
    hud_text_style_t style = {12, mode < 0 ? HUD_SOFT : PALETTE_GUARD_MODES[mode],
                              .align = ALIGN_MIDDLE, .max_width = ACTION_WIDTH - 8};
    if (action.status >= SC_SUCCEEDED) {
        canvas_fill(&hud->canvas, sdf_blurred(sdf_grown(pill, 2), 10),
                    hud_colour(bt_panel->lit, 0.55f));
        canvas_fill(&hud->canvas, pill, rgb(bt_panel->lit));
        style.colour = PALETTE_INK;
        style.bold = true;
    } else {
        canvas_fill(&hud->canvas, pill, hud_colour(style.colour, 0.1f));
        canvas_fill(&hud->canvas, sdf_stroked(pill, 1), hud_colour(style.colour, 0.3f));
        style.colour = colour_between(style.colour, HUD_FAINT, 0.55f);
    }
    hud_text(hud, rect_centre(box), style, label);
}

static void draw_row(const bt_panel_t *bt_panel, int32_t index) {
    const hud_t *hud = bt_panel->hud;
    const bt_row_t *row = &bt_panel->lines.rows[index];
    const vec2_t start = start_of(bt_panel, index);
    const rect_t box = rect_at(bt_panel->column.right - ACTION_WIDTH, start.y - ACTION_HEIGHT / 2,
                               ACTION_WIDTH, ACTION_HEIGHT);
    const bool acting = status_of(bt_panel, row->action) >= SC_SUCCEEDED;
    if (acting || bt_row_waits(&bt_panel->lines, index)) {
        const rect_t band = {start.x - 9, box.top - 2, box.right + 2, box.bottom + 2};
        canvas_fill(&hud->canvas, sdf_box(band, ROW_HEIGHT),
                    hud_colour(acting ? bt_panel->lit : HUD_GOLD, 0.2f));
    }
    if (row->branch == NO_NODE && index > 0) {
        /* A later step hangs from the one above. */
        hud_rule(hud, vec2_shift(start, 0, 7 - ROW_HEIGHT), vec2_shift(start, 0, -7),
                 rgb(status_of(bt_panel, row->node) >= SC_SUCCEEDED ? HUD_GOLD : IDLE_CONNECTOR));
    }
    const check_t step = bt_row_step(&bt_panel->lines, index);
    const float right = row->action != NO_NODE ? box.left - 8 : box.right;
    const float end = *step.label.text ? hud_result_line(hud, start, right, &step) : start.x - 14;
    if (row->action != NO_NODE) {
        if (box.left - end > 24) {
            hud_arrow(hud, xy(end + 7, start.y), xy(box.left - 4, start.y), 1.2f,
                      rgb(acting ? bt_panel->lit : IDLE_CONNECTOR));
        }
        draw_action(bt_panel, index, box);
    }
}

static void draw_header(const bt_panel_t *bt_panel, rect_t panel) {
    const hud_t *hud = bt_panel->hud;
    const sc_game_state *game = hud->tick_view->game;
    const vec2_t left = {panel.left + PANEL_PADDING, panel.top + HEADER_HEIGHT / 2};
    const float width = rect_width(panel) - 2 * PANEL_PADDING;
    const hud_text_style_t note = {12, bt_panel->lit, .align = ALIGN_RIGHT, .max_width = width / 2};
    const float taken = hud_text(hud, vec2_shift(left, width, 0), note,
                                 guard_progress(game, hud->overlays.guard).text);
    canvas_fill(&hud->canvas, sdf_disc(vec2_shift(left, 5, 0), 5), rgb(bt_panel->lit));
    hud_text(hud, vec2_shift(left, 16, 0),
             (hud_text_style_t){16, HUD_TEXT, .bold = true, .max_width = width - taken - 24},
             sc_actor_name(game->level, hud->overlays.guard));
}

static void draw_divider(const hud_t *hud, rect_t panel, float y) {
    hud_rule(hud, xy(panel.left + 2, y), xy(panel.right - 2, y), hud_colour(HUD_TEXT, 0.13f));
}

static void draw_sight(const hud_t *hud, vec2_t top_left, float right) {
    const sight_tests_t sight = sight_tests(hud->tick_view->game, hud->overlays.guard);
    for (size_t i = 0; i < SIGHT_TESTS; i++) {
        const float down = SIGHT_HEIGHT * ((float)i + 0.5f) / SIGHT_TESTS;
        hud_result_line(hud, vec2_shift(top_left, 0, down), right, &sight.tests[i]);
    }
}

rect_t draw_bt_panel(const hud_t *hud, rect_t room, bool brief) {
    const sc_game_state *game = hud->tick_view->game;
    const uint32_t guard = (uint32_t)hud->overlays.guard;
    const float sight_height = brief ? 0 : SIGHT_HEIGHT + 2 * GAP;
    const float rows = (rect_height(room) - HEADER_HEIGHT - sight_height - 2 * GAP) / ROW_HEIGHT;
    bt_panel_t bt_panel = {hud,
                           bt_rows_of(sc_game_state_tree(game, guard),
                                      sc_game_state_reports(game, guard), (int32_t)rows),
                           .lit = PALETTE_GUARD_MODES[game->guards[guard].mode]};

    const float rows_top = room.top + HEADER_HEIGHT;
    const float rows_end =
        rows_top +
        (bt_panel.lines.count > 0 ? ROW_HEIGHT * (float)bt_panel.lines.count + 2 * GAP : 0);
    const rect_t panel = {room.right - (brief ? BRIEF_WIDTH : FULL_WIDTH), room.top, room.right,
                          rows_end + sight_height};
    bt_panel.column = (rect_t){panel.left + PANEL_PADDING + 5, rows_top + GAP,
                               panel.right - PANEL_PADDING + 2, rows_end};
    hud_panel(hud, panel);
    draw_header(&bt_panel, panel);
    if (bt_panel.lines.count > 0) {
        draw_divider(hud, panel, rows_top);
    }
    draw_connectors(&bt_panel, false);
    draw_connectors(&bt_panel, true);
    for (int32_t i = 0; i < bt_panel.lines.count; i++) {
        draw_row(&bt_panel, i);
    }
    if (!brief) {
        draw_divider(hud, panel, rows_end);
        draw_sight(hud, xy(bt_panel.column.left, rows_end + GAP), panel.right - PANEL_PADDING);
    }
    return panel;
}
