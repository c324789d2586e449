/* Writes YAML through libyaml, which sees to quotes and escapes. A failure calls parse_fail. */
#ifndef LEVEL_YAML_EMIT_H
#define LEVEL_YAML_EMIT_H

#include <stdio.h>
#include <yaml.h>

#include "level/yaml/document.h"

typedef struct emitter {
    parser_t *parser;
    FILE *stream;
    size_t size; /* written so far */
    yaml_emitter_t yaml;
} emitter_t;

typedef enum emit_layout {
    EMIT_BLOCK, /* a line for each child */
    EMIT_FLOW   /* in brackets */
} emit_layout_t;

emitter_t *emit_begin(parser_t *parser, FILE *stream);
void emit_end(emitter_t *emitter);

/* In a map, keys and values take turns. */
void emit_open_map(emitter_t *emitter, emit_layout_t layout);
void emit_close_map(emitter_t *emitter);
void emit_open_list(emitter_t *emitter, emit_layout_t layout);
void emit_close_list(emitter_t *emitter);

/* Text must be UTF-8. */
bool emit_can_hold(const char *text);
void emit_text(emitter_t *emitter, const char *text, doc_style_t style);
void emit_word(emitter_t *emitter, const char *text);

/* Each reads back as exactly this value. */
void emit_whole(emitter_t *emitter, int64_t value);
void emit_float(emitter_t *emitter, float value);
void emit_double(emitter_t *emitter, double value);
void emit_point(emitter_t *emitter, sc_point point);

/* A part of a document as it was read, with its aliases expanded and without packed lists. */
void emit_node(emitter_t *emitter, const doc_node_t *node);

#endif
