/* Sight and hearing, and the reasons recorded for each. The guard stands at the origin. */
#include "base/trig.h"
#include "support/guard_fixture.h"

/* It never leaves its post or turns, so the geometry stays as the test laid it out. */
static guard_fixture_t *post_statue(void **state) {
    static const sc_node STAND = {SC_NODE_DO, .text = "stand"};
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    guard_fixture_post(fixture, vec3(0, 0, 0), 0);
    guard_fixture_set_tree(fixture, &(sc_bt_def){.nodes = &STAND, .node_count = 1});
    return fixture;
}

static bool sees_hero_at(guard_fixture_t *fixture, float bearing, float distance) {
    guard_fixture_put_hero(fixture, vec_scale(sc_yaw_direction(bearing), distance));
    guard_fixture_tick(fixture);
    return guard_fixture_guard(fixture, 0)->perception.sees;
}

static void sight_ends_at_the_range(void **state) {
    guard_fixture_t *fixture = post_statue(state);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    assert_true(sees_hero_at(fixture, 20, 6.19f));
    const sc_reason seen = guard_fixture_reason(fixture, SC_SIGHT_CLEAR);
    assert_near(seen.value, 6.19, 1e-3);
    assert_near(seen.more[0], 20, 0.01);

    assert_false(sees_hero_at(fixture, 20, 6.21f));
    const sc_reason unseen = guard_fixture_reason(fixture, SC_SIGHT_TOO_FAR);
    assert_near(unseen.value, 6.21, 1e-3);
    assert_near(unseen.limit, 6.2, 1e-6);
}

static void sight_ends_at_the_half_angle_on_both_sides(void **state) {
    guard_fixture_t *fixture = post_statue(state);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    for (int32_t side = -1; side <= 1; side += 2) {
        assert_true(sees_hero_at(fixture, (float)side * 35.9f, 3));
        assert_false(sees_hero_at(fixture, (float)side * 36.1f, 3));
        const sc_reason unseen = guard_fixture_reason(fixture, SC_SIGHT_WIDE);
        assert_near(unseen.more[0], 36.1, 0.01);
        assert_near(unseen.more[1], 36, 1e-6);
    }
}

static void a_wall_blocks_sight_and_is_named(void **state) {
    guard_fixture_t *fixture = post_statue(state);
    const int32_t wall = scene_box(&fixture->scene, vec3(-1, 0, 2), vec3(1, 1.25f, 2.1f));
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    assert_false(sees_hero_at(fixture, 0, 4));
    const sc_reason blocked = guard_fixture_reason(fixture, SC_SIGHT_BLOCKED);
    assert_int_equal(blocked.solid, wall);
    assert_near(vec_distance(blocked.at, vec3(0, 1.2f, 2)), 0, 0.01);

    fixture->game->params.guard.occlusion = false;
    assert_true(sees_hero_at(fixture, 0, 4));
    assert_int_equal(guard_fixture_reason(fixture, SC_SIGHT_X_RAY).solid, wall);
}

static void it_sees_over_what_is_below_its_eye(void **state) {
    guard_fixture_t *fixture = post_statue(state);
    scene_box(&fixture->scene, vec3(-1, 0, 2), vec3(1, 1.15f, 2.1f));
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    assert_true(sees_hero_at(fixture, 0, 4));
}

static void it_does_not_see_through_a_floor(void **state) {
    guard_fixture_t *fixture = post_statue(state);
    const int32_t storey = scene_box(&fixture->scene, vec3(-5, 2, -5), vec3(5, 2.2f, 5));
    guard_fixture_start(fixture, vec3(0, 2.2f, 2));
    guard_fixture_tick(fixture);
    assert_int_equal(guard_fixture_reason(fixture, SC_SIGHT_BLOCKED).solid, storey);
}

static void it_sees_through_a_door_only_while_it_is_open(void **state) {
    guard_fixture_t *fixture = post_statue(state);
    const int32_t door = scene_box(&fixture->scene, vec3(-1, 0, 2), vec3(1, 2, 2.1f));
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    sc_solids_switch(fixture->running, (int32_t)door, false);
    assert_true(sees_hero_at(fixture, 0, 4));
    sc_solids_switch(fixture->running, (int32_t)door, true);
    assert_false(sees_hero_at(fixture, 0, 4));
}

static void time_seen_builds_to_a_second_and_drains_slower(void **state) {
    guard_fixture_t *fixture = post_statue(state);
    guard_fixture_start(fixture, vec3(0, 0, 4));
    const sc_perception *perception = &guard_fixture_guard(fixture, 0)->perception;
    guard_fixture_run(fixture, 30);
    assert_near(perception->seen_time, 0.5, 1e-4);
    guard_fixture_run(fixture, 90);
    assert_near(perception->seen_time, 1, 1e-6);
    guard_fixture_put_hero(fixture, GUARD_FIXTURE_FAR_AWAY);
    guard_fixture_run(fixture, 60);
    assert_near(perception->seen_time, 0.4, 1e-4);
    guard_fixture_run(fixture, 60);
    assert_near(perception->seen_time, 0, 0);
}

static void the_lantern_is_seen_half_as_far_again(void **state) {
    static const sc_vec3 LANTERN = {0, 0, 9.2f};
    guard_fixture_t *fixture = post_statue(state);
    fixture->desc.lanterns = &LANTERN;
    fixture->desc.lantern_count = 1;
    guard_fixture_start(fixture, LANTERN);
    assert_false(sees_hero_at(fixture, 0, 9.29f));
    fixture->command.light = true;
    assert_true(sees_hero_at(fixture, 0, 9.29f));
    assert_false(sees_hero_at(fixture, 0, 9.31f));
    assert_near(guard_fixture_reason(fixture, SC_SIGHT_TOO_FAR).limit, 9.3, 1e-5);
}

/* The hero goes by behind the guard's back, this far off. Gives the footsteps that it heard. */
static int32_t pass_behind(guard_fixture_t *fixture, float distance, float stick) {
    guard_fixture_put_hero(fixture, vec3(-8, 0, -distance));
    fixture->command.move_x = stick;
    int32_t heard = 0;
    while (guard_fixture_hero(fixture).x < 8) {
        guard_fixture_tick(fixture);
        heard += sc_log_has(&fixture->game->log, SC_EVENT_HEARD);
    }
    return heard;
}

/* Footsteps fall 1.4 m apart, and a chord 2 m from the middle of the ring is 6 m long. */
static void running_is_heard_within_the_ring(void **state) {
    guard_fixture_t *fixture = post_statue(state);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    assert_in_range(pass_behind(fixture, 2, 1), 4, 5);
    assert_int_equal(pass_behind(fixture, 3.61f, 1), 0);
}

static void walking_and_sneaking_are_not_heard(void **state) {
    guard_fixture_t *fixture = post_statue(state);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    assert_int_equal(pass_behind(fixture, 1, 2.45f / 4.2f), 0);
    fixture->game->params.noise.sneak = true;
    assert_int_equal(pass_behind(fixture, 1, 1), 0);
}

static void each_footstep_is_explained(void **state) {
    guard_fixture_t *fixture = post_statue(state);
    guard_fixture_start(fixture, vec3(-9, 0, -2));
    fixture->command.move_x = 1;
    guard_fixture_await_reason(fixture, SC_NOISE_TOO_FAR, 30);
    assert_near(guard_fixture_reason(fixture, SC_NOISE_TOO_FAR).value,
                vec_length(guard_fixture_hero(fixture)), 1e-3);
    assert_near(guard_fixture_reason(fixture, SC_NOISE_TOO_FAR).limit, 3.6, 1e-6);
    guard_fixture_await_reason(fixture, SC_NOISE_HEARD, 120);
    assert_near(guard_fixture_reason(fixture, SC_NOISE_HEARD).value,
                vec_length(guard_fixture_hero(fixture)), 1e-3);
    assert_near(vec_distance(guard_fixture_guard(fixture, 0)->perception.place,
                             guard_fixture_hero(fixture)),
                0, 0.01);
    assert_int_equal(guard_fixture_await_reason(fixture, SC_NOISE_HEARD, 30), 20);
}

static void a_wall_muffles_only_when_told_to(void **state) {
    guard_fixture_t *fixture = post_statue(state);
    const int32_t wall = scene_box(&fixture->scene, vec3(-9, 0, -1.1f), vec3(9, 2, -1));
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    assert_in_range(pass_behind(fixture, 2, 1), 4, 5);
    fixture->game->params.noise.muffle = 0.5f;
    assert_int_equal(pass_behind(fixture, 2, 1), 0);

    fixture->command.move_x = -1;
    guard_fixture_await_reason(fixture, SC_NOISE_MUFFLED, 180);
    const sc_reason muffled = guard_fixture_reason(fixture, SC_NOISE_MUFFLED);
    assert_int_equal(muffled.solid, wall);
    assert_near(muffled.limit, 1.8, 1e-6);
    assert_near(muffled.more[0], 3.6, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        guard_fixture_test(sight_ends_at_the_range),
        guard_fixture_test(sight_ends_at_the_half_angle_on_both_sides),
        guard_fixture_test(a_wall_blocks_sight_and_is_named),
        guard_fixture_test(it_sees_over_what_is_below_its_eye),
        guard_fixture_test(it_does_not_see_through_a_floor),
        guard_fixture_test(it_sees_through_a_door_only_while_it_is_open),
        guard_fixture_test(time_seen_builds_to_a_second_and_drains_slower),
        guard_fixture_test(the_lantern_is_seen_half_as_far_again),
        guard_fixture_test(running_is_heard_within_the_ring),
        guard_fixture_test(walking_and_sneaking_are_not_heard),
        guard_fixture_test(each_footstep_is_explained),
        guard_fixture_test(a_wall_muffles_only_when_told_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
