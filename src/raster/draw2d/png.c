/* Filters the rows, compresses them, and lays out the file's three chunks. */
#include "raster/draw2d/png.h"

#include <endian.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "raster/draw2d/huffman.h"

enum {
    GROUP = 4,      /* pixels that are filtered at once */
    CHUNK_HEAD = 8, /* its size and its type */
    CHUNK_FRAME = CHUNK_HEAD + 4,
    HEADER_SIZE = 13,
    NO_FILTER = 0,
    PAETH_FILTER = 4,
    TRUE_COLOUR = 2,
    WITH_ALPHA = 4
};

static const uint8_t SIGNATURE[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};

typedef uint8_t pixel_bytes_t __attribute__((vector_size(GROUP * sizeof(rgba_t))));
typedef uint64_t pixel_pairs_t __attribute__((vector_size(GROUP * sizeof(rgba_t))));

static size_t channels_of(png_options_t options) {
    return options.alpha ? 4 : 3;
}

static pixel_bytes_t group_at(const rgba_t *pixels) {
    pixel_bytes_t group;
    memcpy(&group, pixels, sizeof group);
    return group;
}

/* Whichever of the three is nearest to left + up - corner, worked out within a byte. */
static pixel_bytes_t paeth(pixel_bytes_t left, pixel_bytes_t up, pixel_bytes_t corner) {
    const pixel_bytes_t swap = (left ^ up) & (pixel_bytes_t)(left <= up);
    const pixel_bytes_t low = up ^ swap;
    const pixel_bytes_t high = left ^ swap;
    const pixel_bytes_t to_high = (high - corner) & (pixel_bytes_t)(corner <= high);
    const pixel_bytes_t to_low = (corner - low) & (pixel_bytes_t)(low <= corner);
    return corner + (to_high & (pixel_bytes_t)(to_low <= to_high >> 1)) -
           (to_low & (pixel_bytes_t)(to_high <= to_low >> 1));
}

/* The first two rows have a pixel before them and a group after them, and `bytes` has room for a
 * group more. `next` is only fetched, for the next call. */
static void filter_row(const rgba_t *row, const rgba_t *above, const rgba_t *next, int32_t width,
                       png_options_t options, uint8_t *bytes) {
    const size_t channels = channels_of(options);
    for (int32_t x = 0; x < width; x += GROUP, bytes += GROUP * channels) {
        __builtin_prefetch(next + x);
        pixel_bytes_t group = group_at(row + x);
        if (options.predicts) {
            group -= paeth(group_at(row + x - 1), group_at(above + x), group_at(above + x - 1));
        }
        pixel_pairs_t pairs = (pixel_pairs_t)group;
        if (!options.alpha) {
            pairs = (pairs & 0xffffff) | (pairs >> 8 & 0xffffff000000);
        }
        /* What is left over of each pair is overwritten by the next. */
        memcpy(bytes, &(uint64_t){pairs[0]}, sizeof(uint64_t));
        memcpy(bytes + 2 * channels, &(uint64_t){pairs[1]}, sizeof(uint64_t));
    }
}

static void filter_rows(const image_t *picture, png_options_t options, uint8_t *bytes) {
    rgba_t padded[2][1 + IMAGE_MAX_SIDE + GROUP] = {{{0}}};
    const size_t width = (size_t)picture->width;
    for (int32_t y = 0; y < picture->height; y++, bytes += 1 + width * channels_of(options)) {
        rgba_t *row = memcpy(padded[y % 2] + 1, image_row(picture, y), width * sizeof *row);
        bytes[0] = options.predicts ? PAETH_FILTER : NO_FILTER;
        filter_row(row, padded[1 - y % 2] + 1, image_row(picture, y + (y + 1 < picture->height)),
                   picture->width, options, bytes + 1);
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
    uint8_t *rows = malloc(size + sizeof(pixel_bytes_t));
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
