/* Recordings: they replay bit for bit, and carry expectations to a level as it changes. */
#include <stdlib.h>
#include <unistd.h>

#include "replay/archive.h"
#include "replay/expect.h"
#include "replay/record.h"
#include "support/replay_fixture.h"
#include "support/testing.h"
#include "view/text.h"

#define PIT_TO(far_side)                                                                           \
    "sconce: 1\nhero: {at: [0, 0, 0]}\nsolids:\n"                                                  \
    "  - box: [[-2, -1, -2], [3, 0, 2]]\n"                                                         \
    "  - box: [[" #far_side ", -1, -2], [20, 0, 2]]\n"

static char folder[] = "/tmp/sconce-record-XXXXXX";
static short_string_t path;

static int make_folder(void **state) {
    (void)state;
    path = short_string_of("%s/run.yaml", mkdtemp(folder));
    return 0;
}

static int remove_folder(void **state) {
    (void)state;
    unlink(path.text);
    return rmdir(folder);
}

static uint32_t save(const replay_t *replay) {
    uint32_t left_out = 0;
    sc_error error;
    if (replay_save(replay, path.text, 0, &left_out, &error) != SC_OK) {
        fail_msg("%s", error.message);
    }
    return left_out;
}

/* Gives the replay in place of the run. */
static replay_t *assert_replays(replay_t *replay) {
    uint64_t *hashes = hashes_of(replay);
    save(replay);
    replay_t *reopened = replay_of_file(path.text);
    assert_int_equal(replay_end(reopened), replay_end(replay));
    assert_hashes(reopened, hashes, replay_end(replay));
    assert_true(replay_has_hashes(reopened));
    assert_int_equal(replay_first_desync(reopened), NO_TICK);
    free(hashes);
    replay_destroy(replay);
    return reopened;
}

static bool expect(replay_t *replay, const char *text, int32_t first, int32_t last) {
    parsed_expectation_t read;
    assert_int_equal(replay_expect(replay, text, first, last, &read, NULL), SC_OK);
    return read.holds;
}

/* Whether the saved run meets its first expectation on this level. */
static bool holds_on(const char *text, size_t size) {
    level_t *recording = NULL;
    level_t *level = NULL;
    replay_t *replay = NULL;
    assert_int_equal(level_load(path.text, NULL, &recording, NULL), SC_OK);
    const level_options_t options = {.replay = recording};
    assert_int_equal(level_load_text("edited.yaml", text, size, &options, &level, NULL), SC_OK);
    level_destroy(recording);
    assert_int_equal(replay_create(level, &(replay_setup_t){0}, &replay, NULL), SC_OK);
    assert_false(replay_has_hashes(replay));
    expectation_status_t found = {0};
    for (int32_t tick = 0; tick <= replay_end(replay); tick++) {
        replay_seek(replay, tick);
        expectation_update(&found, level->scenario.expectations, replay_current(replay));
    }
    const bool holds = expectation_holds(&found, level->scenario.expectations);
    replay_destroy(replay);
    return holds;
}
#define HOLDS_ON(text) holds_on(text, sizeof(text) - 1)

static void random_live_play_replays_to_the_same_hash_on_every_tick(void **state) {
    (void)state;
    uint64_t seed = 6;
    for (size_t i = 0; level_built_in_name(i); i++) {
        replay_t *replay = replay_of_file(level_built_in_name(i));
        replay_seek(replay, 200);
        play_at_random(replay, &seed, 500);
        slide(replay, "stat.speed=5.123457", FROM_HERE_ON);
        slide(replay, "guard.radius=0.3", FROM_HERE_ON);
        play_at_random(replay, &seed, 500);
        slide(replay, "move.snap=off", WHOLE_RUN);
        assert_int_equal(replay_place(replay, (sc_point){0.1, 1.7, -0.3}, NULL), SC_OK);
        play_at_random(replay, &seed, 200);
        assert_int_equal(replay_resume_autopilot(replay, NULL), SC_OK);
        replay_seek(replay, replay_tick(replay) + 300);
        replay_destroy(assert_replays(replay));
    }
}

static void a_recording_can_be_played_on_and_saved_again(void **state) {
    (void)state;
    uint64_t seed = 7;
    replay_t *replay = replay_of_file("guard");
    slide(replay, "stat.speed=3", WHOLE_RUN);
    play_at_random(replay, &seed, 300);
    replay = assert_replays(replay);
    replay_seek(replay, 150);
    play_at_random(replay, &seed, 300);
    assert_false(replay_has_hashes(replay));
    replay_destroy(assert_replays(replay));
}

static void the_autopilots_straight_walk_is_one_line_of_input(void **state) {
    (void)state;
    replay_t *replay = assert_replays(replay_of_text(PLAIN "route: [{to: [70, 0, 30]}]"));
    assert_int_equal(replay_level(replay)->scenario.input_count, 1);
    replay_destroy(replay);
}

static void a_run_on_a_public_mesh_replays(void **state) {
    (void)state;
    uint64_t seed = 8;
    replay_t *replay = replay_of_file(public_file("dungeon.yaml"));
    play_at_random(replay, &seed, 600);
    replay_destroy(assert_replays(replay));
}

static replay_t *jump_the_pit(const char *text) {
    replay_t *replay = replay_of_text(text);
    play_for(replay, (sc_command){.move_x = 1}, 45);
    play_for(replay, (sc_command){.move_x = 1, .jump = true}, 1);
    play_for(replay, (sc_command){.move_x = 1}, 80);
    return replay;
}

static void widening_the_pit_breaks_a_saved_expectation(void **state) {
    (void)state;
    replay_t *replay = jump_the_pit(PIT_TO(5));
    assert_true(expect(replay, "hero.x > 5 and hero.grounded == 1", NO_TICK, NO_TICK));
    save(replay);
    assert_true(HOLDS_ON(PIT_TO(5)));
    assert_false(HOLDS_ON(PIT_TO(7)));
    replay_destroy(replay);
}

static void sliders_go_with_the_input_but_the_levels_own_values_do_not(void **state) {
    (void)state;
    replay_t *replay = jump_the_pit(PIT_TO(7) "set: {move.gravity: 17}\n");
    slide(replay, "jump.speed=11", WHOLE_RUN);
    assert_true(expect(replay, "always hero.y > -0.1", NO_TICK, NO_TICK));
    save(replay);
    assert_true(HOLDS_ON(PIT_TO(7) "set: {move.gravity: 17}\n"));
    assert_false(HOLDS_ON(PIT_TO(7) "set: {move.gravity: 40}\n"));
    replay_destroy(replay);
}

static void an_expectation_is_judged_over_its_ticks(void **state) {
    (void)state;
    replay_t *replay = jump_the_pit(PIT_TO(5));
    assert_true(expect(replay, "eventually event == jump", NO_TICK, NO_TICK));
    assert_true(expect(replay, "Never: event == jump", 0, 45));
    assert_false(expect(replay, "never event == jump", 46, 0));
    assert_false(expect(replay, "event == jump", NO_TICK, NO_TICK));
    parsed_expectation_t read;
    assert_int_equal(replay_expect(replay, "hero.q > 1", NO_TICK, NO_TICK, &read, NULL),
                     SC_UNKNOWN_NAME);
    replay = assert_replays(replay);
    assert_int_equal(replay_level(replay)->scenario.expectation_count, 4);
    replay_destroy(replay);
}

static void the_demos_expectations_that_live_play_misses_are_left_out(void **state) {
    (void)state;
    replay_t *replay = jump_the_pit(PIT_TO(5) "expect:\n"
                                              "  - eventually: hero.z > 1\n"
                                              "  - always: hero.hp > 0\n");
    assert_int_equal(save(replay), 1);
    replay = assert_replays(replay);
    assert_int_equal(replay_level(replay)->scenario.expectation_count, 1);
    assert_string_equal(replay_level(replay)->scenario.expectations[0].text, "hero.hp > 0");
    replay_destroy(replay);
}

static void the_last_run_is_kept_in_the_state_folder(void **state) {
    (void)state;
    setenv("HOME", "/home/me", 1);
    setenv("XDG_STATE_HOME", "relative", 1);
    char kept[PATH_MAX];
    assert_true(archive_last_path(kept));
    assert_string_equal(kept, "/home/me/.local/state/sconce/last.yaml");
    setenv("XDG_STATE_HOME", "/state", 1);
    assert_true(archive_last_path(kept));
    assert_string_equal(kept, "/state/sconce/last.yaml");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_live_play_replays_to_the_same_hash_on_every_tick),
        cmocka_unit_test(a_recording_can_be_played_on_and_saved_again),
        cmocka_unit_test(the_autopilots_straight_walk_is_one_line_of_input),
        cmocka_unit_test(a_run_on_a_public_mesh_replays),
        cmocka_unit_test(widening_the_pit_breaks_a_saved_expectation),
        cmocka_unit_test(sliders_go_with_the_input_but_the_levels_own_values_do_not),
        cmocka_unit_test(an_expectation_is_judged_over_its_ticks),
        cmocka_unit_test(the_demos_expectations_that_live_play_misses_are_left_out),
        cmocka_unit_test(the_last_run_is_kept_in_the_state_folder),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
