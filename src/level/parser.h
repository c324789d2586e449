/* One attempt at reading. The first mistake ends it, from any depth: `refuse` jumps back to
 * reader_attempt, which returns the error. That is safe because pools own all that is made. */
#ifndef LEVEL_PARSER_H
#define LEVEL_PARSER_H

#include <setjmp.h>

#include "base/arena.h"
#include "base/error.h"

/* A place in a file, counted from 1. Line 0 is the file as a whole. */
typedef struct mark {
    uint32_t line, column;
} mark;

#define WHOLE_FILE ((mark){0, 0})

/* An array that grows. Its items move as it does. */
typedef struct pile {
    void *items;
    size_t count, room, item_size;
} pile;

typedef struct reader {
    const char *path; /* of the file that marks refer to; NULL leaves mistakes unplaced */
    pool *kept;       /* lasts as long as what was read */
    pool scratch;     /* lasts until the attempt ends */
    pile *warnings;   /* of const char *; NULL until there is one */
    sc_error error;
    jmp_buf escape;
} reader;

/* Set `path` and `kept` first, and leave the rest zero. */
sc_result reader_attempt(reader *in, void (*work)(reader *in, void *context), void *context,
                         sc_error *error);

/* Each message reads "what is wrong; what to do". */
_Noreturn void refuse(reader *in, mark at, const char *format, ...) SC_PRINTF(3, 4);
void warn_at(reader *in, mark at, const char *format, ...) SC_PRINTF(3, 4);

/* Refuses if a call that was given `&in->error` has failed. */
void insist(reader *in, mark at, sc_result result);

/* Puts "path:line:column: " before a message, and keeps the whole to one line. */
void locate_message(sc_error *message, const char *path, mark at);

/* These refuse when memory runs out, so they never return NULL. */
void *take(reader *in, pool *from, size_t count, size_t size);
char *take_text(reader *in, pool *from, const char *format, ...) SC_PRINTF(3, 4);
void adopt(reader *in, pool *owner, void *thing, void (*release)(void *));
pile *pile_create(reader *in, pool *owner, size_t item_size);
void pile_add(reader *in, pile *onto, const void *item);
_Noreturn void refuse_for_memory(reader *in);

/* A whole file, in the scratch pool. */
const char *take_file(reader *in, const char *path, size_t *size);

#define TAKE(in, from, type, count) ((type *)take(in, from, count, sizeof(type)))

#endif
