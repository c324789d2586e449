/* What a run is expected to do, and whether it does. */
#ifndef REPLAY_EXPECT_H
#define REPLAY_EXPECT_H

#include "level/scenario.h"
#include "replay/replay.h"

/* How one expectation is faring. Start it from zero, and show it the ticks in order. */
typedef struct expectation_status {
    bool settled; /* no later tick can change it */
    bool seen;    /* it has been shown a tick of its range */

    /* The tick that settled it. Until then, for `eventually`, the one that came nearest, or the
     * latest while all have missed alike. */
    int32_t tick;
    bool has_nearest;
    double miss; /* at `tick` */
} expectation_status_t;

void expectation_update(expectation_status_t *result, const level_expectation_t *expectation,
                        const tick_view_t *tick_view);
bool expectation_holds(const expectation_status_t *result, const level_expectation_t *expectation);

/* The last tick by which it is judged. */
int32_t expectation_last_tick(const level_expectation_t *expectation,
                              const level_scenario_t *scenario);

/* The scenario's length, or as much further as an expectation names. */
int32_t expectations_last_tick(const level_scenario_t *scenario);

/* How a new expectation was read, and how the run fares by it. */
typedef struct parsed_expectation {
    level_quantifier_t quantifier;
    const char *condition; /* within the text that was given */
    int32_t first, last;
    bool holds;
    int32_t met_at; /* for an `always` that fails, the first tick that meets it; else NO_TICK */
} parsed_expectation_t;

/* Adds an expectation, to be saved with the run or taken back by replay_undo. The text is a
 * condition, after an optional `always`, `never` or `eventually`, over ticks `first` to `last`.
 * With `first` at NO_TICK, a bare condition is about the present tick and the others are about the
 * whole run. The run must not be forward-only. */
sc_result replay_expect(replay_t *replay, const char *text, int32_t first, int32_t last,
                        parsed_expectation_t *read, sc_error *error);

#endif
