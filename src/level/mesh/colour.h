/* One colour for a triangle, from its material, its texture and its vertices. */
#ifndef LEVEL_MESH_COLOUR_H
#define LEVEL_MESH_COLOUR_H

#include "level/level.h"
#include "level/mesh/assimp_load.h"

typedef struct material_colours material_colours_t;

material_colours_t *material_colours_create(parser_t *parser, const mesh_scene_t *source);
level_colour_t triangle_colour(const material_colours_t *colours, const struct aiMesh *mesh,
                               const uint32_t vertices[3]);

/* One that could not be read, or "". */
const char *material_colours_lost_texture(const material_colours_t *colours);

#endif
