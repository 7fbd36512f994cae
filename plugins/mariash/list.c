/* The legal moves. validate.c comes to the same verdicts by its own route. */
#include "paging.h"
#include "rules.h"
#include "table.h"

/* ---- What the rules allow ---- */

static argument_set higher_types(const deal_state *deal) {
    return only_argument(TYPE_END) - only_argument(deal->game_type + 1);
}

static card_set discardable_cards(const deal_state *deal) {
    const card_set hand = deal->hand[deal->declarer];
    return deal->game_type == TYPE_TRUMP_GAME ? hand & ~aces_and_tens() : hand;
}

static argument_set trump_contracts_without(unsigned parts) {
    argument_set contracts = 0;
    for (int contract = 1; contract < CONTRACT_END; contract++) {
        const contract_terms *terms = &mariash_contracts[contract];
        if (terms->game_type == TYPE_TRUMP_GAME && (terms->parts & parts) == 0) {
            contracts |= only_argument(contract);
        }
    }
    return contracts;
}

static argument_set declarer_contracts(const deal_state *deal) {
    return trump_contracts_without((deal->talon & trump_seven(deal)) != 0 ? PART_SEVEN : 0U);
}

static argument_set defense_contracts(const deal_state *deal) {
    if (deal->phase == PHASE_BIDDING || deal->to_move == deal->declarer ||
        deal->commitment_count == COMMITMENTS_MAX) {
        return 0;
    }
    const int taken = deal->commitment_count > 1 ? deal->commitments[1].contract : 0;
    return trump_contracts_without(0) & ~only_argument(taken);
}

static argument_set doubles(const deal_state *deal) {
    const uint8_t side = side_of_seat(deal, deal->to_move);
    argument_set ids = 0;
    for (int index = 0; index < deal->commitment_count; index++) {
        const commitment *bound = &deal->commitments[index];
        const bool is_owners_turn = bound->level % 2 == 1;
        const bool is_its_turn = is_owners_turn == (side == side_of_owner(bound));
        const bool can_rise = bound->level < LEVEL_MAX;
        ids |= (argument_set)(is_its_turn & can_rise) << bound->id;
    }
    return ids;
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
        cards = prefer(cards, cards_that_take_over(deal));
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

/* ---- The list ---- */

static void offer_outside_tricks(const deal_state *deal, misdeal_page *page) {
    const argument_set bare = only_argument(0);
    switch (open_decision(deal)) {
    case DECISION_CHOOSE_TRUMP:
        offer_cards(page, VERB_CHOOSE_TRUMP, deal->hand[deal->to_move]);
        offer(page, VERB_CHOOSE_TRUMP_BLIND, bare);
        break;
    case DECISION_SELECT_GAME_TYPE:
        offer(page, VERB_SELECT_GAME_TYPE, higher_types(deal));
        break;
    case DECISION_DISCARD:
        offer_discards(page, discardable_cards(deal));
        break;
    case DECISION_RESPOND_TO_GAME_TYPE: /* accept, or take the talon */
        offer(page, VERB_ACCEPT_GAME_TYPE, followed_by(bare, bare));
        break;
    case DECISION_ANNOUNCE: /* a contract, or an Open Hand */
        offer(page, VERB_ANNOUNCE_CONTRACT, followed_by(declarer_contracts(deal), bare));
        break;
    case DECISION_RESPOND_TO_CONTRACTS:
    case DECISION_BIDDING:
        offer(page, VERB_ACCEPT_CONTRACTS,
              followed_by(bare, followed_by(doubles(deal), defense_contracts(deal))));
        break;
    case DECISION_RESPOND_TO_OPEN_HAND:
        offer(page, VERB_RESPOND_TO_OPEN_HAND,
              only_argument(RESPONSE_ACCEPT) | only_argument(RESPONSE_REJECT));
        break;
    case DECISION_NEXT_DEAL:
        offer(page, VERB_NEXT_DEAL, bare);
        break;
    default:
        break;
    }
}

void mariash_list(const void *state, misdeal_page *page) {
    const deal_state *deal = deal_of(state);
    if (deal->phase == PHASE_PLAYING_TRICKS) {
        offer_cards(page, VERB_PLAY_CARD, playable_cards(deal));
    } else {
        offer_outside_tricks(deal, page);
    }
}
