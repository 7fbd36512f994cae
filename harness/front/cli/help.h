/* A command's `--help`. */
#ifndef MISDEAL_CLI_HELP_H
#define MISDEAL_CLI_HELP_H

#include "front/cli/arguments.h"

/* Prints the usage, the description, `count` flags and the examples. */
void cli_print_help(const cli_command *command, const cli_flag *flags, size_t count);

#endif
