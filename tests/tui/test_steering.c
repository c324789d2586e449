/* Playing the hero from keyboards that never report a release, and from those that do. */
#include <string.h>

#include "replay/timeline.h"
#include "support/fake_terminal.h"
#include "tui/scenes.h"
#include "view/text.h"

#define KITTY_ANSWER "\033[?0u"

static fake_terminal_t *open_playing(void **state, const char *source) {
    ((fake_terminal_t *)*state)->options.paused = false;
    return fake_terminal_open(state, source);
}

static void expect_velocity(fake_terminal_t *terminal, double x, double z) {
    fake_terminal_wait(terminal, 1.5);
    assert_near(fake_terminal_field(terminal, "hero.vx"), x, 0.01);
    assert_near(fake_terminal_field(terminal, "hero.vz"), z, 0.01);
}

static int32_t count_events(const fake_terminal_t *terminal, sc_event_kind kind) {
    const timeline_t line = replay_timeline(tui_run(terminal->workbench), REPLAY_A);
    int32_t count = 0;
    for (int32_t tick = 0; tick < line.count; tick++) {
        count += (int32_t)((line.ticks[tick].events >> kind) & 1U);
    }
    return count;
}

static void a_direction_is_latched_until_x(void **state) {
    fake_terminal_t *terminal = open_playing(state, PLAIN);
    fake_terminal_type(terminal, "w");
    expect_velocity(terminal, 0, -4.2);
    assert_shows(terminal, "you ↑");
    fake_terminal_type(terminal, "\033[C");
    expect_velocity(terminal, 4.2, 0);
    fake_terminal_type(terminal, "z");
    expect_velocity(terminal, 2.1, 0);
    assert_shows(terminal, "you → walk");
    fake_terminal_type(terminal, "x");
    expect_velocity(terminal, 0, 0);
}

static void two_keys_at_once_latch_a_diagonal_through_the_repeats(void **state) {
    fake_terminal_t *terminal = open_playing(state, PLAIN);
    fake_terminal_type(terminal, "wd");
    fake_terminal_wait(terminal, 0.6);
    for (int i = 0; i < 10; i++) {
        fake_terminal_type(terminal, "d");
    }
    expect_velocity(terminal, 2.97, -2.97);
}

static void a_held_space_jumps_once_and_leaves_the_direction(void **state) {
    fake_terminal_t *terminal = open_playing(state, PLAIN);
    fake_terminal_type(terminal, "d ");
    fake_terminal_wait(terminal, 0.62);
    for (int i = 0; i < 90; i++) {
        fake_terminal_type(terminal, " ");
    }
    expect_velocity(terminal, 4.2, 0);
    assert_int_equal(count_events(terminal, SC_EVENT_JUMP), 1);
}

static void a_second_tap_just_before_landing_jumps_again(void **state) {
    fake_terminal_t *terminal = open_playing(state, PLAIN);
    fake_terminal_type(terminal, " ");
    fake_terminal_wait(terminal, 0.62);
    fake_terminal_type(terminal, " ");
    fake_terminal_wait(terminal, 1);
    assert_int_equal(count_events(terminal, SC_EVENT_JUMP), 2);
}

static void f_holds_jump_into_flight_and_lets_go(void **state) {
    fake_terminal_t *terminal = open_playing(state, PLAIN);
    fake_terminal_type(terminal, "f");
    fake_terminal_wait(terminal, 1);
    assert_int_equal(fake_terminal_field(terminal, "hero.mode"), SC_MODE_FLY);
    fake_terminal_type(terminal, "ii");
    assert_near(fake_terminal_field(terminal, "camera.pitch"), 15, 0.01);
    fake_terminal_type(terminal, "f");
    assert_int_equal(fake_terminal_field(terminal, "hero.mode"), SC_MODE_AIR);
}

#define PLATFORMER                                                                                 \
    PLAIN "set: {jump.height: 2, jump.time: 0.35, jump.cut: 0.4, jump.air_jumps: 1, dash.speed: "  \
          "12}\n"

static double highest_within(fake_terminal_t *terminal, int32_t ticks) {
    double highest = 0;
    for (int32_t i = 0; i < ticks; i++) {
        fake_terminal_wait(terminal, 1.0 / SC_TICK_RATE);
        highest = fmax(highest, fake_terminal_field(terminal, "hero.y"));
    }
    return highest;
}

static void space_is_a_short_jump_and_n_a_full_one_that_never_flies(void **state) {
    fake_terminal_t *terminal = open_playing(state, PLATFORMER);
    fake_terminal_type(terminal, " ");
    assert_between(highest_within(terminal, 60), 0.3, 0.6);
    fake_terminal_type(terminal, "n");
    assert_near(highest_within(terminal, 90), 2, 0.005);
    assert_int_equal(count_events(terminal, SC_EVENT_FLY), 0);
    assert_int_equal(count_events(terminal, SC_EVENT_JUMP), 2);
}

static void a_tap_while_jump_is_held_is_a_new_press(void **state) {
    fake_terminal_t *terminal = open_playing(state, PLATFORMER);
    fake_terminal_type(terminal, "n");
    fake_terminal_wait(terminal, 0.2);
    fake_terminal_type(terminal, "n");
    assert_between(highest_within(terminal, 90), 3.8, 4.01);
    assert_int_equal(count_events(terminal, SC_EVENT_AIR_JUMP), 1);
}

static void h_latches_the_crouch_or_under_kitty_holds_it(void **state) {
    fake_terminal_t *terminal = open_playing(state, PLAIN);
    fake_terminal_type(terminal, "hd");
    expect_velocity(terminal, 2.1, 0);
    assert_shows(terminal, "you → crouch");
    fake_terminal_type(terminal, "h");
    expect_velocity(terminal, 4.2, 0);
    fake_terminal_type(terminal, KITTY_ANSWER "\033[104;1:1;104u");
    expect_velocity(terminal, 2.1, 0);
    fake_terminal_type(terminal, "\033[104;1:3u");
    expect_velocity(terminal, 4.2, 0);
}

static void y_dashes_and_enter_uses(void **state) {
    fake_terminal_t *terminal = open_playing(
        state, PLATFORMER "triggers: [{at: [0, 0, 0], radius: 9, use: on, goal: on}]\n");
    fake_terminal_type(terminal, "y");
    fake_terminal_wait(terminal, 1);
    assert_int_equal(count_events(terminal, SC_EVENT_DASH), 1);
    fake_terminal_type(terminal, "\r");
    fake_terminal_wait(terminal, 1);
    assert_int_equal(count_events(terminal, SC_EVENT_GOAL), 1);
}

static void kitty_keys_act_from_press_to_release(void **state) {
    fake_terminal_t *terminal = open_playing(state, PLAIN);
    fake_terminal_type(terminal, KITTY_ANSWER "\033[119;1:1;119u");
    fake_terminal_wait(terminal, 1);
    fake_terminal_type(terminal, "\033[100;1:1;100u\033[100;1:2;100u");
    expect_velocity(terminal, 2.97, -2.97);
    fake_terminal_type(terminal, "\033[119;1:3u");
    expect_velocity(terminal, 4.2, 0);
    fake_terminal_type(terminal, "\033[100;1:3u");
    expect_velocity(terminal, 0, 0);

    fake_terminal_type(terminal, "\033[32;1:1;32u");
    fake_terminal_wait(terminal, 0.7);
    assert_int_equal(fake_terminal_field(terminal, "hero.mode"), SC_MODE_FLY);
    fake_terminal_type(terminal, "\033[32;1:3u");
    assert_int_equal(fake_terminal_field(terminal, "hero.mode"), SC_MODE_AIR);
}

static void losing_the_focus_lets_go_of_kitty_keys(void **state) {
    fake_terminal_t *terminal = open_playing(state, PLAIN);
    fake_terminal_type(terminal, KITTY_ANSWER "\033[1;1:1D");
    expect_velocity(terminal, -4.2, 0);
    fake_terminal_type(terminal, "\033[O");
    expect_velocity(terminal, 0, 0);
}

static void losing_the_focus_lets_go_of_a_held_jump(void **state) {
    fake_terminal_t *terminal = open_playing(state, PLAIN);
    fake_terminal_type(terminal, KITTY_ANSWER "\033[32;1:1;32u");
    fake_terminal_wait(terminal, 0.7);
    assert_int_equal(fake_terminal_field(terminal, "hero.mode"), SC_MODE_FLY);
    fake_terminal_type(terminal, "\033[O");
    assert_int_equal(fake_terminal_field(terminal, "hero.mode"), SC_MODE_AIR);
}

static void a_kitty_key_is_let_go_under_any_modifiers(void **state) {
    fake_terminal_t *terminal = open_playing(state, PLAIN);
    fake_terminal_type(terminal, KITTY_ANSWER);
    for (int modifier = 1; modifier <= 128; modifier *= 2) {
        fake_terminal_type(terminal, "\033[119;1:1;119u");
        expect_velocity(terminal, 0, -4.2);
        fake_terminal_type(terminal, short_string_of("\033[119;%d:3u", 1 + modifier).text);
        expect_velocity(terminal, 0, 0);
    }
}

static void the_keypad_and_other_layouts_steer_under_kitty(void **state) {
    static const struct {
        const char *codes, *text;
        double x, z;
    } WAYS[] = {{"57417", "", -4.2, 0},          {"57418", "", 4.2, 0},
                {"57419", "", 0, -4.2},          {"57420", "", 0, 4.2},
                {"1094::119", ";1094", 0, -4.2}, /* Russian: ц is on the w key */
                {"100::104", ";100", 4.2, 0}};   /* Dvorak: d is d, though on the h key */
    fake_terminal_t *terminal = open_playing(state, PLAIN);
    fake_terminal_type(terminal, KITTY_ANSWER);
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        fake_terminal_type(terminal,
                           short_string_of("\033[%s;1:1%su", WAYS[i].codes, WAYS[i].text).text);
        expect_velocity(terminal, WAYS[i].x, WAYS[i].z);
        fake_terminal_type(terminal, short_string_of("\033[%s;1:3u", WAYS[i].codes).text);
        expect_velocity(terminal, 0, 0);
    }
}

static void a_korean_layout_and_caps_lock_still_steer(void **state) {
    static const struct {
        const char *key;
        double x, z;
    } WAYS[] = {{"ㅈ", 0, -4.2}, {"ㅁ", -4.2, 0}, {"ㄴ", 0, 4.2}, {"ㅇ", 4.2, 0},
                {"ㅌ", 0, 0},    {"W", 0, -4.2},  {"ㄶ", 0, 4.2}};
    fake_terminal_t *terminal = open_playing(state, PLAIN);
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        fake_terminal_type(terminal, WAYS[i].key);
        expect_velocity(terminal, WAYS[i].x, WAYS[i].z);
    }
    fake_terminal_type(terminal, "제"); /* w and p, joined by the input method */
    assert_shows(terminal, "paused");
    assert_shows(terminal, "next ↑");
}

static void a_direction_is_taken_from_the_view_and_then_stays(void **state) {
    fake_terminal_t *terminal = open_playing(state, PLAIN);
    terminal->tty.width = 20;
    fake_terminal_type(terminal, "p:view follow\rw:view top\rp"); /* the camera looks along +z */
    expect_velocity(terminal, 0, 4.2);
}

static void a_key_takes_over_from_the_autopilot_and_o_gives_back(void **state) {
    fake_terminal_t *terminal = open_playing(state, PLAIN "route:\n  - {to: [50, 0, 0]}\n");
    expect_velocity(terminal, 4.2, 0);
    assert_shows(terminal, "autopilot");
    fake_terminal_type(terminal, "a");
    expect_velocity(terminal, -4.2, 0);
    assert_hides(terminal, "autopilot");
    fake_terminal_type(terminal, "o");
    expect_velocity(terminal, 4.2, 0);
    assert_shows(terminal, "autopilot");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fake_terminal_test(a_direction_is_latched_until_x),
        fake_terminal_test(two_keys_at_once_latch_a_diagonal_through_the_repeats),
        fake_terminal_test(a_held_space_jumps_once_and_leaves_the_direction),
        fake_terminal_test(a_second_tap_just_before_landing_jumps_again),
        fake_terminal_test(f_holds_jump_into_flight_and_lets_go),
        fake_terminal_test(space_is_a_short_jump_and_n_a_full_one_that_never_flies),
        fake_terminal_test(a_tap_while_jump_is_held_is_a_new_press),
        fake_terminal_test(h_latches_the_crouch_or_under_kitty_holds_it),
        fake_terminal_test(y_dashes_and_enter_uses),
        fake_terminal_test(kitty_keys_act_from_press_to_release),
        fake_terminal_test(losing_the_focus_lets_go_of_kitty_keys),
        fake_terminal_test(losing_the_focus_lets_go_of_a_held_jump),
        fake_terminal_test(a_kitty_key_is_let_go_under_any_modifiers),
        fake_terminal_test(the_keypad_and_other_layouts_steer_under_kitty),
        fake_terminal_test(a_korean_layout_and_caps_lock_still_steer),
        fake_terminal_test(a_direction_is_taken_from_the_view_and_then_stays),
        fake_terminal_test(a_key_takes_over_from_the_autopilot_and_o_gives_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
