/* Plays a run through once more, noting each command and some hashes, and writes that down. */
#include "replay/record.h"

#include <stdlib.h>
#include <string.h>

#include "level/level_write.h"
#include "platform/file.h"
#include "replay/expect.h"
#include "replay/param_export.h"
#include "replay/replay_internal.h"

enum {
    HASH_TICKS = 30
};

/* The parts of a level_script, while they are being filled. */
typedef struct recording_builder {
    int32_t end;
    sc_setting *settings;
    input_log_t inputs;
    level_hash_t *hashes;
    size_t hash_count;
    level_expectation_t *expectations;
    uint32_t expectation_count;
    expectation_status_t *outcomes; /* of the level's own expectations */
    uint32_t left_out;              /* of the same */
} recording_builder_t;

static void release(recording_builder_t *take) {
    free(take->settings);
    input_log_release(&take->inputs);
    free(take->hashes);
    free(take->expectations);
    free(take->outcomes);
}

static sc_result allocate(recording_builder_t *take, const replay_t *play, sc_error *error) {
    const size_t most = replay_level(play)->script.expectation_count + play->wish_count + 1;
    *take = (recording_builder_t){
        .end = replay_saved_end(play),
        .settings = calloc(SC_PARAM_COUNT, sizeof(sc_setting)),
        .hashes = calloc((size_t)replay_saved_end(play) / HASH_TICKS + 2, sizeof(level_hash_t)),
        .expectations = calloc(most, sizeof(level_expectation_t)),
        .outcomes = calloc(most, sizeof(expectation_status_t)),
    };
    const bool whole = take->settings && take->hashes && take->expectations && take->outcomes;
    return whole ? SC_OK : SC_NO_MEMORY(error);
}

/* What was changed for the whole run is input too, so that it goes along to another level. */
static sc_result note_opening_settings(recording_builder_t *take, const replay_t *play,
                                       sc_error *error) {
    const sc_params own = level_params(replay_level(play));
    const size_t count = param_export_changes(&play->tape.start, &own, take->settings);
    const sc_result result = input_log_reserve(&take->inputs, count, error);
    for (size_t i = 0; result == SC_OK && i < count; i++) {
        input_log_insert(&take->inputs,
                         &(level_input_t){0, LEVEL_INPUT_SETTING, .setting = take->settings[i]});
    }
    return result;
}

/* The autopilot's commands are written like anyone's, so that a replay does not steer afresh. */
static sc_result note_inputs(input_log_t *out, const playhead_t *head, const sc_command *before,
                             sc_error *error) {
    const tick_view_t *now = &head->now;
    const int32_t tick = tick_view_tick(now);
    const size_t first = input_log_index(head->tape, tick);
    const size_t end = input_log_index(head->tape, tick + 1);
    const sc_result result = input_log_reserve(out, end - first + 2, error);
    if (result != SC_OK) {
        return result;
    }
    for (size_t i = first; i < end; i++) {
        if (head->tape->inputs[i].kind == LEVEL_INPUT_SETTING) {
            input_log_insert(out, &head->tape->inputs[i]);
        }
    }
    if (now->placed) {
        input_log_insert(out, &(level_input_t){tick, LEVEL_INPUT_PLACE, .place = now->place});
    }
    if (tick == 1 || (tick > 1 && !command_same(before, &now->command))) {
        input_log_insert(out, &(level_input_t){tick, LEVEL_INPUT_COMMAND, .command = now->command});
    }
    return SC_OK;
}

static sc_result record_ticks(recording_builder_t *take, const replay_t *play, sc_error *error) {
    const level_scenario_t *own = &replay_level(play)->script;
    playhead_t head;
    sc_result result =
        playhead_init(&head, play->lanes[REPLAY_A]->venue, &play->tape, (setting_list_t){0}, error);
    for (int32_t tick = 0; result == SC_OK && tick <= take->end; tick++) {
        const sc_command before = head.now.command;
        if (tick > 0) {
            playhead_step(&head);
        }
        if (tick % HASH_TICKS == 0 || tick == take->end) {
            take->hashes[take->hash_count++] =
                (level_hash_t){tick, sc_game_state_hash(&head.now.frame)};
        }
        for (uint32_t i = 0; i < own->expectation_count; i++) {
            expectation_update(&take->outcomes[i], &own->expectations[i], &head.now);
        }
        result = note_inputs(&take->inputs, &head, &before, error);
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
static void keep(recording_builder_t *take, level_expectation_t expected) {
    if (expected.last != LEVEL_TO_THE_END && expected.first <= take->end) {
        expected.last = mini(expected.last, take->end);
    }
    for (uint32_t i = 0; i < take->expectation_count; i++) {
        if (is_same(&take->expectations[i], &expected)) {
            return;
        }
    }
    take->expectations[take->expectation_count++] = expected;
}

static void gather_own_expectations(recording_builder_t *take, const replay_t *play) {
    const level_scenario_t *script = &replay_level(play)->script;
    for (uint32_t i = 0; i < script->expectation_count; i++) {
        const level_expectation_t *expected = &script->expectations[i];
        if (!play->tape.improvised ||
            (expected->first <= take->end && expectation_holds(&take->outcomes[i], expected))) {
            keep(take, *expected);
        } else {
            take->left_out++;
        }
    }
}

static bool is_dropped(const user_expectation_t *added, const sc_actor_names *cast, int32_t end,
                       dropped_expectation_t *dropped) {
    sc_condition condition;
    *dropped = (dropped_expectation_t){.quantifier = added->quantifier,
                                       .text = added->text,
                                       .first = added->first,
                                       .is_past_end = added->first > end};
    return dropped->is_past_end ||
           sc_condition_parse(added->text, cast, &condition, &dropped->error) != SC_OK;
}

bool replay_next_dropped(const replay_t *play, const sc_actor_names *cast, size_t *next,
                         dropped_expectation_t *dropped) {
    while (*next < play->wish_count) {
        if (is_dropped(&play->wishes[(*next)++], cast, replay_saved_end(play), dropped)) {
            return true;
        }
    }
    return false;
}

static void gather_added_expectations(recording_builder_t *take, const replay_t *play) {
    for (size_t i = 0; i < play->wish_count; i++) {
        const user_expectation_t *added = &play->wishes[i];
        dropped_expectation_t dropped;
        if (!is_dropped(added, &replay_level(play)->cast, take->end, &dropped)) {
            keep(take, (level_expectation_t){.quantifier = added->quantifier,
                                             .text = added->text,
                                             .first = added->first,
                                             .last = added->last});
        }
    }
}

int32_t replay_saved_end(const replay_t *play) {
    const input_log_t *reel = &play->tape;
    for (size_t i = input_log_index(reel, reel->end + 1); i < input_log_index(reel, reel->end + 2);
         i++) {
        if (reel->tuned && reel->inputs[i].kind == LEVEL_INPUT_SETTING) {
            return mini(reel->end + 1, LEVEL_MAX_TICKS);
        }
    }
    return reel->end;
}

sc_result replay_save(const replay_t *play, const char *path, unsigned flags, uint32_t *left_out,
                      sc_error *error) {
    const level_t *place = replay_level(play);
    recording_builder_t take;
    sc_result result = allocate(&take, play, error);
    if (result == SC_OK) {
        result = note_opening_settings(&take, play, error);
    }
    if (result == SC_OK) {
        result = record_ticks(&take, play, error);
    }
    if (result == SC_OK) {
        gather_own_expectations(&take, play);
        gather_added_expectations(&take, play);
        const level_scenario_t script = {
            .settings = place->script.settings,
            .setting_count = place->script.setting_count,
            .ticks = take.end,
            .inputs = take.inputs.inputs,
            .input_count = take.inputs.count,
            .expectations = take.expectations,
            .expectation_count = take.expectation_count,
            .hashes = take.hashes,
            .hash_count = take.hash_count,
            .simulation = SC_SIMULATION_VERSION,
        };
        result = level_save_recording(path, flags | FILE_DURABLE, place, &script, error);
    }
    if (left_out) {
        *left_out = take.left_out;
    }
    release(&take);
    return result;
}

bool replay_has_hashes(const replay_t *play) {
    return replay_level(play)->script.hash_count > 0 && !play->overridden &&
           !play->tape.improvised && !play->tape.tuned;
}

int32_t replay_first_desync(const replay_t *play) {
    return replay_has_hashes(play) ? play->lanes[REPLAY_A]->departure : NO_TICK;
}
