/* Random walks in a closed room full of junk: never in the level, and never through it. */
#include <string.h>

#include "base/trig.h"
#include "support/roam.h"

static const float HALF_ROOM = 9;
static const float ROOF = 12;
static const sc_vec3 START = {0, 6.5f, 0};

static sc_vec3 random_vector(uint64_t *seed, sc_vec3 low, sc_vec3 high) {
    const float x = random_between(seed, low.x, high.x);
    const float y = random_between(seed, low.y, high.y);
    return vec3(x, y, random_between(seed, low.z, high.z));
}

static float lumpy(float x, float z) {
    return 0.25f * sc_sin(1.7f * x + z * z) * sc_cos(2.3f * z);
}

static void add_junk(arena *scene, int32_t kind, uint64_t *seed) {
    const sc_vec3 low =
        random_vector(seed, vec3(-HALF_ROOM, -0.5f, -HALF_ROOM), vec3(HALF_ROOM, 0, HALF_ROOM));
    const sc_vec3 high =
        vec_add(low, random_vector(seed, vec3(0.02f, 0.4f, 0.02f), vec3(2.5f, 2, 2.5f)));
    const sc_vec3 stray = random_vector(seed, vec3(low.x, 0, high.z), vec3(high.x, 2, high.z + 2));
    const arena_side up = (arena_side)random_between(seed, 0, 4);
    switch (kind % 5) {
    case 0:
        arena_box(scene, low, high);
        break;
    case 1:
        arena_box(scene, vec_raise(low, 1.5f), vec_raise(high, 1.5f));
        break;
    case 2:
        arena_ramp(scene, low, high, up);
        break;
    case 3:
        arena_stairs(scene, low, high, up, 4);
        break;
    default:
        arena_triangle(scene, low, high, stray);
    }
}

/* Its walls have no thickness, so that anything which tunnels gets out. */
static void build_room(arena *scene, uint64_t seed) {
    const float h = HALF_ROOM;
    arena_box(scene, vec3(-h, -1, -h), vec3(h, ROOF, h));
    arena_terrain(scene, 12, 2 * h / 12, lumpy);
    for (int32_t i = 0; i < 45; i++) {
        add_junk(scene, i, &seed);
    }
}

static void assert_in_the_room(const rig *r) {
    assert_between(r->mover.foot.x, -HALF_ROOM, HALF_ROOM);
    assert_between(r->mover.foot.y, -0.26, ROOF);
    assert_between(r->mover.foot.z, -HALF_ROOM, HALF_ROOM);
}

static void roam_for_100000_ticks(rig *r, float speed) {
    roaming walk = {.seed = 1, .speed = speed};
    int32_t steps = 0;
    for (uint64_t room = 0; room < 20; room++) {
        rig_reset(r);
        build_room(&r->scene, room);
        rig_start(r, START);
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
    build_room(&r->scene, 1);
    roaming walk = {.seed = 2};
    for (size_t i = 0; i < 150; i++) {
        r->params = extreme_params(&walk.seed);
        walk.speed = SPEEDS[i % COUNT_OF(SPEEDS)];
        rig_start(r, START);
        roam(r, &walk, 150);
        assert_in_the_room(r);
    }
}

static void neither_the_cache_nor_the_log_changes_a_run(void **state) {
    rig *r = *state;
    build_room(&r->scene, 2);
    rig_start(r, START);
    const sc_mover_context bare = {&r->params, &r->scene.space, NULL, NULL};
    sc_mover twin = r->mover;
    roaming walk = {.seed = 3, .speed = RIG_SPEED};
    while (r->tick < 10000) {
        roam(r, &walk, 1);
        sc_mover_tick(&twin, &r->drive, &bare);
        assert_memory_equal(&twin, &r->mover, sizeof twin);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_long_random_walk_never_overlaps),
        RIG_TEST(nor_does_one_at_30_metres_a_second),
        RIG_TEST(parameters_at_their_limits_break_nothing),
        RIG_TEST(neither_the_cache_nor_the_log_changes_a_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
