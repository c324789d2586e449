/* Seeing through things: veils, the cutaway's window and its slice. */
#include "support/plate.h"

static const sc_vec3 MIDDLE = {0.5f, 0.5f, 0};

static raster_blended_triangle_t veil_at(float z, rgba_t tint) {
    return (raster_blended_triangle_t){.corners = {{-300, -100, z}, {300, -100, z}, {0, 300, z}},
                                       .colours = {tint, tint, tint}};
}

static void add_wall(plate *scene, float z, uint8_t red) {
    plate_add_sheet(scene, plate_point(0, 100, z), vec3(150, 0, 0), vec3(0, 100, 0),
                    (rgba_t){red, 0, 0, 255}, PLATE_UNLIT);
}

/* What the veils make of a wall at z = 0 whose red is 100. */
static int32_t red_through(const raster_blended_triangle_t *veils, uint32_t count) {
    plate *scene = plate_begin();
    add_wall(scene, 0, 100);
    scene->frame.translucent = veils;
    scene->frame.translucent_count = count;
    plate_draw(scene);
    return plate_red_at(scene, MIDDLE);
}

static void a_veil_mixes_by_its_alpha(void **state) {
    (void)state;
    for (int32_t alpha = 0; alpha <= 255; alpha += 51) {
        const raster_blended_triangle_t veil = veil_at(1, (rgba_t){200, 0, 0, (uint8_t)alpha});
        assert_near(red_through(&veil, 1), 100 + 100.0 * alpha / 255, 0.6);
    }
}

static void veils_are_laid_in_the_order_given(void **state) {
    (void)state;
    const raster_blended_triangle_t veils[] = {veil_at(2, (rgba_t){0, 0, 0, 128}),
                                               veil_at(1, (rgba_t){250, 0, 0, 128})};
    assert_near(red_through(veils, 2), (100 / 2.0 + 250) / 2, 1);
}

static void an_additive_veil_adds_up_to_white_and_no_further(void **state) {
    (void)state;
    raster_blended_triangle_t veils[] = {veil_at(1, (rgba_t){200, 0, 0, 153}),
                                         veil_at(1, rgb(0xc80000))};
    veils[0].additive = true;
    veils[1].additive = true;
    assert_int_equal(red_through(veils, 1), 220);
    assert_int_equal(red_through(veils, 2), 255);
}

static void a_wall_hides_a_veil_unless_it_is_on_top(void **state) {
    (void)state;
    raster_blended_triangle_t veil = veil_at(-1, rgb(0xff0000));
    assert_int_equal(red_through(&veil, 1), 100);
    veil.on_top = true;
    assert_int_equal(red_through(&veil, 1), 255);
}

static void a_veils_colours_follow_perspective_past_the_near_plane(void **state) {
    (void)state;
    const raster_blended_triangle_t veil = {.corners = {{-20, 0, 2}, {20, 0, 2}, {0, 0, -8}},
                                            .colours = {rgb(0), rgb(0), rgb(0xfa0000)}};
    plate *scene = plate_begin();
    scene->frame.camera = camera_perspective(vec3(0, 2, 0), vec3(0, 0, -2), 70);
    scene->frame.translucent = &veil;
    scene->frame.translucent_count = 1;
    plate_draw(scene);
    for (int32_t metres = 1; metres <= 4; metres++) {
        assert_near(plate_red_at(scene, vec3(0, 0, (float)-metres)), 25 * (metres + 2), 2);
    }
}

static plate *window_on_the_middle(float strength) {
    plate *scene = plate_begin();
    add_wall(scene, -10, 200);
    add_wall(scene, 10, 100);
    scene->frame.cutaway = (raster_cutaway_t){.radius = 30, .strength = strength, .floor = -100};
    return scene;
}

static void the_window_fades_only_what_stands_before_its_centre(void **state) {
    (void)state;
    plate *scene = window_on_the_middle(1);
    plate_draw(scene);
    assert_int_equal(plate_red_at(scene, MIDDLE), 200);
    assert_int_equal(plate_red_at(scene, vec3(31, 0, 0)), 100);
    for (int32_t x = 0; x < 31; x++) {
        const int32_t step = plate_red_at(scene, vec3((float)x + 0.5f, 0, 0)) -
                             plate_red_at(scene, vec3((float)x + 1.5f, 0, 0));
        assert_between(step, 0, 15);
    }
}

static void a_weak_window_leaves_a_ghost(void **state) {
    (void)state;
    plate *scene = window_on_the_middle(0.75f);
    plate_draw(scene);
    assert_near(plate_red_at(scene, MIDDLE), 175, 1);
}

static void the_window_spares_what_is_below_its_floor(void **state) {
    (void)state;
    plate *scene = window_on_the_middle(1);
    scene->frame.cutaway.floor = 51;
    plate_draw(scene);
    assert_int_equal(plate_red_at(scene, MIDDLE), 100);
}

static void the_window_fades_a_roof_even_with_its_centre_on_the_lenss_side(void **state) {
    (void)state;
    for (int32_t roofed = 0; roofed <= 1; roofed++) {
        plate *scene = plate_begin();
        add_wall(scene, -10, 200);
        plate_add_sheet(scene, vec3(-20, 5, 2), vec3(40, 0, 0), vec3(0, 5, 20), rgb(0x640000),
                        PLATE_UNLIT);
        scene->frame.cutaway =
            (raster_cutaway_t){.radius = 30, .strength = 1, .headroom = roofed ? 4 : 0};
        plate_draw(scene);
        assert_int_equal(plate_red_at(scene, vec3(0, 7.5f, 0)), roofed ? 200 : 100);
    }
}

static void the_slice_cuts_the_mesh_and_spares_other_triangles(void **state) {
    (void)state;
    const raster_triangle_t figure = {
        .face = {{{0, 25, 1}, {20, 25, 1}, {0, 45, 1}}, rgb(0xff0000), PLATE_UNLIT}};
    plate *scene = plate_begin();
    add_wall(scene, 0, 255);
    scene->frame.cutaway = (raster_cutaway_t){.sliced = true, .ceiling = 20};
    scene->frame.triangles = &figure;
    scene->frame.triangle_count = 1;
    plate_draw(scene);
    assert_near(plate_red_area(scene), PLATE_WIDTH * 70 + 200, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_veil_mixes_by_its_alpha),
        cmocka_unit_test(veils_are_laid_in_the_order_given),
        cmocka_unit_test(an_additive_veil_adds_up_to_white_and_no_further),
        cmocka_unit_test(a_wall_hides_a_veil_unless_it_is_on_top),
        cmocka_unit_test(a_veils_colours_follow_perspective_past_the_near_plane),
        cmocka_unit_test(the_window_fades_only_what_stands_before_its_centre),
        cmocka_unit_test(a_weak_window_leaves_a_ghost),
        cmocka_unit_test(the_window_spares_what_is_below_its_floor),
        cmocka_unit_test(the_window_fades_a_roof_even_with_its_centre_on_the_lenss_side),
        cmocka_unit_test(the_slice_cuts_the_mesh_and_spares_other_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
