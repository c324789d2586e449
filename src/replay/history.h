/* What is kept of the ticks already simulated, to get back to any of them quickly. All of it can
 * be made again from the tape, so when memory runs out it just keeps less. */
#ifndef REPLAY_HISTORY_H
#define REPLAY_HISTORY_H

#include "replay/playhead.h"
#include "replay/timeline.h"

typedef struct history history;

/* NULL if there is no memory. */
history *history_create(const sc_stage *stage);
void history_destroy(history *past);

/* Notes the playhead's tick. One that is `in_view` also joins the stretch kept tick by tick. */
void history_note(history *past, const playhead *head, bool in_view);

/* Forgets this tick and all after it. */
void history_forget(history *past, int32_t tick);

/* The latest snapshot before a tick, or NULL. */
const snapshot *history_before(const history *past, int32_t tick);

timeline history_timeline(const history *past);
size_t history_size(const history *past);

#endif
