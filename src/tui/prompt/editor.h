/* One line being typed, with the usual editing keys and a history. */
#ifndef TUI_PROMPT_EDITOR_H
#define TUI_PROMPT_EDITOR_H

#include "sconce.h"

enum {
    LINE_BYTES = 1024,
    HISTORY_LINES = 50
};

/* Start from zeroes. */
typedef struct editor {
    char text[LINE_BYTES];
    size_t cursor;                           /* in bytes */
    char history[HISTORY_LINES][LINE_BYTES]; /* newest first */
    int32_t history_count;
    int32_t recalled;       /* how far back in the history; 0 for the new line */
    char draft[LINE_BYTES]; /* the new line, while history or a completion stands in for it */
    int32_t completion;     /* which one is on show, or -1 */
} editor_t;

typedef enum edit_result {
    EDIT_GOES_ON,
    EDIT_ENTERED,
    EDIT_CANCELLED
} edit_result_t;

void editor_begin(editor_t *editor);
edit_result_t editor_key(editor_t *editor, uint32_t key);

/* Inserts one character of a paste. Line breaks and tabs are a space, and other controls nothing.
 */
void editor_paste(editor_t *editor, uint32_t character);

/* Replaces the line, and puts the cursor at its end. */
void editor_set(editor_t *editor, const char *text);

#endif
