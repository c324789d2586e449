#include "support/yard.h"

static const sc_hero *hero_of(const yard *y) {
    return &y->frame.state->hero;
}

static double battery_of(const yard *y) {
    return y->frame.state->vitals.battery;
}

/* Holds jump from the next tick, aiming slowly upward along +x. */
static void hold_jump(yard *y) {
    y->frame.params.hero.fly_speed = 5;
    y->command = (sc_command){.jump = true, .steer_yaw = true, .yaw = 90, .pitch = 10};
}

static yard *on_open_floor(void **state) {
    yard *y = *state;
    arena_floor(&y->scene);
    yard_start(y, vec3(0, 0, 0));
    return y;
}

static int32_t ticks_while(yard *y, sc_hero_mode mode) {
    int32_t ticks = 0;
    for (; hero_of(y)->mode == mode; ticks++) {
        assert_true(ticks < 2000);
        yard_tick(y);
    }
    return ticks;
}

static void take_off(yard *y) {
    hold_jump(y);
    yard_run(y, 31);
    assert_int_equal(hero_of(y)->mode, SC_MODE_FLY);
}

static void flight_starts_at_tick_31_and_lasts_240(void **state) {
    yard *y = on_open_floor(state);
    hold_jump(y);
    yard_run(y, 30);
    assert_int_equal(hero_of(y)->mode, SC_MODE_AIR);
    yard_tick(y);
    assert_true(sc_log_has(&y->frame.log, SC_EVENT_FLY));
    assert_int_equal(ticks_while(y, SC_MODE_FLY), 240);
    assert_near(battery_of(y), 0, 0);
    assert_non_null(sc_log_find(&y->frame.log, SC_FLY_EMPTY, SC_HERO));
}

static void flight_goes_along_the_aim_at_once(void **state) {
    yard *y = on_open_floor(state);
    y->command = (sc_command){.jump = true, .steer_yaw = true, .yaw = 90, .pitch = 30};
    yard_run(y, 30);
    const sc_vec3 before = yard_hero(y);
    yard_tick(y);
    const sc_vec3 velocity = vec_scale(vec_sub(yard_hero(y), before), 60);
    assert_near(velocity.x, 15 * cos(M_PI / 6), 0.01);
    assert_near(velocity.y, 7.5, 0.01);
    assert_near(velocity.z, 0, 0.01);
}

static void no_fall_speed_builds_up_in_flight(void **state) {
    yard *y = on_open_floor(state);
    take_off(y);
    yard_run(y, 120);
    y->command.jump = false;
    yard_tick(y);
    assert_int_equal(hero_of(y)->mode, SC_MODE_AIR);
    assert_near(hero_of(y)->velocity.y, -18.0 / 60, 0.01);
    assert_non_null(sc_log_find(&y->frame.log, SC_FLY_RELEASED, SC_HERO));
}

static void only_a_new_press_flies_again(void **state) {
    yard *y = *state;
    arena_floor(&y->scene);
    arena_box(&y->scene, vec3(4, 0, -5), vec3(5, 90, 5));
    yard_start(y, vec3(0, 60, 0));
    take_off(y);
    ticks_while(y, SC_MODE_FLY);
    assert_int_equal(hero_of(y)->mode, SC_MODE_AIR); /* a wall is no landing */
    assert_false(sc_log_has(&y->frame.log, SC_EVENT_LAND));
    y->command.yaw = -90;
    for (int32_t i = 0; i < 60; i++) {
        yard_tick(y);
        assert_int_equal(hero_of(y)->mode, SC_MODE_AIR);
    }
    y->command.jump = false;
    yard_tick(y);
    y->command.jump = true;
    yard_run(y, 31);
    assert_int_equal(hero_of(y)->mode, SC_MODE_FLY);
}

static void a_ceiling_drops_the_hero_and_the_ground_lands_it(void **state) {
    yard *y = *state;
    arena_floor(&y->scene);
    arena_box(&y->scene, vec3(-20, 4, -5), vec3(20, 5, 5));
    yard_start(y, vec3(0, 0, 0));
    take_off(y);
    ticks_while(y, SC_MODE_FLY);
    assert_int_equal(hero_of(y)->mode, SC_MODE_AIR);
    assert_near(yard_hero(y).y, 4 - 1.25, 0.01);

    y->command.jump = false;
    ticks_while(y, SC_MODE_AIR);
    take_off(y);
    y->command.pitch = -20;
    ticks_while(y, SC_MODE_FLY);
    assert_int_equal(hero_of(y)->mode, SC_MODE_GROUND);
}

static void the_hold_timer_starts_again_when_the_key_comes_up(void **state) {
    yard *y = *state;
    arena_floor(&y->scene);
    yard_start(y, vec3(0, 80, 0));
    for (int32_t tick = 0; tick < 200; tick++) {
        y->command.jump = tick % 30 != 0;
        yard_tick(y);
        assert_int_equal(hero_of(y)->mode, SC_MODE_AIR);
    }
}

static void an_empty_battery_refuses_flight_and_says_so(void **state) {
    yard *y = *state;
    y->params.vitals.battery_max = 0;
    on_open_floor(state);
    hold_jump(y);
    yard_run(y, 31);
    assert_int_equal(hero_of(y)->mode, SC_MODE_AIR);
    assert_non_null(sc_log_find(&y->frame.log, SC_FLY_NO_BATTERY, SC_HERO));
}

static void the_battery_charges_only_on_the_ground(void **state) {
    yard *y = on_open_floor(state);
    take_off(y);
    yard_run(y, 119);
    assert_near(battery_of(y), 50, 1e-6);
    y->command.jump = false;
    yard_run(y, 10);
    assert_near(battery_of(y), 50, 1e-6);
    ticks_while(y, SC_MODE_AIR);
    yard_run(y, 59);
    assert_near(battery_of(y), 70, 1e-6);
    yard_run(y, 200);
    assert_near(battery_of(y), 100, 0);
}

static void steering_in_flight_is_no_faster_on_a_diagonal(void **state) {
    yard *y = on_open_floor(state);
    take_off(y);
    y->command.move_x = y->command.move_z = 1;
    yard_run(y, 200);
    assert_near(vec_xz_length(hero_of(y)->mover.velocity), 4.2, 0.01);
}

static void walking_off_a_ledge_is_air_at_once(void **state) {
    yard *y = *state;
    arena_box(&y->scene, vec3(-2, -1, -2), vec3(1, 0, 2));
    yard_start(y, vec3(0, 0, 0));
    y->command.move_x = 1;
    ticks_while(y, SC_MODE_GROUND);
    assert_true(sc_log_has(&y->frame.log, SC_EVENT_LEAVE));
    assert_int_equal(hero_of(y)->mode, SC_MODE_AIR);
    assert_between(yard_hero(y).x, 1, 1 + 0.32 + 4.2 / 60);
}

static void there_is_no_zone_in_flight(void **state) {
    yard *y = *state;
    y->scene.surface = SC_ZONE_DESERT;
    on_open_floor(state);
    hold_jump(y);
    yard_run(y, 30);
    assert_int_equal(hero_of(y)->zone, SC_ZONE_DESERT);
    const double health = y->frame.state->vitals.health;
    yard_run(y, 60);
    assert_int_equal(hero_of(y)->zone, SC_ZONE_NONE);
    assert_near(y->frame.state->vitals.health, health, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        yard_test(flight_starts_at_tick_31_and_lasts_240),
        yard_test(flight_goes_along_the_aim_at_once),
        yard_test(no_fall_speed_builds_up_in_flight),
        yard_test(only_a_new_press_flies_again),
        yard_test(a_ceiling_drops_the_hero_and_the_ground_lands_it),
        yard_test(the_hold_timer_starts_again_when_the_key_comes_up),
        yard_test(an_empty_battery_refuses_flight_and_says_so),
        yard_test(the_battery_charges_only_on_the_ground),
        yard_test(steering_in_flight_is_no_faster_on_a_diagonal),
        yard_test(walking_off_a_ledge_is_air_at_once),
        yard_test(there_is_no_zone_in_flight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
