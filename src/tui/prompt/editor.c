/* Editing UTF-8 in place. */
#include "tui/prompt/editor.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "tui/term/input.h"

void editor_set(editor_t *editor, const char *text) {
    snprintf(editor->text, sizeof editor->text, "%s", text);
    editor->cursor = strlen(editor->text);
}

void editor_begin(editor_t *editor) {
    editor_set(editor, "");
    editor->recalled = 0;
    editor->completion = -1;
}

static bool continues_character(char byte) {
    return ((uint8_t)byte & 0xc0U) == 0x80;
}

static size_t character_before(const editor_t *editor) {
    size_t at = editor->cursor - (editor->cursor > 0);
    while (at > 0 && continues_character(editor->text[at])) {
        at--;
    }
    return at;
}

static size_t character_after(const editor_t *editor) {
    size_t at = editor->cursor + (editor->text[editor->cursor] != '\0');
    while (continues_character(editor->text[at])) {
        at++;
    }
    return at;
}

static size_t word_before(const editor_t *editor) {
    size_t at = editor->cursor;
    while (at > 0 && editor->text[at - 1] == ' ') {
        at--;
    }
    while (at > 0 && editor->text[at - 1] != ' ') {
        at--;
    }
    return at;
}

static void cut(editor_t *editor, size_t from, size_t to) {
    memmove(editor->text + from, editor->text + to, strlen(editor->text + to) + 1);
    editor->cursor = from;
}

static void insert(editor_t *editor, uint32_t key) {
    char bytes[MB_LEN_MAX];
    const bool prints = key >= ' ' && key < PRESS_UP;
    const size_t size = prints ? wcrtomb(bytes, (wchar_t)key, &(mbstate_t){0}) : 0;
    if (size < sizeof editor->text - strlen(editor->text)) {
        char *at = editor->text + editor->cursor;
        memmove(at + size, at, strlen(at) + 1);
        memcpy(at, bytes, size);
        editor->cursor += size;
    }
}

void editor_paste(editor_t *editor, uint32_t character) {
    const bool follows_space = editor->cursor == 0 || editor->text[editor->cursor - 1] == ' ';
    editor->completion = -1;
    if (!iswcntrl(character)) {
        insert(editor, character);
    } else if (iswspace(character) && !follows_space) {
        insert(editor, ' ');
    }
}

static void recall(editor_t *editor, int32_t step) {
    if (editor->recalled + step < 0 || editor->recalled + step > editor->history_count) {
        return;
    }
    if (editor->recalled == 0) {
        memcpy(editor->draft, editor->text, sizeof editor->draft);
    }
    editor->recalled += step;
    editor_set(editor, editor->recalled ? editor->history[editor->recalled - 1] : editor->draft);
}

static void remember(editor_t *editor) {
    if (*editor->text && strcmp(editor->text, editor->history[0]) != 0) {
        memmove(editor->history[1], editor->history[0], sizeof editor->history - LINE_BYTES);
        memcpy(editor->history[0], editor->text, LINE_BYTES);
        editor->history_count += editor->history_count < HISTORY_LINES;
    }
}

edit_result_t editor_key(editor_t *editor, uint32_t key) {
    editor->completion = -1;
    switch (key) {
    case PRESS_ENTER:
        remember(editor);
        return EDIT_ENTERED;
    case PRESS_ESCAPE:
    case CONTROL('c'):
        return EDIT_CANCELLED;
    case PRESS_BACKSPACE:
        if (!*editor->text) {
            return EDIT_CANCELLED;
        }
        cut(editor, character_before(editor), editor->cursor);
        break;
    case PRESS_DELETE:
    case CONTROL('d'):
        cut(editor, editor->cursor, character_after(editor));
        break;
    case CONTROL('w'):
        cut(editor, word_before(editor), editor->cursor);
        break;
    case CONTROL('u'):
        cut(editor, 0, editor->cursor);
        break;
    case CONTROL('k'):
        editor->text[editor->cursor] = '\0';
        break;
    case PRESS_LEFT:
        editor->cursor = character_before(editor);
        break;
    case PRESS_RIGHT:
        editor->cursor = character_after(editor);
        break;
    case PRESS_HOME:
    case CONTROL('a'):
        editor->cursor = 0;
        break;
    case PRESS_END:
    case CONTROL('e'):
        editor->cursor = strlen(editor->text);
        break;
    case PRESS_UP:
    case PRESS_DOWN:
        recall(editor, key == PRESS_UP ? 1 : -1);
        break;
    default:
        insert(editor, key);
    }
    return EDIT_GOES_ON;
}
