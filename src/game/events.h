/* What happened in one tick, and why. The code that decides writes here; views only read. */
#ifndef SC_GAME_EVENTS_H
#define SC_GAME_EVENTS_H

#include "sconce.h"

enum {
    SC_EVENT_KINDS = SC_EVENT_SHOUT + 1,
    SC_REASON_CODES = SC_SOLID_MOVING + 1
};

/* A bit for each sc_event_kind. */
typedef uint64_t sc_event_set;
#define SC_EVENT_BIT(kind) ((sc_event_set)1 << (kind))

extern const char *const SC_EVENT_NAMES[SC_EVENT_KINDS];

/* A full log drops what comes last, but there is room for all that a tick usually gives. */
typedef struct sc_log {
    sc_event *events;
    sc_reason *reasons;
    uint32_t event_count, event_capacity;
    uint32_t reason_count, reason_capacity;
    sc_event_set kinds;   /* of this tick, dropped or not */
    int32_t actor, other; /* stamped on all that is logged */
} sc_log;

/* Makes room for this many heroes and guards. */
sc_result sc_log_init(sc_log *log, uint32_t hero_count, uint32_t guard_count, sc_error *error);
void sc_log_release(sc_log *log);
void sc_log_clear(sc_log *log);

/* Both must have been made for the same number of guards. */
void sc_log_copy(sc_log *to, const sc_log *from);

/* These do nothing when `log` is NULL. */
void sc_log_event(sc_log *log, sc_event event);
void sc_log_reason(sc_log *log, sc_reason reason);
void sc_log_reason_about(sc_log *log, int32_t solid, sc_reason reason);

static inline bool sc_log_has(const sc_log *log, sc_event_kind kind) {
    return (log->kinds >> kind) & 1U;
}

/* The first reason with this code and actor, or NULL. */
const sc_reason *sc_log_find(const sc_log *log, sc_reason_code code, int32_t actor);

#endif
