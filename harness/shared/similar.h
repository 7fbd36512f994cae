/* Telling that a new signature is most likely an old fault, met through one more card or verb. */
#ifndef MISDEAL_SHARED_SIMILAR_H
#define MISDEAL_SHARED_SIMILAR_H

#include <misdeal/harness/findings.h>

/* A check gets this many findings whose messages are worded alike, and this many in all. */
enum { MISDEAL_ALIKE_FINDING_MAX = 4, MISDEAL_CHECK_FINDING_MAX = 8 };

/* If the check that `fault` broke has all the findings that it gets, adds the fault's subject to
 * the `similar` list of one of them, and returns true. */
bool misdeal_fold_if_similar(misdeal_finding *findings, size_t count, const misdeal_fault *fault);

#endif
