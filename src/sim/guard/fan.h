/* The drawn fan: rays from the eye, left to right, cut at walls. */
#ifndef SC_SIM_GUARD_FAN_H
#define SC_SIM_GUARD_FAN_H

#include "sim/guard/guard.h"

enum {
    SC_FAN_RAYS = 40
};

typedef struct sc_fan {
    sc_vec3 eye;
    sc_vec3 ends[SC_FAN_RAYS];
} sc_fan;

/* `params` are the guard's own. */
sc_fan sc_guard_fan(const sc_guard *guard, const sc_params *params, bool hero_lit,
                    const sc_space *space);

#endif
