/* What is known of a strip of fragments before they are lit: place, colour and lie.
 *
 * Each step of shading runs over a whole strip before the next begins. One vector alone is a long
 * chain of roots and reads, and a short loop lets the processor work on several chains at once. */
#ifndef RASTER_KERNEL_SURFACE_H
#define RASTER_KERNEL_SURFACE_H

#include "raster/kernel/project.h"

enum {
    STRIP_COLUMNS = 16,
    STRIP_ROWS = 10,
    STRIP_SIZE = STRIP_COLUMNS * STRIP_ROWS,
    STRIP_VECTORS = STRIP_SIZE / LANES
};

/* A fragment is the samples of one pixel that show one surface. */
typedef struct fragments {
    floats x, y, nearness; /* at the middle of those samples */
    words paint, facing;
} fragments;

typedef struct surface {
    triples point;
    triples sight;   /* the way from the lens to the point, 1 long along the lens's axis */
    floats distance; /* along that axis */
    triples normal;
    triples bumped; /* the normal, as the pattern tilts it */
    triples colour;
    triples light; /* until lights are added, its red holds what the surface gives off */
    floats gloss;
    mask lit, moves;
} surface;

typedef struct strip {
    fragments sources[STRIP_VECTORS];
    surface surfaces[STRIP_VECTORS];
    words colours[STRIP_VECTORS]; /* packed, with how much ink each takes in the top byte */
    int32_t count;                /* of vectors */
    sc_box extent;                /* round all that is lit */
} strip;

INLINE mask is_solid(const fragments *from) {
    return from->paint >> 24 != (uint32_t)BACKDROP_MATERIAL;
}

INLINE floats normal_part(words facing, int32_t index) {
    return to_floats((ints)(facing << (24 - 8 * index)) >> 24) * (1.0f / NORMAL_STEPS);
}

INLINE void locate(const viewport *port, const fragments *from, surface *at) {
    const lens *view = &port->view;
    const float pixel = 1 / port->zoom;
    const triples aside = along(scaled(spread(view->right), (from->x - port->centre_x) * pixel),
                                spread(view->up), (port->centre_y - from->y) * pixel);
    const triples sight =
        view->orthographic ? spread(view->forward) : plus(spread(view->forward), aside);
    const triples start = view->orthographic ? plus(spread(view->eye), aside) : spread(view->eye);
    const floats distance = flip_depth(port, from->nearness);
    const triples normal = {normal_part(from->facing, 0), normal_part(from->facing, 1),
                            normal_part(from->facing, 2)};
    at->point = along(start, sight, distance);
    at->sight = sight;
    at->distance = distance;
    at->normal = normal;
    at->bumped = normal;
    at->colour = unpack_colour(from->paint);
    at->light = spread(vec3(0, 0, 0));
    at->gloss = splat(0);
    at->lit = is_solid(from);
    at->moves = (ints)from->facing < 0;
}

static void locate_strip(const viewport *shared_port, strip *span) {
    const viewport port = *shared_port; /* a copy, which the compiler knows to be constant */
    triples low = spread(NO_BOX.low);
    triples high = spread(NO_BOX.high);
    for (int32_t i = 0; i < span->count; i++) {
        surface *at = &span->surfaces[i];
        locate(&port, &span->sources[i], at);
        /* A backdrop's lane is made NaN, which `lesser` and `greater` pass over. */
        const triples point = {or_nan(at->lit, at->point.x), or_nan(at->lit, at->point.y),
                               or_nan(at->lit, at->point.z)};
        low = (triples){lesser(point.x, low.x), lesser(point.y, low.y), lesser(point.z, low.z)};
        high =
            (triples){greater(point.x, high.x), greater(point.y, high.y), greater(point.z, high.z)};
    }
    span->extent = (sc_box){{least_lane(low.x), least_lane(low.y), least_lane(low.z)},
                            {-least_lane(-high.x), -least_lane(-high.y), -least_lane(-high.z)}};
}

#endif
