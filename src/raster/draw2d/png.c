/* stb_image_write lays out the file, and libdeflate compresses and sums it.
 *
 * stb takes its filter and level from globals, cannot leave alpha out, and filters a byte at a
 * time. So its filters are off, and the hook that compresses its rows first fills them in afresh.
 */
#include "raster/draw2d/png.h"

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

enum {
    GROUP = 4 /* pixels that are filtered at once */
};

typedef uint8_t pixel_bytes_t __attribute__((vector_size(GROUP * sizeof(rgba_t))));

/* What the hook needs to know of the picture that this thread is encoding. */
static thread_local struct {
    const image_t *picture;
    png_options_t options;
} current;

__attribute__((constructor)) static void turn_stb_filters_off(void) {
    stbi_write_force_png_filter = PNG_FILTER_NONE;
}

static size_t channels_of(png_options_t options) {
    return options.alpha ? 4 : 3;
}

/* Writes the first `channels` bytes of each pixel, less those of its base. */
static uint8_t *put_differences(uint8_t *bytes, size_t channels, const rgba_t *pixels,
                                const rgba_t *bases, int32_t count) {
    int32_t x = 0;
    for (; x + GROUP < count; x += GROUP) {
        pixel_bytes_t group;
        pixel_bytes_t base;
        memcpy(&group, pixels + x, sizeof group);
        memcpy(&base, bases + x, sizeof base);
        group -= base;
        /* An alpha that is not wanted is overwritten by the next pixel. */
#pragma GCC unroll 4
        for (size_t i = 0; i < GROUP; i++, bytes += channels) {
            memcpy(bytes, (const uint8_t *)&group + i * sizeof(rgba_t), sizeof(rgba_t));
        }
    }
    for (; x < count; x++) {
        for (size_t i = 0; i < channels; i++) {
            *bytes++ =
                (uint8_t)(((const uint8_t *)&pixels[x])[i] - ((const uint8_t *)&bases[x])[i]);
        }
    }
    return bytes;
}

static void filter_rows(const image_t *picture, png_options_t options, uint8_t *bytes) {
    static const rgba_t NOTHING[IMAGE_MAX_SIDE];
    const size_t channels = channels_of(options);
    for (int32_t y = 0; y < picture->height; y++) {
        const rgba_t *row = image_row(picture, y);
        *bytes++ = (uint8_t)options.filter;
        if (options.filter == PNG_FILTER_LEFT) {
            bytes = put_differences(bytes, channels, row, NOTHING, 1);
            bytes = put_differences(bytes, channels, row + 1, row, picture->width - 1);
        } else {
            bytes = put_differences(bytes, channels, row, NOTHING, picture->width);
        }
    }
}

static unsigned char *compress_rows(unsigned char *rows, int size, int *packed_size, int unused) {
    (void)unused;
    filter_rows(current.picture, current.options, rows);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(current.options.effort);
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

sc_result png_encode(const image_t *picture, png_options_t options, png_file_t *file,
                     sc_error *error) {
    current.picture = picture;
    current.options = options;
    int size = 0;
    file->bytes = stbi_write_png_to_mem((const unsigned char *)picture->pixels,
                                        picture->stride * (int)sizeof(rgba_t), picture->width,
                                        picture->height, (int)channels_of(options), &size);
    file->size = (size_t)size;
    return file->bytes ? SC_OK : SC_NO_MEMORY(error);
}
