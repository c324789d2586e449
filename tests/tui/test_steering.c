/* Playing the hero from keyboards that never report a release, and from those that do. */
#include <string.h>

#include "replay/timeline.h"
#include "support/puppet.h"
#include "tui/scenes.h"
#include "view/text.h"

#define KITTY_ANSWER "\033[?0u"

static puppet *open_playing(void **state, const char *source) {
    ((puppet *)*state)->options.paused = false;
    return puppet_open(state, source);
}

static void expect_velocity(puppet *hand, double x, double z) {
    puppet_wait(hand, 1.5);
    assert_near(puppet_field(hand, "hero.vx"), x, 0.01);
    assert_near(puppet_field(hand, "hero.vz"), z, 0.01);
}

static int32_t count_events(const puppet *hand, sc_event_kind kind) {
    const timeline_t line = replay_timeline(tui_run(hand->bench), REPLAY_A);
    int32_t count = 0;
    for (int32_t tick = 0; tick < line.count; tick++) {
        count += (int32_t)((line.ticks[tick].events >> kind) & 1U);
    }
    return count;
}

static void a_direction_is_latched_until_x(void **state) {
    puppet *hand = open_playing(state, PLAIN);
    puppet_type(hand, "w");
    expect_velocity(hand, 0, -4.2);
    assert_shows(hand, "you ↑");
    puppet_type(hand, "\033[C");
    expect_velocity(hand, 4.2, 0);
    puppet_type(hand, "z");
    expect_velocity(hand, 2.1, 0);
    assert_shows(hand, "you → walk");
    puppet_type(hand, "x");
    expect_velocity(hand, 0, 0);
}

static void two_keys_at_once_latch_a_diagonal_through_the_repeats(void **state) {
    puppet *hand = open_playing(state, PLAIN);
    puppet_type(hand, "wd");
    puppet_wait(hand, 0.6);
    for (int i = 0; i < 10; i++) {
        puppet_type(hand, "d");
    }
    expect_velocity(hand, 2.97, -2.97);
}

static void a_held_space_jumps_once_and_leaves_the_direction(void **state) {
    puppet *hand = open_playing(state, PLAIN);
    puppet_type(hand, "d ");
    puppet_wait(hand, 0.62);
    for (int i = 0; i < 90; i++) {
        puppet_type(hand, " ");
    }
    expect_velocity(hand, 4.2, 0);
    assert_int_equal(count_events(hand, SC_EVENT_JUMP), 1);
}

static void a_second_tap_just_before_landing_jumps_again(void **state) {
    puppet *hand = open_playing(state, PLAIN);
    puppet_type(hand, " ");
    puppet_wait(hand, 0.62);
    puppet_type(hand, " ");
    puppet_wait(hand, 1);
    assert_int_equal(count_events(hand, SC_EVENT_JUMP), 2);
}

static void f_holds_jump_into_flight_and_lets_go(void **state) {
    puppet *hand = open_playing(state, PLAIN);
    puppet_type(hand, "f");
    puppet_wait(hand, 1);
    assert_int_equal(puppet_field(hand, "hero.mode"), SC_MODE_FLY);
    puppet_type(hand, "ii");
    assert_near(puppet_field(hand, "camera.pitch"), 15, 0.01);
    puppet_type(hand, "f");
    assert_int_equal(puppet_field(hand, "hero.mode"), SC_MODE_AIR);
}

static void kitty_keys_act_from_press_to_release(void **state) {
    puppet *hand = open_playing(state, PLAIN);
    puppet_type(hand, KITTY_ANSWER "\033[119;1:1;119u");
    puppet_wait(hand, 1);
    puppet_type(hand, "\033[100;1:1;100u\033[100;1:2;100u");
    expect_velocity(hand, 2.97, -2.97);
    puppet_type(hand, "\033[119;1:3u");
    expect_velocity(hand, 4.2, 0);
    puppet_type(hand, "\033[100;1:3u");
    expect_velocity(hand, 0, 0);

    puppet_type(hand, "\033[32;1:1;32u");
    puppet_wait(hand, 0.7);
    assert_int_equal(puppet_field(hand, "hero.mode"), SC_MODE_FLY);
    puppet_type(hand, "\033[32;1:3u");
    assert_int_equal(puppet_field(hand, "hero.mode"), SC_MODE_AIR);
}

static void losing_the_focus_lets_go_of_kitty_keys(void **state) {
    puppet *hand = open_playing(state, PLAIN);
    puppet_type(hand, KITTY_ANSWER "\033[1;1:1D");
    expect_velocity(hand, -4.2, 0);
    puppet_type(hand, "\033[O");
    expect_velocity(hand, 0, 0);
}

static void losing_the_focus_lets_go_of_a_held_jump(void **state) {
    puppet *hand = open_playing(state, PLAIN);
    puppet_type(hand, KITTY_ANSWER "\033[32;1:1;32u");
    puppet_wait(hand, 0.7);
    assert_int_equal(puppet_field(hand, "hero.mode"), SC_MODE_FLY);
    puppet_type(hand, "\033[O");
    assert_int_equal(puppet_field(hand, "hero.mode"), SC_MODE_AIR);
}

static void a_kitty_key_is_let_go_under_any_modifiers(void **state) {
    puppet *hand = open_playing(state, PLAIN);
    puppet_type(hand, KITTY_ANSWER);
    for (int modifier = 1; modifier <= 128; modifier *= 2) {
        puppet_type(hand, "\033[119;1:1;119u");
        expect_velocity(hand, 0, -4.2);
        puppet_type(hand, short_string_of("\033[119;%d:3u", 1 + modifier).text);
        expect_velocity(hand, 0, 0);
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
    puppet *hand = open_playing(state, PLAIN);
    puppet_type(hand, KITTY_ANSWER);
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        puppet_type(hand, short_string_of("\033[%s;1:1%su", WAYS[i].codes, WAYS[i].text).text);
        expect_velocity(hand, WAYS[i].x, WAYS[i].z);
        puppet_type(hand, short_string_of("\033[%s;1:3u", WAYS[i].codes).text);
        expect_velocity(hand, 0, 0);
    }
}

static void a_korean_layout_and_caps_lock_still_steer(void **state) {
    static const struct {
        const char *key;
        double x, z;
    } WAYS[] = {{"ㅈ", 0, -4.2}, {"ㅁ", -4.2, 0}, {"ㄴ", 0, 4.2}, {"ㅇ", 4.2, 0},
                {"ㅌ", 0, 0},    {"W", 0, -4.2},  {"ㄶ", 0, 4.2}};
    puppet *hand = open_playing(state, PLAIN);
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        puppet_type(hand, WAYS[i].key);
        expect_velocity(hand, WAYS[i].x, WAYS[i].z);
    }
    puppet_type(hand, "제"); /* w and p, joined by the input method */
    assert_shows(hand, "paused");
    assert_shows(hand, "next ↑");
}

static void a_direction_is_taken_from_the_view_and_then_stays(void **state) {
    puppet *hand = open_playing(state, PLAIN);
    hand->tty.width = 20;
    puppet_type(hand, "p:view follow\rw:view top\rp"); /* the camera looks along +z */
    expect_velocity(hand, 0, 4.2);
}

static void a_key_takes_over_from_the_autopilot_and_o_gives_back(void **state) {
    puppet *hand = open_playing(state, PLAIN "route:\n  - {to: [50, 0, 0]}\n");
    expect_velocity(hand, 4.2, 0);
    assert_shows(hand, "autopilot");
    puppet_type(hand, "a");
    expect_velocity(hand, -4.2, 0);
    assert_hides(hand, "autopilot");
    puppet_type(hand, "o");
    expect_velocity(hand, 4.2, 0);
    assert_shows(hand, "autopilot");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        puppet_test(a_direction_is_latched_until_x),
        puppet_test(two_keys_at_once_latch_a_diagonal_through_the_repeats),
        puppet_test(a_held_space_jumps_once_and_leaves_the_direction),
        puppet_test(a_second_tap_just_before_landing_jumps_again),
        puppet_test(f_holds_jump_into_flight_and_lets_go),
        puppet_test(kitty_keys_act_from_press_to_release),
        puppet_test(losing_the_focus_lets_go_of_kitty_keys),
        puppet_test(losing_the_focus_lets_go_of_a_held_jump),
        puppet_test(a_kitty_key_is_let_go_under_any_modifiers),
        puppet_test(the_keypad_and_other_layouts_steer_under_kitty),
        puppet_test(a_korean_layout_and_caps_lock_still_steer),
        puppet_test(a_direction_is_taken_from_the_view_and_then_stays),
        puppet_test(a_key_takes_over_from_the_autopilot_and_o_gives_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
