/* Random numbers that are the same on every run: the seed is a position or a number, never a
 * clock. */
#ifndef SC_BASE_RNG_H
#define SC_BASE_RNG_H

#include "base/hash.h"
#include "base/vec.h"

typedef struct sc_rng {
    uint64_t seed;
} sc_rng;

static inline sc_rng rng_of(int64_t first, int64_t second) {
    return (sc_rng){sc_mix64(sc_mix64((uint64_t)first + 1) + (uint64_t)second)};
}

static inline sc_rng rng_at(sc_vec3 place) {
    return rng_of((int64_t)(place.x * 64) * 4099 + (int64_t)(place.y * 64),
                  (int64_t)(place.z * 64));
}

/* A generator for one of the many parts of a thing. */
static inline sc_rng rng_within(sc_rng whole, int64_t index) {
    return rng_of((int64_t)(whole.seed >> 8), index);
}

/* In [low, high). Each `throw_number` is independent, so the order of the calls does not matter. */
static inline float rng_range(sc_rng d, uint32_t throw_number, float low, float high) {
    return lerpf(low, high, (float)(sc_mix64(d.seed + throw_number) >> 40) / 0x1p24f);
}

/* From -1 to 1, drifting to a new value every `period` ticks. */
static inline float rng_noise(sc_rng d, int32_t tick, int32_t period) {
    const uint32_t step = (uint32_t)(tick / period);
    return lerpf(rng_range(d, step, -1, 1), rng_range(d, step + 1, -1, 1),
                 smoothstep((float)(tick % period) / (float)period));
}

/* From 0 up to 1, over and over. */
static inline float cycle_of(int32_t tick, int32_t period) {
    return (float)(tick % period) / (float)period;
}

#endif
