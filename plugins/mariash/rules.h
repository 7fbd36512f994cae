/* The rules' effects, and what they share. The promises never include this file.
 * Each effect is made by the seat to move, and is valid. */
#ifndef MARIASH_RULES_H
#define MARIASH_RULES_H

#include "contracts.h"
#include "events.h"
#include "move.h"

/* ---- dealing.c ---- */

/* Returns where the cards of a deck, in dealing order, go. */
layout mariash_lay_out(const card_id deck[DECK_SIZE]);

/* Passes the deal to the next seat, which deals. */
void mariash_next_deal(match_state *match, misdeal_events *events);

/* ---- selection.c: trump, the game type and the talon ---- */

void mariash_choose_trump(deal_state *deal, card_id card, misdeal_events *events);
void mariash_choose_trump_blind(deal_state *deal, misdeal_events *events);
void mariash_select_game_type(deal_state *deal, uint8_t type, misdeal_events *events);
void mariash_discard(deal_state *deal, const card_id cards[TALON_SIZE], misdeal_events *events);
void mariash_accept_game_type(deal_state *deal, misdeal_events *events);
void mariash_take_talon(deal_state *deal, misdeal_events *events);

/* ---- commitments.c: contracts, doubling and the Open Hand ---- */

/* Ends game selection, and opens contract selection or the bidding. */
void mariash_open_contracts(deal_state *deal, misdeal_events *events);

/* Serves the declarer and the defence alike. */
void mariash_announce(deal_state *deal, uint8_t contract, misdeal_events *events);
void mariash_double(deal_state *deal, uint8_t id, misdeal_events *events);
void mariash_accept_contracts(deal_state *deal, misdeal_events *events);
void mariash_declare_open_hand(deal_state *deal, misdeal_events *events);
void mariash_respond_to_open_hand(match_state *match, uint8_t response, misdeal_events *events);

/* ---- tricks.c ---- */

enum { POINTS_PER_CARD = 10, LAST_TRICK_POINTS = 10, MARRIAGE_POINTS = 20 };

void mariash_play_card(match_state *match, card_id card, misdeal_events *events);

/* Returns the cards that would take a trick from `card`, which is taking it now. */
static inline card_set cards_that_beat(const deal_state *deal, card_id card) {
    /* The ranks above each rank, with SEVEN as the lowest bit. A trump game moves the ten up. */
    static const uint8_t higher_ranks[2][RANK_COUNT] = {
        {0xfe, 0xfc, 0xf8, 0xf0, 0xe0, 0xc0, 0x80, 0},
        {0xfe, 0xfc, 0xf8, 0x80, 0xe8, 0xc8, 0x88, 0}};
    const card_set suit = cards_of_suit(suit_of(card));
    const uint8_t ranks = higher_ranks[deal->game_type == TYPE_TRUMP_GAME][rank_of(card)];
    return (cards_of_ranks(ranks) & suit) | (cards_of_suit(deal->trump) & ~suit);
}

/* Returns the place, from 0, of the card that is taking the trick. There must be a lead. */
static inline int winning_place(const deal_state *deal) {
    int best = 0;
    for (int place = 1; place < deal->trick_count; place++) {
        const bool beats = has_card(cards_that_beat(deal, deal->trick[best]), deal->trick[place]);
        best += beats * (place - best); /* `place` if it beats, without a branch to mispredict */
    }
    return best;
}

/* Returns the cards with which the next seat would be taking the trick. There must be a lead. */
static inline card_set cards_that_take_over(const deal_state *deal) {
    const card_id latest = deal->trick[deal->trick_count - 1];
    const card_set over_lead = cards_that_beat(deal, deal->trick[0]);
    const card_set over_latest =
        has_card(over_lead, latest) ? cards_that_beat(deal, latest) : ALL_CARDS;
    return over_lead & over_latest;
}

/* Returns the seven of trumps as a set, which is empty if there is no trump. */
static inline card_set trump_seven(const deal_state *deal) {
    return cards_of_suit(deal->trump) & cards_of_rank(SEVEN);
}

/* Returns the queens of `cards` whose kings are there too. */
static inline card_set married_queens(card_set cards) {
    return cards & cards_of_rank(QUEEN) & (cards >> 1U);
}

/* Returns what a marriage in `suit` scores. */
static inline int marriage_points(const deal_state *deal, uint8_t suit) {
    return suit == deal->trump ? 2 * MARRIAGE_POINTS : MARRIAGE_POINTS;
}

/* Returns what the seat to move would score at once by playing `card`. */
static inline int points_for_playing(const deal_state *deal, card_id card) {
    const bool marries = deal->game_type == TYPE_TRUMP_GAME &&
                         has_card(married_queens(deal->hand[deal->to_move]), card);
    return marries ? marriage_points(deal, suit_of(card)) : 0;
}

/* Returns a side's points, all marriages included. */
static inline int side_points(const deal_state *deal, uint8_t side) {
    const int declarer = deal->points[deal->declarer];
    return side == SIDE_DECLARER ? declarer
                                 : deal->points[1] + deal->points[2] + deal->points[3] - declarer;
}

/* ---- payment.c ---- */

/* What became of the trump seven in the tenth trick. All zero if it was not played there. */
typedef struct last_seven {
    misdeal_seat played_by;
    bool took_the_trick;
} last_seven;

/* Settles the deal, and enters the phase `scoring`. */
void mariash_settle(match_state *match, last_seven seven, misdeal_events *events);

#endif
