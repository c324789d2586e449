/* SIMD: four lanes where the compiler has vectors, and one in plain C11. The operators are C's own
 * either way, and each lane gets the bits that scalar code would, on any processor. A name that
 * ends in w is as wide as the lanes. */
#ifndef SC_COLLISION_SIMD_H
#define SC_COLLISION_SIMD_H

#include "base/vec.h"

#ifdef SC_GNU_C

#define SC_LANES 4
typedef float sc_floatw __attribute__((vector_size(16), aligned(4)));
typedef int32_t sc_maskw __attribute__((vector_size(16), aligned(4))); /* what comparing gives */

/* One lane of a vector, and an initialiser that has the value of a macro for each. */
#define SC_LANE(vector, lane) (vector)[lane]
#define SC_EACH_LANE(of, from) of(from, 0), of(from, 1), of(from, 2), of(from, 3)

static inline sc_floatw floatw_select(sc_maskw mask, sc_floatw yes, sc_floatw no) {
    return (sc_floatw)((mask & (sc_maskw)yes) | (~mask & (sc_maskw)no));
}

#else

#define SC_LANES 1
typedef float sc_floatw;
typedef int32_t sc_maskw; /* only its lowest bit counts */

#define SC_LANE(vector, lane) (&(vector))[lane]
#define SC_EACH_LANE(of, from) of(from, 0)

static inline sc_floatw floatw_select(sc_maskw mask, sc_floatw yes, sc_floatw no) {
    return mask & 1 ? yes : no;
}

#endif

typedef struct sc_vec3w {
    sc_floatw x, y, z;
} sc_vec3w;

#define SC_SAME(value, lane) value

static inline sc_floatw floatw_splat(float value) {
    return (sc_floatw){SC_EACH_LANE(SC_SAME, value)};
}

static inline sc_maskw maskw_all(void) {
    return (sc_maskw){SC_EACH_LANE(SC_SAME, -1)};
}

#if defined(SC_GNU_C) && defined(__SSE2__)

#include <emmintrin.h>

static inline sc_floatw floatw_min(sc_floatw a, sc_floatw b) {
    return _mm_min_ps(a, b);
}

static inline sc_floatw floatw_max(sc_floatw a, sc_floatw b) {
    return _mm_max_ps(a, b);
}

static inline sc_floatw floatw_sqrt(sc_floatw a) {
    return _mm_sqrt_ps(a);
}

/* A bit for each lane that is set. */
static inline uint32_t mask_bits(sc_maskw mask) {
    return (uint32_t)_mm_movemask_ps((__m128)mask);
}

#else

static inline sc_floatw floatw_min(sc_floatw a, sc_floatw b) {
    return floatw_select(a < b, a, b);
}

static inline sc_floatw floatw_max(sc_floatw a, sc_floatw b) {
    return floatw_select(a > b, a, b);
}

static inline sc_floatw floatw_sqrt(sc_floatw a) {
    for (int32_t lane = 0; lane < SC_LANES; lane++) {
        SC_LANE(a, lane) = sqrtf(SC_LANE(a, lane));
    }
    return a;
}

static inline uint32_t mask_bits(sc_maskw mask) {
    uint32_t bits = 0;
    for (int32_t lane = 0; lane < SC_LANES; lane++) {
        bits |= ((uint32_t)SC_LANE(mask, lane) & 1) << lane;
    }
    return bits;
}

#endif

/* Clears the lowest bit that is set, and gives its index. */
static inline int32_t pop_bit(uint32_t *bits) {
    const int32_t index = lowest_bit(*bits);
    *bits &= *bits - 1;
    return index;
}

static inline sc_floatw floatw_clamp(sc_floatw value, sc_floatw low, sc_floatw high) {
    return floatw_min(floatw_max(value, low), high);
}

static inline float floatw_min_lane(sc_floatw a) {
    float least = SC_LANE(a, 0);
    for (int32_t lane = 1; lane < SC_LANES; lane++) {
        least = minf(least, SC_LANE(a, lane));
    }
    return least;
}

static inline sc_vec3w vec3w_splat(sc_vec3 v) {
    return (sc_vec3w){floatw_splat(v.x), floatw_splat(v.y), floatw_splat(v.z)};
}

#define SC_X_OF(vectors, lane) (vectors)[lane].x
#define SC_Y_OF(vectors, lane) (vectors)[lane].y
#define SC_Z_OF(vectors, lane) (vectors)[lane].z

static inline sc_vec3w vec3w_from(const sc_vec3 vectors[SC_LANES]) {
    return (sc_vec3w){(sc_floatw){SC_EACH_LANE(SC_X_OF, vectors)},
                      (sc_floatw){SC_EACH_LANE(SC_Y_OF, vectors)},
                      (sc_floatw){SC_EACH_LANE(SC_Z_OF, vectors)}};
}

static inline sc_vec3 vec3w_get(const sc_vec3w *v, int32_t lane) {
    return vec3(SC_LANE(v->x, lane), SC_LANE(v->y, lane), SC_LANE(v->z, lane));
}

static inline void vec3w_set(sc_vec3w *v, int32_t lane, sc_vec3 value) {
    SC_LANE(v->x, lane) = value.x;
    SC_LANE(v->y, lane) = value.y;
    SC_LANE(v->z, lane) = value.z;
}

static inline sc_vec3w vec3w_select(sc_maskw mask, sc_vec3w yes, sc_vec3w no) {
    return (sc_vec3w){floatw_select(mask, yes.x, no.x), floatw_select(mask, yes.y, no.y),
                      floatw_select(mask, yes.z, no.z)};
}

static inline sc_vec3w vec3w_sub(sc_vec3w a, sc_vec3w b) {
    return (sc_vec3w){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline sc_vec3w vec3w_scale(sc_vec3w v, sc_floatw factor) {
    return (sc_vec3w){v.x * factor, v.y * factor, v.z * factor};
}

static inline sc_floatw vec3w_dot(sc_vec3w a, sc_vec3w b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline sc_vec3w vec3w_cross(sc_vec3w a, sc_vec3w b) {
    return (sc_vec3w){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
