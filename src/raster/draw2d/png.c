/* Filters the rows, compresses them, and lays out the file's three chunks. */
#include "raster/draw2d/png.h"

#include <endian.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "raster/draw2d/huffman.h"
#include "raster/pipeline/dispatch.h"

enum {
    CHUNK_HEAD = 8, /* its size and its type */
    CHUNK_FRAME = CHUNK_HEAD + 4,
    HEADER_SIZE = 13,
    NO_FILTER = 0,
    PAETH_FILTER = 4,
    TRUE_COLOUR = 2,
    WITH_ALPHA = 4
};

static const uint8_t SIGNATURE[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};

static size_t channels_of(png_options_t options) {
    return options.alpha ? 4 : 3;
}

static void filter_rows(const image_t *picture, png_options_t options, uint8_t *bytes) {
    const raster_kernel_t *kernel = kernel_named(raster_instruction_set(0));
    rgba_t padded[2][1 + IMAGE_MAX_SIDE + MAX_LANES] = {{{0}}};
    const size_t width = (size_t)picture->width;
    for (int32_t y = 0; y < picture->height; y++, bytes += 1 + width * channels_of(options)) {
        bytes[0] = options.predicts ? PAETH_FILTER : NO_FILTER;
        kernel->filter_png_row(&(png_row_t){
            .pixels = memcpy(padded[y % 2] + 1, image_row(picture, y), width * sizeof(rgba_t)),
            .above = options.predicts ? padded[1 - y % 2] + 1 : NULL,
            .next = image_row(picture, mini(y + 1, picture->height - 1)),
            .width = picture->width,
            .alpha = options.alpha,
            .bytes = bytes + 1});
    }
}

/* `packed` has room for huffman_bound, which is more than libdeflate needs. 0 if memory ran out. */
static size_t compress_rows(const uint8_t *rows, size_t size, int32_t effort, uint8_t *packed) {
    if (effort == 0) {
        return huffman_compress(rows, size, packed);
    }
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(effort);
    const size_t packed_size =
        compressor ? libdeflate_zlib_compress(compressor, rows, size, packed, huffman_bound(size))
                   : 0;
    libdeflate_free_compressor(compressor);
    return packed_size;
}

static void put_number(uint8_t *bytes, size_t number) {
    memcpy(bytes, &(uint32_t){htobe32((uint32_t)number)}, sizeof(uint32_t));
}

/* Frames the data that is already in a chunk, and returns where the next begins. */
static uint8_t *close_chunk(uint8_t *chunk, const char type[4], size_t size) {
    put_number(chunk, size);
    memcpy(chunk + 4, type, 4);
    put_number(chunk + CHUNK_HEAD + size, libdeflate_crc32(0, chunk + 4, 4 + size));
    return chunk + CHUNK_FRAME + size;
}

static uint8_t *put_header(uint8_t *bytes, const image_t *picture, png_options_t options) {
    uint8_t header[HEADER_SIZE] = {[8] = 8, TRUE_COLOUR | (options.alpha ? WITH_ALPHA : 0)};
    put_number(header, (size_t)picture->width);
    put_number(header + 4, (size_t)picture->height);
    memcpy(bytes, SIGNATURE, sizeof SIGNATURE);
    memcpy(bytes + sizeof SIGNATURE + CHUNK_HEAD, header, sizeof header);
    return close_chunk(bytes + sizeof SIGNATURE, "IHDR", sizeof header);
}

sc_result png_encode(const image_t *picture, png_options_t options, png_file_t *file,
                     sc_error *error) {
    const size_t size =
        (1 + (size_t)picture->width * channels_of(options)) * (size_t)picture->height;
    uint8_t *rows = malloc(size + MAX_LANES * sizeof(rgba_t));
    uint8_t *bytes =
        malloc(sizeof SIGNATURE + (size_t)3 * CHUNK_FRAME + HEADER_SIZE + huffman_bound(size));
    uint8_t *chunk = NULL;
    size_t packed_size = 0;
    if (rows && bytes) {
        filter_rows(picture, options, rows);
        chunk = put_header(bytes, picture, options);
        packed_size = compress_rows(rows, size, options.effort, chunk + CHUNK_HEAD);
    }
    free(rows);
    if (packed_size == 0) {
        free(bytes);
        *file = (png_file_t){0};
        return SC_NO_MEMORY(error);
    }
    const uint8_t *end = close_chunk(close_chunk(chunk, "IDAT", packed_size), "IEND", 0);
    *file = (png_file_t){bytes, (size_t)(end - bytes)};
    return SC_OK;
}
