/* Text goes where it is measured to go, in Latin and in Hangul. */
#include <uchar.h>

#include "raster/draw2d/text.h"
#include "support/image_util.h"
#include "support/testing.h"

enum {
    WIDTH = 400,
    HEIGHT = 80
};

static const text_style_t STYLE = {30, false, {255, 255, 255, 255}};
static const vec2_t PEN = {20, 40};

static fonts_t *faces;
static glyph_cache_t *type;

static int open_fonts(void **state) {
    (void)state;
    assert_int_equal(fonts_create(&faces, NULL), SC_OK);
    fonts_load(faces);
    return glyph_cache_create(faces, &type, NULL) != SC_OK;
}

static int close_fonts(void **state) {
    (void)state;
    glyph_cache_destroy(type);
    fonts_destroy(faces);
    return 0;
}

static image_t set_text(const char32_t *text, vec2_t at) {
    image_t picture = image_blank(WIDTH, HEIGHT, rgb(0));
    const canvas_t canvas = canvas_on(&picture, 1);
    text_draw(type, &canvas, at, text, STYLE);
    return picture;
}

static rect_t outlined_bounds(const image_t *picture) {
    rect_t bounds = {WIDTH, HEIGHT, 0, 0};
    for (int32_t y = 0; y < HEIGHT; y++) {
        for (int32_t x = 0; x < WIDTH; x++) {
            if (image_row(picture, y)[x].r > 127) {
                bounds = rect_union(bounds, rect_at((float)x, (float)y, 1, 1));
            }
        }
    }
    return bounds;
}

static void check_fills_its_width(const char32_t *text) {
    image_t picture = set_text(text, PEN);
    const rect_t outline = outlined_bounds(&picture);
    const float bearing = STYLE.size / 6;
    assert_near(outline.left, PEN.x, bearing);
    assert_near(outline.right, PEN.x + text_width(type, text, STYLE), bearing);
    assert_near(rect_centre(outline).y, PEN.y, 2);
    image_release(&picture);
}

static int32_t count_differences(const char32_t *one, const char32_t *other) {
    image_t first = set_text(one, PEN);
    image_t second = set_text(other, PEN);
    const int32_t count = image_differences(&first, &second);
    image_release(&first);
    image_release(&second);
    return count;
}

static void capitals_fill_their_width_about_the_pen(void **state) {
    (void)state;
    check_fills_its_width(U"THE WAVE");
}

static void hangul_has_glyphs_of_its_own(void **state) {
    (void)state;
    if (!fonts_have(faces, FONTS_HANGUL_SAMPLE)) {
        skip();
    }
    check_fills_its_width(U"순찰 A 추격");
    assert_true(count_differences(U"순", U"찰") > 50);
}

static void a_character_in_no_font_is_shown_as_unknown(void **state) {
    (void)state;
    assert_int_equal(count_differences(U"a\U0010fffdz", U"a\ufffdz"), 0);
    assert_true(count_differences(U"\ufffd", U" ") > 50);
}

static void what_was_drawn_before_changes_no_pixel(void **state) {
    (void)state;
    image_t first = set_text(U"Spotted!", PEN);
    image_t scrap = image_blank(WIDTH, HEIGHT, rgb(0));
    for (int32_t i = 0; i < 1000; i++) {
        const canvas_t canvas = canvas_on(&scrap, 0.2f + (float)i / 1000);
        text_draw(type, &canvas, xy((float)i / 7, 40), U"Spotted! Lost them…", STYLE);
    }
    image_t again = set_text(U"Spotted!", PEN);
    assert_int_equal(image_differences(&first, &again), 0);
    image_release(&first);
    image_release(&scrap);
    image_release(&again);
}

static void text_is_cut_at_every_edge(void **state) {
    (void)state;
    image_t picture = image_blank(WIDTH, HEIGHT, rgb(0));
    const image_t part = image_part(&picture, 100, 30, 60, 10);
    const canvas_t canvas = canvas_on(&part, 1);
    text_draw(type, &canvas, xy(-30, 5), U"HHHHHHHH", STYLE);
    text_draw(type, &canvas, xy(-1e9f, 1e9f), U"H", STYLE);
    const int32_t outlined = 60 * 10 - image_count(&part, rgb(0));
    assert_true(outlined > 50);
    assert_int_equal(image_count(&picture, rgb(0)), WIDTH * HEIGHT - outlined);
    image_release(&picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(capitals_fill_their_width_about_the_pen),
        cmocka_unit_test(hangul_has_glyphs_of_its_own),
        cmocka_unit_test(a_character_in_no_font_is_shown_as_unknown),
        cmocka_unit_test(what_was_drawn_before_changes_no_pixel),
        cmocka_unit_test(text_is_cut_at_every_edge),
    };
    return cmocka_run_group_tests(tests, open_fonts, close_fonts);
}
