/* The usual tree's five states: when each starts and ends, how fast it goes, and the stun. */
#include "base/trig.h"
#include "support/guard_fixture.h"

static guard_fixture_t *post_at_origin(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    guard_fixture_post(fixture, vec3(0, 0, 0), 0);
    return fixture;
}

static float speed_of(guard_fixture_t *fixture) {
    const sc_vec3 before = guard_fixture_foot(fixture, 0);
    guard_fixture_tick(fixture);
    return vec_xz_distance(before, guard_fixture_foot(fixture, 0)) * 60;
}

static void it_suspects_at_tick_1_and_chases_at_tick_19(void **state) {
    guard_fixture_t *fixture = post_at_origin(state);
    guard_fixture_start(fixture, vec3(0, 0, 5));
    assert_int_equal(guard_fixture_guard(fixture, 0)->mode, SC_GUARD_PATROL);
    assert_int_equal(guard_fixture_await_mode(fixture, SC_GUARD_SUSPECT, 60), 1);
    guard_fixture_await_mode(fixture, SC_GUARD_CHASE, 60);
    assert_int_equal(fixture->game->header->tick, 19);
    assert_true(sc_log_has(&fixture->game->log, SC_EVENT_SPOTTED));
    assert_near(guard_fixture_reason(fixture, SC_GUARD_CHANGED).value, SC_GUARD_CHASE, 0);
    assert_near(guard_fixture_reason(fixture, SC_GUARD_CHANGED).limit, SC_GUARD_SUSPECT, 0);
}

static void each_state_has_its_speed(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    guard_fixture_post_patrol(fixture, vec3(0, 0, 0), vec3(0, 0, 20));
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    guard_fixture_run(fixture, 45);
    assert_near(speed_of(fixture), 1.3, 0.01);
    guard_fixture_make_noise(fixture, vec3(5, 0, 0));
    guard_fixture_run(fixture, 60);
    assert_near(speed_of(fixture), 1.9, 0.01);
    guard_fixture_await_mode(fixture, SC_GUARD_RETURN, 600);
    guard_fixture_run(fixture, 60);
    assert_near(speed_of(fixture), 1.6, 0.01);
    guard_fixture_put_hero(
        fixture, vec_mul_add(guard_fixture_foot(fixture, 0),
                             sc_yaw_direction(guard_fixture_guard(fixture, 0)->mover.yaw), 6));
    guard_fixture_run(fixture, 70);
    assert_near(speed_of(fixture), 2.9, 0.01);
}

static void the_hit_comes_on_a_swings_28th_tick_of_51(void **state) {
    guard_fixture_t *fixture = post_at_origin(state);
    fixture->params.guard.knockback = 0;
    guard_fixture_start(fixture, vec3(0, 0, 1));
    assert_int_equal(guard_fixture_await_reason(fixture, SC_SWING_HIT, 60), 28);
    assert_true(sc_log_has(&fixture->game->log, SC_EVENT_HIT));
    assert_near(fixture->game->heroes[0].vitals.health, 80, 0);
    for (int32_t swing = 0; swing < 3; swing++) {
        assert_int_equal(guard_fixture_await_reason(fixture, SC_SWING_HIT, 60), 51);
    }
}

static void a_hit_throws_the_hero_and_it_comes_after_again(void **state) {
    guard_fixture_t *fixture = post_at_origin(state);
    guard_fixture_start(fixture, vec3(0, 0, 1));
    guard_fixture_await_reason(fixture, SC_SWING_HIT, 60);
    guard_fixture_run(fixture, 12);
    assert_near(guard_fixture_hero(fixture).z, 1.9, 0.01);
    guard_fixture_run(fixture, 5);
    assert_near(guard_fixture_hero(fixture).z, 1.9, 0.01);
    guard_fixture_await_mode(fixture, SC_GUARD_CHASE, 10);
    assert_false(sc_log_has(&fixture->game->log, SC_EVENT_SPOTTED));
    guard_fixture_await_mode(fixture, SC_GUARD_ATTACK, 60);
    assert_between(guard_fixture_guard(fixture, 0)->perception.distance, 1.15 - 2.9 / 60, 1.15);
    guard_fixture_await_reason(fixture, SC_SWING_HIT, 28);
}

static void a_swing_runs_its_course_and_misses_a_hero_that_has_gone(void **state) {
    guard_fixture_t *fixture = post_at_origin(state);
    guard_fixture_start(fixture, vec3(0, 0, 1));
    guard_fixture_run(fixture, 10);
    guard_fixture_put_hero(fixture, vec3(0, 0, 1.51f));
    assert_int_equal(guard_fixture_await_reason(fixture, SC_SWING_TOO_FAR, 60), 18);
    assert_near(guard_fixture_reason(fixture, SC_SWING_TOO_FAR).value, 1.51, 1e-3);
    assert_int_equal(guard_fixture_await_mode(fixture, SC_GUARD_CHASE, 60), 24);
    assert_near(fixture->game->heroes[0].vitals.health, 100, 0);
}

static void it_does_not_hit_through_a_wall_that_it_sees_through(void **state) {
    guard_fixture_t *fixture = post_at_origin(state);
    const int32_t wall = scene_box(&fixture->scene, vec3(-9, 0, 0.5f), vec3(9, 2, 0.55f));
    fixture->params.guard.occlusion = false;
    guard_fixture_start(fixture, vec3(0, 0, 1));
    guard_fixture_await_reason(fixture, SC_SWING_BLOCKED, 28);
    assert_int_equal(guard_fixture_reason(fixture, SC_SWING_BLOCKED).solid, wall);
    guard_fixture_run(fixture, 120);
    assert_near(fixture->game->heroes[0].vitals.health, 100, 0);
}

static void a_hit_does_not_throw_the_hero_through_a_wall(void **state) {
    guard_fixture_t *fixture = post_at_origin(state);
    scene_box(&fixture->scene, vec3(-9, 0, 1.4f), vec3(9, 2, 1.42f));
    guard_fixture_start(fixture, vec3(0, 0, 1));
    guard_fixture_await_reason(fixture, SC_SWING_HIT, 28);
    guard_fixture_run(fixture, 20);
    assert_near(guard_fixture_hero(fixture).z, 1.4 - 0.32, 0.01);
}

static void it_walks_to_a_sound_looks_both_ways_and_forgets(void **state) {
    guard_fixture_t *fixture = post_at_origin(state);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    guard_fixture_make_noise(fixture, vec3(3, 0, 0));
    guard_fixture_await_reason(fixture, SC_GUARD_ARRIVED, 120);
    assert_near(guard_fixture_foot(fixture, 0).x, 3 - 0.35, 1.9 / 60);

    float leftmost = 0;
    float rightmost = 0;
    int32_t ticks = 0;
    for (; guard_fixture_guard(fixture, 0)->mode == SC_GUARD_SUSPECT && ticks < 600; ticks++) {
        leftmost = maxf(leftmost, guard_fixture_guard(fixture, 0)->mover.yaw - 90);
        rightmost = maxf(rightmost, 90 - guard_fixture_guard(fixture, 0)->mover.yaw);
        guard_fixture_tick(fixture);
    }
    assert_int_equal(ticks, 156);
    assert_between(leftmost, 60, 70);
    assert_between(rightmost, 60, 70);
    assert_false(guard_fixture_guard(fixture, 0)->perception.remembers);
}

static void it_gives_up_on_a_sound_after_270_ticks_and_still_looks_round(void **state) {
    guard_fixture_t *fixture = post_at_origin(state);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    guard_fixture_make_noise(fixture, vec3(25, 0, 0));
    assert_int_equal(guard_fixture_await_reason(fixture, SC_GUARD_GAVE_UP, 600), 270);
    assert_int_equal(guard_fixture_await_mode(fixture, SC_GUARD_RETURN, 600), 156);
}

static void it_gives_up_on_a_sighting_after_180_ticks(void **state) {
    guard_fixture_t *fixture = post_at_origin(state);
    fixture->params.guard.range = 30;
    guard_fixture_start(fixture, vec3(0, 0, 25));
    guard_fixture_await_mode(fixture, SC_GUARD_CHASE, 19);
    guard_fixture_put_hero(fixture, GUARD_FIXTURE_FAR_AWAY);
    guard_fixture_tick(fixture);
    assert_true(sc_log_has(&fixture->game->log, SC_EVENT_LOST));
    assert_int_equal(guard_fixture_await_reason(fixture, SC_GUARD_GAVE_UP, 600), 179);
}

static void a_new_sound_cuts_the_look_round_short(void **state) {
    guard_fixture_t *fixture = post_at_origin(state);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    guard_fixture_make_noise(fixture, vec3(2, 0, 0));
    guard_fixture_await_reason(fixture, SC_GUARD_ARRIVED, 120);
    guard_fixture_run(fixture, 100);
    guard_fixture_make_noise(fixture, vec3(2, 0, -3));
    guard_fixture_await_reason(fixture, SC_GUARD_ARRIVED, 120);
    assert_int_equal(guard_fixture_await_reason(fixture, SC_GUARD_FORGOT, 600), 155);
}

static void it_goes_back_to_its_post_and_faces_as_it_did(void **state) {
    guard_fixture_t *fixture = post_at_origin(state);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    guard_fixture_make_noise(fixture, vec3(3, 0, -3));
    guard_fixture_await_mode(fixture, SC_GUARD_RETURN, 600);
    guard_fixture_await_mode(fixture, SC_GUARD_PATROL, 300);
    guard_fixture_run(fixture, 90);
    assert_between(vec_length(guard_fixture_foot(fixture, 0)), 0, 0.2);
    assert_near(guard_fixture_guard(fixture, 0)->mover.yaw, 0, 0.1);
    assert_near(speed_of(fixture), 0, 0);
}

static void it_resumes_its_patrol_forward(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    guard_fixture_post_patrol(fixture, vec3(0, 0, 0), vec3(0, 0, 20));
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    guard_fixture_await_place(fixture, vec3(0, 0, 3), 0.05f, 300);
    guard_fixture_make_noise(fixture, vec3(3, 0, 0));
    guard_fixture_await_mode(fixture, SC_GUARD_PATROL, 900);
    assert_near(vec_distance(guard_fixture_foot(fixture, 0), vec3(0, 0, 3)), 0, 0.3);
    guard_fixture_run(fixture, 120);
    assert_between(guard_fixture_foot(fixture, 0).z, 5, 6);
}

static void it_retraces_its_steps_last_first(void **state) {
    guard_fixture_t *fixture = post_at_origin(state);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    guard_fixture_make_noise(fixture, vec3(4, 0, 0));
    guard_fixture_await_reason(fixture, SC_GUARD_ARRIVED, 270);
    const sc_vec3 corner = guard_fixture_foot(fixture, 0);
    const sc_guard *guard = guard_fixture_guard(fixture, 0);
    assert_in_range(guard->crumb_count, 8, 9);
    for (uint32_t i = 1; i < guard->crumb_count; i++) {
        assert_between(vec_distance(guard->crumbs[i - 1], guard->crumbs[i]), 0.45, 0.45 + 1.9 / 60);
    }
    guard_fixture_make_noise(fixture, vec3(4, 0, 4));
    guard_fixture_await_mode(fixture, SC_GUARD_RETURN, 600);
    guard_fixture_await_place(fixture, corner, 0.45f, 200);
    guard_fixture_await_mode(fixture, SC_GUARD_PATROL, 200);
}

static void a_loop_in_its_trail_is_cut(void **state) {
    static const sc_vec3 ROUND[] = {{6, 0, 0}, {6, 0, 3}, {3, 0, 3}, {3, 0, -2}};
    guard_fixture_t *fixture = post_at_origin(state);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    for (size_t i = 0; i < COUNT_OF(ROUND); i++) {
        guard_fixture_make_noise(fixture, ROUND[i]);
        guard_fixture_await_reason(fixture, SC_GUARD_ARRIVED, 270);
    }
    guard_fixture_await_mode(fixture, SC_GUARD_RETURN, 300);
    assert_between(guard_fixture_await_mode(fixture, SC_GUARD_PATROL, 900), 0, (3 + 2) / 1.6 * 60);
}

/* Through a slalom, so that the straight way between far crumbs is blocked. */
static void a_trail_too_long_to_keep_still_leads_home(void **state) {
    guard_fixture_t *fixture = post_at_origin(state);
    scene_box(&fixture->scene, vec3(-5, -1, -80), vec3(5, 0, -30));
    for (int32_t i = 1; i < 20; i++) {
        const float edge = i % 2 == 0 ? 1 : -1;
        scene_box(&fixture->scene, vec3(edge, 0, -4 * (float)i),
                  vec3(-20 * edge, 2, -4 * (float)i - 0.2f));
    }
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    for (int32_t i = 1; i < 20; i++) {
        guard_fixture_make_noise(fixture, vec3(0, 0, -4 * (float)i - 2));
        guard_fixture_await_reason(fixture, SC_GUARD_ARRIVED, 270);
    }
    assert_int_equal(guard_fixture_guard(fixture, 0)->crumb_count, SC_MAX_CRUMBS);
    guard_fixture_await_mode(fixture, SC_GUARD_PATROL, 6000);
    assert_between(vec_length(guard_fixture_foot(fixture, 0)), 0, 0.3);
}

static void the_sword_stuns_it_for_a_second_and_spoils_its_swing(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    guard_fixture_post(fixture, vec3(0, 0, 1), 180);
    guard_fixture_start(fixture, vec3(0, 0, 0));
    fixture->command.attack = true;
    guard_fixture_await_reason(fixture, SC_GUARD_STUNNED, 24);
    assert_near(guard_fixture_reason(fixture, SC_GUARD_STUNNED).value, 1, 1e-6);
    guard_fixture_run(fixture, 59);
    assert_near(guard_fixture_reason(fixture, SC_GUARD_STUNNED).value, 1.0 / 60, 1e-6);
    assert_near(guard_fixture_foot(fixture, 0).z, 1 + fixture->params.hero.attack_knockback, 0.01);
    assert_near(fixture->game->heroes[0].vitals.health, 100, 0);
    guard_fixture_await_reason(fixture, SC_SWING_HIT, 120);
}

static void struck_from_behind_it_turns_on_the_hero(void **state) {
    guard_fixture_t *fixture = post_at_origin(state);
    guard_fixture_start(fixture, vec3(0, 0, -1));
    fixture->command.attack = true;
    guard_fixture_await_reason(fixture, SC_GUARD_STUNNED, 24);
    guard_fixture_await_mode(fixture, SC_GUARD_ATTACK, 180);
}

static void it_leaves_a_dead_hero_alone(void **state) {
    guard_fixture_t *fixture = post_at_origin(state);
    fixture->params.guard.damage = 100;
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    guard_fixture_put_hero(fixture, vec3(0, 0, 1));
    guard_fixture_await_reason(fixture, SC_SWING_HIT, 28);
    assert_int_equal(guard_fixture_await_mode(fixture, SC_GUARD_SUSPECT, 60), 24);
    guard_fixture_await_mode(fixture, SC_GUARD_PATROL, 600);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        guard_fixture_test(it_suspects_at_tick_1_and_chases_at_tick_19),
        guard_fixture_test(each_state_has_its_speed),
        guard_fixture_test(the_hit_comes_on_a_swings_28th_tick_of_51),
        guard_fixture_test(a_hit_throws_the_hero_and_it_comes_after_again),
        guard_fixture_test(a_swing_runs_its_course_and_misses_a_hero_that_has_gone),
        guard_fixture_test(it_does_not_hit_through_a_wall_that_it_sees_through),
        guard_fixture_test(a_hit_does_not_throw_the_hero_through_a_wall),
        guard_fixture_test(it_walks_to_a_sound_looks_both_ways_and_forgets),
        guard_fixture_test(it_gives_up_on_a_sound_after_270_ticks_and_still_looks_round),
        guard_fixture_test(it_gives_up_on_a_sighting_after_180_ticks),
        guard_fixture_test(a_new_sound_cuts_the_look_round_short),
        guard_fixture_test(it_goes_back_to_its_post_and_faces_as_it_did),
        guard_fixture_test(it_resumes_its_patrol_forward),
        guard_fixture_test(it_retraces_its_steps_last_first),
        guard_fixture_test(a_loop_in_its_trail_is_cut),
        guard_fixture_test(a_trail_too_long_to_keep_still_leads_home),
        guard_fixture_test(the_sword_stuns_it_for_a_second_and_spoils_its_swing),
        guard_fixture_test(struck_from_behind_it_turns_on_the_hero),
        guard_fixture_test(it_leaves_a_dead_hero_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
