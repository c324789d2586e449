/* SIMD vectors of LANES numbers. Each operation rounds as IEEE 754 says and treats every lane
 * alone, which is why the width and the instruction set never show in a pixel. */
#ifndef RASTER_KERNEL_SIMD_H
#define RASTER_KERNEL_SIMD_H

#include <stdbool.h>
#include <string.h>

#include "base/scalar.h"

#ifndef LANES
#define LANES 4
#endif

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 4")

/* Over the places of a word's set bits. Vectors that need work are noted so, and not packed into a
 * list, since a store whose place depends on one vector's result would hold up the next vector. */
#define FOR_EACH_BIT(i, bits)                                                                      \
    for (uint32_t left_##i = (bits), (i) = 0;                                                      \
         left_##i != 0 && ((i) = (uint32_t)__builtin_ctz(left_##i), true);                         \
         left_##i &= left_##i - 1)

typedef float vfloat_t __attribute__((vector_size(4 * LANES)));
typedef int32_t vint_t __attribute__((vector_size(4 * LANES)));
typedef uint32_t vuint_t __attribute__((vector_size(4 * LANES)));
typedef uint16_t vhalves_t __attribute__((vector_size(4 * LANES))); /* two to a lane */
typedef float vfloat4_t __attribute__((vector_size(16)));
typedef vint_t vmask_t; /* what a comparison gives: all ones or all zeros in each lane */

#include "raster/kernel/simd_isa.h"

INLINE vfloat_t v_splat(float value) {
    return value - (vfloat_t){0};
}

INLINE vuint_t v_splat_uint(uint32_t value) {
    return value + (vuint_t){0};
}

INLINE vfloat_t v_load(const float *from) {
    vfloat_t loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

INLINE vuint_t v_load_uint(const uint32_t *from) {
    vuint_t loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

INLINE void v_store(float *to, vfloat_t value) {
    memcpy(to, &value, sizeof value);
}

INLINE void v_store_uint(uint32_t *to, vuint_t value) {
    memcpy(to, &value, sizeof value);
}

/* first, first + 1, first + 2 and so on. */
INLINE vint_t v_iota(int32_t first) {
    static const uint32_t STEPS[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return (vint_t)v_load_uint(STEPS) + first;
}

INLINE bool v_any(vmask_t which) {
    return v_movemask(which) != 0;
}

INLINE bool v_all(vmask_t which) {
    return v_movemask(which) == (1U << LANES) - 1;
}

INLINE vuint_t v_select_uint(vmask_t which, vuint_t yes, vuint_t no) {
    return (vuint_t)v_select(which, (vfloat_t)yes, (vfloat_t)no);
}

/* Zero in the other lanes. */
INLINE vfloat_t v_and(vmask_t which, vfloat_t value) {
    return (vfloat_t)(which & (vint_t)value);
}

/* NaN in the other lanes. */
INLINE vfloat_t v_or_nan(vmask_t which, vfloat_t value) {
    return (vfloat_t)(~which | (vint_t)value);
}

INLINE float v_min_lane(vfloat_t value) {
    vfloat4_t quads[LANES / 4];
    memcpy(quads, &value, sizeof value);
    UNROLLED
    for (int32_t i = 1; i < LANES / 4; i++) {
        quads[0] = v_min4(quads[0], quads[i]);
    }
    return minf(minf(quads[0][0], quads[0][1]), minf(quads[0][2], quads[0][3]));
}

INLINE vfloat_t v_abs(vfloat_t value) {
    return (vfloat_t)((vuint_t)value & 0x7fffffffU);
}

/* `value`, negated where `sign` is negative. */
INLINE vfloat_t v_mul_sign(vfloat_t value, vfloat_t sign) {
    return (vfloat_t)((vuint_t)value ^ ((vuint_t)sign & 0x80000000U));
}

/* A NaN becomes `low`. */
INLINE vfloat_t v_clamp(vfloat_t value, float low, float high) {
    return v_min(v_max(value, v_splat(low)), v_splat(high));
}

INLINE vfloat_t v_saturate(vfloat_t value) {
    return v_clamp(value, 0, 1);
}

INLINE vfloat_t v_lerp(vfloat_t from, vfloat_t to, vfloat_t fraction) {
    return from + (to - from) * fraction;
}

/* 0 to 1 with a level start and end. */
INLINE vfloat_t v_smoothstep(vfloat_t fraction) {
    const vfloat_t t = v_saturate(fraction);
    return t * t * (3 - 2 * t);
}

/* 1 / sqrt(value) to within 0.07%, which is too little to show in a colour, from a float's bits and
 * one step of Newton's method. It is far quicker than a root and a division, and unlike a
 * processor's own estimate it is the same everywhere. `value` must not be negative. */
INLINE vfloat_t v_rough_rsqrt(vfloat_t value) {
    const vfloat_t guess = (vfloat_t)(0x5f1ffff9U - ((vuint_t)value >> 1));
    return guess * 0.703952253f * (2.38924456f - value * guess * guess);
}

INLINE vfloat_t v_to_float(vint_t value) {
    return __builtin_convertvector(value, vfloat_t);
}

/* Toward zero. Processors disagree on what is out of range, so clamp first. */
INLINE vint_t v_to_int(vfloat_t value) {
    return __builtin_convertvector(value, vint_t);
}

/* y * stride + x, for a y and a stride from 0 to 32,767. */
INLINE vint_t place_in_rows(vint_t x, vint_t y, int32_t stride) {
    return x + v_dot_halves((vhalves_t)y, (vhalves_t)v_splat_uint((uint32_t)stride));
}

INLINE vint_t v_floor_to_int(vfloat_t value) {
    return v_to_int(v_floor(v_clamp(value, -1e9f, 1e9f)));
}

#endif
