/* Finds where each character, sequence, control string and paste begins and ends. */
#include "tui/term/decoder.h"

#include <math.h>
#include <string.h>

#include "base/scalar.h"
#include "tui/term/graphics.h"

#define ESCAPE_SECONDS 0.025
#define SEQUENCE_SECONDS 2.0 /* longer than a poor link stalls; Alt+[ also starts a sequence */
#define PASTE_SECONDS 10.0   /* only a paste whose end was lost waits this out */
#define BYTE_SECONDS 0.005   /* slower than any link, and faster than any typist */

enum {
    MAX_CODE_POINT = 0x10ffff,
    C1_OFFSET = 0x40, /* from the byte after ESC to the one byte that stands for both */
    PASTE_BEGIN = 200,
    PASTE_END = 201
};

static input_event_t key_press(uint32_t key) {
    return (input_event_t){.kind = INPUT_KEY, .key = key};
}

/* CSI, SS3, SS2, OSC, DCS, SOS, PM, APC and ST, after an ESC. */
static bool is_introducer(int byte) {
    return byte > 0 && strchr("[ON]PX^_\\", byte);
}

static void begin_sequence(input_decoder_t *decoder, uint8_t introducer) {
    decoder->introducer = introducer;
    memset(decoder->string, 0, sizeof decoder->string);
    switch (introducer) {
    case '[':
    case 'O':
        decoder->state = DECODER_SEQUENCE;
        decoder->csi = (escape_sequence_t){0};
        decoder->field = decoder->part = 0;
        break;
    case 'N':
        decoder->state = DECODER_LAST_BYTE;
        break;
    case ']':
        decoder->state = DECODER_OSC;
        break;
    case '\\':
        decoder->state = DECODER_TEXT;
        break;
    default:
        decoder->state = DECODER_STRING;
    }
}

/* Each read_ function returns whether it used the byte. If not, it has changed the state. */
static bool read_text(input_decoder_t *decoder, uint8_t byte, input_event_t *decoded) {
    const bool is_first = mbsinit(&decoder->character);
    if (is_first && byte == PRESS_ESCAPE) {
        decoder->state = DECODER_ESCAPE;
        return true;
    }
    if (is_first && byte > INT8_MAX && is_introducer(byte - C1_OFFSET)) {
        decoder->has_alt = false;
        begin_sequence(decoder, byte - C1_OFFSET);
        return true;
    }
    wchar_t typed = 0;
    const size_t length = mbrtowc(&typed, (const char *)&byte, 1, &decoder->character);
    const bool has_alt = decoder->has_alt;
    decoder->has_alt = has_alt && length == (size_t)-2;
    if (length == (size_t)-1) {
        decoder->character = (mbstate_t){0};
        return is_first;
    }
    if (length == 1 && decoder->in_paste) {
        *decoded = (input_event_t){.kind = INPUT_PASTE, .key = (uint32_t)typed};
    } else if (has_alt) {
        return true;
    } else if (length == 1 && (typed == '\n' || typed == '\b')) {
        *decoded = key_press(typed == '\n' ? PRESS_ENTER : PRESS_BACKSPACE);
    } else if (length == 1) {
        *decoded = key_press((uint32_t)typed);
    }
    return true;
}

/* ESC q is Alt+q, which does nothing. But tmux holds the escape key back and sends it with the
 * next, and were a colon dropped, the command after it would be taken for keys. */
static bool read_escape(input_decoder_t *decoder, uint8_t byte, input_event_t *decoded) {
    if (is_introducer(byte)) {
        begin_sequence(decoder, byte);
        return true;
    }
    decoder->state = DECODER_TEXT;
    if (byte == ':' || byte == PRESS_ESCAPE || byte == CONTROL('c')) {
        *decoded = key_press(PRESS_ESCAPE);
    } else {
        decoder->has_alt = true;
    }
    return false;
}

static bool read_late_escape(input_decoder_t *decoder, uint8_t byte) {
    decoder->introducer = byte;
    decoder->state = is_introducer(byte) ? DECODER_LATE_INTRODUCER : DECODER_TEXT;
    return is_introducer(byte);
}

static bool read_late_introducer(input_decoder_t *decoder, uint8_t byte, input_event_t *decoded) {
    if (byte < ' ') {
        *decoded = decoder_expire(decoder);
    } else {
        begin_sequence(decoder, decoder->introducer);
    }
    return false;
}

static input_event_t end_sequence(input_decoder_t *decoder, char final) {
    escape_sequence_t *csi = &decoder->csi;
    const uint32_t number = csi->fields[0][0];
    const bool is_bare = decoder->introducer == '[' && !number && !csi->prefix && !decoder->field;
    csi->final = final;
    decoder->state = DECODER_TEXT;
    if (is_bare &&
        (final == 'M' || final == '[')) { /* the latter is the Linux console's F1 to F5 */
        decoder->state = final == 'M' ? DECODER_X10_MOUSE : DECODER_LAST_BYTE;
        return (input_event_t){0};
    }
    if (final == '~' && (number == PASTE_BEGIN || number == PASTE_END)) {
        decoder->in_paste = number == PASTE_BEGIN;
        decoder->waiting_since = (double)INFINITY; /* afresh, even if the last paste never ended */
        return (input_event_t){0};
    }
    const input_event_t decoded = sequence_input(csi);
    const bool types = decoded.kind == INPUT_KEY || decoded.kind == INPUT_REPEAT;
    decoder->text_index = final == 'u' && types && !decoder->in_paste ? 1 : 0;
    return decoded;
}

static bool read_sequence(input_decoder_t *decoder, uint8_t byte, input_event_t *decoded) {
    /* rxvt ends its shifted keys with a $, which elsewhere comes before the final byte. */
    const bool is_rxvt_key = byte == '$' && decoder->field == 0 && !decoder->csi.prefix;
    if (byte >= '@' || is_rxvt_key) {
        *decoded = end_sequence(decoder, (char)byte);
    } else if (byte == ';') {
        decoder->field++;
        decoder->part = 0;
    } else if (byte == ':') {
        decoder->part++;
    } else if (byte < '0' || byte > '9') {
        decoder->csi.prefix = (char)byte;
    } else if (decoder->field < MAX_SEQUENCE_FIELDS && decoder->part < MAX_SEQUENCE_PARTS) {
        uint32_t *number = &decoder->csi.fields[decoder->field][decoder->part];
        *number = (uint32_t)mini((int32_t)*number * 10 + byte - '0', MAX_CODE_POINT);
    }
    return true;
}

/* A byte each for the button, the column and the row. Mode 1005 sends a far column as UTF-8. */
static bool read_x10_mouse(input_decoder_t *decoder, uint8_t byte, input_event_t *decoded) {
    const uint8_t lead = decoder->previous_byte;
    uint32_t *column = &decoder->csi.fields[1][0];
    if (decoder->field == 2 && lead >= 0xc2 && lead <= 0xdf && (byte & 0xc0U) == 0x80) {
        *column = ((lead & 0x1fU) << 6 | (byte & 0x3fU)) - MOUSE_BYTE_OFFSET;
        return true;
    }
    const int32_t offset = decoder->field > 0 ? MOUSE_BYTE_OFFSET : 0;
    decoder->csi.fields[decoder->field++][0] = (uint32_t)maxi(byte - offset, 0);
    if (decoder->field == X10_MOUSE_FIELDS) {
        decoder->state = DECODER_TEXT;
        *decoded = sequence_input(&decoder->csi);
    }
    return true;
}

/* A reply starts with its number, or with L or l for a title. Else this was Esc and the ] key. */
static bool read_osc(input_decoder_t *decoder, uint8_t byte) {
    const bool is_reply = (byte >= '0' && byte <= '9') || byte == 'L' || byte == 'l';
    decoder->state = is_reply ? DECODER_STRING : DECODER_TEXT;
    return is_reply;
}

static bool read_string(input_decoder_t *decoder, uint8_t byte) {
    const size_t length = strlen(decoder->string);
    if (byte == PRESS_ESCAPE) {
        decoder->state = DECODER_STRING_ESCAPE;
    } else if (byte == '\a' || byte == CONTROL('c')) {
        decoder->state = DECODER_TEXT;
    } else if (length + 1 < sizeof decoder->string) {
        decoder->string[length] = (char)byte;
    }
    return true;
}

static bool read_string_escape(input_decoder_t *decoder, uint8_t byte, input_event_t *decoded) {
    if (decoder->introducer == '_' && strcmp(decoder->string, KITTY_GRAPHICS_OK) == 0) {
        *decoded = (input_event_t){.kind = INPUT_GRAPHICS_REPORT, .key = REPORT_KITTY_GRAPHICS};
    }
    begin_sequence(decoder, is_introducer(byte) ? byte : '\\');
    return is_introducer(byte);
}

/* An ESC always starts afresh, so nothing can hide the end of a paste. */
static bool is_cut_short(const input_decoder_t *decoder, uint8_t byte) {
    if (decoder->state == DECODER_SEQUENCE || decoder->state == DECODER_LAST_BYTE) {
        return byte < ' ';
    }
    return decoder->state == DECODER_X10_MOUSE && byte == PRESS_ESCAPE;
}

static bool read_byte(input_decoder_t *decoder, uint8_t byte, input_event_t *decoded) {
    if (is_cut_short(decoder, byte)) {
        decoder->state = DECODER_TEXT;
    }
    switch (decoder->state) {
    case DECODER_TEXT:
        return read_text(decoder, byte, decoded);
    case DECODER_ESCAPE:
        return read_escape(decoder, byte, decoded);
    case DECODER_LATE_ESCAPE:
        return read_late_escape(decoder, byte);
    case DECODER_LATE_INTRODUCER:
        return read_late_introducer(decoder, byte, decoded);
    case DECODER_SEQUENCE:
        return read_sequence(decoder, byte, decoded);
    case DECODER_X10_MOUSE:
        return read_x10_mouse(decoder, byte, decoded);
    case DECODER_OSC:
        return read_osc(decoder, byte);
    case DECODER_STRING:
        return read_string(decoder, byte);
    case DECODER_STRING_ESCAPE:
        return read_string_escape(decoder, byte, decoded);
    case DECODER_LAST_BYTE:
        decoder->state = DECODER_TEXT;
    }
    return true;
}

static input_event_t next_of_text(input_decoder_t *decoder) {
    const size_t index = decoder->text_index;
    const bool is_left = index > 0 && index < MAX_SEQUENCE_PARTS;
    const uint32_t typed = is_left ? decoder->csi.fields[KITTY_TEXT_FIELD][index] : 0;
    decoder->text_index = typed ? index + 1 : 0;
    return typed ? key_press(typed) : (input_event_t){0};
}

/* A paste or a string whose end was lost swallows keys, which must not keep it open. So its bytes
 * each put off the deadline only a little, and sequences inside it not at all. */
static bool read_byte_at(input_decoder_t *decoder, double now, uint8_t byte,
                         input_event_t *decoded) {
    const bool was_open = decoder->in_paste || decoder->state == DECODER_STRING;
    const bool is_content = decoder->state == DECODER_TEXT || decoder->state == DECODER_STRING;
    const double earned = is_content && byte != PRESS_ESCAPE ? BYTE_SECONDS : 0;
    const bool is_used = read_byte(decoder, byte, decoded);
    decoder->waiting_since = was_open ? fmin(decoder->waiting_since + earned, now) : now;
    return is_used;
}

size_t decoder_read(input_decoder_t *decoder, double now, const char *bytes, size_t size,
                    input_event_t *decoded) {
    size_t used = 0;
    *decoded = next_of_text(decoder);
    while (used < size && decoded->kind == INPUT_NOTHING) {
        if (read_byte_at(decoder, now, (uint8_t)bytes[used], decoded)) {
            decoder->previous_byte = (uint8_t)bytes[used++];
        }
        /* The terminal may answer a question in the middle of a long paste. */
        if (decoder->in_paste && decoded->kind != INPUT_PASTE &&
            decoded->kind != INPUT_CURSOR_REPORT) {
            *decoded = (input_event_t){0};
        }
    }
    return used;
}

static double patience(const input_decoder_t *decoder) {
    if (decoder->in_paste) {
        return PASTE_SECONDS;
    }
    if (decoder->state == DECODER_ESCAPE || decoder->state == DECODER_LATE_INTRODUCER) {
        return ESCAPE_SECONDS;
    }
    return decoder->state == DECODER_TEXT ? (double)INFINITY : SEQUENCE_SECONDS;
}

double decoder_deadline(const input_decoder_t *decoder) {
    return decoder->waiting_since + patience(decoder);
}

input_event_t decoder_expire(input_decoder_t *decoder) {
    const decoder_state_t state = decoder->in_paste ? DECODER_TEXT : decoder->state;
    decoder->in_paste = false;
    decoder->state = state == DECODER_ESCAPE ? DECODER_LATE_ESCAPE : DECODER_TEXT;
    if (state == DECODER_LATE_INTRODUCER) {
        return key_press(decoder->introducer);
    }
    return state == DECODER_ESCAPE ? key_press(PRESS_ESCAPE) : (input_event_t){0};
}
