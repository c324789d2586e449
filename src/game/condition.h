/* FIELD OP VALUE, joined by `and` and `or`; `and` binds tighter. */
#ifndef SC_GAME_CONDITION_H
#define SC_GAME_CONDITION_H

#include "game/field.h"

enum {
    SC_MOST_CLAUSES = 16
};

typedef enum sc_operator {
    SC_EQ,
    SC_NE,
    SC_LE,
    SC_GE,
    SC_LT,
    SC_GT
} sc_operator;

typedef struct sc_clause {
    sc_field field;
    sc_operator op;
    double value; /* for a name or a set, the name's index */
    bool after_or;
} sc_clause;

typedef struct sc_condition {
    sc_clause clauses[SC_MOST_CLAUSES];
    uint32_t count;
} sc_condition;

/* Where a condition gets its values, and who `self` is. */
typedef struct sc_fact_source {
    const sc_frame *frame;
    int32_t self;
} sc_fact_source;

/* The comparison that settled it: the last one made. */
typedef struct sc_verdict {
    bool holds;
    uint32_t clause;
    double value, limit;
} sc_verdict;

sc_result sc_condition_parse(const char *text, const sc_cast *cast, sc_condition *condition,
                             sc_error *error);
sc_verdict sc_condition_test(const sc_condition *condition, sc_fact_source facts);

#endif
