/* Seeing through things: translucent triangles, the cutaway's window and its slice. */
#include "support/raster_fixture.h"

static const sc_vec3 MIDDLE = {0.5f, 0.5f, 0};

static raster_blended_triangle_t translucent_triangle_at(float z, rgba_t tint) {
    return (raster_blended_triangle_t){.corners = {{-300, -100, z}, {300, -100, z}, {0, 300, z}},
                                       .colours = {tint, tint, tint}};
}

static void add_wall(raster_fixture_t *fixture, float z, uint8_t red) {
    raster_fixture_add_sheet(fixture, raster_fixture_point(0, 100, z), vec3(150, 0, 0),
                             vec3(0, 100, 0), (rgba_t){red, 0, 0, 255}, FIXTURE_UNLIT);
}

/* What the translucent triangles make of a wall at z = 0 whose red is 100. */
static int32_t red_through(const raster_blended_triangle_t *translucent_triangles, uint32_t count) {
    raster_fixture_t *fixture = raster_fixture_begin();
    add_wall(fixture, 0, 100);
    fixture->frame.translucent = translucent_triangles;
    fixture->frame.translucent_count = count;
    raster_fixture_draw(fixture);
    return raster_fixture_red_at(fixture, MIDDLE);
}

static void a_translucent_triangle_mixes_by_its_alpha(void **state) {
    (void)state;
    for (int32_t alpha = 0; alpha <= 255; alpha += 51) {
        const raster_blended_triangle_t translucent_triangle =
            translucent_triangle_at(1, (rgba_t){200, 0, 0, (uint8_t)alpha});
        assert_near(red_through(&translucent_triangle, 1), 100 + 100.0 * alpha / 255, 0.6);
    }
}

static void translucent_triangles_are_laid_in_the_order_given(void **state) {
    (void)state;
    const raster_blended_triangle_t translucent_triangles[] = {
        translucent_triangle_at(2, (rgba_t){0, 0, 0, 128}),
        translucent_triangle_at(1, (rgba_t){250, 0, 0, 128})};
    assert_near(red_through(translucent_triangles, 2), (100 / 2.0 + 250) / 2, 1);
}

static void an_additive_translucent_triangle_adds_up_to_white_and_no_further(void **state) {
    (void)state;
    raster_blended_triangle_t translucent_triangles[] = {
        translucent_triangle_at(1, (rgba_t){200, 0, 0, 153}),
        translucent_triangle_at(1, rgb(0xc80000))};
    translucent_triangles[0].additive = true;
    translucent_triangles[1].additive = true;
    assert_int_equal(red_through(translucent_triangles, 1), 220);
    assert_int_equal(red_through(translucent_triangles, 2), 255);
}

static void a_wall_hides_a_translucent_triangle_unless_it_is_on_top(void **state) {
    (void)state;
    raster_blended_triangle_t translucent_triangle = translucent_triangle_at(-1, rgb(0xff0000));
    assert_int_equal(red_through(&translucent_triangle, 1), 100);
    translucent_triangle.on_top = true;
    assert_int_equal(red_through(&translucent_triangle, 1), 255);
}

static void a_translucent_triangles_colours_follow_perspective_past_the_near_plane(void **state) {
    (void)state;
    const raster_blended_triangle_t translucent_triangle = {
        .corners = {{-20, 0, 2}, {20, 0, 2}, {0, 0, -8}},
        .colours = {rgb(0), rgb(0), rgb(0xfa0000)}};
    raster_fixture_t *fixture = raster_fixture_begin();
    fixture->frame.camera = camera_perspective(vec3(0, 2, 0), vec3(0, 0, -2), 70);
    fixture->frame.translucent = &translucent_triangle;
    fixture->frame.translucent_count = 1;
    raster_fixture_draw(fixture);
    for (int32_t metres = 1; metres <= 4; metres++) {
        assert_near(raster_fixture_red_at(fixture, vec3(0, 0, (float)-metres)), 25 * (metres + 2),
                    2);
    }
}

static raster_fixture_t *window_on_the_middle(float strength) {
    raster_fixture_t *fixture = raster_fixture_begin();
    add_wall(fixture, -10, 200);
    add_wall(fixture, 10, 100);
    fixture->frame.cutaway = (raster_cutaway_t){.radius = 30, .strength = strength, .floor = -100};
    return fixture;
}

static void the_window_fades_only_what_stands_before_its_centre(void **state) {
    (void)state;
    raster_fixture_t *fixture = window_on_the_middle(1);
    raster_fixture_draw(fixture);
    assert_int_equal(raster_fixture_red_at(fixture, MIDDLE), 200);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(31, 0, 0)), 100);
    for (int32_t x = 0; x < 31; x++) {
        const int32_t step = raster_fixture_red_at(fixture, vec3((float)x + 0.5f, 0, 0)) -
                             raster_fixture_red_at(fixture, vec3((float)x + 1.5f, 0, 0));
        assert_between(step, 0, 15);
    }
}

static void a_weak_window_leaves_a_ghost(void **state) {
    (void)state;
    raster_fixture_t *fixture = window_on_the_middle(0.75f);
    raster_fixture_draw(fixture);
    assert_near(raster_fixture_red_at(fixture, MIDDLE), 175, 1);
}

static void the_window_spares_what_is_below_its_floor(void **state) {
    (void)state;
    raster_fixture_t *fixture = window_on_the_middle(1);
    fixture->frame.cutaway.floor = 51;
    raster_fixture_draw(fixture);
    assert_int_equal(raster_fixture_red_at(fixture, MIDDLE), 100);
}

static void the_window_fades_a_roof_even_with_its_centre_on_the_lenss_side(void **state) {
    (void)state;
    for (int32_t roofed = 0; roofed <= 1; roofed++) {
        raster_fixture_t *fixture = raster_fixture_begin();
        add_wall(fixture, -10, 200);
        raster_fixture_add_sheet(fixture, vec3(-20, 5, 2), vec3(40, 0, 0), vec3(0, 5, 20),
                                 rgb(0x640000), FIXTURE_UNLIT);
        fixture->frame.cutaway =
            (raster_cutaway_t){.radius = 30, .strength = 1, .headroom = roofed ? 4 : 0};
        raster_fixture_draw(fixture);
        assert_int_equal(raster_fixture_red_at(fixture, vec3(0, 7.5f, 0)), roofed ? 200 : 100);
    }
}

static void the_slice_cuts_the_mesh_and_spares_other_triangles(void **state) {
    (void)state;
    const raster_triangle_t figure = {
        .face = {{{0, 25, 1}, {20, 25, 1}, {0, 45, 1}}, rgb(0xff0000), FIXTURE_UNLIT}};
    raster_fixture_t *fixture = raster_fixture_begin();
    add_wall(fixture, 0, 255);
    fixture->frame.cutaway = (raster_cutaway_t){.sliced = true, .ceiling = 20};
    fixture->frame.triangles = &figure;
    fixture->frame.triangle_count = 1;
    raster_fixture_draw(fixture);
    assert_near(raster_fixture_red_area(fixture), FIXTURE_WIDTH * 70 + 200, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_translucent_triangle_mixes_by_its_alpha),
        cmocka_unit_test(translucent_triangles_are_laid_in_the_order_given),
        cmocka_unit_test(an_additive_translucent_triangle_adds_up_to_white_and_no_further),
        cmocka_unit_test(a_wall_hides_a_translucent_triangle_unless_it_is_on_top),
        cmocka_unit_test(a_translucent_triangles_colours_follow_perspective_past_the_near_plane),
        cmocka_unit_test(the_window_fades_only_what_stands_before_its_centre),
        cmocka_unit_test(a_weak_window_leaves_a_ghost),
        cmocka_unit_test(the_window_spares_what_is_below_its_floor),
        cmocka_unit_test(the_window_fades_a_roof_even_with_its_centre_on_the_lenss_side),
        cmocka_unit_test(the_slice_cuts_the_mesh_and_spares_other_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
