/* A collection of findings, as the files of this folder share it. */
#ifndef MISDEAL_FINDINGS_COLLECTION_H
#define MISDEAL_FINDINGS_COLLECTION_H

#include <misdeal/harness/findings.h>

struct misdeal_findings {
    misdeal_findings_settings settings;
    misdeal_finding *items;
    size_t count;
    size_t capacity;
    double cpu_seconds;
};

/* Returns the finding that has the fault's signature, or null. */
misdeal_finding *findings_find(misdeal_findings *findings, const misdeal_fault *fault);

/* Returns the place of the next finding, with no files yet. It counts once it is announced. */
misdeal_finding *findings_prepare(misdeal_findings *findings, const misdeal_fault *fault);

/* Counts the finding that was prepared, and reports it. */
void findings_announce(misdeal_findings *findings);

/* Replays a trace in a fresh process. With a `signature`, goes past other broken laws. */
misdeal_status findings_replay(const misdeal_findings *findings, const char *trace,
                               const char *signature, misdeal_verdict *verdict);

/* Returns whether the fault's signature is `wanted`. */
bool findings_has_signature(const misdeal_fault *fault, const char *wanted);

/* Returns whether the fault killed the plugin. */
bool findings_is_fatal(const misdeal_fault *fault);

#endif
