#include "support/distance.h"

#include "base/dvec3.h"

static sc_point between(sc_point a, sc_point b, double fraction) {
    return (sc_point){a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction,
                      a.z + (b.z - a.z) * fraction};
}

static double distance_from(sc_point p, const sc_triangle *triangle) {
    const sc_point corners[] = {dvec3_of(triangle->a), dvec3_of(triangle->b),
                                dvec3_of(triangle->c)};
    const sc_point normal =
        dvec3_cross(dvec3_sub(corners[1], corners[0]), dvec3_sub(corners[2], corners[0]));
    bool over_face = true;
    double min = HUGE_VAL;
    for (int32_t i = 0; i < 3; i++) {
        const sc_point edge = dvec3_sub(corners[(i + 1) % 3], corners[i]);
        const sc_point offset = dvec3_sub(p, corners[i]);
        const double fraction = fmin(fmax(dvec3_dot(offset, edge) / dvec3_dot(edge, edge), 0), 1);
        const sc_point apart = dvec3_sub(p, between(corners[i], corners[(i + 1) % 3], fraction));
        min = fmin(min, dvec3_dot(apart, apart));
        over_face = over_face && dvec3_dot(dvec3_cross(edge, offset), normal) > 0;
    }
    if (over_face) {
        return fabs(dvec3_dot(dvec3_sub(p, corners[0]), normal)) / sqrt(dvec3_dot(normal, normal));
    }
    return sqrt(min);
}

double distance_to_triangle(sc_vec3 point, const sc_triangle *triangle) {
    return distance_from(dvec3_of(point), triangle);
}

/* A ternary search, which is sound because the distance is convex along the segment. It gives up
 * once what is left of the segment is too short to come within `max`. */
static double distance_from_segment(sc_point from, sc_point to, const sc_triangle *triangle,
                                    double max) {
    for (int32_t i = 0; i < 36; i++) {
        const sc_point early = between(from, to, 1.0 / 3);
        const sc_point late = between(from, to, 2.0 / 3);
        const double from_early = distance_from(early, triangle);
        if (from_early - sqrt(dvec3_dot(dvec3_sub(to, early), dvec3_sub(to, early))) > max) {
            return max;
        }
        if (from_early < distance_from(late, triangle)) {
            to = late;
        } else {
            from = early;
        }
    }
    return distance_from(from, triangle);
}

double distance_to_triangles(const sc_triangle *triangles, uint32_t count, sc_vec3 from, sc_vec3 to,
                             float max) {
    const sc_aabb reach = aabb_union(aabb_around(from, max), aabb_around(to, max));
    double min = max;
    for (const sc_triangle *t = triangles; t < triangles + count; t++) {
        const sc_aabb bounds = {vec_min(t->a, vec_min(t->b, t->c)),
                                vec_max(t->a, vec_max(t->b, t->c))};
        if (aabb_overlaps(bounds, reach) && vec_length(t->normal) > 0) {
            min = fmin(min, distance_from_segment(dvec3_of(from), dvec3_of(to), t, min));
        }
    }
    return min;
}

double distance_to_world(const sc_world *world, sc_vec3 from, sc_vec3 to, float max) {
    return distance_to_triangles(sc_world_triangles(world), sc_world_triangle_count(world), from,
                                 to, max);
}
