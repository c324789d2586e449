/* Where a mesh's vertices stand in its scene. */
#ifndef LEVEL_MESH_POSE_H
#define LEVEL_MESH_POSE_H

#include "level/mesh/assimp_load.h"

typedef struct posed_vertex {
    sc_point place;
    sc_vec3 normal; /* zero if the mesh has none */
    bool is_mirrored;
} posed_vertex_t;

/* In glTF that takes the default morph weights and the skin. With no `node`, only the
 * weights: the vertices stay in the mesh's own space. Free the result. */
posed_vertex_t *pose_mesh(parser_t *parser, const mesh_scene_t *source, const struct aiNode *node,
                          const struct aiMesh *mesh);

#endif
