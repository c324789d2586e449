/* An open area has harmless ground under a square of samples, and nothing that stands more than
 * ankle high above the plane of the ground in its middle. Heights here are measured from that
 * plane. */
#include "game/nav/open_area.h"

#include "base/trig.h"
#include "collision/body.h"
#include "collision/cast.h"

enum {
    SIDE = 5,
    MIDDLE = SIDE / 2
};

static const float FLATNESS = 0.002f; /* metres: rounding, not a step */
static const float ON_EDGE = -1e-4f;  /* of a triangle's size: a sample on a seam is covered */

typedef struct square_scan {
    const sc_query_world *query_world;
    sc_vec3 centre;
    sc_aabb box;  /* that is scanned */
    sc_vec3 rise; /* of the plane, for each metre along x and z */
    float offsets[SIDE];
    float tolerance; /* above and below the plane, so that no two heights are a step apart */
    float steepest;  /* the least y of a walkable normal */
    float heights[SIDE][SIDE];
    uint32_t triangles;
    bool obstructed;
} square_scan_t;

/* A triangle as the plane sees it: a corner, and the edges from there. */
typedef struct plane_triangle {
    sc_vec3 a, ab, ac;
} plane_triangle_t;

static sc_vec3 rise_of(sc_vec3 normal) {
    return vec_scale(vec_xz(normal), -1 / normal.y);
}

static sc_vec3 levelled(const square_scan_t *scan, sc_vec3 offset) {
    return vec_add_y(offset, -vec_dot(scan->rise, offset));
}

/* The most that a slope gains from the middle of the square to a corner. */
static float gain_across(const square_scan_t *scan, sc_vec3 rise) {
    return (fabsf(rise.x) + fabsf(rise.z)) * scan->offsets[SIDE - 1];
}

static bool lies_low(const square_scan_t *scan, sc_vec3 corner, sc_vec3 normal) {
    const sc_vec3 rise = vec_sub(rise_of(normal), scan->rise);
    return corner.y - vec_dot(rise, corner) + gain_across(scan, rise) <= scan->tolerance;
}

static void sample(square_scan_t *scan, const plane_triangle_t *f) {
    const float per_area = 1 / (f->ab.x * f->ac.z - f->ab.z * f->ac.x);
    const float first = minf(minf(f->ab.x, f->ac.x), 0) - FLATNESS;
    const float last = maxf(maxf(f->ab.x, f->ac.x), 0) + FLATNESS;
    for (int32_t i = 0; i < SIDE; i++) {
        const float x = scan->offsets[i] - f->a.x;
        for (int32_t j = 0; j < SIDE && x >= first && x <= last; j++) {
            const float z = scan->offsets[j] - f->a.z;
            const float u = (x * f->ac.z - z * f->ac.x) * per_area;
            const float v = (z * f->ab.x - x * f->ab.z) * per_area;
            const bool inside = minf(minf(u, v), 1 - u - v) >= ON_EDGE;
            const float height = inside ? f->a.y + u * f->ab.y + v * f->ac.y : -INFINITY;
            scan->heights[i][j] = maxf(scan->heights[i][j], height);
        }
    }
}

/* The bounds of a wall that runs aslant take in much of the floor beside it. */
static bool plane_misses(const sc_triangle *triangle, sc_aabb box) {
    const sc_vec3 normal = triangle->normal;
    const sc_vec3 middle = vec_lerp(box.low, box.high, 0.5f);
    const sc_vec3 spread = {fabsf(normal.x), fabsf(normal.y), fabsf(normal.z)};
    return fabsf(vec_dot(normal, vec_sub(triangle->a, middle))) >
           vec_dot(spread, vec_sub(box.high, middle));
}

static bool inspect(void *context, uint32_t index, const sc_triangle *triangle) {
    square_scan_t *scan = context;
    const plane_triangle_t f = {levelled(scan, vec_sub(triangle->a, scan->centre)),
                                levelled(scan, vec_sub(triangle->b, triangle->a)),
                                levelled(scan, vec_sub(triangle->c, triangle->a))};
    const bool walkable = fabsf(triangle->normal.y) >= scan->steepest;
    const float top = f.a.y + maxf(maxf(f.ab.y, f.ac.y), 0);
    const bool low = top <= (walkable ? scan->tolerance : FLATNESS) ||
                     (walkable && lies_low(scan, f.a, triangle->normal));
    scan->triangles++;
    if (!low && plane_misses(triangle, scan->box)) {
        return true;
    }
    scan->obstructed = !low || (sc_query_surface(scan->query_world, index) & SC_DEADLY) != 0;
    if (walkable && !scan->obstructed) {
        sample(scan, &f);
    }
    return !scan->obstructed;
}

static bool all_on_ground(const square_scan_t *scan) {
    for (int32_t i = 0; i < SIDE; i++) {
        for (int32_t j = 0; j < SIDE; j++) {
            if (scan->heights[i][j] < -scan->tolerance) {
                return false;
            }
        }
    }
    return true;
}

static void scan_square(square_scan_t *scan, const sc_mover_context *context) {
    const sc_mover_params *body = context->params;
    const float reach = scan->offsets[SIDE - 1];
    const float below = scan->tolerance + gain_across(scan, scan->rise);
    const float above = maxf(body->height, 2 * body->radius) + below;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        scan->heights[i / SIDE][i % SIDE] = -INFINITY;
    }
    scan->box = (sc_aabb){vec_sub(scan->centre, vec3(reach, below, reach)),
                          vec_add(scan->centre, vec3(reach, above, reach))};
    sc_visit_box(context->query_world, scan->box, inspect, scan);
}

sc_open_area sc_find_open_area(sc_column column, float y, const sc_mover_context *context) {
    const sc_mover_params *body = context->params;
    const sc_vec3 foot = sc_column_centre(column, y);
    const float steepest = sc_cos_degrees(body->slope_limit);
    sc_hit ground;
    if (!sc_cast_ray(context->query_world, vec_add_y(foot, body->radius),
                     vec_add_y(foot, -body->radius), &ground) ||
        ground.normal.y < steepest) {
        return (sc_open_area){.found = false};
    }
    const float reach = SC_COLUMN_WIDTH + body->radius;
    square_scan_t scan = {
        .query_world = context->query_world,
        .centre = sc_column_centre(column, ground.point.y),
        .rise = rise_of(ground.normal),
        .offsets = {-reach, -SC_COLUMN_WIDTH, 0, SC_COLUMN_WIDTH, reach},
        .tolerance = body->step_height / 2 + FLATNESS,
        .steepest = steepest,
    };
    scan_square(&scan, context);

    /* On a slope a capsule rests on its side, with its foot in the air. */
    const float foot_y = ground.point.y + body->radius * (1 / ground.normal.y - 1);
    sc_open_area area = {.found = !scan.obstructed && all_on_ground(&scan),
                         .triangles = scan.triangles};
    for (int32_t heading = 0; heading < SC_HEADINGS; heading++) {
        const sc_column step = sc_column_beside((sc_column){0, 0}, heading);
        area.heights[heading] = foot_y + vec_dot(scan.rise, sc_column_centre(step, 0)) +
                                scan.heights[MIDDLE + step.x][MIDDLE + step.z];
    }
    return area;
}
