/* Starting inside the level, creases, slots, and doors that open and close. */
#include "support/rig.h"

static void it_starts_clear_of_a_floor_with_no_launch(void **state) {
    static const float HEIGHTS[] = {0.001f, 0, -0.01f, -0.2f, -0.4f, -0.6f};
    rig *r = *state;
    arena_floor(&r->scene);
    for (size_t i = 0; i < COUNT_OF(HEIGHTS); i++) {
        rig_start(r, vec3(1, HEIGHTS[i], 2));
        rig_run(r, 10);
        assert_near(vec_distance(r->mover.foot, vec3(1, 0, 2)), 0, 0.002);
        assert_near(r->highest, 0, 0.002);
        assert_int_equal(r->ticks_in_air, 0);
    }
}

static void it_leaves_a_wall_by_the_shortest_way(void **state) {
    static const float DEPTHS[] = {0.12f, 0.31f, 0.32f, 0.44f};
    rig *r = *state;
    arena_floor(&r->scene);
    const int32_t wall = arena_box(&r->scene, vec3(1, 0, -9), vec3(2, 3, 9));
    for (size_t i = 0; i < COUNT_OF(DEPTHS); i++) {
        rig_start(r, vec3(0.68f + DEPTHS[i], 0, 0));
        assert_near(rig_reason(r, SC_PUSHED_OUT)->value, DEPTHS[i], 0.002);
        assert_int_equal(rig_reason(r, SC_PUSHED_OUT)->solid, wall);
        rig_run(r, 10);
        assert_near(vec_distance(r->mover.foot, vec3(0.68f, 0, 0)), 0, 0.003);
        assert_int_equal(r->ticks_in_air, 0);
    }
}

static void it_leaves_two_walls_and_a_floor_at_once(void **state) {
    rig *r = *state;
    arena_floor(&r->scene);
    arena_box(&r->scene, vec3(1, 0, -9), vec3(2, 3, 9));
    arena_box(&r->scene, vec3(-9, 0, 1), vec3(9, 3, 2));
    rig_start(r, vec3(0.8f, -0.1f, 0.9f));
    assert_near(vec_distance(r->mover.foot, vec3(0.68f, 0, 0.68f)), 0, 0.003);
    assert_true(r->mover.grounded);
}

static void it_rises_out_of_solids_that_are_stacked(void **state) {
    static const float THICKNESSES[] = {0.2f, 0.5f, 0.8f, 1.2f};
    rig *r = *state;
    for (size_t i = 0; i < COUNT_OF(THICKNESSES); i++) {
        rig_reset(r);
        arena_floor(&r->scene);
        arena_box(&r->scene, vec3(-9, 0, -9), vec3(9, THICKNESSES[i], 9));
        rig_start(r, vec3(0, 0, 0));
        rig_run(r, 10);
        assert_near(vec_distance(r->mover.foot, vec3(0, THICKNESSES[i], 0)), 0, 0.002);
        assert_true(r->mover.grounded);
    }
}

static void it_does_not_sink_into_a_crease_and_can_jump_out(void **state) {
    static const float RISES[] = {0.5f, 1.5f, 4};
    rig *r = *state;
    for (size_t i = 0; i < COUNT_OF(RISES); i++) {
        rig_reset(r);
        arena_ramp(&r->scene, vec3(0, 0, -9), vec3(2, 2 * RISES[i], 9), TOWARD_PLUS_X);
        arena_ramp(&r->scene, vec3(-2, 0, -9), vec3(0, 2 * RISES[i], 9), TOWARD_MINUS_X);
        rig_start(r, vec3(0, 3, 0));
        rig_run(r, 300);
        assert_near(r->mover.foot.y, 0.32 * (hypot(1, RISES[i]) - 1), 0.005);
        assert_near(r->mover.velocity.y, 0, 1e-4);
        assert_near(rig_overlap(r), 0, 0);
        r->drive.wish = rig_heading(90, RIG_SPEED);
        rig_run(r, 60);
        assert_between(r->mover.foot.z, 2.9, 3.81);
        assert_int_equal(r->mover.grounded, RISES[i] < 1);
        rig_press(r);
        assert_near(rig_reason(r, SC_JUMP_FROM_GROUND)->more[1], RISES[i] > 1, 0);
    }
}

static void it_rests_on_a_narrow_slot_and_can_jump_out(void **state) {
    static const float HALF_WIDTHS[] = {0.1f, 0.25f, 0.31f};
    rig *r = *state;
    for (size_t i = 0; i < COUNT_OF(HALF_WIDTHS); i++) {
        const float half = HALF_WIDTHS[i];
        rig_reset(r);
        arena_box(&r->scene, vec3(half, -3, -9), vec3(9, 0, 9));
        arena_box(&r->scene, vec3(-9, -3, -9), vec3(-half, 0, 9));
        rig_start(r, vec3(0, 1, 0));
        rig_run(r, 120);
        assert_near(r->mover.foot.y, sqrt(0.32 * 0.32 - half * half) - 0.32, 0.005);
        assert_true(r->mover.grounded);
        rig_press(r);
        assert_int_equal(r->events[SC_EVENT_JUMP], 1);
    }
}

static void it_passes_a_gap_only_if_it_fits(void **state) {
    static const struct {
        float width, height;
        bool fits;
    } ROWS[] = {{0.645f, 9, true}, {0.635f, 9, false}, {9, 1.255f, true}, {9, 1.245f, false}};
    rig *r = *state;
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        rig_reset(r);
        arena_floor(&r->scene);
        arena_box(&r->scene, vec3(1, 0, ROWS[i].width / 2), vec3(2, 10, 9));
        arena_box(&r->scene, vec3(1, 0, -9), vec3(2, 10, -ROWS[i].width / 2));
        arena_box(&r->scene, vec3(1, ROWS[i].height, -9), vec3(2, 10, 9));
        rig_start(r, vec3(0, 0, 0.1f));
        r->drive.wish = rig_heading(0, RIG_SPEED);
        rig_run(r, 120);
        assert_int_equal(r->mover.foot.x > 3, ROWS[i].fits);
        assert_near(rig_overlap(r), 0, 0);
        assert_int_equal(r->ticks_in_air, 0);
    }
}

static void a_door_stops_it_only_while_it_is_on(void **state) {
    rig *r = *state;
    arena_floor(&r->scene);
    const int32_t door = arena_box(&r->scene, vec3(1, 0, -1), vec3(1.1f, 2, 1));
    rig_start(r, vec3(0, 0, 0));
    r->drive.wish = rig_heading(0, RIG_SPEED);
    rig_run(r, 60);
    assert_near(r->mover.foot.x, 0.68, 0.002);
    r->solids_off[0] = 1U << door;
    rig_run(r, 60);
    assert_near(r->mover.foot.x, 0.68 + 3.806, 0.002);
}

static void a_door_that_closes_on_it_puts_it_out_on_the_nearer_side(void **state) {
    static const float ROWS[][2] = {{0.9f, 0.68f}, {1.03f, 0.68f}, {1.08f, 1.42f}, {1.3f, 1.42f}};
    rig *r = *state;
    arena_floor(&r->scene);
    const int32_t door = arena_box(&r->scene, vec3(1, 0, -1), vec3(1.1f, 2, 1));
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        r->solids_off[0] = 1U << door;
        rig_start(r, vec3(ROWS[i][0], 0, 0));
        rig_run(r, 5);
        r->solids_off[0] = 0;
        rig_run(r, 1);
        assert_near(r->mover.foot.x, ROWS[i][1], 0.002);
        assert_int_equal(r->ticks_in_air, 0);
    }
}

static void a_trapdoor_drops_it(void **state) {
    rig *r = *state;
    arena_floor(&r->scene);
    const int32_t hatch = arena_box(&r->scene, vec3(-1, 1.9f, -1), vec3(1, 2, 1));
    rig_start(r, vec3(0, 2, 0));
    rig_run(r, 5);
    r->solids_off[0] = 1U << hatch;
    rig_run(r, 1);
    assert_int_equal(r->events[SC_EVENT_LEAVE], 1);
    rig_until(r, SC_EVENT_LAND);
    assert_near(r->mover.foot.y, 0, 0.002);
}

static void growing_under_a_roof_never_presses_it_through_the_floor(void **state) {
    rig *r = *state;
    arena_quad(&r->scene, vec3(-9, 0, -9), vec3(-9, 0, 9), vec3(9, 0, 9), vec3(9, 0, -9));
    arena_box(&r->scene, vec3(-9, 1.3f, -9), vec3(9, 3, 9));
    rig_start(r, vec3(0, 0, 0));
    r->params.height = 2.2f;
    rig_run(r, 60);
    r->params.height = 1.25f;
    rig_run(r, 60);
    assert_near(vec_length(r->mover.foot), 0, 0.002);
}

static void degenerate_and_doubled_triangles_change_nothing(void **state) {
    rig *r = *state;
    for (int32_t copy = 0; copy < 40; copy++) {
        arena_floor(&r->scene);
        arena_box(&r->scene, vec3(2, 0, -1), vec3(20, 0.25f, 1));
        arena_triangle(&r->scene, vec3(1, 0.5f, 0), vec3(1, 0.5f, 0), vec3(1, 0.5f, 0));
        arena_triangle(&r->scene, vec3(1, 0.5f, -1), vec3(1, 0.5f, 0), vec3(1, 0.5f, 1));
        arena_triangle(&r->scene, vec3(0.5f, 0, -90), vec3(0.5f, 0, 90), vec3(0.5f, -1e-6f, 3));
    }
    rig_start(r, vec3(0, 0, 0));
    r->drive.wish = rig_heading(0, RIG_SPEED);
    rig_run(r, 60);
    assert_near(vec_distance(r->mover.foot, vec3(3.806f, 0.25f, 0)), 0, 0.002);
    assert_int_equal(r->events[SC_EVENT_STEP], 1);
    assert_int_equal(r->touched, 1 << SC_CONTACT_GROUND);
}

static void triangles_as_wide_as_a_world_are_smooth(void **state) {
    rig *r = *state;
    arena_ramp(&r->scene, vec3(-1990, -400, -1990), vec3(1990, 400, 1990), TOWARD_PLUS_X);
    for (int32_t i = -3; i <= 3; i++) {
        const float x = 600 * (float)i;
        rig_start(r, vec3(x, x * 400 / 1990, x));
        r->drive.wish = rig_heading(40, RIG_SPEED);
        rig_run(r, 300);
        assert_near(vec_xz_distance(r->mover.foot, vec3(x, 0, x)), 3.806 + 4 * 4.2, 0.03);
        assert_between(rig_overlap(r), 0, 0.001);
        assert_int_equal(r->touched, 1 << SC_CONTACT_GROUND);
        assert_int_equal(r->ticks_in_air, 0);
    }
}

static void a_thick_door_never_puts_it_in_the_wall_beside_it(void **state) {
    rig *r = *state;
    arena_floor(&r->scene);
    const int32_t door = arena_box(&r->scene, vec3(-2, 0, -0.5f), vec3(2, 3, 0.5f));
    arena_box(&r->scene, vec3(-2, 0, 0.5f), vec3(2, 3, 9));
    arena_box(&r->scene, vec3(-2, 0, -9), vec3(2, 3, -0.5f));
    r->solids_off[0] = 1U << door;
    rig_start(r, vec3(0.2f, 0, 0.1f));
    r->solids_off[0] = 0;
    rig_run(r, 1);
    assert_near(vec_distance(r->mover.foot, vec3(2.32f, 0, 0.1f)), 0, 0.02);
}

static void a_room_that_is_one_box_is_not_left_when_a_door_closes(void **state) {
    rig *r = *state;
    arena_box(&r->scene, vec3(-3, 0, -3), vec3(3, 3, 3));
    const int32_t door = arena_box(&r->scene, vec3(1, 0, -3), vec3(1.1f, 3, 3));
    r->solids_off[0] = 1U << door;
    rig_start(r, vec3(1.02f, 0, 0));
    r->solids_off[0] = 0;
    rig_run(r, 5);
    assert_near(vec_distance(r->mover.foot, vec3(0.68f, 0, 0)), 0, 0.003);
}

static void it_crosses_a_roof_only_when_there_is_no_other_way_out(void **state) {
    rig *r = *state;
    arena_floor(&r->scene);
    arena_box(&r->scene, vec3(-90, 0.9f, -90), vec3(90, 1.3f, 90));
    rig_start(r, vec3(0, 0, 0));
    rig_run(r, 30);
    assert_near(vec_distance(r->mover.foot, vec3(0, 1.3f, 0)), 0, 0.002);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(it_starts_clear_of_a_floor_with_no_launch),
        RIG_TEST(it_leaves_a_wall_by_the_shortest_way),
        RIG_TEST(it_leaves_two_walls_and_a_floor_at_once),
        RIG_TEST(it_rises_out_of_solids_that_are_stacked),
        RIG_TEST(it_does_not_sink_into_a_crease_and_can_jump_out),
        RIG_TEST(it_rests_on_a_narrow_slot_and_can_jump_out),
        RIG_TEST(it_passes_a_gap_only_if_it_fits),
        RIG_TEST(a_door_stops_it_only_while_it_is_on),
        RIG_TEST(a_door_that_closes_on_it_puts_it_out_on_the_nearer_side),
        RIG_TEST(a_trapdoor_drops_it),
        RIG_TEST(growing_under_a_roof_never_presses_it_through_the_floor),
        RIG_TEST(degenerate_and_doubled_triangles_change_nothing),
        RIG_TEST(triangles_as_wide_as_a_world_are_smooth),
        RIG_TEST(a_thick_door_never_puts_it_in_the_wall_beside_it),
        RIG_TEST(a_room_that_is_one_box_is_not_left_when_a_door_closes),
        RIG_TEST(it_crosses_a_roof_only_when_there_is_no_other_way_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
