/* The clock of live play, and moving through a run with the keys. */
#include <string.h>

#include "support/fake_terminal.h"
#include "tui/scenes.h"

static fake_terminal_t *open_playing(void **state, const char *source, int32_t fps) {
    fake_terminal_t *terminal = *state;
    terminal->options.paused = false;
    terminal->options.fps = fps;
    return fake_terminal_open(state, source);
}

static void ten_seconds_at_five_frames_a_second_are_600_ticks(void **state) {
    fake_terminal_t *terminal = open_playing(state, HOPS, 5);
    fake_terminal_wait(terminal, 10);
    assert_int_equal(fake_terminal_tick(terminal), 600);
    assert_between(terminal->frames, 49, 51);
}

static void frames_that_are_slow_to_draw_lose_no_ticks(void **state) {
    fake_terminal_t *terminal = open_playing(state, HOPS, 30);
    terminal->frame_cost = 0.2;
    terminal->answer_delay = 0.01;
    for (int i = 0; i < 10; i++) {
        fake_terminal_wait(terminal, 1);
    }
    assert_near(fake_terminal_tick(terminal), terminal->time * 60, 1);
}

static void a_slow_link_drops_frames_and_no_ticks(void **state) {
    ((fake_terminal_t *)*state)->answer_delay = 0.5;
    fake_terminal_t *terminal = open_playing(state, HOPS, 30);
    fake_terminal_wait(terminal, 2);
    const int32_t before = terminal->frames;
    for (int i = 0; i < 80; i++) {
        fake_terminal_wait(terminal, 0.1);
        assert_between(terminal->answer_count, 0, 2);
    }
    assert_int_equal(fake_terminal_tick(terminal), 600);
    assert_between(terminal->frames - before, 16, 33); /* one or two to each round trip */
}

static void a_terminal_that_never_answers_still_gets_frames(void **state) {
    ((fake_terminal_t *)*state)->answer_delay = INFINITY;
    fake_terminal_t *terminal = open_playing(state, HOPS, 30);
    fake_terminal_wait(terminal, 2);
    assert_between(terminal->frames, 45, 61);
}

static void a_stall_is_not_made_up_in_a_burst(void **state) {
    fake_terminal_t *terminal = open_playing(state, HOPS, 30);
    fake_terminal_wait(terminal, 1);
    terminal->time += 30;
    fake_terminal_wait(terminal, 0);
    assert_int_equal(fake_terminal_tick(terminal), 60 + 4); /* 0.07 s */
}

static void paused_it_sends_nothing_and_sets_no_timer(void **state) {
    fake_terminal_t *terminal = open_playing(state, HOPS, 30);
    fake_terminal_type(terminal, "pm");
    fake_terminal_wait(terminal, 0.1);
    const int32_t frames = terminal->frames;
    fake_terminal_wait(terminal, 60);
    assert_int_equal(terminal->frames, frames);
    assert_true(isinf(terminal->asked_until));
}

static void play_goes_slower_and_faster(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS);
    fake_terminal_type(terminal, "((p");
    fake_terminal_wait(terminal, 4 - 1.0 / 30);
    assert_int_equal(fake_terminal_tick(terminal), 60);
    assert_shows(terminal, "1/4×");
    fake_terminal_type(terminal, "))))");
    fake_terminal_wait(terminal, 3 - 1.0 / 30);
    assert_int_equal(fake_terminal_tick(terminal), 60 + 720); /* which is past the file's end */
}

static void time_stands_still_under_the_help_and_the_command_line(void **state) {
    fake_terminal_t *terminal = open_playing(state, HOPS, 30);
    fake_terminal_type(terminal, "?");
    fake_terminal_wait(terminal, 1);
    fake_terminal_type(terminal, ":");
    fake_terminal_wait(terminal, 1);
    assert_int_equal(fake_terminal_tick(terminal), 0);
    fake_terminal_type(terminal, "\033");
    assert_int_equal(fake_terminal_tick(terminal), 2);
}

static void stepping_back_gives_the_hashes_that_going_forward_did(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, WATCHED);
    uint64_t hashes[80];
    for (size_t tick = 0; tick < COUNT_OF(hashes); tick++) {
        hashes[tick] = fake_terminal_hash(terminal);
        fake_terminal_type(terminal, tick % 20 == 0 ? "w ." : ".");
    }
    for (size_t tick = COUNT_OF(hashes); tick-- > 0;) {
        fake_terminal_type(terminal, ",");
        assert_int_equal(fake_terminal_tick(terminal), tick);
        assert_int_equal(fake_terminal_hash(terminal), hashes[tick]);
    }
}

static void brackets_go_from_event_to_event_but_not_to_footsteps(void **state) {
    static const struct {
        const char *key;
        int32_t tick;
    } STOPS[] = {{"]", 30}, {"]", 74}, {"]]", 244}, {"]", 244}, {"[", 200}, {"[[[", 30}};
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS);
    for (size_t i = 0; i < COUNT_OF(STOPS); i++) {
        fake_terminal_type(terminal, STOPS[i].key);
        assert_int_equal(fake_terminal_tick(terminal), STOPS[i].tick);
    }
    assert_shows(terminal, "No such event before");
}

static void braces_find_the_sighting_and_the_screen_explains_it(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, WATCHED);
    fake_terminal_type(terminal, "}}");
    assert_int_equal(fake_terminal_tick(terminal), 19);
    assert_shows(terminal, "grik sees the hero");
    assert_shows(terminal, "✓ line clear");
    assert_shows(terminal, "✗ can attack");
    assert_shows(terminal, "▶ chase");
}

static void braces_stop_where_each_guard_begins_to_see_the_hero(void **state) {
    fake_terminal_t *terminal =
        fake_terminal_open(state, WATCHED "  - {name: mog, at: [-9, 0, 0], yaw: 90}\n"
                                          "input:\n  - {tick: 1, move: [-1, 0]}\n");
    fake_terminal_type(terminal, ":until mog.sees == 1\r");
    const int32_t second = fake_terminal_tick(terminal);
    assert_true(second > 19);
    fake_terminal_type(terminal, ".{");
    assert_int_equal(fake_terminal_tick(terminal), second);
    fake_terminal_type(terminal, ":goto 0\r}");
    assert_int_equal(fake_terminal_tick(terminal), 1);
}

static void braces_stop_at_a_kerb_and_at_a_wall_as_a_last_resort(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(
        state, PLAIN "  - box: [[2, 0, -4], [3, 2.5, 4]]\n  - box: [[-3, 0, -4], [-2, 0.4, 4]]\n"
                     "input:\n  - {tick: 1, move: [1, 0]}\n  - {tick: 90, move: [-1, 0]}\n");
    fake_terminal_type(terminal, "}");
    assert_near(fake_terminal_field(terminal, "hero.x"), -2 + 0.32, 0.01);
    assert_shows(terminal, "No step");
    fake_terminal_type(terminal, "{");
    assert_near(fake_terminal_field(terminal, "hero.x"), 2 - 0.32, 0.01);
}

static void scrubbing_leaps_and_goes_to_either_end(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS);
    fake_terminal_type(terminal, ">>><");
    assert_shows(terminal, "tick 30 / 600");
    fake_terminal_type(terminal, "\033[F");
    assert_shows(terminal, "tick 600 / 600");
    fake_terminal_type(terminal, "\033[H,");
    assert_shows(terminal, "tick 0 / 600");
}

static void a_jump_is_placed_on_an_exact_tick_and_the_rest_stays(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS);
    fake_terminal_type(terminal, ":goto 99\r ");
    assert_shows(terminal, "next → jump");
    fake_terminal_type(terminal, ".:goto 121\r");
    /* the top, on its 22nd tick */
    assert_near(fake_terminal_field(terminal, "hero.y"), 1.228, 0.01);
    fake_terminal_type(terminal, "]]");
    assert_int_equal(fake_terminal_tick(terminal), 200);
    fake_terminal_type(terminal, "u:goto 121\r");
    assert_near(fake_terminal_field(terminal, "hero.y"), 0, 0.01);
}

static void a_recorded_jump_can_be_taken_out(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS);
    fake_terminal_type(terminal, ":goto 29\r .]");
    assert_int_equal(fake_terminal_tick(terminal), 200);
}

static void steering_in_the_past_branches_and_undo_brings_the_future_back(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS);
    fake_terminal_type(terminal, ":goto 300\r");
    const uint64_t future = fake_terminal_hash(terminal);
    fake_terminal_type(terminal, ":goto 100\rap");
    fake_terminal_wait(terminal, 1 - 1.0 / 30);
    assert_near(fake_terminal_field(terminal, "hero.vx"), -4.2, 0.01);
    assert_int_equal(replay_end(tui_run(terminal->workbench)), 160);
    fake_terminal_type(terminal, "u");
    assert_shows(terminal, "tick 100 / 600");
    fake_terminal_type(terminal, ":goto 300\r");
    assert_int_equal(fake_terminal_hash(terminal), future);
}

static void playing_on_from_the_past_replays_and_then_hands_back(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, PLAIN);
    fake_terminal_type(terminal, "d>>>>s>>>>");
    const uint64_t played = fake_terminal_hash(terminal);
    fake_terminal_type(terminal, "\033[Hp");
    assert_shows(terminal, "replay");
    fake_terminal_wait(terminal, 2 - 1.0 / 30);
    assert_int_equal(fake_terminal_hash(terminal), played);
    fake_terminal_wait(terminal, 0.2);
    assert_shows(terminal, "you ↘");
}

static void until_stops_at_the_first_tick_that_holds(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS);
    fake_terminal_type(terminal, ":until event == land and tick > 100\r");
    assert_int_equal(fake_terminal_tick(terminal), 244);
    fake_terminal_type(terminal, ":until hero.y > 50\r");
    assert_shows(terminal, "did not hold up to tick 600");
}

static void a_refusal_stays_readable_after_its_tick(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS);
    fake_terminal_type(terminal, ":goto 35\r .>");
    assert_shows(terminal, "No jump: pressed in the air");
}

static void restart_goes_back_to_the_file_and_can_be_undone(void **state) {
    fake_terminal_t *terminal = fake_terminal_open(state, HOPS);
    fake_terminal_type(terminal, "a>>>>r>>>>");
    assert_true(fake_terminal_field(terminal, "hero.x") > 3);
    fake_terminal_type(terminal, "u");
    assert_near(fake_terminal_field(terminal, "hero.x"), -3.806, 0.01);
}

static void braces_stop_at_the_press_of_a_missed_jump(void **state) {
    static const struct {
        const char *keys;
        int32_t tick;
    } STOPS[] = {{"}", 40}, {"}", 55}, {"}", 55}, {"{", 40}, {"...{", 40}, {"\033[F{", 55}};
    fake_terminal_t *terminal =
        fake_terminal_open(state, PLAIN "input:\n" HOP(30, 31) HOP(40, 41) HOP(55, 56));
    for (size_t i = 0; i < COUNT_OF(STOPS); i++) {
        fake_terminal_type(terminal, STOPS[i].keys);
        assert_int_equal(fake_terminal_tick(terminal), STOPS[i].tick);
        assert_shows(terminal, "No jump");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fake_terminal_test(ten_seconds_at_five_frames_a_second_are_600_ticks),
        fake_terminal_test(frames_that_are_slow_to_draw_lose_no_ticks),
        fake_terminal_test(a_slow_link_drops_frames_and_no_ticks),
        fake_terminal_test(a_terminal_that_never_answers_still_gets_frames),
        fake_terminal_test(a_stall_is_not_made_up_in_a_burst),
        fake_terminal_test(paused_it_sends_nothing_and_sets_no_timer),
        fake_terminal_test(play_goes_slower_and_faster),
        fake_terminal_test(time_stands_still_under_the_help_and_the_command_line),
        fake_terminal_test(stepping_back_gives_the_hashes_that_going_forward_did),
        fake_terminal_test(brackets_go_from_event_to_event_but_not_to_footsteps),
        fake_terminal_test(braces_find_the_sighting_and_the_screen_explains_it),
        fake_terminal_test(braces_stop_where_each_guard_begins_to_see_the_hero),
        fake_terminal_test(braces_stop_at_a_kerb_and_at_a_wall_as_a_last_resort),
        fake_terminal_test(scrubbing_leaps_and_goes_to_either_end),
        fake_terminal_test(a_jump_is_placed_on_an_exact_tick_and_the_rest_stays),
        fake_terminal_test(a_recorded_jump_can_be_taken_out),
        fake_terminal_test(steering_in_the_past_branches_and_undo_brings_the_future_back),
        fake_terminal_test(playing_on_from_the_past_replays_and_then_hands_back),
        fake_terminal_test(until_stops_at_the_first_tick_that_holds),
        fake_terminal_test(a_refusal_stays_readable_after_its_tick),
        fake_terminal_test(restart_goes_back_to_the_file_and_can_be_undone),
        fake_terminal_test(braces_stop_at_the_press_of_a_missed_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
