/* One of an audit's runs as a recording, whose `expect` states what it shows. */
#ifndef ANALYSIS_AUDIT_RECORDING_H
#define ANALYSIS_AUDIT_RECORDING_H

#include <stdio.h>

#include "analysis/audit.h"

/* `game` is the one that was audited. `caption` takes the place of the level's title and notes. */
sc_result audit_write_recording(FILE *stream, const level_t *level, const sc_game_state *game,
                                const audit_run_t *run, const level_text_t *caption,
                                sc_error *error);

#endif
