/* BVH traversal, and the query cache that shortens it. */
#include <stdlib.h>

#include "collision/body.h"
#include "collision/bvh.h"

enum {
    MAX_CACHED = 16 * SC_BVH_WIDTH
};

static const float MARGIN = 0.5f; /* metres covered beyond what was asked for */

/* A cut across the BVH: everything that touches the region is one of these children, or below. */
struct sc_query_cache {
    const sc_world *world; /* NULL while it covers nothing */
    sc_aabb region;
    uint32_t child_count;
    sc_bvh_node nodes[MAX_CACHED / SC_BVH_WIDTH];
};

sc_query_cache *sc_query_cache_create(void) {
    return calloc(1, sizeof(sc_query_cache));
}

void sc_query_cache_destroy(sc_query_cache *cache) {
    free(cache);
}

static bool covers(const sc_query_cache *cache, const sc_world *world, sc_aabb box) {
    const sc_aabb region = cache->region;
    return cache->world == world && region.low.x < box.low.x && box.high.x < region.high.x &&
           region.low.y < box.low.y && box.high.y < region.high.y && region.low.z < box.low.z &&
           box.high.z < region.high.z;
}

static bool cache_child(sc_query_cache *cache, sc_aabb box, uint32_t child) {
    if (cache->child_count == MAX_CACHED) {
        return false;
    }
    sc_bvh_node *node = &cache->nodes[cache->child_count / SC_BVH_WIDTH];
    const int32_t slot = (int32_t)(cache->child_count++ % SC_BVH_WIDTH);
    if (slot == 0) {
        *node = sc_bvh_node_empty();
    }
    bvh_node_set(node, slot, box, child);
    return true;
}

/* Opens every node wider than `widest`, so a dense mesh is remembered in a few large pieces. */
static bool cache_subtree(sc_query_cache *cache, const sc_bvh_node *node, float widest) {
    bool fits = true;
    for (uint32_t near = bvh_node_near(node, cache->region, 0); near && fits;) {
        const int32_t slot = pop_bit(&near);
        const uint32_t child = node->children[slot];
        const sc_aabb box = bvh_node_box(node, slot);
        fits = child & SC_BVH_LEAF || aabb_longest_side(box) <= widest
                   ? cache_child(cache, box, child)
                   : cache_subtree(cache, &cache->world->nodes[child], widest);
    }
    return fits;
}

void sc_query_cache_cover(sc_query_cache *cache, const sc_world *world, sc_aabb box) {
    if (!cache || covers(cache, world, box)) {
        return;
    }
    cache->world = world;
    cache->region = aabb_grow(box, MARGIN);
    cache->child_count = 0;
    if (!cache_subtree(cache, world->nodes, aabb_longest_side(cache->region))) {
        cache->nodes[0] = world->nodes[0];
        cache->child_count = SC_BVH_WIDTH;
    }
}

void sc_bvh_stack_start(sc_bvh_stack *stack, const sc_world *world, const sc_query_cache *cache,
                        sc_aabb box) {
    stack->count = 0;
    if (!cache || !covers(cache, world, box)) {
        stack->pending[stack->count++] = world->nodes;
        return;
    }
    for (; stack->count * SC_BVH_WIDTH < cache->child_count; stack->count++) {
        stack->pending[stack->count] = &cache->nodes[stack->count];
    }
}

/* False once the visitor has had enough. */
static bool visit_bvh(const sc_query_world *query_world, sc_aabb box, sc_triangle_fn *visit,
                      void *context) {
    const sc_world *world = query_world->world;
    box = (sc_aabb){vec_max(box.low, world->bounds.low), vec_min(box.high, world->bounds.high)};
    sc_bvh_stack stack;
    sc_bvh_stack_start(&stack, world, NULL, box);
    while (stack.count > 0) {
        const sc_bvh_node *node = stack.pending[--stack.count];
        for (uint32_t near = bvh_node_near(node, box, 0); near;) {
            const uint32_t child = node->children[pop_bit(&near)];
            if (bvh_stack_visit(&stack, query_world, child) &&
                !visit(context, child - SC_BVH_LEAF, &world->triangles[child - SC_BVH_LEAF])) {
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
