/* A finding as a file: its name, and the comment that it opens with. */
#ifndef MISDEAL_FINDINGS_FILE_H
#define MISDEAL_FINDINGS_FILE_H

#include "findings/findings.h"

/* Returns the number of moves in the first trace of `text`, and writes its game's name to `game`,
 * which may be null. What cannot be read has no moves and no name. */
uint64_t misdeal_trace_measure(const char *text, misdeal_text *game);

/* Returns the length of a finding's signature without any `#` and what follows. */
size_t misdeal_signature_length(const char *signature);

/* Unless none of `others` has the finding's signature, gives it an ending that none has. */
void misdeal_finding_distinguish(misdeal_finding *finding, const misdeal_finding *const *others,
                                 size_t count);

/* Sets the finding's `file` to a place in `folder` that is free. */
bool misdeal_finding_name(misdeal_finding *finding, const char *folder, misdeal_text *error);

/* Returns whether both files of a finding may be replaced: nobody has edited them. */
bool misdeal_finding_may_give_way(const misdeal_finding *finding);

/* Returns the path of the scenario that belongs to `file`, to free(). */
char *misdeal_scenario_path(const char *file);

/* Returns what `file` is to hold, to free(): `trace` under a comment that describes `fault`. */
char *misdeal_finding_text(const misdeal_findings_settings *settings, const char *file,
                           const char *trace, const misdeal_fault *fault, bool confirmed);

/* Returns such a text with another signature, to free(). Its checksum holds if it did before. */
char *misdeal_finding_text_signed(const char *text, const char *signature);

#endif
