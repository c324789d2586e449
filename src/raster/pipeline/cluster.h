/* Triangles in groups that are culled together, laid out to be read a vector at a time. */
#ifndef RASTER_PIPELINE_CLUSTER_H
#define RASTER_PIPELINE_CLUSTER_H

#include "raster/mesh.h"

enum {
    CLUSTER_SIZE = 64,
    BACKDROP_MATERIAL = RASTER_MAX_MATERIALS,
    NORMAL_STEPS = 127,
    NORMAL_SPARE = 0x1f /* the 5 bits, in the top byte */
};

/* Two words say all that shading needs to know of a surface, so samples with the same two are
 * shaded once, whichever triangles they came from.
 *   albedo: red, green, blue and the material, from the lowest byte up.
 *   packed_normal: the normal as three signed bytes, 5 bits that tell parallel planes apart, and:
 */
#define NORMAL_GLOWS 0x20000000U /* the 5 bits say instead how much of its colour it gives off */
#define NORMAL_NO_OUTLINE 0x40000000U
#define NORMAL_DYNAMIC 0x80000000U /* the surface is not part of the mesh */

typedef struct cluster {
    float corners[3][3][CLUSTER_SIZE]; /* by corner, axis and triangle */
    uint32_t albedo[CLUSTER_SIZE];
    uint32_t packed_normal[CLUSTER_SIZE];
    uint64_t present, two_sided, casting; /* a bit for each triangle */
} cluster_t;

struct raster_mesh {
    cluster_t *clusters;
    sc_aabb *boxes; /* one for each cluster */
    raster_triangle_t *triangles;
    const raster_triangle_t **triangle_of_slot; /* NULL for a face; itself NULL if all are faces */
    uint32_t cluster_count;
    uint32_t casting_count; /* of the clusters, from the first: no later one casts a shadow */
    sc_aabb casters;        /* round all that casts shadows */
    uint32_t material_count;
    material_t materials[RASTER_MAX_MATERIALS];
};

/* Each fills one slot of a cluster that began as zero, unless a corner is not finite. */
bool cluster_put_corners(cluster_t *cluster, uint32_t slot, const sc_vec3 corners[3],
                         bool two_sided);
bool cluster_put_face(cluster_t *cluster, uint32_t slot, const raster_face_t *face,
                      const material_t *material);

static inline sc_vec3 cluster_corner(const cluster_t *cluster, uint32_t slot, int32_t corner) {
    return vec3(cluster->corners[corner][0][slot], cluster->corners[corner][1][slot],
                cluster->corners[corner][2][slot]);
}

static inline uint32_t clusters_for(uint32_t triangle_count) {
    return triangle_count / CLUSTER_SIZE + (triangle_count % CLUSTER_SIZE != 0);
}

static inline uint32_t pack_albedo(rgba_t colour, uint32_t top_byte) {
    return colour.r | (uint32_t)colour.g << 8 | (uint32_t)colour.b << 16 | top_byte << 24;
}

/* The same surface, seen from behind. */
uint32_t reverse_packed_normal(uint32_t facing);

#endif
