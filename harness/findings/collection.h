/* What the files of this folder share. */
#ifndef MISDEAL_FINDINGS_COLLECTION_H
#define MISDEAL_FINDINGS_COLLECTION_H

#include "findings/findings.h"

struct misdeal_findings {
    misdeal_findings_settings settings;
    misdeal_finding *items;
    size_t count;
    size_t capacity;
    /* Known findings that no replay can show. They count once they are seen again. */
    misdeal_finding *unconfirmed_known;
    size_t unconfirmed_known_count;
    size_t unconfirmed_known_capacity;
    double cpu_seconds;
    bool uses_short_timeout; /* replays get the short timeout */
};

/* Returns whether a finding is of this fault: it has its signature and its symptoms. */
bool findings_is_of(const misdeal_finding *finding, const misdeal_fault *fault);

/* Returns the finding that is of the fault, or null. */
misdeal_finding *findings_find(misdeal_findings *findings, const misdeal_fault *fault);

/* Returns the place of the next finding, with no files yet. It counts once it is announced. */
misdeal_finding *findings_prepare(misdeal_findings *findings, const misdeal_fault *fault);

/* Counts the finding that was prepared, and reports it. */
void findings_announce(misdeal_findings *findings);

/* Adds a known finding, unless it has been. `read` is what its file says. */
void findings_add_known(misdeal_findings *findings, const misdeal_finding *read);

/* Replays a trace in a fresh process. With a `wanted` finding, goes past other broken laws. */
misdeal_status findings_replay(const misdeal_findings *findings, const char *trace,
                               const misdeal_finding *wanted, misdeal_verdict *verdict);

/* Returns whether the finding has the fault's signature, apart from any `#` and what follows. */
bool findings_has_signature(const misdeal_finding *finding, const misdeal_fault *fault);

/* Returns whether the fault killed the plugin. */
bool findings_is_fatal(const misdeal_fault *fault);

/* Gives a finding that was read the symptoms of its message, if its file does not list any. */
void findings_fill_in_symptoms(const misdeal_findings *findings, misdeal_finding *read);

/* Returns how many of the first `count` findings broke the check of `fault` and are not known. */
size_t findings_count_of_check(const misdeal_findings *findings, size_t count,
                               const misdeal_fault *fault);

/* ---- Files ---- */

/* Returns the number of moves in the first trace of `text`, and writes its game's name to `game`,
 * which may be null. What cannot be read has no moves and no name. */
uint64_t findings_count_moves(const char *text, misdeal_text *game);

/* Unless none of `others` has the finding's signature, gives it an ending that none has. */
void findings_distinguish(misdeal_finding *finding, const misdeal_finding *const *others,
                          size_t count);

/* Sets the finding's `file` to a place in `folder` that is free. */
bool findings_name_file(misdeal_finding *finding, const char *folder, misdeal_text *error);

/* Returns whether both files of a finding may be replaced: nobody has edited them. */
bool findings_may_replace(const misdeal_finding *finding);

/* Returns the text of a finding with another signature, to free(). Its checksum holds if it did
 * before. */
char *findings_text_signed(const char *text, const char *signature);

/* Returns the text of a finding, to free(), with a replay command that names `file`. */
char *findings_text_moved(const char *text, const char *file);

/* Returns whether two crashes are in the same function. */
bool findings_have_same_site(const misdeal_fault *left, const misdeal_fault *right);

#endif
