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
    parser_t *in;
    arena_array_t *nodes, *marks;
} bt_reader_t;

static void add_node(const bt_reader_t *tree, sc_node node, source_pos_t at) {
    if (tree->nodes->count == MAX_NODES) {
        parse_fail(tree->in, at, "this tree has too many nodes; make it smaller");
    }
    arena_array_add(tree->in, tree->nodes, &node);
    arena_array_add(tree->in, tree->marks, &at);
}

static void read_node(const bt_reader_t *tree, const doc_node_t *map) {
    parser_t *in = tree->in;
    if (map->kind != DOC_MAP) {
        parse_fail(in, map->at,
                   "this is not one node of a tree; write one like {if: spotted} or "
                   "{do: chase}, and put several in a `selector` or a `sequence`");
    }
    doc_check_keys(in, map, NAMES("selector", "sequence", "if", "do", "not", "wait", "cooldown"));
    const doc_node_t *cooldown = doc_get(map, "cooldown");
    if (cooldown) {
        const float seconds = doc_float(in, cooldown);
        add_node(tree, (sc_node){.kind = SC_NODE_COOLDOWN, .child_count = 1, .seconds = seconds},
                 cooldown->at);
    }
    sc_node node = {.kind = (sc_node_kind)doc_one_of(in, map, KINDS, COUNT_OF(KINDS), "a node")};
    const doc_node_t *value = doc_get(map, KINDS[node.kind]);
    if (node.kind == SC_NODE_IF) {
        check_if_wording(in, value);
    }
    if (node.kind == SC_NODE_IF || node.kind == SC_NODE_DO) {
        node.text = doc_text(in, value);
    } else if (node.kind == SC_NODE_WAIT) {
        node.seconds = doc_float(in, value);
    }
    const bool is_leaf = node.text || node.kind == SC_NODE_WAIT;
    const bool has_one = node.kind == SC_NODE_NOT && value->kind != DOC_LIST;
    node.child_count = has_one ? 1 : doc_count(value);
    add_node(tree, node, value->at);
    if (has_one) {
        read_node(tree, value);
    } else if (!is_leaf) {
        for (const doc_node_t *child = doc_items(in, value, MAX_NODES); child;
             child = child->next) {
            read_node(tree, child);
        }
    }
}

static void release_tree(void *tree) {
    sc_bt_destroy(tree);
}

const sc_bt *read_tree(const loader_t *load, const doc_node_t *root) {
    parser_t *in = load->in;
    const bt_reader_t young = {in, arena_array_create(in, &in->scratch, sizeof(sc_node)),
                               arena_array_create(in, &in->scratch, sizeof(source_pos_t))};
    read_node(&young, root);
    const sc_bt_def def = {.nodes = young.nodes->items,
                           .node_count = (uint32_t)young.nodes->count,
                           .cast = load->out->cast};
    sc_bt *tree = NULL;
    uint32_t bad_node = 0;
    const sc_result result = sc_bt_create(&def, &tree, &bad_node, &in->error);
    parse_check(in, ((const source_pos_t *)young.marks->items)[bad_node], result);
    parser_defer(in, in->kept, tree, release_tree);
    return tree;
}
