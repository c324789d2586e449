/* A sorted list of inputs. */
#include "replay/input_log.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

static bool is_opening_setting(const sc_operation *input, const sc_operation *like) {
    (void)like;
    return input->tick == 0 && input->kind == SC_OP_SET;
}

sc_params starting_params(const level_t *level, const sc_setting *settings, size_t count) {
    sc_params params = level_params(level);
    const level_scenario_t *scenario = &level->scenario;
    inputs_apply_settings(scenario->inputs, 0,
                          inputs_from(scenario->inputs, scenario->input_count, 1), &params);
    sc_params_apply(&params, settings, count);
    return params;
}

/* Fills an empty input log with `inputs[first]` up to `inputs[count]`. */
static sc_result fill(input_log_t *input_log, const sc_operation *inputs, size_t first,
                      size_t count, sc_error *error) {
    if (first >= count) {
        return SC_OK;
    }
    input_log->inputs = reallocarray(NULL, count - first, sizeof *inputs);
    if (!input_log->inputs) {
        return SC_NO_MEMORY(error);
    }
    input_log->count = input_log->capacity = count - first;
    memcpy(input_log->inputs, inputs + first, input_log->count * sizeof *inputs);
    return SC_OK;
}

sc_result input_log_load(input_log_t *input_log, const level_t *level, const sc_params *start,
                         sc_error *error) {
    *input_log = (input_log_t){.start = *start, .end = level->scenario.ticks};
    const sc_result result =
        fill(input_log, level->scenario.inputs, 0, level->scenario.input_count, error);
    input_log_remove(input_log, 0, is_opening_setting, NULL);
    return result;
}

sc_result input_log_copy(input_log_t *to, const input_log_t *from, size_t first, sc_error *error) {
    *to = *from;
    to->inputs = NULL;
    to->count = to->capacity = 0;
    return fill(to, from->inputs, first, from->count, error);
}

void input_log_release(input_log_t *input_log) {
    free(input_log->inputs);
    *input_log = (input_log_t){0};
}

sc_result input_log_reserve(input_log_t *input_log, size_t more, sc_error *error) {
    if (input_log->count + more <= input_log->capacity) {
        return SC_OK;
    }
    const size_t capacity = input_log->count + more + input_log->capacity / 4;
    sc_operation *inputs = reallocarray(input_log->inputs, capacity, sizeof *inputs);
    if (!inputs) {
        return SC_NO_MEMORY(error);
    }
    input_log->inputs = inputs;
    input_log->capacity = capacity;
    return SC_OK;
}

void input_log_insert(input_log_t *input_log, const sc_operation *input) {
    const size_t at = input_log_index(input_log, input->tick + 1);
    memmove(&input_log->inputs[at + 1], &input_log->inputs[at],
            (input_log->count - at) * sizeof *input);
    input_log->inputs[at] = *input;
    input_log->count++;
}

void input_log_remove(input_log_t *input_log, size_t first, input_filter_fn *goes,
                      const sc_operation *like) {
    size_t kept = first;
    for (size_t i = first; i < input_log->count; i++) {
        if (!goes(&input_log->inputs[i], like)) {
            input_log->inputs[kept++] = input_log->inputs[i];
        }
    }
    input_log->count = kept;
}

size_t inputs_from(const sc_operation *inputs, size_t count, int32_t tick) {
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        if (inputs[middle].tick < tick) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

size_t input_log_index(const input_log_t *input_log, int32_t tick) {
    return inputs_from(input_log->inputs, input_log->count, tick);
}

void inputs_apply_settings(const sc_operation *inputs, size_t first, size_t end,
                           sc_params *params) {
    for (size_t i = first; i < end; i++) {
        if (inputs[i].kind == SC_OP_SET) {
            sc_params_apply(params, &inputs[i].setting, 1);
        }
    }
}

bool input_drives(const sc_operation *input) {
    return input->actor == SC_HERO &&
           (input->kind == SC_OP_COMMAND || input->kind == SC_OP_AUTOPILOT);
}
