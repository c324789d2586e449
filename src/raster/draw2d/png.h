/* An image as the bytes of a PNG file. */
#ifndef RASTER_DRAW2D_PNG_H
#define RASTER_DRAW2D_PNG_H

#include "raster/image.h"

/* What is taken from each byte before compression. The values are the format's. */
typedef enum png_filter {
    PNG_FILTER_NONE,
    PNG_FILTER_LEFT
} png_filter;

typedef struct png_recipe {
    png_filter filter;
    int32_t effort; /* libdeflate's level, 1 to 12 */
    bool alpha;     /* false leaves it out */
} png_recipe;

typedef struct png_file {
    uint8_t *bytes; /* free them */
    size_t size;
} png_file;

/* Threads may encode at once, with any recipes. */
sc_result png_encode(const image *picture, png_recipe recipe, png_file *file, sc_error *error);

#endif
