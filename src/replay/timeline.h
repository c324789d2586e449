/* A whole run at a glance: its events, its trail, and any field over time. */
#ifndef REPLAY_TIMELINE_H
#define REPLAY_TIMELINE_H

#include "replay/replay.h"

/* The bit after those of the sc_event_kinds: more guards see the hero than did a tick before. */
#define SIGHTING_BEGINS SC_EVENT_BIT(SC_EVENT_KINDS)

/* Every kind of event but footsteps, as a bit for each sc_event_kind. */
#define NOTABLE_EVENTS (~(SC_EVENT_BIT(SC_EVENT_FOOTSTEP) | SIGHTING_BEGINS))

typedef struct tick_summary {
    sc_event_set events; /* a bit for each sc_event_kind, and SIGHTING_BEGINS */
    sc_vec3 foot;        /* the hero's, relative to the world's origin */
    uint32_t digest;     /* of every field but the hash */
    uint8_t alert;       /* the sc_guard_mode of the most alert guard */
    bool piloted;
    uint16_t watchers; /* how many guards see the hero */
} tick_summary_t;

/* `before` is the summary of the tick before, or NULL at the start. */
tick_summary_t summarise(const tick_view_t *tick_view, const tick_summary_t *before);

/* Indexed by tick, from 0 as far as has been simulated; replay_seek_step takes it on to replay_end.
 * It is valid until the run next moves, works or changes. */
typedef struct timeline {
    const tick_summary_t *ticks;
    int32_t count;
} timeline_t;

timeline_t replay_timeline(const replay_t *replay, replay_side_t side);

/* The nearest tick after or before `from` with one of these events, or NO_TICK. */
int32_t timeline_next(timeline_t line, int32_t from, sc_event_set events);
int32_t timeline_previous(timeline_t line, int32_t from, sc_event_set events);

/* One cell of a drawn timeline: all the events, and the highest alert, of an inclusive range. */
tick_summary_t timeline_span(timeline_t line, int32_t first, int32_t last);

/* Fills `values` with a field at `count` ticks from `first` on, without moving the run. The last
 * field asked for is remembered over 4096 ticks, so a plot can ask again for every frame. The run
 * must not be forward-only. */
void replay_values(replay_t *replay, replay_side_t side, sc_field field, int32_t first,
                   int32_t count, double *values);

#endif
