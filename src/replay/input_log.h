/* A run's input, from which any tick of it can be simulated again. */
#ifndef REPLAY_INPUT_LOG_H
#define REPLAY_INPUT_LOG_H

#include "base/array.h"
#include "level/level.h"

/* The route steers until the first command, and after each SC_OP_AUTOPILOT. Its commands are
 * not in the log, so that under other parameters it steers afresh. */
typedef struct input_log {
    sc_params start;
    sc_array inputs; /* of sc_operation, in order of tick */
    int32_t end;
    bool edited_live; /* its commands are no longer the file's */
    bool tuned;       /* a parameter has been changed since it was loaded */
} input_log_t;

static inline const sc_operation *input_log_at(const input_log_t *input_log, size_t index) {
    return (const sc_operation *)input_log->inputs.items + index;
}

/* The parameters at tick 0, as the file gives them but for these settings. */
sc_params starting_params(const level_t *level, const sc_setting *settings, size_t count);

/* The file's own input. */
sc_result input_log_load(input_log_t *input_log, const level_t *level, const sc_params *start,
                         sc_error *error);

/* Copies the inputs from this index on, and all else. */
sc_result input_log_copy(input_log_t *to, const input_log_t *from, size_t first, sc_error *error);
void input_log_release(input_log_t *input_log);

/* Makes room for this many more inputs. input_log_insert needs it. */
sc_result input_log_reserve(input_log_t *input_log, size_t more, sc_error *error);

/* After any others of its tick. */
void input_log_insert(input_log_t *input_log, const sc_operation *input);

/* Removes the inputs at this index or later for which `goes` holds, given `like`. */
typedef bool input_filter_fn(const sc_operation *input, const sc_operation *like);
void input_log_remove(input_log_t *input_log, size_t first, input_filter_fn *goes,
                      const sc_operation *like);

/* The index of the first input at or after a tick; the count if there is none. */
size_t inputs_from(const sc_operation *inputs, size_t count, int32_t tick);
size_t input_log_index(const input_log_t *input_log, int32_t tick);

/* Applies the settings among the inputs from index `first` up to `end`. */
void inputs_apply_settings(const sc_operation *inputs, size_t first, size_t end, sc_params *params);

/* Whether it says who drives the first hero: a command, or a return to the autopilot. */
bool input_drives(const sc_operation *input);

#endif
