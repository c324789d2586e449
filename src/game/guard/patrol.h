/* A guard's patrol, solved at load into straight pieces that need no search. */
#ifndef SC_GAME_GUARD_PATROL_H
#define SC_GAME_GUARD_PATROL_H

#include "base/array.h"
#include "game/guard/guard.h"
#include "game/nav/astar.h"

#define SC_CORNER UINT32_MAX /* on the way to one */

/* The post, the way from there to the first patrol point, and once round, back to that point. */
typedef struct sc_patrol {
    const sc_vec3 *points;
    const uint32_t *given; /* for each, which of the level's points it is, or SC_CORNER */
    uint32_t count;
    uint32_t loop_start;
    sc_patrol_path path;
    sc_array point_array, given_array; /* that hold those */
} sc_patrol;

/* Running out of memory is reported in the nav builder. */
void sc_patrol_solve(sc_patrol *patrol, sc_vec3 post, const sc_guard_desc *desc,
                     sc_nav_builder *builder, sc_astar *astar);

/* Only one leg, from the first point to the last. It ends as near as it can get. */
void sc_patrol_solve_leg(sc_patrol *patrol, sc_vec3 from, sc_vec3 to, sc_nav_builder *builder,
                         sc_astar *astar);
void sc_patrol_release(sc_patrol *patrol);

/* These take the index of the point that the guard is walking to, which is `count` once it has
 * nowhere more to go. */
uint32_t sc_patrol_given(const sc_patrol *patrol, uint32_t next);
sc_vec3 sc_patrol_point(const sc_patrol *patrol, uint32_t next);
uint32_t sc_patrol_after(const sc_patrol *patrol, uint32_t next);
sc_vec3 sc_patrol_nearest(const sc_patrol *patrol, uint32_t next, sc_vec3 to);

#endif
