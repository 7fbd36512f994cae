/* A finding as a file: its name, and the comment that it opens with. */
#ifndef MISDEAL_SHARED_FINDING_FILE_H
#define MISDEAL_SHARED_FINDING_FILE_H

#include <misdeal/harness/findings.h>

/* Returns the number of moves in the first trace of `text`, and writes its game's name to `game`,
 * which may be null. What cannot be read has no moves and no name. */
uint64_t misdeal_trace_measure(const char *text, misdeal_text *game);

/* Sets the finding's `file` to its place in `folder`. That is free, or holds the same signature. */
bool misdeal_finding_name(misdeal_finding *finding, const char *folder, misdeal_text *error);

/* Returns the path of the scenario that belongs to `file`, to free(). */
char *misdeal_scenario_path(const char *file);

/* Returns what `file` is to hold, to free(): `trace` under a comment that describes `fault`. */
char *misdeal_finding_text(const misdeal_findings_settings *settings, const char *file,
                           const char *trace, const misdeal_fault *fault, bool confirmed);

/* Writes that text to `file`, whose name misdeal chose. */
bool misdeal_finding_write(const misdeal_findings_settings *settings, const char *file,
                           const char *trace, const misdeal_fault *fault, bool confirmed,
                           misdeal_text *error);

#endif
