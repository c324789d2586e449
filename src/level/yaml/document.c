/* Built from libyaml's events, which leave limits, aliases, merges and repeated keys to us. */
#include "level/yaml/document.h"

#include <search.h>
#include <string.h>

#include "base/name_lookup.h"
#include "base/scalar.h"
#include "game/level_desc.h"
#include "level/yaml/surrogates.h"
#include "level/yaml/yaml_errors.h"
#include "platform/file.h"

enum {
    MAX_NESTING = 64,
    MAX_NODES = 2500000, /* enough to reach the limit on triangles with boxes */
    MAX_KEYS = 512
};

typedef struct anchor {
    const char *name;
    const doc_node_t *node; /* NULL until its end has been read */
    size_t bytes;           /* with its own aliases expanded */
    int32_t height;
} anchor_t;

typedef struct doc_builder {
    parser_t *parser;
    text_cursor_t cursor;
    const doc_rules_t *rules;
    yaml_parser_t yaml;
    yaml_event_t event;
    void *anchors; /* a tsearch tree */
    size_t anchor_count, node_count;
    size_t aliased_bytes;
    int32_t deepest;
    const char *packing; /* the key of the list being packed */
    doc_node_t last_key; /* a copy, whose text is `last_key_text` */
    char last_key_text[16];
} doc_builder_t;

static doc_node_t *read_node(doc_builder_t *builder, const char *key, int32_t depth);

static source_pos_t here(const doc_builder_t *builder) {
    return yaml_position(builder->event.start_mark);
}

static yaml_event_type_t advance(doc_builder_t *builder) {
    yaml_event_delete(&builder->event);
    if (!yaml_parser_parse(&builder->yaml, &builder->event)) {
        fail_syntax(builder->parser, &builder->yaml, builder->cursor, &builder->last_key);
    }
    return builder->event.type;
}

static doc_node_t *copy_node(doc_builder_t *builder, const doc_node_t *original) {
    if (++builder->node_count > MAX_NODES) {
        parse_fail(builder->parser, here(builder),
                   "the file has over %d values; move geometry into a mesh", MAX_NODES);
    }
    doc_node_t *copy = PARSER_NEW(builder->parser, builder->parser->kept, doc_node_t, 1);
    *copy = *original;
    copy->next = NULL;
    return copy;
}

static void add_child(doc_node_t *parent, doc_node_t *child) {
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    parent->count++;
}

static void reach_depth(doc_builder_t *builder, int32_t depth) {
    if (depth > MAX_NESTING) {
        parse_fail(builder->parser, here(builder),
                   "nesting is deeper than the limit of %d; flatten it", MAX_NESTING);
    }
    builder->deepest = maxi(builder->deepest, depth);
}

/* ---- Anchors and aliases --------------------------------------------------------------------- */

static int compare_anchors(const void *a, const void *b) {
    return strcmp(((const anchor_t *)a)->name, ((const anchor_t *)b)->name);
}

/* A later anchor of the same name takes the earlier one's place. */
static anchor_t *define_anchor(doc_builder_t *builder, const yaml_char_t *name) {
    anchor_t *made = PARSER_NEW(builder->parser, &builder->parser->scratch, anchor_t, 1);
    made->name =
        parser_printf(builder->parser, &builder->parser->scratch, "%s", (const char *)name);
    anchor_t **slot = tsearch(made, &builder->anchors, compare_anchors);
    if (!slot) {
        parse_fail_memory(builder->parser);
    }
    builder->anchor_count++;
    return *slot = made;
}

static doc_node_t *read_alias(doc_builder_t *builder, int32_t depth) {
    const anchor_t wanted = {.name = (const char *)builder->event.data.alias.anchor};
    anchor_t *const *found = tfind(&wanted, &builder->anchors, compare_anchors);
    if (!found) {
        parse_fail(
            builder->parser, here(builder),
            "the alias *%.80s has no anchor before it; mark a value with &, or quote this one",
            wanted.name);
    }
    if (!(*found)->node) {
        parse_fail(builder->parser, here(builder),
                   "the alias *%.80s is inside its own anchor; move it out", wanted.name);
    }
    builder->aliased_bytes += (*found)->bytes;
    if (builder->cursor.size + builder->aliased_bytes > FILE_MAX_BYTES) {
        parse_fail(builder->parser, here(builder),
                   "aliases expand the file past the limit of %d MiB; use fewer",
                   FILE_MAX_BYTES >> 20);
    }
    reach_depth(builder, depth + (*found)->height);
    return copy_node(builder, (*found)->node);
}

/* ---- Scalars, lists and maps ----------------------------------------------------------------- */

static doc_style_t style_of(yaml_scalar_style_t style) {
    switch (style) {
    case YAML_PLAIN_SCALAR_STYLE:
        return DOC_PLAIN;
    case YAML_LITERAL_SCALAR_STYLE:
        return DOC_LITERAL;
    case YAML_FOLDED_SCALAR_STYLE:
        return DOC_FOLDED;
    default:
        return DOC_QUOTED;
    }
}

static void read_scalar(doc_builder_t *builder, doc_node_t *node) {
    static const char *const NULLS[] = {"", "~", "null"};
    const char *text = (const char *)builder->event.data.scalar.value;
    const size_t length = builder->event.data.scalar.length;
    if (strlen(text) != length) {
        parse_fail(builder->parser, node->at, "this text holds a zero byte; remove it");
    }
    node->style = style_of(builder->event.data.scalar.style);
    const bool is_null =
        node->style == DOC_PLAIN && sc_find_name(text, NULLS, COUNT_OF(NULLS)) >= 0;
    node->kind = is_null ? DOC_NOTHING : DOC_TEXT;
    node->text =
        memcpy(PARSER_NEW(builder->parser, builder->parser->kept, char, length + 1), text, length);
    node->last_line = yaml_position(builder->event.end_mark).line;
}

static void read_packed(doc_builder_t *builder, doc_node_t *list, const doc_packer_t *packer,
                        int32_t depth) {
    parser_t *parser = builder->parser;
    sc_array *packed = parser_array(parser, parser->kept);
    list->kind = DOC_PACKED;
    list->packer = packer;
    list->packed = packed;
    while (advance(builder) != YAML_SEQUENCE_END_EVENT) {
        const sc_arena before = *parser->kept;
        const size_t anchor_count = builder->anchor_count;
        const size_t node_count = builder->node_count;
        packer->pack(parser, read_node(builder, list->key, depth), packed);
        if (builder->anchor_count == anchor_count) {
            sc_arena_rewind(parser->kept, before);
            builder->node_count = node_count;
        }
    }
}

static void read_list(doc_builder_t *builder, doc_node_t *list, int32_t depth) {
    list->kind = DOC_LIST;
    while (advance(builder) != YAML_SEQUENCE_END_EVENT) {
        add_child(list, read_node(builder, list->key, depth));
    }
}

static void add_entry(doc_builder_t *builder, doc_node_t *map, doc_node_t *entry, int32_t limit) {
    if (map->count == (uint32_t)limit) {
        parse_fail(builder->parser, entry->key_at, "there are over %d keys here; remove some",
                   limit);
    }
    add_child(map, entry);
}

/* `<<` adds the entries of a map, or of each in a list, whose keys are not there yet. */
static void merge(doc_builder_t *builder, doc_node_t *map, const doc_node_t *from, int32_t limit) {
    if (from->kind != DOC_MAP && from->kind != DOC_LIST) {
        parse_fail(builder->parser, from->at,
                   "<< merges keys with values; give it an alias of some");
    }
    for (const doc_node_t *child = from->first; child; child = child->next) {
        if (from->kind == DOC_LIST) {
            merge(builder, map, child, limit);
        } else if (!doc_find(map, child->key)) {
            add_entry(builder, map, copy_node(builder, child), limit);
        }
    }
}

static doc_node_t *read_entry(doc_builder_t *builder, int32_t depth) {
    const source_pos_t at = here(builder);
    const doc_node_t *key = read_node(builder, "", depth);
    builder->node_count--;
    if (key->kind != DOC_TEXT && key->kind != DOC_NOTHING) {
        parse_fail(builder->parser, at,
                   "a key must be a word; look for a doubled bracket or a stray colon");
    }
    snprintf(builder->last_key_text, sizeof builder->last_key_text, "%s", key->text);
    builder->last_key = (doc_node_t){.key = builder->last_key_text, .key_at = at};
    advance(builder);
    doc_node_t *entry = read_node(builder, key->text, depth);
    entry->key_at = at;
    check_entry_syntax(builder->parser, builder->cursor, entry);
    return entry;
}

static void read_map(doc_builder_t *builder, doc_node_t *map, int32_t depth) {
    const doc_node_t *merged = NULL;
    /* The search for duplicates is quadratic, so only the level's own flags may be more. */
    const int32_t limit = depth == 2 && sc_same_name(map->key, "flags") ? SC_MAX_FLAGS : MAX_KEYS;
    map->kind = DOC_MAP;
    while (advance(builder) != YAML_MAPPING_END_EVENT) {
        doc_node_t *entry = read_entry(builder, depth);
        const bool merges = strcmp(entry->key, "<<") == 0;
        const doc_node_t *twin = merges ? merged : doc_find(map, entry->key);
        if (twin) {
            parse_fail(builder->parser, entry->key_at,
                       "duplicate key \"%.80s\", first given on line %u; keep only one", entry->key,
                       twin->key_at.line);
        }
        if (depth == 1) {
            builder->rules->preview(builder->parser, entry);
        }
        if (merges) {
            merged = entry;
        } else {
            add_entry(builder, map, entry, limit);
        }
    }
    if (merged) {
        merge(builder, map, merged, limit);
    }
}

static const doc_packer_t *packer_for(const doc_builder_t *builder, const char *key) {
    const doc_packer_t *const *packer = builder->rules->packers;
    while (*packer && !sc_same_name((*packer)->key, key)) {
        packer++;
    }
    return *packer;
}

static doc_node_t *read_value(doc_builder_t *builder, const char *key, int32_t depth) {
    doc_node_t *node =
        copy_node(builder, &(doc_node_t){.key = key, .at = here(builder), .count = 0});
    if (builder->event.type == YAML_SCALAR_EVENT) {
        read_scalar(builder, node);
        return node;
    }
    reach_depth(builder, depth + 1);
    if (builder->event.type == YAML_MAPPING_START_EVENT) {
        read_map(builder, node, depth + 1);
        return node;
    }
    /* The items of a packed list share its key, but are not packed themselves. */
    const doc_packer_t *packer = key == builder->packing ? NULL : packer_for(builder, key);
    if (packer) {
        const char *outer = builder->packing;
        builder->packing = key;
        read_packed(builder, node, packer, depth + 1);
        builder->packing = outer;
    } else {
        read_list(builder, node, depth + 1);
    }
    return node;
}

static doc_node_t *read_anchored(doc_builder_t *builder, anchor_t *dropped, const char *key,
                                 int32_t depth) {
    const size_t start = builder->event.start_mark.index + builder->aliased_bytes;
    const int32_t deepest = builder->deepest;
    builder->deepest = depth;
    doc_node_t *node = read_value(builder, key, depth);
    dropped->node = node;
    dropped->bytes = builder->event.end_mark.index + builder->aliased_bytes - start;
    dropped->height = builder->deepest - depth;
    builder->deepest = maxi(builder->deepest, deepest);
    return node;
}

/* Reads the node that the current event starts; `depth` lists and maps are round it. */
static doc_node_t *read_node(doc_builder_t *builder, const char *key, int32_t depth) {
    if (builder->event.type == YAML_ALIAS_EVENT) {
        doc_node_t *copy = read_alias(builder, depth);
        copy->key = key;
        return copy;
    }
    const yaml_char_t *name = check_node_syntax(builder->parser, &builder->event);
    return name ? read_anchored(builder, define_anchor(builder, name), key, depth)
                : read_value(builder, key, depth);
}

/* ---- The whole file -------------------------------------------------------------------------- */

static void leave_to_arena(void *unused) {
    (void)unused;
}

static void release_builder(void *released) {
    doc_builder_t *builder = released;
    tdestroy(builder->anchors, leave_to_arena);
    yaml_event_delete(&builder->event);
    yaml_parser_delete(&builder->yaml);
}

const doc_node_t *doc_parse(parser_t *parser, text_cursor_t cursor, const doc_rules_t *rules) {
    cursor = join_surrogates(parser, cursor);
    doc_builder_t *builder = PARSER_NEW(parser, &parser->scratch, doc_builder_t, 1);
    *builder =
        (doc_builder_t){.parser = parser, .cursor = cursor, .rules = rules, .last_key.key = ""};
    if (!yaml_parser_initialize(&builder->yaml)) {
        parse_fail_memory(parser);
    }
    parser_defer(parser, &parser->scratch, builder, release_builder);
    yaml_parser_set_input_string(&builder->yaml, cursor.bytes, cursor.size);

    advance(builder);
    if (advance(builder) != YAML_DOCUMENT_START_EVENT) {
        return copy_node(builder, &(doc_node_t){.key = "", .at = {1, 1}, .text = ""});
    }
    advance(builder);
    const doc_node_t *root = read_node(builder, "", 0);
    advance(builder);
    while (advance(builder) == YAML_DOCUMENT_START_EVENT) {
        const source_pos_t at = here(builder);
        if (advance(builder) != YAML_SCALAR_EVENT || builder->event.data.scalar.length > 0) {
            parse_fail(parser, at,
                       "a second document starts here; a file holds one level, so split it");
        }
        advance(builder);
    }
    return root;
}

const doc_node_t *doc_find(const doc_node_t *map, const char *key) {
    const doc_node_t *entry = map && map->kind == DOC_MAP ? map->first : NULL;
    while (entry && !sc_same_name(entry->key, key)) {
        entry = entry->next;
    }
    return entry;
}
