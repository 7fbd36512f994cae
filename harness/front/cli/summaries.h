/* Telling the user what a search found and reached. */
#ifndef MISDEAL_CLI_SUMMARIES_H
#define MISDEAL_CLI_SUMMARIES_H

#include "front/json.h"

/* Print a finding with its files: as a result, or to standard error. */
void cli_print_finding(const misdeal_finding *finding);
void cli_note_finding(const misdeal_finding *finding);

/* Prints the totals of a summary, what it never reached, and how many findings it has. */
void cli_print_summary(const json_t *summary);

/* Prints how often each card, decision and verb of a summary was offered and played. */
void cli_print_coverage(const json_t *summary);

#endif
