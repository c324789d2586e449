#include "support/guard_fixture.h"

static const sc_hero *hero_of(const guard_fixture_t *fixture) {
    return &fixture->game->heroes[0];
}

static double battery_of(const guard_fixture_t *fixture) {
    return fixture->game->heroes[0].vitals.battery;
}

/* Holds jump from the next tick, aiming slowly upward along +x. */
static void hold_jump(guard_fixture_t *fixture) {
    fixture->game->params.hero.fly_speed = 5;
    fixture->command = (sc_command){.jump = true, .steer_yaw = true, .yaw = 90, .pitch = 10};
}

static guard_fixture_t *on_open_floor(void **state) {
    guard_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    guard_fixture_start(fixture, vec3(0, 0, 0));
    return fixture;
}

static int32_t ticks_while(guard_fixture_t *fixture, sc_hero_mode mode) {
    int32_t ticks = 0;
    for (; hero_of(fixture)->mode == mode; ticks++) {
        assert_true(ticks < 2000);
        guard_fixture_tick(fixture);
    }
    return ticks;
}

static void take_off(guard_fixture_t *fixture) {
    hold_jump(fixture);
    guard_fixture_run(fixture, 31);
    assert_int_equal(hero_of(fixture)->mode, SC_MODE_FLY);
}

static void flight_starts_at_tick_31_and_lasts_240(void **state) {
    guard_fixture_t *fixture = on_open_floor(state);
    hold_jump(fixture);
    guard_fixture_run(fixture, 30);
    assert_int_equal(hero_of(fixture)->mode, SC_MODE_AIR);
    guard_fixture_tick(fixture);
    assert_true(sc_log_has(&fixture->game->log, SC_EVENT_FLY));
    assert_int_equal(ticks_while(fixture, SC_MODE_FLY), 240);
    assert_near(battery_of(fixture), 0, 0);
    assert_non_null(sc_log_find(&fixture->game->log, SC_FLY_EMPTY, SC_HERO));
}

static void flight_goes_along_the_aim_at_once(void **state) {
    guard_fixture_t *fixture = on_open_floor(state);
    fixture->command = (sc_command){.jump = true, .steer_yaw = true, .yaw = 90, .pitch = 30};
    guard_fixture_run(fixture, 30);
    const sc_vec3 before = guard_fixture_hero(fixture);
    guard_fixture_tick(fixture);
    const sc_vec3 velocity = vec_scale(vec_sub(guard_fixture_hero(fixture), before), 60);
    assert_near(velocity.x, 15 * cos(M_PI / 6), 0.01);
    assert_near(velocity.y, 7.5, 0.01);
    assert_near(velocity.z, 0, 0.01);
}

static void no_fall_speed_builds_up_in_flight(void **state) {
    guard_fixture_t *fixture = on_open_floor(state);
    take_off(fixture);
    guard_fixture_run(fixture, 120);
    fixture->command.jump = false;
    guard_fixture_tick(fixture);
    assert_int_equal(hero_of(fixture)->mode, SC_MODE_AIR);
    assert_near(hero_of(fixture)->velocity.y, -18.0 / 60, 0.01);
    assert_non_null(sc_log_find(&fixture->game->log, SC_FLY_RELEASED, SC_HERO));
}

static void only_a_new_press_flies_again(void **state) {
    guard_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    scene_box(&fixture->scene, vec3(4, 0, -5), vec3(5, 90, 5));
    guard_fixture_start(fixture, vec3(0, 60, 0));
    take_off(fixture);
    ticks_while(fixture, SC_MODE_FLY);
    assert_int_equal(hero_of(fixture)->mode, SC_MODE_AIR); /* a wall is no landing */
    assert_false(sc_log_has(&fixture->game->log, SC_EVENT_LAND));
    fixture->command.yaw = -90;
    for (int32_t i = 0; i < 60; i++) {
        guard_fixture_tick(fixture);
        assert_int_equal(hero_of(fixture)->mode, SC_MODE_AIR);
    }
    fixture->command.jump = false;
    guard_fixture_tick(fixture);
    fixture->command.jump = true;
    guard_fixture_run(fixture, 31);
    assert_int_equal(hero_of(fixture)->mode, SC_MODE_FLY);
}

static void a_ceiling_drops_the_hero_and_the_ground_lands_it(void **state) {
    guard_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    scene_box(&fixture->scene, vec3(-20, 4, -5), vec3(20, 5, 5));
    guard_fixture_start(fixture, vec3(0, 0, 0));
    take_off(fixture);
    ticks_while(fixture, SC_MODE_FLY);
    assert_int_equal(hero_of(fixture)->mode, SC_MODE_AIR);
    assert_near(guard_fixture_hero(fixture).y, 4 - 1.25, 0.01);

    fixture->command.jump = false;
    ticks_while(fixture, SC_MODE_AIR);
    take_off(fixture);
    fixture->command.pitch = -20;
    ticks_while(fixture, SC_MODE_FLY);
    assert_int_equal(hero_of(fixture)->mode, SC_MODE_GROUND);
}

static void the_hold_timer_starts_again_when_the_key_comes_up(void **state) {
    guard_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    guard_fixture_start(fixture, vec3(0, 80, 0));
    for (int32_t tick = 0; tick < 200; tick++) {
        fixture->command.jump = tick % 30 != 0;
        guard_fixture_tick(fixture);
        assert_int_equal(hero_of(fixture)->mode, SC_MODE_AIR);
    }
}

static void an_empty_battery_refuses_flight_and_says_so(void **state) {
    guard_fixture_t *fixture = on_open_floor(state);
    hold_jump(fixture);
    guard_fixture_run(fixture, 2);
    fixture->game->heroes[0].vitals.battery = 0;
    guard_fixture_run(fixture, 29);
    assert_int_equal(hero_of(fixture)->mode, SC_MODE_AIR);
    assert_non_null(sc_log_find(&fixture->game->log, SC_FLY_NO_BATTERY, SC_HERO));
}

static void with_flight_off_a_held_jump_is_not_refused(void **state) {
    guard_fixture_t *fixture = *state;
    fixture->params.vitals.battery_max = 0;
    on_open_floor(state);
    hold_jump(fixture);
    guard_fixture_run(fixture, 31);
    assert_int_equal(hero_of(fixture)->mode, SC_MODE_AIR);
    assert_null(sc_log_find(&fixture->game->log, SC_FLY_NO_BATTERY, SC_HERO));
}

static void the_battery_charges_only_on_the_ground(void **state) {
    guard_fixture_t *fixture = on_open_floor(state);
    take_off(fixture);
    guard_fixture_run(fixture, 119);
    assert_near(battery_of(fixture), 50, 1e-6);
    fixture->command.jump = false;
    guard_fixture_run(fixture, 10);
    assert_near(battery_of(fixture), 50, 1e-6);
    ticks_while(fixture, SC_MODE_AIR);
    guard_fixture_run(fixture, 59);
    assert_near(battery_of(fixture), 70, 1e-6);
    guard_fixture_run(fixture, 200);
    assert_near(battery_of(fixture), 100, 0);
}

static void steering_in_flight_is_no_faster_on_a_diagonal(void **state) {
    guard_fixture_t *fixture = on_open_floor(state);
    take_off(fixture);
    fixture->command.move_x = fixture->command.move_z = 1;
    guard_fixture_run(fixture, 200);
    assert_near(vec_xz_length(hero_of(fixture)->mover.velocity), 4.2, 0.01);
}

static void walking_off_a_ledge_is_air_at_once(void **state) {
    guard_fixture_t *fixture = *state;
    scene_box(&fixture->scene, vec3(-2, -1, -2), vec3(1, 0, 2));
    guard_fixture_start(fixture, vec3(0, 0, 0));
    fixture->command.move_x = 1;
    ticks_while(fixture, SC_MODE_GROUND);
    assert_true(sc_log_has(&fixture->game->log, SC_EVENT_LEAVE));
    assert_int_equal(hero_of(fixture)->mode, SC_MODE_AIR);
    assert_between(guard_fixture_hero(fixture).x, 1, 1 + 0.32 + 4.2 / 60);
}

static void there_is_no_zone_in_flight(void **state) {
    guard_fixture_t *fixture = *state;
    fixture->scene.surface = SC_ZONE_DESERT;
    on_open_floor(state);
    hold_jump(fixture);
    guard_fixture_run(fixture, 30);
    assert_int_equal(hero_of(fixture)->zone, SC_ZONE_DESERT);
    const double health = fixture->game->heroes[0].vitals.health;
    guard_fixture_run(fixture, 60);
    assert_int_equal(hero_of(fixture)->zone, SC_ZONE_NONE);
    assert_near(fixture->game->heroes[0].vitals.health, health, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        guard_fixture_test(flight_starts_at_tick_31_and_lasts_240),
        guard_fixture_test(flight_goes_along_the_aim_at_once),
        guard_fixture_test(no_fall_speed_builds_up_in_flight),
        guard_fixture_test(only_a_new_press_flies_again),
        guard_fixture_test(a_ceiling_drops_the_hero_and_the_ground_lands_it),
        guard_fixture_test(the_hold_timer_starts_again_when_the_key_comes_up),
        guard_fixture_test(an_empty_battery_refuses_flight_and_says_so),
        guard_fixture_test(with_flight_off_a_held_jump_is_not_refused),
        guard_fixture_test(the_battery_charges_only_on_the_ground),
        guard_fixture_test(steering_in_flight_is_no_faster_on_a_diagonal),
        guard_fixture_test(walking_off_a_ledge_is_air_at_once),
        guard_fixture_test(there_is_no_zone_in_flight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
