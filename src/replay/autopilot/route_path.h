/* The way that a `go` step takes: a guard's path search, for the hero's body. */
#ifndef REPLAY_AUTOPILOT_ROUTE_PATH_H
#define REPLAY_AUTOPILOT_ROUTE_PATH_H

#include "game/game_state.h"

enum {
    MAX_ROUTE_CORNERS = 16
};

typedef struct route_path {
    sc_vec3 corners[MAX_ROUTE_CORNERS]; /* the first of them, if there are more */
    uint32_t count, next;
} route_path_t;

/* From the first hero to a goal or as near as it can walk, with every solid where it is now. It
 * keeps nothing from one call to the next, so the answer depends on the state alone. */
route_path_t route_path_find(const sc_game_state *game, sc_vec3 goal);

#endif
