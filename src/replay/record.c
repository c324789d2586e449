/* Plays a run through once more, noting each command and some hashes, and writes that down. */
#include "replay/record.h"

#include <stdlib.h>
#include <string.h>

#include "game/format/recorder.h"
#include "level/level_write.h"
#include "platform/file.h"
#include "replay/expect.h"
#include "replay/param_export.h"
#include "replay/replay_internal.h"

/* The parts of a level_scenario_t, while they are being filled. */
typedef struct recording_builder {
    int32_t end;
    sc_setting *settings;
    input_log_t inputs;
    level_hash_t *hashes;
    size_t hash_count;
    level_expectation_t *expectations;
    uint32_t expectation_count;
    expectation_status_t *statuses; /* of the level's own expectations */
    uint32_t left_out;              /* of the same */
} recording_builder_t;

static sc_result allocate(recording_builder_t *builder, const replay_t *replay, int32_t end,
                          sc_error *error) {
    const size_t max =
        replay_level(replay)->scenario.expectation_count + replay->expectations.count + 1;
    *builder = (recording_builder_t){
        .end = end,
        .settings = calloc(SC_PARAM_COUNT, sizeof(sc_setting)),
        .hashes = calloc((size_t)end / SC_HASH_TICKS + 2, sizeof(level_hash_t)),
        .expectations = calloc(max, sizeof(level_expectation_t)),
        .statuses = calloc(max, sizeof(expectation_status_t)),
    };
    const bool whole =
        builder->settings && builder->hashes && builder->expectations && builder->statuses;
    return whole ? SC_OK : SC_NO_MEMORY(error);
}

/* What was changed for the whole run is input too, so that it goes along to another level. */
static sc_result note_opening_settings(recording_builder_t *builder, const replay_t *replay,
                                       sc_error *error) {
    const sc_params own = level_params(replay_level(replay));
    const size_t count = param_export_changes(&replay->input_log.start, &own, builder->settings);
    const sc_result result = input_log_reserve(&builder->inputs, count, error);
    for (size_t i = 0; result == SC_OK && i < count; i++) {
        input_log_insert(&builder->inputs,
                         &(sc_operation){0, SC_OP_SET, SC_HERO, .setting = builder->settings[i]});
    }
    return result;
}

/* A reload may have taken away what it is about. */
static bool is_in_level(const sc_operation *op, const level_t *level) {
    sc_capacity needed = level->capacity;
    sc_operation_needs(op, &level->desc, &needed);
    const uint32_t index = (uint32_t)op->index;
    if (op->kind == SC_OP_FLAG) {
        return index < level->desc.flag_count;
    }
    if (op->kind >= SC_OP_REMOVE_SOLID && op->kind <= SC_OP_MOVE_SOLID) {
        return index < level->desc.solid_count
                   ? op->kind != SC_OP_MOVE_SOLID || level->desc.solids[index].movable
                   : index < level->desc.solid_count + needed.added_solids;
    }
    return memcmp(&needed, &level->capacity, sizeof needed) == 0;
}

/* The autopilot's commands are written like anyone's, so that a replay does not steer afresh. */
static sc_result note_inputs(input_log_t *out, const playhead_t *head, const sc_command *before,
                             sc_error *error) {
    const tick_view_t *tick_view = &head->tick_view;
    const int32_t tick = tick_view_tick(tick_view);
    const size_t first = input_log_index(head->input_log, tick);
    const size_t end = input_log_index(head->input_log, tick + 1);
    const sc_result result = input_log_reserve(out, end - first + 2, error);
    if (result != SC_OK) {
        return result;
    }
    for (size_t i = first; i < end; i++) {
        const sc_operation *op = input_log_at(head->input_log, i);
        if (!input_drives(op) && is_in_level(op, tick_view->level)) {
            input_log_insert(out, op);
        }
    }
    if (head->restarted_route) {
        const sc_operation op = playhead_route_start(head);
        input_log_insert(out, &op);
    }
    if (tick == 1 || (tick > 1 && !sc_command_same(before, &tick_view->commands[0]))) {
        input_log_insert(
            out, &(sc_operation){tick, SC_OP_COMMAND, SC_HERO, .command = tick_view->commands[0]});
    }
    return SC_OK;
}

static sc_result record_ticks(recording_builder_t *builder, const replay_t *replay,
                              sc_error *error) {
    const level_scenario_t *own = &replay_level(replay)->scenario;
    playhead_t head;
    sc_result result = playhead_init(&head, replay->tracks[REPLAY_A]->level_instance,
                                     &replay->input_log, (setting_list_t){0}, error);
    for (int32_t tick = 0; result == SC_OK && tick <= builder->end; tick++) {
        const sc_command before = head.tick_view.commands[0];
        if (tick > 0) {
            playhead_step(&head);
        }
        if (tick % SC_HASH_TICKS == 0 || tick == builder->end) {
            builder->hashes[builder->hash_count++] =
                (level_hash_t){tick, sc_game_state_hash(head.tick_view.game)};
        }
        for (uint32_t i = 0; i < own->expectation_count; i++) {
            expectation_update(&builder->statuses[i], &own->expectations[i], &head.tick_view);
        }
        result = note_inputs(&builder->inputs, &head, &before, error);
    }
    playhead_release(&head);
    return result;
}

static bool is_same(const level_expectation_t *a, const level_expectation_t *b) {
    return a->quantifier == b->quantifier && a->first == b->first && a->last == b->last &&
           strcmp(a->text, b->text) == 0;
}

/* A branch may have cut the run short of some of its ticks. One added by hand is also the level's
 * own, once the run has been saved over the level and read again. */
static void keep(recording_builder_t *builder, level_expectation_t expectation) {
    if (expectation.last != LEVEL_TO_THE_END && expectation.first <= builder->end) {
        expectation.last = mini(expectation.last, builder->end);
    }
    for (uint32_t i = 0; i < builder->expectation_count; i++) {
        if (is_same(&builder->expectations[i], &expectation)) {
            return;
        }
    }
    builder->expectations[builder->expectation_count++] = expectation;
}

static void gather_own_expectations(recording_builder_t *builder, const replay_t *replay) {
    const level_scenario_t *scenario = &replay_level(replay)->scenario;
    for (uint32_t i = 0; i < scenario->expectation_count; i++) {
        const level_expectation_t *expectation = &scenario->expectations[i];
        const expectation_status_t *status = &builder->statuses[i];
        const bool is_met =
            expectation->first <= builder->end && expectation_holds(status, expectation);
        const bool is_judged =
            builder->end >= mini(expectation->last, replay_end(replay)) || status->settled;
        if (is_met || (is_judged && !replay->input_log.edited_live)) {
            keep(builder, *expectation);
        } else {
            builder->left_out++;
        }
    }
}

static bool is_dropped(const user_expectation_t *added, const sc_field_scope *scope, int32_t end,
                       sc_condition *condition, dropped_expectation_t *dropped) {
    *dropped = (dropped_expectation_t){.quantifier = added->quantifier,
                                       .text = added->text,
                                       .first = added->first,
                                       .is_past_end = added->first > end};
    return dropped->is_past_end ||
           sc_condition_parse(added->text, scope, condition, &dropped->error) != SC_OK;
}

bool replay_next_dropped(const replay_t *replay, const sc_field_scope *scope, size_t *next,
                         dropped_expectation_t *dropped) {
    sc_condition condition;
    while (*next < replay->expectations.count) {
        if (is_dropped(user_expectation(replay, (*next)++), scope, replay_saved_end(replay),
                       &condition, dropped)) {
            return true;
        }
    }
    return false;
}

static void gather_added_expectations(recording_builder_t *builder, const replay_t *replay) {
    for (size_t i = 0; i < replay->expectations.count; i++) {
        const user_expectation_t *added = user_expectation(replay, i);
        sc_condition condition;
        dropped_expectation_t dropped;
        if (!is_dropped(added, &replay_level(replay)->scope, builder->end, &condition, &dropped)) {
            keep(builder, (level_expectation_t){.quantifier = added->quantifier,
                                                .condition = condition,
                                                .text = added->text,
                                                .first = added->first,
                                                .last = added->last});
        }
    }
}

int32_t replay_saved_end(const replay_t *replay) {
    const input_log_t *input_log = &replay->input_log;
    for (size_t i = input_log_index(input_log, input_log->end + 1);
         i < input_log_index(input_log, input_log->end + 2); i++) {
        if (input_log->tuned && input_log_at(input_log, i)->kind == SC_OP_SET) {
            return mini(input_log->end + 1, SC_MAX_TICKS);
        }
    }
    return input_log->end;
}

sc_result replay_record(const replay_t *replay, int32_t end, recording_t *recording,
                        sc_error *error) {
    const level_scenario_t *own = &replay_level(replay)->scenario;
    recording_builder_t builder;
    sc_result result = allocate(&builder, replay, end, error);
    if (result == SC_OK) {
        result = note_opening_settings(&builder, replay, error);
    }
    if (result == SC_OK) {
        result = record_ticks(&builder, replay, error);
    }
    if (result == SC_OK) {
        gather_own_expectations(&builder, replay);
        gather_added_expectations(&builder, replay);
    }
    free(builder.settings);
    free(builder.statuses);
    recording->left_out = builder.left_out;
    recording->scenario = (level_scenario_t){
        .start_state = own->start_state,
        .ticks = end,
        .inputs = builder.inputs.inputs.items,
        .input_count = builder.inputs.inputs.count,
        .expectations = builder.expectations,
        .expectation_count = builder.expectation_count,
        .hashes = builder.hashes,
        .hash_count = builder.hash_count,
        .simulation = SC_SIMULATION_VERSION,
    };
    recording->inputs = builder.inputs.inputs.items;
    recording->expectations = builder.expectations;
    recording->hashes = builder.hashes;
    return result;
}

void recording_release(recording_t *recording) {
    free(recording->inputs);
    free(recording->expectations);
    free(recording->hashes);
}

sc_result replay_save(const replay_t *replay, const char *path, unsigned flags, uint32_t *left_out,
                      sc_error *error) {
    recording_t recording;
    sc_result result = replay_record(replay, replay_saved_end(replay), &recording, error);
    if (result == SC_OK) {
        result = level_save_recording(path, flags | FILE_DURABLE, replay_level(replay),
                                      &recording.scenario, error);
    }
    if (left_out) {
        *left_out = recording.left_out;
    }
    recording_release(&recording);
    return result;
}

bool replay_has_hashes(const replay_t *replay) {
    return replay_level(replay)->scenario.hash_count > 0 && !replay->overridden &&
           !replay->input_log.edited_live && !replay->input_log.tuned;
}

int32_t replay_first_desync(const replay_t *replay) {
    return replay_has_hashes(replay) ? replay->tracks[REPLAY_A]->first_desync : NO_TICK;
}
