/* Arithmetic on three floats. */
#ifndef SC_BASE_VEC_H
#define SC_BASE_VEC_H

#include <math.h>

#include "base/scalar.h"
#include "sconce.h"

static inline sc_vec3 vec3(float x, float y, float z) {
    return (sc_vec3){x, y, z};
}

static inline sc_vec3 vec_add(sc_vec3 a, sc_vec3 b) {
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline sc_vec3 vec_sub(sc_vec3 a, sc_vec3 b) {
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline sc_vec3 vec_scale(sc_vec3 v, float factor) {
    return vec3(v.x * factor, v.y * factor, v.z * factor);
}

/* from + direction * amount */
static inline sc_vec3 vec_mul_add(sc_vec3 from, sc_vec3 direction, float amount) {
    return vec_add(from, vec_scale(direction, amount));
}

static inline sc_vec3 vec_lerp(sc_vec3 from, sc_vec3 to, float fraction) {
    return vec_mul_add(from, vec_sub(to, from), fraction);
}

static inline sc_vec3 vec_add_y(sc_vec3 v, float height) {
    return vec3(v.x, v.y + height, v.z);
}

/* The horizontal part. */
static inline sc_vec3 vec_xz(sc_vec3 v) {
    return vec3(v.x, 0, v.z);
}

static inline sc_vec3 vec_min(sc_vec3 a, sc_vec3 b) {
    return vec3(minf(a.x, b.x), minf(a.y, b.y), minf(a.z, b.z));
}

static inline sc_vec3 vec_max(sc_vec3 a, sc_vec3 b) {
    return vec3(maxf(a.x, b.x), maxf(a.y, b.y), maxf(a.z, b.z));
}

static inline float vec_dot(sc_vec3 a, sc_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline sc_vec3 vec_cross(sc_vec3 a, sc_vec3 b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float vec_length(sc_vec3 v) {
    return sqrtf(vec_dot(v, v));
}

static inline float vec_distance(sc_vec3 a, sc_vec3 b) {
    return vec_length(vec_sub(a, b));
}

static inline float vec_xz_length(sc_vec3 v) {
    return sqrtf(v.x * v.x + v.z * v.z);
}

static inline float vec_xz_distance(sc_vec3 a, sc_vec3 b) {
    return vec_xz_length(vec_sub(a, b));
}

/* Length 1, or zero for a vector too short to have a direction. */
static inline sc_vec3 vec_normalize(sc_vec3 v) {
    const float length = vec_length(v);
    return length > 1e-12f ? vec_scale(v, 1 / length) : vec3(0, 0, 0);
}

static inline bool vec_is_finite(sc_vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/* An axis-aligned bounding box. */
typedef struct sc_aabb {
    sc_vec3 low, high;
} sc_aabb;

static inline sc_aabb aabb_around(sc_vec3 centre, float reach) {
    const sc_vec3 half = vec3(reach, reach, reach);
    return (sc_aabb){vec_sub(centre, half), vec_add(centre, half)};
}

static inline sc_aabb aabb_union(sc_aabb a, sc_aabb b) {
    return (sc_aabb){vec_min(a.low, b.low), vec_max(a.high, b.high)};
}

static inline bool aabb_overlaps(sc_aabb a, sc_aabb b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y &&
           b.low.y <= a.high.y && a.low.z <= b.high.z && b.low.z <= a.high.z;
}

#endif
