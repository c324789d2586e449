/* The nearest point of a triangle is on its face, or else on one of its edges. */
#include "collision/distance.h"

static const float TINY = 1e-20f;    /* keeps a divisor from zero */
static const float ROUNDING = 1e-7f; /* of a product of floats, relative to its size */

typedef struct edge_distance {
    sc_vec3w line; /* from the axis to the edge */
    sc_floatw squared, height;
} edge_distance_t;

/* The side of the plane that holds most of the axis counts as the outside. */
static inline sc_distancew distance_to_plane(sc_vec3w corner, sc_vec3w normal, sc_floatw length) {
    const sc_floatw bottom = -vec3w_dot(normal, corner);
    const sc_floatw top = bottom + normal.y * length;
    const sc_floatw side = floatw_select(bottom + top < 0, floatw_splat(-1), floatw_splat(1));
    const sc_floatw low = bottom * side;
    const sc_floatw high = top * side;
    const sc_floatw distance = floatw_min(low, high);
    const sc_floatw crossing = low / floatw_select(distance < 0, low - high, floatw_splat(1));
    const sc_floatw end = floatw_select(high < low, floatw_splat(1), floatw_splat(0));
    return (sc_distancew){distance, vec3w_scale(normal, side),
                          .height = length * floatw_select(distance < 0, crossing, end)};
}

/* Whether the axis, at this height, is over the face. A point within rounding of an edge is left to
 * that edge, or a sliver would claim points far beyond its ends. */
static inline sc_maskw is_over_face(sc_vec3w start, sc_vec3w edge, sc_vec3w normal,
                                    sc_floatw height) {
    start.y -= height;
    const sc_floatw doubt = ROUNDING * (vec3w_dot(start, start) + vec3w_dot(edge, edge));
    return vec3w_dot(vec3w_cross(start, edge), normal) > doubt;
}

/* Finds the nearest point as seen from above, then corrects it for the axis's ends. */
static inline edge_distance_t distance_to_edge(sc_vec3w start, sc_vec3w edge, sc_floatw length) {
    const sc_floatw zero = floatw_splat(0);
    const sc_floatw one = floatw_splat(1);
    const sc_floatw flat_squared = edge.x * edge.x + edge.z * edge.z + TINY;
    const sc_floatw flat_toward = -(start.x * edge.x + start.z * edge.z);
    const sc_floatw guess = floatw_clamp(flat_toward / flat_squared, zero, one);
    const sc_floatw level = floatw_clamp(start.y + edge.y * guess, zero, length);
    const sc_floatw toward = flat_toward + (level - start.y) * edge.y;
    const sc_floatw along = floatw_clamp(toward / (flat_squared + edge.y * edge.y), zero, one);
    const sc_floatw y = start.y + edge.y * along;
    const sc_floatw height = floatw_clamp(y, zero, length);
    const sc_vec3w line = {start.x + edge.x * along, y - height, start.z + edge.z * along};
    return (edge_distance_t){line, vec3w_dot(line, line), height};
}

void sc_segment_triangle_distances(const sc_trianglew *packet, const sc_vec3w *shift, float length,
                                   sc_distancew *distances) {
    const sc_floatw axis = floatw_splat(length);
    const sc_distancew face =
        distance_to_plane(vec3w_sub(packet->corners[0], *shift), packet->normal, axis);
    sc_maskw on_face = maskw_all();
    edge_distance_t best = {.squared = floatw_splat(INFINITY)};
    SC_GCC_PRAGMA(GCC unroll 3)
    for (int32_t i = 0; i < 3; i++) {
        const sc_vec3w start = vec3w_sub(packet->corners[i], *shift);
        const sc_vec3w edge = vec3w_sub(packet->corners[(i + 1) % 3], packet->corners[i]);
        on_face &= is_over_face(start, edge, packet->normal, face.height);
        const edge_distance_t gap = distance_to_edge(start, edge, axis);
        const sc_maskw nearer = gap.squared < best.squared;
        best.line = vec3w_select(nearer, gap.line, best.line);
        best.height = floatw_select(nearer, gap.height, best.height);
        best.squared = floatw_min(gap.squared, best.squared);
    }
    const sc_floatw distance = floatw_sqrt(best.squared);
    const sc_vec3w normal = vec3w_scale(best.line, -1 / (distance + TINY));
    distances->distance = floatw_select(on_face, face.distance, distance);
    distances->normal = vec3w_select(on_face | (best.squared < TINY), face.normal, normal);
    distances->height = floatw_select(on_face, face.height, best.height);
    distances->on_face = on_face;
}
