#include "analysis/search.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/visit.h"
#include "base/error.h"

enum {
    MIN_ROUND = 16, /* visits, if so many are waiting */
    MAX_ROUND = 256,
    ROUND_SPAN = 16,   /* of rank, beyond the first few */
    VISIT_TICKS = 1000 /* about, to keep a last round within the budget */
};

/* A node's rank is its cost, put off by these. The cheapest route then comes first, as in
 * Dijkstra's search; but new ground comes before old, and on old ground the most progress first. */
enum {
    OLD_GROUND_DELAY = 1 << 20,
    PROGRESS_GAIN = 1200,   /* taken off that, for each step of progress */
    CROWD_DELAY = 120,      /* for each node in its cell with as much */
    RANDOM_DELAY = 1800,    /* for each visit that it has had */
    BEHIND_DELAY = 1 << 20, /* if one in its cell has more */
    FINISHED_DELAY = 1 << 21
};

/* A ledge or a pillar has few cells from which to find the way on, so each has more visits. */
enum {
    LEDGE_VISITS = 6,
    LEDGE_VISITS_IN_ALL = 64
};

static const float SWEPT_MARGIN = 0.3f; /* metres */
static const float SAME_LEVEL = 0.5f;   /* of a cell's width: a stride's rise that is no ledge */

/* ---- The queue ------------------------------------------------------------------------------- */

/* An entry is a rank above a node's index. One whose node has since been ranked anew is stale. */
static void enqueue(search_t *search, uint32_t node, int32_t rank) {
    const uint64_t entry = (uint64_t)rank << 32 | node;
    if (!sc_array_append(&search->queue, &entry, 1, sizeof entry)) {
        return;
    }
    graph_node(&search->graph, node)->rank = rank;
    graph_node(&search->graph, node)->is_queued = true;
    uint64_t *heap = search->queue.items;
    uint32_t at = search->queue.count - 1;
    for (; at > 0 && heap[(at - 1) / 2] > entry; at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = entry;
}

static int32_t first_rank(const search_t *search) {
    return (int32_t)(*(const uint64_t *)search->queue.items >> 32);
}

/* NO_INDEX if the first entry was stale. */
static uint32_t dequeue(search_t *search) {
    uint64_t *heap = search->queue.items;
    const uint32_t index = (uint32_t)heap[0];
    node_t *node = graph_node(&search->graph, index);
    const bool is_stale = !node->is_queued || node->rank != first_rank(search);
    const uint32_t count = --search->queue.count;
    uint32_t at = 0;
    for (uint32_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1] < heap[child];
        if (heap[child] >= heap[count]) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    node->is_queued &= is_stale;
    return is_stale ? NO_INDEX : index;
}

static bool is_behind(const graph_t *graph, uint32_t node) {
    const cell_t *cell = graph_cell(graph, graph_cell_of(graph, node));
    return graph_node(graph, cell->best)->progress > graph_node(graph, node)->progress;
}

static int32_t rank_on_old_ground(const node_t *node) {
    return node->cost + OLD_GROUND_DELAY -
           mini((int32_t)node->progress, OLD_GROUND_DELAY / PROGRESS_GAIN) * PROGRESS_GAIN +
           (node->is_finished ? FINISHED_DELAY : 0);
}

static int32_t rank_of_new(const graph_t *graph, uint32_t index) {
    const node_t *node = graph_node(graph, index);
    const cell_t *cell = graph_cell(graph, graph_cell_of(graph, index));
    if (cell->node_count == 1) {
        return node->cost + (node->is_finished ? FINISHED_DELAY : 0);
    }
    return rank_on_old_ground(node) + mini((int32_t)cell->best_count - 1, UINT16_MAX) * CROWD_DELAY;
}

/* ---- Adding what a visit found --------------------------------------------------------------- */

static uint32_t place_outcome(search_t *search, const visit_t *visit, const outcome_t *outcome) {
    graph_t *graph = &search->graph;
    const uint32_t *words = visit->words.items;
    const int32_t *facts = (const int32_t *)words + outcome->facts;
    bool is_exact = false;
    uint32_t index = graph_match(graph, &outcome->arrival, facts, &is_exact);
    if (index != NO_INDEX && !(is_exact && graph_is_better(graph, &outcome->arrival, index))) {
        return index;
    }
    const bool is_new = index == NO_INDEX || graph_node(graph, index)->visits > 0;
    index = is_new ? graph_add(graph, &outcome->arrival, facts) : index;
    if (index == NO_INDEX) {
        return NO_INDEX;
    }
    const node_t *node = graph_node(graph, index);
    const int32_t delay = node->rank - node->cost;
    if (!graph_set_state(graph, index, &outcome->arrival, words + outcome->state,
                         outcome->state_words)) {
        return NO_INDEX;
    }
    enqueue(search, index, is_new ? rank_of_new(graph, index) : node->cost + delay);
    return index;
}

static void add_link(search_t *search, uint32_t first_of_visit, link_t link) {
    sc_array *links = &search->graph.links;
    bool is_known = link.from == link.to || !search->setup.keeps_links;
    for (uint32_t i = first_of_visit; i < links->count && !is_known; i++) {
        is_known = ((const link_t *)links->items)[i].to == link.to;
    }
    if (!is_known) {
        sc_array_add(links, &link, sizeof link);
    }
}

/* A cell can hold both the top and the foot of a low ledge, and must not join them. */
static void join_regions(search_t *search, uint32_t from, uint32_t to, sc_vec3 foot) {
    graph_t *graph = &search->graph;
    const uint32_t left = graph_cell_of(graph, from);
    const float slack = SAME_LEVEL * search->rules.width;
    if (fabsf(graph_cell(graph, left)->foot.y - graph_node(graph, from)->foot.y) < slack &&
        fabsf(graph_cell(graph, to)->foot.y - foot.y) < slack) {
        graph_join(graph, left, to);
    }
}

static void add_exit(search_t *search, uint32_t from, uint32_t to, const outcome_t *outcome) {
    graph_t *graph = &search->graph;
    site_t *site = graph_site(graph, graph_node(graph, from)->site);
    uint32_t *newest = outcome->is_swept ? &site->exits : &graph_cell(graph, site->cell)->exits;
    const uint32_t cell = graph_cell_of(graph, to);
    const bool leaves = graph_region(graph, cell) != graph_region(graph, site->cell);
    const bool gains = outcome->arrival.key.progress != graph_node(graph, from)->progress;
    const bool is_unsure =
        gains || is_swept(&search->rules, aabb_around(outcome->arrival.foot, SWEPT_MARGIN));
    const region_exit_t known = {outcome->asked, is_unsure ? NO_INDEX : cell, *newest};
    if ((gains || (leaves && !outcome->has_died && !outcome->has_fallen)) &&
        sc_array_append(&graph->exits, &known, 1, sizeof known)) {
        *newest = graph->exits.count - 1;
    }
}

/* Whether a cell can have more than one node. */
static bool can_revisit_cells(const search_t *search) {
    return search->graph.fact_count > 0 || search->setup.start->level->movable_count > 0 ||
           search->rules.watches_guards;
}

static bool add_outcomes(search_t *search, const visit_t *visit) {
    graph_t *graph = &search->graph;
    const uint32_t first_link = graph->links.count;
    for (uint32_t i = 0; i < visit->outcomes.count; i++) {
        const outcome_t *outcome = (const outcome_t *)visit->outcomes.items + i;
        const uint32_t node =
            outcome->node != NO_INDEX ? outcome->node : place_outcome(search, visit, outcome);
        if (node == NO_INDEX) {
            return false;
        }
        const uint32_t cell = graph_cell_of(graph, node);
        graph_cell(graph, cell)->tick = mini(graph_cell(graph, cell)->tick, outcome->arrival.tick);
        if (!outcome->has_died) {
            add_link(search, first_link, (link_t){visit->node, node});
        }
        if (outcome->is_plain) {
            join_regions(search, visit->node, cell, outcome->arrival.foot);
        }
        if (outcome->is_last && !outcome->is_routine && can_revisit_cells(search)) {
            add_exit(search, visit->node, node, outcome);
        }
    }
    return true;
}

static void add_hits(search_t *search, const visit_t *visit) {
    for (uint32_t i = 0; i < visit->hits.count; i++) {
        const target_hit_t *found = (const target_hit_t *)visit->hits.items + i;
        hit_t *best = &search->hits[found->target];
        if (!best->exists || found->hit.cost < best->cost) {
            *best = found->hit;
        }
    }
}

/* A fall belongs to the cell that it was from, or if that is new to the graph, to the visit's. */
static void add_falls(search_t *search, const visit_t *visit) {
    graph_t *graph = &search->graph;
    for (uint32_t i = 0; i < visit->falls.count && search->setup.keeps_links; i++) {
        const fall_t *fall = (const fall_t *)visit->falls.items + i;
        const uint32_t from = graph_find(graph, fall->cell);
        cell_t *cell =
            graph_cell(graph, from != NO_INDEX ? from : graph_cell_of(graph, visit->node));
        fall_t *known = cell->fall != NO_INDEX ? (fall_t *)graph->falls.items + cell->fall : NULL;
        if (!known && sc_array_append(&graph->falls, fall, 1, sizeof *fall)) {
            cell->fall = graph->falls.count - 1;
        } else if (known && fall_kind(fall) < fall_kind(known)) {
            *known = *fall;
        } else if (known && fall_kind(fall) == fall_kind(known)) {
            known->outward = vec_add(known->outward, fall->outward);
        }
    }
}

static bool add_visit(search_t *search, const visit_t *visit) {
    graph_t *graph = &search->graph;
    search->ticks += visit->ticks;
    search->has_way_out |= visit->has_way_out;
    if (visit_ran_out_of_memory(visit) || !add_outcomes(search, visit)) {
        return false;
    }
    add_hits(search, visit);
    add_falls(search, visit);
    node_t *node = graph_node(graph, visit->node);
    node->is_on_border |= visit->is_on_border;
    node->reaches_goal |= visit->reaches_goal;
    node->has_respawned = visit->has_respawned;
    if (node->opened_site) {
        enqueue(search, visit->node,
                rank_on_old_ground(node) + node->visits * RANDOM_DELAY +
                    (node->opened_cell ? 0 : BEHIND_DELAY));
    }
    return !search->queue.failed && !graph->links.failed && !graph->exits.failed &&
           !graph->falls.failed;
}

/* ---- Rounds ---------------------------------------------------------------------------------- */

static uint32_t random_visits_due(const search_t *search, uint32_t index) {
    const graph_t *graph = &search->graph;
    const node_t *node = graph_node(graph, index);
    const cell_t *cell = graph_cell(graph, graph_cell_of(graph, index));
    if (!node->opened_cell) {
        return node->is_on_border &&
               is_swept(&search->rules, aabb_around(node->foot, search->rules.reach / 2));
    }
    const uint32_t size = graph_cell(graph, graph_region(graph, cell->region))->region_size;
    const bool is_ledge =
        node->is_on_border && !is_swept(&search->rules, aabb_around(node->foot, SWEPT_MARGIN));
    const int32_t share = is_ledge ? (int32_t)(LEDGE_VISITS_IN_ALL / size) : 0;
    return search->setup.effort * (uint32_t)clampi(share, 1, LEDGE_VISITS);
}

static bool has_new_exits(const graph_t *graph, const node_t *node) {
    const site_t *site = graph_site(graph, node->site);
    const uint32_t own = graph_cell(graph, site->cell)->exits;
    return (!node->opened_cell && own != NO_INDEX && own >= node->exits_known) ||
           (!node->opened_site && site->exits != NO_INDEX && site->exits >= node->exits_known);
}

/* False if others have come meanwhile that are further on, or that can stand in for it. */
static bool plan_first_visit(search_t *search, uint32_t index, visit_t *visit) {
    graph_t *graph = &search->graph;
    node_t *node = graph_node(graph, index);
    site_t *site = graph_site(graph, node->site);
    cell_t *cell = graph_cell(graph, site->cell);
    if (!node->was_put_off && is_behind(graph, index)) {
        node->was_put_off = true;
        enqueue(search, index, node->rank + BEHIND_DELAY);
        return false;
    }
    const uint32_t stand_in = graph_stand_in(graph, index);
    if (stand_in != NO_INDEX) {
        add_link(search, graph->links.count, (link_t){index, stand_in});
        node->visits = 1;
        node->is_passed_over = true;
        return false;
    }
    node->opened_cell = !cell->is_explored;
    node->opened_site = !site->is_explored;
    cell->is_explored = site->is_explored = true;
    visit->kind = node->opened_site ? VISIT_SITE : VISIT_PASS;
    visit->kind = node->opened_cell ? VISIT_CELL : visit->kind;
    return true;
}

/* False if the node needs no more visits, or none yet. */
static bool plan_visit(search_t *search, uint32_t index, visit_t *visit) {
    const graph_t *graph = &search->graph;
    node_t *node = graph_node(graph, index);
    if (node->visits == 0) {
        if (!plan_first_visit(search, index, visit)) {
            return false;
        }
    } else if (node->opened_site && node->visits <= random_visits_due(search, index)) {
        visit->kind = VISIT_RANDOM;
    } else if (has_new_exits(graph, node)) {
        visit->kind = VISIT_EXITS;
    } else {
        return false;
    }
    visit->node = index;
    visit->first_exit = node->exits_known;
    node->exits_known = visit->kind == VISIT_RANDOM ? node->exits_known : graph->exits.count;
    node->visits++;
    return true;
}

/* An exit may be found after a cell's other nodes have had their turn. */
static void requeue_for_new_exits(search_t *search) {
    const graph_t *graph = &search->graph;
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        const node_t *node = graph_node(graph, i);
        if (!node->is_passed_over && has_new_exits(graph, node)) {
            enqueue(search, i, node->cost);
        }
    }
}

static uint32_t plan_round(search_t *search) {
    visit_t *visits = search->visits.items;
    const uint64_t affordable = (search->setup.budget - search->ticks) / VISIT_TICKS + 1;
    uint32_t count = 0;
    int32_t last_rank = 0;
    while (search->queue.count > 0 && count < MAX_ROUND && count < affordable &&
           (count < MIN_ROUND || first_rank(search) <= last_rank)) {
        const int32_t rank = first_rank(search);
        if (count > 0 && rank > last_rank + RANDOM_DELAY / 2) {
            break;
        }
        const uint32_t node = dequeue(search);
        if (node != NO_INDEX && plan_visit(search, node, &visits[count]) && count++ == 0) {
            last_rank = rank + ROUND_SPAN;
        }
    }
    return count;
}

static void play_visit(void *context, simulator_t *simulator, uint32_t index) {
    const search_t *search = context;
    visit_play((visit_t *)search->visits.items + index, search, simulator);
}

/* And no node on new ground is left that might meet one more cheaply. */
static bool has_met_all(const search_t *search) {
    for (uint32_t i = 0; i < search->setup.target_count; i++) {
        const hit_t *hit = &search->hits[i];
        if (!hit->exists ||
            (search->queue.count > 0 && first_rank(search) < hit->cost && !search->setup.judge)) {
            return false;
        }
    }
    return true;
}

static bool play_round(search_t *search, uint32_t count) {
    const uint64_t ticks_before = search->ticks;
    bool has_memory = true;
    simulator_pool_run(search->pool, play_visit, search, count);
    for (uint32_t i = 0; i < count && has_memory; i++) {
        has_memory = add_visit(search, (const visit_t *)search->visits.items + i);
    }

    audit_progress_t *progress = search->setup.progress;
    if (progress) {
        progress->ticks += search->ticks - ticks_before;
    }
    if (progress && !search->setup.judge) {
        progress->cells = search->graph.cells.count;
        progress->waiting = search->queue.count;
    }
    return has_memory && graph_size(&search->graph) <= search->setup.memory;
}

static audit_end_t play_rounds(search_t *search) {
    const search_setup_t *setup = &search->setup;
    for (;;) {
        if (search->has_way_out || (!setup->goes_on && has_met_all(search))) {
            return AUDIT_SETTLED;
        }
        if (search->queue.count == 0) {
            requeue_for_new_exits(search);
        }
        if (search->queue.count == 0) {
            return search->queue.failed ? AUDIT_OUT_OF_MEMORY : AUDIT_EXHAUSTED;
        }
        if (setup->progress && setup->progress->cancelled) {
            return AUDIT_CANCELLED;
        }
        if (search->ticks >= setup->budget) {
            return AUDIT_OUT_OF_TICKS;
        }
        if (!play_round(search, plan_round(search))) {
            return AUDIT_OUT_OF_MEMORY;
        }
    }
}

/* ---- The whole ------------------------------------------------------------------------------- */

static bool make_rules(search_t *search) {
    const search_setup_t *setup = &search->setup;
    const sc_condition **conditions = calloc(setup->target_count + 1, sizeof(void *));
    if (!conditions) {
        return false;
    }
    bool reads_presentation = setup->start->level->reads_presentation;
    for (uint32_t i = 0; i <= setup->target_count; i++) {
        conditions[i] = i < setup->target_count ? setup->targets[i].condition : setup->without;
        reads_presentation |= conditions[i] && sc_condition_reads_presentation(conditions[i]);
    }
    search->part = reads_presentation ? SC_WHOLE_STATE : SC_GAMEPLAY;
    const bool made = key_rules_init(&search->rules, setup->start, setup->cell, conditions,
                                     setup->target_count + 1);
    search->graph.fact_count = search->rules.facts.count;
    free((void *)conditions);
    return made;
}

static bool add_start(search_t *search) {
    const search_setup_t *setup = &search->setup;
    const sc_game_state *start = setup->start;
    if (setup->counts_start && condition_holds(setup->without, start)) {
        return true;
    }
    const leg_t none = {.from = NO_INDEX};
    for (uint32_t i = 0; i < setup->target_count && setup->counts_start; i++) {
        search->hits[i] = (hit_t){none, .exists = target_is_met(&setup->targets[i], start)};
    }
    visit_t *visit = search->visits.items;
    int32_t *facts = sc_array_resize(&visit->words, search->graph.fact_count, sizeof *facts);
    if (!facts) {
        return false;
    }
    outcome_t outcome = {.arrival = {cell_key_of(&search->rules, start, facts), none,
                                     start->heroes[0].mover.foot, .tick = start->header->tick},
                         .state = visit->words.count};
    simulator_save(search->pool->simulators, &visit->words);
    outcome.state_words = visit->words.count - outcome.state;
    return !visit->words.failed && place_outcome(search, visit, &outcome) != NO_INDEX;
}

sc_result search_run(search_t *search, const search_setup_t *setup, simulator_pool_t *pool,
                     sc_error *error) {
    *search = (search_t){.setup = *setup, .pool = pool};
    search->hits = calloc(setup->target_count + 1, sizeof *search->hits);
    if (!search->hits || !sc_array_resize(&search->visits, MAX_ROUND, sizeof(visit_t))) {
        return SC_NO_MEMORY(error);
    }
    memset(search->visits.items, 0, MAX_ROUND * sizeof(visit_t));
    if (!make_rules(search)) {
        return SC_NO_MEMORY(error);
    }
    search->abilities = setup->abilities | search->rules.needed;
    for (uint32_t i = 0; i < pool->count; i++) {
        search_begin(search, &pool->simulators[i]);
    }
    if (!add_start(search)) {
        return SC_NO_MEMORY(error);
    }

    search->end = play_rounds(search);
    return SC_OK;
}

void search_release(search_t *search) {
    for (uint32_t i = 0; i < search->visits.count; i++) {
        visit_release((visit_t *)search->visits.items + i);
    }
    sc_array_release(&search->visits);
    sc_array_release(&search->queue);
    free(search->hits);
    graph_release(&search->graph);
    key_rules_release(&search->rules);
}

void search_begin(const search_t *search, simulator_t *simulator) {
    simulator_begin(simulator, search->setup.start, search->part);
}

bool search_route(const search_t *search, simulator_t *simulator, const leg_t *last,
                  route_t *route) {
    sc_array legs = {0};
    for (const leg_t *leg = last; leg->from != NO_INDEX;
         leg = &graph_node(&search->graph, leg->from)->leg) {
        sc_array_add(&legs, leg, sizeof *leg);
    }
    search_begin(search, simulator);
    while (legs.count > 0) {
        const leg_t *leg = (const leg_t *)legs.items + --legs.count;
        action_run_t run = action_start(&leg->action, simulator->game);
        while (run.ticks < leg->ticks) {
            action_step(&run);
            route_add(route, &run.command, &simulator->game->state);
        }
    }
    const bool is_whole = !legs.failed && !route->ticks.failed;
    sc_array_release(&legs);
    return is_whole;
}
