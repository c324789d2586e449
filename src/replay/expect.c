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

void expectation_update(expectation_status_t *result, const level_expectation_t *expectation,
                        const tick_view_t *tick_view) {
    const int32_t tick = tick_view_tick(tick_view);
    if (result->settled || tick < expectation->first || tick > expectation->last) {
        return;
    }
    result->settled = tick_view_meets(tick_view, &expectation->condition) !=
                      (expectation->quantifier == LEVEL_ALWAYS);
    if (result->settled) {
        result->tick = tick;
    } else if (expectation->quantifier == LEVEL_EVENTUALLY) {
        note_miss(result, condition_miss(&expectation->condition, tick_view), tick);
    }
    result->seen = true;
}

bool expectation_holds(const expectation_status_t *result, const level_expectation_t *expectation) {
    return result->settled == (expectation->quantifier == LEVEL_EVENTUALLY);
}

int32_t expectation_last_tick(const level_expectation_t *expectation,
                              const level_scenario_t *scenario) {
    return expectation->last == LEVEL_TO_THE_END ? maxi(scenario->ticks, expectation->first)
                                                 : expectation->last;
}

int32_t expectations_last_tick(const level_scenario_t *scenario) {
    int32_t last = scenario->ticks;
    for (uint32_t i = 0; i < scenario->expectation_count; i++) {
        last = maxi(last, expectation_last_tick(&scenario->expectations[i], scenario));
    }
    return last;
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

static sc_result add_user_expectation(replay_t *replay, const level_expectation_t *expectation,
                                      sc_error *error) {
    const user_expectation_t added = {expectation->quantifier, strdup(expectation->text),
                                      expectation->first, expectation->last};
    if (!added.text || !sc_array_append(&replay->expectations, &added, 1, sizeof added)) {
        free(added.text);
        return SC_NO_MEMORY(error);
    }
    undo_push_expectation(&replay->undo);
    return SC_OK;
}

static expectation_status_t evaluate_expectation(replay_t *replay,
                                                 const level_expectation_t *expectation) {
    expectation_status_t found = {0};
    const int32_t end = mini(expectation->last, replay_end(replay));
    for (int32_t tick = expectation->first; tick <= end && !found.settled; tick++) {
        expectation_update(&found, expectation, track_peek(replay->tracks[REPLAY_A], tick));
    }
    return found;
}

sc_result replay_expect(replay_t *replay, const char *text, int32_t first, int32_t last,
                        parsed_expectation_t *read, sc_error *error) {
    replay_seek_finish(replay);
    level_expectation_t expectation = read_expectation(text, replay_tick(replay));
    if (first != NO_TICK) {
        expectation.first = mini(first, last);
        expectation.last = maxi(first, last);
    }
    const sc_result result = sc_condition_parse(expectation.text, &replay_level(replay)->scope,
                                                &expectation.condition, error);
    if (result != SC_OK) {
        return result;
    }
    const expectation_status_t found = evaluate_expectation(replay, &expectation);
    *read = (parsed_expectation_t){.quantifier = expectation.quantifier,
                                   .condition = expectation.text,
                                   .first = expectation.first,
                                   .last = expectation.last == LEVEL_TO_THE_END ? replay_end(replay)
                                                                                : expectation.last,
                                   .holds = expectation_holds(&found, &expectation),
                                   .met_at = NO_TICK};
    if (!read->holds && expectation.quantifier == LEVEL_ALWAYS) {
        level_expectation_t milder = expectation;
        milder.quantifier = LEVEL_EVENTUALLY;
        const expectation_status_t once = evaluate_expectation(replay, &milder);
        read->met_at = once.settled ? once.tick : NO_TICK;
    }
    return add_user_expectation(replay, &expectation, error);
}
