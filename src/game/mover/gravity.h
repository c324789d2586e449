/* Gravity and the speed of a jump, as the parameters decide them between them. */
#ifndef SC_GAME_MOVER_GRAVITY_H
#define SC_GAME_MOVER_GRAVITY_H

#include "base/scalar.h"
#include "base/timestep.h"
#include "game/params.h"

typedef struct sc_jump_arc {
    float speed, gravity;
} sc_jump_arc;

sc_jump_arc sc_solve_jump_arc(const sc_mover_params *params);

/* jump.speed and move.gravity, unless jump.height or jump.time takes their place. */
static inline sc_jump_arc sc_jump_arc_of(const sc_mover_params *params) {
    return params->jump_height == 0 && params->jump_time == 0
               ? (sc_jump_arc){params->jump_speed, params->gravity}
               : sc_solve_jump_arc(params);
}

/* An upward speed some time later, under the fall's gravity and, if it `hangs`, the apex's. */
float sc_speed_after(const sc_mover_params *params, float gravity, float speed, float seconds,
                     bool hangs);

/* The same a tick later, and no faster than the fastest fall. */
static inline float sc_fall(const sc_mover_params *params, float speed, bool hangs) {
    const float gravity = sc_jump_arc_of(params).gravity;
    const bool is_plain = params->fall_gravity == 1 && (!hangs || params->apex_gravity == 1);
    return maxf(is_plain ? speed - gravity * SC_DT
                         : sc_speed_after(params, gravity, speed, SC_DT, hangs),
                -params->max_fall);
}

#endif
