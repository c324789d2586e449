/* Where a mesh's vertices stand in its scene. */
#ifndef LEVEL_MESH_POSE_H
#define LEVEL_MESH_POSE_H

#include "level/mesh/assimp_load.h"

typedef struct posed_vertex {
    sc_point place;
    bool is_mirrored;
} posed_vertex_t;

/* In glTF that takes the default morph weights and the skin. Free the result. */
posed_vertex_t *pose_mesh(parser_t *parser, const mesh_scene_t *source, const struct aiNode *node,
                          const struct aiMesh *mesh);

#endif
