/* Hands a file to Assimp, so that every version reads it alike or the cause is named. */
#ifndef LEVEL_MESH_ASSIMP_LOAD_H
#define LEVEL_MESH_ASSIMP_LOAD_H

#include <assimp/scene.h>

#include "level/mesh/import.h"
#include "level/mesh/prepare.h"

/* Rows of a matrix, whose last column moves. Doubles keep a scene exact far from its origin. */
typedef struct transform {
    double rows[3][4];
} transform;

typedef struct mesh_scene {
    const struct aiScene *scene;
    const char *path;
    const opener *files;
    bool is_gltf;
    transform root;            /* in place of the root node's own */
    bool is_scaled, is_turned; /* by the unit and the axes that the file declares */
} mesh_scene;

mesh_scene scene_open(reader *in, opener *files, const import_request *request);

transform transform_of(const struct aiMatrix4x4 *matrix);

#endif
