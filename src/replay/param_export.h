/* Changed parameters, ready to paste into a level or a game. */
#ifndef REPLAY_PARAM_EXPORT_H
#define REPLAY_PARAM_EXPORT_H

#include <stdio.h>

#include "game/params.h"

typedef enum param_format {
    PARAM_FORMAT_YAML,
    PARAM_FORMAT_C,
    PARAM_FORMATS
} param_format_t;

extern const char *const PARAM_FORMAT_NAMES[PARAM_FORMATS];

/* Lists the parameters that differ from `base`, or all if it is NULL, and returns how many.
 * `changes` has room for SC_PARAM_COUNT. */
size_t param_export_changes(const sc_params *params, const sc_params *base, sc_setting *changes);

/* A `set:` section, or calls of sc_set, one to a line. */
void param_export_write(FILE *out, const sc_setting *settings, size_t count, param_format_t format);

#endif
