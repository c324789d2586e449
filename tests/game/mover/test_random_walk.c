/* Random walks in a closed room full of junk: never in the level, and never through it. */
#include <string.h>

#include "support/junk.h"
#include "support/random_walk.h"

static void assert_in_the_room(const mover_fixture_t *fixture) {
    assert_between(fixture->mover.foot.x, -JUNK_HALF_ROOM, JUNK_HALF_ROOM);
    assert_between(fixture->mover.foot.y, -0.26, JUNK_ROOF);
    assert_between(fixture->mover.foot.z, -JUNK_HALF_ROOM, JUNK_HALF_ROOM);
}

static void roam_for_100000_ticks(mover_fixture_t *fixture, float speed) {
    random_walk_t walk = {.seed = 1, .speed = speed};
    int32_t steps = 0;
    for (uint64_t room = 0; room < 20; room++) {
        mover_fixture_reset(fixture);
        junk_build_room(&fixture->scene, room);
        mover_fixture_start(fixture, JUNK_START);
        random_walk(fixture, &walk, 5000);
        assert_in_the_room(fixture);
        assert_int_equal(fixture->touched & 7, 7);
        steps += fixture->events[SC_EVENT_STEP];
    }
    assert_true(walk.walked > 2500);
    assert_true(steps > 100);
}

static void a_long_random_walk_never_overlaps(void **state) {
    roam_for_100000_ticks(*state, MOVER_FIXTURE_SPEED);
}

static void nor_does_one_at_30_metres_a_second(void **state) {
    roam_for_100000_ticks(*state, 30);
}

/* Each is at its least, its most or its default. */
static sc_mover_params extreme_params(uint64_t *seed) {
    sc_params params = sc_params_default();
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        const sc_param *row = &SC_PARAMS[i];
        const float choices[] = {row->limits.low, row->limits.high, row->initial, row->initial};
        sc_params_apply(&params, &(sc_setting){i, choices[(size_t)random_between(seed, 0, 4)]}, 1);
    }
    return params.mover;
}

static void parameters_at_their_limits_break_nothing(void **state) {
    static const float SPEEDS[] = {0, 0.001f, MOVER_FIXTURE_SPEED, 300, 3000};
    mover_fixture_t *fixture = *state;
    junk_build_room(&fixture->scene, 1);
    random_walk_t walk = {.seed = 2};
    for (size_t i = 0; i < 150; i++) {
        fixture->params = extreme_params(&walk.seed);
        walk.speed = SPEEDS[i % COUNT_OF(SPEEDS)];
        mover_fixture_start(fixture, JUNK_START);
        random_walk(fixture, &walk, 150);
        assert_in_the_room(fixture);
    }
}

static void neither_the_cache_nor_the_log_changes_a_run(void **state) {
    mover_fixture_t *fixture = *state;
    junk_build_room(&fixture->scene, 2);
    mover_fixture_start(fixture, JUNK_START);
    const sc_mover_context bare = {&fixture->params, &fixture->scene.query_world, NULL, NULL};
    sc_mover twin = fixture->mover;
    random_walk_t walk = {.seed = 3, .speed = MOVER_FIXTURE_SPEED};
    while (fixture->tick < 10000) {
        random_walk(fixture, &walk, 1);
        sc_mover_tick(&twin, &fixture->input, &bare);
        assert_memory_equal(&twin, &fixture->mover, sizeof twin);
    }
}

/* Whether it is moving up and down on the spot, over two seconds. */
static bool wobbles(mover_fixture_t *fixture) {
    const sc_vec3 start = fixture->mover.foot;
    float farthest = 0;
    float climbed = 0;
    float dropped = 0;
    for (int32_t i = 0; i < 120 && farthest < 0.1f; i++) {
        const float y = fixture->mover.foot.y;
        mover_fixture_run(fixture, 1);
        climbed += maxf(fixture->mover.foot.y - y, 0);
        dropped += maxf(y - fixture->mover.foot.y, 0);
        farthest = maxf(farthest, vec_xz_distance(fixture->mover.foot, start));
    }
    return farthest < 0.1f && minf(climbed, dropped) > 0.03f;
}

static void it_rests_between_a_leaning_wall_and_a_ledge(void **state) {
    mover_fixture_t *fixture = *state;
    const sc_vec3 near = {-1.908f, 0.235f, -1.862f};
    const sc_vec3 far = {-1.154f, 0.235f, -3.051f};
    scene_floor(&fixture->scene);
    scene_triangle(&fixture->scene, vec3(-0.882f, 0.448f, -1.211f), near, far);
    scene_triangle(&fixture->scene, vec3(-1.746f, -0.856f, -1.759f), near, far);
    scene_triangle(&fixture->scene, vec3(-1.959f, -0.414f, -1.954f), vec3(-1.583f, 1.08f, -1.59f),
                   vec3(-2.173f, 0.893f, -2.161f));
    mover_fixture_start(fixture, vec3(-2.1694f, 0.0008f, -1.697f));
    fixture->input.wish = vec_scale(vec3(0.783f, 0, -0.622f), MOVER_FIXTURE_SPEED);
    mover_fixture_run(fixture, 60);
    const sc_vec3 rest = fixture->mover.foot;
    while (fixture->tick < 600) {
        mover_fixture_run(fixture, 1);
        assert_near(vec_distance(fixture->mover.foot, rest), 0, 0.002);
    }
    assert_between(fixture->events[SC_EVENT_STEP], 0, 1);
}

/* A few shapes still make it slip and climb again, so this holds their share down. */
static void a_steady_push_into_stray_triangles_seldom_wobbles(void **state) {
    mover_fixture_t *fixture = *state;
    uint64_t seed = 7;
    int32_t count = 0;
    for (int32_t i = 0; i < 10000; i++) {
        mover_fixture_reset(fixture);
        scene_floor(&fixture->scene);
        for (int32_t triangle = 0; triangle < 5; triangle++) {
            const sc_vec3 middle =
                random_vector(&seed, vec3(0.5f, 0, -0.8f), vec3(1.5f, 0.4f, 0.8f));
            const sc_aabb box = aabb_around(middle, 0.9f);
            const sc_vec3 a = random_vector(&seed, box.low, box.high);
            const sc_vec3 b = random_vector(&seed, box.low, box.high);
            scene_triangle(&fixture->scene, a, b, random_vector(&seed, box.low, box.high));
        }
        mover_fixture_start(fixture, vec3(-1, 0, 0));
        fixture->input.wish =
            mover_fixture_heading(random_between(&seed, -20, 20), MOVER_FIXTURE_SPEED);
        mover_fixture_run(fixture, 150);
        count += wobbles(fixture);
    }
    assert_between(count, 0, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MOVER_FIXTURE_TEST(a_long_random_walk_never_overlaps),
        MOVER_FIXTURE_TEST(nor_does_one_at_30_metres_a_second),
        MOVER_FIXTURE_TEST(parameters_at_their_limits_break_nothing),
        MOVER_FIXTURE_TEST(neither_the_cache_nor_the_log_changes_a_run),
        MOVER_FIXTURE_TEST(it_rests_between_a_leaning_wall_and_a_ledge),
        MOVER_FIXTURE_TEST(a_steady_push_into_stray_triangles_seldom_wobbles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
