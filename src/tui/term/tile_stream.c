#include "tui/term/tile_stream.h"

#include <math.h>
#include <sixel.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/scalar.h"
#include "raster/draw2d/png.h"

#define SAVE_CURSOR "\0337"
#define RESTORE_CURSOR "\0338"
#define MAX_OVERRUN 1.3 /* of a tile's budget */

enum {
    ROUGH_COLOURS = 48,
    ROUGH_TOLERANCE = 5,
    FINE_TOLERANCE = 2,
    ROUGH_EFFORT = 9,
    MAX_SIXEL_SIDE = 1000,   /* xterm cuts off the rest */
    KITTY_CHUNK_BYTES = 3072 /* the protocol's 4096 characters of base 64 */
};

/* Tiles are in cells, from the corner of the stream's box. */
static void move_to(const tile_stream_t *stream, cell_rect_t tile, FILE *out) {
    fprintf(out, "\033[%d;%dH", stream->box.y + tile.y + 1, stream->box.x + tile.x + 1);
}

/* ---- kitty ----------------------------------------------------------------------------------- */

static void put_base64(const uint8_t *bytes, size_t size, FILE *out) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) {
            group = group << 8 | (at + i < size ? bytes[at + i] : 0U);
        }
        for (size_t i = 0; i < 4; i++) {
            fputc_unlocked(at + i <= size ? DIGITS[group >> (18 - 6 * i) & 63] : '=', out);
        }
    }
}

/* A PNG, which the terminal scales to the tile's cells. */
static sc_result put_kitty(const tile_stream_t *stream, cell_rect_t tile, FILE *out,
                           sc_error *error) {
    const image_t *whole = &stream->picture;
    const int32_t left = tile.x * whole->width / stream->box.width;
    const int32_t right = (tile.x + tile.width) * whole->width / stream->box.width;
    const int32_t top = tile.y * whole->height / stream->box.height;
    const int32_t bottom = (tile.y + tile.height) * whole->height / stream->box.height;
    const image_t part = image_part(whole, left, top, right - left, bottom - top);
    const png_options_t options = {.predicts = !stream->is_rough,
                                   .effort = stream->is_rough ? ROUGH_EFFORT : 1};
    png_file_t file = {0};
    const sc_result result = png_encode(&part, options, &file, error);
    move_to(stream, tile, out);
    for (size_t at = 0; result == SC_OK && at < file.size; at += KITTY_CHUNK_BYTES) {
        const bool is_last = file.size - at <= KITTY_CHUNK_BYTES;
        fputs("\033_G", out);
        if (at == 0) {
            fprintf(out, "a=T,f=100,i=%u,c=%d,r=%d,C=1,", stream->used_ids + 1, tile.width,
                    tile.height);
        }
        fprintf(out, "q=2,m=%d;", !is_last);
        put_base64(file.bytes + at, is_last ? file.size - at : KITTY_CHUNK_BYTES, out);
        fputs("\033\\", out);
    }
    free(file.bytes);
    return result;
}

static void delete_covered(tile_stream_t *stream, FILE *out) {
    while (stream->deleted_ids < stream->earlier_ids) {
        fprintf(out, "\033_Ga=d,d=I,i=%u,q=2\033\\", ++stream->deleted_ids);
    }
}

/* ---- Sixel ----------------------------------------------------------------------------------- */

// NOLINTNEXTLINE(readability-non-const-parameter): the type is libsixel's
static int put_bytes(char *bytes, int size, void *out) {
    return (int)fwrite(bytes, 1, (size_t)size, out);
}

/* A tile at the screen's resolution, with a palette of only the colours in it. Returns how many. */
static int32_t enlarge(const tile_stream_t *stream, cell_rect_t tile, uint8_t *pixels,
                       uint8_t palette[MAX_PALETTE_COLOURS][3]) {
    const pixel_size_t cell = stream->graphics.cell;
    int32_t numbers[MAX_PALETTE_COLOURS] = {0}; /* in the tile's palette, from 1 */
    int32_t count = 0;
    for (int32_t y = tile.y * cell.height; y < (tile.y + tile.height) * cell.height; y++) {
        const uint8_t *row =
            stream->indices + (ptrdiff_t)(y / stream->scale) * stream->picture.width;
        for (int32_t x = tile.x * cell.width; x < (tile.x + tile.width) * cell.width; x++) {
            const uint8_t index = row[x / stream->scale];
            if (numbers[index] == 0) {
                memcpy(palette[count], stream->quantizer.palette[index], sizeof *palette);
                numbers[index] = ++count;
            }
            *pixels++ = (uint8_t)(numbers[index] - 1);
        }
    }
    return count;
}

static sc_result put_sixel(const tile_stream_t *stream, cell_rect_t tile, FILE *out,
                           sc_error *error) {
    const int32_t width = tile.width * stream->graphics.cell.width;
    const int32_t height = tile.height * stream->graphics.cell.height;
    uint8_t palette[MAX_PALETTE_COLOURS][3] = {{0}};
    uint8_t *pixels = malloc((size_t)width * (size_t)height);
    sixel_dither_t *dither = NULL;
    sixel_output_t *output = NULL;
    /* libsixel takes a palette of two for black and white, and does not send it. */
    bool made = pixels &&
                SIXEL_SUCCEEDED(sixel_dither_new(
                    &dither, maxi(enlarge(stream, tile, pixels, palette), 3), NULL)) &&
                SIXEL_SUCCEEDED(sixel_output_new(&output, put_bytes, out, NULL));
    if (made) {
        sixel_dither_set_palette(dither, palette[0]);
        sixel_dither_set_pixelformat(dither, SIXEL_PIXELFORMAT_PAL8);
        move_to(stream, tile, out);
        made = SIXEL_SUCCEEDED(sixel_encode(pixels, width, height, 1, dither, output));
    }
    sixel_output_unref(output);
    sixel_dither_unref(dither);
    free(pixels);
    return made ? SC_OK : SC_NO_MEMORY(error);
}

static sc_result put_sixels(const tile_stream_t *stream, cell_rect_t tile, FILE *out,
                            sc_error *error) {
    const int32_t columns = MAX_SIXEL_SIDE / stream->graphics.cell.width;
    const int32_t rows = MAX_SIXEL_SIDE / stream->graphics.cell.height;
    sc_result result = SC_OK;
    for (int32_t y = 0; y < tile.height; y += rows) {
        for (int32_t x = 0; x < tile.width && result == SC_OK; x += columns) {
            const cell_rect_t part = {tile.x + x, tile.y + y, mini(columns, tile.width - x),
                                      mini(rows, tile.height - y)};
            result = put_sixel(stream, part, out, error);
        }
    }
    return result;
}

/* ---- The stream ------------------------------------------------------------------------------ */

static int32_t divide_up(int32_t count, int32_t by) {
    return (count + by - 1) / by;
}

void tile_stream_release(tile_stream_t *stream) {
    image_release(&stream->picture);
    quantizer_release(&stream->quantizer);
    free(stream->indices);
    stream->indices = NULL;
    stream->cells_left = 0;
}

sc_result tile_stream_prepare(tile_stream_t *stream, int32_t scale, sc_error *error) {
    const pixel_size_t cell = stream->graphics.cell;
    tile_stream_release(stream);
    stream->scale = scale = mini(scale, mini(cell.width, cell.height));
    return image_init(&stream->picture, divide_up(stream->box.width * cell.width, scale),
                      divide_up(stream->box.height * cell.height, scale), error);
}

static sc_result reduce_colours(tile_stream_t *stream, sc_error *error) {
    const image_t *picture = &stream->picture;
    const size_t count = (size_t)picture->width * (size_t)picture->height;
    const int32_t colours =
        mini(stream->graphics.colours, stream->is_rough ? ROUGH_COLOURS : MAX_PALETTE_COLOURS);
    stream->indices = malloc(count);
    const sc_result result = stream->indices
                                 ? quantizer_init(&stream->quantizer, picture, colours, error)
                                 : SC_NO_MEMORY(error);
    if (result != SC_OK) {
        return result;
    }
    quantizer_map(&stream->quantizer, picture, stream->is_rough ? ROUGH_TOLERANCE : FINE_TOLERANCE,
                  NULL, stream->indices);
    for (size_t i = 0; i < count; i++) {
        memcpy(&picture->pixels[i], stream->quantizer.palette[stream->indices[i]], 3);
    }
    return SC_OK;
}

sc_result tile_stream_begin(tile_stream_t *stream, bool is_rough, sc_error *error) {
    const int32_t cells = stream->box.width * stream->box.height;
    stream->is_rough = is_rough;
    stream->bytes = 0;
    stream->earlier_ids = stream->used_ids;
    /* A low guess: a tile that comes out too large is cut down, and a small one wastes a frame. */
    stream->bytes_a_cell =
        is_rough ? 1 : 0.5 * stream->picture.width * stream->picture.height / cells;
    const sc_result result = is_rough || stream->graphics.protocol == GRAPHICS_SIXEL
                                 ? reduce_colours(stream, error)
                                 : SC_OK;
    stream->cells_left = result == SC_OK ? cells : 0;
    return result;
}

/* Whole rows, or else a part of one; either way an even share of what is left. */
static cell_rect_t next_tile(const tile_stream_t *stream, size_t budget) {
    const cell_rect_t box = stream->box;
    const int32_t sent = box.width * box.height - stream->cells_left;
    const int32_t cells =
        (int32_t)fmax(fmin((double)budget / stream->bytes_a_cell, stream->cells_left), 1);
    cell_rect_t tile = {sent % box.width, sent / box.width, box.width - sent % box.width, 1};
    if (tile.x == 0 && cells >= box.width) {
        const int32_t rows = box.height - tile.y;
        tile.height = divide_up(rows, divide_up(rows, cells / box.width));
    } else {
        tile.width = divide_up(tile.width, divide_up(tile.width, cells));
    }
    return tile;
}

/* Free `bytes`, even on failure. */
static sc_result encode(const tile_stream_t *stream, cell_rect_t tile, char **bytes, size_t *size,
                        sc_error *error) {
    FILE *out = open_memstream(bytes, size);
    if (!out) {
        return SC_NO_MEMORY(error);
    }
    const sc_result result = (stream->graphics.protocol == GRAPHICS_KITTY ? put_kitty : put_sixels)(
        stream, tile, out, error);
    const bool lost = ferror(out);
    return fclose(out) != 0 || lost ? SC_NO_MEMORY(error) : result;
}

sc_result tile_stream_next(tile_stream_t *stream, size_t budget, FILE *out, sc_error *error) {
    char *bytes = NULL;
    size_t size = 0;
    int32_t cells = 0;
    sc_result result = SC_OK;
    do {
        free(bytes);
        bytes = NULL;
        const cell_rect_t tile = next_tile(stream, budget);
        result = encode(stream, tile, &bytes, &size, error);
        cells = tile.width * tile.height;
        stream->bytes_a_cell = (double)size / cells;
    } while (result == SC_OK && cells > 1 && (double)size > MAX_OVERRUN * (double)budget);

    stream->cells_left = result == SC_OK ? stream->cells_left - cells : 0;
    if (result == SC_OK) {
        fputs(SAVE_CURSOR, out);
        fwrite(bytes, 1, size, out);
        fputs(RESTORE_CURSOR, out);
        stream->bytes += size;
        stream->used_ids += stream->graphics.protocol == GRAPHICS_KITTY;
    }
    if (stream->cells_left == 0) {
        delete_covered(stream, out);
    }
    free(bytes);
    return result;
}
