/* Reading a command line against a table of flags, with getopt_long. */
#ifndef MISDEAL_CLI_FLAGS_H
#define MISDEAL_CLI_FLAGS_H

#include "front/cli/arguments.h"

enum { CLI_FLAG_MAX = 48 };

/* Stores each flag of `arguments->words` in its target, and the rest as operands. */
bool cli_read_flags(const cli_flag *flags, size_t count, cli_arguments *arguments,
                    misdeal_text *error);

#endif
