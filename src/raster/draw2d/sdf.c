/* The distance functions. */
#include "raster/draw2d/sdf.h"

#define TINY 1e-6f

sdf_shape_t sdf_box(rect_t bounds, float corner_radius) {
    const float radius = minf(corner_radius, minf(rect_width(bounds), rect_height(bounds)) / 2);
    const rect_t core = rect_grow(bounds, -radius);
    return (sdf_shape_t){SDF_BOX, .a = {core.left, core.top}, .b = {core.right, core.bottom},
                         .grown = radius};
}

sdf_shape_t sdf_disc(vec2_t centre, float radius) {
    return sdf_limb(centre, radius, centre, radius);
}

sdf_shape_t sdf_oval(vec2_t centre, vec2_t radii, vec2_t axis) {
    return (sdf_shape_t){SDF_OVAL, .a = centre, .b = {maxf(radii.x, TINY), maxf(radii.y, TINY)},
                         .c = vec2_normalize(axis)};
}

sdf_shape_t sdf_triangle(vec2_t a, vec2_t b, vec2_t c) {
    return (sdf_shape_t){SDF_TRIANGLE, .a = a, .b = b, .c = c};
}

sdf_shape_t sdf_line(vec2_t from, vec2_t to, float width) {
    return sdf_limb(from, width / 2, to, width / 2);
}

sdf_shape_t sdf_limb(vec2_t from, float from_radius, vec2_t to, float to_radius) {
    return (sdf_shape_t){SDF_LINE, .a = from, .b = to, .grown = from_radius,
                         .taper = to_radius - from_radius};
}

sdf_shape_t sdf_placed(sdf_shape_t shape, float scale, vec2_t offset) {
    const bool oval = shape.kind == SDF_OVAL;
    shape.a = vec2_mul_add(offset, shape.a, scale);
    shape.b = vec2_mul_add(oval ? xy(0, 0) : offset, shape.b, scale);
    shape.c = oval ? shape.c : vec2_mul_add(offset, shape.c, scale);
    shape.grown *= scale;
    shape.taper *= scale;
    shape.stroke *= scale;
    shape.blur *= scale;
    return shape;
}

static rect_t spot(vec2_t at) {
    return rect_around(at, 0, 0);
}

rect_t sdf_bounds(const sdf_shape_t *shape) {
    rect_t core = rect_union(spot(shape->a), spot(shape->b));
    if (shape->kind == SDF_TRIANGLE) {
        core = rect_union(core, spot(shape->c));
    } else if (shape->kind == SDF_OVAL) {
        const vec2_t radii = shape->b;
        const vec2_t axis = shape->c;
        core = rect_around(shape->a, 2 * vec2_length(xy(radii.x * axis.x, radii.y * axis.y)),
                           2 * vec2_length(xy(radii.x * axis.y, radii.y * axis.x)));
    }
    return rect_grow(core, shape->grown + maxf(shape->taper, 0));
}

static float box_distance(vec2_t low, vec2_t high, vec2_t at) {
    const vec2_t beyond = {maxf(low.x - at.x, at.x - high.x), maxf(low.y - at.y, at.y - high.y)};
    return beyond.x > 0 && beyond.y > 0 ? vec2_length(beyond) : maxf(beyond.x, beyond.y);
}

static float line_distance(vec2_t from, vec2_t to, float taper, vec2_t at) {
    const vec2_t line = vec2_sub(to, from);
    const vec2_t offset = vec2_sub(at, from);
    const float along = clampf(vec2_dot(offset, line) / maxf(vec2_dot(line, line), TINY), 0, 1);
    return vec2_length(vec2_mul_add(offset, line, -along)) - taper * along;
}

/* One step of Newton's method toward the place where the point's share of the radii is 1. Off
 * the tip of a thin oval that falls short, so it is never less than the distance from its box. */
static float oval_distance(const sdf_shape_t *oval, vec2_t at) {
    const vec2_t radii = oval->b;
    const vec2_t offset = vec2_sub(at, oval->a);
    const vec2_t own = {vec2_dot(offset, oval->c), vec2_cross(oval->c, offset)};
    const vec2_t fraction = {own.x / radii.x, own.y / radii.y};
    const float size = vec2_length(fraction);
    if (size < TINY) {
        return -minf(radii.x, radii.y);
    }
    return maxf((size - 1) * size / vec2_length(xy(fraction.x / radii.x, fraction.y / radii.y)),
                box_distance(xy(-radii.x, -radii.y), radii, own));
}

static float triangle_distance(const sdf_shape_t *triangle, vec2_t at) {
    const vec2_t corners[] = {triangle->a, triangle->b, triangle->c, triangle->a};
    float nearest = INFINITY;
    int32_t turns = 0;
    for (size_t i = 0; i < 3; i++) {
        const float side =
            vec2_cross(vec2_sub(corners[i + 1], corners[i]), vec2_sub(at, corners[i]));
        turns += (side > 0) - (side < 0);
        nearest = minf(nearest, line_distance(corners[i], corners[i + 1], 0, at));
    }
    return turns == 3 || turns == -3 ? -nearest : nearest;
}

static float core_distance(const sdf_shape_t *shape, vec2_t at) {
    switch (shape->kind) {
    case SDF_BOX:
        return box_distance(shape->a, shape->b, at);
    case SDF_LINE:
        return line_distance(shape->a, shape->b, shape->taper, at);
    case SDF_OVAL:
        return oval_distance(shape, at);
    default:
        return triangle_distance(shape, at);
    }
}

float sdf_distance(const sdf_shape_t *shape, vec2_t at) {
    const float distance = core_distance(shape, at) - shape->grown;
    return shape->stroke > 0 ? maxf(distance, -distance - shape->stroke) : distance;
}

sdf_bound_t sdf_distance_bound(const sdf_shape_t *shape) {
    if (shape->kind == SDF_OVAL) {
        const float fraction = minf(shape->b.x, shape->b.y) / maxf(shape->b.x, shape->b.y);
        return (sdf_bound_t){fraction, (fabsf(shape->grown) + shape->stroke) * (1 - fraction)};
    }
    const float length = maxf(vec2_length(vec2_sub(shape->b, shape->a)), TINY);
    return (sdf_bound_t){length / (length + fabsf(shape->taper)), 0};
}
