/* A clearing has nothing above ankle height, and harmless ground under a square of samples. */
#include "sim/guard/walk/clearing.h"

#include "base/trig.h"

enum {
    SIDE = 5,
    MIDDLE = SIDE / 2
};

static const float FLATNESS = 0.002f; /* metres: rounding, not a step */
static const float ON_EDGE = -1e-4f;  /* of a triangle's size: a sample on a seam is covered */

typedef struct scan {
    const sc_world *world;
    sc_vec3 centre;
    float offsets[SIDE];
    float tolerance; /* above and below the centre, so that no two heights are a step apart */
    float steepest;  /* the least y of a walkable normal */
    float heights[SIDE][SIDE];
    uint32_t triangles;
    bool obstructed;
} scan;

static float plane_height(const sc_triangle *triangle, float x, float z) {
    const sc_vec3 a = triangle->a;
    const sc_vec3 normal = triangle->normal;
    return a.y - (normal.x * (x - a.x) + normal.z * (z - a.z)) / normal.y;
}

static bool lies_low(const scan *scan, const sc_triangle *triangle) {
    const float off =
        fabsf(plane_height(triangle, scan->centre.x, scan->centre.z) - scan->centre.y);
    const float tilt =
        (fabsf(triangle->normal.x) + fabsf(triangle->normal.z)) / fabsf(triangle->normal.y);
    return off + tilt * scan->offsets[SIDE - 1] <= scan->tolerance;
}

static void sample(scan *scan, const sc_triangle *triangle) {
    const sc_vec3 ab = vec_sub(triangle->b, triangle->a);
    const sc_vec3 ac = vec_sub(triangle->c, triangle->a);
    const float per_area = 1 / (ab.x * ac.z - ab.z * ac.x);
    for (int32_t i = 0; i < SIDE; i++) {
        const float x = scan->centre.x + scan->offsets[i] - triangle->a.x;
        for (int32_t j = 0; j < SIDE; j++) {
            const float z = scan->centre.z + scan->offsets[j] - triangle->a.z;
            const float u = (x * ac.z - z * ac.x) * per_area;
            const float v = (z * ab.x - x * ab.z) * per_area;
            if (minf(minf(u, v), 1 - u - v) >= ON_EDGE) {
                scan->heights[i][j] =
                    maxf(scan->heights[i][j], triangle->a.y + u * ab.y + v * ac.y);
            }
        }
    }
}

static bool inspect(void *context, uint32_t index, const sc_triangle *triangle) {
    scan *scan = context;
    const bool walkable = fabsf(triangle->normal.y) >= scan->steepest;
    const float top = maxf(triangle->a.y, maxf(triangle->b.y, triangle->c.y));
    const bool low = top <= scan->centre.y + (walkable ? scan->tolerance : FLATNESS) ||
                     (walkable && lies_low(scan, triangle));
    scan->triangles++;
    scan->obstructed = !low || (sc_world_surface(scan->world, index) & SC_DEADLY) != 0;
    if (walkable && !scan->obstructed) {
        sample(scan, triangle);
    }
    return !scan->obstructed;
}

static bool all_on_ground(const scan *scan) {
    for (int32_t i = 0; i < SIDE; i++) {
        for (int32_t j = 0; j < SIDE; j++) {
            if (scan->heights[i][j] < scan->centre.y - scan->tolerance) {
                return false;
            }
        }
    }
    return true;
}

sc_clearing sc_find_clearing(sc_column column, float y, const sc_mover_context *context) {
    const sc_mover_params *body = context->params;
    const float reach = SC_COLUMN_WIDTH + body->radius;
    scan scan = {
        .world = context->space->world,
        .centre = sc_column_centre(column, y),
        .offsets = {-reach, -SC_COLUMN_WIDTH, 0, SC_COLUMN_WIDTH, reach},
        .tolerance = body->step_height / 2 + FLATNESS,
        .steepest = sc_cos_degrees(body->slope_limit),
    };
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        scan.heights[i / SIDE][i % SIDE] = -INFINITY;
    }
    const float top = maxf(body->height, 2 * body->radius) + scan.tolerance;
    const sc_box box = {vec_sub(scan.centre, vec3(reach, scan.tolerance, reach)),
                        vec_add(scan.centre, vec3(reach, top, reach))};
    sc_visit_box(context->space, box, inspect, &scan);

    sc_clearing clearing = {.found = !scan.obstructed && all_on_ground(&scan),
                            .triangles = scan.triangles};
    for (int32_t heading = 0; heading < SC_HEADINGS; heading++) {
        const sc_column step = sc_column_beside((sc_column){0, 0}, heading);
        clearing.heights[heading] = scan.heights[MIDDLE + step.x][MIDDLE + step.z];
    }
    return clearing;
}
