/* A hash of all that decides a run up to a tick: its level, parameters, B and input so far. Playing
 * on, or changing the run's length or expectations, leaves earlier ticks' fingerprints alone. */
#ifndef REPLAY_FINGERPRINT_H
#define REPLAY_FINGERPRINT_H

#include "replay/replay.h"

typedef struct fingerprints {
    const replay_t *replay; /* its input must not change */
    uint64_t *hashes;       /* by how many inputs have acted */
} fingerprints_t;

sc_result fingerprints_init(fingerprints_t *fingerprints, const replay_t *replay, sc_error *error);
void fingerprints_release(fingerprints_t *fingerprints);

uint64_t fingerprint_at(const fingerprints_t *fingerprints, int32_t tick);

#endif
