/* 4-wide SIMD. Each lane gets the bits that scalar code would, on any processor. */
#ifndef SC_COLLISION_SIMD4_H
#define SC_COLLISION_SIMD4_H

#include "base/vec.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    SC_LANES = 4
};

typedef float sc_float4 __attribute__((vector_size(16), aligned(4)));
typedef int32_t sc_mask4 __attribute__((vector_size(16), aligned(4))); /* what comparing gives */

typedef struct sc_vec3x4 {
    sc_float4 x, y, z;
} sc_vec3x4;

static inline sc_float4 float4_splat(float value) {
    return (sc_float4){value, value, value, value};
}

static inline sc_float4 float4_select(sc_mask4 mask, sc_float4 yes, sc_float4 no) {
    return (sc_float4)((mask & (sc_mask4)yes) | (~mask & (sc_mask4)no));
}

#ifdef __SSE2__

static inline sc_float4 float4_min(sc_float4 a, sc_float4 b) {
    return _mm_min_ps(a, b);
}

static inline sc_float4 float4_max(sc_float4 a, sc_float4 b) {
    return _mm_max_ps(a, b);
}

static inline sc_float4 float4_sqrt(sc_float4 a) {
    return _mm_sqrt_ps(a);
}

/* A bit for each lane that is set. */
static inline uint32_t mask_bits(sc_mask4 mask) {
    return (uint32_t)_mm_movemask_ps((__m128)mask);
}

#else

static inline sc_float4 float4_min(sc_float4 a, sc_float4 b) {
    return float4_select(a < b, a, b);
}

static inline sc_float4 float4_max(sc_float4 a, sc_float4 b) {
    return float4_select(a > b, a, b);
}

static inline sc_float4 float4_sqrt(sc_float4 a) {
    return (sc_float4){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

static inline uint32_t mask_bits(sc_mask4 mask) {
    return (uint32_t)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
}

#endif

/* Clears the lowest bit that is set, and gives its lane. */
static inline int32_t pop_lane(uint32_t *bits) {
    const int32_t lane = __builtin_ctz(*bits);
    *bits &= *bits - 1;
    return lane;
}

static inline sc_float4 float4_clamp(sc_float4 value, sc_float4 low, sc_float4 high) {
    return float4_min(float4_max(value, low), high);
}

static inline float float4_min_lane(sc_float4 a) {
    return minf(minf(a[0], a[1]), minf(a[2], a[3]));
}

static inline sc_vec3x4 vec3x4_splat(sc_vec3 v) {
    return (sc_vec3x4){float4_splat(v.x), float4_splat(v.y), float4_splat(v.z)};
}

static inline sc_vec3x4 vec3x4_from(sc_vec3 a, sc_vec3 b, sc_vec3 c, sc_vec3 d) {
    return (sc_vec3x4){{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}};
}

static inline sc_vec3 vec3x4_get(const sc_vec3x4 *v, int32_t lane) {
    return vec3(v->x[lane], v->y[lane], v->z[lane]);
}

static inline void vec3x4_set(sc_vec3x4 *v, int32_t lane, sc_vec3 value) {
    v->x[lane] = value.x;
    v->y[lane] = value.y;
    v->z[lane] = value.z;
}

static inline sc_vec3x4 vec3x4_select(sc_mask4 mask, sc_vec3x4 yes, sc_vec3x4 no) {
    return (sc_vec3x4){float4_select(mask, yes.x, no.x), float4_select(mask, yes.y, no.y),
                       float4_select(mask, yes.z, no.z)};
}

static inline sc_vec3x4 vec3x4_sub(sc_vec3x4 a, sc_vec3x4 b) {
    return (sc_vec3x4){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline sc_vec3x4 vec3x4_scale(sc_vec3x4 v, sc_float4 factor) {
    return (sc_vec3x4){v.x * factor, v.y * factor, v.z * factor};
}

static inline sc_float4 vec3x4_dot(sc_vec3x4 a, sc_vec3x4 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline sc_vec3x4 vec3x4_cross(sc_vec3x4 a, sc_vec3x4 b) {
    return (sc_vec3x4){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
