/* A session's dealings with files: the level as it is edited, the last run, and a render's end. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "run/edit.h"
#include "run/record.h"
#include "run/tuning.h"
#include "tui/act/act.h"
#include "words/language.h"

static bool show_first_warning(session *s) {
    const moment *now = run_now(s->play);
    if (now->level->warning_count > 0) {
        session_warn(s, "%s", now->level->warnings[0]);
        return true;
    }
    for (uint32_t i = 0; i < now->level->layout.guard_count; i++) {
        if (level_patrol_warning(now->level, now->frame.stage, i, &s->error)) {
            session_warn(s, "%s", s->error.message);
            return true;
        }
    }
    return false;
}

static bool has_last_run(void) {
    char *path = last_run_path();
    const bool found = path && access(path, F_OK) == 0;
    free(path);
    return found;
}

void files_open(session *s) {
    watch_start(&s->files, run_level(s->play));
    show_first_warning(s);
    s->offers_last = has_last_run();
}

void files_reload(session *s) {
    if (s->is_recalled) {
        session_tell(s, "%s", tr("The last run has no level file to read again."));
        return;
    }
    level *place = NULL;
    sc_result result = s->options->reload(s->options->source, &place, &s->error);
    if (result == SC_OK) {
        session_drop_views(s);
        result = run_reload(s->play, place, &s->error);
    }
    s->broken = phrase_of("%s", result == SC_OK ? "" : s->error.message);
    s->said.text[0] = '\0';
    if (result != SC_OK) {
        return;
    }
    const uint32_t chosen = s->sliders.order[s->sliders.chosen];
    sliders_arrange(s);
    sliders_select(s, chosen);
    if (s->plotted.guard >= (int32_t)run_level(s->play)->cast.count) {
        look_at_level(s);
    }
    s->time.errand = ERRAND_NONE;
    watch_start(&s->files, run_level(s->play));
    if (!show_first_warning(s)) {
        session_tell(s, tr("Reloaded, and played again to tick %d."), run_goal(s->play));
    }
}

/* A demo that was only watched never takes the place of a run that someone played. */
static bool is_worth_keeping(const session *s) {
    return run_is_edited(s->play) || s->is_recalled || (run_goal(s->play) > 0 && !has_last_run());
}

/* The two change places, so that neither is lost. */
void files_recall(session *s) {
    if (!has_last_run()) {
        session_tell(s, "%s", tr("No run has been kept yet."));
        return;
    }
    char *path = last_run_path();
    level *place = NULL;
    run *kept = NULL;
    const bool opened = path && session_ok(s, level_load(path, NULL, &place, &s->error)) &&
                        session_ok(s, run_create(place, &(run_setup){0}, &kept, &s->error)) &&
                        (!is_worth_keeping(s) || session_ok(s, run_save_last(s->play, &s->error)));
    free(path);
    if (!opened) {
        run_destroy(kept);
        return;
    }
    session_drop_views(s);
    watch_stop(&s->files);
    run_destroy(s->play);
    s->play = kept;
    s->is_recalled = true;
    s->broken.text[0] = '\0';
    s->time = (transport){.has_steered = true, .mark_from = NO_TICK, .mark_to = NO_TICK};
    look_at_level(s);
    sliders_arrange(s);
    time_go_to(s, run_end(kept));
    session_tell(s, "%s", tr("Your last run, at its end. Home goes to its start."));
}

static void finish_render(session *s) {
    job_report report;
    const sc_result result = job_finish(s->render, &report, &s->error);
    s->render = NULL;
    if (!session_ok(s, result)) {
        text_put_plain(s->options->farewell, s->error.message);
        fputc('\n', s->options->farewell);
        return;
    }
    char lines[sizeof s->said.text] = "";
    FILE *out = fmemopen(lines, sizeof lines - 1, "w");
    if (out) {
        job_report_write(out, &report);
        fclose(out);
    }
    fputs(lines, s->options->farewell);
    session_tell(s, "%s %s%s", report.cancelled ? tr("Render stopped.") : tr("Rendered."), lines,
                 report.font_warning ? report.font_warning : "");
    s->said.until = (double)INFINITY;
}

static bool tend_render(session *s) {
    const job_progress before = s->progress;
    s->progress = job_wait(s->render, 0);
    if (s->progress.ended) {
        finish_render(s);
    } else if (before.done == 0 && s->progress.done > 0 && isfinite(s->said.until)) {
        s->said.text[0] = '\0'; /* it would hide the count of frames */
    }
    return s->progress.ended || s->progress.done != before.done;
}

bool files_tend(session *s) {
    bool news = s->render && tend_render(s);
    /* What a broken level lacks may be a file that it has never read. */
    if (s->now >= s->files.due && (watch_look(&s->files, run_level(s->play)) || *s->broken.text)) {
        files_reload(s);
        news = true;
    }
    if (!s->warned_of_drift && run_departure(s->play) != NO_TICK) {
        session_warn(s, tr("This run departs from its recorded hashes at tick %d."),
                     run_departure(s->play));
        s->warned_of_drift = news = true;
    }
    return news;
}

size_t files_write_tuning(const session *s, FILE *out) {
    const sc_params now = run_next_params(s->play);
    const sc_params defaults = sc_params_default();
    sc_setting *changes = calloc(SC_PARAM_COUNT, sizeof *changes);
    const size_t count = changes ? tuning_changes(&now, &defaults, changes) : 0;
    if (count > 0) {
        tuning_write(out, changes, count, (tuning_format)s->tuning_asked);
    }
    free(changes);
    return count;
}

sc_result files_close(session *s, sc_error *error) {
    FILE *farewell = s->options->farewell;
    const bool keeps = is_worth_keeping(s);
    const sc_result result = keeps ? run_save_last(s->play, error) : SC_OK;
    watch_stop(&s->files);
    if (s->render) {
        job_cancel(s->render);
        finish_render(s);
    }
    if (s->tuning_asked >= 0) {
        files_write_tuning(s, farewell);
    }
    char *path = keeps && result == SC_OK ? last_run_path() : NULL;
    if (path) {
        text_put_plain(farewell, phrase_of(tr("The run is kept in %s"), path).text);
        fputc('\n', farewell);
    }
    free(path);
    return result;
}
