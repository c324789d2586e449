/* Options as people type them, at a shell or at the terminal's prompt. */
#ifndef VIEW_OPTIONS_H
#define VIEW_OPTIONS_H

#include "base/array.h"
#include "replay/replay.h"

enum {
    MAX_OPTIONS = 32
};

/* One row feeds the parser, completion and --help. */
typedef struct option_spec {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* its name in the help; NULL if it takes none */
    const char *help;
} option_spec_t;

typedef struct option_table {
    const char *command; /* for messages */
    const option_spec_t *rows[MAX_OPTIONS];
    size_t count;
} option_table_t;

/* `value` is "" for a switch. */
typedef sc_result take_option_fn(void *context, size_t row, const char *value, sc_error *error);

/* Gives each option after argv[0] to `take`, until that fails. The other words are moved to the
 * end, where they start at `*operands`. It is not reentrant. */
sc_result options_parse(const option_table_t *table, int argc, char **argv, take_option_fn *take,
                        void *context, int *operands, sc_error *error);

/* The last value given to one option, or NULL. It ignores the other words and moves none. */
const char *options_peek(const option_spec_t *option, int argc, char **argv);

/* A whole number within limits; `option` is for the message: "--every". */
sc_result option_parse_count(const char *option, const char *text, int32_t low, int32_t high,
                             int32_t *count, sc_error *error);

/* --ticks: A:B, where either may be left out, or one tick. An open end is NO_TICK. */
sc_result option_parse_ticks(const char *text, int32_t *first, int32_t *last, sc_error *error);

/* Puts the run's end in place of an open one. */
sc_result option_close_ticks(const replay_t *replay, int32_t first, int32_t *last, sc_error *error);

/* --fields: names or patterns, between commas. Appends each sc_field that is not yet there. */
sc_result option_parse_fields(const char *list, const sc_field_scope *scope, sc_array *fields,
                              sc_error *error);

/* --guard's index, or SC_NO_GUARD if `name` is NULL. */
sc_result option_find_guard(const char *name, const replay_t *replay, int32_t *guard,
                            sc_error *error);

#endif
