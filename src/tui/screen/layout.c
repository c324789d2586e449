/* The views get the top left, the reasons a strip under them, and the panels a column. */
#include "tui/screen/layout.h"

#include "tui/panels/panels.h"

/* All in cells; a box's rows count its title. */
enum {
    MIN_COLUMNS_FOR_PANELS = 72,
    MIN_ROWS_FOR_PANELS = 18,
    MIN_ROWS_FOR_TIMELINE = 12,
    MIN_ROWS_FOR_HINTS = 5,
    MIN_COLUMN_WIDTH = 31,
    MAX_COLUMN_WIDTH = 50,
    MAP_ROWS = 15,
    THIN_STRIP_ROWS = 5,
    TALL_BODY_ROWS = 32,
    MAX_STRIP_ROWS = 14,
    SIDE_COLUMNS = 32,
    PLOT_FROM_COLUMNS = 110,
    ROOMY_COLUMNS = 120, /* with fewer, a picture or a split takes the panels' room until tab */
    MIN_TURN_ROWS = 8,
    READING_ROWS = 14, /* that a long list wants */
    PINNED_ROWS = 10
};

static void add(screen_layout_t *layout, layout_slot_t next) {
    if (next.box.height > 0) {
        layout->slots[layout->slot_count++] = next;
    }
}

/* Each takes a part off one edge of a box, and returns it. */
static cell_rect_t take_top(cell_rect_t *box, int32_t rows) {
    const cell_rect_t part = {box->x, box->y, box->width, rows};
    box->y += rows;
    box->height -= rows;
    return part;
}

static cell_rect_t take_bottom(cell_rect_t *box, int32_t rows) {
    box->height -= rows;
    return (cell_rect_t){box->x, box->y + box->height, box->width, rows};
}

static cell_rect_t take_right(cell_rect_t *box, int32_t columns) {
    box->width -= columns + 1;
    return (cell_rect_t){box->x + box->width + 1, box->y, columns, box->height};
}

static bool shows(const screen_layout_t *layout, panel_kind_t panel) {
    bool found = false;
    for (int32_t i = 0; i < layout->slot_count; i++) {
        found = found || layout->slots[i].panel == panel;
    }
    return found;
}

static bool is_split(const session_t *s) {
    return replay_current_b(s->replay) && !s->as_ghost;
}

static void add_views(screen_layout_t *layout, const session_t *s, cell_rect_t box) {
    layout->views = box;
    if (is_split(s) && box.width >= 3) {
        add(layout,
            (layout_slot_t){take_right(&box, (box.width - 1) / 2), NO_PANEL, REPLAY_B, false});
    }
    add(layout, (layout_slot_t){box, NO_PANEL, REPLAY_A, false});
}

static void add_strip(screen_layout_t *layout, const session_t *s, cell_rect_t box) {
    const panel_kind_t last = replay_current_b(s->replay) ? PANEL_COMPARE : PANEL_PLOT;
    if (box.height <= THIN_STRIP_ROWS) {
        const bool compares = replay_current_b(s->replay) && s->panel == NO_PANEL;
        const panel_kind_t usual = s->panel == PANEL_WHY ? PANEL_EVENTS : PANEL_WHY;
        if (compares && box.width >= MIN_COLUMNS_FOR_PANELS) {
            add(layout,
                (layout_slot_t){.box = take_right(&box, (box.width - 1) / 2), .panel = PANEL_PLOT});
        }
        add(layout, (layout_slot_t){.box = box, .panel = compares ? PANEL_COMPARE : usual});
        return;
    }
    if (box.width >= PLOT_FROM_COLUMNS) {
        add(layout, (layout_slot_t){.box = take_right(&box, box.width / 3 - 2), .panel = last});
    }
    if (box.width > 2 * SIDE_COLUMNS && s->view != VIEW_SIDE) {
        add(layout,
            (layout_slot_t){.box = take_right(&box, box.width - SIDE_COLUMNS), .panel = PANEL_WHY});
        add(layout, (layout_slot_t){.box = box, .panel = PANEL_SIDE});
    } else {
        add(layout, (layout_slot_t){.box = box, .panel = PANEL_WHY});
    }
}

/* What the level is mostly about. */
static panel_kind_t leading_panel(const session_t *s) {
    const level_t *level = replay_level(s->replay);
    if (session_guard(s, replay_current(s->replay)) != SC_NO_GUARD) {
        return PANEL_TREE;
    }
    return level->view == LEVEL_VIEW_SPRITE ? PANEL_MOTION : PANEL_HERO;
}

static panel_kind_t turn_panel(const screen_layout_t *layout, const session_t *s) {
    if (s->panel != NO_PANEL) {
        return s->panel;
    }
    if (replay_current_b(s->replay) && !shows(layout, PANEL_COMPARE)) {
        return PANEL_COMPARE;
    }
    return shows(layout, PANEL_SIDE) || s->view == VIEW_SIDE ? PANEL_SLIDERS : PANEL_SIDE;
}

static void add_column(screen_layout_t *layout, const session_t *s, cell_rect_t box) {
    const panel_kind_t turn = turn_panel(layout, s);
    const bool reads = s->panel != NO_PANEL && PANELS[turn].is_long;
    const int32_t spare = box.height - (reads ? READING_ROWS : MIN_TURN_ROWS);
    const panel_kind_t lead = leading_panel(s);
    const int32_t for_tree =
        box.height >= TALL_BODY_ROWS ? box.height - HERO_ROWS - READING_ROWS : spare;
    const int32_t wanted = 1 + (lead == PANEL_TREE ? bt_panel_rows(s, for_tree - 1) : HERO_ROWS);
    if (lead != turn && wanted <= spare) {
        add(layout, (layout_slot_t){.box = take_top(&box, wanted), .panel = lead});
    } else if (s->panel == NO_PANEL) {
        add(layout, (layout_slot_t){box, lead, REPLAY_A, true});
        return;
    }
    const panel_kind_t second = lead == PANEL_HERO ? PANEL_MOTION : PANEL_HERO;
    if (second != turn && box.height >= HERO_ROWS + READING_ROWS) {
        add(layout, (layout_slot_t){.box = take_top(&box, HERO_ROWS + 1), .panel = second});
    }
    add(layout, (layout_slot_t){box, turn, REPLAY_A, true});
}

static int32_t strip_rows(int32_t body_rows) {
    if (body_rows >= TALL_BODY_ROWS) {
        return mini(body_rows / 4 + 1, MAX_STRIP_ROWS);
    }
    return body_rows - MAP_ROWS >= 3 ? mini(body_rows - MAP_ROWS, THIN_STRIP_ROWS) : 0;
}

screen_layout_t layout_of(const session_t *s) {
    cell_rect_t body = {0, 0, s->tty->width, s->tty->height};
    screen_layout_t layout = {.titled = body.width >= MIN_COLUMNS_FOR_PANELS &&
                                        body.height >= MIN_ROWS_FOR_PANELS};
    layout.header = take_top(&body, s->tty->height > 2);
    layout.footer = take_bottom(&body, s->tty->height >= MIN_ROWS_FOR_HINTS);
    layout.timeline = take_bottom(&body, s->tty->height >= MIN_ROWS_FOR_TIMELINE ? 2 : 0);
    if (!layout.titled && s->panel != NO_PANEL) {
        layout.views = body;
        add(&layout, (layout_slot_t){body, s->panel, REPLAY_A, true});
        return layout;
    }
    const bool is_cramped = s->panel == NO_PANEL && body.width < ROOMY_COLUMNS;
    const bool is_picture = s->view > VIEW_SIDE;
    const bool needs_width = is_cramped && (is_split(s) || (is_picture && s->view != VIEW_SPRITE));
    const bool needs_height = is_cramped && is_picture && !is_split(s);
    cell_rect_t column = {0};
    if (layout.titled && !needs_width) {
        column = take_right(&body, clampi(body.width * 3 / 10, MIN_COLUMN_WIDTH, MAX_COLUMN_WIDTH));
    }
    if (layout.titled && !needs_height) {
        add_strip(&layout, s, take_bottom(&body, strip_rows(body.height)));
    }
    add_views(&layout, s, body);
    if (column.height > 0) {
        add_column(&layout, s, column);
    }
    return layout;
}

bool layout_pins(const screen_layout_t *layout, panel_kind_t panel) {
    bool pinned = false;
    for (int32_t i = 0; i < layout->slot_count; i++) {
        const layout_slot_t *slot = &layout->slots[i];
        pinned = pinned || (slot->panel == panel && !slot->takes_turns &&
                            (slot->box.height >= PINNED_ROWS || !PANELS[panel].is_long) &&
                            slot->box.height > THIN_STRIP_ROWS);
    }
    return pinned;
}
