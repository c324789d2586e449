/* A recording holds its level whole, bit for bit, with no other file. */

#include "level/level_write.h"
#include "platform/file.h"
#include "support/loading.h"
#include "support/replay_fixture.h"
#include "support/testing.h"
#include "view/text.h"

static level_t *through_a_recording(const level_t *level, const level_scenario_t *scenario) {
    sc_error error;
    if (level_save_recording("away/run.yaml", FILE_MAKE_FOLDERS, level, scenario, &error) !=
        SC_OK) {
        fail_msg("%s", error.message);
    }
    level_t *again = level_of_file("away/run.yaml", NULL);
    assert_int_equal(again->file_count, 1);
    return again;
}

static void assert_same_model(const level_model_t *a, const level_model_t *b) {
    assert_int_equal(a->asset != NULL, b->asset != NULL);
    if (!a->asset || !b->asset) {
        return;
    }
    for (const asset_array_t *array = ASSET_ARRAYS; array < ASSET_ARRAYS + ASSET_ARRAY_COUNT;
         array++) {
        const size_t size = asset_bytes(a->asset, array);
        assert_int_equal(asset_bytes(b->asset, array), size);
        assert_memory_equal(asset_items(a->asset, array), asset_items(b->asset, array), size);
    }
    assert_memory_equal(&a->fit, &b->fit, sizeof a->fit);
    assert_memory_equal(a->is_hidden, b->is_hidden, a->asset->part_count);
    for (int32_t motion = 0; motion < SC_MOTIONS; motion++) {
        assert_int_equal(a->clips[motion].index, b->clips[motion].index);
    }
}

static void assert_same_place(const level_t *a, const level_t *b) {
    const uint32_t count = sc_world_triangle_count(a->desc.world);
    assert_int_equal(sc_world_triangle_count(b->desc.world), count);
    assert_memory_equal(sc_world_triangles(a->desc.world), sc_world_triangles(b->desc.world),
                        count * sizeof(sc_triangle));
    assert_memory_equal(a->desc.colours, b->desc.colours, count * sizeof(sc_colour));
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(sc_world_surface(a->desc.world, i), sc_world_surface(b->desc.world, i));
        assert_int_equal(sc_world_solid_of(a->desc.world, i), sc_world_solid_of(b->desc.world, i));
    }
    assert_memory_equal(&a->desc.start, &b->desc.start, sizeof(sc_vec3));
    assert_near(a->desc.start_yaw, b->desc.start_yaw, 0);
    assert_near(a->desc.pit, b->desc.pit, 0);
    assert_same_model(&a->hero_model, &b->hero_model);
    assert_int_equal(a->desc.guard_count, b->desc.guard_count);
    for (uint32_t i = 0; i < a->desc.guard_count; i++) {
        assert_same_model(&a->guards[i].model, &b->guards[i].model);
    }
    assert_int_equal(a->desc.torch_count, b->desc.torch_count);
    assert_int_equal(a->route_count, b->route_count);
}

/* Twice over, since a recording is played and saved again. */
static void assert_recorded_whole(const char *path, const level_options_t *options) {
    level_t *first = level_of_file(path, options);
    level_t *second = through_a_recording(first, &first->scenario);
    level_t *third = through_a_recording(second, &second->scenario);
    assert_same_place(first, second);
    assert_same_place(first, third);
    assert_string_equal(first->english.title, third->english.title);
    assert_string_equal(first->korean.title, third->korean.title);
    level_destroy(first);
    level_destroy(second);
    level_destroy(third);
}

static void meshes_maps_and_models_are_embedded(void **state) {
    (void)state;
    write_text("a.mtl", "newmtl cave\nKd 0.1 0.2 0.3\n");
    write_text("a.obj",
               "mtllib a.mtl\nv 0.1 0.2 0.3\nv 0.7 0.1 9.9\nv 9.3 1.7 0.1\nv 5 7 5\nf 1 2 3\n"
               "usemtl cave\nf 1 4 2\n");
    write_text("a.map", "type octile\nheight 2\nwidth 3\nmap\n.@W\nW.S\n");
    write_text(
        "a.yaml",
        "sconce: 1\nko: {title: \"지하\\e[2J \\U0001F525\"}\n"
        "hero: {at: [70001.1, 0, 0.1], model: a.obj}\n"
        "guards: [{at: [70003, 0, 0], model: {mesh: a.obj, yaw: 33, up: z}}]\n"
        "grid: {file: a.map, at: [70020.1, 0, 0], cell: 1.1}\nsolids:\n"
        "  - {mesh: a.obj, at: [70000.1, 0.2, 0.3], yaw: 17, scale: 1.3, deadly: on}\n"
        "  - {mesh: a.obj, at: [70000, 0, 0], scale: 171.7}\n"
        "  - triangles: [[[70000.001, 0, 0], [70001, 0.1, 0], [70000, 0, 0.3]]]\n"
        "  - {triangles: [[[600.1, 0, 0], [601, 0.1, 0], [600, 0, 1]]], at: [70000, 0, 0]}\n");
    assert_recorded_whole("a.yaml", NULL);
    assert_recorded_whole("a.map", &(level_options_t){.scale = 3});
    assert_recorded_whole("a.obj", &(level_options_t){.scale = 0.1, .z_up = true});
    assert_recorded_whole("a.obj", &(level_options_t){.has_hero = true, .hero = {1, 2, 3}});
}

static void any_grid_is_recorded_whole(void **state) {
    (void)state;
    static const char TILES[] = "##._gtxhhmmfdc";
    uint64_t seed = 5;
    for (int32_t round = 0; round < 30; round++) {
        short_string_t text = {"sconce: 1\ngrid:\n  map: |"};
        for (int32_t i = 0; i < 25; i++) {
            const char tile = TILES[(size_t)random_between(&seed, 0, sizeof TILES - 1.01f)];
            short_string_add(&text, "%s%c", i % 5 ? "" : "\n    ", i == 12 ? '@' : tile);
        }
        write_text("grid.yaml", text.text);
        assert_recorded_whole("grid.yaml", NULL);
    }
}

static void the_built_in_levels_are_recorded_whole(void **state) {
    (void)state;
    for (size_t i = 0; level_built_in_name(i); i++) {
        assert_recorded_whole(level_built_in_name(i), NULL);
    }
}

static void the_public_files_are_recorded_whole(void **state) {
    (void)state;
    assert_recorded_whole(public_file("dungeon.yaml"), NULL);
    assert_recorded_whole(public_file("playground.glb"), NULL);
    assert_recorded_whole(public_file("room-64-64-8.map"), NULL);
}

static void a_name_that_is_not_text_does_not_stop_a_recording(void **state) {
    (void)state;
    write_text("\xc1\xf6.yaml", PLAIN);
    level_t *level = level_of_file("\xc1\xf6.yaml", NULL);
    level_destroy(through_a_recording(level, &level->scenario));
    level_destroy(level);
}

static float random_float(uint64_t *seed) {
    static const float ODD[] = {0, -0.0f, 1e-45f, 3.4028235e38f};
    const size_t pick = (size_t)random_between(seed, 0, 8);
    return pick < COUNT_OF(ODD) ? ODD[pick] : random_between(seed, -2, 2);
}

static void any_input_reads_back_to_the_same_bits(void **state) {
    (void)state;
    enum {
        COUNT = 3000
    };
    static const uint16_t OTHERS[] = {SC_OP_SET, SC_OP_PLACE, SC_OP_AUTOPILOT};
    static sc_operation inputs[COUNT];
    uint64_t seed = 11;
    for (int32_t i = 0; i < COUNT; i++) {
        const int bits = (int)random_between(&seed, 0, 256);
        inputs[i].tick = i / 2;
        inputs[i].actor = SC_HERO;
        inputs[i].kind = bits < 200 ? SC_OP_COMMAND : OTHERS[bits % 3];
        if (inputs[i].kind == SC_OP_COMMAND) {
            inputs[i].command = (sc_command){random_float(&seed),
                                             random_float(&seed),
                                             bits & 8 ? random_float(&seed) : 0,
                                             random_between(&seed, -89, 89),
                                             bits & 1,
                                             bits & 2,
                                             bits & 4,
                                             bits & 8,
                                             .use = bits & 16};
            inputs[i].command = sc_command_normalize(&inputs[i].command);
        } else if (inputs[i].kind == SC_OP_SET) {
            inputs[i].setting = setting_of("stat.speed=1");
            inputs[i].setting.value = random_between(&seed, 0, 9);
        } else if (inputs[i].kind == SC_OP_PLACE) {
            inputs[i].at = (sc_point){i / 3.0, -i / 7.0, 99999.1};
        }
    }
    const level_hash_t hashes[] = {{0, 0x1e10}, {30, UINT64_MAX}};
    const level_expectation_t expectation = {LEVEL_NEVER, .text = "hero.y < -1", 5,
                                             LEVEL_TO_THE_END};
    level_t *plain = level_of_text(PLAIN);
    level_t *again = through_a_recording(
        plain, &(level_scenario_t){NULL, 77, inputs, COUNT, &expectation, 1, hashes, 2, 9});
    const level_scenario_t *read = &again->scenario;
    assert_int_equal(read->input_count, COUNT);
    static const size_t SIZES[] = {[SC_OP_COMMAND] = sizeof(sc_command),
                                   [SC_OP_SET] = sizeof(sc_setting),
                                   [SC_OP_PLACE] = sizeof(sc_point),
                                   [SC_OP_AUTOPILOT] = 0};
    for (size_t i = 0; i < COUNT; i++) {
        assert_int_equal(read->inputs[i].tick, inputs[i].tick);
        assert_int_equal(read->inputs[i].kind, inputs[i].kind);
        assert_memory_equal(&read->inputs[i].command, &inputs[i].command, SIZES[inputs[i].kind]);
    }
    assert_true(read->hashes[0].hash == 0x1e10 && read->hashes[1].hash == UINT64_MAX);
    assert_true(read->ticks == 77 && read->simulation == 9);
    assert_true(read->expectations->first == 5 && read->expectations->last == LEVEL_TO_THE_END);
    level_destroy(plain);
    level_destroy(again);
}

/* Little-endian floats: (0, 0, 0), (0, 0, 1), (1, 0, 0). */
#define CORNERS "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AACAPwAAAAAAAAAA"

static void embedded_bytes_are_little_endian_and_checked(void **state) {
    (void)state;
    level_t *level = level_of_text(PLAIN "  - mesh: {corners: " CORNERS ", colours: AwIBAA==}\n");
    assert_place(level, sc_world_triangles(level->desc.world)[12].b, 0, 0, 1);
    assert_int_equal(level->desc.colours[12], 0x010203);
    level_destroy(level);
    assert_contains(refusal_of(PLAIN "  - mesh: {corners: AAAA}"), "whole triangles");
    assert_contains(refusal_of(PLAIN "  - mesh: {corners: AA?A}"), "not base64");
    assert_contains(refusal_of(PLAIN "  - mesh: {corners: " CORNERS ", colours: AA==}"), "need 4");
    assert_contains(refusal_of(PLAIN "  - mesh: {corners: " CORNERS ", surfaces: Bg==}"),
                    "impossible");
}

static void a_full_disk_is_reported(void **state) {
    (void)state;
    level_t *level = level_of_file("dungeon", NULL);
    sc_error error;
    assert_int_equal(level_save_recording("/dev/full", 0, level, &level->scenario, &error),
                     SC_IO_FAILED);
    assert_contains(error.message, "/dev/full: cannot write: No space left");
    level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_maps_and_models_are_embedded),
        cmocka_unit_test(any_grid_is_recorded_whole),
        cmocka_unit_test(the_built_in_levels_are_recorded_whole),
        cmocka_unit_test(the_public_files_are_recorded_whole),
        cmocka_unit_test(a_name_that_is_not_text_does_not_stop_a_recording),
        cmocka_unit_test(any_input_reads_back_to_the_same_bits),
        cmocka_unit_test(embedded_bytes_are_little_endian_and_checked),
        cmocka_unit_test(a_full_disk_is_reported),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
