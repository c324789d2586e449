#include "support/distance.h"

#include "base/dvec3.h"

static sc_point between(sc_point a, sc_point b, double share) {
    return (sc_point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share,
                      a.z + (b.z - a.z) * share};
}

static double distance_from(sc_point p, const sc_triangle *triangle) {
    const sc_point corners[] = {point_of(triangle->a), point_of(triangle->b),
                                point_of(triangle->c)};
    const sc_point normal =
        point_cross(point_sub(corners[1], corners[0]), point_sub(corners[2], corners[0]));
    bool over_face = true;
    double least = HUGE_VAL;
    for (int32_t i = 0; i < 3; i++) {
        const sc_point edge = point_sub(corners[(i + 1) % 3], corners[i]);
        const sc_point offset = point_sub(p, corners[i]);
        const double share = fmin(fmax(point_dot(offset, edge) / point_dot(edge, edge), 0), 1);
        const sc_point apart = point_sub(p, between(corners[i], corners[(i + 1) % 3], share));
        least = fmin(least, point_dot(apart, apart));
        over_face = over_face && point_dot(point_cross(edge, offset), normal) > 0;
    }
    if (over_face) {
        return fabs(point_dot(point_sub(p, corners[0]), normal)) / sqrt(point_dot(normal, normal));
    }
    return sqrt(least);
}

double distance_to_triangle(sc_vec3 point, const sc_triangle *triangle) {
    return distance_from(point_of(point), triangle);
}

/* A ternary search, which is sound because the distance is convex along the segment. It gives up
 * once what is left of the segment is too short to come within `most`. */
static double distance_from_segment(sc_point from, sc_point to, const sc_triangle *triangle,
                                    double most) {
    for (int32_t i = 0; i < 36; i++) {
        const sc_point early = between(from, to, 1.0 / 3);
        const sc_point late = between(from, to, 2.0 / 3);
        const double from_early = distance_from(early, triangle);
        if (from_early - sqrt(point_dot(point_sub(to, early), point_sub(to, early))) > most) {
            return most;
        }
        if (from_early < distance_from(late, triangle)) {
            to = late;
        } else {
            from = early;
        }
    }
    return distance_from(from, triangle);
}

double distance_to_world(const sc_world *world, sc_vec3 from, sc_vec3 to, float most) {
    const sc_aabb reach = box_join(box_around(from, most), box_around(to, most));
    const sc_triangle *triangles = sc_world_triangles(world);
    const uint32_t count = sc_world_triangle_count(world);
    double least = most;
    for (const sc_triangle *t = triangles; t < triangles + count; t++) {
        const sc_aabb bounds = {vec_min(t->a, vec_min(t->b, t->c)),
                                vec_max(t->a, vec_max(t->b, t->c))};
        if (box_overlaps(bounds, reach) && vec_length(t->normal) > 0) {
            least = fmin(least, distance_from_segment(point_of(from), point_of(to), t, least));
        }
    }
    return least;
}
