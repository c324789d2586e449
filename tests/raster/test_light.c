/* Lights and their shadows, on a floor seen from above at 10 pixels to the metre. */
#include "base/trig.h"
#include "support/raster_fixture.h"

static const rgba_t GREY = {160, 160, 160, 255};
static const rgba_t WHITE = {255, 255, 255, 255};
static const sc_vec3 ORIGIN = {0, 0, 0};

static raster_fixture_t *dark_floor(void) {
    raster_fixture_t *fixture = raster_fixture_begin();
    fixture->frame.camera = camera_orthographic(vec3(0, 50, 0), ORIGIN, 10);
    raster_fixture_add_sheet(fixture, vec3(-8, 0, 6), vec3(16, 0, 0), vec3(0, 0, -12), GREY,
                             FIXTURE_LIT);
    return fixture;
}

static raster_fixture_t *sunny_floor(sc_vec3 toward_key) {
    raster_fixture_t *fixture = dark_floor();
    fixture->frame.lighting = (raster_lighting_t){
        .sun = WHITE, .sun_strength = 1, .sun_shadow = 1, .toward_sun = toward_key};
    return fixture;
}

/* Upright, across x = 0, and facing +x. */
static void add_screen(raster_fixture_t *fixture, float height, fixture_material_t stuff) {
    raster_fixture_add_sheet(fixture, vec3(0, 0, 2), vec3(0, 0, -4), vec3(0, height, 0), GREY,
                             stuff);
}

static void assert_same_picture(const raster_fixture_t *fixture, const raster_fixture_t *expected,
                                int32_t tolerance) {
    for (int32_t y = 0; y < FIXTURE_HEIGHT; y++) {
        for (int32_t x = 0; x < FIXTURE_WIDTH; x++) {
            assert_near(fixture->pixels[y][x].r, expected->pixels[y][x].r, tolerance);
        }
    }
}

static void light_adds_up_as_squares(void **state) {
    (void)state;
    raster_fixture_t *fixture = sunny_floor(vec3(sc_sin_degrees(60), 0.5f, 0));
    fixture->frame.lighting.sky = rgb(0x808080);
    raster_fixture_draw(fixture);
    assert_near(raster_fixture_red_at(fixture, ORIGIN), 160 * sqrt(0.5 + 0.25), 1);
}

static void a_lamp_fades_evenly_to_nothing_at_its_range(void **state) {
    (void)state;
    const raster_point_light_t lamp = {{0.05f, 3, 0.05f}, 5, WHITE, 1};
    raster_fixture_t *fixture = dark_floor();
    fixture->frame.lighting = (raster_lighting_t){.point_lights = &lamp, .point_light_count = 1};
    raster_fixture_draw(fixture);
    assert_near(raster_fixture_red_at(fixture, lamp.at), 160 * (1 - 3.0 / 5), 1);
    for (int32_t i = 0; i < FIXTURE_WIDTH * FIXTURE_HEIGHT; i++) {
        const int32_t x = i % FIXTURE_WIDTH;
        const int32_t y = i / FIXTURE_WIDTH;
        const double across = hypot(x - 75, y - 50) / 10;
        const double distance = hypot(across, 3);
        const double slant = 3 / distance;
        assert_near(fixture->pixels[y][x].r,
                    160 * fmax(1 - distance / 5, 0) * sqrt(slant * (2 - slant)), 1);
    }
}

static void each_of_a_thousand_lamps_lights_its_own_spot(void **state) {
    (void)state;
    static raster_point_light_t lamps[1000];
    for (int32_t i = 0; i < 1000; i++) {
        const int32_t row = i / 40;
        lamps[i] = (raster_point_light_t){
            {-5.95f + 0.3f * (float)(i % 40), 0.1f, -3.55f + 0.3f * (float)row}, 0.2f, WHITE, 1};
    }
    raster_fixture_t *fixture = dark_floor();
    fixture->frame.lighting =
        (raster_lighting_t){.point_lights = lamps, .point_light_count = COUNT_OF(lamps)};
    raster_fixture_draw(fixture);
    for (size_t i = 0; i < COUNT_OF(lamps); i++) {
        assert_near(raster_fixture_red_at(fixture, lamps[i].at), 80, 1);
    }
}

static void the_suns_shadow_is_as_long_as_its_slant_says(void **state) {
    (void)state;
    raster_fixture_t *fixture = sunny_floor(vec3(2, 1, 0));
    add_screen(fixture, 1.5f, FIXTURE_LIT);
    raster_fixture_draw(fixture);
    const int32_t lit = raster_fixture_red_at(fixture, vec3(3, 0, 0));
    assert_near(lit, 160 * sqrt(1 / sqrt(5)), 1);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(-0.25f, 0, 0)), 0);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(-2.75f, 0, 0)), 0);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(-3.15f, 0, 0)), lit);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(-1, 0, 2.15f)), lit);
}

static void a_thin_post_keeps_its_shadow_in_a_level_kilometres_wide(void **state) {
    (void)state;
    for (int32_t metres = -10; metres <= 10; metres += 5) {
        raster_fixture_t *fixture = sunny_floor(vec3(2, 1, 0));
        raster_fixture_add_sheet(fixture, vec3(-900, -1, 900), vec3(1800, 0, 0), vec3(0, 0, -1800),
                                 GREY, FIXTURE_LIT);
        raster_fixture_add_sheet(fixture, vec3(0, 0, 0.2f), vec3(0, 0, -0.4f), vec3(0, 2, 0), GREY,
                                 FIXTURE_LIT);
        fixture->frame.lighting.focus = vec3(0, 0, (float)metres);
        raster_fixture_draw(fixture);
        assert_int_equal(raster_fixture_red_at(fixture, vec3(-2, 0, 0.05f)), 0);
        assert_int_equal(raster_fixture_red_at(fixture, vec3(-2, 0, 0.35f)),
                         raster_fixture_red_at(fixture, vec3(3, 0, 0)));
    }
}

static void a_shadowless_material_casts_none(void **state) {
    (void)state;
    raster_fixture_t *fixture = sunny_floor(vec3(2, 1, 0));
    fixture->materials[FIXTURE_CUSTOM].shadowless = true;
    add_screen(fixture, 1.5f, FIXTURE_CUSTOM);
    raster_fixture_draw(fixture);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(-1, 0, 0)),
                     raster_fixture_red_at(fixture, vec3(3, 0, 0)));
}

static void a_torchs_shadow_spreads_from_it_whichever_way_the_caster_faces(void **state) {
    (void)state;
    for (int32_t side = -1; side <= 1; side += 2) {
        const float away = (float)-side;
        raster_fixture_t *fixture = dark_floor();
        fixture->torch = (raster_point_light_t){{-2 * away, 2, 0}, 12, WHITE, 2};
        add_screen(fixture, 1, FIXTURE_LIT);
        raster_fixture_draw(fixture);
        /* It is twice the screen's size where it ends, 2 m behind it. */
        assert_int_equal(raster_fixture_red_at(fixture, vec3(0.25f * away, 0, 0)), 0);
        assert_int_equal(raster_fixture_red_at(fixture, vec3(1.55f * away, 0, 3.2f)), 0);
        assert_true(raster_fixture_red_at(fixture, vec3(2.25f * away, 0, 0)) > 80);
        assert_true(raster_fixture_red_at(fixture, vec3(1.55f * away, 0, 3.9f)) > 60);
    }
}

/* The filter blurs a shadow's edge by about 0.1 m, 6 m from the torch. */
static void behind_a_wall_that_it_grazes_torchlight_ends_within_the_blur(void **state) {
    (void)state;
    raster_fixture_t *fixture = dark_floor();
    fixture->torch = (raster_point_light_t){{0.3f, 1.8f, 0}, 9, WHITE, 3};
    raster_fixture_add_sheet(fixture, vec3(0, 0, 6), vec3(0, 0, -12), vec3(0, 3, 0), GREY,
                             FIXTURE_LIT);
    raster_fixture_draw(fixture);
    for (int32_t y = 0; y < FIXTURE_HEIGHT; y++) {
        assert_true(fixture->pixels[y][FIXTURE_WIDTH / 2 + 2].r > 40);
        for (int32_t x = 0; x < FIXTURE_WIDTH / 2 - 1; x++) {
            assert_int_equal(fixture->pixels[y][x].r, 0);
        }
    }
}

static void a_bare_slope_never_shades_itself(void **state) {
    (void)state;
    static raster_fixture_t unshadowed;
    uint64_t seed = 4;
    for (int32_t round = 0; round < 8; round++) {
        const sc_vec3 u = vec3(16, random_between(&seed, -6, 6), 0);
        const sc_vec3 v = vec3(0, random_between(&seed, -4, 4), -12);
        const raster_point_light_t lamp = {{0, random_between(&seed, 0.3f, 2), 0}, 9, WHITE, 0.5f};
        raster_fixture_t *fixture =
            sunny_floor(vec_add_y(sc_yaw_direction(50.0f * (float)round), 0.7f));
        fixture->face_count = 0;
        raster_fixture_add_sheet(fixture, vec_scale(vec_add(u, v), -0.5f), u, v, GREY, FIXTURE_LIT);
        unshadowed = *fixture;
        unshadowed.frame.lighting.sun_shadow = 0;
        unshadowed.frame.lighting.point_lights = &lamp;
        unshadowed.frame.lighting.point_light_count = 1;
        fixture->torch = lamp;
        raster_fixture_draw(fixture);
        raster_fixture_draw(&unshadowed);
        assert_same_picture(fixture, &unshadowed, 0);
    }
}

/* The work of a first frame of torches close together, each on a bracket that casts no shadow. */
static uint64_t work_for_torches(uint32_t count) {
    enum {
        MAX_TORCHES = 200,
        BRACKET_SHEETS = 10
    };
    raster_fixture_t *fixture = dark_floor();
    add_screen(fixture, 1, FIXTURE_LIT);
    fixture->materials[FIXTURE_CUSTOM].shadowless = true;
    raster_point_light_t torches[MAX_TORCHES];
    uint64_t seed = 1;
    for (uint32_t i = 0; i < count; i++) {
        const sc_vec3 at = vec3(random_between(&seed, -2, 2), 2, random_between(&seed, -2, 2));
        torches[i] = (raster_point_light_t){at, 6, WHITE, 0.01f};
        for (int32_t sheet = 1; sheet <= BRACKET_SHEETS; sheet++) {
            raster_fixture_add_sheet(fixture, vec_add_y(at, -0.05f * (float)sheet),
                                     vec3(0.1f, 0, 0), vec3(0, 0, -0.1f), GREY, FIXTURE_CUSTOM);
        }
    }
    raster_mesh_t *mesh = NULL;
    raster_shadows_t *shadows = NULL;
    rasterizer_t *raster = NULL;
    image_t target;
    assert_int_equal(raster_mesh_create(fixture->faces, fixture->face_count, fixture->materials,
                                        FIXTURE_MATERIALS, &mesh, NULL),
                     SC_OK);
    assert_int_equal(raster_shadows_create(mesh, vec3(0, 1, 0), torches, count, &shadows, NULL),
                     SC_OK);
    assert_int_equal(raster_create(1, &raster, NULL), SC_OK);
    assert_int_equal(image_init(&target, FIXTURE_WIDTH, FIXTURE_HEIGHT, NULL), SC_OK);
    const raster_scene_t frame = {
        .camera = fixture->frame.camera, .mesh = mesh, .lighting.shadows = shadows};
    assert_int_equal(raster_draw(raster, &frame, &target, NULL), SC_OK);
    const uint64_t work = raster_clusters_visited(raster);
    image_release(&target);
    raster_destroy(raster);
    raster_shadows_destroy(shadows);
    raster_mesh_destroy(mesh);
    return work;
}

static void work_grows_no_faster_than_the_torches(void **state) {
    (void)state;
    const uint64_t few = work_for_torches(20);
    assert_in_range(work_for_torches(200), few + 1, 10 * few);
}

static void flicker_scales_a_torch(void **state) {
    (void)state;
    const float quarter = 0.25f;
    raster_fixture_t *fixture = dark_floor();
    fixture->torch = (raster_point_light_t){{0, 1, 0}, 8, WHITE, 1};
    fixture->frame.lighting.flicker = &quarter;
    raster_fixture_draw(fixture);
    assert_near(raster_fixture_red_at(fixture, ORIGIN), 160 * (1 - 1.0 / 8) / 2, 1);
}

static void a_capsule_shades_the_ground_behind_it_from_each_light(void **state) {
    (void)state;
    const raster_capsule_t body = {{0, 0.4f, 0}, {0, 1.1f, 0}, 0.4f};
    for (int32_t by_torch = 0; by_torch <= 1; by_torch++) {
        raster_fixture_t *fixture = by_torch ? dark_floor() : sunny_floor(vec3(1, 1, 0));
        fixture->torch = (raster_point_light_t){{4, 4, 0}, by_torch ? 20 : 0, WHITE, 2};
        fixture->frame.lighting.capsules = &body;
        fixture->frame.lighting.capsule_count = 1;
        raster_fixture_draw(fixture);
        assert_int_equal(raster_fixture_red_at(fixture, vec3(-1, 0, 0)), 0);
        assert_true(raster_fixture_red_at(fixture, vec3(1, 0, 0)) > 100);
        assert_true(raster_fixture_red_at(fixture, vec3(-1, 0, 0.9f)) > 100);
        assert_true(raster_fixture_red_at(fixture, vec3(-3.2f, 0, 0)) > 100);
    }
}

static void every_capsule_of_a_crowd_darkens_the_ground_it_stands_on(void **state) {
    (void)state;
    static raster_capsule_t crowd[256];
    for (int32_t i = 0; i < 256; i++) {
        const int32_t row = i / 16;
        const sc_vec3 foot =
            vec3(-4.45f + 0.6f * (float)(i % 16), 0.1f, -4.45f + 0.6f * (float)row);
        crowd[i] = (raster_capsule_t){foot, vec_add_y(foot, 0.3f), 0.1f};
    }
    raster_fixture_t *fixture = dark_floor();
    fixture->frame.lighting =
        (raster_lighting_t){.sky = WHITE, .capsules = crowd, .capsule_count = 256};
    raster_fixture_draw(fixture);
    for (size_t i = 0; i < COUNT_OF(crowd); i++) {
        assert_true(raster_fixture_red_at(fixture, crowd[i].from) < 120);
        assert_int_equal(
            raster_fixture_red_at(fixture, vec_add(crowd[i].from, vec3(0.3f, 0, 0.3f))), 160);
    }
}

static void normals_at_the_corners_round_a_triangle_off(void **state) {
    (void)state;
    const raster_triangle_t bulge = {{{{-40, -40, 0}, {40, -40, 0}, {0, 60, 0}}, GREY, FIXTURE_LIT},
                                     .normals = {{-0.6f, 0, 0.8f}, {0.6f, 0, 0.8f}, {0, 0, 1}}};
    raster_fixture_t *fixture = raster_fixture_begin();
    fixture->frame.lighting =
        (raster_lighting_t){.sun = WHITE, .sun_strength = 1, .toward_sun = {1, 0, 0}};
    fixture->frame.triangles = &bulge;
    fixture->frame.triangle_count = 1;
    raster_fixture_draw(fixture);
    assert_int_equal(raster_fixture_red_at(fixture, vec3(-20, -39.5f, 0)), 0);
    assert_near(raster_fixture_red_at(fixture, vec3(20, -39.5f, 0)),
                160 * sqrt(0.3 / hypot(0.3, 0.8)), 3);
}

static void gloss_shows_only_where_the_sun_is_mirrored(void **state) {
    (void)state;
    for (int32_t degrees = 0; degrees <= 60; degrees += 60) {
        const float high = sc_cos_degrees((float)degrees);
        raster_fixture_t *fixture = sunny_floor(vec3(sc_sin_degrees((float)degrees), high, 0));
        fixture->materials[FIXTURE_LIT].gloss = 0.5f;
        raster_fixture_draw(fixture);
        assert_near(raster_fixture_red_at(fixture, ORIGIN),
                    degrees == 0 ? (160 + 255) / 2.0f : 160 * sqrtf(high), 1);
    }
}

static void fog_is_half_way_in_the_middle_of_its_range(void **state) {
    (void)state;
    raster_fixture_t *fixture = dark_floor();
    fixture->frame.distance_fog = (raster_fog_t){rgb(0xc80000), 40, 60};
    raster_fixture_draw(fixture);
    assert_near(raster_fixture_red_at(fixture, ORIGIN), 100, 1);
    fixture->frame.distance_fog = (raster_fog_t){0};
    fixture->frame.height_fog = (raster_fog_t){rgb(0x640000), 1, -1};
    raster_fixture_draw(fixture);
    assert_near(raster_fixture_red_at(fixture, ORIGIN), 50, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_adds_up_as_squares),
        cmocka_unit_test(a_lamp_fades_evenly_to_nothing_at_its_range),
        cmocka_unit_test(each_of_a_thousand_lamps_lights_its_own_spot),
        cmocka_unit_test(the_suns_shadow_is_as_long_as_its_slant_says),
        cmocka_unit_test(a_thin_post_keeps_its_shadow_in_a_level_kilometres_wide),
        cmocka_unit_test(a_shadowless_material_casts_none),
        cmocka_unit_test(a_torchs_shadow_spreads_from_it_whichever_way_the_caster_faces),
        cmocka_unit_test(behind_a_wall_that_it_grazes_torchlight_ends_within_the_blur),
        cmocka_unit_test(a_bare_slope_never_shades_itself),
        cmocka_unit_test(work_grows_no_faster_than_the_torches),
        cmocka_unit_test(flicker_scales_a_torch),
        cmocka_unit_test(a_capsule_shades_the_ground_behind_it_from_each_light),
        cmocka_unit_test(every_capsule_of_a_crowd_darkens_the_ground_it_stands_on),
        cmocka_unit_test(normals_at_the_corners_round_a_triangle_off),
        cmocka_unit_test(gloss_shows_only_where_the_sun_is_mirrored),
        cmocka_unit_test(fog_is_half_way_in_the_middle_of_its_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
