#include "base/timestep.h"

#include "base/trig.h"
#include "base/vec.h"

static const float ARRIVED = 1e-6f;

float sc_ease_fraction(float rate) {
    return 1 - sc_exp(-rate * SC_DT);
}

float sc_ease_by(float value, float target, float fraction) {
    const float next = lerpf(value, target, fraction);
    const bool stalled = next == value && fraction > 0; /* the step is below the value's last bit */
    return stalled || fabsf(target - next) < ARRIVED ? target : next;
}

float sc_ease(float value, float target, float rate) {
    return sc_ease_by(value, target, sc_ease_fraction(rate));
}

float sc_ease_degrees_by(float angle, float target, float fraction) {
    const float start = target - sc_wrap_degrees(target - angle);
    return sc_wrap_degrees(sc_ease_by(start, target, fraction));
}

float sc_ease_degrees(float angle, float target, float rate) {
    return sc_ease_degrees_by(angle, target, sc_ease_fraction(rate));
}

sc_vec3 sc_ease_vec(sc_vec3 value, sc_vec3 target, float rate) {
    const float fraction = sc_ease_fraction(rate);
    return vec3(sc_ease_by(value.x, target.x, fraction), sc_ease_by(value.y, target.y, fraction),
                sc_ease_by(value.z, target.z, fraction));
}
