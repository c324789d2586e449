#include "collision/box_tree.h"

#include <stdlib.h>
#include <string.h>

enum {
    CELL_BITS = 13 /* of a cell's number along each axis */
};

static const float CELL_WIDTH = 1; /* metres */

/* The Morton code of a box's middle, above the item's index. */
static uint64_t sort_key(sc_aabb box, uint32_t item) {
    const sc_vec3 middle = vec_scale(vec_add(box.low, box.high), 0.5f / CELL_WIDTH);
    const float parts[] = {middle.y, middle.x, middle.z};
    const float half = 1 << (CELL_BITS - 1);
    uint64_t code = 0;
    for (uint32_t axis = 0; axis < COUNT_OF(parts); axis++) {
        const uint64_t cell = (uint64_t)clampf(parts[axis] + half, 0, 2 * half - 1);
        for (uint32_t bit = 0; bit < CELL_BITS; bit++) {
            code |= (cell >> bit & 1) << (3 * bit + axis);
        }
    }
    return code << (64 - 3 * CELL_BITS) | item;
}

static int compare_keys(const void *a, const void *b) {
    const uint64_t left = *(const uint64_t *)a;
    const uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static sc_bvh_node *parent_of(const sc_box_tree *tree, uint32_t place) {
    return &tree->nodes[(place - 1) / SC_BVH_WIDTH];
}

static int32_t slot_of(uint32_t place) {
    return (int32_t)((place - 1) % SC_BVH_WIDTH);
}

static void set_box(sc_box_tree *tree, uint32_t place, sc_aabb box) {
    bvh_node_set_box(parent_of(tree, place), slot_of(place), box);
}

bool sc_box_tree_init(sc_box_tree *tree, uint32_t count, const sc_aabb *boxes, uint32_t known) {
    *tree = (sc_box_tree){0};
    if (count == 0) {
        return true;
    }
    tree->node_count = count / (SC_BVH_WIDTH - 1) + 1;
    tree->nodes = calloc(tree->node_count, sizeof *tree->nodes);
    tree->leaves = calloc(count, sizeof *tree->leaves);
    uint64_t *keys = calloc(count, sizeof *keys);
    if (tree->nodes == NULL || tree->leaves == NULL || keys == NULL) {
        free(keys);
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = i < known ? sort_key(boxes[i], i) : i;
    }
    qsort(keys, known, sizeof *keys, compare_keys);
    for (uint32_t i = 0; i < tree->node_count; i++) {
        tree->nodes[i] = sc_bvh_node_empty();
        if (i > 0) {
            parent_of(tree, i)->children[slot_of(i)] = i;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t item = (uint32_t)(keys[i] & (UINT64_MAX >> 3 * CELL_BITS));
        const uint32_t place = tree->node_count + i;
        tree->leaves[item] = place;
        parent_of(tree, place)->children[slot_of(place)] = SC_BVH_LEAF + item;
        if (item < known) {
            sc_box_tree_move(tree, item, boxes[item]);
        }
    }
    free(keys);
    return true;
}

void sc_box_tree_release(sc_box_tree *tree) {
    free(tree->nodes);
    free(tree->leaves);
    *tree = (sc_box_tree){0};
}

void sc_box_tree_copy(sc_box_tree *to, const sc_box_tree *from) {
    if (from->node_count > 0) {
        memcpy(to->nodes, from->nodes, from->node_count * sizeof *from->nodes);
    }
}

static bool contains(sc_aabb outer, sc_aabb inner) {
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y && outer.low.z <= inner.low.z &&
           outer.high.x >= inner.high.x && outer.high.y >= inner.high.y &&
           outer.high.z >= inner.high.z;
}

void sc_box_tree_move(sc_box_tree *tree, uint32_t item, sc_aabb box) {
    uint32_t place = tree->leaves[item];
    set_box(tree, place, box);
    while ((place = (place - 1) / SC_BVH_WIDTH) > 0) {
        const sc_aabb above = bvh_node_box(parent_of(tree, place), slot_of(place));
        if (contains(above, box)) {
            return;
        }
        set_box(tree, place, aabb_union(above, box));
    }
}

void sc_box_tree_refit(sc_box_tree *tree) {
    for (uint32_t place = tree->node_count; place-- > 1;) {
        sc_aabb box = bvh_node_box(&tree->nodes[place], 0);
        for (int32_t slot = 1; slot < SC_BVH_WIDTH; slot++) {
            box = aabb_union(box, bvh_node_box(&tree->nodes[place], slot));
        }
        set_box(tree, place, box);
    }
}
