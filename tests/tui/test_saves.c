/* No run, tuning or expectation is lost, and no file of anyone else's is replaced. */
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/file.h"
#include "support/puppet.h"
#include "tui/scenes.h"
#include "view/text.h"

#define RENAMED PLAIN "guards:\n  - {name: snag, at: [3, 0, 0], yaw: -90}\n"
#define FOUR_SECONDS ">>>>>>>>>>>>>>>>"

static short_string_t path_in(const puppet *hand, const char *name) {
    return short_string_of("%s/%s", hand->folder, name);
}

static void write_text(const short_string_t *path, const char *text) {
    assert_int_equal(file_write(path->text, FILE_MAKE_FOLDERS, text, strlen(text), NULL), SC_OK);
}

/* How many of the files hold this text. */
static size_t count_holding(const puppet *hand, const char *pattern, const char *part) {
    glob_t found = {0};
    glob(path_in(hand, pattern).text, 0, NULL, &found);
    size_t count = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *text = NULL;
        size_t size = 0;
        assert_int_equal(file_read(found.gl_pathv[i], &text, &size, NULL), SC_OK);
        count += strstr(text, part) != NULL;
        free(text);
    }
    globfree(&found);
    return count;
}

static bool is_kept(const puppet *hand, int32_t ticks) {
    return count_holding(hand, "sconce/runs/*", short_string_of("\nticks: %d\n", ticks).text) == 1;
}

static bool is_last(const puppet *hand, int32_t ticks) {
    return count_holding(hand, "sconce/last.yaml", short_string_of("\nticks: %d\n", ticks).text) ==
           1;
}

static float jump_speed_at_end(const puppet *hand, const char *name) {
    replay_t *saved = run_of_file(path_in(hand, name).text);
    replay_seek(saved, replay_end(saved));
    const float speed =
        sc_params_get(&replay_current(saved)->game.params, setting_of("jump.speed=1").param);
    replay_destroy(saved);
    return speed;
}

static void a_change_made_while_paused_at_the_end_is_saved(void **state) {
    puppet *hand = puppet_open(state, PLAIN);
    puppet_type(hand,
                short_string_of("d>:set jump.speed=8\r:save %s/run.yaml\rq", hand->folder).text);
    assert_near(jump_speed_at_end(hand, "run.yaml"), 8, 0);
    assert_near(jump_speed_at_end(hand, "sconce/last.yaml"), 8, 0);
}

static void a_restart_leaves_the_played_run_as_the_last(void **state) {
    puppet *hand = puppet_open(state, PLAIN);
    puppet_type(hand, ":set jump.speed=8\rd>>r>q");
    assert_true(is_last(hand, 30));
    assert_contains(hand->farewell, "last.yaml");
}

static void each_try_between_restarts_is_kept_and_can_be_opened(void **state) {
    puppet *hand = puppet_open(state, PLAIN);
    puppet_type(hand, "d>rw>>ra>>>:last 2\r");
    assert_int_equal(puppet_tick(hand), 15);
    puppet_type(hand, ":last 3\r");
    assert_shows(hand, "from 1, the newest, to 2");
    puppet_type(hand, "q");
    assert_true(is_kept(hand, 15) && is_kept(hand, 30) && is_kept(hand, 45));
    assert_true(is_last(hand, 45));
}

static void playing_on_from_a_kept_run_leaves_it_as_it_was(void **state) {
    puppet *hand = puppet_open(state, PLAIN);
    puppet_type(hand, "d>q");
    puppet_open(state, PLAIN);
    puppet_type(hand, "w>>>:last\ra>q");
    assert_true(is_kept(hand, 15) && is_kept(hand, 45) && is_kept(hand, 30));
    assert_true(is_last(hand, 30));
}

static void a_long_future_outlives_the_branch_that_replaces_it(void **state) {
    static const char *const BRANCHES[] = {"\033[Hw.", "\033[H:place 1,0,1\r", ":goto 5\ro", "u"};
    for (size_t i = 0; i < COUNT_OF(BRANCHES); i++) {
        puppet *hand = puppet_open(state, PLAIN "route: [{to: [9, 0, 0]}]\n");
        puppet_type(hand, short_string_of("d" FOUR_SECONDS "%.*s", (int)i, "...").text);
        puppet_type(hand, BRANCHES[i]);
        puppet_type(hand, "s.q");
        assert_true(is_kept(hand, 240 + (int32_t)i));
    }
}

static void corrections_and_tuning_do_not_crowd_out_other_runs(void **state) {
    puppet *hand = puppet_open(state, PLAIN);
    puppet_type(hand, ":set jump.speed=8\r>r:set jump.speed=9\r>r");
    puppet_type(hand, "d" FOUR_SECONDS "<w><<a>q");
    assert_int_equal(count_holding(hand, "sconce/runs/*", ""), 1);
}

static void two_terminals_keep_a_run_each(void **state) {
    void *other_state = NULL;
    puppet_setup(&other_state);
    setenv("XDG_STATE_HOME", ((puppet *)*state)->folder, 1);
    puppet *hand = puppet_open(state, PLAIN);
    puppet *other = puppet_open(&other_state, PLAIN);
    puppet_type(hand, "d>");
    puppet_type(other, "w>>q");
    puppet_type(hand, "q");
    puppet_teardown(&other_state);
    assert_true(is_kept(hand, 15) && is_kept(hand, 30));
    assert_true(is_last(hand, 15));
}

static void the_ten_newest_stay_and_so_do_other_files(void **state) {
    puppet *hand = puppet_open(state, PLAIN);
    const short_string_t mine = path_in(hand, "sconce/runs/2020-best.yaml");
    write_text(&mine, "mine");
    for (int i = 1; i <= 12; i++) {
        puppet_type(hand, short_string_of("d%.*sr", i, "............").text);
    }
    puppet_type(hand, "q");
    for (int32_t ticks = 1; ticks <= 12; ticks++) {
        assert_int_equal(is_kept(hand, ticks), ticks > 2);
    }
    assert_int_equal(access(mine.text, F_OK), 0);
}

static void a_last_run_from_elsewhere_joins_the_kept_ones(void **state) {
    const short_string_t last = path_in(*state, "sconce/last.yaml");
    write_text(&last, PLAIN "ticks: 77\n");
    puppet *hand = puppet_open(state, PLAIN);
    puppet_type(hand, "d>:last\r");
    assert_int_equal(puppet_tick(hand), 77);
    assert_true(is_last(hand, 15));
}

static void playing_the_last_run_by_its_path_is_not_disturbed_by_saves(void **state) {
    puppet *hand = puppet_open(state, PLAIN);
    puppet_type(hand, "d>q");
    const short_string_t last = path_in(hand, "sconce/last.yaml");
    puppet_open(state, last.text);
    write_text(&last, WATCHED);
    puppet_wait(hand, 0.5);
    assert_hides(hand, "Reloaded");
}

static void a_run_that_cannot_be_kept_says_so_and_stays_open(void **state) {
    const short_string_t blocker = path_in(*state, "sconce");
    write_text(&blocker, "a file where the folder belongs");
    puppet *hand = puppet_open(state, PLAIN);
    puppet_type(hand, "d>:last\r");
    assert_shows(hand, "not being kept");
    assert_int_equal(puppet_tick(hand), 15);
    unlink(blocker.text);
    puppet_type(hand, "q");
    assert_true(is_last(hand, 15));
}

static void an_expectation_about_a_renamed_guard_is_named_with_the_reason(void **state) {
    puppet *hand = puppet_open(state, WATCHED);
    puppet_type(hand, ">:expect grik.sees == 1\r:expect hero.hp > 0\r");
    puppet_save_level(hand, RENAMED);
    puppet_wait(hand, 0.5);
    assert_shows(hand, "Not saved: expect always grik.sees == 1");
    puppet_type(hand, short_string_of(":save %s/run.yaml\r", hand->folder).text);
    assert_shows(hand, "Not saved: expect always grik.sees == 1 (unknown");
    assert_hides(hand, "other input");
    assert_int_equal(count_holding(hand, "run.yaml", "hero.hp > 0"), 1);
    puppet_type(hand, "q");
    assert_contains(hand->farewell, "grik.sees == 1");
    assert_int_equal(count_holding(hand, "sconce/runs/*", "grik.sees == 1"), 1);
}

static void an_expectation_that_a_branch_cut_off_is_named_with_the_reason(void **state) {
    puppet *hand = puppet_open(state, PLAIN);
    puppet_type(hand, ">>:expect hero.hp > 0\r<d.");
    puppet_type(hand, short_string_of(":save %s/run.yaml\r", hand->folder).text);
    assert_shows(hand, "hero.hp > 0 (it starts at tick 30");
    assert_hides(hand, "other input");
}

static void saving_over_the_level_does_not_double_its_expectations(void **state) {
    puppet *hand = puppet_open(state, PLAIN);
    const short_string_t save = short_string_of(":save! %s\r:reload\r", hand->path);
    puppet_type(hand, ":expect hero.hp > 0\r");
    puppet_type(hand, save.text);
    puppet_type(hand, save.text);
    assert_int_equal(replay_level(tui_run(hand->bench))->scenario.expectation_count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        puppet_test(a_change_made_while_paused_at_the_end_is_saved),
        puppet_test(a_restart_leaves_the_played_run_as_the_last),
        puppet_test(each_try_between_restarts_is_kept_and_can_be_opened),
        puppet_test(playing_on_from_a_kept_run_leaves_it_as_it_was),
        puppet_test(a_long_future_outlives_the_branch_that_replaces_it),
        puppet_test(corrections_and_tuning_do_not_crowd_out_other_runs),
        puppet_test(two_terminals_keep_a_run_each),
        puppet_test(the_ten_newest_stay_and_so_do_other_files),
        puppet_test(a_last_run_from_elsewhere_joins_the_kept_ones),
        puppet_test(playing_the_last_run_by_its_path_is_not_disturbed_by_saves),
        puppet_test(a_run_that_cannot_be_kept_says_so_and_stays_open),
        puppet_test(an_expectation_about_a_renamed_guard_is_named_with_the_reason),
        puppet_test(an_expectation_that_a_branch_cut_off_is_named_with_the_reason),
        puppet_test(saving_over_the_level_does_not_double_its_expectations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
