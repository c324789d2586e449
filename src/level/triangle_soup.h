/* Triangles on their way from a file into the world. */
#ifndef LEVEL_TRIANGLE_SOUP_H
#define LEVEL_TRIANGLE_SOUP_H

#include "level/level.h"
#include "level/parser.h"

typedef struct paint {
    level_colour colour;
    uint8_t surface;
} paint;

#define BARE_STONE ((paint){LEVEL_STONE, SC_ZONE_NONE})

/* A triangle as a file gives it. */
typedef struct facet {
    sc_point corners[3];
    paint paint;
} facet;

typedef struct extent {
    sc_point low, high;
} extent;

#define NO_EXTENT ((extent){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}})

/* Applied in this order. */
typedef struct placement {
    bool z_up;
    double scale;
    float yaw;
    sc_point at;
} placement;

#define IN_PLACE ((placement){.scale = 1})

/* Triangles as the world takes them, and as a recording holds them. */
typedef struct soup {
    sc_point at;
    sc_vec3 *corners; /* three a triangle, relative to `at` */
    level_colour *colours;
    uint8_t *surfaces;
    uint32_t count;
} soup;

extent extent_join(extent a, extent b);
double extent_widest(extent box);

/* Where the facets end up, not counting the placement's `at`. */
extent facets_extent(const facet *facets, size_t count, const placement *how);

/* Corners are measured from `centre`, itself relative to the placement's `at`. */
soup soup_make(reader *in, pool *owner, const facet *facets, size_t count, const placement *how,
               sc_point centre);

/* A centre from which floats lose little: zero, unless the box is far from there. */
sc_point soup_centre(extent box);

/* Twice the area, along the normal. */
sc_point facet_span(const facet *face);

/* Adds a flat, convex face of 3 or 4 corners, wound to face `outward`. */
void facets_add_face(reader *in, pile *facets, const sc_point *corners, size_t count,
                     sc_point outward, paint finish);

#endif
