/* What the commands share: their options, opening a run, and reporting trouble. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "base/error.h"
#include "replay/replay.h"
#include "view/options.h"
#include "view/text.h"

enum {
    STATUS_OK,
    STATUS_DIFFERENT, /* a check failed, or two runs differ */
    STATUS_TROUBLE
};

/* ---- Commands -------------------------------------------------------------------------------- */

/* The groups of shared options that a command can take. All take --lang and --help. */
enum {
    TAKES_SET = 1 << 0,
    TAKES_VERSUS = 1 << 1,
    TAKES_TICKS = 1 << 2,
    TAKES_TICK = 1 << 3,
    TAKES_LEVEL = 1 << 4,
    TAKES_GUARD = 1 << 5,
    TAKES_IMPORT = 1 << 6, /* --hero, --scale, --up and --textures */
    TAKES_FILES = 1 << 7   /* more than one FILE */
};

enum {
    MAX_OWN_OPTIONS = 16
};

/* One use of one of a command's own options. */
typedef struct given_option {
    size_t row;
    const char *value;
} given_option_t;

/* A command line, parsed. */
typedef struct cli_request {
    char *const *files;
    int file_count;
    const char *file; /* the first, or the default level */

    /* The command's own options, in the order of its table: the value, "" for a switch that was
     * given, and NULL for one that was not. */
    const char *own[MAX_OWN_OPTIONS];
    const given_option_t *given; /* every use, in order: for one that can be repeated */
    size_t given_count;

    setting_list_t settings, versus;
    int32_t first, last; /* --ticks; see cli_range */
    int32_t tick;        /* --tick, or NO_TICK */
    const char *level;   /* these are as typed, or NULL */
    const char *guard;
    const char *hero, *scale, *up, *textures;

    const level_t *recording; /* for --level, if it is not to be read from the file each time */
} cli_request_t;

typedef struct cli_command {
    const char *name;
    const char *operands; /* "[FILE]" */
    const char *summary;
    unsigned shared; /* TAKES_ bits */
    const option_spec_t *options;
    size_t option_count;
    int (*main)(const cli_request_t *request); /* gives the exit status */
} cli_command_t;

/* Each is defined in the file of its name, and has a row in main.c. */
extern const cli_command_t PLAY_COMMAND, RENDER_COMMAND, TRACE_COMMAND, WHY_COMMAND, DIFF_COMMAND,
    CHECK_COMMAND, AUDIT_COMMAND, PARAMS_COMMAND, NEW_COMMAND, EXPORT_COMMAND, SWEEP_COMMAND,
    METRICS_COMMAND;

/* A command's own options, then the shared ones that it takes. */
option_table_t cli_options_of(const cli_command_t *command);

/* Looks ahead for --lang, so that it holds for a mistake or a --help that comes before it. */
void cli_choose_language(int argc, char **argv);

/* Parses the arguments that follow argv[0] and runs the command. */
int cli_run(const cli_command_t *command, int argc, char **argv);

/* ---- Opening a run --------------------------------------------------------------------------- */

/* Loads a file under the request's --level, --hero, --scale and --up. Prints nothing. */
sc_result cli_load(const cli_request_t *request, const char *file, level_t **level,
                   sc_error *error);

/* The parameters as the file's run leaves them, sliders included, or with no file the defaults;
 * then --set. `level` gets the file's, or NULL. */
sc_result cli_load_params(const cli_request_t *request, level_t **level, sc_params *params,
                          sc_error *error);

/* Loads a file and starts its run, under --set and --versus, and prints any warnings. Only
 * the terminal needs more than a forward-only run. */
sc_result cli_open(const cli_request_t *request, const char *file, bool forward_only,
                   replay_t **replay, sc_error *error);

/* --ticks, or else the whole run. */
typedef struct tick_range {
    int32_t first, last;
} tick_range_t;

sc_result cli_range(const cli_request_t *request, const replay_t *replay, tick_range_t *range,
                    sc_error *error);

/* Warns if the ticks played so far have departed from the file's recorded hashes. */
void cli_warn_of_desync(const char *file, const replay_t *replay);

/* Writes a line with the command that opens this run in the terminal, paused at a tick. */
void cli_put_play_hint(FILE *out, const cli_request_t *request, const char *file, int32_t tick);

/* NAME=VALUE */
short_string_t cli_setting(sc_setting setting);

/* ---- Commands that take a while -------------------------------------------------------------- */

/* Ctrl-C and the like are then noted, and only a second one kills. */
void cli_catch_interruptions(void);
bool cli_is_interrupted(void);

/* Dies of the signal that was noted, if any, so that a calling script stops too. */
void cli_pass_on_interruption(void);

/* By a clock that never goes back. */
double cli_seconds(void);

/* For a terminal: a line on standard error, which the next replaces. */
void cli_show_progress(const char *line);
void cli_clear_progress(void);

/* ---- Messages, on standard error, with people's text kept as text ---------------------------- */

/* Writes a plot if `drawn` is SC_OK, warns of any font that it lacked, and releases it. */
struct figure;
sc_result cli_finish_plot(struct figure *figure, sc_result drawn, const char *path,
                          sc_error *error);

/* Prints the error and returns STATUS_TROUBLE. */
int cli_fail(const sc_error *error);

/* One line each; only the first puts the program's name before it. */
void cli_warn(const char *format, ...) SC_PRINTF(1, 2);
void cli_note(const char *line);

#endif
