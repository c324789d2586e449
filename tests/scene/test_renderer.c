/* What the panels show, where they keep to, and that a picture depends on its tick alone. */
#include <locale.h>

#include "scene/hud/panels.h"
#include "scene/renderer.h"
#include "scene/sprite/sprite.h"
#include "support/image_util.h"
#include "support/replay_fixture.h"
#include "support/testing.h"

#define ROOM "sconce: 1\nhero: {at: [0, 0, 0]}\nsolids:\n  - box: [[-12, -1, -12], [12, 0, 12]]\n"

/* One sees the hero from the start: it suspects at tick 1 and chases at tick 19. */
#define GUARDED ROOM "guards: [{at: [0, 0, -4], yaw: 0}, {at: [-9, 0, 9], yaw: -90}]\n"

enum {
    WIDTH = 1280,
    HEIGHT = 720
};

static const picture_options_t QUARTER = {LEVEL_VIEW_QUARTER, .guard = SC_NO_GUARD};
static const picture_options_t FOLLOW = {LEVEL_VIEW_FOLLOW, .guard = SC_NO_GUARD};
static const picture_options_t SPRITE = {LEVEL_VIEW_SPRITE, .guard = SC_NO_GUARD};

/* Fractions of a picture. */
static const rect_t TOP_LEFT = {0, 0, 0.3f, 0.3f};
static const rect_t TOP_RIGHT = {0.7f, 0, 1, 0.7f};
static const rect_t BOTTOM_LEFT = {0, 0.8f, 0.3f, 1};
static const rect_t BOTTOM_RIGHT = {0.75f, 0.6f, 1, 1};
static const rect_t MIDDLE = {0.4f, 0.1f, 0.7f, 0.9f};

typedef struct renderer_fixture {
    replay_t *replay;
    render_assets_t *assets;
    renderer_t *renderer;
    image_t picture;
} renderer_fixture_t;

static renderer_fixture_t sit(const char *text, const char *versus) {
    renderer_fixture_t now = {.picture = image_blank(WIDTH, HEIGHT, (rgba_t){0})};
    const sc_setting change = versus ? setting_of(versus) : (sc_setting){0};
    const replay_setup_t setup = {.versus = {&change, versus != NULL}};
    assert_int_equal(replay_create(level_of_text(text), &setup, &now.replay, NULL), SC_OK);
    assert_int_equal(render_assets_create(replay_level(now.replay), &now.assets, NULL), SC_OK);
    render_assets_load_fonts(now.assets);
    assert_int_equal(renderer_create(now.assets, 1, &now.renderer, NULL), SC_OK);
    return now;
}

static void leave(renderer_fixture_t *now) {
    image_release(&now->picture);
    renderer_destroy(now->renderer);
    render_assets_destroy(now->assets);
    replay_destroy(now->replay);
}

static void draw(renderer_fixture_t *now, int32_t tick, picture_options_t options) {
    replay_seek(now->replay, tick);
    assert_int_equal(renderer_draw(now->renderer, replay_current(now->replay),
                                   replay_current_b(now->replay), &options, &now->picture, NULL),
                     SC_OK);
}

static image_t part_of(const image_t *picture, rect_t fraction) {
    const float width = (float)picture->width;
    const float height = (float)picture->height;
    return image_part(picture, (int32_t)(fraction.left * width), (int32_t)(fraction.top * height),
                      (int32_t)(rect_width(fraction) * width),
                      (int32_t)(rect_height(fraction) * height));
}

static int32_t count_in(const renderer_fixture_t *now, rect_t fraction, uint32_t colour) {
    const image_t part = part_of(&now->picture, fraction);
    return image_count(&part, rgb(colour));
}

static int32_t differences_in(const renderer_fixture_t *one, const renderer_fixture_t *other,
                              rect_t fraction) {
    const image_t first = part_of(&one->picture, fraction);
    const image_t second = part_of(&other->picture, fraction);
    return image_differences(&first, &second);
}

static void a_picture_is_the_same_however_its_tick_was_reached(void **state) {
    (void)state;
    renderer_fixture_t straight = sit(GUARDED, NULL);
    renderer_fixture_t roundabout = sit(GUARDED, NULL);
    for (level_view_t view = 0; view < (level_view_t)LEVEL_VIEWS; view++) {
        const picture_options_t options = {view, .guard = SC_NO_GUARD};
        draw(&straight, 30, options);
        draw(&roundabout, 200, FOLLOW);
        draw(&roundabout, 30, options);
        assert_int_equal(image_differences(&straight.picture, &roundabout.picture), 0);
    }
    replay_t *unseen = replay_of_text(GUARDED);
    replay_seek(unseen, 30);
    assert_int_equal(hash_now(straight.replay), hash_now(unseen));
    replay_destroy(unseen);
    leave(&straight);
    leave(&roundabout);
}

/* The hero is seen in the open, but not behind a wall that is too far off to be on the map. */
static void the_minimap_shows_the_watched_floor(void **state) {
    (void)state;
#define AFAR "guards: [{at: [-10, 0, 0], yaw: 90, set: {guard.range: 14}, tree: {do: stand}}]\n"
    renderer_fixture_t open = sit(ROOM AFAR, NULL);
    renderer_fixture_t walled = sit(ROOM "  - box: [[-9, 0, -3], [-8, 4, 3]]\n" AFAR, NULL);
    const uint32_t bare_floor = 0x34365a;
    draw(&open, 1, FOLLOW);
    draw(&walled, 1, FOLLOW);
    assert_true(count_in(&walled, BOTTOM_RIGHT, bare_floor) > 20000);
    assert_true(count_in(&open, BOTTOM_RIGHT, bare_floor) < 10000);
    leave(&open);
    leave(&walled);
}

static void a_hero_too_far_overhead_is_shown_as_out_of_view(void **state) {
    (void)state;
#define RAFTER                                                                                     \
    "sconce: 1\nhero: {at: [1, 5, 0]}\nsolids:\n- box: [[-9, -1, -9], [9, 0, 9]]\n"                \
    "- box: [[0.9, 4.9, -3], [1.1, 5, 3]]\nguards: [{at: [0, 0, 0], yaw: 90, tree: {do: "          \
    "stand}}]\n"
    renderer_fixture_t steep = sit(RAFTER, NULL);
    renderer_fixture_t seen = sit(RAFTER "set: {guard.half_pitch: 85}\n", NULL);
    draw(&steep, 1, QUARTER);
    draw(&seen, 1, QUARTER);
    assert_true(count_in(&steep, TOP_RIGHT, HUD_ALARM) > 0);
    assert_int_equal(count_in(&seen, TOP_RIGHT, HUD_ALARM), 0);
    leave(&steep);
    leave(&seen);
}

static void the_tree_on_the_right_is_lit_in_the_colour_of_its_guard(void **state) {
    (void)state;
    const int32_t row = 700; /* pixels: over half of an action's pill */
    renderer_fixture_t now = sit(GUARDED, NULL);
    draw(&now, 18, QUARTER);
    assert_true(count_in(&now, TOP_RIGHT, PALETTE_YELLOW) > row);
    assert_int_equal(count_in(&now, TOP_RIGHT, PALETTE_RED), 0);
    draw(&now, 19, QUARTER);
    assert_true(count_in(&now, TOP_RIGHT, PALETTE_RED) > row);
    draw(&now, 19, (picture_options_t){.guard = 1});
    assert_true(count_in(&now, TOP_RIGHT, PALETTE_GREEN) > row);
    assert_int_equal(count_in(&now, TOP_RIGHT, PALETTE_RED), 0);
    leave(&now);
}

static void a_guard_wears_its_mode_and_speaks_only_after_a_change(void **state) {
    (void)state;
    renderer_fixture_t now = sit(GUARDED "set: {guard.chase_speed: 0}\n", NULL);
    draw(&now, 25, QUARTER);
    assert_true(count_in(&now, MIDDLE, PALETTE_RED) > 300);
    assert_true(count_in(&now, MIDDLE, HUD_PAPER) > 1000);
    draw(&now, 200, QUARTER);
    assert_true(count_in(&now, MIDDLE, PALETTE_RED) > 300);
    assert_int_equal(count_in(&now, MIDDLE, HUD_PAPER), 0);
    leave(&now);
}

static void an_alert_guard_out_of_the_picture_is_pointed_to_from_its_edge(void **state) {
    (void)state;
    const rect_t left_edge = {0, 0.15f, 0.15f, 0.8f};
    renderer_fixture_t now = sit(ROOM "guards: [{at: [-11, 0, 6], yaw: 118}]\n"
                                      "set: {guard.range: 20, guard.chase_speed: 0}\n",
                                 NULL);
    draw(&now, 0, QUARTER);
    assert_int_equal(count_in(&now, left_edge, HUD_PAPER), 0);
    draw(&now, 25, QUARTER);
    assert_true(count_in(&now, left_edge, HUD_PAPER) > 1000);
    leave(&now);
}

/* The longest run of bright red in a row. */
static int32_t measure_health(const renderer_fixture_t *now) {
    const image_t part = part_of(&now->picture, BOTTOM_LEFT);
    int32_t longest = 0;
    for (int32_t y = 0; y < part.height; y++) {
        for (int32_t x = 0, length = 0; x < part.width; x++) {
            const rgba_t pixel = image_row(&part, y)[x];
            length = pixel.r > 200 && pixel.g < 140 ? length + 1 : 0;
            longest = maxi(longest, length);
        }
    }
    return longest;
}

static void the_health_bar_is_as_long_as_the_health(void **state) {
    (void)state;
    renderer_fixture_t now = sit(GUARDED, NULL);
    draw(&now, 0, QUARTER);
    const int32_t full = measure_health(&now);
    assert_true(full > 100);
    draw(&now, step_until(now.replay, "hero.hp == 60", 600), QUARTER);
    assert_near(measure_health(&now), full * 0.6, 2);
    leave(&now);
}

static void a_flight_has_no_top_speed_and_an_arrival_no_distance(void **state) {
    (void)state;
    replay_t *replay = replay_of_text(GUARDED "input: [{tick: 1, jump: true}]\n");
    assert_contains(hero_speed_text(replay_current(replay)).text, "top 4.2");
    replay_seek(replay, 30);
    assert_contains(guard_progress(replay_current(replay)->game, 0).text, " m to go");
    assert_string_equal(guard_progress(replay_current(replay)->game, 1).text, "on watch");
    replay_seek(replay, 50);
    assert_int_equal(replay_current(replay)->game->heroes[0].mode, SC_MODE_FLY);
    assert_string_equal(hero_speed_text(replay_current(replay)).text, "15.0 m/s");
    replay_destroy(replay);
}

static void a_changed_value_is_named_in_the_caption(void **state) {
    (void)state;
    renderer_fixture_t usual = sit(ROOM, NULL);
    renderer_fixture_t tuned = sit(ROOM "set: {jump.coyote: 0}\n", NULL);
    draw(&usual, 5, QUARTER);
    draw(&tuned, 5, QUARTER);
    assert_true(differences_in(&usual, &tuned, TOP_LEFT) > 1000);
    assert_int_equal(differences_in(&usual, &tuned, TOP_LEFT),
                     image_differences(&usual.picture, &tuned.picture));
    draw(&usual, 5, (picture_options_t){.clean = true});
    draw(&tuned, 5, (picture_options_t){.clean = true});
    assert_int_equal(image_differences(&usual.picture, &tuned.picture), 0);
    leave(&usual);
    leave(&tuned);
}

static void the_minimap_shows_red_only_beyond_a_wall(void **state) {
    (void)state;
    renderer_fixture_t open = sit(ROOM, NULL);
    renderer_fixture_t walled = sit(ROOM "  - box: [[-5, 0, -2.5], [5, 4, -2]]\n", NULL);
    draw(&open, 60, FOLLOW);
    draw(&walled, 60, FOLLOW);
    assert_int_equal(count_in(&open, BOTTOM_RIGHT, PALETTE_ARM_BLOCKED), 0);
    assert_true(count_in(&walled, BOTTOM_RIGHT, PALETTE_ARM_BLOCKED) > 20);
    assert_true(count_in(&open, BOTTOM_RIGHT, PALETTE_ARM_FREE) > 100);
    leave(&open);
    leave(&walled);
}

static void the_minimap_draws_no_wall_where_the_arm_clears_a_slope(void **state) {
    (void)state;
    const rect_t map = {0.82f, 0.64f, 0.98f, 0.94f};
    renderer_fixture_t open = sit(ROOM, NULL);
    renderer_fixture_t sloped =
        sit(ROOM "  - triangles: [[[-9, 0, -1], [0, 2, -5], [9, 0, -1]]]\n", NULL);
    renderer_fixture_t walled =
        sit(ROOM "  - triangles: [[[2, 0, 9], [2, 9, -2], [2, 0, -9]]]\n", NULL);
    draw(&open, 60, FOLLOW);
    draw(&sloped, 60, FOLLOW);
    draw(&walled, 60, FOLLOW);
    assert_int_equal(differences_in(&open, &sloped, map), 0);
    assert_true(differences_in(&open, &walled, map) > 200);
    leave(&open);
    leave(&sloped);
    leave(&walled);
}

static void the_graph_lights_the_state_that_is_playing(void **state) {
    (void)state;
    renderer_fixture_t now = sit(ROOM "input: [{tick: 10, move: [1, 0]}]\n", NULL);
    draw(&now, 5, SPRITE);
    assert_true(count_in(&now, TOP_RIGHT, PALETTE_SKY) > 1000);
    assert_true(count_in(&now, TOP_RIGHT, PALETTE_ORANGE) < 100);
    draw(&now, 90, SPRITE);
    assert_true(count_in(&now, TOP_RIGHT, PALETTE_ORANGE) > 1000);
    leave(&now);
}

static void each_half_of_a_comparison_is_its_own_run_with_a_label(void **state) {
    (void)state;
    const picture_options_t clean = {LEVEL_VIEW_SPRITE, .clean = true};
    renderer_fixture_t now = sit(ROOM "input: [{tick: 1, move: [1, 0]}]\n", "stat.speed=1");
    draw(&now, 40, clean);
    image_t alone = image_blank((WIDTH - 4) / 2, HEIGHT, (rgba_t){0});
    const image_t left = image_part(&now.picture, 0, 0, alone.width, HEIGHT);
    const image_t right = image_part(&now.picture, WIDTH - alone.width, 0, alone.width, HEIGHT);
    assert_int_equal(
        renderer_draw(now.renderer, replay_current(now.replay), NULL, &clean, &alone, NULL), SC_OK);
    assert_int_equal(image_differences(&alone, &left), 0);
    assert_true(image_differences(&alone, &right) > 10000);
    assert_int_equal(
        renderer_draw(now.renderer, replay_current_b(now.replay), NULL, &clean, &alone, NULL),
        SC_OK);
    assert_int_equal(image_differences(&alone, &right), 0);

    draw(&now, 40, QUARTER);
    assert_true(count_in(&now, TOP_LEFT, HUD_RUN_A) > 300);
    assert_true(count_in(&now, rect_shift(TOP_LEFT, 0.5f, 0), HUD_RUN_B) > 300);
    image_release(&alone);
    leave(&now);
}

static void the_meadow_sets_every_pixel_at_any_size(void **state) {
    (void)state;
    static const int32_t SIZES[][2] = {{1, 1}, {3, 200}, {900, 20}, {97, 61}, {640, 360}};
    replay_t *replay = replay_of_text(ROOM "input: [{tick: 1, move: [-1, 0]}]\n");
    for (size_t i = 0; i < 2 * COUNT_OF(SIZES); i++) {
        image_t dark = image_blank(SIZES[i / 2][0], SIZES[i / 2][1], (rgba_t){0});
        image_t light = image_blank(dark.width, dark.height, rgb(0xff00ff));
        replay_seek(replay, (int32_t)i * 15);
        sprite_draw_scene(NULL, replay_current(replay), i % 2, &dark, NULL);
        sprite_draw_scene(NULL, replay_current(replay), i % 2, &light, NULL);
        assert_int_equal(image_differences(&dark, &light), 0);
        image_release(&dark);
        image_release(&light);
    }
    replay_destroy(replay);
}

static void every_pose_fits_in_a_sprite(void **state) {
    (void)state;
    const int32_t side = 128;
    replay_t *replay = replay_of_text(ROOM);
    tick_view_t posed;
    assert_int_equal(
        tick_view_init(&posed, replay_level(replay), replay_current(replay)->game->level, NULL),
        SC_OK);
    tick_view_copy(&posed, replay_current(replay));
    for (int32_t i = 0; i < SC_MOTIONS * 11; i++) {
        posed.game->hero_anims[0].pose = sc_pose_of((sc_motion)(i / 11), (float)(i % 11) / 10);
        posed.game->heroes[0].velocity.x = (float)(i % 2) * 5;
        image_t cell = image_blank(side, side, (rgba_t){0});
        sprite_draw_alone(NULL, &posed, &cell, NULL);
        const image_t inside = image_part(&cell, 1, 1, side - 2, side - 2);
        const int32_t clear = image_count(&cell, (rgba_t){0});
        assert_int_equal(clear - image_count(&inside, (rgba_t){0}), 4 * (side - 1));
        assert_between(clear, side * side * 0.6, side * side * 0.9);
        image_release(&cell);
    }
    tick_view_release(&posed);
    replay_destroy(replay);
}

int main(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_is_the_same_however_its_tick_was_reached),
        cmocka_unit_test(the_minimap_shows_the_watched_floor),
        cmocka_unit_test(a_hero_too_far_overhead_is_shown_as_out_of_view),
        cmocka_unit_test(the_tree_on_the_right_is_lit_in_the_colour_of_its_guard),
        cmocka_unit_test(a_guard_wears_its_mode_and_speaks_only_after_a_change),
        cmocka_unit_test(an_alert_guard_out_of_the_picture_is_pointed_to_from_its_edge),
        cmocka_unit_test(the_health_bar_is_as_long_as_the_health),
        cmocka_unit_test(a_flight_has_no_top_speed_and_an_arrival_no_distance),
        cmocka_unit_test(a_changed_value_is_named_in_the_caption),
        cmocka_unit_test(the_minimap_shows_red_only_beyond_a_wall),
        cmocka_unit_test(the_minimap_draws_no_wall_where_the_arm_clears_a_slope),
        cmocka_unit_test(the_graph_lights_the_state_that_is_playing),
        cmocka_unit_test(each_half_of_a_comparison_is_its_own_run_with_a_label),
        cmocka_unit_test(the_meadow_sets_every_pixel_at_any_size),
        cmocka_unit_test(every_pose_fits_in_a_sprite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
