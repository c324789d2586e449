/* The same rules on seeded shapes, at any angle to the axes and however they are divided. */
#include "base/trig.h"
#include "support/rig.h"

enum {
    TRIALS = 300
};

typedef struct trial {
    uint64_t seed;
    float turn; /* of the whole scene, from +x toward +z */
} trial;

static trial begin_trial(rig *r, uint64_t number) {
    trial t = {.seed = number};
    t.turn = random_between(&t.seed, 0, 360);
    rig_reset(r);
    r->params.instant = true;
    return t;
}

static float draw(trial *t, float low, float high) {
    return random_between(&t->seed, low, high);
}

static sc_vec3 turned(sc_vec3 v, float degrees) {
    return vec_add_y(vec_add(rig_heading(degrees, v.x), rig_heading(degrees + 90, v.z)), v.y);
}

static void start(rig *r, const trial *t, sc_vec3 foot, sc_vec3 wish) {
    for (size_t i = 0; i < r->scene.corner_count; i++) {
        r->scene.corners[i] = turned(r->scene.corners[i], t->turn);
    }
    rig_start(r, turned(foot, t->turn));
    r->drive.wish = turned(wish, t->turn);
}

static sc_vec3 place(const rig *r, const trial *t) {
    return turned(r->mover.foot, -t->turn);
}

static void stairs_cost_no_speed_up_or_down(void **state) {
    rig *r = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        trial t = begin_trial(r, i);
        const float rise = draw(&t, 0.05f, 0.299f);
        const sc_vec3 top = {1 + 6 * draw(&t, 0.2f, 0.6f), 6 * rise, 30};
        const float speed = draw(&t, 0.5f, i % 4 ? 6 : 30);
        const sc_vec3 wish = rig_heading(draw(&t, 0, 70), speed);
        arena_floor(&r->scene);
        arena_stairs(&r->scene, vec3(1, 0, -30), top, TOWARD_PLUS_X, 6);
        arena_box(&r->scene, vec3(top.x, 0, -30), vec3(20, top.y, 30));
        if (i % 2) {
            arena_box(&r->scene, vec3(-5, 0, 0.5f), vec3(20, 9, 1));
        }
        start(r, &t, vec3(0, 0, 0), wish);
        const int32_t ticks = (int32_t)(60 * (top.x + 1) / wish.x);
        rig_run(r, ticks);
        assert_near(place(r, &t).x, wish.x * (float)ticks / 60, 0.01);
        assert_near(r->mover.foot.y, top.y, 0.002);
        if (speed < 6 && rise > 0.12f) {
            assert_int_equal(r->events[SC_EVENT_STEP], 6);
        }
        r->drive.wish = turned(vec3(-wish.x, 0, wish.z), t.turn);
        rig_run(r, ticks);
        assert_near(place(r, &t).x, 0, 0.02);
        assert_int_equal(r->ticks_in_air, 0);
        assert_int_equal(r->events[SC_EVENT_BUMP], i % 2 && wish.z * (float)ticks / 30 > 0.18f);
    }
}

/* The roof follows the noses of the steps, from 2 cm more than the capsule needs to roll over them.
 */
static void a_tight_stairwell_costs_no_speed(void **state) {
    rig *r = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        trial t = begin_trial(r, i);
        const float rise = draw(&t, 0.12f, 0.29f);
        const float tread = draw(&t, 0.28f, 0.6f);
        const float slope = rise / tread;
        const float room = 0.61f + 0.64f * sqrtf(1 + slope * slope) + draw(&t, 0.02f, 0.2f);
        const float speed = draw(&t, 0.5f, 6);
        const sc_vec3 top = {1 + 6 * tread, 6 * rise, 9};
        const float low = rise + room - slope * tread;
        arena_floor(&r->scene);
        arena_stairs(&r->scene, vec3(1, 0, -9), top, TOWARD_PLUS_X, 6);
        arena_quad(&r->scene, vec3(1 - tread, low, -9), vec3(1 - tread, low, 9),
                   vec3(top.x, low + 7 * rise, 9), vec3(top.x, low + 7 * rise, -9));
        start(r, &t, vec3(0, 0, 0), vec3(speed, 0, 0));
        const int32_t ticks = (int32_t)(60 * top.x / speed);
        rig_run(r, ticks);
        assert_near(place(r, &t).x, speed * (float)ticks / 60, 0.01);
        r->drive.wish = vec_scale(r->drive.wish, -1);
        rig_run(r, ticks);
        assert_near(place(r, &t).x, 0, 0.02);
        assert_int_equal(r->ticks_in_air, 0);
    }
}

static void bevelled_stairs_are_walked_like_square_ones(void **state) {
    rig *r = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        trial t = begin_trial(r, i);
        const float rise = draw(&t, 0.12f, 0.29f);
        const float bevel = rise * draw(&t, 0.1f, 1);
        const float inset = bevel * draw(&t, 0.3f, 0.95f);
        const float tread = inset + draw(&t, 0.25f, 0.5f);
        const sc_vec3 wish = rig_heading(draw(&t, 0, 60), draw(&t, 0.5f, 6));
        arena_floor(&r->scene);
        for (int32_t step = 0; step < 4; step++) {
            const float x = 1 + (float)step * tread;
            const float y = (float)(step + 1) * rise;
            arena_box(&r->scene, vec3(x, -1, -20), vec3(9, y - bevel, 20));
            arena_ramp(&r->scene, vec3(x, y - bevel, -20), vec3(x + inset, y, 20), TOWARD_PLUS_X);
            arena_box(&r->scene, vec3(x + inset, -1, -20), vec3(9, y, 20));
        }
        start(r, &t, vec3(0, 0, 0), wish);
        const int32_t ticks = (int32_t)(60 * (2 + 4 * tread) / wish.x);
        rig_run(r, ticks);
        assert_near(place(r, &t).x, wish.x * (float)ticks / 60, 0.01);
        r->drive.wish = vec_scale(r->drive.wish, -1);
        rig_run(r, ticks);
        assert_near(place(r, &t).x, 0, 0.02);
        assert_int_equal(r->ticks_in_air, 0);
    }
}

static void footing_ends_where_a_steep_face_begins(void **state) {
    rig *r = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        trial t = begin_trial(r, i);
        const float slope = draw(&t, 47, 75);
        const float run = 3 * sc_cos_degrees(slope) / sc_sin_degrees(slope);
        arena_ramp(&r->scene, vec3(0, -3, -9), vec3(run, 0, 9), TOWARD_MINUS_X);
        if (i % 2) {
            arena_box(&r->scene, vec3(-9, -3, -9), vec3(0, 0, 9));
        } else {
            arena_ramp(&r->scene, vec3(-run, -3, -9), vec3(0, 0, 9), TOWARD_PLUS_X);
        }
        start(r, &t, vec3(0, 0, 0), vec3(0.3f, 0, 0));
        rig_until(r, SC_EVENT_LEAVE);
        assert_between(place(r, &t).x, 0.32 * sqrt(0.5), 0.32f * sc_sin_degrees(slope) + 0.011f);
    }
}

static void a_wall_of_any_tiles_is_smooth_and_measured_whole(void **state) {
    rig *r = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        trial t = begin_trial(r, i);
        const float height = draw(&t, 0.305f, i % 2 ? 0.6f : 4);
        const int32_t rows = (int32_t)draw(&t, 1, 6);
        const float width = draw(&t, 0.3f, 2);
        const sc_vec3 wish = rig_heading(draw(&t, 5, 70), draw(&t, 1, 6));
        arena_floor(&r->scene);
        for (int32_t column = -1; (float)column * width < 6; column++) {
            for (int32_t row = 0; row < rows; row++) {
                arena_box(
                    &r->scene, vec3(1, height * (float)row / (float)rows, (float)column * width),
                    vec3(2, height * (float)(row + 1) / (float)rows, (float)(column + 1) * width));
            }
        }
        start(r, &t, vec3(0.67f, 0, 0), wish);
        rig_run(r, 5);
        while (r->tick < 50) {
            rig_run(r, 1);
            assert_near(rig_reason(r, SC_STEP_TOO_HIGH)->value, height, 0.003);
        }
        assert_near(place(r, &t).z, wish.z * 50 / 60, 0.01);
        assert_near(r->highest, 0, 0.002);
        assert_int_equal(r->events[SC_EVENT_BUMP], 1);
    }
}

static void it_slides_round_a_corner_or_a_thin_walls_end(void **state) {
    rig *r = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        trial t = begin_trial(r, i);
        const float aside = draw(&t, 0.05f, 0.3f);
        r->params.step_height = i % 4 < 2 ? 0.3f : 0.5f;
        arena_floor(&r->scene);
        if (i % 2) {
            arena_box(&r->scene, vec3(1, 0, aside), vec3(2, 2, 3));
        } else {
            arena_quad(&r->scene, vec3(1, 0, aside), vec3(1, 2, aside), vec3(1, 2, 3),
                       vec3(1, 0, 3));
        }
        start(r, &t, vec3(0, 0, 0), vec3(RIG_SPEED, 0, 0));
        assert_near(rig_until(r, SC_EVENT_STEP_REFUSED)->value, 2, 0.003);
        rig_run(r, 45);
        assert_true(place(r, &t).x > 2.5f);
        assert_near(r->highest, 0, 0.002);
    }
}

/* The ground is level across the crease, so the way along it is the same at any tilt. */
static void a_bank_beside_a_slope_is_slid_along_uphill_and_down(void **state) {
    rig *r = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        trial t = begin_trial(r, i);
        const float rise = 20 * draw(&t, -0.9f, 0.9f);
        const float lean = draw(&t, -1, 2.5f);
        const sc_vec3 wish = rig_heading(draw(&t, 5, 30), draw(&t, 1, 6));
        const sc_vec3 from = {-20, -rise, 1};
        const sc_vec3 to = {20, rise, 1};
        arena_quad(&r->scene, from, to, vec3(20, rise, -9), vec3(-20, -rise, -9));
        arena_quad(&r->scene, from, to, vec3(20, rise + 5, 1 + lean),
                   vec3(-20, 5 - rise, 1 + lean));
        start(r, &t, vec3(-3, -0.15f * rise, 0.7f), wish);
        rig_run(r, 120);
        const float x = place(r, &t).x;
        rig_run(r, 60);
        assert_near((place(r, &t).x - x) / wish.x, 1, 0.01);
        assert_int_equal(r->events[SC_EVENT_LEAVE], 0);
    }
}

static float bump_size;

/* Its slopes stay under 40 degrees. */
static float rough(float x, float z) {
    return bump_size * 0.29f * sc_sin(9301 * x + 4929 * z * x + 233 * z);
}

static void rough_ground_is_never_left_and_costs_no_speed(void **state) {
    rig *r = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        trial t = begin_trial(r, i);
        bump_size = i % 2 ? draw(&t, 0.1f, 0.3f) : draw(&t, 0.3f, 2);
        const sc_vec3 wish = rig_heading(draw(&t, 0, 360), draw(&t, 0.5f, i % 3 ? 6 : 30));
        arena_terrain(&r->scene, 20, bump_size, rough);
        start(r, &t, vec3(0, 0.6f, 0), vec3(0, 0, 0));
        rig_run(r, 60);
        const sc_vec3 from = r->mover.foot;
        const int32_t ticks = (int32_t)(60 * 6 * bump_size / vec_length(wish));
        rig_start(r, from);
        r->drive.wish = wish;
        rig_run(r, ticks);
        assert_near(vec_xz_distance(r->mover.foot, vec_mul_add(from, wish, (float)ticks / 60)), 0,
                    0.01);
        assert_int_equal(r->ticks_in_air, 0);
        assert_int_equal(r->touched, 1 << SC_CONTACT_GROUND);
        assert_int_equal(r->events[SC_EVENT_STEP], 0);
    }
}

static float cliff_rise;

/* Every face is steep, but the creases between them point all ways. */
static float cliff(float x, float z) {
    return x <= 0 ? 0 : cliff_rise * x + 0.3f * rough(x, z);
}

static void a_rough_cliff_is_not_climbed(void **state) {
    rig *r = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        trial t = begin_trial(r, i);
        bump_size = draw(&t, 0.3f, 1);
        cliff_rise = draw(&t, 1.25f, 3);
        r->params.instant = i % 4 < 2;
        arena_terrain(&r->scene, 20, bump_size, cliff);
        start(r, &t, vec3(-1, 0, 0), rig_heading(draw(&t, -5, 5), RIG_SPEED));
        while (r->tick < 200) {
            r->drive.jump = i % 2 && r->tick % 6 == 0;
            rig_run(r, 1);
            assert_true(!r->mover.grounded || r->mover.foot.y < 0.01f);
        }
        assert_between(r->highest, 0, i % 2 ? 1.23 : 0.01);
    }
}

/* From x = 1, with a landing. Open ones are slats with nothing between them. */
static void build_flight(rig *r, float rise, float slope, int32_t steps, bool open) {
    const float tread = rise * sc_cos_degrees(slope) / sc_sin_degrees(slope);
    arena_floor(&r->scene);
    for (int32_t step = 0; step < steps; step++) {
        const float x = 1 + (float)step * tread;
        const float y = (float)(step + 1) * rise;
        arena_box(&r->scene, vec3(x, open ? y - 0.03f : 0, 0),
                  vec3(step == steps - 1 ? 40 : x + tread + 0.05f, y, 40));
    }
}

static void a_flight_is_climbed_only_within_the_stair_limit(void **state) {
    static const float LIMITS[] = {60, 60, 40, 75};
    rig *r = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        trial t = begin_trial(r, i);
        const bool too_steep = i % 2;
        r->params.stair_limit = LIMITS[i / 2 % COUNT_OF(LIMITS)];
        r->params.instant = i % 5 == 0;
        const float slope =
            r->params.stair_limit + (too_steep ? draw(&t, 0.5f, 12) : -draw(&t, 0, 12));
        const float rise = draw(&t, 0.08f, 0.29f);
        build_flight(r, rise, slope, 12, i % 3 == 0);
        start(r, &t, vec3(0, 0, 2), rig_heading(draw(&t, 0, 50), draw(&t, 3, 6)));
        rig_run(r, 240);
        assert_near(r->highest, too_steep ? 0 : 12 * rise, 0.002);
        if (too_steep) {
            const sc_reason *reason = rig_reason(r, SC_STEP_TOO_STEEP);
            assert_near(reason->value, slope, 0.1);
            assert_near(reason->limit, r->params.stair_limit, 0);
            assert_near(reason->more[1], 1, 0);
        }
    }
}

static void a_steep_flight_is_not_climbed_by_its_corner_or_by_jumping(void **state) {
    rig *r = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        trial t = begin_trial(r, i);
        const bool jumps = i % 2;
        r->params.instant = i % 5 == 0;
        build_flight(r, draw(&t, 0.15f, 0.29f), draw(&t, 63, 75), 20, i % 3 == 0);
        const float z = draw(&t, -0.3f, 0.3f);
        start(r, &t, vec3(0.5f, 0, z), vec3(0, 0, 0));
        while (r->tick < 240) {
            const float toward = clampf(4 * (z - place(r, &t).z), -1, 1);
            r->drive.wish = turned(vec3(2, 0, 3 * toward), t.turn);
            r->drive.jump = jumps && r->tick % 6 == 0;
            rig_run(r, 1);
        }
        assert_between(r->highest, 0, jumps ? 1.53 : 0.3);
    }
}

static void one_short_tread_does_not_make_a_flight_steep(void **state) {
    rig *r = *state;
    for (int32_t short_one = 0; short_one < 5; short_one++) {
        trial t = begin_trial(r, (uint64_t)short_one);
        arena_floor(&r->scene);
        for (int32_t step = 0; step < 6; step++) {
            const float x = 1 + 0.3f * (float)step - (step > short_one ? 0.21f : 0);
            arena_box(&r->scene, vec3(x, 0, -9), vec3(20, 0.2f * (float)(step + 1), 9));
        }
        start(r, &t, vec3(0, 0, 0), vec3(RIG_SPEED, 0, 0));
        rig_run(r, 60);
        assert_near(vec_distance(place(r, &t), vec3(RIG_SPEED, 1.2f, 0)), 0, 0.01);
    }
}

/* The slab and the wall are one solid, as in a mesh. */
static void it_comes_out_of_a_wall_and_the_floor_under_it(void **state) {
    rig *r = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        trial t = begin_trial(r, i);
        const float half = draw(&t, 0.02f, 0.6f);
        const sc_vec3 from = {draw(&t, -half, half), -draw(&t, 0, 0.35f), 0};
        if (half - fabsf(from.x) > 0.3f) {
            continue;
        }
        arena_box(&r->scene, vec3(-9, -0.4f, -9), vec3(9, 0, 9));
        arena_box(&r->scene, vec3(-half, 0, -3), vec3(half, 2.8f, 3));
        r->scene.solids[0].triangle_count += r->scene.solids[1].triangle_count;
        r->scene.solid_count = 1;
        start(r, &t, from, vec3(0, 0, 0));
        rig_run(r, 2);
        assert_near(rig_overlap(r), 0, 0);
        assert_near(fabsf(place(r, &t).x), half + 0.32f, 0.01);
        assert_near(r->mover.foot.y, 0, 0.002);
    }
}

static void a_thick_solid_round_it_puts_it_out_by_the_nearest_side(void **state) {
    rig *r = *state;
    for (uint64_t i = 0; i < TRIALS; i++) {
        trial t = begin_trial(r, i);
        const bool switched = i % 2;
        const float half = draw(&t, 0.4f, switched ? 6 : 1.3f);
        const float x = draw(&t, 0.1f, half);
        arena_floor(&r->scene);
        const int32_t block =
            arena_box(&r->scene, vec3(-half, i % 3 ? 0 : -0.5f, -half), vec3(half, 9, half));
        r->solids_off[0] = switched ? 1U << block : 0;
        start(r, &t, vec3(x, 0, 0), vec3(0, 0, 0));
        if (switched) {
            rig_run(r, 3);
            r->solids_off[0] = 0;
            rig_run(r, 1);
        }
        const float shortest = half + 0.32f - x;
        assert_int_equal(rig_reason(r, SC_PUSHED_OUT)->solid, block);
        assert_between(rig_reason(r, SC_PUSHED_OUT)->value, shortest, 1.15f * shortest + 0.01f);
        assert_near(rig_overlap(r), 0, 0);
        assert_true(maxf(fabsf(place(r, &t).x), fabsf(place(r, &t).z)) > half);
        assert_true(r->mover.grounded);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(stairs_cost_no_speed_up_or_down),
        RIG_TEST(a_tight_stairwell_costs_no_speed),
        RIG_TEST(bevelled_stairs_are_walked_like_square_ones),
        RIG_TEST(footing_ends_where_a_steep_face_begins),
        RIG_TEST(a_wall_of_any_tiles_is_smooth_and_measured_whole),
        RIG_TEST(it_slides_round_a_corner_or_a_thin_walls_end),
        RIG_TEST(a_bank_beside_a_slope_is_slid_along_uphill_and_down),
        RIG_TEST(rough_ground_is_never_left_and_costs_no_speed),
        RIG_TEST(a_rough_cliff_is_not_climbed),
        RIG_TEST(a_flight_is_climbed_only_within_the_stair_limit),
        RIG_TEST(a_steep_flight_is_not_climbed_by_its_corner_or_by_jumping),
        RIG_TEST(one_short_tread_does_not_make_a_flight_steep),
        RIG_TEST(it_comes_out_of_a_wall_and_the_floor_under_it),
        RIG_TEST(a_thick_solid_round_it_puts_it_out_by_the_nearest_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
