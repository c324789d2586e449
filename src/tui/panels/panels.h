/* The panels. Each shows one thing about the present tick of run A. */
#ifndef TUI_PANELS_PANELS_H
#define TUI_PANELS_PANELS_H

#include "tui/session.h"

/* What follows a panel's name in its title. */
typedef struct panel_heading {
    short_string_t text;
    rgba_t colour;
} panel_heading_t;

typedef panel_heading_t title_fn(const session_t *s);

/* Fills the pane. */
typedef void draw_fn(session_t *s, const pane_t *pane);

/* Writes all that it has from row `y` down, however much is out of sight, and returns the row after
 * it. It is also given panes with no rows, to be measured. */
typedef int32_t write_rows_fn(session_t *s, const pane_t *pane, int32_t y);

/* It has either `draw` or `write`. */
typedef struct panel_row {
    const char *name;
    title_fn *heading; /* may be NULL */
    draw_fn *draw;
    write_rows_fn *write;
    bool is_long; /* it can use a whole column */
} panel_row_t;

extern const panel_row_t PANELS[PANEL_KINDS];

enum {
    HERO_ROWS = 8 /* which the hero's panel and the animation's both fit in */
};

title_fn sliders_heading, why_heading, bt_panel_heading, hero_heading, anim_panel_heading,
    plot_heading, compare_heading;
draw_fn sliders_draw, bt_panel_draw, anim_panel_draw, events_draw, plot_draw;
write_rows_fn why_write, hero_write, compare_write;

/* The rows that the tree's panel would fill, given at most this many. It may need more. */
int32_t bt_panel_rows(const session_t *s, int32_t max);

/* Shows the part that is scrolled to, and marks the side that has more. */
void scroll_draw(session_t *s, write_rows_fn *write, int32_t *scroll, const pane_t *pane);

view_input_t view_input_of(const session_t *s, replay_side_t side);

/* How the most severe of some events is marked; a space for none. */
typedef struct event_sign {
    uint32_t glyph;
    uint32_t colour;
} event_sign_t;

event_sign_t sign_of_events(sc_event_set events);

/* Their names, the most severe first, and without footsteps. */
short_string_t events_text(sc_event_set events);

#endif
