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
    return vec_raise(vec_add(rig_heading(degrees, v.x), rig_heading(degrees + 90, v.z)), v.y);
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
        assert_near(vec_flat_distance(r->mover.foot, vec_along(from, wish, (float)ticks / 60)), 0,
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
