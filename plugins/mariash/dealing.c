/* Shuffling and dealing. */
#include "rules.h"
#include "table.h"

#define EVERY_SUIT(rank)                                                                           \
    CARD_OF(ACORNS, rank), CARD_OF(BELLS, rank), CARD_OF(HEARTS, rank), CARD_OF(LEAVES, rank)

/* Each deal has its own stretch of the stream, so it depends on the seed and its number alone. */
static void shuffle(const match_state *match, uint8_t number, card_id deck[DECK_SIZE]) {
    static const card_id in_name_order[DECK_SIZE] = {
        EVERY_SUIT(SEVEN), EVERY_SUIT(EIGHT), EVERY_SUIT(NINE),  EVERY_SUIT(ACE),
        EVERY_SUIT(JACK),  EVERY_SUIT(KING),  EVERY_SUIT(QUEEN), EVERY_SUIT(TEN)};
    misdeal_stream stream = {.key = match->shuffle_key, .used = (uint64_t)(number - 1) << 32U};
    memcpy(deck, in_name_order, DECK_SIZE);
    misdeal_shuffle(&stream, deck, DECK_SIZE, sizeof deck[0]);
}

/* The cards go round as 7, 5, 5 and then 5, 5, 5. The chooser's second five are the packet. */
static void hand_out(deal_state *deal, const card_id deck[DECK_SIZE]) {
    deal->hand[chooser_of(deal)] = set_of(deck, 7);
    deal->hand[seat_after(deal->dealer, 2)] = set_of(deck + 7, 5) | set_of(deck + 22, 5);
    deal->hand[deal->dealer] = set_of(deck + 12, 5) | set_of(deck + 27, 5);
    for (int index = 0; index < PACKET_SIZE; index++) {
        deal->packet[PACKET_SIZE - 1 - index] = deck[17 + index];
    }
    deal->packet_count = PACKET_SIZE;
}

static void start_deal(match_state *match, uint8_t number, misdeal_seat dealer) {
    deal_state *deal = &match->deal;
    *deal = (deal_state){.number = number, .phase = PHASE_CHOOSING_TRUMP, .dealer = dealer};
    deal->declarer = deal->to_move = chooser_of(deal);
    if (number <= match->fixed_deck_count) {
        hand_out(deal, match->fixed_decks[number - 1]);
        return;
    }
    card_id deck[DECK_SIZE];
    shuffle(match, number, deck);
    hand_out(deal, deck);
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
