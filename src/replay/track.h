/* One side of a run, A or B: its baked level, its present tick and its history. */
#ifndef REPLAY_TRACK_H
#define REPLAY_TRACK_H

#include "replay/history.h"

enum {
    SERIES_TICKS = 4096
};

/* One field's values. A tick's is in slot tick % SERIES_TICKS. */
typedef struct field_series {
    sc_field field;
    int32_t ticks[SERIES_TICKS];
    double values[SERIES_TICKS];
} field_series_t;

/* B's search for the tick at which the plotted field is farthest from A's. */
typedef struct diff_search {
    bool is_on;
    int32_t measured; /* ticks, from 0 */
    int32_t tick;     /* of the largest difference, if that is over 0 */
    double max;
} diff_search_t;

typedef struct track {
    level_instance_t *level_instance;
    playhead_t head;   /* the tick on show */
    playhead_t lookup; /* visits other ticks; a forward-only track has neither this nor a history */
    history_t *history;
    field_series_t plotted;
    diff_search_t diff_search;
    int32_t first_desync; /* the first tick that missed the level's hash, or NO_TICK */
    uint64_t ticks_simulated;
    sc_setting pinned[];
} track_t;

/* At tick 0, on `instance` or on another baked level of its level. The input log must outlive
 * it. */
sc_result track_create(level_instance_t *instance, const input_log_t *input_log,
                       setting_list_t pinned, bool forward_only, track_t **made, sc_error *error);
void track_destroy(track_t *track);

/* Takes its head or its lookup playhead toward a tick by the shortest way, in at most `budget`
 * steps, and returns how many it took. */
int32_t track_seek(track_t *track, playhead_t *head, int32_t tick, int32_t budget);

/* Any tick, through the lookup playhead. It is valid until the lookup playhead next moves. */
const tick_view_t *track_peek(track_t *track, int32_t tick);

/* The input log has changed from this tick on. A playhead that was that far goes back to tick 0. */
void track_invalidate_from(track_t *track, int32_t tick);

/* Starts to remember a field in place of the last, unless it is the same. */
void track_plot(track_t *track, sc_field field);
bool track_plots(const track_t *track, sc_field field);

#endif
