/* Patterns, outline and the flat look. */
#include "support/raster_fixture.h"

static const rgba_t GREY = {160, 160, 160, 255};
static const rgba_t BLACK = {0, 0, 0, 255};

static raster_fixture_t *patterned_wall(pattern_t pattern, float metres_high) {
    raster_fixture_t *fixture = raster_fixture_begin();
    fixture->frame.camera.half_height = metres_high / 2;
    fixture->materials[FIXTURE_CUSTOM] = (material_t){.side = pattern, .unlit = true};
    raster_fixture_add_sheet(fixture, vec3(-900, -900, 0), vec3(1800, 0, 0), vec3(0, 1800, 0), GREY,
                             FIXTURE_CUSTOM);
    return fixture;
}

static pattern_t sample_of(pattern_kind_t kind) {
    return (pattern_t){kind, 1, 0.5f, 0.06f, 0.15f, 0.1f, 0.15f, {200, 0, 0, 100}, BLACK, 0, 0};
}

/* How many times the red changes by more than `step` from one pixel to the next on its right. */
static int32_t count_steps(const raster_fixture_t *fixture, int32_t step) {
    int32_t count = 0;
    for (int32_t y = 0; y < FIXTURE_HEIGHT; y++) {
        for (int32_t x = 1; x < FIXTURE_WIDTH; x++) {
            const int32_t change = fixture->pixels[y][x].r - fixture->pixels[y][x - 1].r;
            count += change > step || change < -step;
        }
    }
    return count;
}

static void courses_of_blocks_are_their_height_apart(void **state) {
    (void)state;
    raster_fixture_t *fixture =
        patterned_wall((pattern_t){PATTERN_BLOCKS, 1, 0.5f, 0.08f, .joint = BLACK}, 4);
    raster_fixture_draw(fixture);
    for (int32_t course = -3; course <= 3; course++) {
        int32_t faces = 0;
        for (int32_t x = 0; x < 100; x++) {
            const sc_vec3 joint = vec3(-1.98f + 0.04f * (float)x, 0.5f * (float)course + 0.001f, 0);
            assert_int_equal(raster_fixture_red_at(fixture, joint), 0);
            faces += raster_fixture_red_at(fixture, vec_add_y(joint, 0.25f)) == GREY.r;
        }
        assert_between(faces, 88, 96);
    }
}

static void every_pattern_shows_close_up_and_fades_before_it_can_shimmer(void **state) {
    (void)state;
    for (pattern_kind_t kind = PATTERN_BLOCKS; kind <= PATTERN_RIPPLES; kind++) {
        raster_fixture_t *fixture = patterned_wall(sample_of(kind), 4);
        raster_fixture_draw(fixture);
        assert_true(count_steps(fixture, 20) > 100);
        fixture = patterned_wall(sample_of(kind), 100);
        raster_fixture_draw(fixture);
        assert_int_equal(count_steps(fixture, 0), 0);
    }
}

static void a_pattern_stays_on_the_world_as_the_camera_moves(void **state) {
    (void)state;
    static raster_fixture_t before;
    for (pattern_kind_t kind = PATTERN_BLOCKS; kind <= PATTERN_RIPPLES; kind++) {
        raster_fixture_t *fixture = patterned_wall(sample_of(kind), FIXTURE_HEIGHT / 32.0f);
        raster_fixture_draw(fixture);
        before = *fixture;
        fixture->frame.camera.eye.x += 1;
        raster_fixture_draw(fixture);
        for (int32_t y = 0; y < FIXTURE_HEIGHT; y++) {
            assert_memory_equal(fixture->pixels[y], &before.pixels[y][32],
                                (FIXTURE_WIDTH - 32) * sizeof(rgba_t));
        }
    }
}

static void a_flat_frame_has_no_pattern_and_few_shades(void **state) {
    (void)state;
    const raster_point_light_t lamp = {{0, 0, 1}, 4, {255, 255, 255, 255}, 1};
    raster_fixture_t *fixture = patterned_wall(sample_of(PATTERN_FLAGS), 4);
    fixture->materials[FIXTURE_CUSTOM].unlit = false;
    fixture->frame.lighting = (raster_lighting_t){.point_lights = &lamp, .point_light_count = 1};
    fixture->frame.flat = true;
    raster_fixture_draw(fixture);
    assert_between(count_steps(fixture, 0), 2 * FIXTURE_HEIGHT, 12 * FIXTURE_HEIGHT);
}

static raster_fixture_t *outlined(void) {
    raster_fixture_t *fixture = raster_fixture_begin();
    fixture->frame.lighting = (raster_lighting_t){.sky = rgb(0xffffff), .ground = rgb(0xffffff)};
    fixture->frame.outline = BLACK;
    return fixture;
}

/* Two halves that meet along x, and fall away from it by `slope`. */
static int32_t red_on_crease(float x, float slope) {
    raster_fixture_t *fixture = outlined();
    raster_fixture_add_sheet(fixture, vec3(x, -60, 0), vec3(0, 120, 0), vec3(-200, 0, -200 * slope),
                             GREY, FIXTURE_LIT);
    raster_fixture_add_sheet(fixture, vec3(x, -60, 0), vec3(200, 0, -200 * slope), vec3(0, 120, 0),
                             GREY, FIXTURE_LIT);
    raster_fixture_draw(fixture);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(x - 3, 0, 0)), GREY.r);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(x + 3, 0, 0)), GREY.r);
    return mini(raster_fixture_red_at(fixture, vec3(x - 0.5f, 0, 0)),
                raster_fixture_red_at(fixture, vec3(x + 0.5f, 0, 0)));
}

static void a_sharp_crease_is_outlined_alike_wherever_it_falls(void **state) {
    (void)state;
    const int32_t first = red_on_crease(0, -1);
    assert_true(first < GREY.r * 2 / 3);
    for (int32_t x = -20; x < 55; x++) {
        assert_int_equal(red_on_crease((float)x, -1), first);
    }
}

static void a_gentle_crease_takes_no_outline(void **state) {
    (void)state;
    assert_int_equal(red_on_crease(0, 0.1f), GREY.r);
    assert_int_equal(red_on_crease(0, -0.1f), GREY.r);
}

static raster_fixture_t *square_before_a_wall(material_t material) {
    raster_fixture_t *fixture = outlined();
    fixture->materials[FIXTURE_CUSTOM] = material;
    raster_fixture_add_sheet(fixture, vec3(-80, -60, -20), vec3(160, 0, 0), vec3(0, 120, 0), GREY,
                             FIXTURE_LIT);
    raster_fixture_add_sheet(fixture, vec3(-20, -20, 0), vec3(40, 0, 0), vec3(0, 40, 0), GREY,
                             FIXTURE_CUSTOM);
    raster_fixture_draw(fixture);
    return fixture;
}

static void a_shape_can_have_no_outline_on_either_side(void **state) {
    (void)state;
    assert_int_equal(count_steps(square_before_a_wall((material_t){.no_outline = true}), 0), 0);
}

static void a_silhouette_is_outlined_mostly_outside(void **state) {
    (void)state;
    const raster_fixture_t *fixture = square_before_a_wall((material_t){0});
    assert_int_equal(raster_fixture_red_at(fixture, vec3(20.5f, 0, 0)), 0);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(0, 20.5f, 0)), 0);
    assert_true(raster_fixture_red_at(fixture, vec3(19.5f, 0, 0)) > GREY.r / 2);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(17.5f, 0, 0)), GREY.r);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(22.5f, 0, 0)), GREY.r);
}

/* The square's sides cross the seams of tiles, which move with the width. */
static void an_outline_is_as_wide_as_it_is_asked_to_be(void **state) {
    (void)state;
    raster_fixture_t *fixture = square_before_a_wall((material_t){0});
    for (int32_t width = 1; width <= 4; width++) {
        fixture->frame.outline_width = (float)width;
        raster_fixture_draw(fixture);
        for (int32_t i = 0; i < 40 * 6; i++) {
            const int32_t beyond = i / 40;
            const float along = (float)(i % 40) - 19.5f;
            const float out = 20.5f + (float)beyond;
            const sc_vec3 sides[] = {
                {along, out, 0}, {along, -out, 0}, {out, along, 0}, {-out, along, 0}};
            for (size_t k = 0; k < COUNT_OF(sides); k++) {
                assert_int_equal(raster_fixture_red_at(fixture, sides[k]),
                                 beyond < width ? 0 : GREY.r);
            }
        }
    }
    fixture->frame.outline_width = 0.5f;
    raster_fixture_draw(fixture);
    assert_near(raster_fixture_red_at(fixture, vec3(20.5f, 0, 0)), GREY.r / 2.0, 1);
}

static void a_floor_of_many_triangles_takes_no_outline_even_at_a_low_angle(void **state) {
    (void)state;
    raster_fixture_t *fixture = outlined();
    fixture->frame.camera = camera_perspective(vec3(0.3f, 0.6f, 0), vec3(0.5f, 0, -3), 18);
    for (int32_t x = -20; x < 20; x++) {
        for (int32_t z = 0; z < 40; z++) {
            raster_fixture_add_sheet(fixture, vec3((float)x, 0, (float)-z), vec3(1, 0, 0),
                                     vec3(0, 0, -1), GREY, FIXTURE_LIT);
        }
    }
    raster_fixture_draw(fixture);
    assert_int_equal(count_steps(fixture, 0), 0);
    assert_int_equal(fixture->pixels[0][0].r, GREY.r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(courses_of_blocks_are_their_height_apart),
        cmocka_unit_test(every_pattern_shows_close_up_and_fades_before_it_can_shimmer),
        cmocka_unit_test(a_pattern_stays_on_the_world_as_the_camera_moves),
        cmocka_unit_test(a_flat_frame_has_no_pattern_and_few_shades),
        cmocka_unit_test(a_sharp_crease_is_outlined_alike_wherever_it_falls),
        cmocka_unit_test(a_gentle_crease_takes_no_outline),
        cmocka_unit_test(a_silhouette_is_outlined_mostly_outside),
        cmocka_unit_test(an_outline_is_as_wide_as_it_is_asked_to_be),
        cmocka_unit_test(a_shape_can_have_no_outline_on_either_side),
        cmocka_unit_test(a_floor_of_many_triangles_takes_no_outline_even_at_a_low_angle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
