#include "level/yaml/surrogates.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "level/yaml/yaml_errors.h"

enum {
    HIGH_SURROGATES = 0xd800,
    LOW_SURROGATES = 0xdc00,
    SURROGATE_BITS = 10,
    FIRST_PAIRED = 0x10000
};

/* Moves past the escape of a surrogate in the block that starts at `first`, and gives its place in
 * the block; or gives -1. */
static int32_t take_surrogate(text_cursor_t *cursor, int32_t first) {
    const int32_t lead = cursor_next(cursor);
    if (lead != '\\' || cursor_next(cursor) != 'u') {
        return -1;
    }
    char digits[5] = "";
    for (size_t i = 0; i + 1 < sizeof digits; i++) {
        const int32_t letter = cursor_next(cursor);
        digits[i] = (char)(letter > 0 && letter < 0x80 && isxdigit(letter) ? letter : 0);
    }
    const int32_t place = (int32_t)strtol(digits, NULL, 16) - first;
    return place >= 0 && place < 1 << SURROGATE_BITS ? place : -1;
}

/* Moves past a pair and gives its character; or stays, and gives 0. */
static int32_t take_pair(text_cursor_t *cursor) {
    text_cursor_t ahead = *cursor;
    const int32_t high = take_surrogate(&ahead, HIGH_SURROGATES);
    const int32_t low = high < 0 ? -1 : take_surrogate(&ahead, LOW_SURROGATES);
    if (low < 0) {
        return 0;
    }
    *cursor = ahead;
    return FIRST_PAIRED + (high << SURROGATE_BITS | low);
}

/* In the encoding of `like`. Gives the offset after it. */
static size_t put_ascii(char *copy, size_t offset, const text_cursor_t *like, const char *ascii) {
    for (; *ascii; ascii++) {
        if (like->wide) {
            copy[offset + !like->big_endian] = '\0';
        }
        copy[offset + like->big_endian] = *ascii;
        offset += like->wide ? 2 : 1;
    }
    return offset;
}

/* Rewrites the string whose opening quote comes next. The room saved goes after its end. */
static void join_in_string(text_cursor_t *cursor, char *copy) {
    cursor_next(cursor);
    size_t written = cursor->offset;
    for (int32_t letter = 0; letter != '"' && letter != CURSOR_END;) {
        const size_t start = cursor->offset;
        const int32_t paired = take_pair(cursor);
        if (paired) {
            char escape[sizeof "\\U0001F409"];
            snprintf(escape, sizeof escape, "\\U%08X", (unsigned)paired);
            written = put_ascii(copy, written, cursor, escape);
            continue;
        }
        letter = cursor_next(cursor);
        if (letter == '\\') {
            cursor_next(cursor);
        }
        memcpy(copy + written, cursor->bytes + start, cursor->offset - start);
        written += cursor->offset - start;
    }
    while (written < cursor->offset) {
        written = put_ascii(copy, written, cursor, " ");
    }
}

static char *copy_of(parser_t *parser, text_cursor_t cursor) {
    return memcpy(PARSER_NEW(parser, &parser->scratch, char, cursor.size), cursor.bytes,
                  cursor.size);
}

/* A copy that libyaml can scan, with two plain escapes over each pair; or NULL if it has none. */
static const char *mask_pairs(parser_t *parser, text_cursor_t cursor) {
    char *masked = NULL;
    const bool has_escapes = memchr(cursor.bytes, '\\', cursor.size) != NULL;
    for (int32_t letter = 0; has_escapes && letter != CURSOR_END;) {
        const size_t start = cursor.offset;
        if (take_pair(&cursor)) {
            masked = masked ? masked : copy_of(parser, cursor);
            put_ascii(masked, start, &cursor, "\\u0020\\u0020");
        } else {
            letter = cursor_next(&cursor);
        }
    }
    return masked;
}

/* Only the scanner knows which quotes open a string. A mistake that stops it is met again, and
 * explained, when the text is parsed. */
text_cursor_t join_surrogates(parser_t *parser, text_cursor_t cursor) {
    const char *masked = mask_pairs(parser, cursor);
    if (!masked) {
        return cursor;
    }
    char *joined = copy_of(parser, cursor);
    yaml_parser_t scanner;
    if (!yaml_parser_initialize(&scanner)) {
        parse_fail_memory(parser);
    }
    yaml_parser_set_input_string(&scanner, (const unsigned char *)masked, cursor.size);
    for (yaml_token_t token; yaml_parser_scan(&scanner, &token) && token.type != YAML_NO_TOKEN;) {
        if (token.type == YAML_SCALAR_TOKEN &&
            token.data.scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE) {
            cursor = cursor_at(cursor, yaml_position(token.start_mark));
            if (cursor_peek(&cursor) == '"') {
                join_in_string(&cursor, joined);
            }
        }
        yaml_token_delete(&token);
    }
    yaml_parser_delete(&scanner);
    return cursor_open(joined, cursor.size);
}
