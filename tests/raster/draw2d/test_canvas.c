/* Flat shapes cover what geometry says they cover. */
#include "base/trig.h"
#include "raster/draw2d/canvas.h"
#include "support/image_util.h"
#include "support/testing.h"

enum {
    SIDE = 96
};

static const rgba_t CLEAR = {0};
static const rgba_t WHITE = {255, 255, 255, 255};

static double outlined_area(const image_t *picture) {
    double area = 0;
    for (int32_t i = 0; i < picture->width * picture->height; i++) {
        area += picture->pixels[i].a / 255.0;
    }
    return area;
}

static double area_of(sdf_shape_t shape, float scale) {
    image_t picture = image_blank(SIDE, SIDE, CLEAR);
    const canvas_t canvas = canvas_on(&picture, scale);
    canvas_fill(&canvas, shape, WHITE);
    const double area = outlined_area(&picture);
    image_release(&picture);
    return area;
}

static void each_shape_outlines_its_own_area(void **state) {
    (void)state;
    const vec2_t middle = {48.3f, 47.6f};
    assert_near(area_of(sdf_disc(middle, 30), 1), SC_PI * 900, 4);
    assert_near(area_of(sdf_disc(xy(12, 12), 7.5f), 4), SC_PI * 900, 4);
    assert_near(area_of(sdf_box(rect_around(middle, 40, 20), 0), 1), 800, 2);
    assert_near(area_of(sdf_box(rect_around(middle, 40, 20), 5), 1), 700 + SC_PI * 25, 2);
    assert_near(area_of(sdf_oval(middle, xy(40, 10), xy(3, 4)), 1), SC_PI * 400, 4);
    assert_near(area_of(sdf_triangle(xy(10, 10), xy(80, 20), xy(30, 70)), 1), 2000, 4);
    assert_near(area_of(sdf_line(xy(20, 20), xy(50, 60), 8), 1), 400 + SC_PI * 16, 4);
    assert_near(area_of(sdf_stroked(sdf_disc(middle, 30), 4), 1), SC_PI * (900 - 676), 4);
}

static vec2_t random_point(uint64_t *seed) {
    const float x = random_between(seed, -20, SIDE + 20);
    return xy(x, random_between(seed, -20, SIDE + 20));
}

static sdf_shape_t random_shape(uint64_t *seed, int32_t kind) {
    const vec2_t a = random_point(seed);
    const vec2_t b = random_point(seed);
    const vec2_t c = random_point(seed);
    const float small = random_between(seed, 0.5f, 12);
    const float large = random_between(seed, 0.5f, 40);
    const sdf_shape_t shapes[] = {sdf_box(rect_around(a, 2 * large, 4 * small), small),
                                  sdf_limb(a, small, b, large), sdf_oval(a, xy(small, large), b),
                                  sdf_triangle(a, b, c)};
    return kind % 3 == 0 ? sdf_stroked(shapes[kind % 4], 3) : shapes[kind % 4];
}

static void striding_along_a_row_skips_no_edge(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int32_t trial = 0; trial < 400; trial++) {
        const sdf_shape_t shape = random_shape(&seed, trial);
        image_t picture = image_blank(SIDE, SIDE, CLEAR);
        const canvas_t canvas = canvas_on(&picture, 1);
        canvas_fill(&canvas, shape, WHITE);
        for (int32_t y = 0; y < SIDE; y++) {
            for (int32_t x = 0; x < SIDE; x++) {
                const float distance = sdf_distance(&shape, xy((float)x + 0.5f, (float)y + 0.5f));
                assert_near(image_row(&picture, y)[x].a, 255 * clampf(0.5f - distance, 0, 1), 1);
            }
        }
        image_release(&picture);
    }
}

static void nothing_lands_outside_a_window(void **state) {
    (void)state;
    image_t picture = image_blank(SIDE, SIDE, CLEAR);
    const canvas_t canvas = canvas_on(&picture, 2);
    const canvas_t window = canvas_clipped(&canvas, rect_at(5, 10, 20, 15));
    const canvas_t beyond = canvas_clipped(&canvas, rect_at(500, 10, 20, 15));
    canvas_fill(&window, sdf_disc(xy(0, 0), 1e4f), WHITE);
    canvas_fill(&beyond, sdf_disc(xy(0, 0), 1e4f), WHITE);
    const image_t inside = image_part(&picture, 10, 20, 40, 30);
    assert_int_equal(image_count(&inside, WHITE), 40 * 30);
    assert_int_equal(image_count(&picture, CLEAR), SIDE * SIDE - 40 * 30);
    image_release(&picture);
}

static float slope(const void *context, float x) {
    (void)context;
    return 20 + x / 2;
}

static void a_hill_fills_down_to_its_floor(void **state) {
    (void)state;
    image_t picture = image_blank(SIDE, SIDE, CLEAR);
    const canvas_t canvas = canvas_on(&picture, 1);
    canvas_fill_below(&canvas, slope, NULL, 80, WHITE);
    assert_near(outlined_area(&picture), SIDE * (80 - 20 - SIDE / 4.0), 2);
    image_release(&picture);
}

static void a_crisp_canvas_makes_no_new_colour(void **state) {
    (void)state;
    image_t picture = image_blank(SIDE, SIDE, rgb(0));
    canvas_t canvas = canvas_on(&picture, 1);
    canvas.crisp = true;
    canvas_fill(&canvas, sdf_disc(xy(40.2f, 50), 30), WHITE);
    assert_near(image_count(&picture, WHITE), SC_PI * 900, 20);
    assert_int_equal(image_count(&picture, WHITE) + image_count(&picture, rgb(0)), SIDE * SIDE);
    image_release(&picture);
}

/* Otherwise a sprite would have a dark fringe in the game that it is put in. */
static void an_edge_over_nothing_keeps_its_colour(void **state) {
    (void)state;
    rgba_t pixel = CLEAR;
    blend_pixel(&pixel, rgb(0xf08020), 64);
    assert_true(same_colour(pixel, (rgba_t){0xf0, 0x80, 0x20, 64}));
}

static uint8_t random_byte(uint64_t *seed) {
    return (uint8_t)random_between(seed, 0, 256);
}

static void a_span_blends_as_its_pixels_would(void **state) {
    (void)state;
    uint64_t seed = 9;
    for (int32_t alpha = 0; alpha < 256; alpha++) {
        const rgba_t colour = {random_byte(&seed), 0, 255, (uint8_t)alpha};
        rgba_t span[23];
        rgba_t single[23];
        for (size_t i = 0; i < 23; i++) {
            const uint8_t tone = random_byte(&seed);
            span[i] = single[i] = (rgba_t){tone, tone, (uint8_t)~tone, i == 13 ? tone : 255};
            blend_pixel(&single[i], colour, 255);
        }
        blend_span(span, 23, colour);
        assert_memory_equal(span, single, sizeof span);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_outlines_its_own_area),
        cmocka_unit_test(striding_along_a_row_skips_no_edge),
        cmocka_unit_test(nothing_lands_outside_a_window),
        cmocka_unit_test(a_hill_fills_down_to_its_floor),
        cmocka_unit_test(a_crisp_canvas_makes_no_new_colour),
        cmocka_unit_test(an_edge_over_nothing_keeps_its_colour),
        cmocka_unit_test(a_span_blends_as_its_pixels_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
