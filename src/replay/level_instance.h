/* A level and what was baked from it, reference-counted, and shared between runs and
 * threads. */
#ifndef REPLAY_LEVEL_INSTANCE_H
#define REPLAY_LEVEL_INSTANCE_H

#include <stdatomic.h>

#include "level/level.h"

typedef struct level_instance {
    level_t *level;
    sc_baked_level *baked;
    struct level_instance *owner; /* of the level, if that is another level instance */
    atomic_uint references;
} level_instance_t;

/* Takes over the level, even on failure. */
sc_result level_instance_create(level_t *level, const sc_params *params, level_instance_t **made,
                                sc_error *error);

/* Holds the same level instance, unless these parameters need its level baked again. */
sc_result level_instance_for(level_instance_t *instance, const sc_params *params,
                             level_instance_t **held, sc_error *error);
bool level_instance_suits(const level_instance_t *instance, const sc_params *params);

void level_instance_release(level_instance_t *instance);

#endif
