/* Nothing that is laid over a picture covers a character, or anything else that is. */
#include <locale.h>

#include "scene/hud/layout.h"
#include "scene/scene3d.h"
#include "support/image_util.h"
#include "support/replay_fixture.h"
#include "support/testing.h"

/* They start in the corners of the quarter view, where the panels are, and close in. */
static const char AMBUSH[] =
    "sconce: 1\nhero: {at: [0, 0, 0]}\nsolids: [{box: [[-20, -1, -20], [20, 0, 20]]}]\n"
    "set: {guard.range: 30, guard.half_angle: 180, guard.damage: 1}\n"
    "guards: [{at: [-9, 0, -1]}, {at: [4, 0, -8]}, {at: [-3, 0, 6]}, {at: [6, 0, -1]},\n"
    "  {at: [-3, 0, -5]}, {at: [3, 0, -5]}]\n";

static void assert_uncovered(const hud_t *hud, int32_t actor) {
    const image_t *pixels = &hud->canvas.pixels;
    const sc_mover *mover = sc_game_state_mover(hud->tick_view->game, actor);
    if (vec_distance(hud->camera.eye, mover->foot) < 3.5f) {
        return; /* it fills the picture */
    }
    for (int32_t tenths = 0; tenths <= 10; tenths++) {
        const sc_vec3 point = vec_add_y(mover->foot, mover->height * (float)tenths / 10);
        const screen_point_t spot =
            camera_project(&hud->camera, pixels->width, pixels->height, point);
        if (spot.distance > 0 && spot.x >= 0 && spot.y >= 0 && spot.x < (float)pixels->width &&
            spot.y < (float)pixels->height &&
            image_row(pixels, (int32_t)spot.y)[(int32_t)spot.x].a) {
            fail_msg("actor %d is covered at tick %d, view %d, width %d", actor,
                     tick_view_tick(hud->tick_view), hud->view, pixels->width);
        }
    }
}

/* Gives how many things were laid. */
static size_t check_picture(const tick_view_t *tick_view, glyph_cache_t *glyphs, level_view_t view,
                            int32_t width) {
    image_t picture = image_blank(width, width * 9 / 16, (rgba_t){0});
    const view_options_t options = {view, .guard = SC_NO_GUARD};
    const hud_t hud = {canvas_on(&picture, hud_scale(&picture, &picture)),
                       glyphs,
                       tick_view,
                       .view = view,
                       .camera = scene3d_camera(tick_view, options, picture.width, picture.height),
                       .overlays = scene3d_overlays(tick_view, options),
                       .captioned = width > 500};
    hud_layout_t layout;
    layout_start(&layout, &hud, canvas_bounds(&hud.canvas));
    const size_t characters = layout.count;
    hud_draw(&hud, &layout);
    for (int32_t actor = BEFORE_HEROES; tick_view_next_actor(tick_view, &actor);) {
        assert_uncovered(&hud, actor);
    }
    for (size_t i = characters; i < layout.count; i++) {
        for (size_t k = 0; k < i; k++) {
            assert_false(rect_overlaps(layout.taken[i], layout.taken[k]));
        }
    }
    image_release(&picture);
    return layout.count - characters;
}

static void guards_pass_panels_and_crowd_the_hero_uncovered(void **state) {
    (void)state;
    static const level_view_t VIEWS[] = {LEVEL_VIEW_QUARTER, LEVEL_VIEW_FOLLOW, LEVEL_VIEW_TOP};
    static const int32_t WIDTHS[] = {1280, 640, 426}; /* the last is a sheet's */
    replay_t *replay = replay_of_text(AMBUSH);
    fonts_t *fonts = NULL;
    glyph_cache_t *glyphs = NULL;
    assert_int_equal(fonts_create(&fonts, NULL), SC_OK);
    fonts_load(fonts);
    assert_int_equal(glyph_cache_create(fonts, &glyphs, NULL), SC_OK);
    for (int32_t tick = 1; tick < 220; tick += 11) {
        replay_seek(replay, tick);
        for (size_t i = 0; i < COUNT_OF(VIEWS) * COUNT_OF(WIDTHS); i++) {
            /* at least the tree, the vitals and the watched guard's badge */
            assert_true(check_picture(replay_current(replay), glyphs, VIEWS[i / COUNT_OF(WIDTHS)],
                                      WIDTHS[i % COUNT_OF(WIDTHS)]) >= 3);
        }
    }
    glyph_cache_destroy(glyphs);
    fonts_destroy(fonts);
    replay_destroy(replay);
}

int main(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(guards_pass_panels_and_crowd_the_hero_uncovered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
