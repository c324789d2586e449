/* The world's bounding volume hierarchy (BVH): four children to a node, one triangle to a leaf. */
#ifndef SC_COLLISION_BVH_H
#define SC_COLLISION_BVH_H

#include "collision/simd.h"
#include "collision/world.h"

enum {
    SC_BVH_WIDTH = 4,
    SC_BVH_VECTORS = SC_BVH_WIDTH / SC_LANES,
    SC_BVH_LEAF = 1 << 30, /* marks a child as a triangle's index, rather than a node's */
    SC_BVH_MAX_STACK = 256 /* three siblings for each bit of a sort key and of an index, and more */
};

static const sc_aabb EMPTY_AABB = {{1e15f, 1e15f, 1e15f}, {-1e15f, -1e15f, -1e15f}};

/* An unused slot holds a box that is inside out, which nothing touches. */
typedef struct sc_bvh_node {
    sc_vec3w low[SC_BVH_VECTORS], high[SC_BVH_VECTORS];
    uint32_t children[SC_BVH_WIDTH];
} sc_bvh_node;

struct sc_world {
    sc_point origin;
    sc_aabb bounds;
    uint32_t triangle_count, solid_count;
    sc_triangle *triangles;
    int32_t *solids;   /* of each triangle */
    uint8_t *surfaces; /* of each triangle */
    bool has_ladders;
    sc_aabb *solid_bounds;
    sc_bvh_node *nodes; /* the root comes first */
};

/* Fills `nodes` from the triangles and bounds. False if memory ran out. */
bool sc_bvh_build(sc_world *world);

sc_bvh_node sc_bvh_node_empty(void);

static inline float aabb_longest_side(sc_aabb box) {
    const sc_vec3 size = vec_sub(box.high, box.low);
    return maxf(size.x, maxf(size.y, size.z));
}

static inline sc_aabb aabb_grow(sc_aabb box, float reach) {
    return aabb_union(aabb_around(box.low, reach), aabb_around(box.high, reach));
}

static inline sc_aabb bvh_node_box(const sc_bvh_node *node, int32_t slot) {
    return (sc_aabb){vec3w_get(&node->low[slot / SC_LANES], slot % SC_LANES),
                     vec3w_get(&node->high[slot / SC_LANES], slot % SC_LANES)};
}

static inline void bvh_node_set_box(sc_bvh_node *node, int32_t slot, sc_aabb box) {
    vec3w_set(&node->low[slot / SC_LANES], slot % SC_LANES, box.low);
    vec3w_set(&node->high[slot / SC_LANES], slot % SC_LANES, box.high);
}

static inline void bvh_node_set(sc_bvh_node *node, int32_t slot, sc_aabb box, uint32_t child) {
    bvh_node_set_box(node, slot, box);
    node->children[slot] = child;
}

/* A bit for each child within `reach` of a box. Rounding never passes a child yet fails its parent,
 * so the triangles found do not depend on the way down. */
static inline uint32_t bvh_node_near(const sc_bvh_node *node, sc_aabb box, float reach) {
    uint32_t near = 0;
    for (int32_t i = 0; i < SC_BVH_VECTORS; i++) {
        const sc_vec3w above = vec3w_sub(node->low[i], vec3w_splat(box.high));
        const sc_vec3w below = vec3w_sub(vec3w_splat(box.low), node->high[i]);
        const sc_vec3w apart = {floatw_max(floatw_max(above.x, below.x), floatw_splat(0)),
                                floatw_max(floatw_max(above.y, below.y), floatw_splat(0)),
                                floatw_max(floatw_max(above.z, below.z), floatw_splat(0))};
        near |= mask_bits(vec3w_dot(apart, apart) <= reach * reach) << i * SC_LANES;
    }
    return near;
}

static inline bool query_world_has(const sc_query_world *query_world, uint32_t triangle) {
    return !query_world->solids_off ||
           solid_is_on(query_world, (uint32_t)query_world->world->solids[triangle]);
}

/* A traversal in progress: the nodes that it has yet to open. */
typedef struct sc_bvh_stack {
    const sc_bvh_node *pending[SC_BVH_MAX_STACK];
    uint32_t count;
} sc_bvh_stack;

/* Starts from what `cache` holds if that covers the box, and otherwise from the root. */
void sc_bvh_stack_start(sc_bvh_stack *stack, const sc_world *world, const sc_query_cache *cache,
                        sc_aabb box);

/* Queues a child that is a node. True if it is instead a triangle that is switched on. */
static inline bool bvh_stack_visit(sc_bvh_stack *stack, const sc_query_world *query_world,
                                   uint32_t child) {
    if (child & SC_BVH_LEAF) {
        return query_world_has(query_world, child - SC_BVH_LEAF);
    }
    stack->pending[stack->count++] = &query_world->world->nodes[child];
    return false;
}

#endif
