/* Trigonometry that gives the same bits everywhere, which the C library's does not. */
#ifndef SC_BASE_TRIG_H
#define SC_BASE_TRIG_H

#include "sconce.h"

#define SC_PI 3.14159265358979323846f

static inline float to_radians(float degrees) {
    return degrees * (SC_PI / 180);
}

static inline float to_degrees(float radians) {
    return radians * (180 / SC_PI);
}

float sc_sin(float radians);
float sc_cos(float radians);
float sc_atan2(float y, float x);
float sc_exp(float x);

/* Exact at every right angle. */
float sc_sin_degrees(float degrees);
float sc_cos_degrees(float degrees);

enum {
    SC_TRIG_BATCH = 4
};

/* The same bits as those two give, sooner. */
void sc_sin_cos_degrees(const float degrees[SC_TRIG_BATCH], float sines[SC_TRIG_BATCH],
                        float cosines[SC_TRIG_BATCH]);

/* The same angle, above -180 and up to 180. */
float sc_wrap_degrees(float degrees);

/* The unit vector that a yaw faces, and the yaw that faces along a vector. */
sc_vec3 sc_yaw_direction(float yaw);
float sc_direction_yaw(sc_vec3 direction);

/* A surface's angle from level, in degrees. */
float sc_slope_degrees(sc_vec3 normal);

#endif
