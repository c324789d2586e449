/* A session's dealings with files: the level as it is edited, and a render's end. */
#include <stdlib.h>
#include <string.h>

#include "replay/edit.h"
#include "replay/param_export.h"
#include "replay/record.h"
#include "tui/actions/handlers.h"
#include "view/explain.h"
#include "view/language.h"

static bool show_first_warning(session_t *s) {
    const tick_view_t *tick_view = replay_current(s->replay);
    if (tick_view->level->warning_count > 0) {
        session_warn(s, "%s", tick_view->level->warnings[0]);
        return true;
    }
    for (uint32_t i = 0; i < tick_view->level->desc.guard_count; i++) {
        if (level_patrol_warning(tick_view->level, tick_view->game->level, i, &s->error)) {
            session_warn(s, "%s", s->error.message);
            return true;
        }
    }
    return false;
}

void files_open(session_t *s) {
    const level_t *level = replay_level(s->replay);
    s->is_last_run = level->file_count > 0 && archive_holds(level->files[0]);
    if (s->is_last_run) {
        file_watch_stop(&s->watch);
    } else {
        file_watch_start(&s->watch, level);
    }
    show_first_warning(s);
}

/* An expectation that the new level cannot hold stays in a kept run, with the old level. */
static sc_result change_level(session_t *s, level_t *level) {
    char dropped[sizeof s->message.text] = "";
    if (saves_list_dropped(s, &level->scope, dropped, sizeof dropped) >
        saves_list_dropped(s, &replay_level(s->replay)->scope, dropped, sizeof dropped)) {
        saves_set_aside(s);
    }
    searches_drop(s);
    session_drop_views(s);
    return replay_reload(s->replay, level, &s->error);
}

void files_reload(session_t *s) {
    if (s->is_last_run) {
        session_tell(s, "%s", tr("The last run has no level file to read again."));
        return;
    }
    level_t *level = NULL;
    sc_result result = s->options->reload(s->options->source, &level, &s->error);
    if (result == SC_OK) {
        result = change_level(s, level);
    }
    s->broken = short_string_of("%s", result == SC_OK ? "" : s->error.message);
    s->message.text[0] = '\0';
    if (result != SC_OK) {
        return;
    }
    const uint32_t chosen = s->sliders.order[s->sliders.chosen];
    sliders_arrange(s);
    sliders_select(s, chosen);
    if (!sc_field_is_in(s->plotted, &replay_level(s->replay)->scope)) {
        view_fit_level(s);
    }
    s->playback.seek = SEEK_KIND_NONE;
    file_watch_start(&s->watch, replay_level(s->replay));
    if (!show_first_warning(s)) {
        session_tell(s, tr("Reloaded, and played again to tick %d."),
                     replay_seek_target(s->replay));
    }
    if (saves_list_dropped(s, &replay_level(s->replay)->scope, s->message.text,
                           sizeof s->message.text) > 0) {
        s->message.is_trouble = true;
        s->message.until = (double)INFINITY;
    }
}

static void finish_render(session_t *s) {
    job_report_t report;
    const sc_result result = job_finish(s->render, &report, &s->error);
    s->render = NULL;
    if (!session_ok(s, result)) {
        text_put_plain(s->options->exit_log, s->error.message);
        fputc('\n', s->options->exit_log);
        return;
    }
    char lines[sizeof s->message.text] = "";
    FILE *out = fmemopen(lines, sizeof lines - 1, "w");
    if (out) {
        job_report_write(out, &report);
        fclose(out);
    }
    fputs(lines, s->options->exit_log);
    session_tell(s, "%s %s%s", report.cancelled ? tr("Render stopped.") : tr("Rendered."), lines,
                 report.font_warning ? report.font_warning : "");
    s->message.until = (double)INFINITY;
}

static bool poll_render(session_t *s) {
    const job_progress_t before = s->progress;
    s->progress = job_wait(s->render, 0);
    if (s->progress.ended) {
        finish_render(s);
    } else if (before.done == 0 && s->progress.done > 0 && isfinite(s->message.until)) {
        s->message.text[0] = '\0'; /* it would hide the count of frames */
    }
    return s->progress.ended || s->progress.done != before.done;
}

bool poll_files(session_t *s) {
    bool changed = s->render && poll_render(s);
    /* What a broken level lacks may be a file that it has never read. */
    if (s->now >= s->watch.due &&
        (file_watch_changed(&s->watch, replay_level(s->replay)) || *s->broken.text)) {
        files_reload(s);
        changed = true;
    }
    if (!s->warned_of_desync && replay_first_desync(s->replay) != NO_TICK) {
        session_warn(s, "%s", explain_desync(s->replay).text);
        s->warned_of_desync = changed = true;
    }
    return changed;
}

size_t files_write_tuning(const session_t *s, FILE *out) {
    const sc_params now = replay_next_params(s->replay);
    const sc_params defaults = sc_params_default();
    sc_setting *changes = calloc(SC_PARAM_COUNT, sizeof *changes);
    const size_t count = changes ? param_export_changes(&now, &defaults, changes) : 0;
    if (count > 0) {
        param_export_write(out, changes, count, (param_format_t)s->tuning_asked);
    }
    free(changes);
    return count;
}

void files_close(session_t *s) {
    file_watch_stop(&s->watch);
    if (s->render) {
        job_cancel(s->render);
        finish_render(s);
    }
    if (s->tuning_asked >= 0) {
        files_write_tuning(s, s->options->exit_log);
    }
}
