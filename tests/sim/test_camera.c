#include "support/yard.h"

#include "base/trig.h"
#include "support/distance.h"

static const double FULL_ARM = 4.730;

static sc_camera *camera_of(const yard *y) {
    return &y->frame.state->camera;
}

/* Where a point falls in a square picture: both within 1 if it is in the frame. */
static bool is_in_frame(const yard *y, sc_vec3 point) {
    const sc_camera *camera = camera_of(y);
    const sc_vec3 view = vec_unit(vec_sub(camera->target, camera->lens));
    const sc_vec3 offset = vec_sub(point, camera->lens);
    const double depth = vec_dot(offset, view);
    const double half = depth * tan(y->frame.params.camera.fov * M_PI / 360);
    return depth > 0.1 && fabsf(vec_dot(offset, camera->up)) <= half &&
           fabsf(vec_dot(offset, vec_cross(view, camera->up))) <= half;
}

static bool shows_the_hero(const yard *y) {
    const sc_vec3 foot = yard_hero(y);
    bool shown = false;
    for (int32_t tenths = 2; tenths <= 8; tenths++) {
        shown |= is_in_frame(y, vec_raise(foot, y->frame.params.mover.height * (float)tenths / 10));
    }
    return shown;
}

/* Keeping the whole arm 0.15 m clear keeps the first two: the lens, and the line to the pivot. */
static void assert_three_promises(const yard *y) {
    const sc_camera *camera = camera_of(y);
    const double clear = distance_to_world(y->layout.world, camera->pivot, camera->lens, 0.2f);
    if (clear < 0.15 || !shows_the_hero(y)) {
        fail_msg("tick %d: %.4f m clear, arm %.3f, rise %.1f, pitch %.1f", y->frame.state->tick,
                 clear, camera->arm, camera->rise, camera->pitch);
    }
    assert_near(vec_distance(camera->pivot, camera->lens), camera->arm, 1e-3);
    assert_near(vec_length(camera->up), 1, 1e-3);
    assert_int_equal(camera->hero_opacity < 1, camera->arm < 0.99f * y->frame.params.camera.min);
}

static void run_keeping_promises(yard *y, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        yard_tick(y);
        assert_three_promises(y);
    }
}

static int32_t wall_behind(yard *y, float distance) {
    arena_floor(&y->scene);
    return arena_box(&y->scene, vec3(-20, 0, -distance - 1), vec3(20, 9, -distance));
}

static void in_the_open_it_stands_behind_and_above(void **state) {
    yard *y = *state;
    arena_floor(&y->scene);
    yard_start(y, vec3(0, 0, 0));
    assert_near(camera_of(y)->arm, FULL_ARM, 0.001);
    assert_near(vec_distance(camera_of(y)->lens, vec3(0, 2.45f, -4.6f)), 0, 0.01);
    assert_near(vec_distance(camera_of(y)->target, vec3(0, 0.9f, 2.2f)), 0, 0.01);
}

static void the_arm_eases_back_out_at_its_rate(void **state) {
    static const struct {
        int32_t ticks;
        double arm;
    } AFTER[] = {{1, 0.701}, {10, 1.833}, {30, 3.338}, {60, 4.267}};
    yard *y = *state;
    arena_floor(&y->scene);
    yard_start(y, vec3(0, 0, 0));
    camera_of(y)->arm = 0.55f;
    for (size_t i = 0; i < COUNT_OF(AFTER); i++) {
        yard_run(y, AFTER[i].ticks - y->frame.state->tick);
        assert_near(camera_of(y)->arm, AFTER[i].arm, 0.001);
    }
}

static void its_yaw_follows_the_hero_until_the_player_takes_it(void **state) {
    yard *y = *state;
    arena_floor(&y->scene);
    yard_start(y, vec3(0, 0, 0));
    y->frame.state->hero.mover.yaw = 90;
    yard_run(y, 60);
    assert_near(camera_of(y)->yaw, 90 * (1 - exp(-1.8)), 0.01);
    y->command = (sc_command){.steer_yaw = true, .yaw = -30};
    yard_run(y, 60);
    assert_near(camera_of(y)->yaw, -30, 0);
}

static void a_wall_pulls_it_in_and_is_named(void **state) {
    yard *y = *state;
    const int32_t wall = wall_behind(y, 2);
    yard_start(y, vec3(0, 0, 0));
    run_keeping_promises(y, 10);
    assert_near(camera_of(y)->lens.z, -2 + 0.28, 0.01);
    assert_int_equal(sc_log_find(&y->frame.log, SC_CAMERA_PULLED_IN, SC_HERO)->solid, wall);

    y->frame.params.camera.collide = false;
    yard_tick(y);
    assert_near(camera_of(y)->lens.z, -4.6, 0.01);
}

static void easing_in_never_trails_through_a_wall(void **state) {
    yard *y = *state;
    y->params.camera.pull_rate = 2;
    y->layout.start_yaw = 180;
    wall_behind(y, 1);
    yard_start(y, vec3(0, 0, 0));
    y->command = (sc_command){.steer_yaw = true, .yaw = 0};
    run_keeping_promises(y, 30);
}

static void backed_against_a_wall_it_rises_to_keep_its_least_arm(void **state) {
    yard *y = *state;
    wall_behind(y, 0.33f);
    yard_start(y, vec3(0, 0, 0));
    run_keeping_promises(y, 60);
    assert_near(camera_of(y)->arm, 0.55, 0.01);
    assert_between(camera_of(y)->lens.y, 1.75, 1.35 + 0.56);
}

static void with_no_room_at_all_the_wall_wins_and_the_hero_fades(void **state) {
    yard *y = *state;
    wall_behind(y, 0.33f);
    arena_box(&y->scene, vec3(-20, 1.3f, -1), vec3(20, 2, 20));
    yard_start(y, vec3(0, 0, 0));
    run_keeping_promises(y, 60);
    assert_between(camera_of(y)->pivot.y, 0.9, 1.3 - 0.15);
    assert_between(camera_of(y)->arm, 0, 0.5);
    assert_between(camera_of(y)->hero_opacity, 0.1, 0.7);
}

static void the_near_plane_stays_outside_a_corner(void **state) {
    yard *y = *state;
    wall_behind(y, 0.33f);
    arena_box(&y->scene, vec3(0.33f, 0, -1), vec3(1, 9, 20));
    yard_start(y, vec3(0, 0, 0));
    const float tall = 0.1f * tanf(to_radians(55) / 2);
    for (int32_t i = 0; i < 5 * 180; i++) {
        const int32_t circle = i / 180;
        y->command =
            (sc_command){.steer_yaw = true, .yaw = 2 * (float)i, .pitch = 35 * (float)circle - 60};
        run_keeping_promises(y, 1);
        const sc_camera *camera = camera_of(y);
        const sc_vec3 view = vec_unit(vec_sub(camera->target, camera->lens));
        const sc_vec3 side = vec_scale(vec_cross(view, camera->up), tall * 16 / 9);
        for (int32_t corner = 0; corner < 4; corner++) {
            sc_vec3 at = vec_along(vec_along(camera->lens, view, 0.1f), side, corner & 1 ? 1 : -1);
            at = vec_along(at, camera->up, corner & 2 ? tall : -tall);
            assert_true(at.x < 0.33f && at.z > -0.33f && at.y > 0);
        }
    }
}

static void swinging_the_pitch_at_a_wall_does_not_throw_it(void **state) {
    yard *y = *state;
    wall_behind(y, 0.33f);
    yard_start(y, vec3(0, 0, 0));
    for (int32_t pitch = -60; pitch <= 80; pitch += 2) {
        y->command = (sc_command){.steer_yaw = true, .pitch = (float)pitch};
        run_keeping_promises(y, 1);
        assert_between(camera_of(y)->arm, 0.549, FULL_ARM);
        const sc_vec3 lens = camera_of(y)->lens;
        assert_true(lens.y > 1.25f || vec_flat_distance(lens, yard_hero(y)) > 0.32f);
    }
}

static void a_thin_post_gives_one_pull_and_one_smooth_return(void **state) {
    yard *y = *state;
    arena_floor(&y->scene);
    arena_box(&y->scene, vec3(2, 0, -2.2f), vec3(2.2f, 4, -2));
    yard_start(y, vec3(0, 0, 0));
    y->command = (sc_command){.move_x = 1, .steer_yaw = true};
    int32_t turns = 0;
    float heading = 0;
    float shortest = 99;
    for (int32_t i = 0; i < 240; i++) {
        const float before = camera_of(y)->arm;
        run_keeping_promises(y, 1);
        const float change = camera_of(y)->arm - before;
        assert_between(change, -FULL_ARM, FULL_ARM * (1 - exp(-2.2 / 60)));
        if (fabsf(change) > 1e-4f) {
            turns += change * heading <= 0;
            heading = change;
        }
        shortest = minf(shortest, camera_of(y)->arm);
    }
    assert_int_equal(turns, 2);
    assert_between(shortest, 1.7, 2);
}

static void stairs_do_not_jolt_the_pivot(void **state) {
    yard *y = *state;
    arena_floor(&y->scene);
    arena_box(&y->scene, vec3(-2, 0, 1), vec3(2, 0.3f, 9));
    yard_start(y, vec3(0, 0, 0));
    y->command.move_z = 1;
    for (int32_t i = 0; i < 90; i++) {
        const float before = camera_of(y)->pivot.y;
        yard_tick(y);
        assert_between(camera_of(y)->pivot.y - before, -1e-3, 0.3 * (1 - exp(-22.0 / 60)) + 1e-3);
    }
    assert_near(camera_of(y)->pivot.y, 0.3 + 1.35, 0.01);
}

/* A room with low roofs, posts, steps, a sloping roof and an acute corner. */
static void build_warren(arena *scene, uint64_t *seed) {
    arena_box(scene, vec3(-8, -1, -8), vec3(8, 0, 8));
    arena_box(scene, vec3(-8, 5, -8), vec3(8, 6, 8));
    for (int32_t side = -1; side <= 1; side += 2) {
        arena_box(scene, vec3(7 * (float)side, 0, -8), vec3(8 * (float)side, 5, 8));
        arena_box(scene, vec3(-8, 0, 7 * (float)side), vec3(8, 5, 8 * (float)side));
    }
    arena_box(scene, vec3(-7, 1.28f, -7), vec3(-3, 1.6f, -2));
    arena_box(scene, vec3(3, 1.7f, -7), vec3(7, 1.72f, -3));
    arena_quad(scene, vec3(-7, 0.8f, 7), vec3(-7, 0.8f, 3), vec3(-2, 2.5f, 3), vec3(-2, 2.5f, 7));
    arena_quad(scene, vec3(7, 0, 7), vec3(7, 4, 7), vec3(1, 4, 4.5f), vec3(1, 0, 4.5f));
    arena_stairs(scene, vec3(2, 0, -1), vec3(5, 1.5f, 1), TOWARD_PLUS_X, 6);
    for (int32_t i = 0; i < 8; i++) {
        const sc_vec3 post = vec3(random_between(seed, -6, 6), 0, random_between(seed, 1, 6));
        arena_box(scene, post, vec_add(post, vec3(0.05f, 3, 0.05f)));
    }
}

static void play_at_random(yard *y, uint64_t *seed) {
    if (random_between(seed, 0, 1) < 0.03f) {
        y->command =
            (sc_command){.move_x = random_between(seed, -1.5f, 1.5f),
                         .move_z = random_between(seed, -1.5f, 1.5f),
                         .yaw = random_between(seed, -180, 180),
                         .pitch = random_between(seed, -1, 1) * random_between(seed, 0, 89),
                         .jump = random_between(seed, 0, 1) < 0.2f,
                         .steer_yaw = random_between(seed, 0, 1) < 0.6f};
    }
    if (y->frame.state->tick % 5000 == 4999) {
        y->frame.params.camera.radius = random_between(seed, 0.15f, 1);
        y->frame.params.camera.distance = random_between(seed, 2.5f, 7);
        y->frame.params.camera.return_rate = random_between(seed, 0.5f, 8);
    }
}

static void random_play_keeps_the_three_promises(void **state) {
    yard *y = *state;
    uint64_t seed = 3;
    build_warren(&y->scene, &seed);
    yard_start(y, vec3(0, 0, -2));
    int32_t ducked = 0;
    int32_t raised = 0;
    int32_t squeezed = 0;
    for (int32_t i = 0; i < 100000; i++) {
        play_at_random(y, &seed);
        run_keeping_promises(y, 1);
        ducked += sc_log_find(&y->frame.log, SC_CAMERA_DUCKED, SC_HERO) != NULL;
        raised += sc_log_find(&y->frame.log, SC_CAMERA_RAISED, SC_HERO) != NULL;
        squeezed += sc_log_find(&y->frame.log, SC_CAMERA_SQUEEZED, SC_HERO) != NULL;
    }
    assert_true(ducked > 1000 && raised > 1000 && squeezed > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        yard_test(in_the_open_it_stands_behind_and_above),
        yard_test(the_arm_eases_back_out_at_its_rate),
        yard_test(its_yaw_follows_the_hero_until_the_player_takes_it),
        yard_test(a_wall_pulls_it_in_and_is_named),
        yard_test(easing_in_never_trails_through_a_wall),
        yard_test(backed_against_a_wall_it_rises_to_keep_its_least_arm),
        yard_test(with_no_room_at_all_the_wall_wins_and_the_hero_fades),
        yard_test(the_near_plane_stays_outside_a_corner),
        yard_test(swinging_the_pitch_at_a_wall_does_not_throw_it),
        yard_test(a_thin_post_gives_one_pull_and_one_smooth_return),
        yard_test(stairs_do_not_jolt_the_pivot),
        yard_test(random_play_keeps_the_three_promises),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
