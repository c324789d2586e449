/* Compiles a behaviour tree: checks its shape, and looks up the names in it. */
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/name_lookup.h"
#include "game/bt/bt_internal.h"

enum {
    MAX_NODES = 1024,
    MAX_DEPTH = 64,
    MAX_SECONDS = 86400,
    MAX_LEAF_MEMORY = 65536,
    MEMORY_ALIGNMENT = 8
};

static const struct node_rule {
    const char *name;
    uint32_t min, max;
    const char *needs;
} NODE_RULES[] = {
    [SC_NODE_SELECTOR] = {"selector", 1, MAX_NODES, TR_LATER("at least one child")},
    [SC_NODE_SEQUENCE] = {"sequence", 1, MAX_NODES, TR_LATER("at least one child")},
    [SC_NODE_IF] = {"if", 0, 0, TR_LATER("no children")},
    [SC_NODE_DO] = {"do", 0, 0, TR_LATER("no children")},
    [SC_NODE_NOT] = {"not", 1, 1, TR_LATER("exactly one child")},
    [SC_NODE_WAIT] = {"wait", 0, 0, TR_LATER("no children")},
    [SC_NODE_COOLDOWN] = {"cooldown", 1, 1, TR_LATER("exactly one child")},
};

typedef struct bt_builder {
    const sc_bt_def *def;
    sc_bt *tree;
    uint32_t at; /* the node that an error is about */
    sc_error *error;
} bt_builder_t;

static const sc_builtin *find_builtin(const sc_builtin *list, const char *name) {
    for (; list->name != NULL; list++) {
        if (sc_same_name(list->name, name)) {
            return list;
        }
    }
    return NULL;
}

static bool take_own_leaf(const bt_builder_t *builder, sc_bt_node *bt_node) {
    for (uint32_t i = 0; i < builder->def->leaf_count; i++) {
        const sc_leaf *leaf = &builder->def->leaves[i];
        if (sc_same_name(leaf->name, bt_node->node.text)) {
            bt_node->own = *leaf;
            bt_node->own.name = bt_node->node.text;
            bt_node->own_index = builder->tree->own_count++;
            return true;
        }
    }
    return false;
}

static sc_result unknown_leaf(const bt_builder_t *builder, const char *name, bool is_action) {
    if (find_builtin(is_action ? SC_CONDITIONS : SC_ACTIONS, name) != NULL) {
        return SC_FAIL(builder->error, SC_UNKNOWN_NAME, "\"%s\" is %s; use `%s` for it", name,
                       is_action ? tr("a condition") : tr("an action"), is_action ? "if" : "do");
    }
    sc_suggestion suggestion = {.typed = name};
    for (const sc_builtin *b = is_action ? SC_ACTIONS : SC_CONDITIONS; b->name != NULL; b++) {
        sc_suggest(&suggestion, b->name);
    }
    for (uint32_t i = 0; i < builder->def->leaf_count; i++) {
        sc_suggest(&suggestion, builder->def->leaves[i].name);
    }
    return sc_unknown_name(&suggestion, is_action ? TR_LATER("action") : TR_LATER("condition"),
                           builder->error);
}

static sc_result parse_comparison(const bt_builder_t *builder, sc_bt_node *bt_node) {
    sc_field_scope scope = builder->def->scope;
    scope.has_self = true;
    bt_node->comparison = malloc(sizeof *bt_node->comparison);
    if (bt_node->comparison == NULL) {
        return SC_NO_MEMORY(builder->error);
    }
    return sc_condition_parse(bt_node->node.text, &scope, bt_node->comparison, builder->error);
}

/* A game's own name comes first, so it can stand in for a built-in one. */
static sc_result resolve_leaf(const bt_builder_t *builder, sc_bt_node *bt_node, const char *text) {
    const bool is_action = bt_node->node.kind == SC_NODE_DO;
    if (text == NULL || text[0] == '\0') {
        return SC_FAIL(builder->error, SC_BAD_ARGUMENT, "`%s` needs the name of %s",
                       NODE_RULES[bt_node->node.kind].name,
                       is_action ? tr("an action") : tr("a condition"));
    }
    bt_node->text = malloc(strlen(text) + 1);
    if (bt_node->text == NULL) {
        return SC_NO_MEMORY(builder->error);
    }
    bt_node->node.text = memcpy(bt_node->text, text, strlen(text) + 1);
    if (take_own_leaf(builder, bt_node)) {
        return SC_OK;
    }
    bt_node->builtin = find_builtin(is_action ? SC_ACTIONS : SC_CONDITIONS, text);
    if (bt_node->builtin != NULL) {
        return SC_OK;
    }
    if (!is_action && strpbrk(text, ".<=>") != NULL) {
        return parse_comparison(builder, bt_node);
    }
    return unknown_leaf(builder, text, is_action);
}

static sc_result check_node(const sc_node *node, uint32_t depth, sc_error *error) {
    if ((size_t)node->kind >= COUNT_OF(NODE_RULES)) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "%d is not a kind of node", (int)node->kind);
    }
    const struct node_rule *shape = &NODE_RULES[node->kind];
    if (node->child_count < shape->min || node->child_count > shape->max) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "`%s` takes %s, and has %u", shape->name,
                       tr(shape->needs), node->child_count);
    }
    if (!(node->seconds >= 0 && node->seconds <= MAX_SECONDS)) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "`%s` takes from 0 to %d seconds", shape->name,
                       MAX_SECONDS);
    }
    if (depth >= MAX_DEPTH) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "the tree is more than %d deep; flatten it",
                       MAX_DEPTH);
    }
    return SC_OK;
}

/* Takes the next node, with all its descendants. */
static sc_result compile_node(bt_builder_t *builder, uint32_t depth) {
    sc_bt *tree = builder->tree;
    const uint32_t index = builder->at = tree->count++;
    const sc_node *node = &builder->def->nodes[index];
    sc_bt_node *bt_node = &tree->nodes[index];
    *bt_node = (sc_bt_node){
        .node = {.kind = node->kind, .child_count = node->child_count, .seconds = node->seconds},
        .depth = depth,
        .acts = node->kind == SC_NODE_DO || node->kind == SC_NODE_WAIT ||
                node->kind == SC_NODE_COOLDOWN,
    };
    sc_result result = check_node(node, depth, builder->error);
    if (result == SC_OK && (node->kind == SC_NODE_IF || node->kind == SC_NODE_DO)) {
        result = resolve_leaf(builder, bt_node, node->text);
    }
    for (uint32_t i = 0; i < node->child_count && result == SC_OK; i++) {
        const uint32_t child = tree->count;
        if (child == builder->def->node_count) {
            builder->at = index;
            return SC_FAIL(builder->error, SC_BAD_ARGUMENT, "`%s` has %u of its %u children",
                           NODE_RULES[node->kind].name, i, node->child_count);
        }
        result = compile_node(builder, depth + 1);
        bt_node->acts |= tree->nodes[child].acts;
    }
    bt_node->end = tree->count;
    return result;
}

static sc_result check_def(const sc_bt_def *def, sc_error *error) {
    if (def->nodes == NULL || def->node_count == 0 || def->node_count > MAX_NODES) {
        return SC_FAIL(error, SC_OUT_OF_RANGE, "a tree takes from 1 to %d nodes", MAX_NODES);
    }
    for (uint32_t i = 0; i < def->leaf_count; i++) {
        if (def->leaves == NULL || def->leaves[i].name == NULL) {
            return SC_FAIL(error, SC_BAD_ARGUMENT, "leaf %u needs a name", i);
        }
        if (def->leaves[i].memory_size > MAX_LEAF_MEMORY) {
            return SC_FAIL(error, SC_OUT_OF_RANGE, "leaf %u may have at most %d bytes of memory", i,
                           MAX_LEAF_MEMORY);
        }
    }
    return SC_OK;
}

static sc_result build(bt_builder_t *builder) {
    const uint32_t count = builder->def->node_count;
    sc_result result = check_def(builder->def, builder->error);
    if (result != SC_OK) {
        return result;
    }
    builder->tree = calloc(1, sizeof(sc_bt) + count * sizeof(sc_bt_node));
    if (builder->tree == NULL) {
        return SC_NO_MEMORY(builder->error);
    }
    result = compile_node(builder, 0);
    if (result == SC_OK && builder->tree->count < count) {
        builder->at = builder->tree->count;
        return SC_FAIL(builder->error, SC_BAD_ARGUMENT,
                       "node %u has no parent; a tree has one root", builder->at);
    }
    return result;
}

static void lay_out_memory(sc_bt *tree) {
    size_t size = tree->count * sizeof(sc_bt_node_state) + tree->own_count * sizeof(sc_leaf_result);
    for (sc_bt_node *node = tree->nodes; node < tree->nodes + tree->count; node++) {
        node->own_memory = size;
        size += ((size_t)node->own.memory_size + MEMORY_ALIGNMENT - 1) / MEMORY_ALIGNMENT *
                MEMORY_ALIGNMENT;
    }
    tree->memory_size = size;
}

sc_result sc_bt_create(const sc_bt_def *def, sc_bt **tree, uint32_t *bad_node, sc_error *error) {
    bt_builder_t builder = {.def = def, .error = error};
    const sc_result result = build(&builder);
    if (result == SC_OK) {
        lay_out_memory(builder.tree);
        *tree = builder.tree;
        return SC_OK;
    }
    if (bad_node != NULL) {
        *bad_node = builder.at;
    }
    sc_bt_destroy(builder.tree);
    return result;
}

void sc_bt_destroy(sc_bt *tree) {
    for (uint32_t i = 0; tree != NULL && i < tree->count; i++) {
        free(tree->nodes[i].text);
        free(tree->nodes[i].comparison);
    }
    free(tree);
}

uint32_t sc_bt_size(const sc_bt *tree) {
    return tree->count;
}

const sc_node *sc_bt_node_at(const sc_bt *tree, uint32_t node) {
    return &tree->nodes[node].node;
}

uint32_t sc_bt_depth(const sc_bt *tree, uint32_t node) {
    return tree->nodes[node].depth;
}

size_t sc_bt_memory_size(const sc_bt *tree) {
    return tree->memory_size;
}

uint32_t sc_bt_own_leaf_count(const sc_bt *tree) {
    return tree->own_count;
}

sc_leaf_result *sc_bt_leaf_result(const sc_bt *tree, uint32_t node, void *memory) {
    sc_leaf_result *results = (void *)((sc_bt_node_state *)memory + tree->count);
    const bool is_own = node < tree->count && tree->nodes[node].own.name != NULL;
    return is_own ? &results[tree->nodes[node].own_index] : NULL;
}

bool sc_bt_reads_presentation(const sc_bt *tree) {
    for (const sc_bt_node *node = tree->nodes; node < tree->nodes + tree->count; node++) {
        if (node->comparison != NULL && sc_condition_reads_presentation(node->comparison)) {
            return true;
        }
    }
    return false;
}
