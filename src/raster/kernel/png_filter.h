/* Turns a row of pixels into the bytes of a PNG's row. */
#ifndef RASTER_KERNEL_PNG_FILTER_H
#define RASTER_KERNEL_PNG_FILTER_H

#include "raster/kernel/simd.h"
#include "raster/pipeline/pass.h"

typedef uint8_t vbytes_t __attribute__((vector_size(4 * LANES)));
typedef uint64_t vpairs_t __attribute__((vector_size(4 * LANES)));

INLINE vbytes_t bytes_at(const rgba_t *pixels) {
    vbytes_t bytes;
    memcpy(&bytes, pixels, sizeof bytes);
    return bytes;
}

/* a - b, or 0 where b is more. */
INLINE vbytes_t excess_of(vbytes_t a, vbytes_t b) {
#ifdef X86
    return (vbytes_t)X86(subs_epu8)((vnative_t)a, (vnative_t)b);
#else
    return vqsubq_u8(a, b);
#endif
}

/* Whichever of the three is nearest to left + up - corner, worked out within a byte. */
INLINE vbytes_t paeth(vbytes_t left, vbytes_t up, vbytes_t corner) {
    const vbytes_t to_high = excess_of(up + excess_of(left, up), corner);
    const vbytes_t to_low = excess_of(corner, left - excess_of(left, up));
    return corner + (to_high & (vbytes_t)(excess_of(to_low, excess_of(to_high, to_low)) == 0)) -
           (to_low & (vbytes_t)(excess_of(to_high, excess_of(to_low, to_high)) == 0));
}

/* It may scribble on as many bytes more as there are lanes. */
INLINE void store_without_alpha(uint8_t *to, vbytes_t bytes) {
#if LANES == 16
    /* Each four pixels close up into three words, and then the words close up. */
    static const uint32_t ORDER[] = {0x04020100, 0x09080605, 0x0e0d0c0a, 0};
    const vnative_t quads =
        X86(shuffle_epi8)((vnative_t)bytes, (vnative_t)quads_at(ORDER, (const int32_t[LANES]){0}));
    const vnative_t words = (vnative_t)(v_iota(0) * 4 / 3);
    const vnative_t packed = X86(permutexvar_epi32)(words, quads);
    memcpy(to, &packed, sizeof packed);
#else
    /* What is left over of each pair of pixels is overwritten by the next. */
    const vpairs_t pairs = ((vpairs_t)bytes & 0xffffff) | ((vpairs_t)bytes >> 8 & 0xffffff000000);
    const lane_indices_t words = v_indices((vint_t)pairs);
    UNROLLED
    for (size_t i = 0; i < LANES; i += 2) {
        memcpy(to + 3 * i, &words.of[i], sizeof(uint64_t));
    }
#endif
}

INLINE void filter_pixels(png_row_t row, size_t channels) {
    for (int32_t x = 0; x < row.width; x += LANES) {
        __builtin_prefetch(row.next + x);
        vbytes_t bytes = bytes_at(row.pixels + x);
        if (row.above != NULL) {
            bytes -= paeth(bytes_at(row.pixels + x - 1), bytes_at(row.above + x),
                           bytes_at(row.above + x - 1));
        }
        if (channels < sizeof(rgba_t)) {
            store_without_alpha(row.bytes, bytes);
        } else {
            memcpy(row.bytes, &bytes, sizeof bytes);
        }
        row.bytes += LANES * channels;
    }
}

static void filter_png_row(const png_row_t *row) {
    if (row->alpha) {
        filter_pixels(*row, 4);
    } else {
        filter_pixels(*row, 3);
    }
}

#endif
