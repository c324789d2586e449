/* Meshes: their shapes, colours and names, and a reader that goes wrong. */
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "level/mesh/subprocess.h"
#include "platform/file.h"
#include "support/loading.h"
#include "support/replay_fixture.h"
#include "support/testing.h"
#include "view/text.h"

#define SQUARE "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\n"
#define WITH_MESH(keys) "sconce: 1\nhero: {at: [1, 0, 1]}\nsolids: [{" keys "}]\n"

static level_t *level_of_mesh(const char *text) {
    write_text("level.yaml", text);
    return level_of_file("level.yaml", NULL);
}

static sc_colour colour_at(const level_t *level, double x, double z) {
    return level->desc.colours[triangle_at(level, x, z)];
}

/* A triangle of area 2 that faces up, with texture coordinates in the upper left of its image. */
static void write_gltf(const char *rest) {
    const float data[] = {0, 0, 0, 0, 0, 2, 2, 0, 0, 0.1f, 0.1f, 0.1f, 0.4f, 0.4f, 0.1f};
    assert_int_equal(file_write("a.bin", 0, data, sizeof data, NULL), SC_OK);
    FILE *out = fopen("a.gltf", "w");
    fprintf(out,
            "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
            "\"buffers\": [{\"uri\": \"a.bin\", \"byteLength\": 60}],"
            "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 60}], \"accessors\": ["
            "{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"},"
            "{\"bufferView\": 0, \"byteOffset\": 36, \"componentType\": 5126, \"count\": 3,"
            " \"type\": \"VEC2\"}], \"meshes\": [{\"primitives\": [{\"material\": 0,"
            " \"attributes\": {\"POSITION\": 0, \"TEXCOORD_0\": 1}}]}], %s}",
            rest);
    fclose(out);
}

#define ONE_NODE "\"nodes\": [{\"mesh\": 0}],"
#define TEXTURED(uri)                                                                              \
    ONE_NODE                                                                                       \
    "\"materials\": [{\"pbrMetallicRoughness\": {\"baseColorTexture\": {\"index\": 0}}}],"         \
    "\"textures\": [{\"source\": 0}], \"images\": [{\"uri\": \"" uri "\"}]"
/* A PPM image of four pixels: "abc" and "def" above, "ghi" and "jkl" below. */
#define IMAGE "P6 2 2 255\nabcdefghijkl"
#define IMAGE_IN_BASE64 "UDYgMiAyIDI1NQphYmNkZWZnaGlqa2w="

static void a_mirrored_node_stays_right_side_out(void **state) {
    (void)state;
    write_gltf(
        "\"materials\": [{}], \"nodes\": [{\"children\": [1, 2], \"translation\": [0, 3, 0]},"
        "{\"mesh\": 0}, {\"mesh\": 0, \"scale\": [-1, 1, 1]}]");
    level_t *level = level_of_mesh(WITH_MESH("mesh: a.gltf"));
    assert_near(top_at(level, -0.5, 0.5), 3, 0);
    assert_near(sc_world_triangles(level->desc.world)[0].normal.y, 1, 0);
    assert_near(sc_world_triangles(level->desc.world)[1].normal.y, 1, 0);
    assert_int_equal(level->desc.colours[0], SC_STONE);
    level_destroy(level);
}

static void extensions_that_would_be_misread_are_refused_by_name(void **state) {
    (void)state;
    static const char *const NAMES[] = {"KHR_mesh_quantization", "EXT_mesh_gpu_instancing"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        write_gltf(
            short_string_of(ONE_NODE "\"materials\": [{}], \"extensionsUsed\": [\"%s\"]", NAMES[i])
                .text);
        const char *message = refusal_of(WITH_MESH("mesh: a.gltf"));
        assert_contains(message, "bad.yaml:3:17: a.gltf: ");
        assert_contains(message, NAMES[i]);
        assert_contains(message, "export it without");
    }
}

static void assert_gltf_colour(const char *rest, sc_colour colour) {
    write_gltf(rest);
    level_t *level = level_of_mesh(WITH_MESH("mesh: a.gltf"));
    assert_int_equal(level->desc.colours[0], colour);
    level_destroy(level);
}

static void colours_come_from_materials_and_textures(void **state) {
    (void)state;
    /* Half of the light is 0xbc in sRGB. */
    assert_gltf_colour(ONE_NODE "\"materials\": [{\"pbrMetallicRoughness\": "
                                "{\"baseColorFactor\": [1, 0.5, 0, 1]}}]",
                       0xffbc00);
    write_text("my image.ppm", IMAGE);
    assert_gltf_colour(TEXTURED("my%20image.ppm"), 0x616263);
    assert_gltf_colour(TEXTURED("data:image/png;base64," IMAGE_IN_BASE64), 0x616263);

    write_text("a.mtl", "newmtl red\nKd 1 0.2 0\nnewmtl tiles\nKd 0.8 0.8 0.8\n"
                        "map_Kd C:\\art\\my image.ppm\nnewmtl lost\nmap_Kd lost.png\n");
    write_text("a.obj", "mtllib a.mtl\n" SQUARE "v 20 0 0\nvt 0.7 0.2\nusemtl red\nf 1 2 4\n"
                        "usemtl tiles\nf 2/1 3/1 4/1\nusemtl lost\nf 4/1 3/1 5/1\n");
    level_t *level = level_of_mesh(WITH_MESH("mesh: a.obj"));
    assert_int_equal(colour_at(level, 1, 1), 0xff3300);
    assert_int_equal(colour_at(level, 9, 9), 0x6a6b6c);
    assert_int_equal(colour_at(level, 11, 1), SC_STONE);
    assert_int_equal(level->warning_count, 1);
    assert_contains(level->warnings[0], "lost.png cannot be read");
    level_destroy(level);
}

/* Star-shaped outlines, whose area is the sum of the wedges from their middle. */
static void concave_faces_keep_their_area(void **state) {
    (void)state;
    uint64_t seed = 3;
    double area = 0;
    FILE *out = fopen("stars.obj", "w");
    for (int star = 0; star < 200; star++) {
        const int count = 4 + star % 20;
        const double wedge = 2 * M_PI / count;
        double radii[24];
        for (int i = 0; i < count; i++) {
            radii[i] = random_between(&seed, 0.3f, 5);
            fprintf(out, "v %f %d %f\n", radii[i] * sin(i * wedge), star,
                    radii[i] * cos(i * wedge));
        }
        fputs("f", out);
        for (int i = 0; i < count; i++) {
            area += radii[i] * radii[(i + 1) % count] * sin(wedge) / 2;
            fprintf(out, " %d", i - count);
        }
        fputs("\n", out);
    }
    fclose(out);
    level_t *level = level_of_mesh(WITH_MESH("mesh: stars.obj"));
    assert_near(area_of(level), area, 0.01);
    level_destroy(level);
}

static void a_face_keeps_the_hole_that_its_outline_goes_round(void **state) {
    (void)state;
    write_text("a.obj", SQUARE "v 4 0 4\nv 6 0 4\nv 6 0 6\nv 4 0 6\nf 1 2 3 4 1 5 6 7 8 5\n");
    level_t *level = level_of_mesh(WITH_MESH("mesh: a.obj"));
    assert_near(area_of(level), 96, 1e-4);
    assert_true(isnan(top_at(level, 5, 5.5)));
    level_destroy(level);
}

static void repeated_and_empty_triangles_are_dropped(void **state) {
    (void)state;
    write_text("a.obj", SQUARE "f 1 2 3\nf 2 3 1\nf 1 1 2\nl 1 2\np 3\nf 1 3 4\n");
    level_t *level = level_of_mesh(WITH_MESH("mesh: a.obj"));
    assert_int_equal(sc_world_triangle_count(level->desc.world), 2);
    level_destroy(level);
}

static void a_mesh_is_stood_up_scaled_turned_and_then_moved(void **state) {
    (void)state;
    write_text("art/a.obj", "v 100 200 300\nv 0 0 0\nv 100 0 0\nf 1 2 3\n");
    level_t *level = level_of_mesh(
        WITH_MESH("mesh: art\\a.obj, up: z, scale: 0.01, yaw: 90, at: [5000, 10, 0]"));
    assert_place(level, sc_world_triangles(level->desc.world)[0].a, 5000 - 2, 10 + 3, -1);
    assert_string_equal(level->files[1], "art/a.obj");
    level_destroy(level);
    assert_contains(refusal_of(WITH_MESH("mesh: art/A.OBJ")), "did you mean \"a.obj\"?");
}

static void surfaces_go_by_material_or_object(void **state) {
    (void)state;
    write_text("b.mtl", "newmtl Moss_forest\nKd 0 1 0\nnewmtl Lava#2\nKd 1 0 0\n");
    write_text("b.obj", "mtllib b.mtl\n" SQUARE "v 20 0 0\no yard\nusemtl Moss_forest\nf 1 2 4\n"
                        "o pool\nusemtl Lava#2\nf 2 3 4\no Spikes.deadly\nf 4 3 5\n");
    level_t *bare = level_of_file("b.obj", NULL);
    assert_int_equal(surface_at(bare, 1, 1), SC_ZONE_FOREST);
    assert_int_equal(surface_at(bare, 9, 9), SC_ZONE_NONE);
    assert_int_equal(surface_at(bare, 11, 1), SC_DEADLY);
    level_destroy(bare);
    level_t *named =
        level_of_mesh(WITH_MESH("mesh: b.obj, zone: cave, surfaces: {lava*: {deadly: on}, "
                                "YARD: {zone: house, colour: '#123'}}"));
    assert_int_equal(surface_at(named, 1, 1), SC_ZONE_HOUSE);
    assert_int_equal(colour_at(named, 1, 1), 0x112233);
    assert_int_equal(surface_at(named, 9, 9), SC_ZONE_CAVE | SC_DEADLY);
    level_destroy(named);
    assert_contains(refusal_of(WITH_MESH("mesh: b.obj, surfaces: {pol: {deadly: on}}")),
                    "did you mean \"pool\"?");
}

static bool warns(const level_t *level, const char *part) {
    for (uint32_t i = 0; i < level->warning_count; i++) {
        if (strstr(level->warnings[i], part)) {
            return true;
        }
    }
    return false;
}

static void centimetres_and_z_up_get_a_hint_that_works(void **state) {
    (void)state;
    write_text("hall.obj",
               "v 0 0 0\nv 2000 0 0\nv 2000 1000 0\nv 0 1000 0\nv 0 0 300\nv 2000 0 300\n"
               "f 1 2 3 4\nf 1 5 6 2\n");
    level_t *raw = level_of_file("hall.obj", NULL);
    assert_true(warns(raw, "--scale 0.01") && warns(raw, "--up z"));
    level_destroy(raw);
    level_t *mended = level_of_file("hall.obj", &(level_options_t){.scale = 0.01, .z_up = true});
    assert_int_equal(mended->warning_count, 0);
    assert_near(mended->desc.start.x, 10, 0.5);
    assert_between(mended->desc.start.z, -5 / sqrt(2), -2); /* the wall at z = 0 is in view */
    level_destroy(mended);
    write_text("town.obj", "v 0 0 0\nv 0 0 9000\nv 9000 0 0\nf 1 2 3\n");
    assert_contains(refusal_of(WITH_MESH("mesh: town.obj")), "`scale: 0.01`");
}

static void the_hero_starts_under_the_roof_and_not_on_it(void **state) {
    (void)state;
    write_text("a.obj",
               SQUARE "v -1 3 -1\nv -1 3 11\nv 11 3 11\nv 11 3 -1\nf 1 2 3 4\nf 5 6 7 8\n");
    level_t *level = level_of_file("a.obj", NULL);
    assert_near(vec_distance(level->desc.start, vec3(5, 0, 5)), 0, 0.5);
    level_destroy(level);
}

/* A yard 60 m square, with a kerb 0.2 m high along x = 50. */
static void the_hero_starts_with_something_in_view(void **state) {
    (void)state;
    write_text("a.obj", "v 0 0 0\nv 0 0 60\nv 60 0 60\nv 60 0 0\nf 1 2 3 4\n"
                        "v 50 0 10\nv 50 0 20\nv 50 0.2 20\nv 50 0.2 10\nf 5 6 7 8\n");
    level_t *level = level_of_file("a.obj", NULL);
    const sc_point start = sc_world_point(level->desc.world, level->desc.start);
    assert_between(start.x, 45, 55);
    assert_between(start.z, 10, 20);
    level_destroy(level);
}

static void a_model_is_one_high_and_stands_on_its_origin(void **state) {
    (void)state;
    write_text("a.obj", "v 10 4 0\nv 12 4 0\nv 11 8 2\nf 1 2 3\n");
    level_t *level = level_of_mesh(PLAIN "guards: [{at: [3, 0, 0], model: a.obj}]");
    assert_null(level->hero_model.asset);
    assert_place(level, model_corner(&level->guards[0].model, 0), -0.25, 0, -0.25);
    assert_place(level, model_corner(&level->guards[0].model, 2), 0, 1, 0.25);
    level_destroy(level);
}

static void a_broken_mesh_is_refused_with_its_cause(void **state) {
    (void)state;
    static const char *const FILES[][2] = {
        {"", "is empty"},
        {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
        {SQUARE "l 1 2\n", "no triangles"},
        {SQUARE "f 1 2 9\n", "does not read as a mesh"},
        {SQUARE "v nan 0 0\nf 1 2 5\n", "not a finite number"},
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        write_text("a.obj", FILES[i][0]);
        assert_contains(refusal_of(WITH_MESH("mesh: a.obj")), FILES[i][1]);
    }
}

static void crash(parser_t *parser, const void *context, FILE *out) {
    (void)parser, (void)context, (void)out;
    raise(SIGSEGV);
}

static void hang(parser_t *parser, const void *context, FILE *out) {
    (void)parser, (void)context, (void)out;
    pause();
}

static void a_reader_that_crashes_or_hangs_is_only_an_error(void **state) {
    (void)state;
    subprocess_output_t output;
    sc_error error;
    assert_int_not_equal(subprocess_run(crash, NULL, 60, &output, &error), SC_OK);
    assert_contains(error.message, "crashed");
    assert_int_not_equal(subprocess_run(hang, NULL, 1, &output, &error), SC_OK);
    assert_contains(error.message, "after 1 s");
}

static void the_public_meshes_open_whole_and_need_no_hint(void **state) {
    (void)state;
    static const struct {
        const char *name;
        uint32_t triangles;
        sc_point floor;
    } MESHES[] = {{"dungeon.obj", 10133, {0, 9.998, -20}},
                  {"nav_test.obj", 1612, {-19, -2.368, 3}},
                  {"level_mesh.obj", 138, {5.3, 1.034, 2.55}},
                  {"playground.glb", 1140, {-4, 7.765, -26}}};
    for (size_t i = 0; i < COUNT_OF(MESHES); i++) {
        const char *path = public_file(MESHES[i].name);
        level_t *own = level_of_file(path, NULL);
        level_t *placed =
            level_of_file(path, &(level_options_t){.has_hero = true, .hero = MESHES[i].floor});
        assert_between(sc_world_triangle_count(own->desc.world), MESHES[i].triangles * 0.95,
                       MESHES[i].triangles);
        assert_int_equal(own->warning_count + placed->warning_count,
                         2 * warns(own, "nav_test.mtl"));
        level_destroy(own);
        level_destroy(placed);
    }
}

static void the_public_character_has_the_colours_of_its_texture(void **state) {
    (void)state;
    level_t *level = level_of_file(public_file("character.glb"), NULL);
    uint32_t changes = 0;
    for (uint32_t i = 1; i < level->desc.solids[0].triangle_count; i++) {
        assert_int_not_equal(level->desc.colours[i], SC_STONE);
        changes += level->desc.colours[i] != level->desc.colours[i - 1];
    }
    assert_true(changes > 10);
    assert_true(warns(level, "stands on a plain one"));
    level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mirrored_node_stays_right_side_out),
        cmocka_unit_test(extensions_that_would_be_misread_are_refused_by_name),
        cmocka_unit_test(colours_come_from_materials_and_textures),
        cmocka_unit_test(concave_faces_keep_their_area),
        cmocka_unit_test(a_face_keeps_the_hole_that_its_outline_goes_round),
        cmocka_unit_test(repeated_and_empty_triangles_are_dropped),
        cmocka_unit_test(a_mesh_is_stood_up_scaled_turned_and_then_moved),
        cmocka_unit_test(surfaces_go_by_material_or_object),
        cmocka_unit_test(centimetres_and_z_up_get_a_hint_that_works),
        cmocka_unit_test(the_hero_starts_under_the_roof_and_not_on_it),
        cmocka_unit_test(a_model_is_one_high_and_stands_on_its_origin),
        cmocka_unit_test(a_broken_mesh_is_refused_with_its_cause),
        cmocka_unit_test(a_reader_that_crashes_or_hangs_is_only_an_error),
        cmocka_unit_test(the_public_meshes_open_whole_and_need_no_hint),
        cmocka_unit_test(the_public_character_has_the_colours_of_its_texture),
        cmocka_unit_test(the_hero_starts_with_something_in_view),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
