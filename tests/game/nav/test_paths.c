/* Finding the way: on patrol, to a place, and back. Links obey the mover's own rules. */
#include <string.h>

#include "base/trig.h"
#include "support/distance.h"
#include "support/guard_fixture.h"

static sc_patrol_path route_of(const guard_fixture_t *fixture) {
    return sc_game_state_patrol(fixture->game, 0);
}

/* Walks the patrol to a point, never leaving its route or pausing for half a second. */
static float patrol_to(guard_fixture_t *fixture, sc_vec3 point, float farthest) {
    float walked = 0;
    sc_vec3 mark = guard_fixture_foot(fixture, 0);
    for (int32_t tick = 1; vec_distance(guard_fixture_foot(fixture, 0), point) > 0.21f; tick++) {
        const sc_vec3 before = guard_fixture_foot(fixture, 0);
        guard_fixture_tick(fixture);
        walked += vec_xz_distance(before, guard_fixture_foot(fixture, 0));
        assert_int_equal(guard_fixture_guard(fixture, 0)->mode, SC_GUARD_PATROL);
        assert_true(guard_fixture_guard(fixture, 0)->mover.grounded);
        assert_between(walked, 0, farthest);
        if (tick % 30 == 0) {
            assert_between(vec_distance(mark, guard_fixture_foot(fixture, 0)), 0.1, 1);
            mark = guard_fixture_foot(fixture, 0);
        }
    }
    return walked;
}

static void lap(guard_fixture_t *fixture, sc_vec3 from, sc_vec3 to, float longest_leg) {
    assert_int_equal(route_of(fixture).unreachable, -1);
    patrol_to(fixture, to, longest_leg);
    patrol_to(fixture, from, longest_leg);
}

static void walk_one_lap(guard_fixture_t *fixture, sc_vec3 from, sc_vec3 to, float longest_leg) {
    guard_fixture_post_patrol(fixture, from, to);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    lap(fixture, from, to, longest_leg);
}

/* It hears a noise and has all the time that it needs to get there. */
static void investigate(guard_fixture_t *fixture, sc_vec3 place, float longest) {
    fixture->game->params.guard.sound_memory = 600;
    fixture->game->params.guard.sight_memory = 600;
    guard_fixture_make_noise(fixture, place);
    guard_fixture_await_reason(fixture, SC_GUARD_ARRIVED, (int32_t)(longest / 1.9f * 60) + 15);
}

static void a_patrol_goes_round_a_block_for_ten_laps(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    scene_box(&fixture->scene, vec3(-1, 0, -1), vec3(1, 2, 1));
    guard_fixture_post_patrol(fixture, vec3(-4, 0, 0), vec3(4, 0, 0));
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    for (int32_t i = 0; i < 10; i++) {
        lap(fixture, vec3(-4, 0, 0), vec3(4, 0, 0), 9.2f);
    }
}

static void the_way_from_its_post_to_its_patrol_is_not_part_of_the_loop(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    guard_fixture_post(fixture, vec3(-6, 0, 0), 0);
    guard_fixture_add_patrol_point(fixture, vec3(0, 0, 0));
    guard_fixture_add_patrol_point(fixture, vec3(4, 0, 0));
    guard_fixture_add_patrol_point(fixture, vec3(4, 0, 3));
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    assert_int_equal(route_of(fixture).count, 3);
    patrol_to(fixture, vec3(0, 0, 0), 6);
    for (int32_t i = 0; i < 2; i++) {
        patrol_to(fixture, vec3(4, 0, 0), 4.2f);
        patrol_to(fixture, vec3(4, 0, 3), 3);
        patrol_to(fixture, vec3(0, 0, 0), 5);
    }
}

static void assert_clear_of_walls(const guard_fixture_t *fixture, float gap) {
    const sc_vec3 waist = vec_add_y(guard_fixture_foot(fixture, 0), 0.9f);
    assert_between(distance_to_world(fixture->desc.world, waist, waist, 0.8f), 0.35f + gap, 1);
}

static void it_gives_corners_some_room(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    scene_box(&fixture->scene, vec3(-2.2f, 0, -1.1f), vec3(2.2f, 2, 1.3f));
    guard_fixture_post_patrol(fixture, vec3(-4, 0, 0), vec3(4, 0, 0));
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    for (int32_t tick = 0; tick < 1500; tick++) {
        if (tick == 900) {
            guard_fixture_make_noise(fixture, vec3(3.5f, 0, 1));
        }
        guard_fixture_tick(fixture);
        assert_clear_of_walls(fixture, 0.03f);
    }
}

static void it_takes_stairs_up_and_down(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    scene_stairs(&fixture->scene, vec3(0, 0, 3), vec3(3, 1.8f, 4.2f), TOWARD_PLUS_X, 10);
    scene_box(&fixture->scene, vec3(3, 0, -5), vec3(8, 1.8f, 5));
    walk_one_lap(fixture, vec3(0, 0, 0), vec3(6, 1.8f, 0), 13);
}

static void it_takes_the_gentle_ramp_and_not_the_steep_one(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    scene_ramp(&fixture->scene, vec3(1.5f, 0, -1), vec3(3, 2, 1), TOWARD_PLUS_X);
    scene_ramp(&fixture->scene, vec3(0.8f, 0, 4), vec3(3, 2, 6), TOWARD_PLUS_X);
    scene_box(&fixture->scene, vec3(3, 0, -6), vec3(8, 2, 6));
    walk_one_lap(fixture, vec3(0, 0, 0), vec3(6, 2, 0), 14.5f);
}

static void it_walks_under_a_floor_and_then_over_it(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    scene_box(&fixture->scene, vec3(-3, 2, -3), vec3(3, 2.2f, 3));
    scene_ramp(&fixture->scene, vec3(3, 0, -1), vec3(7, 2.2f, 1), TOWARD_MINUS_X);
    walk_one_lap(fixture, vec3(0, 0, 0), vec3(0, 2.2f, 0), 17);
    investigate(fixture, vec3(-1, 2.2f, 0), 18);
}

static void it_finds_a_doorway_wherever_that_lies_on_the_lattice(void **state) {
    uint64_t seed = 1;
    for (int32_t i = 0; i < 25; i++) {
        guard_fixture_t *fixture = guard_fixture_renew(state);
        const sc_vec3 along = sc_yaw_direction(random_between(&seed, 0, 180));
        const sc_vec3 across = vec3(along.z, 0, -along.x);
        const sc_vec3 door = vec_scale(along, random_between(&seed, 1, 3));
        scene_box(&fixture->scene, vec3(-6, -1, -6), vec3(6, 0, 6));
        for (int32_t side = -1; side <= 1; side += 2) {
            const sc_vec3 jamb = vec_mul_add(door, along, (float)side * 0.4f);
            const sc_vec3 end = vec_mul_add(door, along, (float)side * 20);
            scene_quad(&fixture->scene, jamb, end, vec_add_y(end, 2), vec_add_y(jamb, 2));
        }
        walk_one_lap(fixture, vec_scale(across, -3), vec_scale(across, 3), 10);
        investigate(fixture, vec_scale(across, 3), 10.5f);
    }
}

static void it_goes_round_holes_low_roofs_and_what_is_deadly(void **state) {
    guard_fixture_t *fixture = *state;
    scene_box(&fixture->scene, vec3(-3, -1, -4), vec3(0, 0, 4));
    scene_box(&fixture->scene, vec3(0, -1, 2), vec3(1, 0, 4));
    scene_box(&fixture->scene, vec3(1, -1, -4), vec3(12, 0, 4));
    scene_box(&fixture->scene, vec3(4, 1.2f, -2), vec3(5, 2, 4));
    fixture->scene.surface = SC_DEADLY;
    scene_box(&fixture->scene, vec3(8, 0, -4), vec3(9, 0.05f, 2));
    guard_fixture_post_patrol(fixture, vec3(-2, 0, 0), vec3(11, 0, 0));
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    assert_between(patrol_to(fixture, vec3(11, 0, 0), 23), 18, 23);
    assert_false(guard_fixture_guard(fixture, 0)->mover.touched_deadly);
}

static void its_own_step_height_decides_and_the_heros_does_not(void **state) {
    for (int32_t tall = 0; tall <= 1; tall++) {
        guard_fixture_t *fixture = guard_fixture_renew(state);
        guard_fixture_add_floor(fixture);
        scene_box(&fixture->scene, vec3(2, 0, -2), vec3(6, 0.35f, 2));
        fixture->params.mover.step_height = tall ? 0 : 0.5f;
        fixture->params.guard.step_height = tall ? 0.4f : 0.3f;
        guard_fixture_post_patrol(fixture, vec3(0, 0, 0), vec3(4, 0.35f, 0));
        guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
        assert_int_equal(route_of(fixture).unreachable, tall ? -1 : 1);
    }
}

static void a_patrol_point_out_of_reach_is_reported_and_the_rest_are_walked(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    scene_box(&fixture->scene, vec3(3, 0, -1), vec3(5, 1, 1));
    guard_fixture_post_patrol(fixture, vec3(0, 0, 0), vec3(4, 1, 0));
    guard_fixture_add_patrol_point(fixture, vec3(0, 0, 4));
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    assert_int_equal(route_of(fixture).unreachable, 1);
    patrol_to(fixture, vec3(0, 0, 4), 12);
    patrol_to(fixture, vec3(0, 0, 0), 4.1f);
}

static void a_post_and_patrol_points_in_the_air_mean_the_ground_below(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    guard_fixture_post_patrol(fixture, vec3(0, 6, 0), vec3(4, 9, 0));
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    guard_fixture_await_place(fixture, vec3(4, 0, 0), 0.21f, 300);
    lap(fixture, vec3(4, 0, 0), vec3(0, 0, 0), 4);
}

static void it_comes_up_after_a_hero_that_teeters_on_a_ledge(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    scene_box(&fixture->scene, vec3(2, 0, -2), vec3(5, 1.5f, 2));
    scene_ramp(&fixture->scene, vec3(3, 0, 2), vec3(5, 1.5f, 5), TOWARD_MINUS_Z);
    guard_fixture_post(fixture, vec3(0, 0, 0), 90);
    guard_fixture_start(fixture, vec3(1.85f, 1.47f, 0));
    fixture->game->params.guard.sight_memory = 10;
    guard_fixture_await_reason(fixture, SC_SWING_HIT, 480);
}

/* Open toward -z, so that from inside it the way to +z starts in the wrong direction. */
static void build_pocket(guard_fixture_t *fixture) {
    guard_fixture_add_floor(fixture);
    scene_box(&fixture->scene, vec3(-2, 0, 1), vec3(2, 1, 1.2f));
    scene_box(&fixture->scene, vec3(-2, 0, -1), vec3(-1.8f, 1, 1));
    scene_box(&fixture->scene, vec3(1.8f, 0, -1), vec3(2, 1, 1));
    guard_fixture_post(fixture, vec3(0, 0, 0), 0);
}

static void it_investigates_and_returns_round_a_wall(void **state) {
    guard_fixture_t *fixture = *state;
    build_pocket(fixture);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    investigate(fixture, vec3(0, 0, 3), 9.5f);
    guard_fixture_await_mode(fixture, SC_GUARD_PATROL, 156 + 400);
}

static void it_chases_round_a_wall_that_it_sees_over(void **state) {
    guard_fixture_t *fixture = *state;
    build_pocket(fixture);
    guard_fixture_start(fixture, vec3(0, 0, 3));
    guard_fixture_await_reason(fixture, SC_GUARD_DETOUR, 2);
    assert_near(guard_fixture_reason(fixture, SC_GUARD_DETOUR).limit, 3, 0.01);
    assert_between(guard_fixture_reason(fixture, SC_GUARD_DETOUR).value, 8, 10.5);
    guard_fixture_await_reason(fixture, SC_SWING_HIT, 270);
}

static void it_does_not_follow_the_hero_over_a_drop(void **state) {
    guard_fixture_t *fixture = *state;
    scene_box(&fixture->scene, vec3(-4, -1, -4), vec3(4, 0, 2));
    scene_box(&fixture->scene, vec3(-4, -1, 4), vec3(4, 0, 8));
    guard_fixture_post(fixture, vec3(0, 0, 0), 0);
    guard_fixture_start(fixture, vec3(1, 0, 5));
    guard_fixture_await_reason(fixture, SC_GUARD_NO_PATH, 2);
    guard_fixture_run(fixture, 120);
    const sc_vec3 waits_at = guard_fixture_foot(fixture, 0);
    assert_between(waits_at.z, 1.4, 2);
    for (int32_t tick = 0; tick < 300; tick++) {
        guard_fixture_tick(fixture);
        assert_int_equal(guard_fixture_guard(fixture, 0)->mode, SC_GUARD_CHASE);
        assert_near(vec_distance(guard_fixture_foot(fixture, 0), waits_at), 0, 0.001);
    }
}

static void a_hit_does_not_throw_it_off_a_ledge(void **state) {
    guard_fixture_t *fixture = *state;
    scene_box(&fixture->scene, vec3(-4, -1, -4), vec3(4, 0, 1.2f));
    guard_fixture_post(fixture, vec3(0, 0, 1), 0);
    guard_fixture_start(fixture, vec3(0, 0, 0));
    fixture->command.attack = true;
    guard_fixture_await_reason(fixture, SC_GUARD_STUNNED, 24);
    guard_fixture_run(fixture, 59);
    assert_true(guard_fixture_guard(fixture, 0)->mover.grounded);
    guard_fixture_await_reason(fixture, SC_SWING_HIT, 180);
}

/* Two rooms, with a door in the middle of the wall and a gap at its far end. */
static uint32_t build_rooms(guard_fixture_t *fixture) {
    scene_box(&fixture->scene, vec3(-6, -1, -6), vec3(6, 0, 6));
    scene_box(&fixture->scene, vec3(-0.1f, 0, -6), vec3(0.1f, 2, -0.5f));
    scene_box(&fixture->scene, vec3(-0.1f, 0, 0.5f), vec3(0.1f, 2, 4.5f));
    return (uint32_t)scene_box(&fixture->scene, vec3(-0.05f, 0, -0.5f), vec3(0.05f, 2, 0.5f));
}

static void give_door(sc_guard_desc *desc, const uint32_t *door) {
    desc->doors = door;
    desc->door_count = 1;
}

static void it_uses_a_door_while_that_is_open(void **state) {
    guard_fixture_t *fixture = *state;
    const uint32_t door = build_rooms(fixture);
    give_door(guard_fixture_post(fixture, vec3(-2, 0, 2), 0), &door);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    sc_solids_switch(fixture->running, (int32_t)door, false);
    investigate(fixture, vec3(2, 0, 1), 5.5f);
    sc_solids_switch(fixture->running, (int32_t)door, true);
    investigate(fixture, vec3(-2, 0, 0), 11.5f);
}

static void a_patrol_goes_round_a_door_that_is_shut_on_it(void **state) {
    guard_fixture_t *fixture = *state;
    const uint32_t door = build_rooms(fixture);
    give_door(guard_fixture_post_patrol(fixture, vec3(-3, 0, 0), vec3(3, 0, 0)), &door);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    sc_solids_switch(fixture->running, (int32_t)door, false);
    lap(fixture, vec3(-3, 0, 0), vec3(3, 0, 0), 6);
    sc_solids_switch(fixture->running, (int32_t)door, true);
    guard_fixture_await_place(fixture, vec3(3, 0, 0), 0.21f, 780);
    guard_fixture_await_place(fixture, vec3(-3, 0, 0), 0.21f, 780);
}

static void it_comes_home_another_way_when_a_door_shuts_behind_it(void **state) {
    guard_fixture_t *fixture = *state;
    const uint32_t door = build_rooms(fixture);
    give_door(guard_fixture_post(fixture, vec3(-3, 0, 0), 0), &door);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    sc_solids_switch(fixture->running, (int32_t)door, false);
    investigate(fixture, vec3(3, 0, 0), 6);
    sc_solids_switch(fixture->running, (int32_t)door, true);
    guard_fixture_await_mode(fixture, SC_GUARD_PATROL, 156 + 750);
    assert_near(vec_distance(guard_fixture_foot(fixture, 0), vec3(-3, 0, 0)), 0, 0.3);
}

static void it_is_put_back_at_its_post_when_its_floor_is_taken_away(void **state) {
    guard_fixture_t *fixture = *state;
    scene_box(&fixture->scene, vec3(-2, -1, -2), vec3(2, 0, 2));
    const int32_t bridge = scene_box(&fixture->scene, vec3(2, -1, -2), vec3(9, 0, 2));
    guard_fixture_post_patrol(fixture, vec3(0, 0, 0), vec3(8, 0, 0));
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    patrol_to(fixture, vec3(5, 0, 0), 5);
    sc_solids_switch(fixture->running, (int32_t)bridge, false);
    guard_fixture_await_place(fixture, vec3(0, 0, 0), 0.1f, 180);
    guard_fixture_run(fixture, 600);
    assert_true(guard_fixture_guard(fixture, 0)->mover.grounded);
}

static void patrol_investigate_and_resume(guard_fixture_t *fixture, const char *setting) {
    scene_box(&fixture->scene, vec3(-7, -1, -5), vec3(7, 0, 5));
    scene_box(&fixture->scene, vec3(-1, 0, -1), vec3(1, 2, 1));
    guard_fixture_post_patrol(fixture, vec3(-4, 0, 0), vec3(4, 0, 0));
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    guard_fixture_await_place(fixture, vec3(4, 0, 0), 0.51f, 1200);
    guard_fixture_make_noise(fixture, vec3(-3, 0, 3));
    guard_fixture_await_mode(fixture, SC_GUARD_PATROL, 2400);
    for (int32_t tick = 0; tick < 900; tick++) {
        guard_fixture_tick(fixture);
        if (guard_fixture_guard(fixture, 0)->mode != SC_GUARD_PATROL) {
            fail_msg("with %s it strays from its route", setting);
        }
    }
    guard_fixture_await_place(fixture, vec3(-4, 0, 0), 0.51f, 2400);
}

static void it_keeps_to_its_patrol_at_both_ends_of_every_slider(void **state) {
    for (uint32_t i = 0; i < 2 * SC_PARAM_COUNT; i++) {
        const sc_param *param = &SC_PARAMS[i / 2];
        if (strncmp(param->name, "guard.", strlen("guard.")) == 0) {
            guard_fixture_t *fixture = guard_fixture_renew(state);
            const sc_setting end = {i / 2, i % 2 == 0 ? param->slider.low : param->slider.high};
            sc_params_apply(&fixture->params, &end, 1);
            patrol_investigate_and_resume(fixture, param->name);
        }
    }
}

/* One scratch has searched before and the other has not. */
static void earlier_searches_never_change_a_path(void **state) {
    guard_fixture_t *fixture = *state;
    build_pocket(fixture);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    investigate(fixture, vec3(0, 0, 3), 9.5f);
    guard_fixture_make_noise(fixture, vec3(1, 0, 0));
    sc_game_state twin;
    assert_int_equal(sc_game_state_init(&twin, fixture->baked, NULL), SC_OK);
    sc_game_state_copy(&twin, fixture->game);
    for (int32_t tick = 0; tick < 300; tick++) {
        sc_game *fresh = NULL;
        assert_int_equal(sc_game_open(fixture->baked, SC_WHOLE_STATE, &fresh, NULL), SC_OK);
        sc_game_state_copy(&fresh->state, &twin);
        sc_game_tick(fresh, &fixture->command, 1);
        sc_game_state_copy(&twin, &fresh->state);
        sc_game_close(fresh);
        guard_fixture_tick(fixture);
        assert_int_equal(sc_game_state_checksum(&twin), sc_game_state_checksum(fixture->game));
    }
    sc_game_state_release(&twin);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        guard_fixture_test(a_patrol_goes_round_a_block_for_ten_laps),
        guard_fixture_test(the_way_from_its_post_to_its_patrol_is_not_part_of_the_loop),
        guard_fixture_test(it_gives_corners_some_room),
        guard_fixture_test(it_takes_stairs_up_and_down),
        guard_fixture_test(it_takes_the_gentle_ramp_and_not_the_steep_one),
        guard_fixture_test(it_walks_under_a_floor_and_then_over_it),
        guard_fixture_test(it_finds_a_doorway_wherever_that_lies_on_the_lattice),
        guard_fixture_test(it_goes_round_holes_low_roofs_and_what_is_deadly),
        guard_fixture_test(its_own_step_height_decides_and_the_heros_does_not),
        guard_fixture_test(a_patrol_point_out_of_reach_is_reported_and_the_rest_are_walked),
        guard_fixture_test(a_post_and_patrol_points_in_the_air_mean_the_ground_below),
        guard_fixture_test(it_comes_up_after_a_hero_that_teeters_on_a_ledge),
        guard_fixture_test(it_investigates_and_returns_round_a_wall),
        guard_fixture_test(it_chases_round_a_wall_that_it_sees_over),
        guard_fixture_test(it_does_not_follow_the_hero_over_a_drop),
        guard_fixture_test(a_hit_does_not_throw_it_off_a_ledge),
        guard_fixture_test(it_uses_a_door_while_that_is_open),
        guard_fixture_test(a_patrol_goes_round_a_door_that_is_shut_on_it),
        guard_fixture_test(it_comes_home_another_way_when_a_door_shuts_behind_it),
        guard_fixture_test(it_is_put_back_at_its_post_when_its_floor_is_taken_away),
        guard_fixture_test(it_keeps_to_its_patrol_at_both_ends_of_every_slider),
        guard_fixture_test(earlier_searches_never_change_a_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
