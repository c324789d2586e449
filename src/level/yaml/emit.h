/* Writes YAML through libyaml, which sees to quotes and escapes. A failure is refused. */
#ifndef LEVEL_YAML_EMIT_H
#define LEVEL_YAML_EMIT_H

#include <stdio.h>
#include <yaml.h>

#include "level/yaml/document.h"

typedef struct emitter {
    reader *in;
    FILE *stream;
    size_t size; /* written so far */
    yaml_emitter_t yaml;
} emitter;

typedef enum emit_layout {
    EMIT_BLOCK, /* a line for each child */
    EMIT_FLOW   /* in brackets */
} emit_layout;

emitter *emit_begin(reader *in, FILE *stream);
void emit_end(emitter *out);

/* In a map, keys and values take turns. */
void emit_open_map(emitter *out, emit_layout layout);
void emit_close_map(emitter *out);
void emit_open_list(emitter *out, emit_layout layout);
void emit_close_list(emitter *out);

/* Text must be UTF-8. */
bool emit_can_hold(const char *text);
void emit_text(emitter *out, const char *text, doc_style style);
void emit_word(emitter *out, const char *text);

/* Each reads back as exactly this value. */
void emit_whole(emitter *out, int64_t value);
void emit_float(emitter *out, float value);
void emit_double(emitter *out, double value);
void emit_point(emitter *out, sc_point point);

/* A part of a document as it was read, with its aliases expanded and without packed lists. */
void emit_node(emitter *out, const doc_node *node);

#endif
