/* A control sequence from the terminal, and the input that it stands for. */
#ifndef TUI_TERM_SEQUENCE_H
#define TUI_TERM_SEQUENCE_H

#include "tui/term/input.h"

enum {
    MAX_SEQUENCE_FIELDS = 6, /* a terminal lists its features in order, and sixel is number 4 */
    X10_MOUSE_FIELDS = 3,
    MAX_SEQUENCE_PARTS = 1024, /* of a field: kitty sends text as one part to a code point */
    KITTY_TEXT_FIELD = 2,
    MOUSE_BYTE_OFFSET = 32 /* the older mouse reports add this, to keep their bytes printable */
};

/* ESC [ prefix a:b:c ; d:e ; f final. A number that is left out is 0. */
typedef struct escape_sequence {
    char prefix, final;
    uint32_t fields[MAX_SEQUENCE_FIELDS][MAX_SEQUENCE_PARTS];
} escape_sequence_t;

/* INPUT_NOTHING for any that has no meaning here. Of a key's text, it gives the first character. */
input_event_t sequence_input(const escape_sequence_t *csi);

#endif
