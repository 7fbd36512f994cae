/* Coverage as workers gather it: in shared memory, to be added to the run's. */
#ifndef MISDEAL_SEARCH_TALLY_H
#define MISDEAL_SEARCH_TALLY_H

#include <misdeal/harness/coverage.h>

/* Returns empty coverage like `model` that stays shared with later children. */
misdeal_coverage *misdeal_coverage_share(const misdeal_coverage *model);

/* As misdeal_coverage_note_offer, for `count` moves. */
void misdeal_coverage_note_offers(misdeal_coverage *coverage, const misdeal_move_class *offered,
                                  uint32_t count);

/* Adds the counts of `part`, which is of the same plugin. */
void misdeal_coverage_add(misdeal_coverage *whole, const misdeal_coverage *part);

/* Returns the counters and stores how many there are, for moving counts between programs. */
uint64_t *misdeal_coverage_counters(misdeal_coverage *coverage, size_t *count);

#endif
