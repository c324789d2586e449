/* A game for each thread of a search, and states kept as their differences from a base state. */
#ifndef ANALYSIS_SIMULATOR_H
#define ANALYSIS_SIMULATOR_H

#include "base/array.h"
#include "game/game.h"
#include "platform/thread_pool.h"

typedef struct simulator {
    sc_game *game;
    uint32_t *base, *loaded, *scratch; /* packed states */
    uint32_t words;                    /* in each */
} simulator_t;

/* Makes a state the game's, and the base of what is saved. */
void simulator_begin(simulator_t *simulator, const sc_game_state *base, sc_state_part part);

/* Appends the game's state to an array of uint32_t. */
void simulator_save(simulator_t *simulator, sc_array *saved);

/* Restores a saved state; or with NULL, the base. Rewinding does so again, for less. */
void simulator_load(simulator_t *simulator, const uint32_t *saved);
void simulator_rewind(simulator_t *simulator);

/* Makes the present state the one that is rewound to. */
void simulator_mark(simulator_t *simulator);

typedef struct simulator_pool {
    thread_pool_t *threads;
    simulator_t *simulators;
    uint32_t count;
} simulator_pool_t;

/* Release it even after a failure. */
sc_result simulator_pool_init(simulator_pool_t *pool, const sc_baked_level *level, uint32_t threads,
                              sc_error *error);
void simulator_pool_release(simulator_pool_t *pool);

/* Runs task 0 to count - 1 in any order, each with a simulator to itself. */
typedef void simulator_task_fn(void *context, simulator_t *simulator, uint32_t index);
void simulator_pool_run(simulator_pool_t *pool, simulator_task_fn *task, void *context,
                        uint32_t count);

#endif
