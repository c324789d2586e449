/* Triangles that never move, prepared once and then shared by any number of threads. */
#ifndef RASTER_MESH_H
#define RASTER_MESH_H

#include "base/vec.h"
#include "raster/material.h"

enum {
    RASTER_MAX_MATERIALS = 255
};

/* A flat, opaque triangle. */
typedef struct raster_face {
    sc_vec3 corners[3];
    rgba_t colour;    /* alpha is ignored */
    uint8_t material; /* an index into the mesh's materials */
} raster_face_t;

typedef struct raster_mesh raster_mesh_t;

/* Copies both arrays. There may be no faces, but there must be a material. */
sc_result raster_mesh_create(const raster_face_t *faces, uint32_t face_count,
                             const material_t *materials, uint32_t material_count,
                             raster_mesh_t **mesh, sc_error *error);
void raster_mesh_destroy(raster_mesh_t *mesh);

#endif
