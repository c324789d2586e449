/* Each format allows things that some version of Assimp misreads. These respell a file so that it
 * does not, or reject it by name. The geometry is still Assimp's to read. */
#ifndef LEVEL_MESH_PREPARE_H
#define LEVEL_MESH_PREPARE_H

#include "level/mesh/assimp_io.h"

/* Assimp keeps one name for a node, so several are joined. */
#define NAME_SEPARATOR "\x1f"

/* Starts one of them that is there only to make the whole unique. */
#define HIDDEN_NAME "\x1e"

void prepare_obj(parser_t *parser, mesh_file_t *file);
void prepare_ply(parser_t *parser, mesh_file_t *file);
void prepare_stl(parser_t *parser, mesh_file_t *file);

/* glTF 1 is left as it is. */
void prepare_gltf(parser_t *parser, assimp_io_t *io, mesh_file_t *file);

#endif
