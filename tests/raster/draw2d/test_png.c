/* What is encoded decodes to the same pixels. */
#include <libdeflate.h>
#include <stdlib.h>

#include "raster/draw2d/huffman.h"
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
        for (int32_t k = 0; k < 4; k++) {
            check_round_trip(&picture, (png_options_t){.predicts = k % 2, k / 2, alpha});
        }
        image_release(&picture);
    }
}

/* Among so few values, every way for Paeth's three distances to tie comes up. */
static void ties_in_the_prediction_come_back_whole(void **state) {
    (void)state;
    image_t picture = noise(100, 100, false);
    uint8_t *bytes = (uint8_t *)picture.pixels;
    for (size_t i = 0; i < sizeof(rgba_t) * 100 * 100; i++) {
        bytes[i] = (uint8_t)(bytes[i] % 8 - 4 * (i % 2));
    }
    check_round_trip(&picture, (png_options_t){.predicts = true, .alpha = true});
    image_release(&picture);
}

static void a_part_of_an_image_is_encoded_alone(void **state) {
    (void)state;
    image_t picture = noise(40, 30, true);
    const image_t part = image_part(&picture, 7, 5, 21, 9);
    check_round_trip(&part, (png_options_t){true, 6, false});
    image_release(&picture);
}

/* libdeflate checks the code and the sum, which stb_image does not. Returns the packed size. */
static size_t check_inflates(const uint8_t *bytes, size_t size) {
    uint8_t *packed = test_malloc(huffman_bound(size));
    uint8_t *again = test_malloc(size + 1);
    const size_t packed_size = huffman_compress(bytes, size, packed);
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    assert_int_equal(
        libdeflate_zlib_decompress(decompressor, packed, packed_size, again, size, NULL),
        LIBDEFLATE_SUCCESS);
    assert_memory_equal(again, bytes, size);
    libdeflate_free_decompressor(decompressor);
    test_free(again);
    test_free(packed);
    return packed_size;
}

static void runs_of_every_length_inflate(void **state) {
    (void)state;
    uint8_t bytes[640] = {0};
    for (size_t size = 1; size < sizeof bytes; size += 3) {
        bytes[size - 1] = 7;
        check_inflates(bytes, size);
        bytes[size - 1] = 0;
        check_inflates(bytes, size);
    }
}

/* Each value is half as common as the last: 2 bits a byte, from a tree that has to be flattened. */
static void skewed_bytes_pack_near_their_entropy(void **state) {
    (void)state;
    static uint8_t bytes[1 << 20];
    assert_between(check_inflates(bytes, sizeof bytes), 0, 0.01 * sizeof bytes);
    uint64_t seed = 5;
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)__builtin_ctz((uint32_t)random_between(&seed, 1, 1 << 24));
    }
    assert_between(8.0 * (double)check_inflates(bytes, sizeof bytes) / sizeof bytes, 1.9, 2.2);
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
        cmocka_unit_test(ties_in_the_prediction_come_back_whole),
        cmocka_unit_test(a_part_of_an_image_is_encoded_alone),
        cmocka_unit_test(runs_of_every_length_inflate),
        cmocka_unit_test(skewed_bytes_pack_near_their_entropy),
        cmocka_unit_test(every_chunk_has_its_checksum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
