#include "level/sections/hints.h"

#include <string.h>

#include "base/name_lookup.h"
#include "game/field.h"
#include "game/guard/guard_nodes.h"

#define SPACES " \t\r\n"
#define SIGNS "=!<>&|"

/* The first word of a clause, with any ! before it. */
typedef struct clause_start {
    char text[64];
} clause_start_t;

static clause_start_t next_word(const char **rest) {
    clause_start_t word = {""};
    *rest += strspn(*rest, SPACES "=<>&|");
    const size_t bangs = strspn(*rest, "!");
    const size_t length = bangs + strcspn(*rest + bangs, SPACES SIGNS);
    memcpy(word.text, *rest, length < sizeof word.text ? length : sizeof word.text - 1);
    *rest += length;
    return word;
}

/* Moves past the clause, and the `and` or `or` after it. */
static clause_start_t next_clause(const char **rest) {
    const clause_start_t first = next_word(rest);
    clause_start_t word = first;
    while (**rest && !sc_same_name(word.text, "and") && !sc_same_name(word.text, "or")) {
        word = next_word(rest);
    }
    return first;
}

static bool negates(const clause_start_t *word) {
    return word->text[0] == '!' || sc_same_name(word->text, "not");
}

static bool is_question(const char *name) {
    const sc_builtin *known = SC_CONDITIONS;
    while (known->name && !sc_same_name(known->name, name)) {
        known++;
    }
    return known->name != NULL;
}

void check_condition_wording(parser_t *parser, const doc_node_t *condition) {
    for (const char *rest = doc_text(parser, condition); *rest;) {
        const clause_start_t word = next_clause(&rest);
        if (negates(&word)) {
            parse_fail(parser, condition->at,
                       "a condition cannot be negated; turn the comparison round, as in "
                       "hero.grounded == 0 or hero.zone != cave");
        }
    }
}

static void check_if_clause(parser_t *parser, source_pos_t at, const clause_start_t *word) {
    if (negates(word)) {
        parse_fail(parser, at, "`if` cannot negate; put it in a `not` node, as {not: {if: sees}}");
    }
    const char *own = parser_printf(parser, &parser->scratch, "self.%s", word->text);
    sc_field field;
    if (sc_field_find(own, &(sc_field_scope){.has_self = true}, &field, NULL) == SC_OK) {
        parse_fail(parser, at, "a comparison needs to know whose \"%s\" this is; write `%s%s`",
                   word->text, own, sc_field_describe(field)->kind == SC_FIELD_FLAG ? " == 1" : "");
    }
    if (is_question(word->text)) {
        parse_fail(
            parser, at,
            "\"%s\" cannot be compared or joined; give it an `if` of its own, in a `sequence` "
            "for and, or a `selector` for or",
            word->text);
    }
}

void check_if_wording(parser_t *parser, const doc_node_t *condition) {
    const char *rest = doc_text(parser, condition);
    if (is_question(rest)) {
        return;
    }
    while (*rest) {
        const clause_start_t word = next_clause(&rest);
        check_if_clause(parser, condition->at, &word);
    }
}

void check_for_stray_tree(parser_t *parser, const doc_node_t *root) {
    for (const doc_node_t *entry = doc_entries(parser, root); entry; entry = entry->next) {
        const bool is_tree = doc_find(entry, "selector") || doc_find(entry, "sequence");
        if (is_tree && !sc_same_name(entry->key, "trees")) {
            parse_fail(parser, entry->key_at, "\"%.80s\" is a tree; indent it under `trees:`",
                       entry->key);
        }
    }
}
