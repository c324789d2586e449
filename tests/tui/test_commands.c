/* The command line, the sliders and the second run. */
#include <string.h>
#include <unistd.h>

#include "support/puppet.h"
#include "tui/scenes.h"
#include "view/language.h"
#include "view/text.h"

#define UP "\033[A"
#define DOWN "\033[B"
#define RIGHT "\033[C"
#define LEFT "\033[D"

static puppet *open_in_folder(void **state, const char *source) {
    puppet *hand = puppet_open(state, source);
    assert_int_equal(chdir(hand->folder), 0);
    return hand;
}

static void set_acts_from_the_next_tick_and_with_a_bang_throughout(void **state) {
    puppet *hand = puppet_open(state, HOPS);
    puppet_type(hand, ":goto 150\r:set stat.speed = 6\r");
    assert_near(puppet_field(hand, "hero.sp"), 4.2, 1e-6);
    puppet_type(hand, ".");
    assert_near(puppet_field(hand, "hero.sp"), 6, 1e-6);
    puppet_type(hand, ":goto 10\r:set! Stat.Speed=8.4 jump.speed=3\r");
    assert_int_equal(puppet_tick(hand), 10);
    assert_near(puppet_field(hand, "hero.speed"), 2 * 3.380, 0.01);
}

static void a_time_slider_steps_by_one_tick_and_shows_both_units(void **state) {
    puppet *hand = puppet_open(state, HOPS);
    puppet_type(hand, ":set jump.coyote\r");
    assert_shows(hand, "0.12 s, 7 ticks");
    puppet_type(hand, RIGHT);
    assert_shows(hand, "0.133 s, 8 ticks");
    puppet_type(hand, LEFT LEFT);
    assert_shows(hand, "0.1 s, 6 ticks");
    puppet_type(hand, "\x7f");
    assert_shows(hand, "0.12 s, 7 ticks");
}

static float slide_to_end(puppet *hand, uint32_t param, const char *key) {
    short_string_t keys = {""};
    for (int i = 0; i < 40; i++) {
        short_string_add(&keys, "%s", key);
    }
    float value = NAN;
    for (float before = 0; value != before;) {
        before = value;
        puppet_type(hand, keys.text);
        const sc_params now = replay_next_params(tui_run(hand->bench));
        value = sc_params_get(&now, param);
    }
    return value;
}

static void every_slider_reaches_both_its_ends(void **state) {
    puppet *hand = puppet_open(state, PLAIN "ticks: 1\n");
    puppet_type(hand, "1");
    for (uint32_t param = 0; param < SC_PARAM_COUNT; param++) {
        assert_near(slide_to_end(hand, param, LEFT), SC_PARAMS[param].slider.low, 0);
        assert_near(slide_to_end(hand, param, RIGHT), SC_PARAMS[param].slider.high, 0);
        puppet_type(hand, "\x7f" DOWN);
    }
}

static void a_slider_on_the_whole_run_plays_the_same_input_again_at_once(void **state) {
    puppet *hand = puppet_open(state, HOPS);
    puppet_type(hand, ":goto 180\r:set stat.speed\r\r");
    const double before = puppet_field(hand, "hero.x");
    puppet_type(hand, RIGHT);
    assert_int_equal(puppet_tick(hand), 180);
    assert_near(puppet_field(hand, "hero.x"), before * 4.4 / 4.2, 0.01);
}

static void the_parameters_that_a_level_talks_about_come_first(void **state) {
    puppet *hand = puppet_open(state, PLAIN "notes: Try camera.return at 5.\n");
    puppet_type(hand, "1");
    assert_shows(hand, "▸camera.return");
}

static void versus_shows_both_values_side_by_side_and_where_they_part(void **state) {
    puppet *hand = puppet_open(state, HOPS);
    puppet_type(hand, ":versus jump.speed=9\r:goto 40\r");
    const cell_rect_t a = puppet_find(hand, "A jump.speed=6.8");
    const cell_rect_t b = puppet_find(hand, "B jump.speed=9");
    assert_int_equal(a.y, b.y);
    assert_true(a.x < 40 && b.x > 40);
    assert_shows(hand, "first differ at 30 ");
    assert_near(puppet_find(hand, "≠").x, 1 + 77 * 30.0 / 600, 0.5);
    assert_shows(hand, "hero.y");
    puppet_type(hand, ":versus move.ground_rate=3\r[[");
    assert_int_equal(puppet_tick(hand), 1);
    puppet_type(hand, ":versus off\r");
    assert_null(replay_current_b(tui_run(hand->bench)));
}

static void braces_stop_where_the_plotted_field_differs_most(void **state) {
    puppet *hand = puppet_open(state, PLAIN "ticks: 150\ninput:\n" HOP(30, 31));
    puppet_type(hand, ":versus jump.speed=9\r:plot hero.y\r\033");
    puppet_type(hand, "}}");
    /* B draws away from A for as long as both are in the air, and A lands at tick 74. */
    const int32_t widest = puppet_tick(hand);
    assert_between(widest, 73, 74);
    assert_shows(hand, short_string_of("hero.y differs most at tick %d", widest).text);
    puppet_type(hand, ">>{");
    assert_int_equal(puppet_tick(hand), widest);
    puppet_type(hand, ":set! jump.speed=9\r\033");
    assert_hides(hand, "differs most");
}

static void one_key_turns_on_the_levels_comparison_and_another_makes_it_a_ghost(void **state) {
    puppet *hand = puppet_open(state, HOPS "versus: {stat.speed: 3}\n");
    puppet_type(hand, "b:goto 120\r");
    assert_shows(hand, "A stat.speed=4.2");
    puppet_type(hand, "B");
    assert_hides(hand, "A stat.speed=4.2");
    const cell_rect_t hero = puppet_find(hand, "@");
    int32_t ghosts = 0;
    for (int32_t x = 0; x < hero.x; x++) {
        ghosts += pane_at(&hand->screen, x, hero.y)->glyph == 'B';
    }
    assert_int_equal(ghosts, 1);
}

static void a_saved_run_replays_with_its_slider_and_its_expectation(void **state) {
    puppet *hand = open_in_folder(state, WATCHED);
    puppet_type(hand, "w>> >:set stat.speed=7\rm>>>>m:expect hero.z < -1\r");
    assert_shows(hand, "this run meets it");
    puppet_type(hand, ":save 실행 1.yaml\r");
    replay_t *replay = run_of_file("실행 1.yaml");
    replay_seek(replay, replay_end(replay));
    assert_int_equal(replay_tick(replay), 105);
    assert_int_equal(hash_now(replay), puppet_hash(hand));
    const level_scenario_t *script = &replay_level(replay)->scenario;
    assert_int_equal(script->expectation_count, 1);
    assert_int_equal(script->expectations[0].first, 45);
    assert_int_equal(script->expectations[0].last, 105);
    replay_destroy(replay);
}

static int32_t ticks_in(const char *path) {
    replay_t *saved = run_of_file(path);
    const int32_t ticks = replay_end(saved);
    replay_destroy(saved);
    return ticks;
}

static void undo_after_expect_takes_back_that_and_nothing_else(void **state) {
    puppet *hand = open_in_folder(state, HOPS);
    puppet_type(hand, ":goto 100\r ....");
    const uint64_t jumped = puppet_hash(hand);
    puppet_type(hand, ":expect hero.y > 0\r:expect hero.y > 50\r");
    assert_shows(hand, "at tick 104 only");
    assert_shows(hand, "u takes it back");
    assert_hides(hand, "eventually");
    puppet_type(hand, "u");
    assert_shows(hand, "expectation is taken back");
    assert_int_equal(puppet_hash(hand), jumped);
    puppet_type(hand, ":save run.yaml\r");
    replay_t *saved = run_of_file("run.yaml");
    assert_int_equal(replay_level(saved)->scenario.expectation_count, 1);
    assert_string_equal(replay_level(saved)->scenario.expectations[0].text, "hero.y > 0");
    replay_destroy(saved);
    puppet_type(hand, "uu");
    assert_int_equal(puppet_tick(hand), 100);
}

static void an_expectation_can_be_taken_back_after_a_reload(void **state) {
    puppet *hand = puppet_open(state, HOPS);
    puppet_type(hand, ":expect hero.y > 50\r:reload\ru");
    assert_false(replay_is_edited(tui_run(hand->bench)));
}

static void a_bare_expect_on_a_range_says_always_and_may_suggest_eventually(void **state) {
    puppet *hand = puppet_open(state, HOPS);
    puppet_type(hand, ">m>>m:expect event == jump\r");
    assert_shows(hand, "always, ticks 15 to 45");
    assert_shows(hand, "It holds at tick 30.");
    assert_shows(hand, ":expect eventually event == jump");
    puppet_type(hand, "u:expect hero.y > 50\r");
    assert_shows(hand, "does not meet it");
    assert_hides(hand, "eventually");
}

static void only_save_with_a_bang_replaces_a_file(void **state) {
    puppet *hand = open_in_folder(state, PLAIN);
    puppet_type(hand, "d>:save run.yaml\r>:sa run.yaml\r");
    assert_shows(hand, "already exists");
    assert_int_equal(ticks_in("run.yaml"), 15);
    puppet_type(hand, ":save! run.yaml\r");
    assert_int_equal(ticks_in("run.yaml"), 30);
}

static void tuning_is_ready_to_paste_and_printed_again_at_the_end(void **state) {
    puppet *hand = puppet_open(state, PLAIN);
    puppet_type(hand, ":set jump.coyote=0.2 move.snap=off\r:tuning c\r");
    assert_shows(hand, "\nsc_set(my_system, \"jump.coyote\", 0.2, NULL);");
    assert_true(hand->tty.selecting);
    puppet_type(hand, "\t");
    assert_shows(hand, "\n  move.snap: off ");
    puppet_type(hand, "\033q");
    assert_contains(hand->farewell, "set:\n  move.snap: off\n  jump.coyote: 0.2\n");
}

static void render_draws_the_marked_range_while_play_goes_on(void **state) {
    puppet *hand = open_in_folder(state, HOPS);
    puppet_type(hand, ">m..m:render -o shots --size 64x48 --clean\rp");
    while (!strstr(hand->text, "Rendered.")) {
        assert_hides(hand, "paused");
        usleep(1000); /* the render's threads live on the real clock */
        puppet_wait(hand, 0.04);
    }
    assert_true(puppet_tick(hand) > 17);
    assert_int_equal(access("shots/000015.png", F_OK), 0);
    assert_int_equal(access("shots/000017.png", F_OK), 0);
    assert_int_not_equal(access("shots/000018.png", F_OK), 0);
}

static void here_gives_what_place_takes(void **state) {
    puppet *hand = puppet_open(state, PLAIN);
    puppet_type(hand, ":place 12.5,0,-3\r:here\r");
    assert_shows(hand, "{at: [12.5, 0, -3], yaw: 0}");
    puppet_type(hand, ":place [-7, 0, 2]\r");
    assert_shows(hand, "-7.00, 0.00, 2.00");
}

static void a_place_in_the_void_gets_a_warning_and_can_be_undone(void **state) {
    puppet *hand = puppet_open(state, PLAIN);
    puppet_type(hand, ":place {at: [7, 0, 6.5], yaw: 95}\r");
    assert_shows(hand, "7.00, 0.00, 6.50");
    assert_hides(hand, "no floor under");
    puppet_type(hand, ":place 500,7,500\r");
    assert_shows(hand, "no floor under");
    puppet_type(hand, "u");
    assert_shows(hand, "7.00, 0.00, 6.50");
}

static void the_camera_level_opens_with_its_comparison(void **state) {
    puppet *hand = puppet_open(state, "camera");
    assert_shows(hand, " B camera.");
}

static void tab_completes_commands_parameters_fields_and_values(void **state) {
    static const char *const LINES[][2] = {
        {"ve\t", ":versus "},
        {"set coy\t", ":set jump.coyote="},
        {"set move.snap=of\t", ":set move.snap=off"},
        {"set jump.\t\t", ":set jump.coyote="},
        {"until gr\tst\t== ch\t", ":until grik.state == chase"},
        {"expect nev\tevent == spo\t", ":expect never event == spotted"},
        {"render --sh\t--view sp\t", ":render --sheet --view sprite"},
        {"save lev\t", ":save level.yaml"},
    };
    puppet *hand = open_in_folder(state, WATCHED);
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        puppet_type(hand, ":");
        puppet_type(hand, LINES[i][0]);
        assert_contains(strrchr(hand->text, ':'), LINES[i][1]);
        puppet_type(hand, "\033");
    }
}

static void the_line_is_edited_and_recalled(void **state) {
    puppet *hand = puppet_open(state, HOPS);
    puppet_type(hand, ":goto 13" LEFT "2가\x7f\r:goto 7\r");
    assert_int_equal(puppet_tick(hand), 7);
    puppet_type(hand, ":" UP UP UP "\r");
    assert_int_equal(puppet_tick(hand), 123);
    puppet_type(hand, ":" UP "\027"
                      "45\r");
    assert_int_equal(puppet_tick(hand), 45);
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
    puppet *hand = open_in_folder(state, HOPS);
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        puppet_type(hand, LINES[i][0]);
        assert_shows(hand, LINES[i][1]);
        assert_false(replay_is_edited(tui_run(hand->bench)));
        assert_int_equal(puppet_tick(hand), 0);
    }
}

static void a_mistake_is_answered_in_korean_when_that_is_in_use(void **state) {
    static const char *const MISTAKES[][2] = {
        {":set guard.rnage=3\r", "혹시 \"guard.range\" 아닌가요?"},
        {":set jump.speed=fast\r", "jump.speed: \"fast\": 숫자가 아닙니다"},
        {":expect grik.state == 추격\r", "다음 중에서 고르세요: patrol, return"},
        {":render --shet\r", "혹시 \"--sheet\" 아닌가요?"},
    };
    puppet *hand = puppet_open(state, WATCHED);
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        language_use(LANGUAGE_KOREAN);
        puppet_type(hand, MISTAKES[i][0]);
        language_use(LANGUAGE_ENGLISH);
        assert_shows(hand, MISTAKES[i][1]);
    }
}

static void a_place_under_the_level_names_the_floor_above(void **state) {
    puppet *hand = puppet_open(state, PLAIN);
    puppet_type(hand, ":place 2,-7,3\r");
    assert_shows(hand, "[2, 0, 3]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        puppet_test(set_acts_from_the_next_tick_and_with_a_bang_throughout),
        puppet_test(a_time_slider_steps_by_one_tick_and_shows_both_units),
        puppet_test(every_slider_reaches_both_its_ends),
        puppet_test(a_slider_on_the_whole_run_plays_the_same_input_again_at_once),
        puppet_test(the_parameters_that_a_level_talks_about_come_first),
        puppet_test(versus_shows_both_values_side_by_side_and_where_they_part),
        puppet_test(braces_stop_where_the_plotted_field_differs_most),
        puppet_test(one_key_turns_on_the_levels_comparison_and_another_makes_it_a_ghost),
        puppet_test(a_saved_run_replays_with_its_slider_and_its_expectation),
        puppet_test(undo_after_expect_takes_back_that_and_nothing_else),
        puppet_test(an_expectation_can_be_taken_back_after_a_reload),
        puppet_test(a_bare_expect_on_a_range_says_always_and_may_suggest_eventually),
        puppet_test(only_save_with_a_bang_replaces_a_file),
        puppet_test(tuning_is_ready_to_paste_and_printed_again_at_the_end),
        puppet_test(render_draws_the_marked_range_while_play_goes_on),
        puppet_test(here_gives_what_place_takes),
        puppet_test(a_place_in_the_void_gets_a_warning_and_can_be_undone),
        puppet_test(the_camera_level_opens_with_its_comparison),
        puppet_test(tab_completes_commands_parameters_fields_and_values),
        puppet_test(the_line_is_edited_and_recalled),
        puppet_test(a_mistake_is_named_and_changes_nothing),
        puppet_test(a_mistake_is_answered_in_korean_when_that_is_in_use),
        puppet_test(a_place_under_the_level_names_the_floor_above),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
