/* A rectangle of character cells. The whole screen is drawn into one, with no terminal in sight. */
#ifndef TUI_TERM_PANE_H
#define TUI_TERM_PANE_H

#include "raster/image.h"

/* A `back` that is transparent keeps the background that was there. */
typedef struct style {
    rgba fore, back;
    bool bold, reverse;
} style;

/* A character two cells wide is followed by a cell whose glyph is 0. */
typedef struct cell {
    uint32_t glyph;
    style style;
} cell;

typedef struct area {
    int32_t x, y, width, height;
} area;

/* A part of a pane is a pane too. Drawing outside one does nothing. */
typedef struct pane {
    cell *cells;
    int32_t width, height;
    int32_t stride;
} pane;

static inline style plain(rgba fore) {
    return (style){.fore = fore};
}

static inline style bold(rgba fore) {
    return (style){.fore = fore, .bold = true};
}

/* Dark text on a bar of this colour, which stands out in a terminal with no colours too. */
static inline style lit(rgba colour) {
    return (style){.fore = colour, .back = rgb(0x121212), .reverse = true};
}

static inline bool area_holds(area box, int32_t x, int32_t y) {
    return x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
}

/* Gives a pane that owns its cells a new size. Start from a pane of zeroes. */
sc_result pane_resize(pane *whole, int32_t width, int32_t height, sc_error *error);
void pane_release(pane *whole);

/* Shares the parent's cells, and is cut to fit inside it. */
pane pane_part(const pane *parent, area box);

/* NULL outside the pane. */
cell *pane_at(const pane *out, int32_t x, int32_t y);

bool cell_equal(const cell *a, const cell *b);

void pane_put(const pane *out, int32_t x, int32_t y, uint32_t glyph, style look);
void pane_fill(const pane *out, area box, uint32_t glyph, style look);

/* How many cells a text takes. */
int32_t cells_wide(const char *text);

/* Returns the column after the text. Text that runs off the right ends in an ellipsis. */
int32_t pane_text(const pane *out, int32_t x, int32_t y, const char *text, style look);

/* Ends the text just before a column, and returns the column where it starts. */
int32_t pane_text_before(const pane *out, int32_t x, int32_t y, const char *text, style look);

/* Breaks the text at spaces to fit between `x` and the right edge. Returns the row after it. */
int32_t pane_paragraph(const pane *out, int32_t x, int32_t y, const char *text, style look);

/* A bar that is `share` full, from 0 to 1. Returns the column after it. */
int32_t pane_gauge(const pane *out, area bar, float share, rgba colour);

#endif
