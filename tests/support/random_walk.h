/* A seeded random walk for a rig, which checks on every tick what must always hold. */
#ifndef TESTS_SUPPORT_RANDOM_WALK_H
#define TESTS_SUPPORT_RANDOM_WALK_H

#include "support/mover_fixture.h"

typedef struct random_walk {
    uint64_t seed;
    float speed;
    double walked; /* so far */
    int32_t stalled_ticks;
} random_walk_t;

/* Fails on an overlap of over 1 mm, a number that is not finite, a reason that its own numbers
 * belie, a stall, or a move that is faster than its input and gravity account for. */
void random_walk(mover_fixture_t *fixture, random_walk_t *walk, int32_t ticks);

#endif
