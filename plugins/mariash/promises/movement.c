/* What each move must do to the cards. */
#include "change.h"

typedef struct places {
    by_seat hand, won;
    card_set talon, table, packet, trick;
} places;

static inline places places_in(const deal_state *deal) {
    places found = {load_words(deal->hand), load_words(deal->won), deal->talon, deal->table,
                    .trick = cards_in_trick(deal)};
    if (deal->packet_count > 0) {
        found.packet = set_of(deal->packet, deal->packet_count);
    }
    return found;
}

static void take_up(places *cards, card_set *from, misdeal_seat seat) {
    cards->hand |= for_seat(seat, *from);
    *from = 0;
}

static void lay_down(places *cards, misdeal_seat seat, card_set laid, card_set *to) {
    cards->hand &= ~for_seat(seat, laid);
    *to |= laid;
}

static places wanted_places(const misdeal_step *step, const change *made) {
    const mariash_move *move = made->move;
    places wanted = places_in(made->before);
    if (move->verb == VERB_PLAY_CARD) {
        lay_down(&wanted, made->seat, only_card(move->argument), &wanted.trick);
        const misdeal_seat taker = trick_taker(step);
        wanted.won |= for_seat(taker, wanted.trick);
        wanted.trick = taker != 0 ? 0 : wanted.trick;
        return wanted;
    }
    if (chosen_trump(made) != 0) {
        take_up(&wanted, &wanted.packet, made->seat);
        lay_down(&wanted, made->seat, only_card(chosen_trump(made)), &wanted.table);
    } else if (move->verb == VERB_DISCARD_TALON) {
        lay_down(&wanted, made->seat, set_of(move->discards, TALON_SIZE), &wanted.talon);
    } else if (move->verb == VERB_TAKE_TALON) {
        take_up(&wanted, &wanted.talon, made->seat);
    }
    if (cancels_trump(move) ||
        (made->before->phase == PHASE_CONTRACT_SELECTION && is_second_answer(made))) {
        take_up(&wanted, &wanted.table, chooser_of(made->before));
    }
    return wanted;
}

static const char *place_of(places cards, card_id card) {
    static const char *const hands[SEAT_END] = {NULL, "in p1.hand", "in p2.hand", "in p3.hand"};
    static const char *const piles[SEAT_END] = {NULL, "in p1.won", "in p2.won", "in p3.won"};
    for (int seat = 1; seat <= SEAT_COUNT; seat++) {
        if (has_card(cards.hand[seat] | cards.won[seat], card)) {
            return has_card(cards.hand[seat], card) ? hands[seat] : piles[seat];
        }
    }
    return has_card(cards.talon, card)    ? "in the talon"
           : has_card(cards.table, card)  ? "on the table"
           : has_card(cards.packet, card) ? "in the packet"
                                          : "in the trick";
}

static bool places_are(places actual, places wanted, misdeal_text *reason) {
    const card_set astray = of_any_seat((actual.hand ^ wanted.hand) | (actual.won ^ wanted.won)) |
                            (actual.talon ^ wanted.talon) | (actual.table ^ wanted.table) |
                            (actual.packet ^ wanted.packet) | (actual.trick ^ wanted.trick);
    if (astray == 0) {
        return true;
    }
    const card_id card = first_card(astray);
    return misdeal_refuse(reason, "%s is %s, but should be %s", card_name(card),
                          place_of(actual, card), place_of(wanted, card));
}

/* A shuffled deal can be anything that the invariants allow, but a fixed one must be as written. */
static bool is_dealt_as_fixed(const match_state *match, misdeal_text *reason) {
    const deal_state *deal = &match->deal;
    if (deal->number > match->fixed_deal_count) {
        return true;
    }
    const layout *fixed = &match->fixed_deals[deal->number - 1];
    bool arrived = deal->hand[deal->dealer] == fixed->dealer_hand &&
                   deal->hand[seat_after(deal->dealer, 2)] == fixed->next_hand;
    for (int index = 0; index < PACKET_SIZE; index++) {
        arrived = arrived && deal->packet[index] == packet_card(fixed, index);
    }
    return arrived ||
           misdeal_refuse(reason, "deal %d is not the one that `deck` fixes", deal->number);
}

/* The trick has the right cards, and two at most, so they are in order if the lead is right. */
static bool trick_is_in_order(const change *made) {
    return made->after->trick_count < 2 || made->after->trick[0] == made->before->trick[0] ||
           misdeal_refuse(made->reason, "the trick is not in the order of play");
}

bool mariash_promise_cards(const misdeal_step *step, misdeal_breach *breach) {
    const change made = change_in(step, breach);
    if (made.move->verb == VERB_NEXT_DEAL) {
        return is_dealt_as_fixed(step->after, made.reason);
    }
    return places_are(places_in(made.after), wanted_places(step, &made), made.reason) &&
           trick_is_in_order(&made);
}
