/* The command line, the sliders and the second run. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/file.h"
#include "support/fake_terminal.h"
#include "tui/scenes.h"
#include "view/language.h"
#include "view/text.h"

#define UP "\033[A"
#define DOWN "\033[B"
#define RIGHT "\033[C"
#define LEFT "\033[D"

/* The workbench keeps to the folder that it was opened in. */
static fake_terminal_t *open_in_folder(void **state, const char *source) {
    const fake_terminal_t *terminal = *state;
    assert_int_equal(chdir(terminal->folder), 0);
    return fake_terminal_open(state, source);
}

static void set_acts_from_the_next_tick_and_with_a_bang_throughout(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS);
    fake_terminal_type(terminal, ":goto 150\r:set stat.speed = 6\r");
    assert_near(fake_terminal_field(terminal, "hero.sp"), 4.2, 1e-6);
    fake_terminal_type(terminal, ".");
    assert_near(fake_terminal_field(terminal, "hero.sp"), 6, 1e-6);
    fake_terminal_type(terminal, ":goto 10\r:set! Stat.Speed=8.4 jump.speed=3\r");
    assert_int_equal(fake_terminal_tick(terminal), 10);
    assert_near(fake_terminal_field(terminal, "hero.speed"), 2 * 3.380, 0.01);
}

static void a_time_slider_steps_by_one_tick_and_shows_both_units(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS);
    fake_terminal_type(terminal, ":set jump.coyote\r");
    assert_shows(terminal, "0.12 s, 7 ticks");
    fake_terminal_type(terminal, RIGHT);
    assert_shows(terminal, "0.133 s, 8 ticks");
    fake_terminal_type(terminal, LEFT LEFT);
    assert_shows(terminal, "0.1 s, 6 ticks");
    fake_terminal_type(terminal, "\x7f");
    assert_shows(terminal, "0.12 s, 7 ticks");
}

static float slide_to_end(fake_terminal_t *terminal, uint32_t param, const char *key) {
    short_string_t keys = {""};
    for (int i = 0; i < 40; i++) {
        short_string_add(&keys, "%s", key);
    }
    float value = NAN;
    for (float before = 0; value != before;) {
        before = value;
        fake_terminal_type(terminal, keys.text);
        const sc_params now = replay_next_params(tui_run(terminal->workbench));
        value = sc_params_get(&now, param);
    }
    return value;
}

static void every_slider_reaches_both_its_ends(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN "ticks: 1\n");
    fake_terminal_type(terminal, "1");
    for (uint32_t param = 0; param < SC_PARAM_COUNT; param++) {
        assert_near(slide_to_end(terminal, param, LEFT), SC_PARAMS[param].slider.low, 0);
        assert_near(slide_to_end(terminal, param, RIGHT), SC_PARAMS[param].slider.high, 0);
        fake_terminal_type(terminal, "\x7f" DOWN);
    }
}

static void a_slider_on_the_whole_run_plays_the_same_input_again_at_once(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS);
    fake_terminal_type(terminal, ":goto 180\r:set stat.speed\r\r");
    const double before = fake_terminal_field(terminal, "hero.x");
    fake_terminal_type(terminal, RIGHT);
    assert_int_equal(fake_terminal_tick(terminal), 180);
    assert_near(fake_terminal_field(terminal, "hero.x"), before * 4.4 / 4.2, 0.01);
}

static void the_parameters_that_a_level_talks_about_come_first(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN "notes: Try camera.return at 5.\n");
    fake_terminal_type(terminal, "1");
    assert_shows(terminal, "▸camera.return");
}

static void versus_shows_both_values_side_by_side_and_where_they_part(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS);
    fake_terminal_type(terminal, ":versus jump.speed=9\r:goto 40\r");
    const cell_rect_t a = fake_terminal_find(terminal, "A jump.speed=6.8");
    const cell_rect_t b = fake_terminal_find(terminal, "B jump.speed=9");
    assert_int_equal(a.y, b.y);
    assert_true(a.x < 40 && b.x > 40);
    assert_shows(terminal, "first differ at 30 ");
    assert_near(fake_terminal_find(terminal, "≠").x, 1 + 77 * 30.0 / 600, 0.5);
    assert_shows(terminal, "hero.y");
    fake_terminal_type(terminal, ":versus move.ground_rate=3\r[[");
    assert_int_equal(fake_terminal_tick(terminal), 1);
    fake_terminal_type(terminal, ":versus off\r");
    assert_null(replay_current_b(tui_run(terminal->workbench)));
}

static void braces_stop_where_the_plotted_field_differs_most(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN "ticks: 150\ninput:\n" HOP(30, 31));
    fake_terminal_type(terminal, ":versus jump.speed=9\r:plot hero.y\r\033");
    fake_terminal_type(terminal, "}}");
    /* B draws away from A for as long as both are in the air, and A lands at tick 74. */
    const int32_t widest = fake_terminal_tick(terminal);
    assert_between(widest, 73, 74);
    assert_shows(terminal, short_string_of("hero.y differs most at tick %d", widest).text);
    fake_terminal_type(terminal, ">>{");
    assert_int_equal(fake_terminal_tick(terminal), widest);
    fake_terminal_type(terminal, ":set! jump.speed=9\r\033");
    assert_hides(terminal, "differs most");
}

static void one_key_turns_on_the_levels_comparison_and_another_makes_it_a_ghost(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS "versus: {stat.speed: 3}\n");
    fake_terminal_type(terminal, "b:goto 120\r");
    assert_shows(terminal, "A stat.speed=4.2");
    fake_terminal_type(terminal, "B");
    assert_hides(terminal, "A stat.speed=4.2");
    const cell_rect_t hero = fake_terminal_find(terminal, "@");
    int32_t ghosts = 0;
    for (int32_t x = 0; x < hero.x; x++) {
        ghosts += pane_at(&terminal->screen, x, hero.y)->glyph == 'B';
    }
    assert_int_equal(ghosts, 1);
}

static void a_saved_run_replays_with_its_slider_and_its_expectation(void **state) {
    fake_terminal_t *terminal = open_in_folder(state, WATCHED);
    fake_terminal_type(terminal, "w>> >:set stat.speed=7\rm>>>>m:expect hero.z < -1\r");
    assert_shows(terminal, "this run meets it");
    fake_terminal_type(terminal, ":save 실행 1.yaml\r");
    replay_t *replay = replay_of_file("실행 1.yaml");
    replay_seek(replay, replay_end(replay));
    assert_int_equal(replay_tick(replay), 105);
    assert_int_equal(hash_now(replay), fake_terminal_hash(terminal));
    const level_scenario_t *scenario = &replay_level(replay)->scenario;
    assert_int_equal(scenario->expectation_count, 1);
    assert_int_equal(scenario->expectations[0].first, 45);
    assert_int_equal(scenario->expectations[0].last, 105);
    replay_destroy(replay);
}

static int32_t ticks_in(const char *path) {
    replay_t *saved = replay_of_file(path);
    const int32_t ticks = replay_end(saved);
    replay_destroy(saved);
    return ticks;
}

static void undo_after_expect_takes_back_that_and_nothing_else(void **state) {
    fake_terminal_t *terminal = open_in_folder(state, HOPS);
    fake_terminal_type(terminal, ":goto 100\r ....");
    const uint64_t jumped = fake_terminal_hash(terminal);
    fake_terminal_type(terminal, ":expect hero.y > 0\r:expect hero.y > 50\r");
    assert_shows(terminal, "at tick 104 only");
    assert_shows(terminal, "u takes it back");
    assert_hides(terminal, "eventually");
    fake_terminal_type(terminal, "u");
    assert_shows(terminal, "expectation is taken back");
    assert_int_equal(fake_terminal_hash(terminal), jumped);
    fake_terminal_type(terminal, ":save run.yaml\r");
    replay_t *saved = replay_of_file("run.yaml");
    assert_int_equal(replay_level(saved)->scenario.expectation_count, 1);
    assert_string_equal(replay_level(saved)->scenario.expectations[0].text, "hero.y > 0");
    replay_destroy(saved);
    fake_terminal_type(terminal, "uu");
    assert_int_equal(fake_terminal_tick(terminal), 100);
}

static void an_expectation_can_be_taken_back_after_a_reload(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS);
    fake_terminal_type(terminal, ":expect hero.y > 50\r:reload\ru");
    assert_false(replay_is_edited(tui_run(terminal->workbench)));
}

static void a_bare_expect_on_a_range_says_always_and_may_suggest_eventually(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS);
    fake_terminal_type(terminal, ">m>>m:expect event == jump\r");
    assert_shows(terminal, "always, ticks 15 to 45");
    assert_shows(terminal, "It holds at tick 30.");
    assert_shows(terminal, ":expect eventually event == jump");
    fake_terminal_type(terminal, "u:expect hero.y > 50\r");
    assert_shows(terminal, "does not meet it");
    assert_hides(terminal, "eventually");
}

static void only_save_with_a_bang_replaces_a_file(void **state) {
    fake_terminal_t *terminal = open_in_folder(state, PLAIN);
    fake_terminal_type(terminal, "d>:save run.yaml\r>:sa run.yaml\r");
    assert_shows(terminal, "already exists");
    assert_int_equal(ticks_in("run.yaml"), 15);
    fake_terminal_type(terminal, ":save! run.yaml\r");
    assert_int_equal(ticks_in("run.yaml"), 30);
}

static void save_replaces_nothing_but_a_level(void **state) {
    static const char *const FILES[][3] = {
        {"floor.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n", "a mesh or a map"},
        {"floor.mtl", "newmtl stone\n", "not replaced"},
        {"ci.yaml", "jobs: {sconce: 1}\n", "not replaced"},
    };
    fake_terminal_t *terminal = open_in_folder(state, PLAIN);
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        const char *name = FILES[i][0];
        assert_int_equal(file_write(name, 0, FILES[i][1], strlen(FILES[i][1]), NULL), SC_OK);
        fake_terminal_type(terminal, short_string_of(":save %s\r", name).text);
        assert_hides(terminal, ":save!");
        fake_terminal_type(terminal, short_string_of(":save! %s\r", name).text);
        assert_shows(terminal, FILES[i][2]);
        char *bytes = NULL;
        size_t size = 0;
        assert_int_equal(file_read(name, &bytes, &size, NULL), SC_OK);
        assert_string_equal(bytes, FILES[i][1]);
        free(bytes);
    }
}

static void the_command_that_save_suggests_can_be_pasted(void **state) {
    fake_terminal_t *terminal = open_in_folder(state, PLAIN);
    fake_terminal_type(terminal, ":save my run.yaml\r");
    assert_shows(terminal, "sconce check 'my run.yaml'");
    fake_terminal_type(terminal, ":save -x.yaml\r");
    assert_shows(terminal, "sconce check ./-x.yaml");
}

static void tuning_is_ready_to_paste_and_printed_again_at_the_end(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, ":set jump.coyote=0.2 move.snap=off\r:tuning c\r");
    assert_shows(terminal, "\nsc_set(my_system, \"jump.coyote\", 0.2, NULL);");
    assert_true(terminal->tty.selecting);
    fake_terminal_type(terminal, "\t");
    assert_shows(terminal, "\n  move.snap: off ");
    fake_terminal_type(terminal, "\033");
    fake_terminal_type(terminal, "q");
    assert_contains(terminal->exit_log, "set:\n  move.snap: off\n  jump.coyote: 0.2\n");
}

static void render_draws_the_marked_range_while_play_goes_on(void **state) {
    fake_terminal_t *terminal = open_in_folder(state, HOPS);
    fake_terminal_type(terminal, ">m..m:render -o shots --size 64x48 --clean\rp");
    while (!strstr(terminal->text, "Rendered.")) {
        assert_hides(terminal, "paused");
        usleep(1000); /* the render's threads live on the real clock */
        fake_terminal_wait(terminal, 0.04);
    }
    assert_true(fake_terminal_tick(terminal) > 17);
    assert_int_equal(access("shots/000015.png", F_OK), 0);
    assert_int_equal(access("shots/000017.png", F_OK), 0);
    assert_int_not_equal(access("shots/000018.png", F_OK), 0);
}

static void here_gives_what_place_takes(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, ":place 12.5,0,-3\r:here\r");
    assert_shows(terminal, "{at: [12.5, 0, -3], yaw: 0}");
    fake_terminal_type(terminal, ":place [-7, 0, 2]\r");
    assert_shows(terminal, "-7.00, 0.00, 2.00");
}

static void a_place_in_the_void_gets_a_warning_and_can_be_undone(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, ":place {at: [7, 0, 6.5], yaw: 95}\r");
    assert_shows(terminal, "7.00, 0.00, 6.50");
    assert_hides(terminal, "no floor under");
    fake_terminal_type(terminal, ":place 500,7,500\r");
    assert_shows(terminal, "no floor under");
    fake_terminal_type(terminal, "u");
    assert_shows(terminal, "7.00, 0.00, 6.50");
}

static void the_camera_level_opens_with_its_comparison(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, "camera");
    assert_shows(terminal, " B camera.");
}

static void tab_completes_commands_parameters_fields_and_values(void **state) {
    static const char *const LINES[][2] = {
        {"ve\t", ":versus "},
        {"set coy\t", ":set jump.coyote="},
        {"set move.snap=of\t", ":set move.snap=off"},
        {"set jump.\t\t", ":set jump.height="},
        {"until gr\tst\t== ch\t", ":until grik.state == chase"},
        {"expect nev\tevent == spo\t", ":expect never event == spotted"},
        {"render --sh\t--view sp\t", ":render --sheet --view sprite"},
        {"save lev\t", ":save level.yaml"},
    };
    fake_terminal_t *terminal = open_in_folder(state, WATCHED);
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        fake_terminal_type(terminal, ":");
        fake_terminal_type(terminal, LINES[i][0]);
        assert_contains(strrchr(terminal->text, ':'), LINES[i][1]);
        fake_terminal_type(terminal, "\033");
    }
}

static void the_line_is_edited_and_recalled(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS);
    fake_terminal_type(terminal, ":goto 13" LEFT "2가\x7f\r:goto 7\r");
    assert_int_equal(fake_terminal_tick(terminal), 7);
    fake_terminal_type(terminal, ":" UP UP UP "\r");
    assert_int_equal(fake_terminal_tick(terminal), 123);
    fake_terminal_type(terminal, ":" UP "\027"
                                 "45\r");
    assert_int_equal(fake_terminal_tick(terminal), 45);
}

static void a_mistake_is_named_and_changes_nothing(void **state) {
    static const char *const LINES[][2] = {
        {":gotoo 5\r", "did you mean \"goto\"?"},
        {":ladder\r", "goto, until, set"},
        {":goto -1\r", "whole number"},
        {":goto 1e99\r", "whole number"},
        {":goto\r", ":goto TICK"},
        {":set jump.coyot=1\r", "jump.coyote"},
        {":set stat.speed=5 jump.speed=nan\r", "nan"},
        {":versus guard.range=1e9\r", "guard.range"},
        {":until hero.xx > 1\r", "hero.xx"},
        {":expect always\r", "always"},
        {":place 1,2\r", "three numbers"},
        {":place 1e9,0,0\r", "from the level"},
        {":save no/such/folder.yaml\r", "no/such"},
        {":render --size 0x0\r", "--size"},
        {":guard grik\r", "no guards"},
    };
    fake_terminal_t *terminal = open_in_folder(state, HOPS);
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        fake_terminal_type(terminal, LINES[i][0]);
        assert_shows(terminal, LINES[i][1]);
        assert_false(replay_is_edited(tui_run(terminal->workbench)));
        assert_int_equal(fake_terminal_tick(terminal), 0);
    }
}

static void a_mistake_is_answered_in_korean_when_that_is_in_use(void **state) {
    static const char *const MISTAKES[][2] = {
        {":set guard.rnage=3\r", "혹시 \"guard.range\" 아닌가요?"},
        {":set jump.speed=fast\r", "jump.speed: \"fast\": 숫자가 아닙니다"},
        {":expect grik.state == 추격\r", "다음 중에서 고르세요: patrol, return"},
        {":render --shet\r", "혹시 \"--sheet\" 아닌가요?"},
    };
    fake_terminal_t *terminal = fake_terminal_open(state, WATCHED);
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        language_use(LANGUAGE_KOREAN);
        fake_terminal_type(terminal, MISTAKES[i][0]);
        language_use(LANGUAGE_ENGLISH);
        assert_shows(terminal, MISTAKES[i][1]);
    }
}

static void a_place_under_the_level_names_the_floor_above(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, ":place 2,-7,3\r");
    assert_shows(terminal, "[2, 0, 3]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fake_terminal_test(set_acts_from_the_next_tick_and_with_a_bang_throughout),
        fake_terminal_test(a_time_slider_steps_by_one_tick_and_shows_both_units),
        fake_terminal_test(every_slider_reaches_both_its_ends),
        fake_terminal_test(a_slider_on_the_whole_run_plays_the_same_input_again_at_once),
        fake_terminal_test(the_parameters_that_a_level_talks_about_come_first),
        fake_terminal_test(versus_shows_both_values_side_by_side_and_where_they_part),
        fake_terminal_test(braces_stop_where_the_plotted_field_differs_most),
        fake_terminal_test(one_key_turns_on_the_levels_comparison_and_another_makes_it_a_ghost),
        fake_terminal_test(a_saved_run_replays_with_its_slider_and_its_expectation),
        fake_terminal_test(undo_after_expect_takes_back_that_and_nothing_else),
        fake_terminal_test(an_expectation_can_be_taken_back_after_a_reload),
        fake_terminal_test(a_bare_expect_on_a_range_says_always_and_may_suggest_eventually),
        fake_terminal_test(only_save_with_a_bang_replaces_a_file),
        fake_terminal_test(save_replaces_nothing_but_a_level),
        fake_terminal_test(the_command_that_save_suggests_can_be_pasted),
        fake_terminal_test(tuning_is_ready_to_paste_and_printed_again_at_the_end),
        fake_terminal_test(render_draws_the_marked_range_while_play_goes_on),
        fake_terminal_test(here_gives_what_place_takes),
        fake_terminal_test(a_place_in_the_void_gets_a_warning_and_can_be_undone),
        fake_terminal_test(the_camera_level_opens_with_its_comparison),
        fake_terminal_test(tab_completes_commands_parameters_fields_and_values),
        fake_terminal_test(the_line_is_edited_and_recalled),
        fake_terminal_test(a_mistake_is_named_and_changes_nothing),
        fake_terminal_test(a_mistake_is_answered_in_korean_when_that_is_in_use),
        fake_terminal_test(a_place_under_the_level_names_the_floor_above),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
