/* Vectors of LANES numbers. Each operation rounds as IEEE 754 says and treats every lane alone,
 * which is why the width and the instruction set never show in a pixel. */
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

typedef float floats __attribute__((vector_size(4 * LANES)));
typedef int32_t ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t words __attribute__((vector_size(4 * LANES)));
typedef float quad __attribute__((vector_size(16)));
typedef ints mask; /* what a comparison gives: all ones or all zeros in each lane */

#include "raster/kernel/simd_isa.h"

INLINE floats splat(float value) {
    return value - (floats){0};
}

INLINE words splat_word(uint32_t value) {
    return value + (words){0};
}

INLINE floats load(const float *from) {
    floats loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

INLINE words load_words(const uint32_t *from) {
    words loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

INLINE void store(float *to, floats value) {
    memcpy(to, &value, sizeof value);
}

INLINE void store_words(uint32_t *to, words value) {
    memcpy(to, &value, sizeof value);
}

/* first, first + 1, first + 2 and so on. */
INLINE ints count_from(int32_t first) {
    static const uint32_t STEPS[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return (ints)load_words(STEPS) + first;
}

INLINE bool any(mask which) {
    return lane_bits(which) != 0;
}

INLINE words pick_words(mask which, words yes, words no) {
    return (words)pick(which, (floats)yes, (floats)no);
}

INLINE void store_where(mask which, uint32_t *to, words value) {
    store_words(to, pick_words(which, value, load_words(to)));
}

/* Zero in the other lanes. */
INLINE floats only(mask which, floats value) {
    return (floats)(which & (ints)value);
}

/* NaN in the other lanes. */
INLINE floats or_nan(mask which, floats value) {
    return (floats)(~which | (ints)value);
}

INLINE float least_lane(floats value) {
    quad quads[LANES / 4];
    memcpy(quads, &value, sizeof value);
    UNROLLED
    for (int32_t i = 1; i < LANES / 4; i++) {
        quads[0] = lesser_quad(quads[0], quads[i]);
    }
    return minf(minf(quads[0][0], quads[0][1]), minf(quads[0][2], quads[0][3]));
}

INLINE floats magnitude(floats value) {
    return (floats)((words)value & 0x7fffffffU);
}

/* `value`, negated where `sign` is negative. */
INLINE floats signed_by(floats value, floats sign) {
    return (floats)((words)value ^ ((words)sign & 0x80000000U));
}

/* A NaN becomes `low`. */
INLINE floats clamp(floats value, float low, float high) {
    return lesser(greater(value, splat(low)), splat(high));
}

INLINE floats saturate(floats value) {
    return clamp(value, 0, 1);
}

INLINE floats mix(floats from, floats to, floats fraction) {
    return from + (to - from) * fraction;
}

/* 0 to 1 with a level start and end. */
INLINE floats ease(floats fraction) {
    const floats t = saturate(fraction);
    return t * t * (3 - 2 * t);
}

INLINE floats to_floats(ints value) {
    return __builtin_convertvector(value, floats);
}

/* Toward zero. Processors disagree on what is out of range, so clamp first. */
INLINE ints to_ints(floats value) {
    return __builtin_convertvector(value, ints);
}

INLINE ints floor_to_ints(floats value) {
    const floats safe = clamp(value, -1e9f, 1e9f);
    const ints whole = to_ints(safe);
    return whole + (to_floats(whole) > safe);
}

#endif
