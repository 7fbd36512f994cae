/* Shuffling and dealing. */
#include "rules.h"
#include "table.h"

#define EVERY_SUIT(rank)                                                                           \
    CARD_OF(ACORNS, rank), CARD_OF(BELLS, rank), CARD_OF(HEARTS, rank), CARD_OF(LEAVES, rank)

/* Each deal has its own stretch of the stream, so it depends on the seed and its number alone. */
static layout shuffled(const match_state *match, uint8_t number) {
    static const card_id in_name_order[DECK_SIZE] = {
        EVERY_SUIT(SEVEN), EVERY_SUIT(EIGHT), EVERY_SUIT(NINE),  EVERY_SUIT(ACE),
        EVERY_SUIT(JACK),  EVERY_SUIT(KING),  EVERY_SUIT(QUEEN), EVERY_SUIT(TEN)};
    misdeal_stream stream = {.key = match->shuffle_key, .used = (uint64_t)(number - 1) << 32U};
    card_id deck[DECK_SIZE];
    memcpy(deck, in_name_order, DECK_SIZE);
    misdeal_shuffle(&stream, deck, DECK_SIZE, sizeof deck[0]);
    return mariash_lay_out(deck);
}

/* The cards go round as 7, 5, 5 and then 5, 5, 5. The chooser's second five are the packet. */
layout mariash_lay_out(const card_id deck[DECK_SIZE]) {
    layout cards = {.next_hand = set_of(deck + 7, 5) | set_of(deck + 22, 5),
                    .dealer_hand = set_of(deck + 12, 5) | set_of(deck + 27, 5)};
    for (int index = 0; index < PACKET_SIZE; index++) {
        cards.packet = cards.packet << PACKET_CARD_BITS | deck[17 + index];
    }
    return cards;
}

static void hand_out(deal_state *deal, layout cards) {
    for (int index = 0; index < PACKET_SIZE; index++) {
        deal->packet[index] = packet_card(&cards, index);
    }
    deal->packet_count = PACKET_SIZE;
    deal->hand[seat_after(deal->dealer, 2)] = cards.next_hand;
    deal->hand[deal->dealer] = cards.dealer_hand;
    deal->hand[chooser_of(deal)] =
        ~(cards.next_hand | cards.dealer_hand | set_of(deal->packet, PACKET_SIZE));
}

static void start_deal(match_state *match, uint8_t number, misdeal_seat dealer) {
    deal_state *deal = &match->deal;
    *deal = (deal_state){.number = number, .phase = PHASE_CHOOSING_TRUMP, .dealer = dealer};
    deal->declarer = deal->to_move = chooser_of(deal);
    hand_out(deal, number <= match->fixed_deal_count ? match->fixed_deals[number - 1]
                                                     : shuffled(match, number));
}

bool mariash_deal(void *state, const misdeal_setup *setup, misdeal_text *reason) {
    (void)reason; /* no two options conflict */
    match_state *match = state;
    match->shuffle_key = misdeal_stream_open(setup->seed, "deals").key;
    start_deal(match, 1, match->first_dealer);
    return true;
}

void mariash_next_deal(match_state *match, misdeal_events *events) {
    start_deal(match, (uint8_t)(match->deal.number + 1), seat_after(match->deal.dealer, 1));
    report(events, EVENT_DEAL, match->deal.dealer, 0, match->deal.number);
}
