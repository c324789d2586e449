/* A rectangle of character cells. The whole screen is drawn into one, with no terminal in sight. */
#ifndef TUI_TERM_PANE_H
#define TUI_TERM_PANE_H

#include "raster/image.h"

/* A `back` that is transparent keeps the background that was there. */
typedef struct style {
    rgba_t fore, back;
    bool bold, reverse;
} style_t;

/* A character two cells wide is followed by a cell whose glyph is 0. */
typedef struct cell {
    uint32_t glyph;
    style_t style;
} cell_t;

typedef struct cell_rect {
    int32_t x, y, width, height;
} cell_rect_t;

/* A part of a pane is a pane too. Drawing outside one does nothing. */
typedef struct pane {
    cell_t *cells;
    int32_t width, height;
    int32_t stride;
} pane_t;

static inline style_t style_plain(rgba_t fore) {
    return (style_t){.fore = fore};
}

static inline style_t style_bold(rgba_t fore) {
    return (style_t){.fore = fore, .bold = true};
}

/* Dark text on a bar of this colour, which stands out in a terminal with no colours too. */
static inline style_t style_lit(rgba_t colour) {
    return (style_t){.fore = colour, .back = rgb(0x121212), .reverse = true};
}

static inline bool cell_rect_holds(cell_rect_t box, int32_t x, int32_t y) {
    return x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
}

/* Gives a pane that owns its cells a new size. Start from a pane of zeroes. */
sc_result pane_resize(pane_t *whole, int32_t width, int32_t height, sc_error *error);
void pane_release(pane_t *whole);

/* Shares the parent's cells, and is cut to fit inside it. */
pane_t pane_part(const pane_t *parent, cell_rect_t box);

/* NULL outside the pane. */
cell_t *pane_at(const pane_t *pane, int32_t x, int32_t y);

bool cell_equal(const cell_t *a, const cell_t *b);

void pane_put(const pane_t *pane, int32_t x, int32_t y, uint32_t glyph, style_t style);
void pane_fill(const pane_t *pane, cell_rect_t box, uint32_t glyph, style_t style);

/* How many cells a text takes. */
int32_t cells_wide(const char *text);

/* Returns the column after the text. Text that runs off the right ends in an ellipsis. */
int32_t pane_text(const pane_t *pane, int32_t x, int32_t y, const char *text, style_t style);

/* Ends the text just before a column, and returns the column where it starts. */
int32_t pane_text_before(const pane_t *pane, int32_t x, int32_t y, const char *text, style_t style);

/* Breaks the text at spaces to fit between `x` and the right edge. Returns the row after it. */
int32_t pane_paragraph(const pane_t *pane, int32_t x, int32_t y, const char *text, style_t style);

/* A bar that is `fraction` full, from 0 to 1. Returns the column after it. */
int32_t pane_gauge(const pane_t *pane, cell_rect_t bar, float fraction, rgba_t colour);

#endif
