/* From a command line to a run. */
#include <string.h>

#include "base/name_lookup.h"
#include "cli/cli.h"
#include "level/level.h"
#include "replay/input_log.h"
#include "replay/record.h"
#include "view/explain.h"

static sc_result parse_point(const char *text, sc_point *point, sc_error *error) {
    double *const parts[] = {&point->x, &point->y, &point->z};
    const char *rest = text;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        rest += strspn(rest, " ");
        const size_t length = strcspn(rest, ",");
        const bool is_last = i + 1 == COUNT_OF(parts);
        if (is_last != !rest[length] ||
            sc_parse_number(short_string_of("%.*s", (int)length, rest).text, parts[i], NULL) !=
                SC_OK) {
            return SC_FAIL(error, SC_BAD_ARGUMENT,
                           "--hero: \"%.80s\" is not a place; give X,Y,Z, such as 0,1.5,-4", text);
        }
        rest += length + 1;
    }
    return SC_OK;
}

static sc_result parse_import(const cli_request_t *request, level_options_t *options,
                              sc_error *error) {
    *options = (level_options_t){.has_hero = request->hero != NULL, .textures = request->textures};
    if (request->scale &&
        (sc_parse_number(request->scale, &options->scale, NULL) != SC_OK || options->scale <= 0)) {
        return SC_FAIL(error, SC_BAD_ARGUMENT,
                       "--scale: \"%.80s\" will not do; give a number above 0", request->scale);
    }
    options->z_up = request->up && sc_same_name(request->up, "z");
    options->y_up = request->up && sc_same_name(request->up, "y");
    if (request->up && !options->z_up && !options->y_up) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "--up: \"%.80s\" will not do; give y or z",
                       request->up);
    }
    return request->hero ? parse_point(request->hero, &options->hero, error) : SC_OK;
}

sc_result cli_load(const cli_request_t *request, const char *file, level_t **level,
                   sc_error *error) {
    level_options_t options;
    level_t *recording = NULL;
    sc_result result = parse_import(request, &options, error);
    if (result == SC_OK && request->level && !request->recording) {
        result = level_load(file, NULL, &recording, error);
    }
    if (result == SC_OK) {
        options.replay = request->recording ? request->recording : recording;
        result = level_load(request->level ? request->level : file, &options, level, error);
    }
    level_destroy(recording);
    return result;
}

sc_result cli_load_params(const cli_request_t *request, level_t **level, sc_params *params,
                          sc_error *error) {
    *level = NULL;
    const sc_result result =
        request->file_count > 0 ? cli_load(request, request->file, level, error) : SC_OK;
    *params = *level ? level_params(*level) : sc_params_default();
    if (*level) {
        inputs_apply_settings((*level)->scenario.inputs, 0, (*level)->scenario.input_count, params);
    }
    sc_params_apply(params, request->settings.items, request->settings.count);
    return result;
}

static void warn_about(const tick_view_t *start) {
    const level_t *level = start->level;
    for (uint32_t i = 0; i < level->warning_count; i++) {
        cli_note(level->warnings[i]);
    }
    for (uint32_t i = 0; i < level->desc.guard_count; i++) {
        sc_error warning;
        if (level_patrol_warning(level, start->game->level, i, &warning)) {
            cli_note(warning.message);
        }
    }
}

sc_result cli_open(const cli_request_t *request, const char *file, bool forward_only,
                   replay_t **replay, sc_error *error) {
    level_t *level = NULL;
    sc_result result = cli_load(request, file, &level, error);
    if (result == SC_OK) {
        const replay_setup_t setup = {request->settings, request->versus, forward_only};
        result = replay_create(level, &setup, replay, error);
    }
    if (result == SC_OK) {
        warn_about(replay_current(*replay));
    }
    return result;
}

sc_result cli_range(const cli_request_t *request, const replay_t *replay, tick_range_t *range,
                    sc_error *error) {
    *range = (tick_range_t){request->first, request->last};
    return option_close_ticks(replay, range->first, &range->last, error);
}

void cli_warn_of_desync(const char *file, const replay_t *replay) {
    if (replay_first_desync(replay) != NO_TICK) {
        cli_note(short_string_of(tr("%s: warning: %s"), file, explain_desync(replay).text).text);
    }
}
