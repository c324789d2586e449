/* The autopilot: each kind of step, and finding the route again after a takeover. */
#include <stdlib.h>

#include "replay/compare.h"
#include "support/replay_fixture.h"
#include "support/testing.h"

#define LEDGE "  - box: [[-2, 0, -2], [2, 3, 2]]\n"
#define ON_LEDGE                                                                                   \
    "sconce: 1\nhero: {at: [0, 3, 0]}\nsolids:\n  - box: [[-50, -1, -50], [50, 0, 50]]\n" LEDGE

static double now(const replay_t *replay, const char *field) {
    return value_of(replay_current(replay), field);
}

static float event_value(const replay_t *replay, sc_event_kind kind) {
    const sc_log *log = &replay_current(replay)->game->log;
    for (uint32_t i = 0; i < log->event_count; i++) {
        if (log->events[i].kind == kind) {
            return log->events[i].value;
        }
    }
    return NAN;
}

static void it_walks_at_its_pace_stops_on_the_spot_and_loops(void **state) {
    (void)state;
    replay_t *replay =
        replay_of_text(PLAIN "route: [{to: [6, 0, 0], pace: 0.5, wait: 2}, {to: [0, 0, 0]}]");
    step_until(replay, "hero.x > 3", 120);
    assert_near(now(replay, "hero.speed"), 2.1, 0.01);
    step_until(replay, "hero.speed < 0.001", 300);
    assert_near(now(replay, "hero.x"), 6, 0.03);
    step_until(replay, "hero.x < 0.3", 500);
    step_until(replay, "hero.x > 5.9", 800);
    replay_destroy(replay);
}

/* Round the wall's end is 2 x 6.9 m, or 3.3 s. */
static void go_finds_its_way_round_a_wall_and_rewinds(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN "  - box: [[3, 0, -5], [4, 3, 5]]\n"
                                            "route: [{go: [8, 0, 0], wait: 9}]");
    assert_in_range(step_until(replay, "hero.x > 7.9 and hero.speed < 0.01", 300), 195, 290);
    assert_near(now(replay, "hero.z"), 0, 0.03);
    uint64_t *hashes = hashes_of(replay);
    assert_hashes(replay, hashes, 200);
    free(hashes);
    replay_destroy(replay);
}

static void go_keeps_to_a_narrow_bridge_that_bends(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(
        "sconce: 1\nhero: {at: [0, 0, 0]}\nset: {stat.speed: 7}\nroute: [{go: [0, 0, 6]}]\n"
        "solids: [{box: [[-1, -1, -0.5], [6, 0, 0.5]]}, {box: [[5, -1, 0], [6, 0, 6]]},\n"
        "  {box: [[-1, -1, 5.5], [6, 0, 6.5]]}]\n");
    step_until(replay, "hero.x < 0.3 and hero.z > 5.7 or event == leave", 240);
    assert_near(now(replay, "hero.grounded"), 1, 0);
    replay_destroy(replay);
}

#define SHUT_IN "sconce: 1\nhero: {at: [0, 0, 0]}\nsolids:\n  - box: [[-2, -1, -2], [9, 0, 2]]\n"

static void go_takes_a_door_once_it_opens_and_a_vent_if_it_crouches(void **state) {
    static const char *const LEVELS[] = {
        SHUT_IN "  - {box: [[3, 0, -2], [4, 3, 2]], while: tick < 150}\nroute: [{go: [8, 0, 0]}]",
        SHUT_IN "  - box: [[3, 0.9, -2], [4, 3, 2]]\nroute: [{go: [8, 0, 0], crouch: on}]"};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(LEVELS); i++) {
        replay_t *replay = replay_of_text(LEVELS[i]);
        step_until(replay, "hero.x > 7.7", 300);
        replay_destroy(replay);
    }
}

static void go_gets_as_near_as_it_can_and_gives_up(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(SHUT_IN "  - box: [[3, 0, -2], [4, 3, 2]]\n"
                                              "route: [{go: [8, 0, 0]}, {use: on}, {throw: on}]");
    assert_in_range(step_until(replay, "event == throw", 400), 4 * 60, 5 * 60);
    assert_between(now(replay, "hero.x"), 2.2, 2.7);
    replay_destroy(replay);
}

static void an_air_jump_and_a_dash_each_start_at_the_top_of_the_last_jump(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(
        PLAIN "set: {jump.air_jumps: 1, jump.cut: 0.2, dash.speed: 12}\n"
              "route: [{jump: now, hold: 0.4}, {jump: air, hold: 0.4}, {dash: on, to: [9, 0, 0]}]");
    step_until(replay, "event == dash", 60);
    assert_near(now(replay, "hero.y"), 2 * 1.228, 0.03);
    replay_destroy(replay);
}

static void a_late_jump_is_pressed_that_many_ticks_after_the_ledge(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(ON_LEDGE "route: [{jump: late, by: 5, to: [9, 0, 0]}]");
    const int32_t left = step_until(replay, "event == leave", 100);
    assert_int_equal(step_until(replay, "event == coyote", 100), left + 5);
    replay_destroy(replay);
}

static void an_early_jump_is_pressed_that_many_ticks_before_landing(void **state) {
    (void)state;
    replay_t *replay =
        replay_of_text(PLAIN "route: [{jump: now}, {jump: early, by: 4}, {wait: 9}]");
    step_until(replay, "event == buffered", 100);
    assert_near(event_value(replay, SC_EVENT_BUFFERED), 4 + 1, 0);
    replay_destroy(replay);
}

static void a_flight_lasts_its_time_along_its_aim(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN "route: [{fly: 1, yaw: 90, pitch: 0}, {wait: 9}]");
    const int32_t start = step_until(replay, "hero.mode == fly", 100);
    assert_int_equal(step_until(replay, "hero.mode != fly", 200), start + SC_TICK_RATE);
    assert_near(now(replay, "hero.x"), 15, 0.3);
    replay_destroy(replay);
}

static void a_flight_to_a_place_lands_there(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN "  - box: [[18, 0, -4], [26, 2, 4]]\n"
                                            "route: [{fly: 4, to: [22, 2, 0]}, {wait: 9}]");
    step_until(replay, "event == land", 300);
    assert_near(now(replay, "hero.x"), 22, 1.5);
    assert_near(now(replay, "hero.y"), 2, 0.01);
    replay_destroy(replay);
}

static void an_attack_goes_for_its_guard(void **state) {
    (void)state;
    replay_t *replay =
        replay_of_text(PLAIN "guards: [{name: grik, at: [5, 0, 3], set: {guard.range: 0}}]\n"
                             "set: {noise.sneak: on}\nroute: [{attack: grik}]");
    step_until(replay, "event == stun", 200);
    replay_destroy(replay);
}

static void a_light_step_leaves_the_lantern_as_it_says(void **state) {
    (void)state;
    replay_t *replay =
        replay_of_text(PLAIN "lanterns: [[0, 0, 0]]\n"
                             "route: [{wait: 1}, {light: on}, {light: on, wait: 1},\n"
                             "        {light: off}, {light: off, wait: 9}]");
    const int32_t lit = step_until(replay, "hero.light == 1", 70);
    assert_between(step_until(replay, "hero.light == 0", 140) - lit, SC_TICK_RATE, 65);
    replay_seek(replay, 300);
    assert_near(now(replay, "hero.light"), 0, 0);
    replay_destroy(replay);
}

static void an_aim_holds_until_it_is_given_back(void **state) {
    (void)state;
    replay_t *replay =
        replay_of_text(PLAIN "route: [{aim: 120, pitch: -20}, {wait: 3}, {aim: auto, wait: 9}]");
    replay_seek(replay, 170);
    assert_near(now(replay, "camera.yaw"), 120, 0.1);
    assert_near(now(replay, "camera.pitch"), -20, 0.1);
    replay_seek(replay, 600);
    assert_near(now(replay, "camera.yaw"), 0, 0.1);
    replay_destroy(replay);
}

static void it_waits_until_a_condition_or_its_timeout(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN "route: [{until: tick >= 400}, {jump: now},\n"
                                            "        {until: hero.x > 5, timeout: 2}]");
    assert_int_equal(step_until(replay, "event == jump", 500), 401);
    const int32_t landed = step_until(replay, "event == land", 500);
    assert_near(step_until(replay, "event == jump", 700) - landed, 2 * SC_TICK_RATE, 2);
    replay_destroy(replay);
}

static void it_gives_up_a_place_that_it_cannot_reach(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN "  - box: [[2, 0, -9], [3, 2, 9]]\n"
                                            "route: [{to: [6, 0, 0]}, {to: [-6, 0, 0]}]");
    step_until(replay, "hero.x < -5", 600);
    replay_destroy(replay);
}

static void a_route_of_steps_that_take_no_time_does_not_spin(void **state) {
    (void)state;
    replay_t *replay =
        replay_of_text(PLAIN "route: [{to: [0, 0, 0]}, {until: tick >= 0}, {aim: auto}]");
    replay_seek(replay, 100);
    assert_near(now(replay, "hero.x"), 0, 0.25);
    replay_destroy(replay);
}

static void a_route_steers_each_run_on_its_own(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN "route: [{to: [4, 0, 0], wait: 60}]");
    const sc_setting slow = setting_of("stat.speed=1");
    assert_int_equal(replay_set_versus(replay, (setting_list_t){&slow, 1}, NULL), SC_OK);
    replay_seek(replay, 600);
    assert_near(now(replay, "hero.x"), 4, 0.03);
    assert_near(value_of(replay_current_b(replay), "hero.x"), 4, 0.03);
    replay_destroy(replay);
}

static void resume_from(replay_t *replay, sc_point place) {
    assert_int_equal(replay_place(replay, place, NULL), SC_OK);
    assert_false(replay_current(replay)->piloted);
    assert_int_equal(replay_resume_autopilot(replay, NULL), SC_OK);
    assert_true(replay_current(replay)->piloted);
}

static void it_rejoins_at_the_nearest_place_that_it_can_walk_to(void **state) {
    (void)state;
    replay_t *replay =
        replay_of_text(PLAIN "  - box: [[9, 0, 1], [11, 2, 1.5]]\n"
                             "route: [{to: [10, 0, 0]}, {to: [15, 0, 2]}, {to: [0, 0, 9]}]");
    resume_from(replay, (sc_point){10, 0, 2});
    replay_seek(replay, 60);
    assert_near(now(replay, "hero.z"), 2, 0.01);
    assert_between(now(replay, "hero.x"), 13, 15);
    replay_destroy(replay);
}

static void it_starts_over_where_there_is_no_way_back(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(ON_LEDGE "route: [{to: [1, 3, 0]}, {to: [-1, 3, 0]}]");
    resume_from(replay, (sc_point){10, 0, 0});
    assert_near(now(replay, "hero.y"), 3, 0.01);
    replay_destroy(replay);
}

static void after_a_death_it_carries_on_from_the_checkpoint(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(
        PLAIN "triggers: [{at: [9, 0, 0], checkpoint: on}, {at: [14, 0, 0], once: on, hurt: 100}]\n"
              "route: [{to: [1, 0, 0]}, {to: [10, 0, 0]}, {to: [20, 0, 0]}]");
    step_until(replay, "event == respawn", 400);
    step_until(replay, "hero.x > 19", replay_tick(replay) + 180);
    replay_destroy(replay);
}

/* Each level's demo is taken over at several ticks, and must still come to its finale. */
static void every_demo_recovers_from_a_takeover(void **state) {
    (void)state;
    static const char *const FINALES[][2] = {
        {"dungeon", "event == teleport"},  {"controller", "event == buffered"},
        {"guard", "grik.state == return"}, {"camera", "camera.arm < 1"},
        {"flight", "event == teleport"},   {"sprite", "anim.state == jump"},
        {"platforms", "event == goal"},
    };
    uint64_t seed = 9;
    for (size_t i = 0; i < COUNT_OF(FINALES); i++) {
        replay_t *replay = replay_of_file(FINALES[i][0]);
        const int32_t lap = replay_end(replay);
        for (int round = 0; round < 6; round++) {
            replay_seek(replay,
                        replay_tick(replay) + (int32_t)random_between(&seed, 0, (float)lap));
            play_at_random(replay, &seed, 180);
            assert_int_equal(replay_resume_autopilot(replay, NULL), SC_OK);
            step_until(replay, FINALES[i][1], replay_tick(replay) + 5 * lap / 2);
        }
        replay_destroy(replay);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_walks_at_its_pace_stops_on_the_spot_and_loops),
        cmocka_unit_test(go_finds_its_way_round_a_wall_and_rewinds),
        cmocka_unit_test(go_keeps_to_a_narrow_bridge_that_bends),
        cmocka_unit_test(go_takes_a_door_once_it_opens_and_a_vent_if_it_crouches),
        cmocka_unit_test(go_gets_as_near_as_it_can_and_gives_up),
        cmocka_unit_test(an_air_jump_and_a_dash_each_start_at_the_top_of_the_last_jump),
        cmocka_unit_test(a_late_jump_is_pressed_that_many_ticks_after_the_ledge),
        cmocka_unit_test(an_early_jump_is_pressed_that_many_ticks_before_landing),
        cmocka_unit_test(a_flight_lasts_its_time_along_its_aim),
        cmocka_unit_test(a_flight_to_a_place_lands_there),
        cmocka_unit_test(an_attack_goes_for_its_guard),
        cmocka_unit_test(a_light_step_leaves_the_lantern_as_it_says),
        cmocka_unit_test(an_aim_holds_until_it_is_given_back),
        cmocka_unit_test(it_waits_until_a_condition_or_its_timeout),
        cmocka_unit_test(it_gives_up_a_place_that_it_cannot_reach),
        cmocka_unit_test(a_route_of_steps_that_take_no_time_does_not_spin),
        cmocka_unit_test(a_route_steers_each_run_on_its_own),
        cmocka_unit_test(it_rejoins_at_the_nearest_place_that_it_can_walk_to),
        cmocka_unit_test(it_starts_over_where_there_is_no_way_back),
        cmocka_unit_test(after_a_death_it_carries_on_from_the_checkpoint),
        cmocka_unit_test(every_demo_recovers_from_a_takeover),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
