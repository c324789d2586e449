/* A terminal's bytes into inputs. It keeps its place between calls, so a sequence or a paste may be
 * of any length and come in any pieces. */
#ifndef TUI_TERM_DECODER_H
#define TUI_TERM_DECODER_H

#include <wchar.h>

#include "tui/term/sequence.h"

typedef enum decoder_state {
    DECODER_TEXT,
    DECODER_ESCAPE,
    DECODER_LATE_ESCAPE,     /* the ESC was taken for the key, but its sequence may only be late */
    DECODER_LATE_INTRODUCER, /* which it is, if more follows this byte at once */
    DECODER_SEQUENCE,
    DECODER_LAST_BYTE,
    DECODER_X10_MOUSE,
    DECODER_OSC,
    DECODER_STRING,
    DECODER_STRING_ESCAPE
} decoder_state_t;

/* Start from zeroes. */
typedef struct input_decoder {
    decoder_state_t state;
    bool in_paste;
    bool has_alt;         /* the character being read came with an ESC */
    double waiting_since; /* for the rest of a sequence or a paste */
    mbstate_t character;
    uint8_t introducer, previous_byte;
    escape_sequence_t csi;
    char string[16];    /* the start of a control string */
    size_t field, part; /* being read */
    size_t text_index;  /* of the next code point of a kitty key's text; 0 for none */
} input_decoder_t;

/* Takes bytes until they make an input, and returns how many it took. One sequence can make several
 * inputs, so call it until it gives INPUT_NOTHING, even with no bytes left. */
size_t decoder_read(input_decoder_t *decoder, double now, const char *bytes, size_t size,
                    input_event_t *decoded);

/* When to call decoder_expire if nothing more has come, in the seconds of `now`; or INFINITY. */
double decoder_deadline(const input_decoder_t *decoder);

/* Gives up waiting for the rest: a lone ESC is the escape key, and half a sequence is nothing. */
input_event_t decoder_expire(input_decoder_t *decoder);

#endif
