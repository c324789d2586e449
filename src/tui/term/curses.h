/* Curses, which turns a pane into the fewest bytes that this terminal understands. */
#ifndef TUI_TERM_CURSES_H
#define TUI_TERM_CURSES_H

#include "tui/term/pane.h"

typedef struct curses {
    struct screen *screen;
    int32_t colours; /* 0, 8 or 256 */
    bool ascii;
} curses_t;

sc_result curses_open(curses_t *curses, bool ascii, sc_error *error);
void curses_close(curses_t *curses);

/* Gives the screen back to the shell, and takes it again. */
void curses_leave(void);
void curses_enter(void);

void curses_resize(int32_t width, int32_t height);

/* The next frame starts by clearing the screen. */
void curses_clear(void);

/* `in_place` writes each cell where it belongs, and never scrolls or shifts what is there. */
void curses_show(const curses_t *curses, const pane_t *screen, bool in_place);

#endif
