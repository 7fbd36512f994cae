/* Telling the user how two builds differ. `file` is the trace in which they do, or null if that is
 * a fresh game. */
#ifndef MISDEAL_CLI_DIFFERENCES_H
#define MISDEAL_CLI_DIFFERENCES_H

#include "front/output/json.h"
#include "tools/diff/diff.h"

/* Returns the difference in words, to free(). */
char *cli_describe_difference(const char *file, const misdeal_difference *difference);

/* Returns the shrunk trace with `words` as its comment, to free(). */
char *cli_difference_trace(const misdeal_difference *difference, const char *words);

/* Returns the object that `diff --json` prints for the difference, with its `trace`. */
json_t *cli_difference_json(const char *file, const misdeal_difference *difference,
                            const char *trace);

#endif
