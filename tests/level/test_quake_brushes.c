/* A Quake map's text, brushes and textures. There are 32 units to a metre. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "level/mesh/asset.h"
#include "platform/file.h"
#include "replay/record.h"
#include "support/game_fixture.h"
#include "support/loading.h"
#include "support/map_text.h"

static const double FLOOR_AREA = 2 * 64 * 64 + 4 * 64, FLOOR_VOLUME = 64 * 64;

static void a_brush_is_a_closed_solid_with_y_up(void **state) {
    (void)state;
    map_begin();
    map_box("64 96 32 128 192 160", "brick");
    level_t *level = map_level();
    assert_near(top_at(level, 3, -4), 5, 1e-6);
    assert_near(top_at(level, 3, 4), 0, 1e-6);
    assert_near(volume_of(level), FLOOR_VOLUME + 2 * 3 * 4, 1e-3);
    assert_int_equal(level->warning_count, 0);
    assert_near(level->desc.start_yaw, 90, 0);
    level_destroy(level);
}

/* Boxes on a coarse grid, so that many faces are flush, against a count of the cells filled. */
static void brushes_unite_with_no_hidden_or_doubled_face(void **state) {
    enum {
        SIDE = 8
    };
    (void)state;
    for (uint64_t seed = 1, round = 0; round < 40; round++) {
        bool filled[SIDE + 2][SIDE + 2][SIDE + 2] = {0};
        map_begin();
        for (int32_t i = 0; i < 12; i++) {
            int32_t low[3];
            int32_t high[3];
            for (size_t k = 0; k < 3; k++) {
                low[k] = (int32_t)random_between(&seed, 1, SIDE);
                high[k] = (int32_t)random_between(&seed, (float)low[k] + 1, SIDE + 2);
            }
            char corners[80];
            snprintf(corners, sizeof corners, "%d %d %d %d %d %d", 32 * low[0], 32 * low[1],
                     32 * low[2], 32 * high[0], 32 * high[1], 32 * high[2]);
            map_box(corners, "brick");
            for (int32_t cell = 0; cell < (SIDE + 2) * (SIDE + 2) * (SIDE + 2); cell++) {
                const int32_t x = cell % (SIDE + 2);
                const int32_t y = cell / (SIDE + 2) % (SIDE + 2);
                const int32_t z = cell / (SIDE + 2) / (SIDE + 2);
                filled[x][y][z] |= x >= low[0] && x < high[0] && y >= low[1] && y < high[1] &&
                                   z >= low[2] && z < high[2];
            }
        }
        int32_t volume = 0;
        int32_t area = 0;
        for (int32_t cell = 0; cell < (SIDE + 1) * (SIDE + 1) * (SIDE + 1); cell++) {
            const int32_t x = cell % (SIDE + 1);
            const int32_t y = cell / (SIDE + 1) % (SIDE + 1);
            const int32_t z = cell / (SIDE + 1) / (SIDE + 1);
            const bool own = filled[x][y][z];
            volume += own;
            area += (own != filled[x + 1][y][z]) + (own != filled[x][y + 1][z]) +
                    (own != filled[x][y][z + 1]);
        }
        level_t *level = map_level();
        assert_near(volume_of(level), FLOOR_VOLUME + volume, 0.01);
        assert_near(area_of(level), FLOOR_AREA + area, 0.01);
        level_destroy(level);
    }
}

static level_t *room_with_roof(const char *roof) {
    map_begin();
    map_box("-96 -64 0 -64 64 128", "brick");
    map_box("64 -64 0 96 64 128", "skip");
    map_box("-96 -96 0 96 -64 128", "brick");
    map_box("-96 64 0 96 96 128", "brick");
    map_box(roof, "sky1");
    return map_level();
}

static void only_a_sealed_map_loses_its_outside(void **state) {
    (void)state;
    level_t *level = room_with_roof("-96 -96 128 96 96 160");
    assert_near(area_of(level), 6 * 4 * 4, 1e-3);
    assert_string_equal(level->desc.solids[1].name, "sky");
    assert_true(level->art.solids[1].is_invisible);
    level_destroy(level);
    level = room_with_roof("-96 -96 128 24 96 160"); /* just wide enough to get out by */
    assert_near(top_at(level, 20, 20), 0, 1e-6);
    level_destroy(level);
}

static void a_texture_or_a_flag_says_what_is_solid_and_what_is_seen(void **state) {
    static const struct {
        const char *classname, *texture;
        bool collides, is_seen;
    } CASES[] = {
        {"func_group", "brick", true, true},
        {"func_detail_wall", "base/Brick", true, true},
        {"ice", "brick", true, true},
        {"func_wall", "{grate", true, true},
        {"func_group", "CLIP", true, false},
        {"func_group", "common/clip", true, false},
        {"func_group", "skip", true, false},
        {"func_group", "sky4", true, false},
        {"func_group", "hint", false, false},
        {"func_group", "trigger", false, false},
        {"trigger_setskill", "brick", false, false},
        {"func_group", "liquids/*water1", false, true},
        {"func_detail_illusionary", "brick", false, true},
        {"func_group", "e1u1/brick 0 0 0 1 1 0 0 0", true, true},
        {"func_group", "e1u1/brick 0 0 0 1 1 65536 0 0", true, false},
        {"func_group", "e1u1/brick [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1 32 8 0", false, true},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        map_begin();
        map_entity(CASES[i].classname, "");
        map_box("64 -32 32 128 32 64", CASES[i].texture);
        level_t *level = map_level();
        const art_instance_t *looks = level->art.solids[0].instance;
        const uint32_t seen =
            level->desc.solids[0].triangle_count + (looks ? looks->asset->triangle_count : 0);
        assert_near(top_at(level, 3, 0), CASES[i].collides ? 2 : 0, 1e-6);
        assert_int_equal(seen, CASES[i].is_seen ? 24 : 12);
        level_destroy(level);
    }
}

static void each_name_has_its_own_quiet_colour(void **state) {
    (void)state;
    map_begin();
    map_box("64 -32 0 96 32 32", "brick");
    map_box("128 -32 0 160 32 32", "BRICK");
    level_t *level = map_level();
    const sc_colour *colours = level->desc.colours;
    const sc_colour brick = colours[triangle_at(level, 2.5, 0)];
    assert_int_equal(colours[triangle_at(level, 4.5, 0)], brick);
    assert_int_not_equal(colours[triangle_at(level, 9, 0)], brick);
    assert_near(brick >> 16, brick & 0xff, 48);
    level_destroy(level);
}

/* On the top of a box, whose image is 16 by 8 pixels. */
static void assert_tiles(const char *face, sc_vec3 u, sc_vec3 v) {
    map_begin();
    map_box("64 32 0 128 64 32", face);
    level_t *level = map_level();
    const asset_t *asset = level->art.solids[0].instance->asset;
    assert_int_equal(level->art.image_count, 1);
    assert_int_equal(level->file_count, 1); /* the image, to be watched */
    for (uint32_t i = 0, tops = 0; tops < 2; i += 3) {
        const asset_vertex_t *corners = asset->vertices + i;
        assert_true(i < asset->vertex_count);
        if (corners[0].place.z + corners[1].place.z + corners[2].place.z < 3 * 32) {
            continue;
        }
        tops++;
        for (size_t k = 0; k < 3; k++) {
            const sc_vec3 at = vec3(corners[k].place.x, corners[k].place.y, 1);
            const sc_vec3 way = vec_sub(corners[k].place, corners[0].place);
            assert_near(remainderf(corners[k].u - vec_dot(at, u) / 16, 1), 0, 1e-4);
            assert_near(remainderf(corners[k].v - vec_dot(at, v) / 8, 1), 0, 1e-4);
            assert_near(corners[k].u - corners[0].u, vec_dot(way, u) / 16, 1e-4);
            assert_near(corners[k].v - corners[0].v, vec_dot(way, v) / 8, 1e-4);
        }
    }
    level_destroy(level);
}

static void write_tile(void) {
    static const uint8_t TGA[18 + 16 * 8 * 3] = {[2] = 2, [12] = 16, [14] = 8, [16] = 24};
    mkdir("textures", 0777);
    assert_ok(file_write("textures/tile.tga", 0, TGA, sizeof TGA, &error));
}

static void images_are_projected_as_the_editor_shows_them(void **state) {
    (void)state;
    write_tile();
    assert_tiles("tile", vec3(1, 0, 0), vec3(0, -1, 0));
    assert_tiles("TILE 3 5 0 2 0.5", vec3(0.5f, 0, 3), vec3(0, -2, 5));
    assert_tiles("tile 0 0 90 1 1", vec3(0, 1, 0), vec3(1, 0, 0));
    assert_tiles("\"tile\" [ 0 -1 0 4 ] [ 1 0 0 2 ] 45 2 -1", vec3(0, -0.5f, 4), vec3(-1, 0, 2));
    map_begin();
    map_box("64 32 0 128 64 32", "../textures/tile");
    level_t *level = map_level();
    assert_int_equal(level->art.image_count, 0);
    level_destroy(level);
}

static void one_line_lists_the_classes_left_out(void **state) {
    (void)state;
    map_begin();
    map_entity("weapon_nailgun", "origin=0 0 0");
    map_entity("item_health", "origin=0 0 0");
    map_entity("weapon_nailgun", "origin=64 0 0");
    map_entity("monster_ogre", "origin=0 256 24;spawnflags=512");
    map_entity("func_group", "_tb_id=4;_tb_layer_omit_from_export=1");
    map_entity("func_group", "_tb_id=5;_tb_layer=4");
    map_entity("monster_dog", "origin=0 256 24;_tb_group=5");
    level_t *level = map_level();
    assert_int_equal(level->desc.guard_count, 0);
    assert_int_equal(level->warning_count, 1);
    assert_string_equal(level->warnings[0],
                        "a.map: warning: these classes are left out: item_health, weapon_nailgun");
    assert_string_equal(level->english.notes[level->english.note_count - 1],
                        "These classes are left out: item_health, weapon_nailgun.");
    level_destroy(level);
}

#define WORLD "{\n\"classname\" \"worldspawn\"\n"
#define POINTS "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) "

static void a_mistake_gets_its_line(void **state) {
    static const char *const CASES[][2] = {
        {WORLD, "a.map:1:1: this { is never closed"},
        {WORLD "\"message\" \"oops\n}", "a.map:3:11: this text has no closing quote"},
        {WORLD "\"message\"\n}", "a.map:3:10: the line ends too soon; add the key's value"},
        {WORLD "\"origin\" \"1 2\"\n}", "a.map:3:10: \"origin\" cannot be \"1 2\""},
        {WORLD "}\n{\n\"classname\" \"info_player_start\"\n\"origin\" \"1e8 0 0\"\n}",
         "a.map:4:1: this lies past the limit of 100 km"},
        {WORLD "}\n}", "a.map:4:1: \"}\" is not expected here"},
        {"// x\r\n{\r\n}", "a.map:2:1: this entity has no \"classname\""},
        {WORLD "{\n( 0 0 x )", "a.map:4:7: \"x\" is not expected here; give a number"},
        {WORLD "{\n( 0 0 nan )", "a.map:4:7: \"nan\""},
        {WORLD "{\n( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 )", "a.map:4:1: these three points are in a line"},
        {WORLD "{\n" POINTS "a 0 0 0 1\n", "a.map:4:40: the line ends too soon"},
        {WORLD "{\n" POINTS "a [ 1 0 0 0 [", "a.map:4:43: \"[\" is not expected here; give ]"},
        {WORLD "{\n" POINTS "a 0 0 0 1 1\n}\n}", "a.map:3:1: this brush is open on one side"},
        {WORLD "{\npatchDef2\n", "a.map:4:1: patchDef2 is Quake 3's"},
        {"// Game: Quake", "a.map: the map has no solid brush"},
        {WORLD "}", "a.map: the map has no solid brush"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        sc_error error;
        level_t *level = NULL;
        assert_int_equal(
            level_load_text("a.map", CASES[i][0], strlen(CASES[i][0]), NULL, &level, &error),
            SC_BAD_ARGUMENT);
        assert_contains(error.message, CASES[i][1]);
    }
}

static void a_level_places_maps_and_adds_to_them(void **state) {
    (void)state;
    map_begin();
    map_box("64 -32 0 128 32 64", "brick");
    map_entity("func_door", "targetname=gate;angle=0;wait=-1");
    map_box("256 -32 0 320 32 64", "door");
    map_entity("monster_ogre", "origin=0 256 40");
    write_text("yard.map", map_end());
    write_text("yard.yaml", "sconce: 1\nflags: {gate: 1}\nguards: [{name: grik, at: [95, 2, 0]}]\n"
                            "solids:\n"
                            "  - {mesh: yard.map, at: [100, 2, 0], yaw: 90, scale: 0.0625,\n"
                            "     surfaces: {brick: {zone: cave}}}\n"
                            "  - {mesh: yard.map}\n");
    level_t *level = level_of_file("yard.yaml", NULL);
    assert_near(top_at(level, 100, -6), 6, 1e-5);
    assert_int_equal(surface_at(level, 100, -6), SC_ZONE_CAVE);
    assert_near(top_at(level, 3, 0), 2, 1e-5);
    assert_place(level, level->desc.start, 100, 2, 0);
    assert_near(level->desc.start_yaw, 180, 0);
    assert_int_equal(level->desc.setting_count, 0);
    assert_int_equal(level->desc.flags[0].start, 1);
    assert_string_equal(level->desc.flags[1].name, "gate_2");
    assert_near(level->desc.solids[1].drive.path[0].z, -56 * 0.0625, 1e-6);
    assert_int_equal(level->desc.guard_count, 3);
    assert_place(level, level->desc.guards[1].post, 84, 2, 0);
    assert_string_equal(level->desc.guards[2].name, "ogre2");
    level_destroy(level);
    assert_contains(refusal_of("sconce: 1\nsolids: [{mesh: yard.map, surfaces: {brik: {}}}]"),
                    "bad.yaml:2:38: ");
    assert_contains(refusal_of("sconce: 1\nsolids: [{mesh: yard.map, spin: 9}]"), "`spin`");
    assert_contains(refusal_of("sconce: 1\ngrid: {file: yard.map}"), "is a Quake map");
}

static void a_recording_plays_the_same_with_no_other_file(void **state) {
    (void)state;
    map_begin();
    map_box("-64 -64 0 64 64 40", "*slime");
    map_box("-256 -256 0 256 -200 64", "clip");
    map_entity("func_door_secret", "targetname=way in");
    map_box("64 -32 0 96 32 64", "tile");
    map_box("64 32 0 96 40 64", "skip");
    map_entity("trigger_once", "target=way in");
    map_box("-8 -8 0 8 8 8", "trigger");
    map_entity("monster_dog", "origin=128 128 24;angle=225");
    write_text("gone.map", map_end());
    write_tile();
    replay_t *live = replay_of_file("gone.map");
    play_at_random(live, &(uint64_t){7}, 200);
    assert_ok(replay_save(live, "run.yaml", 0, NULL, &error));
    assert_int_equal(remove("gone.map") | remove("textures/tile.tga"), 0);
    replay_t *again = replay_of_file("run.yaml");
    uint64_t *hashes = hashes_of(live);
    assert_hashes(again, hashes, 200);
    assert_true(value_of(replay_current(again), "way_in.z") > 0);
    const level_t *level = replay_current(again)->level;
    assert_int_equal(level->art.image_count, 1);
    assert_true(level->art.solids[1].is_invisible);
    assert_near(level->framing.offset.y, replay_current(live)->level->framing.offset.y, 0);
    free(hashes);
    replay_destroy(again);
    replay_destroy(live);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_brush_is_a_closed_solid_with_y_up),
        cmocka_unit_test(brushes_unite_with_no_hidden_or_doubled_face),
        cmocka_unit_test(only_a_sealed_map_loses_its_outside),
        cmocka_unit_test(a_texture_or_a_flag_says_what_is_solid_and_what_is_seen),
        cmocka_unit_test(each_name_has_its_own_quiet_colour),
        cmocka_unit_test(images_are_projected_as_the_editor_shows_them),
        cmocka_unit_test(one_line_lists_the_classes_left_out),
        cmocka_unit_test(a_mistake_gets_its_line),
        cmocka_unit_test(a_level_places_maps_and_adds_to_them),
        cmocka_unit_test(a_recording_plays_the_same_with_no_other_file),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
