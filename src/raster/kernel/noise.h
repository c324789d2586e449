/* Randomness that depends only on place. */
#ifndef RASTER_KERNEL_NOISE_H
#define RASTER_KERNEL_NOISE_H

#include "raster/kernel/simd_vec3.h"

#define STRIDE_U 0x9e3779b1U
#define STRIDE_V 0x85ebca77U

/* A coordinate as a whole number of cells, and the fraction of the next. */
typedef struct noise_cells {
    vuint_t whole;
    vfloat_t part;
} noise_cells_t;

INLINE noise_cells_t in_cells(vfloat_t coordinate) {
    const vint_t whole = v_floor_to_int(coordinate);
    return (noise_cells_t){(vuint_t)whole, coordinate - v_to_float(whole)};
}

INLINE vuint_t hash_lanes(vuint_t seed) {
    const vuint_t once = (seed ^ seed >> 15) * 0x2c1b3c6dU;
    return once ^ once >> 13;
}

INLINE vuint_t cell_seed(vuint_t u, vuint_t v) {
    return u * STRIDE_U + v * STRIDE_V;
}

/* One of the four numbers from -1 to 1 in a scrambled word. */
INLINE vfloat_t random_signed(vuint_t random, int32_t which) {
    return byte_of(random, which) * (2.0f / 255) - 1;
}

/* Smooth, from -1 to 1, with about one bump to the unit. */
INLINE vfloat_t noise(vfloat_t u, vfloat_t v) {
    const noise_cells_t across = in_cells(u);
    const noise_cells_t down = in_cells(v);
    const vuint_t seed = cell_seed(across.whole, down.whole);
    const vfloat_t right = across.part * across.part * (3 - 2 * across.part);
    const vfloat_t upper =
        v_lerp(byte_of(hash_lanes(seed), 3), byte_of(hash_lanes(seed + STRIDE_U), 3), right);
    const vfloat_t lower = v_lerp(byte_of(hash_lanes(seed + STRIDE_V), 3),
                                  byte_of(hash_lanes(seed + STRIDE_U + STRIDE_V), 3), right);
    return v_lerp(upper, lower, down.part * down.part * (3 - 2 * down.part)) * (2.0f / 255) - 1;
}

#endif
