/* A sorted list of inputs. */
#include "replay/input_log.h"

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
    return first >= count || sc_array_append(&input_log->inputs, inputs + first, count - first,
                                             sizeof *inputs)
               ? SC_OK
               : SC_NO_MEMORY(error);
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
    to->inputs = (sc_array){0};
    return fill(to, from->inputs.items, first, from->inputs.count, error);
}

void input_log_release(input_log_t *input_log) {
    sc_array_release(&input_log->inputs);
    *input_log = (input_log_t){0};
}

sc_result input_log_reserve(input_log_t *input_log, size_t more, sc_error *error) {
    return sc_array_reserve(&input_log->inputs, more, sizeof(sc_operation)) ? SC_OK
                                                                            : SC_NO_MEMORY(error);
}

void input_log_insert(input_log_t *input_log, const sc_operation *input) {
    sc_operation *inputs = input_log->inputs.items;
    const size_t at = input_log_index(input_log, input->tick + 1);
    memmove(&inputs[at + 1], &inputs[at], (input_log->inputs.count - at) * sizeof *input);
    inputs[at] = *input;
    input_log->inputs.count++;
}

void input_log_remove(input_log_t *input_log, size_t first, input_filter_fn *goes,
                      const sc_operation *like) {
    sc_operation *inputs = input_log->inputs.items;
    size_t kept = first;
    for (size_t i = first; i < input_log->inputs.count; i++) {
        if (!goes(&inputs[i], like)) {
            inputs[kept++] = inputs[i];
        }
    }
    input_log->inputs.count = (uint32_t)kept;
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
    return inputs_from(input_log->inputs.items, input_log->inputs.count, tick);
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
