/* A text file's bytes, walked by line and column, in UTF-8 or UTF-16 and with any line ending. */
#ifndef LEVEL_TEXT_CURSOR_H
#define LEVEL_TEXT_CURSOR_H

#include "level/parser.h"

enum {
    SOURCE_END = -1
};

typedef struct source {
    const unsigned char *bytes;
    size_t size;
    size_t offset; /* of the next character */
    mark at;       /* the same */
    bool wide, big_endian;
} source;

/* At the first character, which is after any byte order mark. */
source source_open(const char *bytes, size_t size);

/* A code point, exact up to U+FFFF; what is not one is above 127 too. A line ends with '\n'. */
int32_t source_peek(const source *text);
int32_t source_next(source *text);

source source_at(source text, mark at);

/* Moves past spaces and tabs. */
void source_skip_blanks(source *text);

#endif
