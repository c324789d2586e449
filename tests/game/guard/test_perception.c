/* Sight and hearing, and the reasons recorded for each. The guard stands at the origin. */
#include "base/trig.h"
#include "support/yard.h"

/* It never leaves its post or turns, so the geometry stays as the test laid it out. */
static yard *post_statue(void **state) {
    static const sc_node STAND = {SC_NODE_DO, .text = "stand"};
    yard *y = *state;
    yard_lay_floor(y);
    yard_post(y, vec3(0, 0, 0), 0);
    yard_plant_tree(y, &(sc_bt_def){.nodes = &STAND, .node_count = 1});
    return y;
}

static bool sees_hero_at(yard *y, float bearing, float distance) {
    yard_put_hero(y, vec_scale(sc_yaw_direction(bearing), distance));
    yard_tick(y);
    return yard_guard(y, 0)->perception.sees;
}

static void sight_ends_at_the_range(void **state) {
    yard *y = post_statue(state);
    yard_start(y, YARD_FAR_AWAY);
    assert_true(sees_hero_at(y, 20, 6.19f));
    const sc_reason seen = yard_reason(y, SC_SIGHT_CLEAR);
    assert_near(seen.value, 6.19, 1e-3);
    assert_near(seen.more[0], 20, 0.01);

    assert_false(sees_hero_at(y, 20, 6.21f));
    const sc_reason unseen = yard_reason(y, SC_SIGHT_TOO_FAR);
    assert_near(unseen.value, 6.21, 1e-3);
    assert_near(unseen.limit, 6.2, 1e-6);
}

static void sight_ends_at_the_half_angle_on_both_sides(void **state) {
    yard *y = post_statue(state);
    yard_start(y, YARD_FAR_AWAY);
    for (int32_t side = -1; side <= 1; side += 2) {
        assert_true(sees_hero_at(y, (float)side * 35.9f, 3));
        assert_false(sees_hero_at(y, (float)side * 36.1f, 3));
        const sc_reason unseen = yard_reason(y, SC_SIGHT_WIDE);
        assert_near(unseen.more[0], 36.1, 0.01);
        assert_near(unseen.more[1], 36, 1e-6);
    }
}

static void a_wall_blocks_sight_and_is_named(void **state) {
    yard *y = post_statue(state);
    const int32_t wall = arena_box(&y->scene, vec3(-1, 0, 2), vec3(1, 1.25f, 2.1f));
    yard_start(y, YARD_FAR_AWAY);
    assert_false(sees_hero_at(y, 0, 4));
    const sc_reason blocked = yard_reason(y, SC_SIGHT_BLOCKED);
    assert_int_equal(blocked.solid, wall);
    assert_near(vec_distance(blocked.at, vec3(0, 1.2f, 2)), 0, 0.01);

    y->frame.params.guard.occlusion = false;
    assert_true(sees_hero_at(y, 0, 4));
    assert_int_equal(yard_reason(y, SC_SIGHT_X_RAY).solid, wall);
}

static void it_sees_over_what_is_below_its_eye(void **state) {
    yard *y = post_statue(state);
    arena_box(&y->scene, vec3(-1, 0, 2), vec3(1, 1.15f, 2.1f));
    yard_start(y, YARD_FAR_AWAY);
    assert_true(sees_hero_at(y, 0, 4));
}

static void it_does_not_see_through_a_floor(void **state) {
    yard *y = post_statue(state);
    const int32_t storey = arena_box(&y->scene, vec3(-5, 2, -5), vec3(5, 2.2f, 5));
    yard_start(y, vec3(0, 2.2f, 2));
    yard_tick(y);
    assert_int_equal(yard_reason(y, SC_SIGHT_BLOCKED).solid, storey);
}

static void it_sees_through_a_door_only_while_it_is_open(void **state) {
    yard *y = post_statue(state);
    const int32_t door = arena_box(&y->scene, vec3(-1, 0, 2), vec3(1, 2, 2.1f));
    yard_start(y, YARD_FAR_AWAY);
    sc_game_state_switch_solid(&y->frame, (uint32_t)door, false);
    assert_true(sees_hero_at(y, 0, 4));
    sc_game_state_switch_solid(&y->frame, (uint32_t)door, true);
    assert_false(sees_hero_at(y, 0, 4));
}

static void time_seen_builds_to_a_second_and_drains_slower(void **state) {
    yard *y = post_statue(state);
    yard_start(y, vec3(0, 0, 4));
    const sc_perception *senses = &yard_guard(y, 0)->perception;
    yard_run(y, 30);
    assert_near(senses->seen_time, 0.5, 1e-4);
    yard_run(y, 90);
    assert_near(senses->seen_time, 1, 1e-6);
    yard_put_hero(y, YARD_FAR_AWAY);
    yard_run(y, 60);
    assert_near(senses->seen_time, 0.4, 1e-4);
    yard_run(y, 60);
    assert_near(senses->seen_time, 0, 0);
}

static void the_lantern_is_seen_half_as_far_again(void **state) {
    static const sc_vec3 LANTERN = {0, 0, 9.2f};
    yard *y = post_statue(state);
    y->layout.lanterns = &LANTERN;
    y->layout.lantern_count = 1;
    yard_start(y, LANTERN);
    assert_false(sees_hero_at(y, 0, 9.29f));
    y->command.light = true;
    assert_true(sees_hero_at(y, 0, 9.29f));
    assert_false(sees_hero_at(y, 0, 9.31f));
    assert_near(yard_reason(y, SC_SIGHT_TOO_FAR).limit, 9.3, 1e-5);
}

/* The hero goes by behind the guard's back, this far off. Gives the footsteps that it heard. */
static int32_t pass_behind(yard *y, float distance, float stick) {
    yard_put_hero(y, vec3(-8, 0, -distance));
    y->command.move_x = stick;
    int32_t heard = 0;
    while (yard_hero(y).x < 8) {
        yard_tick(y);
        heard += sc_log_has(&y->frame.log, SC_EVENT_HEARD);
    }
    return heard;
}

/* Footsteps fall 1.4 m apart, and a chord 2 m from the middle of the ring is 6 m long. */
static void running_is_heard_within_the_ring(void **state) {
    yard *y = post_statue(state);
    yard_start(y, YARD_FAR_AWAY);
    assert_in_range(pass_behind(y, 2, 1), 4, 5);
    assert_int_equal(pass_behind(y, 3.61f, 1), 0);
}

static void walking_and_sneaking_are_not_heard(void **state) {
    yard *y = post_statue(state);
    yard_start(y, YARD_FAR_AWAY);
    assert_int_equal(pass_behind(y, 1, 2.45f / 4.2f), 0);
    y->frame.params.noise.sneak = true;
    assert_int_equal(pass_behind(y, 1, 1), 0);
}

static void each_footstep_is_explained(void **state) {
    yard *y = post_statue(state);
    yard_start(y, vec3(-9, 0, -2));
    y->command.move_x = 1;
    yard_await_reason(y, SC_NOISE_TOO_FAR, 30);
    assert_near(yard_reason(y, SC_NOISE_TOO_FAR).value, vec_length(yard_hero(y)), 1e-3);
    assert_near(yard_reason(y, SC_NOISE_TOO_FAR).limit, 3.6, 1e-6);
    yard_await_reason(y, SC_NOISE_HEARD, 120);
    assert_near(yard_reason(y, SC_NOISE_HEARD).value, vec_length(yard_hero(y)), 1e-3);
    assert_near(vec_distance(yard_guard(y, 0)->perception.place, yard_hero(y)), 0, 0.01);
    assert_int_equal(yard_await_reason(y, SC_NOISE_HEARD, 30), 20);
}

static void a_wall_muffles_only_when_told_to(void **state) {
    yard *y = post_statue(state);
    const int32_t wall = arena_box(&y->scene, vec3(-9, 0, -1.1f), vec3(9, 2, -1));
    yard_start(y, YARD_FAR_AWAY);
    assert_in_range(pass_behind(y, 2, 1), 4, 5);
    y->frame.params.noise.muffle = 0.5f;
    assert_int_equal(pass_behind(y, 2, 1), 0);

    y->command.move_x = -1;
    yard_await_reason(y, SC_NOISE_MUFFLED, 180);
    const sc_reason muffled = yard_reason(y, SC_NOISE_MUFFLED);
    assert_int_equal(muffled.solid, wall);
    assert_near(muffled.limit, 1.8, 1e-6);
    assert_near(muffled.more[0], 3.6, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        yard_test(sight_ends_at_the_range),
        yard_test(sight_ends_at_the_half_angle_on_both_sides),
        yard_test(a_wall_blocks_sight_and_is_named),
        yard_test(it_sees_over_what_is_below_its_eye),
        yard_test(it_does_not_see_through_a_floor),
        yard_test(it_sees_through_a_door_only_while_it_is_open),
        yard_test(time_seen_builds_to_a_second_and_drains_slower),
        yard_test(the_lantern_is_seen_half_as_far_again),
        yard_test(running_is_heard_within_the_ring),
        yard_test(walking_and_sneaking_are_not_heard),
        yard_test(each_footstep_is_explained),
        yard_test(a_wall_muffles_only_when_told_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
