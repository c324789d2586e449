/* What is kept of the ticks already simulated, to get back to any of them quickly. All of it can be
 * made again from the input log, so when memory runs out it just keeps less. */
#ifndef REPLAY_HISTORY_H
#define REPLAY_HISTORY_H

#include "replay/playhead.h"
#include "replay/timeline.h"

typedef struct history history_t;

/* NULL if there is no memory. */
history_t *history_create(const sc_baked_level *baked);
void history_destroy(history_t *history);

/* Notes the playhead's tick. One that is `in_view` also joins the window kept tick by tick. */
void history_note(history_t *history, const playhead_t *head, bool in_view);

/* Invalidates this tick and all after it. */
void history_invalidate_from(history_t *history, int32_t tick);

/* The latest snapshot before a tick, or NULL. */
const snapshot_t *history_before(const history_t *history, int32_t tick);

timeline_t history_timeline(const history_t *history);
size_t history_size(const history_t *history);

#endif
