/* Which samples a triangle covers: area, shared edges, depth and clipping. */
#include "base/trig.h"
#include "support/raster_fixture.h"

enum {
    WHOLE = FIXTURE_WIDTH * FIXTURE_HEIGHT
};

static const rgba_t RED = {255, 0, 0, 255};
static const rgba_t BLUE = {0, 0, 255, 255};

static sc_vec3 random_point(uint64_t *seed, float margin) {
    const float x = random_between(seed, -margin, FIXTURE_WIDTH + margin);
    return raster_fixture_point(x, random_between(seed, -margin, FIXTURE_HEIGHT + margin), 0);
}

static void a_rectangle_on_pixel_borders_is_sharp(void **state) {
    (void)state;
    raster_fixture_t *fixture = raster_fixture_begin();
    raster_fixture_add_sheet(fixture, raster_fixture_point(10, 95, 0), vec3(120, 0, 0),
                             vec3(0, 70, 0), RED, FIXTURE_UNLIT);
    raster_fixture_draw(fixture);
    for (int32_t y = 0; y < FIXTURE_HEIGHT; y++) {
        for (int32_t x = 0; x < FIXTURE_WIDTH; x++) {
            const bool inside = x >= 10 && x < 130 && y >= 25 && y < 95;
            assert_int_equal(fixture->pixels[y][x].r, inside ? 255 : 0);
            assert_int_equal(fixture->pixels[y][x].a, 255);
        }
    }
}

static void an_edge_crosses_a_pixel_in_four_steps_either_way(void **state) {
    (void)state;
    for (int32_t quarters = 0; quarters <= 4; quarters++) {
        const float side = 20 + (float)quarters / 4;
        raster_fixture_t *fixture = raster_fixture_begin();
        raster_fixture_add_sheet(fixture, raster_fixture_point(0, 0, 0), vec3(side, 0, 0),
                                 vec3(0, -side, 0), RED, FIXTURE_UNLIT);
        raster_fixture_draw(fixture);
        assert_near(fixture->pixels[5][20].r, 255.0 * quarters / 4, 0.5);
        assert_near(fixture->pixels[20][5].r, 255.0 * quarters / 4, 0.5);
    }
}

/* The samples of a triangle's pixels, from the same tilted square that graphics cards use. */
static int32_t samples_inside(const sc_vec3 at[3], int32_t x, int32_t y, float margin) {
    static const float PLACES[4][2] = {{3, 1}, {7, 3}, {1, 5}, {5, 7}};
    const float turn = vec_cross(vec_sub(at[1], at[0]), vec_sub(at[2], at[0])).z > 0 ? 1 : -1;
    int32_t count = 0;
    for (int32_t s = 0; s < 4; s++) {
        const sc_vec3 point =
            raster_fixture_point((float)x + PLACES[s][0] / 8, (float)y + PLACES[s][1] / 8, 0);
        bool inside = true;
        for (int32_t i = 0; i < 3; i++) {
            const sc_vec3 along = vec_normalize(vec_sub(at[(i + 1) % 3], at[i]));
            inside &= vec_cross(along, vec_sub(point, at[i])).z * turn > margin;
        }
        count += inside;
    }
    return count;
}

static void a_triangle_of_any_size_covers_the_samples_inside_it(void **state) {
    (void)state;
    static const float SNAP_PIXELS = 0.02f;
    uint64_t seed = 1;
    for (int32_t round = 0; round < 60; round++) {
        const float sizes[] = {0.02f, 0.1f, 1, 8, 300};
        const sc_vec3 first = random_point(&seed, 5);
        const sc_vec3 second = vec_lerp(first, random_point(&seed, 40), sizes[round % 5]);
        const sc_vec3 at[3] = {first, second,
                               vec_lerp(first, random_point(&seed, 40), sizes[round % 5])};
        raster_fixture_t *fixture = raster_fixture_begin();
        raster_fixture_add(fixture, at[0], at[1], at[2], rgb(0x040000), FIXTURE_UNLIT);
        raster_fixture_draw(fixture);
        for (int32_t i = 0; i < WHOLE; i++) {
            const int32_t x = i % FIXTURE_WIDTH;
            const int32_t y = i / FIXTURE_WIDTH;
            assert_in_range(fixture->pixels[y][x].r, samples_inside(at, x, y, SNAP_PIXELS),
                            samples_inside(at, x, y, -SNAP_PIXELS));
        }
    }
}

/* Corners on eighths of a pixel put many samples exactly on an edge. */
static void shared_edges_give_each_sample_to_exactly_one_triangle(void **state) {
    (void)state;
    enum {
        CELLS = 24
    };
    static raster_blended_triangle_t translucent_triangles[2 * CELLS * CELLS];
    const rgba_t tint = {40, 0, 0, 255};
    sc_vec3 grid[CELLS + 1][CELLS + 1];
    uint64_t seed = 2;
    for (int32_t j = 0; j <= CELLS; j++) {
        for (int32_t i = 0; i <= CELLS; i++) {
            const float x = (float)(7 * i - 9) + floorf(random_between(&seed, 0, 8)) / 8;
            grid[j][i] = raster_fixture_point(
                x, (float)(5 * j - 9) + floorf(random_between(&seed, 0, 8)) / 8, 0);
        }
    }
    for (int32_t n = 0; n < 2 * CELLS * CELLS; n++) {
        const int32_t i = n / 2 % CELLS;
        const int32_t j = n / 2 / CELLS;
        translucent_triangles[n] = (raster_blended_triangle_t){
            {grid[j][i], grid[j + 1][i + 1], grid[j + n % 2][i + 1 - n % 2]},
            {tint, tint, tint},
            true,
            false};
    }
    raster_fixture_t *fixture = raster_fixture_begin();
    fixture->frame.translucent = translucent_triangles;
    fixture->frame.translucent_count = COUNT_OF(translucent_triangles);
    raster_fixture_draw(fixture);
    for (int32_t i = 0; i < WHOLE; i++) {
        assert_int_equal(fixture->pixels[i / FIXTURE_WIDTH][i % FIXTURE_WIDTH].r, 40);
    }
}

static sc_vec3 on_shell(int32_t ring, int32_t spoke) {
    const float down = 30.0f * (float)ring;
    return vec_mul_add(vec3(0, 3 * sc_cos_degrees(down), 0),
                       sc_yaw_direction(30.0f * (float)(spoke % 12)), 3 * sc_sin_degrees(down));
}

/* Many of its faces cross the near plane and the guard band. */
static void a_closed_shell_has_no_crack_from_anywhere_inside(void **state) {
    (void)state;
    raster_fixture_t *fixture = raster_fixture_begin();
    for (int32_t i = 0; i < 6; i++) {
        for (int32_t j = 0; j < 12; j++) {
            raster_fixture_add(fixture, on_shell(i, j), on_shell(i + 1, j), on_shell(i + 1, j + 1),
                               RED, FIXTURE_UNLIT);
            raster_fixture_add(fixture, on_shell(i, j), on_shell(i + 1, j + 1), on_shell(i, j + 1),
                               RED, FIXTURE_UNLIT);
        }
    }
    uint64_t seed = 3;
    for (int32_t round = 0; round < 60; round++) {
        const sc_vec3 eye = vec_scale(vec_normalize(vec_add_y(sc_yaw_direction((float)round * 47),
                                                              random_between(&seed, -2, 2))),
                                      2.75f);
        const sc_vec3 target = vec_add(
            eye, vec_add_y(sc_yaw_direction((float)round * 71), random_between(&seed, -2, 2)));
        fixture->frame.camera = camera_perspective(eye, target, round % 2 == 0 ? 100 : 4);
        fixture->frame.camera.near = 0.01f;
        raster_fixture_draw(fixture);
        assert_near(raster_fixture_red_area(fixture), WHOLE, 0);
    }
}

static void a_floor_that_passes_under_the_camera_ends_at_its_horizon(void **state) {
    (void)state;
    raster_fixture_t *fixture = raster_fixture_begin();
    fixture->frame.camera = camera_perspective(vec3(0, 1, 0), vec3(0, 1, -1), 90);
    raster_fixture_add_sheet(fixture, vec3(-2000, 0, 2000), vec3(4000, 0, 0), vec3(0, 0, -2010),
                             RED, FIXTURE_UNLIT);
    raster_fixture_draw(fixture);
    /* Its far edge is a tenth of the half height below the middle. */
    assert_near(raster_fixture_red_area(fixture), FIXTURE_WIDTH * 45, 0);
}

static void only_what_lies_between_near_and_far_is_drawn(void **state) {
    (void)state;
    raster_fixture_t *fixture = raster_fixture_begin();
    raster_fixture_add_sheet(fixture, raster_fixture_point(0, 100, 500), vec3(150, 0, -150),
                             vec3(0, 100, 0), RED, FIXTURE_UNLIT);
    fixture->frame.camera.near = 30;
    fixture->frame.camera.far = 110;
    raster_fixture_draw(fixture);
    assert_near(raster_fixture_red_area(fixture), 80 * FIXTURE_HEIGHT, 0);
    assert_int_equal(fixture->pixels[50][30].r, 255);
}

static void crossing_sheets_meet_where_they_are_equally_near(void **state) {
    (void)state;
    raster_fixture_t *fixture = raster_fixture_begin();
    fixture->frame.camera = camera_perspective(vec3(0, 0, 10), vec3(0, 0, 0), 90);
    raster_fixture_add_sheet(fixture, vec3(-97, -500, 5), vec3(200, 0, -10), vec3(0, 1000, 0), RED,
                             FIXTURE_UNLIT);
    raster_fixture_add_sheet(fixture, vec3(-97, -500, -5), vec3(200, 0, 10), vec3(0, 1000, 0), BLUE,
                             FIXTURE_UNLIT);
    raster_fixture_draw(fixture);
    /* They cross at x = 3, which is 15 pixels right of the middle. */
    assert_near(raster_fixture_red_area(fixture), 90 * FIXTURE_HEIGHT, 0);
}

static void a_back_shows_only_if_its_material_is_two_sided(void **state) {
    (void)state;
    raster_fixture_t *fixture = raster_fixture_begin();
    fixture->materials[FIXTURE_CUSTOM].unlit = true;
    raster_fixture_add_sheet(fixture, vec3(0, 0, 0), vec3(10, 0, 0), vec3(0, 10, 0), RED,
                             FIXTURE_CUSTOM);
    raster_fixture_add_sheet(fixture, vec3(20, 0, 0), vec3(0, 20, 0), vec3(10, 0, 0), RED,
                             FIXTURE_CUSTOM);
    raster_fixture_add_sheet(fixture, vec3(40, 0, 0), vec3(0, 40, 0), vec3(10, 0, 0), RED,
                             FIXTURE_UNLIT);
    raster_fixture_draw(fixture);
    assert_near(raster_fixture_red_area(fixture), 100 + 400, 0);
}

static void broken_triangles_are_left_out(void **state) {
    (void)state;
    const float faults[] = {NAN, INFINITY, -INFINITY, 1e30f};
    raster_fixture_t *fixture = raster_fixture_begin();
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        raster_fixture_add(fixture, vec3(0, 0, 0), vec3(faults[i], 0, 0), vec3(0, 30, 0), RED,
                           FIXTURE_UNLIT);
    }
    raster_fixture_add(fixture, vec3(0, 0, 0), vec3(10, 10, 0), vec3(20, 20, 0), RED,
                       FIXTURE_UNLIT);
    raster_fixture_add_sheet(fixture, vec3(-30, 0, 0), vec3(10, 0, 0), vec3(0, 10, 0), RED,
                             FIXTURE_UNLIT);
    raster_fixture_draw(fixture);
    assert_near(raster_fixture_red_area(fixture), 100, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rectangle_on_pixel_borders_is_sharp),
        cmocka_unit_test(an_edge_crosses_a_pixel_in_four_steps_either_way),
        cmocka_unit_test(a_triangle_of_any_size_covers_the_samples_inside_it),
        cmocka_unit_test(shared_edges_give_each_sample_to_exactly_one_triangle),
        cmocka_unit_test(a_closed_shell_has_no_crack_from_anywhere_inside),
        cmocka_unit_test(a_floor_that_passes_under_the_camera_ends_at_its_horizon),
        cmocka_unit_test(only_what_lies_between_near_and_far_is_drawn),
        cmocka_unit_test(crossing_sheets_meet_where_they_are_equally_near),
        cmocka_unit_test(a_back_shows_only_if_its_material_is_two_sided),
        cmocka_unit_test(broken_triangles_are_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
