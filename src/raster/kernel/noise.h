/* Randomness that depends only on place. */
#ifndef RASTER_KERNEL_NOISE_H
#define RASTER_KERNEL_NOISE_H

#include "raster/kernel/simd_vec3.h"

#define STRIDE_U 0x9e3779b1U
#define STRIDE_V 0x85ebca77U
#define NOISE_STRIDE_U 0x79b1
#define NOISE_STRIDE_V 0x4a77

/* A coordinate as a whole number of cells, and the fraction of the next. */
typedef struct noise_cells {
    vuint_t whole;
    vfloat_t part;
} noise_cells_t;

/* The coordinate must be within a thousand million of zero. */
INLINE noise_cells_t in_cells(vfloat_t coordinate) {
    const vfloat_t whole = v_floor(coordinate);
    return (noise_cells_t){(vuint_t)v_to_int(whole), coordinate - whole};
}

/* Only its upper half is well mixed. */
INLINE vuint_t half_hash(vuint_t seed) {
    return (seed ^ seed >> 15) * 0x2c1b3c6dU;
}

INLINE vuint_t hash_lanes(vuint_t seed) {
    return half_hash(seed) ^ half_hash(seed) >> 13;
}

INLINE vuint_t cell_seed(vuint_t u, vuint_t v) {
    return u * STRIDE_U + v * STRIDE_V;
}

/* One of the four numbers from -1 to 1 in a scrambled word. */
INLINE vfloat_t random_signed(vuint_t random, int32_t which) {
    return v_to_float((vint_t)(random << (24 - 8 * which))) * 0x1p-31f;
}

INLINE vhalves_t random_halves(vhalves_t seeds) {
    const vhalves_t once = seeds * (seeds | 0x6d);
    return (once ^ once >> 7) * 0x9e35;
}

INLINE vfloat_t eased(vfloat_t fraction) {
    return fraction * fraction * (3 - 2 * fraction);
}

/* Smooth, from -1 to 1, with about one bump to the unit. A cell's left and right corners are worked
 * on together, in the halves of a lane. */
INLINE vfloat_t noise(vfloat_t u, vfloat_t v) {
    const noise_cells_t across = in_cells(u);
    const noise_cells_t down = in_cells(v);
    const vuint_t left = (vuint_t)((vhalves_t)across.whole * NOISE_STRIDE_U +
                                   (vhalves_t)down.whole * NOISE_STRIDE_V) &
                         0xffffU;
    const vhalves_t upper = (vhalves_t)(left | (left + NOISE_STRIDE_U) << 16);
    const vuint_t sides = (vuint_t)v_blend_bytes(random_halves(upper) >> 8,
                                                 random_halves(upper + NOISE_STRIDE_V) >> 8,
                                                 blend_weight(eased(down.part)));
    return v_lerp(v_to_float((vint_t)(sides & 0xffU)), v_to_float((vint_t)(sides >> 16)),
                  eased(across.part)) *
               (2.0f / 255) -
           1;
}

#endif
