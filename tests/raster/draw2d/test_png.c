/* What is encoded decodes to the same pixels. */
#include <libdeflate.h>
#include <stdlib.h>

#include "raster/draw2d/png.h"
#include "support/image_util.h"
#include "support/testing.h"

enum {
    SIGNATURE_SIZE = 8
};

static image_t noise(int32_t width, int32_t height, bool opaque) {
    image_t picture = image_blank(width, height, rgb(0));
    uint64_t seed = 3;
    for (int32_t i = 0; i < width * height; i++) {
        picture.pixels[i] = rgb((uint32_t)random_between(&seed, 0, 1 << 24));
        picture.pixels[i].a = opaque ? 255 : (uint8_t)random_between(&seed, 0, 256);
    }
    return picture;
}

static void check_round_trip(const image_t *picture, png_options_t options) {
    png_file_t file;
    assert_int_equal(png_encode(picture, options, &file, NULL), SC_OK);
    image_t decoded = image_decode(file.bytes, file.size);
    assert_int_equal(image_differences(picture, &decoded), 0);
    image_release(&decoded);
    free(file.bytes);
}

static void every_filter_and_width_comes_back_whole(void **state) {
    (void)state;
    static const int32_t WIDTHS[] = {1, 2, 3, 4, 5, 8, 9, 67, IMAGE_MAX_SIDE};
    for (size_t i = 0; i < 2 * sizeof WIDTHS / sizeof *WIDTHS; i++) {
        const bool alpha = i % 2;
        image_t picture = noise(WIDTHS[i / 2], 3, !alpha);
        for (png_filter_t filter = PNG_FILTER_NONE; filter <= PNG_FILTER_LEFT; filter++) {
            check_round_trip(&picture, (png_options_t){filter, 1, alpha});
        }
        image_release(&picture);
    }
}

static void a_part_of_an_image_is_encoded_alone(void **state) {
    (void)state;
    image_t picture = noise(40, 30, true);
    const image_t part = image_part(&picture, 7, 5, 21, 9);
    check_round_trip(&part, (png_options_t){PNG_FILTER_LEFT, 6, false});
    image_release(&picture);
}

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* stb_image does not look at them, but browsers do. */
static void every_chunk_has_its_checksum(void **state) {
    (void)state;
    image_t picture = noise(50, 50, true);
    png_file_t file;
    assert_int_equal(png_encode(&picture, (png_options_t){.effort = 1}, &file, NULL), SC_OK);
    size_t at = SIGNATURE_SIZE;
    while (at < file.size) {
        const size_t size = big_endian(file.bytes + at) + 4;
        const uint8_t *chunk = file.bytes + at + 4;
        assert_int_equal(big_endian(chunk + size), libdeflate_crc32(0, chunk, size));
        at += size + 8;
    }
    assert_int_equal(at, file.size);
    assert_memory_equal(file.bytes + at - 8, "IEND\xae\x42\x60\x82", 8);
    free(file.bytes);
    image_release(&picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_filter_and_width_comes_back_whole),
        cmocka_unit_test(a_part_of_an_image_is_encoded_alone),
        cmocka_unit_test(every_chunk_has_its_checksum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
