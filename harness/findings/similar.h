/* What keeps one fault that is met through many cards or verbs from flooding or slowing a run. */
#ifndef MISDEAL_FINDINGS_SIMILAR_H
#define MISDEAL_FINDINGS_SIMILAR_H

#include "findings/findings.h"

/* Of one check, this many findings that are worded alike are printed in full, this many hangs get
 * the whole timeout, and this many findings are shrunk. */
enum {
    MISDEAL_ALIKE_FINDING_MAX = 4,
    MISDEAL_PATIENT_HANG_MAX = 4,
    MISDEAL_SHRUNK_FINDING_MAX = 8
};

/* Returns the share of `timeout` after which a hang is suspected. */
double misdeal_hasty_timeout(double timeout);

/* Returns whether a hang needs no more than the hasty timeout: it has a finding, or its callback
 * has several that fail the run. */
bool misdeal_findings_know_hang(const misdeal_findings *findings, const misdeal_fault *hang);

#endif
