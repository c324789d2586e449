/* An affine transform: a thing's origin and its own axes, in the world. */
#ifndef SC_BASE_TRANSFORM_H
#define SC_BASE_TRANSFORM_H

#include "base/trig.h"
#include "base/vec.h"

typedef struct sc_transform {
    sc_vec3 at;
    sc_vec3 x, y, z; /* its left, its up and its front */
} sc_transform;

static inline sc_transform transform_at(sc_vec3 at) {
    return (sc_transform){at, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
}

static inline sc_vec3 transform_vector(const sc_transform *s, sc_vec3 v) {
    return vec_mul_add(vec_mul_add(vec_scale(s->x, v.x), s->y, v.y), s->z, v.z);
}

static inline sc_vec3 transform_point(const sc_transform *s, sc_vec3 point) {
    return vec_add(s->at, transform_vector(s, point));
}

static inline sc_transform transform_move(sc_transform s, sc_vec3 offset) {
    s.at = transform_point(&s, offset);
    return s;
}

static inline sc_transform transform_stretch(sc_transform s, sc_vec3 by) {
    return (sc_transform){s.at, vec_scale(s.x, by.x), vec_scale(s.y, by.y), vec_scale(s.z, by.z)};
}

static inline sc_transform transform_scale(sc_transform s, float by) {
    return transform_stretch(s, vec3(by, by, by));
}

/* Turns the first axis toward the second. */
static inline void turn_axes(sc_vec3 *first, sc_vec3 *second, float degrees) {
    if (degrees != 0) {
        const float sine = sc_sin_degrees(degrees);
        const float cosine = sc_cos_degrees(degrees);
        const sc_vec3 turned = vec_mul_add(vec_scale(*first, cosine), *second, sine);
        *second = vec_mul_add(vec_scale(*second, cosine), *first, -sine);
        *first = turned;
    }
}

/* In degrees about its own axes: y turns it left, then x tips it forward, then z tips it right. */
static inline sc_transform transform_turn(sc_transform s, sc_vec3 degrees) {
    turn_axes(&s.z, &s.x, degrees.y);
    turn_axes(&s.y, &s.z, degrees.x);
    turn_axes(&s.x, &s.y, degrees.z);
    return s;
}

static inline sc_transform transform_facing(sc_vec3 at, float yaw) {
    return transform_turn(transform_at(at), vec3(0, yaw, 0));
}

#endif
