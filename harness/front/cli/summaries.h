/* Telling the user what a search found and reached. */
#ifndef MISDEAL_CLI_SUMMARIES_H
#define MISDEAL_CLI_SUMMARIES_H

#include "findings/findings.h"
#include "front/cli/arguments.h"
#include "front/output/json.h"

/* Returns a finding with its files, on a few lines, to free(). */
char *cli_describe_finding(const misdeal_finding *finding);

/* Print a finding with its files: as a result, or to standard error. */
void cli_print_finding(const misdeal_finding *finding);
void cli_note_finding(const misdeal_finding *finding);

/* Print the two halves of that, for a search that goes on: at once the fault and where it is kept,
 * and at the end the files with their lengths, which are final only then. */
void cli_announce_finding(const misdeal_finding *finding);
void cli_print_finding_files(const misdeal_finding *finding);

/* Returns a fault with its whole trace, to free(), for when no file could take that. */
char *cli_describe_unwritten(const char *trace, const misdeal_fault *fault);

/* Returns the flag `--coverage`. */
cli_flag cli_coverage_flag(bool *with_coverage);

/* Prints the totals of a summary, what it never reached, and how many findings it has; and before
 * that, if wanted, how often each card, decision and verb was offered and played. */
void cli_print_summary(const json_t *summary, bool with_coverage);

#endif
