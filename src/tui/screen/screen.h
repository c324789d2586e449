/* A session, drawn into its pane. Drawing moves no run; it only notes what the mouse can reach, and
 * keeps scrolling within bounds. */
#ifndef TUI_SCREEN_SCREEN_H
#define TUI_SCREEN_SCREEN_H

#include "tui/session.h"

enum {
    HELP_PAGES = 4
};

void screen_draw(session_t *s);

/* Its parts. */
void header_draw(const session_t *s, const pane_t *pane);
void timeline_draw(session_t *s, const pane_t *pane);
void hints_draw(const session_t *s, const pane_t *pane);
void prompt_draw(const session_t *s, const pane_t *pane);
void help_draw(session_t *s, const pane_t *pane);
void tuning_draw(session_t *s, const pane_t *pane);

/* A key and what it does, as the last row shows them. Returns the column for the next. */
int32_t hint_draw(const pane_t *pane, int32_t x, const char *keys, const char *text);

#endif
