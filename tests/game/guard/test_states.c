/* The usual tree's five states: when each starts and ends, how fast it goes, and the stun. */
#include "base/trig.h"
#include "support/yard.h"

static yard *post_at_origin(void **state) {
    yard *y = *state;
    yard_lay_floor(y);
    yard_post(y, vec3(0, 0, 0), 0);
    return y;
}

static float speed_of(yard *y) {
    const sc_vec3 before = yard_foot(y, 0);
    yard_tick(y);
    return vec_xz_distance(before, yard_foot(y, 0)) * 60;
}

static void it_suspects_at_tick_1_and_chases_at_tick_19(void **state) {
    yard *y = post_at_origin(state);
    yard_start(y, vec3(0, 0, 5));
    assert_int_equal(yard_guard(y, 0)->mode, SC_GUARD_PATROL);
    assert_int_equal(yard_await_mode(y, SC_GUARD_SUSPECT, 60), 1);
    yard_await_mode(y, SC_GUARD_CHASE, 60);
    assert_int_equal(y->frame.state->tick, 19);
    assert_true(sc_log_has(&y->frame.log, SC_EVENT_SPOTTED));
    assert_near(yard_reason(y, SC_GUARD_CHANGED).value, SC_GUARD_CHASE, 0);
    assert_near(yard_reason(y, SC_GUARD_CHANGED).limit, SC_GUARD_SUSPECT, 0);
}

static void each_state_has_its_speed(void **state) {
    yard *y = *state;
    yard_lay_floor(y);
    yard_post_patrol(y, vec3(0, 0, 0), vec3(0, 0, 20));
    yard_start(y, YARD_FAR_AWAY);
    yard_run(y, 45);
    assert_near(speed_of(y), 1.3, 0.01);
    yard_make_noise(y, vec3(5, 0, 0));
    yard_run(y, 60);
    assert_near(speed_of(y), 1.9, 0.01);
    yard_await_mode(y, SC_GUARD_RETURN, 600);
    yard_run(y, 60);
    assert_near(speed_of(y), 1.6, 0.01);
    yard_put_hero(y,
                  vec_mul_add(yard_foot(y, 0), sc_yaw_direction(yard_guard(y, 0)->mover.yaw), 6));
    yard_run(y, 70);
    assert_near(speed_of(y), 2.9, 0.01);
}

static void the_hit_comes_on_a_swings_28th_tick_of_51(void **state) {
    yard *y = post_at_origin(state);
    y->params.guard.knockback = 0;
    yard_start(y, vec3(0, 0, 1));
    assert_int_equal(yard_await_reason(y, SC_SWING_HIT, 60), 28);
    assert_true(sc_log_has(&y->frame.log, SC_EVENT_HIT));
    assert_near(y->frame.state->vitals.health, 80, 0);
    for (int32_t swing = 0; swing < 3; swing++) {
        assert_int_equal(yard_await_reason(y, SC_SWING_HIT, 60), 51);
    }
}

static void a_hit_throws_the_hero_and_it_comes_after_again(void **state) {
    yard *y = post_at_origin(state);
    yard_start(y, vec3(0, 0, 1));
    yard_await_reason(y, SC_SWING_HIT, 60);
    yard_run(y, 12);
    assert_near(yard_hero(y).z, 1.9, 0.01);
    yard_run(y, 5);
    assert_near(yard_hero(y).z, 1.9, 0.01);
    yard_await_mode(y, SC_GUARD_CHASE, 10);
    assert_false(sc_log_has(&y->frame.log, SC_EVENT_SPOTTED));
    yard_await_mode(y, SC_GUARD_ATTACK, 60);
    assert_between(yard_guard(y, 0)->perception.distance, 1.15 - 2.9 / 60, 1.15);
    yard_await_reason(y, SC_SWING_HIT, 28);
}

static void a_swing_runs_its_course_and_misses_a_hero_that_has_gone(void **state) {
    yard *y = post_at_origin(state);
    yard_start(y, vec3(0, 0, 1));
    yard_run(y, 10);
    yard_put_hero(y, vec3(0, 0, 1.51f));
    assert_int_equal(yard_await_reason(y, SC_SWING_TOO_FAR, 60), 18);
    assert_near(yard_reason(y, SC_SWING_TOO_FAR).value, 1.51, 1e-3);
    assert_int_equal(yard_await_mode(y, SC_GUARD_CHASE, 60), 24);
    assert_near(y->frame.state->vitals.health, 100, 0);
}

static void it_does_not_hit_through_a_wall_that_it_sees_through(void **state) {
    yard *y = post_at_origin(state);
    const int32_t wall = arena_box(&y->scene, vec3(-9, 0, 0.5f), vec3(9, 2, 0.55f));
    y->params.guard.occlusion = false;
    yard_start(y, vec3(0, 0, 1));
    yard_await_reason(y, SC_SWING_BLOCKED, 28);
    assert_int_equal(yard_reason(y, SC_SWING_BLOCKED).solid, wall);
    yard_run(y, 120);
    assert_near(y->frame.state->vitals.health, 100, 0);
}

static void a_hit_does_not_throw_the_hero_through_a_wall(void **state) {
    yard *y = post_at_origin(state);
    arena_box(&y->scene, vec3(-9, 0, 1.4f), vec3(9, 2, 1.42f));
    yard_start(y, vec3(0, 0, 1));
    yard_await_reason(y, SC_SWING_HIT, 28);
    yard_run(y, 20);
    assert_near(yard_hero(y).z, 1.4 - 0.32, 0.01);
}

static void it_walks_to_a_sound_looks_both_ways_and_forgets(void **state) {
    yard *y = post_at_origin(state);
    yard_start(y, YARD_FAR_AWAY);
    yard_make_noise(y, vec3(3, 0, 0));
    yard_await_reason(y, SC_GUARD_ARRIVED, 120);
    assert_near(yard_foot(y, 0).x, 3 - 0.35, 1.9 / 60);

    float leftmost = 0;
    float rightmost = 0;
    int32_t ticks = 0;
    for (; yard_guard(y, 0)->mode == SC_GUARD_SUSPECT && ticks < 600; ticks++) {
        leftmost = maxf(leftmost, yard_guard(y, 0)->mover.yaw - 90);
        rightmost = maxf(rightmost, 90 - yard_guard(y, 0)->mover.yaw);
        yard_tick(y);
    }
    assert_int_equal(ticks, 156);
    assert_between(leftmost, 60, 70);
    assert_between(rightmost, 60, 70);
    assert_false(yard_guard(y, 0)->perception.remembers);
}

static void it_gives_up_on_a_sound_after_270_ticks_and_still_looks_round(void **state) {
    yard *y = post_at_origin(state);
    yard_start(y, YARD_FAR_AWAY);
    yard_make_noise(y, vec3(25, 0, 0));
    assert_int_equal(yard_await_reason(y, SC_GUARD_GAVE_UP, 600), 270);
    assert_int_equal(yard_await_mode(y, SC_GUARD_RETURN, 600), 156);
}

static void it_gives_up_on_a_sighting_after_180_ticks(void **state) {
    yard *y = post_at_origin(state);
    y->params.guard.range = 30;
    yard_start(y, vec3(0, 0, 25));
    yard_await_mode(y, SC_GUARD_CHASE, 19);
    yard_put_hero(y, YARD_FAR_AWAY);
    yard_tick(y);
    assert_true(sc_log_has(&y->frame.log, SC_EVENT_LOST));
    assert_int_equal(yard_await_reason(y, SC_GUARD_GAVE_UP, 600), 179);
}

static void a_new_sound_cuts_the_look_round_short(void **state) {
    yard *y = post_at_origin(state);
    yard_start(y, YARD_FAR_AWAY);
    yard_make_noise(y, vec3(2, 0, 0));
    yard_await_reason(y, SC_GUARD_ARRIVED, 120);
    yard_run(y, 100);
    yard_make_noise(y, vec3(2, 0, -3));
    yard_await_reason(y, SC_GUARD_ARRIVED, 120);
    assert_int_equal(yard_await_reason(y, SC_GUARD_FORGOT, 600), 155);
}

static void it_goes_back_to_its_post_and_faces_as_it_did(void **state) {
    yard *y = post_at_origin(state);
    yard_start(y, YARD_FAR_AWAY);
    yard_make_noise(y, vec3(3, 0, -3));
    yard_await_mode(y, SC_GUARD_RETURN, 600);
    yard_await_mode(y, SC_GUARD_PATROL, 300);
    yard_run(y, 90);
    assert_between(vec_length(yard_foot(y, 0)), 0, 0.2);
    assert_near(yard_guard(y, 0)->mover.yaw, 0, 0.1);
    assert_near(speed_of(y), 0, 0);
}

static void it_resumes_its_patrol_forward(void **state) {
    yard *y = *state;
    yard_lay_floor(y);
    yard_post_patrol(y, vec3(0, 0, 0), vec3(0, 0, 20));
    yard_start(y, YARD_FAR_AWAY);
    yard_await_place(y, vec3(0, 0, 3), 0.05f, 300);
    yard_make_noise(y, vec3(3, 0, 0));
    yard_await_mode(y, SC_GUARD_PATROL, 900);
    assert_near(vec_distance(yard_foot(y, 0), vec3(0, 0, 3)), 0, 0.3);
    yard_run(y, 120);
    assert_between(yard_foot(y, 0).z, 5, 6);
}

static void it_retraces_its_steps_last_first(void **state) {
    yard *y = post_at_origin(state);
    yard_start(y, YARD_FAR_AWAY);
    yard_make_noise(y, vec3(4, 0, 0));
    yard_await_reason(y, SC_GUARD_ARRIVED, 270);
    const sc_vec3 corner = yard_foot(y, 0);
    const sc_guard *guard = yard_guard(y, 0);
    assert_in_range(guard->crumb_count, 8, 9);
    for (uint32_t i = 1; i < guard->crumb_count; i++) {
        assert_between(vec_distance(guard->crumbs[i - 1], guard->crumbs[i]), 0.45, 0.45 + 1.9 / 60);
    }
    yard_make_noise(y, vec3(4, 0, 4));
    yard_await_mode(y, SC_GUARD_RETURN, 600);
    yard_await_place(y, corner, 0.45f, 200);
    yard_await_mode(y, SC_GUARD_PATROL, 200);
}

static void a_loop_in_its_trail_is_cut(void **state) {
    static const sc_vec3 ROUND[] = {{6, 0, 0}, {6, 0, 3}, {3, 0, 3}, {3, 0, -2}};
    yard *y = post_at_origin(state);
    yard_start(y, YARD_FAR_AWAY);
    for (size_t i = 0; i < COUNT_OF(ROUND); i++) {
        yard_make_noise(y, ROUND[i]);
        yard_await_reason(y, SC_GUARD_ARRIVED, 270);
    }
    yard_await_mode(y, SC_GUARD_RETURN, 300);
    assert_between(yard_await_mode(y, SC_GUARD_PATROL, 900), 0, (3 + 2) / 1.6 * 60);
}

/* Through a slalom, so that the straight way between far crumbs is blocked. */
static void a_trail_too_long_to_keep_still_leads_home(void **state) {
    yard *y = post_at_origin(state);
    arena_box(&y->scene, vec3(-5, -1, -80), vec3(5, 0, -30));
    for (int32_t i = 1; i < 20; i++) {
        const float edge = i % 2 == 0 ? 1 : -1;
        arena_box(&y->scene, vec3(edge, 0, -4 * (float)i),
                  vec3(-20 * edge, 2, -4 * (float)i - 0.2f));
    }
    yard_start(y, YARD_FAR_AWAY);
    for (int32_t i = 1; i < 20; i++) {
        yard_make_noise(y, vec3(0, 0, -4 * (float)i - 2));
        yard_await_reason(y, SC_GUARD_ARRIVED, 270);
    }
    assert_int_equal(yard_guard(y, 0)->crumb_count, SC_MAX_CRUMBS);
    yard_await_mode(y, SC_GUARD_PATROL, 6000);
    assert_between(vec_length(yard_foot(y, 0)), 0, 0.3);
}

static void the_sword_stuns_it_for_a_second_and_spoils_its_swing(void **state) {
    yard *y = *state;
    yard_lay_floor(y);
    yard_post(y, vec3(0, 0, 1), 180);
    yard_start(y, vec3(0, 0, 0));
    y->command.attack = true;
    yard_await_reason(y, SC_GUARD_STUNNED, 24);
    assert_near(yard_reason(y, SC_GUARD_STUNNED).value, 1, 1e-6);
    yard_run(y, 59);
    assert_near(yard_reason(y, SC_GUARD_STUNNED).value, 1.0 / 60, 1e-6);
    assert_near(yard_foot(y, 0).z, 1 + y->params.hero.attack_knockback, 0.01);
    assert_near(y->frame.state->vitals.health, 100, 0);
    yard_await_reason(y, SC_SWING_HIT, 120);
}

static void struck_from_behind_it_turns_on_the_hero(void **state) {
    yard *y = post_at_origin(state);
    yard_start(y, vec3(0, 0, -1));
    y->command.attack = true;
    yard_await_reason(y, SC_GUARD_STUNNED, 24);
    yard_await_mode(y, SC_GUARD_ATTACK, 180);
}

static void it_leaves_a_dead_hero_alone(void **state) {
    yard *y = post_at_origin(state);
    y->params.guard.damage = 100;
    yard_start(y, YARD_FAR_AWAY);
    yard_put_hero(y, vec3(0, 0, 1));
    yard_await_reason(y, SC_SWING_HIT, 28);
    assert_int_equal(yard_await_mode(y, SC_GUARD_SUSPECT, 60), 24);
    yard_await_mode(y, SC_GUARD_PATROL, 600);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        yard_test(it_suspects_at_tick_1_and_chases_at_tick_19),
        yard_test(each_state_has_its_speed),
        yard_test(the_hit_comes_on_a_swings_28th_tick_of_51),
        yard_test(a_hit_throws_the_hero_and_it_comes_after_again),
        yard_test(a_swing_runs_its_course_and_misses_a_hero_that_has_gone),
        yard_test(it_does_not_hit_through_a_wall_that_it_sees_through),
        yard_test(a_hit_does_not_throw_the_hero_through_a_wall),
        yard_test(it_walks_to_a_sound_looks_both_ways_and_forgets),
        yard_test(it_gives_up_on_a_sound_after_270_ticks_and_still_looks_round),
        yard_test(it_gives_up_on_a_sighting_after_180_ticks),
        yard_test(a_new_sound_cuts_the_look_round_short),
        yard_test(it_goes_back_to_its_post_and_faces_as_it_did),
        yard_test(it_resumes_its_patrol_forward),
        yard_test(it_retraces_its_steps_last_first),
        yard_test(a_loop_in_its_trail_is_cut),
        yard_test(a_trail_too_long_to_keep_still_leads_home),
        yard_test(the_sword_stuns_it_for_a_second_and_spoils_its_swing),
        yard_test(struck_from_behind_it_turns_on_the_hero),
        yard_test(it_leaves_a_dead_hero_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
