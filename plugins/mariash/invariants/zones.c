/* Where the cards are. */
#include "invariants.h"

typedef struct census {
    card_set once, twice;
} census;

static void count_in(census *seen, card_set cards) {
    seen->twice |= seen->once & cards;
    seen->once |= cards;
}

bool mariash_invariant_census(const void *state, misdeal_text *reason) {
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
    count_in(&seen, only_card(card_in_trick(deal, 0)));
    count_in(&seen, only_card(card_in_trick(deal, 1)));
    if (seen.twice != 0) {
        return misdeal_refuse(reason, "%s is in two places", card_name(first_card(seen.twice)));
    }
    return seen.once == ALL_CARDS ||
           misdeal_refuse(reason, "%s is nowhere", card_name(first_card(~seen.once)));
}

static bool refuse_size(const char *what, uint32_t size, uint32_t wanted, misdeal_text *reason) {
    return misdeal_refuse(reason, "%s has %d cards, not %d", what, (int)size, (int)wanted);
}

static by_seat wanted_hand_sizes(const deal_state *deal, uint32_t packet, uint32_t talon) {
    /* The seats that have played to the trick are those just before the seat to move. */
    static const by_seat played[SEAT_END][SEAT_COUNT] = {[1] = {{0}, {0, 0, 0, 1}, {0, 0, 1, 1}},
                                                         [2] = {{0}, {0, 1, 0, 0}, {0, 1, 0, 1}},
                                                         [3] = {{0}, {0, 0, 1, 0}, {0, 1, 1, 0}}};
    return (uint32_t)(TRICKS_PER_DEAL - tricks_played(deal)) -
           played[deal->to_move][deal->trick_count] + for_seat(deal->declarer, TALON_SIZE - talon) -
           for_seat(chooser_of(deal), packet + (deal->table != 0));
}

bool mariash_invariant_sizes(const void *state, misdeal_text *reason) {
    static const char *const hand_names[SEAT_END] = {NULL, "p1's hand", "p2's hand", "p3's hand"};
    static const char *const pile_names[SEAT_END] = {NULL, "p1's pile", "p2's pile", "p3's pile"};
    const deal_state *deal = deal_of(state);
    const uint32_t packet = deal->phase == PHASE_CHOOSING_TRUMP ? PACKET_SIZE : 0;
    const bool discarded = packet == 0 && deal->step != STEP_SELECT && deal->step != STEP_DISCARD;
    const uint32_t talon = discarded ? TALON_SIZE : 0;
    if (deal->packet_count != packet) {
        return refuse_size("the packet", deal->packet_count, packet, reason);
    }
    const by_seat hands = count_each(load_words(deal->hand));
    const by_seat piles = count_each(load_words(deal->won));
    const by_seat wanted_hands = wanted_hand_sizes(deal, packet, talon);
    const by_seat wanted_piles = load_bytes(deal->tricks) * SEAT_COUNT;
    const by_seat wrong = (hands ^ wanted_hands) | (piles ^ wanted_piles);
    /* By the census, the talon has the right size if all else has. */
    if (of_any_seat(wrong) == 0) {
        return true;
    }
    if (count_cards(deal->talon) != (int)talon) {
        return refuse_size("the talon", (uint32_t)count_cards(deal->talon), talon, reason);
    }
    const misdeal_seat seat = first_seat_with(wrong);
    return hands[seat] != wanted_hands[seat]
               ? refuse_size(hand_names[seat], hands[seat], wanted_hands[seat], reason)
               : refuse_size(pile_names[seat], piles[seat], wanted_piles[seat], reason);
}
