#include "game/condition.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/name_lookup.h"
#include "base/number.h"
#include "game/game_state.h"

#define SPACES " \t\r\n"
#define SIGNS "=!<>&|"

const char *const SC_OPERATOR_NAMES[SC_GT + 1] = {
    [SC_EQ] = "==", [SC_NE] = "!=", [SC_LE] = "<=", [SC_GE] = ">=", [SC_LT] = "<", [SC_GT] = ">"};

/* Numbers that a trace prints alike are equal: half of its last decimal. */
static const double SAME_NUMBER = 0.00005;

typedef struct condition_token {
    char text[128];
} condition_token_t;

/* A run of signs, or a run of anything else; empty at the end. */
static condition_token_t next_token(const char **text) {
    *text += strspn(*text, SPACES);
    const size_t signs = strspn(*text, SIGNS);
    const size_t length = signs > 0 ? signs : strcspn(*text, SPACES SIGNS);
    condition_token_t next = {{0}};
    memcpy(next.text, *text, length < sizeof next.text ? length : sizeof next.text - 1);
    *text += length;
    return next;
}

static sc_result parse_hash(const char *text, double *value, sc_error *error) {
    if (strlen(text) != 16 || text[strspn(text, "0123456789abcdefABCDEF")]) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "\"%s\" is not a hash; give its 16 hex digits",
                       text);
    }
    *value = (double)(strtoull(text, NULL, 16) >> 11);
    return SC_OK;
}

static sc_result parse_value(const char *text, const char *field, const sc_field_info *info,
                             const sc_field_scope *scope, double *value, sc_error *error) {
    if (info->kind == SC_FIELD_SOLID) {
        int32_t solid = SC_NO_SOLID;
        const sc_result found = sc_solid_find(text, scope, &solid, error);
        *value = solid;
        return found;
    }
    if (info->kind == SC_FIELD_HASH) {
        return parse_hash(text, value, error);
    }
    if (info->names) {
        int32_t index = 0;
        const sc_result chosen =
            sc_choose_name(text, info->names, info->name_count, field, &index, error);
        *value = index;
        return chosen;
    }
    bool on = false;
    if (info->kind == SC_FIELD_FLAG && sc_parse_switch(text, &on, NULL) == SC_OK) {
        *value = on;
        return SC_OK;
    }
    return sc_parse_number(text, value, error);
}

static sc_result parse_clause(const char **text, const sc_field_scope *scope, sc_clause *clause,
                              sc_error *error) {
    const condition_token_t name = next_token(text);
    const condition_token_t sign = next_token(text);
    const condition_token_t value = next_token(text);
    if (!name.text[0] || strchr(SIGNS "(", name.text[0])) {
        return SC_FAIL(
            error, SC_BAD_ARGUMENT,
            "a condition starts with a field, and has no brackets; write one like hero.hp > 0");
    }
    const sc_result found = sc_field_find(name.text, scope, &clause->field, error);
    if (found != SC_OK) {
        return found;
    }
    const int32_t op = sc_find_name(sign.text, SC_OPERATOR_NAMES, COUNT_OF(SC_OPERATOR_NAMES));
    if (strcmp(sign.text, "=") == 0) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "a single = does not compare; write %s == %s",
                       name.text, value.text);
    }
    if (op < 0) {
        return SC_FAIL(
            error, SC_BAD_ARGUMENT,
            "%s is not compared with anything; follow it with ==, !=, <, <=, > or >= and a value",
            name.text);
    }
    clause->op = (sc_operator)op;
    const sc_field_info *info = sc_field_describe(clause->field);
    if (info->kind >= SC_FIELD_NAME && op != SC_EQ && op != SC_NE) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "%s is not a number; compare it with == or !=", name.text);
    }
    if (!value.text[0]) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "\"%s %s\" has no value; add one", name.text,
                       sign.text);
    }
    return parse_value(value.text, name.text, info, scope, &clause->value, error);
}

sc_result sc_condition_parse(const char *text, const sc_field_scope *scope, sc_condition *condition,
                             sc_error *error) {
    *condition = (sc_condition){.count = 0};
    bool after_or = false;
    while (condition->count < SC_MAX_CLAUSES) {
        sc_clause *clause = &condition->clauses[condition->count++];
        clause->after_or = after_or;
        const sc_result parsed = parse_clause(&text, scope, clause, error);
        const condition_token_t joiner = next_token(&text);
        if (parsed != SC_OK || !joiner.text[0]) {
            return parsed;
        }
        after_or = sc_same_name(joiner.text, "or");
        if (!after_or && !sc_same_name(joiner.text, "and")) {
            return SC_FAIL(error, SC_BAD_ARGUMENT,
                           "\"%s\" follows a whole comparison; join two with \"and\" or \"or\"",
                           joiner.text);
        }
    }
    return SC_FAIL(error, SC_OUT_OF_RANGE, "a condition has at most %d comparisons; split it",
                   SC_MAX_CLAUSES);
}

/* Solids may share a name, which then stands for them all. */
static bool is_same(const sc_clause *clause, double value, const sc_level_desc *desc) {
    switch (sc_field_describe(clause->field)->kind) {
    case SC_FIELD_SET:
        return ((uint64_t)value >> (uint32_t)clause->value) & 1U;
    case SC_FIELD_SOLID:
        return sc_same_name(sc_solid_name(desc, (int32_t)value),
                            sc_solid_name(desc, (int32_t)clause->value));
    default:
        return fabs(value - clause->value) < SAME_NUMBER;
    }
}

static bool compare(const sc_clause *clause, double value, const sc_level_desc *desc) {
    const bool same = is_same(clause, value, desc);
    switch (clause->op) {
    case SC_EQ:
        return same;
    case SC_NE:
        return !same;
    case SC_LE:
        return same || value < clause->value;
    case SC_GE:
        return same || value > clause->value;
    case SC_LT:
        return !same && value < clause->value;
    case SC_GT:
        break;
    }
    return !same && value > clause->value;
}

sc_eval_result sc_condition_test(const sc_condition *condition, sc_eval_context eval) {
    sc_eval_result result = {.holds = true};
    for (uint32_t i = 0; i < condition->count; i++) {
        const sc_clause *clause = &condition->clauses[i];
        if (clause->after_or && result.holds) {
            break;
        }
        if (clause->after_or || result.holds) {
            sc_field field = clause->field;
            if (field.index == SC_SELF) {
                field.index = (int16_t)eval.self;
            }
            const bool is_clock =
                eval.in_play && sc_field_same(field, (sc_field){.group = SC_GROUP_GAME});
            const double value = sc_field_value(field, eval.game) +
                                 (is_clock ? eval.game->header->earlier_ticks : 0);
            result = (sc_eval_result){compare(clause, value, eval.game->level->desc), i, value,
                                      clause->value};
        }
    }
    return result;
}

bool sc_condition_reads_presentation(const sc_condition *condition) {
    for (uint32_t i = 0; i < condition->count; i++) {
        if (sc_field_is_presentation(condition->clauses[i].field)) {
            return true;
        }
    }
    return false;
}
