/* Triangles that never move, prepared once and then shared by any number of threads. */
#ifndef RASTER_MESH_H
#define RASTER_MESH_H

#include "base/vec.h"
#include "raster/material.h"
#include "raster/texture.h"

enum {
    RASTER_MAX_MATERIALS = 255
};

/* A flat, opaque triangle. */
typedef struct raster_face {
    sc_vec3 corners[3];
    rgba_t colour;    /* alpha is ignored */
    uint8_t material; /* an index into the mesh's materials */
} raster_face_t;

/* A face that may be smooth or textured. */
typedef struct raster_triangle {
    raster_face_t face;
    sc_vec3 normals[3]; /* unit vectors, or all zero for a flat triangle */

    /* Unless this is NULL, it and the members below take the place of the face's colour. */
    const raster_texturing_t *texturing;
    raster_uv_t uvs[3];
    rgba_t colours[3];
    rgba_t tint; /* laid over it all, by its alpha */
} raster_triangle_t;

/* Either list may be empty. Faces take a third of the memory. */
typedef struct raster_geometry {
    const raster_face_t *faces;
    uint32_t face_count;
    const raster_triangle_t *triangles;
    uint32_t triangle_count;
} raster_geometry_t;

typedef struct raster_mesh raster_mesh_t;

/* Copies the arrays, but not what the triangles point to. There must be a material. */
sc_result raster_mesh_build(const raster_geometry_t *geometry, const material_t *materials,
                            uint32_t material_count, raster_mesh_t **mesh, sc_error *error);

/* The same for faces alone. */
sc_result raster_mesh_create(const raster_face_t *faces, uint32_t face_count,
                             const material_t *materials, uint32_t material_count,
                             raster_mesh_t **mesh, sc_error *error);
void raster_mesh_destroy(raster_mesh_t *mesh);

#endif
