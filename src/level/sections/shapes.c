#include "level/sections/shapes.h"

#include "base/dvec3.h"

typedef struct shape {
    reader *in;
    pile *facets;
    extent box;
    sc_vec3 up;
} shape;

/* A point of the side view, as shares of the length and of the height. */
typedef struct share {
    double along, high;
} share;

/* Exact at both ends, so that flush solids meet without a crack. */
static double between(double low, double high, double fraction) {
    return fraction == 1 ? high : low + (high - low) * fraction;
}

static sc_point corner_at(const shape *solid, share at, double across) {
    const extent box = solid->box;
    const double along = solid->up.x + solid->up.z > 0 ? at.along : 1 - at.along;
    return (sc_point){between(box.low.x, box.high.x, solid->up.x != 0 ? along : across),
                      between(box.low.y, box.high.y, at.high),
                      between(box.low.z, box.high.z, solid->up.x != 0 ? across : along)};
}

/* The face across the whole width, on one edge of the side view, taken clockwise. */
static void add_band(const shape *solid, share from, share to) {
    const sc_point corners[] = {corner_at(solid, from, 0), corner_at(solid, to, 0),
                                corner_at(solid, to, 1), corner_at(solid, from, 1)};
    const sc_vec3 outward = vec_raise(vec_scale(solid->up, (float)(from.high - to.high)),
                                      (float)(to.along - from.along));
    facets_add_face(solid->in, solid->facets, corners, 4, point_of(outward), BARE_STONE);
}

static void add_sides(const shape *solid, const share *outline, size_t count) {
    for (int32_t side = 0; side < 2; side++) {
        const double sign = side ? 1 : -1;
        const sc_point outward = {solid->up.x != 0 ? 0 : sign, 0, solid->up.x != 0 ? sign : 0};
        sc_point corners[4];
        for (size_t i = 0; i < count; i++) {
            corners[i] = corner_at(solid, outline[i], side);
        }
        facets_add_face(solid->in, solid->facets, corners, count, outward, BARE_STONE);
    }
}

static void add_back_and_bottom(const shape *solid) {
    add_band(solid, (share){1, 1}, (share){1, 0});
    add_band(solid, (share){1, 0}, (share){0, 0});
}

void add_stairs(reader *in, pile *facets, extent box, sc_vec3 up, uint32_t steps) {
    const shape solid = {in, facets, box, up};
    for (uint32_t i = 0; i < steps; i++) {
        const double near = (double)i / steps;
        const double far = (double)(i + 1) / steps;
        add_band(&solid, (share){near, far}, (share){far, far});
        add_band(&solid, (share){near, near}, (share){near, far});
        add_sides(&solid, (const share[]){{near, 0}, {near, far}, {far, far}, {far, 0}}, 4);
    }
    add_back_and_bottom(&solid);
}

void add_ramp(reader *in, pile *facets, extent box, sc_vec3 up) {
    const shape solid = {in, facets, box, up};
    add_band(&solid, (share){0, 0}, (share){1, 1});
    add_sides(&solid, (const share[]){{0, 0}, {1, 1}, {1, 0}}, 3);
    add_back_and_bottom(&solid);
}
