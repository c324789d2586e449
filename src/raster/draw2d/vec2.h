/* 2D vectors and rectangles, where x runs right and y runs down. */
#ifndef RASTER_DRAW2D_VEC2_H
#define RASTER_DRAW2D_VEC2_H

#include <math.h>

#include "base/scalar.h"
#include "sconce.h"

typedef struct vec2 {
    float x, y;
} vec2_t;

static inline vec2_t xy(float x, float y) {
    return (vec2_t){x, y};
}

static inline vec2_t vec2_add(vec2_t a, vec2_t b) {
    return xy(a.x + b.x, a.y + b.y);
}

static inline vec2_t vec2_sub(vec2_t a, vec2_t b) {
    return xy(a.x - b.x, a.y - b.y);
}

static inline vec2_t vec2_shift(vec2_t p, float right, float down) {
    return xy(p.x + right, p.y + down);
}

/* from + direction * amount */
static inline vec2_t vec2_mul_add(vec2_t from, vec2_t direction, float amount) {
    return xy(from.x + direction.x * amount, from.y + direction.y * amount);
}

static inline vec2_t vec2_lerp(vec2_t from, vec2_t to, float fraction) {
    return vec2_mul_add(from, vec2_sub(to, from), fraction);
}

static inline float vec2_dot(vec2_t a, vec2_t b) {
    return a.x * b.x + a.y * b.y;
}

static inline float vec2_cross(vec2_t a, vec2_t b) {
    return a.x * b.y - a.y * b.x;
}

static inline float vec2_length(vec2_t p) {
    return sqrtf(vec2_dot(p, p));
}

/* Length 1. A vector too short to have a direction gives +x. */
static inline vec2_t vec2_normalize(vec2_t p) {
    const float length = vec2_length(p);
    return length > 1e-6f ? xy(p.x / length, p.y / length) : xy(1, 0);
}

/* A quarter turn clockwise, as the picture is seen. */
static inline vec2_t vec2_perp(vec2_t p) {
    return xy(-p.y, p.x);
}

typedef struct rect {
    float left, top, right, bottom;
} rect_t;

static inline rect_t rect_at(float left, float top, float width, float height) {
    return (rect_t){left, top, left + width, top + height};
}

static inline rect_t rect_around(vec2_t centre, float width, float height) {
    return rect_at(centre.x - width / 2, centre.y - height / 2, width, height);
}

static inline rect_t rect_grow(rect_t r, float margin) {
    return (rect_t){r.left - margin, r.top - margin, r.right + margin, r.bottom + margin};
}

static inline rect_t rect_shift(rect_t r, float right, float down) {
    return (rect_t){r.left + right, r.top + down, r.right + right, r.bottom + down};
}

static inline rect_t rect_union(rect_t a, rect_t b) {
    return (rect_t){minf(a.left, b.left), minf(a.top, b.top), maxf(a.right, b.right),
                    maxf(a.bottom, b.bottom)};
}

static inline bool rect_overlaps(rect_t a, rect_t b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static inline float rect_width(rect_t r) {
    return r.right - r.left;
}

static inline float rect_height(rect_t r) {
    return r.bottom - r.top;
}

static inline vec2_t rect_centre(rect_t r) {
    return xy((r.left + r.right) / 2, (r.top + r.bottom) / 2);
}

#endif
