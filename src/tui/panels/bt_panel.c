/* A guard's behaviour tree with the running node lit, and what its eyes measured. */
#include "tui/panels/panels.h"
#include "tui/theme.h"
#include "view/audit_text.h"
#include "view/language.h"
#include "view/panels.h"

enum {
    SIGHT_ROWS = 2,
    INDENT = 2,
    MAX_INDENT = 6,
    ACTION_COLUMN = 16, /* where a row's action starts, if its step is short */
    WIDE = 2 * ACTION_COLUMN + 8
};

/* Whether another branch at this depth is still to come under the same parent. */
static bool goes_on(const bt_rows_t *rows, int32_t row, int32_t depth) {
    for (int32_t i = row + 1; i < rows->count && rows->rows[i].depth >= depth; i++) {
        if (rows->rows[i].depth == depth && rows->rows[i].branch != NO_NODE) {
            return true;
        }
    }
    return false;
}

static int32_t draw_connectors(const pane_t *line, const bt_rows_t *rows, int32_t row) {
    static const uint32_t GLYPHS[2][2] = {{' ', U'│'}, {U'└', U'├'}};
    const int32_t depth = rows->rows[row].depth;
    const int32_t hidden = maxi(depth - MAX_INDENT, 0);
    for (int32_t level = hidden + 1; level <= depth; level++) {
        const bool branches = level == depth && rows->rows[row].branch != NO_NODE;
        pane_put(line, (level - hidden - 1) * INDENT, 0,
                 GLYPHS[branches][goes_on(rows, row, level)], style_plain(THEME_RULE));
    }
    return (depth - hidden) * INDENT;
}

/* Gives the column after it. */
static int32_t draw_marked(const pane_t *line, int32_t x, sc_node_status status, const char *text,
                           rgba_t running) {
    static const char *const MARKS[] = {"·", "✗", "✓", "▶"};
    const rgba_t colours[] = {THEME_FAINT, THEME_BAD, THEME_GOOD, running};
    pane_text(line, x, 0, MARKS[status], style_bold(colours[status]));
    return pane_text(line, x + 2, 0, text,
                     style_plain(status == SC_SKIPPED ? THEME_FAINT : THEME_TEXT));
}

static int32_t draw_node(const pane_t *line, int32_t x, const check_t *node, bool is_leaf,
                         rgba_t running) {
    return is_leaf && node->status == SC_RUNNING
               ? pane_text(line, x, 0, short_string_of("▶ %s ", node->label.text).text,
                           style_lit(running))
               : draw_marked(line, x, node->status, node->label.text, running);
}

static bool has_room(const pane_t *line, int32_t x, const char *detail) {
    return *detail && x + 1 + cells_wide(detail) <= line->width;
}

/* A near miss says more than the name of the action that it held back. */
static void draw_row(const pane_t *line, const bt_rows_t *rows, int32_t row, rgba_t running) {
    const check_t step = bt_row_step(rows, row);
    const check_t action = bt_row_action(rows, row);
    const int32_t action_width = *action.label.text ? cells_wide(action.label.text) + 3 : 0;
    int32_t x = draw_connectors(line, rows, row);
    bool acts = action_width > 0;
    if (rows->rows[row].node != NO_NODE) {
        const int32_t room = maxi(line->width - action_width - acts, ACTION_COLUMN - 1);
        const pane_t left = pane_part(line, (cell_rect_t){0, 0, room, 1});
        x = mini(draw_node(&left, x, &step, bt_row_waits(rows, row), running), room);
        acts = acts &&
               !(step.is_near_miss && line->width <= WIDE && has_room(line, x, step.detail.text));
        x = acts ? maxi(x + 1, ACTION_COLUMN) : x;
    }
    if (acts) {
        x = draw_node(line, x, &action, true, running);
    }
    const char *detail = action.status == SC_SKIPPED ? step.detail.text : action.detail.text;
    if (has_room(line, x, detail)) {
        pane_text_before(line, line->width - has_room(line, x + 1, detail), 0, detail,
                         style_plain(THEME_QUIET));
    }
}

static bt_rows_t rows_of(const sc_game_state *game, int32_t guard, int32_t max) {
    return bt_rows_of(sc_game_state_tree(game, (uint32_t)guard),
                      sc_game_state_reports(game, (uint32_t)guard), max);
}

/* Enough for any guard if there is room, so that the panel keeps its size as they take turns. */
int32_t bt_panel_rows(const session_t *s, int32_t max) {
    const tick_view_t *tick_view = replay_current(s->replay);
    int32_t rows = 1;
    for (int32_t guard = BEFORE_GUARDS; tick_view_next_actor(tick_view, &guard);) {
        rows = maxi(rows, rows_of(tick_view->game, guard, BT_MAX_ROWS).count);
    }
    const int32_t watched = session_guard(s, tick_view);
    if (rows + SIGHT_ROWS > max && watched != SC_NO_GUARD) {
        rows = rows_of(tick_view->game, watched, BT_MAX_ROWS).count;
    }
    return rows + SIGHT_ROWS;
}

panel_heading_t bt_panel_heading(const session_t *s) {
    const tick_view_t *tick_view = replay_current(s->replay);
    const int32_t guard = session_guard(s, tick_view);
    if (guard == SC_NO_GUARD) {
        return (panel_heading_t){0};
    }
    return (panel_heading_t){guard_heading(tick_view->game, guard),
                             rgb(PALETTE_GUARD_MODES[tick_view->game->guards[guard].mode])};
}

static pane_t line_of(const pane_t *pane, int32_t y) {
    return pane_part(pane, (cell_rect_t){0, y, pane->width, 1});
}

/* Its figures, if it was made. */
static int32_t draw_test(const pane_t *line, int32_t x, const check_t *test) {
    return draw_marked(line, x, test->status,
                       *test->detail.text ? test->detail.text : test->label.text, THEME_TEXT);
}

static void draw_sight(const pane_t *pane, int32_t y, const sight_tests_t *sight) {
    const pane_t upper = line_of(pane, y);
    const pane_t lower = line_of(pane, y + 1);
    const check_t *line = &sight->tests[SIGHT_LINE];
    int32_t x = draw_test(&upper, 0, &sight->tests[SIGHT_RANGE]);
    draw_test(&upper, maxi(x + 1, ACTION_COLUMN), &sight->tests[SIGHT_ANGLE]);
    x = draw_marked(&lower, 0, line->status,
                    short_string_of("%s %s", tr("line"), line->detail.text).text, THEME_TEXT);
    pane_text(&lower, maxi(x + 1, ACTION_COLUMN) + 2, 0,
              short_string_of(tr("seen %.2f s"), (double)sight->seen_time).text,
              style_plain(THEME_QUIET));
}

void bt_panel_draw(session_t *s, const pane_t *pane) {
    const sc_game_state *game = replay_current(s->replay)->game;
    const int32_t guard = session_guard(s, replay_current(s->replay));
    if (guard == SC_NO_GUARD) {
        pane_paragraph(pane, 0, 0,
                       sc_game_state_most_alert(game) == SC_NO_GUARD
                           ? no_guards_text(replay_level(s->replay))
                           : tr("No guard is near. Type :guard NAME to watch a far one."),
                       style_plain(THEME_FAINT));
        return;
    }
    const int32_t room = maxi(pane->height - SIGHT_ROWS, 1);
    const bt_rows_t rows = rows_of(game, guard, room);
    for (int32_t row = 0; row < rows.count; row++) {
        const pane_t line = line_of(pane, row);
        draw_row(&line, &rows, row, rgb(PALETTE_GUARD_MODES[game->guards[guard].mode]));
    }
    const sight_tests_t sight = sight_tests(game, guard);
    draw_sight(pane, mini(rows.count + 1, room), &sight);
}
