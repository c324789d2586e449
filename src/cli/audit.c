/* sconce audit: plays the level, and reports what can happen in it. */
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "analysis/audit_job.h"
#include "base/name_lookup.h"
#include "cli/audit_folder.h"
#include "cli/cli.h"
#include "cli/report.h"
#include "platform/thread_pool.h"
#include "view/audit_text.h"

enum {
    OUTPUT,
    POSSIBLE,
    IMPOSSIBLE,
    WITHOUT,
    CELL,
    BUDGET,
    MEMORY,
    SEED,
    JOBS,
    JUNIT
};

static const option_spec_t OPTIONS[] = {
    [OUTPUT] = {"output", 'o', "DIR",
                TR_LATER("write the recordings, the map and reach.csv there")},
    [POSSIBLE] = {"possible", 0, "C", TR_LATER("check that a condition can come true")},
    [IMPOSSIBLE] = {"impossible", 0, "C", TR_LATER("check that no way to make it true is found")},
    [WITHOUT] = {"without", 0, "C", TR_LATER("count only the runs in which this never holds")},
    [CELL] = {"cell", 0, "M", TR_LATER("a cell's width in metres; by default about the hero's")},
    [BUDGET] = {"budget", 0, "TICKS", TR_LATER("play about so many at most; 4e8 by default")},
    [MEMORY] = {"memory", 0, "MIB", TR_LATER("stop a search at this size; 2048 by default")},
    [SEED] = {"seed", 0, "N", TR_LATER("for the actions left to chance; 1 by default")},
    [JOBS] = {"jobs", 'j', "N", TR_LATER("threads; all cores by default")},
    [JUNIT] = {"junit", 0, "PATH", TR_LATER("also write the results there, as JUnit XML")},
};

enum {
    POLL_NANOSECONDS = 10000000,
    LOG_SECONDS = 15, /* between lines of progress, where there is no terminal */
    MAX_MEBIBYTES = 1 << 20
};

static const double LIVE_SECONDS = 0.2; /* and where there is one */

/* ---- The command line ------------------------------------------------------------------------ */

typedef struct number_option {
    size_t row;
    double low, high;
    bool is_whole;
} number_option_t;

/* It leaves the value alone if the option was not given. */
static sc_result read_number(const cli_request_t *request, number_option_t option, double *value,
                             sc_error *error) {
    const char *text = request->own[option.row];
    if (!text || (sc_parse_number(text, value, NULL) == SC_OK && *value >= option.low &&
                  *value <= option.high && (!option.is_whole || *value == floor(*value)))) {
        return SC_OK;
    }
    return SC_FAIL(error, SC_BAD_ARGUMENT,
                   option.is_whole
                       ? tr("--%s: \"%.80s\" will not do; give a whole number from %g to %g")
                       : tr("--%s: \"%.80s\" will not do; give a number from %g to %g"),
                   OPTIONS[option.row].name, text, option.low, option.high);
}

static sc_result read_options(const cli_request_t *request, audit_options_t *options,
                              sc_error *error) {
    static const number_option_t NUMBERS[] = {{CELL, 0.05, 50, false},
                                              {BUDGET, 1, 1e15, true},
                                              {MEMORY, 1, MAX_MEBIBYTES, true},
                                              {SEED, 0, 1e15, true},
                                              {JOBS, 1, THREAD_POOL_MAX, true}};
    const audit_options_t usual = audit_default_options();
    double values[] = {[CELL] = (double)usual.cell,
                       [BUDGET] = (double)usual.budget,
                       [MEMORY] = (double)(usual.memory >> 20),
                       [SEED] = (double)usual.seed,
                       [JOBS] = usual.threads};
    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++) {
        const sc_result result = read_number(request, NUMBERS[i], &values[NUMBERS[i].row], error);
        if (result != SC_OK) {
            return result;
        }
    }
    *options = (audit_options_t){.cell = (float)values[CELL],
                                 .budget = (uint64_t)values[BUDGET],
                                 .seed = (uint64_t)values[SEED],
                                 .memory = (size_t)values[MEMORY] << 20,
                                 .threads = (uint32_t)values[JOBS],
                                 .surveys = request->own[OUTPUT] != NULL};
    return SC_OK;
}

static sc_result read_condition(const level_t *level, const given_option_t *given,
                                sc_condition *condition, sc_error *error) {
    const sc_result result = sc_condition_parse(given->value, &level->scope, condition, error);
    return result == SC_OK
               ? SC_OK
               : SC_FAIL(error, result, "--%s: %s", OPTIONS[given->row].name, error->message);
}

static sc_result add_check(const level_t *level, const given_option_t *given, sc_array *checks,
                           sc_error *error) {
    level_check_t check = {.is_possible = given->row == POSSIBLE,
                           .is_trapped = sc_same_name(given->value, LEVEL_TRAPPED),
                           .text = given->value};
    const sc_result result =
        check.is_trapped ? SC_OK : read_condition(level, given, &check.condition, error);
    return result != SC_OK || sc_array_append(checks, &check, 1, sizeof check)
               ? result
               : SC_NO_MEMORY(error);
}

static sc_result refuse_second_without(sc_error *error) {
    return SC_FAIL(error, SC_BAD_ARGUMENT,
                   "--without is given twice for one check; join the two with \"or\"");
}

/* It goes with each check so far that has none. */
static sc_result add_without(const level_t *level, const given_option_t *given, sc_array *checks,
                             sc_error *error) {
    level_check_t *first = checks->items;
    if (first[checks->count - 1].without_text) {
        return refuse_second_without(error);
    }
    sc_result result = SC_OK;
    for (level_check_t *check = first; result == SC_OK && check < first + checks->count; check++) {
        if (check->is_trapped) {
            return SC_FAIL(error, SC_BAD_ARGUMENT, "`trapped` takes no `without`; leave that out");
        }
        if (!check->without_text) {
            check->without_text = given->value;
            result = read_condition(level, given, &check->without, error);
        }
    }
    return result;
}

/* A --without that comes before any check is read last; with no check, it is about the goal. */
static sc_result read_checks(const cli_request_t *request, const level_t *level, sc_array *checks,
                             sc_error *error) {
    const given_option_t *leading = NULL;
    sc_result result = SC_OK;
    for (const given_option_t *given = request->given;
         result == SC_OK && given < request->given + request->given_count; given++) {
        if (given->row == POSSIBLE || given->row == IMPOSSIBLE) {
            result = add_check(level, given, checks, error);
        } else if (given->row == WITHOUT && checks->count > 0) {
            result = add_without(level, given, checks, error);
        } else if (given->row == WITHOUT && leading) {
            result = refuse_second_without(error);
        } else if (given->row == WITHOUT) {
            leading = given;
        }
    }
    if (result == SC_OK && leading && checks->count == 0) {
        result = add_check(level, &(given_option_t){POSSIBLE, AUDIT_GOAL_CONDITION}, checks, error);
    }
    return result == SC_OK && leading ? add_without(level, leading, checks, error) : result;
}

/* ---- The search ------------------------------------------------------------------------------ */

static void watch(audit_job_t *job, uint64_t budget) {
    audit_progress_t *progress = audit_job_progress(job);
    const bool is_live = isatty(STDERR_FILENO);
    double shown = cli_seconds();
    while (!audit_job_is_done(job)) {
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
        progress->cancelled = cli_is_interrupted();
        if (cli_seconds() - shown >= (is_live ? LIVE_SECONDS : LOG_SECONDS)) {
            const uint64_t ticks = progress->ticks;
            const short_string_t line = short_string_of(
                tr("%s of play, %.0f%% of the budget; %u cells reached, %u states to try"),
                play_time_text(ticks).text, 100 * (double)ticks / (double)budget, progress->cells,
                progress->waiting);
            (is_live ? cli_show_progress : cli_note)(line.text);
            shown = cli_seconds();
        }
    }
    if (is_live) {
        cli_clear_progress();
    }
}

static sc_result search(const replay_t *replay, const audit_options_t *options,
                        audit_report_t *report, sc_error *error) {
    audit_job_t *job = NULL;
    const sc_result result = audit_job_start(replay, NULL, options, &job, error);
    if (result != SC_OK) {
        return result;
    }
    watch(job, options->budget);
    return audit_job_finish(job, report, NULL, error);
}

/* ---- The report ------------------------------------------------------------------------------ */

typedef struct report_writer {
    const audit_result_t *result;
    const char *folder; /* NULL if nothing was written */
    FILE *out;
    const char *prefix; /* of each line */
} report_writer_t;

static void put_line(const report_writer_t *writer, const char *text) {
    fputs(writer->prefix, writer->out);
    text_put_plain(writer->out, text);
    fputc('\n', writer->out);
}

static void put_run(const report_writer_t *writer, const audit_run_t *run) {
    char *command = run->exists && writer->folder ? audit_play_command(run, writer->folder) : NULL;
    if (command) {
        fprintf(writer->out, "%s%s %s\n", writer->prefix, tr("see it:"), command);
    }
    free(command);
}

static void put_traps(const report_writer_t *writer) {
    const audit_report_t *report = &writer->result->report;
    for (const audit_trap_t *trap = report->traps; trap < report->traps + report->trap_count;
         trap++) {
        put_line(writer, audit_trap_text(trap, report, writer->result->level).text);
        put_run(writer, &trap->run);
    }
}

static void put_falls(const report_writer_t *writer) {
    const audit_report_t *report = &writer->result->report;
    uint32_t shown = 0;
    for (; shown < report->fall_count && report->falls[shown].run.exists; shown++) {
        put_line(writer, audit_fall_text(&report->falls[shown], writer->result->level).text);
        put_run(writer, &report->falls[shown].run);
    }
    if (shown < report->fall_count) {
        put_line(writer, short_string_of(tr("Shorter edges, which reach.csv marks too: %u."),
                                         report->fall_count - shown)
                             .text);
    }
}

static void put_details(const report_writer_t *writer, const audit_check_t *check) {
    const audit_result_t *result = writer->result;
    put_line(writer, audit_check_outcome(check, &result->report).text);
    if (audit_has_approach(check)) {
        put_line(writer, audit_approach_text(check, result->level, result->game).text);
    }
    put_run(writer, &check->run);
    if (check->subject == AUDIT_TRAPS) {
        put_traps(writer);
    }
}

static sc_result add_finding(const cli_request_t *request, report_writer_t writer,
                             const audit_check_t *check, check_report_t *findings,
                             sc_error *error) {
    short_string_t name = audit_check_name(check, writer.result->level);
    finding_t found = {request->file, check->line,
                       audit_passes(check) ? FINDING_PASSED : FINDING_FAILED, .name = name.text};
    size_t size = 0;
    writer.out = open_memstream(&found.details, &size);
    writer.prefix = "";
    if (!writer.out) {
        return SC_NO_MEMORY(error);
    }
    put_details(&writer, check);
    return report_add_and_close(findings, &found, writer.out, error);
}

static void put_guards(const report_writer_t *writer) {
    const audit_report_t *report = &writer->result->report;
    uint32_t with_guards = 0;
    for (uint32_t i = 0; i < report->check_count; i++) {
        with_guards += report->checks[i].has_guards;
    }
    if (writer->result->level->desc.guard_count > 0 && with_guards < report->check_count) {
        put_line(writer,
                 with_guards == 0
                     ? tr("The guards were left out, since no condition concerns them.")
                     : tr("The guards were left out, except where a condition concerns them."));
    }
}

/* What no check covers, as comments after the TAP. */
static void put_notes(const report_writer_t *writer) {
    const audit_report_t *report = &writer->result->report;
    if (!audit_checks_traps(report)) {
        put_traps(writer);
    }
    put_falls(writer);
    put_line(writer, audit_summary(report).text);
    if (!audit_is_whole(report)) {
        put_line(writer, tr("The search was cut short, so more may be in reach."));
    }
    put_line(writer,
             short_string_of(tr("It tried %s."), abilities_text(report->abilities).text).text);
    if (report->abilities & ABILITY_BIT(ABILITY_FLIGHT)) {
        put_line(writer, tr("Flight opens most levels; --set battery.max=0 leaves it out."));
    }
    if (!report->has_goal) {
        put_line(writer, tr("The level has no goal, so `event == goal` is never true."));
    }
    put_guards(writer);
    put_line(writer, writer->folder
                         ? short_string_of(tr("Its files are in %s."), writer->folder).text
                         : tr("Add -o DIR for the recordings, the map and reach.csv."));
}

static sc_result put_report(const cli_request_t *request, const audit_result_t *result,
                            const char *folder, check_report_t *findings, sc_error *error) {
    const report_writer_t writer = {result, folder, stdout, "# "};
    sc_result status = SC_OK;
    for (uint32_t i = 0; status == SC_OK && i < result->report.check_count; i++) {
        status = add_finding(request, writer, &result->report.checks[i], findings, error);
    }
    if (status != SC_OK) {
        return status;
    }
    report_put_tap(stdout, findings);
    put_notes(&writer);
    return report_save_junit(request->own[JUNIT], findings, error);
}

/* ---- The command ----------------------------------------------------------------------------- */

/* The report is printed even if the folder could not be written, since it took a while to find. */
static sc_result audit_replay(const cli_request_t *request, const replay_t *replay,
                              audit_options_t *options, check_report_t *findings, sc_error *error) {
    const char *folder = request->own[OUTPUT];
    audit_result_t result = {replay_level(replay), .game = replay_current(replay)->game};
    sc_array checks = {0};
    sc_result status = read_checks(request, result.level, &checks, error);
    options->checks = checks.items;
    options->check_count = checks.count;
    cli_catch_interruptions();
    if (status == SC_OK && folder) {
        status = audit_folder_prepare(folder, result.level, error);
    }
    status = status == SC_OK ? search(replay, options, &result.report, error) : status;
    if (status == SC_OK) {
        sc_error trouble;
        const sc_result written = folder ? audit_folder_write(folder, &result, &trouble) : SC_OK;
        const char *written_to = folder && written == SC_OK ? result.folder : NULL;
        status = put_report(request, &result, written_to, findings, error);
        status = written == SC_OK ? status : SC_FAIL(error, written, "%s", trouble.message);
    }
    audit_report_release(&result.report);
    sc_array_release(&checks);
    return status;
}

static int audit_main(const cli_request_t *request) {
    check_report_t findings = {.command = "audit"};
    audit_options_t options;
    replay_t *replay = NULL;
    sc_error error;
    sc_result result =
        request->file_count > 0
            ? read_options(request, &options, &error)
            : SC_FAIL(&error, SC_BAD_ARGUMENT, "audit needs a FILE; try `sconce audit dungeon`");
    result =
        result == SC_OK ? report_check_junit_path(request->own[JUNIT], &findings, &error) : result;
    if (result == SC_OK) {
        result = cli_open(request, request->file, true, &replay, &error);
        if (result != SC_OK &&
            report_add_trouble(&findings, request->file, &error, NULL) == SC_OK) {
            report_save_junit(request->own[JUNIT], &findings, NULL);
        }
    }
    result = result == SC_OK ? audit_replay(request, replay, &options, &findings, &error) : result;
    const bool has_failed = report_count(&findings, FINDING_FAILED) > 0;
    report_release(&findings);
    replay_destroy(replay);
    fflush(stdout);
    const int status = result == SC_OK ? STATUS_OK : cli_fail(&error);
    cli_pass_on_interruption();
    return status == STATUS_OK && has_failed ? STATUS_DIFFERENT : status;
}

const cli_command_t AUDIT_COMMAND = {
    .name = "audit",
    .operands = "FILE",
    .summary =
        TR_LATER("play the level every way it can, and report routes, traps and falls as TAP"),
    .shared = TAKES_SET | TAKES_IMPORT,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .main = audit_main,
};
