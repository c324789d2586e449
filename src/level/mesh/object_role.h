/* Whether an object is drawn, solid or both, by the names that Godot and Unreal go by. */
#ifndef LEVEL_MESH_OBJECT_ROLE_H
#define LEVEL_MESH_OBJECT_ROLE_H

#include <assimp/scene.h>

#include "level/parser.h"

typedef struct object_role {
    bool is_drawn, is_solid;
} object_role_t;

/* The names of all Unreal's collision shapes under a node, without their prefixes. */
const sc_array *list_collision_shapes(parser_t *parser, const struct aiScene *scene);

object_role_t object_role_of(const sc_array *collision_shapes, const struct aiNode *node,
                             const struct aiMesh *mesh);

#endif
