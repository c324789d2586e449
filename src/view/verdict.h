/* How a run fares by its expectations, in words. */
#ifndef VIEW_VERDICT_H
#define VIEW_VERDICT_H

#include "replay/expect.h"
#include "view/text.h"

typedef struct verdict {
    expectation_status_t status;
    short_string_t values; /* of the condition's fields at the status's tick, if it fails */
} verdict_t;

/* Start with a zeroed verdict for each expectation, and show them the ticks in order. */
void verdicts_update(verdict_t *verdicts, const level_scenario_t *scenario,
                     const tick_view_t *tick_view);

/* Shows them a run, from tick 0 to `last`. */
void verdicts_play(verdict_t *verdicts, replay_t *replay, int32_t last);

/* "always hero.hp > 0, ticks 10 to 20" */
short_string_t expectation_text(const level_expectation_t *expectation);

/* "false at tick 14: hero.hp = 0" */
short_string_t verdict_failure_text(const verdict_t *verdict,
                                    const level_expectation_t *expectation);

#endif
