/* What each card must score. */
#include "change.h"

/* Returns the suit of the marriage that the move scores, or NO_SUIT. */
static uint8_t marriage_suit(const change *made) {
    const card_id card = made->move->argument;
    const bool marries = made->before->trump != NO_SUIT && rank_of(card) == QUEEN &&
                         has_card(made->before->hand[made->seat], CARD_OF(suit_of(card), KING));
    return marries ? suit_of(card) : NO_SUIT;
}

/* Returns what the trick that the move completes is worth. */
static uint32_t trick_points(const misdeal_step *step) {
    const deal_state *before = deal_of(step->before);
    const card_set cards = cards_in_trick(before) | only_card(card_played(step));
    const int tens = count_cards(cards & (cards_of_rank(ACE) | cards_of_rank(TEN)));
    return before->trump != NO_SUIT ? 10U * (uint32_t)(tens + is_last_card(step)) : 0;
}

static void write_suits(uint8_t suits, misdeal_text *text) {
    misdeal_text_add(text, suits == 0 ? " none" : "");
    for (uint8_t suit = HEARTS; suit != SUIT_END; suit++) {
        if ((suits & only_suit(suit)) != 0) {
            misdeal_text_format(text, " %s", mariash_suit_letters[suit - 1]);
        }
    }
}

static bool name_wrong_marriages(misdeal_seat seat, uint8_t actual, uint8_t wanted,
                                 misdeal_text *reason) {
    mariash_name_wrong(reason, "p%d.marriages is", seat);
    write_suits(actual, reason);
    misdeal_text_add(reason, ", but should be");
    write_suits(wanted, reason);
    return false;
}

/* The invariants tie the number of tricks to the cards won, and allow no points before play. */
bool mariash_promise_points(const misdeal_step *step, misdeal_breach *breach) {
    const change made = change_in(step, breach);
    if (made.move->verb != VERB_PLAY_CARD) {
        return true;
    }
    const misdeal_seat taker = trick_taker(step);
    const uint8_t married = marriage_suit(&made);
    bool is_right = true;
    for (misdeal_seat seat = 1; seat != SEAT_END; seat++) {
        const uint8_t wanted =
            made.before->marriages[seat] | (seat == made.seat ? only_suit(married) : 0);
        if (made.after->marriages[seat] != wanted) {
            is_right = name_wrong_marriages(seat, made.after->marriages[seat], wanted, made.reason);
        }
    }
    by_seat earned = for_seat(taker, taker != 0 ? trick_points(step) : 0);
    if (married != NO_SUIT) {
        earned += for_seat(made.seat, married == made.before->trump ? 40 : 20);
    }
    const by_seat wanted = load_bytes(made.before->points) + earned;
    if (of_any_seat(load_bytes(made.after->points) ^ wanted) == 0) {
        return is_right;
    }
    for (misdeal_seat seat = 1; seat != SEAT_END; seat++) {
        if (made.after->points[seat] != wanted[seat]) {
            mariash_name_wrong(made.reason, "p%d.points is %d, but should be %d", seat,
                               made.after->points[seat], (int)wanted[seat]);
        }
    }
    if (taker != 0) {
        misdeal_text_format(made.reason, " (p%d takes %s trick, worth %u)", taker,
                            is_last_card(step) ? "the last" : "a", trick_points(step));
    }
    if (married != NO_SUIT) {
        misdeal_text_format(made.reason, " (p%d scores a marriage %s trump)", made.seat,
                            married == made.before->trump ? "in" : "outside");
    }
    return false;
}
