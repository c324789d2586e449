/* Picks the command, and sees that its output got where it was going. */
#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/names.h"
#include "cli/help.h"

static const cli_command *const COMMANDS[] = {
    &PLAY_COMMAND, &RENDER_COMMAND, &TRACE_COMMAND,  &WHY_COMMAND,
    &DIFF_COMMAND, &CHECK_COMMAND,  &PARAMS_COMMAND, &NEW_COMMAND,
};

enum {
    LIKELY_SLIP = 2 /* letters by which a word may differ from a command, and be taken for it */
};

static const cli_command *find_command(const char *name) {
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (sc_same_name(name, COMMANDS[i]->name)) {
            return COMMANDS[i];
        }
    }
    return NULL;
}

/* A word that is no command is a level to play, unless it looks like a mistyped command. */
static sc_result check_not_mistyped(const char *word, sc_error *error) {
    sc_suggestion suggestion = {.typed = word};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        sc_suggest(&suggestion, COMMANDS[i]->name);
    }
    if (word[0] == '-' || suggestion.distance > LIKELY_SLIP || access(word, F_OK) == 0) {
        return SC_OK;
    }
    return sc_unknown_name(&suggestion, "command", error);
}

static int dispatch(int argc, char **argv) {
    const char *word = argc > 1 ? argv[1] : "--";
    if (!strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help")) {
        const cli_command *topic = argc > 2 ? find_command(argv[2]) : NULL;
        if (topic) {
            help_with_command(topic);
        } else {
            help_with_program(COMMANDS, COUNT_OF(COMMANDS));
        }
        return STATUS_OK;
    }
    const cli_command *command = find_command(word);
    if (command) {
        return cli_run(command, argc - 1, argv + 1);
    }
    sc_error error;
    if (check_not_mistyped(word, &error) != SC_OK) {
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

    const int status = dispatch(argc, argv);
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return status;
    }
    if (errno != EPIPE && status != STATUS_TROUBLE) { /* `| head` needs no comment */
        cli_say("cannot write to standard output: %s", strerror(errno));
    }
    return STATUS_TROUBLE;
}
