/* --help, made from the same tables that the parser reads. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/cli.h"

enum {
    MAX_OPTIONS = MAX_OWN_OPTIONS + 16
};

/* Lists a command's own options, then the shared ones that it takes, and returns how many. */
size_t list_options(const cli_command_t *command, const cli_option_t *options[MAX_OPTIONS]);

void help_with_program(const cli_command_t *const *commands, size_t count);
void help_with_command(const cli_command_t *command);

#endif
