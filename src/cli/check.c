/* sconce check: runs each file's expectations and recorded hashes. */
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/report.h"
#include "level/level.h"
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
    return report_add_and_close(check->results, &found, out, error);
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
    return report_add_and_close(check->results, &found, out, error);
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
    return report_add_trouble(check->results, check->file, &trouble, error);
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

static int exit_status(const check_report_t *results) {
    if (report_count(results, FINDING_ERROR) > 0) {
        return STATUS_TROUBLE;
    }
    return report_count(results, FINDING_FAILED) > 0 ? STATUS_DIFFERENT : STATUS_OK;
}

static int check_main(const cli_request_t *request) {
    check_report_t results = {.command = "check"};
    sc_error error;
    sc_result result = report_check_junit_path(request->own[JUNIT], &results, &error);
    if (result == SC_OK) {
        result = check_files(request, &results, &error);
    }
    if (result == SC_OK) {
        report_put_tap(stdout, &results);
        result = report_save_junit(request->own[JUNIT], &results, &error);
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
