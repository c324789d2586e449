/* Packing a triangle into a cluster. */
#include "raster/pipeline/cluster.h"

static const float MAX_METRES = 1e7f;
static const float PLANES_PER_METRE = 13.7f; /* not round, as a level's heights are */

static uint32_t normal_byte(float part) {
    return (uint32_t)(int32_t)floorf(clampf(part, -1, 1) * NORMAL_STEPS + 0.5f) & 0xff;
}

static uint32_t pack_normal(const sc_vec3 corners[3]) {
    const sc_vec3 normal =
        vec_normalize(vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])));
    const int32_t plane = (int32_t)floorf(vec_dot(normal, corners[0]) * PLANES_PER_METRE + 0.3f);
    return normal_byte(normal.x) | normal_byte(normal.y) << 8 | normal_byte(normal.z) << 16 |
           ((uint32_t)plane & NORMAL_SPARE) << 24;
}

uint32_t reverse_packed_normal(uint32_t facing) {
    uint32_t reversed = facing & 0xff000000;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        reversed |= (-(facing >> shift) & 0xff) << shift;
    }
    return reversed;
}

static bool is_within_reach(sc_vec3 point) {
    return fabsf(point.x) + fabsf(point.y) + fabsf(point.z) < MAX_METRES;
}

bool cluster_put_corners(cluster_t *cluster, uint32_t slot, const sc_vec3 corners[3],
                         bool two_sided) {
    if (!is_within_reach(corners[0]) || !is_within_reach(corners[1]) ||
        !is_within_reach(corners[2])) {
        return false;
    }
    for (int32_t i = 0; i < 3; i++) {
        cluster->corners[i][0][slot] = corners[i].x;
        cluster->corners[i][1][slot] = corners[i].y;
        cluster->corners[i][2][slot] = corners[i].z;
    }
    cluster->present |= UINT64_C(1) << slot;
    cluster->two_sided |= (uint64_t)two_sided << slot;
    return true;
}

bool cluster_put_face(cluster_t *cluster, uint32_t slot, const raster_face_t *face,
                      const material_t *material) {
    if (!cluster_put_corners(cluster, slot, face->corners, material->two_sided)) {
        return false;
    }
    cluster->albedo[slot] = pack_albedo(face->colour, face->material);
    cluster->packed_normal[slot] =
        pack_normal(face->corners) | (material->no_outline ? NORMAL_NO_OUTLINE : 0);
    cluster->casting |= (uint64_t)!material->shadowless << slot;
    return true;
}
