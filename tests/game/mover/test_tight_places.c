/* Starting inside the level, creases, slots, and doors that open and close. */
#include "support/mover_fixture.h"

static void it_starts_clear_of_a_floor_with_no_launch(void **state) {
    static const float HEIGHTS[] = {0.001f, 0, -0.01f, -0.2f, -0.4f, -0.6f};
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    for (size_t i = 0; i < COUNT_OF(HEIGHTS); i++) {
        mover_fixture_start(fixture, vec3(1, HEIGHTS[i], 2));
        mover_fixture_run(fixture, 10);
        assert_near(vec_distance(fixture->mover.foot, vec3(1, 0, 2)), 0, 0.002);
        assert_near(fixture->highest, 0, 0.002);
        assert_int_equal(fixture->ticks_in_air, 0);
    }
}

static void it_leaves_a_wall_by_the_shortest_way(void **state) {
    static const float DEPTHS[] = {0.12f, 0.31f, 0.32f, 0.44f};
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    const int32_t wall = scene_box(&fixture->scene, vec3(1, 0, -9), vec3(2, 3, 9));
    for (size_t i = 0; i < COUNT_OF(DEPTHS); i++) {
        mover_fixture_start(fixture, vec3(0.68f + DEPTHS[i], 0, 0));
        assert_near(mover_fixture_reason(fixture, SC_PUSHED_OUT)->value, DEPTHS[i], 0.002);
        assert_int_equal(mover_fixture_reason(fixture, SC_PUSHED_OUT)->solid, wall);
        mover_fixture_run(fixture, 10);
        assert_near(vec_distance(fixture->mover.foot, vec3(0.68f, 0, 0)), 0, 0.003);
        assert_int_equal(fixture->ticks_in_air, 0);
    }
}

static void it_leaves_two_walls_and_a_floor_at_once(void **state) {
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    scene_box(&fixture->scene, vec3(1, 0, -9), vec3(2, 3, 9));
    scene_box(&fixture->scene, vec3(-9, 0, 1), vec3(9, 3, 2));
    mover_fixture_start(fixture, vec3(0.8f, -0.1f, 0.9f));
    assert_near(vec_distance(fixture->mover.foot, vec3(0.68f, 0, 0.68f)), 0, 0.003);
    assert_true(fixture->mover.grounded);
}

static void it_rises_out_of_solids_that_are_stacked(void **state) {
    static const float THICKNESSES[] = {0.2f, 0.5f, 0.8f, 1.2f};
    mover_fixture_t *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(THICKNESSES); i++) {
        mover_fixture_reset(fixture);
        scene_floor(&fixture->scene);
        scene_box(&fixture->scene, vec3(-9, 0, -9), vec3(9, THICKNESSES[i], 9));
        mover_fixture_start(fixture, vec3(0, 0, 0));
        mover_fixture_run(fixture, 10);
        assert_near(vec_distance(fixture->mover.foot, vec3(0, THICKNESSES[i], 0)), 0, 0.002);
        assert_true(fixture->mover.grounded);
    }
}

static void it_does_not_sink_into_a_crease_and_can_jump_out(void **state) {
    static const float RISES[] = {0.5f, 1.5f, 4};
    mover_fixture_t *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(RISES); i++) {
        mover_fixture_reset(fixture);
        scene_ramp(&fixture->scene, vec3(0, 0, -9), vec3(2, 2 * RISES[i], 9), TOWARD_PLUS_X);
        scene_ramp(&fixture->scene, vec3(-2, 0, -9), vec3(0, 2 * RISES[i], 9), TOWARD_MINUS_X);
        mover_fixture_start(fixture, vec3(0, 3, 0));
        mover_fixture_run(fixture, 300);
        assert_near(fixture->mover.foot.y, 0.32 * (hypot(1, RISES[i]) - 1), 0.005);
        assert_near(fixture->mover.velocity.y, 0, 1e-4);
        assert_near(mover_fixture_overlap(fixture), 0, 0);
        fixture->input.wish = mover_fixture_heading(90, MOVER_FIXTURE_SPEED);
        mover_fixture_run(fixture, 60);
        assert_between(fixture->mover.foot.z, 2.9, 3.81);
        assert_int_equal(fixture->mover.grounded, RISES[i] < 1);
        mover_fixture_press(fixture);
        assert_near(mover_fixture_reason(fixture, SC_JUMP_FROM_GROUND)->more[1], RISES[i] > 1, 0);
    }
}

static void it_rests_on_a_narrow_slot_and_can_jump_out(void **state) {
    static const float HALF_WIDTHS[] = {0.1f, 0.25f, 0.31f};
    mover_fixture_t *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(HALF_WIDTHS); i++) {
        const float half = HALF_WIDTHS[i];
        mover_fixture_reset(fixture);
        scene_box(&fixture->scene, vec3(half, -3, -9), vec3(9, 0, 9));
        scene_box(&fixture->scene, vec3(-9, -3, -9), vec3(-half, 0, 9));
        mover_fixture_start(fixture, vec3(0, 1, 0));
        mover_fixture_run(fixture, 120);
        assert_near(fixture->mover.foot.y, sqrt(0.32 * 0.32 - half * half) - 0.32, 0.005);
        assert_true(fixture->mover.grounded);
        mover_fixture_press(fixture);
        assert_int_equal(fixture->events[SC_EVENT_JUMP], 1);
    }
}

static void it_passes_a_gap_only_if_it_fits(void **state) {
    static const struct {
        float width, height;
        bool fits;
    } ROWS[] = {{0.645f, 9, true}, {0.635f, 9, false}, {9, 1.255f, true}, {9, 1.245f, false}};
    mover_fixture_t *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        mover_fixture_reset(fixture);
        scene_floor(&fixture->scene);
        scene_box(&fixture->scene, vec3(1, 0, ROWS[i].width / 2), vec3(2, 10, 9));
        scene_box(&fixture->scene, vec3(1, 0, -9), vec3(2, 10, -ROWS[i].width / 2));
        scene_box(&fixture->scene, vec3(1, ROWS[i].height, -9), vec3(2, 10, 9));
        mover_fixture_start(fixture, vec3(0, 0, 0.1f));
        fixture->input.wish = mover_fixture_heading(0, MOVER_FIXTURE_SPEED);
        mover_fixture_run(fixture, 120);
        assert_int_equal(fixture->mover.foot.x > 3, ROWS[i].fits);
        assert_near(mover_fixture_overlap(fixture), 0, 0);
        assert_int_equal(fixture->ticks_in_air, 0);
    }
}

static void a_door_stops_it_only_while_it_is_on(void **state) {
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    const int32_t door = scene_box(&fixture->scene, vec3(1, 0, -1), vec3(1.1f, 2, 1));
    mover_fixture_start(fixture, vec3(0, 0, 0));
    fixture->input.wish = mover_fixture_heading(0, MOVER_FIXTURE_SPEED);
    mover_fixture_run(fixture, 60);
    assert_near(fixture->mover.foot.x, 0.68, 0.002);
    fixture->solids_off[0] = 1U << door;
    mover_fixture_run(fixture, 60);
    assert_near(fixture->mover.foot.x, 0.68 + 3.806, 0.002);
}

static void a_door_that_closes_on_it_puts_it_out_on_the_nearer_side(void **state) {
    static const float ROWS[][2] = {{0.9f, 0.68f}, {1.03f, 0.68f}, {1.08f, 1.42f}, {1.3f, 1.42f}};
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    const int32_t door = scene_box(&fixture->scene, vec3(1, 0, -1), vec3(1.1f, 2, 1));
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        fixture->solids_off[0] = 1U << door;
        mover_fixture_start(fixture, vec3(ROWS[i][0], 0, 0));
        mover_fixture_run(fixture, 5);
        fixture->solids_off[0] = 0;
        mover_fixture_run(fixture, 1);
        assert_near(fixture->mover.foot.x, ROWS[i][1], 0.002);
        assert_int_equal(fixture->ticks_in_air, 0);
    }
}

static void a_trapdoor_drops_it(void **state) {
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    const int32_t hatch = scene_box(&fixture->scene, vec3(-1, 1.9f, -1), vec3(1, 2, 1));
    mover_fixture_start(fixture, vec3(0, 2, 0));
    mover_fixture_run(fixture, 5);
    fixture->solids_off[0] = 1U << hatch;
    mover_fixture_run(fixture, 1);
    assert_int_equal(fixture->events[SC_EVENT_LEAVE], 1);
    mover_fixture_until(fixture, SC_EVENT_LAND);
    assert_near(fixture->mover.foot.y, 0, 0.002);
}

static void growing_under_a_roof_never_presses_it_through_the_floor(void **state) {
    mover_fixture_t *fixture = *state;
    scene_quad(&fixture->scene, vec3(-9, 0, -9), vec3(-9, 0, 9), vec3(9, 0, 9), vec3(9, 0, -9));
    scene_box(&fixture->scene, vec3(-9, 1.3f, -9), vec3(9, 3, 9));
    mover_fixture_start(fixture, vec3(0, 0, 0));
    fixture->params.height = 2.2f;
    mover_fixture_run(fixture, 60);
    fixture->params.height = 1.25f;
    mover_fixture_run(fixture, 60);
    assert_near(vec_length(fixture->mover.foot), 0, 0.002);
}

static void degenerate_and_doubled_triangles_change_nothing(void **state) {
    mover_fixture_t *fixture = *state;
    for (int32_t copy = 0; copy < 40; copy++) {
        scene_floor(&fixture->scene);
        scene_box(&fixture->scene, vec3(2, 0, -1), vec3(20, 0.25f, 1));
        scene_triangle(&fixture->scene, vec3(1, 0.5f, 0), vec3(1, 0.5f, 0), vec3(1, 0.5f, 0));
        scene_triangle(&fixture->scene, vec3(1, 0.5f, -1), vec3(1, 0.5f, 0), vec3(1, 0.5f, 1));
        scene_triangle(&fixture->scene, vec3(0.5f, 0, -90), vec3(0.5f, 0, 90),
                       vec3(0.5f, -1e-6f, 3));
    }
    mover_fixture_start(fixture, vec3(0, 0, 0));
    fixture->input.wish = mover_fixture_heading(0, MOVER_FIXTURE_SPEED);
    mover_fixture_run(fixture, 60);
    assert_near(vec_distance(fixture->mover.foot, vec3(3.806f, 0.25f, 0)), 0, 0.002);
    assert_int_equal(fixture->events[SC_EVENT_STEP], 1);
    assert_int_equal(fixture->touched, 1 << SC_CONTACT_GROUND);
}

static void triangles_as_wide_as_a_world_are_smooth(void **state) {
    mover_fixture_t *fixture = *state;
    scene_ramp(&fixture->scene, vec3(-1990, -400, -1990), vec3(1990, 400, 1990), TOWARD_PLUS_X);
    for (int32_t i = -3; i <= 3; i++) {
        const float x = 600 * (float)i;
        mover_fixture_start(fixture, vec3(x, x * 400 / 1990, x));
        fixture->input.wish = mover_fixture_heading(40, MOVER_FIXTURE_SPEED);
        mover_fixture_run(fixture, 300);
        assert_near(vec_xz_distance(fixture->mover.foot, vec3(x, 0, x)), 3.806 + 4 * 4.2, 0.03);
        assert_between(mover_fixture_overlap(fixture), 0, 0.001);
        assert_int_equal(fixture->touched, 1 << SC_CONTACT_GROUND);
        assert_int_equal(fixture->ticks_in_air, 0);
    }
}

static void a_thick_door_never_puts_it_in_the_wall_beside_it(void **state) {
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    const int32_t door = scene_box(&fixture->scene, vec3(-2, 0, -0.5f), vec3(2, 3, 0.5f));
    scene_box(&fixture->scene, vec3(-2, 0, 0.5f), vec3(2, 3, 9));
    scene_box(&fixture->scene, vec3(-2, 0, -9), vec3(2, 3, -0.5f));
    fixture->solids_off[0] = 1U << door;
    mover_fixture_start(fixture, vec3(0.2f, 0, 0.1f));
    fixture->solids_off[0] = 0;
    sc_mover_notice_solid(&fixture->mover, door, &fixture->scene.query_world);
    mover_fixture_run(fixture, 1);
    assert_near(vec_distance(fixture->mover.foot, vec3(2.32f, 0, 0.1f)), 0, 0.02);
}

static void a_room_that_is_one_box_is_not_left_when_a_door_closes(void **state) {
    mover_fixture_t *fixture = *state;
    scene_box(&fixture->scene, vec3(-3, 0, -3), vec3(3, 3, 3));
    const int32_t door = scene_box(&fixture->scene, vec3(1, 0, -3), vec3(1.1f, 3, 3));
    fixture->solids_off[0] = 1U << door;
    mover_fixture_start(fixture, vec3(1.02f, 0, 0));
    fixture->solids_off[0] = 0;
    mover_fixture_run(fixture, 5);
    assert_near(vec_distance(fixture->mover.foot, vec3(0.68f, 0, 0)), 0, 0.003);
}

static void it_crosses_a_roof_only_when_there_is_no_other_way_out(void **state) {
    mover_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    scene_box(&fixture->scene, vec3(-90, 0.9f, -90), vec3(90, 1.3f, 90));
    mover_fixture_start(fixture, vec3(0, 0, 0));
    mover_fixture_run(fixture, 30);
    assert_near(vec_distance(fixture->mover.foot, vec3(0, 1.3f, 0)), 0, 0.002);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MOVER_FIXTURE_TEST(it_starts_clear_of_a_floor_with_no_launch),
        MOVER_FIXTURE_TEST(it_leaves_a_wall_by_the_shortest_way),
        MOVER_FIXTURE_TEST(it_leaves_two_walls_and_a_floor_at_once),
        MOVER_FIXTURE_TEST(it_rises_out_of_solids_that_are_stacked),
        MOVER_FIXTURE_TEST(it_does_not_sink_into_a_crease_and_can_jump_out),
        MOVER_FIXTURE_TEST(it_rests_on_a_narrow_slot_and_can_jump_out),
        MOVER_FIXTURE_TEST(it_passes_a_gap_only_if_it_fits),
        MOVER_FIXTURE_TEST(a_door_stops_it_only_while_it_is_on),
        MOVER_FIXTURE_TEST(a_door_that_closes_on_it_puts_it_out_on_the_nearer_side),
        MOVER_FIXTURE_TEST(a_trapdoor_drops_it),
        MOVER_FIXTURE_TEST(growing_under_a_roof_never_presses_it_through_the_floor),
        MOVER_FIXTURE_TEST(degenerate_and_doubled_triangles_change_nothing),
        MOVER_FIXTURE_TEST(triangles_as_wide_as_a_world_are_smooth),
        MOVER_FIXTURE_TEST(a_thick_door_never_puts_it_in_the_wall_beside_it),
        MOVER_FIXTURE_TEST(a_room_that_is_one_box_is_not_left_when_a_door_closes),
        MOVER_FIXTURE_TEST(it_crosses_a_roof_only_when_there_is_no_other_way_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
