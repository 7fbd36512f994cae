/* Telling the user about verdicts and findings, alike in every command. */
#ifndef MISDEAL_CLI_VERDICTS_H
#define MISDEAL_CLI_VERDICTS_H

#include "front/cli/arguments.h"
#include "front/json.h"

/* Room for what cli_describe_verdict writes. */
enum {
    CLI_VERDICT_TEXT_MAX = MISDEAL_FILE_PATH_MAX + MISDEAL_MESSAGE_MAX + 2 * MISDEAL_DETAIL_MAX
};

/* Writes a failure or an error as "FILE:LINE: move 47, p1 pass: what is wrong", then its detail. */
void cli_describe_verdict(const char *file, const misdeal_verdict *verdict, misdeal_text *text);

/* Prints a failure as a result, or an error to standard error. Prints nothing if all held. */
void cli_print_verdict(const char *file, const misdeal_verdict *verdict);

/* Prints a failure or an error to standard error, after `prefix`. */
void cli_note_verdict(const char *prefix, const char *file, const misdeal_verdict *verdict);

/* Returns "ok", "failed" or "error". */
const char *cli_status_name(misdeal_status status);

/* Returns the object that `replay --json` prints for a trace. */
json_t *cli_verdict_json(const char *file, const misdeal_verdict *verdict);

/* For a command that plays games and meets a fault: writes the journal's game as a finding in
 * findings/, says so on standard error, and returns the exit status. */
misdeal_status cli_keep_finding(const cli_arguments *arguments, const misdeal_journal *journal,
                                const misdeal_fault *fault);

#endif
