/* Guards with each other and with the hero: nobody is walked through, and nobody is jammed. */
#include "base/trig.h"
#include "support/distance.h"
#include "support/guard_fixture.h"

static float closest_pair(const guard_fixture_t *fixture) {
    float closest = INFINITY;
    for (uint32_t a = 0; a < fixture->desc.guard_count; a++) {
        for (uint32_t b = 0; b < a; b++) {
            closest = minf(closest, vec_distance(guard_fixture_foot(fixture, a),
                                                 guard_fixture_foot(fixture, b)));
        }
    }
    return closest;
}

static void assert_hero_is_not_entered(const guard_fixture_t *fixture) {
    for (uint32_t i = 0; i < fixture->desc.guard_count; i++) {
        assert_between(vec_distance(guard_fixture_foot(fixture, i), guard_fixture_hero(fixture)),
                       0.32 + 0.35 - 0.002, INFINITY);
    }
}

/* A wall across x = 0, with a way through that is one tile wide. */
static void build_doorway(guard_fixture_t *fixture, float depth) {
    scene_box(&fixture->scene, vec3(-9, -1, -6), vec3(9, 0, 6));
    scene_box(&fixture->scene, vec3(-depth / 2, 0, -6), vec3(depth / 2, 2, -0.5f));
    scene_box(&fixture->scene, vec3(-depth / 2, 0, 0.5f), vec3(depth / 2, 2, 6));
}

/* Gives the fewest times that any guard went from one end of its patrol to the other. */
static int32_t fewest_legs(guard_fixture_t *fixture, int32_t ticks, float *closest) {
    int32_t legs[GUARD_FIXTURE_GUARDS] = {0};
    int32_t fewest = INT32_MAX;
    *closest = INFINITY;
    for (int32_t tick = 0; tick < ticks; tick++) {
        guard_fixture_tick(fixture);
        *closest = minf(*closest, closest_pair(fixture));
        for (uint32_t i = 0; i < fixture->desc.guard_count; i++) {
            assert_int_equal(guard_fixture_guard(fixture, i)->mode, SC_GUARD_PATROL);
            legs[i] += vec_distance(guard_fixture_foot(fixture, i),
                                    fixture->patrols[i][(legs[i] + 1) % 2]) < 0.21f;
        }
    }
    for (uint32_t i = 0; i < fixture->desc.guard_count; i++) {
        fewest = fixture->descs[i].patrol_count > 0 ? mini(fewest, legs[i]) : fewest;
    }
    return fewest;
}

static void the_hero_cannot_run_through_a_guard(void **state) {
    guard_fixture_t *fixture = *state;
    build_doorway(fixture, 4);
    fixture->params.guard.range = 0;
    fixture->params.noise.sneak = true;
    fixture->params.vitals.speed = 30;
    guard_fixture_post(fixture, vec3(0, 0, 0), 0);
    guard_fixture_start(fixture, vec3(-6, 0, 0));
    fixture->command.move_x = 1;
    for (int32_t tick = 0; tick < 180; tick++) {
        guard_fixture_tick(fixture);
        assert_hero_is_not_entered(fixture);
    }
    assert_between(guard_fixture_hero(fixture).x, -0.67, -0.6);
    assert_near(vec_xz_length(guard_fixture_foot(fixture, 0)), 0, 0);
}

static void a_blind_guard_walks_round_the_hero(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    fixture->params.guard.range = 0;
    guard_fixture_post_patrol(fixture, vec3(-3, 0, 0), vec3(3, 0, 0));
    guard_fixture_start(fixture, vec3(0, 0, 0));
    while (guard_fixture_foot(fixture, 0).x < 2.7f) {
        guard_fixture_tick(fixture);
        assert_hero_is_not_entered(fixture);
        assert_int_equal(guard_fixture_guard(fixture, 0)->mode, SC_GUARD_PATROL);
        assert_in_range(fixture->game->header->tick, 1, 330);
    }
    assert_near(vec_xz_length(guard_fixture_hero(fixture)), 0, 0);
}

/* A leg of 10 m takes under 8 s. */
static void patrols_pass_in_the_open_without_touching(void **state) {
    static const float BEARINGS[] = {180, 175, 135, 90, 45};
    for (size_t i = 0; i < COUNT_OF(BEARINGS); i++) {
        guard_fixture_t *fixture = guard_fixture_renew(state);
        const sc_vec3 end = vec_scale(sc_yaw_direction(BEARINGS[i]), 5);
        guard_fixture_add_floor(fixture);
        guard_fixture_post_patrol(fixture, vec3(0, 0, -5), vec3(0, 0, 5));
        guard_fixture_post_patrol(fixture, vec_scale(end, -1), end);
        guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
        float closest = 0;
        assert_int_equal(fewest_legs(fixture, 4 * 8 * 60, &closest), 4);
        assert_between(closest, 0.69, INFINITY);
    }
}

static void a_patrol_goes_round_a_guard_actor_and_leaves_it_where_it_is(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    guard_fixture_post_patrol(fixture, vec3(-5, 0, 0), vec3(5, 0, 0));
    guard_fixture_post(fixture, vec3(0, 0, 0), 0);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    float closest = 0;
    assert_int_equal(fewest_legs(fixture, 2 * 8 * 60, &closest), 2);
    assert_between(closest, 0.7, INFINITY);
    assert_near(vec_xz_length(guard_fixture_foot(fixture, 1)), 0, 0);
}

static void a_patrol_squeezes_past_a_guard_actor_in_a_doorway(void **state) {
    guard_fixture_t *fixture = *state;
    build_doorway(fixture, 1);
    guard_fixture_post_patrol(fixture, vec3(-5, 0, 0), vec3(5, 0, 0));
    guard_fixture_post(fixture, vec3(0, 0, 0), 0);
    guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
    float closest = 0;
    assert_int_equal(fewest_legs(fixture, 4 * 9 * 60, &closest), 4);
}

/* The longest leg is under 16 m, or 12 s; in the crush each may take twice that. */
static void patrols_never_jam_in_a_doorway_or_a_passage(void **state) {
    uint64_t seed = 7;
    for (int32_t round = 0; round < 12; round++) {
        guard_fixture_t *fixture = guard_fixture_renew(state);
        build_doorway(fixture, round % 2 == 0 ? 1 : 6);
        for (int32_t i = 0; i < 2 + round / 2; i++) {
            const float side = i % 2 == 0 ? 1 : -1;
            guard_fixture_post_patrol(fixture,
                                      vec3(side * random_between(&seed, 4, 7), 0, (float)i - 3),
                                      vec3(-side * 6, 0, random_between(&seed, -3, 3)));
        }
        guard_fixture_start(fixture, GUARD_FIXTURE_FAR_AWAY);
        float closest = 0;
        assert_in_range(fewest_legs(fixture, 4 * 24 * 60, &closest), 4, 20);
    }
}

static void start_pack(guard_fixture_t *fixture, sc_vec3 hero) {
    fixture->params.guard.range = 30;
    fixture->params.guard.half_angle = 180;
    fixture->params.guard.occlusion = false;
    fixture->params.guard.damage = 0;
    fixture->params.guard.knockback = 0;
    for (int32_t row = 0; row < 4; row++) {
        for (int32_t file = 0; file < 3; file++) {
            guard_fixture_post(fixture, vec3(-3 - (float)file, 0, (float)row - 1.5f), 90);
        }
    }
    guard_fixture_start(fixture, hero);
}

static void a_pack_gets_through_a_doorway_and_surrounds_the_hero(void **state) {
    guard_fixture_t *fixture = *state;
    build_doorway(fixture, 1);
    start_pack(fixture, vec3(5, 0, 1));
    for (int32_t tick = 0; tick < 600; tick++) {
        guard_fixture_tick(fixture);
        assert_hero_is_not_entered(fixture);
    }
    int32_t attackers = 0;
    for (uint32_t i = 0; i < fixture->desc.guard_count; i++) {
        assert_between(guard_fixture_guard(fixture, i)->perception.distance, 0.67, 2.5);
        attackers += guard_fixture_guard(fixture, i)->mode == SC_GUARD_ATTACK;
    }
    assert_in_range(attackers, 5, 12);
    assert_between(closest_pair(fixture), 0.69, 1);

    guard_fixture_run(fixture, 120);
    for (uint32_t i = 0; i < fixture->desc.guard_count; i++) {
        assert_near(vec_length(guard_fixture_guard(fixture, i)->mover.velocity), 0, 0.001);
    }
}

static void a_pack_all_gets_home_through_a_doorway(void **state) {
    guard_fixture_t *fixture = *state;
    build_doorway(fixture, 1);
    start_pack(fixture, vec3(5, 0, 1));
    guard_fixture_run(fixture, 600);
    guard_fixture_put_hero(fixture, GUARD_FIXTURE_FAR_AWAY);
    guard_fixture_run(fixture, 30 * 60);
    for (uint32_t i = 0; i < fixture->desc.guard_count; i++) {
        assert_int_equal(guard_fixture_guard(fixture, i)->mode, SC_GUARD_PATROL);
        assert_near(vec_distance(guard_fixture_foot(fixture, i), fixture->descs[i].post), 0, 0.3);
    }
}

static void guards_posted_on_one_spot_come_apart_in_a_chase(void **state) {
    guard_fixture_t *fixture = *state;
    guard_fixture_add_floor(fixture);
    for (int32_t i = 0; i < 4; i++) {
        guard_fixture_post(fixture, vec3(0, 0, 0), 0);
    }
    fixture->params.guard.knockback = 0;
    fixture->params.guard.damage = 0;
    guard_fixture_start(fixture, vec3(0, 0, 5));
    guard_fixture_run(fixture, 180);
    assert_between(closest_pair(fixture), 0.65, 2);
}

static void build_courtyard(guard_fixture_t *fixture, uint64_t *seed) {
    build_doorway(fixture, 1);
    scene_stairs(&fixture->scene, vec3(3, 0, -6), vec3(5, 1, -4.5f), TOWARD_PLUS_X, 5);
    scene_box(&fixture->scene, vec3(5, 0, -6), vec3(9, 1, -3));
    for (int32_t i = 0; i < 6; i++) {
        const float x = random_between(seed, -7, -2);
        const sc_vec3 low = vec3(i % 2 == 0 ? x : x + 9, 0, random_between(seed, -2, 3));
        scene_box(&fixture->scene, low, vec_add(low, vec3(0.6f, 0.25f * (float)(i + 1), 0.9f)));
    }
    guard_fixture_post_patrol(fixture, vec3(-8, 0, -5), vec3(8, 1, -5));
    guard_fixture_post_patrol(fixture, vec3(8, 0, 5), vec3(-8, 0, 5));
    guard_fixture_post_patrol(fixture, vec3(-8, 0, 0), vec3(-2, 0, -4));
    guard_fixture_post(fixture, vec3(2, 0, -4), 0);
    guard_fixture_post(fixture, vec3(-2, 0, 5), 180);
}

static void assert_all_stand_clear(const guard_fixture_t *fixture) {
    for (uint32_t i = 0; i < fixture->desc.guard_count; i++) {
        const sc_vec3 foot = guard_fixture_foot(fixture, i);
        assert_true(guard_fixture_guard(fixture, i)->mover.grounded);
        assert_between(distance_to_world(fixture->desc.world, vec_add_y(foot, 0.35f),
                                         vec_add_y(foot, 0.9f), 0.4f),
                       0.349, 1);
    }
}

/* The hero runs, jumps and swings at random for a minute, and then leaves. */
static void after_a_brawl_every_guard_is_back_on_its_route(void **state) {
    for (uint64_t round = 0; round < 6; round++) {
        uint64_t seed = round;
        guard_fixture_t *fixture = guard_fixture_renew(state);
        build_courtyard(fixture, &seed);
        fixture->desc.pit = -1;
        guard_fixture_start(fixture, vec3(-3, 0, -4));
        for (int32_t turn = 0; turn < 180; turn++) {
            const sc_vec3 heading = sc_yaw_direction(random_between(&seed, 0, 360));
            const float whim = random_between(&seed, 0, 1);
            fixture->command =
                (sc_command){heading.x, heading.z, .jump = whim<0.15f, .attack = whim> 0.6f};
            guard_fixture_run(fixture, 20);
            assert_all_stand_clear(fixture);
        }
        fixture->command = (sc_command){0};
        guard_fixture_put_hero(fixture, GUARD_FIXTURE_FAR_AWAY);
        guard_fixture_run(fixture, 40 * 60);
        for (int32_t tick = 0; tick < 20 * 60; tick++) {
            guard_fixture_tick(fixture);
            for (uint32_t i = 0; i < fixture->desc.guard_count; i++) {
                assert_int_equal(guard_fixture_guard(fixture, i)->mode, SC_GUARD_PATROL);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        guard_fixture_test(the_hero_cannot_run_through_a_guard),
        guard_fixture_test(a_blind_guard_walks_round_the_hero),
        guard_fixture_test(patrols_pass_in_the_open_without_touching),
        guard_fixture_test(a_patrol_goes_round_a_guard_actor_and_leaves_it_where_it_is),
        guard_fixture_test(a_patrol_squeezes_past_a_guard_actor_in_a_doorway),
        guard_fixture_test(patrols_never_jam_in_a_doorway_or_a_passage),
        guard_fixture_test(a_pack_gets_through_a_doorway_and_surrounds_the_hero),
        guard_fixture_test(a_pack_all_gets_home_through_a_doorway),
        guard_fixture_test(guards_posted_on_one_spot_come_apart_in_a_chase),
        guard_fixture_test(after_a_brawl_every_guard_is_back_on_its_route),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
