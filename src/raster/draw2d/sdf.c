/* The distance functions. */
#include "raster/draw2d/sdf.h"

#define TINY 1e-6f

shape shape_box(rect bounds, float corner_radius) {
    const float radius = minf(corner_radius, minf(rect_width(bounds), rect_height(bounds)) / 2);
    const rect core = rect_grow(bounds, -radius);
    return (shape){SHAPE_BOX, .a = {core.left, core.top}, .b = {core.right, core.bottom},
                   .grown = radius};
}

shape shape_disc(point centre, float radius) {
    return shape_limb(centre, radius, centre, radius);
}

shape shape_oval(point centre, point radii, point axis) {
    return (shape){SHAPE_OVAL, .a = centre, .b = {maxf(radii.x, TINY), maxf(radii.y, TINY)},
                   .c = point_unit(axis)};
}

shape shape_triangle(point a, point b, point c) {
    return (shape){SHAPE_TRIANGLE, .a = a, .b = b, .c = c};
}

shape shape_line(point from, point to, float width) {
    return shape_limb(from, width / 2, to, width / 2);
}

shape shape_limb(point from, float from_radius, point to, float to_radius) {
    return (shape){SHAPE_LINE, .a = from, .b = to, .grown = from_radius,
                   .taper = to_radius - from_radius};
}

shape shape_placed(shape figure, float scale, point offset) {
    const bool oval = figure.kind == SHAPE_OVAL;
    figure.a = point_along(offset, figure.a, scale);
    figure.b = point_along(oval ? xy(0, 0) : offset, figure.b, scale);
    figure.c = oval ? figure.c : point_along(offset, figure.c, scale);
    figure.grown *= scale;
    figure.taper *= scale;
    figure.stroke *= scale;
    figure.blur *= scale;
    return figure;
}

static rect spot(point at) {
    return rect_around(at, 0, 0);
}

rect shape_bounds(const shape *figure) {
    rect core = rect_join(spot(figure->a), spot(figure->b));
    if (figure->kind == SHAPE_TRIANGLE) {
        core = rect_join(core, spot(figure->c));
    } else if (figure->kind == SHAPE_OVAL) {
        const point radii = figure->b;
        const point axis = figure->c;
        core = rect_around(figure->a, 2 * point_length(xy(radii.x * axis.x, radii.y * axis.y)),
                           2 * point_length(xy(radii.x * axis.y, radii.y * axis.x)));
    }
    return rect_grow(core, figure->grown + maxf(figure->taper, 0));
}

static float box_distance(point low, point high, point at) {
    const point beyond = {maxf(low.x - at.x, at.x - high.x), maxf(low.y - at.y, at.y - high.y)};
    return beyond.x > 0 && beyond.y > 0 ? point_length(beyond) : maxf(beyond.x, beyond.y);
}

static float line_distance(point from, point to, float taper, point at) {
    const point line = point_sub(to, from);
    const point offset = point_sub(at, from);
    const float along = clampf(point_dot(offset, line) / maxf(point_dot(line, line), TINY), 0, 1);
    return point_length(point_along(offset, line, -along)) - taper * along;
}

/* One step of Newton's method toward the place where the point's share of the radii is 1. Off
 * the tip of a thin oval that falls short, so it is never less than the distance from its box. */
static float oval_distance(const shape *oval, point at) {
    const point radii = oval->b;
    const point offset = point_sub(at, oval->a);
    const point own = {point_dot(offset, oval->c), point_cross(oval->c, offset)};
    const point share = {own.x / radii.x, own.y / radii.y};
    const float size = point_length(share);
    if (size < TINY) {
        return -minf(radii.x, radii.y);
    }
    return maxf((size - 1) * size / point_length(xy(share.x / radii.x, share.y / radii.y)),
                box_distance(xy(-radii.x, -radii.y), radii, own));
}

static float triangle_distance(const shape *triangle, point at) {
    const point corners[] = {triangle->a, triangle->b, triangle->c, triangle->a};
    float nearest = INFINITY;
    int32_t turns = 0;
    for (size_t i = 0; i < 3; i++) {
        const float side =
            point_cross(point_sub(corners[i + 1], corners[i]), point_sub(at, corners[i]));
        turns += (side > 0) - (side < 0);
        nearest = minf(nearest, line_distance(corners[i], corners[i + 1], 0, at));
    }
    return turns == 3 || turns == -3 ? -nearest : nearest;
}

static float core_distance(const shape *figure, point at) {
    switch (figure->kind) {
    case SHAPE_BOX:
        return box_distance(figure->a, figure->b, at);
    case SHAPE_LINE:
        return line_distance(figure->a, figure->b, figure->taper, at);
    case SHAPE_OVAL:
        return oval_distance(figure, at);
    default:
        return triangle_distance(figure, at);
    }
}

float shape_distance(const shape *figure, point at) {
    const float distance = core_distance(figure, at) - figure->grown;
    return figure->stroke > 0 ? maxf(distance, -distance - figure->stroke) : distance;
}

certainty shape_certainty(const shape *figure) {
    if (figure->kind == SHAPE_OVAL) {
        const float share = minf(figure->b.x, figure->b.y) / maxf(figure->b.x, figure->b.y);
        return (certainty){share, (fabsf(figure->grown) + figure->stroke) * (1 - share)};
    }
    const float length = maxf(point_length(point_sub(figure->b, figure->a)), TINY);
    return (certainty){length / (length + fabsf(figure->taper)), 0};
}
