/* Finding the triangles near a box, and remembering where in the tree to look for them. */
#include <stdlib.h>

#include "collision/bvh.h"

enum {
    MAX_CACHED = 16 * SC_LANES
};

static const float MARGIN = 0.5f; /* metres covered beyond what was asked for */

/* A cut across the tree: everything that touches the region is one of these children, or below. */
struct sc_query_cache {
    const sc_world *world; /* NULL while it covers nothing */
    sc_aabb region;
    uint32_t child_count;
    sc_bvh_node branches[MAX_CACHED / SC_LANES];
};

sc_query_cache *sc_query_cache_create(void) {
    return calloc(1, sizeof(sc_query_cache));
}

void sc_query_cache_destroy(sc_query_cache *nearby) {
    free(nearby);
}

static bool covers(const sc_query_cache *nearby, const sc_world *world, sc_aabb box) {
    const sc_aabb region = nearby->region;
    return nearby->world == world && region.low.x < box.low.x && box.high.x < region.high.x &&
           region.low.y < box.low.y && box.high.y < region.high.y && region.low.z < box.low.z &&
           box.high.z < region.high.z;
}

static bool cache_child(sc_query_cache *nearby, sc_aabb box, uint32_t child) {
    if (nearby->child_count == MAX_CACHED) {
        return false;
    }
    sc_bvh_node *branch = &nearby->branches[nearby->child_count / SC_LANES];
    const int32_t lane = (int32_t)(nearby->child_count++ % SC_LANES);
    if (lane == 0) {
        *branch = sc_bvh_node_empty();
    }
    bvh_node_set(branch, lane, box, child);
    return true;
}

/* Opens every branch wider than `widest`, so a dense mesh is remembered in a few large pieces. */
static bool cache_subtree(sc_query_cache *nearby, const sc_bvh_node *branch, float widest) {
    bool fits = true;
    for (uint32_t near = bvh_node_near(branch, nearby->region, 0); near && fits;) {
        const int32_t lane = pop_lane(&near);
        const uint32_t child = branch->children[lane];
        const sc_aabb box = bvh_node_box(branch, lane);
        fits = child & SC_BVH_LEAF || aabb_longest_side(box) <= widest
                   ? cache_child(nearby, box, child)
                   : cache_subtree(nearby, &nearby->world->branches[child], widest);
    }
    return fits;
}

void sc_query_cache_cover(sc_query_cache *nearby, const sc_world *world, sc_aabb box) {
    if (!nearby || covers(nearby, world, box)) {
        return;
    }
    nearby->world = world;
    nearby->region = aabb_grow(box, MARGIN);
    nearby->child_count = 0;
    if (!cache_subtree(nearby, world->branches, aabb_longest_side(nearby->region))) {
        nearby->branches[0] = world->branches[0];
        nearby->child_count = SC_LANES;
    }
}

void sc_bvh_stack_start(sc_bvh_stack *search, const sc_world *world, const sc_query_cache *nearby,
                        sc_aabb box) {
    search->count = 0;
    if (!nearby || !covers(nearby, world, box)) {
        search->pending[search->count++] = world->branches;
        return;
    }
    for (; search->count * SC_LANES < nearby->child_count; search->count++) {
        search->pending[search->count] = &nearby->branches[search->count];
    }
}

void sc_visit_box(const sc_query_world *space, sc_aabb box, sc_triangle_fn *visit, void *context) {
    const sc_world *world = space->world;
    box = (sc_aabb){vec_max(box.low, world->bounds.low), vec_min(box.high, world->bounds.high)};
    sc_bvh_stack search;
    sc_bvh_stack_start(&search, world, NULL, box);
    while (search.count > 0) {
        const sc_bvh_node *branch = search.pending[--search.count];
        for (uint32_t near = bvh_node_near(branch, box, 0); near;) {
            const uint32_t child = branch->children[pop_lane(&near)];
            if (bvh_stack_visit(&search, space, child) &&
                !visit(context, child - SC_BVH_LEAF, &world->triangles[child - SC_BVH_LEAF])) {
                return;
            }
        }
    }
}
