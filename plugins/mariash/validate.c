/* Judging a move. Each refusal starts with the name of the rule, which docs/mariash.md lists, and
 * tells the seat nothing that it cannot see. */
#include "rules.h"
#include "table.h"

#define AT(decision) (1U << (unsigned)(decision))

/* The decisions that each verb answers, and how to say so. */
static const struct occasion {
    unsigned decisions;
    const char *rule;
} occasions[VERB_END] = {
    [VERB_CHOOSE_TRUMP] = {AT(DECISION_CHOOSE_TRUMP), "trump is chosen at the start of a deal"},
    [VERB_CHOOSE_TRUMP_BLIND] = {AT(DECISION_CHOOSE_TRUMP),
                                 "trump is chosen at the start of a deal"},
    [VERB_SELECT_GAME_TYPE] = {AT(DECISION_SELECT_GAME_TYPE),
                               "a game type is selected after choosing trump or taking the talon"},
    [VERB_DISCARD_TALON] = {AT(DECISION_DISCARD), "the discard follows the choice of a game type"},
    [VERB_ACCEPT_GAME_TYPE] = {AT(DECISION_RESPOND_TO_GAME_TYPE),
                               "a game type is accepted in answer to the discard"},
    [VERB_TAKE_TALON] = {AT(DECISION_RESPOND_TO_GAME_TYPE),
                         "the talon is taken in answer to the discard"},
    [VERB_ANNOUNCE_CONTRACT] =
        {AT(DECISION_ANNOUNCE),
         "only the declarer announces a contract, to open contract selection"},
    [VERB_DECLARE_OPEN_HAND] = {AT(DECISION_ANNOUNCE),
                                "an Open Hand opens contract selection, before any contract"},
    [VERB_ACCEPT_CONTRACTS] = {AT(DECISION_RESPOND_TO_CONTRACTS) | AT(DECISION_BIDDING),
                               "commitments are accepted once announced, and before the tricks"},
    [VERB_DOUBLE_COMMITMENT] = {AT(DECISION_RESPOND_TO_CONTRACTS) | AT(DECISION_BIDDING),
                                "commitments are doubled once announced, and before the tricks"},
    [VERB_ANNOUNCE_DEFENSE_CONTRACT] = {AT(DECISION_RESPOND_TO_CONTRACTS),
                                        "a defence contract answers a contract in a trump game"},
    [VERB_RESPOND_TO_OPEN_HAND] = {AT(DECISION_RESPOND_TO_OPEN_HAND), "no Open Hand is pending"},
    [VERB_PLAY_CARD] = {AT(DECISION_LEAD) | AT(DECISION_FOLLOW),
                        "cards are played only in the tricks"},
    [VERB_NEXT_DEAL] = {AT(DECISION_NEXT_DEAL), "the next deal follows the payment"},
};

/* By the seat to move. These and the occasions are most of all refusals, so they are not formatted.
 */
static const char *const out_of_turn[SEAT_END] = {
    "the match is over", "wrong seat: it is p1's turn", "wrong seat: it is p2's turn",
    "wrong seat: it is p3's turn"};

static bool refuse_occasion(const deal_state *deal, uint8_t verb, misdeal_text *reason) {
    misdeal_text_add(reason, "wrong phase: ");
    if (reason == NULL || reason->truncated) {
        return false;
    }
    misdeal_text_add(reason, occasions[verb].rule);
    misdeal_text_add(reason, "; this is ");
    misdeal_text_add(reason, mariash_phase_words[deal->phase - 1]);
    if (deal->step != NO_STEP) {
        misdeal_text_add(reason, ", step ");
        misdeal_text_add(reason, mariash_step_words[deal->step - 1]);
    }
    return false;
}

static bool holds(const deal_state *deal, card_id card, misdeal_text *reason) {
    if (has_card(deal->table, card)) {
        return misdeal_refuse(reason, "not in hand: %s lies on the table as the trump card",
                              card_name(card));
    }
    return has_card(deal->hand[deal->to_move], card) ||
           misdeal_refuse(reason, "not in hand: p%d does not hold %s", deal->to_move,
                          card_name(card));
}

static bool may_select(const deal_state *deal, uint8_t type, misdeal_text *reason) {
    return type > deal->game_type ||
           misdeal_refuse(reason, "must outrank: whoever takes the talon selects a type above %s",
                          mariash_type_words[deal->game_type - 1]);
}

static bool may_discard(const deal_state *deal, const mariash_move *move, misdeal_text *reason) {
    if (move->discard_count != TALON_SIZE) {
        return misdeal_refuse(reason, "two different cards: the talon takes two, not %d",
                              move->discard_count);
    }
    if (move->discards[0] == move->discards[1]) {
        return misdeal_refuse(reason, "two different cards: %s is named twice",
                              card_name(move->discards[0]));
    }
    for (int index = 0; index < TALON_SIZE; index++) {
        const card_id card = move->discards[index];
        if (!holds(deal, card, reason)) {
            return false;
        }
        if (deal->game_type == TYPE_TRUMP_GAME && has_card(aces_and_tens(), card)) {
            return misdeal_refuse(reason, "no ace or ten: a trump game keeps %s out of the talon",
                                  card_name(card));
        }
    }
    return true;
}

static bool is_trump_contract(uint8_t contract, misdeal_text *reason) {
    return mariash_contracts[contract].game_type == TYPE_TRUMP_GAME ||
           misdeal_refuse(reason, "not a trump contract: %s is selected as a game type",
                          mariash_contract_words[contract - 1]);
}

static bool may_announce(const deal_state *deal, uint8_t contract, misdeal_text *reason) {
    if ((mariash_contracts[contract].parts & PART_SEVEN) != 0 &&
        (deal->talon & trump_seven(deal)) != 0) {
        return misdeal_refuse(reason, "seven in the talon: %s needs the discarded trump seven",
                              mariash_contract_words[contract - 1]);
    }
    return is_trump_contract(contract, reason);
}

static bool may_announce_for_defense(const deal_state *deal, uint8_t contract,
                                     misdeal_text *reason) {
    if (deal->to_move == deal->declarer) {
        return misdeal_refuse(reason, "defenders only: the declarer has no defence contract");
    }
    for (int index = 0; index < deal->commitment_count; index++) {
        const commitment *bound = &deal->commitments[index];
        if (side_of_owner(bound) == SIDE_DEFENSE && bound->contract == contract) {
            return misdeal_refuse(reason, "duplicate contract: the defence already has %s, as c%d",
                                  mariash_contract_words[contract - 1], bound->id);
        }
    }
    if (deal->commitment_count == COMMITMENTS_MAX) {
        return misdeal_refuse(reason, "contract limit: the defence has at most two commitments");
    }
    return is_trump_contract(contract, reason);
}

static bool may_double(const deal_state *deal, uint8_t id, misdeal_text *reason) {
    if (id > deal->commitment_count) {
        return misdeal_refuse(reason, "no such commitment: c%d has not been announced", id);
    }
    const commitment *bound = &deal->commitments[id - 1];
    const uint8_t side = side_of_seat(deal, deal->to_move);
    if (bound->level >= LEVEL_MAX) {
        return misdeal_refuse(reason, "level limit: c%d is at level %d, the highest", id,
                              LEVEL_MAX);
    }
    if (bound->level == 0 && side == side_of_owner(bound)) {
        return misdeal_refuse(
            reason,
            "not this side's double: c%d is its own, and the first double is for the other side",
            id);
    }
    if (side == bound->last_doubled_by) {
        return misdeal_refuse(
            reason, "not this side's double: it doubled c%d last, and the sides alternate", id);
    }
    return true;
}

/* The duties to follow suit, to trump and to beat. Sets `*equals` to the cards of the hand that do
 * these duties as well as `card` does. */
static bool answers_lead(const deal_state *deal, card_id card, card_set *equals,
                         misdeal_text *reason) {
    const card_set hand = deal->hand[deal->to_move];
    const uint8_t led = suit_of(deal->trick[0]);
    if (suit_of(card) != led && (hand & cards_of_suit(led)) != 0) {
        return misdeal_refuse(reason, "must follow suit: %s were led", mariash_suit_name(led));
    }
    const bool throws_away = suit_of(card) != led && suit_of(card) != deal->trump;
    if (throws_away && (hand & cards_of_suit(deal->trump)) != 0) {
        return misdeal_refuse(reason, "must trump: with no %s, a trump must be played",
                              mariash_suit_name(led));
    }
    *equals = throws_away ? hand : hand & cards_of_suit(suit_of(card));
    const card_id best = deal->trick[winning_place(deal)];
    const card_set beating = *equals & cards_that_beat(deal, best);
    if (beating == 0) {
        return true;
    }
    *equals = beating;
    return has_card(beating, card) ||
           misdeal_refuse(reason, "must beat: %s is taking the trick, and %s would beat it",
                          card_name(best), card_name(first_card(beating)));
}

static bool may_play(const deal_state *deal, card_id card, misdeal_text *reason) {
    const card_set hand = deal->hand[deal->to_move];
    card_set equals = hand;
    if (!holds(deal, card, reason) ||
        (deal->trick_count > 0 && !answers_lead(deal, card, &equals, reason))) {
        return false;
    }
    const card_id queen = CARD_OF(suit_of(card), QUEEN);
    if (deal->game_type == TYPE_TRUMP_GAME && rank_of(card) == KING && has_card(hand, queen)) {
        return misdeal_refuse(reason, "queen before king: %s waits until %s has been played",
                              card_name(card), card_name(queen));
    }
    if (has_card(trump_seven(deal), card) && equals != only_card(card) &&
        side_owns_part(deal, side_of_seat(deal, deal->to_move), PART_SEVEN)) {
        return misdeal_refuse(reason,
                              "seven held back: this side announced the seven, so %s waits while "
                              "another card is legal",
                              card_name(card));
    }
    return true;
}

bool mariash_validate(const void *state, misdeal_seat seat, const void *move,
                      misdeal_text *reason) {
    const deal_state *deal = deal_of(state);
    const mariash_move *chosen = move;
    if (seat != deal->to_move) {
        misdeal_text_add(reason, out_of_turn[deal->to_move]);
        return false;
    }
    if ((occasions[chosen->verb].decisions & AT(open_decision(deal))) == 0) {
        return refuse_occasion(deal, chosen->verb, reason);
    }
    switch (chosen->verb) {
    case VERB_CHOOSE_TRUMP:
        return holds(deal, chosen->argument, reason);
    case VERB_SELECT_GAME_TYPE:
        return may_select(deal, chosen->argument, reason);
    case VERB_DISCARD_TALON:
        return may_discard(deal, chosen, reason);
    case VERB_ANNOUNCE_CONTRACT:
        return may_announce(deal, chosen->argument, reason);
    case VERB_ANNOUNCE_DEFENSE_CONTRACT:
        return may_announce_for_defense(deal, chosen->argument, reason);
    case VERB_DOUBLE_COMMITMENT:
        return may_double(deal, chosen->argument, reason);
    case VERB_PLAY_CARD:
        return may_play(deal, chosen->argument, reason);
    default:
        return true;
    }
}
