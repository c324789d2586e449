/* Pictures in tests: making, decoding and comparing them. */
#ifndef TESTS_SUPPORT_IMAGE_UTIL_H
#define TESTS_SUPPORT_IMAGE_UTIL_H

#include "raster/image.h"

/* Release each with image_release. Decoding is by stb_image, and fails the test if it cannot. */
image_t image_blank(int32_t width, int32_t height, rgba_t colour);
image_t image_decode(const void *png, size_t size);
image_t image_read(const char *path);

bool same_colour(rgba_t a, rgba_t b);

/* Both count pixels. The two images must be of one size. */
int32_t image_differences(const image_t *a, const image_t *b);
int32_t image_count(const image_t *picture, rgba_t colour);

#endif
