/* A level with a stage built on it, shared between runs and threads until the last lets go. */
#ifndef REPLAY_LEVEL_INSTANCE_H
#define REPLAY_LEVEL_INSTANCE_H

#include <stdatomic.h>

#include "level/level.h"

typedef struct venue {
    level *level;
    sc_stage *stage;
    sc_params built_for;
    struct venue *owner; /* of the level, if that is another venue */
    atomic_uint holders;
} venue;

/* Takes over the level, even on failure. */
sc_result venue_create(level *place, const sc_params *params, venue **made, sc_error *error);

/* Holds the same venue, unless these parameters need another stage on its level. */
sc_result venue_for(venue *like, const sc_params *params, venue **held, sc_error *error);
bool venue_suits(const venue *site, const sc_params *params);

void venue_release(venue *site);

#endif
