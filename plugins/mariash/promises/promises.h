/* The promises: a second account of the rules, which each move is held against.
 *
 * Nothing here includes rules.h or contracts.h, and the numbers of the rules are written out again
 * on purpose: a slip in an effect must not be able to reach its own check.
 *
 * Between them the promises on effects account for every stored path after every move, so a move
 * that changes something that it should have left alone breaks one too. */
#ifndef MARIASH_PROMISES_H
#define MARIASH_PROMISES_H

#include "../move.h"

typedef bool promise_function(const misdeal_step *step, misdeal_breach *breach);

/* ---- course.c: what a move must do ---- */

/* Cards go where the move sends them, and no others move. */
promise_function mariash_promise_cards;
/* The phase, the step, the seat to move and those who have responded. */
promise_function mariash_promise_turn;
/* The dealer, the declarer, the game type and trump. */
promise_function mariash_promise_game;
/* The commitments with their levels, and the Open Hand. */
promise_function mariash_promise_commitments;
/* Tricks, marriages and points. */
promise_function mariash_promise_points;

/* ---- payments.c ---- */

promise_function mariash_promise_payments;

/* ---- derived.c ---- */

/* The chooser, the sides' points and the winners. */
promise_function mariash_promise_derived_paths;

/* ---- offers.c: exactly what must be listed ---- */

promise_function mariash_promise_selection_offers;
promise_function mariash_promise_contract_offers;
promise_function mariash_promise_trick_duties;

/* ---- secrets.c: what each seat may see ---- */

promise_function mariash_promise_views;
promise_function mariash_promise_discreet_events;

/* ---- What the promises share ---- */

/* Returns how strong `card` is in the trick in progress. It is 0 for a card that cannot take it. */
static inline int force_in_trick(const deal_state *deal, card_id card) {
    static const uint8_t with_trumps[RANK_COUNT] = {
        [SEVEN] = 1, [EIGHT] = 2, [NINE] = 3, [JACK] = 4,
        [QUEEN] = 5, [KING] = 6,  [TEN] = 7,  [ACE] = 8};
    const int force = deal->trump != NO_SUIT ? with_trumps[rank_of(card)] : rank_of(card) + 1;
    if (suit_of(card) == deal->trump) {
        return RANK_COUNT + force;
    }
    return suit_of(card) == suit_of(deal->trick[0]) ? force : 0;
}

/* A trick that a move completes. `taker` is 0 if it completes none. */
typedef struct full_trick {
    card_id played_by[SEAT_END];
    misdeal_seat taker;
} full_trick;

static inline full_trick trick_completed_by(const misdeal_step *step) {
    const deal_state *before = deal_of(step->before);
    const mariash_move *move = step->move;
    full_trick trick = {.taker = 0};
    if (move->verb != VERB_PLAY_CARD || before->trick_count != 2) {
        return trick;
    }
    trick.played_by[seat_after(step->seat, 1)] = before->trick[0];
    trick.played_by[seat_after(step->seat, 2)] = before->trick[1];
    trick.played_by[step->seat] = move->argument;
    int strongest = 0;
    for (misdeal_seat seat = 1; seat != SEAT_END; seat++) {
        const int force = force_in_trick(before, trick.played_by[seat]);
        trick.taker = force > strongest ? seat : trick.taker;
        strongest = force > strongest ? force : strongest;
    }
    return trick;
}

/* Returns whether a contract has "seven" in its name. */
static inline bool names_seven(uint8_t contract) {
    return contract == CONTRACT_SEVEN || contract == CONTRACT_HUNDRED_SEVEN;
}

/* Returns whether a contract has "hundred" in its name. */
static inline bool names_hundred(uint8_t contract) {
    return contract == CONTRACT_HUNDRED || contract == CONTRACT_HUNDRED_SEVEN;
}

/* Returns whether the declarer, or else the defence, has announced a contract that `fits`. */
static inline bool has_announced(const deal_state *deal, bool declarer, bool (*fits)(uint8_t)) {
    bool found = false;
    for (int index = 0; index < deal->commitment_count; index++) {
        found |= (index == 0) == declarer && fits(deal->commitments[index].contract);
    }
    return found;
}

#endif
