/* A mesh inside a recording: {corners, colours, surfaces}, each little-endian bytes in base64. */
#ifndef LEVEL_MESH_EMBEDDED_H
#define LEVEL_MESH_EMBEDDED_H

#include "level/mesh/import.h"
#include "level/yaml/document.h"

mesh_import_t *read_embedded_mesh(parser_t *parser, const doc_node_t *map);

#endif
