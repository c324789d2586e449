/* What a terminal sends: keys, the mouse, and its answers to questions. */
#ifndef TUI_TERM_INPUT_H
#define TUI_TERM_INPUT_H

#include "sconce.h"

/* A key is the character that it types, a control character, or one of these. */
enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\r',
    PRESS_ESCAPE = 0x1b,
    PRESS_BACKSPACE = 0x7f,
    PRESS_UP = 0x110000, /* the first number that is no character */
    PRESS_DOWN,
    PRESS_RIGHT,
    PRESS_LEFT,
    PRESS_HOME,
    PRESS_END,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_DELETE,
    PRESS_BACK_TAB
};

#define CONTROL(letter) ((uint32_t)(letter)&0x1fU)

typedef enum input_kind {
    INPUT_NOTHING,
    INPUT_KEY,
    INPUT_REPEAT, /* only the kitty protocol tells these two from a press */
    INPUT_RELEASE,
    INPUT_PASTE, /* `key` is one character of it */
    INPUT_CLICK,
    INPUT_DRAG,
    INPUT_WHEEL, /* `key` is PRESS_UP or PRESS_DOWN */
    INPUT_FOCUS_LOST,
    INPUT_CURSOR_REPORT,
    INPUT_KITTY_REPORT,
    INPUT_GRAPHICS_REPORT, /* `key` is a graphics_report_t */
    INPUT_WAKE,
    INPUT_REPAINT, /* the terminal was resized, or is ours again */
    INPUT_END      /* it hung up, or a signal says to stop */
} input_kind_t;

typedef enum graphics_report {
    REPORT_KITTY_GRAPHICS,
    REPORT_SIXEL,
    REPORT_SIXEL_COLOURS, /* `x` of them */
    REPORT_CELL_SIZE      /* `x` by `y` pixels */
} graphics_report_t;

typedef struct input_event {
    input_kind_t kind;
    uint32_t key;
    int32_t x, y;      /* the mouse's cell, from 0 */
    uint32_t base_key; /* for a key that types no ASCII, the same one on a US keyboard; or 0 */
} input_event_t;

/* The Latin letters on the keys that typed a Hangul letter or syllable, or else the key itself.
 * Returns how many. */
enum {
    MAX_LATIN_KEYS = 5
};
size_t input_latin_keys(uint32_t key, uint32_t latin_keys[MAX_LATIN_KEYS]);

#endif
