/* Arithmetic on a flat picture, where x runs right and y runs down. */
#ifndef RASTER_DRAW2D_VEC2_H
#define RASTER_DRAW2D_VEC2_H

#include <math.h>

#include "base/scalar.h"
#include "sconce.h"

typedef struct point {
    float x, y;
} point;

static inline point xy(float x, float y) {
    return (point){x, y};
}

static inline point point_add(point a, point b) {
    return xy(a.x + b.x, a.y + b.y);
}

static inline point point_sub(point a, point b) {
    return xy(a.x - b.x, a.y - b.y);
}

static inline point point_shift(point p, float right, float down) {
    return xy(p.x + right, p.y + down);
}

/* from + direction * amount */
static inline point point_along(point from, point direction, float amount) {
    return xy(from.x + direction.x * amount, from.y + direction.y * amount);
}

static inline point point_lerp(point from, point to, float fraction) {
    return point_along(from, point_sub(to, from), fraction);
}

static inline float point_dot(point a, point b) {
    return a.x * b.x + a.y * b.y;
}

static inline float point_cross(point a, point b) {
    return a.x * b.y - a.y * b.x;
}

static inline float point_length(point p) {
    return sqrtf(point_dot(p, p));
}

/* Length 1. A vector too short to have a direction gives +x. */
static inline point point_unit(point p) {
    const float length = point_length(p);
    return length > 1e-6f ? xy(p.x / length, p.y / length) : xy(1, 0);
}

/* A quarter turn clockwise, as the picture is seen. */
static inline point point_across(point p) {
    return xy(-p.y, p.x);
}

typedef struct rect {
    float left, top, right, bottom;
} rect;

static inline rect rect_at(float left, float top, float width, float height) {
    return (rect){left, top, left + width, top + height};
}

static inline rect rect_around(point centre, float width, float height) {
    return rect_at(centre.x - width / 2, centre.y - height / 2, width, height);
}

static inline rect rect_grow(rect r, float margin) {
    return (rect){r.left - margin, r.top - margin, r.right + margin, r.bottom + margin};
}

static inline rect rect_shift(rect r, float right, float down) {
    return (rect){r.left + right, r.top + down, r.right + right, r.bottom + down};
}

static inline rect rect_join(rect a, rect b) {
    return (rect){minf(a.left, b.left), minf(a.top, b.top), maxf(a.right, b.right),
                  maxf(a.bottom, b.bottom)};
}

static inline bool rect_overlaps(rect a, rect b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static inline float rect_width(rect r) {
    return r.right - r.left;
}

static inline float rect_height(rect r) {
    return r.bottom - r.top;
}

static inline point rect_centre(rect r) {
    return xy((r.left + r.right) / 2, (r.top + r.bottom) / 2);
}

#endif
