/* Judges expectations, and takes new ones from a line of text. */
#include "replay/expect.h"

#include <stdlib.h>
#include <string.h>

#include "base/name_lookup.h"
#include "replay/miss.h"
#include "replay/replay_internal.h"

static void note_miss(expectation_status_t *result, double miss, int32_t tick) {
    result->has_nearest = result->has_nearest || (result->seen && miss != result->miss);
    if (!result->has_nearest || miss < result->miss) {
        result->miss = miss;
        result->tick = tick;
    }
}

void outcome_update(expectation_status_t *result, const level_expectation_t *expected,
                    const tick_view_t *now) {
    const int32_t tick = moment_tick(now);
    if (result->settled || tick < expected->first || tick > expected->last) {
        return;
    }
    result->settled =
        moment_meets(now, &expected->condition) != (expected->quantifier == LEVEL_ALWAYS);
    if (result->settled) {
        result->tick = tick;
    } else if (expected->quantifier == LEVEL_EVENTUALLY) {
        note_miss(result, condition_miss(&expected->condition, now), tick);
    }
    result->seen = true;
}

bool outcome_holds(const expectation_status_t *result, const level_expectation_t *expected) {
    return result->settled == (expected->quantifier == LEVEL_EVENTUALLY);
}

/* Reads the quantifier, if there is one, and leaves the rest as the text. */
static level_expectation_t read_expectation(const char *text, int32_t tick) {
    text += strspn(text, " ");
    for (int i = 0; i < LEVEL_QUANTIFIERS; i++) {
        const char *rest = sc_after_prefix(text, LEVEL_QUANTIFIER_NAMES[i]);
        if (rest && (*rest == ' ' || *rest == ':')) {
            return (level_expectation_t){.quantifier = (level_quantifier_t)i,
                                         .text = rest + strspn(rest, ": "),
                                         .last = LEVEL_TO_THE_END};
        }
    }
    return (level_expectation_t){
        .quantifier = LEVEL_ALWAYS, .text = text, .first = tick, .last = tick};
}

static sc_result add_wish(replay_t *play, const level_expectation_t *expected, sc_error *error) {
    user_expectation_t *grown = reallocarray(play->wishes, play->wish_count + 1, sizeof *grown);
    if (!grown) {
        return SC_NO_MEMORY(error);
    }
    play->wishes = grown;
    char *text = strdup(expected->text);
    if (!text) {
        return SC_NO_MEMORY(error);
    }
    grown[play->wish_count++] =
        (user_expectation_t){expected->quantifier, text, expected->first, expected->last};
    undo_push_wish(&play->undo);
    return SC_OK;
}

static expectation_status_t judge(replay_t *play, const level_expectation_t *expected) {
    expectation_status_t found = {0};
    const int32_t end = mini(expected->last, run_end(play));
    for (int32_t tick = expected->first; tick <= end && !found.settled; tick++) {
        outcome_update(&found, expected, lane_peek(play->lanes[RUN_A], tick));
    }
    return found;
}

sc_result run_expect(replay_t *play, const char *text, int32_t first, int32_t last,
                     parsed_expectation_t *read, sc_error *error) {
    run_arrive(play);
    level_expectation_t expected = read_expectation(text, run_tick(play));
    if (first != NO_TICK) {
        expected.first = mini(first, last);
        expected.last = maxi(first, last);
    }
    const sc_result result =
        sc_condition_parse(expected.text, &run_level(play)->cast, &expected.condition, error);
    if (result != SC_OK) {
        return result;
    }
    const expectation_status_t found = judge(play, &expected);
    *read = (parsed_expectation_t){.quantifier = expected.quantifier,
                                   .condition = expected.text,
                                   .first = expected.first,
                                   .last = expected.last == LEVEL_TO_THE_END ? run_end(play)
                                                                             : expected.last,
                                   .holds = outcome_holds(&found, &expected),
                                   .met_at = NO_TICK};
    if (!read->holds && expected.quantifier == LEVEL_ALWAYS) {
        level_expectation_t milder = expected;
        milder.quantifier = LEVEL_EVENTUALLY;
        const expectation_status_t once = judge(play, &milder);
        read->met_at = once.settled ? once.tick : NO_TICK;
    }
    return add_wish(play, &expected, error);
}
