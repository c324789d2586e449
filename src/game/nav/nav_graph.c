/* Stores the nodes, and finds them by column. */
#include "game/nav/nav_graph.h"

#include <stdlib.h>

#include "base/hash.h"

enum {
    FIRST_BUCKETS = 1024,
    MAX_COLUMN = 30000,
    TILE = 8 /* columns in a square this wide have buckets side by side, for the cache's sake */
};

static const sc_column STEPS[SC_HEADINGS] = {{0, 1},  {1, 1},   {1, 0},  {1, -1},
                                             {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}};

void sc_nav_graph_release(sc_nav_graph *graph) {
    sc_array_release(&graph->nodes);
    sc_array_release(&graph->buckets);
}

static int16_t grid_line(float metres) {
    const float line = floorf(metres / SC_COLUMN_WIDTH + 0.5f);
    return (int16_t)clampf(line, -MAX_COLUMN, MAX_COLUMN);
}

sc_column sc_column_of(sc_vec3 at) {
    return (sc_column){grid_line(at.x), grid_line(at.z)};
}

sc_column sc_column_beside(sc_column column, int32_t heading) {
    return (sc_column){(int16_t)(column.x + STEPS[heading].x),
                       (int16_t)(column.z + STEPS[heading].z)};
}

sc_vec3 sc_column_centre(sc_column column, float y) {
    return vec3((float)column.x * SC_COLUMN_WIDTH, y, (float)column.z * SC_COLUMN_WIDTH);
}

static int32_t *bucket_of(const sc_nav_graph *graph, sc_column column) {
    const uint64_t x = (uint16_t)column.x;
    const uint64_t z = (uint16_t)column.z;
    const uint64_t tile = sc_mix64((x / TILE) << 16 | z / TILE);
    int32_t *buckets = graph->buckets.items;
    return &buckets[(tile + x % TILE * TILE + z % TILE) & (graph->buckets.count - 1)];
}

int32_t sc_nav_graph_find(const sc_nav_graph *graph, sc_column column, float y, float reach) {
    int32_t nearest = SC_NO_NODE;
    int32_t index = nav_node_count(graph) > 0 ? *bucket_of(graph, column) : SC_NO_NODE;
    for (; index != SC_NO_NODE; index = nav_node(graph, index)->next_in_bucket) {
        const sc_nav_node *node = nav_node(graph, index);
        const float rise = fabsf(node->at.y - y);
        if (node->column.x == column.x && node->column.z == column.z && rise <= reach) {
            nearest = index;
            reach = rise;
        }
    }
    return nearest;
}

bool sc_nav_graph_is_narrow(const sc_nav_graph *graph, int32_t from, int32_t to) {
    const sc_nav_node *node = nav_node(graph, from);
    for (int32_t heading = 0; heading < SC_HEADINGS; heading++) {
        if (node->links[heading] == to) {
            return (node->narrow >> heading) & 1U;
        }
    }
    return false;
}

static void file_node(sc_nav_graph *graph, int32_t index) {
    int32_t *bucket = bucket_of(graph, nav_node(graph, index)->column);
    nav_node(graph, index)->next_in_bucket = *bucket;
    *bucket = index;
}

static bool double_buckets(sc_nav_graph *graph) {
    const int32_t count = maxi((int32_t)graph->buckets.count * 2, FIRST_BUCKETS);
    int32_t *buckets = sc_array_resize(&graph->buckets, (size_t)count, sizeof *buckets);
    if (buckets == NULL) {
        return false;
    }
    for (int32_t i = 0; i < count; i++) {
        buckets[i] = SC_NO_NODE;
    }
    for (int32_t i = 0; i < nav_node_count(graph); i++) {
        file_node(graph, i);
    }
    return true;
}

int32_t sc_nav_graph_add(sc_nav_graph *graph, sc_vec3 at) {
    const int32_t index = nav_node_count(graph);
    sc_nav_node node = {.at = at, .column = sc_column_of(at), .door = SC_NO_SOLID};
    for (int32_t heading = 0; heading < SC_HEADINGS; heading++) {
        node.links[heading] = SC_NO_NODE;
    }
    if ((graph->nodes.count == graph->buckets.count && !double_buckets(graph)) ||
        !sc_array_append(&graph->nodes, &node, 1, sizeof node)) {
        return SC_NO_NODE;
    }
    file_node(graph, index);
    return index;
}

static bool connects(sc_vec3 node, sc_vec3 place, bool is_goal, const sc_mover_context *context) {
    if (is_goal) {
        return sc_walk_test(node, place, SC_MAY_SLIDE, context).gap < SC_NEAR_ENOUGH;
    }
    const sc_walk_result test = sc_walk_test(place, node, SC_MAY_SLIDE, context);
    return walk_test_arrived(&test);
}

/* With no context to try them in, any node will do. */
static int32_t nearest_round(const sc_nav_graph *graph, sc_vec3 place, bool is_goal,
                             const sc_mover_context *context) {
    const sc_column middle = sc_column_of(place);
    int32_t nearest = SC_NO_NODE;
    float shortest = INFINITY;
    for (int32_t heading = -1; heading < SC_HEADINGS; heading++) {
        const sc_column column = heading < 0 ? middle : sc_column_beside(middle, heading);
        const int32_t index = sc_nav_graph_find(graph, column, place.y, SC_SAME_FLOOR);
        if (index == SC_NO_NODE) {
            continue;
        }
        const sc_vec3 at = nav_node(graph, index)->at;
        if (vec_distance(at, place) < shortest &&
            (context == NULL || connects(at, place, is_goal, context))) {
            nearest = index;
            shortest = vec_distance(at, place);
        }
    }
    return nearest;
}

int32_t sc_nav_graph_entry(const sc_nav_graph *graph, sc_vec3 place,
                           const sc_mover_context *context) {
    const int32_t proved = nearest_round(graph, place, false, context);
    return proved != SC_NO_NODE ? proved : nearest_round(graph, place, false, NULL);
}

int32_t sc_nav_graph_exit(const sc_nav_graph *graph, sc_vec3 goal,
                          const sc_mover_context *context) {
    return nearest_round(graph, goal, true, context);
}
