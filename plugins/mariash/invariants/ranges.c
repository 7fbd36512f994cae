/* The values that others use as indices and counts. */
#include "invariants.h"

static bool is_seat(misdeal_seat seat) {
    return seat >= 1 && seat <= SEAT_COUNT;
}

static bool is_card(card_id card) {
    return card >= 1 && card <= DECK_SIZE;
}

static bool packet_has_cards(const deal_state *deal) {
    for (int index = 0; index < deal->packet_count; index++) {
        if (!is_card(deal->packet[index])) {
            return false;
        }
    }
    return true;
}

static bool trick_has_cards(const deal_state *deal) {
    return is_card(card_in_trick(deal, 0)) + is_card(card_in_trick(deal, 1)) == deal->trick_count;
}

bool mariash_invariant_ranges(const void *state, misdeal_text *reason) {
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
        !packet_has_cards(deal) || !trick_has_cards(deal)) {
        return misdeal_refuse(reason, "the packet or the trick is too long, or has a gap");
    }
    return deal->commitment_count <= COMMITMENTS_MAX ||
           misdeal_refuse(reason, "there are %d commitments", deal->commitment_count);
}
