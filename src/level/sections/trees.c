/* One of `trees`, from nested keys to the array of nodes that the core takes. */
#include "level/sections/hints.h"
#include "level/sections/sections.h"

enum {
    MAX_NODES = 4096 /* past the core's own limit, but well short of what aliases can make */
};

static const char *const KINDS[] = {
    [SC_NODE_SELECTOR] = "selector",
    [SC_NODE_SEQUENCE] = "sequence",
    [SC_NODE_IF] = "if",
    [SC_NODE_DO] = "do",
    [SC_NODE_NOT] = "not",
    [SC_NODE_WAIT] = "wait",
};

typedef struct bt_reader {
    parser_t *parser;
    arena_array_t *nodes, *positions;
} bt_reader_t;

static void add_node(const bt_reader_t *reader, sc_node node, source_pos_t at) {
    if (reader->nodes->count == MAX_NODES) {
        parse_fail(reader->parser, at, "this tree has too many nodes; make it smaller");
    }
    arena_array_add(reader->parser, reader->nodes, &node);
    arena_array_add(reader->parser, reader->positions, &at);
}

static void read_node(const bt_reader_t *reader, const doc_node_t *map) {
    parser_t *parser = reader->parser;
    if (map->kind != DOC_MAP) {
        parse_fail(parser, map->at,
                   "this is not one node of a tree; write one like {if: spotted} or "
                   "{do: chase}, and put several in a `selector` or a `sequence`");
    }
    doc_check_keys(parser, map,
                   NAMES("selector", "sequence", "if", "do", "not", "wait", "cooldown"));
    const doc_node_t *cooldown = doc_get(map, "cooldown");
    if (cooldown) {
        const float seconds = doc_float(parser, cooldown);
        add_node(reader, (sc_node){.kind = SC_NODE_COOLDOWN, .child_count = 1, .seconds = seconds},
                 cooldown->at);
    }
    sc_node node = {.kind =
                        (sc_node_kind)doc_one_of(parser, map, KINDS, COUNT_OF(KINDS), "a node")};
    const doc_node_t *value = doc_get(map, KINDS[node.kind]);
    if (node.kind == SC_NODE_IF) {
        check_if_wording(parser, value);
    }
    if (node.kind == SC_NODE_IF || node.kind == SC_NODE_DO) {
        node.text = doc_text(parser, value);
    } else if (node.kind == SC_NODE_WAIT) {
        node.seconds = doc_float(parser, value);
    }
    const bool is_leaf = node.text || node.kind == SC_NODE_WAIT;
    const bool has_one = node.kind == SC_NODE_NOT && value->kind != DOC_LIST;
    node.child_count = has_one ? 1 : doc_count(value);
    add_node(reader, node, value->at);
    if (has_one) {
        read_node(reader, value);
    } else if (!is_leaf) {
        for (const doc_node_t *child = doc_items(parser, value, MAX_NODES); child;
             child = child->next) {
            read_node(reader, child);
        }
    }
}

static void release_tree(void *tree) {
    sc_bt_destroy(tree);
}

const sc_bt *read_tree(const loader_t *loader, const doc_node_t *root) {
    parser_t *parser = loader->parser;
    const bt_reader_t reader = {parser,
                                arena_array_create(parser, &parser->scratch, sizeof(sc_node)),
                                arena_array_create(parser, &parser->scratch, sizeof(source_pos_t))};
    read_node(&reader, root);
    const sc_bt_def def = {.nodes = reader.nodes->items,
                           .node_count = (uint32_t)reader.nodes->count,
                           .actor_names = loader->out->actor_names};
    sc_bt *tree = NULL;
    uint32_t bad_node = 0;
    const sc_result result = sc_bt_create(&def, &tree, &bad_node, &parser->error);
    parse_check(parser, ((const source_pos_t *)reader.positions->items)[bad_node], result);
    parser_defer(parser, parser->kept, tree, release_tree);
    return tree;
}
