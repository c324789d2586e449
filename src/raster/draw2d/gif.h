/* Pictures as one looping GIF. */
#ifndef RASTER_DRAW2D_GIF_H
#define RASTER_DRAW2D_GIF_H

#include <stdio.h>

#include "raster/draw2d/quantizer.h"

enum {
    GIF_COLOURS = MAX_PALETTE_COLOURS - 1, /* one index stands for an unchanged pixel */
    GIF_TRAILER = ';'
};

typedef struct gif_writer {
    struct st_gif *encoder;
    quantizer_t *quantizer;
    uint8_t *indices; /* of the last frame */
    int32_t frames;
} gif_writer_t;

/* All frames share the quantizer's palette. Errors in writing are left in `out`. Call gif_end even
 * on failure. */
sc_result gif_begin(gif_writer_t *gif, FILE *out, int32_t width, int32_t height,
                    quantizer_t *quantizer, sc_error *error);

/* `tolerance` is quantizer_map's. */
sc_result gif_add(gif_writer_t *gif, const image_t *frame, int32_t centiseconds, int32_t tolerance,
                  sc_error *error);
sc_result gif_end(gif_writer_t *gif, sc_error *error);

#endif
