/* :audit and :find, which search in the background while the keys stay live. */
#include <string.h>

#include "base/hash.h"
#include "base/name_lookup.h"
#include "platform/thread_pool.h"
#include "replay/edit.h"
#include "tui/actions/handlers.h"
#include "view/audit_text.h"
#include "view/language.h"

enum {
    MAX_LISTED = 2 /* checks that did not pass */
};

/* ---- Starting and stopping ------------------------------------------------------------------- */

/* One core is left for the screen. */
static bool start(session_t *s, const sc_condition *condition) {
    audit_options_t options = audit_default_options();
    options.threads = (uint32_t)maxi((int32_t)thread_pool_cores() - 1, 1);
    options.surveys = true;
    s->search.is_find = condition != NULL;
    s->search.ticks = 0;
    return session_ok(s,
                      audit_job_start(s->replay, condition, &options, &s->search.job, &s->error));
}

bool searches_stop(session_t *s) {
    if (s->search.job) {
        audit_job_progress(s->search.job)->cancelled = true;
    }
    return s->search.job != NULL;
}

/* Whether the text has been dealt with, as a request to stop or as one search too many. */
static bool is_about_the_last(session_t *s, const char *text) {
    if (!sc_same_name(text, "stop")) {
        if (s->search.job) {
            session_warn(s, "%s", tr("A search is under way. Esc stops it."));
        }
        return s->search.job != NULL;
    }
    if (!searches_stop(s)) {
        session_tell(s, "%s", tr("No search is under way."));
    }
    return true;
}

static void forget_audit(session_t *s) {
    cell_columns_release(&s->search.audit.columns);
    audit_report_release(&s->search.audit.report);
    s->search.audit = (audit_layers_t){0};
    s->search.has_audit = false;
    s->layer = layer_needs_audit(s->layer) ? LAYER_USUAL : s->layer;
}

void searches_drop(session_t *s) {
    if (searches_stop(s)) {
        audit_job_finish(s->search.job, NULL, NULL, NULL);
    }
    forget_audit(s);
    s->search = (search_state_t){0};
}

/* ---- :audit ---------------------------------------------------------------------------------- */

void searches_audit(session_t *s, const char *text) {
    if (is_about_the_last(s, text)) {
        return;
    }
    if (sc_same_name(text, "off")) {
        forget_audit(s);
    } else if (*text) {
        session_warn(s, "%s", tr("Type :audit alone to run it, or add stop or off."));
    } else if (start(s, NULL)) {
        session_tell(s, "%s", tr("Auditing the level in the background. Esc stops it."));
    }
}

static void tell_of_audit(session_t *s) {
    const audit_report_t *report = &s->search.audit.report;
    char failures[sizeof s->message.text];
    const short_string_t falls =
        short_string_of(tr("Edges to fall out over: %u."), report->fall_count);
    snprintf(failures, sizeof failures, " %.100s %s", falls.text, audit_caveat(report));
    uint32_t passes = 0;
    for (uint32_t i = 0; i < report->check_count; i++) {
        const audit_check_t *check = &report->checks[i];
        const size_t used = strlen(failures);
        if (audit_passes(check)) {
            passes++;
        } else if (i - passes < MAX_LISTED) {
            snprintf(failures + used, sizeof failures - used, "\n✗ %s: %s",
                     audit_check_name(check, replay_level(s->replay)).text,
                     audit_check_outcome(check, report).text);
        }
    }
    session_tell(s, tr("Audit: %u of %u checks pass. ; changes the layer.%s"), passes,
                 report->check_count, failures);
    s->message.is_trouble = passes < report->check_count;
}

static void finish_audit(session_t *s, audit_job_t *job) {
    audit_layers_t *audit = &s->search.audit;
    forget_audit(s);
    sc_result result = audit_job_finish(job, &audit->report, NULL, &s->error);
    if (result == SC_OK) {
        result = cell_columns_init(&audit->columns, &audit->report, &s->error);
    }
    if (!session_ok(s, result)) {
        forget_audit(s);
        return;
    }
    s->search.has_audit = true;
    s->layer = LAYER_REACH;
    /* Another view would turn the keys of someone who is playing. */
    if (s->view != VIEW_TOP && !session_is_running(s)) {
        s->view = VIEW_TOP;
        s->pan_zoom.zoom = 0;
    }
    tell_of_audit(s);
}

/* ---- :find ----------------------------------------------------------------------------------- */

/* Of all that a route from the present tick depends on. */
static uint64_t fingerprint(const replay_t *replay) {
    const sc_params params = replay_next_params(replay);
    uint64_t hash = sc_game_state_checksum(replay_current(replay)->game);
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        const float value = sc_params_get(&params, i);
        hash = sc_hash(hash, &value, sizeof value);
    }
    return hash;
}

void searches_find(session_t *s, const char *text) {
    search_state_t *search = &s->search;
    sc_condition condition;
    if (is_about_the_last(s, text) ||
        !session_ok(
            s, sc_condition_parse(text, &replay_level(s->replay)->scope, &condition, &s->error))) {
        return;
    }
    replay_seek(s->replay, replay_seek_target(s->replay));
    playback_begin_seek(s, SEEK_KIND_NONE);
    search->condition = condition;
    search->from = replay_tick(s->replay);
    search->fingerprint = fingerprint(s->replay);
    search->arrival = 0;
    if (start(s, &condition)) {
        session_tell(s, tr("Searching from tick %d in the background. Esc stops it."),
                     search->from);
    }
}

static sc_result branch(session_t *s, const route_t *route) {
    sc_array commands = {0};
    for (uint32_t i = 0; i < route->ticks.count; i++) {
        sc_array_add(&commands, &route_at(route, i)->command, sizeof(sc_command));
    }
    saves_before_branch(s, s->search.from);
    const sc_result result =
        commands.failed ? SC_NO_MEMORY(&s->error)
                        : replay_branch(s->replay, commands.items, commands.count, &s->error);
    sc_array_release(&commands);
    return result;
}

static void play_found(session_t *s, const route_t *route) {
    search_state_t *search = &s->search;
    const int32_t present = replay_seek_target(s->replay);
    replay_seek(s->replay, mini(search->from, replay_end(s->replay)));
    if (fingerprint(s->replay) != search->fingerprint) {
        replay_seek(s->replay, present);
        session_warn(s,
                     tr("A way was found from tick %d, but the run has changed since. Ask again."),
                     search->from);
        return;
    }
    if (!session_ok(s, branch(s, route))) {
        replay_seek(s->replay, present);
        return;
    }
    playback_begin_seek(s, SEEK_KIND_NONE);
    s->playback.paused = false;
    s->playback.has_steered = true;
    s->pan_zoom.panned = false;
    s->last_reason.tick = NO_TICK;
    search->arrival = replay_end(s->replay);
    search->revision = replay_revision(s->replay);
    session_tell(s, tr("Found: %s of play, by %s. u takes it back."),
                 play_time_text(route->ticks.count).text, abilities_text(route->abilities).text);
}

static void finish_find(session_t *s, audit_job_t *job) {
    const bool was_stopped = audit_job_progress(job)->cancelled;
    audit_find_t find = {0};
    if (session_ok(s, audit_job_finish(job, NULL, &find, &s->error))) {
        const short_string_t time = play_time_text(find.ticks);
        if (was_stopped) {
            session_tell(s, tr("The search was stopped after %s of play."), time.text);
        } else if (find.found) {
            play_found(s, &find.route);
        } else if (find.end == AUDIT_EXHAUSTED) {
            session_warn(s, "%s", audit_not_found_text(find.end, find.ticks).text);
        } else {
            session_warn(s, tr("Not found in %s of play, with places left to try. Start nearer."),
                         time.text);
        }
    }
    route_release(&find.route);
}

void searches_check_arrival(session_t *s) {
    search_state_t *search = &s->search;
    if (replay_tick(s->replay) != search->arrival ||
        replay_revision(s->replay) != search->revision) {
        return;
    }
    search->arrival = 0;
    s->playback.paused = true;
    if (replay_meets(s->replay, &search->condition)) {
        session_tell(s, tr("It holds at tick %d. u brings the old future back."),
                     replay_tick(s->replay));
    } else {
        session_warn(s, "%s",
                     tr("Played here, that way does not meet the condition. u takes it back."));
    }
}

/* ---- While it runs --------------------------------------------------------------------------- */

/* What it found waits while someone is typing, or reading the help. */
bool searches_poll(session_t *s) {
    audit_job_t *job = s->search.job;
    if (!job) {
        return false;
    }
    if (s->focus == FOCUS_GAME && audit_job_is_done(job)) {
        s->search.job = NULL;
        (s->search.is_find ? finish_find : finish_audit)(s, job);
        return true;
    }
    const uint64_t before = s->search.ticks;
    s->search.ticks = audit_job_progress(job)->ticks;
    return strcmp(play_time_text(before).text, play_time_text(s->search.ticks).text) != 0;
}
