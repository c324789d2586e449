/* A scene's materials, and the colours that they give its vertices and triangles. */
#ifndef LEVEL_MESH_MATERIAL_H
#define LEVEL_MESH_MATERIAL_H

#include "level/mesh/texture.h"

typedef struct scene_materials scene_materials_t;

scene_materials_t *scene_materials_create(texture_cache_t *textures);

/* Its images are counted among the scene's own. */
asset_material_t material_of_mesh(const scene_materials_t *materials, const struct aiMesh *mesh);

/* Its colour and its place in the texture, with the material's transform applied. */
asset_vertex_t vertex_look(const scene_materials_t *materials, const struct aiMesh *mesh,
                           uint32_t vertex);

/* The triangle's mean, as 0xRRGGBB. */
uint32_t triangle_colour(const scene_materials_t *materials, const struct aiMesh *mesh,
                         const uint32_t vertices[3]);

#endif
