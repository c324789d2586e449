/* Ledges and stairs, up and down, and the reasons for refusing one. */
#include "support/mover_fixture.h"

/* A floor, and a ledge from x = 1 on. */
static int32_t build_ledge(mover_fixture_t *fixture, float height) {
    mover_fixture_reset(fixture);
    scene_floor(&fixture->scene);
    return scene_box(&fixture->scene, vec3(1, 0, -90), vec3(90, height, 90));
}

static void walk(mover_fixture_t *fixture, sc_vec3 from, float heading, float speed) {
    mover_fixture_start(fixture, from);
    fixture->input.wish = mover_fixture_heading(heading, speed);
}

static void the_step_height_is_exact_at_any_speed(void **state) {
    static const float SPEEDS[] = {0.05f, 0.2f, 1, MOVER_FIXTURE_SPEED, 30, 300};
    static const float ROWS[][2] = {{0.25f, 0.3f}, {0.3f, 0.3f}, {0.31f, 0.3f}, {0.35f, 0.3f},
                                    {0.12f, 0.3f}, {0.5f, 0.5f}, {0.51f, 0.5f}, {0.15f, 0},
                                    {1.9f, 2},     {0.25f, 0.2f}};
    mover_fixture_t *fixture = *state;
    for (size_t row = 0; row < COUNT_OF(ROWS); row++) {
        const float height = ROWS[row][0];
        const bool low_enough = height <= ROWS[row][1];
        build_ledge(fixture, height);
        fixture->params.step_height = ROWS[row][1];
        for (size_t i = 0; i < COUNT_OF(SPEEDS); i++) {
            walk(fixture, vec3(0.5f, 0, 0), 0, SPEEDS[i]);
            mover_fixture_run(fixture, 10 + (int32_t)(60 / SPEEDS[i]));
            assert_near(fixture->mover.foot.y, low_enough ? height : 0, 0.002);
            assert_int_equal(fixture->events[SC_EVENT_STEP], low_enough);
            assert_int_equal(fixture->events[SC_EVENT_STEP_REFUSED], !low_enough);
            assert_int_equal(fixture->ticks_in_air, 0);
        }
    }
}

static void a_step_at_any_angle_neither_slows_nor_throws_it(void **state) {
    static const float HEADINGS[] = {0, 28, 45, 70, 80, 88};
    mover_fixture_t *fixture = *state;
    const int32_t ledge = build_ledge(fixture, 0.25f);
    for (size_t i = 0; i < COUNT_OF(HEADINGS); i++) {
        walk(fixture, vec3(0.5f, 0, 0), HEADINGS[i], MOVER_FIXTURE_SPEED);
        assert_near(mover_fixture_until(fixture, SC_EVENT_STEP)->value, 0.25, 1e-4);
        assert_near(mover_fixture_reason(fixture, SC_STEPPED)->limit, 0.3, 1e-6);
        assert_int_equal(mover_fixture_reason(fixture, SC_STEPPED)->solid, ledge);
        mover_fixture_run(fixture, 300 - fixture->tick);
        const sc_vec3 unhindered =
            vec_add(vec3(0.5f, 0.25f, 0),
                    mover_fixture_heading(HEADINGS[i], 3.806f + 4 * MOVER_FIXTURE_SPEED));
        assert_near(vec_distance(fixture->mover.foot, unhindered), 0, 0.003);
        assert_int_equal(fixture->touched, 1 << SC_CONTACT_GROUND);
    }
}

static void a_ledge_far_from_the_origin_is_the_same(void **state) {
    mover_fixture_t *fixture = *state;
    fixture->scene.at = (sc_point){5000, 0, 5000};
    scene_floor(&fixture->scene);
    scene_box(&fixture->scene, vec3(1, 0, -9), vec3(9, 0.25f, 9));
    scene_finish(&fixture->scene);
    walk(fixture, sc_world_local(fixture->scene.world, fixture->scene.at), 0, 0.2f);
    mover_fixture_run(fixture, 600);
    const sc_point end = sc_world_point(fixture->scene.world, fixture->mover.foot);
    assert_near(end.x, 5000 + 0.2 * (10 - 0.395 / 4.2), 0.005);
    assert_near(end.y, 0.25, 0.002);
}

static void stairs_are_walked_up_and_down_without_leaving_them(void **state) {
    static const float ROWS[][3] = {
        {0.18f, 0.3f, 0}, {0.18f, 0.3f, 50}, {0.25f, 0.5f, 0}, {0.3f, 0.25f, 20}};
    mover_fixture_t *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        const sc_vec3 top = {1 + 8 * ROWS[i][1], 8 * ROWS[i][0], 20};
        mover_fixture_reset(fixture);
        scene_floor(&fixture->scene);
        scene_stairs(&fixture->scene, vec3(1, 0, -20), top, TOWARD_PLUS_X, 8);
        scene_box(&fixture->scene, vec3(top.x, 0, -20), vec3(20, top.y, 20));
        walk(fixture, vec3(0, 0, 0), ROWS[i][2], MOVER_FIXTURE_SPEED);
        while (fixture->tick < 270) {
            if (fixture->tick == 120) {
                assert_near(fixture->mover.foot.y, top.y, 0.002);
                assert_near(vec_xz_length(fixture->mover.foot), 3.806 + 4.2, 0.003);
                fixture->input.wish = vec_scale(fixture->input.wish, -1);
            }
            const float body_y = fixture->mover.body_y;
            mover_fixture_run(fixture, 1);
            assert_near(mover_fixture_overlap(fixture), 0, 0);
            assert_near(fixture->mover.body_y, body_y, 0.12);
        }
        assert_near(fixture->mover.foot.y, 0, 0.002);
        assert_int_equal(fixture->events[SC_EVENT_STEP], 8);
        assert_int_equal(fixture->ticks_in_air, 0);
    }
}

static void stairs_are_climbed_while_leaning_on_their_wall(void **state) {
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    scene_stairs(&fixture->scene, vec3(1, 0, -1), vec3(7, 3.6f, 1), TOWARD_PLUS_X, 20);
    scene_box(&fixture->scene, vec3(-1, 0, 0.5f), vec3(9, 6, 1));
    walk(fixture, vec3(0, 0, 0), 30, MOVER_FIXTURE_SPEED);
    mover_fixture_run(fixture, 120);
    assert_near(fixture->mover.foot.x, (3.806 + 4.2) * sqrt(0.75), 0.003);
    assert_near(fixture->mover.foot.y, 3.6, 0.002);
    assert_int_equal(fixture->ticks_in_air, 0);
}

static void bevels_and_thin_rails_are_steps_too(void **state) {
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    scene_quad(&fixture->scene, vec3(1, 0, -2), vec3(1, 0.2f, -2), vec3(1, 0.2f, 2), vec3(1, 0, 2));
    scene_ramp(&fixture->scene, vec3(3, 0, -2), vec3(3.15f, 0.28f, 2), TOWARD_PLUS_X);
    scene_box(&fixture->scene, vec3(3.15f, 0, -2), vec3(9, 0.28f, 2));
    walk(fixture, vec3(0, 0, 0), 0, 1);
    mover_fixture_run(fixture, 300);
    assert_near(fixture->mover.foot.x, 5 - 0.395 / 4.2, 0.003);
    assert_near(fixture->mover.foot.y, 0.28, 0.002);
    assert_int_equal(fixture->events[SC_EVENT_STEP], 2);
    assert_int_equal(fixture->ticks_in_air, 0);
}

static void a_setback_in_a_wall_is_not_a_step(void **state) {
    static const float DEPTHS[] = {0.005f, 0.02f, 0.07f};
    mover_fixture_t *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(DEPTHS); i++) {
        build_ledge(fixture, 0.2f);
        const int32_t wall =
            scene_box(&fixture->scene, vec3(1 + DEPTHS[i], 0.2f, -9), vec3(9, 2, 9));
        walk(fixture, vec3(0, 0, 0), 10, MOVER_FIXTURE_SPEED);
        mover_fixture_run(fixture, 60);
        assert_near(fixture->highest, 0, 0.002);
        assert_near(mover_fixture_reason(fixture, SC_STEP_TOO_HIGH)->value, 2, 0.002);
        assert_int_equal(mover_fixture_reason(fixture, SC_STEP_TOO_HIGH)->solid, wall);
    }
}

static void a_step_at_the_top_of_a_ramp_is_measured_from_the_ramp(void **state) {
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    scene_ramp(&fixture->scene, vec3(1, 0, -2), vec3(3, 1.2f, 2), TOWARD_PLUS_X);
    scene_box(&fixture->scene, vec3(3, 0, -2), vec3(9, 1.48f, 2));
    walk(fixture, vec3(0, 0, 0), 0, MOVER_FIXTURE_SPEED);
    assert_near(mover_fixture_until(fixture, SC_EVENT_STEP)->value, 0.28, 0.002);
}

static void a_refused_step_gives_the_real_height(void **state) {
    static const float HEIGHTS[] = {0.31f, 0.35f, 1.1f, 1.8f, 12};
    mover_fixture_t *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(HEIGHTS); i++) {
        const int32_t ledge = build_ledge(fixture, HEIGHTS[i]);
        walk(fixture, vec3(0, 0, 0), 20, MOVER_FIXTURE_SPEED);
        assert_near(mover_fixture_until(fixture, SC_EVENT_STEP_REFUSED)->value, HEIGHTS[i], 0.002);
        mover_fixture_run(fixture, 30);
        const sc_reason *reason = mover_fixture_reason(fixture, SC_STEP_TOO_HIGH);
        assert_near(reason->value, HEIGHTS[i], 0.002);
        assert_near(reason->limit, 0.3, 1e-6);
        assert_int_equal(reason->solid, ledge);
    }
}

static void a_step_needs_headroom(void **state) {
    mover_fixture_t *fixture = *state;
    build_ledge(fixture, 0.25f);
    scene_box(&fixture->scene, vec3(-2, 1.4f, -2), vec3(9, 2, 2));
    walk(fixture, vec3(0, 0, 0), 0, MOVER_FIXTURE_SPEED);
    mover_fixture_run(fixture, 90);
    const sc_reason *reason = mover_fixture_reason(fixture, SC_STEP_NO_HEADROOM);
    assert_near(reason->value, 1.15, 1e-4);
    assert_near(reason->limit, 1.25, 1e-6);
    assert_near(reason->more[0], 0.25, 1e-4);
    assert_near(fixture->highest, 0, 0.002);

    fixture->params.height = 1.14f;
    mover_fixture_run(fixture, 30);
    assert_near(fixture->mover.foot.y, 0.25, 0.002);
}

static void a_low_lintel_gives_its_height(void **state) {
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    scene_box(&fixture->scene, vec3(1, 1.15f, -2), vec3(2, 3, 2));
    walk(fixture, vec3(0, 0, 0), 0, MOVER_FIXTURE_SPEED);
    mover_fixture_until(fixture, SC_EVENT_BUMP);
    assert_near(mover_fixture_reason(fixture, SC_STEP_NO_HEADROOM)->value, 1.15, 0.002);
    assert_near(mover_fixture_reason(fixture, SC_STEP_NO_HEADROOM)->more[0], 0, 0);
}

static void ground_that_turns_too_steep_is_named_on_leaving(void **state) {
    mover_fixture_t *fixture = *state;
    build_ledge(fixture, 3);
    scene_ramp(&fixture->scene, vec3(-1, 0, -2), vec3(1, 3, 2), TOWARD_PLUS_X);
    walk(fixture, vec3(2, 3, 0), 180, 1);
    mover_fixture_until(fixture, SC_EVENT_LEAVE);
    assert_near(mover_fixture_reason(fixture, SC_LEFT_GROUND)->more[0], 56.31, 0.01);
    assert_near(mover_fixture_reason(fixture, SC_LEFT_GROUND)->more[1], 45, 0);
}

static void a_step_needs_a_walkable_top(void **state) {
    mover_fixture_t *fixture = *state;
    build_ledge(fixture, 0.2f);
    scene_ramp(&fixture->scene, vec3(1, 0.2f, -2), vec3(2, 1.4f, 2), TOWARD_PLUS_X);
    walk(fixture, vec3(0, 0, 0), 0, MOVER_FIXTURE_SPEED);
    mover_fixture_run(fixture, 90);
    const sc_reason *reason = mover_fixture_reason(fixture, SC_STEP_TOO_STEEP);
    assert_near(reason->value, 50.19, 0.01);
    assert_near(reason->limit, 45, 0);
    assert_near(reason->more[0], 0.2, 0.003);
    assert_near(fixture->highest, 0, 0.002);
    assert_int_equal(fixture->events[SC_EVENT_STEP_REFUSED], 1);
}

static void the_snap_reaches_a_step_and_its_margin(void **state) {
    static const float SPEEDS[] = {0.5f, MOVER_FIXTURE_SPEED, 30};
    mover_fixture_t *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(SPEEDS); i++) {
        build_ledge(fixture, 0.41f);
        walk(fixture, vec3(1.2f, 0.41f, 0), 180, SPEEDS[i]);
        mover_fixture_run(fixture, 90);
        assert_near(fixture->mover.foot.y, 0, 0.002);
        assert_int_equal(fixture->ticks_in_air, 0);

        build_ledge(fixture, 0.44f);
        walk(fixture, vec3(1.2f, 0.44f, 0), 180, SPEEDS[i]);
        mover_fixture_until(fixture, SC_EVENT_LEAVE);
        assert_near(mover_fixture_reason(fixture, SC_LEFT_GROUND)->value, 0.44, 0.001);
        assert_near(mover_fixture_reason(fixture, SC_LEFT_GROUND)->limit, 0.42, 1e-6);
    }
}

static void a_snap_gives_its_drop(void **state) {
    mover_fixture_t *fixture = *state;
    scene_ramp(&fixture->scene, vec3(0, 0, -2), vec3(10, 5, 2), TOWARD_MINUS_X);
    walk(fixture, vec3(1, 4.5f, 0), 0, MOVER_FIXTURE_SPEED);
    mover_fixture_run(fixture, 60);
    assert_near(mover_fixture_reason(fixture, SC_SNAPPED)->value, 0.07 / 2, 1e-4);
    assert_near(mover_fixture_reason(fixture, SC_SNAPPED)->limit, 0.42, 1e-6);
}

static void an_edge_bears_a_walker_but_not_a_faller(void **state) {
    mover_fixture_t *fixture = *state;
    build_ledge(fixture, 2);
    fixture->params.instant = true;
    walk(fixture, vec3(1, 2, 0), 180, 0.28f);
    mover_fixture_run(fixture, 60);
    fixture->input.wish = vec3(0, 0, 0);
    mover_fixture_run(fixture, 60);
    assert_near(fixture->mover.foot.x, 0.72, 1e-4);
    assert_int_equal(fixture->ticks_in_air, 0);

    mover_fixture_start(fixture, vec3(0.72f, 3, 0));
    mover_fixture_until(fixture, SC_EVENT_LAND);
    assert_near(fixture->mover.foot.y, 0, 0.002);
}

static void a_stack_is_named_by_the_solid_whose_top_is_quoted(void **state) {
    mover_fixture_t *fixture = *state;
    build_ledge(fixture, 0.5f);
    const int32_t pillar = scene_box(&fixture->scene, vec3(1, 0.5f, -2), vec3(2, 5, 2));
    walk(fixture, vec3(0, 0, 0), 0, MOVER_FIXTURE_SPEED);
    mover_fixture_run(fixture, 60);
    assert_near(mover_fixture_reason(fixture, SC_STEP_TOO_HIGH)->value, 5, 0.002);
    assert_int_equal(mover_fixture_reason(fixture, SC_STEP_TOO_HIGH)->solid, pillar);
}

static void a_rising_edge_is_too_steep_rather_than_too_high(void **state) {
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    scene_triangle(&fixture->scene, vec3(-2.66f, -0.56f, 1.37f), vec3(-1.66f, 0.25f, 1.69f),
                   vec3(-1.99f, 1.61f, 1.68f));
    walk(fixture, vec3(-2.8973f, 0, 1.4266f), -6.638f, MOVER_FIXTURE_SPEED);
    mover_fixture_until(fixture, SC_EVENT_STEP_REFUSED);
    assert_false(mover_fixture_has_reason(fixture, SC_STEP_TOO_HIGH));
    /* 2.17 m in 0.738 */
    assert_near(mover_fixture_reason(fixture, SC_STEP_TOO_STEEP)->value, 71.21, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MOVER_FIXTURE_TEST(the_step_height_is_exact_at_any_speed),
        MOVER_FIXTURE_TEST(a_step_at_any_angle_neither_slows_nor_throws_it),
        MOVER_FIXTURE_TEST(a_ledge_far_from_the_origin_is_the_same),
        MOVER_FIXTURE_TEST(stairs_are_walked_up_and_down_without_leaving_them),
        MOVER_FIXTURE_TEST(stairs_are_climbed_while_leaning_on_their_wall),
        MOVER_FIXTURE_TEST(bevels_and_thin_rails_are_steps_too),
        MOVER_FIXTURE_TEST(a_setback_in_a_wall_is_not_a_step),
        MOVER_FIXTURE_TEST(a_step_at_the_top_of_a_ramp_is_measured_from_the_ramp),
        MOVER_FIXTURE_TEST(a_refused_step_gives_the_real_height),
        MOVER_FIXTURE_TEST(a_step_needs_headroom),
        MOVER_FIXTURE_TEST(a_low_lintel_gives_its_height),
        MOVER_FIXTURE_TEST(ground_that_turns_too_steep_is_named_on_leaving),
        MOVER_FIXTURE_TEST(a_step_needs_a_walkable_top),
        MOVER_FIXTURE_TEST(the_snap_reaches_a_step_and_its_margin),
        MOVER_FIXTURE_TEST(a_snap_gives_its_drop),
        MOVER_FIXTURE_TEST(an_edge_bears_a_walker_but_not_a_faller),
        MOVER_FIXTURE_TEST(a_stack_is_named_by_the_solid_whose_top_is_quoted),
        MOVER_FIXTURE_TEST(a_rising_edge_is_too_steep_rather_than_too_high),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
