/* The state of a match of Mariash. docs/mariash.md has the rules.
 * Every array with an element for each seat is indexed by the seat, and leaves element 0 unused. */
#ifndef MARIASH_STATE_H
#define MARIASH_STATE_H

#include "cards.h"

enum {
    SEAT_COUNT = 3,
    SEAT_END,
    ALL_SEATS = 7, /* as a misdeal_seat_set */

    DEALS_MAX = 100,
    DEAL_MOVES_MAX = 63, /* `next_deal` included; tests/mariash/test_tree.c works it out */
    PACKET_SIZE = 5,
    PACKET_CARD_BITS = 6,
    TALON_SIZE = 2,
    TRICKS_PER_DEAL = 10,
    COMMITMENTS_MAX = 3,
    LEVEL_MAX = 4,

    /* The rules have no cap. These lie beyond all that play can reach, and keep a score that a
     * trace sets from overflowing. */
    PAYMENT_MAX = 20000,
    STARTING_SCORE_MAX = 500000000,
    SCORE_MAX = STARTING_SCORE_MAX + DEALS_MAX * PAYMENT_MAX
};

enum {
    PHASE_CHOOSING_TRUMP = 1,
    PHASE_GAME_SELECTION,
    PHASE_CONTRACT_SELECTION,
    PHASE_BIDDING,
    PHASE_PLAYING_TRICKS,
    PHASE_SCORING,
    PHASE_END
};

enum { NO_STEP, STEP_SELECT, STEP_DISCARD, STEP_RESPOND, STEP_ANNOUNCE, STEP_OPEN_HAND, STEP_END };

/* From low to high. */
enum { NO_TYPE, TYPE_TRUMP_GAME, TYPE_MISERE, TYPE_SLAM, TYPE_END };

enum {
    CONTRACT_GAME = 1,
    CONTRACT_SEVEN,
    CONTRACT_HUNDRED,
    CONTRACT_HUNDRED_SEVEN,
    CONTRACT_MISERE,
    CONTRACT_SLAM,
    CONTRACT_END
};

enum { NO_SIDE, SIDE_DECLARER, SIDE_DEFENSE, SIDE_END };

/* Clockwise from the declarer. */
enum { ROLE_DECLARER = 1, ROLE_DEFENDER_1, ROLE_DEFENDER_2, ROLE_END };

enum { NO_OPEN_HAND, OPEN_HAND_PENDING, OPEN_HAND_ACCEPTED, OPEN_HAND_REJECTED, OPEN_HAND_END };

enum { NO_RESPONSE, RESPONSE_ACCEPT, RESPONSE_REJECT, RESPONSE_END };

/* A contract that somebody has announced. It binds the owner's whole side. */
typedef struct commitment {
    uint8_t id; /* its place in the list, from 1 */
    uint8_t contract;
    uint8_t owner; /* a role */
    uint8_t level;
    uint8_t multiplier;
    uint8_t last_doubled_by; /* a side */
} commitment;

/* All that `next_deal` starts afresh. */
typedef struct deal_state {
    card_set hand[SEAT_END];
    card_set won[SEAT_END];
    card_set talon;
    card_set table; /* the trump card, while it is out of the chooser's hand */
    int32_t payment[SEAT_END];
    uint8_t tricks[SEAT_END];
    uint8_t points[SEAT_END];
    uint8_t marriages[SEAT_END]; /* sets of suits: bit 0 is HEARTS */
    uint8_t open_hand_response[SEAT_END];

    card_id packet[PACKET_SIZE]; /* from the bottom up */
    uint8_t packet_count;
    card_id trick[SEAT_COUNT]; /* the lead first */
    uint8_t trick_count;
    commitment commitments[COMMITMENTS_MAX];
    uint8_t commitment_count;

    uint8_t number; /* in the match, from 1 */
    uint8_t phase;
    uint8_t step;
    uint8_t game_type;
    uint8_t trump;
    uint8_t open_hand;
    misdeal_seat dealer;
    misdeal_seat declarer;
    misdeal_seat to_move;
    misdeal_seat_set responded;
} deal_state;

/* Where the cards of a deck go. The chooser gets those that are not named. Hosts copy and compare
 * states all the time, and this is far smaller than the deck. */
typedef struct layout {
    card_set next_hand; /* of the seat after the chooser */
    card_set dealer_hand;
    uint32_t packet; /* PACKET_CARD_BITS for each card, with the bottom one lowest */
} layout;

typedef struct match_state {
    deal_state deal;
    int32_t score[SEAT_END];

    /* The rest is fixed by the seed and the options. */
    uint64_t shuffle_key;
    uint8_t deal_count;
    misdeal_seat first_dealer;
    uint8_t fixed_deal_count;
    layout fixed_deals[DEALS_MAX];
} match_state;

/* Returns the deal in progress, of a state that the host passes. */
static inline const deal_state *deal_of(const void *state) {
    return &((const match_state *)state)->deal;
}

/* Returns the card at `index`, from the bottom, of a layout's packet. */
static inline card_id packet_card(const layout *cards, int index) {
    return (card_id)((cards->packet >> (unsigned)(index * PACKET_CARD_BITS)) %
                     (1U << PACKET_CARD_BITS));
}

/* Returns the seat `steps` places clockwise from `seat`. `steps` is 0 to SEAT_COUNT. */
static inline misdeal_seat seat_after(misdeal_seat seat, int steps) {
    return (misdeal_seat)(seat + steps > SEAT_COUNT ? seat + steps - SEAT_COUNT : seat + steps);
}

static inline misdeal_seat chooser_of(const deal_state *deal) {
    return seat_after(deal->dealer, 1);
}

static inline uint8_t side_of_seat(const deal_state *deal, misdeal_seat seat) {
    return seat == deal->declarer ? SIDE_DECLARER : SIDE_DEFENSE;
}

static inline uint8_t side_of_owner(const commitment *bound) {
    return bound->owner == ROLE_DECLARER ? SIDE_DECLARER : SIDE_DEFENSE;
}

static inline uint8_t other_side(uint8_t side) {
    return side == SIDE_DECLARER ? SIDE_DEFENSE : SIDE_DECLARER;
}

/* Returns the set of marriages that holds `suit` alone, or the empty set for NO_SUIT. */
static inline uint8_t only_suit(uint8_t suit) {
    return (uint8_t)((1U << suit) >> 1U);
}

static inline int tricks_played(const deal_state *deal) {
    return deal->tricks[1] + deal->tricks[2] + deal->tricks[3];
}

/* Returns the card at `place`, from 0, of the trick in progress, or 0 if none lies there yet. */
static inline card_id card_in_trick(const deal_state *deal, int place) {
    return (card_id)(deal->trick[place] * (place < deal->trick_count));
}

/* Returns the cards of the trick in progress. Between moves there are at most two. */
static inline card_set cards_in_trick(const deal_state *deal) {
    return only_card(card_in_trick(deal, 0)) | only_card(card_in_trick(deal, 1));
}

/* Returns the cards that have been played in this deal. */
static inline card_set cards_played(const deal_state *deal) {
    return deal->won[1] | deal->won[2] | deal->won[3] | cards_in_trick(deal);
}

/* Returns the seat that led, or is about to lead, to the trick in progress. */
static inline misdeal_seat leader_of(const deal_state *deal) {
    return seat_after(deal->to_move, SEAT_COUNT - deal->trick_count);
}

static inline bool is_over(const match_state *match) {
    return match->deal.phase == PHASE_SCORING && match->deal.number == match->deal_count;
}

#endif
