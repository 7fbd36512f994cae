/* Choosing trump, selecting the game type, and the talon. */
#include "rules.h"

/* Lays down a card that has left the hand or the packet, whose rest the chooser then picks up. */
static void lay_trump(deal_state *deal, card_id card) {
    deal->table = only_card(card);
    deal->trump = suit_of(card);
    deal->hand[deal->to_move] |= set_of(deal->packet, deal->packet_count);
    deal->packet_count = 0;
    deal->phase = PHASE_GAME_SELECTION;
    deal->step = STEP_SELECT;
}

void mariash_choose_trump(deal_state *deal, card_id card, misdeal_events *events) {
    deal->hand[deal->to_move] &= ~only_card(card);
    lay_trump(deal, card);
    report_face_down(events, EVENT_TRUMP_CHOSEN, deal->to_move, card);
}

void mariash_choose_trump_blind(deal_state *deal, misdeal_events *events) {
    const card_id card = deal->packet[--deal->packet_count];
    lay_trump(deal, card);
    report_face_down(events, EVENT_TRUMP_CHOSEN_BLIND, deal->to_move, card);
}

static void cancel_trump(deal_state *deal, misdeal_events *events) {
    if (deal->table != 0) {
        report_face_down(events, EVENT_TRUMP_CANCELLED, chooser_of(deal), first_card(deal->table));
    }
    deal->hand[chooser_of(deal)] |= deal->table;
    deal->table = 0;
    deal->trump = NO_SUIT;
}

void mariash_select_game_type(deal_state *deal, uint8_t type, misdeal_events *events) {
    report(events, EVENT_TRUMP_GAME_SELECTED + type - TYPE_TRUMP_GAME, deal->to_move, 0, 0);
    if (type != TYPE_TRUMP_GAME) {
        cancel_trump(deal, events);
    }
    deal->game_type = type;
    deal->step = STEP_DISCARD;
}

void mariash_discard(deal_state *deal, const card_id cards[TALON_SIZE], misdeal_events *events) {
    for (int index = 0; index < TALON_SIZE; index++) {
        deal->hand[deal->declarer] &= ~only_card(cards[index]);
        deal->talon |= only_card(cards[index]);
        report_face_down(events, EVENT_DISCARD, deal->declarer, cards[index]);
    }
    /* Nothing outranks a Slam, so nobody is asked. */
    if (deal->game_type == TYPE_SLAM) {
        mariash_open_contracts(deal, events);
        return;
    }
    deal->step = STEP_RESPOND;
    deal->responded = misdeal_only(deal->declarer);
    deal->to_move = seat_after(deal->declarer, 1);
}

void mariash_accept_game_type(deal_state *deal, misdeal_events *events) {
    report(events, EVENT_TYPE_ACCEPTED, deal->to_move, 0, 0);
    deal->responded |= misdeal_only(deal->to_move);
    deal->to_move = seat_after(deal->to_move, 1);
    if (deal->responded == ALL_SEATS) {
        mariash_open_contracts(deal, events);
    }
}

void mariash_take_talon(deal_state *deal, misdeal_events *events) {
    report(events, EVENT_TALON_TAKEN, deal->to_move, 0, 0);
    cancel_trump(deal, events);
    deal->hand[deal->to_move] |= deal->talon;
    deal->talon = 0;
    deal->declarer = deal->to_move;
    deal->responded = 0;
    deal->step = STEP_SELECT;
}
