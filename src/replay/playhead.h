/* A moment that moves forward along a tape, and can be saved and restored as plain bytes. */
#ifndef REPLAY_PLAYHEAD_H
#define REPLAY_PLAYHEAD_H

#include "game/tick.h"
#include "replay/autopilot/autopilot.h"
#include "replay/input_log.h"
#include "replay/level_instance.h"
#include "replay/replay.h"

typedef struct playhead {
    moment now;
    pilot pilot;
    sc_sim *sim;
    const tape *tape;
    setting_list pinned; /* these win over all that the tape sets */
} playhead;

/* At tick 0. All that it is given must outlive it. Release it even after a failure. */
sc_result playhead_init(playhead *head, const venue *site, const tape *reel, setting_list pinned,
                        sc_error *error);
void playhead_release(playhead *head);

void playhead_rewind(playhead *head);
void playhead_step(playhead *head);

static inline int32_t playhead_tick(const playhead *head) {
    return moment_tick(&head->now);
}

/* All that the next tick depends on. It leaves out events and reasons, so a restored playhead is
 * only fit to be seen after one more step. */
typedef struct snapshot snapshot;

size_t snapshot_size(const sc_stage *stage);
int32_t snapshot_tick(const snapshot *saved);
void playhead_save(const playhead *head, snapshot *saved);
void playhead_restore(playhead *head, const snapshot *saved);

#endif
