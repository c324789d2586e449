#include "support/plate.h"

#include <string.h>

plate *plate_begin(void) {
    static plate scene;
    memset(&scene, 0, sizeof scene);
    scene.materials[PLATE_UNLIT] = (material_t){.unlit = true, .two_sided = true};
    scene.frame.camera = camera_orthographic(vec3(0, 0, 500), vec3(0, 0, 0), PLATE_HEIGHT);
    return &scene;
}

sc_vec3 plate_point(float x, float y, float z) {
    return vec3(x - PLATE_WIDTH / 2.0f, PLATE_HEIGHT / 2.0f - y, z);
}

void plate_add(plate *scene, sc_vec3 a, sc_vec3 b, sc_vec3 c, rgba_t colour, plate_material stuff) {
    assert_true(scene->face_count < PLATE_FACES);
    scene->faces[scene->face_count++] = (raster_face_t){{a, b, c}, colour, (uint8_t)stuff};
}

void plate_add_sheet(plate *scene, sc_vec3 corner, sc_vec3 u, sc_vec3 v, rgba_t colour,
                     plate_material stuff) {
    const sc_vec3 opposite = vec_add(vec_add(corner, u), v);
    plate_add(scene, corner, vec_add(corner, u), opposite, colour, stuff);
    plate_add(scene, corner, opposite, vec_add(corner, v), colour, stuff);
}

static void draw_every_way(plate *scene, const raster_scene_t *frame) {
    static rgba_t again[PLATE_HEIGHT][PLATE_WIDTH];
    rasterizer_t *raster = NULL;
    assert_int_equal(raster_create(1, &raster, NULL), SC_OK);
    for (uint32_t i = 0; raster_instruction_set(i) != NULL; i++) {
        const image_t target = {i == 0 ? *scene->pixels : *again, PLATE_WIDTH, PLATE_HEIGHT,
                                PLATE_WIDTH};
        assert_int_equal(raster_use(raster, raster_instruction_set(i), NULL), SC_OK);
        assert_int_equal(raster_draw(raster, frame, &target, NULL), SC_OK);
        assert_true(memcmp(target.pixels, scene->pixels, sizeof again) == 0);
    }
    raster_destroy(raster);
}

void plate_draw(plate *scene) {
    raster_scene_t frame = scene->frame;
    raster_mesh_t *mesh = NULL;
    raster_shadows_t *shadows = NULL;
    assert_int_equal(raster_mesh_create(scene->faces, scene->face_count, scene->materials,
                                        PLATE_MATERIALS, &mesh, NULL),
                     SC_OK);
    if (scene->torch.range > 0 || frame.lighting.sun_shadow > 0) {
        assert_int_equal(raster_shadows_create(mesh, frame.lighting.toward_sun, &scene->torch, 1,
                                               &shadows, NULL),
                         SC_OK);
    }
    frame.mesh = mesh;
    frame.lighting.shadows = shadows;
    draw_every_way(scene, &frame);
    raster_shadows_destroy(shadows);
    raster_mesh_destroy(mesh);
}

int32_t plate_red_at(const plate *scene, sc_vec3 point) {
    const screen_point_t spot =
        camera_project(&scene->frame.camera, PLATE_WIDTH, PLATE_HEIGHT, point);
    assert_between(spot.x, 0, PLATE_WIDTH - 0.001);
    assert_between(spot.y, 0, PLATE_HEIGHT - 0.001);
    return scene->pixels[(int32_t)spot.y][(int32_t)spot.x].r;
}

double plate_red_area(const plate *scene) {
    double sum = 0;
    for (int32_t y = 0; y < PLATE_HEIGHT; y++) {
        for (int32_t x = 0; x < PLATE_WIDTH; x++) {
            sum += scene->pixels[y][x].r;
        }
    }
    return sum / 255;
}
