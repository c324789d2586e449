/* The workbench in a terminal. */
#ifndef TUI_TUI_H
#define TUI_TUI_H

#include <stdio.h>

#include "replay/replay.h"
#include "tui/term/console.h"

enum {
    TUI_DEFAULT_FPS = 30
};

typedef struct tui_options {
    int32_t fps;
    bool paused;
    int32_t tick;        /* to start at */
    int32_t first, last; /* a range to mark; `last` is NO_TICK for none */
    int32_t guard;       /* whose tree is shown; SC_NO_GUARD for the most alert */

    /* Reads the level again, when one of its files has been saved. */
    sc_result (*reload)(const void *source, level_t **level, sc_error *error);
    const void *source;

    /* Gets what is worth keeping once the screen has gone: tuned values, and where files went. */
    FILE *exit_log;
} tui_options_t;

typedef struct workbench workbench_t;

/* It takes over the run, even on failure. The console and the options must outlive it. */
sc_result tui_open(replay_t *replay, console_t *tty, const tui_options_t *options,
                   workbench_t **opened, sc_error *error);

/* Draws what is due, then waits for input or the next tick and acts on it. Returns false once the
 * user has quit or the terminal has gone. */
bool tui_turn(workbench_t *workbench);

/* Keeps the run for next time, and frees all. */
sc_result tui_close(workbench_t *workbench, sc_error *error);

/* The run being played, until the next turn. */
const replay_t *tui_run(const workbench_t *workbench);

#endif
