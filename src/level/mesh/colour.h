/* One colour for a triangle, from its material, its texture and its vertices. */
#ifndef LEVEL_MESH_COLOUR_H
#define LEVEL_MESH_COLOUR_H

#include "level/level.h"
#include "level/mesh/assimp_load.h"

typedef struct dyes dyes;

dyes *dyes_create(reader *in, const mesh_scene *source);
level_colour dye_triangle(const dyes *all, const struct aiMesh *mesh, const uint32_t vertices[3]);

/* One that could not be read, or "". */
const char *dyes_lost_texture(const dyes *all);

#endif
