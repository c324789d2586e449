/* The nearest point of a triangle is on its face, or else on one of its edges. */
#include "collision/distance.h"

static const float TINY = 1e-20f;    /* keeps a divisor from zero */
static const float ROUNDING = 1e-7f; /* of a product of floats, relative to its size */

typedef struct edge_distance {
    sc_vec3x4 line; /* from the axis to the edge */
    sc_float4 squared, height;
} edge_distance_t;

/* The side of the plane that holds most of the axis counts as the outside. */
static inline sc_distance4 distance_to_plane(sc_vec3x4 corner, sc_vec3x4 normal, sc_float4 length) {
    const sc_float4 bottom = -vec3x4_dot(normal, corner);
    const sc_float4 top = bottom + normal.y * length;
    const sc_float4 side = float4_select(bottom + top < 0, float4_splat(-1), float4_splat(1));
    const sc_float4 low = bottom * side;
    const sc_float4 high = top * side;
    const sc_float4 distance = float4_min(low, high);
    const sc_float4 crossing = low / float4_select(distance < 0, low - high, float4_splat(1));
    const sc_float4 end = float4_select(high < low, float4_splat(1), float4_splat(0));
    return (sc_distance4){distance, vec3x4_scale(normal, side),
                          .height = length * float4_select(distance < 0, crossing, end)};
}

/* Whether the axis, at this height, is over the face. A point within rounding of an edge is left to
 * that edge, or a sliver would claim points far beyond its ends. */
static inline sc_mask4 is_inside(sc_vec3x4 start, sc_vec3x4 edge, sc_vec3x4 normal,
                                 sc_float4 height) {
    start.y -= height;
    const sc_float4 doubt = ROUNDING * (vec3x4_dot(start, start) + vec3x4_dot(edge, edge));
    return vec3x4_dot(vec3x4_cross(start, edge), normal) > doubt;
}

/* Finds the nearest point as seen from above, then corrects it for the axis's ends. */
static inline edge_distance_t distance_to_edge(sc_vec3x4 start, sc_vec3x4 edge, sc_float4 length) {
    const sc_float4 zero = float4_splat(0);
    const sc_float4 one = float4_splat(1);
    const sc_float4 flat_squared = edge.x * edge.x + edge.z * edge.z + TINY;
    const sc_float4 flat_toward = -(start.x * edge.x + start.z * edge.z);
    const sc_float4 guess = float4_clamp(flat_toward / flat_squared, zero, one);
    const sc_float4 level = float4_clamp(start.y + edge.y * guess, zero, length);
    const sc_float4 toward = flat_toward + (level - start.y) * edge.y;
    const sc_float4 along = float4_clamp(toward / (flat_squared + edge.y * edge.y), zero, one);
    const sc_float4 y = start.y + edge.y * along;
    const sc_float4 height = float4_clamp(y, zero, length);
    const sc_vec3x4 line = {start.x + edge.x * along, y - height, start.z + edge.z * along};
    return (edge_distance_t){line, vec3x4_dot(line, line), height};
}

void sc_segment_triangle_distances(const sc_triangle4 *packet, const sc_vec3x4 *shift, float length,
                                   sc_distance4 *distances) {
    const sc_float4 axis = float4_splat(length);
    const sc_distance4 face =
        distance_to_plane(vec3x4_sub(packet->corners[0], *shift), packet->normal, axis);
    sc_mask4 on_face = {-1, -1, -1, -1};
    edge_distance_t best = {.squared = float4_splat(INFINITY)};
#pragma GCC unroll 3
    for (int32_t i = 0; i < 3; i++) {
        const sc_vec3x4 start = vec3x4_sub(packet->corners[i], *shift);
        const sc_vec3x4 edge = vec3x4_sub(packet->corners[(i + 1) % 3], packet->corners[i]);
        on_face &= is_inside(start, edge, packet->normal, face.height);
        const edge_distance_t gap = distance_to_edge(start, edge, axis);
        const sc_mask4 nearer = gap.squared < best.squared;
        best.line = vec3x4_select(nearer, gap.line, best.line);
        best.height = float4_select(nearer, gap.height, best.height);
        best.squared = float4_min(gap.squared, best.squared);
    }
    const sc_float4 distance = float4_sqrt(best.squared);
    const sc_vec3x4 normal = vec3x4_scale(best.line, -1 / (distance + TINY));
    distances->distance = float4_select(on_face, face.distance, distance);
    distances->normal = vec3x4_select(on_face | (best.squared < TINY), face.normal, normal);
    distances->height = float4_select(on_face, face.height, best.height);
    distances->on_face = on_face;
}
