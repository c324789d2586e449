/* Patterns, ink and the flat look. */
#include "support/plate.h"

static const rgba_t GREY = {160, 160, 160, 255};
static const rgba_t BLACK = {0, 0, 0, 255};

static plate *patterned_wall(pattern_t design, float metres_high) {
    plate *scene = plate_begin();
    scene->frame.camera.half_height = metres_high / 2;
    scene->materials[PLATE_CUSTOM] = (material_t){.side = design, .unlit = true};
    plate_add_sheet(scene, vec3(-900, -900, 0), vec3(1800, 0, 0), vec3(0, 1800, 0), GREY,
                    PLATE_CUSTOM);
    return scene;
}

static pattern_t sample_of(pattern_kind_t kind) {
    return (pattern_t){kind, 1, 0.5f, 0.06f, 0.15f, 0.1f, 0.15f, {200, 0, 0, 100}, BLACK, 0, 0};
}

/* How many times the red changes by more than `step` from one pixel to the next on its right. */
static int32_t count_steps(const plate *scene, int32_t step) {
    int32_t count = 0;
    for (int32_t y = 0; y < PLATE_HEIGHT; y++) {
        for (int32_t x = 1; x < PLATE_WIDTH; x++) {
            const int32_t change = scene->pixels[y][x].r - scene->pixels[y][x - 1].r;
            count += change > step || change < -step;
        }
    }
    return count;
}

static void courses_of_blocks_are_their_height_apart(void **state) {
    (void)state;
    plate *scene = patterned_wall((pattern_t){PATTERN_BLOCKS, 1, 0.5f, 0.08f, .joint = BLACK}, 4);
    plate_draw(scene);
    for (int32_t course = -3; course <= 3; course++) {
        int32_t faces = 0;
        for (int32_t x = 0; x < 100; x++) {
            const sc_vec3 joint = vec3(-1.98f + 0.04f * (float)x, 0.5f * (float)course + 0.001f, 0);
            assert_int_equal(plate_red_at(scene, joint), 0);
            faces += plate_red_at(scene, vec_add_y(joint, 0.25f)) == GREY.r;
        }
        assert_between(faces, 88, 96);
    }
}

static void every_pattern_shows_close_up_and_fades_before_it_can_shimmer(void **state) {
    (void)state;
    for (pattern_kind_t kind = PATTERN_BLOCKS; kind <= PATTERN_RIPPLES; kind++) {
        plate *scene = patterned_wall(sample_of(kind), 4);
        plate_draw(scene);
        assert_true(count_steps(scene, 20) > 100);
        scene = patterned_wall(sample_of(kind), 100);
        plate_draw(scene);
        assert_int_equal(count_steps(scene, 0), 0);
    }
}

static void a_pattern_stays_on_the_world_as_the_lens_moves(void **state) {
    (void)state;
    static plate before;
    for (pattern_kind_t kind = PATTERN_BLOCKS; kind <= PATTERN_RIPPLES; kind++) {
        plate *scene = patterned_wall(sample_of(kind), PLATE_HEIGHT / 32.0f);
        plate_draw(scene);
        before = *scene;
        scene->frame.camera.eye.x += 1;
        plate_draw(scene);
        for (int32_t y = 0; y < PLATE_HEIGHT; y++) {
            assert_memory_equal(scene->pixels[y], &before.pixels[y][32],
                                (PLATE_WIDTH - 32) * sizeof(rgba_t));
        }
    }
}

static void a_flat_frame_has_no_pattern_and_few_shades(void **state) {
    (void)state;
    const raster_point_light_t lamp = {{0, 0, 1}, 4, {255, 255, 255, 255}, 1};
    plate *scene = patterned_wall(sample_of(PATTERN_FLAGS), 4);
    scene->materials[PLATE_CUSTOM].unlit = false;
    scene->frame.lighting = (raster_lighting_t){.point_lights = &lamp, .point_light_count = 1};
    scene->frame.flat = true;
    plate_draw(scene);
    assert_between(count_steps(scene, 0), 2 * PLATE_HEIGHT, 12 * PLATE_HEIGHT);
}

static plate *inked(void) {
    plate *scene = plate_begin();
    scene->frame.lighting = (raster_lighting_t){.sky = rgb(0xffffff), .ground = rgb(0xffffff)};
    scene->frame.outline = BLACK;
    return scene;
}

/* Two halves that meet along x, and fall away from it by `slope`. */
static int32_t red_on_crease(float x, float slope) {
    plate *scene = inked();
    plate_add_sheet(scene, vec3(x, -60, 0), vec3(0, 120, 0), vec3(-200, 0, -200 * slope), GREY,
                    PLATE_LIT);
    plate_add_sheet(scene, vec3(x, -60, 0), vec3(200, 0, -200 * slope), vec3(0, 120, 0), GREY,
                    PLATE_LIT);
    plate_draw(scene);
    assert_int_equal(plate_red_at(scene, vec3(x - 3, 0, 0)), GREY.r);
    assert_int_equal(plate_red_at(scene, vec3(x + 3, 0, 0)), GREY.r);
    return mini(plate_red_at(scene, vec3(x - 0.5f, 0, 0)),
                plate_red_at(scene, vec3(x + 0.5f, 0, 0)));
}

static void a_sharp_crease_is_inked_alike_wherever_it_falls(void **state) {
    (void)state;
    const int32_t first = red_on_crease(0, -1);
    assert_true(first < GREY.r * 2 / 3);
    for (int32_t x = -20; x < 55; x++) {
        assert_int_equal(red_on_crease((float)x, -1), first);
    }
}

static void a_gentle_crease_takes_no_ink(void **state) {
    (void)state;
    assert_int_equal(red_on_crease(0, 0.1f), GREY.r);
    assert_int_equal(red_on_crease(0, -0.1f), GREY.r);
}

static plate *square_before_a_wall(material_t stuff) {
    plate *scene = inked();
    scene->materials[PLATE_CUSTOM] = stuff;
    plate_add_sheet(scene, vec3(-80, -60, -20), vec3(160, 0, 0), vec3(0, 120, 0), GREY, PLATE_LIT);
    plate_add_sheet(scene, vec3(-20, -20, 0), vec3(40, 0, 0), vec3(0, 40, 0), GREY, PLATE_CUSTOM);
    plate_draw(scene);
    return scene;
}

static void an_inkless_shape_has_no_outline_on_either_side(void **state) {
    (void)state;
    assert_int_equal(count_steps(square_before_a_wall((material_t){.no_outline = true}), 0), 0);
}

static void a_silhouette_is_inked_mostly_outside(void **state) {
    (void)state;
    const plate *scene = square_before_a_wall((material_t){0});
    assert_int_equal(plate_red_at(scene, vec3(20.5f, 0, 0)), 0);
    assert_int_equal(plate_red_at(scene, vec3(0, 20.5f, 0)), 0);
    assert_true(plate_red_at(scene, vec3(19.5f, 0, 0)) > GREY.r / 2);
    assert_int_equal(plate_red_at(scene, vec3(17.5f, 0, 0)), GREY.r);
    assert_int_equal(plate_red_at(scene, vec3(22.5f, 0, 0)), GREY.r);
}

static void a_floor_of_many_triangles_takes_no_ink_even_at_a_low_angle(void **state) {
    (void)state;
    plate *scene = inked();
    scene->frame.camera = camera_perspective(vec3(0.3f, 0.6f, 0), vec3(0.5f, 0, -3), 18);
    for (int32_t x = -20; x < 20; x++) {
        for (int32_t z = 0; z < 40; z++) {
            plate_add_sheet(scene, vec3((float)x, 0, (float)-z), vec3(1, 0, 0), vec3(0, 0, -1),
                            GREY, PLATE_LIT);
        }
    }
    plate_draw(scene);
    assert_int_equal(count_steps(scene, 0), 0);
    assert_int_equal(scene->pixels[0][0].r, GREY.r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(courses_of_blocks_are_their_height_apart),
        cmocka_unit_test(every_pattern_shows_close_up_and_fades_before_it_can_shimmer),
        cmocka_unit_test(a_pattern_stays_on_the_world_as_the_lens_moves),
        cmocka_unit_test(a_flat_frame_has_no_pattern_and_few_shades),
        cmocka_unit_test(a_sharp_crease_is_inked_alike_wherever_it_falls),
        cmocka_unit_test(a_gentle_crease_takes_no_ink),
        cmocka_unit_test(a_silhouette_is_inked_mostly_outside),
        cmocka_unit_test(an_inkless_shape_has_no_outline_on_either_side),
        cmocka_unit_test(a_floor_of_many_triangles_takes_no_ink_even_at_a_low_angle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
