/* sconce params: every parameter, or those that a file has changed. */
#include <stdlib.h>

#include "base/name_lookup.h"
#include "base/timestep.h"
#include "cli/cli.h"
#include "level/level.h"
#include "replay/param_export.h"

enum {
    CHANGED,
    FORMAT
};

static const option_spec_t OPTIONS[] = {
    [CHANGED] = {"changed", 0, NULL,
                 TR_LATER("only those that differ from their defaults, ready to paste")},
    [FORMAT] = {"format", 0, "yaml|c", TR_LATER("as a level's `set`, or as calls of sc_set")},
};

static short_string_t describe_range(const sc_param *param, sc_range range) {
    if (param->kind == SC_PARAM_SWITCH) {
        return short_string_of("on, off");
    }
    return short_string_of("%g to %g", (double)range.low, (double)range.high);
}

static void put_param(uint32_t index, const sc_params *in_force) {
    const sc_param *param = &SC_PARAMS[index];
    const sc_setting now = {index, sc_params_get(in_force, index)};
    printf("%-22s %-8s %-15s %-13s %-5s %s", param->name,
           sc_setting_text((sc_setting){index, param->initial}).text,
           describe_range(param, param->limits).text, describe_range(param, param->slider).text,
           *param->unit ? param->unit : "-", tr(param->meaning));
    if (param->kind == SC_PARAM_TIME) {
        printf(tr(" (%d ticks)"), to_ticks(param->initial));
    }
    fputs(param->fixed ? tr("; fixed for a run") : "", stdout);
    if (now.value != param->initial) {
        printf(tr(" [set to %s]"), sc_setting_text(now).text);
    }
    putchar('\n');
}

static void put_table(const sc_params *in_force) {
    printf("%-22s %-8s %-15s %-13s %-5s %s\n", "NAME", "DEFAULT", "RANGE", "SLIDER", "UNIT",
           "MEANING");
    for (uint32_t i = 0; i < SC_PARAM_COUNT; i++) {
        put_param(i, in_force);
    }
}

static sc_result put_pasteable(const cli_request_t *request, const sc_params *in_force,
                               sc_error *error) {
    int32_t format = PARAM_FORMAT_YAML;
    if (request->own[FORMAT] && sc_choose_name(request->own[FORMAT], PARAM_FORMAT_NAMES,
                                               PARAM_FORMATS, "format", &format, error) != SC_OK) {
        return error->code;
    }
    sc_setting *settings = calloc(SC_PARAM_COUNT, sizeof *settings);
    if (!settings) {
        return SC_NO_MEMORY(error);
    }
    const sc_params defaults = sc_params_default();
    const size_t count =
        param_export_changes(in_force, request->own[CHANGED] ? &defaults : NULL, settings);
    param_export_write(stdout, settings, count, (param_format_t)format);
    free(settings);
    return SC_OK;
}

static int params_main(const cli_request_t *request) {
    sc_error error;
    sc_params params;
    level_t *level = NULL;
    if (cli_load_params(request, &level, &params, &error) != SC_OK) {
        return cli_fail(&error);
    }
    level_destroy(level);
    if (!request->own[CHANGED] && !request->own[FORMAT]) {
        put_table(&params);
        return STATUS_OK;
    }
    return put_pasteable(request, &params, &error) == SC_OK ? STATUS_OK : cli_fail(&error);
}

const cli_command_t PARAMS_COMMAND = {
    .name = "params",
    .operands = "[FILE]",
    .summary = TR_LATER("list the parameters, or those that a file has changed"),
    .shared = TAKES_SET | TAKES_IMPORT,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .main = params_main,
};
