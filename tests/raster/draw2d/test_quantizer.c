/* Choosing a palette, and mapping pictures to it. */
#include <stdlib.h>

#include "raster/draw2d/quantizer.h"
#include "support/image_util.h"
#include "support/testing.h"

enum {
    SIDE = 200
};

static uint8_t indices[SIDE * SIDE];

static int32_t error_at(const quantizer_t *quantizer, const image_t *picture, int32_t at) {
    const uint8_t *chosen = quantizer->palette[indices[at]];
    const rgba_t wanted = picture->pixels[at];
    return abs(chosen[0] - wanted.r) + abs(chosen[1] - wanted.g) + abs(chosen[2] - wanted.b);
}

static image_t dark_gradient(void) {
    image_t picture = image_blank(SIDE, SIDE, rgb(0));
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        picture.pixels[i] = (rgba_t){(uint8_t)(i % SIDE / 3), (uint8_t)(i / SIDE / 3), 40, 255};
    }
    return picture;
}

static void one_colour_is_kept_exactly(void **state) {
    (void)state;
    image_t picture = image_blank(1, 1, rgb(0x1b2d3f));
    quantizer_t quantizer;
    assert_int_equal(quantizer_init(&quantizer, &picture, 255, NULL), SC_OK);
    quantizer_map(&quantizer, &picture, 0, NULL, indices);
    assert_int_equal(error_at(&quantizer, &picture, 0), 0);
    quantizer_release(&quantizer);
    image_release(&picture);
}

static void a_small_warning_keeps_its_colour(void **state) {
    (void)state;
    image_t picture = dark_gradient();
    for (int32_t i = 0; i < 40; i++) {
        picture.pixels[i] = rgb(0xff6b6b);
    }
    quantizer_t quantizer;
    assert_int_equal(quantizer_init(&quantizer, &picture, 64, NULL), SC_OK);
    assert_between(quantizer.count, 32, 64);
    quantizer_map(&quantizer, &picture, 4, NULL, indices);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        assert_between(error_at(&quantizer, &picture, i), 0, 24);
    }
    quantizer_release(&quantizer);
    image_release(&picture);
}

static void what_stands_still_does_not_flicker(void **state) {
    (void)state;
    static uint8_t second[SIDE * SIDE];
    image_t picture = dark_gradient();
    quantizer_t quantizer;
    assert_int_equal(quantizer_init(&quantizer, &picture, 64, NULL), SC_OK);
    quantizer_map(&quantizer, &picture, 6, NULL, indices);
    for (int32_t y = 0; y < SIDE; y++) {
        image_row(&picture, y)[y] = rgb(0x404028); /* something crosses every row */
    }
    const uint8_t *previous = indices;
    quantizer_map(&quantizer, &picture, 6, previous, second);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        assert_true(second[i] == indices[i] || i % SIDE == i / SIDE);
    }
    quantizer_release(&quantizer);
    image_release(&picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_colour_is_kept_exactly),
        cmocka_unit_test(a_small_warning_keeps_its_colour),
        cmocka_unit_test(what_stands_still_does_not_flicker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
