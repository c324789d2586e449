/* A timed run in which every guard is after the hero, all the time.
 *
 * The guards start at random places within 40 m of the hero's start, and hear its every step, so
 * those out of sight search for a path across the level. The hero runs in circles, cannot be hurt,
 * and is put somewhere else every ten seconds. Each tick is the whole of one in play, with its
 * events and reasons. The run is made several times over: a tick's cost is the median of its CPU
 * times, and the worst tick is the dearest of those. */
#ifndef TESTS_BENCH_CHASE_H
#define TESTS_BENCH_CHASE_H

#include "level/level.h"

typedef struct chase_size {
    uint32_t guards;
    int32_t ticks;
    int32_t rounds;
} chase_size_t;

typedef struct chase_result {
    double mean_tick, worst_tick; /* seconds */
    double alert_share;           /* of guards and ticks */
    double pace;                  /* metres a second, for the mean guard */
    int32_t hits;
} chase_result_t;

chase_result_t chase_in(const level_t *level, chase_size_t size);

#endif
