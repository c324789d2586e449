#include "level/source.h"

#include <string.h>

static bool starts_with(const char *bytes, size_t size, const char *start) {
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

source source_open(const char *bytes, size_t size) {
    source text = {.bytes = (const unsigned char *)bytes, .size = size, .at = {1, 1}};
    text.big_endian = starts_with(bytes, size, "\xfe\xff");
    text.wide = text.big_endian || starts_with(bytes, size, "\xff\xfe");
    if (text.wide) {
        text.offset = 2;
    } else if (starts_with(bytes, size, "\xef\xbb\xbf")) {
        text.offset = 3;
    }
    return text;
}

static size_t unit_size(const source *text) {
    return text->wide ? 2 : 1;
}

static int32_t peek_unit(const source *text) {
    if (text->offset + unit_size(text) > text->size) {
        return SOURCE_END;
    }
    const unsigned char *unit = text->bytes + text->offset;
    return text->wide ? unit[!text->big_endian] << 8 | unit[text->big_endian] : unit[0];
}

/* Whether the next unit belongs to the character that began with `first`. */
static bool continues(const source *text, int32_t first) {
    const int32_t unit = peek_unit(text);
    return first > 0x7f && (text->wide ? (unit & 0xfc00) == 0xdc00 : (unit & 0xc0) == 0x80);
}

int32_t source_peek(const source *text) {
    const int32_t unit = peek_unit(text);
    return unit == '\r' ? '\n' : unit;
}

int32_t source_next(source *text) {
    const int32_t first = peek_unit(text);
    if (first == SOURCE_END) {
        return SOURCE_END;
    }
    do {
        text->offset += unit_size(text);
    } while (continues(text, first));
    if (first != '\r' && first != '\n') {
        text->at.column++;
        return first;
    }
    if (first == '\r' && peek_unit(text) == '\n') {
        text->offset += unit_size(text);
    }
    text->at = (mark){text->at.line + 1, 1};
    return '\n';
}

source source_at(source text, mark at) {
    while ((text.at.line < at.line || (text.at.line == at.line && text.at.column < at.column)) &&
           source_next(&text) != SOURCE_END) {
    }
    return text;
}

void source_skip_blanks(source *text) {
    while (source_peek(text) == ' ' || source_peek(text) == '\t') {
        source_next(text);
    }
}
