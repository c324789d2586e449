/* Finding the way: on patrol, to a place, and back. Links obey the mover's own rules. */
#include <string.h>

#include "base/trig.h"
#include "support/distance.h"
#include "support/yard.h"

static const sc_patrol_path *route_of(const yard *y) {
    return sc_guard_defs_patrol(y->stage->guard_defs, 0);
}

/* Walks the patrol to a point, never leaving its route or pausing for half a second. */
static float patrol_to(yard *y, sc_vec3 point, float farthest) {
    float walked = 0;
    sc_vec3 mark = yard_foot(y, 0);
    for (int32_t tick = 1; vec_distance(yard_foot(y, 0), point) > 0.21f; tick++) {
        const sc_vec3 before = yard_foot(y, 0);
        yard_tick(y);
        walked += vec_xz_distance(before, yard_foot(y, 0));
        assert_int_equal(yard_guard(y, 0)->mode, SC_GUARD_PATROL);
        assert_true(yard_guard(y, 0)->mover.grounded);
        assert_between(walked, 0, farthest);
        if (tick % 30 == 0) {
            assert_between(vec_distance(mark, yard_foot(y, 0)), 0.1, 1);
            mark = yard_foot(y, 0);
        }
    }
    return walked;
}

static void lap(yard *y, sc_vec3 from, sc_vec3 to, float longest_leg) {
    assert_int_equal(route_of(y)->unreachable, -1);
    patrol_to(y, to, longest_leg);
    patrol_to(y, from, longest_leg);
}

static void walk_one_lap(yard *y, sc_vec3 from, sc_vec3 to, float longest_leg) {
    yard_post_patrol(y, from, to);
    yard_start(y, YARD_FAR_AWAY);
    lap(y, from, to, longest_leg);
}

/* It hears a noise and has all the time that it needs to get there. */
static void investigate(yard *y, sc_vec3 place, float longest) {
    y->frame.params.guard.sound_memory = 600;
    y->frame.params.guard.sight_memory = 600;
    yard_make_noise(y, place);
    yard_await_reason(y, SC_GUARD_ARRIVED, (int32_t)(longest / 1.9f * 60) + 15);
}

static void a_patrol_goes_round_a_block_for_ten_laps(void **state) {
    yard *y = *state;
    yard_lay_floor(y);
    arena_box(&y->scene, vec3(-1, 0, -1), vec3(1, 2, 1));
    yard_post_patrol(y, vec3(-4, 0, 0), vec3(4, 0, 0));
    yard_start(y, YARD_FAR_AWAY);
    for (int32_t i = 0; i < 10; i++) {
        lap(y, vec3(-4, 0, 0), vec3(4, 0, 0), 9.2f);
    }
}

static void the_way_from_its_post_to_its_patrol_is_not_part_of_the_loop(void **state) {
    yard *y = *state;
    yard_lay_floor(y);
    yard_post(y, vec3(-6, 0, 0), 0);
    yard_add_patrol_point(y, vec3(0, 0, 0));
    yard_add_patrol_point(y, vec3(4, 0, 0));
    yard_add_patrol_point(y, vec3(4, 0, 3));
    yard_start(y, YARD_FAR_AWAY);
    assert_int_equal(route_of(y)->count, 3);
    patrol_to(y, vec3(0, 0, 0), 6);
    for (int32_t i = 0; i < 2; i++) {
        patrol_to(y, vec3(4, 0, 0), 4.2f);
        patrol_to(y, vec3(4, 0, 3), 3);
        patrol_to(y, vec3(0, 0, 0), 5);
    }
}

static void assert_clear_of_walls(const yard *y, float gap) {
    const sc_vec3 waist = vec_add_y(yard_foot(y, 0), 0.9f);
    assert_between(distance_to_world(y->layout.world, waist, waist, 0.8f), 0.35f + gap, 1);
}

static void it_gives_corners_some_room(void **state) {
    yard *y = *state;
    yard_lay_floor(y);
    arena_box(&y->scene, vec3(-2.2f, 0, -1.1f), vec3(2.2f, 2, 1.3f));
    yard_post_patrol(y, vec3(-4, 0, 0), vec3(4, 0, 0));
    yard_start(y, YARD_FAR_AWAY);
    for (int32_t tick = 0; tick < 1500; tick++) {
        if (tick == 900) {
            yard_make_noise(y, vec3(3.5f, 0, 1));
        }
        yard_tick(y);
        assert_clear_of_walls(y, 0.03f);
    }
}

static void it_takes_stairs_up_and_down(void **state) {
    yard *y = *state;
    yard_lay_floor(y);
    arena_stairs(&y->scene, vec3(0, 0, 3), vec3(3, 1.8f, 4.2f), TOWARD_PLUS_X, 10);
    arena_box(&y->scene, vec3(3, 0, -5), vec3(8, 1.8f, 5));
    walk_one_lap(y, vec3(0, 0, 0), vec3(6, 1.8f, 0), 13);
}

static void it_takes_the_gentle_ramp_and_not_the_steep_one(void **state) {
    yard *y = *state;
    yard_lay_floor(y);
    arena_ramp(&y->scene, vec3(1.5f, 0, -1), vec3(3, 2, 1), TOWARD_PLUS_X);
    arena_ramp(&y->scene, vec3(0.8f, 0, 4), vec3(3, 2, 6), TOWARD_PLUS_X);
    arena_box(&y->scene, vec3(3, 0, -6), vec3(8, 2, 6));
    walk_one_lap(y, vec3(0, 0, 0), vec3(6, 2, 0), 14.5f);
}

static void it_walks_under_a_floor_and_then_over_it(void **state) {
    yard *y = *state;
    yard_lay_floor(y);
    arena_box(&y->scene, vec3(-3, 2, -3), vec3(3, 2.2f, 3));
    arena_ramp(&y->scene, vec3(3, 0, -1), vec3(7, 2.2f, 1), TOWARD_MINUS_X);
    walk_one_lap(y, vec3(0, 0, 0), vec3(0, 2.2f, 0), 17);
    investigate(y, vec3(-1, 2.2f, 0), 18);
}

static void it_finds_a_doorway_wherever_that_lies_on_the_lattice(void **state) {
    uint64_t seed = 1;
    for (int32_t i = 0; i < 25; i++) {
        yard *y = yard_renew(state);
        const sc_vec3 along = sc_yaw_direction(random_between(&seed, 0, 180));
        const sc_vec3 across = vec3(along.z, 0, -along.x);
        const sc_vec3 door = vec_scale(along, random_between(&seed, 1, 3));
        arena_box(&y->scene, vec3(-6, -1, -6), vec3(6, 0, 6));
        for (int32_t side = -1; side <= 1; side += 2) {
            const sc_vec3 jamb = vec_mul_add(door, along, (float)side * 0.4f);
            const sc_vec3 end = vec_mul_add(door, along, (float)side * 20);
            arena_quad(&y->scene, jamb, end, vec_add_y(end, 2), vec_add_y(jamb, 2));
        }
        walk_one_lap(y, vec_scale(across, -3), vec_scale(across, 3), 10);
        investigate(y, vec_scale(across, 3), 10.5f);
    }
}

static void it_goes_round_holes_low_roofs_and_what_is_deadly(void **state) {
    yard *y = *state;
    arena_box(&y->scene, vec3(-3, -1, -4), vec3(0, 0, 4));
    arena_box(&y->scene, vec3(0, -1, 2), vec3(1, 0, 4));
    arena_box(&y->scene, vec3(1, -1, -4), vec3(12, 0, 4));
    arena_box(&y->scene, vec3(4, 1.2f, -2), vec3(5, 2, 4));
    y->scene.surface = SC_DEADLY;
    arena_box(&y->scene, vec3(8, 0, -4), vec3(9, 0.05f, 2));
    yard_post_patrol(y, vec3(-2, 0, 0), vec3(11, 0, 0));
    yard_start(y, YARD_FAR_AWAY);
    assert_between(patrol_to(y, vec3(11, 0, 0), 23), 18, 23);
    assert_false(yard_guard(y, 0)->mover.touched_deadly);
}

static void its_own_step_height_decides_and_the_heros_does_not(void **state) {
    for (int32_t tall = 0; tall <= 1; tall++) {
        yard *y = yard_renew(state);
        yard_lay_floor(y);
        arena_box(&y->scene, vec3(2, 0, -2), vec3(6, 0.35f, 2));
        y->params.mover.step_height = tall ? 0 : 0.5f;
        y->params.guard.step_height = tall ? 0.4f : 0.3f;
        yard_post_patrol(y, vec3(0, 0, 0), vec3(4, 0.35f, 0));
        yard_start(y, YARD_FAR_AWAY);
        assert_int_equal(route_of(y)->unreachable, tall ? -1 : 1);
    }
}

static void a_patrol_point_out_of_reach_is_reported_and_the_rest_are_walked(void **state) {
    yard *y = *state;
    yard_lay_floor(y);
    arena_box(&y->scene, vec3(3, 0, -1), vec3(5, 1, 1));
    yard_post_patrol(y, vec3(0, 0, 0), vec3(4, 1, 0));
    yard_add_patrol_point(y, vec3(0, 0, 4));
    yard_start(y, YARD_FAR_AWAY);
    assert_int_equal(route_of(y)->unreachable, 1);
    patrol_to(y, vec3(0, 0, 4), 12);
    patrol_to(y, vec3(0, 0, 0), 4.1f);
}

static void a_post_and_patrol_points_in_the_air_mean_the_ground_below(void **state) {
    yard *y = *state;
    yard_lay_floor(y);
    yard_post_patrol(y, vec3(0, 6, 0), vec3(4, 9, 0));
    yard_start(y, YARD_FAR_AWAY);
    yard_await_place(y, vec3(4, 0, 0), 0.21f, 300);
    lap(y, vec3(4, 0, 0), vec3(0, 0, 0), 4);
}

static void it_comes_up_after_a_hero_that_teeters_on_a_ledge(void **state) {
    yard *y = *state;
    yard_lay_floor(y);
    arena_box(&y->scene, vec3(2, 0, -2), vec3(5, 1.5f, 2));
    arena_ramp(&y->scene, vec3(3, 0, 2), vec3(5, 1.5f, 5), TOWARD_MINUS_Z);
    yard_post(y, vec3(0, 0, 0), 90);
    yard_start(y, vec3(1.85f, 1.47f, 0));
    y->frame.params.guard.sight_memory = 10;
    yard_await_reason(y, SC_SWING_HIT, 480);
}

/* Open toward -z, so that from inside it the way to +z starts in the wrong direction. */
static void build_pocket(yard *y) {
    yard_lay_floor(y);
    arena_box(&y->scene, vec3(-2, 0, 1), vec3(2, 1, 1.2f));
    arena_box(&y->scene, vec3(-2, 0, -1), vec3(-1.8f, 1, 1));
    arena_box(&y->scene, vec3(1.8f, 0, -1), vec3(2, 1, 1));
    yard_post(y, vec3(0, 0, 0), 0);
}

static void it_investigates_and_returns_round_a_wall(void **state) {
    yard *y = *state;
    build_pocket(y);
    yard_start(y, YARD_FAR_AWAY);
    investigate(y, vec3(0, 0, 3), 9.5f);
    yard_await_mode(y, SC_GUARD_PATROL, 156 + 400);
}

static void it_chases_round_a_wall_that_it_sees_over(void **state) {
    yard *y = *state;
    build_pocket(y);
    yard_start(y, vec3(0, 0, 3));
    yard_await_reason(y, SC_GUARD_DETOUR, 2);
    assert_near(yard_reason(y, SC_GUARD_DETOUR).limit, 3, 0.01);
    assert_between(yard_reason(y, SC_GUARD_DETOUR).value, 8, 10.5);
    yard_await_reason(y, SC_SWING_HIT, 270);
}

static void it_does_not_follow_the_hero_over_a_drop(void **state) {
    yard *y = *state;
    arena_box(&y->scene, vec3(-4, -1, -4), vec3(4, 0, 2));
    arena_box(&y->scene, vec3(-4, -1, 4), vec3(4, 0, 8));
    yard_post(y, vec3(0, 0, 0), 0);
    yard_start(y, vec3(1, 0, 5));
    yard_await_reason(y, SC_GUARD_NO_PATH, 2);
    yard_run(y, 120);
    const sc_vec3 waits_at = yard_foot(y, 0);
    assert_between(waits_at.z, 1.4, 2);
    for (int32_t tick = 0; tick < 300; tick++) {
        yard_tick(y);
        assert_int_equal(yard_guard(y, 0)->mode, SC_GUARD_CHASE);
        assert_near(vec_distance(yard_foot(y, 0), waits_at), 0, 0.001);
    }
}

static void a_blow_does_not_throw_it_off_a_ledge(void **state) {
    yard *y = *state;
    arena_box(&y->scene, vec3(-4, -1, -4), vec3(4, 0, 1.2f));
    yard_post(y, vec3(0, 0, 1), 0);
    yard_start(y, vec3(0, 0, 0));
    y->command.attack = true;
    yard_await_reason(y, SC_GUARD_STUNNED, 24);
    yard_run(y, 59);
    assert_true(yard_guard(y, 0)->mover.grounded);
    yard_await_reason(y, SC_SWING_HIT, 180);
}

/* Two rooms, with a door in the middle of the wall and a gap at its far end. */
static uint32_t build_rooms(yard *y) {
    arena_box(&y->scene, vec3(-6, -1, -6), vec3(6, 0, 6));
    arena_box(&y->scene, vec3(-0.1f, 0, -6), vec3(0.1f, 2, -0.5f));
    arena_box(&y->scene, vec3(-0.1f, 0, 0.5f), vec3(0.1f, 2, 4.5f));
    return (uint32_t)arena_box(&y->scene, vec3(-0.05f, 0, -0.5f), vec3(0.05f, 2, 0.5f));
}

static void give_door(sc_guard_desc *plan, const uint32_t *door) {
    plan->doors = door;
    plan->door_count = 1;
}

static void it_uses_a_door_while_that_is_open(void **state) {
    yard *y = *state;
    const uint32_t door = build_rooms(y);
    give_door(yard_post(y, vec3(-2, 0, 2), 0), &door);
    yard_start(y, YARD_FAR_AWAY);
    sc_game_state_switch_solid(&y->frame, door, false);
    investigate(y, vec3(2, 0, 1), 5.5f);
    sc_game_state_switch_solid(&y->frame, door, true);
    investigate(y, vec3(-2, 0, 0), 11.5f);
}

static void a_patrol_goes_round_a_door_that_is_shut_on_it(void **state) {
    yard *y = *state;
    const uint32_t door = build_rooms(y);
    give_door(yard_post_patrol(y, vec3(-3, 0, 0), vec3(3, 0, 0)), &door);
    yard_start(y, YARD_FAR_AWAY);
    sc_game_state_switch_solid(&y->frame, door, false);
    lap(y, vec3(-3, 0, 0), vec3(3, 0, 0), 6);
    sc_game_state_switch_solid(&y->frame, door, true);
    yard_await_place(y, vec3(3, 0, 0), 0.21f, 780);
    yard_await_place(y, vec3(-3, 0, 0), 0.21f, 780);
}

static void it_comes_home_another_way_when_a_door_shuts_behind_it(void **state) {
    yard *y = *state;
    const uint32_t door = build_rooms(y);
    give_door(yard_post(y, vec3(-3, 0, 0), 0), &door);
    yard_start(y, YARD_FAR_AWAY);
    sc_game_state_switch_solid(&y->frame, door, false);
    investigate(y, vec3(3, 0, 0), 6);
    sc_game_state_switch_solid(&y->frame, door, true);
    yard_await_mode(y, SC_GUARD_PATROL, 156 + 750);
    assert_near(vec_distance(yard_foot(y, 0), vec3(-3, 0, 0)), 0, 0.3);
}

static void it_is_put_back_at_its_post_when_its_floor_is_taken_away(void **state) {
    yard *y = *state;
    arena_box(&y->scene, vec3(-2, -1, -2), vec3(2, 0, 2));
    const int32_t bridge = arena_box(&y->scene, vec3(2, -1, -2), vec3(9, 0, 2));
    yard_post_patrol(y, vec3(0, 0, 0), vec3(8, 0, 0));
    yard_start(y, YARD_FAR_AWAY);
    patrol_to(y, vec3(5, 0, 0), 5);
    sc_game_state_switch_solid(&y->frame, (uint32_t)bridge, false);
    yard_await_place(y, vec3(0, 0, 0), 0.1f, 180);
    yard_run(y, 600);
    assert_true(yard_guard(y, 0)->mover.grounded);
}

static void patrol_investigate_and_resume(yard *y, const char *setting) {
    arena_box(&y->scene, vec3(-7, -1, -5), vec3(7, 0, 5));
    arena_box(&y->scene, vec3(-1, 0, -1), vec3(1, 2, 1));
    yard_post_patrol(y, vec3(-4, 0, 0), vec3(4, 0, 0));
    yard_start(y, YARD_FAR_AWAY);
    yard_await_place(y, vec3(4, 0, 0), 0.51f, 1200);
    yard_make_noise(y, vec3(-3, 0, 3));
    yard_await_mode(y, SC_GUARD_PATROL, 2400);
    for (int32_t tick = 0; tick < 900; tick++) {
        yard_tick(y);
        if (yard_guard(y, 0)->mode != SC_GUARD_PATROL) {
            fail_msg("with %s it strays from its route", setting);
        }
    }
    yard_await_place(y, vec3(-4, 0, 0), 0.51f, 2400);
}

static void it_keeps_to_its_patrol_at_both_ends_of_every_slider(void **state) {
    for (uint32_t i = 0; i < 2 * SC_PARAM_COUNT; i++) {
        const sc_param *param = &SC_PARAMS[i / 2];
        if (strncmp(param->name, "guard.", strlen("guard.")) == 0) {
            yard *y = yard_renew(state);
            const sc_setting end = {i / 2, i % 2 == 0 ? param->slider.low : param->slider.high};
            sc_params_apply(&y->params, &end, 1);
            patrol_investigate_and_resume(y, param->name);
        }
    }
}

/* One scratch has searched before and the other has not. */
static void earlier_searches_never_change_a_path(void **state) {
    yard *y = *state;
    build_pocket(y);
    yard_start(y, YARD_FAR_AWAY);
    investigate(y, vec3(0, 0, 3), 9.5f);
    yard_make_noise(y, vec3(1, 0, 0));
    sc_game_state twin;
    assert_int_equal(sc_game_state_init(&twin, y->stage, NULL), SC_OK);
    sc_game_state_copy(&twin, &y->frame);
    for (int32_t tick = 0; tick < 300; tick++) {
        sc_scratch *unused = NULL;
        assert_int_equal(sc_scratch_create(y->stage, &unused, NULL), SC_OK);
        sc_tick(unused, &twin, &y->command);
        sc_scratch_destroy(unused);
        yard_tick(y);
        assert_int_equal(sc_game_state_hash(&twin), sc_game_state_hash(&y->frame));
    }
    sc_game_state_release(&twin);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        yard_test(a_patrol_goes_round_a_block_for_ten_laps),
        yard_test(the_way_from_its_post_to_its_patrol_is_not_part_of_the_loop),
        yard_test(it_gives_corners_some_room),
        yard_test(it_takes_stairs_up_and_down),
        yard_test(it_takes_the_gentle_ramp_and_not_the_steep_one),
        yard_test(it_walks_under_a_floor_and_then_over_it),
        yard_test(it_finds_a_doorway_wherever_that_lies_on_the_lattice),
        yard_test(it_goes_round_holes_low_roofs_and_what_is_deadly),
        yard_test(its_own_step_height_decides_and_the_heros_does_not),
        yard_test(a_patrol_point_out_of_reach_is_reported_and_the_rest_are_walked),
        yard_test(a_post_and_patrol_points_in_the_air_mean_the_ground_below),
        yard_test(it_comes_up_after_a_hero_that_teeters_on_a_ledge),
        yard_test(it_investigates_and_returns_round_a_wall),
        yard_test(it_chases_round_a_wall_that_it_sees_over),
        yard_test(it_does_not_follow_the_hero_over_a_drop),
        yard_test(a_blow_does_not_throw_it_off_a_ledge),
        yard_test(it_uses_a_door_while_that_is_open),
        yard_test(a_patrol_goes_round_a_door_that_is_shut_on_it),
        yard_test(it_comes_home_another_way_when_a_door_shuts_behind_it),
        yard_test(it_is_put_back_at_its_post_when_its_floor_is_taken_away),
        yard_test(it_keeps_to_its_patrol_at_both_ends_of_every_slider),
        yard_test(earlier_searches_never_change_a_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
