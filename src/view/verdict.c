#include "view/verdict.h"

#include <string.h>

#include "base/scalar.h"
#include "base/translate.h"
#include "level/level.h"

static short_string_t list_values(const sc_condition *condition, const tick_view_t *tick_view) {
    short_string_t list = {""};
    for (uint32_t i = 0; i < condition->count; i++) {
        const sc_field field = condition->clauses[i].field;
        bool repeated = false;
        for (uint32_t j = 0; j < i; j++) {
            repeated = repeated || !memcmp(&condition->clauses[j].field, &field, sizeof field);
        }
        if (!repeated) {
            const sc_field_text value = sc_field_format(field, tick_view->game);
            short_string_add(&list, "%s%s = %s", i > 0 ? ", " : "",
                             sc_field_name(field, &tick_view->level->scope).text,
                             value.text[0] ? value.text : "(none)");
        }
    }
    return list;
}

void verdicts_update(verdict_t *verdicts, const level_scenario_t *scenario,
                     const tick_view_t *tick_view) {
    const int32_t tick = tick_view_tick(tick_view);
    for (uint32_t i = 0; i < scenario->expectation_count; i++) {
        const level_expectation_t *expectation = &scenario->expectations[i];
        verdict_t *verdict = &verdicts[i];
        if (tick > expectation_last_tick(expectation, scenario)) {
            continue;
        }
        expectation_update(&verdict->status, expectation, tick_view);
        if (verdict->status.tick == tick && !expectation_holds(&verdict->status, expectation)) {
            verdict->values = list_values(&expectation->condition, tick_view);
        }
    }
}

void verdicts_play(verdict_t *verdicts, replay_t *replay, int32_t last) {
    for (int32_t tick = 0; tick <= last; tick++) {
        replay_seek(replay, tick);
        verdicts_update(verdicts, &replay_level(replay)->scenario, replay_current(replay));
    }
}

short_string_t expectation_text(const level_expectation_t *expectation) {
    short_string_t text = short_string_of("%s %s", LEVEL_QUANTIFIER_NAMES[expectation->quantifier],
                                          expectation->text);
    if (expectation->last == expectation->first) {
        short_string_add(&text, tr(", at tick %d"), expectation->first);
    } else if (expectation->last != LEVEL_TO_THE_END) {
        short_string_add(&text, tr(", ticks %d to %d"), expectation->first, expectation->last);
    }
    return text;
}

short_string_t verdict_failure_text(const verdict_t *verdict,
                                    const level_expectation_t *expectation) {
    const int32_t tick = verdict->status.tick;
    if (expectation->quantifier != LEVEL_EVENTUALLY) {
        return short_string_of(expectation->quantifier == LEVEL_ALWAYS ? tr("false at tick %d: %s")
                                                                       : tr("true at tick %d: %s"),
                               tick, verdict->values.text);
    }
    return short_string_of(
        verdict->status.has_nearest
            ? tr("never true; it came nearest at tick %d: %s")
            : tr("never true, and no tick came nearer than another; the last is tick %d: %s"),
        tick, verdict->values.text);
}
