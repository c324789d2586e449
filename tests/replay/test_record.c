/* Recordings: they replay bit for bit, and carry expectations to a level as it changes. */
#include <stdlib.h>
#include <unistd.h>

#include "replay/archive.h"
#include "replay/expect.h"
#include "replay/record.h"
#include "support/runs.h"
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

static uint32_t save(const replay_t *play) {
    uint32_t left_out = 0;
    sc_error error;
    if (replay_save(play, path.text, 0, &left_out, &error) != SC_OK) {
        fail_msg("%s", error.message);
    }
    return left_out;
}

/* Gives the replay in place of the run. */
static replay_t *assert_replays(replay_t *play) {
    uint64_t *hashes = hashes_of(play);
    save(play);
    replay_t *replay = run_of_file(path.text);
    assert_int_equal(replay_end(replay), replay_end(play));
    assert_hashes(replay, hashes, replay_end(play));
    assert_true(replay_has_hashes(replay));
    assert_int_equal(replay_first_desync(replay), NO_TICK);
    free(hashes);
    replay_destroy(play);
    return replay;
}

static bool expect(replay_t *play, const char *text, int32_t first, int32_t last) {
    parsed_expectation_t read;
    assert_int_equal(replay_expect(play, text, first, last, &read, NULL), SC_OK);
    return read.holds;
}

/* Whether the saved run meets its first expectation on this level. */
static bool holds_on(const char *text, size_t size) {
    level_t *recording = NULL;
    level_t *place = NULL;
    replay_t *play = NULL;
    assert_int_equal(level_load(path.text, NULL, &recording, NULL), SC_OK);
    const level_options_t options = {.replay = recording};
    assert_int_equal(level_load_text("edited.yaml", text, size, &options, &place, NULL), SC_OK);
    level_destroy(recording);
    assert_int_equal(replay_create(place, &(replay_setup_t){0}, &play, NULL), SC_OK);
    assert_false(replay_has_hashes(play));
    expectation_status_t found = {0};
    for (int32_t tick = 0; tick <= replay_end(play); tick++) {
        replay_seek(play, tick);
        expectation_update(&found, place->scenario.expectations, replay_current(play));
    }
    const bool holds = expectation_holds(&found, place->scenario.expectations);
    replay_destroy(play);
    return holds;
}
#define HOLDS_ON(text) holds_on(text, sizeof(text) - 1)

static void random_live_play_replays_to_the_same_hash_on_every_tick(void **state) {
    (void)state;
    uint64_t seed = 6;
    for (size_t i = 0; level_built_in_name(i); i++) {
        replay_t *play = run_of_file(level_built_in_name(i));
        replay_seek(play, 200);
        play_at_random(play, &seed, 500);
        slide(play, "stat.speed=5.123457", FROM_HERE_ON);
        slide(play, "guard.radius=0.3", FROM_HERE_ON);
        play_at_random(play, &seed, 500);
        slide(play, "move.snap=off", WHOLE_RUN);
        assert_int_equal(replay_place(play, (sc_point){0.1, 1.7, -0.3}, NULL), SC_OK);
        play_at_random(play, &seed, 200);
        assert_int_equal(replay_resume_autopilot(play, NULL), SC_OK);
        replay_seek(play, replay_tick(play) + 300);
        replay_destroy(assert_replays(play));
    }
}

static void a_recording_can_be_played_on_and_saved_again(void **state) {
    (void)state;
    uint64_t seed = 7;
    replay_t *play = run_of_file("guard");
    slide(play, "stat.speed=3", WHOLE_RUN);
    play_at_random(play, &seed, 300);
    play = assert_replays(play);
    replay_seek(play, 150);
    play_at_random(play, &seed, 300);
    assert_false(replay_has_hashes(play));
    replay_destroy(assert_replays(play));
}

static void the_autopilots_straight_walk_is_one_line_of_input(void **state) {
    (void)state;
    replay_t *play = assert_replays(run_of_text(PLAIN "route: [{to: [70, 0, 30]}]"));
    assert_int_equal(replay_level(play)->scenario.input_count, 1);
    replay_destroy(play);
}

static void a_run_on_a_public_mesh_replays(void **state) {
    (void)state;
    uint64_t seed = 8;
    replay_t *play = run_of_file(public_file("dungeon.yaml"));
    play_at_random(play, &seed, 600);
    replay_destroy(assert_replays(play));
}

static replay_t *jump_the_pit(const char *text) {
    replay_t *play = run_of_text(text);
    play_for(play, (sc_command){.move_x = 1}, 45);
    play_for(play, (sc_command){.move_x = 1, .jump = true}, 1);
    play_for(play, (sc_command){.move_x = 1}, 80);
    return play;
}

static void widening_the_pit_breaks_a_saved_expectation(void **state) {
    (void)state;
    replay_t *play = jump_the_pit(PIT_TO(5));
    assert_true(expect(play, "hero.x > 5 and hero.grounded == 1", NO_TICK, NO_TICK));
    save(play);
    assert_true(HOLDS_ON(PIT_TO(5)));
    assert_false(HOLDS_ON(PIT_TO(7)));
    replay_destroy(play);
}

static void sliders_go_with_the_input_but_the_levels_own_values_do_not(void **state) {
    (void)state;
    replay_t *play = jump_the_pit(PIT_TO(7) "set: {move.gravity: 17}\n");
    slide(play, "jump.speed=11", WHOLE_RUN);
    assert_true(expect(play, "always hero.y > -0.1", NO_TICK, NO_TICK));
    save(play);
    assert_true(HOLDS_ON(PIT_TO(7) "set: {move.gravity: 17}\n"));
    assert_false(HOLDS_ON(PIT_TO(7) "set: {move.gravity: 40}\n"));
    replay_destroy(play);
}

static void an_expectation_is_judged_over_its_ticks(void **state) {
    (void)state;
    replay_t *play = jump_the_pit(PIT_TO(5));
    assert_true(expect(play, "eventually event == jump", NO_TICK, NO_TICK));
    assert_true(expect(play, "Never: event == jump", 0, 45));
    assert_false(expect(play, "never event == jump", 46, 0));
    assert_false(expect(play, "event == jump", NO_TICK, NO_TICK));
    parsed_expectation_t read;
    assert_int_equal(replay_expect(play, "hero.q > 1", NO_TICK, NO_TICK, &read, NULL),
                     SC_UNKNOWN_NAME);
    play = assert_replays(play);
    assert_int_equal(replay_level(play)->scenario.expectation_count, 4);
    replay_destroy(play);
}

static void the_demos_expectations_that_live_play_misses_are_left_out(void **state) {
    (void)state;
    replay_t *play = jump_the_pit(PIT_TO(5) "expect:\n"
                                            "  - eventually: hero.z > 1\n"
                                            "  - always: hero.hp > 0\n");
    assert_int_equal(save(play), 1);
    play = assert_replays(play);
    assert_int_equal(replay_level(play)->scenario.expectation_count, 1);
    assert_string_equal(replay_level(play)->scenario.expectations[0].text, "hero.hp > 0");
    replay_destroy(play);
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
