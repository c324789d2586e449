/* No run, tuning or expectation is lost, and no file of anyone else's is replaced. */
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/file.h"
#include "support/fake_terminal.h"
#include "tui/scenes.h"
#include "view/text.h"

#define RENAMED PLAIN "guards:\n  - {name: snag, at: [3, 0, 0], yaw: -90}\n"
#define FOUR_SECONDS ">>>>>>>>>>>>>>>>"

static short_string_t path_in(const fake_terminal_t *terminal, const char *name) {
    return short_string_of("%s/%s", terminal->folder, name);
}

static void write_text(const short_string_t *path, const char *text) {
    assert_int_equal(file_write(path->text, FILE_MAKE_FOLDERS, text, strlen(text), NULL), SC_OK);
}

/* How many of the files hold this text. */
static size_t count_holding(const fake_terminal_t *terminal, const char *pattern,
                            const char *part) {
    glob_t found = {0};
    glob(path_in(terminal, pattern).text, 0, NULL, &found);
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

static bool is_kept(const fake_terminal_t *terminal, int32_t ticks) {
    return count_holding(terminal, "sconce/runs/*", short_string_of("\nticks: %d\n", ticks).text) ==
           1;
}

static bool is_last(const fake_terminal_t *terminal, int32_t ticks) {
    return count_holding(terminal, "sconce/last.yaml",
                         short_string_of("\nticks: %d\n", ticks).text) == 1;
}

static float jump_speed_at_end(const fake_terminal_t *terminal, const char *name) {
    replay_t *saved = replay_of_file(path_in(terminal, name).text);
    replay_seek(saved, replay_end(saved));
    const float speed =
        sc_params_get(&replay_current(saved)->game->params, setting_of("jump.speed=1").param);
    replay_destroy(saved);
    return speed;
}

static void a_change_made_while_paused_at_the_end_is_saved(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(
        terminal,
        short_string_of("d>:set jump.speed=8\r:save %s/run.yaml\rq", terminal->folder).text);
    assert_near(jump_speed_at_end(terminal, "run.yaml"), 8, 0);
    assert_near(jump_speed_at_end(terminal, "sconce/last.yaml"), 8, 0);
}

static void a_restart_leaves_the_played_run_as_the_last(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, ":set jump.speed=8\rd>>r>q");
    assert_true(is_last(terminal, 30));
    assert_contains(terminal->exit_log, "last.yaml");
}

static void each_try_between_restarts_is_kept_and_can_be_opened(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, "d>rw>>ra>>>:last 2\r");
    assert_int_equal(fake_terminal_tick(terminal), 15);
    fake_terminal_type(terminal, ":last 3\r");
    assert_shows(terminal, "from 1, the newest, to 2");
    fake_terminal_type(terminal, "q");
    assert_true(is_kept(terminal, 15) && is_kept(terminal, 30) && is_kept(terminal, 45));
    assert_true(is_last(terminal, 45));
}

static void playing_on_from_a_kept_run_leaves_it_as_it_was(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, "d>q");
    fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, "w>>>:last\ra>q");
    assert_true(is_kept(terminal, 15) && is_kept(terminal, 45) && is_kept(terminal, 30));
    assert_true(is_last(terminal, 30));
}

static void a_long_future_outlives_the_branch_that_replaces_it(void **state) {
    static const char *const BRANCHES[] = {"\033[Hw.", "\033[H:place 1,0,1\r", ":goto 5\ro", "u"};
    for (size_t i = 0; i < COUNT_OF(BRANCHES); i++) {
        fake_terminal_t *terminal = fake_terminal_open(state, PLAIN "route: [{to: [9, 0, 0]}]\n");
        fake_terminal_type(terminal, short_string_of("d" FOUR_SECONDS "%.*s", (int)i, "...").text);
        fake_terminal_type(terminal, BRANCHES[i]);
        fake_terminal_type(terminal, "s.q");
        assert_true(is_kept(terminal, 240 + (int32_t)i));
    }
}

static void corrections_and_tuning_do_not_crowd_out_other_runs(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, ":set jump.speed=8\r>r:set jump.speed=9\r>r");
    fake_terminal_type(terminal, "d" FOUR_SECONDS "<w><<a>q");
    assert_int_equal(count_holding(terminal, "sconce/runs/*", ""), 1);
}

static void two_terminals_keep_a_run_each(void **state) {
    void *other_state = NULL;
    fake_terminal_setup(&other_state);
    setenv("XDG_STATE_HOME", ((fake_terminal_t *)*state)->folder, 1);
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_t *other = fake_terminal_open(&other_state, PLAIN);
    fake_terminal_type(terminal, "d>");
    fake_terminal_type(other, "w>>q");
    fake_terminal_type(terminal, "q");
    fake_terminal_teardown(&other_state);
    assert_true(is_kept(terminal, 15) && is_kept(terminal, 30));
    assert_true(is_last(terminal, 15));
}

static void the_ten_newest_stay_and_so_do_other_files(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    const short_string_t mine = path_in(terminal, "sconce/runs/2020-best.yaml");
    write_text(&mine, "mine");
    for (int i = 1; i <= 12; i++) {
        fake_terminal_type(terminal, short_string_of("d%.*sr", i, "............").text);
    }
    fake_terminal_type(terminal, "q");
    for (int32_t ticks = 1; ticks <= 12; ticks++) {
        assert_int_equal(is_kept(terminal, ticks), ticks > 2);
    }
    assert_int_equal(access(mine.text, F_OK), 0);
}

static void a_last_run_from_elsewhere_joins_the_kept_ones(void **state) {
    const short_string_t last = path_in(*state, "sconce/last.yaml");
    write_text(&last, PLAIN "ticks: 77\n");
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, "d>:last\r");
    assert_int_equal(fake_terminal_tick(terminal), 77);
    assert_true(is_last(terminal, 15));
}

static void playing_the_last_run_by_its_path_is_not_disturbed_by_saves(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, "d>q");
    const short_string_t last = path_in(terminal, "sconce/last.yaml");
    fake_terminal_open(state, last.text);
    write_text(&last, WATCHED);
    fake_terminal_wait(terminal, 0.5);
    assert_hides(terminal, "Reloaded");
}

static void a_run_that_cannot_be_kept_says_so_and_stays_open(void **state) {
    const short_string_t blocker = path_in(*state, "sconce");
    write_text(&blocker, "a file where the folder belongs");
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, "d>:last\r");
    assert_shows(terminal, "not being kept");
    assert_int_equal(fake_terminal_tick(terminal), 15);
    unlink(blocker.text);
    fake_terminal_type(terminal, "q");
    assert_true(is_last(terminal, 15));
}

static void an_expectation_about_a_renamed_guard_is_named_with_the_reason(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, WATCHED);
    fake_terminal_type(terminal, ">:expect grik.sees == 1\r:expect hero.hp > 0\r");
    fake_terminal_save_level(terminal, RENAMED);
    fake_terminal_wait(terminal, 0.5);
    assert_shows(terminal, "Not saved: expect always grik.sees == 1");
    fake_terminal_type(terminal, short_string_of(":save %s/run.yaml\r", terminal->folder).text);
    assert_shows(terminal, "Not saved: expect always grik.sees == 1 (unknown");
    assert_hides(terminal, "other input");
    assert_int_equal(count_holding(terminal, "run.yaml", "hero.hp > 0"), 1);
    fake_terminal_type(terminal, "q");
    assert_contains(terminal->exit_log, "grik.sees == 1");
    assert_int_equal(count_holding(terminal, "sconce/runs/*", "grik.sees == 1"), 1);
}

static void an_expectation_that_a_branch_cut_off_is_named_with_the_reason(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, ">>:expect hero.hp > 0\r<d.");
    fake_terminal_type(terminal, short_string_of(":save %s/run.yaml\r", terminal->folder).text);
    assert_shows(terminal, "hero.hp > 0 (it starts at tick 30");
    assert_hides(terminal, "other input");
}

static void saving_over_the_level_does_not_double_its_expectations(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    const short_string_t save = short_string_of(":save! %s\r:reload\r", terminal->path);
    fake_terminal_type(terminal, ":expect hero.hp > 0\r");
    fake_terminal_type(terminal, save.text);
    fake_terminal_type(terminal, save.text);
    assert_int_equal(replay_level(tui_run(terminal->workbench))->scenario.expectation_count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fake_terminal_test(a_change_made_while_paused_at_the_end_is_saved),
        fake_terminal_test(a_restart_leaves_the_played_run_as_the_last),
        fake_terminal_test(each_try_between_restarts_is_kept_and_can_be_opened),
        fake_terminal_test(playing_on_from_a_kept_run_leaves_it_as_it_was),
        fake_terminal_test(a_long_future_outlives_the_branch_that_replaces_it),
        fake_terminal_test(corrections_and_tuning_do_not_crowd_out_other_runs),
        fake_terminal_test(two_terminals_keep_a_run_each),
        fake_terminal_test(the_ten_newest_stay_and_so_do_other_files),
        fake_terminal_test(a_last_run_from_elsewhere_joins_the_kept_ones),
        fake_terminal_test(playing_the_last_run_by_its_path_is_not_disturbed_by_saves),
        fake_terminal_test(a_run_that_cannot_be_kept_says_so_and_stays_open),
        fake_terminal_test(an_expectation_about_a_renamed_guard_is_named_with_the_reason),
        fake_terminal_test(an_expectation_that_a_branch_cut_off_is_named_with_the_reason),
        fake_terminal_test(saving_over_the_level_does_not_double_its_expectations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
