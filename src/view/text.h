/* People's text, kept as text wherever it goes. It is UTF-8, read under a UTF-8 LC_CTYPE. */
#ifndef VIEW_TEXT_H
#define VIEW_TEXT_H

#include <stdio.h>

#include "base/error.h"

/* A line short enough to return by value. Longer text is cut. */
typedef struct short_string {
    char text[512];
} short_string_t;

short_string_t short_string_of(const char *format, ...) SC_PRINTF(1, 2);
void short_string_add(short_string_t *line, const char *format, ...) SC_PRINTF(2, 3);

/* Puts a text at the one %s of a pattern, which may come from a table. */
short_string_t short_string_around(const char *pattern, const char *inside);

/* Reads one character and moves past it. Control characters and bytes that are not UTF-8 come back
 * as U+FFFD, and line breaks and tabs as spaces, so the result is always safe to show. */
uint32_t text_next(const char **text);

/* How wide it is in a terminal. */
int text_columns(const char *text);

/* Each writes the text through text_next, then escapes it for its destination. */
void text_put_plain(FILE *out, const char *text);
void text_put_markup(FILE *out, const char *text); /* XML and HTML, attributes included */
void text_put_json(FILE *out, const char *text);   /* with its quotes; safe inside <script> */
void text_put_csv(FILE *out, const char *text);    /* one cell, which no spreadsheet runs */
void text_put_shell(FILE *out, const char *text);  /* one word, quoted if it needs it */

#endif
