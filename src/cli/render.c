/* sconce render: frames, a contact sheet, a sprite sheet or a clip. */
#include <malloc.h>
#include <string.h>
#include <unistd.h>

#include "base/scalar.h"
#include "cli/cli.h"
#include "export/job.h"
#include "view/language.h"

enum {
    KEPT_BYTES = 16 << 20,
    BAR_CELLS = 24,
    BAR_MILLISECONDS = 100,
    ESTIMATE_MILLISECONDS = 5,
    LOG_PARTS = 4 /* a log gets a line for each such part of the work, rather than a bar */
};

/* Each frame takes and frees megabytes. Giving them back to the system each time costs 5%. */
static void keep_freed_memory(void) {
    mallopt(M_MMAP_THRESHOLD, KEPT_BYTES / 2);
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
}

static void draw_bar(job_progress_t progress, double seconds) {
    char bar[BAR_CELLS + 1] = "";
    memset(bar, '.', BAR_CELLS);
    memset(bar, '#', (size_t)(progress.done * BAR_CELLS / progress.total));
    short_string_t line = short_string_of("[%s] %d/%d", bar, progress.done, progress.total);
    if (progress.done > 0) {
        const double rate = progress.done / seconds;
        short_string_add(&line, "  ");
        short_string_add(&line, tr("%.0f frames/s, %.0f s left"), rate,
                         (progress.total - progress.done) / rate);
    }
    if (progress.bytes > 0) {
        short_string_add(&line, "  %s", job_size_text(progress.bytes).text);
    }
    cli_show_progress(line.text);
}

static void watch(export_job_t *job) {
    const bool live = isatty(STDERR_FILENO);
    const double start = cli_seconds();
    int32_t logged = 0;
    job_progress_t now = job_wait(job, 0);
    for (bool told = false;
         !now.ended && !now.estimate && now.done == 0 && !cli_is_interrupted();) {
        if (live && !told && cli_seconds() - start > 1) {
            cli_note(tr("Drawing the first frame…"));
            told = true;
        }
        now = job_wait(job, ESTIMATE_MILLISECONDS);
    }
    if (now.estimate) {
        cli_note(short_string_of(tr("%d frames will take about %s."), now.total,
                                 job_size_text(now.estimate).text)
                     .text);
    }
    for (; !now.ended; now = job_wait(job, BAR_MILLISECONDS)) {
        const int32_t part = now.done * LOG_PARTS / now.total;
        if (cli_is_interrupted()) {
            job_cancel(job);
        } else if (live) {
            draw_bar(now, cli_seconds() - start);
        } else if (part > logged && part < LOG_PARTS && cli_seconds() - start > 1) {
            cli_note(short_string_of(tr("%d/%d frames"), now.done, now.total).text);
            logged = part;
        }
    }
    if (live) {
        cli_clear_progress();
    }
}

static sc_result read_request(const cli_request_t *request, const replay_t *replay,
                              job_request_t *asked, sc_error *error) {
    *asked = job_request_for(replay);
    tick_range_t range = {0};
    sc_result result = cli_range(request, replay, &range, error);
    asked->first = range.first;
    asked->last = range.last;
    for (job_option_t option = 0; option < JOB_OPTIONS && result == SC_OK; option++) {
        if (request->own[option]) {
            result = job_request_set(asked, option, request->own[option], error);
        }
    }
    if (result == SC_OK && output_kind_of(asked->output) == OUTPUT_STREAM &&
        isatty(STDOUT_FILENO)) {
        return SC_FAIL(
            error, SC_BAD_ARGUMENT,
            "-o - would write PNGs to the terminal; pipe them to a program such as ffmpeg");
    }
    return result == SC_OK ? option_find_guard(request->guard, replay, &asked->picture.guard, error)
                           : result;
}

static sc_result render_run(const cli_request_t *request, replay_t *replay, sc_error *error) {
    job_request_t asked;
    export_job_t *job = NULL;
    job_report_t report = {0};
    sc_result result = read_request(request, replay, &asked, error);
    if (result != SC_OK) {
        return result;
    }
    const bool streamed = output_kind_of(asked.output) == OUTPUT_STREAM;
    if (!streamed) {
        cli_catch_interruptions(); /* so that no temporary file is left */
    }
    result = job_start(replay, &asked, &job, error);
    if (result == SC_OK) {
        watch(job);
        result = job_finish(job, &report, error);
    }
    if (result != SC_OK || cli_is_interrupted()) {
        job_report_moves(stderr, &report);
        return result;
    }
    if (report.font_warning) {
        cli_warn("warning: %s", report.font_warning);
    }
    if (report.first_desync != NO_TICK) {
        replay_seek(replay, report.first_desync);
        cli_warn_of_desync(request->file, replay);
    }
    job_report_write(streamed ? stderr : stdout, &report);
    return SC_OK;
}

static int render(const cli_request_t *request) {
    sc_error error;
    replay_t *replay = NULL;
    keep_freed_memory();
    const bool done = cli_open(request, request->file, true, &replay, &error) == SC_OK &&
                      render_run(request, replay, &error) == SC_OK;
    replay_destroy(replay);
    cli_pass_on_interruption();
    return done ? STATUS_OK : cli_fail(&error);
}

const cli_command_t RENDER_COMMAND = {
    "render",
    "[FILE]",
    TR_LATER("write PNG frames with a page that plays them, or a sheet"),
    TAKES_SET | TAKES_VERSUS | TAKES_TICKS | TAKES_LEVEL | TAKES_GUARD | TAKES_IMPORT,
    JOB_OPTION_SPECS,
    JOB_OPTIONS,
    render,
};
