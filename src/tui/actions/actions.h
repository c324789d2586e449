/* The one table of actions, which feeds the keys, the hints on the last row and the help. */
#ifndef TUI_ACTIONS_ACTIONS_H
#define TUI_ACTIONS_ACTIONS_H

#include "tui/actions/handlers.h"

typedef enum action_group {
    GROUP_HERO,
    GROUP_TIME,
    GROUP_LOOK,
    GROUP_SLIDERS, /* these keys act only while the sliders are chosen, and then come first */
    GROUP_OTHER,
    ACTION_GROUPS
} action_group_t;

extern const char *const GROUP_NAMES[ACTION_GROUPS];

/* When an action is hinted at. */
enum {
    WHILE_PLAYING = 1 << 0,
    WHILE_PAUSED = 1 << 1,
    WHILE_SLIDING = 1 << 2,
    WHILE_COMPARING = 1 << 3,
    WHILE_READING = 1 << 4
};

enum {
    MAX_KEYS = 10
};

typedef struct action {
    action_group_t group;
    uint32_t keys[MAX_KEYS + 1]; /* ended by 0 */
    action_fn *press;
    const char *help; /* NULL leaves it out of the help */
    const char *hint;
    unsigned hinted;
    action_fn *release; /* where the terminal reports one */
} action_t;

extern const action_t ACTIONS[];
extern const size_t ACTION_COUNT;

/* The first `max` of its keys, as they are printed: "wasd", "[ ]", "space". */
short_string_t action_keys(const action_t *row, size_t max);

#endif
