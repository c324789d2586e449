/* Makes a route that a search has found worth watching: no longer, and with straight walks in place
 * of its zigzags. */
#ifndef ANALYSIS_SMOOTH_H
#define ANALYSIS_SMOOTH_H

#include "analysis/route.h"
#include "analysis/simulator.h"
#include "analysis/target.h"

/* The simulator must be at the route's start, and marked there. The route then ends at the first
 * tick that meets the target, and `without`, which may be NULL, still never holds. `budget` is
 * about how many ticks it may play. Running out of memory only leaves the route less smooth. */
void smooth_route(route_t *route, simulator_t *simulator, const target_t *target,
                  const sc_condition *without, uint64_t budget);

#endif
