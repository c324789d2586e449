/* An image as the bytes of a PNG file. */
#ifndef RASTER_DRAW2D_PNG_H
#define RASTER_DRAW2D_PNG_H

#include "raster/image.h"

/* What is taken from each byte before compression. The values are the format's. */
typedef enum png_filter {
    PNG_FILTER_NONE,
    PNG_FILTER_LEFT
} png_filter_t;

typedef struct png_options {
    png_filter_t filter;
    int32_t effort; /* libdeflate's level, 1 to 12 */
    bool alpha;     /* false leaves it out */
} png_options_t;

typedef struct png_file {
    uint8_t *bytes; /* free them */
    size_t size;
} png_file_t;

/* Threads may encode at once, with any recipes. */
sc_result png_encode(const image_t *picture, png_options_t options, png_file_t *file,
                     sc_error *error);

#endif
