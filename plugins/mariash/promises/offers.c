/* What must be listed, and nothing else. With the laws that tie `validate` to the list, this also
 * catches a rule that is wrong in both. */
#include "menu.h"
#include "promises.h"

/* ---- Dealing, trump, the game type and the talon ---- */

static void write_selection_menu(const deal_state *deal, menu *wanted) {
    if (deal->phase == PHASE_SCORING) {
        allow(wanted, VERB_NEXT_DEAL, 0);
    } else if (deal->phase == PHASE_CHOOSING_TRUMP) {
        allow_cards(wanted, VERB_CHOOSE_TRUMP, deal->hand[deal->to_move]);
        allow(wanted, VERB_CHOOSE_TRUMP_BLIND, 0);
    } else if (deal->step == STEP_SELECT) {
        for (int type = TYPE_SLAM; type > deal->game_type; type--) {
            allow(wanted, VERB_SELECT_GAME_TYPE, type);
        }
    } else {
        allow(wanted, VERB_ACCEPT_GAME_TYPE, 0);
        allow(wanted, VERB_TAKE_TALON, 0);
    }
}

static bool offers_selection(const void *state, misdeal_text *reason) {
    const deal_state *deal = deal_of(state);
    if (deal->step == STEP_DISCARD) {
        const card_set kept = deal->trump != NO_SUIT ? cards_of_rank(ACE) | cards_of_rank(TEN) : 0;
        return mariash_offers_discards(state, deal->hand[deal->to_move] & ~kept, reason);
    }
    menu wanted = {.count = 0};
    write_selection_menu(deal, &wanted);
    return mariash_offers_menu(state, &wanted, reason);
}

bool mariash_promise_selection_offers(const misdeal_step *step, misdeal_breach *breach) {
    const deal_state *after = deal_of(step->after);
    /* No move leads to a match's first position, so its own first move answers for it. */
    if (deal_of(step->before)->phase == PHASE_CHOOSING_TRUMP &&
        !offers_selection(step->before, breach->reason)) {
        return false;
    }
    const bool applies = after->phase <= PHASE_GAME_SELECTION ||
                         (after->phase == PHASE_SCORING && after->to_move != 0);
    return !applies || offers_selection(step->after, breach->reason);
}

/* ---- Contracts and doubling ---- */

static const uint8_t trump_contracts[] = {CONTRACT_GAME, CONTRACT_SEVEN, CONTRACT_HUNDRED,
                                          CONTRACT_HUNDRED_SEVEN};

static void write_response_menu(const deal_state *deal, menu *wanted) {
    /* Whether the next double is for the owner's side, by the level. */
    static const bool owner_doubles[] = {false, true, false, true};
    const bool is_declarer = deal->to_move == deal->declarer;
    allow(wanted, VERB_ACCEPT_CONTRACTS, 0);
    for (int index = 0; index < deal->commitment_count; index++) {
        const uint8_t level = deal->commitments[index].level;
        const bool is_own = (index == 0) == is_declarer;
        if (level < sizeof owner_doubles && owner_doubles[level] == is_own) {
            allow(wanted, VERB_DOUBLE_COMMITMENT, index + 1);
        }
    }
    const int defense_count = deal->commitment_count - 1;
    if (is_declarer || deal->phase == PHASE_BIDDING || defense_count == 2) {
        return;
    }
    for (size_t index = 0; index < sizeof trump_contracts; index++) {
        if (defense_count == 0 || deal->commitments[1].contract != trump_contracts[index]) {
            allow(wanted, VERB_ANNOUNCE_DEFENSE_CONTRACT, trump_contracts[index]);
        }
    }
}

static void write_contract_menu(const deal_state *deal, menu *wanted) {
    if (deal->step == STEP_RESPOND) {
        write_response_menu(deal, wanted);
    } else if (deal->step == STEP_OPEN_HAND) {
        allow(wanted, VERB_RESPOND_TO_OPEN_HAND, RESPONSE_ACCEPT);
        allow(wanted, VERB_RESPOND_TO_OPEN_HAND, RESPONSE_REJECT);
    } else {
        const bool seven_is_gone = has_card(deal->talon, CARD_OF(deal->trump, SEVEN));
        for (size_t index = 0; index < sizeof trump_contracts; index++) {
            if (!seven_is_gone || !names_seven(trump_contracts[index])) {
                allow(wanted, VERB_ANNOUNCE_CONTRACT, trump_contracts[index]);
            }
        }
        allow(wanted, VERB_DECLARE_OPEN_HAND, 0);
    }
}

static bool offers_contracts(const void *state, misdeal_text *reason) {
    menu wanted = {.count = 0};
    write_contract_menu(deal_of(state), &wanted);
    if (mariash_offers_menu(state, &wanted, reason)) {
        return true;
    }
    const deal_state *deal = deal_of(state);
    if (deal->step == STEP_RESPOND) {
        misdeal_text_add(reason,
                         " (the sides double in turn, the owner's second, four times at most");
        for (int index = 0; index < deal->commitment_count; index++) {
            misdeal_text_format(reason, "; c%d is at level %d", index + 1,
                                deal->commitments[index].level);
        }
        misdeal_text_add(reason, ")");
    }
    return false;
}

bool mariash_promise_contract_offers(const misdeal_step *step, misdeal_breach *breach) {
    const uint8_t phase = deal_of(step->after)->phase;
    return (phase != PHASE_CONTRACT_SELECTION && phase != PHASE_BIDDING) ||
           offers_contracts(step->after, breach->reason);
}

/* ---- Trick duties ---- */

/* Returns the cards with which a follower does as many of its duties as it can. */
static card_set dutiful_cards(const deal_state *deal) {
    const card_set duties_in_order[] = {cards_of_suit(suit_of(deal->trick[0])),
                                        cards_of_suit(deal->trump),
                                        overtakers(deal, deal->trick_count)};
    card_set cards = deal->hand[deal->to_move];
    for (size_t index = 0; index < sizeof duties_in_order / sizeof(card_set); index++) {
        const card_set able = cards & duties_in_order[index];
        cards = able != 0 ? able : cards;
    }
    return cards;
}

static card_set allowed_cards(const deal_state *deal) {
    const card_set hand = deal->hand[deal->to_move];
    card_set cards = deal->trick_count == 0 ? hand : dutiful_cards(deal);
    if (deal->trump == NO_SUIT) {
        return cards;
    }
    const card_set waiting_kings = (hand & cards_of_rank(QUEEN)) << (KING - QUEEN);
    cards &= ~waiting_kings;
    const card_set without_seven = cards & ~only_card(CARD_OF(deal->trump, SEVEN));
    if (without_seven != cards && without_seven != 0 &&
        has_announced(deal, deal->to_move == deal->declarer, names_seven)) {
        return without_seven;
    }
    return cards;
}

/* Adds the duties that narrow the hand of the seat to move, and returns false. */
static bool name_duties(const deal_state *deal, misdeal_text *reason) {
    const card_set hand = deal->hand[deal->to_move];
    const card_set dutiful = deal->trick_count == 0 ? hand : dutiful_cards(deal);
    misdeal_text_format(reason, " (p%d ", deal->to_move);
    if (deal->trick_count == 0) {
        misdeal_text_add(reason, "leads");
    } else {
        const bool follows = (hand & cards_of_suit(suit_of(deal->trick[0]))) != 0;
        const bool trumps = (hand & cards_of_suit(deal->trump)) != 0;
        misdeal_text_add(reason, follows  ? "must follow suit"
                                 : trumps ? "cannot follow suit, so must trump"
                                          : "can neither follow suit nor trump");
        if (follows || trumps) {
            const bool overtakes = (dutiful & overtakers(deal, deal->trick_count)) != 0;
            misdeal_text_add(reason, overtakes ? ", and must overtake" : ", and cannot overtake");
        }
    }
    const card_set held_back = dutiful & ~allowed_cards(deal);
    if ((held_back & cards_of_rank(KING)) != 0) {
        misdeal_text_add(reason, "; the King of a marriage waits for its Queen");
    }
    if ((held_back & cards_of_rank(SEVEN)) != 0) {
        misdeal_text_add(reason, "; an announced seven is kept while another card will do");
    }
    return misdeal_refuse(reason, ")");
}

bool mariash_promise_trick_duties(const misdeal_step *step, misdeal_breach *breach) {
    const deal_state *after = deal_of(step->after);
    return after->phase != PHASE_PLAYING_TRICKS ||
           mariash_offers_plays(step->after, allowed_cards(after), breach->reason) ||
           name_duties(after, breach->reason);
}
