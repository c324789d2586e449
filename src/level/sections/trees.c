/* `trees`, and each guard's `tree`: from nested keys to the array of nodes that the core takes. */
#include "base/name_lookup.h"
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
    sc_array *nodes, *leaves, *positions;
} bt_reader_t;

static void add_node(const bt_reader_t *reader, sc_node node, source_pos_t at) {
    if (reader->nodes->count == MAX_NODES) {
        parse_fail(reader->parser, at, "this tree has too many nodes; make it smaller");
    }
    PARSER_ADD(reader->parser, reader->nodes, &node);
    PARSER_ADD(reader->parser, reader->positions, &at);
}

static void add_cooldown(const bt_reader_t *reader, const doc_node_t *seconds) {
    const sc_node node = {SC_NODE_COOLDOWN, 1, .seconds = doc_float(reader->parser, seconds)};
    add_node(reader, node, seconds->at);
}

/* A list gives one round another. */
static void read_cooldowns(const bt_reader_t *reader, const doc_node_t *cooldown) {
    if (cooldown && cooldown->kind != DOC_LIST) {
        add_cooldown(reader, cooldown);
        return;
    }
    for (const doc_node_t *item = doc_items(reader->parser, cooldown, MAX_NODES); item;
         item = item->next) {
        add_cooldown(reader, item);
    }
}

/* One of a game's own, which has no function here. */
static void add_leaf(const bt_reader_t *reader, const char *name) {
    const sc_leaf *known = reader->leaves->items;
    for (size_t i = 0; i < reader->leaves->count; i++) {
        if (sc_same_name(known[i].name, name)) {
            return;
        }
    }
    PARSER_ADD(reader->parser, reader->leaves, &(sc_leaf){.name = name});
}

static void read_node(const bt_reader_t *reader, const doc_node_t *map) {
    parser_t *parser = reader->parser;
    if (map->kind != DOC_MAP) {
        parse_fail(parser, map->at,
                   "this is not one node of a tree; write one like {if: spotted} or "
                   "{do: chase}, and put several in a `selector` or a `sequence`");
    }
    doc_check_keys(parser, map,
                   NAMES("selector", "sequence", "if", "do", "not", "wait", "cooldown", "game"));
    read_cooldowns(reader, doc_get(map, "cooldown"));
    sc_node node = {
        .kind = (sc_node_kind)doc_one_of(parser, map, KINDS, COUNT_OF(KINDS), tr("a node"))};
    const doc_node_t *value = doc_get(map, KINDS[node.kind]);
    const doc_node_t *game = doc_get(map, "game");
    if (game && node.kind != SC_NODE_IF && node.kind != SC_NODE_DO) {
        parse_fail(parser, game->key_at, "`%s` does not go with `%s`; remove it", game->key,
                   KINDS[node.kind]);
    }
    if (game && doc_switch(parser, game)) {
        add_leaf(reader, doc_text(parser, value));
    } else if (node.kind == SC_NODE_IF) {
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

/* It is compiled here only so that a mistake gets its line. */
static sc_bt_def read_tree(const loader_t *loader, const doc_node_t *root) {
    parser_t *parser = loader->parser;
    const bt_reader_t reader = {parser, parser_array(parser, parser->kept),
                                parser_array(parser, parser->kept),
                                parser_array(parser, &parser->scratch)};
    read_node(&reader, root);
    const sc_bt_def def = {reader.nodes->items, (uint32_t)reader.nodes->count, reader.leaves->items,
                           (uint32_t)reader.leaves->count, game_scope(loader)};
    sc_bt *tree = NULL;
    uint32_t bad_node = 0;
    const sc_result result = sc_bt_create(&def, &tree, &bad_node, &parser->error);
    parse_check(parser, ((const source_pos_t *)reader.positions->items)[bad_node], result);
    sc_bt_destroy(tree);
    return def;
}

void read_trees(loader_t *loader) {
    parser_t *parser = loader->parser;
    const doc_node_t *map = doc_get(loader->root, "trees");
    const char **names = PARSER_NEW(parser, &parser->scratch, const char *, doc_count(map) + 1);
    sc_bt_def *trees = PARSER_NEW(parser, &parser->scratch, sc_bt_def, doc_count(map) + 1);
    size_t count = 0;
    for (const doc_node_t *entry = doc_entries(parser, map); entry; entry = entry->next) {
        names[count] = entry->key;
        trees[count++] = read_tree(loader, entry);
    }
    /* Last, so that a file's own of this name wins. With no nodes, it is the usual tree. */
    names[count++] = "sentry";

    sc_guard_desc *guard = loader->guards;
    for (const doc_node_t *item = doc_items(parser, doc_get(loader->root, "guards"), SC_MAX_GUARDS);
         item; item = item->next, guard++) {
        const doc_node_t *given = doc_get(item, "tree");
        if (given) {
            const sc_bt_def tree = given->kind == DOC_MAP
                                       ? read_tree(loader, given)
                                       : trees[doc_choice(parser, given, names, count, "tree")];
            guard->nodes = tree.nodes;
            guard->node_count = tree.node_count;
            guard->leaves = tree.leaves;
            guard->leaf_count = tree.leaf_count;
        }
    }
}
