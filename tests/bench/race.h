/* A race between two character controllers, over the same legs of scripted input. */
#ifndef TESTS_BENCH_RACE_H
#define TESTS_BENCH_RACE_H

#include "bench/jolt.h"

enum {
    LEG_TICKS = 10 * SC_TICK_RATE
};

typedef struct leg {
    sc_vec3 start;
    const jolt_deck_t *deck; /* whose offset is added to the start; may be NULL */
    sc_vec3 wishes[LEG_TICKS];
    bool jumps[LEG_TICKS];
} leg_t;

typedef struct runner {
    const char *name;
    void *self;
    void (*place)(void *self, sc_vec3 foot);
    bool (*tick)(void *self, sc_vec3 wish, bool jump, sc_vec3 *foot); /* true on the ground */
} runner_t;

/* With the hero's default size, steps and speeds. Release it with jolt_destroy(runner.self). */
runner_t jolt_runner(const char *name, const sc_vec3 *corners, size_t corner_count);

/* The runners take turns. Prints each one's work, and gives the median CPU time of the quickest of
 * the rest over that of the first. It exits unless all did the same work. */
double race(const runner_t *runners, size_t runner_count, const leg_t *legs, int32_t leg_count,
            bool quick);

#endif
