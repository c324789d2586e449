/* A level's own art: what is drawn, what collides, and what a recording keeps. */
#include <stdlib.h>
#include <string.h>

#include "level/level_write.h"
#include "platform/file.h"
#include "replay/replay.h"
#include "scene/scene3d.h"
#include "support/loading.h"
#include "support/testing.h"

enum {
    WIDTH = 320,
    HEIGHT = 180
};

/* Seen from above, with the hero out of the way on a blue floor. */
#define LEVEL                                                                                      \
    "sconce: 1\nhero: {at: [9, 0, 9]}\nframing: {target: [0, 0, 0], offset: [0, 24, 1]}\n"         \
    "solids:\n- {mesh: floor.obj}\n"

/* It is 2 m square, at a height of 1. */
#define TILE "v -1 1 -1\nv -1 1 1\nv 1 1 1\nv 1 1 -1\nvt 0 1\nvt 0 0\nvt 1 0\nvt 1 1\n"
#define TILE_FACE "f 1/1 2/2 3/3 4/4\n"

static int write_art_files(void **state) {
    const int result = enter_scratch_folder(state);
    static const char HALVES[] = "P6 4 1 255\n\xf0\0\0\xf0\0\0\0\xf0\0\0\xf0\0";
    assert_int_equal(file_write("halves.ppm", 0, HALVES, sizeof HALVES - 1, NULL), SC_OK);
    write_text("art.mtl", "newmtl blue\nKd 0 0 1\nnewmtl red\nKd 1 0 0\n"
                          "newmtl halves\nmap_Kd halves.ppm\n");
    write_text("floor.obj", "mtllib art.mtl\nv -12 0 -12\nv -12 0 12\nv 12 0 12\nv 12 0 -12\n"
                            "usemtl blue\nf 1 2 3 4\n");
    write_text("tile.obj", "mtllib art.mtl\n" TILE "usemtl halves\n" TILE_FACE);
    write_text("other.obj", "mtllib art.mtl\n" TILE "usemtl halves\nf 1/1 2/2 3/3\n");
    return result;
}

static level_t *level_of(const char *text) {
    write_text("level.yaml", text);
    return level_of_file("level.yaml", NULL);
}

typedef struct picture {
    rgba_t pixels[HEIGHT][WIDTH];
    camera_t camera;
    sc_point origin;
} picture_t;

/* It takes the level. The result lasts until the call after next. */
static const picture_t *picture_of(level_t *level, int32_t tick) {
    static picture_t pictures[2];
    static size_t count;
    picture_t *picture = &pictures[count++ % 2];
    const view_options_t options = {.view = LEVEL_VIEW_QUARTER, .clean = true};
    replay_t *replay = NULL;
    scene3d_t *scene = NULL;
    scene3d_context_t *context = NULL;
    assert_int_equal(replay_create(level, &(replay_setup_t){0}, &replay, NULL), SC_OK);
    assert_int_equal(scene3d_create(level, &scene, NULL), SC_OK);
    assert_int_equal(scene3d_context_create(1 + (int32_t)count % 2, &context, NULL), SC_OK);
    replay_seek(replay, tick);
    picture->camera = scene3d_camera(replay_current(replay), options, WIDTH, HEIGHT);
    picture->origin = sc_world_origin(level->desc.world);
    assert_int_equal(scene3d_draw(scene, context, replay_current(replay), options,
                                  &(image_t){*picture->pixels, WIDTH, HEIGHT, WIDTH}, NULL),
                     SC_OK);
    scene3d_context_destroy(context);
    scene3d_destroy(scene);
    replay_destroy(replay);
    return picture;
}

static rgba_t pixel_at(const picture_t *picture, double x, double y, double z) {
    const sc_point origin = picture->origin;
    const screen_point_t spot =
        camera_project(&picture->camera, WIDTH, HEIGHT,
                       vec3((float)(x - origin.x), (float)(y - origin.y), (float)(z - origin.z)));
    assert_between(spot.x, 0, WIDTH - 1);
    assert_between(spot.y, 0, HEIGHT - 1);
    return picture->pixels[(int32_t)spot.y][(int32_t)spot.x];
}

/* r, g or b for a colour that is mostly that, at a height of 1. */
static char hue_at(const picture_t *picture, double x, double z) {
    const rgba_t c = pixel_at(picture, x, 1, z);
    return (char)(c.r > c.g + c.b ? 'r' : c.g > c.r + c.b ? 'g' : c.b > c.r + c.g ? 'b' : '?');
}

static void a_texture_turns_and_grows_with_its_mesh(void **state) {
    (void)state;
    const picture_t *picture =
        picture_of(level_of(LEVEL "- {mesh: tile.obj, at: [-4, 0, 0]}\n"
                                  "- {mesh: tile.obj, at: [4, -1, 0], yaw: 90, scale: 2}\n"
                                  "- {mesh: tile.obj, colour: '#00f000'}\n"),
                   0);
    assert_int_equal(hue_at(picture, -4.5, 0), 'r');
    assert_int_equal(hue_at(picture, -3.5, 0), 'g');
    assert_int_equal(hue_at(picture, 5.5, 1), 'r');
    assert_int_equal(hue_at(picture, 5.5, -1), 'g');
    assert_int_equal(hue_at(picture, -0.5, 0), 'g');
}

/* The TGA is a green texel and a black hole. A dark fringe would be neither green nor blue. */
static void a_cut_out_keeps_its_colour_up_to_its_edge(void **state) {
    (void)state;
    static const uint8_t LEAF[] = {[2] = 2, [12] = 2, 0, 1, 0, 32, 8, 0, 200, 0, 255, 0, 0, 0, 0};
    assert_int_equal(file_write("leaf.tga", 0, LEAF, sizeof LEAF, NULL), SC_OK);
    write_text("leaf.mtl", "newmtl leaf\nmap_Kd leaf.tga\nmap_d leaf.tga\n");
    write_text("leaf.obj", "mtllib leaf.mtl\n" TILE "usemtl leaf\n" TILE_FACE);
    const picture_t *picture =
        picture_of(level_of(LEVEL "- {mesh: leaf.obj, scale: 3, at: [0, -2, 0]}\n"), 0);
    assert_int_equal(hue_at(picture, -1.5, 0), 'g');
    assert_int_equal(hue_at(picture, 1.5, 0), 'b');
    assert_near(pixel_at(picture, -0.5, 1, 0).g, pixel_at(picture, -1.5, 1, 0).g, 2);
}

static void a_coloured_mesh_gets_no_pattern(void **state) {
    (void)state;
    const picture_t *picture = picture_of(level_of(LEVEL), 0);
    for (int32_t i = -80; i < 80; i++) {
        assert_near(pixel_at(picture, i * 0.05, 0, 0.7).b, pixel_at(picture, 0.7, 0, 0.7).b, 1);
    }
}

static void assert_role(const char *text, bool is_drawn, bool is_solid) {
    level_t *level = level_of(text);
    assert_near(top_at(level, 0.3, 0.1), is_solid ? 1 : 0, 1e-6);
    assert_int_equal(hue_at(picture_of(level, 0), 0.3, 0.1), is_drawn ? 'r' : 'b');
}

static void an_objects_name_says_whether_it_is_drawn_and_solid(void **state) {
    (void)state;
    static const struct {
        const char *name;
        bool is_drawn, is_solid;
    } NAMES[] = {{"Wall", true, true},
                 {"Wall-col", true, true},
                 {"Wall-convcol", true, true},
                 {"Wall-colonly", false, true},
                 {"Wall-ColOnly.001", false, true},
                 {"Wall-convcolonly", false, true},
                 {"Wall-noimp", false, false},
                 {"UCX_Wall_01", false, true},
                 {"Wall-colonlyish", true, true},
                 {"Protocolonly", true, true},
                 {"Rock", true, false},
                 {"Rock2", true, true}};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        char text[512];
        print_message("# %s\n", NAMES[i].name);
        snprintf(text, sizeof text,
                 "mtllib art.mtl\n" TILE "v 5 1 0\nv 5 1 1\nv 6 1 0\nusemtl red\no %s\n" TILE_FACE
                 "o UCX_Rock_02\nf 5 6 7\n",
                 NAMES[i].name);
        write_text("named.obj", text);
        assert_role(LEVEL "- {mesh: named.obj}\n", NAMES[i].is_drawn, NAMES[i].is_solid);
    }
}

static void an_unseen_copy_does_not_hide_what_is_drawn(void **state) {
    (void)state;
    write_text("twice.obj",
               "mtllib art.mtl\n" TILE "usemtl red\no a-colonly\n" TILE_FACE "o a\n" TILE_FACE);
    assert_role(LEVEL "- {mesh: twice.obj}\n", true, true);
}

#define RED_BOX "box: [[-1, 0, -1], [1, 1, 1]], colour: '#f00000'"

static void a_solid_may_be_only_drawn_or_only_solid(void **state) {
    (void)state;
    write_text("plain.obj", TILE TILE_FACE);
    assert_role(LEVEL "- {" RED_BOX "}\n", true, true);
    assert_role(LEVEL "- {" RED_BOX ", visible: off}\n", false, true);
    assert_role(LEVEL "- {" RED_BOX ", collides: off}\n", true, false);
    assert_role(LEVEL "- {mesh: tile.obj, visible: off}\n", false, true);
    assert_role(LEVEL "- {mesh: tile.obj, yaw: 180, collides: off}\n", true, false);
    assert_role(LEVEL "- {mesh: plain.obj, colour: '#f00000', collides: off}\n", true, false);
}

static void a_kit_has_one_copy_of_each_piece_and_of_its_atlas(void **state) {
    (void)state;
    static char text[32768] = LEVEL;
    for (int32_t i = 0; i < 500; i++) {
        snprintf(text + strlen(text), 64, "- {mesh: %s.obj, at: [%d, 0, 0]}\n",
                 i % 2 ? "tile" : "other", 2 * i);
    }
    level_t *level = level_of(text);
    assert_int_equal(level->art.image_count, 1);
    assert_int_equal(level->art.asset_count, 3);
    level_destroy(level);
}

static level_t *recorded(const level_t *level) {
    assert_int_equal(
        level_save_recording("away/run.yaml", FILE_MAKE_FOLDERS, level, &level->scenario, NULL),
        SC_OK);
    level_t *again = level_of_file("away/run.yaml", NULL);
    assert_int_equal(again->file_count, 1);
    assert_int_equal(again->art.image_count, level->art.image_count);
    assert_int_equal(again->art.asset_count, level->art.asset_count);
    return again;
}

/* Twice over, since a recording is played and saved again. */
static void assert_recording_looks_the_same(level_t *level) {
    level_t *once = recorded(level);
    level_t *twice = recorded(once);
    level_destroy(once);
    const picture_t *first = picture_of(level, 40);
    assert_true(memcmp(first->pixels, picture_of(twice, 40)->pixels, sizeof first->pixels) == 0);
}

static void a_recording_looks_the_same_with_no_other_file(void **state) {
    (void)state;
    write_text("mixed.obj",
               "mtllib art.mtl\n" TILE "v 0 2 0\no stone\nf 1 2 5\no a-colonly\nf 2 3 5\n"
               "o b\nusemtl halves\n" TILE_FACE "o c\nusemtl red\nf 3 4 5\n");
    assert_recording_looks_the_same(
        level_of(LEVEL "- {mesh: tile.obj, at: [-4, 0, 0.3], yaw: 17, scale: 1.1}\n"
                       "- {mesh: mixed.obj, at: [4, 0, 3], surfaces: {c: {colour: '#ff0'}}}\n"
                       "- {mesh: other.obj, at: [4, 0, -3], collides: off}\n"
                       "- {" RED_BOX ", collides: off}\n"
                       "- {box: [[-6, 0, 3], [-4, 1, 5]], visible: off}\n"
                       "guards: [{at: [0, 0, 4], model: {mesh: mixed.obj, yaw: 30, hide: c}}]\n"));
}

static void the_public_room_is_recorded_whole(void **state) {
    (void)state;
    level_t *level = level_of_file(public_file("kit/room.yaml"), NULL);
    assert_int_equal(level->art.image_count, 3); /* the kit's, the knight's and the fox's */
    assert_recording_looks_the_same(level);
}

/* One base64 digit of the art at a time. It is refused, or else safe to draw. */
static void a_damaged_recording_is_refused_or_drawn(void **state) {
    (void)state;
    level_t *level = level_of(LEVEL "- {mesh: tile.obj}\n");
    level_destroy(recorded(level));
    level_destroy(level);
    char *text = NULL;
    size_t size = 0;
    assert_int_equal(file_read("away/run.yaml", &text, &size, NULL), SC_OK);
    const size_t start = (size_t)(strstr(text, "  assets:") - text);
    int32_t refusals = 0;
    uint64_t seed = 1;
    for (int32_t i = 0; i < 40; i++) {
        char *digit = text + (size_t)random_between(&seed, (float)start, (float)size);
        const char before = *digit;
        *digit = '/';
        if (level_load_text("run.yaml", text, size, NULL, &level, NULL) == SC_OK) {
            picture_of(level, 0);
        } else {
            refusals++;
        }
        *digit = before;
    }
    assert_between(refusals, 5, 39);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_turns_and_grows_with_its_mesh),
        cmocka_unit_test(a_cut_out_keeps_its_colour_up_to_its_edge),
        cmocka_unit_test(a_coloured_mesh_gets_no_pattern),
        cmocka_unit_test(an_objects_name_says_whether_it_is_drawn_and_solid),
        cmocka_unit_test(an_unseen_copy_does_not_hide_what_is_drawn),
        cmocka_unit_test(a_solid_may_be_only_drawn_or_only_solid),
        cmocka_unit_test(a_kit_has_one_copy_of_each_piece_and_of_its_atlas),
        cmocka_unit_test(a_recording_looks_the_same_with_no_other_file),
        cmocka_unit_test(the_public_room_is_recorded_whole),
        cmocka_unit_test(a_damaged_recording_is_refused_or_drawn),
    };
    return cmocka_run_group_tests(tests, write_art_files, leave_scratch_folder);
}
