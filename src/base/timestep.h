/* Time in whole ticks, and values that ease from one tick to the next. */
#ifndef SC_BASE_TIMESTEP_H
#define SC_BASE_TIMESTEP_H

#include "sconce.h"

#define SC_DT (1.0f / SC_TICK_RATE)

/* The nearest whole number of ticks to a time that is not negative. */
static inline int32_t to_ticks(float seconds) {
    return (int32_t)(seconds * SC_TICK_RATE + 0.5f);
}

static inline float to_seconds(int32_t ticks) {
    return (float)ticks / SC_TICK_RATE;
}

/* The fraction of a gap that one tick closes at this rate: 1 - exp(-rate / 60). */
float sc_ease_fraction(float rate);

/* One tick nearer the target. It arrives, rather than creeping on through the denormals. */
float sc_ease_by(float value, float target, float fraction);
float sc_ease_degrees_by(float angle, float target, float fraction);
float sc_ease(float value, float target, float rate);
float sc_ease_degrees(float angle, float target, float rate);
sc_vec3 sc_ease_vec(sc_vec3 value, sc_vec3 target, float rate);

#endif
