/* Small helpers on single numbers. */
#ifndef SC_BASE_SCALAR_H
#define SC_BASE_SCALAR_H

#include <stdbool.h>
#include <stdint.h>

#include "base/compiler.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Unlike fminf and fmaxf, these treat -0 and +0 alike on every processor. */
static inline float minf(float a, float b) {
    return a < b ? a : b;
}

static inline float maxf(float a, float b) {
    return a > b ? a : b;
}

static inline float clampf(float value, float low, float high) {
    return minf(maxf(value, low), high);
}

static inline int32_t mini(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t maxi(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t clampi(int32_t value, int32_t low, int32_t high) {
    return mini(maxi(value, low), high);
}

static inline float lerpf(float from, float to, float fraction) {
    return from + (to - from) * fraction;
}

/* 0 to 1 with a level start and end. */
static inline float smoothstep(float fraction) {
    const float t = clampf(fraction, 0, 1);
    return t * t * (3 - 2 * t);
}

/* A set of bits, 32 to a word. */
static inline bool bit_is_set(const uint32_t *words, uint32_t bit) {
    return (words[bit / 32] >> (bit % 32)) & 1U;
}

static inline void bit_set(uint32_t *words, uint32_t bit, bool on) {
    words[bit / 32] = (words[bit / 32] & ~(1U << (bit % 32))) | (uint32_t)on << (bit % 32);
}

#endif
