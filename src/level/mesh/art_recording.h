/* A level's art inside a recording: `art`, and the `looks` and models that refer to it by number.
 */
#ifndef LEVEL_MESH_ART_RECORDING_H
#define LEVEL_MESH_ART_RECORDING_H

#include "game/format/yaml_out.h"
#include "level/mesh/art_loader.h"
#include "level/mesh/model.h"
#include "level/yaml/values.h"

/* It comes before all else that has art. `node` may be NULL. */
void read_art(art_loader_t *art, const doc_node_t *node);

const asset_t *read_asset_number(const art_loader_t *art, const doc_node_t *number);

/* `solid_triangles` is how many its solid has. */
const art_instance_t *read_looks(art_loader_t *art, const doc_node_t *node, size_t solid_triangles);

/* Each writes whole lines, or nothing if there is nothing to say. */
void write_art(sc_yaml_out *out, const level_art_t *art);
void write_model(sc_yaml_out *out, int indent, const level_model_t *model);

/* A key and its value, and then `after`; or nothing. */
void write_solid_looks(sc_yaml_out *out, const solid_looks_t *looks, const char *after);

#endif
