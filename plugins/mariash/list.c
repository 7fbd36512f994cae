/* The legal moves. validate.c comes to the same verdicts by its own route. */
#include "rules.h"
#include "table.h"

/* ---- Writing sets of moves to a page ---- */

/* The arguments that are on offer for one verb: bit N stands for N, or for none if N is 0. Those of
 * the next verb of move.h may follow in the next byte, and so on. */
typedef uint32_t argument_set;

enum { ARGUMENTS_PER_VERB = 8 };

_Static_assert((int)CONTRACT_END <= ARGUMENTS_PER_VERB, "the contracts must fit in a byte");

static argument_set only_argument(int argument) {
    return 1U << (unsigned)argument;
}

static argument_set followed_by(argument_set own, argument_set of_next_verbs) {
    return own | of_next_verbs << ARGUMENTS_PER_VERB;
}

/* A move as one word. One that is written byte by byte stalls whoever then copies it whole. */
typedef uint64_t packed_move;

_Static_assert(sizeof(packed_move) == sizeof(mariash_move), "a move must be one word");

/* Returns the move that has `value` in the byte at `offset`, and is otherwise zero. */
static packed_move with_byte(size_t offset, unsigned value) {
    uint8_t bytes[sizeof(packed_move)] = {0};
    bytes[offset] = 1;
    packed_move unit = 0;
    memcpy(&unit, bytes, sizeof unit);
    return unit * value;
}

#define WITH(member, value) with_byte(offsetof(mariash_move, member), value)

/* Each of these returns the move that a bit of a set stands for. */
typedef packed_move move_maker(uint8_t common, unsigned bit);

static packed_move move_with_argument(uint8_t first_verb, unsigned bit) {
    return WITH(verb, first_verb + bit / ARGUMENTS_PER_VERB) |
           WITH(argument, bit % ARGUMENTS_PER_VERB);
}

static packed_move move_with_card(uint8_t verb, unsigned bit) {
    return WITH(verb, verb) | WITH(argument, bit + 1);
}

static packed_move discard_with(card_id first, unsigned bit) {
    return WITH(verb, VERB_DISCARD_TALON) | WITH(discard_count, TALON_SIZE) |
           WITH(discards[0], first) | WITH(discards[1], bit + 1);
}

/* Counts one move for each bit of `set`, and makes only those that are on the page. */
static inline void offer_each(misdeal_page *page, move_maker *make, uint8_t common, uint32_t set) {
    misdeal_page rest = *page;
    for (; rest.total < rest.first && set != 0; rest.total++) {
        set &= set - 1;
    }
    for (; rest.total - rest.first < rest.capacity && set != 0; rest.total++) {
        const packed_move move = make(common, (unsigned)__builtin_ctz(set));
        memcpy((mariash_move *)rest.moves + (rest.total - rest.first), &move, sizeof move);
        set &= set - 1;
    }
    page->total = rest.total + (set != 0 ? (uint64_t)count_cards(set) : 0);
}

/* Offers every two of `cards`. Of so many pairs, most are off the page and are only counted. */
static void offer_discards(misdeal_page *page, card_set cards) {
    const uint64_t count = (uint64_t)count_cards(cards);
    const uint64_t page_end = page->first + page->capacity;
    for (uint64_t later = count - 1; cards != 0 && page->total < page_end; later--) {
        const card_id first = take_first_card(&cards);
        if (page->total + later <= page->first) {
            page->total += later;
        } else {
            offer_each(page, discard_with, first, cards);
        }
    }
    page->total = count * (count - 1) / 2;
}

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

static void offer(misdeal_page *page, uint8_t first_verb, argument_set arguments) {
    offer_each(page, move_with_argument, first_verb, arguments);
}

static void offer_cards(misdeal_page *page, uint8_t verb, card_set cards) {
    offer_each(page, move_with_card, verb, cards);
}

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
