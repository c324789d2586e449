/* Solids that move: their tracks, and whoever is on them or in their way. */
#include "support/game_fixture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/trig.h"
#include "game/game.h"

#define LEVEL(hero) "sconce: 1\nset: {battery.max: 0}\nhero: {at: " hero "}\nsolids:\n"
#define FLOOR "  - {name: floor, box: [[-100, -0.1, -100], [100, 0, 100]]}\n"

static const sc_command STILL = {.move_x = 0};

/* In place of the test's last game. The text may take one number. */
static sc_game *start(void **state, const char *format, double number) {
    char text[2048];
    snprintf(text, sizeof text, format, number);
    destroy_game(state);
    return *state = game_of_text(text, NULL);
}

/* ---- Tracks ---------------------------------------------------------------------------------- */

typedef struct moment {
    int32_t tick;
    const char *field;
    double value;
} moment_t;

static void assert_moments(sc_game *game, const moment_t *moments) {
    for (const moment_t *moment = moments; moment->field; moment++) {
        game_run(game, STILL, moment->tick - (int32_t)game_field(game, "tick"));
        assert_near(game_field(game, moment->field), moment->value, 1e-4);
    }
}

#define BLOCK(keys)                                                                                \
    "flags: {go: 1}\n" LEVEL("[0, 0, 0]") FLOOR                                                    \
        "  - {name: s, box: [[9, 0, 9], [10, 1, 10]], " keys "}\n"
#define MOMENTS(...) ((const moment_t[]){__VA_ARGS__, {0}})

static void a_path_is_run_there_and_back_with_rests(void **state) {
    sc_game *game =
        start(state, BLOCK("move: {path: [[0, 3, 0], [3, 3, 0]], speed: 1.5, wait: 1}"), 0);
    assert_moments(game,
                   MOMENTS({0, "s.y", 0}, {1, "s.y", 0.025}, {120, "s.y", 3}, {180, "s.x", 1.5},
                           {240, "s.x", 3}, {300, "s.x", 3}, {301, "s.x", 2.975}, {540, "s.y", 0},
                           {600, "s.y", 0}, {601, "s.y", 0.025}));
}

static void a_loop_goes_round_and_finishes_its_lap(void **state) {
    sc_game *game = start(
        state, BLOCK("move: {path: [[3, 0, 0], [3, 0, 4]], loop: on, while: flag.go == 1}"), 0);
    assert_moments(game,
                   MOMENTS({420, "s.z", 4}, {570, "s.x", 1.5}, {720, "s.x", 0}, {780, "s.x", 1}));
    assert_ok(sc_game_set_flag(game, "go", 0, &error));
    assert_moments(game, MOMENTS({1140, "s.z", 4}, {1440, "s.x", 0}, {1500, "s.x", 0}));
}

static void a_door_turns_back_as_soon_as_its_condition_fails(void **state) {
    sc_game *game = start(state, BLOCK("move: {turn: 90, speed: 120, while: flag.go == 1}"), 0);
    assert_moments(game, MOMENTS({30, "s.yaw", 60}));
    assert_ok(sc_game_set_flag(game, "go", 0, &error));
    assert_moments(game, MOMENTS({45, "s.yaw", 30}, {99, "s.yaw", 0}));
    assert_ok(sc_game_set_flag(game, "go", 1, &error));
    assert_moments(game, MOMENTS({144, "s.yaw", 90}, {300, "s.yaw", 90}));
}

static void a_held_door_opens_fully_and_then_stays(void **state) {
    sc_game *game =
        start(state, BLOCK("move: {path: [[0, 1, 0]], while: flag.go == 1, hold: 2}"), 0);
    game_run(game, STILL, 1);
    assert_ok(sc_game_set_flag(game, "go", 0, &error));
    assert_moments(game, MOMENTS({60, "s.y", 1}, {180, "s.y", 1}, {210, "s.y", 0.5}));
}

static void a_turn_is_spread_over_the_path(void **state) {
    sc_game *game = start(state, BLOCK("move: {path: [[2, 0, 0]], turn: -90}"), 0);
    assert_moments(game, MOMENTS({60, "s.yaw", -45}, {120, "s.yaw", -90}, {240, "s.yaw", 0}));
}

/* A `while` keeps the second game's solids off the short cuts for those that run alone. */
static void a_solid_far_from_everyone_is_posed_as_any_other(void **state) {
    static const char *const KEYS[] = {
        "move: {path: [[3, -1, 2]], speed: 2.3, wait: 0.2}",
        "spin: 77",
        "spin: -400, pivot: [8, 0, 7]",
        "move: {turn: 700, speed: 300}",
        "move: {path: [[1, 0, 0], [0, 2, 5]], turn: 45, loop: on, speed: 7}",
        "move: {path: [[0, 0, -4]]}, spin: 3"};
    sc_game *games[2];
    (void)state;
    for (size_t side = 0; side < 2; side++) {
        char text[2048] = LEVEL("[-50, 0, 0]") FLOOR;
        for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
            snprintf(strchr(text, 0), 200, "  - {box: [[9, 0, 9], [12, 1, 10]], %s%s}\n", KEYS[i],
                     side == 0 ? "" : ", while: tick >= 0");
        }
        games[side] = game_of_text(text, NULL);
    }
    for (int32_t tick = 0; tick < 600; tick++) {
        game_run(games[0], STILL, 1);
        game_run(games[1], STILL, 1);
        const sc_body *bodies = games[0]->state.bodies;
        assert_memory_equal(bodies, games[1]->state.bodies, COUNT_OF(KEYS) * sizeof *bodies);
        for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
            const sc_track *track = &games[0]->state.level->tracks[i];
            const sc_aabb both = aabb_union(track->range, bodies[i].bounds);
            assert_true(track->runs_alone);
            assert_memory_equal(&both, &track->range, sizeof both);
        }
    }
    sc_game_destroy(games[0]);
    sc_game_destroy(games[1]);
}

/* ---- Riders ---------------------------------------------------------------------------------- */

static void a_rider_keeps_its_place_on_a_turntable(void **state) {
    sc_game *game =
        start(state, LEVEL("[0, 0, 2]") "  - {box: [[-3, -1, -3], [3, 0, 3]], spin: 90}\n", 0);
    for (int32_t tick = 1; tick <= 60 * SC_TICK_RATE; tick++) {
        const double angle = 1.5 * tick;
        game_run(game, STILL, 1);
        assert_hero_at(game, 2 * sin(angle * M_PI / 180), 0, 2 * cos(angle * M_PI / 180), 0.005);
        assert_near(remainder(game_field(game, "hero.yaw") - angle, 360), 0, 0.01);
        assert_near(game_field(game, "hero.speed"), 0, 0);
        assert_near(game_field(game, "anim.state"), SC_MOTION_IDLE, 0);
    }
}

/* With no rest, so each trip ends in a reversal. */
static void a_rider_neither_bounces_nor_sinks_on_a_lift(void **state) {
    static const double SPEEDS[] = {1, 2.4, 3, 8, 100};
    for (size_t i = 0; i < COUNT_OF(SPEEDS); i++) {
        sc_game *game =
            start(state,
                  LEVEL("[0, 0, 0]") "  - {name: lift, box: [[-1, -0.2, -1], [1, 0, 1]], "
                                     "move: {path: [[0, 6, 0]], speed: %g}}\n",
                  SPEEDS[i]);
        double climbed = 0;
        for (int32_t tick = 0; tick < 10 * ceil(6 / SPEEDS[i] * SC_TICK_RATE); tick++) {
            const double before = game_field(game, "lift.y");
            game_run(game, STILL, 1);
            climbed += fabs(game_field(game, "lift.y") - before);
            assert_hero_at(game, 0, game_field(game, "lift.y"), 0, 0.002);
            assert_true(game_field(game, "hero.grounded"));
        }
        assert_near(climbed, 60, 0.01);
    }
}

static void a_jump_lands_on_the_same_spot_of_the_deck(void **state) {
    static const char *const DECKS[] = {"[[99, 0, 0]]", "[[0, 99, 0]]", "[[60, -30, 40]]"};
    for (size_t i = 0; i < COUNT_OF(DECKS); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 LEVEL("[0, 0, 0]") "  - {name: deck, box: [[-1, -0.2, -1], [1, 0, 1]], "
                                    "move: {path: %s, speed: 3}}\n",
                 DECKS[i]);
        sc_game *game = start(state, text, 0);
        game_run(game, STILL, 10);
        game_run(game, (sc_command){.jump = true}, 22);
        assert_near(game_field(game, "hero.y") - game_field(game, "deck.y"), 1.228, 0.06);
        game_run(game, STILL, 30);
        assert_hero_at(game, game_field(game, "deck.x"), game_field(game, "deck.y"),
                       game_field(game, "deck.z"), 0.05);
    }
}

static void walking_is_relative_to_the_deck(void **state) {
    sc_game *game = start(state,
                          LEVEL("[0, 0, 0]") "  - {box: [[-9, -1, -9], [9, 0, 9]], "
                                             "move: {path: [[-99, 0, 0]], speed: 5}}\n",
                          0);
    game_run(game, (sc_command){.move_x = 1}, 60);
    assert_hero_at(game, 3.806 - 5, 0, 0, 0.01);
    assert_near(game_field(game, "hero.speed"), 4.2, 0.01);
}

static void a_wall_sweeps_a_rider_off_its_deck(void **state) {
    sc_game *game =
        start(state,
              LEVEL("[0, 1, 0]") FLOOR
              "  - {box: [[-1, 0.8, -1], [1, 1, 1]], move: {path: [[9, 0, 0]], speed: 2}}\n"
              "  - box: [[2, 1.01, -3], [3, 4, 3]]\n",
              0);
    game_run(game, STILL, 200);
    assert_between(game_field(game, "hero.x"), 0, 2 - 0.32);
    assert_near(game_field(game, "hero.y"), 0, 0.002);
}

static void a_lift_that_comes_level_hands_its_rider_to_the_floor(void **state) {
    sc_game *game =
        start(state,
              LEVEL("[0, 1, 0]") FLOOR
              "  - {box: [[-1, 0.8, -1], [1, 1, 1]], move: {path: [[0, -3, 0]], wait: 9}}\n",
              0);
    game_run(game, STILL, 200);
    assert_hero_at(game, 0, 0, 0, 0.002);
    assert_near(game_field(game, "hero.ground"), 0, 0);
}

/* ---- In the way ------------------------------------------------------------------------------ */

static void a_thin_wall_pushes_at_any_speed(void **state) {
    static const double SPEEDS[] = {1, 30, 300, 1000};
    for (size_t i = 0; i < COUNT_OF(SPEEDS); i++) {
        sc_game *game = start(state,
                              LEVEL("[1, 0, 0]") FLOOR
                              "  - {triangles: [[[0, -1, -9], [0, -1, 9], [0, 9, 0]]], "
                              "move: {path: [[20, 0, 0]], speed: %g, wait: 99}}\n",
                              SPEEDS[i]);
        game_run(game, STILL, (int32_t)(20 / SPEEDS[i] * SC_TICK_RATE) + 30);
        assert_hero_at(game, 20.32, 0, 0, 0.002);
    }
}

#define SLAB(hero, keys)                                                                           \
    LEVEL(hero)                                                                                    \
    FLOOR "  - {name: slab, box: [[-1, 2, -1], [1, 3, 1]], move: {path: [[0, -2, 0]], "            \
          "wait: 99}" keys "}\n"

static void a_slab_waits_on_a_head_until_it_is_gone(void **state) {
    sc_game *game = start(state, SLAB("[0, 0, 0]", ""), 0);
    game_run(game, STILL, 300);
    assert_hero_at(game, 0, 0, 0, 0.002);
    assert_between(2 + game_field(game, "slab.y"), 1.25, 1.25 + 1.0 / 60 + 0.002);
    assert_int_equal(game_reason(game, SC_SOLID_BLOCKED)->solid, 1);
    game_run(game, (sc_command){.move_x = 1}, 120);
    assert_near(game_field(game, "slab.y"), -2, 0);
    assert_near(game_field(game, "hero.hp"), 100, 0);
}

/* The gap of 0.75 closes after 45 ticks. */
static void a_crusher_kills_and_puts_nobody_through_the_floor(void **state) {
    sc_game *game = start(state, SLAB("[5, 0, 0]", ", blocked: crush"), 0);
    assert_ok(sc_game_place(game, SC_HERO, (sc_point){0, 0, 0}, &error));
    assert_between(game_run_until(game, STILL, SC_EVENT_CRUSH, 99), 45, 46);
    assert_near(game_field(game, "hero.hp"), 0, 0);
    game_run(game, STILL, 70);
    assert_hero_at(game, 0, 0, 0, 0.002);
    game_run(game, STILL, 100);
    assert_hero_at(game, 5, 0, 0, 0.002);
    assert_near(game_field(game, "slab.y"), -2, 0);
}

static void the_rim_of_a_crusher_pushes_aside(void **state) {
    sc_game *game = start(state, SLAB("[1.15, 0, 0]", ", blocked: crush"), 0);
    game_run(game, STILL, 120);
    assert_hero_at(game, 1.32, 0, 0, 0.002);
    assert_near(game_field(game, "slab.y"), -2, 0);
    assert_near(game_field(game, "hero.hp"), 100, 0);
}

static void nobody_respawns_inside_a_solid_that_has_come_over_the_start(void **state) {
    sc_game *game =
        start(state,
              LEVEL("[0, 0, 0]") FLOOR
              "  - {box: [[-3, 2, -3], [3, 9, 4]], move: {path: [[0, -2, 0]], wait: 99}}\n",
              0);
    assert_ok(sc_game_place(game, SC_HERO, (sc_point){9, 0, 0}, &error));
    game_run(game, STILL, 120);
    assert_ok(sc_game_hurt(game, SC_HERO, 100, &error));
    game_run_until(game, STILL, SC_EVENT_RESPAWN, 99);
    assert_between(hypot(game_field(game, "hero.x"), game_field(game, "hero.z")), 3.32, 3.5);
}

static void a_lift_waits_under_a_ceiling(void **state) {
    sc_game *game = start(
        state,
        LEVEL("[0, 0, 0]") "  - box: [[-3, 3, -3], [3, 3.1, 3]]\n"
                           "  - {box: [[-1, -1, -1], [1, 0, 1]], move: {path: [[0, 5, 0]]}}\n",
        0);
    game_run(game, STILL, 300);
    assert_hero_at(game, 0, 3 - 1.25 - 0.01, 0, 0.01);
}

static void two_jaws_stop_at_the_width_of_the_capsule(void **state) {
    sc_game *game =
        start(state,
              LEVEL("[0.4, 0, 0]") FLOOR
              "  - {name: a, box: [[-2, 0, -3], [-1, 2, 3]], move: {path: [[9, 0, 0]], speed: 2}}\n"
              "  - {name: b, box: [[1, 0, -3], [2, 2, 3]], move: {path: [[-9, 0, 0]]}}\n",
              0);
    game_run(game, STILL, 120);
    assert_between(2 + game_field(game, "b.x") - game_field(game, "a.x"), 0.64, 0.66);
}

static void a_hinged_door_sweeps_the_hero_aside(void **state) {
    sc_game *game = start(state,
                          LEVEL("[1, 0, -0.6]") FLOOR
                          "  - {name: door, box: [[0, 0, 0], [2, 2, 0.1]], pivot: [0, 0, 0], "
                          "move: {turn: 90, speed: 120, wait: 9}}\n",
                          0);
    game_run(game, STILL, 45);
    assert_near(game_field(game, "door.yaw"), 90, 0);
    assert_near(game_field(game, "hero.x"), -0.32, 0.002);
}

static void a_solid_waits_to_appear_until_its_place_is_clear(void **state) {
    sc_game *game =
        start(state,
              "flags: {up: 0}\n" LEVEL("[0, 0, 0]") FLOOR
              "  - {name: block, box: [[-2, -1, -2], [2, 3, 2]], while: flag.up == 1}\n",
              0);
    assert_ok(sc_game_set_flag(game, "up", 1, &error));
    for (int32_t tick = 0; tick < 60; tick++) {
        const bool is_clear = game_field(game, "hero.x") > 2.32;
        game_run(game, (sc_command){.move_x = 1}, 1);
        assert_int_equal(game_field(game, "block.present"), is_clear);
        assert_int_equal(game_reason(game, SC_SOLID_KEPT_AWAY) == NULL, is_clear);
    }
    assert_true(game_field(game, "block.present"));
}

static void a_deadly_solid_kills_whoever_it_pushes(void **state) {
    sc_game *game =
        start(state,
              LEVEL("[1.32, 0, 0]") FLOOR
              "  - {box: [[-1, 0, -1], [0, 2, 1]], deadly: on, move: {path: [[9, 0, 0]]}}\n",
              0);
    assert_between(game_run_until(game, STILL, SC_EVENT_DEATH, 99), 60, 61);
}

static void heroes_at_any_speed_stop_at_each_other(void **state) {
    static const double SPEEDS[] = {1, 30, 300};
    for (size_t i = 0; i < COUNT_OF(SPEEDS); i++) {
        sc_game *game = start(state, LEVEL("[-2, 0, 0]") FLOOR, 0);
        assert_ok(sc_game_set(game, "stat.speed", SPEEDS[i], &error));
        assert_ok(sc_game_set(game, "move.instant", 1, &error));
        assert_ok(sc_game_add_hero(game, (sc_point){0, 0, 0}, 0, NULL, &error));
        game_run(game, (sc_command){.move_x = 1}, 120);
        assert_hero_at(game, -0.64, 0, 0, 0.002);
        assert_near(game_field(game, "hero2.x"), 0, 0.002);
    }
}

/* ---- Driven by a game ------------------------------------------------------------------------ */

static void a_game_carries_a_rider_on_a_solid_that_it_adds(void **state) {
    sc_game *game = start(state, LEVEL("[0, 0, 0]") FLOOR, 0);
    const sc_solid cube = cube_at((sc_point){9, 2, 0}, 2);
    int32_t solid = 0;
    assert_ok(sc_game_add_solid(game, &cube, &solid, &error));
    assert_ok(sc_game_place(game, SC_HERO, (sc_point){9, 4, 1}, &error));
    for (int32_t tick = 1; tick <= 150; tick++) {
        const sc_vec3 offset =
            vec3(0.1f * (float)tick, 2 - 2 * sc_cos_degrees(12 * (float)tick), 0);
        assert_ok(sc_game_move_solid(game, solid, offset, 3 * (float)tick, &error));
        game_run(game, STILL, 1);
    }
    assert_hero_at(game, 9 + 15 + 1, 4, 0, 0.002);
    sc_actor_report report;
    assert_ok(sc_game_actor(game, SC_HERO, &report, &error));
    assert_int_equal(report.ground.solid, solid);
    assert_ok(sc_game_remove_solid(game, solid, &error));
    game_run(game, STILL, 60);
    assert_hero_at(game, 25, 0, 0, 0.002);
}

static void a_move_that_is_blocked_is_made_once_there_is_room(void **state) {
    sc_game *game = start(
        state, LEVEL("[0, 0, 0]") FLOOR "  - {box: [[-1, 2, -1], [1, 3, 1]], movable: on}\n", 0);
    sc_solid_report report;
    assert_ok(sc_game_move_solid(game, 1, vec3(0, -2, 0), 0, &error));
    game_run(game, STILL, 5);
    assert_ok(sc_game_solid(game, 1, &report, &error));
    assert_near(report.offset.y, 0, 0);
    game_run(game, (sc_command){.move_x = 1}, 40);
    assert_ok(sc_game_solid(game, 1, &report, &error));
    assert_near(report.offset.y, -2, 0);
}

static void a_game_cannot_take_over_what_the_level_drives(void **state) {
    sc_game *game = start(state, BLOCK("spin: 9, while: flag.go == 1"), 0);
    sc_error error;
    assert_int_equal(sc_game_move_solid(game, 1, vec3(1, 0, 0), 0, &error), SC_BAD_ARGUMENT);
    assert_contains(error.message, "the level moves solid 1");
    assert_int_equal(sc_game_move_solid(game, 0, vec3(1, 0, 0), 0, &error), SC_BAD_ARGUMENT);
    assert_contains(error.message, "make it `movable`");
    assert_int_equal(sc_game_switch_solid(game, 1, false, &error), SC_BAD_ARGUMENT);
    assert_contains(error.message, "set a flag instead");
}

#define TEST(name) cmocka_unit_test_teardown(name, destroy_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_path_is_run_there_and_back_with_rests),
        TEST(a_loop_goes_round_and_finishes_its_lap),
        TEST(a_door_turns_back_as_soon_as_its_condition_fails),
        TEST(a_held_door_opens_fully_and_then_stays),
        TEST(a_turn_is_spread_over_the_path),
        TEST(a_solid_far_from_everyone_is_posed_as_any_other),
        TEST(a_rider_keeps_its_place_on_a_turntable),
        TEST(a_rider_neither_bounces_nor_sinks_on_a_lift),
        TEST(a_jump_lands_on_the_same_spot_of_the_deck),
        TEST(walking_is_relative_to_the_deck),
        TEST(a_wall_sweeps_a_rider_off_its_deck),
        TEST(a_lift_that_comes_level_hands_its_rider_to_the_floor),
        TEST(a_thin_wall_pushes_at_any_speed),
        TEST(a_slab_waits_on_a_head_until_it_is_gone),
        TEST(a_crusher_kills_and_puts_nobody_through_the_floor),
        TEST(the_rim_of_a_crusher_pushes_aside),
        TEST(nobody_respawns_inside_a_solid_that_has_come_over_the_start),
        TEST(a_lift_waits_under_a_ceiling),
        TEST(two_jaws_stop_at_the_width_of_the_capsule),
        TEST(a_hinged_door_sweeps_the_hero_aside),
        TEST(a_solid_waits_to_appear_until_its_place_is_clear),
        TEST(a_deadly_solid_kills_whoever_it_pushes),
        TEST(heroes_at_any_speed_stop_at_each_other),
        TEST(a_game_carries_a_rider_on_a_solid_that_it_adds),
        TEST(a_move_that_is_blocked_is_made_once_there_is_room),
        TEST(a_game_cannot_take_over_what_the_level_drives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
