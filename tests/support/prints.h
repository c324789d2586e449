/* Pictures in tests: making, decoding and comparing them. */
#ifndef TESTS_SUPPORT_PRINTS_H
#define TESTS_SUPPORT_PRINTS_H

#include "raster/image.h"

/* Release each with image_release. Decoding is by stb_image, and fails the test if it cannot. */
image_t print_blank(int32_t width, int32_t height, rgba_t colour);
image_t print_decode(const void *png, size_t size);
image_t print_read(const char *path);

bool print_same_colour(rgba_t a, rgba_t b);

/* Both count pixels. The two images must be of one size. */
int32_t print_differences(const image_t *a, const image_t *b);
int32_t print_count(const image_t *picture, rgba_t colour);

#endif
