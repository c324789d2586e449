/* Edits to a replay's input log, and the branches that they make. */
#include "replay/edit.h"

#include <stdlib.h>

#include "replay/compare.h"
#include "replay/replay_internal.h"

/* ---- Edits to the next tick ------------------------------------------------------------------ */

/* Changes to the next tick's input: live play, the autopilot's return, and placing the hero. */

/* Readies the input log for up to two new inputs. A future that they will replace is kept for undo,
 * and a leap to another place can always be undone. */
static sc_result begin_change(replay_t *replay, bool is_leap, sc_error *error) {
    replay_seek_finish(replay);
    const int32_t tick = replay_tick(replay);
    if (tick == SC_MAX_TICKS) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "a run ends at tick %d; restart it", tick);
    }
    sc_result result = input_log_reserve(&replay->input_log, 2, error);
    if (result == SC_OK &&
        (is_leap || tick < replay->input_log.end ||
         input_log_index(&replay->input_log, tick + 2) < replay->input_log.inputs.count)) {
        const undo_entry_t entry = {.fork = tick + 1, .tick = tick, .param = NO_PARAM};
        result = undo_push(&replay->undo, &replay->input_log, entry, error);
    }
    return result;
}

static void note_change(replay_t *replay) {
    replay->input_log.edited_live = true;
    replay->edit_count++;
    replay_invalidate_from(replay, replay_tick(replay) + 1);
}

static void end_change(replay_t *replay) {
    note_change(replay);
    replay_step(replay);
}

static bool is_not_just_set(const sc_operation *input, const sc_operation *like) {
    return input->kind != SC_OP_SET || input->tick > like->tick;
}

static bool is_driving_already(const tick_view_t *tick_view, const sc_operation *input) {
    if (input->kind == SC_OP_AUTOPILOT) {
        return tick_view->piloted;
    }
    return input->kind == SC_OP_COMMAND && !tick_view->piloted &&
           sc_command_same(&tick_view->commands[0], &input->command);
}

/* The input replaces the whole future, but for a slider just moved. */
static sc_result take_over(replay_t *replay, sc_operation input, sc_error *error) {
    const sc_result result = begin_change(replay, input.kind == SC_OP_PLACE, error);
    if (result != SC_OK) {
        return result;
    }
    input.tick = replay_tick(replay) + 1;
    input.actor = SC_HERO;
    input_log_remove(&replay->input_log, input_log_index(&replay->input_log, input.tick),
                     is_not_just_set, &input);
    replay->input_log.end = input.tick;
    if (!is_driving_already(replay_current(replay), &input)) {
        input_log_insert(&replay->input_log, &input);
    }
    if (input.kind == SC_OP_PLACE) { /* or the autopilot would take the hero away again */
        input_log_insert(&replay->input_log,
                         &(sc_operation){input.tick, SC_OP_COMMAND, .actor = SC_HERO});
    }
    end_change(replay);
    return SC_OK;
}

sc_result replay_play(replay_t *replay, const sc_command *command, sc_error *error) {
    const sc_operation input = {.kind = SC_OP_COMMAND, .command = sc_command_normalize(command)};
    return take_over(replay, input, error);
}

sc_result replay_resume_autopilot(replay_t *replay, sc_error *error) {
    if (replay_level(replay)->route_count == 0) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "this level has no route for the autopilot");
    }
    return take_over(replay, (sc_operation){.kind = SC_OP_AUTOPILOT}, error);
}

sc_result replay_place(replay_t *replay, sc_point foot, sc_error *error) {
    const sc_point origin = sc_world_origin(replay_level(replay)->desc.world);
    const double offsets[] = {foot.x - origin.x, foot.y - origin.y, foot.z - origin.z};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        if (!(fabs(offsets[i]) <= SC_MAX_WORLD_WIDTH)) {
            return SC_FAIL(error, SC_OUT_OF_RANGE, "that place is over %d m from the level",
                           SC_MAX_WORLD_WIDTH);
        }
    }
    return take_over(replay, (sc_operation){.kind = SC_OP_PLACE, .at = foot}, error);
}

/* Who drives at a tick: the last input up to it that says. */
static sc_operation driver_at(const input_log_t *input_log, int32_t tick) {
    size_t i = input_log_index(input_log, tick + 1);
    while (i > 0 && !input_drives(input_log_at(input_log, i - 1))) {
        i--;
    }
    sc_operation driver = i > 0 ? *input_log_at(input_log, i - 1)
                                : (sc_operation){.kind = SC_OP_AUTOPILOT, .actor = SC_HERO};
    driver.tick = tick;
    return driver;
}

static bool drives_until(const sc_operation *input, const sc_operation *like) {
    return input_drives(input) && input->tick <= like->tick;
}

sc_result replay_amend(replay_t *replay, const sc_command *command, sc_error *error) {
    const sc_result result = begin_change(replay, false, error);
    if (result != SC_OK) {
        return result;
    }
    const sc_operation amended = {replay_tick(replay) + 1, SC_OP_COMMAND, SC_HERO,
                                  .command = *command};
    const sc_operation afterwards = driver_at(&replay->input_log, amended.tick + 1);
    input_log_remove(&replay->input_log, input_log_index(&replay->input_log, amended.tick),
                     drives_until, &afterwards);
    input_log_insert(&replay->input_log, &amended);
    input_log_insert(&replay->input_log, &afterwards);
    end_change(replay);
    return SC_OK;
}

sc_result replay_branch(replay_t *replay, const sc_command *commands, size_t count,
                        sc_error *error) {
    replay_seek_finish(replay);
    input_log_t *input_log = &replay->input_log;
    const int32_t tick = replay_tick(replay);
    if (count > (size_t)(SC_MAX_TICKS - tick)) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "a run ends at tick %d; restart it", SC_MAX_TICKS);
    }
    sc_result result = input_log_reserve(input_log, count + SC_MAX_HEROES, error);
    result = result == SC_OK ? begin_change(replay, true, error) : result;
    if (result != SC_OK) {
        return result;
    }
    const sc_operation next = {.tick = tick + 1};
    input_log_remove(input_log, input_log_index(input_log, next.tick), is_not_just_set, &next);
    for (uint32_t slot = 1; slot < replay_current(replay)->game->header->hero_count; slot++) {
        input_log_insert(input_log, &(sc_operation){next.tick, SC_OP_COMMAND,
                                                    .actor = (int16_t)sc_hero_actor(slot)});
    }
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || !sc_command_same(&commands[i], &commands[i - 1])) {
            input_log_insert(input_log,
                             &(sc_operation){next.tick + (int32_t)i, SC_OP_COMMAND, SC_HERO,
                                             .command = sc_command_normalize(&commands[i])});
        }
    }
    input_log->end = tick + (int32_t)count;
    note_change(replay);
    return SC_OK;
}

/* ---- Edits that simulate again --------------------------------------------------------------- */

/* Changes that simulate again: a parameter, a restart, an undo, and a reloaded level. */

static void swap_input_logs(input_log_t *a, input_log_t *b) {
    const input_log_t held = *a;
    *a = *b;
    *b = held;
}

/* Swaps in an input log that differs from `fork` on, and may need another baked level. `other`
 * is left with whichever input log is not in use. */
static sc_result change_input_log(replay_t *replay, input_log_t *other, level_instance_t *instance,
                                  int32_t fork, sc_error *error) {
    swap_input_logs(&replay->input_log, other);
    replay->edit_count++;
    if (instance == replay->tracks[REPLAY_A]->level_instance &&
        level_instance_suits(instance, &replay->input_log.start)) {
        replay_invalidate_from(replay, fork);
        return SC_OK;
    }
    const sc_result result = replay_build_tracks(replay, instance, replay_versus(replay), error);
    if (result != SC_OK) {
        swap_input_logs(&replay->input_log, other);
    }
    return result;
}

/* Expectations belong to no one input log, so they can still be taken back. */
static void forget_futures(replay_t *replay) {
    undo_clear(&replay->undo);
    for (size_t i = 0; i < replay->expectations.count; i++) {
        undo_push_expectation(&replay->undo);
    }
}

/* The same as change_input_log, as a branch that can be undone. */
static sc_result branch_to(replay_t *replay, input_log_t *other, undo_entry_t entry,
                           sc_error *error) {
    const sc_result result = change_input_log(
        replay, other, replay->tracks[REPLAY_A]->level_instance, entry.fork, error);
    if (result == SC_OK && undo_push(&replay->undo, other, entry, NULL) != SC_OK) {
        forget_futures(replay); /* the older branches no longer fit this input log */
    }
    return result;
}

/* The tick on show, or that will be once a seek has ended. */
static int32_t present_tick(replay_t *replay) {
    if (replay->until.count > 0) {
        replay_seek_cancel(replay);
    }
    return replay->seek_target;
}

static bool sets_same_param(const sc_operation *input, const sc_operation *like) {
    return input->kind == SC_OP_SET && input->setting.param == like->setting.param;
}

sc_result replay_set(replay_t *replay, sc_setting setting, edit_span_t span, sc_error *error) {
    const int32_t tick = present_tick(replay);
    const bool whole = span == WHOLE_RUN || SC_PARAMS[setting.param].fixed;
    const sc_operation input = {whole ? 0 : tick + 1, SC_OP_SET, SC_HERO, .setting = setting};
    input_log_t other;
    sc_result result = input_log_copy(&other, &replay->input_log, 0, error);
    if (result == SC_OK) {
        result = input_log_reserve(&other, 1, error);
    }
    if (result == SC_OK) {
        other.tuned = true;
        input_log_remove(&other, input_log_index(&other, input.tick), sets_same_param, &input);
        if (whole) {
            sc_params_apply(&other.start, &setting, 1);
        } else {
            input_log_insert(&other, &input);
        }
        const undo_entry_t entry = {
            .fork = input.tick, .tick = tick, .param = (int32_t)setting.param};
        result = branch_to(replay, &other, entry, error);
    }
    input_log_release(&other);
    return result;
}

static bool is_from_file(const sc_operation *input, const level_scenario_t *scenario) {
    for (size_t i = inputs_from(scenario->inputs, scenario->input_count, input->tick);
         i < scenario->input_count && scenario->inputs[i].tick == input->tick; i++) {
        if (sets_same_param(&scenario->inputs[i], input) &&
            scenario->inputs[i].setting.value == input->setting.value) {
            return true;
        }
    }
    return false;
}

static bool is_slider_move(const replay_t *replay, const sc_operation *input) {
    return input->kind == SC_OP_SET && !is_from_file(input, &replay_level(replay)->scenario);
}

sc_result replay_restart(replay_t *replay, sc_error *error) {
    const int32_t tick = present_tick(replay);
    sc_params start = replay->input_log.start;
    for (size_t i = 0; i < input_log_index(&replay->input_log, tick + 2); i++) {
        if (is_slider_move(replay, input_log_at(&replay->input_log, i))) {
            sc_params_apply(&start, &input_log_at(&replay->input_log, i)->setting, 1);
        }
    }
    input_log_t other;
    sc_result result = input_log_load(&other, replay_level(replay), &start, error);
    if (result == SC_OK) {
        other.tuned = replay->input_log.tuned;
        result = branch_to(replay, &other, (undo_entry_t){.tick = tick, .param = NO_PARAM}, error);
    }
    if (result == SC_OK) {
        replay_seek(replay, 0);
    }
    input_log_release(&other);
    return result;
}

sc_result replay_undo(replay_t *replay, sc_error *error) {
    if (replay->undo.count == 0) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "there is nothing to undo");
    }
    if (replay_undoes_expectation(replay)) {
        free(user_expectation(replay, --replay->expectations.count)->text);
        replay->edit_count++;
        undo_drop_newest(&replay->undo);
        return SC_OK;
    }
    const undo_entry_t *newest = &replay->undo.entries[replay->undo.count - 1];
    input_log_t old;
    sc_result result = undo_rebuild(&replay->undo, &replay->input_log, &old, error);
    if (result == SC_OK) {
        result = change_input_log(replay, &old, replay->tracks[REPLAY_A]->level_instance,
                                  newest->fork, error);
    }
    if (result == SC_OK) {
        replay_seek_begin(replay, newest->tick);
        undo_drop_newest(&replay->undo);
    }
    input_log_release(&old);
    return result;
}

bool replay_undoes_expectation(const replay_t *replay) {
    return replay->undo.count > 0 && replay->undo.entries[replay->undo.count - 1].is_expectation;
}

int32_t replay_undo_tick(const replay_t *replay) {
    const bool is_branch = replay->undo.count > 0 && !replay_undoes_expectation(replay);
    return is_branch ? replay->undo.entries[replay->undo.count - 1].fork : replay_end(replay);
}

size_t replay_undo_count(const replay_t *replay) {
    return replay->undo.count;
}

/* The new file's parameters and input, under whatever has been changed by hand. */
static sc_result carry_over(const replay_t *replay, const level_t *level, input_log_t *other,
                            sc_error *error) {
    const input_log_t *input_log = &replay->input_log;
    const sc_params old_file = replay_file_params(replay);
    sc_params start = starting_params(level, NULL, 0);
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        const sc_setting setting = {i, sc_params_get(&input_log->start, i)};
        if (setting.value != sc_params_get(&old_file, i)) {
            sc_params_apply(&start, &setting, 1);
        }
    }
    sc_result result = input_log->edited_live ? input_log_copy(other, input_log, 0, error)
                                              : input_log_load(other, level, &start, error);
    other->start = start;
    other->tuned = input_log->tuned;
    for (size_t i = 0; result == SC_OK && !input_log->edited_live && i < input_log->inputs.count;
         i++) {
        if (is_slider_move(replay, input_log_at(input_log, i))) {
            result = input_log_reserve(other, 1, error);
            if (result == SC_OK) {
                input_log_insert(other, input_log_at(input_log, i));
            }
        }
    }
    return result;
}

sc_result replay_reload(replay_t *replay, level_t *level, sc_error *error) {
    present_tick(replay);
    input_log_t other;
    level_instance_t *instance = NULL;
    sc_result result = carry_over(replay, level, &other, error);
    if (result == SC_OK) {
        result = level_instance_create(level, &other.start, &instance, error);
    } else {
        level_destroy(level);
    }
    if (result == SC_OK) {
        result = change_input_log(replay, &other, instance, 0, error);
    }
    if (result == SC_OK) {
        forget_futures(replay);
    }
    level_instance_release(instance);
    input_log_release(&other);
    return result;
}

sc_params replay_next_params(const replay_t *replay) {
    const input_log_t *input_log = &replay->input_log;
    const bool is_known = !replay_is_seeking(replay);
    sc_params params = is_known ? replay_current(replay)->game->params : input_log->start;
    inputs_apply_settings(input_log->inputs.items,
                          is_known ? input_log_index(input_log, replay->seek_target + 1) : 0,
                          input_log_index(input_log, replay->seek_target + 2), &params);
    return params;
}

sc_params replay_file_params(const replay_t *replay) {
    return starting_params(replay_level(replay), NULL, 0);
}

bool replay_is_edited(const replay_t *replay) {
    return replay->input_log.edited_live || replay->input_log.tuned ||
           replay->expectations.count > 0;
}

bool replay_is_played(const replay_t *replay) {
    return replay->input_log.edited_live;
}

uint64_t replay_revision(const replay_t *replay) {
    return replay->edit_count + replay->undo.wishes_pushed;
}
