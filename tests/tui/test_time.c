/* The clock of live play, and moving through a run with the keys. */
#include <string.h>

#include "support/puppet.h"
#include "tui/scenes.h"

static puppet *open_playing(void **state, const char *source, int32_t fps) {
    puppet *hand = *state;
    hand->options.paused = false;
    hand->options.fps = fps;
    return puppet_open(state, source);
}

static void ten_seconds_at_five_frames_a_second_are_600_ticks(void **state) {
    puppet *hand = open_playing(state, HOPS, 5);
    puppet_wait(hand, 10);
    assert_int_equal(puppet_tick(hand), 600);
    assert_between(hand->frames, 49, 51);
}

static void frames_that_are_slow_to_draw_lose_no_ticks(void **state) {
    puppet *hand = open_playing(state, HOPS, 30);
    hand->frame_cost = 0.2;
    hand->answer_delay = 0.01;
    for (int i = 0; i < 10; i++) {
        puppet_wait(hand, 1);
    }
    assert_near(puppet_tick(hand), hand->time * 60, 1);
}

static void a_slow_link_drops_frames_and_no_ticks(void **state) {
    ((puppet *)*state)->answer_delay = 0.5;
    puppet *hand = open_playing(state, HOPS, 30);
    puppet_wait(hand, 2);
    const int32_t before = hand->frames;
    for (int i = 0; i < 80; i++) {
        puppet_wait(hand, 0.1);
        assert_between(hand->answer_count, 0, 2);
    }
    assert_int_equal(puppet_tick(hand), 600);
    assert_between(hand->frames - before, 16, 33); /* one or two to each round trip */
}

static void a_terminal_that_never_answers_still_gets_frames(void **state) {
    ((puppet *)*state)->answer_delay = INFINITY;
    puppet *hand = open_playing(state, HOPS, 30);
    puppet_wait(hand, 2);
    assert_between(hand->frames, 45, 61);
}

static void a_stall_is_not_made_up_in_a_burst(void **state) {
    puppet *hand = open_playing(state, HOPS, 30);
    puppet_wait(hand, 1);
    hand->time += 30;
    puppet_wait(hand, 0);
    assert_int_equal(puppet_tick(hand), 60 + 4); /* 0.07 s */
}

static void paused_it_sends_nothing_and_sets_no_timer(void **state) {
    puppet *hand = open_playing(state, HOPS, 30);
    puppet_type(hand, "pm");
    puppet_wait(hand, 0.1);
    const int32_t frames = hand->frames;
    puppet_wait(hand, 60);
    assert_int_equal(hand->frames, frames);
    assert_true(isinf(hand->asked_until));
}

static void play_goes_slower_and_faster(void **state) {
    puppet *hand = puppet_open(state, HOPS);
    puppet_type(hand, "((p");
    puppet_wait(hand, 4 - 1.0 / 30);
    assert_int_equal(puppet_tick(hand), 60);
    assert_shows(hand, "1/4×");
    puppet_type(hand, "))))");
    puppet_wait(hand, 3 - 1.0 / 30);
    assert_int_equal(puppet_tick(hand), 60 + 720); /* which is past the file's end */
}

static void time_stands_still_under_the_help_and_the_command_line(void **state) {
    puppet *hand = open_playing(state, HOPS, 30);
    puppet_type(hand, "?");
    puppet_wait(hand, 1);
    puppet_type(hand, ":");
    puppet_wait(hand, 1);
    assert_int_equal(puppet_tick(hand), 0);
    puppet_type(hand, "\033");
    assert_int_equal(puppet_tick(hand), 2);
}

static void stepping_back_gives_the_hashes_that_going_forward_did(void **state) {
    puppet *hand = puppet_open(state, WATCHED);
    uint64_t hashes[80];
    for (size_t tick = 0; tick < COUNT_OF(hashes); tick++) {
        hashes[tick] = puppet_hash(hand);
        puppet_type(hand, tick % 20 == 0 ? "w ." : ".");
    }
    for (size_t tick = COUNT_OF(hashes); tick-- > 0;) {
        puppet_type(hand, ",");
        assert_int_equal(puppet_tick(hand), tick);
        assert_int_equal(puppet_hash(hand), hashes[tick]);
    }
}

static void brackets_go_from_event_to_event_but_not_to_footsteps(void **state) {
    static const struct {
        const char *key;
        int32_t tick;
    } STOPS[] = {{"]", 30}, {"]", 74}, {"]]", 244}, {"]", 244}, {"[", 200}, {"[[[", 30}};
    puppet *hand = puppet_open(state, HOPS);
    for (size_t i = 0; i < COUNT_OF(STOPS); i++) {
        puppet_type(hand, STOPS[i].key);
        assert_int_equal(puppet_tick(hand), STOPS[i].tick);
    }
    assert_shows(hand, "No such event before");
}

static void braces_find_the_sighting_and_the_screen_explains_it(void **state) {
    puppet *hand = puppet_open(state, WATCHED);
    puppet_type(hand, "}}");
    assert_int_equal(puppet_tick(hand), 19);
    assert_shows(hand, "grik sees the hero");
    assert_shows(hand, "✓ line clear");
    assert_shows(hand, "✗ can attack");
    assert_shows(hand, "▶ chase");
}

static void braces_stop_where_each_guard_begins_to_see_the_hero(void **state) {
    puppet *hand = puppet_open(state, WATCHED "  - {name: mog, at: [-9, 0, 0], yaw: 90}\n"
                                              "input:\n  - {tick: 1, move: [-1, 0]}\n");
    puppet_type(hand, ":until mog.sees == 1\r");
    const int32_t second = puppet_tick(hand);
    assert_true(second > 19);
    puppet_type(hand, ".{");
    assert_int_equal(puppet_tick(hand), second);
    puppet_type(hand, ":goto 0\r}");
    assert_int_equal(puppet_tick(hand), 1);
}

static void braces_stop_at_a_kerb_and_at_a_wall_as_a_last_resort(void **state) {
    puppet *hand = puppet_open(
        state, PLAIN "  - box: [[2, 0, -4], [3, 2.5, 4]]\n  - box: [[-3, 0, -4], [-2, 0.4, 4]]\n"
                     "input:\n  - {tick: 1, move: [1, 0]}\n  - {tick: 90, move: [-1, 0]}\n");
    puppet_type(hand, "}");
    assert_near(puppet_field(hand, "hero.x"), -2 + 0.32, 0.01);
    assert_shows(hand, "No step");
    puppet_type(hand, "{");
    assert_near(puppet_field(hand, "hero.x"), 2 - 0.32, 0.01);
}

static void scrubbing_leaps_and_goes_to_either_end(void **state) {
    puppet *hand = puppet_open(state, HOPS);
    puppet_type(hand, ">>><");
    assert_shows(hand, "tick 30 / 600");
    puppet_type(hand, "\033[F");
    assert_shows(hand, "tick 600 / 600");
    puppet_type(hand, "\033[H,");
    assert_shows(hand, "tick 0 / 600");
}

static void a_jump_is_placed_on_an_exact_tick_and_the_rest_stays(void **state) {
    puppet *hand = puppet_open(state, HOPS);
    puppet_type(hand, ":goto 99\r ");
    assert_shows(hand, "next → jump");
    puppet_type(hand, ".:goto 121\r");
    assert_near(puppet_field(hand, "hero.y"), 1.228, 0.01); /* the top, on its 22nd tick */
    puppet_type(hand, "]]");
    assert_int_equal(puppet_tick(hand), 200);
    puppet_type(hand, "u:goto 121\r");
    assert_near(puppet_field(hand, "hero.y"), 0, 0.01);
}

static void a_recorded_jump_can_be_taken_out(void **state) {
    puppet *hand = puppet_open(state, HOPS);
    puppet_type(hand, ":goto 29\r .]");
    assert_int_equal(puppet_tick(hand), 200);
}

static void steering_in_the_past_branches_and_undo_brings_the_future_back(void **state) {
    puppet *hand = puppet_open(state, HOPS);
    puppet_type(hand, ":goto 300\r");
    const uint64_t future = puppet_hash(hand);
    puppet_type(hand, ":goto 100\rap");
    puppet_wait(hand, 1 - 1.0 / 30);
    assert_near(puppet_field(hand, "hero.vx"), -4.2, 0.01);
    assert_int_equal(replay_end(tui_run(hand->bench)), 160);
    puppet_type(hand, "u");
    assert_shows(hand, "tick 100 / 600");
    puppet_type(hand, ":goto 300\r");
    assert_int_equal(puppet_hash(hand), future);
}

static void playing_on_from_the_past_replays_and_then_hands_back(void **state) {
    puppet *hand = puppet_open(state, PLAIN);
    puppet_type(hand, "d>>>>s>>>>");
    const uint64_t played = puppet_hash(hand);
    puppet_type(hand, "\033[Hp");
    assert_shows(hand, "replay");
    puppet_wait(hand, 2 - 1.0 / 30);
    assert_int_equal(puppet_hash(hand), played);
    puppet_wait(hand, 0.2);
    assert_shows(hand, "you ↘");
}

static void until_stops_at_the_first_tick_that_holds(void **state) {
    puppet *hand = puppet_open(state, HOPS);
    puppet_type(hand, ":until event == land and tick > 100\r");
    assert_int_equal(puppet_tick(hand), 244);
    puppet_type(hand, ":until hero.y > 50\r");
    assert_shows(hand, "did not hold up to tick 600");
}

static void a_refusal_stays_readable_after_its_tick(void **state) {
    puppet *hand = puppet_open(state, HOPS);
    puppet_type(hand, ":goto 35\r .>");
    assert_shows(hand, "No jump: pressed in the air");
}

static void restart_goes_back_to_the_file_and_can_be_undone(void **state) {
    puppet *hand = puppet_open(state, HOPS);
    puppet_type(hand, "a>>>>r>>>>");
    assert_true(puppet_field(hand, "hero.x") > 3);
    puppet_type(hand, "u");
    assert_near(puppet_field(hand, "hero.x"), -3.806, 0.01);
}

static void braces_stop_at_the_press_of_a_missed_jump(void **state) {
    static const struct {
        const char *keys;
        int32_t tick;
    } STOPS[] = {{"}", 40}, {"}", 55}, {"}", 55}, {"{", 40}, {"...{", 40}, {"\033[F{", 55}};
    puppet *hand = puppet_open(state, PLAIN "input:\n" HOP(30, 31) HOP(40, 41) HOP(55, 56));
    for (size_t i = 0; i < COUNT_OF(STOPS); i++) {
        puppet_type(hand, STOPS[i].keys);
        assert_int_equal(puppet_tick(hand), STOPS[i].tick);
        assert_shows(hand, "No jump");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        puppet_test(ten_seconds_at_five_frames_a_second_are_600_ticks),
        puppet_test(frames_that_are_slow_to_draw_lose_no_ticks),
        puppet_test(a_slow_link_drops_frames_and_no_ticks),
        puppet_test(a_terminal_that_never_answers_still_gets_frames),
        puppet_test(a_stall_is_not_made_up_in_a_burst),
        puppet_test(paused_it_sends_nothing_and_sets_no_timer),
        puppet_test(play_goes_slower_and_faster),
        puppet_test(time_stands_still_under_the_help_and_the_command_line),
        puppet_test(stepping_back_gives_the_hashes_that_going_forward_did),
        puppet_test(brackets_go_from_event_to_event_but_not_to_footsteps),
        puppet_test(braces_find_the_sighting_and_the_screen_explains_it),
        puppet_test(braces_stop_where_each_guard_begins_to_see_the_hero),
        puppet_test(braces_stop_at_a_kerb_and_at_a_wall_as_a_last_resort),
        puppet_test(scrubbing_leaps_and_goes_to_either_end),
        puppet_test(a_jump_is_placed_on_an_exact_tick_and_the_rest_stays),
        puppet_test(a_recorded_jump_can_be_taken_out),
        puppet_test(steering_in_the_past_branches_and_undo_brings_the_future_back),
        puppet_test(playing_on_from_the_past_replays_and_then_hands_back),
        puppet_test(until_stops_at_the_first_tick_that_holds),
        puppet_test(a_refusal_stays_readable_after_its_tick),
        puppet_test(restart_goes_back_to_the_file_and_can_be_undone),
        puppet_test(braces_stop_at_the_press_of_a_missed_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
