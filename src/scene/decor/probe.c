#include "scene/decor/probe.h"

bool probe_toward(const sc_query_world *world, sc_vec3 from, sc_vec3 direction, float reach,
                  sc_hit *hit) {
    return sc_cast_ray(world, from, vec_mul_add(from, direction, reach), hit);
}

bool probe_down(const sc_query_world *world, sc_vec3 from, float reach, sc_hit *hit) {
    return probe_toward(world, from, vec3(0, -1, 0), reach, hit);
}

typedef struct winding_count {
    sc_vec3 point;
    int32_t winding;
} winding_count_t;

static bool count_if_above(void *context, uint32_t index, const sc_triangle *face) {
    winding_count_t *sum = context;
    (void)index;
    const sc_vec3 a = vec_sub(face->a, sum->point);
    const sc_vec3 b = vec_sub(face->b, sum->point);
    const sc_vec3 c = vec_sub(face->c, sum->point);
    const float up = face->normal.y;
    if (vec_cross(a, b).y * up > 0 && vec_cross(b, c).y * up > 0 && vec_cross(c, a).y * up > 0 &&
        vec_dot(a, face->normal) * up > 0) {
        sum->winding += up > 0 ? 1 : -1;
    }
    return true;
}

int32_t winding_number(const sc_query_world *world, sc_vec3 point) {
    /* Nudged off the round numbers on which edges and diagonals lie. */
    winding_count_t sum = {.point = vec_add(point, vec3(0.00137f, 0, 0.00311f))};
    const sc_aabb column = {sum.point, vec_add_y(sum.point, SC_MAX_WORLD_WIDTH)};
    sc_visit_box(world, column, count_if_above, &sum);
    return sum.winding;
}

static sc_aabb bounds_of(const sc_triangle *face) {
    return (sc_aabb){vec_min(face->a, vec_min(face->b, face->c)),
                     vec_max(face->a, vec_max(face->b, face->c))};
}

bool probe_top_face(const sc_world *world, uint32_t triangle, top_face_t *found) {
    const sc_triangle *pair = &sc_world_triangles(world)[triangle];
    if (triangle + 1 >= sc_world_triangle_count(world) || pair[0].normal.y < 0.9999f ||
        pair[1].normal.y < 0.9999f) {
        return false;
    }
    const sc_aabb first = bounds_of(&pair[0]);
    const sc_aabb second = bounds_of(&pair[1]);
    *found = (top_face_t){first, triangle};
    return vec_distance(first.low, second.low) == 0 && vec_distance(first.high, second.high) == 0;
}
