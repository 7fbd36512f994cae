/* What `record` and `sim` share: the flags that set up a match between bots. */
#ifndef MISDEAL_CLI_MATCH_H
#define MISDEAL_CLI_MATCH_H

#include "front/cli/arguments.h"
#include "front/output/json.h"
#include "tools/match.h"

/* Returns the flag `--bot`. */
cli_flag cli_bot_flag(const char **names);

/* Returns the flag `--max-moves`, and gives its target the default. */
cli_flag cli_max_moves_flag(misdeal_match *match);

/* Loads the game that is the first operand, reads the bots (null for `random`), chooses the seed
 * and makes the history. Prints the error if it cannot. */
bool cli_match_open(misdeal_match *match, cli_arguments *arguments, const char *bots);

/* Adds to a result the laws that a match does not check, and returns it. */
json_t *cli_match_with_unchecked(const misdeal_match *match, json_t *result);

/* Reports how the match ended, unless well, frees it, and returns the exit status. */
misdeal_status cli_match_close(misdeal_match *match, const cli_arguments *arguments,
                               misdeal_status status, const misdeal_fault *fault);

#endif
