/* Curses, which turns a pane into the fewest bytes that this terminal understands. */
#ifndef TUI_TERM_CURSES_H
#define TUI_TERM_CURSES_H

#include "tui/term/pane.h"

typedef struct display {
    struct screen *screen;
    int32_t colours; /* 0, 8 or 256 */
    bool ascii;
} display;

sc_result display_open(display *curses, bool ascii, sc_error *error);
void display_close(display *curses);

/* Gives the screen back to the shell, and takes it again. */
void display_leave(void);
void display_enter(void);

void display_resize(int32_t width, int32_t height);
void display_show(const display *curses, const pane *screen);

#endif
