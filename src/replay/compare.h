/* Run B: the same input under other parameters, while a route steers each run on its own. */
#ifndef REPLAY_COMPARE_H
#define REPLAY_COMPARE_H

#include "replay/replay.h"

/* Replaces B, or with no settings ends it. They hold throughout, whatever else is set later. It may
 * leave the run seeking: call replay_seek_step. */
sc_result replay_set_versus(replay_t *replay, setting_list_t settings, sc_error *error);
setting_list_t replay_versus(const replay_t *replay);

/* The first tick of the two timelines at which a field differs, or NO_TICK. */
int32_t replay_first_difference(const replay_t *replay);

/* Where A and B are farthest apart in one field. */
typedef struct max_diff {
    int32_t tick; /* the earliest such, or NO_TICK if they have not differed in it */
    double size;
    bool is_final; /* every tick up to replay_end has been looked at */
} max_diff_t;

/* Has replay_seek_step measure the difference in this field from now on, whenever there is a B. */
void replay_track_diff(replay_t *replay, sc_field field);

/* As far as it has been measured. With no B there is none, and that is final. */
max_diff_t replay_max_diff(const replay_t *replay, sc_field field);

/* Lists up to `max` of the fields that differ, and returns how many do. The hash is left out: it
 * also covers timers that may never come to matter. */
uint32_t differing_fields(const tick_view_t *a, const tick_view_t *b, sc_field *fields,
                          uint32_t max);

#endif
