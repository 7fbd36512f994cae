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

/* The invariants tie the number of tricks to the cards won, and allow no points before play. */
bool mariash_promise_points(const misdeal_step *step, misdeal_breach *breach) {
    const change made = change_in(step, breach);
    if (made.move->verb != VERB_PLAY_CARD) {
        return true;
    }
    const misdeal_seat taker = trick_taker(step);
    const uint8_t married = marriage_suit(&made);
    for (misdeal_seat seat = 1; seat != SEAT_END; seat++) {
        const uint8_t gained = seat == made.seat ? only_suit(married) : 0;
        if (made.after->marriages[seat] != (made.before->marriages[seat] | gained)) {
            return misdeal_refuse(made.reason,
                                  "p%d's marriages are wrong: one is scored exactly by a queen "
                                  "played with her king in hand",
                                  seat);
        }
    }
    by_seat earned = for_seat(taker, taker != 0 ? trick_points(step) : 0);
    if (married != NO_SUIT) {
        earned += for_seat(made.seat, married == made.before->trump ? 40 : 20);
    }
    const by_seat scored = load_bytes(made.after->points) - load_bytes(made.before->points);
    if (of_any_seat(scored ^ earned) == 0) {
        return true;
    }
    const misdeal_seat seat = first_seat_with(scored ^ earned);
    return misdeal_refuse(made.reason, "p%d scored %d points, but earned %d", seat,
                          (int)scored[seat], (int)earned[seat]);
}
