#include "level/text_cursor.h"

#include <string.h>

static bool starts_with(const char *bytes, size_t size, const char *start) {
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

text_cursor_t cursor_open(const char *bytes, size_t size) {
    text_cursor_t cursor = {.bytes = (const unsigned char *)bytes, .size = size, .at = {1, 1}};
    cursor.big_endian = starts_with(bytes, size, "\xfe\xff");
    cursor.wide = cursor.big_endian || starts_with(bytes, size, "\xff\xfe");
    if (cursor.wide) {
        cursor.offset = 2;
    } else if (starts_with(bytes, size, "\xef\xbb\xbf")) {
        cursor.offset = 3;
    }
    return cursor;
}

static size_t unit_size(const text_cursor_t *cursor) {
    return cursor->wide ? 2 : 1;
}

static int32_t peek_unit(const text_cursor_t *cursor) {
    if (cursor->offset + unit_size(cursor) > cursor->size) {
        return CURSOR_END;
    }
    const unsigned char *unit = cursor->bytes + cursor->offset;
    return cursor->wide ? unit[!cursor->big_endian] << 8 | unit[cursor->big_endian] : unit[0];
}

/* Takes in the units that follow a character's first. */
static int32_t finish_character(text_cursor_t *cursor, int32_t first) {
    const int32_t shift = cursor->wide ? 10 : 6;
    const int32_t follower = cursor->wide ? 0xdc00 : 0x80;
    int32_t code = first;
    int32_t count = 0;
    for (; count < (cursor->wide ? 1 : 3) && peek_unit(cursor) >> shift == follower >> shift;
         count++) {
        code = (code & 0xfffff) << shift | (peek_unit(cursor) - follower);
        cursor->offset += unit_size(cursor);
    }
    code &= count > 0 && !cursor->wide ? (1 << (5 * count + 6)) - 1 : INT32_MAX;
    return code > 0x7f ? code : first;
}

int32_t cursor_next(text_cursor_t *cursor) {
    const int32_t first = peek_unit(cursor);
    if (first == CURSOR_END) {
        return CURSOR_END;
    }
    cursor->offset += unit_size(cursor);
    if (first != '\r' && first != '\n') {
        cursor->at.column++;
        return first > 0x7f ? finish_character(cursor, first) : first;
    }
    if (first == '\r' && peek_unit(cursor) == '\n') {
        cursor->offset += unit_size(cursor);
    }
    cursor->at = (source_pos_t){cursor->at.line + 1, 1};
    return '\n';
}

int32_t cursor_peek(const text_cursor_t *cursor) {
    text_cursor_t ahead = *cursor;
    return cursor_next(&ahead);
}

text_cursor_t cursor_at(text_cursor_t cursor, source_pos_t at) {
    while (
        (cursor.at.line < at.line || (cursor.at.line == at.line && cursor.at.column < at.column)) &&
        cursor_next(&cursor) != CURSOR_END) {
    }
    return cursor;
}

void cursor_skip_blanks(text_cursor_t *cursor) {
    while (cursor_peek(cursor) == ' ' || cursor_peek(cursor) == '\t') {
        cursor_next(cursor);
    }
}
