/* Bytes as text in a document, by RFC 4648. */
#ifndef LEVEL_YAML_BASE64_H
#define LEVEL_YAML_BASE64_H

#include "level/yaml/document.h"

/* In the scratch arena. */
void *doc_bytes(parser_t *parser, const doc_node_t *node, size_t *size);

#endif
