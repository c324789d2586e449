/* How near a search came to a target that it did not meet, and what stopped it there. */
#ifndef ANALYSIS_APPROACH_H
#define ANALYSIS_APPROACH_H

#include "analysis/search.h"

/* Plays on from the nearest nodes, watching every tick. False if nothing is nearer than anything
 * else, as with a flag that is never set. */
bool find_approach(const search_t *search, simulator_t *simulator, const level_t *level,
                   const target_t *target, audit_approach_t *approach, leg_t *leg);

/* A target for the run that shows one; `user` is the audit_approach_t. */
bool is_at_approach(const void *user, const sc_game_state *game);

#endif
