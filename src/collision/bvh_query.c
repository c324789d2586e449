/* Finding the triangles near a box, and remembering where in the tree to look for them. */
#include <stdlib.h>

#include "collision/bvh.h"

enum {
    MOST_REMEMBERED = 16 * SC_LANES
};

static const float MARGIN = 0.5f; /* metres covered beyond what was asked for */

/* A cut across the tree: everything that touches the region is one of these children, or below. */
struct sc_query_cache {
    const sc_world *world; /* NULL while it covers nothing */
    sc_aabb region;
    uint32_t child_count;
    sc_bvh_node branches[MOST_REMEMBERED / SC_LANES];
};

sc_query_cache *sc_nearby_create(void) {
    return calloc(1, sizeof(sc_query_cache));
}

void sc_nearby_destroy(sc_query_cache *nearby) {
    free(nearby);
}

static bool covers(const sc_query_cache *nearby, const sc_world *world, sc_aabb box) {
    const sc_aabb region = nearby->region;
    return nearby->world == world && region.low.x < box.low.x && box.high.x < region.high.x &&
           region.low.y < box.low.y && box.high.y < region.high.y && region.low.z < box.low.z &&
           box.high.z < region.high.z;
}

static bool remember(sc_query_cache *nearby, sc_aabb box, uint32_t child) {
    if (nearby->child_count == MOST_REMEMBERED) {
        return false;
    }
    sc_bvh_node *branch = &nearby->branches[nearby->child_count / SC_LANES];
    const int32_t lane = (int32_t)(nearby->child_count++ % SC_LANES);
    if (lane == 0) {
        *branch = sc_branch_empty();
    }
    branch_set(branch, lane, box, child);
    return true;
}

/* Opens every branch wider than `widest`, so a dense mesh is remembered in a few large pieces. */
static bool remember_below(sc_query_cache *nearby, const sc_bvh_node *branch, float widest) {
    bool fits = true;
    for (uint32_t near = branch_near(branch, nearby->region, 0); near && fits;) {
        const int32_t lane = take_lane(&near);
        const uint32_t child = branch->children[lane];
        const sc_aabb box = branch_box(branch, lane);
        fits = child & SC_LEAF || box_longest_side(box) <= widest
                   ? remember(nearby, box, child)
                   : remember_below(nearby, &nearby->world->branches[child], widest);
    }
    return fits;
}

void sc_nearby_cover(sc_query_cache *nearby, const sc_world *world, sc_aabb box) {
    if (!nearby || covers(nearby, world, box)) {
        return;
    }
    nearby->world = world;
    nearby->region = box_grow(box, MARGIN);
    nearby->child_count = 0;
    if (!remember_below(nearby, world->branches, box_longest_side(nearby->region))) {
        nearby->branches[0] = world->branches[0];
        nearby->child_count = SC_LANES;
    }
}

void sc_search_start(sc_bvh_stack *search, const sc_world *world, const sc_query_cache *nearby,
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
    sc_search_start(&search, world, NULL, box);
    while (search.count > 0) {
        const sc_bvh_node *branch = search.pending[--search.count];
        for (uint32_t near = branch_near(branch, box, 0); near;) {
            const uint32_t child = branch->children[take_lane(&near)];
            if (search_meet(&search, space, child) &&
                !visit(context, child - SC_LEAF, &world->triangles[child - SC_LEAF])) {
                return;
            }
        }
    }
}
