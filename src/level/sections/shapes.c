#include "level/sections/shapes.h"

#include "base/dvec3.h"

typedef struct block_shape {
    parser_t *parser;
    arena_array_t *triangles;
    daabb_t box;
    sc_vec3 up;
} block_shape_t;

/* A point of the side view, as fractions of the length and of the height. */
typedef struct profile_point {
    double along, high;
} profile_point_t;

/* Exact at both ends, so that flush solids meet without a crack. */
static double between(double low, double high, double fraction) {
    return fraction == 1 ? high : low + (high - low) * fraction;
}

static sc_point corner_at(const block_shape_t *solid, profile_point_t at, double across) {
    const daabb_t box = solid->box;
    const double along = solid->up.x + solid->up.z > 0 ? at.along : 1 - at.along;
    return (sc_point){between(box.low.x, box.high.x, solid->up.x != 0 ? along : across),
                      between(box.low.y, box.high.y, at.high),
                      between(box.low.z, box.high.z, solid->up.x != 0 ? across : along)};
}

/* The face across the whole width, on one edge of the side view, taken clockwise. */
static void add_band(const block_shape_t *solid, profile_point_t from, profile_point_t to) {
    const sc_point corners[] = {corner_at(solid, from, 0), corner_at(solid, to, 0),
                                corner_at(solid, to, 1), corner_at(solid, from, 1)};
    const sc_vec3 outward = vec_add_y(vec_scale(solid->up, (float)(from.high - to.high)),
                                      (float)(to.along - from.along));
    dtriangles_add_face(solid->parser, solid->triangles, corners, 4, dvec3_of(outward),
                        DEFAULT_SURFACE);
}

static void add_sides(const block_shape_t *solid, const profile_point_t *outline, size_t count) {
    for (int32_t side = 0; side < 2; side++) {
        const double sign = side ? 1 : -1;
        const sc_point outward = {solid->up.x != 0 ? 0 : sign, 0, solid->up.x != 0 ? sign : 0};
        sc_point corners[4];
        for (size_t i = 0; i < count; i++) {
            corners[i] = corner_at(solid, outline[i], side);
        }
        dtriangles_add_face(solid->parser, solid->triangles, corners, count, outward,
                            DEFAULT_SURFACE);
    }
}

static void add_back_and_bottom(const block_shape_t *solid) {
    add_band(solid, (profile_point_t){1, 1}, (profile_point_t){1, 0});
    add_band(solid, (profile_point_t){1, 0}, (profile_point_t){0, 0});
}

void add_stairs(parser_t *parser, arena_array_t *triangles, daabb_t box, sc_vec3 up,
                uint32_t steps) {
    const block_shape_t solid = {parser, triangles, box, up};
    for (uint32_t i = 0; i < steps; i++) {
        const double near = (double)i / steps;
        const double far = (double)(i + 1) / steps;
        add_band(&solid, (profile_point_t){near, far}, (profile_point_t){far, far});
        add_band(&solid, (profile_point_t){near, near}, (profile_point_t){near, far});
        add_sides(&solid, (const profile_point_t[]){{near, 0}, {near, far}, {far, far}, {far, 0}},
                  4);
    }
    add_back_and_bottom(&solid);
}

void add_ramp(parser_t *parser, arena_array_t *triangles, daabb_t box, sc_vec3 up) {
    const block_shape_t solid = {parser, triangles, box, up};
    add_band(&solid, (profile_point_t){0, 0}, (profile_point_t){1, 1});
    add_sides(&solid, (const profile_point_t[]){{0, 0}, {1, 1}, {1, 0}}, 3);
    add_back_and_bottom(&solid);
}
