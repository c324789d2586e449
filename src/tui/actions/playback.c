/* Moving through the run: playing, stepping, seeking, marking and taking back. */
#include "replay/edit.h"
#include "tui/actions/handlers.h"
#include "view/explain.h"
#include "view/language.h"

enum {
    LEAP_TICKS = 15,
    OFFER_TICKS = 6 * SC_TICK_RATE, /* for which the last run is offered */
    MIN_SPEED_LOG2 = -4,
    MAX_SPEED_LOG2 = 3,
    TAP_TICKS = 2, /* in which a button goes down and comes up again */
    SEARCH_PAST_END_TICKS = 60 * SC_TICK_RATE
};

double playback_speed(const session_t *s) {
    return ldexp(1, s->playback.speed_log2);
}

static void remember_reason(session_t *s) {
    const tick_view_t *tick_view = replay_current(s->replay);
    const sc_log *log = &tick_view->game->log;
    for (uint32_t i = 0; i < log->reason_count; i++) {
        if (reason_severity(log->reasons[i].code) == SEVERITY_DECISIVE) {
            s->last_reason = (last_reason_t){tick_view_tick(tick_view),
                                             explain_reason(tick_view, &log->reasons[i])};
            return;
        }
    }
}

static void rejoin_keys(session_t *s) {
    const tick_view_t *tick_view = replay_current(s->replay);
    if (s->playback.source == SOURCE_INPUT_LOG && s->playback.has_steered && !tick_view->piloted &&
        tick_view_tick(tick_view) == replay_end(s->replay)) {
        controls_adopt(&s->controls, &tick_view->commands[0]);
        controls_end_taps(&s->controls);
        s->controls.holding_jump = tick_view->game->heroes[0].mode == SC_MODE_FLY;
        s->playback.source = SOURCE_KEYS;
    }
}

static void advance(session_t *s) {
    rejoin_keys(s);
    if (s->playback.source == SOURCE_INPUT_LOG) {
        replay_step(s->replay);
    } else {
        controls_before_tick(&s->controls, replay_current(s->replay)->game, s->now);
        const sc_command command = controls_command(&s->controls);
        const bool amends = s->playback.source == SOURCE_AMEND;
        if (!amends) {
            saves_before_branch(s, replay_seek_target(s->replay));
        }
        if (!session_ok(s, (amends ? replay_amend : replay_play)(s->replay, &command, &s->error))) {
            s->playback.paused = true;
        }
        controls_after_tick(&s->controls, replay_current(s->replay)->game);
        s->playback.source = amends ? SOURCE_INPUT_LOG : SOURCE_KEYS;
    }
    remember_reason(s);
    searches_check_arrival(s);
}

bool run_due_ticks(session_t *s) {
    if (!session_is_running(s)) {
        tick_clock_start(&s->playback.clock, s->now);
        return false;
    }
    const int32_t due = tick_clock_take(&s->playback.clock, s->now, playback_speed(s));
    for (int32_t i = 0; i < due && !s->playback.paused; i++) {
        advance(s);
    }
    if (s->now > s->message.until) {
        s->message.text[0] = '\0';
    }
    s->offers_last = s->offers_last && replay_tick(s->replay) < OFFER_TICKS;
    return due > 0;
}

void playback_pause(session_t *s, int32_t which) {
    (void)which;
    s->playback.paused = !s->playback.paused;
}

/* Whether the keys have a command that the run has yet to be given. */
static bool has_pending_command(const session_t *s) {
    return s->playback.source != SOURCE_INPUT_LOG;
}

void playback_begin_seek(session_t *s, seek_kind_t next) {
    s->playback.paused = true;
    s->playback.source = SOURCE_INPUT_LOG;
    s->playback.seek = next;
}

void playback_go_to(session_t *s, int32_t tick) {
    for (int32_t i = 0;
         i < TAP_TICKS && has_pending_command(s) && replay_seek_target(s->replay) < tick; i++) {
        advance(s);
    }
    playback_begin_seek(s, SEEK_KIND_TICK);
    if (tick < s->last_reason.tick) {
        s->last_reason.tick = NO_TICK;
    }
    replay_seek_begin(s->replay, tick);
}

void playback_go_until(session_t *s, const sc_condition *condition) {
    s->playback.sought_condition = *condition;
    for (int32_t i = 0; i < TAP_TICKS && has_pending_command(s); i++) {
        advance(s);
        if (replay_meets(s->replay, condition)) {
            playback_begin_seek(s, SEEK_KIND_CONDITION);
            return;
        }
    }
    playback_begin_seek(s, SEEK_KIND_CONDITION);
    const int32_t tick = replay_seek_target(s->replay);
    const int32_t end = replay_end(s->replay);
    replay_seek_until(s->replay, condition, tick < end ? end : tick + SEARCH_PAST_END_TICKS);
}

static void step_by(session_t *s, int32_t ticks) {
    if (ticks < 0 || replay_is_seeking(s->replay)) {
        playback_go_to(s, replay_seek_target(s->replay) + ticks);
        return;
    }
    s->playback.paused = true;
    for (int32_t i = 0; i < ticks; i++) {
        advance(s);
    }
}

void playback_step(session_t *s, int32_t which) {
    step_by(s, sign_of(which));
}

void playback_leap(session_t *s, int32_t which) {
    step_by(s, sign_of(which) * LEAP_TICKS);
}

void playback_end(session_t *s, int32_t which) {
    s->playback.source = SOURCE_INPUT_LOG;
    playback_go_to(s, which ? replay_end(s->replay) : 0);
}

void playback_check_seek(session_t *s) {
    if (s->playback.seek == SEEK_KIND_EVENT) {
        seek_event_continue(s);
    }
    if (s->playback.seek == SEEK_KIND_EVENT || replay_is_seeking(s->replay)) {
        return;
    }
    if (s->playback.seek == SEEK_KIND_CONDITION &&
        replay_meets(s->replay, &s->playback.sought_condition)) {
        session_tell(s, tr("It holds at tick %d."), replay_tick(s->replay));
    } else if (s->playback.seek == SEEK_KIND_CONDITION) {
        session_warn(s, tr("It did not hold up to tick %d. Ask again to look further."),
                     replay_tick(s->replay));
    }
    s->playback.seek = SEEK_KIND_NONE;
}

void playback_interrupt(session_t *s) {
    replay_seek_cancel(s->replay);
    playback_begin_seek(s, SEEK_KIND_NONE);
    session_tell(s, tr("Stopped at tick %d."), replay_tick(s->replay));
}

void playback_change_speed(session_t *s, int32_t which) {
    s->playback.speed_log2 =
        clampi(s->playback.speed_log2 + sign_of(which), MIN_SPEED_LOG2, MAX_SPEED_LOG2);
}

void playback_mark(session_t *s, int32_t which) {
    (void)which;
    playback_t *playback = &s->playback;
    if (playback->mark_from == NO_TICK) {
        playback->mark_from = replay_seek_target(s->replay);
        session_tell(s, tr("Marked from tick %d. Go to the other end and press m again."),
                     playback->mark_from);
    } else if (playback->mark_to == NO_TICK) {
        playback->mark_to = replay_seek_target(s->replay);
        session_tell(s, tr("Marked ticks %d to %d, for :render and :expect. m clears them."),
                     mini(playback->mark_from, playback->mark_to),
                     maxi(playback->mark_from, playback->mark_to));
    } else {
        playback->mark_from = playback->mark_to = NO_TICK;
        session_tell(s, "%s", tr("The marks are cleared."));
    }
}

void playback_undo(session_t *s, int32_t which) {
    (void)which;
    if (replay_undo_count(s->replay) == 0) {
        session_tell(s, "%s", tr("Nothing to undo."));
        return;
    }
    const bool is_expectation = replay_undoes_expectation(s->replay);
    saves_before_branch(s, replay_undo_tick(s->replay));
    if (!session_ok(s, replay_undo(s->replay, &s->error))) {
        return;
    }
    if (is_expectation) {
        session_tell(s, "%s", tr("Undone: the last expectation is taken back."));
    } else {
        playback_begin_seek(s, SEEK_KIND_NONE);
        s->last_reason.tick = NO_TICK;
        session_tell(s, tr("Undone: the old future from tick %d is back."),
                     replay_seek_target(s->replay));
    }
}

/* The sliders and expectations go along, so only live play needs a file of its own. What is left
 * has nothing new, and must not take its place as the last run. */
void playback_restart(session_t *s, int32_t which) {
    (void)which;
    if (replay_is_played(s->replay)) {
        saves_set_aside(s);
    }
    const bool was_saved = !autosave_is_behind(&s->saver, s->replay);
    if (session_ok(s, replay_restart(s->replay, &s->error))) {
        s->saver.revision = was_saved ? replay_revision(s->replay) : s->saver.revision;
        s->playback.source = SOURCE_INPUT_LOG;
        s->playback.has_steered = false;
        s->last_reason.tick = NO_TICK;
        session_tell(s, "%s", tr("Restarted. u brings the old run back."));
    }
}
