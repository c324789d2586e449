/* The few operations that the compiler's vectors lack, for each instruction set:
 *   v_min, v_max   a < b ? a : b, and a > b ? a : b
 *   v_min4         the same for four lanes
 *   v_sqrt         the square root
 *   v_floor        the floor of a number within a thousand million of zero
 *   v_select       yes in the lanes of a mask, and no in the others
 *   v_store_where  stores the lanes in which another vector is negative
 *   v_movemask     a bit for each lane that is negative
 *   v_gather       the 32 bits at each of some byte offsets
 *   v_gather_pair  those, and the 32 bits after them */
#ifndef RASTER_KERNEL_SIMD_ISA_H
#define RASTER_KERNEL_SIMD_ISA_H

#if !defined(__x86_64__)
#include <arm_neon.h>
#elif LANES == 4
#include <emmintrin.h>
#define X86(operation) _mm_##operation
#elif LANES == 8
#include <immintrin.h>
#define X86(operation) _mm256_##operation
#else
#include <immintrin.h>
#define X86(operation) _mm512_##operation
#endif

INLINE vfloat_t v_select(vmask_t which, vfloat_t yes, vfloat_t no) {
#if LANES == 8
    return _mm256_blendv_ps(no, yes, (vfloat_t)which);
#else
    return (vfloat_t)((which & (vint_t)yes) | (~which & (vint_t)no));
#endif
}

INLINE void v_store_where(vint_t signs, void *to, vuint_t value) {
#if LANES == 16
    _mm512_mask_storeu_epi32(to, _mm512_movepi32_mask((__m512i)signs), (__m512i)value);
#else
    vfloat_t words;
    memcpy(&words, to, sizeof words);
    words = v_select(LANES == 8 ? signs : signs >> 31, (vfloat_t)value, words);
    memcpy(to, &words, sizeof words);
#endif
}

INLINE vfloat_t v_floor(vfloat_t value) {
#if LANES == 4
    const vint_t whole = __builtin_convertvector(value, vint_t);
    return __builtin_convertvector(whole + (__builtin_convertvector(whole, vfloat_t) > value),
                                   vfloat_t);
#else
    return X86(floor_ps)(value);
#endif
}

INLINE vfloat_t v_min(vfloat_t a, vfloat_t b) {
#ifdef X86
    return X86(min_ps)(a, b);
#else
    return v_select(a < b, a, b);
#endif
}

INLINE vfloat4_t v_min4(vfloat4_t a, vfloat4_t b) {
#ifdef X86
    return _mm_min_ps(a, b);
#else
    return v_min(a, b);
#endif
}

INLINE vfloat_t v_max(vfloat_t a, vfloat_t b) {
#ifdef X86
    return X86(max_ps)(a, b);
#else
    return v_select(a > b, a, b);
#endif
}

INLINE vfloat_t v_sqrt(vfloat_t value) {
#ifdef X86
    return X86(sqrt_ps)(value);
#else
    return (vfloat_t)vsqrtq_f32((float32x4_t)value);
#endif
}

INLINE uint32_t v_movemask(vint_t value) {
#if LANES == 16
    return _mm512_movepi32_mask((__m512i)value);
#elif defined(X86)
    return (uint32_t)X86(movemask_ps)((vfloat_t)value);
#else
    return vaddvq_u32((uint32x4_t)((value >> 31) & (vint_t){1, 2, 4, 8}));
#endif
}

INLINE vuint_t v_gather(const void *base, vint_t offsets) {
#if LANES == 16
    return (vuint_t)_mm512_i32gather_epi32((__m512i)offsets, base, 1);
#elif LANES == 8
    return (vuint_t)_mm256_i32gather_epi32(base, (__m256i)offsets, 1);
#else
    uint32_t found[LANES];
    for (int32_t i = 0; i < LANES; i++) {
        memcpy(&found[i], (const char *)base + offsets[i], sizeof found[i]);
    }
    return (vuint_t){found[0], found[1], found[2], found[3]};
#endif
}

INLINE void v_gather_pair(const void *base, vint_t offsets, vuint_t *first, vuint_t *second) {
#if LANES == 16
    const __m512i low = _mm512_i32gather_epi64(_mm512_castsi512_si256((__m512i)offsets), base, 1);
    const __m512i high =
        _mm512_i32gather_epi64(_mm512_extracti64x4_epi64((__m512i)offsets, 1), base, 1);
    const vint_t evens = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
    *first = (vuint_t)_mm512_permutex2var_epi32(low, (__m512i)evens, high);
    *second = (vuint_t)_mm512_permutex2var_epi32(low, (__m512i)(evens + 1), high);
#elif LANES == 8
    /* The shuffles below stay within each half, so the offsets are dealt out to suit them. */
    const __m256i dealt = _mm256_permute4x64_epi64((__m256i)offsets, 0xd8);
    const __m256 low = (__m256)_mm256_i32gather_epi64(base, _mm256_castsi256_si128(dealt), 1);
    const __m256 high = (__m256)_mm256_i32gather_epi64(base, _mm256_extracti128_si256(dealt, 1), 1);
    *first = (vuint_t)_mm256_shuffle_ps(low, high, 0x88);
    *second = (vuint_t)_mm256_shuffle_ps(low, high, 0xdd);
#else
    *first = v_gather(base, offsets);
    *second = v_gather(base, offsets + 4);
#endif
}

#endif
