/* Telling the user about verdicts and findings, alike in every command. */
#ifndef MISDEAL_CLI_VERDICTS_H
#define MISDEAL_CLI_VERDICTS_H

#include "front/cli/arguments.h"
#include "front/common/verdict.h"

/* Prints a failure as a result, or an error to standard error. Prints nothing if all held. */
void cli_print_verdict(const char *file, const misdeal_verdict *verdict);

/* Prints a failure or an error to standard error, after `prefix`. */
void cli_note_verdict(const char *prefix, const char *file, const misdeal_verdict *verdict);

/* For a command that plays games and meets a fault: writes the history's game as a finding in
 * findings/, says so on standard error, and returns the exit status. */
misdeal_status cli_keep_finding(const cli_arguments *arguments, const misdeal_history *history,
                                const misdeal_fault *fault);

#endif
