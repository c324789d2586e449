/* Losing nothing that was played: when a run is saved, when it gets a file of its own, what a save
 * has to leave out, and opening an earlier run. */
#include <string.h>
#include <unistd.h>

#include "replay/edit.h"
#include "replay/record.h"
#include "tui/actions/handlers.h"
#include "view/language.h"

#define SAVE_SECONDS 1.0  /* the least between two saves */
#define SAVE_FRACTION 0.1 /* of a core: the most that saving takes, however long the run */

enum {
    /* Going back less far than this is a correction of the same run, not another one. */
    MIN_BRANCH_TICKS = 3 * SC_TICK_RATE
};

static bool has_last_run(void) {
    char path[PATH_MAX];
    return archive_last_path(path) && access(path, F_OK) == 0;
}

void saves_open(session_t *s) {
    s->offers_last = has_last_run();
    s->save_due = (double)INFINITY;
}

/* A full disk fails every save, and is told of once. */
static void check_save(session_t *s, sc_result result) {
    if (result != SC_OK && !s->save_failed) {
        session_warn(s, tr("This run is not being kept: %s"), s->error.message);
        s->message.until = (double)INFINITY;
    }
    s->save_failed = result != SC_OK;
}

static void finish_save(session_t *s) {
    if (s->saver.copy) {
        check_save(s, autosave_finish(&s->saver, &s->error));
    }
}

static void start_save(session_t *s) {
    finish_save(s);
    s->save_due = s->now + fmax(SAVE_SECONDS, s->saver.seconds / SAVE_FRACTION);
    s->has_saved = true;
    const sc_result result = autosave_start(&s->saver, s->replay, &s->error);
    if (result != SC_OK) {
        check_save(s, result);
    }
}

bool saves_poll(session_t *s) {
    const bool had_failed = s->save_failed;
    if (isfinite(s->save_due) && s->now < s->save_due) {
        return false;
    }
    if (autosave_is_busy(&s->saver)) {
        s->save_due = s->now + SAVE_SECONDS;
    } else if (autosave_is_behind(&s->saver, s->replay)) {
        start_save(s);
    } else {
        finish_save(s);
        s->save_due = (double)INFINITY;
    }
    return s->save_failed != had_failed;
}

/* One that has a file may have been watched further since, or another terminal may have saved. */
static bool needs_last_save(const session_t *s) {
    return autosave_is_behind(&s->saver, s->replay) ||
           (replay_is_edited(s->replay) && *s->saver.name.text);
}

void saves_flush(session_t *s) {
    if (needs_last_save(s)) {
        start_save(s);
    }
    finish_save(s);
}

void saves_set_aside(session_t *s) {
    if (needs_last_save(s)) {
        start_save(s);
    }
    s->saver.name.text[0] = '\0';
}

void saves_before_branch(session_t *s, int32_t tick) {
    if (replay_is_played(s->replay) && replay_end(s->replay) - tick >= MIN_BRANCH_TICKS) {
        saves_set_aside(s);
    }
}

size_t saves_list_dropped(const session_t *s, const sc_field_scope *scope, char *text,
                          size_t size) {
    dropped_expectation_t dropped;
    size_t count = 0;
    for (size_t next = 0; replay_next_dropped(s->replay, scope, &next, &dropped); count++) {
        const short_string_t reason =
            dropped.is_past_end
                ? short_string_of(tr("it starts at tick %d, after the run's end"), dropped.first)
                : short_string_of("%s", dropped.error.message);
        const short_string_t line =
            short_string_of(tr("Not saved: expect %s %s (%s)"),
                            LEVEL_QUANTIFIER_NAMES[dropped.quantifier], dropped.text, reason.text);
        const size_t length = strlen(text);
        snprintf(text + length, size - length, "%s%s", length ? "\n" : "", line.text);
    }
    return count;
}

/* The run on show does not count. */
static size_t list_other_runs(const session_t *s, archive_name_t names[MAX_ARCHIVED_RUNS]) {
    const archive_name_t *own = *s->saver.name.text ? &s->saver.name : &s->recalled;
    size_t kept = 0;
    for (size_t i = 0, count = archive_list(names); i < count; i++) {
        if (strcmp(names[i].text, own->text) != 0) {
            names[kept++] = names[i];
        }
    }
    return kept;
}

static void replace_run(session_t *s, replay_t *kept, const archive_name_t *name) {
    searches_drop(s);
    session_drop_views(s);
    file_watch_stop(&s->watch);
    replay_destroy(s->replay);
    s->replay = kept;
    s->saver.name.text[0] = '\0';
    s->saver.revision = replay_revision(kept);
    s->recalled = *name;
    s->is_last_run = true;
    s->broken.text[0] = '\0';
    s->playback = (playback_t){.has_steered = true, .mark_from = NO_TICK, .mark_to = NO_TICK};
    view_fit_level(s);
    sliders_arrange(s);
    playback_go_to(s, replay_end(kept));
}

void saves_open_earlier(session_t *s, size_t age) {
    s->save_failed = false;
    saves_flush(s);
    if (s->save_failed) {
        return;
    }
    archive_name_t names[MAX_ARCHIVED_RUNS];
    const size_t count = list_other_runs(s, names);
    if (count == 0) {
        session_tell(s, "%s", tr("No other run has been kept yet."));
        return;
    }
    if (age < 1 || age > count) {
        session_warn(s, tr("The kept runs are numbered from 1, the newest, to %zu."), count);
        return;
    }
    char path[PATH_MAX];
    level_t *level = NULL;
    replay_t *kept = NULL;
    if (archive_path(&names[age - 1], path) &&
        session_ok(s, level_load(path, NULL, &level, &s->error)) &&
        session_ok(s, replay_create(level, &(replay_setup_t){0}, &kept, &s->error))) {
        session_tell(s, tr("Kept run %zu of %zu, at its end. Home goes to its start."), age, count);
        saves_list_dropped(s, &replay_level(s->replay)->scope, s->message.text,
                           sizeof s->message.text);
        replace_run(s, kept, &names[age - 1]);
    }
}

static void write_exit_log(const session_t *s, const char *lines) {
    while (*lines) {
        const int length = (int)strcspn(lines, "\n");
        text_put_plain(s->options->exit_log, short_string_of("%.*s", length, lines).text);
        fputc('\n', s->options->exit_log);
        lines += length + (lines[length] != '\0');
    }
}

/* A demo that was only watched never takes the place of a run that someone played. */
sc_result saves_close(session_t *s, sc_error *error) {
    sc_result result = autosave_finish(&s->saver, error);
    if (needs_last_save(s) ||
        (!s->has_saved && replay_seek_target(s->replay) > 0 && !has_last_run())) {
        const archive_name_t name = *s->saver.name.text ? s->saver.name : archive_new_name();
        result = archive_save(s->replay, &name, error);
    } else if (!s->has_saved || s->save_failed) {
        return result;
    }
    char dropped[sizeof s->message.text] = "";
    saves_list_dropped(s, &replay_level(s->replay)->scope, dropped, sizeof dropped);
    write_exit_log(s, dropped);
    char path[PATH_MAX];
    if (result == SC_OK && archive_last_path(path)) {
        write_exit_log(s, short_string_of(tr("The run is kept in %s"), path).text);
    }
    return result;
}
