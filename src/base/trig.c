/* Each function reduces its argument, then sums a Taylor series in doubles, far enough that the
 * error is below a float's last bit. */
#include "base/trig.h"

#include "base/vec.h"

static const double PI = 3.14159265358979323846;
static const double LN_2 = 0.69314718055994530942;

/* Sums a polynomial whose highest power comes first. */
static inline double polynomial(double x, const double *terms, size_t count) {
    double sum = 0;
    SC_GCC_PRAGMA(GCC unroll 9)
    for (size_t i = 0; i < count; i++) {
        sum = sum * x + terms[i];
    }
    return sum;
}

static const double SINE_TERMS[] = {
    1.0 / 6227020800, -1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1};

/* The radians, within a right angle of 0, that have the same sine. */
static inline double reduce_turns(double turns) {
    double part = turns - floor(turns + 0.5);
    if (fabs(part) > 0.25) {
        part = copysign(0.5, part) - part;
    }
    return part * (2 * PI);
}

static float sine_of_turns(double turns) {
    const double x = reduce_turns(turns);
    return (float)(x * polynomial(x * x, SINE_TERMS, COUNT_OF(SINE_TERMS)));
}

float sc_sin(float radians) {
    return sine_of_turns((double)radians / (2 * PI));
}

float sc_cos(float radians) {
    return sine_of_turns((double)radians / (2 * PI) + 0.25);
}

float sc_sin_degrees(float degrees) {
    return sine_of_turns((double)degrees / 360);
}

float sc_cos_degrees(float degrees) {
    return sine_of_turns((double)degrees / 360 + 0.25);
}

#ifdef SC_GNU_C

/* One lane for an angle's sine, and one for its cosine. */
typedef double double_pair_t __attribute__((vector_size(16)));
typedef int64_t mask_pair_t __attribute__((vector_size(16)));

static inline double_pair_t pair_select(mask_pair_t mask, double_pair_t yes, double_pair_t no) {
    return (double_pair_t)((mask & (mask_pair_t)yes) | (~mask & (mask_pair_t)no));
}

/* As reduce_turns. Adding a large number and taking it away again rounds to a whole one. */
static inline double_pair_t reduce_pair(double_pair_t turns) {
    static const double ROUNDER = 0x1.8p52;
    const double_pair_t shifted = turns + 0.5;
    const double_pair_t nearest = shifted + ROUNDER - ROUNDER;
    const double_pair_t part = turns - pair_select(nearest > shifted, nearest - 1, nearest);
    const double_pair_t folded = pair_select(part > 0.25, 0.5 - part, part);
    return pair_select(part < -0.25, -0.5 - part, folded) * (2 * PI);
}

/* Each term waits for the one before, so the series take a term each in turn. */
void sc_sin_cos_degrees(const float degrees[SC_TRIG_BATCH], float sines[SC_TRIG_BATCH],
                        float cosines[SC_TRIG_BATCH]) {
    double_pair_t x[SC_TRIG_BATCH];
    double_pair_t sums[SC_TRIG_BATCH];
    SC_GCC_PRAGMA(GCC unroll 4)
    for (size_t i = 0; i < SC_TRIG_BATCH; i++) {
        const double turns = (double)degrees[i] / 360;
        x[i] = reduce_pair((double_pair_t){turns, turns + 0.25});
        sums[i] = (double_pair_t){SINE_TERMS[0], SINE_TERMS[0]};
    }
    SC_GCC_PRAGMA(GCC unroll 6)
    for (size_t term = 1; term < COUNT_OF(SINE_TERMS); term++) {
        SC_GCC_PRAGMA(GCC unroll 4)
        for (size_t i = 0; i < SC_TRIG_BATCH; i++) {
            sums[i] = sums[i] * (x[i] * x[i]) + SINE_TERMS[term];
        }
    }
    SC_GCC_PRAGMA(GCC unroll 4)
    for (size_t i = 0; i < SC_TRIG_BATCH; i++) {
        const double_pair_t both = x[i] * sums[i];
        sines[i] = (float)both[0];
        cosines[i] = (float)both[1];
    }
}

#else

void sc_sin_cos_degrees(const float degrees[SC_TRIG_BATCH], float sines[SC_TRIG_BATCH],
                        float cosines[SC_TRIG_BATCH]) {
    for (size_t i = 0; i < SC_TRIG_BATCH; i++) {
        sines[i] = sc_sin_degrees(degrees[i]);
        cosines[i] = sc_cos_degrees(degrees[i]);
    }
}

#endif

/* For a ratio from 0 to 1. */
static double arctangent(double ratio) {
    static const double TERMS[] = {1.0 / 17, -1.0 / 15, 1.0 / 13, -1.0 / 11, 1.0 / 9,
                                   -1.0 / 7, 1.0 / 5,   -1.0 / 3, 1};
    static const double TAN_EIGHTH_PI = 0.41421356237309504880;
    const bool shifted = ratio > TAN_EIGHTH_PI;
    const double x = shifted ? (ratio - 1) / (ratio + 1) : ratio;
    return (shifted ? PI / 4 : 0) + x * polynomial(x * x, TERMS, COUNT_OF(TERMS));
}

static double angle_of(float y, float x) {
    const double across = fabs((double)x);
    const double up = fabs((double)y);
    if (across == 0 && up == 0) {
        return 0;
    }
    double angle = up > across ? PI / 2 - arctangent(across / up) : arctangent(up / across);
    if (x < 0) {
        angle = PI - angle;
    }
    return y < 0 ? -angle : angle;
}

float sc_atan2(float y, float x) {
    return (float)angle_of(y, x);
}

float sc_exp(float x) {
    static const double TERMS[] = {1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24,
                                   1.0 / 6,     1.0 / 2,    1,         1};
    if (x < -87) {
        return 0; /* rather than a denormal */
    }
    const double power = (double)minf(x, 88);
    if (fabs(power) < LN_2 / 2) {
        return (float)polynomial(power, TERMS, COUNT_OF(TERMS));
    }
    const double doublings = floor(power / LN_2 + 0.5);
    const double rest = power - doublings * LN_2;
    return (float)ldexp(polynomial(rest, TERMS, COUNT_OF(TERMS)), (int)doublings);
}

float sc_wrap_degrees(float degrees) {
    if (degrees > -180 && degrees <= 180) {
        return degrees;
    }
    const float rest = fmodf(degrees, 360) + 0.0f; /* exact, like sqrt; adding 0 turns -0 into 0 */
    if (rest > 180) {
        return rest - 360;
    }
    return rest > -180 ? rest : rest + 360;
}

sc_vec3 sc_yaw_direction(float yaw) {
    return vec3(sc_sin_degrees(yaw), 0, sc_cos_degrees(yaw));
}

float sc_direction_yaw(sc_vec3 direction) {
    return (float)(angle_of(direction.x, direction.z) * (180 / PI));
}

float sc_slope_degrees(sc_vec3 normal) {
    return (float)(angle_of(vec_xz_length(normal), normal.y) * (180 / PI));
}
