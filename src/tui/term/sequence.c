/* xterm's keys and reports, the mouse, and the kitty keyboard protocol. */
#include "tui/term/sequence.h"

#include <string.h>

#include "base/scalar.h"

enum {
    MODIFIER_SHIFT = 1,
    MODIFIER_CONTROL = 4,
    MODIFIER_SHORTCUT = 2 | 8 | 16 | 32, /* Alt, Super, Hyper and Meta */
    MOUSE_BUTTON = 3,
    MOUSE_MOVED = 32,
    MOUSE_WHEEL = 64,
    MOUSE_EXTRA_BUTTON = 128,
    FIRST_NON_ASCII = 0x80,
    MODEL_VT100 = 1, /* its next number is no feature; tmux lists features after that */
    FEATURE_SIXEL = 4,
    ITEM_COLOURS = 1,
    WINDOW_CELL_SIZE = 6,
    KITTY_FIRST_FUNCTIONAL = 0xe000,
    KITTY_LAST_FUNCTIONAL = 0xf8ff,
    KITTY_FIRST_KEYPAD = 57399
};

static const struct {
    char final;
    uint32_t number; /* looked at only before a tilde */
    uint32_t key;
} NAMED_KEYS[] = {
    {'A', 0, PRESS_UP},       {'B', 0, PRESS_DOWN},      {'C', 0, PRESS_RIGHT},
    {'D', 0, PRESS_LEFT},     {'H', 0, PRESS_HOME},      {'F', 0, PRESS_END},
    {'Z', 0, PRESS_BACK_TAB}, {'~', 1, PRESS_HOME},      {'~', 7, PRESS_HOME},
    {'~', 4, PRESS_END},      {'~', 8, PRESS_END},       {'~', 3, PRESS_DELETE},
    {'~', 5, PRESS_PAGE_UP},  {'~', 6, PRESS_PAGE_DOWN},
};

// clang-format off
/* In the order of kitty's codes. Insert has no use. */
static const uint32_t KEYPAD[] = {
    '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '.', '/', '*', '-', '+', PRESS_ENTER, '=', ',',
    PRESS_LEFT, PRESS_RIGHT, PRESS_UP, PRESS_DOWN, PRESS_PAGE_UP, PRESS_PAGE_DOWN, PRESS_HOME,
    PRESS_END, 0, PRESS_DELETE};
// clang-format on

/* SGR's form has a prefix. urxvt's has none, and offsets the button as X10's does. */
static input_event_t mouse_input(const escape_sequence_t *csi) {
    const uint32_t button = csi->fields[0][0] - (csi->prefix ? 0 : MOUSE_BYTE_OFFSET);
    input_event_t mouse = {.x = (int32_t)csi->fields[1][0] - 1,
                           .y = (int32_t)csi->fields[2][0] - 1};
    if (button >= MOUSE_EXTRA_BUTTON) {
        return mouse;
    }
    if ((button & MOUSE_WHEEL) && (button & MOUSE_BUTTON) <= 1) {
        mouse.kind = INPUT_WHEEL;
        mouse.key = button & 1U ? PRESS_DOWN : PRESS_UP;
    } else if ((button & MOUSE_BUTTON) == 0) {
        mouse.kind = button & MOUSE_MOVED ? INPUT_DRAG : INPUT_CLICK;
    }
    return mouse;
}

static uint32_t shift_on_us_layout(uint32_t key) {
    static const char PLAIN[] = "`1234567890-=[]\\;',./";
    static const char SHIFTED[] = "~!@#$%^&*()_+{}|:\"<>?";
    const char *found = key > 0 && key < FIRST_NON_ASCII ? strchr(PLAIN, (int)key) : NULL;
    if (found) {
        return (uint8_t)SHIFTED[found - PLAIN];
    }
    return key >= 'a' && key <= 'z' ? key - 'a' + 'A' : key;
}

static uint32_t functional_key(uint32_t code) {
    const uint32_t index = code - KITTY_FIRST_KEYPAD;
    return index < COUNT_OF(KEYPAD) ? KEYPAD[index] : 0;
}

/* The fields are key:shifted:base ; modifiers:event ; text. */
static input_event_t kitty_key(const escape_sequence_t *csi, input_kind_t kind) {
    const uint32_t *codes = csi->fields[0];
    const uint32_t modifiers = csi->fields[1][0] ? csi->fields[1][0] - 1 : 0;
    const uint32_t text = csi->fields[KITTY_TEXT_FIELD][0];
    if (codes[0] >= KITTY_FIRST_FUNCTIONAL && codes[0] <= KITTY_LAST_FUNCTIONAL) {
        return (input_event_t){.kind = kind, .key = text ? text : functional_key(codes[0])};
    }
    const uint32_t base = codes[0] >= FIRST_NON_ASCII ? codes[2] : 0;
    const uint32_t latin = base ? base : codes[0];
    if (kind == INPUT_RELEASE) { /* the modifiers may have changed since the press */
        return (input_event_t){.kind = kind, .key = latin};
    }
    if (!text && (modifiers & MODIFIER_CONTROL)) {
        return (input_event_t){.kind = kind,
                               .key = latin >= 'a' && latin <= 'z' ? CONTROL(latin) : 0};
    }
    if (!text && (modifiers & MODIFIER_SHORTCUT)) {
        return (input_event_t){0};
    }
    input_event_t press = {.kind = kind, .key = codes[0], .base_key = base};
    if (modifiers & MODIFIER_SHIFT) {
        press.key = codes[1] ? codes[1] : codes[0];
        press.key = press.key == PRESS_TAB ? PRESS_BACK_TAB : press.key;
        press.base_key = shift_on_us_layout(base);
    }
    press.key = text ? text : press.key;
    press.base_key = press.key >= FIRST_NON_ASCII ? press.base_key : 0;
    return press;
}

static input_event_t named_key(const escape_sequence_t *csi, input_kind_t kind) {
    for (size_t i = 0; i < COUNT_OF(NAMED_KEYS); i++) {
        if (NAMED_KEYS[i].final == csi->final &&
            (csi->final != '~' || NAMED_KEYS[i].number == csi->fields[0][0])) {
            return (input_event_t){.kind = kind, .key = NAMED_KEYS[i].key};
        }
    }
    return (input_event_t){0};
}

static input_event_t graphics_report(graphics_report_t report, uint32_t x, uint32_t y) {
    return (input_event_t){INPUT_GRAPHICS_REPORT, report, .x = (int32_t)x, .y = (int32_t)y};
}

/* One that starts with a question mark. */
static input_event_t private_report(const escape_sequence_t *csi) {
    const size_t first_feature = csi->fields[0][0] == MODEL_VT100 ? 2 : 1;
    for (size_t i = first_feature; csi->final == 'c' && i < MAX_SEQUENCE_FIELDS; i++) {
        if (csi->fields[i][0] == FEATURE_SIXEL) {
            return graphics_report(REPORT_SIXEL, 0, 0);
        }
    }
    if (csi->final == 'S' && csi->fields[0][0] == ITEM_COLOURS && csi->fields[1][0] == 0) {
        return graphics_report(REPORT_SIXEL_COLOURS, csi->fields[2][0], 0);
    }
    return (input_event_t){.kind = csi->final == 'u' ? INPUT_KITTY_REPORT : INPUT_NOTHING};
}

input_event_t sequence_input(const escape_sequence_t *csi) {
    static const input_kind_t EVENTS[] = {INPUT_KEY, INPUT_KEY, INPUT_REPEAT, INPUT_RELEASE};
    if (csi->final == 'M' && (csi->prefix == '<' || !csi->prefix)) {
        return mouse_input(csi);
    }
    if (csi->prefix) {
        return csi->prefix == '?' ? private_report(csi) : (input_event_t){0};
    }
    if (csi->final == 't' && csi->fields[0][0] == WINDOW_CELL_SIZE) {
        return graphics_report(REPORT_CELL_SIZE, csi->fields[2][0], csi->fields[1][0]);
    }
    if (csi->final == 'R') {
        return (input_event_t){.kind = csi->fields[1][0] ? INPUT_CURSOR_REPORT : INPUT_NOTHING};
    }
    if (csi->final == 'O') {
        return (input_event_t){.kind = INPUT_FOCUS_LOST};
    }
    const uint32_t event = csi->fields[1][1];
    const input_kind_t kind = event < COUNT_OF(EVENTS) ? EVENTS[event] : INPUT_NOTHING;
    const input_event_t key = csi->final == 'u' ? kitty_key(csi, kind) : named_key(csi, kind);
    return key.key ? key : (input_event_t){0};
}
