#include "support/haunts.h"

#include <stdlib.h>

#include "game/guard/guard_defs.h"
#include "support/testing.h"

static bool is_easy(const sc_nav_node *node, int32_t heading) {
    return node->links[heading] != SC_NO_NODE && !((node->narrow >> heading) & 1U);
}

/* Whether a squeeze is found depends on where the survey starts, so none is counted on. */
static void flood(const sc_nav_graph *graph, sc_vec3 start, float within, haunts *all) {
    int32_t *queue = calloc((size_t)graph->count, sizeof *queue);
    bool *queued = calloc((size_t)graph->count, sizeof *queued);
    if (queue == NULL || queued == NULL) {
        abort();
    }
    queued[0] = true;
    for (int32_t next = 0, count = 1; next < count; next++) {
        const sc_nav_node *node = &graph->nodes[queue[next]];
        int32_t easy_links = 0;
        for (int32_t heading = 0; heading < SC_HEADINGS; heading++) {
            easy_links += is_easy(node, heading);
            if (is_easy(node, heading) && !queued[node->links[heading]]) {
                queued[node->links[heading]] = true;
                queue[count++] = node->links[heading];
            }
        }
        if (easy_links >= SC_HEADINGS / 2 && vec_distance(node->at, start) < within) {
            all->places[all->count++] = node->at;
        }
    }
    free(queue);
    free(queued);
}

haunts haunts_find(const sc_world *world, sc_vec3 start, float within) {
    const sc_params params = sc_params_default();
    const sc_guard_desc scout = {.post = start};
    sc_guard_defs *garrison = NULL;
    if (sc_guard_defs_create(world, &scout, 1, &params, &garrison, NULL) != SC_OK) {
        abort();
    }
    const sc_nav_graph *graph = &garrison->agent_types[0].graph;
    haunts all = {.places = calloc((size_t)graph->count + 1, sizeof(sc_vec3))};
    if (all.places != NULL && graph->count > 0) {
        flood(graph, start, within, &all);
    }
    sc_guard_defs_destroy(garrison);
    if (all.count == 0) {
        abort();
    }
    return all;
}

sc_vec3 haunts_pick(const haunts *all, uint64_t *seed) {
    return all->places[(uint32_t)random_between(seed, 0, (float)all->count) % all->count];
}
