/* Checks a caller's solids and copies them into a world. */
#include "collision/world.h"

#include <stdlib.h>
#include <string.h>

#include "base/dvec3.h"
#include "base/error.h"
#include "collision/bvh.h"

/* The origin is a multiple of this, so a level within half of it keeps its own coordinates. */
static const double ORIGIN_GRID = 256;
static const double MIN_AREA = 1e-14; /* square metres */

typedef struct world_totals {
    sc_point low, high;
    uint32_t triangle_count;
} world_totals_t;

static sc_point corner_of(const sc_solid *solid, size_t corner) {
    const float *v = solid->vertices + 3 * (solid->indices ? solid->indices[corner] : corner);
    return dvec3_add(solid->at, dvec3_of(vec3(v[0], v[1], v[2])));
}

static uint32_t surface_of(const sc_solid *solid, size_t triangle) {
    return solid->surfaces ? solid->surfaces[triangle] : solid->surface;
}

static sc_result measure_triangle(world_totals_t *totals, const sc_solid *solid, size_t triangle,
                                  sc_error *error) {
    const uint32_t surface = surface_of(solid, triangle);
    if ((surface & ~(uint32_t)(SC_DEADLY | SC_LADDER)) > SC_ZONE_CAVE) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "surface %u is not a zone, with or without SC_DEADLY and SC_LADDER",
                       surface);
    }
    for (size_t corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        if (solid->indices && solid->indices[corner] >= solid->vertex_count) {
            return SC_FAIL(error, SC_BAD_ARGUMENT, "it uses vertex %u, but vertex_count is %u",
                           solid->indices[corner], solid->vertex_count);
        }
        const sc_point p = corner_of(solid, corner);
        if (!isfinite(p.x) || !isfinite(p.y) || !isfinite(p.z)) {
            return SC_FAIL(error, SC_BAD_ARGUMENT, "a corner is not a finite number");
        }
        if (fabs(p.x) > SC_MAX_WORLD_DISTANCE || fabs(p.y) > SC_MAX_WORLD_DISTANCE ||
            fabs(p.z) > SC_MAX_WORLD_DISTANCE) {
            return SC_FAIL(error, SC_OUT_OF_RANGE,
                           "a corner is over %d km from the origin; move or scale the level",
                           SC_MAX_WORLD_DISTANCE / 1000);
        }
        totals->low = dvec3_min(totals->low, p);
        totals->high = dvec3_max(totals->high, p);
    }
    return SC_OK;
}

static sc_result measure_solid(world_totals_t *totals, const sc_solid *solid, uint32_t index,
                               sc_error *error) {
    if (solid->triangle_count > SC_MAX_TRIANGLES - totals->triangle_count) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "there are over %d triangles; use a simpler mesh",
                       SC_MAX_TRIANGLES);
    }
    if (solid->triangle_count > 0 && !solid->vertices) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "solid %u has triangles but no vertices", index);
    }
    totals->triangle_count += solid->triangle_count;
    sc_error cause;
    for (uint32_t i = 0; i < solid->triangle_count; i++) {
        if (measure_triangle(totals, solid, i, &cause) != SC_OK) {
            return SC_FAIL(error, cause.code, "solid %u, triangle %u: %s", index, i, cause.message);
        }
    }
    return SC_OK;
}

static sc_result measure_solids(world_totals_t *totals, const sc_solid *solids, uint32_t count,
                                sc_error *error) {
    *totals =
        (world_totals_t){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}, 0};
    for (uint32_t i = 0; i < count; i++) {
        const sc_result result = measure_solid(totals, &solids[i], i, error);
        if (result != SC_OK) {
            return result;
        }
    }
    if (totals->triangle_count == 0) {
        *totals = (world_totals_t){0};
    }
    const sc_point size = dvec3_sub(totals->high, totals->low);
    const double widest = fmax(size.x, fmax(size.y, size.z));
    if (widest > SC_MAX_WORLD_WIDTH) {
        return SC_FAIL(error, SC_OUT_OF_RANGE,
                       "the level is %.0f m across, over the limit of %d m; scale it down",
                       ceil(widest), SC_MAX_WORLD_WIDTH);
    }
    return SC_OK;
}

static double origin_between(double low, double high) {
    return floor((low + high) / 2 / ORIGIN_GRID + 0.5) * ORIGIN_GRID;
}

/* In doubles, since in floats a long, thin triangle's normal is mostly rounding. */
static sc_vec3 face_normal(sc_vec3 a, sc_vec3 b, sc_vec3 c) {
    const sc_point n =
        dvec3_cross(dvec3_sub(dvec3_of(b), dvec3_of(a)), dvec3_sub(dvec3_of(c), dvec3_of(a)));
    const double twice_area = sqrt(dvec3_dot(n, n));
    if (twice_area < 2 * MIN_AREA) {
        return vec3(0, 0, 0);
    }
    return vec3((float)(n.x / twice_area), (float)(n.y / twice_area), (float)(n.z / twice_area));
}

static void copy_solid(sc_world *world, const sc_solid *solid) {
    sc_aabb bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < solid->triangle_count; i++) {
        const sc_vec3 a = sc_world_local(world, corner_of(solid, 3 * i));
        const sc_vec3 b = sc_world_local(world, corner_of(solid, 3 * i + 1));
        const sc_vec3 c = sc_world_local(world, corner_of(solid, 3 * i + 2));
        const uint32_t index = world->triangle_count++;
        world->triangles[index] = (sc_triangle){a, b, c, face_normal(a, b, c)};
        world->solids[index] = (int32_t)world->solid_count;
        world->surfaces[index] = (uint8_t)surface_of(solid, i);
        world->any_surface |= world->surfaces[index];
        bounds =
            aabb_union(bounds, (sc_aabb){vec_min(a, vec_min(b, c)), vec_max(a, vec_max(b, c))});
    }
    world->solid_bounds[world->solid_count++] = bounds;
}

static bool fill_world(sc_world *world, const world_totals_t *totals, const sc_solid *solids,
                       uint32_t count) {
    world->bounds =
        (sc_aabb){sc_world_local(world, totals->low), sc_world_local(world, totals->high)};
    const size_t room = (size_t)totals->triangle_count + 1;
    world->triangles = calloc(room, sizeof *world->triangles);
    world->solids = calloc(room, sizeof *world->solids);
    world->surfaces = calloc(room, sizeof *world->surfaces);
    world->solid_bounds = calloc((size_t)count + 1, sizeof *world->solid_bounds);
    if (!world->triangles || !world->solids || !world->surfaces || !world->solid_bounds) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        copy_solid(world, &solids[i]);
    }
    return sc_bvh_build(world);
}

/* Some of clang's flags overrule a pragma, and no macro tells of them. */
static bool arithmetic_is_as_written(void) {
    volatile float samples[] = {0x1.001p0f, -0x1.002p0f, 5, 3}; /* const would make it static */
    const volatile float unfused = samples[0] * samples[0] + samples[1];
    const volatile float by_constant = samples[2] / 3;
    const volatile float by_variable = samples[2] / samples[3];
    return unfused != 0x1p-24f && by_constant == by_variable;
}

sc_result sc_world_create_about(const sc_solid *solids, uint32_t count, const sc_point *origin,
                                sc_world **world, sc_error *error) {
    if (!world) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "`world` is NULL; pass a place to put it");
    }
    *world = NULL;
    if (!arithmetic_is_as_written()) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "libsconce was compiled with flags that change its results; give its files "
                       "-fno-fast-math -ffp-contract=off");
    }
    if (count > 0 && !solids) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "`solids` is NULL, but `count` is %u", count);
    }
    world_totals_t totals;
    const sc_result result = measure_solids(&totals, solids, count, error);
    if (result != SC_OK) {
        return result;
    }
    sc_world *made = calloc(1, sizeof *made);
    const sc_point centre = {origin_between(totals.low.x, totals.high.x),
                             origin_between(totals.low.y, totals.high.y),
                             origin_between(totals.low.z, totals.high.z)};
    if (made) {
        made->origin = origin ? *origin : centre;
    }
    if (!made || !fill_world(made, &totals, solids, count)) {
        sc_world_destroy(made);
        return SC_NO_MEMORY(error);
    }
    *world = made;
    return SC_OK;
}

sc_result sc_world_create(const sc_solid *solids, uint32_t count, sc_world **world,
                          sc_error *error) {
    return sc_world_create_about(solids, count, NULL, world, error);
}

void sc_world_destroy(sc_world *world) {
    if (world) {
        free(world->triangles);
        free(world->solids);
        free(world->surfaces);
        free(world->solid_bounds);
        free(world->nodes);
        free(world);
    }
}

void sc_world_release(void *world) {
    sc_world_destroy(world);
}

sc_point sc_world_origin(const sc_world *world) {
    return world ? world->origin : (sc_point){0, 0, 0};
}

uint32_t sc_world_triangle_count(const sc_world *world) {
    return world->triangle_count;
}

const sc_triangle *sc_world_triangles(const sc_world *world) {
    return world->triangles;
}

uint32_t sc_world_solid_count(const sc_world *world) {
    return world->solid_count;
}

int32_t sc_world_solid_of(const sc_world *world, uint32_t triangle) {
    return world->solids[triangle];
}

uint8_t sc_world_surface(const sc_world *world, uint32_t triangle) {
    return world->surfaces[triangle];
}

sc_aabb sc_world_bounds(const sc_world *world) {
    return world->bounds;
}

const uint8_t *sc_world_surfaces(const sc_world *world) {
    return world->surfaces;
}

sc_vec3 *sc_world_copy_corners(const sc_world *world) {
    sc_vec3 *corners = calloc(3 * (size_t)world->triangle_count + 1, sizeof *corners);
    for (size_t i = 0; corners != NULL && i < world->triangle_count; i++) {
        memcpy(&corners[3 * i], &world->triangles[i], 3 * sizeof *corners);
    }
    return corners;
}

sc_vec3 sc_world_local(const sc_world *world, sc_point point) {
    const sc_point local = dvec3_sub(point, world->origin);
    return vec3((float)local.x, (float)local.y, (float)local.z);
}

sc_point sc_world_point(const sc_world *world, sc_vec3 local) {
    return dvec3_add(world->origin, dvec3_of(local));
}
