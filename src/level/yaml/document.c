/* Built from libyaml's events, which leave limits, aliases, merges and repeated keys to us. */
#include "level/yaml/document.h"

#include <search.h>
#include <string.h>

#include "base/name_lookup.h"
#include "base/scalar.h"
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
    parser_t *in;
    text_cursor_t text;
    const doc_rules_t *rules;
    yaml_parser_t parser;
    yaml_event_t event;
    void *anchors; /* a tsearch tree */
    size_t anchor_count, node_count;
    size_t aliased_bytes;
    int32_t deepest;
    const char *packing; /* the key of the list being packed */
    doc_node_t last_key; /* a copy, whose text is `last_key_text` */
    char last_key_text[16];
} doc_builder_t;

static doc_node_t *read_node(doc_builder_t *build, const char *key, int32_t depth);

static source_pos_t here(const doc_builder_t *build) {
    return yaml_position(build->event.start_mark);
}

static yaml_event_type_t advance(doc_builder_t *build) {
    yaml_event_delete(&build->event);
    if (!yaml_parser_parse(&build->parser, &build->event)) {
        fail_syntax(build->in, &build->parser, build->text, &build->last_key);
    }
    return build->event.type;
}

static doc_node_t *copy_node(doc_builder_t *build, const doc_node_t *original) {
    if (++build->node_count > MAX_NODES) {
        parse_fail(build->in, here(build), "the file has over %d values; move geometry into a mesh",
                   MAX_NODES);
    }
    doc_node_t *copy = PARSER_NEW(build->in, build->in->kept, doc_node_t, 1);
    *copy = *original;
    copy->next = NULL;
    return copy;
}

static void add_child(doc_node_t *parent, doc_node_t *child) {
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    parent->count++;
}

static void reach_depth(doc_builder_t *build, int32_t depth) {
    if (depth > MAX_NESTING) {
        parse_fail(build->in, here(build), "nesting is deeper than the limit of %d; flatten it",
                   MAX_NESTING);
    }
    build->deepest = maxi(build->deepest, depth);
}

/* ---- Anchors and aliases --------------------------------------------------------------------- */

static int compare_anchors(const void *a, const void *b) {
    return strcmp(((const anchor_t *)a)->name, ((const anchor_t *)b)->name);
}

/* A later anchor of the same name takes the earlier one's place. */
static anchor_t *define_anchor(doc_builder_t *build, const yaml_char_t *name) {
    anchor_t *made = PARSER_NEW(build->in, &build->in->scratch, anchor_t, 1);
    made->name = parser_printf(build->in, &build->in->scratch, "%s", (const char *)name);
    anchor_t **slot = tsearch(made, &build->anchors, compare_anchors);
    if (!slot) {
        parse_fail_memory(build->in);
    }
    build->anchor_count++;
    return *slot = made;
}

static doc_node_t *read_alias(doc_builder_t *build, int32_t depth) {
    const anchor_t wanted = {.name = (const char *)build->event.data.alias.anchor};
    anchor_t *const *found = tfind(&wanted, &build->anchors, compare_anchors);
    if (!found) {
        parse_fail(
            build->in, here(build),
            "the alias *%.80s has no anchor before it; mark a value with &, or quote this one",
            wanted.name);
    }
    if (!(*found)->node) {
        parse_fail(build->in, here(build), "the alias *%.80s is inside its own anchor; move it out",
                   wanted.name);
    }
    build->aliased_bytes += (*found)->bytes;
    if (build->text.size + build->aliased_bytes > FILE_MAX_BYTES) {
        parse_fail(build->in, here(build),
                   "aliases expand the file past the limit of %d MiB; use fewer",
                   FILE_MAX_BYTES >> 20);
    }
    reach_depth(build, depth + (*found)->height);
    return copy_node(build, (*found)->node);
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

static void read_scalar(doc_builder_t *build, doc_node_t *node) {
    static const char *const NULLS[] = {"", "~", "null"};
    const char *text = (const char *)build->event.data.scalar.value;
    const size_t length = build->event.data.scalar.length;
    if (strlen(text) != length) {
        parse_fail(build->in, node->at, "this text holds a zero byte; remove it");
    }
    node->style = style_of(build->event.data.scalar.style);
    const bool is_null =
        node->style == DOC_PLAIN && sc_find_name(text, NULLS, COUNT_OF(NULLS)) >= 0;
    node->kind = is_null ? DOC_NOTHING : DOC_TEXT;
    node->text = memcpy(PARSER_NEW(build->in, build->in->kept, char, length + 1), text, length);
    node->last_line = yaml_position(build->event.end_mark).line;
}

static void read_packed(doc_builder_t *build, doc_node_t *list, const doc_packer_t *packer,
                        int32_t depth) {
    parser_t *in = build->in;
    arena_array_t *packed = arena_array_create(in, in->kept, packer->item_size);
    list->kind = DOC_PACKED;
    list->packer = packer;
    list->packed = packed;
    while (advance(build) != YAML_SEQUENCE_END_EVENT) {
        const sc_arena before = *in->kept;
        const size_t anchor_count = build->anchor_count;
        const size_t node_count = build->node_count;
        packer->pack(in, read_node(build, list->key, depth), packed);
        if (build->anchor_count == anchor_count) {
            sc_arena_rewind(in->kept, before);
            build->node_count = node_count;
        }
    }
}

static void read_list(doc_builder_t *build, doc_node_t *list, int32_t depth) {
    list->kind = DOC_LIST;
    while (advance(build) != YAML_SEQUENCE_END_EVENT) {
        add_child(list, read_node(build, list->key, depth));
    }
}

static void add_entry(doc_builder_t *build, doc_node_t *map, doc_node_t *entry) {
    if (map->count == MAX_KEYS) {
        parse_fail(build->in, entry->key_at, "there are over %d keys here; remove some", MAX_KEYS);
    }
    add_child(map, entry);
}

/* `<<` adds the entries of a map, or of each in a list, whose keys are not there yet. */
static void merge(doc_builder_t *build, doc_node_t *map, const doc_node_t *from) {
    if (from->kind != DOC_MAP && from->kind != DOC_LIST) {
        parse_fail(build->in, from->at, "<< merges keys with values; give it an alias of some");
    }
    for (const doc_node_t *child = from->first; child; child = child->next) {
        if (from->kind == DOC_LIST) {
            merge(build, map, child);
        } else if (!doc_find(map, child->key)) {
            add_entry(build, map, copy_node(build, child));
        }
    }
}

static doc_node_t *read_entry(doc_builder_t *build, int32_t depth) {
    const source_pos_t at = here(build);
    const doc_node_t *key = read_node(build, "", depth);
    build->node_count--;
    if (key->kind != DOC_TEXT && key->kind != DOC_NOTHING) {
        parse_fail(build->in, at,
                   "a key must be a word; look for a doubled bracket or a stray colon");
    }
    snprintf(build->last_key_text, sizeof build->last_key_text, "%s", key->text);
    build->last_key = (doc_node_t){.key = build->last_key_text, .key_at = at};
    advance(build);
    doc_node_t *entry = read_node(build, key->text, depth);
    entry->key_at = at;
    check_entry_syntax(build->in, build->text, entry);
    return entry;
}

static void read_map(doc_builder_t *build, doc_node_t *map, int32_t depth) {
    const doc_node_t *merged = NULL;
    map->kind = DOC_MAP;
    while (advance(build) != YAML_MAPPING_END_EVENT) {
        doc_node_t *entry = read_entry(build, depth);
        const bool merges = strcmp(entry->key, "<<") == 0;
        const doc_node_t *twin = merges ? merged : doc_find(map, entry->key);
        if (twin) {
            parse_fail(build->in, entry->key_at,
                       "duplicate key \"%.80s\", first given on line %u; keep only one", entry->key,
                       twin->key_at.line);
        }
        if (depth == 1) {
            build->rules->preview(build->in, entry);
        }
        if (merges) {
            merged = entry;
        } else {
            add_entry(build, map, entry);
        }
    }
    if (merged) {
        merge(build, map, merged);
    }
}

static const doc_packer_t *packer_for(const doc_builder_t *build, const char *key) {
    const doc_packer_t *const *packer = build->rules->packers;
    while (*packer && !sc_same_name((*packer)->key, key)) {
        packer++;
    }
    return *packer;
}

static doc_node_t *read_value(doc_builder_t *build, const char *key, int32_t depth) {
    doc_node_t *node = copy_node(build, &(doc_node_t){.key = key, .at = here(build), .count = 0});
    if (build->event.type == YAML_SCALAR_EVENT) {
        read_scalar(build, node);
        return node;
    }
    reach_depth(build, depth + 1);
    if (build->event.type == YAML_MAPPING_START_EVENT) {
        read_map(build, node, depth + 1);
        return node;
    }
    /* The items of a packed list share its key, but are not packed themselves. */
    const doc_packer_t *packer = key == build->packing ? NULL : packer_for(build, key);
    if (packer) {
        const char *outer = build->packing;
        build->packing = key;
        read_packed(build, node, packer, depth + 1);
        build->packing = outer;
    } else {
        read_list(build, node, depth + 1);
    }
    return node;
}

static doc_node_t *read_anchored(doc_builder_t *build, anchor_t *dropped, const char *key,
                                 int32_t depth) {
    const size_t start = build->event.start_mark.index + build->aliased_bytes;
    const int32_t deepest = build->deepest;
    build->deepest = depth;
    doc_node_t *node = read_value(build, key, depth);
    dropped->node = node;
    dropped->bytes = build->event.end_mark.index + build->aliased_bytes - start;
    dropped->height = build->deepest - depth;
    build->deepest = maxi(build->deepest, deepest);
    return node;
}

/* Reads the node that the current event starts; `depth` lists and maps are round it. */
static doc_node_t *read_node(doc_builder_t *build, const char *key, int32_t depth) {
    if (build->event.type == YAML_ALIAS_EVENT) {
        doc_node_t *copy = read_alias(build, depth);
        copy->key = key;
        return copy;
    }
    const yaml_char_t *name = check_node_syntax(build->in, &build->event);
    return name ? read_anchored(build, define_anchor(build, name), key, depth)
                : read_value(build, key, depth);
}

/* ---- The whole file -------------------------------------------------------------------------- */

static void leave_to_arena(void *unused) {
    (void)unused;
}

static void release_builder(void *released) {
    doc_builder_t *build = released;
    tdestroy(build->anchors, leave_to_arena);
    yaml_event_delete(&build->event);
    yaml_parser_delete(&build->parser);
}

const doc_node_t *doc_parse(parser_t *in, text_cursor_t text, const doc_rules_t *rules) {
    text = join_surrogates(in, text);
    doc_builder_t *build = PARSER_NEW(in, &in->scratch, doc_builder_t, 1);
    *build = (doc_builder_t){.in = in, .text = text, .rules = rules, .last_key.key = ""};
    if (!yaml_parser_initialize(&build->parser)) {
        parse_fail_memory(in);
    }
    parser_defer(in, &in->scratch, build, release_builder);
    yaml_parser_set_input_string(&build->parser, text.bytes, text.size);

    advance(build);
    if (advance(build) != YAML_DOCUMENT_START_EVENT) {
        return copy_node(build, &(doc_node_t){.key = "", .at = {1, 1}, .text = ""});
    }
    advance(build);
    const doc_node_t *root = read_node(build, "", 0);
    advance(build);
    while (advance(build) == YAML_DOCUMENT_START_EVENT) {
        const source_pos_t at = here(build);
        if (advance(build) != YAML_SCALAR_EVENT || build->event.data.scalar.length > 0) {
            parse_fail(in, at,
                       "a second document starts here; a file holds one level, so split it");
        }
        advance(build);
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

doc_node_t *doc_add(parser_t *in, doc_node_t *parent, const char *key, doc_kind_t kind) {
    doc_node_t *node = PARSER_NEW(in, in->kept, doc_node_t, 1);
    *node = (doc_node_t){.kind = kind, .style = DOC_QUOTED, .key = key, .count = 0};
    if (parent) {
        add_child(parent, node);
    }
    return node;
}
