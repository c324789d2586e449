/* Go-Explore without learning: restore a node's state, try actions from it, and keep each state
 * that is new. A round visits some nodes in parallel against a graph that does not change, and then
 * adds what they found in order, so the number of threads changes nothing. */
#ifndef ANALYSIS_SEARCH_H
#define ANALYSIS_SEARCH_H

#include "analysis/audit.h"
#include "analysis/graph.h"
#include "analysis/simulator.h"
#include "analysis/target.h"

/* What a search does with a state in which the hero has footing. */
typedef enum judgement {
    JUDGED_OPEN,
    JUDGED_DEAD_END, /* not worth going on from */
    JUDGED_WAY_OUT   /* the search is over */
} judgement_t;

typedef judgement_t judge_fn(const void *user, const sc_game_state *game);

/* All that it points to must outlive the search. */
typedef struct search_setup {
    const sc_game_state *start;
    const target_t *targets;
    uint32_t target_count;
    const sc_condition *without; /* a run ends where this holds; may be NULL */
    ability_set_t abilities;
    float cell;
    uint32_t effort; /* a factor on the actions that are left to chance; 1 at least */
    uint64_t seed, budget;
    size_t memory;
    bool counts_start;  /* a target may be met before any tick */
    bool goes_on;       /* once all the targets are met */
    bool keeps_links;   /* and falls */
    bool forbids_death; /* otherwise a run goes on from the respawn */
    judge_fn *judge;    /* may be NULL */
    const void *user;
    audit_progress_t *progress; /* may be NULL */
} search_setup_t;

typedef struct hit {
    leg_t leg;
    int32_t cost;
    bool exists;
} hit_t;

typedef struct search {
    search_setup_t setup;
    simulator_pool_t *pool;
    key_rules_t rules;
    ability_set_t abilities;
    sc_state_part part;

    graph_t graph;
    hit_t *hits; /* for each target */
    bool has_way_out;
    uint64_t ticks;
    audit_end_t end;

    sc_array queue;  /* a binary heap */
    sc_array visits; /* of visit_t: this round's */
} search_t;

/* Searches until it ends. Release it even after a failure. */
sc_result search_run(search_t *search, const search_setup_t *setup, simulator_pool_t *pool,
                     sc_error *error);
void search_release(search_t *search);

/* Readies a simulator for this search's saved states, and puts it at the start. */
void search_begin(const search_t *search, simulator_t *simulator);

/* The legs from the start to the end of this one, as commands. False if memory ran out. */
bool search_route(const search_t *search, simulator_t *simulator, const leg_t *last,
                  route_t *route);

#endif
