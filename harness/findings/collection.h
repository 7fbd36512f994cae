/* What the files of this folder share. */
#ifndef MISDEAL_FINDINGS_COLLECTION_H
#define MISDEAL_FINDINGS_COLLECTION_H

#include "findings/findings.h"
#include "shrink/shrink.h"

/* The best trace of a fault that is held back. */
typedef struct findings_held {
    misdeal_fault fault;
    misdeal_circumstances circumstances;
    char *trace;
    bool is_set; /* it starts from a set position */
    char last_move[MISDEAL_SIGNATURE_MAX];
    double cpu_seconds;
    size_t host; /* the finding that lists it, from 1; or 0 */
} findings_held;

/* A trace that fails, and how. */
typedef struct findings_evidence {
    const char *trace;
    const misdeal_fault *fault;
    bool confirmed;
    bool is_behind; /* it goes past another fault first */
} findings_evidence;

struct misdeal_findings {
    misdeal_findings_settings settings;
    misdeal_finding *items;
    size_t count;
    size_t capacity;
    /* Known findings that no replay can show. They count once they are seen again. */
    misdeal_finding *unconfirmed_known;
    size_t unconfirmed_known_count;
    size_t unconfirmed_known_capacity;
    findings_held *held;
    size_t held_count, held_capacity;
    const misdeal_run_counts *counts; /* only once the run is over */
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

/* Returns the timeout for a trace that is expected to break `law`. */
double findings_timeout(const misdeal_findings *findings, misdeal_law law);

/* Returns the settings for shrinking a trace that shows `fault`. They point into it and into its
 * `signature`. */
misdeal_shrink_settings findings_shrinking(const misdeal_findings *findings,
                                           const misdeal_fault *fault,
                                           const misdeal_signature *signature);

/* Replays a trace in a fresh process. With a `wanted` finding, goes past other broken laws. */
misdeal_status findings_replay(const misdeal_findings *findings, const char *trace,
                               const misdeal_finding *wanted, misdeal_verdict *verdict);

/* Returns whether the finding has the fault's signature, apart from any `#` and what follows. */
bool findings_has_signature(const misdeal_finding *finding, const misdeal_fault *fault);

/* Gives a finding that was read the symptoms of its message, if its file does not list any. */
void findings_fill_in_symptoms(const misdeal_findings *findings, misdeal_finding *read);

/* Returns whether both break one check of one law. */
static inline bool findings_share_check(const misdeal_fault *left, const misdeal_fault *right) {
    return left->law == right->law && strcmp(left->check, right->check) == 0;
}

/* Adds a name to one of a finding's lists, unless it is there. What does not fit becomes `...`. */
void findings_list_add(char list[MISDEAL_NAMES_MAX], const char *name);

/* Returns whether a name is in such a list. */
bool findings_list_has(const char *list, const char *name);

/* ---- findings.c ---- */

/* Makes or improves the finding of a fault, and shrinks it. */
bool findings_keep(misdeal_findings *findings, findings_evidence shown, misdeal_text *error);

/* Replays a trace, and keeps the first fault that it shows and the one that was `seen`, which may
 * be null. */
bool findings_confirm(misdeal_findings *findings, const char *trace, const misdeal_fault *seen,
                      const misdeal_circumstances *circumstances, misdeal_text *error);

/* Writes a finding's lists into its files. */
bool findings_write_lists(const misdeal_finding *finding, misdeal_text *error);

/* ---- held.c ---- */

/* Returns whether faults are held back now. */
static inline bool findings_hold_back(const misdeal_findings *findings) {
    return findings->settings.holds_back && findings->counts == NULL;
}

/* Holds a fault back, unless a better trace of it is held. */
void findings_hold(misdeal_findings *findings, const char *trace, const misdeal_fault *fault,
                   const misdeal_circumstances *circumstances);

/* Returns the finding that is of a fault or lists it; or failing that, one of its check; or null.
 */
misdeal_finding *findings_host_of(const misdeal_findings *findings,
                                  const misdeal_fault_brief *brief);

/* Returns whether `fault` is no more than a second report of `cause`. */
bool findings_is_restated(const misdeal_findings *findings, const misdeal_fault_brief *cause,
                          const misdeal_fault *fault);

/* Returns what a replay's fault may be owed to among those that it went past, or null; and stores
 * how. */
const misdeal_fault_brief *findings_cause(const misdeal_findings *findings,
                                          const misdeal_verdict *verdict,
                                          misdeal_standing *standing);

/* ---- families.c ---- */

/* Returns the name by which a fault is listed as `also under`. */
misdeal_signature findings_label(const misdeal_fault *fault);

/* Returns whether two faults differ only in their card, rank or verb. */
bool findings_are_alike(const misdeal_fault *left, const misdeal_fault *right);

/* Returns whether a whole run might show `fault` to be one more name for that of a finding. */
bool findings_may_fold(const misdeal_findings *findings, const misdeal_finding *finding,
                       const misdeal_fault *fault);

/* Returns the finding that a held fault is one more name for, and stores in which of its lists it
 * belongs; or returns null. The run must be over. */
misdeal_finding *findings_fold(misdeal_findings *findings, const findings_held *held,
                               misdeal_finding_list *list);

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

/* Writes the last move of a trace, without its seat. */
void findings_last_move(const char *text, char move[MISDEAL_SIGNATURE_MAX]);

/* Returns the text of a finding, to free(), with this value for a key of its comment. Its checksum
 * holds if it did before. */
char *findings_text_with(const char *text, const char *key, const char *value);

/* Returns the text of a finding, to free(), with a replay command that names `file`. */
char *findings_text_moved(const char *text, const char *file);

/* Returns whether two crashes are in the same function. */
bool findings_have_same_site(const misdeal_fault *left, const misdeal_fault *right);

#endif
