/* `audit`: what should be possible in the level, and what should not. */
#include "level/sections/sections.h"

enum {
    MAX_CHECKS = 1024
};

static const char *const CLAIMS[] = {"impossible", "possible"};

static const char *read_claim(const loader_t *loader, const doc_node_t *node,
                              sc_condition *condition) {
    check_game_condition(loader, node);
    read_condition(loader, node, condition);
    return parser_printf(loader->parser, loader->parser->kept, "%s", node->text);
}

static void read_check(const loader_t *loader, const doc_node_t *item, level_check_t *check) {
    parser_t *parser = loader->parser;
    if (item->kind == DOC_TEXT) {
        parse_fail(parser, item->at,
                   "this does not say what should hold; start it with possible: or impossible:");
    }
    doc_check_keys(parser, item, NAMES("possible", "impossible", "without"));
    check->is_possible = doc_one_of(parser, item, CLAIMS, COUNT_OF(CLAIMS), tr("a check")) == 1;
    const doc_node_t *claim = doc_get(item, CLAIMS[check->is_possible]);
    const doc_node_t *without = doc_get(item, "without");
    check->line = item->at.line;
    check->is_trapped = doc_is(claim, LEVEL_TRAPPED);
    check->text = check->is_trapped ? LEVEL_TRAPPED : read_claim(loader, claim, &check->condition);
    if (without && check->is_trapped) {
        parse_fail(parser, without->at, "`trapped` takes no `without`; leave that out");
    }
    check->without_text = without ? read_claim(loader, without, &check->without) : NULL;
}

void read_audit(loader_t *loader) {
    parser_t *parser = loader->parser;
    const doc_node_t *list = doc_get(loader->root, "audit");
    const doc_node_t *item = doc_items(parser, list, MAX_CHECKS);
    level_check_t *checks = PARSER_NEW(parser, parser->kept, level_check_t, doc_count(list));
    loader->out->checks = checks;
    loader->out->check_count = doc_count(list);
    for (; item; item = item->next) {
        read_check(loader, item, checks++);
    }
}
