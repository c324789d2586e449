/* The behaviour tree panel, and the sight tests under it. */
#include "base/name_lookup.h"
#include "game/guard/sight.h"
#include "scene/hud/bt_rows.h"
#include "scene/hud/panels.h"
#include "view/explain.h"
#include "view/language.h"
#include "view/text.h"

/* ---- Sight ----------------------------------------------------------------------------------- */

/* The three tests of a guard's sight, in the order that they are made. */

enum {
    TESTS = 3
};

static const struct {
    const char *label;
    sc_reason_code failure;
} ROWS[TESTS] = {
    {TR_LATER("in range"), SC_SIGHT_TOO_FAR},
    {TR_LATER("in view"), SC_SIGHT_WIDE},
    {TR_LATER("line of sight"), SC_SIGHT_BLOCKED},
};

/* The decimals that it takes for a value not to read as its limit. */
static int digits_to_tell(float value, float limit, int min) {
    static const float UNITS[] = {1, 0.1f, 0.01f, 0.001f};
    int digits = min;
    while (digits < (int)COUNT_OF(UNITS) && fabsf(value - limit) < UNITS[digits]) {
        digits++;
    }
    return digits;
}

/* Too far above or below is as much out of view as too far to one side. */
static bool fails(const sc_reason *sight, sc_reason_code test) {
    return sight->code == test || (test == SC_SIGHT_WIDE && sight->code == SC_SIGHT_TOO_STEEP);
}

static short_string_t measured(const sc_reason *sight, sc_reason_code test) {
    const char sign = fails(sight, test) ? '>' : '<';
    if (test == SC_SIGHT_TOO_FAR) {
        const int digits = digits_to_tell(sight->value, sight->limit, 2);
        return short_string_of("%.*f m %c %g", digits, (double)sight->value, sign,
                               (double)sight->limit);
    }
    if (test == SC_SIGHT_WIDE) {
        const float angle = fabsf(sight->more[0]);
        const char *steeply = sight->more[0] > 0 ? "↑ " : "↓ ";
        return short_string_of("%s%.*f° %c %g°", sight->code == SC_SIGHT_TOO_STEEP ? steeply : "",
                               digits_to_tell(angle, sight->more[1], 0), (double)angle, sign,
                               (double)sight->more[1]);
    }
    if (sight->code == SC_SIGHT_X_RAY) {
        return short_string_of("%s", tr("through a wall"));
    }
    return short_string_of("%s", sight->code == SC_SIGHT_BLOCKED ? tr("blocked") : tr("clear"));
}

void draw_sight(const hud_t *hud, vec2_t top_left, float right) {
    const sc_reason *sight = sc_sight_reason(&hud->tick_view->game->log, hud->guard);
    bool made = sight != NULL;
    for (size_t i = 0; i < TESTS; i++) {
        const vec2_t start = vec2_shift(top_left, 0, SIGHT_HEIGHT * ((float)i + 0.5f) / TESTS);
        if (!made) {
            hud_result_line(hud, start, right, SC_SKIPPED, tr(ROWS[i].label), "");
            continue;
        }
        made = !fails(sight, ROWS[i].failure);
        hud_result_line(hud, start, right, made ? SC_SUCCEEDED : SC_FAILED, tr(ROWS[i].label),
                        measured(sight, ROWS[i].failure).text);
    }
}

/* ---- The tree -------------------------------------------------------------------------------- */

/* A guard's behaviour tree, with the running branch lit. */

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
static void draw_action(const bt_panel_t *bt_panel, int32_t action, rect_t box) {
    const hud_t *hud = bt_panel->hud;
    const sc_node *node = node_of(bt_panel, action);
    const int32_t mode = sc_find_name(node->text, SC_GUARD_MODE_NAMES, SC_GUARD_MODES);
    const sdf_shape_t pill = sdf_box(canvas_snap(&hud->canvas, box), ACTION_HEIGHT);
    hud_text_style_t style = {12, mode < 0 ? HUD_SOFT : PALETTE_GUARD_MODES[mode],
                              .align = ALIGN_MIDDLE, .max_width = ACTION_WIDTH - 8};
    if (status_of(bt_panel, action) >= SC_SUCCEEDED) {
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
    hud_text(hud, rect_centre(box), style, node_label(node).text);
}

/* Gives where its words end. */
static float draw_step(const bt_panel_t *bt_panel, const bt_row_t *row, vec2_t start, float right) {
    const int32_t tested = row->node + row->negation;
    short_string_t label = node_label(node_of(bt_panel, tested));
    if (row->negation) {
        label = short_string_of(tr("not %s"), label.text);
    }
    /* A label such as "hero.light == 1" gains nothing from "1 = 1". */
    const sc_node_report *report = &bt_panel->lines.reports[tested];
    const bool plain = report->reason == SC_BT_REASON_NUMBERS && report->value == report->limit;
    const short_string_t detail = node_detail(report);
    return hud_result_line(bt_panel->hud, start, right, status_of(bt_panel, row->node), label.text,
                           plain ? "" : detail.text);
}

static void draw_row(const bt_panel_t *bt_panel, int32_t index) {
    const hud_t *hud = bt_panel->hud;
    const bt_row_t *row = &bt_panel->lines.rows[index];
    const vec2_t start = start_of(bt_panel, index);
    const rect_t box = rect_at(bt_panel->column.right - ACTION_WIDTH, start.y - ACTION_HEIGHT / 2,
                               ACTION_WIDTH, ACTION_HEIGHT);
    const bool acting = status_of(bt_panel, row->action) >= SC_SUCCEEDED;
    const bool waiting = status_of(bt_panel, row->node) == SC_RUNNING &&
                         node_of(bt_panel, row->node)->child_count == 0;
    if (acting || waiting) {
        const rect_t band = {start.x - 9, box.top - 2, box.right + 2, box.bottom + 2};
        canvas_fill(&hud->canvas, sdf_box(band, ROW_HEIGHT),
                    hud_colour(acting ? bt_panel->lit : HUD_GOLD, 0.2f));
    }
    if (row->branch == NO_NODE && index > 0) {
        /* A later step hangs from the one above. */
        hud_rule(hud, vec2_shift(start, 0, 7 - ROW_HEIGHT), vec2_shift(start, 0, -7),
                 rgb(status_of(bt_panel, row->node) >= SC_SUCCEEDED ? HUD_GOLD : IDLE_CONNECTOR));
    }
    float end = start.x - 14;
    const float right = row->action != NO_NODE ? box.left - 8 : box.right;
    if (row->node != NO_NODE) {
        end = draw_step(bt_panel, row, start, right);
    } else if (row->branch != NO_NODE || row->depth == 0) {
        const bool reached = status_of(bt_panel, row->action) != SC_SKIPPED;
        end = hud_result_line(hud, start, right, reached ? SC_SUCCEEDED : SC_SKIPPED, tr("always"),
                              "");
    }
    if (row->action != NO_NODE) {
        if (box.left - end > 24) {
            hud_arrow(hud, xy(end + 7, start.y), xy(box.left - 4, start.y), 1.2f,
                      rgb(acting ? bt_panel->lit : IDLE_CONNECTOR));
        }
        draw_action(bt_panel, row->action, box);
    }
}

short_string_t guard_progress(const sc_guard *guard, const sc_node_report *running) {
    const bool idle =
        !running || (running->reason == SC_BT_REASON_GOAL && running->value < ARRIVED);
    return idle ? short_string_of("%s", guard_doing(guard)) : node_detail(running);
}

static short_string_t progress_of(const bt_panel_t *bt_panel) {
    const sc_guard *guard = &bt_panel->hud->tick_view->game->guards[bt_panel->hud->guard];
    for (int32_t i = 0; i < bt_panel->lines.count; i++) {
        const int32_t action = bt_panel->lines.rows[i].action;
        if (status_of(bt_panel, action) == SC_RUNNING) {
            return guard_progress(guard, &bt_panel->lines.reports[action]);
        }
    }
    return guard_progress(guard, NULL);
}

static void draw_header(const bt_panel_t *bt_panel, rect_t panel) {
    const hud_t *hud = bt_panel->hud;
    const vec2_t left = {panel.left + PANEL_PADDING, panel.top + HEADER_HEIGHT / 2};
    const float width = rect_width(panel) - 2 * PANEL_PADDING;
    const hud_text_style_t note = {12, bt_panel->lit, .align = ALIGN_RIGHT, .max_width = width / 2};
    const float taken = hud_text(hud, vec2_shift(left, width, 0), note, progress_of(bt_panel).text);
    canvas_fill(&hud->canvas, sdf_disc(vec2_shift(left, 5, 0), 5), rgb(bt_panel->lit));
    hud_text(hud, vec2_shift(left, 16, 0),
             (hud_text_style_t){16, HUD_TEXT, .bold = true, .max_width = width - taken - 24},
             hud->tick_view->game->level->scope.guards[hud->guard]);
}

static void draw_divider(const hud_t *hud, rect_t panel, float y) {
    hud_rule(hud, xy(panel.left + 2, y), xy(panel.right - 2, y), hud_colour(HUD_TEXT, 0.13f));
}

rect_t draw_bt_panel(const hud_t *hud, vec2_t top_right, float max_height, bool brief) {
    const sc_game_state *game = hud->tick_view->game;
    const uint32_t guard = (uint32_t)hud->guard;
    const float sight_height = brief ? 0 : SIGHT_HEIGHT + 2 * GAP;
    const float room = (max_height - HEADER_HEIGHT - sight_height - 2 * GAP) / ROW_HEIGHT;
    bt_panel_t bt_panel = {hud,
                           bt_rows_of(sc_game_state_tree(game, guard),
                                      sc_game_state_reports(game, guard), (int32_t)room),
                           .lit = PALETTE_GUARD_MODES[game->guards[guard].mode]};

    const float rows_top = top_right.y + HEADER_HEIGHT;
    const float rows_end =
        rows_top +
        (bt_panel.lines.count > 0 ? ROW_HEIGHT * (float)bt_panel.lines.count + 2 * GAP : 0);
    const rect_t panel = {top_right.x - (brief ? BRIEF_WIDTH : FULL_WIDTH), top_right.y,
                          top_right.x, rows_end + sight_height};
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
