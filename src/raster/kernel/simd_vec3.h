/* A point, a direction or a colour in each lane. */
#ifndef RASTER_KERNEL_SIMD_VEC3_H
#define RASTER_KERNEL_SIMD_VEC3_H

#include "raster/image.h"
#include "raster/kernel/simd.h"

typedef struct vvec3 {
    vfloat_t x, y, z;
} vvec3_t;

INLINE vvec3_t spread(sc_vec3 v) {
    return (vvec3_t){splat(v.x), splat(v.y), splat(v.z)};
}

INLINE vvec3_t plus(vvec3_t a, vvec3_t b) {
    return (vvec3_t){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINE vvec3_t minus(vvec3_t a, vvec3_t b) {
    return (vvec3_t){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE vvec3_t scaled(vvec3_t v, vfloat_t factor) {
    return (vvec3_t){v.x * factor, v.y * factor, v.z * factor};
}

/* from + direction * amount */
INLINE vvec3_t along(vvec3_t from, vvec3_t direction, vfloat_t amount) {
    return (vvec3_t){from.x + direction.x * amount, from.y + direction.y * amount,
                     from.z + direction.z * amount};
}

INLINE vvec3_t blend(vvec3_t from, vvec3_t to, vfloat_t fraction) {
    return along(from, minus(to, from), fraction);
}

INLINE vvec3_t pick_triples(vmask_t which, vvec3_t yes, vvec3_t no) {
    return (vvec3_t){pick(which, yes.x, no.x), pick(which, yes.y, no.y), pick(which, yes.z, no.z)};
}

INLINE vfloat_t dot(vvec3_t a, vvec3_t b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE vvec3_t unit(vvec3_t v) {
    return scaled(v, 1 / root(dot(v, v) + 1e-12f));
}

/* ---- Colours: as triples from 0 to 255, or packed a byte apiece with red lowest -------------- */

INLINE vvec3_t spread_colour(rgba_t colour) {
    return spread((sc_vec3){colour.r, colour.g, colour.b});
}

INLINE vfloat_t byte_of(vuint_t packed, int32_t index) {
    return to_floats((vint_t)(packed >> 8 * index & 0xffU));
}

INLINE vvec3_t unpack_colour(vuint_t packed) {
    return (vvec3_t){byte_of(packed, 0), byte_of(packed, 1), byte_of(packed, 2)};
}

INLINE vuint_t to_byte(vfloat_t value) {
    return (vuint_t)to_ints(clamp(value + 0.5f, 0, 255));
}

INLINE vuint_t pack_colour(vvec3_t colour) {
    return to_byte(colour.x) | to_byte(colour.y) << 8 | to_byte(colour.z) << 16;
}

/* With a byte of room between them, red and blue are worked on together. */
#define RED_AND_BLUE 0x00ff00ffU
#define GREEN 0x0000ff00U

/* `fraction` is from 0 to 1. The top byte comes out zero. */
INLINE vuint_t blend_packed(vuint_t from, vuint_t to, vfloat_t fraction) {
    const vuint_t share = (vuint_t)to_ints(fraction * 256 + 0.5f);
    const vuint_t rest = 256 - share;
    const vuint_t outer = (from & RED_AND_BLUE) * rest + (to & RED_AND_BLUE) * share + 0x800080U;
    const vuint_t green = (from & GREEN) * rest + (to & GREEN) * share + 0x8000U;
    return (outer >> 8 & RED_AND_BLUE) | (green >> 8 & GREEN);
}

/* Each part stops at 255. The top byte comes out zero. */
INLINE vuint_t add_packed(vuint_t a, vuint_t b) {
    const vuint_t outer = (a & RED_AND_BLUE) + (b & RED_AND_BLUE);
    const vuint_t green = (a & GREEN) + (b & GREEN);
    const vuint_t carries = (outer & 0x01000100U) | (green & 0x00010000U);
    return (outer & RED_AND_BLUE) | (green & GREEN) | (carries - (carries >> 8));
}

#endif
