/* Sorts a mesh's faces along a Morton curve, so that each run of them is a compact cluster. Those
 * that cast shadows come first, so that no torch's shadow map pays for every other torch's
 * bracket. */
#include "raster/mesh.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "raster/pipeline/cluster.h"
#include "raster/pipeline/viewport.h"

enum {
    AXIS_BITS = 10,
    AXIS_CELLS = 1 << AXIS_BITS
};

typedef struct morton_face {
    uint32_t place; /* along the curve */
    uint32_t index;
} morton_face_t;

/* The triangles are counted after the faces. */
static const raster_face_t *face_at(const raster_geometry_t *geometry, uint32_t index) {
    return index < geometry->face_count ? &geometry->faces[index]
                                        : &geometry->triangles[index - geometry->face_count].face;
}

static sc_aabb face_box(const raster_face_t *face) {
    const sc_vec3 *at = face->corners;
    return (sc_aabb){vec_min(at[0], vec_min(at[1], at[2])), vec_max(at[0], vec_max(at[1], at[2]))};
}

/* A cell's number, with two zeros between each pair of its bits. */
static uint32_t spread(float cell) {
    uint32_t bits = (uint32_t)clampf(cell, 0, AXIS_CELLS - 1);
    bits = (bits | bits << 16) & 0x030000ff;
    bits = (bits | bits << 8) & 0x0300f00f;
    bits = (bits | bits << 4) & 0x030c30c3;
    return (bits | bits << 2) & 0x09249249;
}

static void place_faces(const raster_geometry_t *geometry, uint32_t count, morton_face_t *placed) {
    sc_aabb all = EMPTY_BOUNDS;
    for (uint32_t i = 0; i < count; i++) {
        all = aabb_union(face_box(face_at(geometry, i)), all);
    }
    const float cells_per_metre = AXIS_CELLS / maxf(vec_distance(all.low, all.high), 1);
    for (uint32_t i = 0; i < count; i++) {
        const sc_aabb box = face_box(face_at(geometry, i));
        const sc_vec3 cell =
            vec_scale(vec_sub(vec_lerp(box.low, box.high, 0.5f), all.low), cells_per_metre);
        placed[i] = (morton_face_t){spread(cell.x) | spread(cell.z) << 1 | spread(cell.y) << 2, i};
    }
}

/* One pass of a radix sort. */
static void sort_by_digit(const morton_face_t *from, morton_face_t *to, uint32_t count,
                          uint32_t digit) {
    const uint32_t shift = digit * AXIS_BITS;
    uint32_t starts[AXIS_CELLS + 1] = {0};
    for (uint32_t i = 0; i < count; i++) {
        starts[(from[i].place >> shift) % AXIS_CELLS + 1]++;
    }
    for (uint32_t i = 1; i < AXIS_CELLS; i++) {
        starts[i] += starts[i - 1];
    }
    for (uint32_t i = 0; i < count; i++) {
        to[starts[(from[i].place >> shift) % AXIS_CELLS]++] = from[i];
    }
}

/* Keeps the order within each part, and returns how many cast shadows. */
static uint32_t put_casters_first(const raster_mesh_t *mesh, const raster_geometry_t *geometry,
                                  const morton_face_t *from, morton_face_t *to, uint32_t count) {
    uint32_t casters = 0;
    for (uint32_t i = 0; i < count; i++) {
        casters += !mesh->materials[face_at(geometry, i)->material].shadowless;
    }
    uint32_t next[2] = {0, casters};
    for (uint32_t i = 0; i < count; i++) {
        to[next[mesh->materials[face_at(geometry, from[i].index)->material].shadowless]++] =
            from[i];
    }
    return casters;
}

/* `work` has room for the faces twice over. */
static void fill_clusters(raster_mesh_t *mesh, const raster_geometry_t *geometry, uint32_t count,
                          morton_face_t *work) {
    morton_face_t *sorted = work + count;
    place_faces(geometry, count, sorted);
    sort_by_digit(sorted, work, count, 0);
    sort_by_digit(work, sorted, count, 1);
    sort_by_digit(sorted, work, count, 2);
    mesh->casting_count = clusters_for(put_casters_first(mesh, geometry, work, sorted, count));

    mesh->casters = EMPTY_BOUNDS;
    for (uint32_t i = 0; i < count; i++) {
        const raster_face_t *face = face_at(geometry, sorted[i].index);
        sc_aabb *box = &mesh->boxes[i / CLUSTER_SIZE];
        cluster_t *cluster = &mesh->clusters[i / CLUSTER_SIZE];
        const uint32_t slot = i % CLUSTER_SIZE;
        if (slot == 0) {
            *box = EMPTY_BOUNDS;
        }
        if (cluster_put_face(cluster, slot, face, &mesh->materials[face->material])) {
            *box = aabb_union(*box, face_box(face));
        }
        if (sorted[i].index >= geometry->face_count) {
            mesh->triangle_of_slot[i] = &mesh->triangles[sorted[i].index - geometry->face_count];
        }
        if (cluster->casting >> slot & 1) {
            mesh->casters = aabb_union(mesh->casters, face_box(face));
        }
    }
    if (mesh->casters.low.x > mesh->casters.high.x) {
        mesh->casters = aabb_around(vec3(0, 0, 0), 0);
    }
}

static bool copy_triangles(raster_mesh_t *mesh, const raster_geometry_t *geometry) {
    const size_t count = geometry->triangle_count;
    if (count == 0) {
        return true;
    }
    mesh->triangles = malloc(count * sizeof *mesh->triangles);
    mesh->triangle_of_slot = calloc(geometry->face_count + count, sizeof(raster_triangle_t *));
    if (mesh->triangles == NULL || mesh->triangle_of_slot == NULL) {
        return false;
    }
    memcpy(mesh->triangles, geometry->triangles, count * sizeof *mesh->triangles);
    return true;
}

sc_result raster_mesh_build(const raster_geometry_t *geometry, const material_t *materials,
                            uint32_t material_count, raster_mesh_t **mesh, sc_error *error) {
    const uint32_t face_count = geometry->face_count + geometry->triangle_count;
    *mesh = NULL;
    if (material_count < 1 || material_count > RASTER_MAX_MATERIALS) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "a mesh has 1 to %d materials, not %u",
                       RASTER_MAX_MATERIALS, material_count);
    }
    for (uint32_t i = 0; i < face_count; i++) {
        if (face_at(geometry, i)->material >= material_count) {
            return SC_FAIL(error, SC_BAD_ARGUMENT, "face %u uses material %u, but there are %u", i,
                           face_at(geometry, i)->material, material_count);
        }
    }
    raster_mesh_t *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return SC_NO_MEMORY(error);
    }
    made->material_count = material_count;
    memcpy(made->materials, materials, material_count * sizeof *materials);
    made->cluster_count = clusters_for(face_count);
    made->clusters = calloc(made->cluster_count + 1, sizeof *made->clusters);
    made->boxes = calloc(made->cluster_count + 1, sizeof *made->boxes);
    morton_face_t *work = calloc(2 * (size_t)face_count + 1, sizeof *work);
    if (made->clusters == NULL || made->boxes == NULL || work == NULL ||
        !copy_triangles(made, geometry)) {
        free(work);
        raster_mesh_destroy(made);
        return SC_NO_MEMORY(error);
    }
    fill_clusters(made, geometry, face_count, work);
    free(work);
    *mesh = made;
    return SC_OK;
}

sc_result raster_mesh_create(const raster_face_t *faces, uint32_t face_count,
                             const material_t *materials, uint32_t material_count,
                             raster_mesh_t **mesh, sc_error *error) {
    return raster_mesh_build(&(raster_geometry_t){.faces = faces, .face_count = face_count},
                             materials, material_count, mesh, error);
}

void raster_mesh_destroy(raster_mesh_t *mesh) {
    if (mesh != NULL) {
        free(mesh->clusters);
        free(mesh->boxes);
        free(mesh->triangles);
        free(mesh->triangle_of_slot);
        free(mesh);
    }
}
