/* `--junit`, alike in every command. */
#ifndef MISDEAL_CLI_JUNIT_FLAG_H
#define MISDEAL_CLI_JUNIT_FLAG_H

#include "front/cli/arguments.h"
#include "front/common/junit.h"

/* Returns the flag. */
cli_flag cli_junit_flag(const char **path);

/* Returns the outcome that stands for a status. */
front_junit_outcome cli_junit_outcome(misdeal_status status);

/* Adds a trace's verdict as a case of the class GAME.replay. Accepts a null report. */
void cli_junit_add_verdict(front_junit *report, const char *file, const misdeal_verdict *verdict,
                           double seconds);

/* Writes the report and frees it, unless it is null. Prints the error if it cannot. */
misdeal_status cli_junit_finish(front_junit *report, const char *path);

#endif
