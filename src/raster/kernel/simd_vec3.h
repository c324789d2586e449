/* A point, a direction or a colour in each lane. */
#ifndef RASTER_KERNEL_SIMD_VEC3_H
#define RASTER_KERNEL_SIMD_VEC3_H

#include "raster/image.h"
#include "raster/kernel/simd.h"

typedef struct triples {
    floats x, y, z;
} triples;

INLINE triples spread(sc_vec3 v) {
    return (triples){splat(v.x), splat(v.y), splat(v.z)};
}

INLINE triples plus(triples a, triples b) {
    return (triples){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINE triples minus(triples a, triples b) {
    return (triples){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE triples scaled(triples v, floats factor) {
    return (triples){v.x * factor, v.y * factor, v.z * factor};
}

/* from + direction * amount */
INLINE triples along(triples from, triples direction, floats amount) {
    return (triples){from.x + direction.x * amount, from.y + direction.y * amount,
                     from.z + direction.z * amount};
}

INLINE triples blend(triples from, triples to, floats fraction) {
    return along(from, minus(to, from), fraction);
}

INLINE triples pick_triples(mask which, triples yes, triples no) {
    return (triples){pick(which, yes.x, no.x), pick(which, yes.y, no.y), pick(which, yes.z, no.z)};
}

INLINE floats dot(triples a, triples b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE triples unit(triples v) {
    return scaled(v, 1 / root(dot(v, v) + 1e-12f));
}

/* ---- Colours: as triples from 0 to 255, or packed a byte apiece with red lowest -------------- */

INLINE triples spread_colour(rgba colour) {
    return spread((sc_vec3){colour.r, colour.g, colour.b});
}

INLINE floats byte_of(words packed, int32_t index) {
    return to_floats((ints)(packed >> 8 * index & 0xffU));
}

INLINE triples unpack_colour(words packed) {
    return (triples){byte_of(packed, 0), byte_of(packed, 1), byte_of(packed, 2)};
}

INLINE words to_byte(floats value) {
    return (words)to_ints(clamp(value + 0.5f, 0, 255));
}

INLINE words pack_colour(triples colour) {
    return to_byte(colour.x) | to_byte(colour.y) << 8 | to_byte(colour.z) << 16;
}

/* With a byte of room between them, red and blue are worked on together. */
#define RED_AND_BLUE 0x00ff00ffU
#define GREEN 0x0000ff00U

/* `fraction` is from 0 to 1. The top byte comes out zero. */
INLINE words blend_packed(words from, words to, floats fraction) {
    const words share = (words)to_ints(fraction * 256 + 0.5f);
    const words rest = 256 - share;
    const words outer = (from & RED_AND_BLUE) * rest + (to & RED_AND_BLUE) * share + 0x800080U;
    const words green = (from & GREEN) * rest + (to & GREEN) * share + 0x8000U;
    return (outer >> 8 & RED_AND_BLUE) | (green >> 8 & GREEN);
}

/* Each part stops at 255. The top byte comes out zero. */
INLINE words add_packed(words a, words b) {
    const words outer = (a & RED_AND_BLUE) + (b & RED_AND_BLUE);
    const words green = (a & GREEN) + (b & GREEN);
    const words carries = (outer & 0x01000100U) | (green & 0x00010000U);
    return (outer & RED_AND_BLUE) | (green & GREEN) | (carries - (carries >> 8));
}

#endif
