/* The legal moves. validate.c comes to the same verdicts by its own route. */
#include "rules.h"
#include "table.h"

static void offer(misdeal_page *page, int verb, int argument) {
    const mariash_move move = {.verb = (uint8_t)verb, .argument = (uint8_t)argument};
    misdeal_offer(page, &move, sizeof move);
}

/* Counts one move for each of `cards`, which has `count`, and writes those that are on the page.
 * The card is the argument of `move`, or else its second discard. */
static inline void offer_each(misdeal_page *page, mariash_move move, card_set cards, int count) {
    misdeal_page rest = *page;
    page->total += (uint64_t)count;
    if (page->total <= rest.first) {
        return;
    }
    for (; rest.total < rest.first; rest.total++) {
        take_first_card(&cards);
    }
    while (rest.total - rest.first < rest.capacity && cards != 0) {
        const card_id card = take_first_card(&cards);
        const mariash_move next =
            move.discard_count == 0
                ? (mariash_move){.verb = move.verb, .argument = card}
                : (mariash_move){move.verb, 0, move.discard_count, {move.discards[0], card}};
        misdeal_offer(&rest, &next, sizeof next);
    }
}

static void offer_cards(misdeal_page *page, uint8_t verb, card_set cards) {
    offer_each(page, (mariash_move){.verb = verb}, cards, count_cards(cards));
}

static void offer_discards(const deal_state *deal, misdeal_page *page) {
    card_set cards = deal->hand[deal->declarer];
    if (deal->game_type == TYPE_TRUMP_GAME) {
        cards &= ~aces_and_tens();
    }
    for (int later = count_cards(cards) - 1; later > 0; later--) {
        const card_id first = take_first_card(&cards);
        offer_each(page, (mariash_move){VERB_DISCARD_TALON, 0, TALON_SIZE, {first}}, cards, later);
    }
}

static void offer_announcements(const deal_state *deal, misdeal_page *page) {
    const unsigned barred_parts = (deal->talon & trump_seven(deal)) != 0 ? PART_SEVEN : 0U;
    for (int contract = 1; contract < CONTRACT_END; contract++) {
        const contract_terms *terms = &mariash_contracts[contract];
        if (terms->game_type == TYPE_TRUMP_GAME && (terms->parts & barred_parts) == 0) {
            offer(page, VERB_ANNOUNCE_CONTRACT, contract);
        }
    }
    offer(page, VERB_DECLARE_OPEN_HAND, 0);
}

static void offer_doubles(const deal_state *deal, misdeal_page *page) {
    const uint8_t side = side_of_seat(deal, deal->to_move);
    for (int index = 0; index < deal->commitment_count; index++) {
        const commitment *bound = &deal->commitments[index];
        const bool is_owners_turn = bound->level % 2 == 1;
        if (bound->level < LEVEL_MAX && is_owners_turn == (side == side_of_owner(bound))) {
            offer(page, VERB_DOUBLE_COMMITMENT, bound->id);
        }
    }
}

static void offer_defense_contracts(const deal_state *deal, misdeal_page *page) {
    if (deal->to_move == deal->declarer || deal->commitment_count == COMMITMENTS_MAX) {
        return;
    }
    const int taken = deal->commitment_count > 1 ? deal->commitments[1].contract : 0;
    for (int contract = 1; contract < CONTRACT_END; contract++) {
        if (mariash_contracts[contract].game_type == TYPE_TRUMP_GAME && contract != taken) {
            offer(page, VERB_ANNOUNCE_DEFENSE_CONTRACT, contract);
        }
    }
}

/* Returns those of `cards` that are `wanted`, or all of them if none is. */
static card_set prefer(card_set cards, card_set wanted) {
    return (cards & wanted) != 0 ? cards & wanted : cards;
}

static card_set playable_cards(const deal_state *deal) {
    const card_set hand = deal->hand[deal->to_move];
    card_set cards = hand;
    if (deal->trick_count > 0) {
        const card_set followers = hand & cards_of_suit(suit_of(deal->trick[0]));
        cards = followers != 0 ? followers : prefer(hand, cards_of_suit(deal->trump));
        cards = prefer(cards, cards_that_beat(deal, deal->trick[winning_place(deal)]));
    }
    if (deal->game_type == TYPE_TRUMP_GAME) {
        cards &= ~(married_queens(hand) << 1U);
    }
    if ((cards & trump_seven(deal)) != 0 &&
        side_owns_part(deal, side_of_seat(deal, deal->to_move), PART_SEVEN)) {
        cards = prefer(cards, ~trump_seven(deal));
    }
    return cards;
}

void mariash_list(const void *state, misdeal_page *page) {
    const deal_state *deal = deal_of(state);
    switch (open_decision(deal)) {
    case DECISION_CHOOSE_TRUMP:
        offer_cards(page, VERB_CHOOSE_TRUMP, deal->hand[deal->to_move]);
        offer(page, VERB_CHOOSE_TRUMP_BLIND, 0);
        break;
    case DECISION_SELECT_GAME_TYPE:
        for (int type = deal->game_type + 1; type < TYPE_END; type++) {
            offer(page, VERB_SELECT_GAME_TYPE, type);
        }
        break;
    case DECISION_DISCARD:
        offer_discards(deal, page);
        break;
    case DECISION_RESPOND_TO_GAME_TYPE:
        offer(page, VERB_ACCEPT_GAME_TYPE, 0);
        offer(page, VERB_TAKE_TALON, 0);
        break;
    case DECISION_ANNOUNCE:
        offer_announcements(deal, page);
        break;
    case DECISION_RESPOND_TO_CONTRACTS:
        offer(page, VERB_ACCEPT_CONTRACTS, 0);
        offer_doubles(deal, page);
        offer_defense_contracts(deal, page);
        break;
    case DECISION_RESPOND_TO_OPEN_HAND:
        offer(page, VERB_RESPOND_TO_OPEN_HAND, RESPONSE_ACCEPT);
        offer(page, VERB_RESPOND_TO_OPEN_HAND, RESPONSE_REJECT);
        break;
    case DECISION_BIDDING:
        offer(page, VERB_ACCEPT_CONTRACTS, 0);
        offer_doubles(deal, page);
        break;
    case DECISION_LEAD:
    case DECISION_FOLLOW:
        offer_cards(page, VERB_PLAY_CARD, playable_cards(deal));
        break;
    case DECISION_NEXT_DEAL:
        offer(page, VERB_NEXT_DEAL, 0);
        break;
    default:
        break;
    }
}
