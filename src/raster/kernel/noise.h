/* Randomness that depends only on place. */
#ifndef RASTER_KERNEL_NOISE_H
#define RASTER_KERNEL_NOISE_H

#include "raster/kernel/simd_vec3.h"

#define STRIDE_U 0x9e3779b1U
#define STRIDE_V 0x85ebca77U

/* A coordinate as a whole number of cells, and the fraction of the next. */
typedef struct cells {
    words whole;
    floats part;
} cells;

INLINE cells in_cells(floats coordinate) {
    const ints whole = floor_to_ints(coordinate);
    return (cells){(words)whole, coordinate - to_floats(whole)};
}

INLINE words scramble(words seed) {
    const words once = (seed ^ seed >> 15) * 0x2c1b3c6dU;
    return once ^ once >> 13;
}

INLINE words cell_seed(words u, words v) {
    return u * STRIDE_U + v * STRIDE_V;
}

/* One of the four numbers from -1 to 1 in a scrambled word. */
INLINE floats roll(words dice, int32_t which) {
    return byte_of(dice, which) * (2.0f / 255) - 1;
}

/* Smooth, from -1 to 1, with about one bump to the unit. */
INLINE floats noise(floats u, floats v) {
    const cells across = in_cells(u);
    const cells down = in_cells(v);
    const words seed = cell_seed(across.whole, down.whole);
    const floats right = across.part * across.part * (3 - 2 * across.part);
    const floats upper =
        mix(byte_of(scramble(seed), 3), byte_of(scramble(seed + STRIDE_U), 3), right);
    const floats lower = mix(byte_of(scramble(seed + STRIDE_V), 3),
                             byte_of(scramble(seed + STRIDE_U + STRIDE_V), 3), right);
    return mix(upper, lower, down.part * down.part * (3 - 2 * down.part)) * (2.0f / 255) - 1;
}

#endif
