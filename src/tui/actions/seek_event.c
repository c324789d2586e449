/* Where the keys that go from event to event stop. */
#include "base/timestep.h"
#include "replay/compare.h"
#include "tui/actions/handlers.h"
#include "view/explain.h"
#include "view/language.h"

#define TROUBLES                                                                                   \
    (SC_EVENT_BIT(SC_EVENT_JUMP_MISSED) | SC_EVENT_BIT(SC_EVENT_JUMP_SHORT) |                      \
     SC_EVENT_BIT(SC_EVENT_STEP_REFUSED) | SC_EVENT_BIT(SC_EVENT_HEARD) |                          \
     SC_EVENT_BIT(SC_EVENT_SPOTTED) | SC_EVENT_BIT(SC_EVENT_DEATH) | SC_EVENT_BIT(SC_EVENT_FELL) | \
     SIGHTING_BEGINS)

typedef struct event_search {
    int32_t from;
    bool later;
    bool with_walls; /* a wall often ends the very jump that is sought, so it is a last resort */
} event_search_t;

static bool seeks_trouble(const session_t *s) {
    return s->playback.sought_events == TROUBLES;
}

static sc_event event_at(const session_t *s, int32_t tick, sc_event_kind kind) {
    const int32_t present = replay_seek_target(s->replay);
    replay_seek(s->replay, tick);
    const sc_log *log = &replay_current(s->replay)->game->log;
    sc_event found = {0};
    for (uint32_t i = 0; i < log->event_count; i++) {
        found = log->events[i].kind == kind ? log->events[i] : found;
    }
    replay_seek(s->replay, present);
    return found;
}

/* Whichever of two ticks comes first on the way. `best` is on that way, or NO_TICK. */
static int32_t nearer_stop(const event_search_t *search, int32_t best, int32_t other) {
    if (other == NO_TICK || (search->later ? other <= search->from : other >= search->from)) {
        return best;
    }
    return search->later && best != NO_TICK ? mini(best, other) : maxi(best, other);
}

/* A missed jump is known only once the buffer has forgotten it, but it is the press that people
 * want to see. */
static int32_t weigh_tick(const session_t *s, const event_search_t *search, int32_t best,
                          int32_t tick) {
    if (!seeks_trouble(s)) {
        return nearer_stop(search, best, tick);
    }
    sc_event_set events = replay_timeline(s->replay, REPLAY_A).ticks[tick].events & TROUBLES;
    if (events & SC_EVENT_BIT(SC_EVENT_JUMP_MISSED)) {
        const int32_t age = (int32_t)event_at(s, tick, SC_EVENT_JUMP_MISSED).value;
        best = nearer_stop(search, best, tick - age);
        events &= ~SC_EVENT_BIT(SC_EVENT_JUMP_MISSED);
    }
    if (events == SC_EVENT_BIT(SC_EVENT_STEP_REFUSED) && !search->with_walls) {
        const sc_event refusal = event_at(s, tick, SC_EVENT_STEP_REFUSED);
        events = is_plain_wall(&refusal) ? 0 : events;
    }
    return events ? nearer_stop(search, best, tick) : best;
}

/* A stop can be earlier than its event, by up to `lag` ticks, so the two orders may differ. */
static int32_t nearest_event(const session_t *s, const event_search_t *search) {
    const int32_t lag = to_ticks(replay_current(s->replay)->game->params.mover.buffer) + 1;
    int32_t best = NO_TICK;
    int32_t tick = search->later ? search->from : search->from + lag;
    for (;;) {
        tick = (search->later ? timeline_next : timeline_previous)(
            replay_timeline(s->replay, REPLAY_A), tick, s->playback.sought_events);
        if (tick == NO_TICK ||
            (best != NO_TICK && (search->later ? tick > best + lag : tick < best))) {
            return best;
        }
        best = weigh_tick(s, search, best, tick);
    }
}

static max_diff_t sought_diff(const session_t *s) {
    return seeks_trouble(s) ? replay_max_diff(s->replay, s->plotted)
                            : (max_diff_t){.tick = NO_TICK, .is_final = true};
}

/* The tick at which B parts from A counts as an event of every kind, and the one at which they are
 * farthest apart as a trouble. */
static int32_t nearest_stop(const session_t *s, bool later, bool is_all_known) {
    event_search_t search = {replay_seek_target(s->replay), later, .with_walls = false};
    int32_t stop = nearest_event(s, &search);
    stop = nearer_stop(&search, stop, replay_first_difference(s->replay));
    stop = nearer_stop(&search, stop, sought_diff(s).tick);
    search.with_walls = true;
    return stop == NO_TICK && is_all_known ? nearest_event(s, &search) : stop;
}

void seek_event_continue(session_t *s) {
    if (!sought_diff(s).is_final) {
        return;
    }
    const int32_t known =
        replay_timeline(s->replay, replay_current_b(s->replay) ? REPLAY_B : REPLAY_A).count;
    const bool is_all_known =
        known > replay_end(s->replay) && replay_timeline(s->replay, REPLAY_A).count >= known;
    const int32_t tick = nearest_stop(s, true, is_all_known);
    if (tick != NO_TICK && tick < known) {
        playback_go_to(s, tick);
    } else if (is_all_known) {
        s->playback.seek = SEEK_KIND_NONE;
        session_tell(s, "%s", tr("No such event after this tick. [ and { go back; p plays on."));
    }
}

static void go_to_event(session_t *s, bool later, sc_event_set events) {
    if (later && s->playback.source == SOURCE_AMEND) {
        playback_step(s, 1);
        const int32_t tick = replay_tick(s->replay);
        if (timeline_span(replay_timeline(s->replay, REPLAY_A), tick, tick).events & events) {
            return;
        }
    }
    playback_begin_seek(s, later ? SEEK_KIND_EVENT : SEEK_KIND_NONE);
    s->playback.sought_events = events;
    if (later) {
        seek_event_continue(s);
        return;
    }
    const int32_t tick = nearest_stop(s, false, true);
    if (tick == NO_TICK) {
        session_tell(s, "%s", tr("No such event before this tick. ] and } go on."));
    } else {
        playback_go_to(s, tick);
    }
}

void seek_event(session_t *s, int32_t which) {
    go_to_event(s, which, NOTABLE_EVENTS);
}

void seek_trouble(session_t *s, int32_t which) {
    go_to_event(s, which, TROUBLES);
}
