/* What is true of every position. They are strict enough that play can go on from any position that
 * meets them, since the shrinker and `exact` traces make positions that no game has reached.
 *
 * Each may rely on those before it in the table of invariants.c. */
#ifndef MARIASH_INVARIANTS_H
#define MARIASH_INVARIANTS_H

#include "../by_seat.h"
#include "../move.h"

typedef bool invariant_function(const void *state, misdeal_text *reason);

/* ---- ranges.c ---- */

/* Makes the state safe to read. */
invariant_function mariash_invariant_ranges;

/* ---- zones.c ---- */

/* Every card is in exactly one place. */
invariant_function mariash_invariant_census;
/* Each place has as many cards as the course of the deal has left there. */
invariant_function mariash_invariant_sizes;

/* ---- phases.c ---- */

/* The phase, the step, the seat to move and those who have responded fit together. */
invariant_function mariash_invariant_turn;
/* So do the game type, trump, the card on the table and the talon. */
invariant_function mariash_invariant_trump;
/* Play goes on exactly until the deal is decided. */
invariant_function mariash_invariant_end_of_play;

/* ---- stakes.c ---- */

/* The Open Hand fits the phase and the defenders' responses. */
invariant_function mariash_invariant_open_hand;
/* The commitments are such as can have been announced and doubled. */
invariant_function mariash_invariant_commitments;

/* ---- scores.c ---- */

/* Each seat's points are those of its cards and marriages. */
invariant_function mariash_invariant_points;
/* Payments and scores sum to 0, and are within their limits. */
invariant_function mariash_invariant_money;

#endif
