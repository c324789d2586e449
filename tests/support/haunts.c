#include "support/haunts.h"

#include <stdlib.h>

#include "sim/guard/garrison.h"
#include "support/testing.h"

static bool has_room(const sc_walk_node *node) {
    int32_t easy_links = 0;
    for (int32_t heading = 0; heading < SC_HEADINGS; heading++) {
        easy_links += node->links[heading] != SC_NO_NODE && !((node->cramped >> heading) & 1U);
    }
    return easy_links >= SC_HEADINGS / 2;
}

haunts haunts_find(const sc_world *world, sc_vec3 start, float within) {
    const sc_params params = sc_params_default();
    const sc_guard_plan scout = {.post = start};
    sc_garrison *garrison = NULL;
    if (sc_garrison_create(world, &scout, 1, &params, &garrison, NULL) != SC_OK) {
        abort();
    }
    const sc_graph *graph = &garrison->squads[0].graph;
    haunts all = {.places = calloc((size_t)graph->count + 1, sizeof(sc_vec3))};
    for (int32_t i = 0; all.places != NULL && i < graph->count; i++) {
        if (has_room(&graph->nodes[i]) && vec_distance(graph->nodes[i].at, start) < within) {
            all.places[all.count++] = graph->nodes[i].at;
        }
    }
    sc_garrison_destroy(garrison);
    if (all.count == 0) {
        abort();
    }
    return all;
}

sc_vec3 haunts_pick(const haunts *all, uint64_t *seed) {
    return all->places[(uint32_t)random_between(seed, 0, (float)all->count) % all->count];
}
