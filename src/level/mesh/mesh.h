/* Meshes as a level file uses them: as solids, and as characters' models. */
#ifndef LEVEL_MESH_MESH_H
#define LEVEL_MESH_MESH_H

#include "level/loader.h"
#include "level/mesh/import.h"
#include "level/world_builder.h"

#define MESH_MIN_SCALE 1e-6
#define MESH_MAX_SCALE 1e6

/* How a level uses a mesh as a solid. */
typedef struct mesh_site {
    const doc_node_t *keys; /* the solid's, in a level file; else NULL */
    placement_t placement;
    bool has_scale, has_up; /* they were given, so there is nothing to guess */
    bool keeps_centre;      /* as for world_shape_solid */
} mesh_site_t;

/* `name` is the node that names the file, or NULL for a mesh that was opened bare. */
const mesh_import_t *import_mesh(loader_t *loader, const doc_node_t *name,
                                 const import_request_t *request);

/* `origin` names a file, or holds a recording's embedded triangles. The `scale` and `up` in
 * `map` take the place of the unit and the axes that the file declares. */
const mesh_import_t *read_mesh(loader_t *loader, const doc_node_t *origin, const doc_node_t *map,
                               mesh_use_t use);

/* `up`, `scale` and `yaw`. */
placement_t read_mesh_placement(parser_t *parser, const doc_node_t *map);

/* Gives each part of a mesh its zone, deadliness and colour: from the words in its names, then
 * from the solid's own keys, then from the solid's `surfaces`. */
void apply_mesh_surfaces(parser_t *parser, const mesh_import_t *mesh, const doc_node_t *solid,
                         triangle_soup_t *soup);

/* The colour that the solid or its `surfaces` give each part, in the kept arena; NULL if none do.
 */
const uint32_t *read_mesh_paints(parser_t *parser, const mesh_import_t *mesh,
                                 const doc_node_t *solid);

/* Gives a solid the mesh's triangles, surfaces and looks. */
void shape_mesh_solid(loader_t *loader, world_builder_t *builder, world_solid_t *solid,
                      const mesh_import_t *mesh, const mesh_site_t *site);

/* Whether one of a part's names is this, in which * stands for any text. */
bool names_match(const char *names, const char *pattern);
_Noreturn void fail_part_name(parser_t *parser, source_pos_t at, const asset_t *asset,
                              const char *typed);

/* The names that `surfaces` can go by, in the kept arena. */
void list_mesh_names(parser_t *parser, const mesh_import_t *mesh, level_bare_mesh_t *listed);

/* Warns of a mesh that is plainly in centimetres, or z-up. */
void guess_units(const loader_t *loader, source_pos_t at, const mesh_import_t *mesh,
                 const mesh_site_t *site);
const char *mesh_scale_advice(const loader_t *loader);

/* `node` may be NULL, for the built-in character. */
level_model_t read_model(loader_t *loader, const doc_node_t *node);

#endif
