/* Reporting verdicts, alike in every command: as text, and with `--junit`. */
#ifndef MISDEAL_FRONT_CLI_VERDICTS_H
#define MISDEAL_FRONT_CLI_VERDICTS_H

#include "front/cli/arguments.h"
#include "front/output/junit.h"
#include "front/output/verdict.h"

/* Prints a failure as a result, or an error to standard error. Prints nothing if all held. */
void cli_print_verdict(const char *file, const misdeal_verdict *verdict);

/* Prints a failure or an error to standard error, after `prefix`. */
void cli_note_verdict(const char *prefix, const char *file, const misdeal_verdict *verdict);

/* ---- JUnit ---- */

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
