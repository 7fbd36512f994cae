/* Points and money. */
#include "invariants.h"

#include <stdlib.h>

/* Returns the queens of the marriages in `suits`: a set of suits has a bit for each, and a set of
 * cards a byte. */
static by_seat queens_of(by_seat suits) {
    const by_seat spread = suits | suits << 7U | suits << 14U | suits << 21U;
    return (spread & cards_of_rank(SEVEN)) << QUEEN;
}

/* Returns what is wrong with each seat's marriages, or 0. */
static by_seat flaws_of_marriages(const deal_state *deal, by_seat suits, by_seat queens) {
    const uint32_t possible = deal->trump != NO_SUIT ? only_suit(SUIT_END) - 1U : 0;
    const by_seat of_next_seat = {0, suits[2], suits[3], suits[1]};
    const card_set played = cards_played(deal);
    const by_seat kings = queens << (KING - QUEEN);
    return (suits & (~possible | of_next_seat)) | (queens & ~played) |
           (kings & ~(played | load_words(deal->hand)));
}

/* `earned` is what each seat has for its cards and marriages. */
static bool points_add_up(const deal_state *deal, by_seat earned, misdeal_text *reason) {
    int last_trick = deal->trump != NO_SUIT && tricks_played(deal) == TRICKS_PER_DEAL ? 10 : 0;
    for (int seat = 1; seat <= SEAT_COUNT; seat++) {
        const int points = (int)earned[seat];
        if (last_trick != 0 && deal->points[seat] == points + last_trick &&
            deal->tricks[seat] > 0) {
            last_trick = 0;
        } else if (deal->points[seat] != points) {
            return misdeal_refuse(reason, "p%d has %d points, but its cards and marriages make %d",
                                  seat, deal->points[seat], points);
        }
    }
    return last_trick == 0 || misdeal_refuse(reason, "nobody scored for the last trick");
}

bool mariash_invariant_points(const void *state, misdeal_text *reason) {
    const deal_state *deal = deal_of(state);
    const card_set counting = deal->trump != NO_SUIT ? aces_and_tens() : 0;
    by_seat tens = count_each(load_words(deal->won) & counting);
    if ((deal->marriages[1] | deal->marriages[2] | deal->marriages[3]) != 0) {
        const by_seat suits = load_bytes(deal->marriages);
        const by_seat queens = queens_of(suits);
        const by_seat flaws = flaws_of_marriages(deal, suits, queens);
        if (of_any_seat(flaws) != 0) {
            return misdeal_refuse(reason, "p%d has a marriage that it cannot have scored",
                                  first_seat_with(flaws));
        }
        /* The queen of trumps is counted twice. */
        tens += 2 * count_each(queens | (queens & cards_of_suit(deal->trump)) << 1U);
    }
    return points_add_up(deal, 10 * tens, reason);
}

bool mariash_invariant_money(const void *state, misdeal_text *reason) {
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
