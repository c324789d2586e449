/* A picture in memory. */
#ifndef RASTER_IMAGE_H
#define RASTER_IMAGE_H

#include "sconce.h"

enum {
    IMAGE_MAX_SIDE = 8192
};

/* sRGB, with alpha that is not premultiplied. */
typedef struct rgba {
    uint8_t r, g, b, a;
} rgba_t;

/* An opaque colour from 0xRRGGBB. */
static inline rgba_t rgb(uint32_t hex) {
    return (rgba_t){(uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex, 255};
}

/* Rows run from the top. A part of an image is an image too, with its parent's stride. */
typedef struct image {
    rgba_t *pixels;
    int32_t width, height;
    int32_t stride; /* pixels from one row to the next */
} image_t;

/* It starts transparent. */
sc_result image_init(image_t *picture, int32_t width, int32_t height, sc_error *error);
void image_release(image_t *picture);

static inline rgba_t *image_row(const image_t *picture, int32_t y) {
    return picture->pixels + (size_t)y * (size_t)picture->stride;
}

/* Shares the parent's pixels, and must lie inside it. */
static inline image_t image_part(const image_t *parent, int32_t x, int32_t y, int32_t width,
                                 int32_t height) {
    return (image_t){image_row(parent, y) + x, width, height, parent->stride};
}

#endif
