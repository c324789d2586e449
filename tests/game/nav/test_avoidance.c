/* Guards with each other and with the hero: nobody is walked through, and nobody is jammed. */
#include "base/trig.h"
#include "support/distance.h"
#include "support/yard.h"

static float closest_pair(const yard *y) {
    float closest = INFINITY;
    for (uint32_t a = 0; a < y->layout.guard_count; a++) {
        for (uint32_t b = 0; b < a; b++) {
            closest = minf(closest, vec_distance(yard_foot(y, a), yard_foot(y, b)));
        }
    }
    return closest;
}

static void assert_hero_is_not_entered(const yard *y) {
    for (uint32_t i = 0; i < y->layout.guard_count; i++) {
        assert_between(vec_distance(yard_foot(y, i), yard_hero(y)), 0.32 + 0.35 - 0.002, INFINITY);
    }
}

/* A wall across x = 0, with a way through that is one tile wide. */
static void build_doorway(yard *y, float depth) {
    arena_box(&y->scene, vec3(-9, -1, -6), vec3(9, 0, 6));
    arena_box(&y->scene, vec3(-depth / 2, 0, -6), vec3(depth / 2, 2, -0.5f));
    arena_box(&y->scene, vec3(-depth / 2, 0, 0.5f), vec3(depth / 2, 2, 6));
}

/* Gives the fewest times that any guard went from one end of its patrol to the other. */
static int32_t fewest_legs(yard *y, int32_t ticks, float *closest) {
    int32_t legs[YARD_GUARDS] = {0};
    int32_t fewest = INT32_MAX;
    *closest = INFINITY;
    for (int32_t tick = 0; tick < ticks; tick++) {
        yard_tick(y);
        *closest = minf(*closest, closest_pair(y));
        for (uint32_t i = 0; i < y->layout.guard_count; i++) {
            assert_int_equal(yard_guard(y, i)->mode, SC_GUARD_PATROL);
            legs[i] += vec_distance(yard_foot(y, i), y->patrols[i][(legs[i] + 1) % 2]) < 0.21f;
        }
    }
    for (uint32_t i = 0; i < y->layout.guard_count; i++) {
        fewest = y->plans[i].patrol_count > 0 ? mini(fewest, legs[i]) : fewest;
    }
    return fewest;
}

static void the_hero_cannot_run_through_a_guard(void **state) {
    yard *y = *state;
    build_doorway(y, 4);
    y->params.guard.range = 0;
    y->params.noise.sneak = true;
    y->params.vitals.speed = 30;
    yard_post(y, vec3(0, 0, 0), 0);
    yard_start(y, vec3(-6, 0, 0));
    y->command.move_x = 1;
    for (int32_t tick = 0; tick < 180; tick++) {
        yard_tick(y);
        assert_hero_is_not_entered(y);
    }
    assert_between(yard_hero(y).x, -0.67, -0.6);
    assert_near(vec_xz_length(yard_foot(y, 0)), 0, 0);
}

static void a_blind_guard_walks_round_the_hero(void **state) {
    yard *y = *state;
    yard_lay_floor(y);
    y->params.guard.range = 0;
    yard_post_patrol(y, vec3(-3, 0, 0), vec3(3, 0, 0));
    yard_start(y, vec3(0, 0, 0));
    while (yard_foot(y, 0).x < 2.7f) {
        yard_tick(y);
        assert_hero_is_not_entered(y);
        assert_int_equal(yard_guard(y, 0)->mode, SC_GUARD_PATROL);
        assert_in_range(y->frame.state->tick, 1, 330);
    }
    assert_near(vec_xz_length(yard_hero(y)), 0, 0);
}

/* A leg of 10 m takes under 8 s. */
static void patrols_pass_in_the_open_without_touching(void **state) {
    static const float BEARINGS[] = {180, 175, 135, 90, 45};
    for (size_t i = 0; i < COUNT_OF(BEARINGS); i++) {
        yard *y = yard_renew(state);
        const sc_vec3 end = vec_scale(sc_yaw_direction(BEARINGS[i]), 5);
        yard_lay_floor(y);
        yard_post_patrol(y, vec3(0, 0, -5), vec3(0, 0, 5));
        yard_post_patrol(y, vec_scale(end, -1), end);
        yard_start(y, YARD_FAR_AWAY);
        float closest = 0;
        assert_int_equal(fewest_legs(y, 4 * 8 * 60, &closest), 4);
        assert_between(closest, 0.69, INFINITY);
    }
}

static void a_patrol_goes_round_a_sentry_and_leaves_it_where_it_is(void **state) {
    yard *y = *state;
    yard_lay_floor(y);
    yard_post_patrol(y, vec3(-5, 0, 0), vec3(5, 0, 0));
    yard_post(y, vec3(0, 0, 0), 0);
    yard_start(y, YARD_FAR_AWAY);
    float closest = 0;
    assert_int_equal(fewest_legs(y, 2 * 8 * 60, &closest), 2);
    assert_between(closest, 0.7, INFINITY);
    assert_near(vec_xz_length(yard_foot(y, 1)), 0, 0);
}

static void a_patrol_squeezes_past_a_sentry_in_a_doorway(void **state) {
    yard *y = *state;
    build_doorway(y, 1);
    yard_post_patrol(y, vec3(-5, 0, 0), vec3(5, 0, 0));
    yard_post(y, vec3(0, 0, 0), 0);
    yard_start(y, YARD_FAR_AWAY);
    float closest = 0;
    assert_int_equal(fewest_legs(y, 4 * 9 * 60, &closest), 4);
}

/* The longest leg is under 16 m, or 12 s; in the crush each may take twice that. */
static void patrols_never_jam_in_a_doorway_or_a_passage(void **state) {
    uint64_t seed = 7;
    for (int32_t round = 0; round < 12; round++) {
        yard *y = yard_renew(state);
        build_doorway(y, round % 2 == 0 ? 1 : 6);
        for (int32_t i = 0; i < 2 + round / 2; i++) {
            const float side = i % 2 == 0 ? 1 : -1;
            yard_post_patrol(y, vec3(side * random_between(&seed, 4, 7), 0, (float)i - 3),
                             vec3(-side * 6, 0, random_between(&seed, -3, 3)));
        }
        yard_start(y, YARD_FAR_AWAY);
        float closest = 0;
        assert_in_range(fewest_legs(y, 4 * 24 * 60, &closest), 4, 20);
    }
}

static void start_pack(yard *y, sc_vec3 hero) {
    y->params.guard.range = 30;
    y->params.guard.half_angle = 180;
    y->params.guard.occlusion = false;
    y->params.guard.damage = 0;
    y->params.guard.knockback = 0;
    for (int32_t row = 0; row < 4; row++) {
        for (int32_t file = 0; file < 3; file++) {
            yard_post(y, vec3(-3 - (float)file, 0, (float)row - 1.5f), 90);
        }
    }
    yard_start(y, hero);
}

static void a_pack_gets_through_a_doorway_and_surrounds_the_hero(void **state) {
    yard *y = *state;
    build_doorway(y, 1);
    start_pack(y, vec3(5, 0, 1));
    for (int32_t tick = 0; tick < 600; tick++) {
        yard_tick(y);
        assert_hero_is_not_entered(y);
    }
    int32_t attackers = 0;
    for (uint32_t i = 0; i < y->layout.guard_count; i++) {
        assert_between(yard_guard(y, i)->perception.distance, 0.67, 2.5);
        attackers += yard_guard(y, i)->mode == SC_GUARD_ATTACK;
    }
    assert_in_range(attackers, 5, 12);
    assert_between(closest_pair(y), 0.69, 1);

    yard_run(y, 120);
    for (uint32_t i = 0; i < y->layout.guard_count; i++) {
        assert_near(vec_length(yard_guard(y, i)->mover.velocity), 0, 0.001);
    }
}

static void a_pack_all_gets_home_through_a_doorway(void **state) {
    yard *y = *state;
    build_doorway(y, 1);
    start_pack(y, vec3(5, 0, 1));
    yard_run(y, 600);
    yard_put_hero(y, YARD_FAR_AWAY);
    yard_run(y, 30 * 60);
    for (uint32_t i = 0; i < y->layout.guard_count; i++) {
        assert_int_equal(yard_guard(y, i)->mode, SC_GUARD_PATROL);
        assert_near(vec_distance(yard_foot(y, i), y->plans[i].post), 0, 0.3);
    }
}

static void guards_posted_on_one_spot_come_apart_in_a_chase(void **state) {
    yard *y = *state;
    yard_lay_floor(y);
    for (int32_t i = 0; i < 4; i++) {
        yard_post(y, vec3(0, 0, 0), 0);
    }
    y->params.guard.knockback = 0;
    y->params.guard.damage = 0;
    yard_start(y, vec3(0, 0, 5));
    yard_run(y, 180);
    assert_between(closest_pair(y), 0.65, 2);
}

static void build_courtyard(yard *y, uint64_t *seed) {
    build_doorway(y, 1);
    arena_stairs(&y->scene, vec3(3, 0, -6), vec3(5, 1, -4.5f), TOWARD_PLUS_X, 5);
    arena_box(&y->scene, vec3(5, 0, -6), vec3(9, 1, -3));
    for (int32_t i = 0; i < 6; i++) {
        const float x = random_between(seed, -7, -2);
        const sc_vec3 low = vec3(i % 2 == 0 ? x : x + 9, 0, random_between(seed, -2, 3));
        arena_box(&y->scene, low, vec_add(low, vec3(0.6f, 0.25f * (float)(i + 1), 0.9f)));
    }
    yard_post_patrol(y, vec3(-8, 0, -5), vec3(8, 1, -5));
    yard_post_patrol(y, vec3(8, 0, 5), vec3(-8, 0, 5));
    yard_post_patrol(y, vec3(-8, 0, 0), vec3(-2, 0, -4));
    yard_post(y, vec3(2, 0, -4), 0);
    yard_post(y, vec3(-2, 0, 5), 180);
}

static void assert_all_stand_clear(const yard *y) {
    for (uint32_t i = 0; i < y->layout.guard_count; i++) {
        const sc_vec3 foot = yard_foot(y, i);
        assert_true(yard_guard(y, i)->mover.grounded);
        assert_between(
            distance_to_world(y->layout.world, vec_add_y(foot, 0.35f), vec_add_y(foot, 0.9f), 0.4f),
            0.349, 1);
    }
}

/* The hero runs, jumps and swings at random for a minute, and then leaves. */
static void after_a_brawl_every_guard_is_back_on_its_route(void **state) {
    for (uint64_t round = 0; round < 6; round++) {
        uint64_t seed = round;
        yard *y = yard_renew(state);
        build_courtyard(y, &seed);
        y->layout.pit = -1;
        yard_start(y, vec3(-3, 0, -4));
        for (int32_t turn = 0; turn < 180; turn++) {
            const sc_vec3 heading = sc_yaw_direction(random_between(&seed, 0, 360));
            const float whim = random_between(&seed, 0, 1);
            y->command =
                (sc_command){heading.x, heading.z, .jump = whim<0.15f, .attack = whim> 0.6f};
            yard_run(y, 20);
            assert_all_stand_clear(y);
        }
        y->command = (sc_command){0};
        yard_put_hero(y, YARD_FAR_AWAY);
        yard_run(y, 40 * 60);
        for (int32_t tick = 0; tick < 20 * 60; tick++) {
            yard_tick(y);
            for (uint32_t i = 0; i < y->layout.guard_count; i++) {
                assert_int_equal(yard_guard(y, i)->mode, SC_GUARD_PATROL);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        yard_test(the_hero_cannot_run_through_a_guard),
        yard_test(a_blind_guard_walks_round_the_hero),
        yard_test(patrols_pass_in_the_open_without_touching),
        yard_test(a_patrol_goes_round_a_sentry_and_leaves_it_where_it_is),
        yard_test(a_patrol_squeezes_past_a_sentry_in_a_doorway),
        yard_test(patrols_never_jam_in_a_doorway_or_a_passage),
        yard_test(a_pack_gets_through_a_doorway_and_surrounds_the_hero),
        yard_test(a_pack_all_gets_home_through_a_doorway),
        yard_test(guards_posted_on_one_spot_come_apart_in_a_chase),
        yard_test(after_a_brawl_every_guard_is_back_on_its_route),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
