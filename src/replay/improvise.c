/* Changes to the next tick's input: live play, the autopilot's return, and placing the hero. */
#include "replay/edit.h"
#include "replay/replay_internal.h"

/* Readies the input log for up to two new inputs. A future that they will replace is kept for undo,
 * and a leap to another place can always be undone. */
static sc_result begin_change(replay_t *replay, bool is_leap, sc_error *error) {
    replay_seek_finish(replay);
    const int32_t tick = replay_tick(replay);
    if (tick == LEVEL_MAX_TICKS) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "a run ends at tick %d; restart it", tick);
    }
    sc_result result = input_log_reserve(&replay->input_log, 2, error);
    if (result == SC_OK &&
        (is_leap || tick < replay->input_log.end ||
         input_log_index(&replay->input_log, tick + 2) < replay->input_log.count)) {
        const undo_entry_t entry = {.fork = tick + 1, .tick = tick, .param = NO_PARAM};
        result = undo_push(&replay->undo, &replay->input_log, entry, error);
    }
    return result;
}

static void end_change(replay_t *replay) {
    replay->input_log.edited_live = true;
    replay->edit_count++;
    replay_invalidate_from(replay, replay_tick(replay) + 1);
    replay_step(replay);
}

static bool is_not_just_set(const level_input_t *input, const level_input_t *like) {
    return input->kind != LEVEL_INPUT_SETTING || input->tick > like->tick;
}

static bool is_driving_already(const tick_view_t *tick_view, const level_input_t *input) {
    if (input->kind == LEVEL_INPUT_AUTOPILOT) {
        return tick_view->piloted;
    }
    return input->kind == LEVEL_INPUT_COMMAND && !tick_view->piloted &&
           command_same(&tick_view->command, &input->command);
}

/* The input replaces the whole future, but for a slider just moved. */
static sc_result take_over(replay_t *replay, level_input_t input, sc_error *error) {
    const sc_result result = begin_change(replay, input.kind == LEVEL_INPUT_PLACE, error);
    if (result != SC_OK) {
        return result;
    }
    input.tick = replay_tick(replay) + 1;
    input_log_remove(&replay->input_log, input_log_index(&replay->input_log, input.tick),
                     is_not_just_set, &input);
    replay->input_log.end = input.tick;
    if (!is_driving_already(replay_current(replay), &input)) {
        input_log_insert(&replay->input_log, &input);
    }
    if (input.kind == LEVEL_INPUT_PLACE) { /* or the autopilot would take the hero away again */
        input_log_insert(&replay->input_log,
                         &(level_input_t){.tick = input.tick, .kind = LEVEL_INPUT_COMMAND});
    }
    end_change(replay);
    return SC_OK;
}

sc_result replay_play(replay_t *replay, const sc_command *command, sc_error *error) {
    const level_input_t input = {.kind = LEVEL_INPUT_COMMAND, .command = command_tidy(command)};
    return take_over(replay, input, error);
}

sc_result replay_resume_autopilot(replay_t *replay, sc_error *error) {
    if (replay_level(replay)->route_count == 0) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "this level has no route for the autopilot");
    }
    return take_over(replay, (level_input_t){.kind = LEVEL_INPUT_AUTOPILOT}, error);
}

sc_result replay_place(replay_t *replay, sc_point foot, sc_error *error) {
    const sc_point origin = sc_world_origin(replay_level(replay)->world);
    const double offsets[] = {foot.x - origin.x, foot.y - origin.y, foot.z - origin.z};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        if (!(fabs(offsets[i]) <= SC_MAX_WORLD_WIDTH)) {
            return SC_FAIL(error, SC_OUT_OF_RANGE, "that place is over %d m from the level",
                           SC_MAX_WORLD_WIDTH);
        }
    }
    return take_over(replay, (level_input_t){.kind = LEVEL_INPUT_PLACE, .place = foot}, error);
}

/* Who drives at a tick: the last input up to it that says. */
static level_input_t driver_at(const input_log_t *input_log, int32_t tick) {
    size_t i = input_log_index(input_log, tick + 1);
    while (i > 0 && !input_drives(&input_log->inputs[i - 1])) {
        i--;
    }
    level_input_t driver =
        i > 0 ? input_log->inputs[i - 1] : (level_input_t){.kind = LEVEL_INPUT_AUTOPILOT};
    driver.tick = tick;
    return driver;
}

static bool drives_until(const level_input_t *input, const level_input_t *like) {
    return input_drives(input) && input->tick <= like->tick;
}

sc_result replay_amend(replay_t *replay, const sc_command *command, sc_error *error) {
    const sc_result result = begin_change(replay, false, error);
    if (result != SC_OK) {
        return result;
    }
    const level_input_t amended = {
        .tick = replay_tick(replay) + 1, .kind = LEVEL_INPUT_COMMAND, .command = *command};
    const level_input_t afterwards = driver_at(&replay->input_log, amended.tick + 1);
    input_log_remove(&replay->input_log, input_log_index(&replay->input_log, amended.tick),
                     drives_until, &afterwards);
    input_log_insert(&replay->input_log, &amended);
    input_log_insert(&replay->input_log, &afterwards);
    end_change(replay);
    return SC_OK;
}
