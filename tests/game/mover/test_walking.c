/* On the ground: speed, walls, corners, seams and slopes. */
#include "base/trig.h"
#include "support/mover_fixture.h"

static float tangent(float degrees) {
    return sc_sin_degrees(degrees) / sc_cos_degrees(degrees);
}

/* A floor, and a ramp that rises from x = 1 to x = 11. */
static void build_ramp(mover_fixture_t *fixture, float degrees) {
    mover_fixture_reset(fixture);
    scene_floor(&fixture->scene);
    scene_ramp(&fixture->scene, vec3(1, 0, -20), vec3(11, 10 * tangent(degrees), 20),
               TOWARD_PLUS_X);
}

static void speed_eases_up_and_down(void **state) {
    static const struct {
        int32_t tick;
        double speed;
    } ROWS[] = {{1, 0.633}, {5, 2.344}, {10, 3.380}, {30, 4.169}, {60, 4.200}};
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    mover_fixture_start(fixture, vec3(0, 0, 0));
    assert_true(fixture->mover.grounded);
    fixture->input.wish = mover_fixture_heading(0, MOVER_FIXTURE_SPEED);
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        mover_fixture_run(fixture, ROWS[i].tick - fixture->tick);
        assert_near(fixture->mover.velocity.x, ROWS[i].speed, 0.001);
    }
    assert_near(fixture->mover.foot.x, 3.806, 0.001);
    assert_near(fixture->mover.yaw, 90, 0.01);
    fixture->input.wish = vec3(0, 0, 0);
    mover_fixture_run(fixture, 120);
    assert_near(fixture->mover.foot.x, 3.806 + 0.395, 0.002);
    assert_near(fixture->mover.velocity.x, 0, 0);
}

static void instant_takes_the_speed_at_once(void **state) {
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    fixture->params.instant = true;
    mover_fixture_start(fixture, vec3(0, 0, 0));
    fixture->input =
        (sc_mover_input){.wish = mover_fixture_heading(0, MOVER_FIXTURE_SPEED), .keep_yaw = true};
    mover_fixture_run(fixture, 1);
    assert_near(fixture->mover.foot.x, 0.07, 1e-5);
    assert_near(fixture->mover.yaw, 0, 0);
}

static void a_wall_takes_only_the_speed_into_it(void **state) {
    static const float ROWS[][2] = {{30, 3.637f}, {45, 2.970f}, {60, 2.100f}};
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    for (int32_t i = -1; i < 20; i++) {
        scene_box(&fixture->scene, vec3((float)i, 0, 1), vec3((float)i + 1, 2, 2));
    }
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        mover_fixture_start(fixture, vec3(0, 0, 0));
        fixture->input.wish = mover_fixture_heading(ROWS[i][0], MOVER_FIXTURE_SPEED);
        mover_fixture_run(fixture, 60);
        while (fixture->tick < 200) {
            const float x = fixture->mover.foot.x;
            mover_fixture_run(fixture, 1);
            assert_near((fixture->mover.foot.x - x) * 60, ROWS[i][1], 0.002);
            assert_near(fixture->mover.foot.z, 0.68, 0.002);
            assert_int_equal(fixture->mover.touching,
                             1 << SC_CONTACT_GROUND | 1 << SC_CONTACT_WALL);
        }
        assert_near(mover_fixture_reason(fixture, SC_WALL)->more[0], ROWS[i][1], 0.002);
        assert_int_equal(fixture->events[SC_EVENT_BUMP], 1);
        assert_int_equal(fixture->events[SC_EVENT_STEP_REFUSED], 1);
    }
}

static void it_rests_in_a_corner_and_leaves_freely(void **state) {
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    for (int32_t side = -1; side <= 1; side += 2) {
        const float z = (float)side * 6 * tangent(15);
        scene_quad(&fixture->scene, vec3(5, 0, 0), vec3(5, 2, 0), vec3(-1, 2, z), vec3(-1, 0, z));
    }
    mover_fixture_start(fixture, vec3(0, 0, 0.2f));
    fixture->input.wish = mover_fixture_heading(0, MOVER_FIXTURE_SPEED);
    mover_fixture_run(fixture, 90);
    const sc_vec3 rest = fixture->mover.foot;
    assert_near(rest.x, 3.76, 0.005);
    while (fixture->tick < 180) {
        mover_fixture_run(fixture, 1);
        assert_near(vec_distance(fixture->mover.foot, rest), 0, 1e-4);
    }
    assert_int_equal(fixture->ticks_in_air, 0);
    assert_between(fixture->events[SC_EVENT_BUMP], 1, 2);
    fixture->input.wish = mover_fixture_heading(180, MOVER_FIXTURE_SPEED);
    mover_fixture_run(fixture, 60);
    assert_near(rest.x - fixture->mover.foot.x, 3.806, 0.002);
}

static void seams_are_not_felt_even_far_from_the_origin(void **state) {
    static const double OFFSETS[] = {0, 5000, 99000};
    mover_fixture_t *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(OFFSETS); i++) {
        mover_fixture_reset(fixture);
        fixture->scene.at = (sc_point){OFFSETS[i], 0, OFFSETS[i]};
        for (int32_t x = 0; x < 10; x++) {
            scene_box(&fixture->scene, vec3((float)x, -1, -0.5f), vec3((float)x + 1, 0, 0.5f));
        }
        scene_finish(&fixture->scene);
        const sc_vec3 start = sc_world_local(fixture->scene.world, fixture->scene.at);
        mover_fixture_start(fixture, vec_add(start, vec3(1, 0, 0)));
        mover_fixture_press(fixture);
        mover_fixture_until(fixture, SC_EVENT_LAND);
        assert_int_equal(fixture->tick, 45);
        const float level = fixture->mover.foot.y;
        fixture->input.wish = mover_fixture_heading(0, MOVER_FIXTURE_SPEED);
        for (int32_t tick = 0; tick < 120; tick++) {
            mover_fixture_run(fixture, 1);
            assert_between(fixture->mover.foot.y, 0, 0.001);
            assert_near(fixture->mover.foot.y, level, 1e-5);
        }
        assert_near(fixture->mover.foot.x - start.x, 1 + 3.806 + 4.2, 0.002);
        assert_int_equal(fixture->touched, 1 << SC_CONTACT_GROUND);
    }
}

static void it_stands_still_on_any_walkable_slope(void **state) {
    static const float SLOPES[] = {5, 30, 44, 45};
    mover_fixture_t *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(SLOPES); i++) {
        build_ramp(fixture, SLOPES[i]);
        mover_fixture_start(fixture, vec3(6, 5 * tangent(SLOPES[i]), 0));
        const sc_vec3 start = fixture->mover.foot;
        mover_fixture_run(fixture, 600);
        assert_near(start.x, 6, 1e-4);
        assert_near(vec_distance(fixture->mover.foot, start), 0, 1e-5);
        assert_near(fixture->mover.slope, SLOPES[i], 0.01);
        assert_int_equal(fixture->ticks_in_air, 0);
    }
}

static void it_slides_off_a_steep_slope_even_when_pushing_uphill(void **state) {
    mover_fixture_t *fixture = *state;
    build_ramp(fixture, 50);
    for (int32_t pushing = 0; pushing <= 1; pushing++) {
        mover_fixture_start(fixture, vec3(3, 2 * tangent(50) + 0.2f, 0));
        fixture->input.wish = mover_fixture_heading(0, (float)pushing * MOVER_FIXTURE_SPEED);
        mover_fixture_run(fixture, 20);
        assert_near(mover_fixture_reason(fixture, SC_SLIDING)->value, 50, 0.01);
        assert_near(mover_fixture_reason(fixture, SC_SLIDING)->limit, 45, 0);
        assert_near(fixture->mover.slope, 50, 0.01);
        mover_fixture_until(fixture, SC_EVENT_LAND);
        assert_near(fixture->mover.foot.y, 0, 0.002);
        assert_between(fixture->tick, 40, 90);
    }
}

static void horizontal_speed_is_kept_uphill_and_down(void **state) {
    static const float ROWS[][2] = {{10, 45}, {30, 45}, {44, 45}, {69, 70}};
    mover_fixture_t *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        build_ramp(fixture, ROWS[i][0]);
        fixture->params.slope_limit = ROWS[i][1];
        mover_fixture_start(fixture, vec3(0, 0, 0));
        fixture->input.wish = mover_fixture_heading(0, MOVER_FIXTURE_SPEED);
        mover_fixture_run(fixture, 120);
        assert_near(fixture->mover.foot.x, 3.806 + 4.2, 0.002);
        fixture->input.wish = mover_fixture_heading(180, MOVER_FIXTURE_SPEED);
        mover_fixture_run(fixture, 150);
        assert_near(fixture->mover.foot.x, 3.806 + 4.2 - 10.5 + 2 * 0.395, 0.003);
        assert_int_equal(fixture->ticks_in_air, 0);
        assert_int_equal(fixture->events[SC_EVENT_STEP], 0);
    }
}

static void a_steep_slope_is_a_wall_from_the_ground(void **state) {
    mover_fixture_t *fixture = *state;
    build_ramp(fixture, 51);
    mover_fixture_start(fixture, vec3(0, 0, 0));
    fixture->input.wish = mover_fixture_heading(45, MOVER_FIXTURE_SPEED);
    mover_fixture_run(fixture, 180);
    assert_near(fixture->highest, 0, 0.002);
    assert_near(fixture->mover.velocity.z, 2.970, 0.002);
    assert_near(mover_fixture_reason(fixture, SC_SLIDING)->value, 51, 0.01);
    assert_int_equal(fixture->ticks_in_air, 0);
    assert_true(mover_fixture_reason(fixture, SC_SLIDING)->more[0] == 1);
    assert_int_equal(fixture->events[SC_EVENT_STEP_REFUSED], 0);
}

static void the_snap_holds_it_over_a_crest_at_any_speed(void **state) {
    static const float SPEEDS[] = {MOVER_FIXTURE_SPEED, 30, 300};
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    scene_ramp(&fixture->scene, vec3(1, 0, -2), vec3(5, 3, 2), TOWARD_PLUS_X);
    scene_ramp(&fixture->scene, vec3(5, 0, -2), vec3(9, 3, 2), TOWARD_MINUS_X);
    for (size_t i = 0; i <= COUNT_OF(SPEEDS); i++) {
        fixture->params.snap = i < COUNT_OF(SPEEDS);
        mover_fixture_start(fixture, vec3(0, 0, 0));
        fixture->input.wish = mover_fixture_heading(0, SPEEDS[i % COUNT_OF(SPEEDS)]);
        while (fixture->mover.foot.x < 10 && fixture->tick < 300) {
            mover_fixture_run(fixture, 1);
        }
        assert_true(fixture->mover.foot.x >= 10);
        assert_int_equal(fixture->events[SC_EVENT_LEAVE] > 0, !fixture->params.snap);
    }
}

static void a_sloping_roof_stops_it_without_pressing_it_down(void **state) {
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    scene_quad(&fixture->scene, vec3(0, 2, -3), vec3(0, 2, 3), vec3(10, 0, 3), vec3(10, 0, -3));
    mover_fixture_start(fixture, vec3(0, 0, 0));
    fixture->input.wish = mover_fixture_heading(0, MOVER_FIXTURE_SPEED);
    mover_fixture_run(fixture, 180);
    assert_near(fixture->mover.foot.x, (2 - 0.93 - 0.32 * sqrt(1.04)) * 5, 0.015);
    assert_near(fixture->mover.foot.y, 0, 0.002);
    assert_near(mover_fixture_overlap(fixture), 0, 0);
    assert_int_equal(fixture->events[SC_EVENT_BUMP], 1);
}

static void it_knows_the_zone_underfoot_and_deadly_walls(void **state) {
    mover_fixture_t *fixture = *state;
    fixture->scene.surface = SC_ZONE_MEADOW;
    scene_box(&fixture->scene, vec3(-1, -1, -1), vec3(1, 0, 1));
    fixture->scene.surface = SC_ZONE_CAVE;
    scene_box(&fixture->scene, vec3(1, -1, -1), vec3(4, 0, 1));
    fixture->scene.surface = SC_ZONE_DESERT | SC_DEADLY;
    scene_box(&fixture->scene, vec3(3, 0, -1), vec3(4, 2, 1));
    mover_fixture_start(fixture, vec3(0, 0, 0));
    assert_int_equal(fixture->mover.ground_zone, SC_ZONE_MEADOW);
    fixture->input.wish = mover_fixture_heading(0, MOVER_FIXTURE_SPEED);
    mover_fixture_run(fixture, 30);
    assert_false(fixture->mover.touched_deadly);
    mover_fixture_until(fixture, SC_EVENT_BUMP);
    assert_true(fixture->mover.touched_deadly);
    assert_int_equal(fixture->mover.ground_zone, SC_ZONE_CAVE);
}

static void it_feels_a_patch_that_lies_on_a_wide_floor(void **state) {
    static const float THICKNESSES[] = {0, 0.0005f, 0.01f};
    mover_fixture_t *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(THICKNESSES); i++) {
        mover_fixture_reset(fixture);
        fixture->scene.surface = SC_ZONE_MEADOW;
        scene_box(&fixture->scene, vec3(11, -1, -1), vec3(13, THICKNESSES[i], 1));
        fixture->scene.surface = SC_ZONE_CAVE;
        scene_floor(&fixture->scene);
        mover_fixture_start(fixture, vec3(10, 0, 0));
        fixture->input.wish = mover_fixture_heading(0, MOVER_FIXTURE_SPEED);
        mover_fixture_run(fixture, 30);
        assert_int_equal(fixture->mover.ground_zone, SC_ZONE_MEADOW);
        mover_fixture_run(fixture, 30);
        assert_int_equal(fixture->mover.ground_zone, SC_ZONE_CAVE);
    }
}

static void it_slides_round_another_body_and_cannot_stand_on_it(void **state) {
    const sc_character_capsule other = {{2, 0, 0.1f}, 0.35f, 1.25f};
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    mover_fixture_start(fixture, vec3(0, 0, 0));
    fixture->input = (sc_mover_input){.wish = mover_fixture_heading(0, MOVER_FIXTURE_SPEED),
                                      .capsules = &other,
                                      .capsule_count = 1};
    float hardest = 0;
    while (fixture->tick < 120) {
        mover_fixture_run(fixture, 1);
        assert_true(vec_xz_distance(fixture->mover.foot, other.foot) > 0.669f);
        hardest = maxf(hardest, mover_fixture_has_reason(fixture, SC_BODY_IN_WAY)
                                    ? mover_fixture_reason(fixture, SC_BODY_IN_WAY)->value
                                    : 0);
    }
    assert_near(hardest, 4.1, 0.1);
    assert_true(fixture->mover.foot.x > 3);

    mover_fixture_start(fixture, vec_add_y(other.foot, 2));
    fixture->input = (sc_mover_input){.capsules = &other, .capsule_count = 1};
    mover_fixture_until(fixture, SC_EVENT_LAND);
    assert_near(fixture->mover.foot.y, 0, 0.002);
    assert_near(vec_xz_distance(fixture->mover.foot, other.foot), 0.67, 0.002);
}

static sc_vec3 slide_for_a_second(mover_fixture_t *fixture, float degrees, bool instant,
                                  sc_vec3 wish) {
    build_ramp(fixture, degrees);
    fixture->params.instant = instant;
    mover_fixture_start(
        fixture, vec3(10, 9 * tangent(degrees) + 0.32f / sc_cos_degrees(degrees) - 0.31f, 0));
    mover_fixture_run(fixture, 5);
    fixture->input.wish = wish;
    mover_fixture_run(fixture, 55);
    assert_int_equal(fixture->ticks_in_air, 60);
    return fixture->mover.foot;
}

static void neither_instant_steering_nor_pushing_uphill_slows_a_slide(void **state) {
    static const float SLOPES[] = {46, 55, 70, 80};
    mover_fixture_t *fixture = *state;
    const sc_vec3 uphill = mover_fixture_heading(0, MOVER_FIXTURE_SPEED);
    for (size_t i = 0; i < COUNT_OF(SLOPES); i++) {
        const sc_vec3 free = slide_for_a_second(fixture, SLOPES[i], false, vec3(0, 0, 0));
        assert_between(9 * tangent(SLOPES[i]) - free.y, 2, 9);
        assert_near(vec_distance(slide_for_a_second(fixture, SLOPES[i], false, uphill), free), 0,
                    0.01);
        assert_near(vec_distance(slide_for_a_second(fixture, SLOPES[i], true, uphill), free), 0,
                    0.01);
        const sc_vec3 across = slide_for_a_second(fixture, SLOPES[i], true, vec3(0, 0, 3));
        assert_near(vec_distance(across, vec3(free.x, free.y, 3.0f * 55 / 60)), 0, 0.01);
    }
}

static void instant_steering_does_not_hold_it_on_an_edge(void **state) {
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    scene_box(&fixture->scene, vec3(1, 0, -2), vec3(3, 2, 2));
    int32_t ticks[2];
    for (int32_t instant = 0; instant <= 1; instant++) {
        fixture->params.instant = instant;
        mover_fixture_start(fixture, vec3(0.76f, 1.95f, 0));
        mover_fixture_until(fixture, SC_EVENT_LAND);
        ticks[instant] = fixture->tick;
    }
    assert_near(ticks[1], ticks[0], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MOVER_FIXTURE_TEST(speed_eases_up_and_down),
        MOVER_FIXTURE_TEST(instant_takes_the_speed_at_once),
        MOVER_FIXTURE_TEST(a_wall_takes_only_the_speed_into_it),
        MOVER_FIXTURE_TEST(it_rests_in_a_corner_and_leaves_freely),
        MOVER_FIXTURE_TEST(seams_are_not_felt_even_far_from_the_origin),
        MOVER_FIXTURE_TEST(it_stands_still_on_any_walkable_slope),
        MOVER_FIXTURE_TEST(it_slides_off_a_steep_slope_even_when_pushing_uphill),
        MOVER_FIXTURE_TEST(horizontal_speed_is_kept_uphill_and_down),
        MOVER_FIXTURE_TEST(a_steep_slope_is_a_wall_from_the_ground),
        MOVER_FIXTURE_TEST(the_snap_holds_it_over_a_crest_at_any_speed),
        MOVER_FIXTURE_TEST(a_sloping_roof_stops_it_without_pressing_it_down),
        MOVER_FIXTURE_TEST(it_knows_the_zone_underfoot_and_deadly_walls),
        MOVER_FIXTURE_TEST(it_feels_a_patch_that_lies_on_a_wide_floor),
        MOVER_FIXTURE_TEST(it_slides_round_another_body_and_cannot_stand_on_it),
        MOVER_FIXTURE_TEST(neither_instant_steering_nor_pushing_uphill_slows_a_slide),
        MOVER_FIXTURE_TEST(instant_steering_does_not_hold_it_on_an_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
