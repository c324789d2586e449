/* The 3D views, judged by the pixels at which known points of a level must appear. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "replay/replay.h"
#include "scene/models/characters.h"
#include "scene/scene3d.h"
#include "support/image_util.h"
#include "support/testing.h"

enum {
    WIDTH = 480,
    HEIGHT = 270
};

#define FLOOR "sconce: 1\nhero: {at: [0, 0, 0]}\nsolids:\n- box: [[-12, -1, -12], [12, 0, 12]]\n"

static const view_options_t CLEAN = {.view = LEVEL_VIEW_QUARTER, .clean = true};
static const view_options_t CLEAN_TOP = {.view = LEVEL_VIEW_TOP, .clean = true};
static const view_options_t MARKED_TOP = {.view = LEVEL_VIEW_TOP};

typedef struct scene_fixture {
    replay_t *replay;
    scene3d_t *scene;
    scene3d_context_t *context;
} scene_fixture_t;

typedef struct rendered {
    image_t pixels;
    camera_t camera;
    const sc_world *world;
} rendered_t;

static scene_fixture_t sit_for(level_t *level) {
    scene_fixture_t made = {0};
    assert_int_equal(replay_create(level, &(replay_setup_t){0}, &made.replay, NULL), SC_OK);
    assert_int_equal(scene3d_create(replay_level(made.replay), &made.scene, NULL), SC_OK);
    assert_int_equal(scene3d_context_create(1, &made.context, NULL), SC_OK);
    return made;
}

static scene_fixture_t sit_for_text(const char *text) {
    level_t *level = NULL;
    sc_error error = {0};
    level_load_text("test.yaml", text, strlen(text), NULL, &level, &error);
    assert_string_equal(error.message, "");
    return sit_for(level);
}

static scene_fixture_t sit_for_file(const char *path) {
    level_t *level = NULL;
    assert_int_equal(level_load(path, NULL, &level, NULL), SC_OK);
    return sit_for(level);
}

static void leave(scene_fixture_t *fixture) {
    scene3d_context_destroy(fixture->context);
    scene3d_destroy(fixture->scene);
    replay_destroy(fixture->replay);
}

static rendered_t take(const scene_fixture_t *fixture, int32_t tick, view_options_t options) {
    replay_seek(fixture->replay, tick);
    const tick_view_t *tick_view = replay_current(fixture->replay);
    rendered_t taken = {.camera = scene3d_camera(tick_view, options, WIDTH, HEIGHT),
                        .world = tick_view->level->desc.world};
    assert_int_equal(image_init(&taken.pixels, WIDTH, HEIGHT, NULL), SC_OK);
    assert_int_equal(
        scene3d_draw(fixture->scene, fixture->context, tick_view, options, &taken.pixels, NULL),
        SC_OK);
    return taken;
}

static screen_point_t spot_of(const rendered_t *taken, sc_point point) {
    return camera_project(&taken->camera, WIDTH, HEIGHT, sc_world_local(taken->world, point));
}

/* The part of a photo within `reach` pixels of a point in the file's coordinates. */
static image_t around(const rendered_t *taken, sc_point point, int32_t reach) {
    const screen_point_t spot = spot_of(taken, point);
    assert_between(spot.x, reach, WIDTH - reach - 1);
    assert_between(spot.y, reach, HEIGHT - reach - 1);
    return image_part(&taken->pixels, (int32_t)spot.x - reach, (int32_t)spot.y - reach,
                      2 * reach + 1, 2 * reach + 1);
}

/* Red, green and blue as x, y and z. */
static sc_vec3 colour_at(const rendered_t *taken, sc_point point) {
    const image_t part = around(taken, point, 3);
    sc_vec3 sum = {0};
    for (int32_t i = 0; i < part.width * part.height; i++) {
        const rgba_t pixel = image_row(&part, i / part.width)[i % part.width];
        sum = vec_add(sum, vec3(pixel.r, pixel.g, pixel.b));
    }
    return vec_scale(sum, 1 / (float)(part.width * part.height));
}

static int32_t count_where(image_t part, bool (*holds)(rgba_t pixel)) {
    int32_t count = 0;
    for (int32_t i = 0; i < part.width * part.height; i++) {
        count += holds(image_row(&part, i / part.width)[i % part.width]);
    }
    return count;
}

static bool is_red(rgba_t pixel) {
    return pixel.r > 110 && pixel.r > 2 * pixel.g && pixel.r > 2 * pixel.b;
}

static bool is_pink(rgba_t pixel) {
    return pixel.r > pixel.g + 30 && pixel.r > pixel.b + 30;
}

static bool is_green(rgba_t pixel) {
    return pixel.g > pixel.r + 35 && pixel.g > pixel.b + 25;
}

static bool is_sky_blue(rgba_t pixel) {
    return pixel.b > 200 && pixel.g > 160 && pixel.r < 140;
}

static bool are_alike(const rendered_t *a, const rendered_t *b) {
    return memcmp(a->pixels.pixels, b->pixels.pixels, sizeof(rgba_t) * WIDTH * HEIGHT) == 0;
}

/* The knight's plume is the only red on grey stone. */
static int32_t plume_pixels(const scene_fixture_t *fixture, view_options_t options) {
    rendered_t taken = take(fixture, 0, options);
    const sc_point head =
        sc_world_point(taken.world, scene3d_overhead(replay_current(fixture->replay), SC_HERO));
    const int32_t count = count_where(around(&taken, head, 20), is_red);
    image_release(&taken.pixels);
    return count;
}

static int32_t plume_pixels_in(const char *text, view_options_t options) {
    scene_fixture_t fixture = sit_for_text(text);
    const int32_t count = plume_pixels(&fixture, options);
    leave(&fixture);
    return count;
}

static void the_hero_shows_through_a_roof_and_a_wall(void **state) {
    (void)state;
    static const char *const HIDDEN[] = {FLOOR "- box: [[-9, 2.6, -9], [9, 3, 9]]\n",
                                         FLOOR "- box: [[-5, 0, 1], [5, 4, 1.5]]\n"};
    const view_options_t shots[] = {
        CLEAN, CLEAN_TOP, {.view = LEVEL_VIEW_QUARTER, .clean = true, .flat = true}};
    for (size_t view = 0; view < COUNT_OF(shots); view++) {
        const int32_t in_the_open = plume_pixels_in(FLOOR, shots[view]);
        assert_true(in_the_open >= 6);
        for (size_t i = 0; i < COUNT_OF(HIDDEN); i++) {
            assert_between(plume_pixels_in(HIDDEN[i], shots[view]), in_the_open / 3.0,
                           2 * in_the_open);
        }
    }
}

static void the_hero_shows_through_the_roof_of_a_public_dungeon(void **state) {
    (void)state;
    scene_fixture_t fixture = sit_for_file(public_file("dungeon.yaml"));
    assert_true(plume_pixels(&fixture, CLEAN) >= plume_pixels_in(FLOOR, CLEAN) / 2);
    leave(&fixture);
}

static void a_wall_that_hides_nothing_stays(void **state) {
    (void)state;
    scene_fixture_t fixture =
        sit_for_text(FLOOR "- {box: [[-2, 0, 1], [-0.6, 2, 2]], colour: '#ff0000'}\n");
    rendered_t taken = take(&fixture, 0, CLEAN);
    const sc_vec3 face = colour_at(&taken, (sc_point){-1, 1.2, 2});
    assert_true(face.x > 3 * face.y);
    image_release(&taken.pixels);
    leave(&fixture);
}

static void a_frame_depends_only_on_its_tick(void **state) {
    (void)state;
    scene_fixture_t fresh = sit_for_file("guard");
    scene_fixture_t used = sit_for_file("guard");
    for (level_view_t view = LEVEL_VIEW_QUARTER; view <= LEVEL_VIEW_TOP; view++) {
        rendered_t later = take(&used, 300, (view_options_t){.view = view});
        rendered_t again = take(&used, 120, (view_options_t){.view = view});
        rendered_t first = take(&fresh, 120, (view_options_t){.view = view});
        assert_true(are_alike(&first, &again));
        assert_false(are_alike(&first, &later));
        image_release(&later.pixels);
        image_release(&again.pixels);
        image_release(&first.pixels);
    }
    leave(&fresh);
    leave(&used);
}

static void drawing_never_changes_a_hash(void **state) {
    (void)state;
    scene_fixture_t watched = sit_for_file("dungeon");
    scene_fixture_t unseen = sit_for_file("dungeon");
    for (int32_t i = 0; i < 9; i++) {
        rendered_t taken =
            take(&watched, 70 * i, (view_options_t){.view = (level_view_t)(i % 3), .flat = i % 2});
        replay_seek(unseen.replay, 70 * i);
        assert_true(sc_game_state_hash(replay_current(watched.replay)->game) ==
                    sc_game_state_hash(replay_current(unseen.replay)->game));
        image_release(&taken.pixels);
    }
    leave(&watched);
    leave(&unseen);
}

/* The guard looks along +x from (-6, -3), at a wall that covers the right half of its view. */
static void a_vision_cone_is_cut_at_a_wall_and_absent_when_clean(void **state) {
    (void)state;
    scene_fixture_t fixture = sit_for_text(FLOOR "- box: [[-3.5, 0, -3], [-3.2, 2, 0]]\n"
                                                 "guards: [{at: [-6, 0, -3], yaw: 90}]\n");
    rendered_t marked = take(&fixture, 1, MARKED_TOP);
    rendered_t clean = take(&fixture, 1, CLEAN_TOP);
    const sc_point seen = {-2, 0, -4.6};
    const sc_point behind_the_wall = {-2, 0, -1.6};
    const sc_point too_wide = {-5, 0, -5.5};
    assert_true(colour_at(&marked, seen).y > colour_at(&clean, seen).y + 8);
    assert_near(colour_at(&marked, behind_the_wall).y, colour_at(&clean, behind_the_wall).y, 0);
    assert_near(colour_at(&marked, too_wide).y, colour_at(&clean, too_wide).y, 0);
    image_release(&marked.pixels);
    image_release(&clean.pixels);
    leave(&fixture);
}

static float greening_at(const rendered_t *marked, const rendered_t *clean, sc_point point) {
    return colour_at(marked, point).y - colour_at(clean, point).y;
}

static void a_vision_cone_lies_on_the_floor_below_a_terrace(void **state) {
    (void)state;
    scene_fixture_t fixture =
        sit_for_text(FLOOR "- box: [[-8, 0, -6], [-3.5, 2, 0]]\n"
                           "guards: [{at: [-6, 2, -3], yaw: 90, set: {guard.range: 9}}]\n");
    rendered_t marked = take(&fixture, 1, MARKED_TOP);
    rendered_t clean = take(&fixture, 1, CLEAN_TOP);
    const sc_point on_the_top_face = {-4.4, 2, -3};
    const sc_point under_its_edge = {-2.6, 0, -3};
    const sc_point out_on_the_floor = {0.5, 0, -3};
    assert_true(greening_at(&marked, &clean, on_the_top_face) > 12);
    assert_near(greening_at(&marked, &clean, under_its_edge), 0, 0);
    assert_true(greening_at(&marked, &clean, out_on_the_floor) > 8);
    image_release(&marked.pixels);
    image_release(&clean.pixels);
    leave(&fixture);
}

static void a_vision_cone_lies_on_a_dais_that_shows_over_a_wall(void **state) {
    (void)state;
    scene_fixture_t fixture =
        sit_for_text(FLOOR "- box: [[-3, 0, -9], [-2.5, 1.5, 3]]\n"
                           "- box: [[-1, 0, -4], [2, 1.5, -2]]\n"
                           "guards: [{at: [-6, 0, -3], yaw: 90, set: {guard.range: 12}}]\n");
    rendered_t marked = take(&fixture, 1, MARKED_TOP);
    rendered_t clean = take(&fixture, 1, CLEAN_TOP);
    assert_true(greening_at(&marked, &clean, (sc_point){0.5, 1.5, -3}) > 8);
    assert_near(greening_at(&marked, &clean, (sc_point){3.5, 0, -3}), 0, 0);
    image_release(&marked.pixels);
    image_release(&clean.pixels);
    leave(&fixture);
}

static void a_vision_cone_fills_a_crate_to_its_corners_and_leaves_a_pillar_bare(void **state) {
    (void)state;
    scene_fixture_t fixture = sit_for_text(
        FLOOR "- box: [[0, 0, -3.4], [1, 1, -2.4]]\n- box: [[0, 0, -1.9], [1, 2, -0.9]]\n"
              "guards: [{at: [-6, 0, -3], yaw: 90, set: {guard.range: 12}}]\n");
    rendered_t marked = take(&fixture, 1, MARKED_TOP);
    rendered_t clean = take(&fixture, 1, CLEAN_TOP);
    assert_true(greening_at(&marked, &clean, (sc_point){0.05, 1, -3.35}) > 4);
    assert_true(greening_at(&marked, &clean, (sc_point){0.95, 1, -2.45}) > 4);
    assert_near(greening_at(&marked, &clean, (sc_point){0.5, 2, -1.4}), 0, 0);
    image_release(&marked.pixels);
    image_release(&clean.pixels);
    leave(&fixture);
}

static void a_hero_with_no_room_to_grow_stays_small(void **state) {
    (void)state;
    scene_fixture_t fixture =
        sit_for_text(FLOOR "- box: [[-4, 0.8, -2], [4, 3, 2]]\n"
                           "set: {capsule.height: 0.7}\n"
                           "input: [{tick: 2, set: {capsule.height: 1.25}}]\n");
    replay_seek(fixture.replay, 5);
    assert_near(character_body(replay_current(fixture.replay), SC_HERO).height, 0.7, 0.11);
    leave(&fixture);
}

static void the_capsule_takes_its_contacts_colour_and_is_absent_when_clean(void **state) {
    (void)state;
    scene_fixture_t fixture = sit_for_text(FLOOR "- box: [[-1.5, 0, -3], [-1, 0.8, 3]]\n"
                                                 "input: [{tick: 1, move: [-0.5, 0]}]\n");
    const sc_point chest = {-0.3, 0.6, 0};
    rendered_t standing = take(&fixture, 0, (view_options_t){.zoom = 2});
    rendered_t clean = take(&fixture, 0, (view_options_t){.zoom = 2, .clean = true});
    rendered_t pushing = take(&fixture, 90, (view_options_t){.zoom = 2});
    assert_true(count_where(around(&standing, chest, 50), is_green) > 60);
    assert_true(count_where(around(&pushing, chest, 50), is_sky_blue) >
                count_where(around(&standing, chest, 50), is_sky_blue) + 60);
    assert_int_equal(count_where(around(&clean, (sc_point){0, 0.6, 0}, 22), is_green), 0);
    image_release(&standing.pixels);
    image_release(&clean.pixels);
    image_release(&pushing.pixels);
    leave(&fixture);
}

/* The wall's face is at x = -1, and the capsule's far side is at x = -0.4. */
static void a_walls_normal_clears_the_body_and_the_floors_stands_on_its_contact(void **state) {
    (void)state;
    scene_fixture_t fixture = sit_for_text(FLOOR "- box: [[-1.5, 0, -3], [-1, 0.8, 3]]\n"
                                                 "input: [{tick: 1, move: [-0.5, 0]}]\n");
    rendered_t taken = take(&fixture, 90, (view_options_t){.zoom = 2});
    assert_true(count_where(around(&taken, (sc_point){0.25, 0.45, 0}, 12), is_sky_blue) > 15);
    assert_between(count_where(around(&taken, (sc_point){-0.7, 0.2, 0}, 8), is_green), 15, 256);
    image_release(&taken.pixels);
    leave(&fixture);
}

/* The shaft is too narrow for the camera to see down. */
static void the_hero_shows_at_the_bottom_of_a_pit(void **state) {
    (void)state;
    scene_fixture_t fixture = sit_for_text("sconce: 1\nhero: {at: [0, 0, 0]}\npit: -1\nsolids:\n"
                                           "- box: [[-6, -3, -6], [6, -2, 6]]\n"
                                           "- box: [[-6, -2, 0.6], [6, 0, 6]]\n");
    rendered_t taken = take(&fixture, 45, CLEAN);
    assert_true(replay_current(fixture.replay)->game->heroes[0].pit_ticks > 0);
    assert_true(count_where(taken.pixels, is_red) >= plume_pixels_in(FLOOR, CLEAN) / 3);
    image_release(&taken.pixels);
    leave(&fixture);
}

/* The hero runs along an edge at z = 12, past a guard who looks out over it. */
static void no_ring_or_vision_cone_hangs_over_the_void(void **state) {
    (void)state;
    scene_fixture_t fixture = sit_for_text("sconce: 1\nhero: {at: [-4, 0, 11.4]}\nsolids:\n"
                                           "- box: [[-12, -1, -12], [12, 0, 12]]\n"
                                           "- box: [[-12, -1, 20], [12, 0, 21]]\n"
                                           "guards: [{at: [5, 0, 10], yaw: 0}]\n"
                                           "input: [{tick: 1, move: [1, 0]}]\n");
    rendered_t marked = take(&fixture, 60, MARKED_TOP);
    rendered_t clean = take(&fixture, 60, CLEAN_TOP);
    assert_true(replay_current(fixture.replay)->effects->ring_count > 0);
    assert_false(are_alike(&marked, &clean));
    const int32_t first_row = (int32_t)spot_of(&marked, (sc_point){0, 0, 12.3}).y;
    assert_between(first_row, 0, HEIGHT - 40);
    for (int32_t y = first_row; y < HEIGHT; y++) {
        assert_memory_equal(image_row(&marked.pixels, y), image_row(&clean.pixels, y),
                            sizeof(rgba_t) * WIDTH);
    }
    image_release(&marked.pixels);
    image_release(&clean.pixels);
    leave(&fixture);
}

static float warmth_at(const rendered_t *taken, sc_point point) {
    const sc_vec3 colour = colour_at(taken, point);
    return colour.x / colour.z;
}

/* The two places are equally far from the torch, but a pillar stands before one. */
static void a_torch_warms_the_floor_and_casts_a_shadow(void **state) {
    (void)state;
    scene_fixture_t fixture = sit_for_text(FLOOR "- box: [[-6.4, 0, -3.6], [-6, 2.5, -2.4]]\n"
                                                 "torches: [[-5, 1.6, -3]]\n");
    rendered_t taken = take(&fixture, 0, CLEAN_TOP);
    assert_true(warmth_at(&taken, (sc_point){-2.5, 0, -3}) > 1);
    assert_true(warmth_at(&taken, (sc_point){-7.5, 0, -3}) < 0.85f);
    assert_true(warmth_at(&taken, (sc_point){8, 0, 4}) < 0.85f);
    image_release(&taken.pixels);
    leave(&fixture);
}

static void torches_flicker_but_not_in_a_terminal(void **state) {
    (void)state;
    scene_fixture_t fixture = sit_for_text(FLOOR "torches: [[-6, 1.6, -3]]\n");
    for (int32_t flat = 0; flat < 2; flat++) {
        const view_options_t options = {.view = LEVEL_VIEW_TOP, .clean = true, .flat = flat};
        float dimmest = INFINITY;
        float brightest = 0;
        for (int32_t tick = 0; tick < 60; tick += 10) {
            rendered_t taken = take(&fixture, tick, options);
            const float red = colour_at(&taken, (sc_point){-8, 0, -3}).x;
            dimmest = minf(dimmest, red);
            brightest = maxf(brightest, red);
            image_release(&taken.pixels);
        }
        assert_between(brightest - dimmest, flat ? 0 : 2, flat ? 0 : 40);
    }
    leave(&fixture);
}

/* One faces up and one down: both collide, so both must show. */
static void loose_triangles_keep_their_colours_without_a_torch(void **state) {
    (void)state;
    scene_fixture_t fixture = sit_for_text(
        FLOOR "- {triangles: [[[2, 1, 0], [2, 1, 4], [6, 1, 0]]], colour: '#2060c0'}\n"
              "- {triangles: [[[-2, 1, 0], [-2, 1, 4], [-6, 1, 0]]], colour: '#c08020'}\n");
    rendered_t taken = take(&fixture, 0, CLEAN_TOP);
    assert_between(vec_distance(colour_at(&taken, (sc_point){3, 1, 1}), vec3(0x20, 0x60, 0xc0)), 0,
                   30);
    assert_between(vec_distance(colour_at(&taken, (sc_point){-3, 1, 1}), vec3(0xc0, 0x80, 0x20)), 0,
                   30);
    image_release(&taken.pixels);
    leave(&fixture);
}

static void a_model_takes_the_place_of_the_knight(void **state) {
    (void)state;
    char text[1024];
    snprintf(text, sizeof text,
             "sconce: 1\nhero: {at: [0, 0, 0], model: '%s'}\n"
             "solids: [box: [[-12, -1, -12], [12, 0, 12]]]\n",
             public_file("character.glb"));
    scene_fixture_t swapped = sit_for_text(text);
    scene_fixture_t empty = sit_for_text("sconce: 1\nhero: {at: [4, 0, 0]}\n"
                                         "solids: [box: [[-12, -1, -12], [12, 0, 12]]]\n");
    rendered_t with = take(&swapped, 0, CLEAN_TOP);
    rendered_t without = take(&empty, 0, CLEAN_TOP);
    const sc_point chest = {0, 0.7, 0};
    assert_true(vec_distance(colour_at(&with, chest), colour_at(&without, chest)) > 20);
    assert_int_equal(plume_pixels(&swapped, CLEAN), 0);
    image_release(&with.pixels);
    image_release(&without.pixels);
    leave(&swapped);
    leave(&empty);
}

/* With its back to a wall, the camera rises, until the plume all but touches it. */
static void the_hero_is_see_through_when_the_camera_is_squeezed(void **state) {
    (void)state;
    const view_options_t follow = {.view = LEVEL_VIEW_FOLLOW, .clean = true};
    scene_fixture_t fixture = sit_for_text(FLOOR "- box: [[-3, 0, -1], [3, 3, -0.33]]\n");
    scene_fixture_t open = sit_for_text(FLOOR);
    rendered_t squeezed = take(&fixture, 30, follow);
    rendered_t roomy = take(&open, 30, follow);
    assert_true(count_where(roomy.pixels, is_red) > 50);
    /* A solid plume is red all over; a faint one is pink, but for the darkest joints behind it. */
    const int32_t plume = count_where(squeezed.pixels, is_pink);
    assert_true(plume > 500);
    assert_true(count_where(squeezed.pixels, is_red) < plume / 20);
    image_release(&squeezed.pixels);
    image_release(&roomy.pixels);
    leave(&fixture);
    leave(&open);
}

static void the_camera_keeps_up_with_a_very_fast_hero(void **state) {
    (void)state;
    scene_fixture_t fixture =
        sit_for_text(FLOOR "- box: [[12, -1, -2], [90, 0, 2]]\n"
                           "set: {stat.speed: 60}\ninput: [{tick: 1, move: [1, 0]}]\n");
    for (int32_t tick = 0; tick <= 80; tick += 10) {
        replay_seek(fixture.replay, tick);
        const tick_view_t *tick_view = replay_current(fixture.replay);
        const camera_t views[] = {scene3d_camera(tick_view, CLEAN, WIDTH, HEIGHT),
                                  scene3d_camera(tick_view, CLEAN_TOP, HEIGHT, WIDTH)};
        const sc_vec3 foot = tick_view->game->heroes[0].mover.foot;
        assert_between(camera_project(&views[0], WIDTH, HEIGHT, foot).x, 0, WIDTH);
        assert_between(camera_project(&views[0], WIDTH, HEIGHT, foot).y, 0, HEIGHT);
        assert_between(camera_project(&views[1], HEIGHT, WIDTH, foot).x, 0, HEIGHT);
    }
    leave(&fixture);
}

/* How many pixels differ between two levels at one tick, in the clean top view. */
static int32_t differences_between(const char *one, const char *other, int32_t tick) {
    scene_fixture_t fixtures[] = {sit_for_text(one), sit_for_text(other)};
    rendered_t earlier = take(&fixtures[0], 0, CLEAN_TOP);
    rendered_t taken[] = {take(&fixtures[0], tick, CLEAN_TOP), take(&fixtures[1], tick, CLEAN_TOP)};
    const int32_t count = image_differences(&taken[0].pixels, &taken[1].pixels);
    image_release(&earlier.pixels);
    for (size_t i = 0; i < 2; i++) {
        image_release(&taken[i].pixels);
        leave(&fixtures[i]);
    }
    return count;
}

static void a_solid_and_its_shadows_are_drawn_where_it_has_moved_to(void **state) {
    (void)state;
#define TORCHLIT "torches: [[0, 1, 2]]\n"
#define SLID                                                                                       \
    FLOOR "- {box: [[2, 0, -3], [3, 1, -2]], move: {path: [[0, 0, 4]], speed: 60, wait: "          \
          "9}}\n" TORCHLIT
    assert_in_range(differences_between(
                        SLID, FLOOR "- {box: [[2, 0, 1], [3, 1, 2]], movable: on}\n" TORCHLIT, 9),
                    0, 40);
    assert_true(
        differences_between(SLID, FLOOR "- {box: [[2, 0, -3], [3, 1, -2]], movable: on}\n" TORCHLIT,
                            9) > 1000);
}

/* Out of the picture, it shows only by its shadow. */
static void a_moving_solid_shades_a_torch_until_it_goes(void **state) {
    (void)state;
#define SCREEN(there)                                                                              \
    FLOOR "- {box: [[-3, 0, 5.5], [3, 2, 5.6]], while: " there "}\ntorches: [[0, 1, 6.2]]\n"
    assert_true(differences_between(SCREEN("tick < 5"), SCREEN("tick < 50"), 9) > 5000);
    assert_int_equal(differences_between(SCREEN("tick < 5"), SCREEN("tick < 0"), 9), 0);
}

static void a_solid_that_a_game_switches_off_and_a_taken_key_vanish(void **state) {
    (void)state;
#define CRATE(tick)                                                                                \
    FLOOR "- box: [[2, 0, 1], [3, 1, 2]]\ninput: [{tick: " tick                                    \
          ", switch_solid: {solid: 1, to: off}}]\n"
#define KEY(x)                                                                                     \
    FLOOR "flags: {key: 0}\ntriggers: [{at: [1.5, 0, 0], radius: " x                               \
          ", once: on, flags: {key: 1}}]\n"
    assert_true(differences_between(CRATE("5"), CRATE("50"), 9) > 500);
    assert_true(differences_between(KEY("2"), KEY("0.5"), 9) > 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hero_shows_through_a_roof_and_a_wall),
        cmocka_unit_test(the_hero_shows_through_the_roof_of_a_public_dungeon),
        cmocka_unit_test(a_wall_that_hides_nothing_stays),
        cmocka_unit_test(a_frame_depends_only_on_its_tick),
        cmocka_unit_test(drawing_never_changes_a_hash),
        cmocka_unit_test(a_vision_cone_is_cut_at_a_wall_and_absent_when_clean),
        cmocka_unit_test(a_vision_cone_lies_on_the_floor_below_a_terrace),
        cmocka_unit_test(a_vision_cone_lies_on_a_dais_that_shows_over_a_wall),
        cmocka_unit_test(a_vision_cone_fills_a_crate_to_its_corners_and_leaves_a_pillar_bare),
        cmocka_unit_test(a_hero_with_no_room_to_grow_stays_small),
        cmocka_unit_test(the_capsule_takes_its_contacts_colour_and_is_absent_when_clean),
        cmocka_unit_test(a_walls_normal_clears_the_body_and_the_floors_stands_on_its_contact),
        cmocka_unit_test(the_hero_shows_at_the_bottom_of_a_pit),
        cmocka_unit_test(no_ring_or_vision_cone_hangs_over_the_void),
        cmocka_unit_test(a_torch_warms_the_floor_and_casts_a_shadow),
        cmocka_unit_test(torches_flicker_but_not_in_a_terminal),
        cmocka_unit_test(loose_triangles_keep_their_colours_without_a_torch),
        cmocka_unit_test(a_model_takes_the_place_of_the_knight),
        cmocka_unit_test(the_hero_is_see_through_when_the_camera_is_squeezed),
        cmocka_unit_test(the_camera_keeps_up_with_a_very_fast_hero),
        cmocka_unit_test(a_solid_and_its_shadows_are_drawn_where_it_has_moved_to),
        cmocka_unit_test(a_moving_solid_shades_a_torch_until_it_goes),
        cmocka_unit_test(a_solid_that_a_game_switches_off_and_a_taken_key_vanish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
