/* Names as people type them: in any letter case, and sometimes misspelt. */
#ifndef SC_BASE_NAME_LOOKUP_H
#define SC_BASE_NAME_LOOKUP_H

#include "sconce.h"

/* Folds ASCII letters only, so the answer is the same in every locale. */
bool sc_same_name(const char *a, const char *b);

/* Points past the prefix, or is NULL if the name does not start with it. */
const char *sc_after_prefix(const char *name, const char *prefix);

/* The name's index, or -1. */
int32_t sc_find_name(const char *name, const char *const *names, size_t count);

/* Names with commas between them, and "..." for those that do not fit in a message. */
typedef struct sc_name_list {
    char text[400];
} sc_name_list;

/* Finds which of the names offered to it was meant. Start with {.typed = what_was_typed}. */
typedef struct sc_suggestion {
    const char *typed;
    bool grouped;     /* the names are GROUP.MEMBER, and too many to list whole */
    char nearest[96]; /* empty until a name is offered */
    int32_t distance;
    bool is_close; /* what was typed could be a slip for `nearest`; only then offer it */
    bool is_tied;
    sc_name_list ties;    /* `nearest`, and the names that are just as near */
    sc_name_list choices; /* every name, or every group */
    sc_name_list members; /* of the group that was typed */
} sc_suggestion;

void sc_suggest(sc_suggestion *suggestion, const char *name);

/* Sets the error `unknown KIND "typed"`, with the close name or else the valid ones, and returns
 * SC_UNKNOWN_NAME. */
sc_result sc_unknown_name(const sc_suggestion *suggestion, const char *kind, sc_error *error);

/* Finds a name in a list, or fails as sc_unknown_name does. */
sc_result sc_choose_name(const char *name, const char *const *names, size_t count, const char *kind,
                         int32_t *index, sc_error *error);

#endif
