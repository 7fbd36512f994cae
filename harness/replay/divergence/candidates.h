/* Candidates: ways in which the recorded position may differ from the present one.
 *
 * A candidate is a few facts to add or take away, and so a number by which the hash would change.
 * It need not make sense alone. If some candidates add up to the difference of the two hashes, then
 * their facts, with those that cancel struck out, are the difference of the two positions. */
#ifndef MISDEAL_REPLAY_DIVERGENCE_CANDIDATES_H
#define MISDEAL_REPLAY_DIVERGENCE_CANDIDATES_H

#include "replay/divergence/sums.h"
#include "replay/divergence/survey.h"

typedef struct misdeal_edit {
    const misdeal_slot *slot;
    int64_t item;
    uint32_t place; /* 0 unless the slot is ordered */
    bool adds;
} misdeal_edit;

/* All zero but for `survey` and `limit` is an empty list. */
typedef struct misdeal_candidates {
    misdeal_survey *survey;
    uint32_t limit; /* further candidates are dropped, so propose the likeliest first */
    uint32_t count;
    uint64_t *sums;
    size_t *edit_ends; /* a candidate's edits start where those of the one before end */
    misdeal_edit *edits;
    size_t edit_count;
    size_t sum_capacity, end_capacity, edit_capacity;
    uint64_t open_sum; /* of the edits since the last proposal */
} misdeal_candidates;

/* ---- Building one: edit, then propose. ---- */

/* Adds a fact, or takes one away. `place` is ignored unless the slot is ordered. */
void misdeal_edit_fact(misdeal_candidates *list, const misdeal_slot *slot, uint32_t place,
                       int64_t item, bool adds);

/* Makes the edits that turn what a slot holds now into `items`. */
void misdeal_edit_slot(misdeal_candidates *list, const misdeal_slot *slot, misdeal_items items);

/* As misdeal_edit_slot, for a scalar. */
void misdeal_edit_scalar(misdeal_candidates *list, const misdeal_slot *slot, int64_t item);

/* Adds to a number, wrapping round as a faulty build might. */
void misdeal_edit_number(misdeal_candidates *list, const misdeal_slot *slot, int64_t change);

/* Makes a candidate of the edits since the last one, unless they change nothing. */
void misdeal_propose(misdeal_candidates *list);

/* Frees what the list holds. */
void misdeal_candidates_clear(misdeal_candidates *list);

/* ---- The kinds. docs/divergence.md states their ranges. ---- */

enum { MISDEAL_NEAR_RANGE = 10, MISDEAL_FAR_RANGE = 250, MISDEAL_TOP_PLACES = 2 };

/* Single facts near to the present ones. */
void misdeal_propose_near(misdeal_candidates *list);

/* Single facts further off: too many to try four at a time. */
void misdeal_propose_far(misdeal_candidates *list);

/* Several facts that tend to go wrong together, such as those of a draw. */
void misdeal_propose_slips(misdeal_candidates *list);

/* That some of the fields that the move changed are as they were, and that a record is missing:
 * also too many to try four at a time. */
void misdeal_propose_omissions(misdeal_candidates *list);

#endif
