/* What is true of every position. They are strict enough that play can go on from any position that
 * meets them, since the shrinker and `exact` traces make positions that no game has reached. */
#include "contracts.h"
#include "move.h"
#include "table.h"

#include <stdlib.h>

static bool is_seat(misdeal_seat seat) {
    return seat >= 1 && seat <= SEAT_COUNT;
}

static bool are_cards(const card_id *cards, int count) {
    for (int index = 0; index < count; index++) {
        if (cards[index] < 1 || cards[index] > DECK_SIZE) {
            return false;
        }
    }
    return true;
}

/* Makes the state safe to read. */
static bool ranges_hold(const void *state, misdeal_text *reason) {
    const match_state *match = state;
    const deal_state *deal = &match->deal;
    if (deal->number < 1 || deal->number > match->deal_count) {
        return misdeal_refuse(reason, "the match has no deal %d", deal->number);
    }
    if (!is_seat(deal->dealer) || !is_seat(deal->declarer) || deal->to_move > SEAT_COUNT) {
        return misdeal_refuse(reason, "the dealer, the declarer or the seat to move is no seat");
    }
    if (deal->phase < 1 || deal->phase >= PHASE_END || deal->step >= STEP_END ||
        deal->game_type >= TYPE_END || deal->trump >= SUIT_END ||
        deal->open_hand >= OPEN_HAND_END) {
        return misdeal_refuse(reason, "the phase, step, game type, trump or Open Hand is unknown");
    }
    if (deal->packet_count > PACKET_SIZE || deal->trick_count >= SEAT_COUNT ||
        !are_cards(deal->packet, deal->packet_count) ||
        !are_cards(deal->trick, deal->trick_count)) {
        return misdeal_refuse(reason, "the packet or the trick is too long, or has a gap");
    }
    return deal->commitment_count <= COMMITMENTS_MAX ||
           misdeal_refuse(reason, "there are %d commitments", deal->commitment_count);
}

typedef struct census {
    card_set once, twice;
} census;

static void count_in(census *seen, card_set cards) {
    seen->twice |= seen->once & cards;
    seen->once |= cards;
}

static bool census_holds(const void *state, misdeal_text *reason) {
    const deal_state *deal = deal_of(state);
    census seen = {.once = deal->table};
    count_in(&seen, deal->talon);
    for (int seat = 1; seat <= SEAT_COUNT; seat++) {
        count_in(&seen, deal->hand[seat]);
        count_in(&seen, deal->won[seat]);
    }
    for (int index = 0; index < deal->packet_count; index++) {
        count_in(&seen, only_card(deal->packet[index]));
    }
    for (int index = 0; index < deal->trick_count; index++) {
        count_in(&seen, only_card(deal->trick[index]));
    }
    if (seen.twice != 0) {
        return misdeal_refuse(reason, "%s is in two places", card_name(first_card(seen.twice)));
    }
    return seen.once == ALL_CARDS ||
           misdeal_refuse(reason, "%s is nowhere", card_name(first_card(~seen.once)));
}

/* Those who have responded are the one or two seats before the seat to move. */
static bool responded_fits(const deal_state *deal) {
    if (deal->step != STEP_RESPOND && deal->step != STEP_OPEN_HAND) {
        return deal->responded == 0;
    }
    const misdeal_seat previous = seat_after(deal->to_move, SEAT_COUNT - 1);
    const misdeal_seat_set both_others = ALL_SEATS & misdeal_all_but(deal->to_move);
    if (deal->phase == PHASE_GAME_SELECTION || deal->step == STEP_OPEN_HAND) {
        return deal->responded ==
               (previous == deal->declarer ? misdeal_only(previous) : both_others);
    }
    return deal->responded == misdeal_only(previous) || deal->responded == both_others;
}

static bool is_right_seat(const deal_state *deal) {
    switch (open_decision(deal)) {
    case DECISION_RESPOND_TO_GAME_TYPE:
    case DECISION_RESPOND_TO_OPEN_HAND:
        return deal->to_move != deal->declarer;
    case DECISION_RESPOND_TO_CONTRACTS:
    case DECISION_BIDDING:
        return true;
    case DECISION_LEAD:
    case DECISION_FOLLOW:
        return tricks_played(deal) == 0 ? leader_of(deal) == deal->declarer
                                        : deal->tricks[leader_of(deal)] > 0;
    case DECISION_NEXT_DEAL:
        return deal->to_move == chooser_of(deal);
    default:
        return deal->to_move == deal->declarer;
    }
}

static bool turn_holds(const void *state, misdeal_text *reason) {
    const deal_state *deal = deal_of(state);
    if ((deal->to_move == 0) != is_over(state)) {
        return misdeal_refuse(reason, "a seat is to move exactly until the match is over");
    }
    if (deal->phase != PHASE_PLAYING_TRICKS && deal->trick_count > 0) {
        return misdeal_refuse(reason, "there is a trick outside the phase playing_tricks");
    }
    if (deal->phase >= PHASE_PLAYING_TRICKS ? deal->step != NO_STEP
                                            : open_decision(deal) == NO_DECISION) {
        return misdeal_refuse(reason, "the step does not belong to the phase %s",
                              mariash_phase_words[deal->phase - 1]);
    }
    if (deal->to_move != 0 && !is_right_seat(deal)) {
        return misdeal_refuse(reason, "it cannot be p%d's turn here", deal->to_move);
    }
    return responded_fits(deal) ||
           misdeal_refuse(reason, "`responded` does not fit the step and the seat to move");
}

static bool size_is(int size, int wanted, const char *what, misdeal_text *reason) {
    return size == wanted || misdeal_refuse(reason, "%s has %d cards, not %d", what, size, wanted);
}

static bool sizes_hold(const void *state, misdeal_text *reason) {
    static const char *const hands[SEAT_END] = {NULL, "p1's hand", "p2's hand", "p3's hand"};
    static const char *const piles[SEAT_END] = {NULL, "p1's pile", "p2's pile", "p3's pile"};
    const deal_state *deal = deal_of(state);
    const int packet = deal->phase == PHASE_CHOOSING_TRUMP ? PACKET_SIZE : 0;
    const bool discarded = packet == 0 && deal->step != STEP_SELECT && deal->step != STEP_DISCARD;
    const int left = TRICKS_PER_DEAL - tricks_played(deal);
    int wanted[SEAT_END] = {0, left, left, left};
    wanted[deal->declarer] += discarded ? 0 : TALON_SIZE;
    wanted[chooser_of(deal)] -= packet + (deal->table != 0);
    for (int place = 0; place < deal->trick_count; place++) {
        wanted[seat_after(leader_of(deal), place)]--;
    }
    if (!size_is(deal->packet_count, packet, "the packet", reason) ||
        !size_is(count_cards(deal->talon), discarded ? TALON_SIZE : 0, "the talon", reason)) {
        return false;
    }
    for (int seat = 1; seat <= SEAT_COUNT; seat++) {
        if (!size_is(count_cards(deal->hand[seat]), wanted[seat], hands[seat], reason) ||
            !size_is(count_cards(deal->won[seat]), SEAT_COUNT * deal->tricks[seat], piles[seat],
                     reason)) {
            return false;
        }
    }
    return true;
}

static bool game_type_fits(const deal_state *deal) {
    const bool has_trump = deal->trump != NO_SUIT;
    const bool is_trump_game = deal->game_type == TYPE_TRUMP_GAME;
    if (deal->phase == PHASE_CHOOSING_TRUMP) {
        return deal->game_type == NO_TYPE && !has_trump;
    }
    if (deal->step == STEP_SELECT) {
        return deal->game_type != TYPE_SLAM && has_trump == (deal->game_type == NO_TYPE);
    }
    return deal->game_type != NO_TYPE && has_trump == is_trump_game &&
           deal->phase != (is_trump_game ? PHASE_BIDDING : PHASE_CONTRACT_SELECTION) &&
           (deal->game_type != TYPE_SLAM || open_decision(deal) != DECISION_RESPOND_TO_GAME_TYPE);
}

static bool trump_holds(const void *state, misdeal_text *reason) {
    const deal_state *deal = deal_of(state);
    const bool has_trump = deal->trump != NO_SUIT;
    if (!game_type_fits(deal)) {
        return misdeal_refuse(reason, "the game type, the trump and the phase do not fit together");
    }
    if (!has_trump || deal->phase > PHASE_CONTRACT_SELECTION) {
        if (deal->table != 0) {
            return misdeal_refuse(reason, "%s lies on the table, which should be empty",
                                  card_name(first_card(deal->table)));
        }
    } else if (count_cards(deal->table) != 1 || suit_of(first_card(deal->table)) != deal->trump) {
        return misdeal_refuse(reason, "the table must hold one card, of the trump suit");
    }
    if ((has_trump || deal->game_type == NO_TYPE) && deal->declarer != chooser_of(deal)) {
        return misdeal_refuse(reason, "only the chooser can be declarer with a trump");
    }
    return !has_trump || (deal->talon & aces_and_tens()) == 0 ||
           misdeal_refuse(reason, "%s lies in the talon of a trump game",
                          card_name(first_card(deal->talon & aces_and_tens())));
}

static bool commitment_holds(const deal_state *deal, int id, misdeal_text *reason) {
    const commitment *bound = &deal->commitments[id - 1];
    if (bound->id != id || bound->owner < ROLE_DECLARER || bound->owner >= ROLE_END ||
        (bound->owner == ROLE_DECLARER) != (id == 1)) {
        return misdeal_refuse(reason, "c1 must be the declarer's, and c2 and c3 the defence's");
    }
    if (bound->contract >= CONTRACT_END ||
        mariash_contracts[bound->contract].game_type != deal->game_type ||
        (id > 1 && deal->game_type != TYPE_TRUMP_GAME)) {
        return misdeal_refuse(reason, "c%d does not belong to this game type", id);
    }
    if (bound->level > LEVEL_MAX || bound->multiplier != 1U << bound->level) {
        return misdeal_refuse(reason, "c%d has level %d and multiplier %d", id, bound->level,
                              bound->multiplier);
    }
    const uint8_t owner = side_of_owner(bound);
    const uint8_t doubler = bound->level % 2 == 1 ? other_side(owner) : owner;
    return bound->last_doubled_by == (bound->level == 0 ? NO_SIDE : doubler) ||
           misdeal_refuse(reason, "c%d is at level %d, but the wrong side doubled it last", id,
                          bound->level);
}

static bool commitments_hold(const void *state, misdeal_text *reason) {
    const deal_state *deal = deal_of(state);
    const bool announced = deal->phase >= PHASE_CONTRACT_SELECTION && deal->step != STEP_ANNOUNCE &&
                           deal->open_hand == NO_OPEN_HAND;
    if (announced != (deal->commitment_count > 0)) {
        return misdeal_refuse(reason, "there are commitments exactly once a contract is announced");
    }
    for (int id = 1; id <= deal->commitment_count; id++) {
        if (!commitment_holds(deal, id, reason)) {
            return false;
        }
    }
    if (deal->commitment_count == COMMITMENTS_MAX &&
        deal->commitments[1].contract == deal->commitments[2].contract) {
        return misdeal_refuse(reason, "the defence has the same contract twice");
    }
    return (deal->talon & cards_of_suit(deal->trump) & cards_of_rank(SEVEN)) == 0 ||
           !side_owns_part(deal, SIDE_DECLARER, PART_SEVEN) ||
           misdeal_refuse(reason, "the declarer announced the seven, but discarded it");
}

static bool open_hand_holds(const void *state, misdeal_text *reason) {
    const deal_state *deal = deal_of(state);
    const bool is_pending = deal->open_hand == OPEN_HAND_PENDING;
    const bool is_answered = deal->open_hand != NO_OPEN_HAND && !is_pending;
    if (is_pending != (deal->step == STEP_OPEN_HAND) ||
        (is_answered && (deal->phase < PHASE_PLAYING_TRICKS || deal->trump == NO_SUIT))) {
        return misdeal_refuse(reason, "the Open Hand does not fit the phase or the game type");
    }
    int acceptances = 0;
    for (misdeal_seat seat = 1; seat != SEAT_END; seat++) {
        const uint8_t response = deal->open_hand_response[seat];
        const bool was_asked =
            is_answered || (is_pending && (deal->responded & misdeal_only(seat)) != 0);
        if (response >= RESPONSE_END ||
            (response != NO_RESPONSE) != (was_asked && seat != deal->declarer)) {
            return misdeal_refuse(reason, "p%d's response does not fit the Open Hand", seat);
        }
        acceptances += response == RESPONSE_ACCEPT;
    }
    return (acceptances == 2) == (deal->open_hand == OPEN_HAND_ACCEPTED) ||
           misdeal_refuse(reason, "an Open Hand is accepted exactly if both defenders accept");
}

static bool play_holds(const void *state, misdeal_text *reason) {
    const deal_state *deal = deal_of(state);
    const int played = tricks_played(deal);
    const bool conceded = deal->open_hand == OPEN_HAND_ACCEPTED;
    if (played != 0 && (deal->phase < PHASE_PLAYING_TRICKS || conceded)) {
        return misdeal_refuse(reason, "a trick is taken, though play has not begun");
    }
    const int taken = deal->tricks[deal->declarer];
    const int fatal_tricks = deal->game_type == TYPE_MISERE ? taken
                             : deal->game_type == TYPE_SLAM ? played - taken
                                                            : 0;
    const bool is_decided = conceded || fatal_tricks > 0 || played == TRICKS_PER_DEAL;
    return (fatal_tricks <= 1 && is_decided == (deal->phase == PHASE_SCORING)) ||
           misdeal_refuse(reason, "play must stop exactly when the deal is decided");
}

/* Adds a seat's marriages to `*points`, if it can have scored them. */
static bool count_marriages(const deal_state *deal, int seat, int *points, misdeal_text *reason) {
    const card_set played =
        deal->won[1] | deal->won[2] | deal->won[3] | set_of(deal->trick, deal->trick_count);
    for (unsigned suits = deal->marriages[seat]; suits != 0; suits &= suits - 1) {
        const uint8_t suit = (uint8_t)(HEARTS + __builtin_ctz(suits));
        if (suit > ACORNS || deal->trump == NO_SUIT || !has_card(played, CARD_OF(suit, QUEEN)) ||
            !has_card(played | deal->hand[seat], CARD_OF(suit, KING)) ||
            (deal->marriages[seat_after((misdeal_seat)seat, 1)] & only_suit(suit)) != 0) {
            return misdeal_refuse(reason, "p%d has a marriage that it cannot have scored", seat);
        }
        *points += suit == deal->trump ? 40 : 20;
    }
    return true;
}

static bool points_hold(const void *state, misdeal_text *reason) {
    const deal_state *deal = deal_of(state);
    const card_set counting = deal->trump != NO_SUIT ? aces_and_tens() : 0;
    int last_trick = counting != 0 && tricks_played(deal) == TRICKS_PER_DEAL ? 10 : 0;
    for (int seat = 1; seat <= SEAT_COUNT; seat++) {
        int points = 10 * count_cards(deal->won[seat] & counting);
        if (deal->marriages[seat] != 0 && !count_marriages(deal, seat, &points, reason)) {
            return false;
        }
        if (deal->points[seat] == points + last_trick && deal->tricks[seat] > 0) {
            last_trick = 0;
        } else if (deal->points[seat] != points) {
            return misdeal_refuse(reason, "p%d has %d points, but its cards and marriages make %d",
                                  seat, deal->points[seat], points);
        }
    }
    return last_trick == 0 || misdeal_refuse(reason, "nobody scored for the last trick");
}

static bool money_holds(const void *state, misdeal_text *reason) {
    const match_state *match = state;
    const deal_state *deal = &match->deal;
    const int64_t defender = deal->payment[seat_after(deal->declarer, 1)];
    if (deal->payment[seat_after(deal->declarer, 2)] != defender ||
        deal->payment[deal->declarer] != -2 * defender) {
        return misdeal_refuse(reason, "the payments must sum to 0, the defenders' being equal");
    }
    if (defender != 0 && deal->phase != PHASE_SCORING) {
        return misdeal_refuse(reason, "there are payments before the phase scoring");
    }
    const int64_t limit = STARTING_SCORE_MAX + (int64_t)(deal->number - 1) * PAYMENT_MAX;
    int64_t sum = 0;
    for (int seat = 1; seat <= SEAT_COUNT; seat++) {
        if (llabs((int64_t)match->score[seat] - deal->payment[seat]) > limit) {
            return misdeal_refuse(reason, "p%d's score is beyond the limit of %d", seat,
                                  STARTING_SCORE_MAX);
        }
        sum += match->score[seat];
    }
    return sum == 0 || misdeal_refuse(reason, "the scores sum to %lld, not 0", (long long)sum);
}

const misdeal_invariant mariash_invariants[] = {{"ranges", ranges_hold},
                                                {"census", census_holds},
                                                {"turn", turn_holds},
                                                {"trump", trump_holds},
                                                {"sizes", sizes_hold},
                                                {"open-hand", open_hand_holds},
                                                {"commitments", commitments_hold},
                                                {"end-of-play", play_holds},
                                                {"points", points_hold},
                                                {"money", money_holds},
                                                {0}};
