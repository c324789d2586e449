#include "support/image_util.h"

#include <stdlib.h>
#include <string.h>

#ifndef __clang_analyzer__ /* which would report on stb's own code */
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image.h>

#include "platform/file.h"
#include "support/testing.h"

image_t image_blank(int32_t width, int32_t height, rgba_t colour) {
    image_t picture;
    assert_int_equal(image_init(&picture, width, height, NULL), SC_OK);
    for (int32_t i = 0; i < width * height; i++) {
        picture.pixels[i] = colour;
    }
    return picture;
}

image_t image_decode(const void *png, size_t size) {
    int width = 0;
    int height = 0;
    rgba_t *pixels = (rgba_t *)stbi_load_from_memory(png, (int)size, &width, &height, NULL, 4);
    assert_non_null(pixels);
    return (image_t){pixels, width, height, width};
}

image_t image_read(const char *path) {
    char *bytes = NULL;
    size_t size = 0;
    assert_int_equal(file_read(path, &bytes, &size, NULL), SC_OK);
    const image_t picture = image_decode(bytes, size);
    free(bytes);
    return picture;
}

bool same_colour(rgba_t a, rgba_t b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

int32_t image_differences(const image_t *a, const image_t *b) {
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    int32_t count = 0;
    for (int32_t y = 0; y < a->height; y++) {
        for (int32_t x = 0; x < a->width; x++) {
            count += !same_colour(image_row(a, y)[x], image_row(b, y)[x]);
        }
    }
    return count;
}

int32_t image_count(const image_t *picture, rgba_t colour) {
    int32_t count = 0;
    for (int32_t y = 0; y < picture->height; y++) {
        for (int32_t x = 0; x < picture->width; x++) {
            count += same_colour(image_row(picture, y)[x], colour);
        }
    }
    return count;
}
