/* sconce metrics: what the hero can do, as a level designer keeps it on a card. */
#include "base/name_lookup.h"
#include "cli/cli.h"
#include "export/plots.h"

enum {
    FORMAT,
    OUTPUT
};

static const option_spec_t OPTIONS[] = {
    [FORMAT] = {"format", 0, "text|json", TR_LATER("a table (the default), or one JSON object")},
    [OUTPUT] = {"output", 'o', "PLOT.png", TR_LATER("also draw them there, to scale")},
};

enum {
    TEXT,
    JSON
};

static const char *const FORMAT_NAMES[] = {[TEXT] = "text", [JSON] = "json"};

static void put_metrics(const metrics_t *metrics, int32_t format) {
    const char *before = "{\n";
    for (metric_id_t id = 0; id < METRICS; id++) {
        const metric_info_t *info = &METRIC_INFO[id];
        const metric_t *metric = &metrics->items[id];
        if (!metric->applies) {
            continue;
        }
        const short_string_t value = isnan(metric->value)
                                         ? short_string_of("%s", format == JSON ? "null" : "-")
                                         : short_string_of("%.3f", (double)metric->value);
        if (format == JSON) {
            printf("%s  \"%s\": %s", before, info->name, value.text);
            before = ",\n";
        } else {
            printf("%-16s %8s %-4s %s\n", info->name, value.text, info->unit, tr(info->meaning));
        }
    }
    fputs(format == JSON ? "\n}\n" : "", stdout);
}

static sc_result report(const cli_request_t *request, const level_t *level, int32_t format,
                        const sc_params *params, sc_error *error) {
    metrics_t metrics;
    sc_result result = metrics_measure(params, &metrics, error);
    if (result == SC_OK) {
        put_metrics(&metrics, format);
    }
    if (result == SC_OK && request->own[OUTPUT]) {
        figure_t figure;
        result = plot_metrics(&figure, &metrics, params, level, error);
        result = cli_finish_plot(&figure, result, request->own[OUTPUT], error);
    }
    metrics_release(&metrics);
    return result;
}

static int metrics_main(const cli_request_t *request) {
    sc_params params;
    level_t *level = NULL;
    int32_t format = TEXT;
    sc_error error;
    sc_result result =
        request->own[OUTPUT] ? figure_check_path(request->own[OUTPUT], &error) : SC_OK;
    if (result == SC_OK && request->own[FORMAT]) {
        result = sc_choose_name(request->own[FORMAT], FORMAT_NAMES, COUNT_OF(FORMAT_NAMES),
                                "format", &format, &error);
    }
    result = result == SC_OK ? cli_load_params(request, &level, &params, &error) : result;
    result = result == SC_OK ? report(request, level, format, &params, &error) : result;
    level_destroy(level);
    return result == SC_OK ? STATUS_OK : cli_fail(&error);
}

const cli_command_t METRICS_COMMAND = {
    .name = "metrics",
    .operands = "[FILE]",
    .summary = TR_LATER("measure the jump, the widest gap, the highest ledge and more"),
    .shared = TAKES_SET | TAKES_IMPORT,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .main = metrics_main,
};
