#include "analysis/traps.h"

#include <stdlib.h>

#include "base/error.h"

enum {
    DOOM_TICKS = 2 * SC_TICK_RATE, /* where standing still kills as soon, it is a hazard instead */
    MAX_REFINED_CELLS = 2000       /* a larger trap is not searched again with finer cells */
};

/* The searches from a suspect. Most suspects are cleared early in the first. */
static const struct {
    float cell; /* as a share of the survey's */
    uint32_t effort;
} RETRIES[] = {{1, 2}, {0.5f, 2}};

static const float AT_HOME = 0.5f; /* metres from the start */

typedef enum node_status {
    SUSPECT,
    SAFE,
    TRAPPED,
    DOOMED
} node_status_t;

/* The links of each node in one direction, as compressed rows. */
typedef struct adjacency {
    uint32_t *firsts, *others;
} adjacency_t;

typedef struct trap_finder {
    const search_t *survey;
    const graph_t *graph;
    const target_t *goal;
    uint64_t budget;
    trap_list_t *list;

    sc_arena arena;
    adjacency_t back, onward; /* the second is made for the first trap */
    uint8_t *statuses;        /* of each node */
    uint32_t *pending;        /* room for a walk over the nodes */
    bool *has_safe_node;      /* of each cell */
    uint32_t *trap_of_cell;   /* 1 more than its index; 0 for none */
    uint32_t first_to_join;   /* of the traps that a new one may be part of */
    sc_game_state suspect;
} trap_finder_t;

/* ---- The graph ------------------------------------------------------------------------------- */

static bool index_links(trap_finder_t *finder, adjacency_t *adjacency, bool is_onward) {
    const uint32_t nodes = finder->graph->nodes.count;
    const uint32_t count = finder->graph->links.count;
    const link_t *links = finder->graph->links.items;
    uint32_t *firsts = sc_arena_alloc(&finder->arena, (size_t)nodes + 1, sizeof *firsts);
    uint32_t *others = sc_arena_alloc(&finder->arena, (size_t)count + 1, sizeof *others);
    if (!firsts || !others) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        firsts[is_onward ? links[i].from : links[i].to]++;
    }
    for (uint32_t i = 0; i < nodes; i++) {
        firsts[i + 1] += firsts[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        others[--firsts[is_onward ? links[i].from : links[i].to]] =
            is_onward ? links[i].to : links[i].from;
    }
    *adjacency = (adjacency_t){firsts, others};
    return true;
}

/* Gives a suspect, and every suspect linked to it, a status. They are left in `pending`. */
static uint32_t spread(trap_finder_t *finder, uint32_t from, const adjacency_t *adjacency,
                       node_status_t status) {
    uint32_t count = 0;
    finder->statuses[from] = (uint8_t)status;
    finder->pending[count++] = from;
    for (uint32_t next = 0; next < count; next++) {
        const uint32_t node = finder->pending[next];
        for (uint32_t i = adjacency->firsts[node]; i < adjacency->firsts[node + 1]; i++) {
            if (finder->statuses[adjacency->others[i]] == SUSPECT) {
                finder->statuses[adjacency->others[i]] = (uint8_t)status;
                finder->pending[count++] = adjacency->others[i];
            }
        }
    }
    return count;
}

static void clear_suspect(trap_finder_t *finder, uint32_t node) {
    for (uint32_t i = 0, count = spread(finder, node, &finder->back, SAFE); i < count; i++) {
        finder->has_safe_node[graph_cell_of(finder->graph, finder->pending[i])] = true;
    }
}

/* Where the hero comes to rest, if it starts in the air. */
static sc_vec3 find_home(const search_t *survey) {
    simulator_t *simulator = survey->pool->simulators;
    const action_t wait = action_of(ACTION_WAIT, 0);
    search_begin(survey, simulator);
    action_run_t run = action_start(&wait, simulator->game);
    while (action_step(&run)) {
    }
    return simulator->game->state.heroes[0].mover.foot;
}

static void clear_by_links(trap_finder_t *finder) {
    const graph_t *graph = finder->graph;
    const sc_vec3 home = find_home(finder->survey);
    const uint32_t home_cell = graph_find(graph, cell_at(&finder->survey->rules, home));
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        const node_t *node = graph_node(graph, i);
        const bool is_home = finder->goal ? node->reaches_goal || node->is_finished
                                          : i == 0 || graph_cell_of(graph, i) == home_cell ||
                                                vec_distance(node->foot, home) < AT_HOME;
        if (is_home && finder->statuses[i] == SUSPECT) {
            clear_suspect(finder, i);
        }
    }
}

/* ---- One suspect ----------------------------------------------------------------------------- */

static judgement_t judge(const void *user, const sc_game_state *game) {
    const trap_finder_t *finder = user;
    const graph_t *graph = finder->graph;
    int32_t facts[MAX_FACTS];
    const arrival_t arrival = {.key = cell_key_of(&finder->survey->rules, game, facts)};
    bool is_exact = false;
    const uint32_t node = graph_match(graph, &arrival, facts, &is_exact);
    if (node == NO_INDEX || fabsf(graph_node(graph, node)->foot.y - game->heroes[0].mover.foot.y) >
                                finder->survey->rules.height / 2) {
        return JUDGED_OPEN;
    }
    if (finder->statuses[node] == SAFE) {
        return JUDGED_WAY_OUT;
    }
    return finder->statuses[node] == TRAPPED ? JUDGED_DEAD_END : JUDGED_OPEN;
}

/* It gets its health back, since a trap is a matter of place. False if it is still doomed. */
static bool load_suspect(trap_finder_t *finder, uint32_t node) {
    simulator_t *simulator = finder->survey->pool->simulators;
    sc_game_state *game = &simulator->game->state;
    search_begin(finder->survey, simulator);
    simulator_load(simulator, graph_node(finder->graph, node)->state);
    game->heroes[0].vitals.health = (double)game->params.vitals.health_max;
    sc_game_state_copy(&finder->suspect, game);
    for (int32_t i = 0; i < DOOM_TICKS && game->heroes[0].mode != SC_MODE_DEAD; i++) {
        sc_game_tick(simulator->game, NULL, 0);
    }
    return game->heroes[0].mode != SC_MODE_DEAD;
}

/* It ends as settled if there is a way out, and as exhausted if there is none. */
static sc_result search_from_suspect(trap_finder_t *finder, audit_end_t *end, sc_error *error) {
    const search_setup_t *survey = &finder->survey->setup;
    const size_t held = graph_size(finder->graph);
    sc_result result = SC_OK;
    uint32_t cells = 0;
    *end = AUDIT_EXHAUSTED;
    for (size_t i = 0; i < COUNT_OF(RETRIES) && result == SC_OK && *end == AUDIT_EXHAUSTED &&
                       cells <= MAX_REFINED_CELLS;
         i++) {
        const uint64_t spent = finder->list->ticks;
        const search_setup_t setup = {.start = &finder->suspect,
                                      .targets = finder->goal,
                                      .target_count = finder->goal != NULL,
                                      .abilities = survey->abilities,
                                      .cell = survey->cell * RETRIES[i].cell,
                                      .effort = RETRIES[i].effort,
                                      .seed = survey->seed + i + 1,
                                      .budget = spent < finder->budget ? finder->budget - spent : 0,
                                      .memory = held < survey->memory ? survey->memory - held : 0,
                                      .goes_on = !finder->goal,
                                      .forbids_death = true,
                                      .judge = judge,
                                      .user = finder,
                                      .progress = survey->progress};
        search_t search;
        result = search_run(&search, &setup, finder->survey->pool, error);
        finder->list->ticks += search.ticks;
        cells = search.graph.cells.count;
        *end = search.end;
        search_release(&search);
    }
    return result;
}

/* A trap that leads into another is part of it. */
static uint32_t find_adjoining(const trap_finder_t *finder, uint32_t count) {
    const adjacency_t *onward = &finder->onward;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t node = finder->pending[i];
        for (uint32_t link = onward->firsts[node]; link < onward->firsts[node + 1]; link++) {
            const uint32_t trap =
                finder->trap_of_cell[graph_cell_of(finder->graph, onward->others[link])];
            if (trap > finder->first_to_join) {
                return trap - 1;
            }
        }
    }
    return finder->list->traps.count;
}

/* A cell that is a trap only under some flags is not marked, unless it is the way in. */
static void add_trap(trap_finder_t *finder, uint32_t entry, uint64_t ticks) {
    sc_array *traps = &finder->list->traps;
    if (!finder->onward.firsts && !index_links(finder, &finder->onward, true)) {
        traps->failed = true;
        return;
    }
    const uint32_t count = spread(finder, entry, &finder->onward, TRAPPED);
    const uint32_t index = find_adjoining(finder, count);
    const trap_t new_trap = {entry,
                             .bounds = aabb_around(graph_node(finder->graph, entry)->foot, 0)};
    if (index == traps->count && !sc_array_append(traps, &new_trap, 1, sizeof new_trap)) {
        return;
    }
    trap_t *trap = (trap_t *)traps->items + index;
    trap->ticks += ticks;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t cell = graph_cell_of(finder->graph, finder->pending[i]);
        if (finder->trap_of_cell[cell] == 0) {
            finder->trap_of_cell[cell] = index + 1;
            finder->list->is_trap[cell] = i == 0 || !finder->has_safe_node[cell];
            trap->bounds =
                aabb_union(trap->bounds, aabb_around(graph_cell(finder->graph, cell)->foot, 0));
            trap->cell_count++;
        }
    }
}

static sc_result settle(trap_finder_t *finder, uint32_t node, sc_error *error) {
    if (!load_suspect(finder, node)) {
        finder->statuses[node] = DOOMED;
        return SC_OK;
    }
    const uint64_t before = finder->list->ticks;
    audit_end_t end = AUDIT_EXHAUSTED;
    const sc_result result = search_from_suspect(finder, &end, error);
    if (end == AUDIT_SETTLED) {
        clear_suspect(finder, node);
    } else if (end == AUDIT_EXHAUSTED) {
        add_trap(finder, node, finder->list->ticks - before);
    } else {
        finder->list->end = end;
    }
    return finder->list->traps.failed ? SC_NO_MEMORY(error) : result;
}

/* ---- All of them ----------------------------------------------------------------------------- */

/* Holes come first, so that a lever that locks the whole level does not hide them. */
static sc_result settle_all(trap_finder_t *finder, bool only_holes, sc_error *error) {
    const graph_t *graph = finder->graph;
    sc_result result = SC_OK;
    finder->first_to_join = finder->list->traps.count;
    for (uint32_t i = 0;
         i < graph->nodes.count && result == SC_OK && finder->list->end == AUDIT_EXHAUSTED; i++) {
        const uint32_t cell = graph_cell_of(graph, i);
        if (finder->statuses[i] == SUSPECT && finder->trap_of_cell[cell] == 0 &&
            !(only_holes && finder->has_safe_node[cell])) {
            result = settle(finder, i, error);
        }
    }
    return result;
}

static bool allocate(trap_finder_t *finder) {
    const size_t nodes = (size_t)finder->graph->nodes.count + 1;
    const size_t cells = (size_t)finder->graph->cells.count + 1;
    finder->statuses = sc_arena_alloc(&finder->arena, nodes, sizeof *finder->statuses);
    finder->pending = sc_arena_alloc(&finder->arena, nodes, sizeof *finder->pending);
    finder->has_safe_node = sc_arena_alloc(&finder->arena, cells, sizeof(bool));
    finder->trap_of_cell = sc_arena_alloc(&finder->arena, cells, sizeof *finder->trap_of_cell);
    finder->list->is_trap = calloc(cells, sizeof(bool));
    return finder->statuses && finder->pending && finder->has_safe_node && finder->trap_of_cell &&
           finder->list->is_trap && index_links(finder, &finder->back, false);
}

sc_result find_traps(const search_t *survey, const target_t *goal, uint64_t budget,
                     trap_list_t *list, sc_error *error) {
    *list = (trap_list_t){.end = AUDIT_EXHAUSTED};
    trap_finder_t finder = {survey, &survey->graph, goal, budget, .list = list};
    sc_result result = allocate(&finder)
                           ? sc_game_state_init(&finder.suspect, survey->setup.start->level, error)
                           : SC_NO_MEMORY(error);
    if (result == SC_OK) {
        clear_by_links(&finder);
        result = settle_all(&finder, true, error);
    }
    if (result == SC_OK) {
        result = settle_all(&finder, false, error);
    }
    sc_game_state_release(&finder.suspect);
    sc_arena_release(&finder.arena);
    return result;
}

void trap_list_release(trap_list_t *list) {
    sc_array_release(&list->traps);
    free(list->is_trap);
}
