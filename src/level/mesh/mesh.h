/* Meshes as a level file uses them: as solids, and as characters' models. */
#ifndef LEVEL_MESH_MESH_H
#define LEVEL_MESH_MESH_H

#include "level/loader.h"
#include "level/mesh/import.h"

/* `origin` names a file, or holds a recording's embedded triangles. The `scale` and `up` in
 * `map` take the place of the unit and the axes that the file declares. */
const mesh_import_t *read_mesh(loader_t *loader, const doc_node_t *origin, const doc_node_t *map);

/* `up`, `scale` and `yaw`. */
placement_t read_mesh_placement(parser_t *parser, const doc_node_t *map);

/* Gives each part of a mesh its zone, deadliness and colour: from the words in its names, then
 * from the solid's own keys, then from the solid's `surfaces`. */
void apply_mesh_surfaces(parser_t *parser, const mesh_import_t *mesh, const doc_node_t *solid,
                         triangle_soup_t *soup);

/* The names that `surfaces` can go by, in the kept arena. */
void list_mesh_names(parser_t *parser, const mesh_import_t *mesh, level_bare_mesh_t *listed);

/* Warns of a mesh that is plainly in centimetres, or z-up. */
void guess_units(const loader_t *loader, const mesh_import_t *mesh, const doc_node_t *solid,
                 const placement_t *placement);
const char *mesh_scale_advice(const loader_t *loader);

/* `node` may be NULL, for the built-in character. */
level_model_t read_model(loader_t *loader, const doc_node_t *node);

#endif
