/* Random walks in a closed room full of junk: never in the level, and never through it. */
#include <string.h>

#include "support/junk.h"
#include "support/roam.h"

static void assert_in_the_room(const rig *r) {
    assert_between(r->mover.foot.x, -JUNK_HALF_ROOM, JUNK_HALF_ROOM);
    assert_between(r->mover.foot.y, -0.26, JUNK_ROOF);
    assert_between(r->mover.foot.z, -JUNK_HALF_ROOM, JUNK_HALF_ROOM);
}

static void roam_for_100000_ticks(rig *r, float speed) {
    roaming walk = {.seed = 1, .speed = speed};
    int32_t steps = 0;
    for (uint64_t room = 0; room < 20; room++) {
        rig_reset(r);
        junk_build_room(&r->scene, room);
        rig_start(r, JUNK_START);
        roam(r, &walk, 5000);
        assert_in_the_room(r);
        assert_int_equal(r->touched & 7, 7);
        steps += r->events[SC_EVENT_STEP];
    }
    assert_true(walk.walked > 2500);
    assert_true(steps > 100);
}

static void a_long_random_walk_never_overlaps(void **state) {
    roam_for_100000_ticks(*state, RIG_SPEED);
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
    static const float SPEEDS[] = {0, 0.001f, RIG_SPEED, 300, 3000};
    rig *r = *state;
    junk_build_room(&r->scene, 1);
    roaming walk = {.seed = 2};
    for (size_t i = 0; i < 150; i++) {
        r->params = extreme_params(&walk.seed);
        walk.speed = SPEEDS[i % COUNT_OF(SPEEDS)];
        rig_start(r, JUNK_START);
        roam(r, &walk, 150);
        assert_in_the_room(r);
    }
}

static void neither_the_cache_nor_the_log_changes_a_run(void **state) {
    rig *r = *state;
    junk_build_room(&r->scene, 2);
    rig_start(r, JUNK_START);
    const sc_mover_context bare = {&r->params, &r->scene.space, NULL, NULL};
    sc_mover twin = r->mover;
    roaming walk = {.seed = 3, .speed = RIG_SPEED};
    while (r->tick < 10000) {
        roam(r, &walk, 1);
        sc_mover_tick(&twin, &r->drive, &bare);
        assert_memory_equal(&twin, &r->mover, sizeof twin);
    }
}

/* Whether it is moving up and down on the spot, over two seconds. */
static bool wobbles(rig *r) {
    const sc_vec3 start = r->mover.foot;
    float farthest = 0;
    float climbed = 0;
    float dropped = 0;
    for (int32_t i = 0; i < 120 && farthest < 0.1f; i++) {
        const float y = r->mover.foot.y;
        rig_run(r, 1);
        climbed += maxf(r->mover.foot.y - y, 0);
        dropped += maxf(y - r->mover.foot.y, 0);
        farthest = maxf(farthest, vec_xz_distance(r->mover.foot, start));
    }
    return farthest < 0.1f && minf(climbed, dropped) > 0.03f;
}

static void it_rests_between_a_leaning_wall_and_a_ledge(void **state) {
    rig *r = *state;
    const sc_vec3 near = {-1.908f, 0.235f, -1.862f};
    const sc_vec3 far = {-1.154f, 0.235f, -3.051f};
    arena_floor(&r->scene);
    arena_triangle(&r->scene, vec3(-0.882f, 0.448f, -1.211f), near, far);
    arena_triangle(&r->scene, vec3(-1.746f, -0.856f, -1.759f), near, far);
    arena_triangle(&r->scene, vec3(-1.959f, -0.414f, -1.954f), vec3(-1.583f, 1.08f, -1.59f),
                   vec3(-2.173f, 0.893f, -2.161f));
    rig_start(r, vec3(-2.1694f, 0.0008f, -1.697f));
    r->drive.wish = vec_scale(vec3(0.783f, 0, -0.622f), RIG_SPEED);
    rig_run(r, 60);
    const sc_vec3 rest = r->mover.foot;
    while (r->tick < 600) {
        rig_run(r, 1);
        assert_near(vec_distance(r->mover.foot, rest), 0, 0.002);
    }
    assert_between(r->events[SC_EVENT_STEP], 0, 1);
}

/* A few shapes still make it slip and climb again, so this holds their share down. */
static void a_steady_push_into_stray_triangles_seldom_wobbles(void **state) {
    rig *r = *state;
    uint64_t seed = 7;
    int32_t count = 0;
    for (int32_t i = 0; i < 10000; i++) {
        rig_reset(r);
        arena_floor(&r->scene);
        for (int32_t triangle = 0; triangle < 5; triangle++) {
            const sc_vec3 middle =
                random_vector(&seed, vec3(0.5f, 0, -0.8f), vec3(1.5f, 0.4f, 0.8f));
            const sc_aabb box = aabb_around(middle, 0.9f);
            const sc_vec3 a = random_vector(&seed, box.low, box.high);
            const sc_vec3 b = random_vector(&seed, box.low, box.high);
            arena_triangle(&r->scene, a, b, random_vector(&seed, box.low, box.high));
        }
        rig_start(r, vec3(-1, 0, 0));
        r->drive.wish = rig_heading(random_between(&seed, -20, 20), RIG_SPEED);
        rig_run(r, 150);
        count += wobbles(r);
    }
    assert_between(count, 0, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_long_random_walk_never_overlaps),
        RIG_TEST(nor_does_one_at_30_metres_a_second),
        RIG_TEST(parameters_at_their_limits_break_nothing),
        RIG_TEST(neither_the_cache_nor_the_log_changes_a_run),
        RIG_TEST(it_rests_between_a_leaning_wall_and_a_ledge),
        RIG_TEST(a_steady_push_into_stray_triangles_seldom_wobbles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
