/* sconce sweep: for which values of a parameter or two a run meets its expectations. */
#include <stdlib.h>

#include "cli/cli.h"
#include "export/plots.h"
#include "platform/thread_pool.h"
#include "view/sweep_text.h"
#include "view/verdict.h"

enum {
    VARY,
    FIELDS,
    OUTPUT,
    JOBS
};

enum {
    MAX_EDGES = 6 /* that are explained */
};

static const option_spec_t OPTIONS[] = {
    [VARY] = {"vary", 0, "NAME=A:B[:STEP]",
              TR_LATER("the values to try; with no step, it finds the edges of what passes; twice "
                       "gives a grid")},
    [FIELDS] = {"fields", 0, "A,B",
                TR_LATER("add columns for each field's last, lowest and highest value")},
    [OUTPUT] = {"output", 'o', "PLOT.png", TR_LATER("also draw the result there")},
    [JOBS] = {"jobs", 'j', "N",
              TR_LATER("how many runs to play at once; by default one on each core")},
};

/* ---- The table ------------------------------------------------------------------------------- */

static bool has_extremes(sc_field field) {
    return sc_field_describe(field)->kind <= SC_FIELD_FLAG;
}

static void put_header(const sweep_request_t *request, const level_t *level) {
    for (uint32_t i = 0; i < request->axis_count; i++) {
        printf("%s,", SC_PARAMS[request->axes[i].param].name);
    }
    fputs("pass", stdout);
    for (uint32_t i = 0; i < request->field_count; i++) {
        printf(",%s", sc_field_name(request->fields[i], &level->scope).text);
    }
    for (uint32_t i = 0; i < request->field_count; i++) {
        const sc_field_text name = sc_field_name(request->fields[i], &level->scope);
        if (has_extremes(request->fields[i])) {
            printf(",%s.min,%s.max", name.text, name.text);
        }
    }
    puts(",failed_tick,failed");
}

static void put_row(const sweep_request_t *request, const level_t *level,
                    const sweep_point_t *point) {
    for (uint32_t i = 0; i < request->axis_count; i++) {
        printf("%s,", sc_format_float(point->settings[i].value).text);
    }
    printf("%d", point->failure == SWEEP_PASSED);
    for (uint32_t i = 0; i < request->field_count; i++) {
        putchar(',');
        text_put_csv(stdout, point->readings[i].text);
    }
    for (uint32_t i = 0; i < request->field_count; i++) {
        const int decimals = sc_field_describe(request->fields[i])->kind == SC_FIELD_NUMBER ? 4 : 0;
        if (has_extremes(request->fields[i])) {
            printf(",%.*f,%.*f", decimals, point->readings[i].min, decimals,
                   point->readings[i].max);
        }
    }
    if (point->failure == SWEEP_PASSED) {
        puts(",,");
        return;
    }
    printf(",%d,", point->tick);
    text_put_csv(stdout, expectation_text(&level->scenario.expectations[point->failure]).text);
    putchar('\n');
}

/* ---- The summary, on standard error ---------------------------------------------------------- */

/* Plays a failing point again, for the values of the fields that failed it. */
static sc_result explain_failure(const cli_request_t *request, const replay_t *swept,
                                 const sweep_t *sweep, uint32_t index, sc_error *error) {
    const sweep_point_t *point = sweep_point(sweep, index);
    const setting_list_t varied = {point->settings, sweep->request.axis_count};
    const level_scenario_t *scenario = &replay_level(swept)->scenario;
    const level_expectation_t *expectation = &scenario->expectations[point->failure];
    verdict_t *verdicts = calloc(scenario->expectation_count, sizeof *verdicts);
    sc_setting *settings = calloc(request->settings.count + varied.count, sizeof *settings);
    replay_t *replay = NULL;
    const sc_result result = verdicts && settings ? replay_copy_with(swept, varied, &replay, error)
                                                  : SC_NO_MEMORY(error);
    if (result == SC_OK) {
        verdicts_play(verdicts, replay, expectation_last_tick(expectation, scenario));
        cli_note(short_string_of("%s: %s: %s", sweep_point_text(sweep, index).text,
                                 expectation_text(expectation).text,
                                 verdict_failure_text(&verdicts[point->failure], expectation).text)
                     .text);
        cli_request_t same = *request;
        same.settings = (setting_list_t){settings, request->settings.count + varied.count};
        for (size_t i = 0; i < same.settings.count; i++) {
            settings[i] = i < request->settings.count ? request->settings.items[i]
                                                      : varied.items[i - request->settings.count];
        }
        fprintf(stderr, "  %s ", tr("see it:"));
        cli_put_play_hint(stderr, &same, request->file, point->tick);
    }
    replay_destroy(replay);
    free(settings);
    free(verdicts);
    return result;
}

/* The failures that are next to a pass; or, if nothing passes, the first. */
static sc_result summarize(const cli_request_t *request, const replay_t *replay,
                           const sweep_t *sweep, sc_error *error) {
    cli_note(sweep_summary(sweep).text);
    if (sweep_pass_count(sweep) == 0) {
        return explain_failure(request, replay, sweep, 0, error);
    }
    const uint32_t count = sweep->request.axis_count == 1 ? sweep->points.count : 0;
    sc_result result = SC_OK;
    for (uint32_t i = 0, edges = 0; i < count && edges < MAX_EDGES && result == SC_OK; i++) {
        if (!sweep_passes(sweep, i) && ((i > 0 && sweep_passes(sweep, i - 1)) ||
                                        (i + 1 < count && sweep_passes(sweep, i + 1)))) {
            result = explain_failure(request, replay, sweep, i, error);
            edges++;
        }
    }
    return result;
}

/* ---- The command ----------------------------------------------------------------------------- */

static sc_result parse_request(const cli_request_t *request, sweep_request_t *sweep,
                               sc_error *error) {
    for (size_t i = 0; i < request->given_count; i++) {
        if (request->given[i].row != VARY) {
            continue;
        }
        if (sweep->axis_count == SWEEP_MAX_AXES) {
            return SC_FAIL(error, SC_BAD_ARGUMENT,
                           "--vary: a sweep takes one parameter or two; fix the others with --set");
        }
        const sc_result result =
            sweep_axis_parse(request->given[i].value, &sweep->axes[sweep->axis_count++], error);
        if (result != SC_OK) {
            return SC_FAIL(error, result, "--vary: %s", error->message);
        }
    }
    if (sweep->axis_count == 0) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "sweep needs a range of values; try `sconce sweep controller --vary "
                       "jump.speed=4:10`");
    }
    int32_t threads = (int32_t)thread_pool_cores();
    sc_result result =
        request->own[OUTPUT] ? figure_check_path(request->own[OUTPUT], error) : SC_OK;
    if (result == SC_OK && request->own[JOBS]) {
        result =
            option_parse_count("--jobs", request->own[JOBS], 1, THREAD_POOL_MAX, &threads, error);
    }
    sweep->threads = (uint32_t)threads;
    return result;
}

static sc_result run_and_report(const cli_request_t *request, const replay_t *replay,
                                const sweep_request_t *wanted, sc_error *error) {
    const level_t *level = replay_level(replay);
    if (level->scenario.expectation_count == 0 && wanted->field_count == 0) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "%.300s has no `expect`, so there is nothing to judge; give it one, or add "
                       "--fields",
                       request->file);
    }
    sweep_t sweep;
    sc_result result = sweep_run(replay, wanted, &sweep, error);
    if (result == SC_OK) {
        put_header(wanted, level);
        for (uint32_t i = 0; i < sweep.points.count; i++) {
            put_row(wanted, level, sweep_point(&sweep, i));
        }
        fflush(stdout);
    }
    if (result == SC_OK && level->scenario.expectation_count > 0) {
        result = summarize(request, replay, &sweep, error);
    }
    if (result == SC_OK && request->own[OUTPUT]) {
        figure_t figure;
        result = plot_sweep(&figure, &sweep, replay, error);
        result = cli_finish_plot(&figure, result, request->own[OUTPUT], error);
    }
    sweep_release(&sweep);
    return result;
}

static int sweep_main(const cli_request_t *request) {
    sweep_request_t wanted = {0};
    replay_t *replay = NULL;
    sc_array fields = {0};
    sc_error error;
    sc_result result = parse_request(request, &wanted, &error);
    result = result == SC_OK ? cli_open(request, request->file, true, &replay, &error) : result;
    if (result == SC_OK && request->own[FIELDS]) {
        result = option_parse_fields(request->own[FIELDS], &replay_level(replay)->scope, &fields,
                                     &error);
        wanted.fields = fields.items;
        wanted.field_count = fields.count;
    }
    result = result == SC_OK ? run_and_report(request, replay, &wanted, &error) : result;
    sc_array_release(&fields);
    replay_destroy(replay);
    return result == SC_OK ? STATUS_OK : cli_fail(&error);
}

const cli_command_t SWEEP_COMMAND = {
    .name = "sweep",
    .operands = "FILE --vary NAME=A:B[:STEP]",
    .summary = TR_LATER("find the values of a parameter for which a run's expectations hold"),
    .shared = TAKES_SET | TAKES_LEVEL | TAKES_IMPORT,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .main = sweep_main,
};
