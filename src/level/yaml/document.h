/* A YAML file as one small tree, with its aliases and merges resolved. */
#ifndef LEVEL_YAML_DOCUMENT_H
#define LEVEL_YAML_DOCUMENT_H

#include "level/text_cursor.h"

typedef enum doc_kind {
    DOC_NOTHING, /* a key with no value, or null */
    DOC_TEXT,
    DOC_LIST,
    DOC_MAP,
    DOC_PACKED /* a list whose items were packed as they were read */
} doc_kind_t;

typedef enum doc_style {
    DOC_PLAIN,
    DOC_QUOTED,
    DOC_LITERAL, /* after | */
    DOC_FOLDED   /* after > */
} doc_style_t;

typedef struct doc_node doc_node_t;

/* Turns the items of a list that may be huge into an array, so that they never join the tree. */
typedef struct doc_packer {
    const char *key; /* that such a list comes under */
    void (*pack)(parser_t *parser, const doc_node_t *item, sc_array *packed);
} doc_packer_t;

struct doc_node {
    doc_kind_t kind;
    doc_style_t style;
    const char *key; /* an item of a list has the list's */
    source_pos_t key_at, at;
    union {
        struct {
            const char *text;
            uint32_t last_line;
        };
        struct {
            const doc_node_t *first;
            doc_node_t *last;
            uint32_t count;
        };
        struct {
            const doc_packer_t *packer;
            const sc_array *packed;
        };
    };
    const doc_node_t *next;
};

typedef struct doc_rules {
    const doc_packer_t *const *packers; /* then NULL */
    /* Sees each entry of the outermost map at once, before any later mistake is found. */
    void (*preview)(parser_t *parser, const doc_node_t *entry);
} doc_rules_t;

/* The tree is in the parser's kept arena. */
const doc_node_t *doc_parse(parser_t *parser, text_cursor_t cursor, const doc_rules_t *rules);

/* A map's value for a key in any letter case, or NULL. `map` may be NULL or of another kind. */
const doc_node_t *doc_find(const doc_node_t *map, const char *key);

#endif
