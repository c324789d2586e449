/* The same rules on seeded shapes, at any angle to the axes and however they are divided. */
#include "base/trig.h"
#include "support/mover_fixture.h"

enum {
    TRIALS = 300
};

typedef struct shape_case {
    uint64_t seed;
    float turn; /* of the whole scene, from +x toward +z */
} shape_case_t;

static shape_case_t begin_trial(mover_fixture_t *fixture, uint64_t number) {
    shape_case_t t = {.seed = number};
    t.turn = random_between(&t.seed, 0, 360);
    mover_fixture_reset(fixture);
    fixture->params.instant = true;
    return t;
}

static float draw(shape_case_t *t, float low, float high) {
    return random_between(&t->seed, low, high);
}

static sc_vec3 turned(sc_vec3 v, float degrees) {
    return vec_add_y(
        vec_add(mover_fixture_heading(degrees, v.x), mover_fixture_heading(degrees + 90, v.z)),
        v.y);
}

static void start(mover_fixture_t *fixture, const shape_case_t *t, sc_vec3 foot, sc_vec3 wish) {
    for (size_t i = 0; i < fixture->scene.corner_count; i++) {
        fixture->scene.corners[i] = turned(fixture->scene.corners[i], t->turn);
    }
    mover_fixture_start(fixture, turned(foot, t->turn));
    fixture->input.wish = turned(wish, t->turn);
}

static sc_vec3 place(const mover_fixture_t *fixture, const shape_case_t *t) {
    return turned(fixture->mover.foot, -t->turn);
}

static void stairs_cost_no_speed_up_or_down(void **state) {
    mover_fixture_t *fixture = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        shape_case_t t = begin_trial(fixture, i);
        const float rise = draw(&t, 0.05f, 0.299f);
        const sc_vec3 top = {1 + 6 * draw(&t, 0.2f, 0.6f), 6 * rise, 30};
        const float speed = draw(&t, 0.5f, i % 4 ? 6 : 30);
        const sc_vec3 wish = mover_fixture_heading(draw(&t, 0, 70), speed);
        scene_floor(&fixture->scene);
        scene_stairs(&fixture->scene, vec3(1, 0, -30), top, TOWARD_PLUS_X, 6);
        scene_box(&fixture->scene, vec3(top.x, 0, -30), vec3(20, top.y, 30));
        if (i % 2) {
            scene_box(&fixture->scene, vec3(-5, 0, 0.5f), vec3(20, 9, 1));
        }
        start(fixture, &t, vec3(0, 0, 0), wish);
        const int32_t ticks = (int32_t)(60 * (top.x + 1) / wish.x);
        mover_fixture_run(fixture, ticks);
        assert_near(place(fixture, &t).x, wish.x * (float)ticks / 60, 0.01);
        assert_near(fixture->mover.foot.y, top.y, 0.002);
        if (speed < 6 && rise > 0.12f) {
            assert_int_equal(fixture->events[SC_EVENT_STEP], 6);
        }
        fixture->input.wish = turned(vec3(-wish.x, 0, wish.z), t.turn);
        mover_fixture_run(fixture, ticks);
        assert_near(place(fixture, &t).x, 0, 0.02);
        assert_int_equal(fixture->ticks_in_air, 0);
        assert_int_equal(fixture->events[SC_EVENT_BUMP],
                         i % 2 && wish.z * (float)ticks / 30 > 0.18f);
    }
}

/* The roof follows the noses of the steps, from 2 cm more than the capsule needs to roll over them.
 */
static void a_tight_stairwell_costs_no_speed(void **state) {
    mover_fixture_t *fixture = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        shape_case_t t = begin_trial(fixture, i);
        const float rise = draw(&t, 0.12f, 0.29f);
        const float tread = draw(&t, 0.28f, 0.6f);
        const float slope = rise / tread;
        const float room = 0.61f + 0.64f * sqrtf(1 + slope * slope) + draw(&t, 0.02f, 0.2f);
        const float speed = draw(&t, 0.5f, 6);
        const sc_vec3 top = {1 + 6 * tread, 6 * rise, 9};
        const float low = rise + room - slope * tread;
        scene_floor(&fixture->scene);
        scene_stairs(&fixture->scene, vec3(1, 0, -9), top, TOWARD_PLUS_X, 6);
        scene_quad(&fixture->scene, vec3(1 - tread, low, -9), vec3(1 - tread, low, 9),
                   vec3(top.x, low + 7 * rise, 9), vec3(top.x, low + 7 * rise, -9));
        start(fixture, &t, vec3(0, 0, 0), vec3(speed, 0, 0));
        const int32_t ticks = (int32_t)(60 * top.x / speed);
        mover_fixture_run(fixture, ticks);
        assert_near(place(fixture, &t).x, speed * (float)ticks / 60, 0.01);
        fixture->input.wish = vec_scale(fixture->input.wish, -1);
        mover_fixture_run(fixture, ticks);
        assert_near(place(fixture, &t).x, 0, 0.02);
        assert_int_equal(fixture->ticks_in_air, 0);
    }
}

static void bevelled_stairs_are_walked_like_square_ones(void **state) {
    mover_fixture_t *fixture = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        shape_case_t t = begin_trial(fixture, i);
        const float rise = draw(&t, 0.12f, 0.29f);
        const float bevel = rise * draw(&t, 0.1f, 1);
        const float inset = bevel * draw(&t, 0.3f, 0.95f);
        const float tread = inset + draw(&t, 0.25f, 0.5f);
        const sc_vec3 wish = mover_fixture_heading(draw(&t, 0, 60), draw(&t, 0.5f, 6));
        scene_floor(&fixture->scene);
        for (int32_t step = 0; step < 4; step++) {
            const float x = 1 + (float)step * tread;
            const float y = (float)(step + 1) * rise;
            scene_box(&fixture->scene, vec3(x, -1, -20), vec3(9, y - bevel, 20));
            scene_ramp(&fixture->scene, vec3(x, y - bevel, -20), vec3(x + inset, y, 20),
                       TOWARD_PLUS_X);
            scene_box(&fixture->scene, vec3(x + inset, -1, -20), vec3(9, y, 20));
        }
        start(fixture, &t, vec3(0, 0, 0), wish);
        const int32_t ticks = (int32_t)(60 * (2 + 4 * tread) / wish.x);
        mover_fixture_run(fixture, ticks);
        assert_near(place(fixture, &t).x, wish.x * (float)ticks / 60, 0.01);
        fixture->input.wish = vec_scale(fixture->input.wish, -1);
        mover_fixture_run(fixture, ticks);
        assert_near(place(fixture, &t).x, 0, 0.02);
        assert_int_equal(fixture->ticks_in_air, 0);
    }
}

static void footing_ends_where_a_steep_face_begins(void **state) {
    mover_fixture_t *fixture = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        shape_case_t t = begin_trial(fixture, i);
        const float slope = draw(&t, 47, 75);
        const float run = 3 * sc_cos_degrees(slope) / sc_sin_degrees(slope);
        scene_ramp(&fixture->scene, vec3(0, -3, -9), vec3(run, 0, 9), TOWARD_MINUS_X);
        if (i % 2) {
            scene_box(&fixture->scene, vec3(-9, -3, -9), vec3(0, 0, 9));
        } else {
            scene_ramp(&fixture->scene, vec3(-run, -3, -9), vec3(0, 0, 9), TOWARD_PLUS_X);
        }
        start(fixture, &t, vec3(0, 0, 0), vec3(0.3f, 0, 0));
        mover_fixture_until(fixture, SC_EVENT_LEAVE);
        assert_between(place(fixture, &t).x, 0.32 * sqrt(0.5),
                       0.32f * sc_sin_degrees(slope) + 0.011f);
    }
}

static void a_wall_of_any_tiles_is_smooth_and_measured_whole(void **state) {
    mover_fixture_t *fixture = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        shape_case_t t = begin_trial(fixture, i);
        const float height = draw(&t, 0.305f, i % 2 ? 0.6f : 4);
        const int32_t rows = (int32_t)draw(&t, 1, 6);
        const float width = draw(&t, 0.3f, 2);
        const sc_vec3 wish = mover_fixture_heading(draw(&t, 5, 70), draw(&t, 1, 6));
        scene_floor(&fixture->scene);
        for (int32_t column = -1; (float)column * width < 6; column++) {
            for (int32_t row = 0; row < rows; row++) {
                scene_box(
                    &fixture->scene,
                    vec3(1, height * (float)row / (float)rows, (float)column * width),
                    vec3(2, height * (float)(row + 1) / (float)rows, (float)(column + 1) * width));
            }
        }
        start(fixture, &t, vec3(0.67f, 0, 0), wish);
        mover_fixture_run(fixture, 5);
        while (fixture->tick < 50) {
            mover_fixture_run(fixture, 1);
            assert_near(mover_fixture_reason(fixture, SC_STEP_TOO_HIGH)->value, height, 0.003);
        }
        assert_near(place(fixture, &t).z, wish.z * 50 / 60, 0.01);
        assert_near(fixture->highest, 0, 0.002);
        assert_int_equal(fixture->events[SC_EVENT_BUMP], 1);
    }
}

static void it_slides_round_a_corner_or_a_thin_walls_end(void **state) {
    mover_fixture_t *fixture = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        shape_case_t t = begin_trial(fixture, i);
        const float aside = draw(&t, 0.05f, 0.3f);
        fixture->params.step_height = i % 4 < 2 ? 0.3f : 0.5f;
        scene_floor(&fixture->scene);
        if (i % 2) {
            scene_box(&fixture->scene, vec3(1, 0, aside), vec3(2, 2, 3));
        } else {
            scene_quad(&fixture->scene, vec3(1, 0, aside), vec3(1, 2, aside), vec3(1, 2, 3),
                       vec3(1, 0, 3));
        }
        start(fixture, &t, vec3(0, 0, 0), vec3(MOVER_FIXTURE_SPEED, 0, 0));
        assert_near(mover_fixture_until(fixture, SC_EVENT_STEP_REFUSED)->value, 2, 0.003);
        mover_fixture_run(fixture, 45);
        assert_true(place(fixture, &t).x > 2.5f);
        assert_near(fixture->highest, 0, 0.002);
    }
}

/* The ground is level across the crease, so the way along it is the same at any tilt. */
static void a_bank_beside_a_slope_is_slid_along_uphill_and_down(void **state) {
    mover_fixture_t *fixture = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        shape_case_t t = begin_trial(fixture, i);
        const float rise = 20 * draw(&t, -0.9f, 0.9f);
        const float lean = draw(&t, -1, 2.5f);
        const sc_vec3 wish = mover_fixture_heading(draw(&t, 5, 30), draw(&t, 1, 6));
        const sc_vec3 from = {-20, -rise, 1};
        const sc_vec3 to = {20, rise, 1};
        scene_quad(&fixture->scene, from, to, vec3(20, rise, -9), vec3(-20, -rise, -9));
        scene_quad(&fixture->scene, from, to, vec3(20, rise + 5, 1 + lean),
                   vec3(-20, 5 - rise, 1 + lean));
        start(fixture, &t, vec3(-3, -0.15f * rise, 0.7f), wish);
        mover_fixture_run(fixture, 120);
        const float x = place(fixture, &t).x;
        mover_fixture_run(fixture, 60);
        assert_near((place(fixture, &t).x - x) / wish.x, 1, 0.01);
        assert_int_equal(fixture->events[SC_EVENT_LEAVE], 0);
    }
}

static float bump_size;

/* Its slopes stay under 40 degrees. */
static float rough(float x, float z) {
    return bump_size * 0.29f * sc_sin(9301 * x + 4929 * z * x + 233 * z);
}

static void rough_ground_is_never_left_and_costs_no_speed(void **state) {
    mover_fixture_t *fixture = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        shape_case_t t = begin_trial(fixture, i);
        bump_size = i % 2 ? draw(&t, 0.1f, 0.3f) : draw(&t, 0.3f, 2);
        const sc_vec3 wish =
            mover_fixture_heading(draw(&t, 0, 360), draw(&t, 0.5f, i % 3 ? 6 : 30));
        scene_terrain(&fixture->scene, 20, bump_size, rough);
        start(fixture, &t, vec3(0, 0.6f, 0), vec3(0, 0, 0));
        mover_fixture_run(fixture, 60);
        const sc_vec3 from = fixture->mover.foot;
        const int32_t ticks = (int32_t)(60 * 6 * bump_size / vec_length(wish));
        mover_fixture_start(fixture, from);
        fixture->input.wish = wish;
        mover_fixture_run(fixture, ticks);
        assert_near(
            vec_xz_distance(fixture->mover.foot, vec_mul_add(from, wish, (float)ticks / 60)), 0,
            0.01);
        assert_int_equal(fixture->ticks_in_air, 0);
        assert_int_equal(fixture->touched, 1 << SC_CONTACT_GROUND);
        assert_int_equal(fixture->events[SC_EVENT_STEP], 0);
    }
}

static float cliff_rise;

/* Every face is steep, but the creases between them point all ways. */
static float cliff(float x, float z) {
    return x <= 0 ? 0 : cliff_rise * x + 0.3f * rough(x, z);
}

static void a_rough_cliff_is_not_climbed(void **state) {
    mover_fixture_t *fixture = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        shape_case_t t = begin_trial(fixture, i);
        bump_size = draw(&t, 0.3f, 1);
        cliff_rise = draw(&t, 1.25f, 3);
        fixture->params.instant = i % 4 < 2;
        scene_terrain(&fixture->scene, 20, bump_size, cliff);
        start(fixture, &t, vec3(-1, 0, 0),
              mover_fixture_heading(draw(&t, -5, 5), MOVER_FIXTURE_SPEED));
        while (fixture->tick < 200) {
            fixture->input.jump = i % 2 && fixture->tick % 6 == 0;
            mover_fixture_run(fixture, 1);
            assert_true(!fixture->mover.grounded || fixture->mover.foot.y < 0.01f);
        }
        assert_between(fixture->highest, 0, i % 2 ? 1.23 : 0.01);
    }
}

/* From x = 1, with a landing. Open ones are slats with nothing between them. */
static void build_flight(mover_fixture_t *fixture, float rise, float slope, int32_t steps,
                         bool open) {
    const float tread = rise * sc_cos_degrees(slope) / sc_sin_degrees(slope);
    scene_floor(&fixture->scene);
    for (int32_t step = 0; step < steps; step++) {
        const float x = 1 + (float)step * tread;
        const float y = (float)(step + 1) * rise;
        scene_box(&fixture->scene, vec3(x, open ? y - 0.03f : 0, 0),
                  vec3(step == steps - 1 ? 40 : x + tread + 0.05f, y, 40));
    }
}

static void a_flight_is_climbed_only_within_the_stair_limit(void **state) {
    static const float LIMITS[] = {60, 60, 40, 75};
    mover_fixture_t *fixture = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        shape_case_t t = begin_trial(fixture, i);
        const bool too_steep = i % 2;
        fixture->params.stair_limit = LIMITS[i / 2 % COUNT_OF(LIMITS)];
        fixture->params.instant = i % 5 == 0;
        const float slope =
            fixture->params.stair_limit + (too_steep ? draw(&t, 0.5f, 12) : -draw(&t, 0, 12));
        const float rise = draw(&t, 0.08f, 0.29f);
        build_flight(fixture, rise, slope, 12, i % 3 == 0);
        start(fixture, &t, vec3(0, 0, 2), mover_fixture_heading(draw(&t, 0, 50), draw(&t, 3, 6)));
        mover_fixture_run(fixture, 240);
        assert_near(fixture->highest, too_steep ? 0 : 12 * rise, 0.002);
        if (too_steep) {
            const sc_reason *reason = mover_fixture_reason(fixture, SC_STEP_TOO_STEEP);
            assert_near(reason->value, slope, 0.1);
            assert_near(reason->limit, fixture->params.stair_limit, 0);
            assert_near(reason->more[1], 1, 0);
        }
    }
}

static void a_steep_flight_is_not_climbed_by_its_corner_or_by_jumping(void **state) {
    mover_fixture_t *fixture = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        shape_case_t t = begin_trial(fixture, i);
        const bool jumps = i % 2;
        fixture->params.instant = i % 5 == 0;
        build_flight(fixture, draw(&t, 0.15f, 0.29f), draw(&t, 63, 75), 20, i % 3 == 0);
        const float z = draw(&t, -0.3f, 0.3f);
        start(fixture, &t, vec3(0.5f, 0, z), vec3(0, 0, 0));
        while (fixture->tick < 240) {
            const float toward = clampf(4 * (z - place(fixture, &t).z), -1, 1);
            fixture->input.wish = turned(vec3(2, 0, 3 * toward), t.turn);
            fixture->input.jump = jumps && fixture->tick % 6 == 0;
            mover_fixture_run(fixture, 1);
        }
        assert_between(fixture->highest, 0, jumps ? 1.53 : 0.3);
    }
}

static void one_short_tread_does_not_make_a_flight_steep(void **state) {
    mover_fixture_t *fixture = *state;
    for (int32_t short_one = 0; short_one < 5; short_one++) {
        shape_case_t t = begin_trial(fixture, (uint64_t)short_one);
        scene_floor(&fixture->scene);
        for (int32_t step = 0; step < 6; step++) {
            const float x = 1 + 0.3f * (float)step - (step > short_one ? 0.21f : 0);
            scene_box(&fixture->scene, vec3(x, 0, -9), vec3(20, 0.2f * (float)(step + 1), 9));
        }
        start(fixture, &t, vec3(0, 0, 0), vec3(MOVER_FIXTURE_SPEED, 0, 0));
        mover_fixture_run(fixture, 60);
        assert_near(vec_distance(place(fixture, &t), vec3(MOVER_FIXTURE_SPEED, 1.2f, 0)), 0, 0.01);
    }
}

/* The slab and the wall are one solid, as in a mesh. */
static void it_comes_out_of_a_wall_and_the_floor_under_it(void **state) {
    mover_fixture_t *fixture = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        shape_case_t t = begin_trial(fixture, i);
        const float half = draw(&t, 0.02f, 0.6f);
        const sc_vec3 from = {draw(&t, -half, half), -draw(&t, 0, 0.35f), 0};
        if (half - fabsf(from.x) > 0.3f) {
            continue;
        }
        scene_box(&fixture->scene, vec3(-9, -0.4f, -9), vec3(9, 0, 9));
        scene_box(&fixture->scene, vec3(-half, 0, -3), vec3(half, 2.8f, 3));
        fixture->scene.solids[0].triangle_count += fixture->scene.solids[1].triangle_count;
        fixture->scene.solid_count = 1;
        start(fixture, &t, from, vec3(0, 0, 0));
        mover_fixture_run(fixture, 2);
        assert_near(mover_fixture_overlap(fixture), 0, 0);
        assert_near(fabsf(place(fixture, &t).x), half + 0.32f, 0.01);
        assert_near(fixture->mover.foot.y, 0, 0.002);
    }
}

static void a_thick_solid_round_it_puts_it_out_by_the_nearest_side(void **state) {
    mover_fixture_t *fixture = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        shape_case_t t = begin_trial(fixture, i);
        const bool switched = i % 2;
        const float half = draw(&t, 0.4f, switched ? 6 : 1.3f);
        const float x = draw(&t, 0.1f, half);
        scene_floor(&fixture->scene);
        const int32_t block =
            scene_box(&fixture->scene, vec3(-half, i % 3 ? 0 : -0.5f, -half), vec3(half, 9, half));
        fixture->solids_off[0] = switched ? 1U << block : 0;
        start(fixture, &t, vec3(x, 0, 0), vec3(0, 0, 0));
        if (switched) {
            mover_fixture_run(fixture, 3);
            fixture->solids_off[0] = 0;
            sc_mover_notice_solid(&fixture->mover, block, &fixture->scene.query_world);
            mover_fixture_run(fixture, 1);
        }
        const float shortest = half + 0.32f - x;
        assert_int_equal(mover_fixture_reason(fixture, SC_PUSHED_OUT)->solid, block);
        assert_between(mover_fixture_reason(fixture, SC_PUSHED_OUT)->value, shortest,
                       1.15f * shortest + 0.01f);
        assert_near(mover_fixture_overlap(fixture), 0, 0);
        assert_true(maxf(fabsf(place(fixture, &t).x), fabsf(place(fixture, &t).z)) > half);
        assert_true(fixture->mover.grounded);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MOVER_FIXTURE_TEST(stairs_cost_no_speed_up_or_down),
        MOVER_FIXTURE_TEST(a_tight_stairwell_costs_no_speed),
        MOVER_FIXTURE_TEST(bevelled_stairs_are_walked_like_square_ones),
        MOVER_FIXTURE_TEST(footing_ends_where_a_steep_face_begins),
        MOVER_FIXTURE_TEST(a_wall_of_any_tiles_is_smooth_and_measured_whole),
        MOVER_FIXTURE_TEST(it_slides_round_a_corner_or_a_thin_walls_end),
        MOVER_FIXTURE_TEST(a_bank_beside_a_slope_is_slid_along_uphill_and_down),
        MOVER_FIXTURE_TEST(rough_ground_is_never_left_and_costs_no_speed),
        MOVER_FIXTURE_TEST(a_rough_cliff_is_not_climbed),
        MOVER_FIXTURE_TEST(a_flight_is_climbed_only_within_the_stair_limit),
        MOVER_FIXTURE_TEST(a_steep_flight_is_not_climbed_by_its_corner_or_by_jumping),
        MOVER_FIXTURE_TEST(one_short_tread_does_not_make_a_flight_steep),
        MOVER_FIXTURE_TEST(it_comes_out_of_a_wall_and_the_floor_under_it),
        MOVER_FIXTURE_TEST(a_thick_solid_round_it_puts_it_out_by_the_nearest_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
