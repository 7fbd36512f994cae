/* Rearranging what a seat cannot see. Cards stay with their owner, whose points are public. */
#include "engine.h"

/* A card that the open question needs where it is. */
typedef struct pinned_card {
    card_id card;
    place where;
} pinned_card;

static pinned_card find_pinned(const game_state *state, misdeal_seat seat) {
    if (seat != state->pending.target) {
        return (pinned_card){NO_CARD, NOWHERE};
    }
    const question *asked = open_question(state);
    if (asked->verb == VERB_REVEAL_REACTION) {
        return (pinned_card){first_card(open_choice(state, asked).names), HAND};
    }
    return (pinned_card){state->pending.subject, asked->from};
}

static void redeal_opponent(game_state *state, misdeal_seat seat, misdeal_stream *random) {
    enum { PLACE_COUNT = 3 };
    static const place places[PLACE_COUNT] = {HAND, DISCARD, ASIDE};
    seat_state *owner = &state->seats[seat - 1];
    zone *const zones[PLACE_COUNT] = {&owner->hand, &owner->discard, &owner->aside};
    const bool hides_aside = is_asking(state) && open_question(state)->private_aside;
    const uint32_t hidden_count = hides_aside ? PLACE_COUNT : PLACE_COUNT - 1;
    const pinned_card pinned = find_pinned(state, seat);

    /* The hidden zones go on the deck, which has room for every card, and are dealt back. */
    uint32_t sizes[PLACE_COUNT];
    for (uint32_t index = 0; index < hidden_count; index++) {
        const bool holds_pinned = pinned.card != NO_CARD && pinned.where == places[index];
        zone loose = *zones[index];
        loose.copies[pinned.card] = (uint8_t)(loose.copies[pinned.card] - holds_pinned);
        sizes[index] = zone_spread(&loose, owner->deck + owner->deck_size);
        owner->deck_size += sizes[index];
        *zones[index] = (zone){0};
        zones[index]->copies[pinned.card] = holds_pinned;
    }
    shuffle_deck(owner, random);
    for (uint32_t index = 0; index < hidden_count; index++) {
        owner->deck_size -= sizes[index];
        zone_gather(zones[index], owner->deck + owner->deck_size, sizes[index]);
    }
}

void redeal_unseen(void *any_state, misdeal_seat viewer, misdeal_stream *random) {
    game_state *state = any_state;
    for (misdeal_seat seat = 1; seat <= state->layout.seat_count; seat++) {
        seat_state *owner = &state->seats[seat - 1];
        if (seat == viewer) {
            shuffle_deck(owner, random);
        } else {
            redeal_opponent(state, seat, random);
        }
    }
}
