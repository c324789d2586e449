#include "support/raster_fixture.h"

#include <string.h>

raster_fixture_t *raster_fixture_begin(void) {
    static raster_fixture_t fixture;
    memset(&fixture, 0, sizeof fixture);
    fixture.materials[FIXTURE_UNLIT] = (material_t){.unlit = true, .two_sided = true};
    fixture.frame.camera = camera_orthographic(vec3(0, 0, 500), vec3(0, 0, 0), FIXTURE_HEIGHT);
    return &fixture;
}

sc_vec3 raster_fixture_point(float x, float y, float z) {
    return vec3(x - FIXTURE_WIDTH / 2.0f, FIXTURE_HEIGHT / 2.0f - y, z);
}

void raster_fixture_add(raster_fixture_t *fixture, sc_vec3 a, sc_vec3 b, sc_vec3 c, rgba_t colour,
                        fixture_material_t stuff) {
    assert_true(fixture->face_count < FIXTURE_FACES);
    fixture->faces[fixture->face_count++] = (raster_face_t){{a, b, c}, colour, (uint8_t)stuff};
}

void raster_fixture_add_sheet(raster_fixture_t *fixture, sc_vec3 corner, sc_vec3 u, sc_vec3 v,
                              rgba_t colour, fixture_material_t stuff) {
    const sc_vec3 opposite = vec_add(vec_add(corner, u), v);
    raster_fixture_add(fixture, corner, vec_add(corner, u), opposite, colour, stuff);
    raster_fixture_add(fixture, corner, opposite, vec_add(corner, v), colour, stuff);
}

static void draw_every_way(raster_fixture_t *fixture, const raster_scene_t *frame) {
    static rgba_t again[FIXTURE_HEIGHT][FIXTURE_WIDTH];
    rasterizer_t *raster = NULL;
    assert_int_equal(raster_create(1, &raster, NULL), SC_OK);
    for (uint32_t i = 0; raster_instruction_set(i) != NULL; i++) {
        const image_t target = {i == 0 ? *fixture->pixels : *again, FIXTURE_WIDTH, FIXTURE_HEIGHT,
                                FIXTURE_WIDTH};
        assert_int_equal(raster_use(raster, raster_instruction_set(i), NULL), SC_OK);
        assert_int_equal(raster_draw(raster, frame, &target, NULL), SC_OK);
        assert_true(memcmp(target.pixels, fixture->pixels, sizeof again) == 0);
    }
    raster_destroy(raster);
}

void raster_fixture_draw(raster_fixture_t *fixture) {
    raster_scene_t frame = fixture->frame;
    raster_mesh_t *mesh = NULL;
    raster_shadows_t *shadows = NULL;
    const raster_geometry_t geometry = {fixture->faces, fixture->face_count, fixture->triangles,
                                        fixture->triangle_count};
    assert_int_equal(
        raster_mesh_build(&geometry, fixture->materials, FIXTURE_MATERIALS, &mesh, NULL), SC_OK);
    if (fixture->torch.range > 0 || frame.lighting.sun_shadow > 0) {
        assert_int_equal(raster_shadows_create(mesh, frame.lighting.toward_sun, &fixture->torch, 1,
                                               &shadows, NULL),
                         SC_OK);
    }
    frame.mesh = mesh;
    frame.lighting.shadows = shadows;
    draw_every_way(fixture, &frame);
    raster_shadows_destroy(shadows);
    raster_mesh_destroy(mesh);
}

int32_t raster_fixture_red_at(const raster_fixture_t *fixture, sc_vec3 point) {
    const screen_point_t spot =
        camera_project(&fixture->frame.camera, FIXTURE_WIDTH, FIXTURE_HEIGHT, point);
    assert_between(spot.x, 0, FIXTURE_WIDTH - 0.001);
    assert_between(spot.y, 0, FIXTURE_HEIGHT - 0.001);
    return fixture->pixels[(int32_t)spot.y][(int32_t)spot.x].r;
}

double raster_fixture_red_area(const raster_fixture_t *fixture) {
    double sum = 0;
    for (int32_t y = 0; y < FIXTURE_HEIGHT; y++) {
        for (int32_t x = 0; x < FIXTURE_WIDTH; x++) {
            sum += fixture->pixels[y][x].r;
        }
    }
    return sum / 255;
}
