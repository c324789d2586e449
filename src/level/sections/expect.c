/* `expect`: the level's own, or a recording's that is replayed on it. */
#include <string.h>

#include "level/sections/hints.h"
#include "level/sections/sections.h"

const char *const LEVEL_QUANTIFIER_NAMES[LEVEL_QUANTIFIERS] = {"always", "never", "eventually"};

void read_condition(const loader_t *load, const doc_node_t *node, sc_condition *condition) {
    check_condition_wording(load->in, node);
    parser_t *in = load->in;
    parse_check(in, node->at,
                sc_condition_parse(doc_text(in, node), &load->out->cast, condition, &in->error));
}

static void read_range(parser_t *in, const doc_node_t *ticks, level_expectation_t *expected) {
    const bool is_one = ticks->kind == DOC_TEXT;
    const doc_node_t *first = is_one ? ticks : doc_tuple(in, ticks, 2, "[first, last]");
    expected->first = doc_whole(in, first, 0, LEVEL_MAX_TICKS);
    const doc_node_t *last = is_one ? first : first->next;
    if (!doc_is(last, "end")) {
        expected->last = doc_whole(in, last, 0, LEVEL_MAX_TICKS);
    }
    if (expected->last < expected->first) {
        parse_fail(in, ticks->at, "these ticks run backward; give [first, last]");
    }
}

static void read_expectation(const loader_t *load, const doc_node_t *item,
                             level_expectation_t *expected) {
    parser_t *in = load->in;
    if (item->kind == DOC_TEXT) {
        parse_fail(in, item->at,
                   "this does not say when; start it with always:, never: or eventually:");
    }
    doc_check_keys(in, item, NAMES("always", "never", "eventually", "ticks"));
    expected->quantifier = (level_quantifier_t)doc_one_of(in, item, LEVEL_QUANTIFIER_NAMES,
                                                          LEVEL_QUANTIFIERS, "an expectation");
    const doc_node_t *condition = doc_get(item, LEVEL_QUANTIFIER_NAMES[expected->quantifier]);
    const doc_node_t *ticks = doc_get(item, "ticks");
    read_condition(load, condition, &expected->condition);
    expected->text = parser_printf(in, in->kept, "%s", condition->text);
    expected->line = item->at.line;
    expected->last = LEVEL_TO_THE_END;
    if (ticks) {
        read_range(in, ticks, expected);
    }
}

static void read_list(loader_t *load, const doc_node_t *list) {
    parser_t *in = load->in;
    const doc_node_t *item = doc_items(in, list, MAX_LISTED);
    level_expectation_t *expectations =
        PARSER_NEW(in, in->kept, level_expectation_t, doc_count(list));
    load->out->script.expectations = expectations;
    load->out->script.expectation_count = doc_count(list);
    for (; item; item = item->next) {
        read_expectation(load, item, expectations++);
    }
}

void read_expectations(loader_t *load) {
    read_list(load, doc_get(load->root, "expect"));
}

void use_recording(loader_t *load, const level_t *recording) {
    parser_t *in = load->in;
    level_scenario_t *script = &load->out->script;
    const size_t count = recording->script.input_count;
    level_input_t *inputs = PARSER_NEW(in, in->kept, level_input_t, count);
    if (count > 0) {
        memcpy(inputs, recording->script.inputs, count * sizeof *inputs);
    }
    script->inputs = inputs;
    script->input_count = count;
    script->ticks = recording->script.ticks;
    script->hash_count = 0;
    script->simulation = 0;

    /* They are read afresh, since the guards that they name may have changed places, or gone. */
    in->path = recording->path;
    read_list(load, doc_get(recording->store->root, "expect"));
    in->path = load->out->path;
}
