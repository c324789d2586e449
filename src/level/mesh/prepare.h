/* Each format allows things that some version of Assimp misreads. These respell a file so that it
 * does not, or reject it by name. The geometry is still Assimp's to read. */
#ifndef LEVEL_MESH_PREPARE_H
#define LEVEL_MESH_PREPARE_H

#include "level/mesh/assimp_io.h"

/* Assimp keeps one name for a node, so several are joined. */
#define NAME_SEPARATOR "\x1f"

/* Starts one of them that is there only to make the whole unique. */
#define HIDDEN_NAME "\x1e"

/* What Assimp gives an OBJ's material that has no colour. */
#define UNDEFINED_GREY 0.6f

/* Assimp asks for this file itself, so it returns false instead of failing the parse. */
bool prepare_mtl(mesh_file_t *file);

void prepare_obj(parser_t *parser, mesh_file_t *file);
void prepare_ply(parser_t *parser, mesh_file_t *file);
void prepare_stl(parser_t *parser, mesh_file_t *file);

/* Each is multiplied by (u, v, 1), where v runs downward. */
typedef struct uv_transform {
    sc_vec3 u, v;
} uv_transform_t;

/* Returns a transform for each material, whose hidden name is its index. glTF 1 is left as it is,
 * with none. */
const uv_transform_t *prepare_gltf(parser_t *parser, assimp_io_t *io, mesh_file_t *file);

#endif
