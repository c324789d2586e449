#include "level/parser.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/file.h"

enum {
    LONGEST_SHOWN_PATH = 200, /* bytes; more would crowd the cause out of the message */
    MOST_WARNINGS = 20,
    FIRST_ROOM = 4
};

sc_result reader_attempt(parser_t *in, void (*work)(parser_t *in, void *context), void *context,
                         sc_error *error) {
    if (setjmp(in->escape) == 0) {
        work(in, context);
        in->error.code = SC_OK;
    } else if (error) {
        *error = in->error;
    }
    pool_empty(&in->scratch);
    return in->error.code;
}

void locate_message(sc_error *message, const char *path, source_pos_t at) {
    const size_t length = strlen(path);
    const char *shown = length > LONGEST_SHOWN_PATH ? path + length - LONGEST_SHOWN_PATH : path;
    char numbers[32] = "";
    if (at.line > 0) {
        snprintf(numbers, sizeof numbers, ":%u:%u", at.line, at.column);
    }
    sc_describe(message, message->code, "%s%s%s: %s", shown == path ? "" : "...", shown, numbers,
                message->message);
    for (char *letter = message->message; *letter; letter++) {
        if ((unsigned char)*letter < ' ') {
            *letter = ' ';
        }
    }
}

_Noreturn static void give_up(parser_t *in, source_pos_t at, sc_result code) {
    in->error.code = code;
    if (in->path) {
        locate_message(&in->error, in->path, at);
    }
    longjmp(in->escape, 1);
}

void refuse(parser_t *in, source_pos_t at, const char *format, ...) {
    sc_error mistake; /* an argument may point into in->error */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(mistake.message, sizeof mistake.message, format, arguments);
    va_end(arguments);
    in->error = mistake;
    give_up(in, at, SC_BAD_ARGUMENT);
}

void insist(parser_t *in, source_pos_t at, sc_result result) {
    if (result != SC_OK) {
        give_up(in, at, result);
    }
}

void refuse_for_memory(parser_t *in) {
    give_up(in, WHOLE_FILE, SC_NO_MEMORY(&in->error));
}

void warn_at(parser_t *in, source_pos_t at, const char *format, ...) {
    sc_error warning = {SC_OK, "warning: "};
    const size_t used = strlen(warning.message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message + used, sizeof warning.message - used, format, arguments);
    va_end(arguments);
    locate_message(&warning, in->path, at);
    if (!in->warnings) {
        in->warnings = pile_create(in, in->kept, sizeof(const char *));
    }
    const char *const *given = in->warnings->items;
    bool is_new = in->warnings->count < MOST_WARNINGS;
    for (size_t i = 0; is_new && i < in->warnings->count; i++) {
        is_new = strcmp(given[i], warning.message) != 0;
    }
    if (is_new) {
        const char *line = take_text(in, in->kept, "%s", warning.message);
        pile_add(in, in->warnings, &line);
    }
}

void *take(parser_t *in, sc_arena *from, size_t count, size_t size) {
    void *taken = pool_take(from, count, size);
    if (!taken) {
        refuse_for_memory(in);
    }
    return taken;
}

char *take_text(parser_t *in, sc_arena *from, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) {
        refuse_for_memory(in);
    }
    adopt(in, from, text, free);
    return text;
}

void adopt(parser_t *in, sc_arena *owner, void *thing, void (*release)(void *)) {
    if (!pool_adopt(owner, thing, release)) {
        refuse_for_memory(in);
    }
}

static void release_pile(void *released) {
    free(((arena_array_t *)released)->items);
}

arena_array_t *pile_create(parser_t *in, sc_arena *owner, size_t item_size) {
    arena_array_t *made = TAKE(in, owner, arena_array_t, 1);
    made->item_size = item_size;
    adopt(in, owner, made, release_pile);
    return made;
}

void pile_add(parser_t *in, arena_array_t *onto, const void *item) {
    if (onto->count == onto->room) {
        const size_t room = onto->room + onto->room / 2 + FIRST_ROOM;
        void *grown = reallocarray(onto->items, room, onto->item_size);
        if (!grown) {
            refuse_for_memory(in);
        }
        onto->items = grown;
        onto->room = room;
    }
    memcpy((char *)onto->items + onto->count++ * onto->item_size, item, onto->item_size);
}

const char *take_file(parser_t *in, const char *path, size_t *size) {
    char *bytes = NULL;
    if (file_read(path, &bytes, size, &in->error) != SC_OK) {
        longjmp(in->escape, 1); /* the message names the file already */
    }
    adopt(in, &in->scratch, bytes, free);
    return bytes;
}
