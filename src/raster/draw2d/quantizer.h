/* Pictures in few colours, for GIF and sixel. Nothing is dithered, so nothing flickers. */
#ifndef RASTER_DRAW2D_QUANTIZER_H
#define RASTER_DRAW2D_QUANTIZER_H

#include "raster/image.h"

enum {
    MAX_PALETTE_COLOURS = 256
};

typedef struct quantizer {
    uint8_t palette[MAX_PALETTE_COLOURS][3]; /* red, green and blue */
    int32_t count;
    uint16_t *nearest; /* a cache, so only one thread may map at a time */
} quantizer_t;

/* Chooses up to `colours` for pictures like this one. Release it even on failure. */
sc_result quantizer_init(quantizer_t *quantizer, const image_t *sample, int32_t colours,
                         sc_error *error);
void quantizer_release(quantizer_t *quantizer);

/* Writes an index for each pixel, row by row. To compress better, a pixel repeats the one in the
 * `previous` frame, which may be NULL or `indices` itself, or else the one on its left, where that
 * is within `tolerance` levels of as good as the nearest colour. */
void quantizer_map(quantizer_t *quantizer, const image_t *picture, int32_t tolerance,
                   const uint8_t *previous, uint8_t *indices);

#endif
