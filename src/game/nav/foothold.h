/* Links on stairs and beside walls that need no walk test: both ends are places where a guard
 * plainly stands, and nothing is between them. Where there is any doubt, the answer is no. */
#ifndef SC_GAME_NAV_FOOTHOLD_H
#define SC_GAME_NAV_FOOTHOLD_H

#include "game/nav/ground_probe.h"

/* From worst to best. */
typedef enum sc_foothold_kind {
    SC_FOOTHOLD_UNTESTED,
    SC_FOOTHOLD_DOUBTFUL,
    SC_FOOTHOLD_NARROW,
    SC_FOOTHOLD_ROOMY
} sc_foothold_kind;

typedef struct sc_foothold {
    sc_vec3 foot;
    float level; /* of the ground under its middle */
    sc_foothold_kind kind;
} sc_foothold;

typedef struct sc_foothold_finder {
    const sc_mover_context *context;
    float min_normal_y; /* of walkable ground */
    float max_step;     /* that a guard is sure to get up */
    float min_tread;    /* between two such steps, for them to be within its stair limit */
} sc_foothold_finder;

/* It readies the query cache for the columns round a place. */
sc_foothold_finder sc_foothold_finder_near(sc_vec3 place, const sc_mover_context *context);

/* Lowers a guard onto the ground at about the height of a place. It slides off a steep face. */
sc_foothold sc_find_foothold(const sc_foothold_finder *finder, sc_vec3 place);

/* If a plain wall keeps a guard from going straight to a place, moves that out to where it fits. */
bool sc_push_off_wall(const sc_foothold_finder *finder, sc_vec3 foot, sc_vec3 *place);

/* Whether a guard can walk straight from either to the other, with as much room on the way as at
 * the narrower end. */
bool sc_is_clear_between(const sc_foothold_finder *finder, const sc_foothold *a,
                         const sc_foothold *b);

#endif
