/* Arithmetic on three doubles, for the few sums that floats would spoil. */
#ifndef SC_BASE_DVEC3_H
#define SC_BASE_DVEC3_H

#include "sconce.h"

static inline sc_point dvec3_of(sc_vec3 v) {
    return (sc_point){(double)v.x, (double)v.y, (double)v.z};
}

static inline sc_point dvec3_add(sc_point a, sc_point b) {
    return (sc_point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline sc_point dvec3_sub(sc_point a, sc_point b) {
    return (sc_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline sc_point dvec3_scale(sc_point a, double factor) {
    return (sc_point){a.x * factor, a.y * factor, a.z * factor};
}

static inline sc_point dvec3_min(sc_point a, sc_point b) {
    return (sc_point){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

static inline sc_point dvec3_max(sc_point a, sc_point b) {
    return (sc_point){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}

static inline double dvec3_dot(sc_point a, sc_point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline sc_point dvec3_cross(sc_point a, sc_point b) {
    return (sc_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
