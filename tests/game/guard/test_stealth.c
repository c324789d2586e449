/* Cover, shadow, the stone, shouts and patrol stops. */
#include "support/game_fixture.h"

#define WATCHER "guards: [{name: g, at: [-4, 0, 0], yaw: 90, tree: {do: stand}}]\n"
#define THROW "input: [{tick: 1, throw: on, yaw: 90}]\n"

static double now(const replay_t *replay, const char *field) {
    return value_of(replay_current(replay), field);
}

static const sc_reason *reason_now(const replay_t *replay, sc_reason_code code, int32_t actor) {
    const sc_reason *reason = sc_log_find(&replay_current(replay)->game->log, code, actor);
    assert_non_null(reason);
    return reason;
}

static double field_at(const char *text, int32_t tick, const char *field) {
    replay_t *replay = replay_of_text(text);
    replay_seek(replay, tick);
    const double value = now(replay, field);
    replay_destroy(replay);
    return value;
}

/* ---- Cover and shadow ------------------------------------------------------------------------ */

static void a_1_m_wall_hides_a_crouching_hero_until_it_stands(void **state) {
    (void)state;
    replay_t *replay =
        replay_of_text(PLAIN "  - box: [[-0.8, 0, -2], [-0.5, 1, 2]]\n" WATCHER
                             "input: [{tick: 1, crouch: on}, {tick: 90, crouch: off}]");
    assert_int_equal(step_until(replay, "g.sees == 1", 100), 90);
    replay_destroy(replay);
}

static void crouched_steps_are_silent_at_any_speed(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(
        PLAIN "set: {stat.speed: 12, guard.range: 0, noise.radius: 99}\n" WATCHER
              "input: [{tick: 1, crouch: on, move: [0, 1]}, {tick: 100, crouch: off}]");
    assert_in_range(step_until(replay, "event == heard", 200), 100, 120);
    replay_destroy(replay);
}

static void a_torch_lights_what_is_within_reach_and_in_its_line(void **state) {
    (void)state;
    assert_near(field_at(PLAIN "torches: [[3.9, 1, 0]]", 1, "hero.in_shadow"), 0, 0);
    assert_near(field_at(PLAIN "torches: [[4.1, 1, 0]]", 1, "hero.in_shadow"), 1, 0);
#define BEFORE_A_WALL PLAIN "  - box: [[2, 0, -2], [2.2, 3, 2]]\n"
    assert_near(field_at(BEFORE_A_WALL "torches: [[3, 1, 0]]", 1, "hero.in_shadow"), 1, 0);
    assert_near(field_at(BEFORE_A_WALL "torches: [[2, 1, 0]]", 1, "hero.in_shadow"), 0, 0);
}

static void a_shadow_shortens_sight_and_a_lantern_undoes_it(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN WATCHER "set: {guard.dark_range: 0.5}\n"
                                                    "lanterns: [[0, 0, 0]]\n"
                                                    "input: [{tick: 30, light: on}]");
    replay_seek(replay, 29);
    const sc_reason *hidden = reason_now(replay, SC_HIDDEN_BY_SHADOW, 0);
    assert_near(hidden->value, 4, 0.001);
    assert_near(hidden->limit, 3.1, 0.001);
    assert_near(now(replay, "g.seen_time"), 0, 0);
    assert_int_equal(step_until(replay, "g.sees == 1 and hero.in_shadow == 0", 40), 30);
    replay_destroy(replay);
    assert_near(field_at(PLAIN WATCHER "set: {guard.dark_range: 0.7}", 1, "g.sees"), 1, 0);
    assert_near(
        field_at(PLAIN WATCHER "set: {guard.dark_range: 0}\ntorches: [[0, 2, 1]]", 1, "g.sees"), 1,
        0);
}

/* ---- The stone ------------------------------------------------------------------------------- */

/* From 1 m up at 9 m/s and 25 degrees, it is 5 cm up again after 0.826 s, and 6.73 m off. */
static void a_stone_follows_its_arc_and_draws_a_guard(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN THROW "guards: [{name: g, at: [9, 0, 4]}]");
    assert_int_equal(step_until(replay, "event == throw", 5), 1);
    assert_int_equal(step_until(replay, "event == noise and event == heard", 90), 50);
    assert_near(reason_now(replay, SC_STONE_LANDED, SC_HERO)->value, 6.73, 0.01);
    step_until(replay, "g.state == suspect and g.x < 7.1 and g.z < 0.4", 240);
    replay_destroy(replay);
}

static void a_stone_drops_off_a_thin_wall_at_any_speed(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(PLAIN "  - box: [[3, 0, -2], [3.01, 9, 2]]\n" THROW
                                            "set: {throw.speed: 100, throw.pitch: 0}");
    step_until(replay, "event == noise", 90);
    assert_between(replay_current(replay)->game->heroes[0].stone.at.x, -4, 2.95);
    replay_destroy(replay);
}

static void a_second_throw_waits_and_a_stone_in_the_pit_is_silent(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(
        "sconce: 1\nhero: {at: [0, 0, 0]}\nsolids: [{box: [[-1, -1, -1], [1, 0, 1]]}]\n"
        "input: [{tick: 1, throw: on}, {tick: 2, throw: off}, {tick: 9, throw: on}]");
    replay_seek(replay, 9);
    assert_near(reason_now(replay, SC_THROW_BUSY, SC_HERO)->value, 8.0 / 60, 1e-6);
    while (replay_current(replay)->game->heroes[0].stone.flying) {
        replay_step(replay);
        assert_int_equal(replay_current(replay)->game->log.event_count, 0);
    }
    assert_near(reason_now(replay, SC_STONE_LOST, SC_HERO)->at.y, -3.1, 0.1);
    replay_destroy(replay);
}

/* ---- Shouts ---------------------------------------------------------------------------------- */

static void a_shout_brings_those_in_earshot_all_the_way(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(
        PLAIN "guards:\n"
              "  - {at: [-4, 0, 0], yaw: 90, tree: {sequence: [{if: spotted}, {do: shout}, "
              "{do: watch}]}}\n"
              "  - {name: near, at: [-15.9, 0, 0], yaw: -90}\n"
              "  - {name: far, at: [-4, 0, 12.1]}\n"
              "input: [{tick: 30, place: [90, 0, 90]}]");
    assert_int_equal(step_until(replay, "event == shout and near.state == suspect", 30), 19);
    assert_near(reason_now(replay, SC_SHOUT_HEARD, 1)->value, 15.9, 0.001);
    assert_near(reason_now(replay, SC_SHOUT_TOO_FAR, 0)->more[0], 2, 0);
    step_until(replay, "near.x > -0.4 and far.state == patrol", 12 * 60);
    replay_destroy(replay);
}

static void guards_that_pass_a_shout_on_still_calm_down(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(
        PLAIN
        "trees: {crier: {selector: [{sequence: [{if: remembers}, {do: shout}]}, {do: stand}]}}\n"
        "guards: [{at: [-4, 0, 0], yaw: 90, tree: crier}, {at: [-9, 0, 0], tree: crier}]\n"
        "input: [{tick: 30, place: [90, 0, 90]}]");
    replay_seek(replay, 30);
    step_until(replay, "event != shout", 20 * 60);
    replay_destroy(replay);
}

/* ---- Patrol stops ---------------------------------------------------------------------------- */

#define AWAY "set: {guard.range: 0}\nguards: [{name: g, at: [5, 0, 5], patrol: "

static void a_patrol_waits_and_faces_on_every_lap(void **state) {
    (void)state;
    replay_t *replay =
        replay_of_text(PLAIN AWAY "[{at: [5, 0, 5], wait: 2, yaw: 90}, [5, 0, 8]]}]");
    replay_seek(replay, 120);
    assert_near(now(replay, "g.z"), 5, 0);
    assert_near(now(replay, "g.yaw"), 90, 0.01);
    assert_int_equal(step_until(replay, "g.z > 5", 130), 121);
    step_until(replay, "g.z > 7.7", 300);
    const int32_t back = step_until(replay, "g.z <= 5.2", 500);
    assert_in_range(step_until(replay, "g.z > 5.2", 700) - back, 120, 126);
    replay_destroy(replay);
}

static void one_place_twice_makes_a_sentry_that_looks_two_ways(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(
        PLAIN AWAY "[{at: [5, 0, 5], wait: 2, yaw: 90}, {at: [5, 0, 5], wait: 1, yaw: -45}]}]");
    for (int32_t lap = 0; lap < 3; lap++) {
        replay_seek(replay, lap * 182 + 120);
        assert_near(now(replay, "g.yaw"), 90, 0.1);
        replay_seek(replay, lap * 182 + 181);
        assert_near(now(replay, "g.yaw"), -45, 0.1);
    }
    assert_near(now(replay, "g.x"), 5, 0);
    replay_destroy(replay);
}

static void a_game_gives_stops_and_a_bad_wait_is_refused(void **state) {
    (void)state;
    const sc_point place = {5, 0, 5};
    sc_patrol_stop stop = {.wait = NAN, .yaw = 70, .faces = true};
    const sc_guard_def def = {place, .patrol_count = 1, .patrol = &place, .stops = &stop};
    sc_game *game = game_of_text(PLAIN, NULL);
    assert_int_equal(sc_game_spawn_guard(game, &def, NULL, NULL), SC_BAD_ARGUMENT);
    stop.wait = 0;
    assert_ok(sc_game_spawn_guard(game, &def, NULL, &error));
    game_run(game, (sc_command){0}, 120);
    assert_near(game_field(game, "guard1.yaw"), 70, 0.01);
    sc_game_destroy(game);
}

/* ---- There and back -------------------------------------------------------------------------- */

static void it_is_all_exported_and_recorded_with_a_stone_in_the_air(void **state) {
    static const char LEVEL[] =
        PLAIN THROW "set: {guard.dark_range: 0.3}\ntorches: [[4, 2, 0]]\nguards:\n"
                    "  - {at: [9, 0, 4], tree: {selector: [{sequence: [{if: remembers}, "
                    "{do: shout}, {do: suspect}]}, {do: patrol}]}}\n"
                    "  - {name: g, at: [9, 0, 14], patrol: [{at: [9, 0, 14], wait: 0.5, yaw: 33}, "
                    "[11, 0, 14]]}\n";
    static const char *const FIELDS[] = {"g.x", "g.z", "g.yaw", "guard1.x", "hero.in_shadow"};
    const sc_command command = {.throw_stone = true, .steer_yaw = true, .yaw = 90};
    sc_array text = {0};
    (void)state;
    sc_game *game = game_of_text(LEVEL, NULL);
    game_run(game, command, 20);
    assert_ok(sc_game_record(game, append_bytes, &text, &error));
    game_run(game, command, 200);
    assert_ok(sc_game_end_recording(game, &error));
    append_bytes(&text, "", 1);
    assert_near(game_field(game, "g.state"), SC_GUARD_SUSPECT, 0);
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        assert_near(field_at(LEVEL, 220, FIELDS[i]), game_field(game, FIELDS[i]), 0);
        assert_near(field_at(text.items, 200, FIELDS[i]), game_field(game, FIELDS[i]), 0);
    }
    sc_array_release(&text);
    sc_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_1_m_wall_hides_a_crouching_hero_until_it_stands),
        cmocka_unit_test(crouched_steps_are_silent_at_any_speed),
        cmocka_unit_test(a_torch_lights_what_is_within_reach_and_in_its_line),
        cmocka_unit_test(a_shadow_shortens_sight_and_a_lantern_undoes_it),
        cmocka_unit_test(a_stone_follows_its_arc_and_draws_a_guard),
        cmocka_unit_test(a_stone_drops_off_a_thin_wall_at_any_speed),
        cmocka_unit_test(a_second_throw_waits_and_a_stone_in_the_pit_is_silent),
        cmocka_unit_test(a_shout_brings_those_in_earshot_all_the_way),
        cmocka_unit_test(guards_that_pass_a_shout_on_still_calm_down),
        cmocka_unit_test(a_patrol_waits_and_faces_on_every_lap),
        cmocka_unit_test(one_place_twice_makes_a_sentry_that_looks_two_ways),
        cmocka_unit_test(a_game_gives_stops_and_a_bad_wait_is_refused),
        cmocka_unit_test(it_is_all_exported_and_recorded_with_a_stone_in_the_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
