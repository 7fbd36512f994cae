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

/* ---- What a move must do: movement.c, turn.c, game.c, stakes.c and points.c ---- */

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

/* Adds a clause about one wrong path to a reason, and returns false. misdeal tells faults apart by
 * the paths that a message names, so a promise goes on to name all that are wrong. */
MISDEAL_PRINTF(2, 3)
__attribute__((cold)) bool mariash_name_wrong(misdeal_text *reason, const char *format, ...);

/* Returns the cards of its suit that are stronger than `card`. */
static inline card_set stronger_in_suit(const deal_state *deal, card_id card) {
    enum {
        OVER_TEN = 1U << ACE,
        OVER_KING = OVER_TEN | 1U << TEN,
        OVER_QUEEN = OVER_KING | 1U << KING,
        OVER_JACK = OVER_QUEEN | 1U << QUEEN,
        OVER_NINE = OVER_JACK | 1U << JACK,
        OVER_EIGHT = OVER_NINE | 1U << NINE,
        OVER_SEVEN = OVER_EIGHT | 1U << EIGHT
    };
    static const uint8_t with_trumps[RANK_COUNT] = {
        [SEVEN] = OVER_SEVEN, [EIGHT] = OVER_EIGHT, [NINE] = OVER_NINE, [JACK] = OVER_JACK,
        [QUEEN] = OVER_QUEEN, [KING] = OVER_KING,   [TEN] = OVER_TEN};
    const card_set stronger = deal->trump != NO_SUIT ? cards_of_ranks(with_trumps[rank_of(card)])
                                                     : ~(only_card(card) - 1) << 1U;
    return stronger & cards_of_suit(suit_of(card));
}

/* Returns the cards that cannot take a trick in which `card` lies. */
static inline card_set held_down_by(const deal_state *deal, card_id card) {
    const card_set of_other_suits = suit_of(card) == deal->trump ? ALL_CARDS : 0;
    return (cards_of_suit(suit_of(card)) | of_other_suits) & ~stronger_in_suit(deal, card);
}

/* Returns the cards that would take the trick in progress, after its first `count`: 1 or 2. */
static inline card_set overtakers(const deal_state *deal, int count) {
    const card_id lead = deal->trick[0];
    return (cards_of_suit(suit_of(lead)) | cards_of_suit(deal->trump)) &
           ~(held_down_by(deal, lead) | held_down_by(deal, deal->trick[count - 1]));
}

/* Returns the card of a move that plays one. */
static inline card_id card_played(const misdeal_step *step) {
    return ((const mariash_move *)step->move)->argument;
}

/* Returns whether a move that plays a card empties the hand. */
static inline bool is_last_card(const misdeal_step *step) {
    return deal_of(step->before)->hand[step->seat] == only_card(card_played(step));
}

/* Returns the seat that takes the trick that a move completes, or 0 if it completes none. */
static inline misdeal_seat trick_taker(const misdeal_step *step) {
    /* How far after the third seat the taker sits, by whether the third and the second overtook. */
    static const uint8_t places_after[2][2] = {{1, 2}, {0, 0}};
    const deal_state *before = deal_of(step->before);
    if (before->trick_count != 2) {
        return 0;
    }
    const bool second = has_card(overtakers(before, 1), before->trick[1]);
    const bool third = has_card(overtakers(before, 2), card_played(step));
    return seat_after(step->seat, places_after[third][second]);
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
