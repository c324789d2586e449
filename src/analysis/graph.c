#include "analysis/graph.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_KEY_ROOM = 256,
    KEYS_PER_NODE = 3,
    EXACT_FACT_SETS = 8,
    LEAST_RESERVE_GAIN = 4, /* ticks */
    MAX_GENERATION = 4,
    SPARE_WORDS = 4 /* so that a better state can usually take an old one's place */
};

void graph_release(graph_t *graph) {
    sc_array *arrays[] = {&graph->cells, &graph->sites, &graph->nodes,
                          &graph->exits, &graph->links, &graph->falls};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        sc_array_release(arrays[i]);
    }
    free(graph->keys);
    free(graph->indices);
    sc_arena_release(&graph->arena);
    *graph = (graph_t){0};
}

size_t graph_size(const graph_t *graph) {
    return graph->cells.count * sizeof(cell_t) + graph->sites.count * sizeof(site_t) +
           graph->nodes.count * sizeof(node_t) + graph->exits.count * sizeof(region_exit_t) +
           graph->links.count * sizeof(link_t) + graph->falls.count * sizeof(fall_t) +
           graph->key_room * (sizeof *graph->keys + sizeof *graph->indices) + graph->arena_bytes;
}

/* ---- Keys ------------------------------------------------------------------------------------ */

/* Keys are hashes already. Each is kept with its lowest bit set, since 0 marks an empty slot. */
static size_t slot_of(const graph_t *graph, uint64_t key) {
    size_t slot = (size_t)(key >> 1) & (graph->key_room - 1);
    while (graph->keys[slot] != 0 && graph->keys[slot] != (key | 1)) {
        slot = (slot + 1) & (graph->key_room - 1);
    }
    return slot;
}

uint32_t graph_find(const graph_t *graph, uint64_t key) {
    if (graph->key_room == 0) {
        return NO_INDEX;
    }
    const size_t slot = slot_of(graph, key);
    return graph->keys[slot] != 0 ? graph->indices[slot] : NO_INDEX;
}

static void put_key(graph_t *graph, uint64_t key, uint32_t index) {
    const size_t slot = slot_of(graph, key);
    graph->key_count += graph->keys[slot] == 0;
    graph->keys[slot] = key | 1;
    graph->indices[slot] = index;
}

static bool make_room_for_keys(graph_t *graph) {
    if (3 * (graph->key_count + KEYS_PER_NODE) <= 2 * graph->key_room) {
        return true;
    }
    graph_t wider = {.key_room = graph->key_room > 0 ? 2 * graph->key_room : FIRST_KEY_ROOM};
    wider.keys = calloc(wider.key_room, sizeof *wider.keys);
    wider.indices = calloc(wider.key_room, sizeof *wider.indices);
    if (!wider.keys || !wider.indices) {
        free(wider.keys);
        free(wider.indices);
        return false;
    }
    for (size_t i = 0; i < graph->key_room; i++) {
        if (graph->keys[i] != 0) {
            put_key(&wider, graph->keys[i], graph->indices[i]);
        }
    }
    free(graph->keys);
    free(graph->indices);
    graph->keys = wider.keys;
    graph->indices = wider.indices;
    graph->key_room = wider.key_room;
    return true;
}

static uint64_t finished_key(const arrival_t *arrival) {
    return ~arrival->key.node;
}

/* ---- Which states are kept ------------------------------------------------------------------- */

/* Of two nodes in one site: whether the first is at least as far on. */
static bool dominates(const node_t *other, const node_t *node) {
    return other != node && other->progress >= node->progress &&
           (node->is_finished || !other->is_finished);
}

static bool is_dominated_in(const graph_t *graph, const node_t *node, uint32_t fact) {
    for (uint32_t i = graph_site(graph, node->site)->newest; i != NO_INDEX;) {
        const node_t *other = graph_node(graph, i);
        if (other->facts[fact] == node->facts[fact] && dominates(other, node)) {
            return true;
        }
        i = other->older;
    }
    return false;
}

/* The dominating node that differs in the fewest facts, if such nodes have all of its values. */
static uint32_t find_stand_in(const graph_t *graph, const node_t *node) {
    for (uint32_t fact = 0; fact < graph->fact_count; fact++) {
        if (!is_dominated_in(graph, node, fact)) {
            return NO_INDEX;
        }
    }
    uint32_t nearest = NO_INDEX;
    uint32_t fewest = UINT32_MAX;
    for (uint32_t i = graph_site(graph, node->site)->newest; i != NO_INDEX;) {
        const node_t *other = graph_node(graph, i);
        uint32_t differences = 0;
        for (uint32_t fact = 0; fact < graph->fact_count; fact++) {
            differences += other->facts[fact] != node->facts[fact];
        }
        if (differences < fewest && dominates(other, node)) {
            nearest = i;
            fewest = differences;
        }
        i = other->older;
    }
    return nearest;
}

uint32_t graph_match(const graph_t *graph, const arrival_t *arrival, const int32_t *facts,
                     bool *is_exact) {
    uint32_t found = graph_find(graph, arrival->key.node);
    if (found == NO_INDEX && arrival->is_finished) {
        found = graph_find(graph, finished_key(arrival));
    }
    *is_exact = found != NO_INDEX && graph_node(graph, found)->is_finished == arrival->is_finished;
    const uint32_t site = found == NO_INDEX ? graph_find(graph, arrival->key.site) : NO_INDEX;
    if (site == NO_INDEX ||
        (graph_site(graph, site)->node_count < EXACT_FACT_SETS && !arrival->is_finished)) {
        return found;
    }
    return find_stand_in(graph, &(node_t){.facts = facts,
                                          .site = site,
                                          .progress = arrival->key.progress,
                                          .is_finished = arrival->is_finished});
}

bool graph_is_better(const graph_t *graph, const arrival_t *arrival, uint32_t node) {
    const node_t *known = graph_node(graph, node);
    const int32_t gain = arrival->key.reserve - known->reserve;
    if (known->visits > 0) {
        return gain > LEAST_RESERVE_GAIN && known->generation < MAX_GENERATION;
    }
    return gain != 0 ? gain > 0 : arrival->cost < known->cost;
}

uint32_t graph_stand_in(const graph_t *graph, uint32_t node) {
    const node_t *waiting = graph_node(graph, node);
    if (graph_site(graph, waiting->site)->node_count <= EXACT_FACT_SETS) {
        return NO_INDEX;
    }
    /* Only one with more progress will do, or two might each stand in for the other. */
    node_t lesser = *waiting;
    lesser.progress++;
    return find_stand_in(graph, &lesser);
}

/* ---- Adding ---------------------------------------------------------------------------------- */

static void *allocate(graph_t *graph, size_t count, size_t size) {
    graph->arena_bytes += count * size;
    return sc_arena_alloc(&graph->arena, count, size);
}

static const int32_t *keep_facts(graph_t *graph, uint32_t parent, const int32_t *facts) {
    const size_t size = graph->fact_count * sizeof *facts;
    if (parent != NO_INDEX && memcmp(graph_node(graph, parent)->facts, facts, size) == 0) {
        return graph_node(graph, parent)->facts;
    }
    int32_t *kept = allocate(graph, graph->fact_count + 1, sizeof *kept);
    return kept ? memcpy(kept, facts, size) : NULL;
}

static uint32_t find_or_add(graph_t *graph, uint64_t key, sc_array *array, const void *item,
                            size_t size) {
    const uint32_t index = graph_find(graph, key);
    if (index != NO_INDEX) {
        return index;
    }
    put_key(graph, key, array->count);
    sc_array_add(array, item, size);
    return array->count - 1;
}

uint32_t graph_add(graph_t *graph, const arrival_t *arrival, const int32_t *facts) {
    const uint32_t index = graph->nodes.count;
    node_t node = {.facts = keep_facts(graph, arrival->leg.from, facts),
                   .progress = arrival->key.progress,
                   .is_finished = arrival->is_finished};
    if (!node.facts || !make_room_for_keys(graph) ||
        !sc_array_reserve(&graph->cells, 1, sizeof(cell_t)) ||
        !sc_array_reserve(&graph->sites, 1, sizeof(site_t)) ||
        !sc_array_reserve(&graph->nodes, 1, sizeof node)) {
        return NO_INDEX;
    }
    const cell_t new_cell = {arrival->foot, arrival->tick,    graph->cells.count, .region_size = 1,
                             .best = index, .fall = NO_INDEX, .exits = NO_INDEX};
    const site_t new_site = {
        find_or_add(graph, arrival->key.cell, &graph->cells, &new_cell, sizeof new_cell),
        .newest = NO_INDEX, .exits = NO_INDEX};
    node.site = find_or_add(graph, arrival->key.site, &graph->sites, &new_site, sizeof new_site);

    site_t *site = graph_site(graph, node.site);
    cell_t *cell = graph_cell(graph, site->cell);
    node.older = site->newest;
    site->newest = index;
    const uint64_t key = arrival->is_finished ? finished_key(arrival) : arrival->key.node;
    const uint32_t replaced = graph_find(graph, key);
    node.generation =
        (uint8_t)(replaced != NO_INDEX ? graph_node(graph, replaced)->generation + 1 : 0);
    site->node_count += replaced == NO_INDEX;
    cell->node_count++;
    put_key(graph, key, index);
    sc_array_add(&graph->nodes, &node, sizeof node);
    if (node.progress > graph_node(graph, cell->best)->progress) {
        cell->best = index;
        cell->best_count = 0;
    }
    cell->best_count +=
        replaced == NO_INDEX && node.progress == graph_node(graph, cell->best)->progress;
    return index;
}

bool graph_set_state(graph_t *graph, uint32_t node, const arrival_t *arrival, const uint32_t *state,
                     uint32_t words) {
    node_t *own = graph_node(graph, node);
    if (words > own->state_room) {
        uint32_t *room = allocate(graph, words + SPARE_WORDS, sizeof *room);
        if (!room) {
            return false;
        }
        own->state = room;
        own->state_room = words + SPARE_WORDS;
    }
    memcpy(own->state, state, words * sizeof *state);
    own->leg = arrival->leg;
    own->foot = arrival->foot;
    own->tick = arrival->tick;
    own->cost = arrival->cost;
    own->reserve = arrival->key.reserve;
    return true;
}

/* ---- Regions --------------------------------------------------------------------------------- */

/* It shortens no path, so that threads can ask at once. Joining by size keeps them short. */
uint32_t graph_region(const graph_t *graph, uint32_t cell) {
    while (graph_cell(graph, cell)->region != cell) {
        cell = graph_cell(graph, cell)->region;
    }
    return cell;
}

void graph_join(graph_t *graph, uint32_t cell, uint32_t other) {
    cell_t *a = graph_cell(graph, graph_region(graph, cell));
    cell_t *b = graph_cell(graph, graph_region(graph, other));
    if (a != b) {
        cell_t *larger = a->region_size >= b->region_size ? a : b;
        larger->region_size = a->region_size + b->region_size;
        (larger == a ? b : a)->region = larger->region;
    }
}
