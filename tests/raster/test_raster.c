/* The rasterizer's promises: the same pixels however it runs, at any size, or a clear refusal. */
#include <string.h>

#include "support/sample_scene.h"
#include "support/testing.h"

static int build_hall(void **state) {
    static sample_scene_t sample;
    sample = sample_scene_create(20000);
    *state = &sample;
    return 0;
}

static int clear_hall(void **state) {
    sample_scene_destroy(*state);
    return 0;
}

static image_t draw(const raster_scene_t *frame, int32_t width, int32_t height, int32_t threads,
                    const char *instruction_set) {
    rasterizer_t *raster = NULL;
    image_t picture;
    assert_int_equal(image_init(&picture, width, height, NULL), SC_OK);
    assert_int_equal(raster_create(threads, &raster, NULL), SC_OK);
    assert_int_equal(raster_use(raster, instruction_set, NULL), SC_OK);
    assert_int_equal(raster_draw(raster, frame, &picture, NULL), SC_OK);
    raster_destroy(raster);
    return picture;
}

static bool same_pixels(const image_t *a, const image_t *b) {
    bool same = true;
    for (int32_t y = 0; y < a->height; y++) {
        same &= memcmp(image_row(a, y), image_row(b, y), (size_t)a->width * sizeof(rgba_t)) == 0;
    }
    return same;
}

static void pixels_are_the_same_for_every_instruction_set_and_thread_count(void **state) {
    static const int32_t THREADS[] = {1, 2, 7};
    for (sample_view_t view = 0; view < SAMPLE_VIEWS; view++) {
        raster_scene_t frame = sample_scene_describe(*state, view);
        frame.lighting.occlusion = 1;
        image_t first = draw(&frame, 427, 241, 1, raster_instruction_set(0));
        assert_memory_not_equal(image_row(&first, 120), image_row(&first, 121),
                                427 * sizeof(rgba_t));
        for (uint32_t set = 0; raster_instruction_set(set) != NULL; set++) {
            for (size_t i = 0; i < COUNT_OF(THREADS); i++) {
                image_t other = draw(&frame, 427, 241, THREADS[i], raster_instruction_set(set));
                assert_true(same_pixels(&first, &other));
                image_release(&other);
            }
        }
        image_release(&first);
    }
}

static void shadows_are_the_same_whichever_instruction_set_bakes_them(void **state) {
    const raster_scene_t frame = sample_scene_describe(*state, SAMPLE_TOP);
    image_t first = draw(&frame, 320, 180, 1, raster_instruction_set(0));
    for (uint32_t set = 1; raster_instruction_set(set) != NULL; set++) {
        sample_scene_t fresh = sample_scene_create(20000);
        const raster_scene_t again = sample_scene_describe(&fresh, SAMPLE_TOP);
        image_t other = draw(&again, 320, 180, 3, raster_instruction_set(set));
        assert_true(same_pixels(&first, &other));
        image_release(&other);
        sample_scene_destroy(&fresh);
    }
    image_release(&first);
}

static void a_frame_owes_nothing_to_the_last_and_stays_in_its_part_of_the_image(void **state) {
    const raster_scene_t earlier = sample_scene_describe(*state, SAMPLE_CLOSE);
    const raster_scene_t frame = sample_scene_describe(*state, SAMPLE_QUARTER);
    image_t alone = draw(&frame, 125, 61, 1, raster_instruction_set(0));
    image_t expected = draw(&earlier, 300, 200, 1, raster_instruction_set(0));
    for (int32_t y = 0; y < alone.height; y++) {
        memcpy(image_row(&expected, y + 9) + 7, image_row(&alone, y), 125 * sizeof(rgba_t));
    }
    image_t whole;
    rasterizer_t *raster = NULL;
    assert_int_equal(image_init(&whole, 300, 200, NULL), SC_OK);
    assert_int_equal(raster_create(2, &raster, NULL), SC_OK);
    const image_t part = image_part(&whole, 7, 9, 125, 61);
    assert_int_equal(raster_draw(raster, &earlier, &whole, NULL), SC_OK);
    assert_int_equal(raster_draw(raster, &frame, &part, NULL), SC_OK);
    assert_true(same_pixels(&whole, &expected));
    raster_destroy(raster);
    image_release(&whole);
    image_release(&expected);
    image_release(&alone);
}

/* One far face makes the level so large that the sun needs its fine map. */
static void fine_shadows_follow_the_focus_and_the_level(void **state) {
    static const material_t PLAIN[RASTER_MAX_MATERIALS];
    const sample_scene_t *sample = *state;
    raster_face_t faces[300];
    memcpy(faces, sample->faces, sizeof faces);
    faces[0] = (raster_face_t){.corners = {{900, 0, 900}, {901, 0, 900}, {900, 0, 899}}};
    rasterizer_t *raster = NULL;
    assert_int_equal(raster_create(1, &raster, NULL), SC_OK);
    for (uint32_t count = 100; count <= COUNT_OF(faces); count += 200) {
        raster_scene_t frame = sample_scene_describe(sample, SAMPLE_QUARTER);
        raster_mesh_t *mesh = NULL;
        raster_shadows_t *shadows = NULL;
        assert_int_equal(raster_mesh_create(faces, count, PLAIN, COUNT_OF(PLAIN), &mesh, NULL),
                         SC_OK);
        assert_int_equal(
            raster_shadows_create(mesh, frame.lighting.toward_sun, NULL, 0, &shadows, NULL), SC_OK);
        frame.mesh = mesh;
        frame.lighting.shadows = shadows;
        for (int32_t i = 0; i < 3; i++) {
            frame.lighting.focus = vec3(i == 1 ? 18 : 0, 0, 0);
            image_t fresh = draw(&frame, 160, 90, 1, raster_instruction_set(0));
            image_t reused;
            assert_int_equal(image_init(&reused, 160, 90, NULL), SC_OK);
            assert_int_equal(raster_draw(raster, &frame, &reused, NULL), SC_OK);
            assert_true(same_pixels(&fresh, &reused));
            image_release(&fresh);
            image_release(&reused);
        }
        raster_shadows_destroy(shadows);
        raster_mesh_destroy(mesh);
    }
    raster_destroy(raster);
}

/* The floor fills the view, and its triangles reach far past the guard band. */
static void the_smallest_and_the_longest_pictures_are_filled(void **state) {
    static const int32_t SIZES[][2] = {{1, 1}, {IMAGE_MAX_SIDE, 8}, {8, IMAGE_MAX_SIDE}};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        const int32_t width = SIZES[i][0];
        const int32_t height = SIZES[i][1];
        const raster_scene_t frame = {
            .camera = camera_orthographic(vec3(0, 9, 0), vec3(0, 0, 0), (float)height / 4000),
            .mesh = ((const sample_scene_t *)*state)->mesh,
            .lighting = {.sky = rgb(0xffffff), .ground = rgb(0xffffff)}};
        image_t picture = draw(&frame, width, height, 2, raster_instruction_set(0));
        for (int32_t at = 0; at < width * height; at++) {
            assert_true(picture.pixels[at].r > 15 && picture.pixels[at].a == 255);
        }
        image_release(&picture);
    }
}

static void what_cannot_be_drawn_is_refused_with_its_cause(void **state) {
    rgba_t pixel;
    const image_t dot = {&pixel, 1, 1, 1};
    const image_t too_wide = {&pixel, IMAGE_MAX_SIDE + 1, 1, 1};
    const raster_triangle_t stray = {.face.material = 200};
    raster_scene_t frame = sample_scene_describe(*state, SAMPLE_QUARTER);
    rasterizer_t *raster = NULL;
    sc_error error;
    assert_int_equal(raster_create(1, &raster, NULL), SC_OK);
    assert_int_equal(raster_use(raster, "mmx", &error), SC_UNKNOWN_NAME);
    assert_contains(error.message, "mmx");
    assert_int_equal(raster_draw(raster, &frame, &too_wide, &error), SC_OUT_OF_RANGE);
    assert_contains(error.message, "8193");
    frame.triangles = &stray;
    frame.triangle_count = 1;
    assert_int_equal(raster_draw(raster, &frame, &dot, &error), SC_BAD_ARGUMENT);
    assert_contains(error.message, "material 200");
    frame.camera.eye.x = NAN;
    assert_int_equal(raster_draw(raster, &frame, &dot, &error), SC_BAD_ARGUMENT);
    assert_contains(error.message, "lens");
    raster_destroy(raster);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_are_the_same_for_every_instruction_set_and_thread_count),
        cmocka_unit_test(shadows_are_the_same_whichever_instruction_set_bakes_them),
        cmocka_unit_test(a_frame_owes_nothing_to_the_last_and_stays_in_its_part_of_the_image),
        cmocka_unit_test(fine_shadows_follow_the_focus_and_the_level),
        cmocka_unit_test(the_smallest_and_the_longest_pictures_are_filled),
        cmocka_unit_test(what_cannot_be_drawn_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, build_hall, clear_hall);
}
