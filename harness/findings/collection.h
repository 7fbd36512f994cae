/* A collection of findings, as the files of this folder share it. */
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
    bool hurries; /* replays get the hasty timeout */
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

/* Gives a new finding its signature and its file. If an earlier run left one for the same fault,
 * takes that over, with its trace if it still fails. */
bool findings_place(const misdeal_findings *findings, misdeal_finding *finding,
                    misdeal_text *error);

/* Returns how many of the first `count` findings broke the check of `fault` and are not known. */
size_t findings_count_of_check(const misdeal_findings *findings, size_t count,
                               const misdeal_fault *fault);

/* If several findings are worded like the one that was prepared, lists it with the last of them. */
void findings_group(misdeal_findings *findings, misdeal_finding *prepared);

#endif
