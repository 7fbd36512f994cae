/* What each phase and step implies: the turn, the game type and trump, and the end of play. */
#include "invariants.h"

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
    if (deal->phase == PHASE_PLAYING_TRICKS) {
        return tricks_played(deal) == 0 ? leader_of(deal) == deal->declarer
                                        : deal->tricks[leader_of(deal)] > 0;
    }
    switch (open_decision(deal)) {
    case DECISION_RESPOND_TO_GAME_TYPE:
    case DECISION_RESPOND_TO_OPEN_HAND:
        return deal->to_move != deal->declarer;
    case DECISION_RESPOND_TO_CONTRACTS:
    case DECISION_BIDDING:
        return true;
    case DECISION_NEXT_DEAL:
        return deal->to_move == chooser_of(deal);
    default:
        return deal->to_move == deal->declarer;
    }
}

bool mariash_invariant_turn(const void *state, misdeal_text *reason) {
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

bool mariash_invariant_trump(const void *state, misdeal_text *reason) {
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

bool mariash_invariant_end_of_play(const void *state, misdeal_text *reason) {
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
