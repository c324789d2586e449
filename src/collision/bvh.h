/* The world's bounding volume hierarchy (BVH): four children to a node, one triangle to a leaf. */
#ifndef SC_COLLISION_BVH_H
#define SC_COLLISION_BVH_H

#include "base/memo.h"
#include "collision/simd.h"
#include "collision/world.h"

enum {
    SC_BVH_WIDTH = 4,
    SC_BVH_VECTORS = SC_BVH_WIDTH / SC_LANES,
    SC_CACHED_NODES = 16,
    SC_BVH_BATCH = SC_CACHED_NODES * SC_BVH_WIDTH, /* a bit of a uint64_t for each */
    SC_CACHED_MEMOS = 4,
    SC_BVH_LEAF = 1 << 30, /* marks a child as a triangle's index, rather than a node's */
    /* The cache's pieces, and three siblings for each bit of a sort key and of an index. */
    SC_BVH_MAX_STACK = SC_BVH_BATCH + 256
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
    sc_vec3 middle, half_size; /* of those */
    uint32_t triangle_count, solid_count;
    sc_triangle *triangles;
    int32_t *solids;     /* of each triangle */
    uint8_t *surfaces;   /* of each triangle */
    uint8_t any_surface; /* the bits that some triangle has */
    sc_aabb *solid_bounds;
    sc_bvh_node *nodes; /* the root comes first */
};

/* Fills `middle`, `half_size` and `nodes` from the triangles and bounds. False if memory ran out.
 */
bool sc_bvh_build(sc_world *world);

sc_bvh_node sc_bvh_node_empty(void);

static inline float aabb_longest_side(sc_aabb box) {
    const sc_vec3 size = vec_sub(box.high, box.low);
    return maxf(size.x, maxf(size.y, size.z));
}

static inline sc_aabb aabb_grow(sc_aabb box, float reach) {
    return (sc_aabb){aabb_around(box.low, reach).low, aabb_around(box.high, reach).high};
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

/* The same with no reach, which is quicker. */
static inline uint32_t bvh_node_overlaps(const sc_bvh_node *node, sc_aabb box) {
    uint32_t near = 0;
    for (int32_t i = 0; i < SC_BVH_VECTORS; i++) {
        const sc_vec3w *low = &node->low[i];
        const sc_vec3w *high = &node->high[i];
        near |= mask_bits((low->x <= box.high.x) & (low->y <= box.high.y) & (low->z <= box.high.z) &
                          (high->x >= box.low.x) & (high->y >= box.low.y) & (high->z >= box.low.z))
                << i * SC_LANES;
    }
    return near;
}

static inline bool query_world_has(const sc_query_world *query_world, uint32_t triangle) {
    return !query_world->solids_off ||
           solid_is_on(query_world, (uint32_t)query_world->world->solids[triangle]);
}

/* A cut across the BVH: everything that touches the region is one of these children, or below. */
struct sc_query_cache {
    const sc_world *world; /* NULL while it covers nothing */
    sc_aabb region;
    uint32_t child_count;
    uint64_t leaves;                /* a bit for each child that is a triangle */
    sc_memo memos[SC_CACHED_MEMOS]; /* for its owner's own use */
    sc_bvh_node nodes[SC_CACHED_NODES];
};

static inline bool cache_covers(const sc_query_cache *cache, const sc_world *world, sc_aabb box) {
    const sc_aabb *region = &cache->region;
    return cache->world == world && region->low.x < box.low.x && box.high.x < region->high.x &&
           region->low.y < box.low.y && box.high.y < region->high.y && region->low.z < box.low.z &&
           box.high.z < region->high.z;
}

/* The first of the children whose bits are set. */
static inline uint32_t cached_child(const sc_query_cache *cache, uint64_t bits) {
    const uint32_t index = (uint32_t)lowest_bit(bits);
    return cache->nodes[index / SC_BVH_WIDTH].children[index % SC_BVH_WIDTH];
}

/* A traversal in progress. It finds triangles in batches, which their tests can then run through
 * with few branches. */
typedef struct sc_bvh_search {
    const sc_query_world *query_world;
    uint32_t pending_count, found_count;
    uint32_t found[SC_BVH_BATCH + SC_BVH_WIDTH];  /* with room to fill up a last packet */
    const sc_bvh_node *pending[SC_BVH_MAX_STACK]; /* the nodes that it has yet to open */
} sc_bvh_search;

/* A bit for each of a node's children that a query may touch. It is inlined into the search. */
typedef uint32_t sc_bvh_test_fn(const void *query, const sc_bvh_node *node);

static inline void bvh_search_take(sc_bvh_search *search, uint32_t leaf) {
    if (query_world_has(search->query_world, leaf - SC_BVH_LEAF)) {
        search->found[search->found_count++] = leaf - SC_BVH_LEAF;
    }
}

/* Starts from what `cache` holds if that covers the bounds, and otherwise from the root. */
static SC_ALWAYS_INLINE void bvh_search_start(sc_bvh_search *search,
                                              const sc_query_world *query_world,
                                              const sc_query_cache *cache, sc_aabb bounds,
                                              sc_bvh_test_fn *test, const void *query) {
    const sc_bvh_node *nodes = query_world->world->nodes;
    search->query_world = query_world;
    search->pending_count = search->found_count = 0;
    if (!cache || !cache_covers(cache, query_world->world, bounds)) {
        search->pending[search->pending_count++] = nodes;
        return;
    }
    uint64_t near = 0;
    for (uint32_t i = 0; i < cache->child_count; i += SC_BVH_WIDTH) {
        near |= (uint64_t)test(query, &cache->nodes[i / SC_BVH_WIDTH]) << i;
    }
    for (uint64_t left = near & cache->leaves; left; left &= left - 1) {
        bvh_search_take(search, cached_child(cache, left));
    }
    for (uint64_t left = near & ~cache->leaves; left; left &= left - 1) {
        search->pending[search->pending_count++] = &nodes[cached_child(cache, left)];
    }
}

/* Adds to `found` until that has enough triangles, or no node is pending. Gives how many it has,
 * all switched on; the next call starts afresh. */
static SC_ALWAYS_INLINE uint32_t bvh_search_next(sc_bvh_search *search, uint32_t enough,
                                                 sc_bvh_test_fn *test, const void *query) {
    const sc_bvh_node *nodes = search->query_world->world->nodes;
    while (search->pending_count > 0 && search->found_count < enough) {
        const sc_bvh_node *node = search->pending[--search->pending_count];
        for (uint32_t near = test(query, node); near;) {
            const uint32_t child = node->children[pop_bit(&near)];
            if (child & SC_BVH_LEAF) {
                bvh_search_take(search, child);
            } else {
                search->pending[search->pending_count++] = &nodes[child];
            }
        }
    }
    const uint32_t count = search->found_count;
    search->found_count = 0;
    return count;
}

static inline uint32_t bvh_test_box(const void *box, const sc_bvh_node *node) {
    return bvh_node_overlaps(node, *(const sc_aabb *)box);
}

#endif
