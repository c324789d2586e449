/* One node's turn in a search: the actions that are tried from it, and what came of them. */
#ifndef ANALYSIS_VISIT_H
#define ANALYSIS_VISIT_H

#include "analysis/search.h"

typedef enum visit_kind {
    VISIT_CELL,  /* the cell's first: every usual action */
    VISIT_SITE,  /* the site's first: the same as a pass, and jumps toward what moves */
    VISIT_PASS,  /* walks, and the exits that others have found */
    VISIT_EXITS, /* those that have been found since */
    VISIT_RANDOM
} visit_kind_t;

/* A state that an action came to. */
typedef struct outcome {
    arrival_t arrival;
    uint32_t node;         /* that stands for it; NO_INDEX if it was saved instead */
    uint32_t facts, state; /* where they start among the visit's words, if it was saved */
    uint32_t state_words;
    action_t asked;  /* the action, before an edge jump was timed */
    bool is_last;    /* of its action */
    bool is_plain;   /* a walk that can be walked back, whatever moves */
    bool is_swept;   /* something that moves can come between its start and its end */
    bool is_routine; /* any pass tries it anyway */
    bool has_died, has_fallen;
} outcome_t;

typedef struct target_hit {
    uint32_t target;
    hit_t hit;
} target_hit_t;

typedef struct visit {
    uint32_t node;
    visit_kind_t kind;
    uint32_t first_exit; /* that is new to it */

    sc_array outcomes, words, hits, falls;
    sc_array facts; /* room for those of the state in hand */
    uint64_t ticks;
    bool is_on_border, has_respawned, reaches_goal, has_way_out;
} visit_t;

/* It only reads the search. */
void visit_play(visit_t *visit, const search_t *search, simulator_t *simulator);
bool visit_ran_out_of_memory(const visit_t *visit);
void visit_release(visit_t *visit);

#endif
