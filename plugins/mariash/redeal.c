/* Dealing again the cards that one seat cannot see. Which those are is taken from the rules and not
 * from fields.c, so that the two check each other. */
#include "rules.h"
#include "table.h"

/* Takes one card out of `*pool`, at random among the `allowed`, of which there must be one. */
static card_id draw_card(card_set *pool, card_set allowed, misdeal_stream *random) {
    card_set choices = *pool & allowed;
    for (uint64_t skip = misdeal_random_below(random, (uint64_t)count_cards(choices)); skip > 0;
         skip--) {
        take_first_card(&choices);
    }
    *pool &= ~only_card(first_card(choices));
    return first_card(choices);
}

/* Replaces the cards of `*zone` that are `hidden` with as many from the pool. */
static void refill(card_set *zone, card_set hidden, card_set *pool, card_set allowed,
                   misdeal_stream *random) {
    const int count = count_cards(*zone & hidden);
    *zone &= ~hidden;
    for (int index = 0; index < count; index++) {
        *zone |= only_card(draw_card(pool, allowed, random));
    }
}

/* A marriage tells everybody who holds its king. */
static card_set known_kings(const deal_state *deal) {
    const unsigned suits = deal->marriages[1] | deal->marriages[2] | deal->marriages[3];
    card_set kings = 0;
    for (uint8_t suit = HEARTS; suit != SUIT_END; suit++) {
        kings |= (suits & only_suit(suit)) != 0 ? only_card(CARD_OF(suit, KING)) : 0;
    }
    return kings;
}

static card_set hidden_from(const deal_state *deal, misdeal_seat viewer) {
    card_set hidden = set_of(deal->packet, deal->packet_count);
    for (misdeal_seat seat = 1; seat != SEAT_END; seat++) {
        const bool lies_open = seat == deal->declarer && deal->open_hand != NO_OPEN_HAND;
        hidden |= seat == viewer || lies_open ? 0 : deal->hand[seat];
    }
    if (viewer != deal->declarer) {
        hidden |= deal->talon | (deal->phase == PHASE_GAME_SELECTION ? deal->table : 0);
    }
    return hidden & ~known_kings(deal);
}

static card_set allowed_in_talon(const deal_state *deal) {
    if (deal->trump == NO_SUIT) {
        return ALL_CARDS;
    }
    const bool seven_is_kept = side_owns_part(deal, SIDE_DECLARER, PART_SEVEN);
    return ~(aces_and_tens() | (seven_is_kept ? trump_seven(deal) : 0));
}

void mariash_redeal(void *state, misdeal_seat viewer, misdeal_stream *random) {
    deal_state *deal = &((match_state *)state)->deal;
    if (deal->phase == PHASE_SCORING) {
        return;
    }
    const card_set hidden = hidden_from(deal, viewer);
    card_set pool = hidden;
    /* The talon goes first, while the pool surely has cards that may lie there. */
    refill(&deal->talon, hidden, &pool, allowed_in_talon(deal), random);
    refill(&deal->table, hidden, &pool, ALL_CARDS, random);
    if (deal->table != 0) {
        deal->trump = suit_of(first_card(deal->table));
    }
    for (int index = 0; index < deal->packet_count && index < PACKET_SIZE; index++) {
        deal->packet[index] = draw_card(&pool, ALL_CARDS, random);
    }
    for (int seat = 1; seat <= SEAT_COUNT; seat++) {
        refill(&deal->hand[seat], hidden, &pool, ALL_CARDS, random);
    }
}
