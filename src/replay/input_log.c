/* A sorted list of inputs. */
#include "replay/input_log.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

static bool is_opening_setting(const level_input_t *input, const level_input_t *like) {
    (void)like;
    return input->tick == 0 && input->kind == LEVEL_INPUT_SETTING;
}

sc_params starting_params(const level_t *place, const sc_setting *settings, size_t count) {
    sc_params params = level_params(place);
    const level_scenario_t *script = &place->script;
    inputs_apply_settings(script->inputs, 0, inputs_from(script->inputs, script->input_count, 1),
                          &params);
    sc_params_apply(&params, settings, count);
    return params;
}

/* Fills an empty tape with `inputs[first]` up to `inputs[count]`. */
static sc_result fill(input_log_t *reel, const level_input_t *inputs, size_t first, size_t count,
                      sc_error *error) {
    if (first >= count) {
        return SC_OK;
    }
    reel->inputs = reallocarray(NULL, count - first, sizeof *inputs);
    if (!reel->inputs) {
        return SC_NO_MEMORY(error);
    }
    reel->count = reel->capacity = count - first;
    memcpy(reel->inputs, inputs + first, reel->count * sizeof *inputs);
    return SC_OK;
}

sc_result input_log_load(input_log_t *reel, const level_t *place, const sc_params *start,
                         sc_error *error) {
    *reel = (input_log_t){.start = *start, .end = place->script.ticks};
    const sc_result result = fill(reel, place->script.inputs, 0, place->script.input_count, error);
    input_log_remove(reel, 0, is_opening_setting, NULL);
    return result;
}

sc_result input_log_copy(input_log_t *to, const input_log_t *from, size_t first, sc_error *error) {
    *to = *from;
    to->inputs = NULL;
    to->count = to->capacity = 0;
    return fill(to, from->inputs, first, from->count, error);
}

void input_log_release(input_log_t *reel) {
    free(reel->inputs);
    *reel = (input_log_t){0};
}

sc_result input_log_reserve(input_log_t *reel, size_t more, sc_error *error) {
    if (reel->count + more <= reel->capacity) {
        return SC_OK;
    }
    const size_t capacity = reel->count + more + reel->capacity / 4;
    level_input_t *inputs = reallocarray(reel->inputs, capacity, sizeof *inputs);
    if (!inputs) {
        return SC_NO_MEMORY(error);
    }
    reel->inputs = inputs;
    reel->capacity = capacity;
    return SC_OK;
}

void input_log_insert(input_log_t *reel, const level_input_t *input) {
    const size_t at = input_log_index(reel, input->tick + 1);
    memmove(&reel->inputs[at + 1], &reel->inputs[at], (reel->count - at) * sizeof *input);
    reel->inputs[at] = *input;
    reel->count++;
}

void input_log_remove(input_log_t *reel, size_t first, input_filter_fn *goes,
                      const level_input_t *like) {
    size_t kept = first;
    for (size_t i = first; i < reel->count; i++) {
        if (!goes(&reel->inputs[i], like)) {
            reel->inputs[kept++] = reel->inputs[i];
        }
    }
    reel->count = kept;
}

size_t inputs_from(const level_input_t *inputs, size_t count, int32_t tick) {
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

size_t input_log_index(const input_log_t *reel, int32_t tick) {
    return inputs_from(reel->inputs, reel->count, tick);
}

void inputs_apply_settings(const level_input_t *inputs, size_t first, size_t end,
                           sc_params *params) {
    for (size_t i = first; i < end; i++) {
        if (inputs[i].kind == LEVEL_INPUT_SETTING) {
            sc_params_apply(params, &inputs[i].setting, 1);
        }
    }
}

bool input_drives(const level_input_t *input) {
    return input->kind == LEVEL_INPUT_COMMAND || input->kind == LEVEL_INPUT_AUTOPILOT;
}

sc_command command_tidy(const sc_command *command) {
    sc_command tidy = *command;
    tidy.move_x += 0.0f;
    tidy.move_z += 0.0f;
    tidy.pitch += 0.0f;
    tidy.yaw = tidy.steer_yaw ? tidy.yaw + 0.0f : 0;
    return tidy;
}

bool command_same(const sc_command *a, const sc_command *b) {
    return a->move_x == b->move_x && a->move_z == b->move_z && a->yaw == b->yaw &&
           a->pitch == b->pitch && a->jump == b->jump && a->attack == b->attack &&
           a->light == b->light && a->steer_yaw == b->steer_yaw;
}
