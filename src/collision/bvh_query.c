/* BVH traversal, and the query cache that shortens it. */
#include <stdlib.h>

#include "collision/body.h"
#include "collision/bvh.h"

static const float MARGIN = 0.5f;        /* metres covered beyond what was asked for */
static const float WIDEST_PIECE = 0.35f; /* of the region */

sc_query_cache *sc_query_cache_create(void) {
    return calloc(1, sizeof(sc_query_cache));
}

void sc_query_cache_destroy(sc_query_cache *cache) {
    free(cache);
}

static inline bool cache_child(sc_query_cache *cache, sc_aabb box, uint32_t child) {
    if (cache->child_count == SC_CACHED_NODES * SC_BVH_WIDTH) {
        return false;
    }
    sc_bvh_node *node = &cache->nodes[cache->child_count / SC_BVH_WIDTH];
    cache->leaves |= (uint64_t)((child & SC_BVH_LEAF) != 0) << cache->child_count;
    const int32_t slot = (int32_t)(cache->child_count++ % SC_BVH_WIDTH);
    bvh_node_set(node, slot, box, child);
    return true;
}

/* Opens every node wider than `widest`, so a dense mesh is remembered in a few large pieces. */
static bool cache_subtree(sc_query_cache *cache, const sc_bvh_node *node, float widest) {
    bool fits = true;
    for (uint32_t near = bvh_node_overlaps(node, cache->region); near && fits;) {
        const int32_t slot = pop_bit(&near);
        const uint32_t child = node->children[slot];
        const sc_aabb box = bvh_node_box(node, slot);
        fits = child & SC_BVH_LEAF || aabb_longest_side(box) <= widest
                   ? cache_child(cache, box, child)
                   : cache_subtree(cache, &cache->world->nodes[child], widest);
    }
    return fits;
}

static bool cache_world(sc_query_cache *cache, float widest) {
    cache->child_count = 0;
    cache->leaves = 0;
    return cache_subtree(cache, cache->world->nodes, widest);
}

void sc_query_cache_cover(sc_query_cache *cache, const sc_world *world, sc_aabb box) {
    if (!cache || cache_covers(cache, world, box)) {
        return;
    }
    cache->world = world;
    cache->region = aabb_grow(box, MARGIN);
    /* It ends, at the latest, when the root's own children are the pieces. */
    float widest = WIDEST_PIECE * aabb_longest_side(cache->region);
    while (!cache_world(cache, widest)) {
        widest *= 4;
    }
    for (uint32_t i = cache->child_count; i % SC_BVH_WIDTH != 0; i++) {
        bvh_node_set(&cache->nodes[i / SC_BVH_WIDTH], (int32_t)(i % SC_BVH_WIDTH), EMPTY_AABB, 0);
    }
}

/* False once the visitor has had enough. */
static bool visit_bvh(const sc_query_world *query_world, sc_aabb box, sc_triangle_fn *visit,
                      void *context) {
    const sc_world *world = query_world->world;
    box = (sc_aabb){vec_max(box.low, world->bounds.low), vec_min(box.high, world->bounds.high)};
    sc_bvh_search search;
    bvh_search_start(&search, query_world, NULL, box, bvh_test_box, &box);
    for (uint32_t count = 0; (count = bvh_search_next(&search, 1, bvh_test_box, &box)) > 0;) {
        for (uint32_t i = 0; i < count; i++) {
            if (!visit(context, search.found[i], &world->triangles[search.found[i]])) {
                return false;
            }
        }
    }
    return true;
}

typedef struct body_visit {
    const sc_query_world *query_world;
    uint32_t body;
    sc_triangle_fn *visit;
    void *context;
} body_visit_t;

static bool visit_posed(void *context, uint32_t index, const sc_triangle *triangle) {
    const body_visit_t *outer = context;
    const uint32_t id = body_triangle(outer->body, index);
    const sc_triangle posed = sc_query_triangle(outer->query_world, id);
    (void)triangle;
    return outer->visit(outer->context, id, &posed);
}

static sc_aabb box_in_frame(const sc_body *body, sc_aabb box) {
    box = (sc_aabb){vec_max(box.low, body->bounds.low), vec_min(box.high, body->bounds.high)};
    const sc_vec3 corners[] = {box.low, box.high, vec3(box.low.x, box.low.y, box.high.z),
                               vec3(box.high.x, box.low.y, box.low.z)};
    sc_aabb local = aabb_around(body_to_local(body, corners[0]), 0);
    for (size_t i = 1; i < COUNT_OF(corners); i++) {
        local = aabb_union(local, aabb_around(body_to_local(body, corners[i]), 0));
    }
    return local;
}

void sc_visit_box(const sc_query_world *query_world, sc_aabb box, sc_triangle_fn *visit,
                  void *context) {
    bool goes_on = visit_bvh(query_world, box, visit, context);
    sc_box_search search;
    box_search_start(&search, query_world->body_tree, box);
    for (uint32_t i = 0; goes_on && next_body(query_world, &search, &i);) {
        const sc_body *body = &query_world->bodies[i];
        const sc_query_world shape = {.world = query_world->shapes[body->shape]};
        goes_on = visit_bvh(&shape, box_in_frame(body, box), visit_posed,
                            &(body_visit_t){query_world, i, visit, context});
    }
}
