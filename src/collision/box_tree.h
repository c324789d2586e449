/* A broad phase: a BVH over a fixed number of boxes, which may move. Its shape is settled once, so
 * moving a box rebuilds nothing. */
#ifndef SC_COLLISION_BOX_TREE_H
#define SC_COLLISION_BOX_TREE_H

#include "collision/bvh.h"

enum {
    SC_BOX_TREE_MAX_STACK = 48 /* three siblings for each level */
};

/* The nodes are a heap, in which node n has the children 4n + 1 to 4n + 4. Those past the last node
 * are the items. */
struct sc_box_tree {
    sc_bvh_node *nodes;
    uint32_t *leaves; /* each item's place in the heap */
    uint32_t node_count;
};

/* Makes room for `count` items. The first `known` are grouped by these boxes, and the rest are
 * nowhere until they are moved. False if memory ran out; it must be released either way. */
bool sc_box_tree_init(sc_box_tree *tree, uint32_t count, const sc_aabb *boxes, uint32_t known);
void sc_box_tree_release(sc_box_tree *tree);

/* Both must have been made alike. */
void sc_box_tree_copy(sc_box_tree *to, const sc_box_tree *from);

/* Moving only ever widens the nodes above an item. Refitting makes them tight again. */
void sc_box_tree_move(sc_box_tree *tree, uint32_t item, sc_aabb box);
void sc_box_tree_refit(sc_box_tree *tree);

typedef struct sc_box_search {
    const sc_bvh_node *nodes;
    sc_aabb box;
    uint32_t count;
    uint32_t pending[SC_BOX_TREE_MAX_STACK];
} sc_box_search;

/* `tree` may be NULL. */
static inline void box_search_start(sc_box_search *search, const sc_box_tree *tree, sc_aabb box) {
    search->nodes = tree != NULL ? tree->nodes : NULL;
    search->box = box;
    search->count = search->nodes != NULL;
    search->pending[0] = 0;
}

/* Gives each item whose box touches the search's, in no useful order. */
static inline bool box_search_next(sc_box_search *search, uint32_t *item) {
    while (search->count > 0) {
        const uint32_t next = search->pending[--search->count];
        if (next & SC_BVH_LEAF) {
            *item = next - SC_BVH_LEAF;
            return true;
        }
        const sc_bvh_node *node = &search->nodes[next];
        for (uint32_t near = bvh_node_overlaps(node, search->box); near;) {
            search->pending[search->count++] = node->children[pop_bit(&near)];
        }
    }
    return false;
}

#endif
