/* sconce export: a whole level as bytes for sc_game_load. */
#include "game/format/export.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "cli/cli.h"
#include "level/level.h"
#include "platform/file.h"
#include "replay/param_export.h"

enum {
    OUTPUT
};

/* Its checksum shows that an export wrote it, and that nobody has changed it since. */
static sc_result check_replaceable(const char *path, sc_error *error) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) {
        return SC_OK;
    }
    char *bytes = NULL;
    size_t size = 0;
    sc_arena arena = {0};
    sc_level_desc desc;
    const bool is_export = file_read(path, &bytes, &size, NULL) == SC_OK &&
                           sc_import_level(bytes, size, &arena, &desc, NULL) == SC_OK;
    sc_arena_release(&arena);
    free(bytes);
    return is_export
               ? SC_OK
               : SC_FAIL(error, SC_BAD_ARGUMENT,
                         "%s is not an exported level, so it is left as it is; give another path",
                         path);
}

static sc_result export_level(const replay_t *replay, const char *path, sc_error *error) {
    const sc_params defaults = sc_params_default();
    sc_setting *settings = calloc(SC_PARAM_COUNT, sizeof *settings);
    sc_level_desc desc = replay_level(replay)->desc;
    sc_array bytes = {.failed = settings == NULL};
    if (settings) {
        desc.settings = settings;
        desc.setting_count = (uint32_t)param_export_changes(&replay_current(replay)->game->params,
                                                            &defaults, settings);
        sc_export_level(&desc, &bytes);
    }
    const sc_result result =
        bytes.failed ? SC_NO_MEMORY(error) : file_write(path, 0, bytes.items, bytes.count, error);
    sc_array_release(&bytes);
    free(settings);
    return result;
}

static int export_main(const cli_request_t *request) {
    const char *path = request->own[OUTPUT];
    replay_t *replay = NULL;
    sc_error error;
    sc_result result =
        path ? check_replaceable(path, &error)
             : SC_FAIL(&error, SC_BAD_ARGUMENT, "export needs a place to write; add -o PATH");
    result = result == SC_OK ? cli_open(request, request->file, true, &replay, &error) : result;
    result = result == SC_OK ? export_level(replay, path, &error) : result;
    replay_destroy(replay);
    return result == SC_OK ? STATUS_OK : cli_fail(&error);
}

static const option_spec_t OPTIONS[] = {
    [OUTPUT] = {"output", 'o', "PATH", TR_LATER("the file to write")},
};

const cli_command_t EXPORT_COMMAND = {
    .name = "export",
    .operands = "[FILE] -o PATH",
    .summary = TR_LATER("write a whole level as bytes for your game to load"),
    .shared = TAKES_SET | TAKES_IMPORT,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .main = export_main,
};
