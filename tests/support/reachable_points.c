#include "support/reachable_points.h"

#include <stdlib.h>

#include "game/guard/guard_defs.h"
#include "support/testing.h"

static bool is_easy(const sc_nav_node *node, int32_t heading) {
    return node->links[heading] != SC_NO_NODE && !((node->narrow >> heading) & 1U);
}

/* Whether a squeeze is found depends on where the nav builder starts, so none is counted on. */
static void flood(const sc_nav_graph *graph, sc_vec3 start, float within,
                  reachable_points_t *points) {
    int32_t *queue = calloc((size_t)nav_node_count(graph), sizeof *queue);
    bool *queued = calloc((size_t)nav_node_count(graph), sizeof *queued);
    if (queue == NULL || queued == NULL) {
        abort();
    }
    queued[0] = true;
    for (int32_t next = 0, count = 1; next < count; next++) {
        const sc_nav_node *node = nav_node(graph, queue[next]);
        int32_t easy_links = 0;
        for (int32_t heading = 0; heading < SC_HEADINGS; heading++) {
            easy_links += is_easy(node, heading);
            if (is_easy(node, heading) && !queued[node->links[heading]]) {
                queued[node->links[heading]] = true;
                queue[count++] = node->links[heading];
            }
        }
        if (easy_links >= SC_HEADINGS / 2 && vec_distance(node->at, start) < within) {
            points->places[points->count++] = node->at;
        }
    }
    free(queue);
    free(queued);
}

reachable_points_t reachable_points_find(const sc_world *world, sc_vec3 start, float within) {
    const sc_params params = sc_params_default();
    const sc_guard_desc desc = {.post = start};
    sc_guard_defs *guard_defs = NULL;
    const sc_level_desc level = {.world = world, .guards = &desc, .guard_count = 1};
    if (sc_guard_defs_create(&level, &(sc_field_scope){0}, &params, &guard_defs, NULL) != SC_OK) {
        abort();
    }
    const sc_nav_graph *graph = &sc_guard_defs_baked(guard_defs, 0)->agent_type->graph;
    reachable_points_t points = {.places =
                                     calloc((size_t)nav_node_count(graph) + 1, sizeof(sc_vec3))};
    if (points.places != NULL && nav_node_count(graph) > 0) {
        flood(graph, start, within, &points);
    }
    sc_guard_defs_destroy(guard_defs);
    if (points.count == 0) {
        abort();
    }
    return points;
}

sc_vec3 reachable_points_pick(const reachable_points_t *points, uint64_t *seed) {
    return points->places[(uint32_t)random_between(seed, 0, (float)points->count) % points->count];
}
