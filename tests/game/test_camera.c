#include "support/guard_fixture.h"

#include "base/trig.h"
#include "support/distance.h"

static const double FULL_ARM = 4.730;

static sc_camera *camera_of(const guard_fixture_t *fixture) {
    return &fixture->game->cameras[0];
}

/* Where a point falls in a square picture: both within 1 if it is in the frame. */
static bool is_in_frame(const guard_fixture_t *fixture, sc_vec3 point) {
    const sc_camera *camera = camera_of(fixture);
    const sc_vec3 view = vec_normalize(vec_sub(camera->target, camera->position));
    const sc_vec3 offset = vec_sub(point, camera->position);
    const double depth = vec_dot(offset, view);
    const double half = depth * tan(fixture->game->params.camera.fov * M_PI / 360);
    return depth > 0.1 && fabsf(vec_dot(offset, camera->up)) <= half &&
           fabsf(vec_dot(offset, vec_cross(view, camera->up))) <= half;
}

static bool shows_the_hero(const guard_fixture_t *fixture) {
    const sc_vec3 foot = guard_fixture_hero(fixture);
    bool shown = false;
    for (int32_t tenths = 2; tenths <= 8; tenths++) {
        shown |= is_in_frame(
            fixture, vec_add_y(foot, fixture->game->heroes[0].mover.height * (float)tenths / 10));
    }
    return shown;
}

/* Keeping the whole arm 0.15 m clear keeps the first two: the camera, and the line to the pivot. */
static void assert_three_promises(const guard_fixture_t *fixture) {
    const sc_camera *camera = camera_of(fixture);
    const double clear =
        distance_to_world(fixture->desc.world, camera->pivot, camera->position, 0.2f);
    if (clear < 0.15 || !shows_the_hero(fixture)) {
        fail_msg("tick %d: %.4f m clear, arm %.3f, rise %.1f, pitch %.1f",
                 fixture->game->header->tick, clear, camera->arm, camera->rise, camera->aim.pitch);
    }
    assert_near(vec_distance(camera->pivot, camera->position), camera->arm, 1e-3);
    assert_near(vec_length(camera->up), 1, 1e-3);
    assert_int_equal(camera->hero_opacity < 1,
                     camera->arm < 0.99f * fixture->game->params.camera.min);
}

static void run_keeping_promises(guard_fixture_t *fixture, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        guard_fixture_tick(fixture);
        assert_three_promises(fixture);
    }
}

static int32_t wall_behind(guard_fixture_t *fixture, float distance) {
    scene_floor(&fixture->scene);
    return scene_box(&fixture->scene, vec3(-20, 0, -distance - 1), vec3(20, 9, -distance));
}

static void in_the_open_it_stands_behind_and_above(void **state) {
    guard_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    guard_fixture_start(fixture, vec3(0, 0, 0));
    assert_near(camera_of(fixture)->arm, FULL_ARM, 0.001);
    assert_near(vec_distance(camera_of(fixture)->position, vec3(0, 2.45f, -4.6f)), 0, 0.01);
    assert_near(vec_distance(camera_of(fixture)->target, vec3(0, 0.9f, 2.2f)), 0, 0.01);
}

static void the_arm_eases_back_out_at_its_rate(void **state) {
    static const struct {
        int32_t ticks;
        double arm;
    } AFTER[] = {{1, 0.701}, {10, 1.833}, {30, 3.338}, {60, 4.267}};
    guard_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    guard_fixture_start(fixture, vec3(0, 0, 0));
    camera_of(fixture)->arm = 0.55f;
    for (size_t i = 0; i < COUNT_OF(AFTER); i++) {
        guard_fixture_run(fixture, AFTER[i].ticks - fixture->game->header->tick);
        assert_near(camera_of(fixture)->arm, AFTER[i].arm, 0.001);
    }
}

static void its_yaw_follows_the_hero_until_the_player_takes_it(void **state) {
    guard_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    guard_fixture_start(fixture, vec3(0, 0, 0));
    fixture->game->heroes[0].mover.yaw = 90;
    guard_fixture_run(fixture, 60);
    assert_near(camera_of(fixture)->aim.yaw, 90 * (1 - exp(-1.8)), 0.01);
    fixture->command = (sc_command){.steer_yaw = true, .yaw = -30};
    guard_fixture_run(fixture, 60);
    assert_near(camera_of(fixture)->aim.yaw, -30, 0);
}

static void a_wall_pulls_it_in_and_is_named(void **state) {
    guard_fixture_t *fixture = *state;
    const int32_t wall = wall_behind(fixture, 2);
    guard_fixture_start(fixture, vec3(0, 0, 0));
    run_keeping_promises(fixture, 10);
    assert_near(camera_of(fixture)->position.z, -2 + 0.28, 0.01);
    assert_int_equal(sc_log_find(&fixture->game->log, SC_CAMERA_PULLED_IN, SC_HERO)->solid, wall);

    fixture->game->params.camera.collide = false;
    guard_fixture_tick(fixture);
    assert_near(camera_of(fixture)->position.z, -4.6, 0.01);
}

static void easing_in_never_trails_through_a_wall(void **state) {
    guard_fixture_t *fixture = *state;
    fixture->params.camera.pull_rate = 2;
    fixture->desc.start_yaw = 180;
    wall_behind(fixture, 1);
    guard_fixture_start(fixture, vec3(0, 0, 0));
    fixture->command = (sc_command){.steer_yaw = true, .yaw = 0};
    run_keeping_promises(fixture, 30);
}

static void backed_against_a_wall_it_rises_to_keep_its_least_arm(void **state) {
    guard_fixture_t *fixture = *state;
    wall_behind(fixture, 0.33f);
    guard_fixture_start(fixture, vec3(0, 0, 0));
    run_keeping_promises(fixture, 60);
    assert_near(camera_of(fixture)->arm, 0.55, 0.01);
    assert_between(camera_of(fixture)->position.y, 1.75, 1.35 + 0.56);
}

static void with_no_room_at_all_the_wall_wins_and_the_hero_fades(void **state) {
    guard_fixture_t *fixture = *state;
    wall_behind(fixture, 0.33f);
    scene_box(&fixture->scene, vec3(-20, 1.3f, -1), vec3(20, 2, 20));
    guard_fixture_start(fixture, vec3(0, 0, 0));
    run_keeping_promises(fixture, 60);
    assert_between(camera_of(fixture)->pivot.y, 0.9, 1.3 - 0.15);
    assert_between(camera_of(fixture)->arm, 0, 0.5);
    assert_between(camera_of(fixture)->hero_opacity, 0.1, 0.7);
}

static void the_near_plane_stays_outside_a_corner(void **state) {
    guard_fixture_t *fixture = *state;
    wall_behind(fixture, 0.33f);
    scene_box(&fixture->scene, vec3(0.33f, 0, -1), vec3(1, 9, 20));
    guard_fixture_start(fixture, vec3(0, 0, 0));
    const float tall = 0.1f * tanf(to_radians(55) / 2);
    for (int32_t i = 0; i < 5 * 180; i++) {
        const int32_t circle = i / 180;
        fixture->command =
            (sc_command){.steer_yaw = true, .yaw = 2 * (float)i, .pitch = 35 * (float)circle - 60};
        run_keeping_promises(fixture, 1);
        const sc_camera *camera = camera_of(fixture);
        const sc_vec3 view = vec_normalize(vec_sub(camera->target, camera->position));
        const sc_vec3 side = vec_scale(vec_cross(view, camera->up), tall * 16 / 9);
        for (int32_t corner = 0; corner < 4; corner++) {
            sc_vec3 at =
                vec_mul_add(vec_mul_add(camera->position, view, 0.1f), side, corner & 1 ? 1 : -1);
            at = vec_mul_add(at, camera->up, corner & 2 ? tall : -tall);
            assert_true(at.x < 0.33f && at.z > -0.33f && at.y > 0);
        }
    }
}

static void swinging_the_pitch_at_a_wall_does_not_throw_it(void **state) {
    guard_fixture_t *fixture = *state;
    wall_behind(fixture, 0.33f);
    guard_fixture_start(fixture, vec3(0, 0, 0));
    for (int32_t pitch = -60; pitch <= 80; pitch += 2) {
        fixture->command = (sc_command){.steer_yaw = true, .pitch = (float)pitch};
        run_keeping_promises(fixture, 1);
        assert_between(camera_of(fixture)->arm, 0.549, FULL_ARM);
        const sc_vec3 camera = camera_of(fixture)->position;
        assert_true(camera.y > 1.25f ||
                    vec_xz_distance(camera, guard_fixture_hero(fixture)) > 0.32f);
    }
}

static void a_thin_post_gives_one_pull_and_one_smooth_return(void **state) {
    guard_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    scene_box(&fixture->scene, vec3(2, 0, -2.2f), vec3(2.2f, 4, -2));
    guard_fixture_start(fixture, vec3(0, 0, 0));
    fixture->command = (sc_command){.move_x = 1, .steer_yaw = true};
    int32_t turns = 0;
    float heading = 0;
    float shortest = 99;
    for (int32_t i = 0; i < 240; i++) {
        const float before = camera_of(fixture)->arm;
        run_keeping_promises(fixture, 1);
        const float change = camera_of(fixture)->arm - before;
        assert_between(change, -FULL_ARM, FULL_ARM * (1 - exp(-2.2 / 60)));
        if (fabsf(change) > 1e-4f) {
            turns += change * heading <= 0;
            heading = change;
        }
        shortest = minf(shortest, camera_of(fixture)->arm);
    }
    assert_int_equal(turns, 2);
    assert_between(shortest, 1.7, 2);
}

static void stairs_do_not_jolt_the_pivot(void **state) {
    guard_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    scene_box(&fixture->scene, vec3(-2, 0, 1), vec3(2, 0.3f, 9));
    guard_fixture_start(fixture, vec3(0, 0, 0));
    fixture->command.move_z = 1;
    for (int32_t i = 0; i < 90; i++) {
        const float before = camera_of(fixture)->pivot.y;
        guard_fixture_tick(fixture);
        assert_between(camera_of(fixture)->pivot.y - before, -1e-3,
                       0.3 * (1 - exp(-22.0 / 60)) + 1e-3);
    }
    assert_near(camera_of(fixture)->pivot.y, 0.3 + 1.35, 0.01);
}

/* The camera's height above the drawn body's foot. */
static float camera_height(const guard_fixture_t *fixture) {
    return camera_of(fixture)->position.y - fixture->game->heroes[0].mover.body_y;
}

static void after_a_low_lintel_it_comes_back_gradually(void **state) {
    static const float PACES[] = {0.2f, 0.4f, 1};
    for (size_t i = 0; i < COUNT_OF(PACES); i++) {
        guard_fixture_t *fixture = guard_fixture_renew(state);
        scene_floor(&fixture->scene);
        scene_box(&fixture->scene, vec3(-9, 1.4f, 3), vec3(9, 4, 3.3f));
        scene_box(&fixture->scene, vec3(0.5f, 0, 3), vec3(9, 1.4f, 3.3f));
        scene_box(&fixture->scene, vec3(-9, 0, 3), vec3(-0.5f, 1.4f, 3.3f));
        guard_fixture_start(fixture, vec3(0, 0, 0));
        fixture->command.move_z = PACES[i];
        while (guard_fixture_hero(fixture).z < 12) {
            const float before = camera_height(fixture);
            run_keeping_promises(fixture, 1);
            assert_between(camera_height(fixture) - before, -FULL_ARM, 0.15);
        }
        fixture->command.move_z = 0;
        run_keeping_promises(fixture, 300);
        assert_near(camera_height(fixture), 2.45, 0.01);
    }
}

static void a_pivot_that_ducks_leaves_the_camera_where_it_is(void **state) {
    guard_fixture_t *fixture = *state;
    fixture->params.camera.pivot = 2;
    scene_floor(&fixture->scene);
    scene_box(&fixture->scene, vec3(-9, 1.3f, 3), vec3(9, 4, 9));
    guard_fixture_start(fixture, vec3(0, 0, 0));
    fixture->command.move_z = 1;
    while (camera_of(fixture)->pivot.y > 1.9f) {
        run_keeping_promises(fixture, 1);
    }
    assert_between(camera_of(fixture)->pivot.y, 1, 1.4);
    assert_near(camera_height(fixture), 2.45, 0.2);
}

static void running_backward_into_a_wall_keeps_the_least_arm(void **state) {
    for (int32_t centimetres = 0; centimetres < 7; centimetres++) {
        guard_fixture_t *fixture = guard_fixture_renew(state);
        wall_behind(fixture, 6 + (float)centimetres / 100);
        guard_fixture_start(fixture, vec3(0, 0, 0));
        fixture->command = (sc_command){.move_z = -1, .steer_yaw = true};
        for (int32_t i = 0; i < 150; i++) {
            const float before = camera_height(fixture);
            run_keeping_promises(fixture, 1);
            assert_between(camera_of(fixture)->arm, 0.549, FULL_ARM + 0.001);
            assert_between(camera_height(fixture) - before, -0.05, 0.11);
        }
        assert_between(camera_height(fixture), 1.75, 1.35 + 0.56);
    }
}

static void a_changed_parameter_is_eased_to(void **state) {
    for (int32_t collide = 0; collide < 2; collide++) {
        guard_fixture_t *fixture = guard_fixture_renew(state);
        fixture->params.camera.collide = collide;
        scene_floor(&fixture->scene);
        guard_fixture_start(fixture, vec3(0, 0, 0));
        sc_camera_params *params = &fixture->game->params.camera;
        params->distance = 7;
        params->height = 4;
        params->pivot = 2;
        params->look_ahead = 1;
        params->look_height = 2;
        for (int32_t i = 0; i < 300; i++) {
            const sc_camera before = *camera_of(fixture);
            run_keeping_promises(fixture, 1);
            assert_between(vec_distance(camera_of(fixture)->position, before.position), 0, 0.15);
            assert_between(vec_distance(camera_of(fixture)->target, before.target), 0, 0.15);
        }
        assert_near(vec_distance(camera_of(fixture)->position, vec3(0, 4, -7)), 0, 0.01);
        assert_near(vec_distance(camera_of(fixture)->target, vec3(0, 2, 1)), 0, 0.01);
    }
}

static void a_capsule_that_shrinks_draws_the_view_down_gradually(void **state) {
    guard_fixture_t *fixture = *state;
    wall_behind(fixture, 0.33f);
    guard_fixture_start(fixture, vec3(0, 0, 0));
    fixture->game->params.mover.height = 0.7f;
    for (int32_t i = 0; i < 90; i++) {
        const float before = camera_of(fixture)->target.y;
        run_keeping_promises(fixture, 1);
        assert_near(camera_of(fixture)->target.y, before, 0.06);
    }
    assert_between(camera_of(fixture)->target.y, 0.35, 0.6);
}

/* A room with low roofs, posts, steps, a sloping roof and an acute corner. */
static void build_warren(scene_builder_t *scene, uint64_t *seed) {
    scene_box(scene, vec3(-8, -1, -8), vec3(8, 0, 8));
    scene_box(scene, vec3(-8, 5, -8), vec3(8, 6, 8));
    for (int32_t side = -1; side <= 1; side += 2) {
        scene_box(scene, vec3(7 * (float)side, 0, -8), vec3(8 * (float)side, 5, 8));
        scene_box(scene, vec3(-8, 0, 7 * (float)side), vec3(8, 5, 8 * (float)side));
    }
    scene_box(scene, vec3(-7, 1.28f, -7), vec3(-3, 1.6f, -2));
    scene_box(scene, vec3(3, 1.7f, -7), vec3(7, 1.72f, -3));
    scene_quad(scene, vec3(-7, 0.8f, 7), vec3(-7, 0.8f, 3), vec3(-2, 2.5f, 3), vec3(-2, 2.5f, 7));
    scene_quad(scene, vec3(7, 0, 7), vec3(7, 4, 7), vec3(1, 4, 4.5f), vec3(1, 0, 4.5f));
    scene_stairs(scene, vec3(2, 0, -1), vec3(5, 1.5f, 1), TOWARD_PLUS_X, 6);
    for (int32_t i = 0; i < 8; i++) {
        const sc_vec3 post = vec3(random_between(seed, -6, 6), 0, random_between(seed, 1, 6));
        scene_box(scene, post, vec_add(post, vec3(0.05f, 3, 0.05f)));
    }
}

static void play_at_random(guard_fixture_t *fixture, uint64_t *seed) {
    if (random_between(seed, 0, 1) < 0.03f) {
        fixture->command =
            (sc_command){.move_x = random_between(seed, -1.5f, 1.5f),
                         .move_z = random_between(seed, -1.5f, 1.5f),
                         .yaw = random_between(seed, -180, 180),
                         .pitch = random_between(seed, -1, 1) * random_between(seed, 0, 89),
                         .jump = random_between(seed, 0, 1) < 0.2f,
                         .steer_yaw = random_between(seed, 0, 1) < 0.6f};
    }
    if (fixture->game->header->tick % 5000 == 4999) {
        fixture->game->params.camera.radius = random_between(seed, 0.15f, 1);
        fixture->game->params.camera.distance = random_between(seed, 2.5f, 7);
        fixture->game->params.camera.return_rate = random_between(seed, 0.5f, 8);
    }
}

static void random_play_keeps_the_three_promises(void **state) {
    guard_fixture_t *fixture = *state;
    uint64_t seed = 3;
    build_warren(&fixture->scene, &seed);
    guard_fixture_start(fixture, vec3(0, 0, -2));
    int32_t ducked = 0;
    int32_t raised = 0;
    int32_t squeezed = 0;
    for (int32_t i = 0; i < 100000; i++) {
        play_at_random(fixture, &seed);
        run_keeping_promises(fixture, 1);
        ducked += sc_log_find(&fixture->game->log, SC_CAMERA_DUCKED, SC_HERO) != NULL;
        raised += sc_log_find(&fixture->game->log, SC_CAMERA_RAISED, SC_HERO) != NULL;
        squeezed += sc_log_find(&fixture->game->log, SC_CAMERA_SQUEEZED, SC_HERO) != NULL;
    }
    assert_true(ducked > 1000 && raised > 1000 && squeezed > 1000);
}

static void the_shoulder_puts_the_pivot_to_the_right_until_a_wall_is_there(void **state) {
    guard_fixture_t *fixture = *state;
    scene_floor(&fixture->scene);
    const int32_t wall = scene_box(&fixture->scene, vec3(-2, 0, 3), vec3(-0.5f, 4, 20));
    guard_fixture_start(fixture, vec3(0, 0, 0));
    fixture->game->params.camera.shoulder = 0.6f;
    run_keeping_promises(fixture, 120);
    assert_near(camera_of(fixture)->pivot.x, -0.6, 0.001); /* facing +z, the right is -x */
    assert_near(camera_of(fixture)->position.x, -0.6, 0.001);
    fixture->command.move_z = 1;
    run_keeping_promises(fixture, 120);
    assert_near(camera_of(fixture)->pivot.x, -0.5 + 0.28, 0.01);
    assert_int_equal(sc_log_find(&fixture->game->log, SC_CAMERA_CENTRED, SC_HERO)->solid, wall);
}

static void the_pivot_trails_a_steady_climb_by_its_lag(void **state) {
    guard_fixture_t *fixture = *state;
    scene_ramp(&fixture->scene, vec3(-5, -1, -4), vec3(5, 9, 36), TOWARD_PLUS_Z);
    guard_fixture_start(fixture, vec3(0, 0, 0));
    fixture->game->params.camera.height_lag = 0.3f;
    fixture->command.move_z = 1;
    run_keeping_promises(fixture, 240);
    assert_near(fixture->game->heroes[0].mover.body_y + 1.35f - camera_of(fixture)->pivot.y,
                4.2 / 4 * 0.3, 0.005);
}

static void the_promises_hold_with_a_shoulder_a_lag_and_every_move(void **state) {
    guard_fixture_t *fixture = *state;
    uint64_t seed = 5;
    build_warren(&fixture->scene, &seed);
    guard_fixture_start(fixture, vec3(0, 0, -2));
    sc_params *params = &fixture->game->params;
    params->mover.dash_speed = 12;
    params->mover.air_jumps = 2;
    int32_t centred = 0;
    for (int32_t i = 0; i < 60000; i++) {
        if (i % 600 == 0) {
            params->camera.shoulder = random_between(&seed, -1.2f, 1.2f);
            params->camera.height_lag = maxf(random_between(&seed, -0.2f, 1), 0);
        }
        play_at_random(fixture, &seed);
        fixture->command.dash = random_between(&seed, 0, 1) < 0.01f;
        fixture->command.crouch ^= random_between(&seed, 0, 1) < 0.02f;
        run_keeping_promises(fixture, 1);
        centred += sc_log_find(&fixture->game->log, SC_CAMERA_CENTRED, SC_HERO) != NULL;
    }
    assert_true(centred > 1000);
}

/* ---- Random walks: no pops, and true reasons ------------------------------------------------ */

static void build_lintels(scene_builder_t *scene, uint64_t *seed) {
    for (int32_t i = 0; i < 8; i++) {
        const sc_vec3 low = vec3(random_between(seed, -7, 4), random_between(seed, 1.27f, 2.2f),
                                 random_between(seed, -7, 4));
        const float thick = random_between(seed, 0.05f, 0.5f);
        const float tall = random_between(seed, 0.05f, 2);
        scene_box(scene, low, vec_add(low, i % 2 ? vec3(thick, tall, 4) : vec3(4, tall, thick)));
    }
}

/* The player holds the aim or leaves it, but does not move it. */
static void walk_at_random(guard_fixture_t *fixture, uint64_t *seed) {
    if (random_between(seed, 0, 1) < 0.03f) {
        fixture->command = (sc_command){.move_x = random_between(seed, -1.2f, 1.2f),
                                        .move_z = random_between(seed, -1.2f, 1.2f),
                                        .yaw = camera_of(fixture)->aim.yaw,
                                        .pitch = fixture->command.pitch,
                                        .steer_yaw = random_between(seed, 0, 1) < 0.6f};
    }
    fixture->command.jump = random_between(seed, 0, 1) < 0.005f;
}

static void tune_at_random(guard_fixture_t *fixture, uint64_t *seed) {
    sc_camera_params *params = &fixture->game->params.camera;
    const struct {
        float *value, low, high;
    } sliders[] = {
        {&params->distance, 2.5f, 7}, {&params->height, 1, 5},
        {&params->pivot, 0.6f, 2},    {&params->radius, 0.15f, 0.5f},
        {&params->min, 0.2f, 2},      {&params->look_ahead, 0, 5},
        {&params->look_height, 0, 2}, {&fixture->game->params.mover.height, 0.7f, 1.25f}};
    for (size_t i = 0; i < COUNT_OF(sliders); i++) {
        if (random_between(seed, 0, 1) < 0.002f) {
            *sliders[i].value = random_between(seed, sliders[i].low, sliders[i].high);
        }
    }
}

/* A point as the camera's yaw and the drawn body carry it: across, up and ahead. */
static sc_vec3 carried(const guard_fixture_t *fixture, sc_vec3 point) {
    const sc_mover *hero = &fixture->game->heroes[0].mover;
    const sc_vec3 ahead = sc_yaw_direction(camera_of(fixture)->aim.yaw);
    const sc_vec3 offset = vec_sub(point, vec3(hero->foot.x, hero->body_y, hero->foot.z));
    return vec3(vec_cross(ahead, offset).y, offset.y, vec_dot(offset, ahead));
}

typedef struct framing {
    sc_vec3 camera, target;
} framing_t;

static framing_t framing_of(const guard_fixture_t *fixture) {
    const sc_camera *camera = camera_of(fixture);
    return (framing_t){carried(fixture, camera->position), carried(fixture, camera->target)};
}

/* Pulling in brings the camera nearer the pivot. It may move twice that far, as it also finds room;
 * beyond that it has the return's first step, and `slack` metres. */
static void assert_no_pop(const guard_fixture_t *fixture, const framing_t *before, double slack) {
    const sc_camera *camera = camera_of(fixture);
    const framing_t after = framing_of(fixture);
    const double reach = vec_distance(before->camera, carried(fixture, camera->pivot));
    const double pulled = fmax(reach - camera->arm, 0);
    const double returned = fmax(camera->free - reach, 0) * (1 - exp(-2.2 / 60));
    const double moved = vec_distance(after.camera, before->camera);
    if (moved > 2 * pulled + returned + slack) {
        fail_msg("tick %d: moved %.3f m, pulled in %.3f, arm %.3f, rise %.1f",
                 fixture->game->header->tick, moved, pulled, camera->arm, camera->rise);
    }

    /* The view turns only as far as the camera's own move, seen from the hero, calls for. */
    const sc_vec3 view = vec_normalize(vec_sub(after.target, after.camera));
    const sc_vec3 view_before = vec_normalize(vec_sub(before->target, before->camera));
    const double turned = vec_distance(view, view_before) * fmin(camera->arm, reach);
    if (turned > 2 * moved + slack) {
        fail_msg("tick %d: the view swept %.3f m while the lens moved %.3f",
                 fixture->game->header->tick, turned, moved);
    }
}

static double distance_to_solid(const guard_fixture_t *fixture, int32_t solid, sc_vec3 point) {
    const sc_world *world = fixture->desc.world;
    double nearest = INFINITY;
    for (uint32_t i = 0; i < sc_world_triangle_count(world); i++) {
        if (sc_world_solid_of(world, i) == solid) {
            nearest = fmin(nearest, distance_to_triangle(point, &sc_world_triangles(world)[i]));
        }
    }
    return nearest;
}

static double elevation_from_pivot(const sc_camera *camera, sc_vec3 point) {
    return atan2f(point.y - camera->pivot.y, vec_xz_distance(point, camera->pivot)) * 180 / M_PI;
}

/* A sphere that starts in a solid may stop at once; otherwise its whole way is clear. */
static void assert_free_length(const guard_fixture_t *fixture, double free) {
    const sc_camera *camera = camera_of(fixture);
    const float radius = fixture->game->params.camera.radius;
    assert_near(free, vec_distance(camera->pivot, camera->stop), 1e-3);
    assert_between(distance_to_world(fixture->desc.world, camera->pivot, camera->stop, radius),
                   distance_to_world(fixture->desc.world, camera->pivot, camera->pivot, radius) -
                       2e-3,
                   radius);
}

static void assert_reason_is_true(const guard_fixture_t *fixture, const sc_reason *reason) {
    const sc_camera *camera = camera_of(fixture);
    const sc_camera_params *params = &fixture->game->params.camera;
    const double arm = vec_distance(camera->pivot, camera->position);
    const double full = vec_distance(camera->pivot, camera->wanted);
    const double shortest = fmin(camera->layout.min, full);
    const float body_y = fixture->game->heroes[0].mover.body_y;
    switch (reason->code) {
    case SC_CAMERA_PULLED_IN:
        assert_free_length(fixture, reason->value);
        assert_near(reason->limit, full, 1e-3);
        assert_near(reason->more[0], arm, 1e-3);
        assert_between(distance_to_solid(fixture, reason->solid, camera->stop), 0,
                       params->radius + 2e-3);
        break;
    case SC_CAMERA_RETURNING:
        assert_near(reason->value, arm, 1e-3);
        assert_free_length(fixture, reason->limit);
        assert_true(reason->value < reason->limit);
        assert_near(reason->more[0], params->return_rate, 0);
        break;
    case SC_CAMERA_RAISED:
        assert_free_length(fixture, reason->value);
        assert_near(reason->limit, shortest, 1e-3);
        assert_true(reason->value < reason->limit);
        assert_near(reason->more[0],
                    elevation_from_pivot(camera, camera->position) -
                        elevation_from_pivot(camera, camera->wanted),
                    0.1);
        break;
    case SC_CAMERA_SQUEEZED:
        assert_near(reason->value, arm, 1e-3);
        assert_near(reason->limit, shortest, 1e-3);
        assert_true(reason->value < reason->limit && camera->hero_opacity < 1);
        assert_near(distance_to_solid(fixture, reason->solid, camera->position), 0.15, 5e-3);
        break;
    case SC_CAMERA_DUCKED:
        assert_near(reason->value, camera->pivot.y - body_y, 1e-3);
        assert_near(reason->limit, camera->layout.pivot, 0);
        assert_true(reason->value <= reason->limit + 1e-3f && reason->at.y >= camera->pivot.y);
        assert_near(distance_to_solid(fixture, reason->solid, reason->at), 0, 1e-3);
        assert_between(vec_xz_distance(reason->at, camera->pivot), 0,
                       fmax(params->radius, 0.16) + 2e-3);
        break;
    default: {
        const sc_vec3 at = vec_lerp(camera->pivot, camera->wanted, reason->value / reason->limit);
        assert_false(params->collide);
        assert_near(reason->limit, full, 1e-3);
        assert_near(distance_to_solid(fixture, reason->solid, at), 0, 1e-3);
    }
    }
}

static const sc_reason_code CAMERA_REASONS[] = {SC_CAMERA_PULLED_IN, SC_CAMERA_RETURNING,
                                                SC_CAMERA_RAISED,    SC_CAMERA_SQUEEZED,
                                                SC_CAMERA_DUCKED,    SC_CAMERA_BEHIND};

static guard_fixture_t *start_among_lintels(void **state, uint64_t *seed) {
    guard_fixture_t *fixture = guard_fixture_renew(state);
    build_warren(&fixture->scene, seed);
    build_lintels(&fixture->scene, seed);
    fixture->command.pitch = random_between(seed, -1, 1) * random_between(seed, 0, 70);
    guard_fixture_start(fixture, vec3(0, 0, -2));
    guard_fixture_run(fixture, 60);
    return fixture;
}

static void only_pulling_in_is_sudden(void **state) {
    for (uint64_t walk = 1; walk <= 24; walk++) {
        uint64_t seed = walk;
        guard_fixture_t *fixture = start_among_lintels(state, &seed);
        const bool tuned = walk % 2 == 0;
        for (int32_t i = 0; i < 2500; i++) {
            const framing_t before = framing_of(fixture);
            walk_at_random(fixture, &seed);
            if (tuned) {
                tune_at_random(fixture, &seed);
            }
            guard_fixture_tick(fixture);
            assert_no_pop(fixture, &before, tuned ? 0.25 : 0.2);
            const sc_camera *camera = camera_of(fixture);
            assert_true(distance_to_world(fixture->desc.world, camera->pivot, camera->position,
                                          0.2f) >= 0.15);
            assert_true(shows_the_hero(fixture));
        }
    }
}

static void its_reasons_are_true(void **state) {
    int32_t counts[COUNT_OF(CAMERA_REASONS)] = {0};
    for (uint64_t walk = 1; walk <= 8; walk++) {
        uint64_t seed = walk;
        guard_fixture_t *fixture = start_among_lintels(state, &seed);
        for (int32_t i = 0; i < 2000; i++) {
            fixture->game->params.camera.collide = i % 500 < 450;
            play_at_random(fixture, &seed);
            tune_at_random(fixture, &seed);
            guard_fixture_tick(fixture);
            for (size_t r = 0; r < COUNT_OF(CAMERA_REASONS); r++) {
                const sc_reason *reason =
                    sc_log_find(&fixture->game->log, CAMERA_REASONS[r], SC_HERO);
                if (reason) {
                    assert_reason_is_true(fixture, reason);
                    counts[r]++;
                }
            }
        }
    }
    for (size_t r = 0; r < COUNT_OF(CAMERA_REASONS); r++) {
        assert_true(counts[r] > 100);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        guard_fixture_test(in_the_open_it_stands_behind_and_above),
        guard_fixture_test(the_arm_eases_back_out_at_its_rate),
        guard_fixture_test(its_yaw_follows_the_hero_until_the_player_takes_it),
        guard_fixture_test(a_wall_pulls_it_in_and_is_named),
        guard_fixture_test(easing_in_never_trails_through_a_wall),
        guard_fixture_test(backed_against_a_wall_it_rises_to_keep_its_least_arm),
        guard_fixture_test(with_no_room_at_all_the_wall_wins_and_the_hero_fades),
        guard_fixture_test(the_near_plane_stays_outside_a_corner),
        guard_fixture_test(swinging_the_pitch_at_a_wall_does_not_throw_it),
        guard_fixture_test(a_thin_post_gives_one_pull_and_one_smooth_return),
        guard_fixture_test(stairs_do_not_jolt_the_pivot),
        guard_fixture_test(after_a_low_lintel_it_comes_back_gradually),
        guard_fixture_test(a_pivot_that_ducks_leaves_the_camera_where_it_is),
        guard_fixture_test(running_backward_into_a_wall_keeps_the_least_arm),
        guard_fixture_test(a_changed_parameter_is_eased_to),
        guard_fixture_test(a_capsule_that_shrinks_draws_the_view_down_gradually),
        guard_fixture_test(random_play_keeps_the_three_promises),
        guard_fixture_test(the_shoulder_puts_the_pivot_to_the_right_until_a_wall_is_there),
        guard_fixture_test(the_pivot_trails_a_steady_climb_by_its_lag),
        guard_fixture_test(the_promises_hold_with_a_shoulder_a_lag_and_every_move),
        guard_fixture_test(only_pulling_in_is_sudden),
        guard_fixture_test(its_reasons_are_true),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
