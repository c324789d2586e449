/* Names as people type them: in any letter case, and sometimes misspelt. */
#ifndef SC_BASE_NAMES_H
#define SC_BASE_NAMES_H

#include "sconce.h"

/* Folds ASCII letters only, so the answer is the same in every locale. */
bool sc_same_name(const char *a, const char *b);

/* Points past the prefix, or is NULL if the name does not start with it. */
const char *sc_after_prefix(const char *name, const char *prefix);

/* The name's index, or -1. */
int32_t sc_find_name(const char *name, const char *const *names, size_t count);

/* Finds the nearest of the names offered to it. Start with {.typed = what_was_typed}. */
typedef struct sc_suggestion {
    const char *typed;
    char nearest[96]; /* empty until a name is offered */
    int32_t distance;
} sc_suggestion;

void sc_suggest(sc_suggestion *suggestion, const char *name);

/* Describes `unknown KIND "typed"; did you mean "nearest"?` and returns SC_UNKNOWN_NAME. */
sc_result sc_unknown_name(const sc_suggestion *suggestion, const char *kind, sc_error *error);

/* Finds a name in a list, or fails with the nearest; with all of a short list if none is near. */
sc_result sc_choose_name(const char *name, const char *const *names, size_t count, const char *kind,
                         int32_t *index, sc_error *error);

#endif
