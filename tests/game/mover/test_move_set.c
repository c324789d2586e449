/* Shaped jumps, braking, the dash and the crouch. */
#include "support/mover_fixture.h"

static void start_on_a_floor(mover_fixture_t *fixture) {
    scene_floor(&fixture->scene);
    mover_fixture_start(fixture, vec3(0, 0, 0));
}

static void press_dash(mover_fixture_t *fixture) {
    fixture->input.dash = true;
    mover_fixture_run(fixture, 1);
    fixture->input.dash = false;
}

/* Holds jump to the apex, and gives the ticks in which it rose. */
static int32_t rise(mover_fixture_t *fixture) {
    int32_t ticks = -1;
    fixture->input.jump = true;
    do {
        mover_fixture_run(fixture, 1);
        ticks++;
    } while (fixture->mover.velocity.y > 0);
    return ticks;
}

/* ---- Jumps ----------------------------------------------------------------------------------- */

static void height_and_time_give_that_very_arc(void **state) {
    mover_fixture_t *fixture = *state;
    uint64_t seed = 1;
    for (int32_t i = 0; i < 300; i++) {
        mover_fixture_reset(fixture);
        sc_mover_params *params = &fixture->params;
        params->jump_height = random_between(&seed, 0.3f, 4);
        params->jump_time = i % 5 == 0 ? 0 : random_between(&seed, 0.2f, 0.8f);
        params->apex_gravity = i % 2 == 0 ? 1 : random_between(&seed, 0.2f, 1);
        params->fall_gravity = i % 3 == 0 ? 1 : random_between(&seed, 0.5f, 3);
        params->jump_cut = random_between(&seed, 0, 1);
        start_on_a_floor(fixture);
        const float floor = fixture->mover.foot.y;
        const int32_t ticks = rise(fixture);
        assert_near(fixture->highest - floor, params->jump_height, 0.005);
        if (params->jump_time > 0) {
            assert_near(ticks, params->jump_time * SC_TICK_RATE, 1);
        }
    }
}

static void letting_go_cuts_the_rise_once(void **state) {
    mover_fixture_t *fixture = *state;
    fixture->params.jump_cut = 0.5f;
    start_on_a_floor(fixture);
    mover_fixture_press(fixture);
    mover_fixture_run(fixture, 1);
    assert_near(mover_fixture_reason(fixture, SC_JUMP_RELEASED)->value, 6.5, 1e-4);
    assert_near(fixture->mover.velocity.y, 6.5 / 2 - 0.3, 1e-4);
    mover_fixture_run(fixture, 1);
    assert_near(fixture->mover.velocity.y, 6.5 / 2 - 0.6, 1e-4);
}

static void gravity_is_lighter_at_a_held_apex_and_heavier_in_the_fall(void **state) {
    mover_fixture_t *fixture = *state;
    fixture->params.apex_gravity = 0.5f;
    fixture->params.fall_gravity = 2;
    start_on_a_floor(fixture);
    fixture->input.jump = true;
    mover_fixture_run(fixture, 1);
    while (fixture->mover.foot.y > 0.3f || fixture->mover.velocity.y > 0) {
        const float before = fixture->mover.velocity.y;
        mover_fixture_run(fixture, 1);
        const float after = fixture->mover.velocity.y;
        const bool hangs = fabsf(before) < 1.5f;
        if ((before < 0) == (after < 0) && hangs == (fabsf(after) < 1.5f)) {
            assert_near(before - after, 0.3 * (hangs ? 0.5 : 1) * (after < 0 ? 2 : 1), 1e-3);
        }
    }
}

static void a_launch_is_neither_cut_nor_hung(void **state) {
    mover_fixture_t *fixture = *state;
    for (int32_t held = 0; held < 2; held++) {
        mover_fixture_reset(fixture);
        fixture->params.jump_cut = fixture->params.apex_gravity = 0.2f;
        start_on_a_floor(fixture);
        fixture->input.jump = fixture->mover.jump_held = held;
        sc_mover_launch(&fixture->mover, 12, &fixture->context);
        mover_fixture_until(fixture, SC_EVENT_LAND);
        assert_near(fixture->highest, 3.9, 0.005);
    }
}

static void air_jumps_are_counted_and_a_coyote_jump_spends_none(void **state) {
    mover_fixture_t *fixture = *state;
    fixture->params.air_jumps = 2;
    scene_box(&fixture->scene, vec3(-1, 0, -1), vec3(1, 5, 1));
    scene_floor(&fixture->scene);
    mover_fixture_start(fixture, vec3(0, 5, 0));
    mover_fixture_steer(fixture, 0);
    mover_fixture_until(fixture, SC_EVENT_LEAVE);
    for (int32_t presses = 0; presses < 4; presses++) {
        mover_fixture_run(fixture, 3);
        mover_fixture_press(fixture);
        assert_int_equal(fixture->events[SC_EVENT_AIR_JUMP], mini(presses, 2));
    }
    assert_near(mover_fixture_reason(fixture, SC_JUMP_SPENT)->more[1], 2, 0);
    assert_int_equal(fixture->events[SC_EVENT_COYOTE], 1);
    mover_fixture_until(fixture, SC_EVENT_LAND);
    for (int32_t presses = 0; presses < 2; presses++) {
        mover_fixture_run(fixture, 3);
        mover_fixture_press(fixture);
    }
    assert_int_equal(fixture->events[SC_EVENT_AIR_JUMP], 3);
}

static void braking_and_reversing_scale_the_ground_rate(void **state) {
    mover_fixture_t *fixture = *state;
    fixture->params.brake = 3;
    fixture->params.reverse = 0.5f;
    start_on_a_floor(fixture);
    fixture->mover.velocity.x = 4;
    mover_fixture_run(fixture, 1);
    assert_near(fixture->mover.velocity.x, 4 * exp(-9.8 * 3 / 60), 1e-3);
    fixture->mover.velocity.x = 4;
    mover_fixture_steer(fixture, 180);
    mover_fixture_run(fixture, 1);
    assert_near(fixture->mover.velocity.x, -4.2 + 8.2 * exp(-9.8 / 2 / 60), 1e-3);
}

/* ---- The dash -------------------------------------------------------------------------------- */

static void a_dash_goes_along_the_stick_or_else_the_facing(void **state) {
    mover_fixture_t *fixture = *state;
    start_on_a_floor(fixture);
    press_dash(fixture);
    assert_true(mover_fixture_has_reason(fixture, SC_DASH_OFF));

    fixture->params.dash_speed = 12;
    press_dash(fixture);
    mover_fixture_run(fixture, 34);
    assert_near(fixture->mover.foot.z, 12 * 0.2, 0.001);
    mover_fixture_steer(fixture, 0);
    press_dash(fixture);
    assert_near(mover_fixture_reason(fixture, SC_DASH_TOO_SOON)->value, 35, 0);
    mover_fixture_run(fixture, 1);
    const float start = fixture->mover.foot.x;
    press_dash(fixture);
    mover_fixture_steer(fixture, 180);
    mover_fixture_run(fixture, 11);
    assert_near(fixture->mover.foot.x - start, 12 * 0.2, 0.001);
}

static void a_dash_into_a_wall_ends_in_its_time_and_the_fall_is_free(void **state) {
    mover_fixture_t *fixture = *state;
    fixture->params.dash_speed = 12;
    fixture->params.dash_cooldown = 0;
    scene_floor(&fixture->scene);
    scene_box(&fixture->scene, vec3(0.82f, 0, -3), vec3(0.85f, 9, 3));
    mover_fixture_start(fixture, vec3(0, 3, 0));
    mover_fixture_steer(fixture, 0);
    press_dash(fixture);
    mover_fixture_run(fixture, 11);
    assert_true(sc_mover_is_dashing(&fixture->mover));
    assert_near(fixture->mover.foot.x, 0.5, 0.002);
    assert_near(fixture->mover.foot.y, 3, 1e-5);
    for (int32_t tick = 1; tick <= 30; tick++) {
        press_dash(fixture);
        assert_true(mover_fixture_has_reason(fixture, SC_DASH_SPENT));
        assert_near(fixture->mover.velocity.y, -0.3 * tick, 1e-3);
    }
    mover_fixture_until(fixture, SC_EVENT_LAND);
    press_dash(fixture);
    assert_int_equal(fixture->events[SC_EVENT_DASH], 2);
}

/* ---- The crouch ------------------------------------------------------------------------------ */

static void a_jump_in_a_tunnel_does_not_force_a_stand(void **state) {
    mover_fixture_t *fixture = *state;
    scene_box(&fixture->scene, vec3(1, 0.9f, -2), vec3(6, 1, 2));
    start_on_a_floor(fixture);
    fixture->input.crouch = true;
    mover_fixture_steer(fixture, 0);
    mover_fixture_run(fixture, 60);
    assert_near(fixture->mover.velocity.x, MOVER_FIXTURE_SPEED / 2, 0.001);
    fixture->input.crouch = false;
    mover_fixture_run(fixture, 1);
    assert_near(mover_fixture_reason(fixture, SC_CANNOT_STAND)->value, 0.9, 0.002);
    assert_near(mover_fixture_reason(fixture, SC_CANNOT_STAND)->limit, 1.25, 0);
    while (fixture->mover.foot.x < 6) {
        fixture->input.jump = !fixture->input.jump;
        mover_fixture_run(fixture, 1);
        assert_true(fixture->mover.crouched && fixture->mover.height == 0.7f);
        assert_near(mover_fixture_overlap(fixture), 0, 0);
    }
    mover_fixture_run(fixture, 15);
    assert_true(!fixture->mover.crouched && fixture->mover.height == 1.25f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MOVER_FIXTURE_TEST(height_and_time_give_that_very_arc),
        MOVER_FIXTURE_TEST(letting_go_cuts_the_rise_once),
        MOVER_FIXTURE_TEST(gravity_is_lighter_at_a_held_apex_and_heavier_in_the_fall),
        MOVER_FIXTURE_TEST(a_launch_is_neither_cut_nor_hung),
        MOVER_FIXTURE_TEST(air_jumps_are_counted_and_a_coyote_jump_spends_none),
        MOVER_FIXTURE_TEST(braking_and_reversing_scale_the_ground_rate),
        MOVER_FIXTURE_TEST(a_dash_goes_along_the_stick_or_else_the_facing),
        MOVER_FIXTURE_TEST(a_dash_into_a_wall_ends_in_its_time_and_the_fall_is_free),
        MOVER_FIXTURE_TEST(a_jump_in_a_tunnel_does_not_force_a_stand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
