/* FIELD OP VALUE, joined by `and` and `or`; `and` binds tighter. */
#ifndef SC_GAME_CONDITION_H
#define SC_GAME_CONDITION_H

#include "game/field.h"

enum {
    SC_MAX_CLAUSES = 16
};

typedef enum sc_operator {
    SC_EQ,
    SC_NE,
    SC_LE,
    SC_GE,
    SC_LT,
    SC_GT
} sc_operator;

extern const char *const SC_OPERATOR_NAMES[SC_GT + 1];

typedef struct sc_clause {
    sc_field field;
    sc_operator op;
    double value; /* for a name or a set, the name's index */
    bool after_or;
} sc_clause;

typedef struct sc_condition {
    sc_clause clauses[SC_MAX_CLAUSES];
    uint32_t count;
} sc_condition;

/* Where a condition gets its values, and who `self` is. */
typedef struct sc_eval_context {
    const sc_game_state *game;
    int32_t self;
    bool in_play; /* as part of the game, whose `tick` counts from before a recording of it */
} sc_eval_context;

/* The comparison that settled it: the last one made. */
typedef struct sc_eval_result {
    bool holds;
    uint32_t clause;
    double value, limit;
} sc_eval_result;

sc_result sc_condition_parse(const char *text, const sc_field_scope *scope, sc_condition *condition,
                             sc_error *error);
sc_eval_result sc_condition_test(const sc_condition *condition, sc_eval_context eval);
bool sc_condition_reads_presentation(const sc_condition *condition);

#endif
