/* Run B: the same input under other parameters, while a route steers each run on its own. */
#ifndef RUN_COMPARE_H
#define RUN_COMPARE_H

#include "run/run.h"

/* Replaces B, or with no settings ends it. They hold throughout, whatever else is set later. It
 * may leave the run seeking: call run_work. */
sc_result run_set_versus(run *play, setting_list settings, sc_error *error);
setting_list run_versus(const run *play);

/* The first tick of the two timelines at which a field differs, or NO_TICK. */
int32_t run_first_difference(const run *play);

/* Lists up to `most` of the fields that differ, and returns how many do. The hash is left out: it
 * also covers timers that may never come to matter. */
uint32_t differing_fields(const moment *a, const moment *b, sc_field *fields, uint32_t most);

#endif
