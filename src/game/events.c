#include "game/events.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

enum {
    HERO_EVENTS = 16,
    EVENTS_PER_GUARD = 4,
    HERO_REASONS = 32,
    REASONS_PER_GUARD = 8
};

const char *const SC_EVENT_NAMES[SC_EVENT_KINDS] = {
    [SC_EVENT_JUMP] = "jump",
    [SC_EVENT_COYOTE] = "coyote",
    [SC_EVENT_BUFFERED] = "buffered",
    [SC_EVENT_JUMP_MISSED] = "jump_missed",
    [SC_EVENT_LEAVE] = "leave",
    [SC_EVENT_LAND] = "land",
    [SC_EVENT_BUMP] = "bump",
    [SC_EVENT_STEP] = "step",
    [SC_EVENT_STEP_REFUSED] = "step_refused",
    [SC_EVENT_FOOTSTEP] = "footstep",
    [SC_EVENT_FLY] = "fly",
    [SC_EVENT_TELEPORT] = "teleport",
    [SC_EVENT_DEATH] = "death",
    [SC_EVENT_RESPAWN] = "respawn",
    [SC_EVENT_HEARD] = "heard",
    [SC_EVENT_SPOTTED] = "spotted",
    [SC_EVENT_LOST] = "lost",
    [SC_EVENT_HIT] = "hit",
    [SC_EVENT_ATTACK] = "attack",
    [SC_EVENT_STUN] = "stun",
    [SC_EVENT_PICKUP] = "pickup",
    [SC_EVENT_JUMP_SHORT] = "jump_short",
    [SC_EVENT_FELL] = "fell",
    [SC_EVENT_TRIGGER] = "trigger",
    [SC_EVENT_CHECKPOINT] = "checkpoint",
    [SC_EVENT_GOAL] = "goal",
    [SC_EVENT_NOISE] = "noise",
    [SC_EVENT_THROW] = "throw",
    [SC_EVENT_SHOUT] = "shout",
    [SC_EVENT_CRUSH] = "crush",
    [SC_EVENT_AIR_JUMP] = "air_jump",
    [SC_EVENT_DASH] = "dash",
};

sc_result sc_log_init(sc_log *log, uint32_t hero_count, uint32_t guard_count, sc_error *error) {
    /* One hero's share more, for noises and triggers; a guard may hear each hero. */
    const uint32_t shares = hero_count + 1;
    *log = (sc_log){
        .event_capacity = HERO_EVENTS * shares + (EVENTS_PER_GUARD + hero_count) * guard_count,
        .reason_capacity = HERO_REASONS * shares + (REASONS_PER_GUARD + hero_count) * guard_count,
        .actor = SC_HERO,
        .other = SC_NO_ACTOR};
    log->events = calloc(log->event_capacity, sizeof *log->events);
    log->reasons = calloc(log->reason_capacity, sizeof *log->reasons);
    if (!log->events || !log->reasons) {
        sc_log_release(log);
        return SC_NO_MEMORY(error);
    }
    return SC_OK;
}

void sc_log_release(sc_log *log) {
    free(log->events);
    free(log->reasons);
    *log = (sc_log){0};
}

void sc_log_clear(sc_log *log) {
    log->event_count = 0;
    log->reason_count = 0;
    log->kinds = 0;
    log->actor = SC_HERO;
    log->other = SC_NO_ACTOR;
}

void sc_log_copy(sc_log *to, const sc_log *from) {
    memcpy(to->events, from->events, from->event_count * sizeof *from->events);
    memcpy(to->reasons, from->reasons, from->reason_count * sizeof *from->reasons);
    to->event_count = from->event_count;
    to->reason_count = from->reason_count;
    to->kinds = from->kinds;
}

void sc_log_event(sc_log *log, sc_event event) {
    if (!log) {
        return;
    }
    log->kinds |= SC_EVENT_BIT(event.kind);
    if (log->event_count < log->event_capacity) {
        event.actor = log->actor;
        event.other = log->other;
        log->events[log->event_count++] = event;
    }
}

void sc_log_reason(sc_log *log, sc_reason reason) {
    sc_log_reason_about(log, SC_NO_SOLID, reason);
}

void sc_log_reason_about(sc_log *log, int32_t solid, sc_reason reason) {
    if (log && log->reason_count < log->reason_capacity) {
        reason.actor = log->actor;
        reason.other = log->other;
        reason.solid = solid;
        log->reasons[log->reason_count++] = reason;
    }
}

const sc_reason *sc_log_find(const sc_log *log, sc_reason_code code, int32_t actor) {
    for (uint32_t i = 0; i < log->reason_count; i++) {
        if (log->reasons[i].code == code && log->reasons[i].actor == actor) {
            return &log->reasons[i];
        }
    }
    return NULL;
}
