/* An image as the bytes of a PNG file. */
#ifndef RASTER_DRAW2D_PNG_H
#define RASTER_DRAW2D_PNG_H

#include "raster/image.h"

typedef struct png_options {
    bool predicts; /* each pixel from its neighbours, by Paeth's filter: for all but flat colours */
    int32_t effort; /* libdeflate's level, 1 to 12; or 0, for huffman.h */
    bool alpha;     /* false leaves it out */
} png_options_t;

typedef struct png_file {
    uint8_t *bytes; /* free them */
    size_t size;
} png_file_t;

/* Threads may encode at once, with any options. */
sc_result png_encode(const image_t *picture, png_options_t options, png_file_t *file,
                     sc_error *error);

#endif
