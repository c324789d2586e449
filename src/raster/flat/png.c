/* stb_image_write lays out the file, and libdeflate compresses and sums it.
 *
 * stb takes its filter and level from globals, and filters a byte at a time. So it is handed rows
 * that are filtered already, and the hook that compresses them writes in which filter that was. */
#include "raster/flat/png.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>

#include "base/error.h"

static unsigned char *compress_rows(unsigned char *rows, int size, int *packed_size, int unused);

#define STBIW_ZLIB_COMPRESS compress_rows
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, (size_t)(size))
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image_write.h>
#pragma GCC diagnostic pop

typedef uint8_t lanes __attribute__((vector_size(16)));

/* What the hook needs to know of the picture that this thread is encoding. */
static thread_local struct {
    png_recipe recipe;
    size_t row_size;
} current;

__attribute__((constructor)) static void turn_stb_filters_off(void) {
    stbi_write_force_png_filter = PNG_FILTER_NONE;
}

static unsigned char *compress_rows(unsigned char *rows, int size, int *packed_size, int unused) {
    (void)unused;
    for (size_t at = 0; at < (size_t)size; at += 1 + current.row_size) {
        rows[at] = (unsigned char)current.recipe.filter;
    }
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(current.recipe.effort);
    if (!compressor) {
        return NULL;
    }
    const size_t room = libdeflate_zlib_compress_bound(compressor, (size_t)size);
    unsigned char *packed = malloc(room);
    if (packed) {
        *packed_size = (int)libdeflate_zlib_compress(compressor, rows, (size_t)size, packed, room);
    }
    libdeflate_free_compressor(compressor);
    return packed;
}

/* Without alpha, each pixel overwrites the last byte of the one before, and the last spills over.
 */
static void pack(const image *picture, size_t channels, uint8_t *bytes) {
    for (int32_t y = 0; y < picture->height; y++) {
        const rgba *row = image_row(picture, y);
        const rgba *end = row + picture->width;
        for (; row < end; row++, bytes += channels) {
            memcpy(bytes, row, sizeof *row);
        }
    }
}

/* Takes from each byte the one `reach` before it, going backward so that those are still whole. */
static void subtract_earlier(uint8_t *bytes, size_t size, size_t reach) {
    while (size >= reach + sizeof(lanes)) {
        size -= sizeof(lanes);
        lanes these;
        lanes earlier;
        memcpy(&these, bytes + size, sizeof these);
        memcpy(&earlier, bytes + size - reach, sizeof earlier);
        these -= earlier;
        memcpy(bytes + size, &these, sizeof these);
    }
    for (; size > reach; size--) {
        bytes[size - 1] = (uint8_t)(bytes[size - 1] - bytes[size - 1 - reach]);
    }
}

sc_result png_encode(const image *picture, png_recipe recipe, png_file *file, sc_error *error) {
    const size_t channels = recipe.alpha ? 4 : 3;
    const size_t row_size = (size_t)picture->width * channels;
    const size_t size = row_size * (size_t)picture->height;
    uint8_t *bytes = malloc(size + 1);
    if (!bytes) {
        return SC_NO_MEMORY(error);
    }
    pack(picture, channels, bytes);
    if (recipe.filter == PNG_FILTER_ABOVE) {
        subtract_earlier(bytes, size, row_size);
    }
    for (size_t at = 0; recipe.filter == PNG_FILTER_LEFT && at < size; at += row_size) {
        subtract_earlier(bytes + at, row_size, channels);
    }

    current.recipe = recipe;
    current.row_size = row_size;
    int length = 0;
    file->bytes =
        stbi_write_png_to_mem(bytes, 0, picture->width, picture->height, (int)channels, &length);
    file->size = (size_t)length;
    free(bytes);
    return file->bytes ? SC_OK : SC_NO_MEMORY(error);
}
