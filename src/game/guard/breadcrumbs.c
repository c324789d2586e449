/* The breadcrumbs that lead a guard back to where it left its route. */
#include <string.h>

#include "game/guard/guard_internal.h"

/* Takes out the crumb that leaves the shortest gap, so a long trail thins evenly. The guard finds a
 * path across the gaps. */
static void thin(sc_guard *guard) {
    uint32_t spare = 1;
    float shortest = INFINITY;
    for (uint32_t i = 1; i + 1 < guard->crumb_count; i++) {
        const float gap = vec_distance(guard->crumbs[i - 1], guard->crumbs[i]) +
                          vec_distance(guard->crumbs[i], guard->crumbs[i + 1]);
        if (gap < shortest) {
            shortest = gap;
            spare = i;
        }
    }
    guard->crumb_count--;
    memmove(&guard->crumbs[spare], &guard->crumbs[spare + 1],
            (guard->crumb_count - spare) * sizeof(sc_vec3));
}

void sc_drop_crumb(sc_guard *guard, float spacing, float width) {
    const sc_vec3 foot = guard->mover.foot;
    if (guard->crumb_count > 0 &&
        vec_distance(foot, guard->crumbs[guard->crumb_count - 1]) < spacing) {
        return;
    }
    /* A loop is cut where the trail meets itself. No wall fits within the guard's own width. */
    const float meeting = minf(spacing, width);
    for (uint32_t i = 0; i < guard->crumb_count; i++) {
        if (vec_distance(foot, guard->crumbs[i]) < meeting) {
            guard->crumb_count = i + 1;
            return;
        }
    }
    if (guard->crumb_count == SC_MAX_CRUMBS) {
        thin(guard);
    }
    guard->crumbs[guard->crumb_count++] = foot;
}
