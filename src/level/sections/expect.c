/* `expect`: the level's own, or a recording's that is replayed on it. */
#include <string.h>

#include "level/sections/hints.h"
#include "level/sections/sections.h"

const char *const LEVEL_QUANTIFIER_NAMES[LEVEL_QUANTIFIERS] = {"always", "never", "eventually"};

void read_condition(const draft *load, const doc_node *node, sc_condition *condition) {
    check_condition_wording(load->in, node);
    reader *in = load->in;
    insist(in, node->at,
           sc_condition_parse(doc_text(in, node), &load->out->cast, condition, &in->error));
}

static void read_range(reader *in, const doc_node *ticks, level_expectation *expected) {
    const bool is_one = ticks->kind == DOC_TEXT;
    const doc_node *first = is_one ? ticks : doc_tuple(in, ticks, 2, "[first, last]");
    expected->first = doc_whole(in, first, 0, LEVEL_MOST_TICKS);
    const doc_node *last = is_one ? first : first->next;
    if (!doc_is(last, "end")) {
        expected->last = doc_whole(in, last, 0, LEVEL_MOST_TICKS);
    }
    if (expected->last < expected->first) {
        refuse(in, ticks->at, "these ticks run backward; give [first, last]");
    }
}

static void read_expectation(const draft *load, const doc_node *item, level_expectation *expected) {
    reader *in = load->in;
    if (item->kind == DOC_TEXT) {
        refuse(in, item->at,
               "this does not say when; start it with always:, never: or eventually:");
    }
    doc_check_keys(in, item, NAMES("always", "never", "eventually", "ticks"));
    expected->quantifier = (level_quantifier)doc_one_of(in, item, LEVEL_QUANTIFIER_NAMES,
                                                        LEVEL_QUANTIFIERS, "an expectation");
    const doc_node *condition = doc_get(item, LEVEL_QUANTIFIER_NAMES[expected->quantifier]);
    const doc_node *ticks = doc_get(item, "ticks");
    read_condition(load, condition, &expected->condition);
    expected->text = take_text(in, in->kept, "%s", condition->text);
    expected->line = item->at.line;
    expected->last = LEVEL_TO_THE_END;
    if (ticks) {
        read_range(in, ticks, expected);
    }
}

static void read_list(draft *load, const doc_node *list) {
    reader *in = load->in;
    const doc_node *item = doc_items(in, list, MOST_LISTED);
    level_expectation *expectations = TAKE(in, in->kept, level_expectation, doc_count(list));
    load->out->script.expectations = expectations;
    load->out->script.expectation_count = doc_count(list);
    for (; item; item = item->next) {
        read_expectation(load, item, expectations++);
    }
}

void read_expectations(draft *load) {
    read_list(load, doc_get(load->root, "expect"));
}

void take_replay(draft *load, const level *recording) {
    reader *in = load->in;
    level_script *script = &load->out->script;
    const size_t count = recording->script.input_count;
    level_input *inputs = TAKE(in, in->kept, level_input, count);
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
