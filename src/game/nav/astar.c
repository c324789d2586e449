/* A* with a binary heap. Ties go to the lower node. */
#include "game/nav/astar.h"

#include <stdlib.h>
#include <string.h>

#include "game/nav/doors.h"

enum {
    CLOSED = -1,
    NODES_PER_STRIDE = 16 /* that a search looks at, for the same work */
};

/* On open ground many paths tie. Weighting the heuristic tries one of them instead of all. */
static const float HEURISTIC_WEIGHT = 1.01f;
/* A narrow metre counts as this many, so a path keeps off walls and edges where it can. */
static const float NARROW_WEIGHT = 3;
static const float DIAGONAL_EXTRA = 0.41421356f;
/* A metre too high or too low is this many times as far from the goal as a metre to the side. */
static const float HEIGHT_WEIGHT = 2;

typedef struct astar_visit {
    uint32_t stamp;
    float cost;
    int32_t parent;
    int32_t slot; /* in the heap, or CLOSED */
} astar_visit_t;

typedef struct astar_candidate {
    float estimate;
    int32_t node;
} astar_candidate_t;

static astar_visit_t *visits_of(const sc_astar *astar) {
    return astar->visits.items;
}

static astar_candidate_t *heap_of(const sc_astar *astar) {
    return astar->heap.items;
}

bool sc_astar_reserve(sc_astar *astar, int32_t node_count) {
    const size_t had = astar->visits.count;
    const size_t count = (size_t)node_count;
    if (count <= had) {
        return true;
    }
    if (!sc_array_resize(&astar->heap, count, sizeof(astar_candidate_t)) ||
        !sc_array_resize(&astar->path, count, sizeof(int32_t)) ||
        !sc_array_resize(&astar->visits, count, sizeof(astar_visit_t))) {
        return false;
    }
    memset(visits_of(astar) + had, 0, (count - had) * sizeof(astar_visit_t));
    return true;
}

void sc_astar_release(sc_astar *astar) {
    sc_array_release(&astar->visits);
    sc_array_release(&astar->heap);
    sc_array_release(&astar->path);
}

static bool comes_first(astar_candidate_t a, astar_candidate_t b) {
    return a.estimate < b.estimate || (a.estimate == b.estimate && a.node < b.node);
}

static void heap_set(sc_astar *astar, int32_t slot, astar_candidate_t entry) {
    heap_of(astar)[slot] = entry;
    visits_of(astar)[entry.node].slot = slot;
}

static void sift_up(sc_astar *astar, int32_t slot, astar_candidate_t entry) {
    for (; slot > 0 && comes_first(entry, heap_of(astar)[(slot - 1) / 2]); slot = (slot - 1) / 2) {
        heap_set(astar, slot, heap_of(astar)[(slot - 1) / 2]);
    }
    heap_set(astar, slot, entry);
}

static int32_t pop(sc_astar *astar) {
    const int32_t first = heap_of(astar)[0].node;
    const int32_t count = --astar->heap_count;
    int32_t slot = 0;
    for (int32_t child = 1; child < count; child = 2 * slot + 1) {
        child += child + 1 < count && comes_first(heap_of(astar)[child + 1], heap_of(astar)[child]);
        heap_set(astar, slot, heap_of(astar)[child]);
        slot = child;
    }
    sift_up(astar, slot, heap_of(astar)[count]);
    visits_of(astar)[first].slot = CLOSED;
    return first;
}

static float octile_distance(sc_vec3 a, sc_vec3 b) {
    const float x = fabsf(a.x - b.x);
    const float z = fabsf(a.z - b.z);
    return maxf(x, z) + DIAGONAL_EXTRA * minf(x, z);
}

static bool is_barred(const sc_nav_node *from, const sc_nav_node *to,
                      const sc_mover_context *walker) {
    const sc_query_world *query_world = walker->query_world;
    return (to->door != SC_NO_SOLID && solid_is_on(query_world, (uint32_t)to->door)) ||
           (query_world->body_count > 0 &&
            (sc_is_shut_off(from->at, to->at, walker) || sc_has_lost_floor(to, walker)));
}

static void relax(sc_astar *astar, const sc_path_query *query, int32_t parent, int32_t heading) {
    const sc_nav_node *from = nav_node(query->graph, parent);
    const int32_t index = from->links[heading];
    astar_visit_t *seen = &visits_of(astar)[index];
    const bool is_new = seen->stamp != astar->stamp;
    if (!is_new && seen->slot == CLOSED) {
        return;
    }
    const sc_nav_node *node = nav_node(query->graph, index);
    const float weight = (from->narrow >> heading) & 1U ? NARROW_WEIGHT : 1;
    const float cost = visits_of(astar)[parent].cost + weight * vec_distance(from->at, node->at);
    if ((is_new || cost < seen->cost) && !is_barred(from, node, query->walker)) {
        *seen =
            (astar_visit_t){astar->stamp, cost, parent, is_new ? astar->heap_count++ : seen->slot};
        const float estimate = cost + HEURISTIC_WEIGHT * octile_distance(node->at, query->goal);
        sift_up(astar, seen->slot, (astar_candidate_t){estimate, index});
    }
}

static void begin(sc_astar *astar, int32_t from) {
    if (++astar->stamp == 0) {
        memset(astar->visits.items, 0, astar->visits.count * sizeof(astar_visit_t));
        astar->stamp = 1;
    }
    visits_of(astar)[from] = (astar_visit_t){.stamp = astar->stamp, .parent = SC_NO_NODE};
    heap_of(astar)[0] = (astar_candidate_t){.node = from};
    astar->heap_count = 1;
}

static bool build_ahead(sc_astar *astar, sc_nav_builder *builder, int32_t index) {
    builder->work_left -= index % NODES_PER_STRIDE == 0;
    if (!sc_nav_build_node(builder, index)) {
        return false;
    }
    builder->out_of_memory |= !sc_astar_reserve(astar, (int32_t)builder->graph->buckets.count);
    return !builder->out_of_memory;
}

static sc_path trace_back(sc_astar *astar, int32_t last, sc_path_end end) {
    int32_t count = 0;
    for (int32_t node = last; node != SC_NO_NODE; node = visits_of(astar)[node].parent) {
        count++;
    }
    int32_t *path = astar->path.items;
    for (int32_t node = last, i = count; i > 0; node = visits_of(astar)[node].parent) {
        path[--i] = node;
    }
    return (sc_path){end, path, count};
}

sc_path sc_find_path(sc_astar *astar, const sc_path_query *query) {
    int32_t nearest = query->from;
    float shortest = INFINITY;
    begin(astar, query->from);
    for (int32_t looked_at = 0; astar->heap_count > 0; looked_at++) {
        const int32_t index = pop(astar);
        if (index == query->to) {
            return trace_back(astar, index, SC_PATH_FOUND);
        }
        const sc_vec3 at = nav_node(query->graph, index)->at;
        const float gap =
            vec_xz_distance(at, query->goal) + HEIGHT_WEIGHT * fabsf(at.y - query->goal.y);
        if (gap < shortest) {
            nearest = index;
            shortest = gap;
        }
        if (looked_at == query->max_nodes ||
            (query->builder != NULL && !build_ahead(astar, query->builder, index))) {
            return trace_back(astar, nearest, SC_PATH_CUT_SHORT);
        }
        const int32_t *links = nav_node(query->graph, index)->links;
        for (int32_t heading = 0; heading < SC_HEADINGS; heading++) {
            if (links[heading] != SC_NO_NODE) {
                relax(astar, query, index, heading);
            }
        }
    }
    return trace_back(astar, nearest, SC_PATH_NONE);
}

float sc_path_length(const sc_nav_graph *graph, const sc_path *path) {
    float length = 0;
    for (int32_t i = 1; i < path->count; i++) {
        length += vec_distance(nav_node(graph, path->nodes[i - 1])->at,
                               nav_node(graph, path->nodes[i])->at);
    }
    return length;
}
