/* Each key of a trigger, and the reason when it does not fire. */
#include "support/game_fixture.h"

#include <math.h>

#define TRIGGERS "flags: {a: 0, b: 0}\n" PLAIN "triggers:\n"

static const sc_command STILL = {.move_x = 0};
static const sc_point HERE = {5, 0, 0}, AWAY = {-20, 0, 0};

static sc_game *start(void **state, const char *text) {
    destroy_game(state);
    return *state = game_of_text(text, NULL);
}

/* Puts the hero there, and takes one tick. */
static void visit(sc_game *game, sc_point place) {
    assert_ok(sc_game_place(game, SC_HERO, place, &error));
    game_run(game, STILL, 1);
}

static void press(sc_game *game, sc_command command) {
    game_run(game, STILL, 1);
    game_run(game, command, 1);
}

static void it_fires_as_the_capsule_touches_it_once_in_a_visit(void **state) {
    sc_game *game = start(state, TRIGGERS "  - {name: ball, at: [2, 0.6, 0], radius: 1}\n"
                                          "  - {name: box, box: [[5, 1.2, -1], [4, 1, 1]]}\n"
                                          "  - {name: high, box: [[0, 1.26, -1], [9, 2, 1]]}\n");
    for (int32_t tick = 0; tick < 120; tick++) {
        game_run(game, (sc_command){.move_x = 1}, 1);
        const double x = game_field(game, "hero.x");
        assert_int_equal(game_field(game, "ball.inside"), fabs(x - 2) <= 1.32);
        assert_int_equal(game_field(game, "ball.fired"), x >= 2 - 1.32);
        assert_int_equal(game_field(game, "box.inside"), fabs(x - 4.5) <= 0.5 + 0.3125);
    }
    game_run(game, (sc_command){.move_x = -1}, 150);
    assert_int_equal(game_field(game, "ball.fired"), 2);
    assert_int_equal(game_field(game, "box.fired"), 2);
    assert_int_equal(game_field(game, "high.fired"), 0);
}

static void a_fast_hero_does_not_skip_a_thin_one(void **state) {
    sc_game *game = start(state, TRIGGERS "  - {name: line, box: [[12, 0, -1], [12.01, 2, 1]]}\n"
                                          "  - {name: coin, at: [22.5, 0.5, 0.7]}\n"
                                          "  - {name: aside, at: [32.5, 0.5, 0.9]}\n"
                                          "set: {stat.speed: 300, move.instant: on}\n");
    game_run(game, (sc_command){.move_x = 1}, 9);
    assert_int_equal(game_field(game, "line.fired"), 1);
    assert_int_equal(game_field(game, "line.inside"), 0);
    assert_int_equal(game_field(game, "coin.fired"), 1);
    assert_int_equal(game_field(game, "aside.fired"), 0);
    visit(game, AWAY);
    assert_int_equal(game_field(game, "line.fired"), 1);
}

static void use_fires_at_each_press_inside(void **state) {
    sc_game *game = start(state, TRIGGERS "  - {at: [5, 0, 0], use: on, add: {a: 2}}\n");
    press(game, (sc_command){.use = true});
    visit(game, HERE);
    assert_non_null(game_reason(game, SC_TRIGGER_NEEDS_USE));
    assert_int_equal(game_field(game, "flag.a"), 0);
    game_run(game, (sc_command){.use = true}, 30);
    press(game, (sc_command){.use = true});
    assert_int_equal(game_field(game, "flag.a"), 4);
}

static void attack_fires_at_a_blow_that_reaches(void **state) {
    sc_game *game = start(state, PLAIN "  - box: [[4, 0, 0.4], [6, 3, 0.5]]\n"
                                       "triggers:\n"
                                       "  - {name: ahead, at: [0, 0.7, 1.5], attack: on}\n"
                                       "  - {name: far, at: [0, 0.7, 2], attack: on}\n"
                                       "  - {name: behind, at: [0, 0.7, -1.5], attack: on}\n"
                                       "  - {name: walled, at: [5, 0.7, 1.5], attack: on}\n");
    game_run(game, (sc_command){.attack = true}, 60);
    visit(game, HERE);
    game_run(game, (sc_command){.attack = true}, 60);
    assert_int_equal(game_field(game, "ahead.fired"), 1);
    assert_int_equal(game_field(game, "far.fired"), 0);
    assert_int_equal(game_field(game, "behind.fired"), 0);
    assert_int_equal(game_field(game, "walled.fired"), 0);
}

static void once_outlasts_a_death(void **state) {
    sc_game *game =
        start(state, TRIGGERS "  - {at: [5, 0, 0], use: on, once: on, add: {a: 1}, hurt: 100}\n");
    visit(game, HERE);
    press(game, (sc_command){.use = true});
    game_run_until(game, STILL, SC_EVENT_RESPAWN, 99);
    visit(game, HERE);
    press(game, (sc_command){.use = true});
    assert_non_null(game_reason(game, SC_TRIGGER_SPENT));
    assert_int_equal(game_field(game, "flag.a"), 1);
}

static void a_condition_holds_it_back_until_it_comes_true(void **state) {
    sc_game *game =
        start(state, TRIGGERS "  - {at: [5, 0, 0], if: hero.hp > 0 and flag.a >= 3, goal: on}\n");
    assert_ok(sc_game_set_flag(game, "a", 2, &error));
    visit(game, HERE);
    const sc_reason *refusal = game_reason(game, SC_TRIGGER_REFUSED);
    assert_near(refusal->value, 2, 0);
    assert_near(refusal->limit, 3, 0);
    assert_ok(sc_game_set_flag(game, "a", 3, &error));
    assert_int_equal(game_run_until(game, STILL, SC_EVENT_GOAL, 9), 1);
}

static void a_delay_runs_out_wherever_the_hero_is(void **state) {
    sc_game *game = start(state, TRIGGERS "  - {name: t, at: [5, 0, 0], delay: 1, hurt: 10}\n");
    visit(game, HERE);
    assert_non_null(game_reason(game, SC_TRIGGER_DELAYED));
    visit(game, AWAY);
    visit(game, HERE);
    visit(game, AWAY);
    assert_int_equal(game_run_until(game, STILL, SC_EVENT_TRIGGER, 99), 60 - 3);
    game_run(game, STILL, 99);
    assert_near(game_field(game, "hero.hp"), 90, 0);
}

static void every_repeats_and_never_sooner(void **state) {
    sc_game *game =
        start(state, TRIGGERS "  - {name: t, at: [5, 0, 0], every: 0.5}\n"
                              "  - {at: [-20, 0, 0], use: on, every: 1, add: {a: 1}}\n");
    visit(game, HERE);
    assert_int_equal(game_run_until(game, STILL, SC_EVENT_TRIGGER, 99), 30);
    visit(game, AWAY);
    visit(game, HERE);
    assert_int_equal(game_run_until(game, STILL, SC_EVENT_TRIGGER, 99), 28);
    visit(game, AWAY);
    press(game, (sc_command){.use = true});
    press(game, (sc_command){.use = true});
    assert_near(game_reason(game, SC_TRIGGER_BUSY)->value, 58.0 / 60, 1e-6);
    assert_int_equal(game_field(game, "flag.a"), 1);
}

static void one_with_no_place_fires_as_its_condition_comes_true(void **state) {
    sc_game *game = start(state, TRIGGERS "  - {if: flag.a == 1, add: {b: 1}}\n"
                                          "  - {name: second, if: flag.b == 2, flags: {b: 0}}\n"
                                          "  - {name: jumps, if: event == jump}\n");
    for (int32_t i = 1; i <= 4; i++) {
        assert_ok(sc_game_set_flag(game, "a", 1, &error));
        game_run(game, (sc_command){.jump = true}, 1);
        assert_int_equal(game_field(game, "second.fired"), i / 2);
        game_run(game, STILL, 60);
        assert_int_equal(game_field(game, "flag.b"), i % 2);
        assert_ok(sc_game_set_flag(game, "a", 0, &error));
        game_run(game, STILL, 1);
    }
    assert_int_equal(game_field(game, "jumps.fired"), 4);
}

static void a_flag_stops_at_its_limit(void **state) {
    sc_game *game = start(
        state, TRIGGERS "  - {if: tick > 0, every: 0.01, add: {a: 2000000000, b: -2000000000}}\n");
    game_run(game, STILL, 3);
    assert_near(game_field(game, "flag.a"), INT32_MAX, 0);
    assert_near(game_field(game, "flag.b"), -INT32_MAX, 0);
}

static void a_checkpoint_is_where_a_death_or_a_fall_ends(void **state) {
    sc_game *game = start(state, TRIGGERS "  - {box: [[5, 0, -1], [9, 6, 3]], checkpoint: on}\n");
    visit(game, HERE);
    visit(game, (sc_point){150, 0, 0});
    game_run_until(game, STILL, SC_EVENT_RESPAWN, 200);
    assert_hero_at(game, 7, 0, 1, 0.002);
    visit(game, AWAY);
    assert_ok(sc_game_hurt(game, SC_HERO, 100, &error));
    game_run_until(game, STILL, SC_EVENT_RESPAWN, 200);
    assert_hero_at(game, 7, 0, 1, 0.002);
}

static void a_checkpoint_over_lava_keeps_the_last_footing(void **state) {
    sc_game *game = start(state, PLAIN "  - {box: [[6, 0, -1], [9, 0.1, 1]], deadly: on}\n"
                                       "triggers: [{at: [7, 0, 0], radius: 2, checkpoint: on}]\n");
    visit(game, HERE);
    game_run_until(game, (sc_command){.move_x = 1}, SC_EVENT_RESPAWN, 200);
    assert_hero_at(game, 5, 0, 0, 0.002);
}

/* Half a tick's fall short of 12 * 12 / (2 * 18) = 4. */
static void a_launch_is_ballistic(void **state) {
    sc_game *game = start(state, TRIGGERS "  - {at: [5, 0, 0], launch: [3, 12, 0]}\n");
    visit(game, HERE);
    game_run(game, STILL, 40);
    assert_hero_at(game, 7, 3.9, 0, 0.01);
}

static void paired_teleports_do_not_send_the_hero_back(void **state) {
    sc_game *game = start(state, TRIGGERS "  - {at: [5, 0, 0], teleport: [9, 0, 9]}\n"
                                          "  - {at: [9, 0, 9], teleport: [5, 0, 0]}\n");
    visit(game, HERE);
    game_run(game, STILL, 120);
    assert_hero_at(game, 9, 0, 9, 0.002);
    game_run(game, (sc_command){.move_x = 1}, 30);
    game_run_until(game, (sc_command){.move_x = -1}, SC_EVENT_TELEPORT, 99);
    game_run(game, STILL, 120);
    assert_hero_at(game, 5, 0, 0, 0.002);
}

static void a_negative_hurt_heals_up_to_the_maximum(void **state) {
    sc_game *game = start(state, TRIGGERS "  - {at: [5, 0, 0], hurt: -30, every: 1}\n");
    assert_ok(sc_game_hurt(game, SC_HERO, 50, &error));
    visit(game, HERE);
    assert_near(game_field(game, "hero.hp"), 80, 0);
    game_run(game, STILL, 60);
    assert_near(game_field(game, "hero.hp"), 100, 0);
}

static void a_noise_is_heard_within_its_radius(void **state) {
    sc_game *game = start(state, TRIGGERS
                          "  - {at: [5, 0, 0], noise: 8}\n"
                          "guards: [{name: near, at: [5, 0, 7]}, {name: far, at: [14, 0, 0]}]\n");
    visit(game, HERE);
    assert_int_equal(game_run_until(game, STILL, SC_EVENT_HEARD, 9), 1);
    assert_int_equal(game_field(game, "near.state"), SC_GUARD_SUSPECT);
    assert_int_equal(game_field(game, "far.state"), SC_GUARD_PATROL);
}

static void each_hero_sets_it_off_for_itself_and_no_guard_does(void **state) {
    sc_game *game = start(state, TRIGGERS "  - {name: t, at: [5, 0, 0], radius: 4, hurt: 10}\n"
                                          "guards: [{at: [5, 0, 3]}]\n");
    assert_ok(sc_game_add_hero(game, (sc_point){3, 0, 0}, 0, NULL, &error));
    game_run(game, STILL, 5);
    assert_near(game_field(game, "hero.hp"), 100, 0);
    visit(game, HERE);
    assert_near(game_field(game, "hero.hp"), 90, 0);
    assert_near(game_field(game, "hero2.hp"), 90, 0);
    assert_int_equal(game_field(game, "t.fired"), 2);
}

#define TEST(name) cmocka_unit_test_teardown(name, destroy_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(it_fires_as_the_capsule_touches_it_once_in_a_visit),
        TEST(a_fast_hero_does_not_skip_a_thin_one),
        TEST(use_fires_at_each_press_inside),
        TEST(attack_fires_at_a_blow_that_reaches),
        TEST(once_outlasts_a_death),
        TEST(a_condition_holds_it_back_until_it_comes_true),
        TEST(a_delay_runs_out_wherever_the_hero_is),
        TEST(every_repeats_and_never_sooner),
        TEST(one_with_no_place_fires_as_its_condition_comes_true),
        TEST(a_flag_stops_at_its_limit),
        TEST(a_checkpoint_is_where_a_death_or_a_fall_ends),
        TEST(a_checkpoint_over_lava_keeps_the_last_footing),
        TEST(a_launch_is_ballistic),
        TEST(paired_teleports_do_not_send_the_hero_back),
        TEST(a_negative_hurt_heals_up_to_the_maximum),
        TEST(a_noise_is_heard_within_its_radius),
        TEST(each_hero_sets_it_off_for_itself_and_no_guard_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
