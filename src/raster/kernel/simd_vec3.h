/* A point, a direction or a colour in each lane. */
#ifndef RASTER_KERNEL_SIMD_VEC3_H
#define RASTER_KERNEL_SIMD_VEC3_H

#include "raster/image.h"
#include "raster/kernel/simd.h"

typedef struct vvec3 {
    vfloat_t x, y, z;
} vvec3_t;

INLINE vvec3_t v_splat3(sc_vec3 v) {
    return (vvec3_t){v_splat(v.x), v_splat(v.y), v_splat(v.z)};
}

INLINE vvec3_t v_add3(vvec3_t a, vvec3_t b) {
    return (vvec3_t){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINE vvec3_t v_sub3(vvec3_t a, vvec3_t b) {
    return (vvec3_t){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE vvec3_t v_scale3(vvec3_t v, vfloat_t factor) {
    return (vvec3_t){v.x * factor, v.y * factor, v.z * factor};
}

/* from + direction * amount */
INLINE vvec3_t v_mul_add3(vvec3_t from, vvec3_t direction, vfloat_t amount) {
    return (vvec3_t){from.x + direction.x * amount, from.y + direction.y * amount,
                     from.z + direction.z * amount};
}

INLINE vvec3_t v_lerp3(vvec3_t from, vvec3_t to, vfloat_t fraction) {
    return v_mul_add3(from, v_sub3(to, from), fraction);
}

INLINE vvec3_t v_select3(vmask_t which, vvec3_t yes, vvec3_t no) {
    return (vvec3_t){v_select(which, yes.x, no.x), v_select(which, yes.y, no.y),
                     v_select(which, yes.z, no.z)};
}

INLINE vfloat_t v_dot3(vvec3_t a, vvec3_t b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE vvec3_t v_normalize3(vvec3_t v) {
    return v_scale3(v, v_rough_rsqrt(v_dot3(v, v) + 1e-12f));
}

/* ---- Colours: as vectors from 0 to 255, or packed a byte apiece with red lowest -------------- */

INLINE vvec3_t v_splat_colour(rgba_t colour) {
    return v_splat3((sc_vec3){colour.r, colour.g, colour.b});
}

INLINE vfloat_t byte_of(vuint_t packed, int32_t index) {
    return v_to_float((vint_t)(packed >> 8 * index & 0xffU));
}

INLINE vvec3_t unpack_colour(vuint_t packed) {
    return (vvec3_t){byte_of(packed, 0), byte_of(packed, 1), byte_of(packed, 2)};
}

INLINE vuint_t v_to_byte(vfloat_t value) {
    return (vuint_t)v_to_int(v_clamp(value + 0.5f, 0, 255));
}

INLINE vuint_t pack_colour(vvec3_t colour) {
    return v_to_byte(colour.x) | v_to_byte(colour.y) << 8 | v_to_byte(colour.z) << 16;
}

/* Its parts must be within a thousand million of zero. */
INLINE vuint_t pack_with_top(vvec3_t colour, vfloat_t top) {
#if LANES > 4
    const vnative_t planes = X86(packus_epi16)(
        X86(packs_epi32)((vnative_t)v_to_int(colour.x + 0.5f),
                         (vnative_t)v_to_int(colour.y + 0.5f)),
        X86(packs_epi32)((vnative_t)v_to_int(colour.z + 0.5f), (vnative_t)v_to_int(top + 0.5f)));
    const vint_t order = (v_iota(0) & 3) * 0x01010101 + 0x0c080400;
    return (vuint_t)X86(shuffle_epi8)(planes, (vnative_t)order);
#else
    return pack_colour(colour) | v_to_byte(top) << 24;
#endif
}

/* With a byte of room between them, red and blue are worked on together. */
#define RED_AND_BLUE 0x00ff00ffU
#define GREEN 0x0000ff00U
#define TOP_BYTE 0xff000000U

/* A packed colour with that room round each of its bytes. */
typedef struct spread_colour {
    vhalves_t red_and_blue, green_and_alpha;
} spread_colour_t;

INLINE spread_colour_t spread_colour(vuint_t packed) {
    return (spread_colour_t){(vhalves_t)packed & 0xff, (vhalves_t)packed >> 8};
}

INLINE vuint_t join_colour(spread_colour_t colour) {
    return (vuint_t)(colour.red_and_blue | colour.green_and_alpha << 8);
}

/* `fraction` is from 0 to 1. */
INLINE vhalves_t blend_weight(vfloat_t fraction) {
    const vuint_t weight = (vuint_t)v_to_int(fraction * 256 + 0.5f);
    return v_blend_weight((vhalves_t)(weight | weight << 16));
}

/* The weight for the lowest byte of each lane, in 256ths. */
INLINE vhalves_t low_byte_weight(vint_t words) {
#if LANES > 4
    const vint_t order = (v_iota(0) & 3) * 0x04000400 + 0x00800080;
    return -((vhalves_t)X86(shuffle_epi8)((vnative_t)words, (vnative_t)order) >> 1);
#else
    return (vhalves_t)((words & 0xff) | (words & 0xff) << 16);
#endif
}

INLINE spread_colour_t blend_spread(spread_colour_t from, spread_colour_t to, vhalves_t weight) {
    return (spread_colour_t){v_blend_bytes(from.red_and_blue, to.red_and_blue, weight),
                             v_blend_bytes(from.green_and_alpha, to.green_and_alpha, weight)};
}

INLINE vuint_t blend_packed(vuint_t from, vuint_t to, vfloat_t fraction) {
    return join_colour(
        blend_spread(spread_colour(from), spread_colour(to), blend_weight(fraction)));
}

/* The weight for bytes of 0 to 255. */
INLINE vhalves_t byte_weight(vhalves_t bytes) {
    return v_blend_weight(bytes + (bytes >> 7));
}

INLINE vhalves_t multiply_bytes(vhalves_t a, vhalves_t b) {
    return (v_mul_high(a << 8, b * 0x101) + 0x80) >> 8;
}

/* Byte by byte, with 255 for 1. */
INLINE vuint_t multiply_colours(spread_colour_t a, spread_colour_t b) {
    return join_colour((spread_colour_t){multiply_bytes(a.red_and_blue, b.red_and_blue),
                                         multiply_bytes(a.green_and_alpha, b.green_and_alpha)});
}

/* Each part stops at 255. The top byte comes out zero. */
INLINE vuint_t add_packed(vuint_t a, vuint_t b) {
    const vuint_t outer = (a & RED_AND_BLUE) + (b & RED_AND_BLUE);
    const vuint_t green = (a & GREEN) + (b & GREEN);
    const vuint_t carries = (outer & 0x01000100U) | (green & 0x00010000U);
    return (outer & RED_AND_BLUE) | (green & GREEN) | (carries - (carries >> 8));
}

#endif
