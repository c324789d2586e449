/* A replay's lifetime, its queries, and seeking. */
#include "replay/replay.h"

#include <stdlib.h>
#include <string.h>

#include "replay/compare.h"
#include "replay/replay_internal.h"

sc_result replay_build_tracks(replay_t *replay, level_instance_t *instance, setting_list_t versus,
                              sc_error *error) {
    track_t *a = NULL;
    track_t *b = NULL;
    sc_result result = track_create(instance, &replay->input_log, (setting_list_t){0},
                                    replay->forward_only, &a, error);
    if (result == SC_OK && versus.count > 0) {
        result = track_create(a->level_instance, &replay->input_log, versus, replay->forward_only,
                              &b, error);
    }
    if (result != SC_OK) {
        track_destroy(a);
        return result;
    }
    track_destroy(replay->tracks[REPLAY_A]);
    track_destroy(replay->tracks[REPLAY_B]);
    replay->tracks[REPLAY_A] = a;
    replay->tracks[REPLAY_B] = b;
    replay_follow(replay, replay->follows);
    return SC_OK;
}

/* Makes a run like `model`, whose input log it takes over. */
static sc_result assemble(replay_t *model, level_instance_t *instance, setting_list_t versus,
                          replay_t **made, sc_error *error) {
    replay_t *replay = malloc(sizeof *replay);
    if (!replay) {
        input_log_release(&model->input_log);
        return SC_NO_MEMORY(error);
    }
    *replay = *model;
    const sc_result result = replay_build_tracks(replay, instance, versus, error);
    if (result != SC_OK) {
        replay_destroy(replay);
        return result;
    }
    *made = replay;
    return SC_OK;
}

sc_result replay_create(level_t *level, const replay_setup_t *setup, replay_t **made,
                        sc_error *error) {
    const sc_params start = starting_params(level, setup->settings.items, setup->settings.count);
    replay_t model = {.forward_only = setup->forward_only, .overridden = setup->settings.count > 0};
    level_instance_t *instance = NULL;
    sc_result result = level_instance_create(level, &start, &instance, error);
    if (result == SC_OK) {
        result = input_log_load(&model.input_log, level, &start, error);
    }
    if (result == SC_OK) {
        result = assemble(&model, instance, setup->versus, made, error);
    }
    level_instance_release(instance);
    return result;
}

static sc_result copy_input(const replay_t *replay, const replay_setup_t *setup, replay_t **copy,
                            sc_error *error) {
    replay_t model = {.forward_only = true,
                      .overridden = replay->overridden || setup->settings.count > 0};
    const sc_result result = input_log_copy(&model.input_log, &replay->input_log, 0, error);
    if (result != SC_OK) {
        return result;
    }
    sc_params_apply(&model.input_log.start, setup->settings.items, setup->settings.count);
    return assemble(&model, replay->tracks[REPLAY_A]->level_instance, setup->versus, copy, error);
}

static sc_result copy_expectations(replay_t *to, const replay_t *from, sc_error *error) {
    for (size_t i = 0; i < from->expectations.count; i++) {
        user_expectation_t copy = *user_expectation(from, i);
        copy.text = strdup(copy.text);
        if (!copy.text || !sc_array_append(&to->expectations, &copy, 1, sizeof copy)) {
            free(copy.text);
            return SC_NO_MEMORY(error);
        }
    }
    return SC_OK;
}

static sc_result copy_run(const replay_t *replay, const replay_setup_t *setup, replay_t **copy,
                          sc_error *error) {
    replay_t *made = NULL;
    sc_result result = copy_input(replay, setup, &made, error);
    if (result == SC_OK) {
        result = copy_expectations(made, replay, error);
    }
    if (result != SC_OK) {
        replay_destroy(made);
        return result;
    }
    *copy = made;
    return SC_OK;
}

sc_result replay_copy(const replay_t *replay, replay_t **copy, sc_error *error) {
    return copy_run(replay, &(replay_setup_t){.versus = replay_versus(replay)}, copy, error);
}

sc_result replay_copy_with(const replay_t *replay, setting_list_t settings, replay_t **copy,
                           sc_error *error) {
    return copy_run(replay, &(replay_setup_t){.settings = settings}, copy, error);
}

sc_result replay_copy_for_saving(const replay_t *replay, replay_t **copy, sc_error *error) {
    return replay_copy_with(replay, (setting_list_t){0}, copy, error);
}

void replay_destroy(replay_t *replay) {
    if (!replay) {
        return;
    }
    for (size_t i = 0; i < replay->expectations.count; i++) {
        free(user_expectation(replay, i)->text);
    }
    sc_array_release(&replay->expectations);
    undo_clear(&replay->undo);
    track_destroy(replay->tracks[REPLAY_A]);
    track_destroy(replay->tracks[REPLAY_B]);
    input_log_release(&replay->input_log);
    free(replay);
}

const tick_view_t *replay_current(const replay_t *replay) {
    return &replay->tracks[REPLAY_A]->head.tick_view;
}

const tick_view_t *replay_current_b(const replay_t *replay) {
    return replay->tracks[REPLAY_B] ? &replay->tracks[REPLAY_B]->head.tick_view : NULL;
}

void replay_follow(replay_t *replay, uint32_t slot) {
    replay->follows = slot;
    for (int i = 0; i < REPLAY_SIDES && replay->tracks[i]; i++) {
        replay->tracks[i]->head.tick_view.follows = slot;
    }
}

const level_t *replay_level(const replay_t *replay) {
    return replay_current(replay)->level;
}

int32_t replay_tick(const replay_t *replay) {
    return tick_view_tick(replay_current(replay));
}

int32_t replay_end(const replay_t *replay) {
    return replay->input_log.end;
}

bool replay_meets(const replay_t *replay, const sc_condition *condition) {
    return tick_view_meets(replay_current(replay), condition);
}

uint64_t replay_ticks_simulated(const replay_t *replay) {
    const track_t *other = replay->tracks[REPLAY_B];
    return replay->tracks[REPLAY_A]->ticks_simulated + (other ? other->ticks_simulated : 0);
}

size_t replay_history_size(const replay_t *replay) {
    size_t size =
        replay->input_log.inputs.capacity * sizeof(sc_operation) + undo_size(&replay->undo);
    for (int i = 0; i < REPLAY_SIDES && replay->tracks[i] && !replay->forward_only; i++) {
        size += sizeof(track_t) + history_size(replay->tracks[i]->history);
    }
    return size;
}

/* ---- Seeking --------------------------------------------------------------------------------- */

/* Moves A and B together to any tick, at once or in slices. */

void replay_invalidate_from(replay_t *replay, int32_t tick) {
    for (int i = 0; i < REPLAY_SIDES && replay->tracks[i]; i++) {
        track_invalidate_from(replay->tracks[i], tick);
    }
}

/* The tick that both sides have reached. */
static int32_t slower_tick(const replay_t *replay) {
    const tick_view_t *other = replay_current_b(replay);
    return other ? mini(replay_tick(replay), tick_view_tick(other)) : replay_tick(replay);
}

static bool is_at(const replay_t *replay, int32_t tick) {
    const tick_view_t *other = replay_current_b(replay);
    return replay_tick(replay) == tick && (!other || tick_view_tick(other) == tick);
}

/* Each of these three returns what is left of the budget. */
static int32_t approach(replay_t *replay, int32_t tick, int32_t budget) {
    int32_t spent = 0;
    for (int i = 0; i < REPLAY_SIDES && replay->tracks[i]; i++) {
        track_t *track = replay->tracks[i];
        spent = maxi(spent, track_seek(track, &track->head, tick, budget));
    }
    replay->input_log.end = maxi(replay->input_log.end, replay_tick(replay));
    return budget - spent;
}

static int32_t seek_toward_target(replay_t *replay, int32_t budget) {
    while (replay->until.count > 0 && budget > 0 && replay_tick(replay) < replay->seek_target) {
        budget = approach(replay, replay_tick(replay) + 1, budget);
        if (replay_meets(replay, &replay->until)) {
            replay_seek_begin(replay, replay_tick(replay));
        }
    }
    return approach(replay, replay->seek_target, budget);
}

static int32_t fill_timeline(track_t *track, int32_t end, int32_t budget) {
    const bool is_known = !track->history || history_timeline(track->history).count > end;
    return is_known ? budget : budget - track_seek(track, &track->lookup, end, budget);
}

void replay_seek_begin(replay_t *replay, int32_t tick) {
    replay->seek_target = clampi(tick, 0, SC_MAX_TICKS);
    replay->until.count = 0;
}

void replay_seek_until(replay_t *replay, const sc_condition *condition, int32_t limit) {
    replay_seek_finish(replay);
    replay_seek_begin(replay, maxi(limit, replay_tick(replay)));
    replay->until = *condition;
}

bool replay_seek_step(replay_t *replay, int32_t budget) {
    budget = seek_toward_target(replay, budget);
    for (int i = 0; i < REPLAY_SIDES && replay->tracks[i]; i++) {
        budget = fill_timeline(replay->tracks[i], replay->input_log.end, budget);
    }
    return replay_measure_diff(replay, budget) <= 0;
}

void replay_seek_finish(replay_t *replay) {
    seek_toward_target(replay, INT32_MAX);
    replay->until.count = 0;
}

void replay_seek(replay_t *replay, int32_t tick) {
    replay_seek_begin(replay, tick);
    replay_seek_finish(replay);
}

void replay_step(replay_t *replay) {
    replay_seek_finish(replay);
    replay_seek(replay, replay_tick(replay) + 1);
}

void replay_seek_cancel(replay_t *replay) {
    replay_seek(replay, slower_tick(replay));
}

bool replay_is_seeking(const replay_t *replay) {
    return !is_at(replay, replay->seek_target);
}

int32_t replay_seek_target(const replay_t *replay) {
    return replay->seek_target;
}
