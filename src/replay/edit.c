/* Changes that play a stretch again: a parameter, a restart, an undo, and a reloaded level. */
#include <stdlib.h>

#include "replay/compare.h"
#include "replay/edit.h"
#include "replay/replay_internal.h"

static void swap_input_logs(input_log_t *a, input_log_t *b) {
    const input_log_t held = *a;
    *a = *b;
    *b = held;
}

/* Swaps in a tape that differs from `fork` on, and may need another stage. `other` is left with
 * whichever tape is not in use. */
static sc_result change_input_log(replay_t *play, input_log_t *other, level_instance_t *site,
                                  int32_t fork, sc_error *error) {
    swap_input_logs(&play->tape, other);
    play->edit_count++;
    if (site == play->lanes[REPLAY_A]->venue && level_instance_suits(site, &play->tape.start)) {
        replay_invalidate_from(play, fork);
        return SC_OK;
    }
    const sc_result result = replay_build_tracks(play, site, replay_versus(play), error);
    if (result != SC_OK) {
        swap_input_logs(&play->tape, other);
    }
    return result;
}

/* Expectations belong to no one tape, so they can still be taken back. */
static void forget_futures(replay_t *play) {
    undo_clear(&play->undo);
    for (size_t i = 0; i < play->wish_count; i++) {
        undo_push_expectation(&play->undo);
    }
}

/* The same as change_tape, as a branch that can be undone. */
static sc_result branch_to(replay_t *play, input_log_t *other, undo_entry_t where,
                           sc_error *error) {
    const sc_result result =
        change_input_log(play, other, play->lanes[REPLAY_A]->venue, where.fork, error);
    if (result == SC_OK && undo_push(&play->undo, other, where, NULL) != SC_OK) {
        forget_futures(play); /* the older branches no longer fit this tape */
    }
    return result;
}

/* The tick on show, or that will be once a seek has ended. */
static int32_t present_tick(replay_t *play) {
    if (play->until.count > 0) {
        replay_seek_cancel(play);
    }
    return play->goal;
}

static bool sets_same_param(const level_input_t *input, const level_input_t *like) {
    return input->kind == LEVEL_INPUT_SETTING && input->setting.param == like->setting.param;
}

sc_result replay_set(replay_t *play, sc_setting setting, edit_span_t span, sc_error *error) {
    const int32_t tick = present_tick(play);
    const bool whole = span == WHOLE_RUN || SC_PARAMS[setting.param].fixed;
    const level_input_t input = {
        .tick = whole ? 0 : tick + 1, .kind = LEVEL_INPUT_SETTING, .setting = setting};
    input_log_t other;
    sc_result result = input_log_copy(&other, &play->tape, 0, error);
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
        const undo_entry_t where = {
            .fork = input.tick, .tick = tick, .param = (int32_t)setting.param};
        result = branch_to(play, &other, where, error);
    }
    input_log_release(&other);
    return result;
}

static bool is_from_file(const level_input_t *input, const level_scenario_t *script) {
    for (size_t i = inputs_from(script->inputs, script->input_count, input->tick);
         i < script->input_count && script->inputs[i].tick == input->tick; i++) {
        if (sets_same_param(&script->inputs[i], input) &&
            script->inputs[i].setting.value == input->setting.value) {
            return true;
        }
    }
    return false;
}

static bool is_slider_move(const replay_t *play, const level_input_t *input) {
    return input->kind == LEVEL_INPUT_SETTING && !is_from_file(input, &replay_level(play)->script);
}

sc_result replay_restart(replay_t *play, sc_error *error) {
    const int32_t tick = present_tick(play);
    sc_params start = play->tape.start;
    for (size_t i = 0; i < input_log_index(&play->tape, tick + 2); i++) {
        if (is_slider_move(play, &play->tape.inputs[i])) {
            sc_params_apply(&start, &play->tape.inputs[i].setting, 1);
        }
    }
    input_log_t other;
    sc_result result = input_log_load(&other, replay_level(play), &start, error);
    if (result == SC_OK) {
        other.tuned = play->tape.tuned;
        result = branch_to(play, &other, (undo_entry_t){.tick = tick, .param = NO_PARAM}, error);
    }
    if (result == SC_OK) {
        replay_seek(play, 0);
    }
    input_log_release(&other);
    return result;
}

sc_result replay_undo(replay_t *play, sc_error *error) {
    if (play->undo.count == 0) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "there is nothing to undo");
    }
    if (replay_undoes_expectation(play)) {
        free(play->wishes[--play->wish_count].text);
        play->edit_count++;
        undo_drop_newest(&play->undo);
        return SC_OK;
    }
    const undo_entry_t *newest = &play->undo.branches[play->undo.count - 1];
    input_log_t old;
    sc_result result = undo_rebuild(&play->undo, &play->tape, &old, error);
    if (result == SC_OK) {
        result = change_input_log(play, &old, play->lanes[REPLAY_A]->venue, newest->fork, error);
    }
    if (result == SC_OK) {
        replay_seek_begin(play, newest->tick);
        undo_drop_newest(&play->undo);
    }
    input_log_release(&old);
    return result;
}

bool replay_undoes_expectation(const replay_t *play) {
    return play->undo.count > 0 && play->undo.branches[play->undo.count - 1].is_wish;
}

int32_t replay_undo_tick(const replay_t *play) {
    const bool is_branch = play->undo.count > 0 && !replay_undoes_expectation(play);
    return is_branch ? play->undo.branches[play->undo.count - 1].fork : replay_end(play);
}

size_t replay_undo_count(const replay_t *play) {
    return play->undo.count;
}

/* The new file's parameters and input, under whatever has been changed by hand. */
static sc_result carry_over(const replay_t *play, const level_t *place, input_log_t *other,
                            sc_error *error) {
    const input_log_t *reel = &play->tape;
    const sc_params old_file = replay_file_params(play);
    sc_params start = starting_params(place, NULL, 0);
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        const sc_setting setting = {i, sc_params_get(&reel->start, i)};
        if (setting.value != sc_params_get(&old_file, i)) {
            sc_params_apply(&start, &setting, 1);
        }
    }
    sc_result result = reel->improvised ? input_log_copy(other, reel, 0, error)
                                        : input_log_load(other, place, &start, error);
    other->start = start;
    other->tuned = reel->tuned;
    for (size_t i = 0; result == SC_OK && !reel->improvised && i < reel->count; i++) {
        if (is_slider_move(play, &reel->inputs[i])) {
            result = input_log_reserve(other, 1, error);
            if (result == SC_OK) {
                input_log_insert(other, &reel->inputs[i]);
            }
        }
    }
    return result;
}

sc_result replay_reload(replay_t *play, level_t *place, sc_error *error) {
    present_tick(play);
    input_log_t other;
    level_instance_t *site = NULL;
    sc_result result = carry_over(play, place, &other, error);
    if (result == SC_OK) {
        result = level_instance_create(place, &other.start, &site, error);
    } else {
        level_destroy(place);
    }
    if (result == SC_OK) {
        result = change_input_log(play, &other, site, 0, error);
    }
    if (result == SC_OK) {
        forget_futures(play);
    }
    level_instance_release(site);
    input_log_release(&other);
    return result;
}

sc_params replay_next_params(const replay_t *play) {
    const input_log_t *reel = &play->tape;
    const bool is_known = !replay_is_seeking(play);
    sc_params params = is_known ? replay_current(play)->frame.params : reel->start;
    inputs_apply_settings(reel->inputs, is_known ? input_log_index(reel, play->goal + 1) : 0,
                          input_log_index(reel, play->goal + 2), &params);
    return params;
}

sc_params replay_file_params(const replay_t *play) {
    return starting_params(replay_level(play), NULL, 0);
}

bool replay_is_edited(const replay_t *play) {
    return play->tape.improvised || play->tape.tuned || play->wish_count > 0;
}

bool replay_is_played(const replay_t *play) {
    return play->tape.improvised;
}

uint64_t replay_revision(const replay_t *play) {
    return play->edit_count + play->undo.wishes_pushed;
}
