/* `expect`: the level's own, or a recording's that is replayed on it. */
#include "level/sections/hints.h"
#include "level/sections/sections.h"

const char *const LEVEL_QUANTIFIER_NAMES[LEVEL_QUANTIFIERS] = {"always", "never", "eventually"};

static void read_in_scope(parser_t *parser, const doc_node_t *node, const sc_field_scope *scope,
                          sc_condition *condition) {
    check_condition_wording(parser, node);
    parse_check(parser, node->at,
                sc_condition_parse(doc_text(parser, node), scope, condition, &parser->error));
}

void read_condition(const loader_t *loader, const doc_node_t *node, sc_condition *condition) {
    read_in_scope(loader->parser, node, &loader->out->scope, condition);
}

sc_field_scope game_scope(const loader_t *loader) {
    sc_field_scope scope = loader->out->scope;
    scope.guard_count = loader->out->desc.guard_count;
    return scope;
}

void check_game_condition(const loader_t *loader, const doc_node_t *node) {
    const sc_field_scope scope = game_scope(loader);
    sc_condition condition;
    read_in_scope(loader->parser, node, &scope, &condition);
}

static void read_range(parser_t *parser, const doc_node_t *ticks,
                       level_expectation_t *expectation) {
    const bool is_one = ticks->kind == DOC_TEXT;
    const doc_node_t *first = is_one ? ticks : doc_tuple(parser, ticks, 2, tr("[first, last]"));
    expectation->first = doc_whole(parser, first, 0, SC_MAX_TICKS);
    const doc_node_t *last = is_one ? first : first->next;
    if (!doc_is(last, "end")) {
        expectation->last = doc_whole(parser, last, 0, SC_MAX_TICKS);
    }
    if (expectation->last < expectation->first) {
        parse_fail(parser, ticks->at, "these ticks run backward; give [first, last]");
    }
}

static void read_expectation(const loader_t *loader, const doc_node_t *item,
                             level_expectation_t *expectation) {
    parser_t *parser = loader->parser;
    if (item->kind == DOC_TEXT) {
        parse_fail(parser, item->at,
                   "this does not say when; start it with always:, never: or eventually:");
    }
    doc_check_keys(parser, item, NAMES("always", "never", "eventually", "ticks"));
    expectation->quantifier = (level_quantifier_t)doc_one_of(
        parser, item, LEVEL_QUANTIFIER_NAMES, LEVEL_QUANTIFIERS, tr("an expectation"));
    const doc_node_t *condition = doc_get(item, LEVEL_QUANTIFIER_NAMES[expectation->quantifier]);
    const doc_node_t *ticks = doc_get(item, "ticks");
    read_condition(loader, condition, &expectation->condition);
    expectation->text = parser_printf(parser, parser->kept, "%s", condition->text);
    expectation->line = item->at.line;
    expectation->last = LEVEL_TO_THE_END;
    if (ticks) {
        read_range(parser, ticks, expectation);
    }
}

static void read_list(loader_t *loader, const doc_node_t *list) {
    parser_t *parser = loader->parser;
    const doc_node_t *item = doc_items(parser, list, MAX_LISTED);
    level_expectation_t *expectations =
        PARSER_NEW(parser, parser->kept, level_expectation_t, doc_count(list));
    loader->out->scenario.expectations = expectations;
    loader->out->scenario.expectation_count = doc_count(list);
    for (; item; item = item->next) {
        read_expectation(loader, item, expectations++);
    }
}

void read_expectations(loader_t *loader) {
    read_list(loader, doc_get(loader->root, "expect"));
}

void use_recording(loader_t *loader, const level_t *recording) {
    parser_t *parser = loader->parser;
    copy_input(loader, recording);

    /* They are read afresh, since the guards that they name may have changed places, or gone. */
    parser->path = recording->path;
    read_list(loader, doc_get(recording->store->root, "expect"));
    parser->path = loader->out->path;
}
