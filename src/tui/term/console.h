/* All that the workbench needs of the outside world: a clock, a keyboard and a screen. */
#ifndef TUI_TERM_CONSOLE_H
#define TUI_TERM_CONSOLE_H

#include "tui/term/input.h"
#include "tui/term/pane.h"

typedef struct console console_t;

struct console {
    int32_t width, height;
    int32_t colours;    /* 0, 8 or 256 */
    bool ascii;         /* it shows no blocks or braille */
    double byte_budget; /* a second, on a link whose delay its cursor reports do not reveal */

    /* The caller sets these two. */
    int wake_fd;    /* a descriptor that gives INPUT_WAKE when it can be read, or -1 */
    bool selecting; /* the mouse is left to the terminal, for copying text */

    double (*now)(console_t *console); /* in seconds */

    /* The next input, or INPUT_NOTHING once the time has come. `until` may be INFINITY. */
    input_event_t (*read)(console_t *console, double until);

    /* `ask` follows the frame with a request for a cursor report. */
    void (*show)(console_t *console, const pane_t *screen, bool ask);

    /* Gives the terminal back to the shell, as Ctrl-Z does. */
    void (*suspend)(console_t *console);
};

/* The terminal on standard input and output. Only one can be open. */
sc_result terminal_open(bool ascii, console_t **opened, sc_error *error);
void terminal_close(console_t *opened);

#endif
