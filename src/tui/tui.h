/* The workbench in a terminal. */
#ifndef TUI_TUI_H
#define TUI_TUI_H

#include <stdio.h>

#include "run/run.h"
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
    sc_result (*reload)(const void *source, level **place, sc_error *error);
    const void *source;

    /* Gets what is worth keeping once the screen has gone: tuned values, and where files went. */
    FILE *farewell;
} tui_options;

/* Plays until the user quits or the terminal goes away, and then keeps the run for next time. It
 * may put another run in the place of the one that it is given. */
sc_result tui_play(run **play, console *tty, const tui_options *options, sc_error *error);

#endif
