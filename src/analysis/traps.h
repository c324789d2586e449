/* Traps: where the hero can get to, and then cannot reach the goal; or, with no goal, the start. */
#ifndef ANALYSIS_TRAPS_H
#define ANALYSIS_TRAPS_H

#include "analysis/search.h"

typedef struct trap {
    uint32_t entry; /* the node that was searched from */
    uint32_t cell_count;
    sc_aabb bounds;
    uint64_t ticks; /* of those searches */
} trap_t;

typedef struct trap_list {
    sc_array traps; /* of trap_t */
    bool *is_trap;  /* for each cell */
    uint64_t ticks;
    audit_end_t end; /* exhausted, if every suspect was settled */
} trap_list_t;

/* The survey must be exhausted, and have kept its links. A node with no link that leads home is
 * only a suspect until a harder search from it has failed too. `goal` is NULL for a level with
 * none. Release the list even after a failure. */
sc_result find_traps(const search_t *survey, const target_t *goal, uint64_t budget,
                     trap_list_t *list, sc_error *error);
void trap_list_release(trap_list_t *list);

#endif
