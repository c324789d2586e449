/* All that the workbench needs of the outside world: a clock, a keyboard and a screen. */
#ifndef TUI_TERM_CONSOLE_H
#define TUI_TERM_CONSOLE_H

#include "tui/term/graphics.h"
#include "tui/term/pane.h"

typedef struct console console_t;

typedef struct console_frame {
    const pane_t *screen;
    bool clears;         /* the screen first, and any picture on it */
    bool has_picture;    /* on the screen, so no text may be moved by scrolling it */
    const char *picture; /* the codes of a part of that, which follow the text */
    size_t picture_size;
    bool asks; /* for a cursor report, last of all */
} console_frame_t;

struct console {
    int32_t width, height;
    int32_t colours;     /* 0, 8 or 256 */
    bool ascii;          /* it shows no blocks or braille */
    graphics_t graphics; /* it may change with an INPUT_GRAPHICS_REPORT or an INPUT_REPAINT */
    double byte_budget;  /* a second, on a link whose delay its cursor reports do not reveal */

    /* The caller sets these two. */
    int wake_fd;    /* a descriptor that gives INPUT_WAKE when it can be read, or -1 */
    bool selecting; /* the mouse is left to the terminal, for copying text */

    double (*now)(console_t *console); /* in seconds */

    /* The next input, or INPUT_NOTHING once the time has come. `until` may be INFINITY. */
    input_event_t (*read)(console_t *console, double until);

    void (*show)(console_t *console, const console_frame_t *frame);

    /* Gives the terminal back to the shell, as Ctrl-Z does. */
    void (*suspend)(console_t *console);
};

/* The terminal on standard input and output. Only one can be open. */
sc_result terminal_open(bool ascii, graphics_protocol_t graphics, console_t **opened,
                        sc_error *error);
void terminal_close(console_t *opened);

#endif
