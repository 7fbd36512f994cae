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

static void write_cards(card_set cards, misdeal_text *text) {
    misdeal_text_add(text, cards == 0 ? " none" : "");
    while (cards != 0) {
        misdeal_text_format(text, " %s", card_name(take_first_card(&cards)));
    }
}

/* `owner` is the seat of a `pN.` path, or 0. */
static bool cards_are(misdeal_seat owner, const char *path, card_set actual, card_set wanted,
                      misdeal_text *reason) {
    if (actual == wanted) {
        return true;
    }
    if (owner != 0) {
        mariash_name_wrong(reason, "p%d.%s is", owner, path);
    } else {
        mariash_name_wrong(reason, "%s is", path);
    }
    write_cards(actual, reason);
    misdeal_text_add(reason, ", but should be");
    write_cards(wanted, reason);
    return false;
}

static void name_wrong_places(places actual, places wanted, misdeal_text *reason) {
    for (misdeal_seat seat = 1; seat != SEAT_END; seat++) {
        cards_are(seat, "hand", actual.hand[seat], wanted.hand[seat], reason);
        cards_are(seat, "won", actual.won[seat], wanted.won[seat], reason);
    }
    cards_are(0, "talon", actual.talon, wanted.talon, reason);
    cards_are(0, "table", actual.table, wanted.table, reason);
    cards_are(0, "packet", actual.packet, wanted.packet, reason);
    cards_are(0, "trick", actual.trick, wanted.trick, reason);
}

static bool places_are(places actual, places wanted, misdeal_text *reason) {
    const card_set astray = of_any_seat((actual.hand ^ wanted.hand) | (actual.won ^ wanted.won)) |
                            (actual.talon ^ wanted.talon) | (actual.table ^ wanted.table) |
                            (actual.packet ^ wanted.packet) | (actual.trick ^ wanted.trick);
    if (astray != 0) {
        name_wrong_places(actual, wanted, reason);
    }
    return astray == 0;
}

/* A shuffled deal can be anything that the invariants allow, but a fixed one must be as written. */
static bool is_dealt_as_fixed(const match_state *match, misdeal_text *reason) {
    const deal_state *deal = &match->deal;
    if (deal->number > match->fixed_deal_count) {
        return true;
    }
    const layout *fixed = &match->fixed_deals[deal->number - 1];
    const misdeal_seat next = seat_after(deal->dealer, 2);
    bool is_right =
        cards_are(deal->dealer, "hand", deal->hand[deal->dealer], fixed->dealer_hand, reason);
    is_right &= cards_are(next, "hand", deal->hand[next], fixed->next_hand, reason);
    for (int index = 0; index < PACKET_SIZE; index++) {
        if (deal->packet[index] != packet_card(fixed, index)) {
            return mariash_name_wrong(
                reason, "packet has %s in place %d from the bottom, but `deck` fixes %s",
                deal->packet[index] != 0 ? card_name(deal->packet[index]) : "nothing", index + 1,
                card_name(packet_card(fixed, index)));
        }
    }
    return is_right;
}

/* A trick has two cards at most, so the right ones are in order if the lead is right. */
static bool trick_is_in_order(const change *made) {
    return made->after->trick_count < 2 || made->before->trick_count == 0 ||
           made->after->trick[0] == made->before->trick[0] ||
           mariash_name_wrong(made->reason, "trick starts with %s, but should start with %s",
                              card_name(made->after->trick[0]), card_name(made->before->trick[0]));
}

bool mariash_promise_cards(const misdeal_step *step, misdeal_breach *breach) {
    const change made = change_in(step, breach);
    if (made.move->verb == VERB_NEXT_DEAL) {
        return is_dealt_as_fixed(step->after, made.reason);
    }
    const bool are_placed =
        places_are(places_in(made.after), wanted_places(step, &made), made.reason);
    return trick_is_in_order(&made) && are_placed;
}
