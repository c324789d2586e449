/* Materials and textures give a mesh the colours that its format says. */
#include <stdlib.h>
#include <string.h>
#include <webp/encode.h>

#include "platform/file.h"
#include "support/loading.h"
#include "support/testing.h"

#define FLOOR "v -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\nusemtl a\nf 1 2 3 4\n"

static char *samples; /* their folder */

static const char *sample(const char *name) {
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", samples, name);
    return path;
}

static const char *level_round(const char *path) {
    static char text[8192];
    snprintf(text, sizeof text,
             "{sconce: 1, hero: {at: [50, 0, 0]}, solids: [{mesh: '%s', up: y}, "
             "{box: [[49, -1, -1], [51, 0, 1]]}]}",
             path);
    return text;
}

/* `warning` is a part of the only one, or NULL for none. */
static void assert_colour(const char *path, uint32_t colour, const char *warning) {
    write_text("level.yaml", level_round(path));
    level_t *level = level_of_file("level.yaml", NULL);
    assert_int_equal(level->desc.colours[0], colour);
    assert_int_equal(level->warning_count, warning != NULL);
    if (warning) {
        assert_contains(level->warnings[0], warning);
    }
    level_destroy(level);
}

static void copy_sample(const char *name) {
    char *bytes = NULL;
    size_t size = 0;
    assert_int_equal(file_read(sample(name), &bytes, &size, NULL), SC_OK);
    assert_int_equal(file_write(name, 0, bytes, size, NULL), SC_OK);
    free(bytes);
}

static void each_sample_has_the_colour_in_its_name(void **state) {
    (void)state;
    static const struct {
        const char *name;
        uint32_t colour;
    } SAMPLES[] = {{"alpha_mask_green.gltf", 0x00ff00},  {"factor_cbcbcb.gltf", 0xcbcbcb},
                   {"o_subfolder_red.obj", 0xff0000},    {"uv_clamp_green.gltf", 0x00ff00},
                   {"uv_override_green.gltf", 0x00ff00}, {"uv_rotated_blue.gltf", 0x0000ff},
                   {"uv_ushort_green.gltf", 0x00ff00}};
    for (size_t i = 0; i < COUNT_OF(SAMPLES); i++) {
        print_message("# %s\n", SAMPLES[i].name);
        assert_colour(sample(SAMPLES[i].name), SAMPLES[i].colour, NULL);
    }
}

static void a_grey_in_an_mtl_is_that_grey(void **state) {
    (void)state;
    assert_colour(sample("o_kd1.obj"), 0x808080, NULL);
    write_text("grey.obj", "mtllib grey.mtl\n" FLOOR);
    write_text("grey.mtl", "newmtl a\r\n\tKd 0.6 0.6 0.6 # as Assimp's own default\r\n");
    assert_colour("grey.obj", 0x999999, NULL);
    write_text("grey.mtl", "newmtl a\n");
    assert_colour("grey.obj", SC_STONE, NULL);
}

static void a_missing_mtl_gets_a_warning(void **state) {
    (void)state;
    write_text("bare.obj", "mtllib gone.mtl\n" FLOOR);
    assert_colour("bare.obj", SC_STONE, "gone.mtl");
    write_text("bare.obj", FLOOR);
    assert_colour("bare.obj", SC_STONE, NULL);
}

static void a_webp_is_read_or_else_named(void **state) {
    (void)state;
    assert_colour(sample("webp.gltf"), SC_STONE, "a.webp cannot be read");
    uint8_t *bytes = NULL;
    const size_t size = WebPEncodeLosslessRGB((const uint8_t[]){0x12, 0x80, 0xf0}, 1, 1, 3, &bytes);
    assert_int_equal(file_write("a.webp", 0, bytes, size, NULL), SC_OK);
    WebPFree(bytes);
    copy_sample("webp.gltf");
    assert_colour("webp.gltf", 0x1280f0, NULL);
}

/* There are no pixels after the header, so it cannot have been decoded first. */
static void a_huge_texture_is_refused_by_its_header(void **state) {
    (void)state;
    write_text("huge.ppm", "P6 8193 4 255\n");
    write_text("huge.mtl", "newmtl a\nmap_Kd huge.ppm\n");
    write_text("huge.obj", "mtllib huge.mtl\n" FLOOR);
    assert_contains(refusal_of(level_round("huge.obj")),
                    "huge.ppm is 8193 by 4 pixels, over the limit of 8192");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sample_has_the_colour_in_its_name),
        cmocka_unit_test(a_grey_in_an_mtl_is_that_grey),
        cmocka_unit_test(a_missing_mtl_gets_a_warning),
        cmocka_unit_test(a_webp_is_read_or_else_named),
        cmocka_unit_test(a_huge_texture_is_refused_by_its_header),
    };
    samples = realpath("tests/level/meshes", NULL);
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
