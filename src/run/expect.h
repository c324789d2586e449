/* What a run is expected to do, and whether it does. */
#ifndef RUN_EXPECT_H
#define RUN_EXPECT_H

#include <stdio.h>

#include "run/run.h"

/* Adds an expectation, to be saved with the run, and says whether the run meets it. The text is a
 * condition, after an optional `always`, `never` or `eventually`, over ticks `first` to `last`.
 * With `first` at NO_TICK, a bare condition is about the present tick and the others are about the
 * whole run. */
sc_result run_expect(run *play, const char *text, int32_t first, int32_t last, bool *holds,
                     sc_error *error);

#endif
