/* sconce play: the workbench in a terminal. */
#include <stdlib.h>

#include "base/name_lookup.h"
#include "base/scalar.h"
#include "cli/cli.h"
#include "level/level.h"
#include "replay/archive.h"
#include "tui/tui.h"

enum {
    PLAY_PAUSED,
    PLAY_FPS,
    PLAY_ASCII,
    PLAY_GRAPHICS
};

enum {
    MAX_FPS = 240
};

static const option_spec_t OPTIONS[] = {
    [PLAY_PAUSED] = {"paused", 0, NULL, TR_LATER("start paused, as --tick does")},
    [PLAY_FPS] = {"fps", 0, "N",
                  TR_LATER("draw at most N frames a second (default: 30); ticks stay at 60")},
    [PLAY_ASCII] = {"ascii", 0, NULL, TR_LATER("draw with ASCII characters alone")},
    [PLAY_GRAPHICS] = {"graphics", 0, "MODE",
                       TR_LATER("real pixels by kitty or sixel, off, or auto (the default)")},
};

static sc_result reload(const void *source, level_t **level, sc_error *error) {
    const cli_request_t *request = source;
    return cli_load(request, request->file, level, error);
}

static sc_result read_options(const cli_request_t *request, const replay_t *replay,
                              tui_options_t *options, sc_error *error) {
    tick_range_t range = {0};
    sc_result result = cli_range(request, replay, &range, error);
    const bool is_whole = request->first == 0 && request->last == NO_TICK;
    *options = (tui_options_t){.fps = TUI_DEFAULT_FPS,
                               .paused = request->own[PLAY_PAUSED] || request->tick != NO_TICK,
                               .tick = request->tick == NO_TICK ? range.first : request->tick,
                               .first = range.first,
                               .last = is_whole ? NO_TICK : range.last,
                               .reload = reload,
                               .source = request};
    if (result == SC_OK && request->own[PLAY_FPS]) {
        result =
            option_parse_count("--fps", request->own[PLAY_FPS], 1, MAX_FPS, &options->fps, error);
    }
    return result == SC_OK ? option_find_guard(request->guard, replay, &options->guard, error)
                           : result;
}

/* It takes over the run. That is kept before the terminal is let go, while a second signal is still
 * harmless. */
static sc_result play_in_terminal(const cli_request_t *request, replay_t *replay,
                                  const tui_options_t *options, sc_error *error) {
    console_t *tty = NULL;
    workbench_t *workbench = NULL;
    int32_t graphics = GRAPHICS_AUTO;
    sc_result result = request->own[PLAY_GRAPHICS]
                           ? sc_choose_name(request->own[PLAY_GRAPHICS], GRAPHICS_NAMES,
                                            GRAPHICS_CHOICES, "graphics protocol", &graphics, error)
                           : SC_OK;
    if (result == SC_OK) {
        result = terminal_open(request->own[PLAY_ASCII] != NULL, (graphics_protocol_t)graphics,
                               &tty, error);
    }
    if (result != SC_OK) {
        replay_destroy(replay);
        return result;
    }
    result = tui_open(replay, tty, options, &workbench, error);
    for (bool goes_on = result == SC_OK; goes_on;) {
        goes_on = tui_turn(workbench);
    }
    result = result == SC_OK ? tui_close(workbench, error) : result;
    terminal_close(tty);
    clearerr(stdout); /* a terminal that has hung up is no failure of ours */
    return result;
}

static int play_level(const cli_request_t *request) {
    sc_error error;
    replay_t *replay = NULL;
    tui_options_t options;
    if (cli_open(request, request->file, false, &replay, &error) != SC_OK ||
        read_options(request, replay, &options, &error) != SC_OK) {
        replay_destroy(replay);
        return cli_fail(&error);
    }
    char *exit_log = NULL;
    size_t size = 0;
    options.exit_log = open_memstream(&exit_log, &size);
    if (!options.exit_log) {
        replay_destroy(replay);
        sc_set_error(&error, SC_OUT_OF_MEMORY, "out of memory");
        return cli_fail(&error);
    }
    const sc_result result = play_in_terminal(request, replay, &options, &error);
    if (fclose(options.exit_log) == 0) {
        fputs(exit_log, stderr);
    }
    free(exit_log);
    return result == SC_OK ? STATUS_OK : cli_fail(&error);
}

/* Another terminal may replace a kept run at any time, so one under --level is read only once. */
static int play_main(const cli_request_t *request) {
    sc_error error;
    level_t *kept = NULL;
    if (request->level && archive_holds(request->file) &&
        level_load(request->file, NULL, &kept, &error) != SC_OK) {
        return cli_fail(&error);
    }
    cli_request_t with_recording = *request;
    with_recording.recording = kept;
    const int status = play_level(&with_recording);
    level_destroy(kept);
    return status;
}

const cli_command_t PLAY_COMMAND = {
    "play",
    "[FILE]",
    TR_LATER("play, rewind and tune a level in the terminal; ? lists the keys"),
    TAKES_SET | TAKES_VERSUS | TAKES_TICKS | TAKES_TICK | TAKES_LEVEL | TAKES_GUARD | TAKES_IMPORT,
    OPTIONS,
    COUNT_OF(OPTIONS),
    play_main,
};
