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
} doc_kind;

typedef enum doc_style {
    DOC_PLAIN,
    DOC_QUOTED,
    DOC_LITERAL, /* after | */
    DOC_FOLDED   /* after > */
} doc_style;

typedef struct doc_node doc_node;

/* Turns the items of a list that may be huge into an array, so that they never join the tree. */
typedef struct doc_packer {
    const char *key; /* that such a list comes under */
    size_t item_size;
    void (*pack)(reader *in, const doc_node *item, pile *packed);
} doc_packer;

struct doc_node {
    doc_kind kind;
    doc_style style;
    const char *key; /* an item of a list has the list's */
    mark key_at, at;
    union {
        struct {
            const char *text;
            uint32_t last_line;
        };
        struct {
            const doc_node *first;
            doc_node *last;
            uint32_t count;
        };
        struct {
            const doc_packer *packer;
            const pile *packed;
        };
    };
    const doc_node *next;
};

typedef struct doc_rules {
    const doc_packer *const *packers; /* then NULL */
    /* Sees each entry of the outermost map at once, before any later mistake is found. */
    void (*preview)(reader *in, const doc_node *entry);
} doc_rules;

/* The tree is in the reader's kept pool. */
const doc_node *doc_parse(reader *in, source text, const doc_rules *rules);

/* A map's value for a key in any letter case, or NULL. `map` may be NULL or of another kind. */
const doc_node *doc_find(const doc_node *map, const char *key);

/* For making a tree by hand: adds a node to a list or map, which may be NULL. */
doc_node *doc_add(reader *in, doc_node *parent, const char *key, doc_kind kind);

#endif
