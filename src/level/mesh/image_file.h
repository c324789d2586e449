/* PNG, JPEG, WebP and the other image files that textures come in. */
#ifndef LEVEL_MESH_IMAGE_FILE_H
#define LEVEL_MESH_IMAGE_FILE_H

#include "sconce.h"

enum {
    IMAGE_FILE_MAX_SIDE = 8192,
    IMAGE_FILE_MAX_PIXELS = 1 << 27, /* of all that a level has */
    IMAGE_FILE_CHANNELS = 4
};

typedef struct image_file {
    const void *bytes;
    size_t size;
    int32_t width, height;
    const uint8_t *pixels; /* red, green, blue and alpha, from the top row down */
} image_file_t;

/* Reads the width and height from the header alone. False if it is no image. */
bool image_file_measure(image_file_t *image);

/* False if it is damaged. It is for a subprocess: the pixels are never freed. */
bool image_file_decode(image_file_t *image);

#endif
