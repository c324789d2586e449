/* Runs for tests. */
#include "support/runs.h"

#include <stdlib.h>
#include <string.h>

#include "support/testing.h"

static void require(sc_result result, const sc_error *error) {
    if (result != SC_OK) {
        fail_msg("%s", error->message);
    }
}

level_t *level_of_text(const char *text) {
    level_t *place = NULL;
    sc_error error;
    require(level_load_text("test.yaml", text, strlen(text), NULL, &place, &error), &error);
    return place;
}

static replay_t *run_of_level(level_t *place) {
    replay_t *play = NULL;
    sc_error error;
    require(replay_create(place, &(replay_setup_t){0}, &play, &error), &error);
    return play;
}

replay_t *run_of_text(const char *text) {
    return run_of_level(level_of_text(text));
}

replay_t *run_of_file(const char *path) {
    level_t *place = NULL;
    sc_error error;
    require(level_load(path, NULL, &place, &error), &error);
    return run_of_level(place);
}

sc_setting setting_of(const char *text) {
    sc_setting setting;
    sc_error error;
    require(sc_setting_parse(text, &setting, &error), &error);
    return setting;
}

void play_for(replay_t *play, sc_command command, int32_t ticks) {
    sc_error error;
    for (int32_t i = 0; i < ticks; i++) {
        require(replay_play(play, &command, &error), &error);
    }
}

static bool one_in(uint64_t *seed, float odds) {
    return random_between(seed, 0, odds) < 1;
}

void play_at_random(replay_t *play, uint64_t *seed, int32_t ticks) {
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
        play_for(play, command, held);
        ticks -= held;
    }
}

void slide(replay_t *play, const char *setting, edit_span_t span) {
    sc_error error;
    require(replay_set(play, setting_of(setting), span, &error), &error);
    replay_seek(play, replay_seek_target(play));
}

void finish_work(replay_t *play) {
    while (replay_seek_step(play, 100)) {
    }
}

int32_t step_until(replay_t *play, const char *condition, int32_t limit) {
    sc_condition parsed;
    sc_error error;
    require(sc_condition_parse(condition, &replay_level(play)->actor_names, &parsed, &error),
            &error);
    do {
        if (replay_tick(play) >= limit) {
            fail_msg("not by tick %d: %s", limit, condition);
        }
        replay_step(play);
    } while (!replay_meets(play, &parsed));
    return replay_tick(play);
}

double value_of(const tick_view_t *now, const char *field) {
    sc_field found;
    sc_error error;
    require(sc_field_find(field, &now->level->actor_names, &found, &error), &error);
    return sc_field_value(found, &now->game);
}

uint64_t hash_now(const replay_t *play) {
    return sc_game_state_hash(&replay_current(play)->game);
}

uint64_t *hashes_of(const replay_t *play) {
    replay_t *copy = NULL;
    sc_error error;
    require(replay_copy(play, &copy, &error), &error);
    uint64_t *hashes = calloc((size_t)replay_end(play) + 1, sizeof *hashes);
    for (int32_t tick = 0; hashes && tick <= replay_end(play); tick++) {
        replay_seek(copy, tick);
        hashes[tick] = hash_now(copy);
    }
    replay_destroy(copy);
    return hashes;
}

void assert_hashes(replay_t *play, const uint64_t *hashes, int32_t last) {
    for (int32_t tick = 0; tick <= last; tick++) {
        replay_seek(play, tick);
        if (hash_now(play) != hashes[tick]) {
            fail_msg("the hash differs at tick %d", tick);
        }
    }
}
