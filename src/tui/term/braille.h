/* Lines and shapes in braille: two dots across a cell and four down, which makes them square. */
#ifndef TUI_TERM_BRAILLE_H
#define TUI_TERM_BRAILLE_H

#include "tui/term/pane.h"

enum {
    DOTS_ACROSS = 2,
    DOTS_DOWN = 4,
    BRAILLE_BLANK = 0x2800
};

/* A place in a pane, in dots from its top left corner. */
typedef struct braille_dot {
    float x, y;
} braille_dot_t;

/* Dots of one colour gather in a cell. Another colour, or any other glyph, is replaced. */
typedef struct braille_pen {
    const pane_t *out;
    rgba_t colour;
    int32_t dash;      /* dots on, then as many off; 0 for a solid line */
    bool spares_solid; /* leaves alone walls and other blocks, and what is lit */
} braille_pen_t;

bool is_braille(uint32_t glyph);
bool is_block(uint32_t glyph);

/* The cell that holds a dot, held just outside the pane if the dot is far off. */
int32_t dot_column(const pane_t *pane, braille_dot_t at);
int32_t dot_row(const pane_t *pane, braille_dot_t at);

void braille_point(const braille_pen_t *pen, braille_dot_t at);
void braille_line(const braille_pen_t *pen, braille_dot_t from, braille_dot_t to);

/* Angles are in degrees, clockwise from the right. */
void braille_arc(const braille_pen_t *pen, braille_dot_t centre, float radius, float from,
                 float to);

#endif
