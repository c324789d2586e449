/* --help, made from the same tables that the parser reads. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/cli.h"

void help_with_program(const cli_command_t *const *commands, size_t count);
void help_with_command(const cli_command_t *command);

#endif
