/* A character's nodes, skins and clips, from Assimp's scene into an asset. */
#ifndef LEVEL_MESH_SKELETON_H
#define LEVEL_MESH_SKELETON_H

#include "level/mesh/asset_builder.h"
#include "level/mesh/assimp_load.h"

typedef struct skeleton {
    asset_builder_t *builder;
    const struct aiNode *nodes[ASSET_MAX_NODES];
} skeleton_t;

/* Adds the nodes and the clips. NULL if the scene has no clip that moves a node. */
skeleton_t *skeleton_read(asset_builder_t *builder, const mesh_scene_t *source);

/* The weights of each vertex. A mesh with no skin follows its node. */
const asset_weights_t *skeleton_bind(skeleton_t *skeleton, const struct aiNode *node,
                                     const struct aiMesh *mesh);

/* ASSET_NONE if `node` is NULL. */
int32_t skeleton_index(const skeleton_t *skeleton, const struct aiNode *node);

#endif
