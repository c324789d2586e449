/* Changed parameters, ready to paste into a level or a game. */
#ifndef REPLAY_PARAM_EXPORT_H
#define REPLAY_PARAM_EXPORT_H

#include <stdio.h>

#include "game/params.h"

typedef enum param_format {
    TUNING_YAML,
    TUNING_C,
    TUNING_FORMATS
} param_format_t;

extern const char *const TUNING_FORMAT_NAMES[TUNING_FORMATS];

/* Lists the parameters that differ from `base`, or all if it is NULL, and returns how many.
 * `changes` has room for SC_PARAM_COUNT. */
size_t tuning_changes(const sc_params *params, const sc_params *base, sc_setting *changes);

/* A `set:` section, or calls of sc_set, one to a line. */
void tuning_write(FILE *out, const sc_setting *settings, size_t count, param_format_t format);

#endif
