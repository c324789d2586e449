/* Picks the command, and sees that its output got where it was going. */
#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/name_lookup.h"
#include "cli/help.h"
#include "level/level.h"
#include "platform/file.h"

static const cli_command_t *const COMMANDS[] = {
    &PLAY_COMMAND,    &RENDER_COMMAND, &TRACE_COMMAND, &WHY_COMMAND,
    &DIFF_COMMAND,    &CHECK_COMMAND,  &AUDIT_COMMAND, &SWEEP_COMMAND,
    &METRICS_COMMAND, &PARAMS_COMMAND, &NEW_COMMAND,   &EXPORT_COMMAND,
};

/* The command that is nearest to a word, which it may miss by `suggestion->distance`. */
static const cli_command_t *nearest_command(sc_suggestion *suggestion) {
    const cli_command_t *nearest = COMMANDS[0];
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        sc_suggest(suggestion, COMMANDS[i]->name);
        nearest = strcmp(suggestion->nearest, COMMANDS[i]->name) == 0 ? COMMANDS[i] : nearest;
    }
    return nearest;
}

static void help_with(const char *topic) {
    sc_suggestion suggestion = {.typed = topic};
    const cli_command_t *command = nearest_command(&suggestion);
    if (suggestion.is_close) {
        help_with_command(command);
    } else {
        help_with_program(COMMANDS, COUNT_OF(COMMANDS));
    }
}

/* A word that is no command is a level to play, unless it names none and looks like no path. */
static int dispatch(int argc, char **argv) {
    const char *word = argc > 1 ? argv[1] : "--";
    if (!strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help")) {
        help_with(argc > 2 ? argv[2] : "");
        return STATUS_OK;
    }
    sc_suggestion suggestion = {.typed = word};
    const cli_command_t *command = nearest_command(&suggestion);
    if (suggestion.distance == 0) {
        return cli_run(command, argc - 1, argv + 1);
    }
    bool is_level = word[0] == '-' || strpbrk(word, "./") || access(word, F_OK) == 0;
    for (size_t i = 0; level_built_in_name(i); i++) {
        is_level = is_level || sc_same_name(word, level_built_in_name(i));
        sc_suggest(&suggestion, level_built_in_name(i));
    }
    if (!is_level) {
        sc_error error;
        sc_unknown_name(&suggestion, "command or level", &error);
        return cli_fail(&error);
    }
    return cli_run(&PLAY_COMMAND, argc, argv);
}

int main(int argc, char **argv) {
    if (!setlocale(LC_CTYPE, "") || strcmp(nl_langinfo(CODESET), "UTF-8") != 0) {
        setlocale(LC_CTYPE, "C.UTF-8");
    }
    /* A write that fails is an error to report, and a file to clear away, not a sudden death. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    cli_choose_language(argc, argv);
    const int status = dispatch(argc, argv);
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return status;
    }
    if (errno != EPIPE && status != STATUS_TROUBLE) { /* `| head` needs no comment */
        cli_warn("cannot write to standard output: %s", errno_text(errno));
    }
    return STATUS_TROUBLE;
}
