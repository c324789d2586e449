/* The places from which the hero can fall out of a level, grouped by edge. */
#ifndef ANALYSIS_EDGES_H
#define ANALYSIS_EDGES_H

#include "analysis/search.h"

typedef struct edge {
    const fall_t *fall; /* the one that is cheapest to reach */
    int32_t cost;       /* of the route to that */
    sc_aabb bounds;
    sc_vec3 outward; /* a unit vector along x or z */
    uint32_t cell_count;
} edge_t;

/* Fills an array of edge_t, the longest first, and `is_edge` for each cell. A jump or a flight over
 * an edge that can be walked off is that same edge. False if memory ran out. */
bool find_edges(const search_t *survey, sc_array *edges, bool *is_edge);

#endif
