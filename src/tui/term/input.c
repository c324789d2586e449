/* Decodes a terminal's bytes: UTF-8, xterm's sequences and the kitty keyboard protocol. */
#include "tui/term/input.h"

#include <wchar.h>

#include "base/scalar.h"

enum {
    MOST_FIELDS = 3,
    LARGEST_NUMBER = 0x10ffff,
    MODIFIER_SHIFT = 1,
    MODIFIER_CONTROL = 4,
    MOUSE_BUTTON = 3,
    MOUSE_MOVED = 32,
    MOUSE_WHEEL = 64,
    KITTY_FIRST_SPECIAL = 0xe000,
    KITTY_LAST_SPECIAL = 0xf8ff,
    KITTY_KEYPAD_ENTER = 57414
};

/* ESC [ prefix a:b:c ; d:e ; f final. A number that is left out is 0. */
typedef struct sequence {
    char prefix, final;
    uint32_t fields[MOST_FIELDS][MOST_FIELDS];
} sequence;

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

/* Returns the length, or 0 if the final byte has not come. */
static size_t read_sequence(const char *bytes, size_t size, sequence *read) {
    size_t field = 0;
    size_t part = 0;
    for (size_t i = 2; i < size; i++) {
        const uint8_t byte = (uint8_t)bytes[i];
        if (byte >= '@' || byte < ' ') {
            read->final = bytes[i];
            return byte < ' ' ? i : i + 1;
        }
        if (byte == ';') {
            field++;
            part = 0;
        } else if (byte == ':') {
            part++;
        } else if (byte < '0' || byte > '9') {
            read->prefix = bytes[i];
        } else if (field < MOST_FIELDS && part < MOST_FIELDS) {
            uint32_t *number = &read->fields[field][part];
            *number = (uint32_t)mini((int32_t)*number * 10 + byte - '0', LARGEST_NUMBER);
        }
    }
    return 0;
}

static input mouse_input(const sequence *read) {
    const uint32_t button = read->fields[0][0];
    input mouse = {.x = (int32_t)read->fields[1][0] - 1, .y = (int32_t)read->fields[2][0] - 1};
    if ((button & MOUSE_WHEEL) && (button & MOUSE_BUTTON) <= 1) {
        mouse.kind = INPUT_WHEEL;
        mouse.key = button & 1U ? PRESS_DOWN : PRESS_UP;
    } else if (read->final == 'M' && (button & MOUSE_BUTTON) == 0) {
        mouse.kind = button & MOUSE_MOVED ? INPUT_DRAG : INPUT_CLICK;
    }
    return mouse;
}

/* The fields are key:shifted:base ; modifiers:event ; text. */
static uint32_t kitty_key(const sequence *read) {
    const uint32_t *codes = read->fields[0];
    const uint32_t modifiers = read->fields[1][0] ? read->fields[1][0] - 1 : 0;
    const uint32_t text = read->fields[2][0];
    const uint32_t latin = codes[0] >= 0x80 && codes[2] ? codes[2] : codes[0];
    if (modifiers & MODIFIER_CONTROL) {
        return latin >= 'a' && latin <= 'z' ? CONTROL(latin) : 0;
    }
    if (text) {
        return text;
    }
    if (codes[0] >= KITTY_FIRST_SPECIAL && codes[0] <= KITTY_LAST_SPECIAL) {
        return codes[0] == KITTY_KEYPAD_ENTER ? PRESS_ENTER : 0;
    }
    if ((modifiers & MODIFIER_SHIFT) && codes[0] == PRESS_TAB) {
        return PRESS_BACK_TAB;
    }
    return (modifiers & MODIFIER_SHIFT) && codes[1] ? codes[1] : codes[0];
}

static uint32_t named_key(const sequence *read) {
    for (size_t i = 0; i < COUNT_OF(NAMED_KEYS); i++) {
        if (NAMED_KEYS[i].final == read->final &&
            (read->final != '~' || NAMED_KEYS[i].number == read->fields[0][0])) {
            return NAMED_KEYS[i].key;
        }
    }
    return 0;
}

static input sequence_input(const sequence *read) {
    static const input_kind EVENTS[] = {INPUT_KEY, INPUT_KEY, INPUT_REPEAT, INPUT_RELEASE};
    if (read->prefix == '<') {
        return mouse_input(read);
    }
    if (read->prefix) {
        return (input){.kind = read->final == 'u' ? INPUT_KITTY_REPORT : INPUT_NOTHING};
    }
    if (read->final == 'R') {
        return (input){.kind = read->fields[1][0] ? INPUT_CURSOR_REPORT : INPUT_NOTHING};
    }
    if (read->final == 'O') {
        return (input){.kind = INPUT_FOCUS_LOST};
    }
    const uint32_t key = read->final == 'u' ? kitty_key(read) : named_key(read);
    const uint32_t event = read->fields[1][1];
    return (input){.kind = key && event < COUNT_OF(EVENTS) ? EVENTS[event] : INPUT_NOTHING,
                   .key = key};
}

static size_t decode_escape(const char *bytes, size_t size, bool stale, input *decoded) {
    if (size == 1 && !stale) {
        return 0;
    }
    if (size == 1 || (bytes[1] != '[' && bytes[1] != 'O')) {
        *decoded = (input){.kind = INPUT_KEY, .key = PRESS_ESCAPE};
        return 1;
    }
    sequence read = {0};
    const size_t length = read_sequence(bytes, size, &read);
    if (length == 0) {
        return stale ? size : 0;
    }
    *decoded = sequence_input(&read);
    return length;
}

size_t input_decode(const char *bytes, size_t size, bool stale, input *decoded) {
    *decoded = (input){0};
    if (size == 0) {
        return 0;
    }
    if (bytes[0] == PRESS_ESCAPE) {
        return decode_escape(bytes, size, stale, decoded);
    }
    wchar_t typed = 0;
    const size_t length = mbrtowc(&typed, bytes, size, &(mbstate_t){0});
    if (length == (size_t)-2 && !stale) {
        return 0;
    }
    if (length == 0 || length > size) {
        return 1;
    }
    *decoded = (input){.kind = INPUT_KEY, .key = (uint32_t)typed};
    if (typed == '\n' || typed == '\b') {
        decoded->key = typed == '\n' ? PRESS_ENTER : PRESS_BACKSPACE;
    }
    return length;
}
