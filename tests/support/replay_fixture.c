/* Runs for tests. */
#include "support/replay_fixture.h"

#include <stdlib.h>
#include <string.h>

#include "support/testing.h"

static void require(sc_result result, const sc_error *error) {
    if (result != SC_OK) {
        fail_msg("%s", error->message);
    }
}

level_t *level_of_text(const char *text) {
    level_t *level = NULL;
    sc_error error;
    require(level_load_text("test.yaml", text, strlen(text), NULL, &level, &error), &error);
    return level;
}

static replay_t *replay_of_level(level_t *level) {
    replay_t *replay = NULL;
    sc_error error;
    require(replay_create(level, &(replay_setup_t){0}, &replay, &error), &error);
    return replay;
}

replay_t *replay_of_text(const char *text) {
    return replay_of_level(level_of_text(text));
}

replay_t *replay_of_file(const char *path) {
    level_t *level = NULL;
    sc_error error;
    require(level_load(path, NULL, &level, &error), &error);
    return replay_of_level(level);
}

sc_setting setting_of(const char *text) {
    sc_setting setting;
    sc_error error;
    require(sc_setting_parse(text, &setting, &error), &error);
    return setting;
}

void play_for(replay_t *replay, sc_command command, int32_t ticks) {
    sc_error error;
    for (int32_t i = 0; i < ticks; i++) {
        require(replay_play(replay, &command, &error), &error);
    }
}

static bool one_in(uint64_t *seed, float odds) {
    return random_between(seed, 0, odds) < 1;
}

void play_at_random(replay_t *replay, uint64_t *seed, int32_t ticks) {
    while (ticks > 0) {
        sc_command command = {0};
        command.move_x = random_between(seed, -1.2f, 1.2f);
        command.move_z = random_between(seed, -1.2f, 1.2f);
        command.yaw = random_between(seed, -180, 180);
        command.pitch = one_in(seed, 4) ? random_between(seed, -40, 20) : 0;
        command.steer_yaw = one_in(seed, 3);
        command.jump = one_in(seed, 4);
        command.attack = one_in(seed, 6);
        command.light = one_in(seed, 10);
        const int32_t held = mini(ticks, (int32_t)random_between(seed, 1, 45));
        play_for(replay, command, held);
        ticks -= held;
    }
}

void slide(replay_t *replay, const char *setting, edit_span_t span) {
    sc_error error;
    require(replay_set(replay, setting_of(setting), span, &error), &error);
    replay_seek(replay, replay_seek_target(replay));
}

void finish_work(replay_t *replay) {
    while (replay_seek_step(replay, 100)) {
    }
}

int32_t step_until(replay_t *replay, const char *condition, int32_t limit) {
    sc_condition parsed;
    sc_error error;
    require(sc_condition_parse(condition, &replay_level(replay)->scope, &parsed, &error), &error);
    do {
        if (replay_tick(replay) >= limit) {
            fail_msg("not by tick %d: %s", limit, condition);
        }
        replay_step(replay);
    } while (!replay_meets(replay, &parsed));
    return replay_tick(replay);
}

double value_of(const tick_view_t *tick_view, const char *field) {
    sc_field found;
    sc_error error;
    require(sc_field_find(field, &tick_view->level->scope, &found, &error), &error);
    return sc_field_value(found, tick_view->game);
}

uint64_t hash_now(const replay_t *replay) {
    return sc_game_state_hash(replay_current(replay)->game);
}

uint64_t *hashes_of(const replay_t *replay) {
    replay_t *copy = NULL;
    sc_error error;
    require(replay_copy(replay, &copy, &error), &error);
    uint64_t *hashes = calloc((size_t)replay_end(replay) + 1, sizeof *hashes);
    for (int32_t tick = 0; hashes && tick <= replay_end(replay); tick++) {
        replay_seek(copy, tick);
        hashes[tick] = hash_now(copy);
    }
    replay_destroy(copy);
    return hashes;
}

void assert_hashes(replay_t *replay, const uint64_t *hashes, int32_t last) {
    for (int32_t tick = 0; tick <= last; tick++) {
        replay_seek(replay, tick);
        if (hash_now(replay) != hashes[tick]) {
            fail_msg("the hash differs at tick %d", tick);
        }
    }
}
