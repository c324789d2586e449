#include "level/parser.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/file.h"

enum {
    MAX_SHOWN_PATH_LENGTH = 200, /* bytes; more would crowd the cause out of the message */
    MAX_WARNING_LENGTH = 4096,
    MAX_WARNINGS = 20
};

sc_result parser_run(parser_t *parser, void (*work)(parser_t *parser, void *context), void *context,
                     sc_error *error) {
    if (setjmp(parser->escape) == 0) {
        work(parser, context);
        parser->error.code = SC_OK;
    } else if (error) {
        *error = parser->error;
    }
    sc_arena_release(&parser->scratch);
    return parser->error.code;
}

static void keep_to_one_line(char *text) {
    for (char *letter = text; *letter; letter++) {
        if ((unsigned char)*letter < ' ') {
            *letter = ' ';
        }
    }
}

void locate_message(sc_error *message, const char *path, source_pos_t at) {
    const size_t length = strlen(path);
    const char *shown =
        length > MAX_SHOWN_PATH_LENGTH ? path + length - MAX_SHOWN_PATH_LENGTH : path;
    char numbers[32] = "";
    if (at.line > 0) {
        snprintf(numbers, sizeof numbers, ":%u:%u", at.line, at.column);
    }
    sc_set_error(message, message->code, "%s%s%s: %s", shown == path ? "" : "...", shown, numbers,
                 message->message);
    keep_to_one_line(message->message);
}

_Noreturn static void unwind(parser_t *parser, source_pos_t at, sc_result code) {
    parser->error.code = code;
    if (parser->path) {
        locate_message(&parser->error, parser->path, at);
    }
    longjmp(parser->escape, 1);
}

void parse_fail(parser_t *parser, source_pos_t at, const char *format, ...) {
    sc_error mistake; /* an argument may point into in->error */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(mistake.message, sizeof mistake.message, tr(format), arguments);
    va_end(arguments);
    parser->error = mistake;
    unwind(parser, at, SC_BAD_ARGUMENT);
}

void parse_check(parser_t *parser, source_pos_t at, sc_result result) {
    if (result != SC_OK) {
        unwind(parser, at, result);
    }
}

void parse_fail_memory(parser_t *parser) {
    unwind(parser, WHOLE_FILE, SC_NO_MEMORY(&parser->error));
}

void parse_warn(parser_t *parser, source_pos_t at, const char *format, ...) {
    char text[MAX_WARNING_LENGTH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, tr(format), arguments);
    va_end(arguments);
    keep_to_one_line(text);
    sc_error start;
    sc_set_error(&start, SC_OK, "warning: %s", "");
    locate_message(&start, parser->path, at);
    const char *line = parser_printf(parser, &parser->scratch, "%s%s", start.message, text);
    if (!parser->warnings) {
        parser->warnings = parser_array(parser, parser->kept);
    }
    const char *const *given = parser->warnings->items;
    bool is_new = parser->warnings->count < MAX_WARNINGS;
    for (size_t i = 0; is_new && i < parser->warnings->count; i++) {
        is_new = strcmp(given[i], line) != 0;
    }
    if (is_new) {
        line = parser_printf(parser, parser->kept, "%s", line);
        PARSER_ADD(parser, parser->warnings, &line);
    }
}

void *parser_alloc(parser_t *parser, sc_arena *from, size_t count, size_t size) {
    void *taken = sc_arena_alloc(from, count, size);
    if (!taken) {
        parse_fail_memory(parser);
    }
    return taken;
}

char *parser_printf(parser_t *parser, sc_arena *from, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) {
        parse_fail_memory(parser);
    }
    parser_defer(parser, from, text, free);
    return text;
}

void parser_defer(parser_t *parser, sc_arena *owner, void *thing, void (*release)(void *)) {
    if (!sc_arena_defer(owner, thing, release)) {
        parse_fail_memory(parser);
    }
}

static void release_array(void *array) {
    sc_array_release(array);
}

sc_array *parser_array(parser_t *parser, sc_arena *owner) {
    sc_array *made = PARSER_NEW(parser, owner, sc_array, 1);
    parser_defer(parser, owner, made, release_array);
    return made;
}

void parser_add(parser_t *parser, sc_array *array, const void *item, size_t size) {
    if (!sc_array_append(array, item, 1, size)) {
        parse_fail_memory(parser);
    }
}

const char *parser_read_file(parser_t *parser, const char *path, size_t *size) {
    char *bytes = NULL;
    if (file_read(path, &bytes, size, &parser->error) != SC_OK) {
        longjmp(parser->escape, 1); /* the message names the file already */
    }
    parser_defer(parser, &parser->scratch, bytes, free);
    return bytes;
}
