/* Bytes as text in a document, by RFC 4648. */
#ifndef LEVEL_YAML_BASE64_H
#define LEVEL_YAML_BASE64_H

#include "level/yaml/emit.h"

/* In the scratch pool. */
const void *doc_bytes(reader *in, const doc_node *node, size_t *size);
void emit_bytes(emitter *out, const void *bytes, size_t size);

#endif
