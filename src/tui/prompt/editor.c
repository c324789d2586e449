/* Editing UTF-8 in place. */
#include "tui/prompt/editor.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "tui/term/input.h"

void editor_set(editor_t *line, const char *text) {
    snprintf(line->text, sizeof line->text, "%s", text);
    line->cursor = strlen(line->text);
}

void editor_begin(editor_t *line) {
    editor_set(line, "");
    line->recalled = 0;
    line->completion = -1;
}

static bool continues_character(char byte) {
    return ((uint8_t)byte & 0xc0U) == 0x80;
}

static size_t character_before(const editor_t *line) {
    size_t at = line->cursor - (line->cursor > 0);
    while (at > 0 && continues_character(line->text[at])) {
        at--;
    }
    return at;
}

static size_t character_after(const editor_t *line) {
    size_t at = line->cursor + (line->text[line->cursor] != '\0');
    while (continues_character(line->text[at])) {
        at++;
    }
    return at;
}

static size_t word_before(const editor_t *line) {
    size_t at = line->cursor;
    while (at > 0 && line->text[at - 1] == ' ') {
        at--;
    }
    while (at > 0 && line->text[at - 1] != ' ') {
        at--;
    }
    return at;
}

static void cut(editor_t *line, size_t from, size_t to) {
    memmove(line->text + from, line->text + to, strlen(line->text + to) + 1);
    line->cursor = from;
}

static void insert(editor_t *line, uint32_t key) {
    char bytes[MB_LEN_MAX];
    const bool prints = key >= ' ' && key < PRESS_UP;
    const size_t size = prints ? wcrtomb(bytes, (wchar_t)key, &(mbstate_t){0}) : 0;
    if (size < sizeof line->text - strlen(line->text)) {
        char *at = line->text + line->cursor;
        memmove(at + size, at, strlen(at) + 1);
        memcpy(at, bytes, size);
        line->cursor += size;
    }
}

void editor_paste(editor_t *line, uint32_t character) {
    const bool follows_space = line->cursor == 0 || line->text[line->cursor - 1] == ' ';
    line->completion = -1;
    if (!iswcntrl(character)) {
        insert(line, character);
    } else if (iswspace(character) && !follows_space) {
        insert(line, ' ');
    }
}

static void recall(editor_t *line, int32_t step) {
    if (line->recalled + step < 0 || line->recalled + step > line->history_count) {
        return;
    }
    if (line->recalled == 0) {
        memcpy(line->draft, line->text, sizeof line->draft);
    }
    line->recalled += step;
    editor_set(line, line->recalled ? line->history[line->recalled - 1] : line->draft);
}

static void remember(editor_t *line) {
    if (*line->text && strcmp(line->text, line->history[0]) != 0) {
        memmove(line->history[1], line->history[0], sizeof line->history - LINE_BYTES);
        memcpy(line->history[0], line->text, LINE_BYTES);
        line->history_count += line->history_count < HISTORY_LINES;
    }
}

edit_result_t editor_key(editor_t *line, uint32_t key) {
    line->completion = -1;
    switch (key) {
    case PRESS_ENTER:
        remember(line);
        return EDIT_ENTERED;
    case PRESS_ESCAPE:
    case CONTROL('c'):
        return EDIT_CANCELLED;
    case PRESS_BACKSPACE:
        if (!*line->text) {
            return EDIT_CANCELLED;
        }
        cut(line, character_before(line), line->cursor);
        break;
    case PRESS_DELETE:
    case CONTROL('d'):
        cut(line, line->cursor, character_after(line));
        break;
    case CONTROL('w'):
        cut(line, word_before(line), line->cursor);
        break;
    case CONTROL('u'):
        cut(line, 0, line->cursor);
        break;
    case CONTROL('k'):
        line->text[line->cursor] = '\0';
        break;
    case PRESS_LEFT:
        line->cursor = character_before(line);
        break;
    case PRESS_RIGHT:
        line->cursor = character_after(line);
        break;
    case PRESS_HOME:
    case CONTROL('a'):
        line->cursor = 0;
        break;
    case PRESS_END:
    case CONTROL('e'):
        line->cursor = strlen(line->text);
        break;
    case PRESS_UP:
    case PRESS_DOWN:
        recall(line, key == PRESS_UP ? 1 : -1);
        break;
    default:
        insert(line, key);
    }
    return EDIT_GOES_ON;
}
