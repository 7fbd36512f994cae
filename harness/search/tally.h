/* Coverage as workers gather it: in shared memory, to be added to the run's. */
#ifndef MISDEAL_SEARCH_TALLY_H
#define MISDEAL_SEARCH_TALLY_H

#include <misdeal/harness/coverage.h>

/* Returns empty coverage like `model` that stays shared with later children. */
misdeal_coverage *misdeal_coverage_share(const misdeal_coverage *model);

/* Adds the counts of `part`, which is of the same plugin. */
void misdeal_coverage_add(misdeal_coverage *whole, const misdeal_coverage *part);

#endif
