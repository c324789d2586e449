/* Where everything goes on a screen of any size. */
#ifndef TUI_SCREEN_LAYOUT_H
#define TUI_SCREEN_LAYOUT_H

#include "tui/session.h"

/* A box's first row is its title, and a divider stands just left of it. */
typedef struct slot {
    area box;
    panel_kind panel; /* NO_PANEL for a view */
    run_side side;    /* of a view */
    bool takes_turns; /* it shows the panel that tab chooses */
} slot;

enum {
    MOST_SLOTS = 8
};

/* A part that has no room has no height. */
typedef struct layout {
    area header, timeline, footer;
    area stage;  /* all the views together */
    bool titled; /* false where only the map fits */
    slot slots[MOST_SLOTS];
    int32_t slot_count;
} layout;

layout layout_of(const session *s);

/* Whether a panel is given all the room that it needs without being chosen. */
bool layout_pins(const layout *plan, panel_kind panel);

#endif
