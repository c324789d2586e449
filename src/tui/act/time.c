/* Moving through the run: playing, stepping, seeking, marking and taking back. */
#include "run/compare.h"
#include "run/edit.h"
#include "tui/act/act.h"
#include "words/explain.h"
#include "words/language.h"

#define WALL_METRES 1.0f
#define EVENT_BIT(kind) (UINT32_C(1) << (kind))
#define TROUBLES                                                                                   \
    (EVENT_BIT(SC_EVENT_JUMP_MISSED) | EVENT_BIT(SC_EVENT_JUMP_SHORT) |                            \
     EVENT_BIT(SC_EVENT_STEP_REFUSED) | EVENT_BIT(SC_EVENT_HEARD) | EVENT_BIT(SC_EVENT_SPOTTED) |  \
     EVENT_BIT(SC_EVENT_DEATH) | SIGHTING_BEGINS)

enum {
    LEAP_TICKS = 15,
    OFFER_TICKS = 6 * SC_TICK_RATE, /* for which the last run is offered */
    LOWEST_GEAR = -4,
    HIGHEST_GEAR = 3,
    TAP_TICKS = 2, /* in which a button goes down and comes up again */
    SEARCH_PAST_END_TICKS = 60 * SC_TICK_RATE
};

double time_speed(const session *s) {
    return ldexp(1, s->time.gear);
}

static void recollect(session *s) {
    const moment *now = run_now(s->play);
    const sc_log *log = &now->frame.log;
    for (uint32_t i = 0; i < log->reason_count; i++) {
        if (reason_weight(log->reasons[i].code) == WEIGHT_DECISIVE) {
            s->recent = (recollection){moment_tick(now), explain_reason(now, &log->reasons[i])};
            return;
        }
    }
}

static void rejoin_keys(session *s) {
    const moment *now = run_now(s->play);
    if (s->time.driver == DRIVER_TAPE && s->time.has_steered && !now->piloted &&
        moment_tick(now) == run_end(s->play)) {
        controls_adopt(&s->keys, &now->command);
        controls_after_tick(&s->keys, &now->frame.log);
        s->keys.holding_jump = now->frame.state->hero.mode == SC_MODE_FLY;
        s->time.driver = DRIVER_KEYS;
    }
}

static void advance(session *s) {
    rejoin_keys(s);
    if (s->time.driver == DRIVER_TAPE) {
        run_step(s->play);
    } else {
        controls_before_tick(&s->keys, s->now);
        const sc_command command = controls_command(&s->keys);
        const bool amends = s->time.driver == DRIVER_AMENDS;
        if (!session_ok(s, (amends ? run_amend : run_play)(s->play, &command, &s->error))) {
            s->time.paused = true;
        }
        controls_after_tick(&s->keys, &run_now(s->play)->frame.log);
        s->time.driver = amends ? DRIVER_TAPE : DRIVER_KEYS;
    }
    recollect(s);
}

bool time_keep(session *s) {
    if (!session_is_running(s)) {
        metronome_start(&s->time.beat, s->now);
        return false;
    }
    const int32_t due = metronome_take(&s->time.beat, s->now, time_speed(s));
    for (int32_t i = 0; i < due && !s->time.paused; i++) {
        advance(s);
    }
    if (s->now > s->said.until) {
        s->said.text[0] = '\0';
    }
    s->offers_last = s->offers_last && run_tick(s->play) < OFFER_TICKS;
    return due > 0;
}

void time_pause(session *s, int32_t which) {
    (void)which;
    s->time.paused = !s->time.paused;
}

/* Whether the keys have a command that the run has yet to be given. */
static bool has_orders(const session *s) {
    return s->time.driver != DRIVER_TAPE;
}

static void let_go(session *s, errand next) {
    s->time.paused = true;
    s->time.driver = DRIVER_TAPE;
    s->time.errand = next;
}

void time_go_to(session *s, int32_t tick) {
    for (int32_t i = 0; i < TAP_TICKS && has_orders(s) && run_goal(s->play) < tick; i++) {
        advance(s);
    }
    let_go(s, ERRAND_TICK);
    if (tick < s->recent.tick) {
        s->recent.tick = NO_TICK;
    }
    run_head_for(s->play, tick);
}

void time_go_until(session *s, const sc_condition *condition) {
    s->time.sought_condition = *condition;
    for (int32_t i = 0; i < TAP_TICKS && has_orders(s); i++) {
        advance(s);
        if (run_meets(s->play, condition)) {
            let_go(s, ERRAND_CONDITION);
            return;
        }
    }
    let_go(s, ERRAND_CONDITION);
    const int32_t tick = run_goal(s->play);
    const int32_t end = run_end(s->play);
    run_head_until(s->play, condition, tick < end ? end : tick + SEARCH_PAST_END_TICKS);
}

static void step_by(session *s, int32_t ticks) {
    if (ticks < 0 || run_is_seeking(s->play)) {
        time_go_to(s, run_goal(s->play) + ticks);
        return;
    }
    s->time.paused = true;
    for (int32_t i = 0; i < ticks; i++) {
        advance(s);
    }
}

void time_step(session *s, int32_t which) {
    step_by(s, sign_of(which));
}

void time_leap(session *s, int32_t which) {
    step_by(s, sign_of(which) * LEAP_TICKS);
}

/* Whether a tick's only trouble is a refused step onto what is plainly a wall. */
static bool is_mere_wall(const session *s, int32_t tick) {
    const uint32_t events = run_timeline(s->play, RUN_A).ticks[tick].events & s->time.sought_events;
    if (s->time.sought_events != TROUBLES || events != EVENT_BIT(SC_EVENT_STEP_REFUSED)) {
        return false;
    }
    const int32_t present = run_goal(s->play);
    run_seek(s->play, tick);
    const sc_log *log = &run_now(s->play)->frame.log;
    bool is_wall = true;
    for (uint32_t i = 0; i < log->event_count; i++) {
        const sc_event *event = &log->events[i];
        is_wall = is_wall && (event->kind != SC_EVENT_STEP_REFUSED || event->value > WALL_METRES);
    }
    run_seek(s->play, present);
    return is_wall;
}

/* Whichever of two ticks comes first on the way from `from`. `best` is on that way, or NO_TICK. */
static int32_t nearer_stop(int32_t from, bool later, int32_t best, int32_t other) {
    if (other == NO_TICK || (later ? other <= from : other >= from)) {
        return best;
    }
    return later && best != NO_TICK ? mini(best, other) : maxi(best, other);
}

static gap sought_gap(const session *s) {
    return s->time.sought_events == TROUBLES ? run_widest_gap(s->play, s->plotted)
                                             : (gap){.tick = NO_TICK, .is_final = true};
}

/* The tick at which B parts from A counts as an event of every kind, and the one at which they are
 * farthest apart as a trouble. */
static int32_t nearest_stop(const session *s, bool later) {
    const int32_t from = run_goal(s->play);
    int32_t event = from;
    do {
        event = (later ? timeline_next : timeline_previous)(run_timeline(s->play, RUN_A), event,
                                                            s->time.sought_events);
    } while (event != NO_TICK && is_mere_wall(s, event));
    event = nearer_stop(from, later, event, run_first_difference(s->play));
    return nearer_stop(from, later, event, sought_gap(s).tick);
}

/* The timeline may not have been filled in as far as the next one yet. */
static void look_for_next_event(session *s) {
    if (!sought_gap(s).is_final) {
        return;
    }
    const int32_t known = run_timeline(s->play, run_other(s->play) ? RUN_B : RUN_A).count;
    const int32_t tick = nearest_stop(s, true);
    if (tick != NO_TICK && tick < known) {
        time_go_to(s, tick);
    } else if (known > run_end(s->play) && run_timeline(s->play, RUN_A).count >= known) {
        s->time.errand = ERRAND_NONE;
        session_tell(s, "%s", tr("No such event after this tick. [ and { go back; p plays on."));
    }
}

static void go_to_event(session *s, bool later, uint32_t events) {
    if (later && s->time.driver == DRIVER_AMENDS) {
        advance(s);
        const int32_t tick = run_tick(s->play);
        if (timeline_span(run_timeline(s->play, RUN_A), tick, tick).events & events) {
            return;
        }
    }
    let_go(s, later ? ERRAND_EVENT : ERRAND_NONE);
    s->time.sought_events = events;
    if (later) {
        look_for_next_event(s);
        return;
    }
    const int32_t tick = nearest_stop(s, false);
    if (tick == NO_TICK) {
        session_tell(s, "%s", tr("No such event before this tick. ] and } go on."));
    } else {
        time_go_to(s, tick);
    }
}

void time_event(session *s, int32_t which) {
    go_to_event(s, which, NOTABLE_EVENTS);
}

void time_trouble(session *s, int32_t which) {
    go_to_event(s, which, TROUBLES);
}

void time_end(session *s, int32_t which) {
    s->time.driver = DRIVER_TAPE;
    time_go_to(s, which ? run_end(s->play) : 0);
}

void time_check_errand(session *s) {
    if (s->time.errand == ERRAND_EVENT) {
        look_for_next_event(s);
    }
    if (s->time.errand == ERRAND_EVENT || run_is_seeking(s->play)) {
        return;
    }
    if (s->time.errand == ERRAND_CONDITION && run_meets(s->play, &s->time.sought_condition)) {
        session_tell(s, tr("It holds at tick %d."), run_tick(s->play));
    } else if (s->time.errand == ERRAND_CONDITION) {
        session_warn(s, tr("It did not hold up to tick %d. Ask again to look further."),
                     run_tick(s->play));
    }
    s->time.errand = ERRAND_NONE;
}

void time_interrupt(session *s) {
    run_stop(s->play);
    let_go(s, ERRAND_NONE);
    session_tell(s, tr("Stopped at tick %d."), run_tick(s->play));
}

void time_gear(session *s, int32_t which) {
    s->time.gear = clampi(s->time.gear + sign_of(which), LOWEST_GEAR, HIGHEST_GEAR);
}

void time_mark(session *s, int32_t which) {
    (void)which;
    transport *time = &s->time;
    if (time->mark_from == NO_TICK) {
        time->mark_from = run_goal(s->play);
        session_tell(s, tr("Marked from tick %d. Go to the other end and press m again."),
                     time->mark_from);
    } else if (time->mark_to == NO_TICK) {
        time->mark_to = run_goal(s->play);
        session_tell(s, tr("Marked ticks %d to %d, for :render and :expect. m clears them."),
                     mini(time->mark_from, time->mark_to), maxi(time->mark_from, time->mark_to));
    } else {
        time->mark_from = time->mark_to = NO_TICK;
        session_tell(s, "%s", tr("The marks are cleared."));
    }
}

void time_undo(session *s, int32_t which) {
    (void)which;
    if (run_undo_count(s->play) == 0) {
        session_tell(s, "%s", tr("Nothing to undo."));
        return;
    }
    const bool is_expectation = run_undoes_expectation(s->play);
    if (!session_ok(s, run_undo(s->play, &s->error))) {
        return;
    }
    if (is_expectation) {
        session_tell(s, "%s", tr("Undone: the last expectation is taken back."));
    } else {
        let_go(s, ERRAND_NONE);
        s->recent.tick = NO_TICK;
        session_tell(s, tr("Undone: the old future from tick %d is back."), run_goal(s->play));
    }
}

void time_restart(session *s, int32_t which) {
    (void)which;
    if (session_ok(s, run_restart(s->play, &s->error))) {
        s->time.driver = DRIVER_TAPE;
        s->time.has_steered = false;
        s->recent.tick = NO_TICK;
        session_tell(s, "%s", tr("Restarted. u brings the old run back."));
    }
}
