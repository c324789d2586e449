/* Hands a file to Assimp, so that every version reads it alike or the cause is named. */
#ifndef LEVEL_MESH_ASSIMP_LOAD_H
#define LEVEL_MESH_ASSIMP_LOAD_H

#include <assimp/scene.h>

#include "level/mesh/import.h"
#include "level/mesh/prepare.h"

/* Rows of a matrix, whose last column moves. Doubles keep a scene exact far from its origin. */
typedef struct dmatrix {
    double rows[3][4];
} dmatrix_t;

#define DMATRIX_IDENTITY ((dmatrix_t){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

typedef struct mesh_scene {
    const struct aiScene *scene;
    const char *path;
    const assimp_io_t *io;
    bool is_gltf, is_obj;
    const uv_transform_t *uv_transforms; /* of a glTF's materials */
    dmatrix_t root;                      /* in place of the root node's own */
    bool is_scaled, is_turned;           /* by the unit and the axes that the file declares */
} mesh_scene_t;

mesh_scene_t assimp_load(parser_t *parser, assimp_io_t *io, const import_request_t *request);

dmatrix_t dmatrix_of(const struct aiMatrix4x4 *matrix);

#endif
