/* A seeded random walk for a rig, which checks on every tick what must always hold. */
#ifndef TESTS_SUPPORT_ROAM_H
#define TESTS_SUPPORT_ROAM_H

#include "support/rig.h"

typedef struct roaming {
    uint64_t seed;
    float speed;
    double walked; /* so far */
    int32_t stalled_ticks;
} roaming;

/* Fails on an overlap of over 1 mm, a number that is not finite, a reason that its own numbers
 * belie, a stall, or a move that is faster than its drive and gravity account for. */
void roam(rig *r, roaming *walk, int32_t ticks);

#endif
