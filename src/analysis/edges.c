#include "analysis/edges.h"

#include <stdlib.h>

#include "base/trig.h"

/* Degrees by which the four sides are turned, so that a diagonal edge is not on their border. */
static const float SIDE_SHIFT = 10;

static const float NEIGHBOUR = 2.5f; /* cells apart, along one edge */

typedef struct takeoff {
    const fall_t *fall;
    uint32_t cell;
    uint32_t group; /* by union-find */
    uint32_t edge;  /* of a group's first: 1 more than its index, or 0 */
    int32_t side;
} takeoff_t;

static int by_x(const void *left, const void *right) {
    const takeoff_t *a = left;
    const takeoff_t *b = right;
    if (a->fall->at.x != b->fall->at.x) {
        return a->fall->at.x < b->fall->at.x ? -1 : 1;
    }
    return a->cell < b->cell ? -1 : 1;
}

static int longest_first(const void *left, const void *right) {
    const edge_t *a = left;
    const edge_t *b = right;
    if (a->cell_count != b->cell_count) {
        return a->cell_count > b->cell_count ? -1 : 1;
    }
    return a->fall < b->fall ? -1 : 1;
}

static bool is_near_any(const sc_array *edges, sc_vec3 at, float reach) {
    for (uint32_t i = 0; i < edges->count; i++) {
        if (aabb_overlaps(((const edge_t *)edges->items)[i].bounds, aabb_around(at, reach))) {
            return true;
        }
    }
    return false;
}

/* A flight can leave from anywhere, so flights count only where nothing else leaves the level. */
static uint32_t list_takeoffs(const search_t *survey, action_kind_t kind, const sc_array *edges,
                              takeoff_t *takeoffs) {
    const graph_t *graph = &survey->graph;
    const float reach = kind == ACTION_FLIGHT ? INFINITY : 2 * survey->rules.reach;
    uint32_t count = 0;
    for (uint32_t i = 0; i < graph->cells.count; i++) {
        const uint32_t index = graph_cell(graph, i)->fall;
        const fall_t *fall = index != NO_INDEX ? (const fall_t *)graph->falls.items + index : NULL;
        if (fall && fall_kind(fall) == kind && !is_near_any(edges, fall->at, reach)) {
            const float yaw = sc_direction_yaw(fall->outward) + 360 + 45 + SIDE_SHIFT;
            takeoffs[count++] = (takeoff_t){fall, i, .side = (int32_t)(yaw / 90) % 4};
        }
    }
    qsort(takeoffs, count, sizeof *takeoffs, by_x);
    return count;
}

static uint32_t group_of(takeoff_t *takeoffs, uint32_t index) {
    while (takeoffs[index].group != index) {
        index = takeoffs[index].group = takeoffs[takeoffs[index].group].group;
    }
    return index;
}

/* Only a walk's way out says which way its edge faces. */
static void group_takeoffs(const search_t *survey, action_kind_t kind, takeoff_t *takeoffs,
                           uint32_t count) {
    const float near = NEIGHBOUR * survey->rules.width;
    const float reach = kind == ACTION_WALK ? near : maxf(near, survey->rules.reach);
    for (uint32_t i = 0; i < count; i++) {
        const sc_vec3 at = takeoffs[i].fall->at;
        takeoffs[i].group = kind == ACTION_FLIGHT ? 0 : i;
        for (uint32_t j = i;
             kind != ACTION_FLIGHT && j-- > 0 && at.x - takeoffs[j].fall->at.x <= reach;) {
            if (vec_distance(at, takeoffs[j].fall->at) <= reach &&
                (kind != ACTION_WALK || takeoffs[i].side == takeoffs[j].side)) {
                takeoffs[group_of(takeoffs, i)].group = group_of(takeoffs, j);
            }
        }
    }
}

static void add_to_edge(const graph_t *graph, sc_array *edges, takeoff_t *first,
                        const fall_t *fall) {
    const int32_t cost = graph_node(graph, fall->leg.from)->cost + fall->leg.ticks;
    if (first->edge == 0) {
        const edge_t new_edge = {fall, cost, aabb_around(fall->at, 0),
                                 .outward = sc_yaw_direction(90.0f * (float)first->side)};
        if (!sc_array_append(edges, &new_edge, 1, sizeof new_edge)) {
            return;
        }
        first->edge = edges->count;
    }
    edge_t *edge = (edge_t *)edges->items + first->edge - 1;
    edge->bounds = aabb_union(edge->bounds, aabb_around(fall->at, 0));
    edge->cell_count++;
    if (cost < edge->cost) {
        edge->fall = fall;
        edge->cost = cost;
    }
}

/* At a corner a cell or two may face neither side. They are part of the edges that meet there. */
static void drop_corners(sc_array *edges, float reach) {
    edge_t *all = edges->items;
    sc_array kept = {.items = all};
    for (uint32_t i = 0; i < edges->count; i++) {
        if (all[i].cell_count > 2 || !is_near_any(&kept, all[i].fall->at, reach)) {
            all[kept.count++] = all[i];
        }
    }
    edges->count = kept.count;
}

bool find_edges(const search_t *survey, sc_array *edges, bool *is_edge) {
    static const action_kind_t KINDS[] = {ACTION_WALK, ACTION_JUMP, ACTION_FLIGHT};
    takeoff_t *takeoffs = calloc((size_t)survey->graph.falls.count + 1, sizeof *takeoffs);
    if (!takeoffs) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        const uint32_t count = list_takeoffs(survey, KINDS[i], edges, takeoffs);
        group_takeoffs(survey, KINDS[i], takeoffs, count);
        for (uint32_t j = 0; j < count; j++) {
            add_to_edge(&survey->graph, edges, &takeoffs[group_of(takeoffs, j)], takeoffs[j].fall);
            is_edge[takeoffs[j].cell] = KINDS[i] != ACTION_FLIGHT;
        }
    }
    free(takeoffs);
    if (edges->count > 0) {
        qsort(edges->items, edges->count, sizeof(edge_t), longest_first);
        drop_corners(edges, NEIGHBOUR * survey->rules.width);
    }
    return !edges->failed;
}
