/* The only file that knows curses. */
#include "tui/term/curses.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <wchar.h>

#include "base/error.h"
#include "tui/term/fallback.h"
#include "view/language.h"

#define FALLBACK_TERM "xterm-256color"

enum {
    DIM_BELOW = 120 /* the brightness under which grey text is drawn faint, given few colours */
};

/* The server often has no description of the client's terminal, which is then one like xterm. */
static SCREEN *open_screen(void) {
    int status = 0;
    const bool is_known = setupterm(NULL, fileno(stdout), &status) == OK;
    if (is_known) {
        del_curterm(cur_term);
    }
    return newterm(is_known ? NULL : FALLBACK_TERM, stdout, stdin);
}

static int32_t start_colours(void) {
    const char *no_colour = getenv("NO_COLOR");
    if ((no_colour && *no_colour) || !has_colors() || start_color() == ERR || COLORS < 8) {
        return 0;
    }
    return COLORS >= 256 ? 256 : 8;
}

sc_result curses_open(curses_t *curses, bool ascii, sc_error *error) {
    SCREEN *screen = open_screen();
    if (!screen) {
        return SC_FAIL(error, SC_IO_FAILED,
                       "no description of this terminal is installed; install ncurses-base");
    }
    *curses = (curses_t){.screen = screen, .ascii = ascii};
    if (!tigetstr("cup")) {
        curses_close(curses);
        return SC_FAIL(error, SC_IO_FAILED, "this terminal cannot move its cursor; try TERM=%s",
                       FALLBACK_TERM);
    }
    curses->colours = start_colours();
    raw();
    noecho();
    typeahead(-1);
    leaveok(stdscr, TRUE);
    curs_set(0);
    refresh();
    return SC_OK;
}

void curses_close(curses_t *curses) {
    endwin();
    delscreen(curses->screen);
}

void curses_leave(void) {
    endwin();
}

void curses_enter(void) {
    refresh();
}

void curses_clear(void) {
    clearok(curscr, TRUE);
}

void curses_resize(int32_t width, int32_t height) {
    resize_term(height, width);
    curses_clear();
}

/* A direct-colour terminal numbers its colours 0xRRGGBB, but for the first eight. */
static int rich_colour(rgba_t colour) {
    if (COLORS >= 1 << 24) {
        return colour.r << 16 | colour.g << 8 | colour.b | 8;
    }
    return nearest_of_256(colour);
}

static int pair_of(const curses_t *curses, style_t style) {
    int pair = 0;
    if (curses->colours == 256) {
        pair = alloc_pair(rich_colour(style.fore), rich_colour(style.back));
    } else if (curses->colours == 8) {
        const int32_t fore = text_of_8(style.fore);
        const int32_t back = background_of_8(style.back);
        pair = alloc_pair(fore, back == fore ? COLOR_BLACK : back);
    }
    return pair < 0 ? 0 : pair;
}

static attr_t attributes_of(const curses_t *curses, style_t style) {
    const bool faint = curses->colours < 256 && text_of_8(style.fore) == COLOR_WHITE &&
                       brightness_of(style.fore) < DIM_BELOW;
    return (style.bold ? A_BOLD : 0) | (style.reverse ? A_REVERSE : 0) | (faint ? A_DIM : 0);
}

/* What to show for a cell. Half of a wide character, left by drawing over it, is a space. */
static wchar_t shown_glyph(const curses_t *curses, const pane_t *screen, int32_t x, int32_t y) {
    const cell_t *here = pane_at(screen, x, y);
    const cell_t *next = pane_at(screen, x + 1, y);
    const bool wide = wcwidth((wchar_t)here->glyph) == 2;
    /* Curses may fill the very last cell by inserting the one before it, which must be narrow. */
    const bool in_corner = y == screen->height - 1 && x >= screen->width - 3;
    if (here->glyph == 0 || (wide && (in_corner || !next || next->glyph != 0))) {
        return L' ';
    }
    const bool was_asked_for = wide && language_in_use() == LANGUAGE_KOREAN;
    return (wchar_t)(curses->ascii && !was_asked_for ? nearest_ascii(here->glyph) : here->glyph);
}

static void show_row(const curses_t *curses, const pane_t *screen, int32_t y) {
    const cell_t *previous = NULL;
    attr_t attributes = 0;
    int pair = 0;
    for (int32_t x = 0; x < screen->width;) {
        const cell_t *here = pane_at(screen, x, y);
        if (!previous || memcmp(&here->style, &previous->style, sizeof here->style) != 0) {
            attributes = attributes_of(curses, here->style);
            pair = pair_of(curses, here->style);
        }
        const wchar_t text[] = {shown_glyph(curses, screen, x, y), 0};
        cchar_t shown;
        /* COLOR_PAIR and the short argument both cut the pair's number off. */
        setcchar(&shown, text, attributes, 0, &pair);
        mvadd_wchnstr(y, x, &shown, 1);
        x += wcwidth(text[0]) == 2 ? 2 : 1;
        previous = here;
    }
}

/* Curses has no switch for scrolling, but finds nothing to scroll in a change of one row. */
void curses_show(const curses_t *curses, const pane_t *screen, bool in_place) {
    const bool by_rows = in_place && !is_cleared(curscr);
    idcok(stdscr, !in_place);
    for (int32_t y = 0; y < screen->height; y++) {
        show_row(curses, screen, y);
        if (by_rows) {
            refresh();
        }
    }
    refresh();
}
