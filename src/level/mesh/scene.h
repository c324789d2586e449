/* Hands a file to Assimp, unless it is one that Assimp is known to misread. */
#ifndef LEVEL_MESH_SCENE_H
#define LEVEL_MESH_SCENE_H

#include <assimp/scene.h>

#include "level/reader.h"

const struct aiScene *scene_open(reader *in, const char *path);

/* glTF 2 and its binary form, GLB. */
bool scene_is_gltf(const struct aiScene *scene);

#endif
