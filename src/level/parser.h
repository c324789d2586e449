/* The context of one parse: its errors, warnings and memory. The first mistake ends it, from any
 * depth: `parse_fail` jumps back to parser_run, which returns the error. That is safe because
 * arenas own all that is made. */
#ifndef LEVEL_PARSER_H
#define LEVEL_PARSER_H

#include <setjmp.h>

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"

/* A place in a file, counted from 1. Line 0 is the file as a whole. */
typedef struct source_pos {
    uint32_t line, column;
} source_pos_t;

#define WHOLE_FILE ((source_pos_t){0, 0})

typedef struct parser {
    const char *path;   /* of the file that positions refer to; NULL leaves mistakes unplaced */
    sc_arena *kept;     /* lasts as long as what was read */
    sc_arena scratch;   /* lasts until the parse ends */
    sc_array *warnings; /* of const char *; NULL until there is one */
    sc_error error;
    jmp_buf escape;
} parser_t;

/* Set `path` and `kept` first, and leave the rest zero. */
sc_result parser_run(parser_t *parser, void (*work)(parser_t *parser, void *context), void *context,
                     sc_error *error);

/* Each message reads "what is wrong; what to do". */
_Noreturn void parse_fail(parser_t *parser, source_pos_t at, const char *format, ...)
    SC_PRINTF(3, 4);
void parse_warn(parser_t *parser, source_pos_t at, const char *format, ...) SC_PRINTF(3, 4);

/* Fails the parse if a call that was given `&parser->error` has failed. */
void parse_check(parser_t *parser, source_pos_t at, sc_result result);

/* Puts "path:line:column: " before a message, and keeps the whole to one line. */
void locate_message(sc_error *message, const char *path, source_pos_t at);

/* These fail the parse when memory runs out, so they never return NULL. */
void *parser_alloc(parser_t *parser, sc_arena *from, size_t count, size_t size);
char *parser_printf(parser_t *parser, sc_arena *from, const char *format, ...) SC_PRINTF(3, 4);
void parser_defer(parser_t *parser, sc_arena *owner, void *thing, void (*release)(void *));
sc_array *parser_array(parser_t *parser, sc_arena *owner); /* an empty one */
void parser_add(parser_t *parser, sc_array *array, const void *item, size_t size);
_Noreturn void parse_fail_memory(parser_t *parser);

/* A whole file, in the scratch arena. */
const char *parser_read_file(parser_t *parser, const char *path, size_t *size);

/* Adds the item that its last argument points to. */
#define PARSER_ADD(parser, array, ...) parser_add(parser, array, __VA_ARGS__, sizeof *(__VA_ARGS__))

#define PARSER_NEW(parser, from, type, count)                                                      \
    ((type *)parser_alloc(parser, from, count, sizeof(type)))

#endif
