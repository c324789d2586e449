/* On the ground: speed, walls, corners, seams and slopes. */
#include "base/trig.h"
#include "support/rig.h"

static float tangent(float degrees) {
    return sc_sin_degrees(degrees) / sc_cos_degrees(degrees);
}

/* A floor, and a ramp that rises from x = 1 to x = 11. */
static void build_ramp(rig *r, float degrees) {
    rig_reset(r);
    arena_floor(&r->scene);
    arena_ramp(&r->scene, vec3(1, 0, -20), vec3(11, 10 * tangent(degrees), 20), TOWARD_PLUS_X);
}

static void speed_eases_up_and_down(void **state) {
    static const struct {
        int32_t tick;
        double speed;
    } ROWS[] = {{1, 0.633}, {5, 2.344}, {10, 3.380}, {30, 4.169}, {60, 4.200}};
    rig *r = *state;
    arena_floor(&r->scene);
    rig_start(r, vec3(0, 0, 0));
    assert_true(r->mover.grounded);
    r->drive.wish = rig_heading(0, RIG_SPEED);
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        rig_run(r, ROWS[i].tick - r->tick);
        assert_near(r->mover.velocity.x, ROWS[i].speed, 0.001);
    }
    assert_near(r->mover.foot.x, 3.806, 0.001);
    assert_near(r->mover.yaw, 90, 0.01);
    r->drive.wish = vec3(0, 0, 0);
    rig_run(r, 120);
    assert_near(r->mover.foot.x, 3.806 + 0.395, 0.002);
    assert_near(r->mover.velocity.x, 0, 0);
}

static void instant_takes_the_speed_at_once(void **state) {
    rig *r = *state;
    arena_floor(&r->scene);
    r->params.instant = true;
    rig_start(r, vec3(0, 0, 0));
    r->drive = (sc_mover_input){.wish = rig_heading(0, RIG_SPEED), .keep_yaw = true};
    rig_run(r, 1);
    assert_near(r->mover.foot.x, 0.07, 1e-5);
    assert_near(r->mover.yaw, 0, 0);
}

static void a_wall_takes_only_the_speed_into_it(void **state) {
    static const float ROWS[][2] = {{30, 3.637f}, {45, 2.970f}, {60, 2.100f}};
    rig *r = *state;
    arena_floor(&r->scene);
    for (int32_t i = -1; i < 20; i++) {
        arena_box(&r->scene, vec3((float)i, 0, 1), vec3((float)i + 1, 2, 2));
    }
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        rig_start(r, vec3(0, 0, 0));
        r->drive.wish = rig_heading(ROWS[i][0], RIG_SPEED);
        rig_run(r, 60);
        while (r->tick < 200) {
            const float x = r->mover.foot.x;
            rig_run(r, 1);
            assert_near((r->mover.foot.x - x) * 60, ROWS[i][1], 0.002);
            assert_near(r->mover.foot.z, 0.68, 0.002);
            assert_int_equal(r->mover.touching, 1 << SC_CONTACT_GROUND | 1 << SC_CONTACT_WALL);
        }
        assert_near(rig_reason(r, SC_WALL)->more[0], ROWS[i][1], 0.002);
        assert_int_equal(r->events[SC_EVENT_BUMP], 1);
        assert_int_equal(r->events[SC_EVENT_STEP_REFUSED], 1);
    }
}

static void it_rests_in_a_corner_and_leaves_freely(void **state) {
    rig *r = *state;
    arena_floor(&r->scene);
    for (int32_t side = -1; side <= 1; side += 2) {
        const float z = (float)side * 6 * tangent(15);
        arena_quad(&r->scene, vec3(5, 0, 0), vec3(5, 2, 0), vec3(-1, 2, z), vec3(-1, 0, z));
    }
    rig_start(r, vec3(0, 0, 0.2f));
    r->drive.wish = rig_heading(0, RIG_SPEED);
    rig_run(r, 90);
    const sc_vec3 rest = r->mover.foot;
    assert_near(rest.x, 3.76, 0.005);
    while (r->tick < 180) {
        rig_run(r, 1);
        assert_near(vec_distance(r->mover.foot, rest), 0, 1e-4);
    }
    assert_int_equal(r->ticks_in_air, 0);
    assert_between(r->events[SC_EVENT_BUMP], 1, 2);
    r->drive.wish = rig_heading(180, RIG_SPEED);
    rig_run(r, 60);
    assert_near(rest.x - r->mover.foot.x, 3.806, 0.002);
}

static void seams_are_not_felt_even_far_from_the_origin(void **state) {
    static const double OFFSETS[] = {0, 5000, 99000};
    rig *r = *state;
    for (size_t i = 0; i < COUNT_OF(OFFSETS); i++) {
        rig_reset(r);
        r->scene.at = (sc_point){OFFSETS[i], 0, OFFSETS[i]};
        for (int32_t x = 0; x < 10; x++) {
            arena_box(&r->scene, vec3((float)x, -1, -0.5f), vec3((float)x + 1, 0, 0.5f));
        }
        arena_finish(&r->scene);
        const sc_vec3 start = sc_world_local(r->scene.world, r->scene.at);
        rig_start(r, vec_add(start, vec3(1, 0, 0)));
        rig_press(r);
        rig_until(r, SC_EVENT_LAND);
        assert_int_equal(r->tick, 45);
        const float level = r->mover.foot.y;
        r->drive.wish = rig_heading(0, RIG_SPEED);
        for (int32_t tick = 0; tick < 120; tick++) {
            rig_run(r, 1);
            assert_between(r->mover.foot.y, 0, 0.001);
            assert_near(r->mover.foot.y, level, 1e-5);
        }
        assert_near(r->mover.foot.x - start.x, 1 + 3.806 + 4.2, 0.002);
        assert_int_equal(r->touched, 1 << SC_CONTACT_GROUND);
    }
}

static void it_stands_still_on_any_walkable_slope(void **state) {
    static const float SLOPES[] = {5, 30, 44, 45};
    rig *r = *state;
    for (size_t i = 0; i < COUNT_OF(SLOPES); i++) {
        build_ramp(r, SLOPES[i]);
        rig_start(r, vec3(6, 5 * tangent(SLOPES[i]), 0));
        const sc_vec3 start = r->mover.foot;
        rig_run(r, 600);
        assert_near(start.x, 6, 1e-4);
        assert_near(vec_distance(r->mover.foot, start), 0, 1e-5);
        assert_near(r->mover.slope, SLOPES[i], 0.01);
        assert_int_equal(r->ticks_in_air, 0);
    }
}

static void it_slides_off_a_steep_slope_even_when_pushing_uphill(void **state) {
    rig *r = *state;
    build_ramp(r, 50);
    for (int32_t pushing = 0; pushing <= 1; pushing++) {
        rig_start(r, vec3(3, 2 * tangent(50) + 0.2f, 0));
        r->drive.wish = rig_heading(0, (float)pushing * RIG_SPEED);
        rig_run(r, 20);
        assert_near(rig_reason(r, SC_SLIDING)->value, 50, 0.01);
        assert_near(rig_reason(r, SC_SLIDING)->limit, 45, 0);
        assert_near(r->mover.slope, 50, 0.01);
        rig_until(r, SC_EVENT_LAND);
        assert_near(r->mover.foot.y, 0, 0.002);
        assert_between(r->tick, 40, 90);
    }
}

static void horizontal_speed_is_kept_uphill_and_down(void **state) {
    static const float ROWS[][2] = {{10, 45}, {30, 45}, {44, 45}, {69, 70}};
    rig *r = *state;
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        build_ramp(r, ROWS[i][0]);
        r->params.slope_limit = ROWS[i][1];
        rig_start(r, vec3(0, 0, 0));
        r->drive.wish = rig_heading(0, RIG_SPEED);
        rig_run(r, 120);
        assert_near(r->mover.foot.x, 3.806 + 4.2, 0.002);
        r->drive.wish = rig_heading(180, RIG_SPEED);
        rig_run(r, 150);
        assert_near(r->mover.foot.x, 3.806 + 4.2 - 10.5 + 2 * 0.395, 0.003);
        assert_int_equal(r->ticks_in_air, 0);
        assert_int_equal(r->events[SC_EVENT_STEP], 0);
    }
}

static void a_steep_slope_is_a_wall_from_the_ground(void **state) {
    rig *r = *state;
    build_ramp(r, 51);
    rig_start(r, vec3(0, 0, 0));
    r->drive.wish = rig_heading(45, RIG_SPEED);
    rig_run(r, 180);
    assert_near(r->highest, 0, 0.002);
    assert_near(r->mover.velocity.z, 2.970, 0.002);
    assert_near(rig_reason(r, SC_SLIDING)->value, 51, 0.01);
    assert_int_equal(r->ticks_in_air, 0);
    assert_true(rig_reason(r, SC_SLIDING)->more[0] == 1);
    assert_int_equal(r->events[SC_EVENT_STEP_REFUSED], 0);
}

static void the_snap_holds_it_over_a_crest_at_any_speed(void **state) {
    static const float SPEEDS[] = {RIG_SPEED, 30, 300};
    rig *r = *state;
    arena_floor(&r->scene);
    arena_ramp(&r->scene, vec3(1, 0, -2), vec3(5, 3, 2), TOWARD_PLUS_X);
    arena_ramp(&r->scene, vec3(5, 0, -2), vec3(9, 3, 2), TOWARD_MINUS_X);
    for (size_t i = 0; i <= COUNT_OF(SPEEDS); i++) {
        r->params.snap = i < COUNT_OF(SPEEDS);
        rig_start(r, vec3(0, 0, 0));
        r->drive.wish = rig_heading(0, SPEEDS[i % COUNT_OF(SPEEDS)]);
        while (r->mover.foot.x < 10 && r->tick < 300) {
            rig_run(r, 1);
        }
        assert_true(r->mover.foot.x >= 10);
        assert_int_equal(r->events[SC_EVENT_LEAVE] > 0, !r->params.snap);
    }
}

static void a_sloping_roof_stops_it_without_pressing_it_down(void **state) {
    rig *r = *state;
    arena_floor(&r->scene);
    arena_quad(&r->scene, vec3(0, 2, -3), vec3(0, 2, 3), vec3(10, 0, 3), vec3(10, 0, -3));
    rig_start(r, vec3(0, 0, 0));
    r->drive.wish = rig_heading(0, RIG_SPEED);
    rig_run(r, 180);
    assert_near(r->mover.foot.x, (2 - 0.93 - 0.32 * sqrt(1.04)) * 5, 0.015);
    assert_near(r->mover.foot.y, 0, 0.002);
    assert_near(rig_overlap(r), 0, 0);
    assert_int_equal(r->events[SC_EVENT_BUMP], 1);
}

static void it_knows_the_zone_underfoot_and_deadly_walls(void **state) {
    rig *r = *state;
    r->scene.surface = SC_ZONE_MEADOW;
    arena_box(&r->scene, vec3(-1, -1, -1), vec3(1, 0, 1));
    r->scene.surface = SC_ZONE_CAVE;
    arena_box(&r->scene, vec3(1, -1, -1), vec3(4, 0, 1));
    r->scene.surface = SC_ZONE_DESERT | SC_DEADLY;
    arena_box(&r->scene, vec3(3, 0, -1), vec3(4, 2, 1));
    rig_start(r, vec3(0, 0, 0));
    assert_int_equal(r->mover.ground_zone, SC_ZONE_MEADOW);
    r->drive.wish = rig_heading(0, RIG_SPEED);
    rig_run(r, 30);
    assert_false(r->mover.touched_deadly);
    rig_until(r, SC_EVENT_BUMP);
    assert_true(r->mover.touched_deadly);
    assert_int_equal(r->mover.ground_zone, SC_ZONE_CAVE);
}

static void it_feels_a_patch_that_lies_on_a_wide_floor(void **state) {
    static const float THICKNESSES[] = {0, 0.0005f, 0.01f};
    rig *r = *state;
    for (size_t i = 0; i < COUNT_OF(THICKNESSES); i++) {
        rig_reset(r);
        r->scene.surface = SC_ZONE_MEADOW;
        arena_box(&r->scene, vec3(11, -1, -1), vec3(13, THICKNESSES[i], 1));
        r->scene.surface = SC_ZONE_CAVE;
        arena_floor(&r->scene);
        rig_start(r, vec3(10, 0, 0));
        r->drive.wish = rig_heading(0, RIG_SPEED);
        rig_run(r, 30);
        assert_int_equal(r->mover.ground_zone, SC_ZONE_MEADOW);
        rig_run(r, 30);
        assert_int_equal(r->mover.ground_zone, SC_ZONE_CAVE);
    }
}

static void it_slides_round_another_body_and_cannot_stand_on_it(void **state) {
    const sc_character_capsule other = {{2, 0, 0.1f}, 0.35f, 1.25f};
    rig *r = *state;
    arena_floor(&r->scene);
    rig_start(r, vec3(0, 0, 0));
    r->drive =
        (sc_mover_input){.wish = rig_heading(0, RIG_SPEED), .capsules = &other, .capsule_count = 1};
    float hardest = 0;
    while (r->tick < 120) {
        rig_run(r, 1);
        assert_true(vec_xz_distance(r->mover.foot, other.foot) > 0.669f);
        hardest = maxf(
            hardest, rig_has_reason(r, SC_BODY_IN_WAY) ? rig_reason(r, SC_BODY_IN_WAY)->value : 0);
    }
    assert_near(hardest, 4.1, 0.1);
    assert_true(r->mover.foot.x > 3);

    rig_start(r, vec_add_y(other.foot, 2));
    r->drive = (sc_mover_input){.capsules = &other, .capsule_count = 1};
    rig_until(r, SC_EVENT_LAND);
    assert_near(r->mover.foot.y, 0, 0.002);
    assert_near(vec_xz_distance(r->mover.foot, other.foot), 0.67, 0.002);
}

static sc_vec3 slide_for_a_second(rig *r, float degrees, bool instant, sc_vec3 wish) {
    build_ramp(r, degrees);
    r->params.instant = instant;
    rig_start(r, vec3(10, 9 * tangent(degrees) + 0.32f / sc_cos_degrees(degrees) - 0.31f, 0));
    rig_run(r, 5);
    r->drive.wish = wish;
    rig_run(r, 55);
    assert_int_equal(r->ticks_in_air, 60);
    return r->mover.foot;
}

static void neither_instant_steering_nor_pushing_uphill_slows_a_slide(void **state) {
    static const float SLOPES[] = {46, 55, 70, 80};
    rig *r = *state;
    const sc_vec3 uphill = rig_heading(0, RIG_SPEED);
    for (size_t i = 0; i < COUNT_OF(SLOPES); i++) {
        const sc_vec3 free = slide_for_a_second(r, SLOPES[i], false, vec3(0, 0, 0));
        assert_between(9 * tangent(SLOPES[i]) - free.y, 2, 9);
        assert_near(vec_distance(slide_for_a_second(r, SLOPES[i], false, uphill), free), 0, 0.01);
        assert_near(vec_distance(slide_for_a_second(r, SLOPES[i], true, uphill), free), 0, 0.01);
        const sc_vec3 across = slide_for_a_second(r, SLOPES[i], true, vec3(0, 0, 3));
        assert_near(vec_distance(across, vec3(free.x, free.y, 3.0f * 55 / 60)), 0, 0.01);
    }
}

static void instant_steering_does_not_hold_it_on_an_edge(void **state) {
    rig *r = *state;
    arena_floor(&r->scene);
    arena_box(&r->scene, vec3(1, 0, -2), vec3(3, 2, 2));
    int32_t ticks[2];
    for (int32_t instant = 0; instant <= 1; instant++) {
        r->params.instant = instant;
        rig_start(r, vec3(0.76f, 1.95f, 0));
        rig_until(r, SC_EVENT_LAND);
        ticks[instant] = r->tick;
    }
    assert_near(ticks[1], ticks[0], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(speed_eases_up_and_down),
        RIG_TEST(instant_takes_the_speed_at_once),
        RIG_TEST(a_wall_takes_only_the_speed_into_it),
        RIG_TEST(it_rests_in_a_corner_and_leaves_freely),
        RIG_TEST(seams_are_not_felt_even_far_from_the_origin),
        RIG_TEST(it_stands_still_on_any_walkable_slope),
        RIG_TEST(it_slides_off_a_steep_slope_even_when_pushing_uphill),
        RIG_TEST(horizontal_speed_is_kept_uphill_and_down),
        RIG_TEST(a_steep_slope_is_a_wall_from_the_ground),
        RIG_TEST(the_snap_holds_it_over_a_crest_at_any_speed),
        RIG_TEST(a_sloping_roof_stops_it_without_pressing_it_down),
        RIG_TEST(it_knows_the_zone_underfoot_and_deadly_walls),
        RIG_TEST(it_feels_a_patch_that_lies_on_a_wide_floor),
        RIG_TEST(it_slides_round_another_body_and_cannot_stand_on_it),
        RIG_TEST(neither_instant_steering_nor_pushing_uphill_slows_a_slide),
        RIG_TEST(instant_steering_does_not_hold_it_on_an_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
