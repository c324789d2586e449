/* A picture on its way to the terminal. A whole one would hold a slow link for seconds, so it goes
 * as tiles of whole cells, and keys are answered between them. */
#ifndef TUI_TERM_TILE_STREAM_H
#define TUI_TERM_TILE_STREAM_H

#include <stdio.h>

#include "raster/draw2d/quantizer.h"
#include "tui/term/graphics.h"
#include "tui/term/pane.h"

/* Start from zeroes but for the first two fields, and again once the screen has been cleared. */
typedef struct tile_stream {
    graphics_t graphics;
    cell_rect_t box; /* on the screen */

    image_t picture;
    int32_t scale; /* the screen's pixels to one of the picture's, each way */
    bool is_rough;
    quantizer_t quantizer;
    uint8_t *indices;

    int32_t cells_left;
    size_t bytes; /* of this picture, so far */
    double bytes_a_cell;

    /* Each of kitty's tiles is an image. Those of earlier pictures go once they are covered. */
    uint32_t deleted_ids, earlier_ids, used_ids;
} tile_stream_t;

/* Gives up the picture under way, and makes `picture` ready for the caller to draw the next. */
sc_result tile_stream_prepare(tile_stream_t *stream, int32_t scale, sc_error *error);

/* Starts on what was drawn. A rough picture has few colours, for few bytes. */
sc_result tile_stream_begin(tile_stream_t *stream, bool is_rough, sc_error *error);

/* Writes the next tile, of about `budget` bytes. It leaves the cursor where it was. */
sc_result tile_stream_next(tile_stream_t *stream, size_t budget, FILE *out, sc_error *error);

void tile_stream_release(tile_stream_t *stream);

#endif
