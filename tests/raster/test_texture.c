/* Textures, and the shade in corners. The fixture compares every instruction set's pixels. */
#include "support/raster_fixture.h"

static const rgba_t BLACK = {0, 0, 0, 255}, WHITE = {255, 255, 255, 255}, RED = {255, 0, 0, 255};

static raster_texture_t texture_of(const rgba_t *pixels, int32_t width, int32_t height) {
    raster_texture_t texture;
    assert_int_equal(raster_texture_init(&texture, pixels, width, height, NULL), SC_OK);
    return texture;
}

/* A parallelogram that faces along u x v, with the texture from `low` to `high` on it. */
static void add_quad(raster_fixture_t *fixture, sc_vec3 corner, sc_vec3 u, sc_vec3 v,
                     const raster_texturing_t *texturing, float low, float high,
                     fixture_material_t material) {
    const sc_vec3 corners[] = {corner, vec_add(corner, u), vec_add(vec_add(corner, u), v),
                               vec_add(corner, v)};
    const raster_uv_t uvs[] = {{low, low}, {high, low}, {high, high}, {low, high}};
    for (size_t i = 1; i < 3; i++) {
        fixture->triangles[fixture->triangle_count++] = (raster_triangle_t){
            .face = {{corners[0], corners[i], corners[i + 1]}, WHITE, (uint8_t)material},
            .texturing = texturing,
            .uvs = {uvs[0], uvs[i], uvs[i + 1]},
            .colours = {WHITE, WHITE, WHITE}};
    }
}

/* 100 pixels square, at the picture's top left. */
static raster_fixture_t *draw_square(const raster_texturing_t *texturing, float low, float high) {
    raster_fixture_t *fixture = raster_fixture_begin();
    add_quad(fixture, raster_fixture_point(0, 0, 0), vec3(100, 0, 0), vec3(0, -100, 0), texturing,
             low, high, FIXTURE_UNLIT);
    raster_fixture_draw(fixture);
    return fixture;
}

static void texels_are_blended_unless_they_are_to_be_sharp(void **state) {
    (void)state;
    raster_texture_t texture = texture_of((const rgba_t[]){BLACK, WHITE}, 2, 1);
    raster_texturing_t texturing = {.colour_map = &texture, .wrap_u = RASTER_CLAMP};
    const raster_fixture_t *fixture = draw_square(&texturing, 0, 1);
    for (int32_t x = 0; x < 100; x++) {
        assert_near(fixture->pixels[40][x].r, 255 * clampf(((float)x - 24.5f) / 50, 0, 1), 1.5);
    }
    texturing.nearest = true;
    fixture = draw_square(&texturing, 0, 1);
    assert_int_equal(fixture->pixels[40][49].r, 0);
    assert_int_equal(fixture->pixels[40][50].r, 255);
    raster_texture_release(&texture);
}

/* Each is nearer and narrower than the one before, so a tile marks more blocks than it can list. */
static void the_nearest_of_many_textured_layers_shows(void **state) {
    (void)state;
    enum {
        LAYERS = 40
    };
    static const raster_texturing_t PLAIN = {0};
    raster_triangle_t triangles[LAYERS];
    for (int32_t i = 0; i < LAYERS; i++) {
        const rgba_t colour = {(uint8_t)(5 * i), 0, 0, 255};
        const float z = (float)i / 10;
        triangles[i] = (raster_triangle_t){.face.corners = {raster_fixture_point((float)i, -500, z),
                                                            raster_fixture_point((float)i, 500, z),
                                                            raster_fixture_point(900, 0, z)},
                                           .texturing = &PLAIN,
                                           .colours = {colour, colour, colour}};
    }
    raster_fixture_t *fixture = raster_fixture_begin();
    fixture->frame.triangles = triangles;
    fixture->frame.triangle_count = LAYERS;
    raster_fixture_draw(fixture);
    for (int32_t x = 0; x < FIXTURE_WIDTH; x++) {
        assert_int_equal(fixture->pixels[x % FIXTURE_HEIGHT][x].r, 5 * mini(x, LAYERS - 1));
    }
}

static void a_texture_repeats_clamps_or_mirrors(void **state) {
    (void)state;
    static const char *const STRIPES[] = {[RASTER_REPEAT] = ".#.#.#.#.#",
                                          [RASTER_CLAMP] = ".....#####",
                                          [RASTER_MIRROR] = ".##..##..#"};
    raster_texture_t texture = texture_of((const rgba_t[]){BLACK, WHITE}, 2, 1);
    for (raster_wrap_t wrap = RASTER_REPEAT; wrap <= RASTER_MIRROR; wrap++) {
        const raster_fixture_t *fixture = draw_square(
            &(raster_texturing_t){.colour_map = &texture, .wrap_u = wrap, .nearest = true}, -2, 3);
        for (int32_t i = 0; i < 10; i++) {
            assert_int_equal(fixture->pixels[40][10 * i + 5].r, STRIPES[wrap][i] == '#' ? 255 : 0);
        }
    }
    raster_texture_release(&texture);
}

/* Half of full light is 255 / sqrt(2). The sides are not powers of two. */
static void a_fine_checker_is_an_even_grey_from_afar(void **state) {
    (void)state;
    rgba_t checker[6][10];
    for (int32_t i = 0; i < 60; i++) {
        checker[i / 10][i % 10] = (i / 10 + i % 10) % 2 ? WHITE : BLACK;
    }
    raster_texture_t texture = texture_of(*checker, 10, 6);
    const raster_fixture_t *fixture =
        draw_square(&(raster_texturing_t){.colour_map = &texture}, 0, 73.3f);
    for (int32_t i = 0; i < 100 * 100; i++) {
        const rgba_t pixel = fixture->pixels[i / 100][i % 100];
        assert_near(pixel.r, 180.3, 1);
    }
    raster_texture_release(&texture);
}

/* The floor also passes under the camera, so it is clipped. */
static void a_floor_keeps_its_texture_in_perspective(void **state) {
    (void)state;
    raster_texture_t texture = texture_of((const rgba_t[]){BLACK, WHITE, BLACK, WHITE}, 1, 4);
    const raster_texturing_t texturing = {.colour_map = &texture, .nearest = true};
    raster_fixture_t *fixture = raster_fixture_begin();
    fixture->frame.camera = camera_perspective(vec3(0, 3, -1), vec3(0, 0, -7), 60);
    add_quad(fixture, vec3(-8, 0, 0), vec3(16, 0, 0), vec3(0, 0, -16), &texturing, 0, 1,
             FIXTURE_UNLIT);
    raster_fixture_draw(fixture);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(0, 0, -3.8f)), 0);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(0, 0, -4.2f)), 255);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(1, 0, -7.6f)), 255);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(1, 0, -8.4f)), 0);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(-1, 0, -13)), 255);
    raster_texture_release(&texture);
}

static raster_fixture_t *begin_sunny_floor(void) {
    raster_fixture_t *fixture = raster_fixture_begin();
    fixture->frame.camera = camera_orthographic(vec3(0, 10, 10), vec3(0, 0, 0), 8);
    fixture->frame.lighting = (raster_lighting_t){
        .sun = WHITE, .sun_strength = 0.5f, .sun_shadow = 1, .toward_sun = {0, 1, 0}};
    raster_fixture_add_sheet(fixture, vec3(-9, 0, 9), vec3(18, 0, 0), vec3(0, 0, -18), WHITE,
                             FIXTURE_LIT);
    return fixture;
}

static void a_cut_out_has_holes_in_it_and_in_its_shadow(void **state) {
    (void)state;
    raster_texture_t texture = texture_of((const rgba_t[]){BLACK, {0}}, 2, 1);
    const raster_texturing_t texturing = {
        .colour_map = &texture, .wrap_u = RASTER_CLAMP, .alpha = RASTER_CUT_OUT, .cutoff = 128};
    raster_fixture_t *fixture = begin_sunny_floor();
    add_quad(fixture, vec3(-2, 3, 1), vec3(4, 0, 0), vec3(0, 0, -2), &texturing, 0, 1, FIXTURE_LIT);
    raster_fixture_draw(fixture);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(-1, 3, 0)), 0);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(1, 3, 0)), 180);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(-1, 0, 0)), 0);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(1, 0, 0)), 180);
    raster_texture_release(&texture);
}

static void glass_covers_as_much_as_its_alpha(void **state) {
    (void)state;
    raster_texture_t texture = texture_of(&(rgba_t){255, 0, 0, 128}, 1, 1);
    const raster_texturing_t texturing = {.colour_map = &texture, .alpha = RASTER_COVERAGE};
    assert_near(raster_fixture_red_area(draw_square(&texturing, 0, 1)), 100 * 100 / 2.0, 50);
    raster_texture_release(&texture);
}

static void a_glow_shows_in_the_dark(void **state) {
    (void)state;
    raster_texture_t dark = texture_of(&BLACK, 1, 1);
    raster_texture_t glow = texture_of((const rgba_t[]){BLACK, RED}, 2, 1);
    const raster_texturing_t texturing = {
        .colour_map = &dark, .glow_map = &glow, .glow = {150, 150, 150, 255}, .nearest = true};
    raster_fixture_t *fixture = raster_fixture_begin();
    add_quad(fixture, vec3(-40, -40, 0), vec3(80, 0, 0), vec3(0, 80, 0), &texturing, 0, 1,
             FIXTURE_LIT);
    raster_fixture_draw(fixture);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(-20, 0, 0)), 0);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(20, 0, 0)), 150);
    raster_texture_release(&dark);
    raster_texture_release(&glow);
}

/* The edge runs at 1 in 30 to the shadow map's rows, where steps would be longest. */
static void a_shadows_edge_is_straight(void **state) {
    (void)state;
    raster_fixture_t *fixture = begin_sunny_floor();
    fixture->frame.camera = camera_orthographic(vec3(0, 1, 0), vec3(0, 0, 0), 1);
    raster_fixture_add_sheet(fixture, vec3(-3, 3, -0.1f), vec3(6, 0, 0.2f), vec3(0, 0, -2), WHITE,
                             FIXTURE_LIT);
    raster_fixture_draw(fixture);
    double min = HUGE_VAL;
    double max = -HUGE_VAL;
    for (int32_t x = 0; x < FIXTURE_WIDTH; x++) {
        double edge = x / 30.0;
        for (int32_t y = 0; y < FIXTURE_HEIGHT; y++) {
            edge += fixture->pixels[y][x].r * fixture->pixels[y][x].r / (180.0 * 180);
        }
        min = fmin(min, edge);
        max = fmax(max, edge);
    }
    assert_between(min, 45, 60);
    assert_between(max - min, 0, 3.0 / 4); /* a texel is 3 pixels, and has four samples */
}

static void corners_are_shaded_and_open_ground_is_not(void **state) {
    (void)state;
    for (int32_t orthographic = 0; orthographic < 2; orthographic++) {
        raster_fixture_t *fixture = begin_sunny_floor();
        if (!orthographic) {
            fixture->frame.camera = camera_perspective(vec3(0, 10, 10), vec3(0, 0, 0), 32);
        }
        fixture->frame.lighting = (raster_lighting_t){
            .sky = rgb(0x969696), .ground = rgb(0x969696), .toward_sun = {0, 1, 0}, .occlusion = 1};
        raster_fixture_add_sheet(fixture, vec3(-9, 0, 0), vec3(9, 0, 0), vec3(0, 3, 0), WHITE,
                                 FIXTURE_LIT);
        raster_fixture_add_sheet(fixture, vec3(2, 3, 3), vec3(1, 0, 0), vec3(0, 0, -1), WHITE,
                                 FIXTURE_LIT);
        raster_fixture_draw(fixture);
        assert_between(raster_fixture_red_at(fixture, vec3(-2, 0, 0.1f)), 60, 138);
        assert_between(raster_fixture_red_at(fixture, vec3(-2, 0.1f, 0)), 60, 138);
        assert_int_equal(raster_fixture_red_at(fixture, vec3(-2, 0, 2)), 150);
        assert_int_equal(raster_fixture_red_at(fixture, vec3(-2, 2.8f, 0)), 150);
        /* What floats far in front leaves no halo. */
        assert_int_equal(raster_fixture_red_at(fixture, vec3(1.8f, 3, 2.5f)), 150);
    }
}

static void a_black_material_still_shows_its_light(void **state) {
    (void)state;
    raster_fixture_t *fixture = begin_sunny_floor();
    fixture->materials[FIXTURE_CUSTOM].min_shade = 40;
    raster_fixture_add_sheet(fixture, vec3(-1, 1, 1), vec3(2, 0, 0), vec3(0, 0, -2), BLACK,
                             FIXTURE_CUSTOM);
    raster_fixture_draw(fixture);
    assert_near(raster_fixture_red_at(fixture, vec3(0, 1, 0)), 40 * sqrt(0.5), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texels_are_blended_unless_they_are_to_be_sharp),
        cmocka_unit_test(the_nearest_of_many_textured_layers_shows),
        cmocka_unit_test(a_texture_repeats_clamps_or_mirrors),
        cmocka_unit_test(a_fine_checker_is_an_even_grey_from_afar),
        cmocka_unit_test(a_floor_keeps_its_texture_in_perspective),
        cmocka_unit_test(a_cut_out_has_holes_in_it_and_in_its_shadow),
        cmocka_unit_test(glass_covers_as_much_as_its_alpha),
        cmocka_unit_test(a_glow_shows_in_the_dark),
        cmocka_unit_test(a_shadows_edge_is_straight),
        cmocka_unit_test(corners_are_shaded_and_open_ground_is_not),
        cmocka_unit_test(a_black_material_still_shows_its_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
