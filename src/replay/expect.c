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

void expectation_update(expectation_status_t *result, const level_expectation_t *expected,
                        const tick_view_t *now) {
    const int32_t tick = tick_view_tick(now);
    if (result->settled || tick < expected->first || tick > expected->last) {
        return;
    }
    result->settled =
        tick_view_meets(now, &expected->condition) != (expected->quantifier == LEVEL_ALWAYS);
    if (result->settled) {
        result->tick = tick;
    } else if (expected->quantifier == LEVEL_EVENTUALLY) {
        note_miss(result, condition_miss(&expected->condition, now), tick);
    }
    result->seen = true;
}

bool expectation_holds(const expectation_status_t *result, const level_expectation_t *expected) {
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

static sc_result add_user_expectation(replay_t *play, const level_expectation_t *expected,
                                      sc_error *error) {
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
    undo_push_expectation(&play->undo);
    return SC_OK;
}

static expectation_status_t evaluate_expectation(replay_t *play,
                                                 const level_expectation_t *expected) {
    expectation_status_t found = {0};
    const int32_t end = mini(expected->last, replay_end(play));
    for (int32_t tick = expected->first; tick <= end && !found.settled; tick++) {
        expectation_update(&found, expected, track_peek(play->lanes[REPLAY_A], tick));
    }
    return found;
}

sc_result replay_expect(replay_t *play, const char *text, int32_t first, int32_t last,
                        parsed_expectation_t *read, sc_error *error) {
    replay_seek_finish(play);
    level_expectation_t expected = read_expectation(text, replay_tick(play));
    if (first != NO_TICK) {
        expected.first = mini(first, last);
        expected.last = maxi(first, last);
    }
    const sc_result result =
        sc_condition_parse(expected.text, &replay_level(play)->cast, &expected.condition, error);
    if (result != SC_OK) {
        return result;
    }
    const expectation_status_t found = evaluate_expectation(play, &expected);
    *read = (parsed_expectation_t){.quantifier = expected.quantifier,
                                   .condition = expected.text,
                                   .first = expected.first,
                                   .last = expected.last == LEVEL_TO_THE_END ? replay_end(play)
                                                                             : expected.last,
                                   .holds = expectation_holds(&found, &expected),
                                   .met_at = NO_TICK};
    if (!read->holds && expected.quantifier == LEVEL_ALWAYS) {
        level_expectation_t milder = expected;
        milder.quantifier = LEVEL_EVENTUALLY;
        const expectation_status_t once = evaluate_expectation(play, &milder);
        read->met_at = once.settled ? once.tick : NO_TICK;
    }
    return add_user_expectation(play, &expected, error);
}
