/* Triangles on their way from a file into the world. */
#ifndef LEVEL_TRIANGLE_SOUP_H
#define LEVEL_TRIANGLE_SOUP_H

#include "base/transform.h"
#include "level/level.h"
#include "level/parser.h"

typedef struct surface {
    sc_colour colour;
    uint8_t surface;
} surface_t;

#define DEFAULT_SURFACE ((surface_t){SC_STONE, SC_ZONE_NONE})

/* A triangle as a file gives it. */
typedef struct dtriangle {
    sc_point corners[3];
    surface_t surface;
} dtriangle_t;

typedef struct daabb {
    sc_point low, high;
} daabb_t;

#define EMPTY_DAABB ((daabb_t){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}})

/* Applied in this order. */
typedef struct placement {
    bool z_up;
    double scale;
    float yaw;
    sc_point at;
} placement_t;

#define IN_PLACE ((placement_t){.scale = 1})

/* Triangles as the world takes them, and as a recording holds them. */
typedef struct triangle_soup {
    sc_point at;
    sc_vec3 *corners; /* three a triangle, relative to `at` */
    sc_colour *colours;
    uint8_t *surfaces;
    uint32_t count;
} triangle_soup_t;

daabb_t daabb_union(daabb_t a, daabb_t b);
double daabb_longest_side(daabb_t box);
sc_point daabb_middle(daabb_t box);

/* Where it takes a point, and the three axes. */
sc_point placement_apply(const placement_t *placement, sc_point point);
sc_transform placement_axes(const placement_t *placement);

/* Where the triangles end up, not counting the placement's `at`. */
daabb_t dtriangles_bounds(const dtriangle_t *triangles, size_t count, const placement_t *placement);

/* Corners are measured from `centre`, itself relative to the placement's `at`. */
triangle_soup_t soup_make(parser_t *parser, sc_arena *owner, const dtriangle_t *triangles,
                          size_t count, const placement_t *placement, sc_point centre);

/* A centre from which floats lose little: zero, unless the box is far from there. */
sc_point soup_centre(daabb_t box);

/* Twice the area, along the normal. */
sc_point dtriangle_cross(const dtriangle_t *face);

/* Adds a flat, convex face of 3 or 4 corners, wound to face `outward`. */
void dtriangles_add_face(parser_t *parser, sc_array *triangles, const sc_point *corners,
                         size_t count, sc_point outward, surface_t surface);

#endif
