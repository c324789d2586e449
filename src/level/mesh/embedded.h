/* A mesh inside a recording: {corners, colours, surfaces}, each little-endian bytes in base64. */
#ifndef LEVEL_MESH_EMBEDDED_H
#define LEVEL_MESH_EMBEDDED_H

#include "level/mesh/import.h"
#include "level/yaml/document.h"
#include "level/yaml/emit.h"

const import *read_embedded_mesh(reader *in, const doc_node *map);

/* `surfaces` may be NULL. */
void emit_embedded_mesh(emitter *out, const sc_vec3 *corners, const level_colour *colours,
                        const uint8_t *surfaces, size_t count);

#endif
