/* The arc of a jump. A tick takes gravity from the speed and then moves by what is left, so the
 * stepped arc is the smooth one that sets off half a tick later. */
#include "game/mover/gravity.h"

#include <math.h>

/* The hang lengthens a rise as if this much more speed had to be lost. */
static float hang_bonus(const sc_mover_params *params) {
    return params->apex_speed * (1 / params->apex_gravity - 1);
}

/* The smooth arc's first speed, for a height and the mean speed up to it. */
static float speed_for_mean(const sc_mover_params *params, float mean) {
    const float beyond = 2 * mean - params->apex_speed;
    return beyond <= 0 ? 2 * mean : mean + sqrtf(mean * mean + hang_bonus(params) * beyond);
}

static float speed_for_height(const sc_mover_params *params, float gravity) {
    const float squared = 2 * gravity * params->jump_height;
    const float hanging = sqrtf(squared * params->apex_gravity);
    return hanging <= params->apex_speed ? hanging
                                         : sqrtf(squared - hang_bonus(params) * params->apex_speed);
}

static float gravity_to_stop(const sc_mover_params *params, float speed, float seconds) {
    return (speed <= params->apex_speed ? speed / params->apex_gravity
                                        : speed + hang_bonus(params)) /
           seconds;
}

/* What gravity takes in the half tick that ends at this speed. */
static float half_tick_loss(const sc_mover_params *params, sc_jump_arc arc) {
    const float full = arc.gravity * SC_DT / 2;
    const float hanging = clampf(params->apex_speed - arc.speed, 0, full * params->apex_gravity);
    return hanging + full - hanging / params->apex_gravity;
}

sc_jump_arc sc_solve_jump_arc(const sc_mover_params *params) {
    const float time = to_seconds(maxi(to_ticks(params->jump_time), 1));
    if (params->jump_height == 0) {
        const float speed = params->jump_speed;
        return (sc_jump_arc){speed, speed > 0 ? gravity_to_stop(params, speed, time + SC_DT / 2)
                                              : params->gravity};
    }
    sc_jump_arc arc = {speed_for_height(params, params->gravity), params->gravity};
    if (params->jump_time > 0) {
        arc.speed = speed_for_mean(params, params->jump_height / time);
        arc.gravity = gravity_to_stop(params, arc.speed, time);
    }
    arc.speed += half_tick_loss(params, arc);
    return arc;
}

/* Gravity changes in mid-tick, at the very speed where it should, so that a slider moves the arc
 * smoothly and its height can be solved for. */
float sc_speed_after(const sc_mover_params *params, float gravity, float speed, float seconds,
                     bool hangs) {
    const float band = hangs ? params->apex_speed : 0;
    const float floors[] = {band, 0, -band};
    const float factors[] = {1, params->apex_gravity, params->apex_gravity * params->fall_gravity};
    for (size_t i = 0; i < COUNT_OF(floors) && gravity > 0; i++) {
        const float pull = gravity * factors[i];
        if (speed - pull * seconds >= floors[i]) {
            return speed - pull * seconds;
        }
        if (speed > floors[i]) {
            seconds -= (speed - floors[i]) / pull;
            speed = floors[i];
        }
    }
    return speed - gravity * params->fall_gravity * seconds;
}
