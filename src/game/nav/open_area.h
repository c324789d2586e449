/* Open, even ground, where a node's links need no walk tests. */
#ifndef SC_GAME_NAV_OPEN_AREA_H
#define SC_GAME_NAV_OPEN_AREA_H

#include "game/nav/nav_graph.h"

typedef struct sc_open_area {
    bool found;
    float heights[SC_HEADINGS]; /* of a foot in the middle of each column beside it */
    uint32_t triangles;         /* that were looked at */
} sc_open_area;

/* Looks at the square that a capsule covers on its way to the eight columns round a column. */
sc_open_area sc_find_open_area(sc_column column, float y, const sc_mover_context *context);

#endif
