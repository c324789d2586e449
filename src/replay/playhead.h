/* A cursor that moves forward through an input log, and can be saved and restored as plain old
 * data. */
#ifndef REPLAY_PLAYHEAD_H
#define REPLAY_PLAYHEAD_H

#include "game/game.h"
#include "replay/autopilot/autopilot.h"
#include "replay/input_log.h"
#include "replay/level_instance.h"
#include "replay/replay.h"

typedef struct playhead {
    tick_view_t tick_view;
    autopilot_t autopilot;
    bool restarted_route; /* the autopilot put the hero back at the start, just before this tick */
    sc_game *game;
    const input_log_t *input_log;
    setting_list_t pinned; /* these win over all that the input log sets */
} playhead_t;

/* At tick 0. All that it is given must outlive it. Release it even after a failure. */
sc_result playhead_init(playhead_t *head, const level_instance_t *instance,
                        const input_log_t *input_log, setting_list_t pinned, sc_error *error);
void playhead_release(playhead_t *head);

void playhead_rewind(playhead_t *head);
void playhead_step(playhead_t *head);

/* What the autopilot does to restart its route. */
sc_operation playhead_route_start(const playhead_t *head);

static inline int32_t playhead_tick(const playhead_t *head) {
    return tick_view_tick(&head->tick_view);
}

/* All that the next tick depends on. It leaves out events and reasons, so a restored playhead is
 * only fit to be seen after one more step. */
typedef struct snapshot snapshot_t;

size_t snapshot_size(const sc_baked_level *baked);
int32_t snapshot_tick(const snapshot_t *saved);
void playhead_save(const playhead_t *head, snapshot_t *saved);
void playhead_restore(playhead_t *head, const snapshot_t *saved);

#endif
