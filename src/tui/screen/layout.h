/* Where everything goes on a screen of any size. */
#ifndef TUI_SCREEN_LAYOUT_H
#define TUI_SCREEN_LAYOUT_H

#include "tui/session.h"

/* A box's first row is its title, and a divider stands just left of it. */
typedef struct layout_slot {
    cell_rect_t box;
    panel_kind_t panel; /* NO_PANEL for a view */
    replay_side_t side; /* of a view */
    bool takes_turns;   /* it shows the panel that tab chooses */
} layout_slot_t;

enum {
    MAX_SLOTS = 8
};

/* A part that has no room has no height. */
typedef struct screen_layout {
    cell_rect_t header, timeline, footer;
    cell_rect_t views; /* all the views together */
    bool titled;       /* false where only the map fits */
    layout_slot_t slots[MAX_SLOTS];
    int32_t slot_count;
} screen_layout_t;

screen_layout_t layout_of(const session_t *s);

/* Whether a panel is given all the room that it needs without being chosen. */
bool layout_pins(const screen_layout_t *layout, panel_kind_t panel);

#endif
