/* The panels. Each shows one thing about the present tick of run A. */
#ifndef TUI_PANELS_PANELS_H
#define TUI_PANELS_PANELS_H

#include "tui/session.h"

/* What follows a panel's name in its title. */
typedef struct heading {
    phrase text;
    rgba colour;
} heading;

typedef heading titler(const session *s);

/* Fills the pane. */
typedef void drawer(session *s, const pane *out);

/* Writes all that it has from row `y` down, however much is out of sight, and returns the row after
 * it. It is also given panes with no rows, to be measured. */
typedef int32_t writer(session *s, const pane *out, int32_t y);

/* It has either `draw` or `write`. */
typedef struct panel_row {
    const char *name;
    titler *heading; /* may be NULL */
    drawer *draw;
    writer *write;
    bool is_long; /* it can use a whole column */
} panel_row;

extern const panel_row PANELS[PANEL_KINDS];

enum {
    HERO_ROWS = 8 /* which the hero's panel and the animation's both fit in */
};

titler why_heading, tree_heading, hero_heading, motion_heading, plot_heading, compare_heading;
drawer sliders_draw, tree_draw, motion_draw, events_draw, plot_draw;
writer why_write, hero_write, compare_write;

/* The rows that the tree's panel would fill, given at most this many. It may need more. */
int32_t tree_rows(const session *s, int32_t width, int32_t most);

/* Shows the part that is scrolled to, and marks the side that has more. */
void scroll_draw(session *s, writer *write, int32_t *scroll, const pane *out);

subject subject_of(const session *s, run_side side);

/* How the weightiest of some events is marked; a space for none. */
typedef struct event_sign {
    uint32_t glyph;
    uint32_t colour;
} event_sign;

event_sign sign_of_events(uint32_t events);

/* Their names, the weightiest first, and without footsteps. */
phrase events_text(uint32_t events);

#endif
