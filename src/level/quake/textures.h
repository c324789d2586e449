/* What a texture's name means, and what it looks like. */
#ifndef LEVEL_QUAKE_TEXTURES_H
#define LEVEL_QUAKE_TEXTURES_H

#include "level/loader.h"
#include "level/mesh/import.h"
#include "level/quake/brush.h"

/* A structural brush, one of the world's own, seals the map even if it is all skip. */
contents_t contents_of(const map_brush_t *brush, bool is_structural);
bool face_is_sky(const map_face_t *face);
bool polygon_is_drawn(const polygon_t *polygon);

typedef struct texture_folder {
    loader_t *loader;
    const char *path; /* NULL for none */
    sc_array *known;  /* the textures that have been looked for */
} texture_folder_t;

/* With no `path` it is the folder "textures" beside the map, or else beside the map's folder. */
texture_folder_t texture_folder_open(loader_t *loader, const char *map_path, const char *path);

/* Sorts the polygons, and makes them a mesh with one part for each texture. It is in the map's
 * units, and moved by `shift`. */
mesh_import_t *mesh_of_polygons(const texture_folder_t *folder, polygon_t *polygons, uint32_t count,
                                sc_point shift);

#endif
