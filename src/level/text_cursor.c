#include "level/text_cursor.h"

#include <string.h>

static bool starts_with(const char *bytes, size_t size, const char *start) {
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

text_cursor_t cursor_open(const char *bytes, size_t size) {
    text_cursor_t text = {.bytes = (const unsigned char *)bytes, .size = size, .at = {1, 1}};
    text.big_endian = starts_with(bytes, size, "\xfe\xff");
    text.wide = text.big_endian || starts_with(bytes, size, "\xff\xfe");
    if (text.wide) {
        text.offset = 2;
    } else if (starts_with(bytes, size, "\xef\xbb\xbf")) {
        text.offset = 3;
    }
    return text;
}

static size_t unit_size(const text_cursor_t *text) {
    return text->wide ? 2 : 1;
}

static int32_t peek_unit(const text_cursor_t *text) {
    if (text->offset + unit_size(text) > text->size) {
        return CURSOR_END;
    }
    const unsigned char *unit = text->bytes + text->offset;
    return text->wide ? unit[!text->big_endian] << 8 | unit[text->big_endian] : unit[0];
}

/* Takes in the units that follow a character's first. */
static int32_t finish_character(text_cursor_t *text, int32_t first) {
    const int32_t shift = text->wide ? 10 : 6;
    const int32_t follower = text->wide ? 0xdc00 : 0x80;
    int32_t code = first;
    int32_t count = 0;
    for (; count < (text->wide ? 1 : 3) && peek_unit(text) >> shift == follower >> shift; count++) {
        code = (code & 0xfffff) << shift | (peek_unit(text) - follower);
        text->offset += unit_size(text);
    }
    code &= count > 0 && !text->wide ? (1 << (5 * count + 6)) - 1 : INT32_MAX;
    return code > 0x7f ? code : first;
}

int32_t cursor_next(text_cursor_t *text) {
    const int32_t first = peek_unit(text);
    if (first == CURSOR_END) {
        return CURSOR_END;
    }
    text->offset += unit_size(text);
    if (first != '\r' && first != '\n') {
        text->at.column++;
        return first > 0x7f ? finish_character(text, first) : first;
    }
    if (first == '\r' && peek_unit(text) == '\n') {
        text->offset += unit_size(text);
    }
    text->at = (source_pos_t){text->at.line + 1, 1};
    return '\n';
}

int32_t cursor_peek(const text_cursor_t *text) {
    text_cursor_t ahead = *text;
    return cursor_next(&ahead);
}

text_cursor_t cursor_at(text_cursor_t text, source_pos_t at) {
    while ((text.at.line < at.line || (text.at.line == at.line && text.at.column < at.column)) &&
           cursor_next(&text) != CURSOR_END) {
    }
    return text;
}

void cursor_skip_blanks(text_cursor_t *text) {
    while (cursor_peek(text) == ' ' || cursor_peek(text) == '\t') {
        cursor_next(text);
    }
}
