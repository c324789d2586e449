/* The few operations that the compiler's vectors lack, for each instruction set:
 *   v_min, v_max   a < b ? a : b, and a > b ? a : b
 *   v_min4         the same for four lanes
 *   v_sqrt         the square root
 *   v_floor        the floor; with four lanes, of a number within a thousand million of zero
 *   v_select       yes in the lanes of a mask, and no in the others
 *   v_store_where  stores the lanes in which another vector is negative
 *   v_store_packed stores some lanes side by side, and may scribble on the rest of a vector
 *   v_movemask     a bit for each lane that is negative
 *   v_gather       the word at each of some indices
 *   v_gather_run   that word and the next two; a fourth must be there to read
 *   v_dot_halves   the sum of the products of a lane's two signed halves
 *   v_mul_high     the upper half of each product of unsigned halves */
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

typedef long long vnative_t __attribute__((vector_size(4 * LANES)));

INLINE vfloat_t v_select(vmask_t which, vfloat_t yes, vfloat_t no) {
#if LANES == 8
    return _mm256_blendv_ps(no, yes, (vfloat_t)which);
#elif LANES == 16
    return (vfloat_t)_mm512_ternarylogic_epi32((__m512i)which, (__m512i)yes, (__m512i)no, 0xca);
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

INLINE void v_store_packed(void *to, uint32_t lanes, vuint_t value) {
#if LANES == 16
    _mm512_storeu_si512(to, _mm512_maskz_compress_epi32((__mmask16)lanes, (__m512i)value));
#else
    for (char *next = to; lanes != 0; lanes &= lanes - 1, next += sizeof(uint32_t)) {
        memcpy(next, &(uint32_t){value[__builtin_ctz(lanes)]}, sizeof(uint32_t));
    }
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

typedef struct lane_indices {
    int32_t of[LANES];
} lane_indices_t;

INLINE lane_indices_t v_indices(vint_t indices) {
    lane_indices_t lanes;
    memcpy(&lanes, &indices, sizeof lanes);
    __asm__("" : "+m"(lanes)); /* reading them back is quicker than picking them out */
    return lanes;
}

INLINE vfloat4_t quad_at(const void *words, int32_t index) {
    vfloat4_t quad;
    memcpy(&quad, (const uint32_t *)words + index, sizeof quad);
    return quad;
}

/* The four words at every fourth index. */
INLINE vfloat_t quads_at(const void *words, const int32_t *at) {
#if LANES == 16
    const __m512 first = _mm512_castps128_ps512(quad_at(words, at[0]));
    const __m512 half = _mm512_insertf32x4(first, quad_at(words, at[4]), 1);
    return _mm512_insertf32x4(_mm512_insertf32x4(half, quad_at(words, at[8]), 2),
                              quad_at(words, at[12]), 3);
#elif LANES == 8
    return _mm256_set_m128(quad_at(words, at[4]), quad_at(words, at[0]));
#else
    return quad_at(words, at[0]);
#endif
}

typedef struct word_run {
    vuint_t first, second, third;
} word_run_t;

/* It loads a lane at a time: many processors' own instructions are several times as slow. */
INLINE word_run_t v_gather_run(const void *words, const lane_indices_t *indices) {
    const vfloat_t a = quads_at(words, indices->of);
    const vfloat_t b = quads_at(words, indices->of + 1);
    const vfloat_t c = quads_at(words, indices->of + 2);
    const vfloat_t d = quads_at(words, indices->of + 3);
#ifdef X86
    const vfloat_t ab = X86(shuffle_ps)(a, b, 0x44);
    const vfloat_t cd = X86(shuffle_ps)(c, d, 0x44);
    return (word_run_t){
        (vuint_t)X86(shuffle_ps)(ab, cd, 0x88), (vuint_t)X86(shuffle_ps)(ab, cd, 0xdd),
        (vuint_t)X86(shuffle_ps)(X86(shuffle_ps)(a, b, 0xee), X86(shuffle_ps)(c, d, 0xee), 0x88)};
#else
    return (word_run_t){(vuint_t)(vfloat_t){a[0], b[0], c[0], d[0]},
                        (vuint_t)(vfloat_t){a[1], b[1], c[1], d[1]},
                        (vuint_t)(vfloat_t){a[2], b[2], c[2], d[2]}};
#endif
}

INLINE vuint_t v_gather(const void *words, vint_t indices) {
#if LANES == 16
    /* Told that every lane is read, gcc leaves an old value in the result's register, and each
     * gather then waits for the one before. */
    __mmask16 all = UINT16_MAX;
    __asm__("" : "+k"(all));
    return (vuint_t)_mm512_mask_i32gather_epi32(_mm512_setzero_si512(), all, (__m512i)indices,
                                                words, 4);
#else
    const lane_indices_t lanes = v_indices(indices);
    const uint32_t *from = words;
    return (vuint_t) {
        from[lanes.of[0]], from[lanes.of[1]], from[lanes.of[2]], from[lanes.of[3]],
#if LANES == 8
            from[lanes.of[4]], from[lanes.of[5]], from[lanes.of[6]], from[lanes.of[7]]
#endif
    };
#endif
}

INLINE vint_t v_dot_halves(vhalves_t a, vhalves_t b) {
#ifdef X86
    return (vint_t)X86(madd_epi16)((vnative_t)a, (vnative_t)b);
#else
    return vpaddq_s32(vmull_s16(vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b)),
                      vmull_high_s16((int16x8_t)a, (int16x8_t)b));
#endif
}

INLINE vhalves_t v_mul_high(vhalves_t a, vhalves_t b) {
#ifdef X86
    return (vhalves_t)X86(mulhi_epu16)((vnative_t)a, (vnative_t)b);
#else
    return vuzp2q_u16((uint16x8_t)vmull_u16(vget_low_u16(a), vget_low_u16(b)),
                      (uint16x8_t)vmull_high_u16(a, b));
#endif
}

/* The weight that v_blend_bytes takes, from one of 0 to 256 in both halves. */
INLINE vhalves_t v_blend_weight(vhalves_t weight) {
    return LANES > 4 ? weight * 0xff80 : weight;
}

/* from + (to - from) * weight / 256, rounded, for bytes in halves. */
INLINE vhalves_t v_blend_bytes(vhalves_t from, vhalves_t to, vhalves_t weight) {
#if LANES > 4
    return from + (vhalves_t)X86(mulhrs_epi16)((vnative_t)(from - to), (vnative_t)weight);
#else
    /* A negative difference wraps round, and the sum wraps back. */
    return (from + (((to - from) * weight + 0x80) >> 8)) & 0xff;
#endif
}

#endif
