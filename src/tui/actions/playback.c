/* Moving through the run: playing, stepping, seeking, marking and taking back. */
#include "replay/edit.h"
#include "tui/actions/handlers.h"
#include "view/explain.h"
#include "view/language.h"

enum {
    LEAP_TICKS = 15,
    OFFER_TICKS = 6 * SC_TICK_RATE, /* for which the last run is offered */
    LOWEST_GEAR = -4,
    HIGHEST_GEAR = 3,
    TAP_TICKS = 2, /* in which a button goes down and comes up again */
    SEARCH_PAST_END_TICKS = 60 * SC_TICK_RATE
};

double time_speed(const session_t *s) {
    return ldexp(1, s->time.gear);
}

static void recollect(session_t *s) {
    const tick_view_t *now = run_now(s->play);
    const sc_log *log = &now->frame.log;
    for (uint32_t i = 0; i < log->reason_count; i++) {
        if (reason_weight(log->reasons[i].code) == WEIGHT_DECISIVE) {
            s->recent = (last_reason_t){moment_tick(now), explain_reason(now, &log->reasons[i])};
            return;
        }
    }
}

static void rejoin_keys(session_t *s) {
    const tick_view_t *now = run_now(s->play);
    if (s->time.driver == DRIVER_TAPE && s->time.has_steered && !now->piloted &&
        moment_tick(now) == run_end(s->play)) {
        controls_adopt(&s->keys, &now->command);
        controls_after_tick(&s->keys, &now->frame.log);
        s->keys.holding_jump = now->frame.state->hero.mode == SC_MODE_FLY;
        s->time.driver = DRIVER_KEYS;
    }
}

static void advance(session_t *s) {
    rejoin_keys(s);
    if (s->time.driver == DRIVER_TAPE) {
        run_step(s->play);
    } else {
        controls_before_tick(&s->keys, s->now);
        const sc_command command = controls_command(&s->keys);
        const bool amends = s->time.driver == DRIVER_AMENDS;
        if (!amends) {
            saves_before_branch(s, run_goal(s->play));
        }
        if (!session_ok(s, (amends ? run_amend : run_play)(s->play, &command, &s->error))) {
            s->time.paused = true;
        }
        controls_after_tick(&s->keys, &run_now(s->play)->frame.log);
        s->time.driver = amends ? DRIVER_TAPE : DRIVER_KEYS;
    }
    recollect(s);
}

bool time_keep(session_t *s) {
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

void time_pause(session_t *s, int32_t which) {
    (void)which;
    s->time.paused = !s->time.paused;
}

/* Whether the keys have a command that the run has yet to be given. */
static bool has_orders(const session_t *s) {
    return s->time.driver != DRIVER_TAPE;
}

void time_let_go(session_t *s, seek_kind_t next) {
    s->time.paused = true;
    s->time.driver = DRIVER_TAPE;
    s->time.errand = next;
}

void time_go_to(session_t *s, int32_t tick) {
    for (int32_t i = 0; i < TAP_TICKS && has_orders(s) && run_goal(s->play) < tick; i++) {
        advance(s);
    }
    time_let_go(s, ERRAND_TICK);
    if (tick < s->recent.tick) {
        s->recent.tick = NO_TICK;
    }
    run_head_for(s->play, tick);
}

void time_go_until(session_t *s, const sc_condition *condition) {
    s->time.sought_condition = *condition;
    for (int32_t i = 0; i < TAP_TICKS && has_orders(s); i++) {
        advance(s);
        if (run_meets(s->play, condition)) {
            time_let_go(s, ERRAND_CONDITION);
            return;
        }
    }
    time_let_go(s, ERRAND_CONDITION);
    const int32_t tick = run_goal(s->play);
    const int32_t end = run_end(s->play);
    run_head_until(s->play, condition, tick < end ? end : tick + SEARCH_PAST_END_TICKS);
}

static void step_by(session_t *s, int32_t ticks) {
    if (ticks < 0 || run_is_seeking(s->play)) {
        time_go_to(s, run_goal(s->play) + ticks);
        return;
    }
    s->time.paused = true;
    for (int32_t i = 0; i < ticks; i++) {
        advance(s);
    }
}

void time_step(session_t *s, int32_t which) {
    step_by(s, sign_of(which));
}

void time_leap(session_t *s, int32_t which) {
    step_by(s, sign_of(which) * LEAP_TICKS);
}

void time_end(session_t *s, int32_t which) {
    s->time.driver = DRIVER_TAPE;
    time_go_to(s, which ? run_end(s->play) : 0);
}

void time_check_errand(session_t *s) {
    if (s->time.errand == ERRAND_EVENT) {
        stops_look_ahead(s);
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

void time_interrupt(session_t *s) {
    run_stop(s->play);
    time_let_go(s, ERRAND_NONE);
    session_tell(s, tr("Stopped at tick %d."), run_tick(s->play));
}

void time_gear(session_t *s, int32_t which) {
    s->time.gear = clampi(s->time.gear + sign_of(which), LOWEST_GEAR, HIGHEST_GEAR);
}

void time_mark(session_t *s, int32_t which) {
    (void)which;
    playback_t *time = &s->time;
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

void time_undo(session_t *s, int32_t which) {
    (void)which;
    if (run_undo_count(s->play) == 0) {
        session_tell(s, "%s", tr("Nothing to undo."));
        return;
    }
    const bool is_expectation = run_undoes_expectation(s->play);
    saves_before_branch(s, run_undo_tick(s->play));
    if (!session_ok(s, run_undo(s->play, &s->error))) {
        return;
    }
    if (is_expectation) {
        session_tell(s, "%s", tr("Undone: the last expectation is taken back."));
    } else {
        time_let_go(s, ERRAND_NONE);
        s->recent.tick = NO_TICK;
        session_tell(s, tr("Undone: the old future from tick %d is back."), run_goal(s->play));
    }
}

/* The sliders and expectations go along, so only live play needs a file of its own. What is left
 * has nothing new, and must not take its place as the last run. */
void time_restart(session_t *s, int32_t which) {
    (void)which;
    if (run_is_played(s->play)) {
        saves_set_aside(s);
    }
    const bool was_saved = !autosave_is_behind(&s->saver, s->play);
    if (session_ok(s, run_restart(s->play, &s->error))) {
        s->saver.revision = was_saved ? run_revision(s->play) : s->saver.revision;
        s->time.driver = DRIVER_TAPE;
        s->time.has_steered = false;
        s->recent.tick = NO_TICK;
        session_tell(s, "%s", tr("Restarted. u brings the old run back."));
    }
}
