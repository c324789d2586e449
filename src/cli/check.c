/* sconce check: runs each file's expectations and recorded hashes. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/cli.h"
#include "cli/report.h"
#include "level/level.h"
#include "platform/file.h"
#include "replay/record.h"
#include "view/explain.h"
#include "view/verdict.h"

enum {
    JUNIT
};

static const option_spec_t OPTIONS[] = {
    [JUNIT] = {"junit", 0, "PATH", TR_LATER("also write the results there, as JUnit XML")},
};

/* One file being checked. */
typedef struct file_check {
    const cli_request_t *request;
    const char *file;
    replay_t *replay;
    check_report_t *results;
} file_check_t;

static bool is_of_another_simulation(const level_scenario_t *scenario) {
    return scenario->simulation != 0 && scenario->simulation != SC_SIMULATION_VERSION;
}

static bool compares_hashes(const replay_t *replay) {
    return replay_has_hashes(replay) && !is_of_another_simulation(&replay_level(replay)->scenario);
}

/* Recorded hashes may go on further than the expectations. */
static int32_t last_tick(const replay_t *replay) {
    const level_scenario_t *scenario = &replay_level(replay)->scenario;
    const int32_t last = expectations_last_tick(scenario);
    return compares_hashes(replay) ? maxi(last, scenario->hashes[scenario->hash_count - 1].tick)
                                   : last;
}

/* Closes the stream that has been writing the finding's details. */
static sc_result add_with_details(const file_check_t *check, finding_t *found, FILE *details,
                                  sc_error *error) {
    const sc_result result =
        fclose(details) == 0 ? report_add(check->results, found, error) : SC_NO_MEMORY(error);
    free(found->details);
    return result;
}

/* `problem` is NULL for a pass. */
static sc_result add_finding(const file_check_t *check, finding_t found, const char *problem,
                             int32_t tick, sc_error *error) {
    found.file = check->file;
    if (!problem) {
        return report_add(check->results, &found, error);
    }
    size_t size = 0;
    FILE *out = open_memstream(&found.details, &size);
    if (!out) {
        return SC_NO_MEMORY(error);
    }
    found.status = FINDING_FAILED;
    text_put_plain(out, problem);
    fprintf(out, "\n%s ", tr("see it:"));
    cli_put_play_hint(out, check->request, check->file, tick);
    return add_with_details(check, &found, out, error);
}

static sc_result check_expectation(const file_check_t *check,
                                   const level_expectation_t *expectation, const verdict_t *verdict,
                                   sc_error *error) {
    short_string_t name = expectation_text(expectation);
    const short_string_t problem = verdict_failure_text(verdict, expectation);
    return add_finding(check, (finding_t){.line = expectation->line, .name = name.text},
                       expectation_holds(&verdict->status, expectation) ? NULL : problem.text,
                       verdict->status.tick, error);
}

static sc_result skip(const file_check_t *check, const char *reason, sc_error *error) {
    short_string_t name = short_string_of("%s", reason);
    return add_finding(check, (finding_t){.name = name.text, .status = FINDING_SKIPPED}, NULL, 0,
                       error);
}

static sc_result skip_old_hashes(const file_check_t *check, sc_error *error) {
    const level_scenario_t *scenario = &replay_level(check->replay)->scenario;
    short_string_t reason = short_string_of(
        scenario->expectation_count
            ? tr("its hashes are from simulation %u, and this is %d")
            : tr("its hashes are from simulation %u, and this is %d; it has no expectations"),
        scenario->simulation, SC_SIMULATION_VERSION);
    finding_t found = {.file = check->file, .name = reason.text, .status = FINDING_SKIPPED};
    size_t size = 0;
    FILE *out = open_memstream(&found.details, &size);
    if (!out) {
        return SC_NO_MEMORY(error);
    }
    fprintf(out, "%s ", tr("to renew them, open it:"));
    cli_put_play_hint(out, &(cli_request_t){0}, check->file, scenario->ticks);
    fprintf(out, "%s :save! ", tr("and if the run is still right, type"));
    text_put_plain(out, check->file);
    return add_with_details(check, &found, out, error);
}

/* Or says why there are none to compare, if that leaves something unchecked. */
static sc_result check_hashes(const file_check_t *check, sc_error *error) {
    const level_scenario_t *scenario = &replay_level(check->replay)->scenario;
    if (compares_hashes(check->replay)) {
        short_string_t name = short_string_of("%s", tr("matches its recorded hashes"));
        const int32_t tick = replay_first_desync(check->replay);
        return add_finding(check, (finding_t){.name = name.text},
                           tick == NO_TICK ? NULL : explain_desync(check->replay).text, tick,
                           error);
    }
    if (scenario->hash_count > 0) {
        return is_of_another_simulation(scenario)
                   ? skip_old_hashes(check, error)
                   : skip(check, tr("its hashes are not compared under --set"), error);
    }
    if (scenario->expectation_count > 0) {
        return SC_OK;
    }
    return skip(check,
                check->request->level ? tr("it has no expectations, and under --level neither "
                                           "hashes nor the level's own `expect` are used")
                                      : tr("it has no expectations, and no hashes to compare"),
                error);
}

static sc_result skip_unplayed_input(const file_check_t *check, sc_error *error) {
    const level_scenario_t *scenario = &replay_level(check->replay)->scenario;
    const int32_t played = last_tick(check->replay);
    const int32_t last =
        scenario->input_count ? scenario->inputs[scenario->input_count - 1].tick : 0;
    if (last <= played) {
        return SC_OK;
    }
    const short_string_t reason =
        short_string_of(tr("its input after tick %d was never played: it goes on to tick %d; "
                           "raise `ticks` to check it"),
                        played, last);
    return skip(check, reason.text, error);
}

static sc_result check_replay(const file_check_t *check, sc_error *error) {
    const level_scenario_t *scenario = &replay_level(check->replay)->scenario;
    if (scenario->expectation_count == 0 && !compares_hashes(check->replay)) {
        return check_hashes(check, error);
    }
    verdict_t *verdicts = calloc((size_t)scenario->expectation_count + 1, sizeof *verdicts);
    if (!verdicts) {
        return SC_NO_MEMORY(error);
    }
    verdicts_play(verdicts, check->replay, last_tick(check->replay));
    sc_result result = SC_OK;
    for (uint32_t i = 0; result == SC_OK && i < scenario->expectation_count; i++) {
        result = check_expectation(check, &scenario->expectations[i], &verdicts[i], error);
    }
    free(verdicts);
    if (result == SC_OK) {
        result = skip_unplayed_input(check, error);
    }
    return result == SC_OK ? check_hashes(check, error) : result;
}

/* A file's trouble is a finding too, so that the report is always of this run. */
static sc_result check_file(file_check_t *check, sc_error *error) {
    sc_error trouble;
    sc_result result = cli_open(check->request, check->file, true, &check->replay, &trouble);
    if (result == SC_OK) {
        result = check_replay(check, &trouble);
    }
    replay_destroy(check->replay);
    if (result == SC_OK) {
        return SC_OK;
    }
    cli_fail(&trouble);
    short_string_t name = short_string_of("%s", tr("cannot be checked"));
    finding_t found = {.file = check->file, .name = name.text, .status = FINDING_ERROR};
    size_t size = 0;
    FILE *out = open_memstream(&found.details, &size);
    if (!out) {
        return SC_NO_MEMORY(error);
    }
    text_put_plain(out, trouble.message);
    return add_with_details(check, &found, out, error);
}

static sc_result check_files(const cli_request_t *request, check_report_t *results,
                             sc_error *error) {
    if (request->file_count == 0) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "check needs a FILE; try `sconce check dungeon`");
    }
    sc_result result = SC_OK;
    for (int i = 0; result == SC_OK && i < request->file_count; i++) {
        file_check_t check = {.request = request, .file = request->files[i], .results = results};
        result = check_file(&check, error);
    }
    return result;
}

/* `check --junit *.yaml` makes a level the report's path. */
static sc_result check_junit_path(const char *path, sc_error *error) {
    struct stat status;
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0 ||
        report_is_junit(path)) {
        return SC_OK;
    }
    return SC_FAIL(error, SC_BAD_ARGUMENT,
                   "--junit would replace %.300s, which is no report of `sconce check`; give the "
                   "report's own name first, as in --junit report.xml",
                   path);
}

static sc_result write_junit(const char *path, const check_report_t *results, sc_error *error) {
    file_writer_t writer;
    const sc_result result = file_begin(path, FILE_MAKE_FOLDERS, &writer, error);
    if (result != SC_OK) {
        return result;
    }
    report_put_junit(writer.stream, results);
    return file_commit(&writer, error);
}

static int exit_status(const check_report_t *results) {
    if (report_count(results, FINDING_ERROR) > 0) {
        return STATUS_TROUBLE;
    }
    return report_count(results, FINDING_FAILED) > 0 ? STATUS_DIFFERENT : STATUS_OK;
}

static int check_main(const cli_request_t *request) {
    check_report_t results = {0};
    sc_error error;
    sc_result result = check_junit_path(request->own[JUNIT], &error);
    if (result == SC_OK) {
        result = check_files(request, &results, &error);
    }
    if (result == SC_OK) {
        report_put_tap(stdout, &results);
    }
    if (result == SC_OK && request->own[JUNIT]) {
        result = write_junit(request->own[JUNIT], &results, &error);
    }
    if (result == SC_OK && report_count(&results, FINDING_SKIPPED) == results.findings.count) {
        fflush(stdout);
        result =
            SC_FAIL(&error, SC_BAD_ARGUMENT, "nothing was checked; %s",
                    request->level ? tr("under --level only a recording's `expect` is used, not "
                                        "the level's own, so give it one")
                                   : tr("give a file an `expect`, or hashes that can be compared"));
    }
    const int status = exit_status(&results);
    report_release(&results);
    return result == SC_OK ? status : cli_fail(&error);
}

const cli_command_t CHECK_COMMAND = {
    .name = "check",
    .operands = "FILE...",
    .summary = TR_LATER("run each file's expectations and recorded hashes, and print TAP"),
    .shared = TAKES_SET | TAKES_LEVEL | TAKES_IMPORT | TAKES_FILES,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .main = check_main,
};
