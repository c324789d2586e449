/* A text file's bytes, walked by line and column, in UTF-8 or UTF-16 and with any line ending. */
#ifndef LEVEL_TEXT_CURSOR_H
#define LEVEL_TEXT_CURSOR_H

#include "level/parser.h"

enum {
    CURSOR_END = -1
};

typedef struct text_cursor {
    const unsigned char *bytes;
    size_t size;
    size_t offset;   /* of the next character */
    source_pos_t at; /* the same */
    bool wide, big_endian;
} text_cursor_t;

/* At the first character, which is after any byte order mark. */
text_cursor_t cursor_open(const char *bytes, size_t size);

/* A code point, exact up to U+FFFF; what is not one is above 127 too. A line ends with '\n'. */
int32_t cursor_peek(const text_cursor_t *cursor);
int32_t cursor_next(text_cursor_t *cursor);

text_cursor_t cursor_at(text_cursor_t cursor, source_pos_t at);

/* Moves past spaces and tabs. */
void cursor_skip_blanks(text_cursor_t *cursor);

#endif
