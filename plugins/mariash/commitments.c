/* Contract selection and the bidding: announcing, doubling, and the Open Hand. */
#include "rules.h"

/* After anything but an acceptance, both other seats get a turn. */
static void ask_the_others(deal_state *deal, uint8_t step) {
    deal->step = step;
    deal->responded = misdeal_only(deal->to_move);
    deal->to_move = seat_after(deal->to_move, 1);
}

/* Passes the turn on, and returns whether all three seats have now had their say. */
static bool join_responded(deal_state *deal) {
    deal->responded |= misdeal_only(deal->to_move);
    deal->to_move = seat_after(deal->to_move, 1);
    return deal->responded == ALL_SEATS;
}

static void return_trump_card(deal_state *deal, misdeal_events *events) {
    if (deal->table != 0) {
        report(events, EVENT_TRUMP_RETURNED, deal->declarer, first_card(deal->table), 0);
    }
    deal->hand[deal->declarer] |= deal->table;
    deal->table = 0;
}

/* Enters a phase in which the declarer moves first, and nobody is being asked. */
static void enter_phase(deal_state *deal, uint8_t phase, uint8_t step) {
    deal->phase = phase;
    deal->step = step;
    deal->responded = 0;
    deal->to_move = deal->declarer;
}

void mariash_open_contracts(deal_state *deal, misdeal_events *events) {
    if (deal->game_type == TYPE_TRUMP_GAME) {
        enter_phase(deal, PHASE_CONTRACT_SELECTION, STEP_ANNOUNCE);
        report(events, EVENT_TRUMP_SHOWN, deal->declarer, first_card(deal->table), 0);
        return;
    }
    enter_phase(deal, PHASE_BIDDING, NO_STEP);
    mariash_announce(deal, deal->game_type == TYPE_MISERE ? CONTRACT_MISERE : CONTRACT_SLAM,
                     events);
}

void mariash_announce(deal_state *deal, uint8_t contract, misdeal_events *events) {
    const int places_after_declarer = (deal->to_move + SEAT_COUNT - deal->declarer) % SEAT_COUNT;
    const uint8_t id = ++deal->commitment_count;
    deal->commitments[id - 1] =
        (commitment){.id = id,
                     .contract = contract,
                     .owner = (uint8_t)(ROLE_DECLARER + places_after_declarer),
                     .multiplier = 1};
    report(events, mariash_contracts[contract].announced_event, deal->to_move, 0, id);
    ask_the_others(deal, STEP_RESPOND);
}

void mariash_double(deal_state *deal, uint8_t id, misdeal_events *events) {
    commitment *doubled = &deal->commitments[id - 1];
    report(events, EVENT_DOUBLED_TO_2 + doubled->level, deal->to_move, 0, id);
    doubled->level++;
    doubled->multiplier = (uint8_t)(2 * doubled->multiplier);
    doubled->last_doubled_by = side_of_seat(deal, deal->to_move);
    ask_the_others(deal, STEP_RESPOND);
}

void mariash_accept_contracts(deal_state *deal, misdeal_events *events) {
    report(events, EVENT_CONTRACTS_ACCEPTED, deal->to_move, 0, 0);
    if (join_responded(deal)) {
        return_trump_card(deal, events);
        enter_phase(deal, PHASE_PLAYING_TRICKS, NO_STEP);
    }
}

void mariash_declare_open_hand(deal_state *deal, misdeal_events *events) {
    report(events, EVENT_OPEN_HAND_DECLARED, deal->declarer, 0, 0);
    deal->open_hand = OPEN_HAND_PENDING;
    ask_the_others(deal, STEP_OPEN_HAND);
}

void mariash_respond_to_open_hand(match_state *match, uint8_t response, misdeal_events *events) {
    deal_state *deal = &match->deal;
    const bool accepts = response == RESPONSE_ACCEPT;
    report(events, accepts ? EVENT_OPEN_HAND_ACCEPTED : EVENT_OPEN_HAND_REJECTED, deal->to_move, 0,
           0);
    deal->open_hand_response[deal->to_move] = response;
    if (!join_responded(deal)) {
        return;
    }
    return_trump_card(deal, events);
    if (accepts && deal->open_hand_response[seat_after(deal->declarer, 1)] == RESPONSE_ACCEPT) {
        deal->open_hand = OPEN_HAND_ACCEPTED;
        mariash_settle(match, (last_seven){0}, events);
    } else {
        deal->open_hand = OPEN_HAND_REJECTED;
        enter_phase(deal, PHASE_PLAYING_TRICKS, NO_STEP);
    }
}
