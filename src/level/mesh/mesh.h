/* Meshes as a level file uses them: as solids, and as characters' models. */
#ifndef LEVEL_MESH_MESH_H
#define LEVEL_MESH_MESH_H

#include "level/loader.h"
#include "level/mesh/import.h"

/* `origin` names a file, or holds a recording's embedded triangles. The `scale` and `up` in
 * `map` take the place of the unit and the axes that the file declares. */
const import *read_mesh(draft *load, const doc_node *origin, const doc_node *map);

/* `up`, `scale` and `yaw`. */
placement read_mesh_placement(reader *in, const doc_node *map);

/* Gives each part of a mesh its zone, deadliness and colour: from the words in its names, then
 * from the solid's own keys, then from the solid's `surfaces`. */
void finish_mesh(reader *in, const import *mesh, const doc_node *solid, soup *poured);

/* The names that `surfaces` can go by, in the kept pool. */
void list_mesh_names(reader *in, const import *mesh, level_bare_mesh *listed);

/* Warns of a mesh that is plainly in centimetres, or z-up. */
void hint_at_units(const draft *load, const import *mesh, const doc_node *solid,
                   const placement *how);
const char *mesh_scale_advice(const draft *load);

/* `node` may be NULL, for the built-in character. */
level_model read_model(draft *load, const doc_node *node);

#endif
